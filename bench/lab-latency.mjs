// Measures the lab's latency from an input event to the updated image or text, on the CPU back end with one thread.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import * as lab from "../tests/support/lab.mjs";
import { distDirectory, startServer } from "../tests/support/server.mjs";
import { measureMedian } from "./timing.mjs";

/** Exceeds the lab's delay before idle analysis plus the duration of that analysis. */
const IDLE_DELAY_MS = 600;

/** Runs in the page before its own scripts. Records timestamps of input events, paints and worker requests. */
function installInstrumentation() {
  const log = { input: [], paint: [], history: [], request: [], longTask: [] };
  globalThis.latencyLog = log;
  const recordCalls = (prototype, method, timestamps) => {
    const original = prototype[method];
    prototype[method] = function (...args) {
      const result = original.apply(this, args);
      timestamps.push(performance.now());
      return result;
    };
  };
  // A pane copies each new image to an offscreen canvas immediately before displaying it.
  recordCalls(OffscreenCanvasRenderingContext2D.prototype, "putImageData", log.paint);
  recordCalls(Worker.prototype, "postMessage", log.request);
  for (const type of ["change", "paste", "pointerup"]) {
    addEventListener(type, () => log.input.push(performance.now()), { capture: true });
  }
  new MutationObserver((records) => {
    const added = records.flatMap(({ addedNodes }) => [...addedNodes]);
    if (added.some((node) => node.querySelector?.(".lead"))) log.history.push(performance.now());
  }).observe(document, { childList: true, subtree: true });
  new PerformanceObserver((entries) =>
    log.longTask.push(...entries.getEntries().map(({ duration }) => duration)),
  ).observe({
    type: "longtask",
  });
}

const clearLog = (page, ...kinds) => page.evaluate((kinds) => kinds.map((kind) => latencyLog[kind].splice(0)), kinds);

/** Returns the milliseconds from the last input event that `action` causes to the next event of `eventKind`. */
async function measureLatency(page, eventKind, action) {
  await delay(IDLE_DELAY_MS);
  await clearLog(page, "input", eventKind);
  await action();
  // Polling immediately would compete for CPU time with the work being measured.
  await delay(200);
  const elapsed = await page.waitForFunction((eventKind) => {
    const start = latencyLog.input.at(-1);
    return latencyLog[eventKind].find((time) => time > start) - start || false;
  }, eventKind);
  return elapsed.jsonValue();
}

/** Returns the lab's latency metrics as rows of `{ name, value, unit, budget }`. */
export async function measureLab(browser) {
  const server = await startServer();
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, permissions: ["clipboard-write"] });
  await page.addInitScript(installInstrumentation);
  await page.goto(`${server.url}#lesson=three-cubes`);
  await page.waitForFunction(() => latencyLog.paint.length > 0);
  await delay(IDLE_DELAY_MS);
  await clearLog(page, "longTask");

  const stateChangeMilliseconds = await measureMedian(9, (run) =>
    measureLatency(page, "paint", () => lab.selectOption(page, "green ZTest", run % 2 === 0 ? "Always" : "LEqual")),
  );
  const historyMilliseconds = await measureMedian(9, (run) =>
    measureLatency(page, "history", () => lab.clickPane(page, "cpu", [0.44 + run / 100, 0.52])),
  );
  await lab.dragInPane(page, "cpu", [0.3, 0.5], [0.4, 0.5]);
  await delay(IDLE_DELAY_MS);
  const [longTasks] = await clearLog(page, "longTask");

  await lab.openTab(page, "Code");
  const shader = readFileSync(join(distDirectory, "shaders/lessons/Solid.shader"), "utf8");
  const makeEditedSource = (run) => shader.replace(/return (?![\s\S]*return )/, `return ${0.9 + run / 100} * `);
  const shaderEditMilliseconds = await measureMedian(9, async (run) => {
    await page.evaluate((text) => navigator.clipboard.writeText(text), makeEditedSource(run));
    await page.locator(".cm-content").press("ControlOrMeta+a");
    return measureLatency(page, "paint", () => page.keyboard.press("ControlOrMeta+v"));
  });

  await delay(2 * IDLE_DELAY_MS);
  await clearLog(page, "paint", "request");
  await delay(1000);
  const idleCallCount = (await clearLog(page, "paint", "request")).flat().length;
  await page.close();
  server.close();
  return [
    { name: "Lab: render state change to paint", value: stateChangeMilliseconds, unit: "ms", budget: 33 },
    { name: "Lab: shader edit to paint", value: shaderEditMilliseconds, unit: "ms", budget: 100 },
    { name: "Lab: click to pixel history", value: historyMilliseconds, unit: "ms", budget: 30 },
    { name: "Lab: main-thread tasks over 50 ms while rendering", value: longTasks.length, unit: "tasks", budget: 0 },
    { name: "Lab: requests and paints in an idle second", value: idleCallCount, unit: "calls", budget: 0 },
  ];
}
