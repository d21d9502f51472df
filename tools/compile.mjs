// Builds CMake targets: `node tools/compile.mjs [--preset debug|release|sanitize] [--quick] [TARGET...]`.
// The default preset is debug. --quick skips the release preset's link-time optimization.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { projectRoot, run } from "./process.mjs";
import { ensureToolchain } from "./toolchain.mjs";

/** @param {string} preset a preset of CMakePresets.json, or "fuzz" */
export const getBuildDirectory = (preset) => join(projectRoot, "build", preset);

/**
 * Runs CMake's configure step if the settings have changed, and returns the compiler's environment.
 * @param {string} preset
 */
export function configurePreset(preset, quickLink = false) {
  const { env, libraries } = ensureToolchain();
  const settings = [
    `-DFRAGSCOPE_QUICK_LINK=${quickLink ? "ON" : "OFF"}`,
    ...Object.entries(libraries).map(([name, path]) => `-DFETCHCONTENT_SOURCE_DIR_${name.toUpperCase()}=${path}`),
  ];
  const stampPath = join(getBuildDirectory(preset), "settings.txt");
  if (!existsSync(stampPath) || readFileSync(stampPath, "utf8") !== settings.join("\n")) {
    run("emcmake", ["cmake", "--preset", preset, "--log-level=WARNING", ...settings], { env });
    writeFileSync(stampPath, settings.join("\n"));
  }
  return env;
}

/**
 * @param {string} preset
 * @param {string[]} targets An empty list builds all engines.
 */
export function compileTargets(preset, targets, quickLink = false) {
  const env = configurePreset(preset, quickLink);
  const jobCount = process.env.CMAKE_BUILD_PARALLEL_LEVEL ?? `${availableParallelism()}`;
  run("ninja", ["-C", getBuildDirectory(preset), "--quiet", "-k", "0", "-j", jobCount, ...targets], { env });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { values, positionals } = parseArgs({
    options: { preset: { type: "string", default: "debug" }, quick: { type: "boolean" } },
    allowPositionals: true,
  });
  compileTargets(values.preset, positionals, values.quick);
}
