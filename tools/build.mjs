// Builds dist/: `node tools/build.mjs [--preset release|debug|sanitize] [--quick] [--figure] [--threads] [--web]`.
//   --quick   skips link-time optimization, minification, types and licenses, and uses the full engine for all variants
//   --figure  with --quick, also links the figure engine
//   --threads with --quick, also links the threaded engine
//   --web     reuses the engines that were last linked
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { buildBuiltinBundles } from "./builtin-bundles.mjs";
import { compileTargets, getBuildDirectory } from "./compile.mjs";
import { generateSceneModules } from "./generate-scene-modules.mjs";
import { buildLessons, getLessonLayouts } from "./lessons.mjs";
import { collectThirdPartyLicenses } from "./licenses.mjs";
import { projectRoot, run } from "./process.mjs";
import { ensureToolchain } from "./toolchain.mjs";

const booleanOption = /** @type {const} */ ({ type: "boolean", default: false });
const { preset, quick, figure, threads, web } = parseArgs({
  options: {
    preset: { type: "string", default: "release" },
    quick: booleanOption,
    figure: booleanOption,
    threads: booleanOption,
    web: booleanOption,
  },
}).values;
const buildDirectory = getBuildDirectory(preset);
const dist = join(projectRoot, "dist");

// Some versions of npm run `prepare` even when told to run no scripts.
if (process.env.npm_lifecycle_event === "prepare" && process.env.npm_config_ignore_scripts === "true") process.exit(0);

// ensureToolchain installs esbuild, so the import must follow it.
const toolchain = ensureToolchain();
const esbuild = await import("esbuild");

/** Maps each engine variant in dist/ to its CMake target. */
const engineTargets = {
  full: "full",
  figure: quick && !figure ? "full" : "figure",
  threads: quick && !threads ? "full" : "threads",
};

/** @type {import("esbuild").BuildOptions} */
const nodeOptions = {
  platform: "node",
  target: "node20",
  // The CommonJS build of jsonc-parser has dynamic requires, which cannot be bundled.
  mainFields: ["module", "main"],
  splitting: true,
  minify: false,
  chunkNames: "node-[hash]",
  // For the CommonJS libraries that are bundled in.
  banner: { js: 'import { createRequire } from "node:module";\nconst require = createRequire(import.meta.url);' },
};

/**
 * dist/ is flat, and each script resolves the others from its own URL. Bundles that are built
 * separately share no chunks, which keeps the lab's code out of a figure's download.
 * @type {import("esbuild").BuildOptions[]}
 */
const bundles = [
  {
    ...nodeOptions,
    entryPoints: {
      node: "web/node/index.ts",
      test: "web/node/assert-image.ts",
      cli: "web/node/cli/main.ts",
      "node-worker": "web/node/worker.ts",
    },
  },
  { entryPoints: { worker: "web/engine/worker.ts", compare: "web/compare/main.ts", embed: "web/element/embed.ts" } },
  {
    entryPoints: { fragscope: "web/element/index.ts" },
    splitting: true,
    chunkNames: "figure-[hash]",
    define: { LESSON_LAYOUTS: JSON.stringify(getLessonLayouts()) },
    loader: { ".css": "text" },
  },
  { entryPoints: { lab: "web/lab/main.ts" }, splitting: true, chunkNames: "lab-[hash]", loader: { ".css": "text" } },
  { entryPoints: { lab: "web/lab/lab.css" } },
  {
    entryPoints: Object.entries(engineTargets).map(([variant, target]) => ({
      in: join(buildDirectory, `engine-${target}.js`),
      out: `engine-${variant}`,
    })),
    bundle: false,
  },
];

const staticFiles = {
  "index.html": "web/lab/index.html",
  "embed.html": "web/element/embed.html",
  "compare.html": "web/compare/compare.html",
  "scene.schema.json": "src/scene/scene.schema.json",
};

generateSceneModules();
if (!web) compileTargets(preset, [...new Set(Object.values(engineTargets))], quick);
rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);

/** @type {import("esbuild").BuildOptions} */
const commonOptions = { absWorkingDir: projectRoot, outdir: dist, bundle: true, format: "esm", target: "es2022" };
const buildResults = await Promise.all(
  bundles.map((bundle) =>
    esbuild.build({ ...commonOptions, minify: !quick, charset: "utf8", ...bundle, metafile: true }),
  ),
);
for (const [variant, target] of Object.entries(engineTargets)) {
  copyFileSync(join(buildDirectory, `engine-${target}.wasm`), join(dist, `engine-${variant}.wasm`));
}
for (const [name, source] of Object.entries(staticFiles)) copyFileSync(join(projectRoot, source), join(dist, name));
// The lab always fetches this file. `fragscope serve PATH` overrides it with the file to open.
writeFileSync(join(dist, "served.json"), "{}\n");
buildLessons(dist);
buildBuiltinBundles(dist);

if (!quick) {
  run("npx", ["tsc", "--project", "tools/tsconfig.types.json"]);
  const bundledFiles = buildResults.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const emscripten = execFileSync("em-config", ["EMSCRIPTEN_ROOT"], { env: toolchain.env, encoding: "utf8" }).trim();
  writeFileSync(
    join(dist, "THIRD-PARTY-LICENSES.txt"),
    collectThirdPartyLicenses(bundledFiles, toolchain.libraries, emscripten),
  );
}
