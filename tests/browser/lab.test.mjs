// Tests the lab's controls, editor and pixel history through its user interface, by reading back the displayed pixels.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import axe from "axe-core";
import { launchChromium, launchFirefox } from "../support/browsers.mjs";
import { makeTwoQuadScene, makeUnlitShader } from "../support/fixtures.mjs";
import {
  ALL_CUBES,
  CENTER,
  checkRadio,
  clickAndReadClipboard,
  clickButton,
  clickPane,
  dragInPane,
  dropFiles,
  GREEN_AND_RED,
  GREEN_ONLY,
  openLab,
  openTab,
  readPaneColor,
  replaceCode,
  selectOption,
  waitForPixelHue,
  waitForText,
  waitUntil,
} from "../support/lab.mjs";
import { startServer } from "../support/server.mjs";

const QUAD_FILES = {
  "quads.json": JSON.stringify(makeTwoQuadScene({ shader: "Flat.shader" })),
  "Flat.shader": makeUnlitShader(),
};

let server;
before(async () => {
  server = await startServer();
});
after(() => server.close());

async function checkMainWorkflow(page, pane) {
  await waitForPixelHue(page, pane, ALL_CUBES, "blue");
  await waitForText(page, ".lead", /green is hidden.*blue wrote/);
  await selectOption(page, "blue ZWrite", "Off");
  await waitForPixelHue(page, pane, ALL_CUBES, "green");
  await waitForText(page, ".control.overridden", "ZWrite");
  await clickButton(page, "Undo");
  await waitForPixelHue(page, pane, ALL_CUBES, "blue");
  await clickButton(page, "So does red");
  await waitForPixelHue(page, pane, GREEN_AND_RED, "red");
  await selectOption(page, "green Queue", "AlphaTest");
  await waitForPixelHue(page, pane, GREEN_AND_RED, "green");
  await clickButton(page, "Green shows only where hidden");
  await waitForPixelHue(page, pane, GREEN_ONLY, "dark");
  await clickPane(page, pane, GREEN_ONLY);
  await waitForText(page, ".events", /green.*not Greater/);
}

describe("with WebGL2", () => {
  let browser;
  before(async () => {
    browser = await launchChromium("llvmpipe");
  });
  after(() => browser.close());

  test("a lesson's steps and controls update the image and the pixel history", async (t) => {
    const page = await openLab(t, browser, server.url);
    await checkMainWorkflow(page, "gpu");
    await waitForText(page, ".driver", "llvmpipe");
  });

  test("the back ends are shown side by side for each buffer, with synchronized zoom", async (t) => {
    const page = await openLab(t, browser, server.url);
    await dropFiles(page, QUAD_FILES);
    await checkRadio(page, "Side by side");
    for (const pane of ["gpu", "cpu"]) await waitForPixelHue(page, pane, CENTER, "red");
    await waitForText(page, ".comparison-summary", /100%.*unexplained0/);
    await checkRadio(page, "Depth");
    await waitUntil(async () => {
      const [near, far] = [await readPaneColor(page, "gpu", CENTER), await readPaneColor(page, "gpu", [0.1, 0.5])];
      assert.ok(near[0] === near[1] && Math.abs(near[0] - far[0]) > 60);
      assert.deepEqual(await readPaneColor(page, "cpu", CENTER), near);
    });
    await waitForText(page, ".legend", "from 5 to 7");
    await checkRadio(page, "Color");
    await clickPane(page, "cpu", CENTER);
    await clickButton(page, /^Magnify$/);
    for (const pane of ["gpu", "cpu"]) await waitForPixelHue(page, pane, [0.09, 0.47], "red");
    await checkRadio(page, "Wipe");
    await waitForPixelHue(page, "wipe", [0.91, 0.47], "red");
  });

  test("an edit cancels a running comparison, which then restarts", async (t) => {
    // Drops the first compare request before it reaches the worker, so that it never completes.
    const prepare = () => {
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (call) {
        if (call.name === "compare" && !globalThis.withheld) globalThis.withheld = true;
        else post.call(this, call);
      };
    };
    const page = await openLab(t, browser, server.url, { prepare });
    await dropFiles(page, QUAD_FILES);
    await waitForPixelHue(page, "gpu", CENTER, "red");
    await checkRadio(page, "Side by side");
    await page.waitForFunction(() => globalThis.withheld);
    await selectOption(page, "ZTest", "Never");
    await waitForPixelHue(page, "cpu", CENTER, "green");
    await waitForText(page, ".comparison-summary", "100%");
  });

  test("rendering falls back to the CPU on context loss", async (t) => {
    const page = await openLab(t, browser, server.url);
    await waitForPixelHue(page, "gpu", ALL_CUBES, "blue");
    await page.workers()[0].evaluate(() => {
      for (const name of ["drawElements", "drawElementsInstanced"]) {
        WebGL2RenderingContext.prototype[name] = function () {
          this.getExtension("WEBGL_lose_context")?.loseContext();
        };
      }
    });
    await selectOption(page, "green ZTest", "Always");
    await waitForPixelHue(page, "cpu", ALL_CUBES, "green");
  });
});

describe("without WebGL2", () => {
  let browser;
  before(async () => {
    browser = await launchChromium("none");
  });
  after(() => browser.close());

  async function openQuads(t, files = QUAD_FILES) {
    const page = await openLab(t, browser, server.url);
    await dropFiles(page, files);
    await waitForPixelHue(page, "cpu", CENTER, "red");
    return page;
  }

  test("the main workflow runs on the CPU back end when served from a subpath", async (t) => {
    const page = await openLab(t, browser, "about:blank");
    await page.context().route("**/deep/lab/**", async (route) => {
      await route.fulfill({ response: await route.fetch({ url: route.request().url().replace("deep/lab/", "") }) });
    });
    const requestedUrls = [];
    page.on("request", (request) => requestedUrls.push(request.url()));
    await page.goto(`${server.url}deep/lab/`);
    await checkMainWorkflow(page, "cpu");
    await waitForText(page, ".driver", "No WebGL2");
    assert.ok(await page.getByRole("radio", { name: "GPU" }).isDisabled());
    assert.deepEqual(
      requestedUrls.filter((url) => !url.startsWith(`${server.url}deep/lab/`)),
      [],
    );
  });

  test("the scene panel sets state and properties, and adds, moves and removes objects", async (t) => {
    const page = await openQuads(t);
    await selectOption(page, "Cull", "Front");
    await waitForPixelHue(page, "cpu", CENTER, "green");
    await waitForText(page, ".absent-objects", "near");
    await clickButton(page, "overridden");
    await selectOption(page, "Queue", "Transparent");
    await selectOption(page, "Blend", "Linear dodge (add)");
    await waitForPixelHue(page, "cpu", CENTER, "yellow");
    assert.equal(
      await clickAndReadClipboard(page, "Copy as ShaderLab"),
      'Tags { "Queue" = "Transparent" }\nPass\n{\n    Blend One One\n}\n',
    );
    await page.locator("input[type=color]").fill("#0000ff");
    await waitForPixelHue(page, "cpu", CENTER, "cyan");
    await page.getByRole("checkbox", { name: "ColorMask B" }).uncheck();
    await waitForPixelHue(page, "cpu", CENTER, "green");
    await page.keyboard.press("ControlOrMeta+z");
    await waitForPixelHue(page, "cpu", CENTER, "cyan");
    await selectOption(page, "Stencil Comp", "Never");
    await waitForPixelHue(page, "cpu", CENTER, "green");
    await selectOption(page, "Stencil Comp", "Always");

    await clickButton(page, "Drag to move");
    await dragInPane(page, "cpu", CENTER, [0.8, 0.5]);
    await waitForPixelHue(page, "cpu", [0.9, 0.5], "cyan");
    await waitForPixelHue(page, "cpu", [0.4, 0.5], "green");
    await clickButton(page, "Remove the object");
    await waitForPixelHue(page, "cpu", [0.9, 0.5], "green");
    await selectOption(page, "Add…", "sphere");
    await waitForPixelHue(page, "cpu", CENTER, "gray");
  });

  test("a shared material can be edited for all its objects or for only one", async (t) => {
    const scene = makeTwoQuadScene();
    const objects = scene.objects.map((object) => ({ ...object, material: "shared" }));
    const materials = { shared: { shader: "Flat.shader" } };
    const page = await openQuads(t, { ...QUAD_FILES, "quads.json": JSON.stringify({ ...scene, objects, materials }) });
    await page.locator("input[type=color]").fill("#0000ff");
    await waitForPixelHue(page, "cpu", [0.1, 0.5], "blue");
    await page.getByRole("checkbox", { name: "Change all 2" }).uncheck();
    await page.locator("input[type=color]").fill("#00ff00");
    await waitForPixelHue(page, "cpu", CENTER, "green");
    await waitForPixelHue(page, "cpu", [0.1, 0.5], "blue");
  });

  test("dragging orbits the camera, the draw-order slider limits draws, and an idle page sends no requests", async (t) => {
    const prepare = () => {
      const { postMessage } = Worker.prototype;
      globalThis.calls = 0;
      Worker.prototype.postMessage = function (...message) {
        globalThis.calls++;
        postMessage.apply(this, message);
      };
    };
    const page = await openLab(t, browser, server.url, { prepare });
    await waitForPixelHue(page, "cpu", GREEN_AND_RED, "green");
    await page.getByRole("slider", { name: "Draw order" }).fill("3");
    await waitForPixelHue(page, "cpu", GREEN_AND_RED, "dark");
    await page.getByRole("slider", { name: "Draw order" }).press("End");
    // After a 180-degree orbit, the red cube is nearest.
    await dragInPane(page, "cpu", [0.2, 0.5], [0.2 + 9 / 16, 0.5]);
    await waitForPixelHue(page, "cpu", CENTER, "red");
    await page.locator(".viewport[aria-busy=false]").waitFor();
    const callCount = await page.evaluate("calls");
    await page.waitForTimeout(400);
    assert.equal(await page.evaluate("calls"), callCount);
  });

  test("time can be scrubbed, stepped and played", async (t) => {
    const body = "return _Time.y < 5 ? _Color : float4(0, 0, 1, 1);";
    const page = await openQuads(t, { ...QUAD_FILES, "Flat.shader": makeUnlitShader({ body }) });
    await page.getByRole("slider", { name: "Time" }).fill("4.9");
    await clickButton(page, "Step one frame");
    await waitForText(page, ".readout", "4.92 s");
    await waitForPixelHue(page, "cpu", CENTER, "red");
    await clickButton(page, /^Play$/);
    await waitForPixelHue(page, "cpu", CENTER, "blue");
    await clickButton(page, "Pause");
  });

  test("a valid edit rerenders; an invalid edit keeps the last image and marks it stale", async (t) => {
    const page = await openQuads(t);
    await openTab(page, "Code");
    await replaceCode(page, makeUnlitShader({ body: "float4 swapped = _Color.bgra; return swapped;" }));
    await waitForPixelHue(page, "cpu", CENTER, "blue");
    await checkRadio(page, "Fragment GLSL");
    await waitForText(page, ".cm-content", "#version 300 es");
    await checkRadio(page, "Source");

    await openTab(page, "Probe");
    await page
      .getByRole("combobox", { name: "Variable" })
      .locator("option", { hasText: "swapped" })
      .waitFor({ state: "attached" });
    await selectOption(page, "Variable", "float4 swapped · Flat.shader:12");
    await clickPane(page, "watch", [0.6, 0.6]);
    await waitForText(page, ".watch-value", "swapped = (0, 0, 1, 1)");
    await openTab(page, "Pixel history");

    await replaceCode(page, makeUnlitShader({ body: "return _Colour;" }));
    await waitForText(page, ".banner", "Stale");
    await waitForText(page, ".diagnostics", /_Colour.*Flat\.shader:12/);
    await waitForText(page, ".cm-lintRange-error", "_Colour");
    await waitForPixelHue(page, "cpu", CENTER, "blue");
    await clickButton(page, "Draw it anyway");
    await waitForPixelHue(page, "cpu", CENTER, "magenta");

    await replaceCode(page, "Shader Pass ZTest ");
    await page.keyboard.type("Gr");
    await waitForText(page, ".cm-tooltip-autocomplete", "Greater");
  });

  test("an invalid pasted shader reports diagnostics, renders magenta, and can be repaired", async (t) => {
    const page = await openLab(t, browser, server.url);
    const numberedLines = makeUnlitShader()
      .split("\n")
      .map((line, index) => `${index + 1} ${line}`);
    await clickButton(page, "Your shader");
    await page.getByRole("textbox").fill(numberedLines.join("\n").replace('"Test/Flat"', "“Test/Flat”"));
    await clickButton(page, "Run it");
    await waitForText(page, ".diagnostics", /Error.*Pasted\.shader:1/);
    await waitForPixelHue(page, "cpu", CENTER, "magenta");
    await clickButton(page, "Repair");
    await waitForPixelHue(page, "cpu", CENTER, "red");
    assert.ok(await page.locator(".diagnostics").isHidden());
  });

  test("the frame inspector steps through the draws", async (t) => {
    const page = await openQuads(t);
    await openTab(page, "Frame inspector");
    const countGreenPixels = () =>
      page.locator(".inspector canvas").evaluate((canvas) => {
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
        copy.drawImage(canvas, 0, 0);
        return new Uint32Array(copy.getImageData(0, 0, canvas.width, canvas.height).data.buffer).filter(
          (pixel) => pixel === 0xff00ff00,
        ).length;
      });
    await waitUntil(async () => assert.ok((await countGreenPixels()) > 2000));
    await page.locator(".inspector canvas").press("ArrowUp");
    await waitForText(page, ".inspector [role=status]", "near");
    await waitUntil(async () => assert.ok((await countGreenPixels()) < 200));
  });

  test("the gallery can be searched in both languages, and the interface is localized to Chinese", async (t) => {
    const page = await openLab(t, browser, server.url, { locale: "zh-CN" });
    await waitForText(page, ".lead", /green.*深度/);
    await clickButton(page, "课程");
    await page.getByRole("searchbox").fill("x-ray 透视");
    const card = page.locator(".card:visible");
    assert.equal(await card.count(), 1);
    await waitUntil(async () => {
      const readPixel = (canvas) => [...canvas.getContext("2d").getImageData(100, 135, 1, 1).data];
      assert.equal((await card.locator("canvas").evaluate(readPixel))[3], 255);
    });
    await card.click();
    await waitForText(page, "h2", "X 光透视");
    await clickButton(page, "EN");
    await waitForText(page, "h2", "X-ray");
  });

  test("the keyboard selects a pixel, and axe-core finds no serious violation at either width or theme", async (t) => {
    const page = await openLab(t, browser, server.url);
    await waitForPixelHue(page, "cpu", ALL_CUBES, "blue");
    for (const key of ["Escape", "Enter", "ArrowRight", "Shift+ArrowDown"])
      await page.getByRole("application").press(key);
    await waitForText(page, ".dock .readout", "481, 280");
    await page.locator(".events summary").first().press("Enter");
    await page.evaluate(axe.source);
    const checkAccessibility = async () => {
      const { violations } = await page.evaluate(() => axe.run({ resultTypes: ["violations"] }));
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      assert.deepEqual(
        serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
        [],
      );
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    };
    await checkAccessibility();
    await page.setViewportSize({ width: 390, height: 844 });
    await clickButton(page, "Dark theme");
    await openTab(page, "Scene");
    await checkAccessibility();
    await openTab(page, "Code");
    await page.locator(".cm-content").waitFor();
    await checkAccessibility();
    await clickButton(page, "Lessons");
    await page.getByRole("searchbox").fill("cubes");
    await checkAccessibility();
  });
});

test("the main workflow runs in Firefox", async (t) => {
  const browser = await launchFirefox();
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.setViewport({ width: 1100, height: 760 });
  await page.goto(server.url);
  const readText = (selector) => page.$eval(selector, (node) => node.textContent);
  await waitForPixelHue(page, "cpu", ALL_CUBES, "blue");
  await waitUntil(async () => assert.match(await readText(".lead"), /green is hidden/));
  await page.select('select[aria-label="green ZTest"]', "Always");
  await waitForPixelHue(page, "cpu", ALL_CUBES, "green");
  await waitUntil(async () => assert.match(await readText(".save-state"), /Saved/));
  await page.reload();
  await waitForPixelHue(page, "cpu", ALL_CUBES, "green");
  await page.click("#tab-code");
  await (await page.waitForSelector(".cm-line")).click();
  await page.keyboard.press("End");
  await page.keyboard.type("\n?");
  await waitUntil(async () => assert.match(await readText(".banner"), /Stale/));
});
