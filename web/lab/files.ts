// File type patterns, and file resolution within a project.
import type { FileContents, SceneDocument } from "../engine/client.ts";
import type { Project } from "../widgets/project.ts";
import { getSceneText, SCENE_FILE } from "./scene-text.ts";

export type Files = Record<string, FileContents>;

export const SHADER_PATTERN = /\.shader$/i;
export const TEXT_PATTERN = /\.(shader|cginc|hlsl|glsl|mat|txt|inc|h)$/i;
export const IMAGE_PATTERN = /\.(png|jpe?g|tga|bmp|hdr|psd)$/i;
export const FONT_PATTERN = /\.(ttf|otf)$/i;
export const MATERIAL_PATTERN = /\.mat$/i;
export const MODEL_PATTERN = /\.(obj|glb|gltf)$/i;

/** Returns the paths in `files` that match `pattern`. */
export const filterPaths = (files: Files, pattern: RegExp) => Object.keys(files).filter((path) => pattern.test(path));

/**
 * Creates a document's file access for `files`, which never uses the network. Files may have been dropped without
 * their directories, so `readFile` returns the longest case-insensitive suffix match and `listFiles` ignores the
 * query's directory.
 */
export function createFileAccess(files: Files): Pick<SceneDocument, "readFile" | "listFiles"> {
  return {
    async readFile(path) {
      const requestedPath = `/${path.toLowerCase()}`;
      const matches = Object.keys(files).filter((name) => requestedPath.endsWith(`/${name.toLowerCase()}`));
      const found = files[matches.sort((a, b) => b.length - a.length)[0] ?? ""];
      if (found === undefined) throw new Error("no such file; drop it on the page");
      return found;
    },
    listFiles: async ({ extension }) => Object.keys(files).filter((path) => path.toLowerCase().endsWith(extension)),
  };
}

/** Converts a project to the engine's input. `files` overrides the project's files. */
export function toSceneDocument(project: Project, files = project.files): SceneDocument {
  return { entry: SCENE_FILE, scene: getSceneText(project), files, ...createFileAccess(files) };
}
