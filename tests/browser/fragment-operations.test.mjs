// Tests both back ends on layers with random render state, against the model in tests/support/fragment-model.mjs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openEngine } from "../support/engine-page.mjs";
import { createSeededRandom, getPixel } from "../support/fixtures.mjs";
import { applyFragment, BLEND_FACTORS, BLEND_OPS, COMPARE_FUNCTIONS, STENCIL_OPS } from "../support/fragment-model.mjs";

const IMAGE_SIZE = 8;
const LAYER_COUNT = 8;
const STACK_COUNT = Number(process.env.FRAGSCOPE_STACKS ?? 12);

const CLIP_SPACE_SHADER = `Shader "Test/ClipSpace" { SubShader { Pass { CGPROGRAM
  #pragma vertex vert
  #pragma fragment frag
  float4 _Output;
  float4 vert(float4 position : POSITION) : SV_POSITION { return position; }
  float4 frag() : SV_Target { return _Output; }
ENDCG } } }`;

/** Returns a pixel-aligned rectangle with random depth, color and state, biased toward passing its tests. */
function makeRandomLayer(random) {
  const randomInt = (limit) => Math.floor(random() * limit);
  const pickValue = (choices) => choices[randomInt(choices.length)];
  const pickKey = (table) => pickValue(Object.keys(table));
  const pickCompareFunction = () => pickValue(["Always", pickKey(COMPARE_FUNCTIONS)]);
  const makeBlendEquation = () => ({
    op: pickValue(["Add", pickKey(BLEND_OPS)]),
    factors: [pickKey(BLEND_FACTORS), pickKey(BLEND_FACTORS)],
  });
  const makeStencilFace = () => ({
    comp: pickCompareFunction(),
    pass: pickKey(STENCIL_OPS),
    fail: pickKey(STENCIL_OPS),
    zFail: pickKey(STENCIL_OPS),
  });
  return {
    rectangle: {
      left: randomInt(4),
      top: randomInt(4),
      right: IMAGE_SIZE - randomInt(4),
      bottom: IMAGE_SIZE - randomInt(4),
    },
    fragment: {
      // Some channels are outside [0, 1], and must be clamped before blending.
      color: [0, 1, 2, 3].map(() => (randomInt(320) - 32) / 255),
      depth: pickValue([0.25, 0.5, 0.75]),
      front: random() < 0.5,
    },
    state: {
      cull: pickValue(["Off", "Off", "Off", "Front", "Back"]),
      zTest: pickCompareFunction(),
      zWrite: random() < 0.7,
      blend: random() < 0.8 ? { color: makeBlendEquation(), alpha: makeBlendEquation() } : undefined,
      colorMask: pickValue(["RGBA", [..."RGBA"].filter(() => random() < 0.5).join("")]),
      stencil: {
        ref: pickValue([0, 1, 2, 255, randomInt(256)]),
        readMask: pickValue([255, randomInt(256)]),
        writeMask: pickValue([255, randomInt(256)]),
        front: makeStencilFace(),
        back: makeStencilFace(),
      },
    },
  };
}

function toShaderLabState({ cull, zTest, zWrite, blend, colorMask, stencil }) {
  const formatStencilFace = (side, { comp, pass, fail, zFail }) =>
    `Comp${side} ${comp} Pass${side} ${pass} Fail${side} ${fail} ZFail${side} ${zFail}`;
  const masks = `Ref ${stencil.ref} ReadMask ${stencil.readMask} WriteMask ${stencil.writeMask}`;
  return {
    Cull: cull,
    ZTest: zTest,
    ZWrite: zWrite ? "On" : "Off",
    Blend: blend ? `${blend.color.factors.join(" ")}, ${blend.alpha.factors.join(" ")}` : "Off",
    BlendOp: blend ? `${blend.color.op}, ${blend.alpha.op}` : "Add",
    ColorMask: colorMask || "0",
    Stencil: `{ ${masks} ${formatStencilFace("Front", stencil.front)} ${formatStencilFace("Back", stencil.back)} }`,
  };
}

function toSceneObject({ rectangle: { left, top, right, bottom }, fragment, state }, index) {
  const toClipPosition = (x, y) => [(2 * x) / IMAGE_SIZE - 1, 1 - (2 * y) / IMAGE_SIZE, 2 * fragment.depth - 1];
  const clockwise = [
    toClipPosition(left, top),
    toClipPosition(right, top),
    toClipPosition(right, bottom),
    toClipPosition(left, bottom),
  ];
  return {
    name: `layer ${index}`,
    mesh: { positions: clockwise.flat(), indices: fragment.front ? [0, 1, 2, 0, 2, 3] : [2, 1, 0, 3, 2, 0] },
    material: {
      shader: "ClipSpace.shader",
      queue: 2000 + index,
      state: toShaderLabState(state),
      properties: { _Output: fragment.color },
    },
  };
}

function readPixel(frame, x, y) {
  const depth = frame.depth[y * IMAGE_SIZE + x];
  const level = Math.round(depth * 4) / 4;
  assert.ok(Math.abs(depth - level) <= 2 ** -23, `depth ${depth} is not a multiple of 0.25`);
  return {
    color: getPixel(frame, x, y).map((byte) => byte / 255),
    depth: level,
    stencil: frame.stencil[y * IMAGE_SIZE + x],
  };
}

/** Checks one layer from the buffers `before` it, so that the one-level rounding tolerance does not accumulate. */
function checkLayer({ rectangle, fragment, state }, before, after, outcomes, context) {
  for (let y = 0; y < IMAGE_SIZE; y++) {
    for (let x = 0; x < IMAGE_SIZE; x++) {
      const isCovered = x >= rectangle.left && x < rectangle.right && y >= rectangle.top && y < rectangle.bottom;
      const pixel = readPixel(before, x, y);
      const expected = isCovered ? applyFragment(pixel, fragment, state) : { ...pixel, outcome: "uncovered" };
      const actual = readPixel(after, x, y);
      const tolerance = expected.outcome === "passed" && state.blend ? 1.001 : 0.001;
      const isMatch =
        actual.depth === expected.depth &&
        actual.stencil === expected.stencil &&
        actual.color.every((value, channel) => Math.abs(value - expected.color[channel]) * 255 <= tolerance);
      if (!isMatch)
        assert.fail(`${context} at ${x}, ${y}: ${JSON.stringify({ pixel, fragment, state, expected, actual })}`);
      outcomes.add(expected.outcome);
    }
  }
}

async function checkStacks(engine, backend, firstSeed) {
  const outcomes = new Set();
  for (let seed = firstSeed; seed < firstSeed + STACK_COUNT; seed++) {
    const random = createSeededRandom(seed);
    const layers = Array.from({ length: LAYER_COUNT }, () => makeRandomLayer(random));
    const camera = { background: [random(), random(), random(), random()] };
    await engine.load(
      { size: [IMAGE_SIZE, IMAGE_SIZE], camera, objects: layers.map(toSceneObject) },
      { "ClipSpace.shader": CLIP_SPACE_SHADER },
    );
    let before = await engine.render({ backend, commands: 1 });
    assert.equal(before.commandCount, 1 + LAYER_COUNT);
    for (const [index, layer] of layers.entries()) {
      const after = await engine.render({ backend, commands: index + 2 });
      checkLayer(layer, before, after, outcomes, `seed ${seed}, layer ${index}`);
      before = after;
    }
  }
  assert.deepEqual([...outcomes].sort(), ["culled", "depth-failed", "passed", "stencil-failed", "uncovered"]);
}

for (const [index, driver] of ["swiftshader", "llvmpipe"].entries()) {
  test(`random render state matches the model, on the CPU and on ${driver}`, async (t) => {
    const engine = await openEngine(driver);
    t.after(() => engine.close());
    await checkStacks(engine, "cpu", 1 + index * STACK_COUNT);
    assert.match(await engine.getDriver(), new RegExp(driver, "i"));
    await checkStacks(engine, "gpu", 1 + index * STACK_COUNT);
  });
}
