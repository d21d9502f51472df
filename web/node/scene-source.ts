// The text that the engine loads after `Scene.set`, and the mapping of its diagnostics back to the user's file.
import { getNodeValue, type Node, type ParseError, parseTree } from "jsonc-parser";
import type { SceneDocument, Session } from "../engine/client.ts";
import type { Diagnostic } from "../engine/protocol.ts";
import { decodeText } from "../widgets/project.ts";
import { isScene, type JsonObject, type JsonValue, type Scene } from "../widgets/scene.ts";
import { isPlainObject } from "./options.ts";

/** A syntax tree takes about 100 bytes per number, so a file with large inline meshes is not parsed into one. */
const MAX_PATCHED_FILE_LENGTH = 4 << 20;

export interface EditedDocument {
  document: SceneDocument;
  /** Converts a location in `document` to one in the user's file, or removes it if the file has no such text. */
  relocate(diagnostic: Diagnostic): Diagnostic;
}

export interface SceneSource {
  scene: Scene;
  /** Returns the document for `edited`, which must share its unchanged subtrees with `scene`. */
  createDocument(edited: Scene): EditedDocument;
}

/** Replaces `length` characters at `offset` of the original text. */
interface Patch {
  offset: number;
  length: number;
  text: string;
}

/** Returns the patches, in order of offset, that change `node` from `before` to `after`. None changes the line count. */
function computePatches(
  source: string,
  node: Node,
  before: JsonValue | undefined,
  after: JsonValue | undefined,
): Patch[] {
  if (before === after) return [];
  const { offset, length, type, children = [] } = node;
  if (type === "array" && Array.isArray(before) && Array.isArray(after) && children.length === after.length) {
    return children.flatMap((child, index) => computePatches(source, child, before[index], after[index]));
  }
  if (type !== "object" || !isPlainObject(before) || !isPlainObject(after)) {
    // `null` is equivalent to omitting a key.
    const lineBreaks = source.slice(offset, offset + length).replace(/[^\n]/g, "");
    return [{ offset, length, text: JSON.stringify(after ?? null) + lineBreaks }];
  }
  const [oldFields, newFields] = [before as JsonObject, after as JsonObject];
  const addedFields = Object.entries(newFields).filter(([key]) => !Object.hasOwn(oldFields, key));
  // The engine accepts a trailing comma.
  const text = addedFields.map(([key, value]) => `${JSON.stringify(key)}:${JSON.stringify(value)},`).join("");
  const memberPatches = children.flatMap((member) => {
    const [{ value: key }, value] = member.children as [Node, Node];
    return computePatches(source, value, oldFields[key], newFields[key]);
  });
  return [{ offset: offset + 1, length: 0, text }, ...memberPatches];
}

function applyPatches(source: string, patches: Patch[]): string {
  let end = 0;
  const parts = patches.map(({ offset, length, text }) => {
    const unchanged = source.slice(end, offset);
    end = offset + length;
    return unchanged + text;
  });
  return parts.join("") + source.slice(end);
}

/** Converts an offset in the patched text to one in the original. Returns undefined if it is inside a patch. */
function toOriginalOffset(patchedOffset: number, patches: Patch[]): number | undefined {
  let shift = 0;
  for (const { offset, length, text } of patches) {
    if (patchedOffset < offset + shift) break;
    if (patchedOffset < offset + shift + text.length) return undefined;
    shift += text.length - length;
  }
  return patchedOffset - shift;
}

/** Returns the offset of a 1-based line and column. Columns count code points. */
function toOffset(text: string, { line, column }: Diagnostic): number {
  const lines = text.split("\n", line);
  const prefix = [...(lines.pop() ?? "")].slice(0, Math.max(column - 1, 0)).join("");
  return [...lines, prefix].join("\n").length;
}

/** Patches the file's own text, so that diagnostics, descriptions and pixel histories cite the file's lines. */
function createFileSource(document: SceneDocument, source: string, tree: Node, scene: Scene): SceneSource {
  return {
    scene,
    createDocument(edited) {
      const patches = computePatches(source, tree, scene, edited);
      const text = applyPatches(source, patches);
      const relocate = (diagnostic: Diagnostic) => {
        if (diagnostic.file !== document.entry || diagnostic.line === 0) return diagnostic;
        const offset = toOriginalOffset(toOffset(text, diagnostic), patches);
        if (offset === undefined) return removeLocation(diagnostic);
        return { ...diagnostic, column: [...source.slice(source.lastIndexOf("\n", offset) + 1, offset)].length + 1 };
      };
      return { document: { ...document, scene: text }, relocate };
    },
  };
}

const removeLocation = (diagnostic: Diagnostic) => ({ ...diagnostic, file: "", line: 0, column: 0 });

/** Serializes the entire scene. Its diagnostics have no location, because the user has no such text. */
function createSerializedSource(document: SceneDocument, scene: Scene): SceneSource {
  return {
    scene,
    createDocument: (edited) => ({
      document: { ...document, scene: JSON.stringify(edited) },
      relocate: (diagnostic) => (diagnostic.file === document.entry ? removeLocation(diagnostic) : diagnostic),
    }),
  };
}

/** Returns the source of `document`, which must be the unedited document that `session` has loaded. */
export async function readSceneSource(session: Session, document: SceneDocument): Promise<SceneSource> {
  if (typeof document.scene === "string") return createSerializedSource(document, JSON.parse(document.scene));
  const source = decodeText(session.loadedFiles[document.entry] ?? "").replace(/\r\n?/g, "\n");
  const errors: ParseError[] = [];
  const tree =
    source.length > MAX_PATCHED_FILE_LENGTH ? undefined : parseTree(source, errors, { allowTrailingComma: true });
  const scene = tree && errors.length === 0 ? getNodeValue(tree) : undefined;
  if (tree && isScene(scene)) return createFileSource(document, source, tree, scene);
  // The suffix distinguishes the diagnostics of a shader's preview scene from those of the shader.
  const json = await session.request("getSceneJson", {});
  return createSerializedSource({ ...document, entry: `${document.entry} (edited scene)` }, json as Scene);
}
