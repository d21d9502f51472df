// Tests the bundles of built-in headers and shaders in dist/, and the library that downloads them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BUNDLE_NAMES, getBundleFileName } from "../../tools/builtin-bundles.mjs";
import { distDirectory } from "../support/server.mjs";
import { importSources } from "../support/sources.mjs";

const { BuiltinLibrary, Engine } = await importSources("engine/builtin-library", "engine/client");
const readDistFile = async (fileName) => readFileSync(join(distDirectory, fileName));
const readBundle = async (name) => JSON.parse(await readDistFile(getBundleFileName(name)));

test("a built-in file's includes are in the common bundle or in one that is downloaded with it", async () => {
  const { index } = await readBundle("common");
  const texts = Object.assign({}, ...(await Promise.all(BUNDLE_NAMES.map(readBundle))).map((bundle) => bundle.texts));
  const bundlesByPath = new Map(index.map(({ path, bundles }) => [path, bundles]));
  assert.deepEqual(bundlesByPath.get("builtin/Error.shader"), ["common"]);
  assert.deepEqual(Object.keys(texts).sort(), [...bundlesByPath.keys()]);
  for (const [path, bundles] of bundlesByPath) {
    for (const [, header] of texts[path].matchAll(/#include "(.+?)"/g)) {
      const [headerBundle] = bundlesByPath.get(`include/${header}`);
      assert.ok([...bundles, "common"].includes(headerBundle), `${path} includes ${header} from ${headerBundle}`);
    }
  }
});

test("a truncated bundle, or one from another version, is an error", async () => {
  const loadWithSurfaceBundle = (text) =>
    new BuiltinLibrary(async (fileName) =>
      fileName === "builtin-surface.json" ? Buffer.from(text) : readDistFile(fileName),
    ).load(["builtin/legacy/Diffuse.shader"]);
  await assert.rejects(loadWithSurfaceBundle('{"texts":{'), /could not load .* builtin-surface\.json/);
  await assert.rejects(loadWithSurfaceBundle('{"texts":{}}'), /no bundle has .*Diffuse\.shader/);
});

test("a timeout interrupts the wait for a stalled bundle download", async () => {
  const startWorker = () => ({ post: () => assert.fail("no call precedes the common bundle"), terminate() {} });
  const session = new Engine(startWorker, () => new Promise(() => {}), "full").openSession();
  await assert.rejects(session.request("repairSource", { text: "" }, { timeout: 10 }), { name: "TimeoutError" });
});
