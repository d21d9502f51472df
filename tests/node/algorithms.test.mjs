// Tests the textbook algorithms through the Node API, and isosurface meshes in scenes.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createRenderer, listLessons } from "../../dist/node.js";
import { assertRejectsWithDiagnostic } from "../support/assertions.mjs";
import { createTempDirectory, getPixel, makeUnlitShader } from "../support/fixtures.mjs";
import { distDirectory } from "../support/server.mjs";

const renderer = await createRenderer({ threads: 1 });

test("every example runs, and its lesson describes each action in both languages", async () => {
  const ids = (await listLessons()).filter(({ scene }) => !scene).map(({ id }) => id);
  assert.equal(ids.length, 33);
  for (const id of ids) {
    const { actions, examples } = JSON.parse(readFileSync(join(distDirectory, `assets/lessons/${id}.json`), "utf8"));
    for (const { set, text } of examples) {
      assert.match(text.zh, /\p{Script=Han}/u);
      const { steps } = await renderer.runAlgorithm(id, set);
      assert.ok(steps.length > 1, id);
      for (const { action } of steps.slice(0, -1))
        assert.ok(actions[action]?.en && actions[action].zh, `${id} ${action}`);
    }
  }
});

test("runAlgorithm returns the steps and the result", async () => {
  const { steps, result } = await renderer.runAlgorithm("bresenham-line", { from: [0, 0], to: [5, 2] });
  assert.deepEqual(
    steps.map(({ variables }) => variables.p),
    [-1, 3, -3, 1, -5, -1, undefined],
  );
  assert.equal(result.pixels.join(" "), "0,0 1,0 2,1 3,1 4,2 5,2");

  const cell = await renderer.runAlgorithm("marching-cubes", { volume: [4, 0, 0, 0, 0, 0, 0, 0], level: 1 });
  assert.equal(cell.steps[0].variables.case, 1);
  assert.equal(cell.steps[0].variables.triangles[0].toSorted().join(" "), "0,0,0.75 0,0.75,0 0.75,0,0");
  assert.equal(cell.inputs.field, undefined);
});

test("the examples' results match the values stated in the lessons", async () => {
  const runExample = async (id, exampleIndex) => {
    const { examples } = JSON.parse(readFileSync(join(distDirectory, `assets/lessons/${id}.json`), "utf8"));
    return (await renderer.runAlgorithm(id, examples[exampleIndex].set)).result;
  };
  const mapExamples = (id, exampleCount, readResult) =>
    Promise.all(Array.from({ length: exampleCount }, (_, index) => runExample(id, index).then(readResult)));
  assert.deepEqual(await mapExamples("continuity", 4, ({ C, G }) => `C${C} G${G}`), [
    "C0 G1",
    "C1 G1",
    "C2 G2",
    "C0 G2",
  ]);
  assert.deepEqual(
    await mapExamples("vanishing-points", 3, ({ vanishingPoints }) => vanishingPoints.length),
    [2, 1, 3],
  );
  assert.deepEqual(await mapExamples("cohen-sutherland", 3, ({ line }) => line.length), [2, 0, 0]);
  assert.deepEqual(await mapExamples("parity-test", 3, ({ crossings }) => crossings), [3, 3, 2]);
  assert.equal((await runExample("sutherland-hodgman", 0)).polygon.length, 7);
  assert.equal((await runExample("weiler-atherton", 0)).polygons.length, 2);
  const { result } = await renderer.runAlgorithm("image-memory", { width: 5000, height: 5000, format: "palette" });
  assert.deepEqual([result.fileSize, result.decodedSize], [25_000_070, 100_000_000]);
});

test("invalid inputs are rejected with a specific error, and the next run succeeds", async () => {
  for (const [id, inputs, message] of [
    ["bresenham", {}, /unknown algorithm "bresenham"; expected one of .*bresenham-line/],
    ["dda-line", { form: [0, 0] }, /unknown input "form"; expected one of from, to/],
    ["dda-line", { to: [1.5, 0] }, /invalid value 1\.5 in "to"; expected an integer/],
    ["dda-line", { to: [Number.NaN, 0] }, /invalid value NaN in "to"; expected a number from -2000 to 2000/],
    ["dda-line", { to: [1] }, /invalid point \[1\] in "to"; expected 2 coordinates/],
    ["b-spline", { knots: [0, 1] }, /"knots" must have 11 items, got 2/],
    ["color-models", { rgb: [255, 0, 0] }, /invalid value 255 in "rgb"; expected a number from 0 to 1/],
    ["seed-fill", { seed: [2000, 2000] }, /limit of 50000 steps/],
    ["b-spline", { points: Array(65).fill([0, 0]) }, /"points" must have 2–64 items, got 65/],
    ["cuberille", { volume: new Uint8Array((64 << 20) + 1) }, /67108865 samples, which exceeds the limit of 67108864/],
    [
      "cuberille",
      { volume: Uint8Array.from({ length: 101 ** 3 }, (_, index) => index % 2), level: 0.5 },
      /at least \d+ vertices, which exceeds the limit of 3000000/,
    ],
    ["cuberille", { volume: new Uint8Array(9) }, /9 samples; expected 2 × 2 × 2/],
    ["cuberille", { volume: new Float32Array(8).fill(Number.NaN) }, /sample 0 of the volume is NaN/],
    ["cuberille", { volume: new Float64Array(8) }, /for "type"; expected one of uint8/],
  ]) {
    await assert.rejects(renderer.runAlgorithm(id, inputs), message);
  }
  assert.equal((await renderer.runAlgorithm("midpoint-circle", { radius: 0 })).result.pixels.length, 1);
});

test("an isosurface can be a scene's mesh, and its triangles face outward", async (t) => {
  // A single sample above the level yields an octahedron with a radius of a quarter of the bounding box.
  const volume = new Uint16Array(27).fill(900, 13, 14);
  const makeScene = (isosurface) => ({
    size: [40, 40],
    camera: { position: [0, 0, -2], orthographicSize: 0.5, near: 1, far: 3, background: [0, 0, 0, 1] },
    objects: [{ mesh: { isosurface }, material: { source: makeUnlitShader(), properties: { _Color: "#ffffff" } } }],
  });
  const base = createTempDirectory(t, { "dot.raw": volume });
  const renderIsosurface = async (isosurface) =>
    (await renderer.load(makeScene(isosurface), { base })).render({ buffers: ["color", "depth"] });
  const frame = await renderIsosurface({ file: "dot.raw", type: "uint16" });
  assert.deepEqual([getPixel(frame, 27, 20)[0], getPixel(frame, 27, 27)[0]], [255, 0]);
  // The depth of the nearest point of a sphere of radius 0.4.
  assert.ok(Math.abs((await renderIsosurface({ field: "sphere" })).depth[20 * 40 + 20] - 0.3) < 0.002);
  assert.equal(getPixel(await renderIsosurface({ field: "sphere", level: 5 }), 20, 20)[0], 0);
  await assertRejectsWithDiagnostic(renderIsosurface({ file: "dot.raw" }), "classic.isosurface", /\b54\b/);
  await assertRejectsWithDiagnostic(renderIsosurface({ field: "sphere", levle: 1 }), "classic.isosurface", /"levle"/);
  assert.equal((await renderer.isosurface({ volume })).indices.length, 8 * 3);
});
