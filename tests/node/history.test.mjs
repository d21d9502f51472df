// Tests that pixel history identifies the cause of common rendering problems, in English and Chinese.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { createRenderer } from "../../dist/node.js";
import { getPixel, makeTwoQuadScene, makeUnlitShader } from "../support/fixtures.mjs";
import { projectRoot } from "../support/server.mjs";

const renderer = await createRenderer({ threads: 1 });
const loadScene = (name) => renderer.load(join(projectRoot, "tests/scenes", `${name}.json`), { root: projectRoot });
const formatSteps = (event) => event.steps.map(({ text }) => text).join("\n");

// Each case: a scene in tests/scenes/questions, the pixel's x and y, the cause id, and a pattern for the summary.
const CAUSE_CASES = [
  [
    "inside-of-fading-model",
    32,
    32,
    "self-blend",
    /2 of its triangles .* index order.* ZWrite Off \(Fade.shader:\d+\)/,
  ],
  [
    "transparent-parts-pop",
    30,
    32,
    "sort-inverted",
    /card is blended over pane .* queue 3000.*pane at 3.162, card at 2.8/,
  ],
  ["sky-missing-behind-glass", 32, 30, "sky-blocked", /behind glass.* queue 2000 .*ZWrite On \(the default\)/],
  ["vanishes-against-sky", 32, 30, "sky-overwrote", /sky painted over ball.* ZWrite Off/],
  ["visible-at-alpha-0-blend-off", 32, 30, "alpha-ignored", /alpha is 0: with Blend Off \(the default\)/],
  [
    "visible-at-alpha-0-premultiplied",
    32,
    30,
    "visible-at-zero-alpha",
    /\(1, 0, 0\) × 1 \+ \(0, 0, 1\) × 1 = \(1, 0, 1\)/,
  ],
  ["ztest-always-scrambles", 32, 32, "self-overwrite", /ZTest Always.* farther triangle 1 .* nearer triangle 0/],
  ["x-ray-darker", 32, 32, "greater-twice", /2 times.* ZTest Greater.*triangle 0 behind wall, triangle 1 behind wall/],
  ["mask-cuts-nearer-object", 32, 30, "mask-behind", /crate is cut by the stencil mask mask .* drew first/],
  ["outline-swallows", 32, 30, "hull-front", /hero \(pass 1\) covers hero \(pass 0\).* Cull Back.* Queue/],
  ["outline-broken", 51, 12, "hull-gap", /No triangle of crate \(pass 1\) covers .* split/],
  ["decal-flickers", 32, 30, "depth-tie", /decal and floor .* 0\.9\d+ and 0\.9\d+, are \d+ steps/],
  ["decal-with-offset", 32, 30, "offset-decides", /Offset -1, -1 .* by -\d+ steps/],
  ["holes-in-render-texture", 32, 30, "alpha-lowered", /smoke .* portrait.* 0.5 × 0.5 \+ 1 × 0.5 = 0.75/],
  ["linear-blending", 32, 30, "linear-blend", /\(188, 188, 188\); in a gamma-space .* \(12[78], 12[78], 12[78]\)/],
  [
    "missing-from-depth-texture",
    32,
    30,
    "missing-from-depth",
    /card is missing from _CameraDepthTexture.* no ShadowCaster.* would be \(7[67], 7[67], 7[67], 255\)/,
  ],
];

for (const [name, x, y, cause, summaryPattern] of CAUSE_CASES) {
  test(`the history of ${name} reports the cause ${cause}`, async () => {
    const scene = await loadScene(`questions/${name}`);
    const history = await scene.explain(x, y);
    assert.equal(history.cause, cause, history.summary);
    assert.match(history.summary, summaryPattern);
    assert.deepEqual(history.color, getPixel(await scene.render(), x, y));

    const chinese = await scene.explain(x, y, { lang: "zh-CN" });
    const extractNumbers = (text) => text.match(/\d+(\.\d+)?/g)?.sort();
    assert.deepEqual(extractNumbers(chinese.summary), extractNumbers(history.summary));
    const texts = [
      chinese.summary,
      ...chinese.events.flatMap((event) => [event.text, ...formatSteps(event).split("\n")]),
    ];
    for (const text of texts) assert.match(text, /^[^{}]*\p{Script=Han}[^{}]*$/u);
  });
}

// decal-with-offset is itself a fix.
for (const [name, x, y, cause] of CAUSE_CASES.filter(([name]) => name !== "decal-with-offset")) {
  test(`the fix of ${name} changes the pixel and removes the finding ${cause}`, async () => {
    const [faulty, fixed] = [await loadScene(`questions/${name}`), await loadScene(`questions/${name}-fixed`)];
    const options = { buffers: ["color", "depth"] };
    const [faultyFrame, fixedFrame] = [await faulty.render(options), await fixed.render(options)];
    const readValues = (frame) => [...getPixel(frame, x, y), frame.depth[y * frame.width + x]];
    assert.notDeepEqual(readValues(fixedFrame), readValues(faultyFrame));
    for (let column = x % 4; column < fixedFrame.width; column += 4) {
      const history = await fixed.explain(column, y);
      assert.ok(![history.cause, ...history.findings.map(({ id }) => id)].includes(cause), history.summary);
    }
  });
}

test("the summary of a depth test failure has both depths and the object that wrote the stored one", async () => {
  const history = await (await renderer.load(makeTwoQuadScene())).explain(16, 14);
  assert.equal(history.summary, "far is hidden: its depth 0.75 is not LEqual 0.5, which near wrote.");
  assert.deepEqual(
    history.events.map(({ object, pass, outcome }) => [object, pass, outcome]),
    [
      ["near", 0, "passed"],
      ["far", 0, "depth-failed"],
    ],
  );
  assert.equal(history.events[1].depth.writer.command, history.events[0].command);
});

test("each render state reports its source", async () => {
  const material = { source: makeUnlitShader({ state: "ZWrite Off" }), state: { Cull: "Off" } };
  const { events } = await (await renderer.load(makeTwoQuadScene(material))).explain(16, 14);
  const findState = (command) => events[0].states.find((entry) => entry.word === command);
  assert.deepEqual([findState("ZWrite").source, findState("ZWrite").line], ["shader", 4]);
  assert.equal(findState("Cull").source, "material");
  assert.equal(findState("ZTest").source, "default");
});

test("each invisible object has a finding that gives the reason", async () => {
  const makeQuad = (name, overrides, shaderOptions) => ({
    name,
    mesh: "quad",
    material: { source: makeUnlitShader(shaderOptions) },
    ...overrides,
  });
  const objects = [
    makeQuad("wall"),
    makeQuad("behind", { position: [0, 0, 1], scale: 0.5 }),
    makeQuad("turned", { position: [0, 0, -1], rotation: [0, 180, 0] }),
    makeQuad("away", { position: [50, 0, 0] }),
    makeQuad("misplaced", { position: [50, 0, 0], bounds: { center: [0, 0, 0], size: [200, 1, 1] } }),
    makeQuad("tiny", { scale: 0.001 }),
    makeQuad("clipped", { position: [0, 0, -2] }, { body: "clip(_Color.g - 1); return 1;" }),
    makeQuad("clear", { position: [0, 0, -0.5] }, { state: "ZWrite Off Blend Zero One" }),
    makeQuad("unlit", {}, { state: 'Tags { "LightMode" = "Meta" }' }),
  ];
  const history = await (await renderer.load({ ...makeTwoQuadScene(), objects })).explain(0, 0);
  assert.equal(history.cause, "background");
  assert.deepEqual(Object.fromEntries(history.findings.map(({ object, id }) => [object, id])), {
    behind: "depth-failed",
    turned: "all-culled",
    away: "skipped",
    misplaced: "all-outside",
    tiny: "no-coverage",
    clipped: "discarded",
    clear: "no-effect",
    unlit: "skipped",
  });
});

test("an object that covers a single pixel is not reported as invisible, in any row", async () => {
  const [quad] = makeTwoQuadScene().objects;
  for (let row = 0; row < 32; row++) {
    const objects = [{ ...quad, position: [1 / 32, (row - 15.5) / 16, 0], scale: [1 / 16, 1 / 16, 1] }];
    const scene = await renderer.load({ ...makeTwoQuadScene(), objects });
    assert.deepEqual((await scene.explain(0, 0)).findings, []);
    assert.equal((await scene.explain(16, 31 - row)).events.length, 1);
  }
});

test("stats count fragments before and after the depth and stencil tests", async () => {
  const { stats } = await (await renderer.load(makeTwoQuadScene())).render({ stats: true });
  assert.deepEqual(stats, { draws: 2, triangles: 4, fragments: 16 * 16 + 32 * 32, written: 32 * 32 });
});

test("explain rejects a pixel outside the image", async () => {
  await assert.rejects((await renderer.load(makeTwoQuadScene())).explain(32, 0), /from 0 to 31/);
});

// Each case: a scene in tests/scenes, and a pattern that the history of some pixel in its middle row must match.
const FEATURE_CASES = [
  ["opaque-lit", /ball \(pass \d\) lit by lamp/],
  ["shadows", /It reads .* as _ShadowMapTexture/],
  ["grab", /It reads _GrabTexture\. At this pixel that holds \(\d+/],
  ["effects", /draws into small/],
  ["deferred", /surface in the G-buffer/],
  ["instances", /It belongs to instance \d+/],
  ["msaa", /[123] of the pixel's 4 samples/],
];

for (const [name, pattern] of FEATURE_CASES) {
  test(`the history describes the rendering feature of scene ${name}`, async () => {
    const scene = await loadScene(name);
    const frame = await scene.render({ size: [48, 32], buffers: ["color", "depth"] });
    let historyText = "";
    for (let x = 10; x < 38; x += 3) {
      const history = await scene.explain(x, 15);
      assert.deepEqual(history.color, getPixel(frame, x, 15));
      assert.equal(history.depth, frame.depth[15 * 48 + x]);
      historyText += JSON.stringify(history);
    }
    assert.match(historyText, pattern);
  });
}
