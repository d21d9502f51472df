// Keeps a project's scene and its JSON source text in sync. Edits preserve the comments in the text.
import { applyEdits, type JSONPath, modify, type ParseError, parse } from "jsonc-parser";
import type { Project } from "../widgets/project.ts";
import { isScene, type JsonObject, type Scene } from "../widgets/scene.ts";

export const SCENE_FILE = "scene.json";

/** Formats a scene as indented JSON, with each number array on one line. */
function formatScene(scene: Scene): string {
  const collapseArray = (list: string) => list.replace(/\s+/g, "").replaceAll(",", ", ");
  return `${JSON.stringify(scene, null, 2).replace(/\[\n[-+\d.e,\s]+\]/g, collapseArray)}\n`;
}

/** Returns the project's source text, or its formatted scene if it has none. */
export function getSceneText(project: Project): string {
  return project.sceneText ?? formatScene(project.scene);
}

/** Parses JSON with comments and trailing commas. Returns `undefined` if `text` is malformed or not a scene. */
export function parseScene(text: string): Scene | undefined {
  const errors: ParseError[] = [];
  const value = parse(text.replace(/^\uFEFF+/, ""), errors, { allowTrailingComma: true });
  return errors.length === 0 && isScene(value) ? value : undefined;
}

function patchJsonText(text: string, before: unknown, after: unknown, path: JSONPath): string {
  if (before === after) return text;
  const areBothObjects = [before, after].every((value) => typeof value === "object" && value !== null);
  const hasSameLength = (before as JsonObject)?.length === (after as JsonObject)?.length;
  if (!areBothObjects || Array.isArray(before) !== Array.isArray(after) || (Array.isArray(after) && !hasSameLength)) {
    const formattingOptions = typeof after === "object" ? { insertSpaces: true, tabSize: 2 } : undefined;
    return applyEdits(text, modify(text, path, after, { formattingOptions }));
  }
  const [oldFields, newFields] = [before as JsonObject, after as JsonObject];
  return Object.keys({ ...oldFields, ...newFields }).reduce(
    (patched, key) =>
      patchJsonText(patched, oldFields[key], newFields[key], [...path, Array.isArray(after) ? Number(key) : key]),
    text,
  );
}

/** Returns `project` with `scene` and a patched source text. Text that does not parse is left unchanged. */
export function withScene(project: Project, scene: Scene): Project {
  const { sceneText } = project;
  const isPatchable = sceneText !== undefined && parseScene(sceneText);
  return { ...project, scene, sceneText: isPatchable ? patchJsonText(sceneText, project.scene, scene, []) : sceneText };
}

/** Returns `project` with `sceneText`. The previous scene is kept if the text does not parse. */
export function withSceneText(project: Project, sceneText: string): Project {
  return { ...project, sceneText, scene: parseScene(sceneText) ?? project.scene };
}
