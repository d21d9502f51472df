// Tests that the lab opens the share links and saved work of earlier releases with identical files, state and pixels.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { unzipSync } from "fflate";
import { decodePng } from "../../dist/node.js";
import { launchChromium } from "../support/browsers.mjs";
import { checkRadio, clickAndWaitForDownload, clickButton, openLab, waitForText, waitUntil } from "../support/lab.mjs";
import { projectRoot, startServer } from "../support/server.mjs";

const readFixture = (name) => readFileSync(join(projectRoot, "tests/fixtures/release-0.1.0", name));

const LINKS = JSON.parse(readFixture("links.json"));
const DATABASES_JSON = readFixture("indexeddb.json").toString();
const RECORDS = Object.values(JSON.parse(DATABASES_JSON)[0].stores.work);

const server = await startServer({ files: { "/blank.html": '<link rel="icon" href="data:,">' } });
// With WebGL2 available the default view is the GPU's, so a link's `view=cpu` is observable.
const browser = await launchChromium("llvmpipe");
after(() => browser.close().then(server.close));

/** Runs in the page. Creates the databases, object stores and records that `databasesJson` lists. */
async function restoreDatabases(databasesJson) {
  const decodeTypedArray = (_, value) =>
    value?.$type === "Uint8Array" ? Uint8Array.from(atob(value.base64), (character) => character.charCodeAt(0)) : value;
  for (const { name, version, stores } of JSON.parse(databasesJson, decodeTypedArray)) {
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => {
      for (const [storeName, records] of Object.entries(stores)) {
        const store = request.result.createObjectStore(storeName);
        for (const [key, record] of Object.entries(records)) store.put(record, key);
      }
    };
    await new Promise((onsuccess, onerror) => Object.assign(request, { onsuccess, onerror }));
    request.result.close();
  }
}

/** Restores the released IndexedDB contents, and opens the saved work that has `title` from the gallery. */
async function openSavedWork(t, title) {
  const page = await openLab(t, browser, `${server.url}blank.html`);
  await page.evaluate(restoreDatabases, DATABASES_JSON);
  await page.goto(`${server.url}#view=cpu`);
  await clickButton(page, "Lessons");
  await page.locator("li.saved-work a", { hasText: title }).click();
  await page.waitForURL(`${server.url}#work=${RECORDS.find((record) => record.title === title).id}`);
  return page;
}

/** Waits until the exported image has exactly the pixels of the PNG fixture `name`. */
async function assertExportedImage(page, name) {
  const expected = decodePng(readFixture(name));
  await page.locator("[data-pane=cpu] .tag", { hasText: "ms" }).waitFor();
  await waitUntil(async () => {
    const actual = decodePng(readFileSync(await clickAndWaitForDownload(page, "Save image")));
    assert.deepEqual([actual.width, actual.height], [expected.width, expected.height]);
    assert.ok(Buffer.from(actual.color).equals(Buffer.from(expected.color)), `the image differs from ${name}`);
  });
}

/** Asserts that the exported zip has exactly the paths and bytes of the zip fixture `name`. */
async function assertExportedFiles(page, name) {
  const actual = unzipSync(readFileSync(await clickAndWaitForDownload(page, "Save zip")));
  assert.deepEqual(actual, unzipSync(readFixture(name)));
}

const waitForCheckedRadio = (page, name) => page.getByRole("radio", { name, exact: true, checked: true }).waitFor();
const waitForCurrentStep = (page, index) => page.locator(`li:nth-child(${index + 1})[aria-current=step]`).waitFor();

test("a 0.1.0 project link restores its files, view, buffer, time and image", async (t) => {
  const page = await openLab(t, browser, server.url + LINKS.project);
  await waitForCheckedRadio(page, "CPU");
  await waitForCheckedRadio(page, "Alpha");
  await waitForText(page, ".readout", "1.50 s");
  await assertExportedImage(page, "project-link-alpha.png");
  await checkRadio(page, "Color");
  await assertExportedImage(page, "project-link-color.png");
  await assertExportedFiles(page, "project.zip");
});

test("a 0.1.0 lesson link restores its step, view and image", async (t) => {
  const page = await openLab(t, browser, server.url + LINKS.lesson);
  await waitForCheckedRadio(page, "CPU");
  await waitForCurrentStep(page, 3);
  await assertExportedImage(page, "lesson-link.png");
});

test("a 0.1.0 algorithm link restores its edited input", async (t) => {
  const page = await openLab(t, browser, server.url + LINKS.algorithm);
  await waitUntil(async () => assert.equal(await page.locator('[data-input="to"] input').last().inputValue(), "7, 9"));
});

test("a project saved by 0.1.0 restores its files and image", async (t) => {
  const page = await openSavedWork(t, "textured.json");
  await assertExportedImage(page, "saved-project.png");
  await assertExportedFiles(page, "project.zip");
});

test("a lesson edited and saved by 0.1.0 restores its step, files and image", async (t) => {
  const page = await openSavedWork(t, "Three cubes and a depth buffer");
  await waitForCurrentStep(page, 3);
  await assertExportedImage(page, "saved-lesson.png");
  await assertExportedFiles(page, "saved-lesson.zip");
});
