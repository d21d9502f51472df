// `npm test`: installs missing prerequisites and builds. Runs the C++ tests with assertions on, and then the Node and
// browser tests on the release build.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { compileTargets, getBuildDirectory } from "./compile.mjs";
import { fail, isOnPath, projectRoot, run } from "./process.mjs";

const hasLibrary = (/** @type {string} */ name) =>
  spawnSync("/sbin/ldconfig", ["-p"], { encoding: "utf8" }).stdout?.includes(name);

/** The programs and libraries that the tests need, and their Debian packages. */
const PREREQUISITES = [
  { isInstalled: ["chromium", "chromium-browser", "google-chrome"].some(isOnPath), packages: ["chromium"] },
  { isInstalled: ["firefox-esr", "firefox"].some(isOnPath), packages: ["firefox-esr"] },
  {
    isInstalled: ["libEGL.so", "libEGL_mesa.so", "libGLESv2.so"].every(hasLibrary),
    packages: ["libegl1", "libegl-mesa0", "libgles2", "libgl1-mesa-dri"],
  },
  { isInstalled: isOnPath("xvfb-run") && isOnPath("xauth"), packages: ["xvfb", "xauth"] },
  { isInstalled: isOnPath("glslangValidator"), packages: ["glslang-tools"] },
  { isInstalled: isOnPath("spirv-cross"), packages: ["spirv-cross"] },
];

function installPrerequisites() {
  const missing = PREREQUISITES.flatMap(({ isInstalled, packages }) => (isInstalled ? [] : packages));
  if (missing.length === 0) return;
  if (process.getuid?.() !== 0 || !isOnPath("apt-get")) {
    fail(`the tests' prerequisites are missing; on Debian, run: sudo apt-get install ${missing.join(" ")}`);
  }
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  run("apt-get", ["-qq", "update"], { env });
  run("apt-get", ["-qq", "install", "--no-install-recommends", ...missing], { env });
}

/** @param {string} directory */
const listDirectory = (directory) =>
  existsSync(join(projectRoot, directory)) ? readdirSync(join(projectRoot, directory)).sort() : [];

/** @param {string[]} args */
const runNodeScript = (args) => spawnSync(process.execPath, args, { cwd: projectRoot, stdio: "inherit" }).status === 0;

installPrerequisites();
run(process.execPath, ["tools/build.mjs"]);
compileTargets("debug", ["unit_tests"]);

const layers = listDirectory("tests/unit").filter((layer) => existsSync(join(projectRoot, "src", layer)));
const failedLayers = layers.filter((layer) => {
  console.log(`C++ tests of ${layer}:`);
  return !runNodeScript([join(getBuildDirectory("debug"), `test_${layer}.cjs`)]);
});
const scripts = ["tests/node", "tests/browser"].flatMap((directory) =>
  listDirectory(directory).flatMap((file) => (file.endsWith(".test.mjs") ? [join(directory, file)] : [])),
);
// A browser test spends half of its time waiting. More than two at once would slow the software drivers.
const scriptsPassed = runNodeScript(["--test", "--test-concurrency=2", "--test-reporter=spec", ...scripts]);
if (failedLayers.length > 0) fail(`the C++ tests of ${failedLayers.join(", ")} failed`);
if (!scriptsPassed) process.exitCode = 1;
