// Formatters, linters and the type checker: `node tools/lint.mjs [--fix] [FILE...]`. The default is all files.
import { execFileSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { configurePreset, getBuildDirectory } from "./compile.mjs";
import { generateSceneModules } from "./generate-scene-modules.mjs";
import { projectRoot, run } from "./process.mjs";
import { ensureLinters, ensureToolchain } from "./toolchain.mjs";

const { values, positionals } = parseArgs({ options: { fix: { type: "boolean" } }, allowPositionals: true });
const { env } = ensureToolchain();
const getLinterPath = (/** @type {string} */ name) => join(ensureLinters(), name);
const files = execFileSync("git", ["ls-files", "-z", "-co", "--exclude-standard", "--", ...positionals], {
  cwd: projectRoot,
  encoding: "utf8",
}).split("\0");
const cppFiles = files.filter((file) => /\.(cpp|h)$/.test(file));
const webFiles = files.filter((file) => /\.(ts|m?js|json|css)$/.test(file));

// The type checker needs the generated modules.
generateSceneModules();
if (cppFiles.length > 0) {
  run(getLinterPath("clang-format"), [...(values.fix ? ["-i"] : ["--dry-run", "--Werror"]), ...cppFiles], { env });
}
if (webFiles.length > 0) {
  const fixArguments = values.fix ? ["--write"] : [];
  run("npx", ["biome", "check", "--error-on-warnings", "--no-errors-on-unmatched", ...fixArguments, ...webFiles]);
}
if (!values.fix && webFiles.length > 0) run("npx", ["tsc"]);
if (!values.fix && cppFiles.length > 0) {
  configurePreset("debug");
  // clang-tidy does not run em++, so pass it the flags that em++ adds, and the compiler's resource directory.
  const queryCompiler = (/** @type {string[]} */ ...args) =>
    execFileSync("em++", args, { env, encoding: "utf8" }).trim();
  const flags = [
    ...queryCompiler("--cflags", "-fwasm-exceptions").split(/\s+/),
    `-resource-dir=${queryCompiler("-print-resource-dir")}`,
  ];
  const clangTidyCommand = [
    getLinterPath("clang-tidy"),
    "--quiet",
    "-p",
    getBuildDirectory("debug"),
    ...flags.map((flag) => `--extra-arg-before=${flag}`),
  ];
  run("xargs", ["-0", "-r", "-n", "1", "-P", `${availableParallelism()}`, ...clangTidyCommand], {
    env,
    input: cppFiles.filter((file) => file.endsWith(".cpp")).join("\0"),
    stdio: ["pipe", "inherit", "inherit"],
  });
}
