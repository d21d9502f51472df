// Gathers the licenses of everything that is compiled or bundled into dist/.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fail, projectRoot } from "./process.mjs";

const TEST_ONLY = ["catch2"];

/** The parts of Emscripten that are linked into the engine, and their directories. */
const RUNTIME_COMPONENTS = {
  Emscripten: ".",
  musl: "system/lib/libc/musl",
  "LLVM's libc++, libc++abi, libunwind and compiler-rt": "system/lib/libcxx",
};

/** @param {string} directory */
function readLicenseFile(directory) {
  const file = readdirSync(directory).find((name) => /^(licen[cs]e|copying|copyright|ofl|manual\.md)/i.test(name));
  if (!file) fail(`no license file found in ${directory}`);
  const text = readFileSync(join(directory, file), "utf8");
  // glm's package has its license only as a section of the manual.
  return (file === "manual.md" && /^### The MIT License(.*?SOFTWARE\.)/ms.exec(text)?.[1]) || text;
}

/**
 * A conda package keeps its license beside its download, not among the files that it installs.
 * @param {string} directory
 */
function readLicense(directory) {
  const recordDirectory = join(directory, ".prefix", "conda-meta");
  const recordFile = existsSync(recordDirectory) && readdirSync(recordDirectory).find((file) => file.endsWith(".json"));
  if (!recordFile) return readLicenseFile(directory);
  const record = JSON.parse(readFileSync(join(recordDirectory, recordFile), "utf8"));
  const licenseDirectory = join(record.extracted_package_dir, "info", "licenses");
  if (existsSync(licenseDirectory)) return readLicenseFile(licenseDirectory);
  console.warn(
    `${record.name}'s license text was removed with micromamba's package cache; reinstall ${directory} before a release`,
  );
  return `License: ${record.license}`;
}

/** @param {[name: string, directory: string]} entry */
const formatSection = ([name, directory]) =>
  `${name}\n${"=".repeat(name.length)}\n\n${readLicense(directory).trim()}\n`;

/**
 * @param {string[]} bundledFiles the sources that esbuild read
 * @param {Record<string, string>} libraries the C++ libraries' directories
 * @param {string} emscripten
 */
export function collectThirdPartyLicenses(bundledFiles, libraries, emscripten) {
  const packages = new Set(bundledFiles.flatMap((file) => /node_modules\/((@[^/]+\/)?[^/]+)/.exec(file)?.[1] ?? []));
  const shipped = Object.entries(libraries).filter(([name]) => !TEST_ONLY.includes(name));
  const directories = Object.fromEntries([
    ...Object.entries(RUNTIME_COMPONENTS).map(([name, directory]) => [name, join(emscripten, directory)]),
    ...shipped,
    ...[...packages].sort().map((name) => [name, join(projectRoot, "node_modules", name)]),
  ]);
  return Object.entries(directories).map(formatSection).join("\n\n");
}
