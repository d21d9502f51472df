// File reads that are restricted to root directories, and atomic file writes.
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { FileNotFoundError } from "../engine/errors.ts";
import type { ListingQuery } from "../engine/protocol.ts";

/** A quarter of the engine's address space. */
const MAX_FILE_MEGABYTES = 1024;

const ERROR_MESSAGES: Record<string, string> = {
  EACCES: "permission denied",
  ELOOP: "too many levels of symbolic links",
};

/** Converts a native path to the engine's form, which has forward slashes on every platform. */
export const toForwardSlashes = (path: string) => path.replaceAll(sep, "/");

/** Returns whether `path` is `directory` or a descendant of it. Does not resolve symbolic links. */
export function isInside(directory: string, path: string): boolean {
  const relativePath = relative(directory, path);
  return relativePath.split(sep)[0] !== ".." && !isAbsolute(relativePath);
}

/** Returns the sorted files in `directory` whose names end in one of the lowercase `extensions`, ignoring case. */
export async function listFiles(directory: string, extensions: string[], isRecursive = true): Promise<string[]> {
  const found = (await readdir(directory, { withFileTypes: true })).map((entry) => {
    const path = join(directory, entry.name);
    if (entry.name.startsWith(".") || entry.name === "node_modules") return [];
    // A symbolic link is neither a directory nor a file here, so links are not followed.
    if (entry.isDirectory()) return isRecursive ? listFiles(path, extensions) : [];
    return entry.isFile() && extensions.some((extension) => entry.name.toLowerCase().endsWith(extension)) ? [path] : [];
  });
  return (await Promise.all(found)).flat().sort();
}

/** Resolves `path` case-insensitively if it does not exist, because most Unity shaders are written on Windows. */
export async function matchCase(path: string): Promise<string> {
  if (existsSync(path) || dirname(path) === path) return path;
  const directory = await matchCase(dirname(path));
  const name = basename(path);
  const names = await readdir(directory).catch((): string[] => []);
  const foldCase = (text: string) => text.normalize().toLowerCase();
  return join(
    directory,
    names.includes(name) ? name : (names.find((other) => foldCase(other) === foldCase(name)) ?? name),
  );
}

/** Reads only files whose real paths are inside one of its roots. A root is a directory or a single file. */
export class RestrictedFileSystem {
  #roots: string[];
  #realRoots: Promise<string[]>;

  /** Error messages name `roots[0]`. */
  constructor(roots: string[]) {
    this.#roots = roots.map((root) => resolve(root));
    this.#realRoots = Promise.all(this.#roots.map((root) => realpath(root).catch(() => root)));
  }

  /** Returns the real path, or rejects. The error does not reveal whether a path outside the roots exists. */
  async resolveRealPath(requestedPath: string): Promise<string> {
    const path = await matchCase(resolve(requestedPath));
    const realPath = await realpath(path).catch((error: Error) => error);
    const roots = await this.#realRoots;
    const isAllowed =
      typeof realPath === "string"
        ? roots.some((root) => isInside(root, realPath))
        : [...roots, ...this.#roots].some((root) => isInside(root, path));
    if (!isAllowed) {
      const hint = "pass `root` or `--root` to allow it";
      throw new Error(`"${requestedPath}" is outside the root directory "${this.#roots[0]}"; ${hint}`);
    }
    if (typeof realPath !== "string") throw realPath;
    return realPath;
  }

  /** Implements `SceneDocument.readFile`. Rejects unless `path` is a regular file inside the roots. */
  readFile = async (path: string): Promise<Uint8Array> => {
    try {
      const realPath = await this.resolveRealPath(path);
      const stats = await stat(realPath);
      // Reading a pipe or a device might never end.
      if (!stats.isFile()) throw new Error(stats.isDirectory() ? "it is a directory" : "it is not a regular file");
      if (stats.size > MAX_FILE_MEGABYTES << 20) {
        throw new Error(`its size is ${Math.ceil(stats.size / 2 ** 20)} MB (maximum ${MAX_FILE_MEGABYTES} MB)`);
      }
      return await readFile(realPath);
    } catch (error) {
      const { code = "" } = error as NodeJS.ErrnoException;
      if (code === "ENOENT" || code === "ENOTDIR") throw new FileNotFoundError();
      throw code in ERROR_MESSAGES ? new Error(ERROR_MESSAGES[code]) : error;
    }
  };

  /** Implements `SceneDocument.listFiles`. Rejects unless `directory` is inside the roots. */
  listFiles = async ({ directory, extension, isRecursive }: ListingQuery): Promise<string[]> => {
    await this.resolveRealPath(directory);
    return (await listFiles(directory, [extension], isRecursive)).map(toForwardSlashes);
  };
}

/** Writes through a temporary file and a rename, so an interruption leaves `path` intact. Creates its directory. */
export async function writeFileAtomic(path: string, contents: Uint8Array): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  // Renaming would replace a device or a pipe, such as /dev/stdout, with a file.
  if (existing && !existing.isFile()) return writeFile(path, contents);
  const target = existing ? await realpath(path) : path;
  await mkdir(dirname(target), { recursive: true });
  const temporaryPath = join(dirname(target), `.${crypto.randomUUID()}.tmp`);
  try {
    await writeFile(temporaryPath, contents, { mode: existing?.mode });
    await rename(temporaryPath, target);
  } catch (error) {
    throw new Error(`cannot write ${path}: ${(error as Error).message}`, { cause: error });
  } finally {
    await rm(temporaryPath, { force: true });
  }
}
