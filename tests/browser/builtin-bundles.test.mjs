// Tests which bundles of built-in headers and shaders a page downloads, and when.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { listFirstFigureFiles } from "../../tools/size.mjs";
import { launchChromium } from "../support/browsers.mjs";
import { openEngine } from "../support/engine-page.mjs";
import { makeTwoQuadScene } from "../support/fixtures.mjs";
import { startServer } from "../support/server.mjs";

const browser = await launchChromium("none");
after(() => browser.close());

const STANDARD_SCENE = makeTwoQuadScene({ shader: "Standard" });
const listBundleRequests = (server) => server.requests.filter((path) => path.startsWith("/builtin-")).sort();

/** Opens a page in a subdirectory with one figure for each of `scenes`, and the scripts on another origin. */
async function openFigures(t, scenes, prepareRoutes = () => {}) {
  const scriptServer = await startServer({ headers: { "access-control-allow-origin": "*" } });
  const figures = scenes.map((_, index) => `<frag-scope src="${index}.json" style="width: 100px"></frag-scope>`);
  const site = await startServer({
    files: {
      "/post/index.html": `<script type="module" src="${scriptServer.url}fragscope.js"></script>${figures.join("")}`,
      ...Object.fromEntries(scenes.map((scene, index) => [`/post/${index}.json`, JSON.stringify(scene)])),
    },
  });
  const page = await browser.newPage();
  t.after(() => page.close().then(site.close).then(scriptServer.close));
  await prepareRoutes(page);
  await page.goto(`${site.url}post/`);
  await page.$$eval("frag-scope", (elements) => Promise.all(elements.map((figure) => figure.ready)));
  assert.deepEqual(await page.locator("[part=problem]").allTextContents(), Array(scenes.length).fill(""));
  return scriptServer;
}

test("an unlit figure downloads only the common bundle, and nothing that tools/size.mjs omits", async (t) => {
  const server = await openFigures(t, [makeTwoQuadScene()]);
  assert.deepEqual(listBundleRequests(server), ["/builtin-common.json"]);
  const countedFiles = listFirstFigureFiles();
  const uncountedPaths = server.requests.filter((path) => !countedFiles.includes(path.slice(1)));
  assert.deepEqual(uncountedPaths, []);
});

test("the common bundle is requested before the engine has loaded", { timeout: 60_000 }, async (t) => {
  // The worker's script is withheld until the bundle is requested, so a serial download would never finish.
  await openFigures(t, [makeTwoQuadScene()], (page) => {
    const bundleRequest = page.waitForRequest("**/builtin-common.json");
    return page.context().route("**/worker.js", (route) => bundleRequest.then(() => route.continue()));
  });
});

test("two Standard figures download the Standard bundle once", async (t) => {
  const server = await openFigures(t, [STANDARD_SCENE, STANDARD_SCENE]);
  const expected = ["/builtin-common.json", "/builtin-standard.json", "/builtin-surface.json"];
  assert.deepEqual(listBundleRequests(server), expected);
});

test("a failed download is reported and retried, and a new worker reuses the bundles", async (t) => {
  const engine = await openEngine(browser);
  t.after(() => engine.close());
  const { server } = engine;
  for (const path of ["/builtin-common.json", "/builtin-standard.json"]) server.files[path] = null;
  for (const fileName of ["builtin-common.json", "builtin-standard.json"]) {
    const message = new RegExp(`could not load the built-in shaders in ${fileName}`);
    await assert.rejects(engine.load(STANDARD_SCENE, {}, { allowErrors: true }), message);
    delete server.files[`/${fileName}`];
  }
  assert.deepEqual((await engine.load(STANDARD_SCENE)).diagnostics, []);
  const { color } = await engine.render();

  server.requests.length = 0;
  await engine.page.evaluate(() => bridge.engine.restart());
  assert.deepEqual((await engine.render()).color, color);
  assert.ok(server.requests.includes("/worker.js"));
  assert.deepEqual(listBundleRequests(server), []);
});
