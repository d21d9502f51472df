// Tests the tutorial's thirty figures in each browser, with a cross-origin script and a strict Content Security Policy.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { createRenderer, listLessons } from "../../dist/node.js";
import { collectErrors, launchChromium, launchFirefox, startDisplay } from "../support/browsers.mjs";
import { openEngine } from "../support/engine-page.mjs";
import { serveTutorial, visitFigures } from "../support/figures.mjs";

const tutorial = await serveTutorial();
after(tutorial.close);

// Small images keep the test fast on a software driver.
tutorial.site.files["/index.html"] = tutorial.site.files["/index.html"].replaceAll(
  "<frag-scope lesson",
  '<frag-scope size="160x90" lesson',
);

async function checkTutorial(browser, hasWebGl) {
  const page = await browser.newPage();
  const errors = collectErrors(page);
  tutorial.scripts.requests.length = 0;
  await page.goto(tutorial.site.url);
  await page.evaluate(() => {
    globalThis.backends = new Set();
    document.addEventListener("render", ({ detail }) => backends.add(detail.backend), { capture: true });
  });
  const reports = await visitFigures(page);
  assert.equal(reports.length, 30);
  assert.deepEqual(
    reports.filter(({ blank, problem }) => blank || problem),
    [],
  );
  assert.ok((await page.evaluate(() => [...backends])).includes(hasWebGl ? "gpu" : "cpu"));
  // Each worker has one WebGL context and fetches the engine once, so one request implies one worker.
  assert.equal(tutorial.scripts.requests.filter((path) => path.endsWith(".wasm")).length, 1);
  assert.deepEqual(errors, []);
  await page.close();
}

/** Asserts that the CPU back end's buffers for every tenth lesson are identical in `browser` and in Node. */
async function checkBuffersMatchNode(browser) {
  const engine = await openEngine(browser);
  const renderer = await createRenderer();
  const request = { size: [96, 54], time: 1.25, buffers: ["color", "depth", "stencil"] };
  for (const { id, scene } of (await listLessons()).filter(({ scene }, index) => scene && index % 10 === 0)) {
    await engine.load(scene);
    const [inBrowser, inNode] = [await engine.render(request), await (await renderer.load(scene)).render(request)];
    for (const buffer of request.buffers) assert.deepEqual(inBrowser[buffer], inNode[buffer], `${id}: ${buffer}`);
  }
  await Promise.all([engine.close(), renderer.dispose()]);
}

const BROWSERS = {
  Chromium: (_, hasWebGl) => launchChromium(hasWebGl ? "llvmpipe" : "none"),
  Firefox: async (t, hasWebGl) => launchFirefox({ display: hasWebGl ? await startDisplay(t) : undefined }),
};

for (const [name, launch] of Object.entries(BROWSERS)) {
  for (const hasWebGl of [true, false]) {
    test(`the tutorial runs in ${name} ${hasWebGl ? "with WebGL2" : "on the CPU, bit-exact with Node"}`, async (t) => {
      const browser = await launch(t, hasWebGl);
      try {
        await checkTutorial(browser, hasWebGl);
        if (!hasWebGl) await checkBuffersMatchNode(browser);
      } finally {
        await browser.close();
      }
    });
  }
}
