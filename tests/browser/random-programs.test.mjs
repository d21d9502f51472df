// Compares the JIT's kernels with WebGL2 on random programs that have divergent loops and branches.
// For a longer run: node tests/browser/random-programs.test.mjs COUNT [FIRST_SEED] [DRIVER]
import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { openEngine } from "../support/engine-page.mjs";
import { generateRandomHlsl, makeTileScene, readTile } from "../support/random-hlsl.mjs";

const [programCount = 10, firstSeed = 1, driver = "llvmpipe"] = process.argv
  .slice(2)
  .map((argument) => Number(argument) || argument);
const PROGRAMS_PER_SCENE = 20;
// Running a program in the vertex shader too nearly triples the driver's compile time, so only some scenes do.
const SCENES_PER_VERTEX_SCENE = 10;

test(`${programCount} random programs give the same bytes on the CPU and on ${driver}`, async (t) => {
  const engine = await openEngine(driver);
  t.after(() => engine.close());
  const mismatchedSeeds = [];
  let variedCount = 0;
  for (let completedCount = 0; completedCount < programCount; completedCount += PROGRAMS_PER_SCENE) {
    const seeds = Array.from(
      { length: Math.min(PROGRAMS_PER_SCENE, programCount - completedCount) },
      (_, i) => firstSeed + completedCount + i,
    );
    const alsoInVertex = completedCount % (PROGRAMS_PER_SCENE * SCENES_PER_VERTEX_SCENE) === 0;
    await engine.load(makeTileScene(seeds.map(generateRandomHlsl), { alsoInVertex }));
    const cpu = await engine.render({ backend: "cpu", buffers: ["color"] });
    const gpu = await engine.render({ backend: "gpu", buffers: ["color"] });
    const diagnostics = [...cpu.diagnostics, ...gpu.diagnostics].filter(({ id }) => id !== "hlsl.vertex-derivative");
    assert.deepEqual(diagnostics, []);
    mismatchedSeeds.push(...seeds.filter((_, tile) => !isDeepStrictEqual(readTile(cpu, tile), readTile(gpu, tile))));
    if (programCount > PROGRAMS_PER_SCENE)
      console.log(`${completedCount + seeds.length} programs run; mismatched seeds: [${mismatchedSeeds}]`);
    variedCount += seeds.filter((_, tile) => new Set(readTile(cpu, tile)).size > 50).length;
  }
  assert.deepEqual(mismatchedSeeds, [], "the programs with these seeds differ between the back ends");
  assert.ok(
    variedCount > 0.8 * programCount,
    `only ${variedCount} programs rendered more than 50 distinct byte values`,
  );
});
