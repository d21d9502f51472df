// Tests that pixel history makes no false statement: a finding appears only if the change that it names has an effect.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { getPixel, makeTwoQuadScene, makeUnlitShader } from "../support/fixtures.mjs";
import { listShaderLessons } from "../support/lessons.mjs";
import { openNodeSession } from "../support/node-session.mjs";
import { makeFrontViewScene, makePass, makeShader, renderer } from "../support/scenes.mjs";
import { projectRoot } from "../support/server.mjs";

const ALPHA_BLEND = "SrcAlpha OneMinusSrcAlpha";

const listFindings = ({ cause, summary, findings }) => [{ id: cause, text: summary }, ...findings];
const listIds = (history) => listFindings(history).map(({ id }) => id);

function makeQuad(name, z, color, state = {}, queue = 2000) {
  const material = { source: makeUnlitShader(), properties: { _Color: color }, state, queue };
  return { name, mesh: "quad", position: [0, 0, z], material };
}

/** Returns an image effect whose fragment shader returns `expression`, in which `color` is the input pixel. */
function makeEffect(expression, overrides = {}) {
  const declarations = "sampler2D _MainTex, _CameraDepthTexture, _CameraDepthNormalsTexture;";
  const pass = makePass(`float4 color = tex2D(_MainTex, i.uv); return ${expression};`, { declarations });
  return { material: { source: makeShader(pass) }, ...overrides };
}

async function explainCenter(objects, overrides) {
  const scene = await renderer.load(makeFrontViewScene(objects, overrides));
  const history = await scene.explain(22, 21);
  assert.deepEqual(history.color, getPixel(await scene.render(), 22, 21));
  await scene.dispose();
  return history;
}

const [RED, GREEN, BLUE] = [
  [1, 0, 0, 1],
  [0, 1, 0, 1],
  [0, 0, 1, 1],
];
const HALF_RED = [1, 0, 0, 0.5];

// Each case: a finding, a scene that resembles its pitfall, and why the named change would have no effect there.
const NEAR_MISSES = [
  [
    "sky-blocked",
    "an opaque wall hides the sky anyway",
    [makeQuad("wall", 1, GREEN, {}, 1999), makeQuad("glass", 0, HALF_RED, { Blend: ALPHA_BLEND })],
    { skybox: true },
  ],
  [
    "see-through-blocks",
    "an opaque wall hides the object anyway",
    [
      makeQuad("wall", 1, GREEN, {}, 1999),
      makeQuad("glass", 0, HALF_RED, { Blend: ALPHA_BLEND }),
      makeQuad("far", 2, BLUE, {}, 2001),
    ],
  ],
  [
    "sort-order",
    "additive blending is commutative",
    [
      makeQuad("a", 1, GREEN, { Blend: "One One", ZWrite: "Off" }, 3000),
      makeQuad("b", 0, RED, { Blend: "One One", ZWrite: "Off" }, 3000),
    ],
  ],
  [
    "depth-tie",
    "a nearer object covers both",
    [makeQuad("a", 1, GREEN), makeQuad("b", 1, RED, {}, 2001), makeQuad("cover", 0, BLUE, {}, 2002)],
  ],
  ["depth-tie", "800 depth steps exceed any rounding", [makeQuad("a", 0, GREEN), makeQuad("b", 0.0005, RED, {}, 2001)]],
  [
    "mask-behind",
    "the stencil test fails without the mask too",
    [
      makeQuad("mask", 1, RED, { Stencil: "{ Ref 1 Pass Replace }" }, 1999),
      makeQuad("crate", 0, GREEN, { Stencil: "{ Ref 2 Comp Equal }" }),
    ],
  ],
  [
    "visible-at-zero-alpha",
    "the blend multiplies",
    [makeQuad("wall", 1, [1, 1, 1, 1]), makeQuad("tint", 0, [1, 0, 0, 0], { Blend: "DstColor Zero" }, 3000)],
  ],
  [
    "alpha-ignored",
    "the same color is behind it",
    [makeQuad("wall", 1, RED), makeQuad("sprite", 0, HALF_RED, {}, 3000)],
  ],
  [
    "drawn-through",
    "the nearer object left no depth",
    [makeQuad("near", 0, RED, { ZWrite: "Off" }), makeQuad("far", 1, GREEN, { ZTest: "Always" }, 2001)],
  ],
  [
    "missing-from-depth",
    "the effect's result does not depend on the depth here",
    [makeQuad("card", 0, RED)],
    { effects: [makeEffect("i.uv.x > 0.1 ? color : tex2D(_CameraDepthTexture, i.uv)")] },
  ],
  [
    "image-effect",
    "the effect leaves the pixel unchanged",
    [makeQuad("card", 0, RED)],
    { effects: [makeEffect("color")] },
  ],
  [
    "image-effect",
    "only the HDR conversion follows",
    [makeQuad("card", 0, [0.3, 0.6, 2, 1])],
    { colorSpace: "linear", camera: { hdr: true } },
  ],
];

for (const [id, reason, objects, overrides] of NEAR_MISSES) {
  test(`${id} is not reported when ${reason}`, async () => {
    const history = await explainCenter(objects, overrides);
    assert.ok(!listIds(history).includes(id), JSON.stringify(listFindings(history)));
  });
}

test("a correct outline is not told that it needs Cull Front", async () => {
  const scene = await renderer.load(`${projectRoot}/tests/scenes/questions/outline-swallows-fixed.json`, {
    root: projectRoot,
  });
  assert.deepEqual(listIds(await scene.explain(34, 30)), ["drawn"]);
});

test("a draw that leaves the color unchanged reports the stencil and depth that it wrote", async () => {
  const state = { Blend: "Zero One", Stencil: "{ Pass IncrSat }" };
  const { cause, summary } = await explainCenter([makeQuad("mask", 0, RED, state)]);
  assert.equal(cause, "no-effect");
  assert.match(summary, /leaves the color as it was.* stencil value from 0 to 1\. .* depth from 1 to 0\.4\.$/);
});

for (const [name, overrides] of [
  ["a plain", {}],
  ["an MSAA", { msaa: 4 }],
  ["an HDR", { hdr: true }],
]) {
  test(`an image effect's color is credited to the effect, with ${name} camera`, async () => {
    const effects = [makeEffect("float4(1 - color.rgb, 1)")];
    const history = await explainCenter([makeQuad("card", 0, GREEN)], { effects, camera: overrides });
    assert.deepEqual(listIds(history), ["image-effect", "drawn"]);
    assert.match(history.summary, /from \(0, 255, 0, 255\) to \(255, 0, 255, 255\)/);
    assert.match(history.findings[0].text, /^Before effect .*: card gives this pixel its color, \(0, 255, 0, 255\)/);
  });
}

test("an effect before the transparent queues is listed, and is the base of later blending", async () => {
  const objects = [
    makeQuad("card", 1, GREEN),
    makeQuad("glass", 0, [1, 0, 0, 1], { Blend: "One One", ZWrite: "Off" }, 3000),
  ];
  const history = await explainCenter(objects, { effects: [makeEffect("color.rbga", { opaque: true })] });
  assert.deepEqual(listIds(history), ["blended", "image-effect", "drawn"]);
  assert.match(history.summary, /glass blended over effect .*, giving \(255, 0, 255, 255\)/);
  assert.match(history.afterwards[0].text, /^effect .* holds \(0, 0, 255, 255\)/);
});

test("each pass of an effect reports its own result, even if it samples nothing", async () => {
  const source = makeShader(makePass("return float4(1, 0, 0, 1);") + makePass("return float4(0, 0, 1, 1);"));
  const history = await explainCenter([makeQuad("card", 0, GREEN), makeQuad("far", 1, RED)], {
    effects: [{ material: { source } }],
  });
  assert.equal(history.cause, "image-effect");
  assert.deepEqual(
    history.afterwards.map(({ text }) => text.match(/\(\d.*\)/)[0]),
    ["(255, 0, 0, 255)", "(0, 0, 255, 255)"],
  );
});

test("an object's absence from a depth texture is attributed to its RenderType or its queue", async () => {
  const explainWith = (texture, queue) =>
    explainCenter([makeQuad("card", 0, RED, {}, queue)], { effects: [makeEffect(`tex2D(${texture}, i.uv)`)] });
  assert.match((await explainWith("_CameraDepthNormalsTexture", 2000)).summary, /^card is missing .* RenderType/);
  assert.match((await explainWith("_CameraDepthTexture", 3000)).summary, /^card is missing .* Queue 3000/);
});

test("explain stops at the command limit, and agrees with render at every limit", async () => {
  const session = openNodeSession();
  after(() => session.dispose());
  for (const cameraOverrides of [{}, { msaa: 4, hdr: true }]) {
    const scene = { ...makeTwoQuadScene(), effects: [makeEffect("color.gbra")] };
    await session.load({ ...scene, camera: { ...scene.camera, ...cameraOverrides } });
    const { commandCount } = await session.request("render", { backend: "cpu" });
    const causes = new Set();
    for (let commands = 0; commands <= commandCount; commands++) {
      const frame = await session.request("render", { backend: "cpu", buffers: ["color"], commands });
      const history = await session.request("explain", { x: 16, y: 14, commands });
      assert.deepEqual(history.color, getPixel(frame, 16, 14));
      assert.ok([...history.events, ...history.afterwards].every(({ command }) => command < commands));
      causes.add(history.cause);
    }
    assert.deepEqual([...causes], ["background", "drawn", "depth-failed"]);
  }
});

// Returns the property path settings that apply the change that a finding names, given its object's name and pass.
const FIXES = {
  "alpha-ignored": (object) => ({ [`${object}.Blend`]: ALPHA_BLEND }),
  "visible-at-zero-alpha": (object) => ({ [`${object}.Blend`]: ALPHA_BLEND }),
  "drawn-through": (object) => ({ [`${object}.ZTest`]: "LEqual" }),
  "greater-twice": (object) => ({ [`${object}.ZTest`]: "LEqual" }),
  "left-no-depth": (object) => ({ [`${object}.ZWrite`]: "On" }),
  "sky-overwrote": (object) => ({ [`${object}.ZWrite`]: "On" }),
  "self-overwrite": (object) => ({ [`${object}.ZWrite`]: "On", [`${object}.ZTest`]: "LEqual" }),
  "hull-front": (object, pass) => ({ [`${object}.${pass}.Cull`]: "Front" }),
  "sky-blocked": (object) => ({ [`${object}.queue`]: 3000 }),
  "see-through-blocks": (object) => ({ [`${object}.queue`]: 4500 }),
  "mask-behind": (object) => ({ [`${object}.queue`]: 1000 }),
};

test("in every lesson step, applying the change that a finding names through the scene changes the pixel", async () => {
  const size = [66, 44];
  const verifiedIds = new Set();
  for (const lesson of listShaderLessons()) {
    for (const step of lesson.steps) {
      const loadStep = async (settings) => {
        const scene = await renderer.load(lesson.path);
        await scene.set({ ...step.set, ...settings });
        return { scene, frame: await scene.render({ size }) };
      };
      const { scene, frame } = await loadStep({});
      const checkedFindings = new Set();
      for (let index = 0; index < 24; index++) {
        const [x, y] = [15 + 7 * (index % 6), 12 + 6 * Math.floor(index / 6)];
        const history = await scene.explain(x, y);
        const context = `${lesson.id}, ${step.id}, (${x}, ${y}): ${history.summary}`;
        assert.deepEqual(history.color, getPixel(frame, x, y), context);
        if (!FIXES[history.cause] || checkedFindings.has(history.cause)) continue;
        checkedFindings.add(history.cause);
        // These two summaries name the object to change second, and the others name it first.
        const nameIndex = ["left-no-depth", "see-through-blocks"].includes(history.cause) ? 1 : 0;
        const names = scene.description.objects.map(({ name }) => name).sort((a, b) => b.length - a.length);
        const object = history.summary.match(new RegExp(`\\b(${names.join("|")})\\b`, "g"))[nameIndex];
        const fixed = await loadStep(FIXES[history.cause](object, history.summary.match(/\(pass (\d)/)?.[1]));
        assert.notDeepEqual(getPixel(fixed.frame, x, y), history.color, context);
        verifiedIds.add(history.cause);
        await fixed.scene.dispose();
      }
      await scene.dispose();
    }
  }
  assert.ok(verifiedIds.size >= 5, `the lessons show only ${[...verifiedIds]}`);
});
