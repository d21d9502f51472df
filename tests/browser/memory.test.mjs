// Tests that memory stays bounded over many edits, and over many figures added and removed. Each iteration loads a
// unique large shader, texture and mesh, so that a leak is measurable in a short run.
// For a longer run: node tests/browser/memory.test.mjs EDITS FIGURES
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { assertAbove, assertBelow } from "../support/assertions.mjs";
import { launchChromium } from "../support/browsers.mjs";
import { makeTwoQuadScene, makeUnlitShader } from "../support/fixtures.mjs";
import { distDirectory, startServer } from "../support/server.mjs";

const [editCount = 30, figureCount = 30] = process.argv.slice(2).map(Number);

/** The kernel cache charges each kernel its code size plus an overhead, against a budget (src/jit/kernel_cache.cpp). */
const KERNEL_CACHE = { budgetBytes: 8 << 20, overheadBytes: 16 << 10 };

/**
 * The maximum growth of each metric over a run of any length, starting from full caches. `kernelBytes` allows for
 * the few kernels that the last frame compiled after the cache was trimmed.
 */
const MAX_GROWTH = { engineBytes: 6e6, kernelBytes: 12e4, glObjects: 10, pageBytes: 2e6, nodes: 100, listeners: 20 };

/** Runs in the worker before the engine. Tracks the live WebGL objects and kernels (Wasm instances of JIT code). */
function installCounters(overheadBytes) {
  const moduleSizes = new WeakMap();
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [code]) {
      const module = new Module(code);
      moduleSizes.set(module, code.byteLength);
      return module;
    },
  });
  const kernels = [];
  let memory;
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, [module, imports]) {
      const instance = new Instance(module, imports);
      // Only kernels import `e.memory`.
      if (imports.e?.memory) {
        memory = imports.e.memory;
        kernels.push({ reference: new WeakRef(instance), bytes: moduleSizes.get(module) + overheadBytes });
      }
      return instance;
    },
  });
  const glObjects = new Set();
  const gl = WebGL2RenderingContext.prototype;
  for (const name of Object.keys(gl).filter((key) => /^(create|delete)/.test(key))) {
    gl[name] = new Proxy(gl[name], {
      apply(method, context, args) {
        const created = method.apply(context, args);
        if (created) glObjects.add(created);
        else glObjects.delete(args[0]);
        return created;
      },
    });
  }
  globalThis.readCounters = () => {
    gc();
    const sumBytes = (entries) => entries.reduce((sum, { bytes }) => sum + bytes, 0);
    return {
      engineBytes: memory.buffer.byteLength,
      kernelBytes: sumBytes(kernels.filter(({ reference }) => reference.deref())),
      compiledKernelBytes: sumBytes(kernels),
      glObjects: glObjects.size,
    };
  };
}

/** Runs in the page. Adds a CPU and a GPU figure, and defines the `actions` that the tests repeat. */
function installActions(shader) {
  let editIndex = 0;
  const addFigure = (view) =>
    document.body.appendChild(Object.assign(document.createElement("frag-scope"), { src: "scene.json", view }));
  const editFigure = async (figure, paddingCount = 20_000) => {
    const shade = ++editIndex / 1e6;
    await figure.set({
      "near.source": `${shader.replace("SHADE", shade)} // ${"padding ".repeat(paddingCount)}`,
      "near._Map": { pixels: Array(4 * 16 * 16).fill(shade), size: [16, 16], format: "float" },
      "near.mesh": { positions: [0, 0, 0, 0, 1, 0, 1, shade, 0] },
    });
    if (figure.diagnostics.length > 0) throw new Error(figure.diagnostics[0].message);
  };
  const persistentFigures = ["cpu", "gpu"].map(addFigure);
  globalThis.actions = {
    async compileKernels() {
      for (let index = 0; index < 20; index++) await editFigure(persistentFigures[0], 0);
    },
    async editFigures() {
      for (const figure of persistentFigures) await editFigure(figure);
    },
    async addAndRemoveFigure() {
      await persistentFigures[0].ready;
      const figure = addFigure(editIndex % 2 === 0 ? "cpu" : "gpu");
      await editFigure(figure);
      figure.remove();
    },
  };
}

const server = await startServer({
  files: {
    "/page.html":
      '<link rel="icon" href="data:,"><script type="module" src="fragscope.js"></script><body style="width: 64px">',
    "/scene.json": JSON.stringify(makeTwoQuadScene()),
    "/worker.js": `(${installCounters})(${KERNEL_CACHE.overheadBytes});${readFileSync(join(distDirectory, "worker.js"))}`,
  },
});
const browser = await launchChromium("llvmpipe", ["--js-flags=--expose-gc"]);
after(() => browser.close().then(server.close));

// The warm-up iterations fill the shader cache.
for (const [name, action, count, warmUpCount] of [
  ["edits", "editFigures", editCount, 50],
  ["figures", "addAndRemoveFigure", figureCount, 10],
]) {
  test(`memory is bounded over ${count} ${name}`, async (t) => {
    const page = await browser.newPage();
    t.after(() => page.close());
    await page.goto(`${server.url}page.html`);
    await page.evaluate(
      installActions,
      makeUnlitShader({ includes: "sampler2D _Map;", body: "return tex2D(_Map, 0) + SHADE;" }),
    );
    const devtools = await page.context().newCDPSession(page);
    const readWorkerCounters = () => page.workers()[0].evaluate(() => readCounters());
    const measureAfter = async (count) => {
      for (let iteration = 0; iteration < count; iteration++)
        await page.evaluate((action) => actions[action](), action);
      // A figure's timers keep it alive briefly after its last frame.
      await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 400)));
      await devtools.send("HeapProfiler.collectGarbage");
      const { usedSize } = await devtools.send("Runtime.getHeapUsage");
      const { nodes, jsEventListeners } = await devtools.send("Memory.getDOMCounters");
      assert.equal(page.workers().length, 1);
      return { ...(await readWorkerCounters()), pageBytes: usedSize, nodes, listeners: jsEventListeners };
    };
    // Once the kernel cache is full, each new kernel evicts an old one, so any further growth is a leak.
    do await page.evaluate(() => actions.compileKernels());
    while ((await readWorkerCounters()).compiledKernelBytes <= KERNEL_CACHE.budgetBytes);
    const [before, final] = [await measureAfter(warmUpCount), await measureAfter(count)];
    t.diagnostic(JSON.stringify({ before, final }));
    assert.ok(before.glObjects > 0 && before.kernelBytes > 0, "both back ends must have rendered");
    // A kernel leak is observable only if the run compiles more than the allowed growth.
    assertAbove(final.compiledKernelBytes - before.compiledKernelBytes, MAX_GROWTH.kernelBytes);
    for (const [metric, maxGrowth] of Object.entries(MAX_GROWTH)) {
      assert.ok(
        final[metric] - before[metric] <= maxGrowth,
        `${metric} grew from ${before[metric]} to ${final[metric]}; the limit is +${maxGrowth}`,
      );
    }
    assertBelow(final.kernelBytes, KERNEL_CACHE.budgetBytes + MAX_GROWTH.kernelBytes);
  });
}
