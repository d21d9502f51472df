// Measures the frame rate of every lesson step on one thread at 640x360, through the Node API. Includes frame planning,
// rasterization and readback.
import { createRenderer } from "../dist/node.js";
import { listShaderLessons } from "../tests/support/lessons.mjs";
import { measureMedian, measureMilliseconds } from "./timing.mjs";

const WARM_UP_FRAME_COUNT = 6;
const getTargetFps = (group) => (["depth", "blending", "outlines"].includes(group) ? 60 : 20);

const renderer = await createRenderer({ threads: 1 });
const slowestByGroup = new Map();
for (const { id, group, path, steps } of listShaderLessons()) {
  for (const step of steps) {
    const scene = await renderer.load(path);
    if (step.set) await scene.set(step.set);
    const measureFrame = (index) => measureMilliseconds(() => scene.render({ size: [640, 360], time: index / 60 }));
    await measureMedian(WARM_UP_FRAME_COUNT, measureFrame);
    const fps = 1000 / (await measureMedian(7, measureFrame));
    await scene.dispose();
    const name = `${id}, step ${step.id}`;
    if (fps < getTargetFps(group)) console.log(`BELOW ${getTargetFps(group)} fps: ${name}, at ${fps.toFixed(0)}`);
    if (fps < (slowestByGroup.get(group)?.fps ?? Infinity)) slowestByGroup.set(group, { name, fps });
  }
}

console.log("\n| Lesson group | Slowest step | Frame rate (fps) | Target (fps) |\n| --- | --- | --- | --- |");
for (const [group, { name, fps }] of slowestByGroup) {
  console.log(`| ${group} | ${name} | ${fps.toFixed(0)} | ${getTargetFps(group)} |`);
}
