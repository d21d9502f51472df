// Runs a target of tests/fuzz: `node tools/fuzz.mjs TARGET [libFuzzer's arguments]`, for a minute by default.
// The corpus and any failing input are written to build/fuzz.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { getBuildDirectory } from "./compile.mjs";
import { fail, projectRoot, run } from "./process.mjs";
import { ensureJazzer, ensureNativeCompiler, ensureToolchain } from "./toolchain.mjs";

/** @type {Record<string, string[]>} */
const SEED_DIRECTORIES = {
  preprocessor: ["tests/fuzz/seeds/hlsl"],
  hlsl: ["tests/fuzz/seeds/hlsl"],
  shaderlab: ["tests/fuzz/seeds/shaderlab", "tests/scenes/shaders"],
  scene: ["tests/fuzz/seeds/scene", "tests/images", "tests/scenes", "assets/scenes"],
  link: ["tests/fuzz/seeds/link"],
};

const [target = "", ...options] = process.argv.slice(2);
const seeds =
  SEED_DIRECTORIES[target] ??
  fail(`unknown fuzz target "${target}"; expected one of: ${Object.keys(SEED_DIRECTORIES).join(", ")}`);

const { env, libraries } = ensureToolchain();
const directory = getBuildDirectory("fuzz");
const corpus = join(directory, `${target}-corpus`);
mkdirSync(corpus, { recursive: true });
const flags = ["-max_total_time=60", "-max_len=4096", "-timeout=25", `-artifact_prefix=${directory}/`, ...options];

if (target === "link") {
  const { build } = await import("esbuild");
  const outfile = join(directory, "link.cjs");
  await build({ entryPoints: [join(projectRoot, "tests/fuzz/link.cjs")], outfile, bundle: true, platform: "node" });
  const { program, args } = ensureJazzer();
  run(program, [...args, outfile, corpus, ...seeds, "--", ...flags]);
} else {
  const toolDirectory = ensureNativeCompiler();
  const settings = Object.entries({ ...libraries, CMAKE_CXX_COMPILER: join(toolDirectory, "clang++") });
  const definitions = settings.map(([name, value]) => `-D${name}=${value}`);
  run("cmake", ["-S", "tests/fuzz", "-B", directory, "-G", "Ninja", "-Wno-unused-cli", ...definitions], { env });
  run("cmake", ["--build", directory, "--target", target, "--", "-k", "0"], { env });
  run(join(directory, target), [...flags, corpus, ...seeds], {
    env: { ...env, ASAN_SYMBOLIZER_PATH: join(toolDirectory, "llvm-symbolizer") },
  });
}
