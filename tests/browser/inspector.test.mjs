// Tests the frame inspector with pointer and keyboard input, by reading back its canvas.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { build } from "esbuild";
import { launchChromium } from "../support/browsers.mjs";
import { openEngine } from "../support/engine-page.mjs";
import { makeTwoQuadScene } from "../support/fixtures.mjs";
import { projectRoot } from "../support/server.mjs";

const [RED, GREEN, BLACK] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 0],
];

/** Runs in the page. Mounts the inspector, and defines the globals that the tests read. */
function mountInspector() {
  document.body.style.cssText = "margin:0;height:400px;width:1100px;font-family:sans-serif";
  globalThis.appearance = { isDarkTheme: false, lang: "en" };
  globalThis.inspector = host.mountInspector(document.body, {
    session: bridge.session,
    getAppearance: () => appearance,
    onPick: (...pixel) => Object.assign(globalThis, { picked: pixel }),
  });
  const context = document.querySelector("canvas").getContext("2d");
  const { putImageData } = context;
  globalThis.paints = 0;
  context.putImageData = (...image) => {
    paints++;
    putImageData.apply(context, image);
  };
  /** Converts normalized coordinates in the inspected image to canvas pixels. */
  globalThis.pointIn = (u, v) => {
    const [left, top, width, height] = context.canvas.dataset.imageRect.split(" ").map(Number);
    return [Math.floor(left + u * width), Math.floor(top + v * height)];
  };
  globalThis.colorAt = (x, y) => [...context.getImageData(x, y, 1, 1).data.slice(0, 3)];
}

for (const [driver, scale] of [
  ["none", 2],
  ["swiftshader", 1],
]) {
  describe(`the inspector at device pixel ratio ${scale}, with WebGL2 driver ${driver}`, () => {
    let browser;
    let engine;
    let page;
    const evaluateAfterRefresh = (callback, argument) =>
      page.evaluate(() => inspector.refresh()).then(() => page.evaluate(callback, argument));
    /** Reads a pixel near the center, which both quads cover, and one near a corner, which only the far quad covers. */
    const readSampleColors = () =>
      evaluateAfterRefresh(() => [colorAt(...pointIn(0.45, 0.5)), colorAt(...pointIn(0.1, 0.2))]);
    const readStatus = () => evaluateAfterRefresh(() => document.querySelector("[role=status]").textContent);
    const pressKeys = async (...keys) => {
      for (const key of keys) await page.locator("canvas").press(key);
    };
    const loadAndRender = (scene) => engine.load(scene).then(() => engine.render());

    before(async () => {
      browser = await launchChromium(driver);
      engine = await openEngine(await browser.newContext({ deviceScaleFactor: scale }));
      page = engine.page;
      await loadAndRender(makeTwoQuadScene());
      const entryPoints = [`${projectRoot}/web/lab/inspector.ts`];
      const bundle = await build({ entryPoints, bundle: true, globalName: "host", write: false });
      await page.addScriptTag({ content: bundle.outputFiles[0].text });
      await page.evaluate(mountInspector);
    });
    after(() => engine.close().then(() => browser.close()));

    test("initially shows the final frame, at the device's pixel resolution", async () => {
      assert.deepEqual(await readSampleColors(), [RED, GREEN]);
      assert.equal(await page.locator("canvas").getAttribute("width"), `${1100 * scale}`);
    });

    test("steps through the commands, and toggles to the state before a command", async () => {
      await pressKeys("ArrowUp");
      assert.deepEqual(await readSampleColors(), [RED, BLACK]);
      assert.match(await readStatus(), /near.*sorted near to far/);
      await pressKeys("b");
      assert.deepEqual(await readSampleColors(), [BLACK, BLACK]);
      await pressKeys("b");
    });

    test("the scrubber and the list select commands", async () => {
      await page.mouse.click(80, 18);
      assert.match(await readStatus(), /Command 1 of 3, Clear/);
      await page.mouse.click(80, 96);
      assert.match(await readStatus(), /Command 3 of 3, far/);
    });

    test("shows the depth buffer, and the test results overlay of a draw", async () => {
      await pressKeys("v", "v");
      assert.deepEqual(await readSampleColors(), [
        [255, 255, 255],
        [51, 51, 51],
      ]);
      await pressKeys("v", "v", "o", "o", "o");
      const { legend } = await engine.request("renderOverlay", { overlay: "tests" });
      const findLegendText = (color) =>
        legend.find((entry) => entry.color === `#${Buffer.from(color).toString("hex")}`).text;
      assert.deepEqual((await readSampleColors()).map(findLegendText), ["Failed depth", "Passed"]);
      await pressKeys("o", "o");
    });

    test("a click on the image picks that pixel", async () => {
      const [x, y] = await evaluateAfterRefresh(() => pointIn(8.5 / 32, 20.5 / 32));
      await page.mouse.click(x / scale, y / scale);
      assert.deepEqual(await evaluateAfterRefresh(() => picked), [8, 20]);
    });

    test("the selection is preserved by an edit that reorders the draws", async () => {
      const scene = makeTwoQuadScene();
      scene.objects[1].material.queue = "Background";
      await loadAndRender(scene);
      assert.match(await readStatus(), /Command 2 of 3, far/);
      assert.deepEqual(await readSampleColors(), [GREEN, GREEN]);
    });

    test("does not repaint while its state is unchanged", async () => {
      const before = await evaluateAfterRefresh(() => paints);
      assert.equal(await evaluateAfterRefresh(() => paints), before);
    });

    test("supports a dark theme, and rasterizes Chinese glyphs on demand", async () => {
      assert.deepEqual(await evaluateAfterRefresh(() => colorAt(1, 1)), [255, 255, 255]);
      await page.evaluate(() => {
        const { fillText } = OffscreenCanvasRenderingContext2D.prototype;
        Object.assign(globalThis, { rasterized: "", appearance: { isDarkTheme: true, lang: "zh-CN" } });
        OffscreenCanvasRenderingContext2D.prototype.fillText = function (text, ...position) {
          rasterized += text;
          fillText.call(this, text, ...position);
        };
      });
      const scene = makeTwoQuadScene();
      scene.objects[0].name = "龙";
      await loadAndRender(scene);
      assert.deepEqual(await evaluateAfterRefresh(() => colorAt(1, 1)), [0x1a, 0x1d, 0x23]);
      assert.match(await page.evaluate(() => rasterized), /^(?=.*龙)(?=.*命)/);
    });
  });
}
