// A page that contains only the engine, so that tests can send any worker request to either back end.
//
//   const engine = await openEngine("llvmpipe");
//   await engine.load(sceneObjectOrPath, { "A.shader": text });
//   const { color, depth, stencil } = await engine.render({ backend: "gpu" });
//   const comparison = await engine.request("compare");
//   await engine.close();
import { resolve } from "node:path";
import { build } from "esbuild";
import { launchChromium } from "./browsers.mjs";
import { projectRoot, startServer } from "./server.mjs";
import { importSources } from "./sources.mjs";

/** Runs in the page. Typed arrays are sent as base64, which is much faster than the automation libraries' encoding. */
function installBridge(getPageEngine, applySettings, FileNotFoundError) {
  const engine = getPageEngine("full");
  const session = engine.openSession();
  const toBase64 = (view) => {
    const bytes = new Uint8Array(view.buffer);
    let text = "";
    for (let offset = 0; offset < bytes.length; offset += 8192)
      text += String.fromCharCode(...bytes.subarray(offset, offset + 8192));
    return btoa(text);
  };
  const encodeTypedArray = (_, value) =>
    ArrayBuffer.isView(value) ? { $type: value.constructor.name, base64: toBase64(value) } : value;
  const readFile = async (path) => {
    const base64 = await readTestFile(path);
    if (base64 === null) throw new FileNotFoundError();
    return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  };
  const listFiles = (query) => listTestFiles(query);
  globalThis.bridge = {
    engine,
    session,
    async load(document, settings) {
      session.invalidateFiles();
      if (settings) {
        await session.load({ ...document, readFile, listFiles });
        document.scene = JSON.stringify(applySettings(await session.request("getSceneJson", {}), settings));
      }
      return JSON.stringify(await session.load({ ...document, readFile, listFiles }));
    },
    request: async (name, request) => JSON.stringify(await session.request(name, request), encodeTypedArray),
  };
}

const decodeTypedArray = (_, value) =>
  value?.$type ? new globalThis[value.$type](new Uint8Array(Buffer.from(value.base64, "base64")).buffer) : value;

async function bundleModule(contents) {
  const stdin = { contents, resolveDir: projectRoot };
  return (await build({ stdin, bundle: true, format: "esm", write: false })).outputFiles[0].text;
}

const { RestrictedFileSystem, FileNotFoundError } = await importSources("node/file-system", "engine/errors");

/** Opens the engine page. `driver` is a driver name for `launchChromium`, or a running browser that stays open. */
export async function openEngine(driver = "swiftshader", { headers, root = projectRoot } = {}) {
  const script = await bundleModule(`import { getPageEngine } from "./web/engine/browser.ts";
    import { FileNotFoundError } from "./web/engine/errors.ts";
    import { applySettings } from "./web/widgets/scene.ts";
    (${installBridge})(getPageEngine, applySettings, FileNotFoundError);`);
  const disk = new RestrictedFileSystem([root]);
  const html = '<link rel="icon" href="data:,"><script type="module" src="bridge.js"></script>';
  const server = await startServer({ files: { "/bridge.html": html, "/bridge.js": script }, headers });
  const browser = typeof driver === "string" ? await launchChromium(driver) : driver;
  const page = await browser.newPage();
  let inMemoryFiles = {};
  await page.exposeFunction("readTestFile", async (path) => {
    try {
      return Buffer.from(inMemoryFiles[path] ?? (await disk.readFile(resolve(root, path)))).toString("base64");
    } catch (error) {
      if (error instanceof FileNotFoundError) return null;
      throw error;
    }
  });
  await page.exposeFunction("listTestFiles", (query) =>
    disk.listFiles({ ...query, directory: resolve(root, query.directory) }),
  );
  await page.goto(`${server.url}bridge.html`);
  const sendRequest = async (name, fields = {}) =>
    JSON.parse(await page.evaluate(([name, fields]) => bridge.request(name, fields), [name, fields]), decodeTypedArray);
  return {
    page,
    server,
    request: sendRequest,
    /** Returns the WebGL2 driver's name, or null if there is none. Requires a loaded scene. */
    getDriver: () => page.evaluate(() => bridge.engine.status.driver),
    /**
     * Loads a scene from a path or an object. Files are read from `files` first, then from disk below `root`.
     * `settings` has the format of a lesson step's `set`. Throws on an error diagnostic unless `allowErrors` is set.
     */
    async load(input, files = {}, { allowErrors = false, settings } = {}) {
      inMemoryFiles = files;
      const document =
        typeof input === "string" ? { entry: input } : { entry: "scene.json", scene: JSON.stringify(input) };
      const result = JSON.parse(await page.evaluate((args) => bridge.load(...args), [document, settings]));
      const errors = result.diagnostics.filter(({ severity }) => severity === "error");
      if (errors.length > 0 && !allowErrors) throw new Error(JSON.stringify(errors, null, 2));
      return result;
    },
    render: (fields = {}) => sendRequest("render", { buffers: ["color", "depth", "stencil"], ...fields }),
    async close() {
      await (browser === driver ? page : browser).close();
      server.close();
    },
  };
}
