// Replays pixel histories through the OpenGL ES reference model, and checks that the result equals the rendered pixel.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createRenderer } from "../../dist/node.js";
import { createSeededRandom, getPixel, makeUnlitShader } from "../support/fixtures.mjs";
import { applyFragment, BLEND_FACTORS, BLEND_OPS, COMPARE_FUNCTIONS, STENCIL_OPS } from "../support/fragment-model.mjs";

const IMAGE_SIZE = 24;
const source = makeUnlitShader({
  body: "clip(frac(position.x * 0.37) - 0.15); return _Color * (0.6 + position.y / 40);",
});

/** Returns a random scene `object`, and its render `state` in the format of `applyFragment`. */
function makeRandomObject(random, index) {
  const pickValue = (choices) => choices[Math.floor(random() * choices.length)];
  const pickKey = (table, preferredKey) =>
    preferredKey && random() < 0.5 ? preferredKey : pickValue(Object.keys(table));
  const makeRandomVector = (size, min = -size / 2) => [0, 0, 0].map(() => min + size * random());
  const factors = [pickKey(BLEND_FACTORS, "SrcAlpha"), pickKey(BLEND_FACTORS, "OneMinusSrcAlpha")];
  const equation = { op: pickKey(BLEND_OPS, "Add"), factors };
  const face = {
    comp: pickKey(COMPARE_FUNCTIONS, "Always"),
    pass: pickKey(STENCIL_OPS),
    fail: pickKey(STENCIL_OPS),
    zFail: pickKey(STENCIL_OPS),
  };
  const stencil = { ref: pickValue([0, 1, 2, 255]), readMask: pickValue([255, 1]), writeMask: pickValue([255, 3]) };
  const state = {
    cull: pickValue(["Back", "Front", "Off"]),
    zTest: pickKey(COMPARE_FUNCTIONS, "LEqual"),
    zWrite: pickValue([true, true, false]),
    blend: random() < 0.6 ? { color: equation, alpha: equation } : undefined,
    colorMask: pickValue(["RGBA", "RGBA", "RGB", "GA", "0"]),
    stencil: { ...stencil, front: face, back: face },
  };
  const material = {
    source,
    // Uses the short forms of Blend and Stencil, and sets BlendOp even with Blend Off, where it must have no effect.
    state: {
      Cull: state.cull,
      ZTest: state.zTest,
      ZWrite: state.zWrite ? "On" : "Off",
      Blend: state.blend ? factors.join(" ") : "Off",
      BlendOp: equation.op,
      ColorMask: state.colorMask,
      Stencil: `{ ${Object.entries({ ...stencil, ...face })
        .flat()
        .join(" ")} }`,
    },
    queue: pickValue([2000, 3000]),
    properties: { _Color: [...makeRandomVector(1, 0), random()] },
  };
  const transform = {
    position: makeRandomVector(1.5),
    rotation: makeRandomVector(360),
    scale: makeRandomVector(1.5, 1),
  };
  return { state, object: { name: `${index}`, mesh: pickValue(["cube", "quad", "torus"]), material, ...transform } };
}

/** Applies `event` to `pixel`, and returns the outcome that the reference model predicts. */
function replayEvent(pixel, event, state, x) {
  const discarded = ((x + 0.5) * 0.37) % 1 < 0.15;
  const fragment = { color: event.output, depth: event.depth?.value, front: event.frontFacing, discarded };
  const expected = applyFragment({ ...pixel, color: pixel.color.map((byte) => byte / 255) }, fragment, state);
  const { outcome } = expected;
  Object.assign(pixel, { depth: expected.depth, stencil: expected.stencil });
  if (outcome === "depth-failed" || outcome === "passed") assert.equal(event.depth.writer?.command, pixel.depthWriter);
  if (outcome !== "passed") return outcome;

  if (state.zWrite) pixel.depthWriter = event.command;
  pixel.color = pixel.color.map((byte, channel) => {
    if (!state.colorMask.includes("RGBA"[channel])) return byte;
    // OpenGL ES permits rounding in either direction, so the replay continues from the byte that the history reports.
    const reported = Math.round(event.color.after[channel] * 255);
    assert.ok(Math.abs(reported - expected.color[channel] * 255) < 1, event.text);
    return reported;
  });
  return outcome;
}

test("replaying the history of random pixels in random scenes reproduces the color, depth and stencil", async () => {
  const renderer = await createRenderer({ threads: 1 });
  const outcomes = new Set();
  for (let seed = 1; seed <= 12; seed++) {
    const random = createSeededRandom(seed);
    const cases = Array.from({ length: 6 }, (_, index) => makeRandomObject(random, index));
    const camera = { position: [0, 0, -2.5], background: [0.2, 0.4, 0.6, 0.8] };
    const scene = await renderer.load({
      size: [IMAGE_SIZE, IMAGE_SIZE],
      camera,
      objects: cases.map(({ object }) => object),
    });
    const frame = await scene.render({ buffers: ["color", "depth", "stencil"] });
    for (let sample = 0; sample < 16; sample++) {
      const [x, y] = [0, 0].map(() => Math.floor(random() * IMAGE_SIZE));
      const history = await scene.explain(x, y);
      const pixel = { color: [51, 102, 153, 204], depth: 1, stencil: 0 };
      const context = `seed ${seed} at (${x}, ${y})`;
      for (const event of history.events) {
        assert.equal(
          event.outcome,
          replayEvent(pixel, event, cases[event.object].state, x),
          `${context}: ${event.text}`,
        );
        outcomes.add(event.outcome);
      }
      const rendered = [getPixel(frame, x, y), frame.depth[y * IMAGE_SIZE + x], frame.stencil[y * IMAGE_SIZE + x]];
      assert.deepEqual([pixel.color, pixel.depth, pixel.stencil], rendered, context);
      assert.deepEqual([history.color, history.depth, history.stencil], rendered, context);
    }
  }
  assert.equal(outcomes.size, 5);
});
