// Tests the algorithm viewer, as an embedded figure and in the lab.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { collectErrors, launchChromium } from "../support/browsers.mjs";
import { clickAndReadClipboard, clickButton, openLab, waitUntil } from "../support/lab.mjs";
import { startServer } from "../support/server.mjs";

const server = await startServer();
const browser = await launchChromium("none");
after(async () => {
  await browser.close();
  server.close();
});

async function openPage(t, path, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1000, height: 800 }, ...options });
  const errors = collectErrors(page);
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(server.url + path);
  return page;
}

async function embedFigure(t, attributes, options) {
  server.files["/page.html"] =
    `<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
    <script type="module" src="fragscope.js"></script><frag-scope ${attributes}></frag-scope>`;
  const page = await openPage(t, "page.html", options);
  await page.evaluate(() => document.querySelector("frag-scope").ready);
  return page;
}

const waitForVariable = (page, name, text) =>
  page.locator(`[data-variable="${name}"] dd`).getByText(text, { exact: true }).waitFor();
const locateInput = (page, name) => page.locator(`[data-input="${name}"] input`).last();

/** Converts a point on the default 24x15 grid to page coordinates. */
async function toPagePosition(page, [x, y]) {
  const box = await page.locator(".main .viewport").boundingBox();
  return { x: box.x + ((x + 0.5) / 24) * box.width, y: box.y + ((14.5 - y) / 15) * box.height };
}

async function dragOnGrid(page, from, to, beforeRelease) {
  const [start, end] = [await toPagePosition(page, from), await toPagePosition(page, to)];
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 3 });
  await beforeRelease?.();
  await page.mouse.up();
}

/** Returns whether a grid cell is filled. Samples off-center, because the ideal line may cross the center. */
const isPlotted = (page, [x, y]) =>
  page
    .locator(".main .viewport canvas")
    .evaluate(
      (canvas, [x, y]) =>
        canvas.getContext("2d").getImageData(((x + 0.2) / 24) * canvas.width, ((14.2 - y) / 15) * canvas.height, 1, 1)
          .data[2] > 200,
      [x, y],
    );

test("a line's endpoints can be dragged, drawn or typed, and its steps scrubbed and played", async (t) => {
  const page = await embedFigure(t, 'lesson="bresenham-line" set="from = [1, 1]"');
  await page.getByRole("slider", { name: "Step" }).press("End");
  await dragOnGrid(page, [20, 10], [4.2, 1.9]);
  await waitForVariable(page, "pixels", "(1, 1) (2, 1) (3, 2) (4, 2)");
  assert.deepEqual([await isPlotted(page, [3, 2]), await isPlotted(page, [3, 1])], [true, false]);

  await page.getByRole("button", { name: "First step" }).click();
  await waitForVariable(page, "p", "-1");
  assert.equal(await isPlotted(page, [3, 2]), false);
  await page.getByRole("button", { name: "Next step" }).click();
  await waitForVariable(page, "pixel", "2, 1");
  assert.equal(await page.locator("[aria-current=step]").getAttribute("data-action"), "straight");
  await page.getByRole("button", { name: "Play" }).click();
  await waitForVariable(page, "pixels", "(1, 1) (2, 1) (3, 2) (4, 2)");

  await dragOnGrid(page, [10, 10], [12, 10], async () => {
    const rubberBand = await page.locator(".rubber-band[data-shape=line]").boundingBox();
    assert.ok(Math.abs(rubberBand.x + rubberBand.width - (await toPagePosition(page, [12, 10])).x) < 2);
  });
  assert.equal(await page.locator(".rubber-band").count(), 0);
  await waitForVariable(page, "pixels", "(10, 10) (11, 10) (12, 10)");
  await page.locator('[data-handle="to"]').press("ArrowLeft");
  await waitForVariable(page, "pixels", "(10, 10) (11, 10)");

  await locateInput(page, "to").fill("9.5 11");
  await locateInput(page, "to").press("Enter");
  await page.getByText('in "to"; expected an integer').waitFor();
  await locateInput(page, "to").fill("（9，11）");
  await locateInput(page, "to").press("Enter");
  await waitForVariable(page, "pixels", "(10, 10) (9, 11)");
});

test("polygon vertices can be added and deleted, the polygon dragged, and grid snapping disabled", async (t) => {
  const page = await embedFigure(t, 'lesson="scanline-fill" set="polygon = [[2, 2], [14, 2], [2, 11]]"');
  const readPolygon = () => locateInput(page, "polygon").inputValue();
  const waitForRedraw = () => page.evaluate(() => document.querySelector("frag-scope").set({}));
  const { x, y } = await toPagePosition(page, [12, 10]);
  await page.mouse.click(x, y);
  await waitForRedraw();
  assert.equal(await readPolygon(), "(2, 2) (14, 2) (12, 10) (2, 11)");
  await page.locator('[data-handle="polygon.2"]').press("Delete");
  await dragOnGrid(page, [6, 5], [9, 6]);
  await page.getByRole("checkbox").uncheck();
  await page.locator('[data-handle="polygon.0"]').press("ArrowUp");
  await waitForRedraw();
  assert.equal(await readPolygon(), "(5, 3.25) (17, 3) (5, 12)");
});

test("a handle can be dragged by touch in a phone viewport, in Chinese", async (t) => {
  const page = await embedFigure(t, 'lesson="dda-line" lang="zh-CN"', {
    viewport: { width: 380, height: 700 },
    hasTouch: true,
    isMobile: true,
  });
  const touch = await page.context().newCDPSession(page);
  for (const [type, point] of [
    ["touchStart", [20.8, 10]],
    ["touchMove", [12, 8]],
    ["touchMove", [7, 4]],
    ["touchEnd"],
  ]) {
    await touch.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: point ? [await toPagePosition(page, point)] : [],
    });
  }
  await waitForVariable(page, "N", "5");
  await page.getByRole("link", { name: "在实验室中打开" }).waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 380);
});

test("the lab's gallery opens an algorithm lesson, which accepts a dropped volume file", async (t) => {
  const page = await openPage(t, "#lesson=seed-fill");
  await page.getByRole("button", { name: "Lessons" }).click();
  await page.getByRole("searchbox").fill("Lorensen");
  await page.getByRole("link", { name: /Marching Cubes/ }).click();
  await page.getByRole("heading", { name: "Marching Cubes" }).waitFor();
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint16Array(36).fill(900, 16, 17)], "dot_3x4x3.raw"));
    return transfer;
  });
  await page.locator(".main .viewport").dispatchEvent("drop", { dataTransfer });
  // The slider's maximum is 0 until the first frame is rendered.
  await page.getByRole("slider", { name: "Step" }).and(page.locator(':not([max="0"])')).press("End");
  await waitForVariable(page, "samples", "3, 4, 3");
  await waitForVariable(page, "triangles", "8");
  await page.getByRole("button", { name: "中文" }).click();
  await waitForVariable(page, "triangles", "8");

  await page.goto(`${server.url}#lesson=three-cubes`);
  await page.getByRole("tab").first().waitFor();
  assert.equal(await page.locator(".algorithm").count(), 0);
});

test("edited inputs in the lab support undo, persist across reloads and lessons, and can be shared", async (t) => {
  const page = await openLab(t, browser, `${server.url}#lesson=line-styles&step=2`);
  const waitForInputValue = (targetPage, name, text) =>
    waitUntil(async () => assert.equal(await locateInput(targetPage, name).inputValue(), text));
  const original = await locateInput(page, "to").inputValue();
  await locateInput(page, "to").fill("7 9");
  // The field is reformatted once the edit has been committed and drawn.
  await locateInput(page, "to").press("Enter");
  await waitForInputValue(page, "to", "7, 9");
  await clickButton(page, "Undo");
  await waitForInputValue(page, "to", original);
  await clickButton(page, "Redo");
  await locateInput(page, "pattern").fill("0110");
  await page.reload();
  await waitForInputValue(page, "pattern", "0110");
  await page.goto(`${server.url}#lesson=nurbs`);
  await clickButton(page, "Lessons");
  await page.locator("li.saved-work a").click();
  await waitForInputValue(page, "to", "7, 9");

  const recipientPage = await openLab(t, browser, await clickAndReadClipboard(page, "Share", "Copy link"));
  await waitForInputValue(recipientPage, "to", "7, 9");
  const [, attributes] = /<frag-scope (.*)><\//.exec(await clickAndReadClipboard(page, "Share", "Copy embed code"));
  const figure = await embedFigure(t, attributes);
  await waitForInputValue(figure, "pattern", "0110");
  await locateInput(figure, "from").fill("1, 2");
  const [labPage] = await Promise.all([
    figure.context().waitForEvent("page"),
    figure.getByText("Open in the lab").click(),
  ]);
  await waitForInputValue(labPage, "from", "1, 2");
  await waitForInputValue(labPage, "to", "7, 9");
});

test("a page of shader figures downloads neither the viewer nor the full engine", async (t) => {
  const getDownloadedBundles = async (attributes) => {
    server.requests.length = 0;
    await embedFigure(t, attributes);
    const paths = server.requests.filter((path) => path.endsWith(".js"));
    const scripts = await Promise.all(paths.map(async (path) => (await fetch(server.url + path.slice(1))).text()));
    return { viewer: scripts.join().includes("drawAlgorithm"), engine: paths.includes("/engine-full.js") };
  };
  assert.deepEqual(await getDownloadedBundles('lesson="three-cubes" size="64x36"'), { viewer: false, engine: false });
  assert.deepEqual(await getDownloadedBundles('lesson="nurbs"'), { viewer: true, engine: true });
});
