// Prints what a page downloads to show a figure, with Brotli, and fails above the budget.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync } from "node:zlib";
import { BUNDLE_NAMES, getBundleFileName } from "./builtin-bundles.mjs";
import { fail, projectRoot } from "./process.mjs";

export const BUDGET_BYTES = { upFront: 15_000, firstFigure: 450_000 };

const readDistFile = (/** @type {string} */ file) => readFileSync(join(projectRoot, "dist", file));

/**
 * Returns the chunks that `script` imports with statements that match `pattern`.
 * @param {string} script
 * @param {RegExp} pattern
 */
const findImports = (script, pattern) =>
  [...readDistFile(script).toString().matchAll(pattern)].map((match) => match[1] ?? "");

/**
 * @param {string} script
 * @returns {string[]}
 */
function collectStaticImports(script) {
  return [script, ...findImports(script, /(?:from|import) ?"\.\/([\w-]+\.js)"/g).flatMap(collectStaticImports)];
}

const measureFiles = (/** @type {string[]} */ files) =>
  new Map(files.map((file) => [file, brotliCompressSync(readDistFile(file)).length]));

/**
 * Returns the files in dist/ that a page downloads for its first figure: the element, the chunks that it imports on
 * demand, the engine and the common bundle. The editor, which those chunks import in turn, is excluded.
 */
export function listFirstFigureFiles() {
  const upFront = collectStaticImports("fragscope.js");
  const onDemand = upFront.flatMap((script) => findImports(script, /import\("\.\/([\w-]+\.js)"\)/g));
  const engine = ["worker.js", "engine-figure.js", "engine-figure.wasm", getBundleFileName("common")];
  return [...new Set([...upFront, ...onDemand.flatMap(collectStaticImports), ...engine])];
}

/** Returns Brotli sizes in bytes. `firstFigure` sums `sizes`; `optionalSizes` has the other bundles of shaders. */
export function measureDownload() {
  const files = listFirstFigureFiles();
  const optionalFiles = BUNDLE_NAMES.map(getBundleFileName).filter((file) => !files.includes(file));
  const sizes = measureFiles(files);
  const sumSizes = (/** @type {string[]} */ fileNames) =>
    [...new Set(fileNames)].reduce((sum, file) => sum + (sizes.get(file) ?? 0), 0);
  return {
    sizes,
    optionalSizes: measureFiles(optionalFiles),
    upFront: sumSizes(collectStaticImports("fragscope.js")),
    firstFigure: sumSizes(files),
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { sizes, optionalSizes, upFront, firstFigure } = measureDownload();
  const formatKilobytes = (/** @type {number} */ bytes) => `${(bytes / 1000).toFixed(1).padStart(7)} KB`;
  for (const [file, bytes] of sizes) console.log(`${formatKilobytes(bytes)}  ${file}`);
  console.log(`${formatKilobytes(upFront)}  up front, of${formatKilobytes(BUDGET_BYTES.upFront)}`);
  console.log(`${formatKilobytes(firstFigure)}  for a first figure, of${formatKilobytes(BUDGET_BYTES.firstFigure)}`);
  for (const [file, bytes] of optionalSizes) console.log(`${formatKilobytes(bytes)}  ${file}, on demand`);
  if (upFront > BUDGET_BYTES.upFront || firstFigure > BUDGET_BYTES.firstFigure)
    fail("a figure's download exceeds its budget");
}
