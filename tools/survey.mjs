// Checks and renders every shader below a directory, to measure how much of a real collection runs.
//
//   node tools/survey.mjs DIRECTORY [--out DIRECTORY] [--skip REGEX] [--only REGEX] [--size WxH] [--driver NAME]
//
// Prints each failure and the totals. --out receives a numbered image for each shader, and index.json.
// --driver also compares each image with that WebGL2 driver's.
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";

/** @type {typeof import("../web/node/index.ts")} */
const { createRenderer, writePng } = await import(new URL("../dist/node.js", import.meta.url).href);

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    out: { type: "string" },
    skip: { type: "string", default: "^$" },
    only: { type: "string", default: "" },
    size: { type: "string", default: "192x108" },
    driver: { type: "string" },
  },
});
const root = resolve(positionals[0] ?? ".");
const [width = 0, height = 0] = values.size.split("x").map(Number);
const renderer = await createRenderer({ threads: 1 });
const settings = { size: /** @type {[number, number]} */ ([width, height]), time: 1.3 };
const { openEngine } = await import(new URL("../tests/support/engine-page.mjs", import.meta.url).href);
const engine = values.driver && (await openEngine(values.driver, { root }));

/**
 * Returns a description of the unexplained pixels or the error, or false if the comparison passes.
 * @param {string} path
 */
async function findMismatch(path) {
  await engine.load(path);
  /** @type {import("../web/engine/protocol.ts").Comparison} */
  const comparison = await engine.request("compare", settings);
  const counts = [comparison, ...comparison.targets].map(({ unexplained }) => unexplained);
  const error = comparison.diagnostics.find(({ severity }) => severity === "error");
  return error?.message ?? (counts.some(Boolean) && `${counts} pixels: ${JSON.stringify(comparison.examples[0])}`);
}

/**
 * @param {string} file
 * @param {number} index
 * @returns {Promise<{ outcome: "rendered" | "unexplained" | "unsupported" | "failed", reason?: string }>}
 */
async function surveyShader(file, index) {
  const path = join(root, file);
  const errors = (await renderer.check(path, { root })).filter(({ severity }) => severity === "error");
  const [first] = errors;
  if (first) {
    const outcome = errors.some(({ id }) => id.endsWith(".unsupported")) ? "unsupported" : "failed";
    return { outcome, reason: `${first.file}:${first.line}: ${first.message}` };
  }
  const scene = await renderer.load(path, { root });
  const frame = await scene.render({ ...settings, timeout: 60_000 }).finally(() => scene.dispose());
  if (values.out) await writePng(join(values.out, `${String(index).padStart(4, "0")}.png`), frame);
  const reason = engine && (await findMismatch(path));
  return reason ? { outcome: "unexplained", reason } : { outcome: "rendered" };
}

const files = readdirSync(root, { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".shader") && !new RegExp(values.skip).test(file))
  .sort();
if (values.out) mkdirSync(values.out, { recursive: true });
const results = [];
const totals = { rendered: 0, unexplained: 0, failed: 0, unsupported: 0 };
for (const [index, file] of files.entries()) {
  if (!new RegExp(values.only).test(file)) continue;
  const result = await surveyShader(file, index).catch((error) => ({
    outcome: /** @type {const} */ ("failed"),
    reason: String(error),
  }));
  if (["failed", "unexplained"].includes(result.outcome)) console.log(`${index} ${file}\n    ${result.reason}`);
  totals[result.outcome] += 1;
  results.push({ number: index, file, ...result });
}
if (values.out) writeFileSync(join(values.out, "index.json"), JSON.stringify(results, null, 1));
console.log(totals);
if (engine) await engine.close();
