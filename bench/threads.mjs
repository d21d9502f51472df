// Measures the speedup of two threads over one, through the Node API at 1920x1080. Batches of frames alternate between
// the two renderers, so that machine noise affects both equally.
import { createRenderer } from "../dist/node.js";
import { computeGeometricMean, measureMedian, measureMilliseconds, measureSteadyStateMedian } from "./timing.mjs";
import { workloads } from "./workloads.mjs";

const renderers = [await createRenderer({ threads: 1 }), await createRenderer({ threads: 2 })];
const speedups = [];
console.log("\n| Workload | One thread (ms) | Two-thread speedup |\n| --- | --- | --- |");
for (const [name, workload] of Object.entries(workloads)) {
  const scenes = await Promise.all(renderers.map((renderer) => renderer.load(workload.makeScene())));
  const [measureOneThread, measureTwoThreads] = scenes.map(
    (scene) => () => measureMilliseconds(() => scene.render({ size: [1920, 1080] })),
  );
  await measureSteadyStateMedian(measureTwoThreads, 800);
  const singleThreadMilliseconds = await measureSteadyStateMedian(measureOneThread, 300);
  speedups.push(
    await measureMedian(
      5,
      async () => (await measureMedian(5, measureOneThread)) / (await measureMedian(5, measureTwoThreads)),
    ),
  );
  console.log(`| ${name} | ${singleThreadMilliseconds.toFixed(1)} | ${speedups.at(-1).toFixed(2)}x |`);
  await Promise.all(scenes.map((scene) => scene.dispose()));
}
console.log(`| Geometric mean | | ${computeGeometricMean(speedups).toFixed(2)}x |`);
