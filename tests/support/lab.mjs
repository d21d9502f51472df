// Drives the lab through its user interface, and reads back the pixels of its canvases.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { collectErrors } from "./browsers.mjs";

/** Normalized positions in the three-cubes lesson that avoid the pixel markers drawn by its steps. */
export const ALL_CUBES = [0.504, 0.485];
export const GREEN_AND_RED = [0.59, 0.48];
export const GREEN_ONLY = [0.4, 0.36];
export const CENTER = [0.5, 0.5];

/** Retries `check` every 100 ms until it stops throwing, and returns its result. Rethrows after 30 s. */
export async function waitUntil(check) {
  for (let retryCount = 300; ; retryCount--) {
    try {
      return await check();
    } catch (error) {
      if (retryCount === 0) throw error;
      await sleep(100);
    }
  }
}

/** Returns the RGBA bytes of `pane` at normalized coordinates. Accepts a Playwright or a Puppeteer page. */
export function readPaneColor(page, pane, [u, v]) {
  const readPixel = ([pane, u, v]) => {
    const canvas = document.querySelector(`[data-pane=${pane}] canvas`);
    return [...canvas.getContext("2d").getImageData(u * canvas.width, v * canvas.height, 1, 1).data];
  };
  return page.evaluate(readPixel, [pane, u, v]);
}

/** Returns a color name from the dominant channels, or "transparent" or "dark". */
export function classifyHue([red, green, blue, alpha]) {
  const maxChannel = Math.max(red, green, blue);
  if (alpha === 0) return "transparent";
  if (maxChannel < 75) return "dark";
  const dominantChannels = [red, green, blue].map((channel) => Number(channel > 0.75 * maxChannel)).join("");
  return { 100: "red", "010": "green", "001": "blue", 110: "yellow", 101: "magenta", "011": "cyan", 111: "gray" }[
    dominantChannels
  ];
}

/** Waits until `classifyHue` returns `hue` for the pixel of `pane` at the normalized `position`. */
export function waitForPixelHue(page, pane, position, hue) {
  return waitUntil(async () => assert.equal(classifyHue(await readPaneColor(page, pane, position)), hue));
}

/**
 * Opens `url` in a new browser context with isolated storage. `prepare` runs in the page before its scripts. Test `t`
 * fails if the page logs an error that does not match `expectedError`.
 */
export async function openLab(t, browser, url, { prepare, expectedError, ...options } = {}) {
  const context = await browser.newContext({
    viewport: { width: 1100, height: 760 },
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  const page = await context.newPage();
  page.setDefaultTimeout(30_000);
  const errors = collectErrors(page);
  t.after(async () => {
    await context.close();
    assert.deepEqual(
      errors.filter((error) => !expectedError?.test(error)),
      [],
    );
  });
  if (prepare) await page.addInitScript(prepare);
  await page.goto(url);
  return page;
}

/** Each of these operates the control whose accessible name is `name`. */
export const selectOption = (page, name, label) =>
  page.getByRole("combobox", { name, exact: true }).selectOption({ label });
export const clickButton = (page, name) => page.getByRole("button", { name }).click();
export const openTab = (page, name) => page.getByRole("tab", { name }).click();
export const checkRadio = (page, name) => page.getByRole("radio", { name, exact: true }).check();

/** Waits for an element that matches `selector` and contains `text`, a string or a pattern. */
export const waitForText = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();

/** Clicks `pane` at normalized coordinates. */
export async function clickPane(page, pane, [u, v]) {
  const canvas = page.locator(`[data-pane=${pane}] canvas`);
  const { width, height } = await canvas.boundingBox();
  await canvas.click({ position: { x: u * width, y: v * height } });
}

/** Drags the pointer across `pane` between two normalized positions. */
export async function dragInPane(page, pane, from, to) {
  const { x, y, width, height } = await page.locator(`[data-pane=${pane}] canvas`).boundingBox();
  await page.mouse.move(x + from[0] * width, y + from[1] * height);
  await page.mouse.down();
  await page.mouse.move(x + to[0] * width, y + to[1] * height, { steps: 3 });
  await page.mouse.up();
}

/** Dispatches a drop event on the viewport. `files` maps file names to text or bytes. */
export async function dropFiles(page, files) {
  const entries = Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]);
  await page.locator(".viewport").waitFor();
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of entries) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, entries);
  await page.dispatchEvent(".viewport", "drop", { dataTransfer });
}

/** Replaces the entire contents of the code editor with `text`. */
export async function replaceCode(page, text) {
  await page.locator(".cm-content").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** Clicks the buttons in order, and returns the text that they copied to the clipboard. */
export async function clickAndReadClipboard(page, ...buttonNames) {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  for (const name of buttonNames) await clickButton(page, name);
  return waitUntil(async () => {
    const text = await page.evaluate(() => navigator.clipboard.readText());
    assert.ok(text);
    return text;
  });
}

/** Clicks `menuItem` in the Share menu, and returns the path of the downloaded file. */
export async function clickAndWaitForDownload(page, menuItem) {
  const download = page.waitForEvent("download");
  await clickButton(page, "Share");
  await clickButton(page, menuItem);
  return (await download).path();
}
