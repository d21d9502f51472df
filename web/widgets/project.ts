// A project is a scene plus its files: the unit that share links, zips and autosave records store.
import type { FileContents } from "../engine/client.ts";
import { LocalizedError } from "./language.ts";
import type { Scene } from "./scene.ts";

export interface Project {
  scene: Scene;
  /** The scene's source text, with comments. While it does not parse, `scene` is the last version that did. */
  sceneText?: string;
  /** Keyed by path relative to the scene's directory. */
  files: Record<string, FileContents>;
  /** The lesson that the project was opened from, and the current 0-based step. */
  lesson?: { id: string; step: number };
}

/** Format version of share links and autosave records. */
export const FORMAT_VERSION = 1;

/** Limit on the uncompressed size of a link, a zip or one file drop. */
const MAX_UNPACKED_MEGABYTES = 128;

const MESSAGES = {
  unsupportedVersion: {
    en: "This was made by a newer Fragscope (format {0}; this one reads format {1}). It has not been modified.",
    zh: "此内容由更新版本的 Fragscope 生成（格式 {0}，当前版本只能读取格式 {1}），未作任何改动。",
  },
  tooLarge: {
    en: "The uncompressed size is more than {0} MB, which is the limit.",
    zh: "解压后的内容超过了 {0} MB 的上限。",
  },
  downloadFailed: { en: "Could not download {0} ({1}).", zh: "无法下载 {0}（{1}）。" },
};

/** Throws if `version` is newer than `FORMAT_VERSION`. */
export function checkFormatVersion(version: number): void {
  if (version > FORMAT_VERSION) throw new LocalizedError(MESSAGES.unsupportedVersion, version, FORMAT_VERSION);
}

/** Throws if `unpackedBytes` exceeds `MAX_UNPACKED_MEGABYTES`. */
export function checkUnpackedSize(unpackedBytes: number): void {
  if (unpackedBytes > MAX_UNPACKED_MEGABYTES << 20) throw new LocalizedError(MESSAGES.tooLarge, MAX_UNPACKED_MEGABYTES);
}

/** Fetches `url`. Throws a `LocalizedError` that names the URL on a network error or a non-2xx status. */
export async function fetchOrThrow(url: URL): Promise<Response> {
  const response = await fetch(url).catch((error: Error) => error);
  if (response instanceof Response && response.ok) return response;
  throw new LocalizedError(
    MESSAGES.downloadFailed,
    url.href,
    response instanceof Error ? response.message : response.status,
  );
}

/** Returns the last segment of `path`. Accepts both `/` and `\` as separators. */
export function getBaseName(path: string): string {
  return path.split(/[/\\]/).at(-1) ?? path;
}

/** Decodes UTF-8, or UTF-16 with a BOM. Invalid UTF-8 is decoded as GB18030, for shaders with GBK comments. */
export function decodeText(content: FileContents): string {
  if (typeof content === "string") return content;
  const utf16Encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[content.subarray(0, 2).join()];
  try {
    return new TextDecoder(utf16Encoding ?? "utf-8", { fatal: true }).decode(content);
  } catch {
    return new TextDecoder(utf16Encoding ?? "gb18030").decode(content);
  }
}
