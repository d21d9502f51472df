// Measures how the CPU back end's frame time scales with pixel, triangle and draw counts, and the peak memory of a
// large frame. Uses the Node API on one thread.
import { createRenderer } from "../dist/node.js";
import { makeArray, makeSphereMesh } from "./content.mjs";
import { measureMilliseconds, measureSteadyStateMedian } from "./timing.mjs";

const renderer = await createRenderer({ threads: 1 });
const materials = { main: { shader: "bench/shaders/Lit.shader", properties: { _MainTex: "sample:bricks" } } };

/** Returns the formatted frame time in milliseconds for `objectCount` objects in a square grid of constant extent. */
async function measureFrameTime(mesh, objectCount, size) {
  const gridSize = Math.sqrt(objectCount);
  const objects = makeArray(objectCount, (i) => ({
    mesh: "main",
    material: "main",
    position: [
      (((i % gridSize) + 0.5) / gridSize - 0.5) * 10,
      ((Math.floor(i / gridSize) + 0.5) / gridSize - 0.5) * 10 + 1,
      0,
    ],
    scale: 10 / gridSize,
  }));
  const scene = await renderer.load({ meshes: { main: mesh }, materials, objects });
  const milliseconds = await measureSteadyStateMedian(() => measureMilliseconds(() => scene.render({ size })), 400);
  await scene.dispose();
  return milliseconds.toFixed(1);
}

const millionTriangleMilliseconds = await measureFrameTime(makeSphereMesh(112, 70), 64, [1920, 1080]);
const peakMegabytes = Math.round(process.resourceUsage().maxRSS / 1024);
console.log(
  `\nA million triangles at 1920x1080: ${millionTriangleMilliseconds} ms, peak resident memory ${peakMegabytes} MB\n`,
);

const series = {
  "Pixels, from 640x360": (factor) => measureFrameTime(makeSphereMesh(24, 16), 16, [640 * factor, 360 * factor]),
  "Triangles, from 128,000": (factor) => measureFrameTime(makeSphereMesh(40 * factor, 25 * factor), 64, [1280, 720]),
  "Draws, from 1,024": (factor) => measureFrameTime("cube", 1024 * factor * factor, [1280, 720]),
};
console.log("| Frame time (ms) | 1x | 4x | 16x |\n| --- | --- | --- | --- |");
for (const [name, measure] of Object.entries(series)) {
  console.log(`| ${name} | ${await measure(1)} | ${await measure(2)} | ${await measure(4)} |`);
}
