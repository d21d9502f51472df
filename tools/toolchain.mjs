// Installs the compiler and the C++ libraries into the user's cache, once for each set of pins.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fail, isOnPath, projectRoot, run } from "./process.mjs";

const compilerPackages = ["emscripten=4.0.9", "cmake=4", "ninja=1"];
// From version 22, clang-tidy skips system headers, which reduces its run time by 40%.
const linterPackages = ["clang-tools=22"];
// Emscripten's package pins Binaryen 117, which cannot link its own -O2 output; 121 gets a prefix of its own.
const binaryenPackages = ["binaryen=121"];
/** Header-only libraries: the conda-forge package, and its directory under include/. */
const headerLibraries = [
  { name: "glm", spec: "glm=1.0.3", directory: "glm" },
  { name: "json", spec: "nlohmann_json=3.12.0", directory: "nlohmann" },
  { name: "fast_float", spec: "fast_float=8.1.0", directory: "fast_float" },
];
/** Debian source packages: the binary ones hold native code and no sources. */
const sourceLibraries = [
  { name: "catch2", spec: "catch2", sha256: "c991b247a1a0d7bb9c39aa35faf0fe9e19764213f28ffba3109388e62ee0269c" },
  { name: "imgui", spec: "imgui", sha256: "ecce377df0f90b292f15dcbd83d438bddc162b2388c881132bde18c787572a1c" },
  { name: "stb", spec: "libstb", sha256: "a3a5820445a7dd063516bb542a5cd54ced8efc9c5a30bfbaae1bab6dec2c1a74" },
  { name: "tinygltf", spec: "tinygltf", sha256: "072d5818a866017770f568c5d6c1720aa273d61b4ac135fc7a741f2ad915744c" },
  {
    name: "tinyobj",
    spec: "tinyobjloader",
    sha256: "831aac20686b749a0a2250b4b6df5dc2e0e84badd66a9e8eaaae664286c0fe3f",
  },
  { name: "karla", spec: "fonts-karla", sha256: "cc2f6f09ba0fdbf295c42c089c2b874e91f153c840924d91234c4fc8b43476ca" },
];

/** @param {string | Buffer} data */
const computeSha256 = (data) => createHash("sha256").update(data).digest("hex");

/**
 * Returns the cache directory for `pins`. Calls `install` to fill it, unless an earlier run completed that.
 * @param {string} name
 * @param {unknown} pins
 * @param {(directory: string) => void} install
 */
function ensureCached(name, pins, install) {
  const cache = process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache");
  const directory = join(cache, "fragscope", `${name}-${computeSha256(JSON.stringify(pins)).slice(0, 12)}`);
  const markerPath = join(directory, ".installed");
  if (!existsSync(markerPath)) {
    console.error(`Installing ${name} into ${directory}`);
    rmSync(directory, { recursive: true, force: true });
    install(directory);
    writeFileSync(markerPath, "");
  }
  return directory;
}

/**
 * @param {string} prefix
 * @param {string[]} packages
 */
function createCondaPrefix(prefix, packages) {
  if (!isOnPath("micromamba")) fail("micromamba is missing: install it as https://mamba.readthedocs.io describes");
  run("micromamba", ["create", "-y", "-q", "-p", prefix, "--override-channels", "-c", "conda-forge", ...packages]);
}

/** Returns apt options for a private index of trixie's sources on the machine's own mirror; needs no root. */
function getDebianSourceOptions() {
  if (!isOnPath("apt-get"))
    fail("apt-get is missing: on a system other than Debian, build with emsdk as docs/building.md describes");
  const mirror = execFileSync(
    "apt-get",
    ["indextargets", "--no-release-info", "--format", "$(REPO_URI)", "Identifier: Packages"],
    { encoding: "utf8" },
  )
    .split("\n")
    .find((uri) => uri.endsWith("/debian/"));
  if (!mirror) fail("apt has no Debian mirror: add one to /etc/apt/sources.list");
  /** @param {string} directory */
  const getAptOptions = (directory) => [
    `-oDir::Etc::SourceList=${join(directory, "sources.list")}`,
    "-oDir::Etc::SourceParts=-",
    `-oDir::State::Lists=${join(directory, "lists")}`,
    `-oDir::Cache=${join(directory, "cache")}`,
    "-oAPT::Sandbox::User=root",
    "-qq",
  ];
  return getAptOptions(
    ensureCached("debian-index", [mirror, sourceLibraries], (directory) => {
      mkdirSync(join(directory, "lists", "partial"), { recursive: true });
      mkdirSync(join(directory, "cache"));
      // An older Debian lacks trixie's key. The pinned SHA-256 of each archive is the check.
      writeFileSync(join(directory, "sources.list"), `deb-src [trusted=yes] ${mirror} trixie main\n`);
      run("apt-get", [...getAptOptions(directory), "update"]);
    }),
  );
}

/** @param {typeof sourceLibraries[number]} library */
function ensureSourceLibrary(library) {
  return ensureCached(library.name, library, (directory) => {
    const downloadDirectory = join(directory, ".download");
    mkdirSync(downloadDirectory, { recursive: true });
    run("apt-get", [...getDebianSourceOptions(), "source", "--download-only", library.spec], {
      cwd: downloadDirectory,
    });
    const archive = readdirSync(downloadDirectory)
      .map((file) => join(downloadDirectory, file))
      .find((file) => computeSha256(readFileSync(file)) === library.sha256);
    if (!archive) fail(`Debian's ${library.spec} source does not have the pinned SHA-256`);
    run("tar", ["-xf", archive, "-C", directory, "--strip-components=1"]);
    rmSync(downloadDirectory, { recursive: true });
  });
}

/** @param {typeof headerLibraries[number]} library */
function ensureHeaderLibrary(library) {
  return ensureCached(library.name, library, (directory) => {
    // Only the library's own directory is exposed: a prefix's include/ also holds native headers.
    createCondaPrefix(join(directory, ".prefix"), ["--no-deps", library.spec]);
    symlinkSync(join(".prefix", "include", library.directory), join(directory, library.directory));
  });
}

/** Installs the npm packages if the lock file has changed since the last install. */
function installNodePackages() {
  const stampPath = join(projectRoot, "node_modules", ".lock-sha256");
  const lockHash = computeSha256(readFileSync(join(projectRoot, "package-lock.json")));
  if (existsSync(stampPath) && readFileSync(stampPath, "utf8") === lockHash) return;
  run("npm", ["ci", "--include=dev", "--ignore-scripts"]);
  writeFileSync(stampPath, lockHash);
}

/** Installs Binaryen if it is missing, and returns its prefix. */
export const ensureBinaryen = () =>
  ensureCached("binaryen", binaryenPackages, (directory) => createCondaPrefix(directory, binaryenPackages));

/**
 * Installs missing packages. `env` is only for the compiler: its PATH has a newer Node than users need.
 * @returns {{ env: NodeJS.ProcessEnv, libraries: Record<string, string> }}
 */
export function ensureToolchain() {
  installNodePackages();
  const compiler = ensureCached("compiler", compilerPackages, (directory) =>
    createCondaPrefix(directory, compilerPackages),
  );
  const binaryen = ensureBinaryen();
  return {
    env: { ...process.env, PATH: join(compiler, "bin") + delimiter + process.env.PATH, EM_BINARYEN_ROOT: binaryen },
    libraries: Object.fromEntries([
      ...headerLibraries.map((library) => [library.name, ensureHeaderLibrary(library)]),
      ...sourceLibraries.map((library) => [library.name, ensureSourceLibrary(library)]),
    ]),
  };
}

/**
 * Installs packages into a prefix of their own, and returns its bin directory.
 * @param {string} name
 * @param {string[]} packages
 */
function ensurePrograms(name, packages) {
  const prefix = ensureCached(name, packages, (directory) => createCondaPrefix(directory, packages));
  return join(prefix, "bin");
}

/** Installs clang-format and clang-tidy if they are missing, and returns their bin directory. */
export const ensureLinters = () => ensurePrograms("linters", linterPackages);
/** Installs the native Clang that builds the fuzzers, and returns its bin directory. */
export const ensureNativeCompiler = () => ensurePrograms("native", ["clangxx=21", "compiler-rt=21", "llvm-tools=21"]);

/** Installs libFuzzer for JavaScript, and returns the command that starts it. */
export function ensureJazzer() {
  const spec = "@jazzer.js/core@4.0.0";
  const directory = ensureCached("jazzer", spec, (directory) =>
    run("npm", ["install", "--ignore-scripts", "--prefix", directory, spec]),
  );
  // Its addon needs newer C and C++ libraries than Debian 12 has, so Node runs under their dynamic loader.
  const runtime = join(ensurePrograms("jazzer-runtime", ["sysroot_linux-64=2.39", "libstdcxx"]), "..");
  const glibc = join(runtime, "x86_64-conda-linux-gnu/sysroot/lib64");
  const libraryPath = [glibc, join(runtime, "lib")].join(delimiter);
  const script = join(directory, "node_modules/.bin/jazzer");
  return {
    program: join(glibc, "ld-linux-x86-64.so.2"),
    args: ["--library-path", libraryPath, process.execPath, script],
  };
}
