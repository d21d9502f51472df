// Tests the lab's import, export and autosave: dropped files, share links, zip archives and storage failures.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { deflateSync } from "node:zlib";
import { unzipSync, zipSync } from "fflate";
import { decodePng, encodePng } from "../../dist/node.js";
import { launchChromium } from "../support/browsers.mjs";
import { createTempDirectory, makeTwoQuadScene, makeUnlitShader, runCli } from "../support/fixtures.mjs";
import {
  ALL_CUBES,
  CENTER,
  clickAndReadClipboard,
  clickAndWaitForDownload,
  clickButton,
  clickPane,
  dropFiles,
  GREEN_AND_RED,
  openLab,
  openTab,
  replaceCode,
  selectOption,
  waitForPixelHue,
  waitForText,
} from "../support/lab.mjs";
import { distDirectory, startServer } from "../support/server.mjs";

let server;
let browser;
before(async () => {
  [server, browser] = await Promise.all([startServer(), launchChromium("none")]);
});
after(async () => {
  await browser.close();
  server.close();
});

const makeShareLink = (json, version = 1) =>
  `${server.url}#v=${version}&project=${deflateSync(json).toString("base64url")}`;
const makeSceneLink = (scene = makeTwoQuadScene()) => makeShareLink(JSON.stringify({ scene, files: {} }));
const waitForSave = (page) => page.locator(".save-state[data-state=saved]:not(:empty)").waitFor();
const TEXTURED_SHADER = makeUnlitShader({
  includes: "sampler2D _MainTex;",
  body: "return float4(tex2D(_MainTex, 0.5).rgb, 1);",
}).replace("Properties {", 'Properties { _MainTex ("Image", 2D) = "red" {}');

test("dropped files open, and export as a share link, a PNG and a zip that the command line renders", async (t) => {
  const page = await openLab(t, browser, server.url);
  const scene = `// Two quads.\n${JSON.stringify(makeTwoQuadScene({ shader: "Shaders/Image.shader" }))}`;
  await dropFiles(page, { "quads.json": scene, "Image.shader": TEXTURED_SHADER });
  await waitForPixelHue(page, "cpu", CENTER, "red");
  await dropFiles(page, {
    "蓝.png": await encodePng({ width: 1, height: 1, color: new Uint8Array([0, 0, 255, 255]) }),
  });
  await waitForPixelHue(page, "cpu", CENTER, "blue");

  const recipientPage = await openLab(t, browser, await clickAndReadClipboard(page, "Share", "Copy link"));
  await waitForPixelHue(recipientPage, "cpu", CENTER, "blue");
  await waitForPixelHue(recipientPage, "cpu", [0.1, 0.5], "red");
  const embedCode = await clickAndReadClipboard(page, "Share", "Copy embed code");
  assert.match(embedCode, /^<iframe src="[^"]*embed\.html#v=1&amp;project=[\w-]+" title="quads.json"/);

  const zip = readFileSync(await clickAndWaitForDownload(page, "Save zip"));
  const directory = createTempDirectory(t, unzipSync(zip));
  assert.match(readFileSync(join(directory, "scene.json"), "utf8"), /^\/\/ Two quads/);
  const { status, stderr } = await runCli(["render", join(directory, "scene.json"), "-o", join(directory, "out.png")]);
  assert.equal(status, 0, stderr);
  const imagePaths = [join(directory, "out.png"), await clickAndWaitForDownload(page, "Save image")];
  const [rendered, exported] = await Promise.all(imagePaths.map((path) => decodePng(readFileSync(path))));
  assert.deepEqual(exported.color, rendered.color);

  await recipientPage.goto(`${server.url}#lesson=three-cubes`);
  await waitForPixelHue(recipientPage, "cpu", GREEN_AND_RED, "green");
  assert.match(
    await clickAndReadClipboard(recipientPage, "Share", "Copy embed code"),
    /<frag-scope lesson="three-cubes" alt="Three cubes/,
  );
  await dropFiles(recipientPage, { "work.zip": zip });
  await waitForPixelHue(recipientPage, "cpu", [0.1, 0.5], "red");
});

test("a shader without a scene is previewed on the model dropped with it, scaled to fit", async (t) => {
  const page = await openLab(t, browser, server.url);
  const model = "v 900 900 0\nv 1100 900 0\nv 1100 1100 0\nv 900 1100 0\nf 1 2 3 4\n";
  await dropFiles(page, { "Flat.shader": makeUnlitShader({ state: "Cull Off" }), "far.obj": model });
  await waitForText(page, ".cm-content", "Test/Flat");
  await waitForPixelHue(page, "cpu", CENTER, "red");
  await clickPane(page, "cpu", CENTER);
  await waitForText(page, ".events", "passes");
  await openTab(page, "Scene");
  assert.equal(await page.getByRole("combobox", { name: "Mesh" }).inputValue(), "far.obj");
});

test("a dropped Unity project opens its shader, and a .mat file replaces a material's values", async (t) => {
  const makeMatFile = (color) =>
    `%YAML 1.1\n--- !u!21 &2100000\nMaterial:\n  m_SavedProperties:\n    m_Colors:\n    - _Color: {${color}, a: 1}\n`;
  const directory = createTempDirectory(t, {
    "Game/Assets/Flat.shader": makeUnlitShader(),
    "Game/Assets/Blue.mat": makeMatFile("r: 0, g: 0, b: 1"),
    "Game/Packages/manifest.json": { dependencies: { "com.unity.netcode.gameobjects": "1.0.0" } },
  });
  const page = await openLab(t, browser, makeSceneLink());
  await waitForPixelHue(page, "cpu", CENTER, "red");
  await dropFiles(page, { "Yellow.mat": makeMatFile("r: 1, g: 1, b: 0") });
  await waitForPixelHue(page, "cpu", CENTER, "yellow");
  const input = await page.context().newCDPSession(page);
  const data = { items: [], files: [join(directory, "Game")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await input.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  await waitForPixelHue(page, "cpu", CENTER, "blue");
});

test("edits persist across a reload, a lesson change, a share link and a conflicting second tab", async (t) => {
  const page = await openLab(t, browser, server.url);
  await selectOption(page, "green ZTest", "Always");
  await page.reload();
  await waitForPixelHue(page, "cpu", ALL_CUBES, "green");
  const workUrl = page.url();

  await selectOption(page, "red ZTest", "Always");
  await page.goto(makeSceneLink());
  await waitForPixelHue(page, "cpu", [0.1, 0.5], "green");
  await page.goto(`${server.url}#lesson=three-cubes`);
  await waitForPixelHue(page, "cpu", ALL_CUBES, "blue");
  await clickButton(page, "Lessons");
  await page.locator(".saved-work a").click();
  await waitForPixelHue(page, "cpu", ALL_CUBES, "red");
  await waitForSave(page);

  const secondTab = await page.context().newPage();
  await secondTab.goto(workUrl);
  await selectOption(secondTab, "red ZTest", "LEqual");
  await waitForPixelHue(secondTab, "cpu", ALL_CUBES, "green");
  await waitForSave(secondTab);
  await selectOption(page, "green ZTest", "Never");
  await waitForText(page, ".notification", "saved as a copy");
  await Promise.all([page.reload(), secondTab.reload()]);
  await waitForPixelHue(page, "cpu", ALL_CUBES, "red");
  await waitForPixelHue(secondTab, "cpu", ALL_CUBES, "green");
});

test("full or blocked storage is reported, and the edits remain available in the tab", async (t) => {
  const faults = {
    full: () => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("", "QuotaExceededError");
      };
    },
    blocked: () => {
      const throwSecurityError = () => {
        throw new DOMException("", "SecurityError");
      };
      IDBFactory.prototype.open = throwSecurityError;
      for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(globalThis, name, { get: throwSecurityError });
    },
  };
  for (const [fault, prepare] of Object.entries(faults)) {
    const page = await openLab(t, browser, server.url, { prepare });
    await selectOption(page, "green ZTest", "Always");
    await waitForText(page, "[role=alert]", `storage is ${fault}`);
    await page.goto(makeSceneLink());
    await waitForPixelHue(page, "cpu", [0.1, 0.5], "green");
    await page.goBack();
    await waitForPixelHue(page, "cpu", [0.1, 0.5], "dark");
    await waitForPixelHue(page, "cpu", ALL_CUBES, "green");
  }
});

test("newer-format, truncated and oversized input is rejected with a specific error", async (t) => {
  const newerLink = makeShareLink("{}", 2);
  const page = await openLab(t, browser, newerLink);
  await waitForText(page, "[role=alert]", /newer Fragscope \(format 2/);
  await waitForPixelHue(page, "cpu", ALL_CUBES, "blue");
  assert.equal(page.url(), newerLink);

  await page.goto(makeSceneLink().slice(0, -40));
  await waitForText(page, "[role=alert]", "truncated");
  await page.goto(makeShareLink(Buffer.alloc(129 << 20)));
  await waitForText(page, "[role=alert]", "more than 128 MB");
  await page.locator("[role=alert]", { hasText: "128 MB" }).getByRole("button").click();
  const zip = Buffer.from(zipSync({ "big.png": new Uint8Array(100) }, { level: 0 }));
  const UNPACKED_SIZE_FIELD = 24;
  zip.writeUInt32LE(200 << 20, zip.indexOf("PK\x01\x02") + UNPACKED_SIZE_FIELD);
  await dropFiles(page, { "big.zip": zip });
  await waitForText(page, "[role=alert]", "more than 128 MB");

  const newerRecord = { version: 7, id: "future", title: "Future", changed: 0, project: "unknown layout" };
  const accessRecord = (record) =>
    new Promise((resolve) => {
      indexedDB.open("fragscope").onsuccess = ({ target }) => {
        const store = target.result.transaction("work", "readwrite").objectStore("work");
        if (record) store.put(record, "future");
        store.get("future").onsuccess = (event) => resolve(event.target.result);
      };
    });
  await selectOption(page, "green ZTest", "Always");
  await waitForSave(page);
  await page.evaluate(accessRecord, newerRecord);
  await page.goto(`${server.url}#work=future`);
  await waitForText(page, "[role=alert]", "format 7");
  await selectOption(page, "green ZTest", "Never");
  await waitForPixelHue(page, "cpu", GREEN_AND_RED, "red");
  await waitForSave(page);
  assert.deepEqual(await page.evaluate(accessRecord), newerRecord);
});

test("names in a share link are not parsed as HTML, and its URLs are not fetched", async (t) => {
  const otherServer = await startServer();
  t.after(() => otherServer.close());
  const scene = makeTwoQuadScene();
  scene.objects[0].name = "<img src=x><b>bold</b>";
  scene.objects[1].material = { shader: `${otherServer.url}Far.shader` };
  const page = await openLab(t, browser, makeSceneLink(scene));
  await waitForPixelHue(page, "cpu", CENTER, "red");
  await clickPane(page, "cpu", CENTER);
  await waitForText(page, ".events", "<img src=x><b>bold</b>");
  await waitForText(page, ".diagnostics", "Far.shader");
  assert.equal(await page.locator("img").count(), 0);
  assert.deepEqual(otherServer.requests, []);
});

test("a slow render can be stopped, and editing continues in a new worker", async (t) => {
  const page = await openLab(t, browser, makeSceneLink());
  await waitForPixelHue(page, "cpu", CENTER, "red");
  const body = "float sum = position.x; [loop] for (int i = 0; i < 50000; i++) sum = sin(sum + i); return sum;";
  await openTab(page, "Code");
  await replaceCode(
    page,
    JSON.stringify({ ...makeTwoQuadScene({ source: makeUnlitShader({ body }) }), size: [2048, 2048] }),
  );
  await clickButton(page, "Stop");
  await waitForText(page, ".banner", "stopped");
  await clickButton(page, "Undo");
  await page.locator(".banner:empty").waitFor({ state: "attached" });
  await openTab(page, "Scene");
  await selectOption(page, "ZTest", "Never");
  await waitForPixelHue(page, "cpu", CENTER, "green");
});

test("fragscope serve reloads a file that changes, and keeps the edits made on the page", async (t) => {
  const directory = createTempDirectory(t, {
    "scenes/quads.json": makeTwoQuadScene({ shader: "../Flat.shader" }),
    "Flat.shader": makeUnlitShader(),
  });
  const child = spawn(process.execPath, [join(distDirectory, "cli.js"), "serve", directory, "--port", "0", "--json"]);
  const [output] = await once(child.stdout, "data");
  t.after(() => child.kill());
  // Failed requests are expected: includes are first looked up beside the shader, and the server exits before the page.
  const page = await openLab(t, browser, JSON.parse(output).url, { expectedError: /Failed to load resource/ });
  await waitForPixelHue(page, "cpu", CENTER, "red");
  await selectOption(page, "Queue", "Transparent");
  await selectOption(page, "Blend", "Linear dodge (add)");
  await waitForPixelHue(page, "cpu", CENTER, "yellow");
  writeFileSync(join(directory, "Flat.shader"), makeUnlitShader({ body: "return _Color.bgra;" }));
  await waitForPixelHue(page, "cpu", CENTER, "cyan");
  await page.reload();
  await waitForPixelHue(page, "cpu", CENTER, "cyan");
  writeFileSync(join(directory, "Flat.shader"), makeUnlitShader());
  await waitForPixelHue(page, "cpu", CENTER, "yellow");
});
