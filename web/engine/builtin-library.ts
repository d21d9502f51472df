// Downloads and caches the bundles of built-in headers and shaders, which tools/builtin-bundles.mjs writes.
import type { BuiltinBundle } from "./protocol.ts";

/** Reads the file `fileName` in dist/. */
export type ReadDistFile = (fileName: string) => Promise<Uint8Array>;

/** Has the index of all built-in files, and the headers that most shaders include. */
const COMMON_BUNDLE = "common";

export class BuiltinLibrary {
  /** The bundles that have been downloaded, in order of arrival. The common bundle is first. */
  readonly bundles: BuiltinBundle[] = [];

  #readDistFile: ReadDistFile;
  /** Pending and successful downloads, by bundle name. A failed download is removed, so that it is retried. */
  #downloads = new Map<string, Promise<BuiltinBundle>>();

  constructor(readDistFile: ReadDistFile) {
    this.#readDistFile = readDistFile;
  }

  /** Resolves when `bundles` has the index and the built-in files `paths`. Rejects if a download fails. */
  async load(paths: readonly string[]): Promise<void> {
    const { index = [] } = await this.#loadBundle(COMMON_BUNDLE);
    const names = index.flatMap(({ path, bundles }) => (paths.includes(path) ? bundles : []));
    const loaded = await Promise.all(names.map((name) => this.#loadBundle(name)));
    const missingPath = paths.find((path) => !loaded.some(({ texts }) => path in texts));
    if (missingPath) throw new Error(`no bundle has the built-in file ${missingPath}; dist/ mixes two versions`);
  }

  /** Resolves when `bundles` has every built-in file. Rejects if a download fails. */
  async loadAll(): Promise<void> {
    const { index = [] } = await this.#loadBundle(COMMON_BUNDLE);
    await this.load(index.map(({ path }) => path));
  }

  #loadBundle(name: string): Promise<BuiltinBundle> {
    const download = this.#downloads.get(name) ?? this.#download(name);
    this.#downloads.set(name, download);
    return download;
  }

  async #download(name: string): Promise<BuiltinBundle> {
    const fileName = `builtin-${name}.json`;
    try {
      const bundle: BuiltinBundle = JSON.parse(new TextDecoder().decode(await this.#readDistFile(fileName)));
      if (!bundle.texts) throw new Error("the file is not a bundle");
      this.bundles.push(bundle);
      return bundle;
    } catch (error) {
      this.#downloads.delete(name);
      throw new Error(`could not load the built-in shaders in ${fileName}: ${(error as Error).message}`);
    }
  }
}
