// Converts a path, a URL or a scene object to a SceneDocument whose file access is restricted to a root directory.
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { SceneDocument } from "../engine/client.ts";
import { createHttpFileReader } from "../engine/http-files.ts";
import type { Diagnostic } from "../engine/protocol.ts";
import type { SceneJson } from "../engine/scene-json.ts";
import { isInside, RestrictedFileSystem, toForwardSlashes } from "./file-system.ts";

export type SceneInput = string | URL | SceneJson;

export interface InputOptions {
  /** An additional directory from which the scene may read. */
  root?: string | URL | undefined;
  /** The directory to which a scene object's paths are relative. Defaults to the working directory. */
  base?: string | URL | undefined;
}

export interface Input {
  document: SceneDocument;
  /** Converts the diagnostics' paths to the input's form: absolute, or relative to the working directory. */
  formatPaths(diagnostics: Diagnostic[]): Diagnostic[];
}

/** The package's dist/ directory. */
export const distDirectory = fileURLToPath(new URL(".", import.meta.url));

/** The file name that diagnostics use for a scene passed as an object. */
const OBJECT_NAME = "(scene object)";

const toPath = (location: string | URL) =>
  /^file:/.test(String(location)) ? fileURLToPath(String(location)) : String(location);

/** Returns the nearest ancestor whose Assets/ contains `directory`, or which has both Assets/ and ProjectSettings/. */
function findUnityProject(directory: string): string | undefined {
  if (basename(directory) === "Assets") return dirname(directory);
  if (["Assets", "ProjectSettings"].every((name) => existsSync(join(directory, name)))) return directory;
  return dirname(directory) === directory ? undefined : findUnityProject(dirname(directory));
}

/** Returns the nearest ancestor whose package.json has a Unity package's name, such as com.example.tools. */
function findUnityPackage(directory: string): string | undefined {
  try {
    const { name } = JSON.parse(readFileSync(join(directory, "package.json"), "utf8").trim()) as { name: string };
    if (/^[a-z]+(\.[\w-]+){2,}$/.test(name)) return directory;
  } catch {
    // A directory without a valid package.json is not a package.
  }
  return dirname(directory) === directory ? undefined : findUnityPackage(dirname(directory));
}

/** Converts typed arrays to plain arrays. A JSON.stringify replacer is many times slower on a large mesh. */
export function convertTypedArrays(value: unknown): unknown {
  if (ArrayBuffer.isView(value)) return Array.from(value as Float32Array);
  if (Array.isArray(value)) return typeof value[0] === "number" ? value : value.map(convertTypedArrays);
  if (typeof value !== "object" || value === null || "toJSON" in value) return value;
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, convertTypedArrays(child)]));
}

/** Creates the document for `input` without reading it. Throws a TypeError if `input` has an unsupported type. */
export function resolveInput(input: SceneInput, { root, base = "." }: InputOptions = {}): Input {
  if (typeof input !== "string" && (typeof input !== "object" || input === null)) {
    throw new TypeError(`the input must be a path, a URL or a scene object, got ${String(input)}`);
  }
  const location = typeof input === "string" || "href" in input ? toPath(input as string | URL) : undefined;
  if (location !== undefined && /^https?:\/\//.test(location)) {
    const url = new URL(location);
    return {
      document: { entry: decodeURIComponent(url.pathname), readFile: createHttpFileReader(url) },
      formatPaths: (diagnostics) => diagnostics,
    };
  }
  const inputPath = location ?? join(toPath(base), OBJECT_NAME);
  const entry = resolve(inputPath);
  const projectDirectory = findUnityProject(dirname(entry));
  const defaultRoot = projectDirectory ?? (isInside(process.cwd(), entry) ? process.cwd() : dirname(entry));
  const lessonDirectories = [join(distDirectory, "assets"), join(distDirectory, "shaders")];
  const fileSystem = new RestrictedFileSystem([
    ...(root === undefined ? [] : [toPath(root)]),
    defaultRoot,
    findUnityPackage(dirname(entry)) ?? defaultRoot,
    ...lessonDirectories,
  ]);
  const formatPath = (file: string) => (isAbsolute(inputPath) || !isAbsolute(file) ? file : relative(".", file));
  return {
    document: {
      entry: toForwardSlashes(entry),
      scene: location === undefined ? JSON.stringify(convertTypedArrays(input)) : undefined,
      readFile: fileSystem.readFile,
      listFiles: fileSystem.listFiles,
    },
    formatPaths: (diagnostics) =>
      diagnostics.map((diagnostic) => ({ ...diagnostic, file: formatPath(diagnostic.file) })),
  };
}
