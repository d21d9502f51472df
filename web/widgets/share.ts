// Share links. All data is in the URL fragment, so it is never sent to a server:
//   #lesson=x-ray&step=2       an unmodified lesson (steps are 1-based)
//   #v=1&project=<data>        any project: its JSON, deflated, in base64url
// The fragment may also contain view parameters, such as `view` and `buffer`.
import { strFromU8, strToU8 } from "fflate";
import { LocalizedError } from "./language.ts";
import { checkFormatVersion, checkUnpackedSize, FORMAT_VERSION, type Project } from "./project.ts";
import { isScene } from "./scene.ts";

const CORRUPT_LINK_MESSAGE = {
  en: "This link is corrupt, most likely truncated when it was copied. Ask for the complete link, or for a zip.",
  zh: "链接已损坏，多半是复制时被截断了。请索取完整的链接或 zip 文件。",
};

const NESTING_LIMIT_MESSAGE = {
  en: "The scene's nesting depth exceeds the limit of {0} levels.",
  zh: "场景的嵌套超过了 {0} 层的上限。",
};

const toBase64 = (bytes: Uint8Array) => btoa(strFromU8(bytes, true));
const fromBase64 = (text: string) => strToU8(atob(text), true);

/** Serializes a project to JSON. A binary file becomes `{ base64 }`. */
export function serializeProject({ files, ...rest }: Project): string {
  const entries = Object.entries(files).map(([path, content]) => [
    path,
    typeof content === "string" ? content : { base64: toBase64(content) },
  ]);
  return JSON.stringify({ ...rest, files: Object.fromEntries(entries) });
}

/** Matches the engine's JSON depth limit, and prevents a stack overflow when a scene is cloned or serialized. */
const MAX_NESTING_DEPTH = 200;

function isWithinNestingLimit(value: unknown, maxDepth: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  return maxDepth > 0 && Object.values(value).every((child) => isWithinNestingLimit(child, maxDepth - 1));
}

/** Parses the output of `serializeProject`. Throws if `text` is malformed or nested too deeply. */
export function deserializeProject(text: string): Project {
  const { scene, sceneText, lesson, files } = JSON.parse(text);
  if (!isWithinNestingLimit(scene, MAX_NESTING_DEPTH))
    throw new LocalizedError(NESTING_LIMIT_MESSAGE, MAX_NESTING_DEPTH);
  if (!isScene(scene)) throw new TypeError('project.scene must be an object with an "objects" array');
  const entries = Object.entries<string | { base64: string }>(files).map(([path, content]) => [
    path,
    typeof content === "string" ? content : fromBase64(content.base64),
  ]);
  return {
    scene,
    sceneText: typeof sceneText === "string" ? sceneText : undefined,
    files: Object.fromEntries(entries),
    lesson: lesson ? { id: String(lesson.id), step: Math.max(lesson.step | 0, 0) } : undefined,
  };
}

/** Returns the `v` and `project` link parameters that encode `project`. */
export async function encodeProjectLink(project: Project): Promise<URLSearchParams> {
  const deflated = new Blob([serializeProject(project)]).stream().pipeThrough(new CompressionStream("deflate"));
  const base64 = toBase64(new Uint8Array(await new Response(deflated).arrayBuffer()));
  const data = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URLSearchParams({ v: String(FORMAT_VERSION), project: data });
}

async function inflate(bytes: Uint8Array): Promise<string> {
  // Deflate can expand about 1000x. Small input chunks let the size check fail before memory is exhausted.
  const INPUT_CHUNK_BYTES = 4096;
  let offset = 0;
  const input = new ReadableStream<BufferSource>({
    pull(stream) {
      if (offset >= bytes.length) return stream.close();
      stream.enqueue(bytes.slice(offset, offset + INPUT_CHUNK_BYTES));
      offset += INPUT_CHUNK_BYTES;
    },
  });
  const reader = input.pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks: BlobPart[] = [];
  let totalBytes = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    totalBytes += chunk.value.length;
    checkUnpackedSize(totalBytes);
    chunks.push(chunk.value);
  }
  return new Blob(chunks).text();
}

/** Returns the project in `link`, or `undefined` if there is none. Throws if it is corrupt or of a newer format. */
export async function decodeProjectLink(link: URLSearchParams): Promise<Project | undefined> {
  checkFormatVersion(Number(link.get("v")));
  const data = link.get("project");
  if (data === null) return undefined;
  try {
    return deserializeProject(await inflate(fromBase64(data.replaceAll("-", "+").replaceAll("_", "/"))));
  } catch (error) {
    throw error instanceof LocalizedError ? error : new LocalizedError(CORRUPT_LINK_MESSAGE);
  }
}
