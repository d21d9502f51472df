// Tests fragment counters, overlays and the variable watch against analytically derived values, without WebGL2.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openEngine } from "../support/engine-page.mjs";
import { makeTwoQuadScene, makeUnlitShader } from "../support/fixtures.mjs";

const engine = await openEngine("none");
after(() => engine.close());

/** Loads two quads: the near one occludes the central 16x16 pixels of the far one, which is 32x32 and uses `shader`. */
async function loadWithFarShader(shader, cameraOverrides = {}) {
  const scene = makeTwoQuadScene();
  scene.objects[1].material.source = typeof shader === "string" ? shader : makeUnlitShader(shader);
  await engine.load({ ...scene, camera: { ...scene.camera, ...cameraOverrides } });
}

async function getFarFragmentCounts(shader, camera) {
  await loadWithFarShader(shader, camera);
  return (await engine.request("countFrameWork")).draws.find(({ object }) => object === "far").fragments;
}

/** Returns the legend text for the overlay's color at (`x`, `y`), or undefined if the pixel is unmarked. */
function findLegendText({ width, pixels, legend }, x, y) {
  const color = Buffer.from(pixels.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)).toString("hex");
  return legend.find((entry) => entry.color === `#${color}`)?.text;
}

const LEFT_HALF_CLIPPED = "clip(position.x - 16); return _Color;";

test("occluded fragments are rejected early, even when the shader can discard", async () => {
  const baseline = { rasterized: 1024, rejectedEarly: 256, shaded: 768, discarded: 0, rejectedLate: 0, written: 768 };
  assert.deepEqual(await getFarFragmentCounts({}), baseline);
  assert.deepEqual(await getFarFragmentCounts({ body: LEFT_HALF_CLIPPED }), {
    ...baseline,
    discarded: 384,
    written: 384,
  });
});

test("a shader that writes depth is tested late", async () => {
  const shader = makeUnlitShader({ body: "depth = position.z; return _Color;" }).replace(
    "frag(",
    "frag(out float depth : SV_Depth, ",
  );
  const late = { rasterized: 1024, rejectedEarly: 0, shaded: 1024, discarded: 0, rejectedLate: 256, written: 768 };
  assert.deepEqual(await getFarFragmentCounts(shader), late);
});

test("with MSAA, fragments are counted per triangle and pixel, so only diagonal pixels count twice", async () => {
  assert.equal((await getFarFragmentCounts({}, { msaa: 4 })).rasterized, 1024 + 32);
});

test("the tests overlay distinguishes discarded, depth-failed, passed and culled fragments", async () => {
  await loadWithFarShader({ body: LEFT_HALF_CLIPPED });
  const overlay = await engine.request("renderOverlay", { overlay: "tests", command: 2 });
  assert.deepEqual(
    [2, 20, 30].map((x) => findLegendText(overlay, x, 16)),
    ["Discarded", "Failed depth", "Passed"],
  );
  await loadWithFarShader({ state: "Cull Front" });
  assert.equal(findLegendText(await engine.request("renderOverlay", { overlay: "tests", command: 2 }), 2, 2), "Culled");
  await assert.rejects(engine.request("renderOverlay", { overlay: "tests", command: 0 }), /not a draw/);
});

test("the overdraw overlay counts shaded fragments per pixel", async () => {
  await loadWithFarShader({ state: "ZTest Always" });
  const overlay = await engine.request("renderOverlay", { overlay: "overdraw" });
  assert.deepEqual(
    [2, 16].map((x) => findLegendText(overlay, x, 14)),
    ["1×", "2×"],
  );
});

test("the wireframe overlay marks a quad's edges and diagonal", async () => {
  await loadWithFarShader({});
  const overlay = await engine.request("renderOverlay", { overlay: "wireframe", command: 1 });
  const markedColumns = Array.from({ length: 32 }, (_, x) => x).filter((x) => findLegendText(overlay, x, 12));
  assert.deepEqual([markedColumns[0], markedColumns.at(-1)], [7, 23]);
  assert.ok(markedColumns.length === 3 || markedColumns.length === 4, `${markedColumns}`);
});

test("the NaN overlay distinguishes NaN from infinity", async () => {
  await loadWithFarShader({
    body: "return position.x < 4 ? sqrt(-_Color.g) : position.x < 8 ? 1 / _Color.r : _Color;",
  });
  const overlay = await engine.request("renderOverlay", { overlay: "nan" });
  assert.deepEqual(
    [2, 6, 30].map((x) => findLegendText(overlay, x, 16)),
    ["NaN", "Infinity", undefined],
  );
  assert.equal((await engine.request("explain", { x: 2, y: 16 })).cause, "not-finite");
});

test("the variable watch returns values and an image, even for occluded fragments", async () => {
  await loadWithFarShader({ body: "float2 centered = position.xy - 16; return _Color * length(centered);" });
  const subject = { objectIndex: 1, pass: 0 };
  const { variables } = await engine.request("listWatchVariables", subject);
  const variable = variables.findIndex(({ name, type }) => name === "centered" && type === "float2");
  const { values, range, pixels } = await engine.request("renderWatch", { ...subject, variable, x: 20, y: 10 });
  assert.deepEqual(values, [4.5, 5.5]);
  assert.deepEqual(range, [-15.5, 15.5]);
  assert.deepEqual([...pixels.subarray(0, 4)], [0, 255, 0, 255]);
  assert.equal(
    (await engine.request("renderWatch", { objectIndex: 0, pass: 0, variable: 0, x: 0, y: 0 })).values,
    null,
  );
});
