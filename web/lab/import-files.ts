// Converts scene files, standalone shaders and zips to projects.
import { type UnzipFileInfo, unzipSync } from "fflate";
import type { SceneDocument } from "../engine/client.ts";
import { formatDiagnostic } from "../engine/diagnostics.ts";
import { LocalizedError } from "../widgets/language.ts";
import { addScaled } from "../widgets/orbit.ts";
import { checkUnpackedSize, decodeText, type Project } from "../widgets/project.ts";
import { mapFilePaths, type Scene, type Vector3 } from "../widgets/scene.ts";
import { createFileAccess, type Files, SHADER_PATTERN, toSceneDocument } from "./files.ts";
import { t } from "./preferences.ts";
import { parseScene, withScene } from "./scene-text.ts";
import { engine } from "./view-state.ts";

/** Resolves `path` against the directory of `referrerPath`. The result is relative to the project root. */
function resolvePath(referrerPath: string, path: string): string {
  const parts = referrerPath.split("/").slice(0, -1);
  for (const part of path.split(/[/\\]/)) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/**
 * Returns the project for the scene file or standalone shader `entry`, with the scene's paths rewritten relative to
 * the root of `inputFiles`. Files obtained through `readFile` are added to the project.
 */
export async function readProject(
  entry: string,
  inputFiles: Files,
  readFile?: SceneDocument["readFile"],
): Promise<Project> {
  const session = engine.openSession();
  try {
    const { description, diagnostics } = await session.load({
      entry,
      files: inputFiles,
      ...(readFile ? { readFile } : createFileAccess(inputFiles)),
    });
    const files = { ...(readFile && session.loadedFiles), ...inputFiles };
    const content = files[entry];
    const isShader = SHADER_PATTERN.test(entry);
    if (content === undefined || (isShader && !description))
      throw new Error(diagnostics.map(formatDiagnostic).join("\n"));
    const sceneText = isShader ? undefined : decodeText(content).replace(/^\uFEFF+/, "");
    const parsedScene = sceneText === undefined ? undefined : parseScene(sceneText);
    // The engine's JSON parser accepts input that jsonc-parser rejects, such as Unicode spaces, so fall back to it.
    const scene =
      parsedScene ?? (description ? ((await session.request("getSceneJson", {})) as Scene) : { objects: [] });
    if (!isShader) delete files[entry];
    const imported = { scene, files, sceneText: parsedScene || !description ? sceneText : undefined };
    return withScene(
      imported,
      mapFilePaths(scene, (path) => resolvePath(entry, path)),
    );
  } finally {
    await session.close();
  }
}

/** Returns the scale and position that center the bounding sphere of `model` on the origin with a radius of 1. */
export async function computeFitTransform(model: string, files: Files): Promise<{ scale: Vector3; position: Vector3 }> {
  const session = engine.openSession();
  try {
    const { description } = await session.load(toSceneDocument({ scene: { objects: [{ mesh: model }] }, files }));
    const { center = [0, 0, 0] as Vector3, radius = 0 } = description?.objects[0] ?? {};
    const scale = radius > 0 ? Number((1 / radius).toPrecision(3)) : 1;
    return { scale: [scale, scale, scale], position: addScaled([0, 0, 0], center, -scale) };
  } finally {
    await session.close();
  }
}

/** Extracts a zip. Throws if it is corrupt or exceeds the size limit; `name` is used in the error message. */
export function unzip(name: string, bytes: Uint8Array): Files {
  let totalBytes = 0;
  // fflate allocates each file's declared size, so a header that understates it cannot bypass the limit.
  const acceptEntry = ({ name, size, originalSize }: UnzipFileInfo) => {
    totalBytes += Math.max(size, originalSize);
    checkUnpackedSize(totalBytes);
    return !name.endsWith("/") && !name.startsWith("__MACOSX/");
  };
  try {
    const entries = Object.entries(unzipSync(bytes, { filter: acceptEntry }));
    return Object.fromEntries(entries.map(([path, content]) => [resolvePath("", path), content]));
  } catch (error) {
    if (error instanceof LocalizedError) throw error;
    throw new Error(t("{0} is not a readable zip archive.", "{0} 不是可读取的 zip 文件。", name));
  }
}
