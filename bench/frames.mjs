// Times the CPU back end against SwiftShader and llvmpipe on the cores available to this process, and checks that the
// images match. `node bench/frames.mjs [--size WxH]... [--only TEXT] [--driver NAME]... [--handwritten]`
import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { createRenderer } from "../dist/node.js";
import { openEngine } from "../tests/support/engine-page.mjs";
import { computeGeometricMean, measureMilliseconds, measureSteadyStateMedian } from "./timing.mjs";
import { workloads } from "./workloads.mjs";

const { values: options } = parseArgs({
  options: {
    size: { type: "string", multiple: true, default: ["1280x720"] },
    driver: { type: "string", multiple: true, default: ["swiftshader", "llvmpipe"] },
    only: { type: "string", default: "" },
    handwritten: { type: "boolean", default: false },
  },
});

/** Two images match when at least `fraction` of their channels differ by at most `tolerance` 8-bit levels. */
const MATCH_THRESHOLD = { fraction: 0.99, tolerance: 6 };
/** Cross-origin isolation enables SharedArrayBuffer, which the engine's threads require. */
const ISOLATION_HEADERS = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
};

/**
 * Runs in the page. Times the CPU back end (if `measureCpu`) and the driver, and compares their images. If the driver
 * runs both the WebGL2 back end and handwritten code, returns the shorter time.
 */
async function measureInPage({ size, handwrittenProgram, handwrittenOnly, sceneJson, measureCpu, tolerance }) {
  const render = (backend, buffers) => bridge.session.request("render", { backend, size, buffers });
  const measureBackend = (backend, warmUpMilliseconds) =>
    measureSteadyStateMedian(async () => (await render(backend)).milliseconds, warmUpMilliseconds);
  const cpuMilliseconds = measureCpu ? await measureBackend("cpu", 600) : undefined;
  const driverRuns = [];
  if (handwrittenProgram) {
    const { draw, readImage, close } = createHandwrittenRenderer(handwrittenProgram, JSON.parse(sceneJson), size);
    const milliseconds = await measureSteadyStateMedian(() => measureMilliseconds(draw), 100);
    driverRuns.push({ milliseconds, pixels: readImage() });
    close();
  }
  if (!handwrittenOnly) {
    const milliseconds = await measureBackend("gpu", 100);
    driverRuns.push({ milliseconds, pixels: (await render("gpu", ["color"])).color });
  }
  const cpuPixels = (await render("cpu", ["color"])).color;
  const computeMatchFraction = ({ pixels }) =>
    cpuPixels.filter((value, index) => Math.abs(value - pixels[index]) <= tolerance).length / cpuPixels.length;
  return {
    cpuMilliseconds,
    driverMilliseconds: Math.min(...driverRuns.map(({ milliseconds }) => milliseconds)),
    matchFraction: Math.min(...driverRuns.map(computeMatchFraction)),
  };
}

const sizes = options.size.map((size) => size.split("x").map(Number));
const selectedWorkloads = Object.entries(workloads).filter(
  ([name, { handwrittenProgram }]) => name.includes(options.only) && (handwrittenProgram || !options.handwritten),
);
const rows = sizes.map(() => Object.fromEntries(selectedWorkloads.map(([name]) => [name, {}])));
const mismatches = [];

const renderer = await createRenderer();
for (const [name, workload] of selectedWorkloads) {
  const scene = await renderer.load(workload.makeScene());
  for (const [index, size] of sizes.entries()) {
    rows[index][name].node = await measureSteadyStateMedian(
      () => measureMilliseconds(() => scene.render({ size })),
      600,
    );
  }
  await scene.dispose();
}
await renderer.dispose();

const handwrittenSource = (await readFile(new URL("handwritten-webgl.js", import.meta.url), "utf8")).replace(
  "export ",
  "",
);
for (const driver of options.driver) {
  const engine = await openEngine(driver, { headers: availableParallelism() > 1 ? ISOLATION_HEADERS : {} });
  await engine.page.addScriptTag({
    content: [handwrittenSource, measureSteadyStateMedian, measureMilliseconds].join("\n"),
  });
  for (const [name, workload] of selectedWorkloads) {
    const scene = workload.makeScene();
    await engine.load(scene);
    for (const [index, size] of sizes.entries()) {
      const row = rows[index][name];
      const { handwrittenProgram } = workload;
      const { cpuMilliseconds, driverMilliseconds, matchFraction } = await engine.page.evaluate(measureInPage, {
        size,
        handwrittenProgram,
        handwrittenOnly: options.handwritten,
        sceneJson: handwrittenProgram && JSON.stringify(scene),
        measureCpu: !row.cpu,
        tolerance: MATCH_THRESHOLD.tolerance,
      });
      row.cpu ??= cpuMilliseconds;
      row[driver] = driverMilliseconds;
      if (matchFraction < MATCH_THRESHOLD.fraction) {
        const percentage = (100 * matchFraction).toFixed(2);
        mismatches.push(`${name} at ${size.join("x")} on ${driver}: ${percentage}% of channels match`);
      }
    }
  }
  await engine.close();
}

for (const [index, size] of sizes.entries()) {
  const driverPathName = options.handwritten
    ? "handwritten WebGL2"
    : "the WebGL2 back end, or handwritten WebGL2 if faster";
  console.log(
    `\n${size.join("x")}, ${availableParallelism()} core(s), ms per frame; the drivers run ${driverPathName}\n`,
  );
  const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);
  const headings = ["Workload", "CPU", ...options.driver, "CPU through the Node API"];
  printRow(headings);
  printRow(headings.map(() => "---"));
  for (const [name, row] of Object.entries(rows[index])) {
    const formatDriverCell = (driver) => `${row[driver].toFixed(1)} (${(row[driver] / row.cpu).toFixed(2)}x)`;
    printRow([name, row.cpu.toFixed(1), ...options.driver.map(formatDriverCell), row.node.toFixed(1)]);
  }
  const formatMeanSpeedup = (driver) =>
    `${computeGeometricMean(Object.values(rows[index]).map((row) => row[driver] / row.cpu)).toFixed(2)}x`;
  printRow(["Geometric mean", "", ...options.driver.map(formatMeanSpeedup), ""]);
}
for (const mismatch of mismatches) console.error(`Image mismatch: ${mismatch}`);
if (mismatches.length > 0) process.exitCode = 1;
