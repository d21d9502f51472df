// Compares Marching Cubes with three.js's implementation on the same 128³ fields, and measures the redraw time of each
// algorithm lesson: `taskset -c 0 node bench/isosurface.mjs [--no-browser]`.
import { MeshBasicMaterial } from "three";
import { MarchingCubes } from "three/addons/objects/MarchingCubes.js";
import { createRenderer, listLessons } from "../dist/node.js";
import { launchChromium } from "../tests/support/browsers.mjs";
import { startServer } from "../tests/support/server.mjs";

const GRID_SIZE = 128;
const RUN_COUNT = 40;

// No surface intersects the outermost cells, which three.js skips.
const FIELDS = {
  sphere: (x, y, z) => 0.8 - Math.hypot(x, y, z),
  gyroid(x, y, z) {
    const evaluateWave = (a, b) => Math.sin(12 * a) * Math.cos(12 * b);
    return Math.min((evaluateWave(x, y) + evaluateWave(y, z) + evaluateWave(z, x)) / 12, 0.9 - Math.hypot(x, y, z));
  },
};

/** Returns the median of the second half of `times`, by when V8 has optimized both implementations. */
const computeWarmMedian = (times) => times.slice(times.length / 2).sort((a, b) => a - b)[Math.floor(times.length / 4)];

async function measureWithResult(task) {
  const start = performance.now();
  const result = await task();
  return [performance.now() - start, result];
}

async function compareWithThreeJs(renderer, field) {
  const toCoordinate = (index) => (2 * (Math.floor(index) % GRID_SIZE)) / (GRID_SIZE - 1) - 1;
  const volume = Float32Array.from({ length: GRID_SIZE ** 3 }, (_, index) =>
    field(toCoordinate(index), toCoordinate(index / GRID_SIZE), toCoordinate(index / GRID_SIZE ** 2)),
  );
  const threeJsMesher = new MarchingCubes(GRID_SIZE, new MeshBasicMaterial(), false, false, 1_000_000);
  threeJsMesher.isolation = 0;
  threeJsMesher.field.set(volume);
  const times = { kernel: [], call: [], threeJs: [] };
  let triangleCount;
  for (let run = 0; run < RUN_COUNT; run++) {
    const [callMilliseconds, mesh] = await measureWithResult(() => renderer.isosurface({ volume, level: 0 }));
    times.call.push(callMilliseconds);
    times.kernel.push(mesh.milliseconds);
    times.threeJs.push((await measureWithResult(() => threeJsMesher.update()))[0]);
    triangleCount = mesh.indices.length / 3;
  }
  // The two case tables resolve ambiguous faces differently, which changes the triangle count slightly.
  const threeJsTriangleCount = threeJsMesher.geometry.drawRange.count / 3;
  if (Math.abs(triangleCount / threeJsTriangleCount - 1) > 0.01)
    throw new Error(`triangle counts differ by more than 1%: ${triangleCount}, three.js ${threeJsTriangleCount}`);
  const [kernelMilliseconds, callMilliseconds, threeJsMilliseconds] = [times.kernel, times.call, times.threeJs].map(
    computeWarmMedian,
  );
  const row = {
    triangles: triangleCount,
    "Fragscope ms": kernelMilliseconds,
    "three.js ms": threeJsMilliseconds,
    ratio: threeJsMilliseconds / kernelMilliseconds,
    "total call ms": callMilliseconds,
  };
  return Object.fromEntries(Object.entries(row).map(([name, value]) => [name, Number(value.toFixed(2))]));
}

/** Runs in the page. Each `set` reruns the algorithm and redraws it, as each frame of a drag does. */
async function measureRedraws(id) {
  const figure = Object.assign(document.createElement("frag-scope"), { lesson: id });
  document.body.replaceChildren(figure);
  await figure.ready;
  const times = [];
  for (let run = 0; run < 20; run++) {
    const start = performance.now();
    await figure.set({});
    times.push(performance.now() - start);
  }
  return times;
}

async function measureLessons() {
  const server = await startServer({ files: { "/page.html": '<script type="module" src="fragscope.js"></script>' } });
  const browser = await launchChromium("none");
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  await page.goto(`${server.url}page.html`);
  const times = [];
  for (const { id } of (await listLessons()).filter(({ scene }) => !scene)) {
    times.push([id, computeWarmMedian(await page.evaluate(measureRedraws, id))]);
  }
  await browser.close();
  server.close();
  times.sort((a, b) => b[1] - a[1]);
  const formatEntry = ([id, time]) => `${id} ${time.toFixed(1)} ms`;
  console.log("Frame time while dragging (run, draw and display; 16.7 ms is 60 fps)");
  console.log(
    `  slowest: ${times.slice(0, 4).map(formatEntry).join(", ")}; median: ${formatEntry(times[times.length >> 1])}`,
  );
}

const renderer = await createRenderer({ threads: 1 });
const rows = {};
for (const [name, field] of Object.entries(FIELDS)) rows[name] = await compareWithThreeJs(renderer, field);
await renderer.dispose();
console.log(
  `Marching Cubes on ${GRID_SIZE}³ floats. The total call time includes copying the field to the worker and validating it.`,
);
console.table(rows);
if (!process.argv.includes("--no-browser")) await measureLessons();
