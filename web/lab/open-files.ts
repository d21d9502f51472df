// Handles imported files: opens them as a new document or adds them to the open project.
import { batch } from "@preact/signals-core";
import type { MaterialDescription, PropertyDescription } from "../engine/protocol.ts";
import { findMaterialDescription } from "../widgets/controls.ts";
import { addScaled } from "../widgets/orbit.ts";
import { checkUnpackedSize, decodeText, getBaseName } from "../widgets/project.ts";
import {
  applySetting,
  type JsonObject,
  looksLikeScene,
  mapFilePaths,
  type Owner,
  type Scene,
} from "../widgets/scene.ts";
import { documentOrigin, editProject, project } from "./document.ts";
import {
  type Files,
  FONT_PATTERN,
  filterPaths,
  IMAGE_PATTERN,
  MATERIAL_PATTERN,
  MODEL_PATTERN,
  SHADER_PATTERN,
  TEXT_PATTERN,
} from "./files.ts";
import { computeFitTransform, readProject, unzip } from "./import-files.ts";
import { openProject } from "./navigation.ts";
import { t } from "./preferences.ts";
import { discardLastGoodFiles, loadedScene } from "./renderer.ts";
import { addObject, getSharedMaterialOwner } from "./scene-edits.ts";
import { withScene } from "./scene-text.ts";
import { showNotification } from "./ui.ts";
import { openSource, selection } from "./view-state.ts";

const SUPPORTED_PATTERNS = [TEXT_PATTERN, IMAGE_PATTERN, MODEL_PATTERN, FONT_PATTERN, /\.(json|zip|bin|raw)$/i];

export type IncomingFiles = [path: string, file: File][];

const summarizePaths = (paths: string[]) => [...paths.slice(0, 5), ...(paths.length > 5 ? ["…"] : [])].join(", ");

/** Reads the supported files, extracting zips and decoding text. Shows a notification for unsupported files. */
export async function readIncomingFiles(incoming: IncomingFiles): Promise<Files> {
  const supported = incoming.filter(([path]) => SUPPORTED_PATTERNS.some((pattern) => pattern.test(path)));
  const skipped = incoming.filter(
    (item) => !supported.includes(item) && (supported.length === 0 || !item[0].includes("/")),
  );
  if (skipped.length > 0) {
    const text = t(
      "{0}: Fragscope reads shaders, includes, scene files, .mat, .obj, .glb, .gltf, PNG, JPEG, TGA, BMP, PSD, HDR, TrueType and zips.",
      "{0}：Fragscope 可读取着色器、头文件、场景文件、.mat、.obj、.glb、.gltf、PNG、JPEG、TGA、BMP、PSD、HDR、TrueType 和 zip。",
      summarizePaths(skipped.map(([path]) => path)),
    );
    showNotification(text, "error");
  }
  checkUnpackedSize(supported.reduce((total, [, file]) => total + file.size, 0));
  const files: Files = {};
  for (const [path, file] of supported) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    Object.assign(files, /\.zip$/i.test(path) ? unzip(path, bytes) : { [path]: bytes });
  }
  for (const path of filterPaths(files, TEXT_PATTERN)) files[path] = decodeText(files[path] ?? "");
  return files;
}

/** Returns whether the open scene references a file with the same base name, ignoring case. */
function isReferencedByScene(path: string): boolean {
  const names = new Set<string>();
  mapFilePaths(project.peek().scene, (other) => {
    names.add(getBaseName(other).toLowerCase());
    return other;
  });
  return names.has(getBaseName(path).toLowerCase());
}

/** Assigns a .mat file to `owner`, and removes the non-texture scene values that would override the file's. */
function withMaterialFile(
  scene: Scene,
  owner: Owner,
  material: MaterialDescription,
  path: string,
  text: string,
): Scene {
  const tokens = new Set(text.split(/\W+/));
  const isSetByFile = ({ name, default: defaultValue }: PropertyDescription) =>
    typeof defaultValue !== "string" && tokens.has(name);
  const keys = ["Queue", "keywords", ...material.properties.filter(isSetByFile).map(({ name }) => name)];
  const sceneWithFile = applySetting(scene, { owner, key: "file" }, path);
  return keys.reduce((result, key) => applySetting(result, { owner, key }, undefined), sceneWithFile);
}

function withFont(scene: Scene, font: string): Scene {
  const isText = (value: JsonObject | null) => typeof value?.text === "string";
  return JSON.parse(JSON.stringify(scene), (_key, value) => (isText(value) ? { ...value, font } : value));
}

/**
 * Returns a scene transform that assigns an image to the selected object's first 2D texture, a .mat to its material
 * and a font to every text texture, and adds an object for each model. Files already in the scene are skipped.
 */
async function assignImportedAssets(newFiles: Files): Promise<(scene: Scene) => Scene> {
  const owner = getSharedMaterialOwner(project.peek().scene, selection.peek());
  const description = loadedScene.peek()?.description;
  const findUnreferenced = (pattern: RegExp) =>
    filterPaths(newFiles, pattern).filter((path) => !isReferencedByScene(path));
  const material = description && findMaterialDescription(description, { owner, key: "" });
  const textureProperty = material?.properties.find(({ type }) => type === "2d")?.name;
  const [[image], [materialPath], [font]] = [
    findUnreferenced(IMAGE_PATTERN),
    findUnreferenced(MATERIAL_PATTERN),
    findUnreferenced(FONT_PATTERN),
  ];
  const models = await Promise.all(
    findUnreferenced(MODEL_PATTERN).map(async (path) => ({ path, fit: await computeFitTransform(path, newFiles) })),
  );
  return (scene) => {
    let result = font ? withFont(scene, font) : scene;
    if (image && textureProperty) result = applySetting(result, { owner, key: textureProperty }, image);
    if (materialPath && material)
      result = withMaterialFile(result, owner, material, materialPath, decodeText(newFiles[materialPath] ?? ""));
    return models.reduce((current, { path, fit }) => addObject(current, path, fit), result);
  };
}

/** Adds files to the open project, replacing files of the same name. `shouldAssign` also uses them in the scene. */
export async function addToProject(incoming: Files, shouldAssign: boolean): Promise<void> {
  if (documentOrigin.peek()?.algorithm) {
    throw new Error(
      t(
        "An algorithm has no scene to add files to. Open a shader or a scene first.",
        "算法课程没有场景，无法添加文件。请先打开着色器或场景。",
      ),
    );
  }
  const resolveExistingPath = (path: string) =>
    Object.keys(project.peek().files).find((existing) => getBaseName(existing) === path) ?? path;
  const newFiles = Object.fromEntries(
    Object.entries(incoming).map(([path, content]) => [resolveExistingPath(path), content]),
  );
  const assignAssets = shouldAssign ? await assignImportedAssets(newFiles) : (scene: Scene) => scene;
  const current = project.peek();
  batch(() => {
    discardLastGoodFiles();
    editProject({ ...withScene(current, assignAssets(current.scene)), files: { ...current.files, ...newFiles } });
  });
  showNotification(t("Added {0}.", "已添加 {0}。", summarizePaths(Object.keys(newFiles))));
}

/** Opens the scene file or shader `entry` as a new document. */
export async function openEntryFile(entry: string, files: Files): Promise<void> {
  openProject(await readProject(entry, files), getBaseName(entry));
  if (SHADER_PATTERN.test(entry)) openSource(entry);
}

/** Opens a shader in a preview scene that uses the model, image and single .mat file imported with it. */
async function openShaderWithAssets(entry: string, files: Files): Promise<void> {
  const imported = await readProject(entry, files);
  const owner = { kind: "object", index: imported.scene.objects.findIndex((object) => !object.prop) } as const;
  const [[model], [image]] = [filterPaths(files, MODEL_PATTERN), filterPaths(files, IMAGE_PATTERN)];
  let { scene } = imported;
  if (owner.index >= 0 && model) {
    const fit = await computeFitTransform(model, files);
    const position = addScaled(fit.position, scene.objects[owner.index]?.position ?? [0, 0, 0], 1);
    const object = { ...scene.objects[owner.index], mesh: model, rotation: undefined, scale: fit.scale, position };
    scene = { ...scene, objects: scene.objects.with(owner.index, object) };
  }
  if (owner.index >= 0 && image && decodeText(files[entry] ?? "").includes("_MainTex")) {
    scene = applySetting(scene, { owner: getSharedMaterialOwner(scene, owner), key: "_MainTex" }, image);
  }
  const [materialPath, secondMaterialPath] = filterPaths(files, MATERIAL_PATTERN);
  if (owner.index >= 0 && materialPath && !secondMaterialPath)
    scene = applySetting(scene, { owner: getSharedMaterialOwner(scene, owner), key: "file" }, materialPath);
  openProject({ ...imported, scene }, getBaseName(entry));
  openSource(entry);
}

/** Opens the scene file or new shader in `incoming`, if any; otherwise adds the files to the open project. */
export async function openIncomingFiles(incoming: IncomingFiles): Promise<void> {
  const files = await readIncomingFiles(incoming);
  const scenes = filterPaths(files, /\.json$/i).sort((a, b) => a.split("/").length - b.split("/").length);
  const scene =
    scenes.find((path) => looksLikeScene(decodeText(files[path] ?? ""))) ??
    (scenes.length === Object.keys(files).length ? scenes[0] : undefined);
  // A shader that the open scene references is added to that project instead of opening a new one.
  const shaders = filterPaths(files, SHADER_PATTERN);
  if (scene) await openEntryFile(scene, files);
  else if (shaders[0] && !shaders.some(isReferencedByScene)) await openShaderWithAssets(shaders[0], files);
  else if (Object.keys(files).length > 0) await addToProject(files, true);
}
