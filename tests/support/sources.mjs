// Imports the TypeScript modules of web/ into Node, for tests that need no browser.
import { build } from "esbuild";
import { projectRoot } from "./server.mjs";

/** Bundles the named modules of web/, such as "widgets/scene", and returns their combined exports. */
export async function importSources(...moduleNames) {
  const contents = moduleNames.map((name) => `export * from "./web/${name}.ts";`).join("");
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: projectRoot },
    bundle: true,
    format: "esm",
    write: false,
    platform: "node",
    mainFields: ["module", "main"],
    // The modules locate the worker and the engine relative to the built package.
    define: { "import.meta.url": JSON.stringify(new URL("../../dist/node.js", import.meta.url)) },
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}
