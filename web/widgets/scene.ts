// Reads and edits a scene's JSON through property paths: "hero.1.ZTest", "hero._Color", "camera.position[1]".
// Edits are immutable: each returns a new scene that shares its unchanged subtrees with the argument.

import type { MaterialDescription, RenderStateCommand, SceneDescription } from "../engine/protocol.ts";
import type { CameraJson, LightJson, MaterialJson, ObjectJson, SceneJson, Vector3 } from "../engine/scene-json.ts";
import {
  CAMERA_DEFAULTS,
  CAMERA_KEYS,
  FREE_TEXT_KEYS,
  LIGHT_DEFAULTS,
  LIGHT_KEYS,
  MATERIAL_KEYS,
  OBJECT_DEFAULTS,
  OBJECT_KEYS,
  RENDER_STATE_COMMANDS,
  SCENE_DEFAULTS,
  SCENE_KEYS,
} from "../generated/scene-constants.ts";
import { parseHexColor } from "./color.ts";
import { formatSuggestion } from "./suggestion.ts";

export type { RenderStateCommand, Vector3 };
export type JsonValue = null | boolean | number | string | JsonValue[] | JsonObject;
export interface JsonObject {
  [key: string]: JsonValue | undefined;
}

/** A part of a scene that has not been validated. The keys `Key`, which editors read, have the schema's types. */
type Editable<Json, Key extends keyof Json> = JsonObject & { [Name in Key]?: NonNullable<Json[Name]> };

export type Material = Editable<MaterialJson, "shader" | "source"> & { state?: JsonObject; properties?: JsonObject };
export type SceneObject = Editable<ObjectJson, "name" | "position" | "parent"> & { material?: string | Material };
export type Light = Editable<LightJson, "name" | "type" | "position" | "rotation">;
export type LightType = NonNullable<LightJson["type"]>;
export type Camera = Editable<CameraJson, "position" | "rotation" | "fov" | "orthographicSize">;
export type Scene = Editable<SceneJson, "size" | "time"> & {
  camera?: Camera;
  lights?: Light[];
  materials?: Record<string, Material>;
  objects: SceneObject[];
};

/** Returns whether `value` has the structure that editing requires. The engine validates the rest. */
export function isScene(value: unknown): value is Scene {
  const isObject = (item: unknown) => typeof item === "object" && item !== null && !Array.isArray(item);
  const isObjectArray = (list: unknown) => Array.isArray(list) && list.every(isObject);
  return isObject(value) && isObjectArray((value as Scene).objects) && isObjectArray((value as Scene).lights ?? []);
}

/** Distinguishes a scene file, even one with syntax errors, from other JSON files. */
export const looksLikeScene = (text: string) => /"objects"\s*:\s*\[/.test(text);

/** The number of object names that the error for an invalid property path lists. */
const MAX_LISTED_NAMES = 12;

/** The part of a scene that a property path starts from. */
export type Owner =
  { kind: "object" | "light"; index: number } | { kind: "material"; name: string } | { kind: "camera" | "scene" };

export interface PropertyPath {
  owner: Owner;
  /** A render state command, a shader property, or a key of the owner in the scene file. */
  key: string;
  /** For a render state command: the zero-based pass index, or undefined for all passes. */
  pass?: number;
  /** For a vector: the component index, or undefined for the entire vector. */
  component?: number;
}

/** Returns the render state command that matches `key`, ignoring case. */
export function findRenderStateCommand(key: string): RenderStateCommand | undefined {
  return RENDER_STATE_COMMANDS.find((command) => command.toLowerCase() === key.toLowerCase());
}

const DEFAULT_LIGHT: Light = { type: "directional", rotation: [50, -30, 0] };

/** Returns the scene's lights, or the default light if it has no `lights` key. */
export const getLights = (scene: Scene): Light[] => scene.lights ?? [DEFAULT_LIGHT];

/** The keys that each kind of owner has in a scene file, and their defaults. */
const OWNER_SCHEMAS: Record<Owner["kind"], { keys: readonly string[]; defaults: JsonObject }> = {
  object: { keys: OBJECT_KEYS, defaults: OBJECT_DEFAULTS },
  material: { keys: MATERIAL_KEYS, defaults: {} },
  light: { keys: LIGHT_KEYS, defaults: LIGHT_DEFAULTS },
  camera: { keys: CAMERA_KEYS, defaults: CAMERA_DEFAULTS },
  scene: { keys: SCENE_KEYS, defaults: SCENE_DEFAULTS },
};

/** Maps a key to the one that it is mutually exclusive with, which setting it removes. */
const EXCLUDED_KEYS = new Map([
  ["rotation", "lookAt"],
  ["lookAt", "rotation"],
  ["shader", "source"],
  ["source", "shader"],
]);

/** Resolves `name` to an object, a material or a light, in that order; else "light" (the first), "camera" or "scene". */
function findOwner(scene: Scene, name: string): Owner | undefined {
  const findIndex = (kind: string, items: (SceneObject | Light)[]) =>
    items.findIndex((item, index) => (item.name ?? `${kind} ${index}`) === name);
  const object = findIndex("object", scene.objects);
  if (object >= 0) return { kind: "object", index: object };
  if (Object.hasOwn(scene.materials ?? {}, name)) return { kind: "material", name };
  const lights = getLights(scene);
  const light = findIndex("light", lights);
  if (light >= 0 || (name === "light" && lights.length > 0)) return { kind: "light", index: Math.max(light, 0) };
  return name === "camera" || name === "scene" ? { kind: name } : undefined;
}

/**
 * Parses `owner[.pass].key[[component]]`. The owner's name may contain dots. Throws if the owner does not exist, or
 * cannot have the key, the pass or the component.
 */
export function parsePropertyPath(scene: Scene, text: string): PropertyPath {
  const createError = (reason: string) => new Error(`invalid property path "${text}": ${reason}`);
  const [, prefix = "", key = "", component] = /^(.*)\.([^.[]+)(?:\[(\d)\])?$/.exec(text) ?? [];
  const [, name, pass] = /^(.*)\.(\d+)$/.exec(prefix) ?? [];
  const exactOwner = findOwner(scene, prefix);
  const owner = exactOwner ?? (name === undefined ? undefined : findOwner(scene, name));
  if (!owner) {
    if (prefix === "light") throw createError("the scene has no lights");
    const names = scene.objects.slice(0, MAX_LISTED_NAMES).map((object, index) => object.name ?? `object ${index}`);
    throw createError(
      `expected owner.key or owner.pass.key with an existing owner. The objects are: ${names.join(", ")}.`,
    );
  }
  const { keys } = OWNER_SCHEMAS[owner.kind];
  if (owner.kind !== "object" && owner.kind !== "material" && !keys.includes(key)) {
    throw createError(`a ${owner.kind} has no key "${key}"${formatSuggestion(key, keys)}`);
  }
  const command = findRenderStateCommand(key);
  if (!exactOwner && (!command || command === "Queue")) {
    throw createError(`"${key}" cannot be set per pass${command ? "" : formatSuggestion(key, RENDER_STATE_COMMANDS)}`);
  }
  if (command && component) throw createError(`${command} has no components`);
  return {
    owner,
    key: command ?? key,
    pass: exactOwner ? undefined : Number(pass),
    component: component === undefined ? undefined : Number(component),
  };
}

type JsonPath = (string | number)[];

function getAtPath(root: JsonValue | undefined, path: JsonPath): JsonValue | undefined {
  return path.reduce((value, key) => (value as JsonObject | undefined)?.[key], root);
}

function setAtPath(
  root: JsonValue | undefined,
  [key, ...rest]: JsonPath,
  value: JsonValue | undefined,
): JsonValue | undefined {
  if (key === undefined) return value;
  const child = setAtPath(getAtPath(root, [key]), rest, value);
  if (typeof key === "number") return Object.assign(Array.isArray(root) ? [...root] : [], { [key]: child });
  const entries = Object.entries({ ...(root as JsonObject), [key]: child });
  return Object.fromEntries(entries.filter(([, entryValue]) => entryValue !== undefined));
}

/** Returns the JSON path of each material reference of the object at `index`. One without any has an empty slot. */
function listMaterialSlots(scene: Scene, index: number): [JsonPath, ...JsonPath[]] {
  const path = ["objects", index, "material"];
  const references = getAtPath(scene, path);
  if (!Array.isArray(references)) return [path];
  return [[...path, 0], ...references.slice(1).map((_, slot) => [...path, slot + 1])];
}

/** Returns the JSON path of the material in `slot`, resolving a reference by name. */
function resolveMaterialSlot(scene: Scene, slot: JsonPath): JsonPath {
  const reference = getAtPath(scene, slot);
  return typeof reference === "string" ? ["materials", reference] : slot;
}

/** Returns the first material of the object at `index`, resolving a reference by name. */
export function getObjectMaterial(scene: Scene, index: number): Material | undefined {
  return getAtPath(scene, resolveMaterialSlot(scene, listMaterialSlots(scene, index)[0])) as Material | undefined;
}

/** The engine's descriptions of an owner's materials, in the order of its slots. Empty if they are unknown. */
export type OwnerMaterials = readonly (MaterialDescription | undefined)[];

/** Returns the descriptions of the materials that `owner` uses, or is. */
export function findOwnerMaterials(description: SceneDescription | undefined, owner: Owner): OwnerMaterials {
  if (!description) return [];
  if (owner.kind === "material") return [description.materials.find(({ name }) => name === owner.name)];
  const indices = owner.kind === "object" ? description.objects[owner.index]?.materials : undefined;
  return indices?.map((index) => description.materials[index]) ?? [];
}

const findProperty = (material: MaterialDescription | undefined, key: string) =>
  material?.properties.find(({ name }) => name === key);

/** Returns whether `propertyPath` refers to an object's materials, rather than to the object itself. */
function isInObjectMaterial(scene: Scene, { owner, key }: PropertyPath): boolean {
  if (owner.kind !== "object" || OBJECT_KEYS.includes(key)) return false;
  return (getAtPath(scene, ["objects", owner.index, "properties", key]) ?? null) === null;
}

/** Returns the JSON path of the owner, or of its first material if that holds the key. */
function getContainerPath(scene: Scene, propertyPath: PropertyPath): JsonPath {
  const { owner } = propertyPath;
  if (owner.kind === "material") return ["materials", owner.name];
  if (owner.kind === "light") return ["lights", owner.index];
  if (owner.kind !== "object") return owner.kind === "camera" ? ["camera"] : [];
  return isInObjectMaterial(scene, propertyPath)
    ? resolveMaterialSlot(scene, listMaterialSlots(scene, owner.index)[0])
    : ["objects", owner.index];
}

/** Returns the object at `getContainerPath`, which is empty if the scene omits it. */
function getContainer(scene: Scene, propertyPath: PropertyPath): JsonObject {
  return (getAtPath({ ...scene, lights: getLights(scene) }, getContainerPath(scene, propertyPath)) ?? {}) as JsonObject;
}

/** Returns whether `propertyPath` refers to a shader property, rather than a render state command or a scene key. */
export function isShaderProperty({ owner, key }: PropertyPath): boolean {
  if (owner.kind !== "object" && owner.kind !== "material") return false;
  return !findRenderStateCommand(key) && !MATERIAL_KEYS.includes(key) && !OWNER_SCHEMAS[owner.kind].keys.includes(key);
}

function getPathInContainer(container: JsonObject, propertyPath: PropertyPath): JsonPath {
  const { key, pass } = propertyPath;
  if (!findRenderStateCommand(key)) return isShaderProperty(propertyPath) ? ["properties", key] : [key];
  const name = pass === undefined ? key : `${pass}.${key}`;
  const existingKey = Object.keys(container.state ?? {}).find((other) => other.toLowerCase() === name.toLowerCase());
  return key === "Queue" && !existingKey ? ["queue"] : ["state", existingKey ?? name];
}

/** Returns the Euler angles, in degrees, that rotate +Z from `position` toward `target`. */
export function computeLookRotation(position: Vector3, target: Vector3): Vector3 {
  const [x, y, z] = target.map((value, axis) => value - (position[axis] ?? 0)) as Vector3;
  return [Math.atan2(-y, Math.hypot(x, z)), Math.atan2(x, z), 0].map((angle) => angle / (Math.PI / 180)) as Vector3;
}

/** Returns the value that applies while `container` omits the key, or undefined if that is unknown. */
function getDefaultValue(container: JsonObject, propertyPath: PropertyPath, material: MaterialDescription | undefined) {
  const { owner, key } = propertyPath;
  if (isShaderProperty(propertyPath)) {
    const property = findProperty(material, key);
    // Only the effective value includes that of a .mat file.
    return container.file ? property?.value : property?.default;
  }
  const { defaults } = OWNER_SCHEMAS[owner.kind];
  return key === "rotation" && Array.isArray(container.lookAt)
    ? computeLookRotation((container.position ?? defaults.position) as Vector3, container.lookAt as Vector3)
    : defaults[key];
}

/** Expands a uniform scale or a hexadecimal color to its components. Returns undefined for any other non-array. */
function toComponents(key: string, value: JsonValue | undefined): JsonValue[] | undefined {
  if (typeof value === "number" && key === "scale") return [value, value, value];
  if (typeof value === "string" && value.startsWith("#")) return parseHexColor(value);
  return Array.isArray(value) ? value : undefined;
}

function selectComponent({ key, component }: PropertyPath, value: JsonValue | undefined): JsonValue | undefined {
  return component === undefined ? value : toComponents(key, value)?.[component];
}

/** Returns the value at `propertyPath`, or undefined if the scene file does not set it. */
export function readSetting(scene: Scene, propertyPath: PropertyPath): JsonValue | undefined {
  const container = getContainer(scene, propertyPath);
  return selectComponent(propertyPath, getAtPath(container, getPathInContainer(container, propertyPath)));
}

/** Returns the value that applies if the scene file does not set `propertyPath`, or undefined if there is none. */
export function readDefaultSetting(
  scene: Scene,
  propertyPath: PropertyPath,
  materials: OwnerMaterials,
): JsonValue | undefined {
  return selectComponent(propertyPath, getDefaultValue(getContainer(scene, propertyPath), propertyPath, materials[0]));
}

/** Returns the vector `current` with one component replaced. An undefined `value` restores that of `defaultVector`. */
function replaceComponent(
  { key, component = 0 }: PropertyPath,
  current: JsonValue | undefined,
  defaultVector: JsonValue | undefined,
  value: JsonValue | undefined,
): JsonValue | undefined {
  if (current === undefined && value === undefined) return undefined;
  const defaults = toComponents(key, defaultVector) ?? [];
  const given = toComponents(key, current) ?? defaults;
  // A color may omit its alpha, and a Vector property its z and w.
  const length = Math.max(given.length, defaults.length);
  if (component >= length) {
    const reason =
      length > 0 ? `it has ${length} components` : "its other components are unknown; set the entire value";
    throw new Error(`cannot set ${key}[${component}]: ${reason}`);
  }
  const components = Array.from({ length: Math.max(given.length, component + 1) }, (_, index) => given[index] ?? 0);
  return components.with(component, value ?? defaults[component] ?? 0);
}

/** Returns `container` with `setting` stored in it, or `container` itself if that changes nothing. */
function editContainer(
  container: JsonObject,
  propertyPath: PropertyPath,
  setting: JsonValue | undefined,
  material: MaterialDescription | undefined,
): JsonObject {
  const { key, pass, component } = propertyPath;
  const path = getPathInContainer(container, propertyPath);
  const value =
    component === undefined
      ? setting
      : replaceComponent(
          propertyPath,
          getAtPath(container, path) ?? undefined,
          getDefaultValue(container, propertyPath, material),
          setting,
        );
  const store = (edited: JsonObject, target: JsonPath, stored: JsonValue | undefined) =>
    getAtPath(edited, target) === stored ? edited : (setAtPath(edited, target, stored) as JsonObject);
  const conflictingPaths: JsonPath[] = [];
  if (value !== undefined && EXCLUDED_KEYS.has(key)) conflictingPaths.push([EXCLUDED_KEYS.get(key) as string]);
  if (value !== undefined && path[0] === "state" && pass === undefined) {
    // Setting a command for all passes also removes its per-pass overrides, which would take precedence.
    const isPassOverride = (name: string) => findRenderStateCommand(/^\d+\.(.*)/.exec(name)?.[1] ?? "") === key;
    conflictingPaths.push(
      ...Object.keys(container.state ?? {})
        .filter(isPassOverride)
        .map((name) => ["state", name]),
    );
  }
  return conflictingPaths.reduce((edited, other) => store(edited, other, undefined), store(container, path, value));
}

/** Returns whether anything but the object at `index` references the material `name`. */
function isMaterialShared(scene: Scene, name: string, index: number): boolean {
  const toArray = (value: JsonValue | undefined) => [value ?? []].flat() as JsonObject[];
  const cameras = [...toArray(scene.camera), ...toArray(scene.cameras)];
  const effects = [scene, ...cameras].flatMap((owner) => toArray(owner.effects));
  const references = [
    scene.skybox,
    ...cameras.map(({ replacement }) => replacement),
    ...[...scene.objects.toSpliced(index, 1), ...effects].map(({ material }) => material),
  ];
  return references.flat().includes(name);
}

/** Edits each material of the object at `index` that has the pass or the property, or all of them if none has it. */
function editObjectMaterials(
  scene: Scene,
  index: number,
  propertyPath: PropertyPath,
  value: JsonValue | undefined,
  materials: OwnerMaterials,
): Scene {
  const { key, pass } = propertyPath;
  const hasKey = (material: MaterialDescription | undefined) =>
    pass === undefined ? isShaderProperty(propertyPath) && findProperty(material, key) : material?.passes[pass];
  return listMaterialSlots(scene, index).reduce((edited, slot, slotIndex) => {
    if (!hasKey(materials[slotIndex]) && materials.some(hasKey)) return edited;
    const reference = getAtPath(edited, slot);
    const path = resolveMaterialSlot(edited, slot);
    const material = (getAtPath(edited, path) ?? { shader: "Diffuse" }) as JsonObject;
    const editedMaterial = editContainer(material, propertyPath, value, materials[slotIndex]);
    if (editedMaterial === material) return edited;
    // The object gets its own copy of a shared material, as with Unity's `renderer.material`.
    const isShared = typeof reference === "string" && isMaterialShared(edited, reference, index);
    return setAtPath(edited, isShared ? slot : path, editedMaterial) as Scene;
  }, scene);
}

/**
 * Returns `scene` with `setting` stored at `propertyPath`. `undefined` or `null` removes the key. Throws if the path has
 * a component of a shader property whose value neither the scene nor `materials` provides.
 */
export function applySetting(
  scene: Scene,
  propertyPath: PropertyPath,
  setting: JsonValue | undefined,
  materials: OwnerMaterials = [],
): Scene {
  const { owner } = propertyPath;
  const value = setting ?? undefined;
  if (owner.kind === "object" && isInObjectMaterial(scene, propertyPath)) {
    return editObjectMaterials(scene, owner.index, propertyPath, value, materials);
  }
  const container = getContainer(scene, propertyPath);
  const edited = editContainer(container, propertyPath, value, materials[0]);
  if (edited === container) return scene;
  const explicitScene = owner.kind === "light" ? { ...scene, lights: getLights(scene) } : scene;
  return setAtPath(explicitScene, getContainerPath(scene, propertyPath), edited) as Scene;
}

/** The keys that a path to an object or a material can have, other than shader properties. */
export const RESERVED_KEYS = [...RENDER_STATE_COMMANDS, ...OBJECT_KEYS, ...MATERIAL_KEYS];

/** Returns the error for the path `text`, whose key is neither reserved nor a property of one of `materials`. */
export function createUnknownKeyError(text: string, { key }: PropertyPath, materials: OwnerMaterials): Error {
  const properties = materials.flatMap((material) => material?.properties.map(({ name }) => name) ?? []);
  const suggestion = formatSuggestion(key, [...RESERVED_KEYS, ...properties]);
  return new Error(
    `invalid property path "${text}": "${key}" is not a render state, a key of the scene file or a property of the shader${suggestion}`,
  );
}

/** A parsed entry of the settings. */
export interface Edit {
  text: string;
  path: PropertyPath;
  value: JsonValue | undefined;
  materials: OwnerMaterials;
}

/** The keys that can change which shader a material slot has, and so invalidate a description's materials. */
const SHADER_SELECTING_KEYS = ["shader", "source", "material", "materials", "objects"];

/**
 * Applies `settings`, such as `{ "green.ZTest": "Always" }`, in order. Throws if a path is invalid. `description` is
 * that of `scene`, if it has been loaded. `applyEdit` returns the scene after one edit.
 */
export function applySettings(
  scene: Scene,
  settings: JsonObject,
  description?: SceneDescription,
  applyEdit = (edited: Scene, { path, value, materials }: Edit) => applySetting(edited, path, value, materials),
): Scene {
  let validDescription = description;
  return Object.entries(settings).reduce((edited, [text, value]) => {
    const path = parsePropertyPath(edited, text);
    const materials = findOwnerMaterials(validDescription, path.owner);
    // The engine would read the string of an undeclared uniform, unless it is a color, as the path of a texture.
    const isWord = typeof value === "string" && !/^#|^sample:|\.[a-z]\w*$/i.test(value);
    const isDeclared =
      materials.length > 0 ? materials.some((material) => findProperty(material, path.key)) : path.key.startsWith("_");
    if (isWord && isShaderProperty(path) && !isDeclared) throw createUnknownKeyError(text, path, materials);
    if (SHADER_SELECTING_KEYS.includes(path.key)) validDescription = undefined;
    return applyEdit(edited, { text, path, value, materials });
  }, scene);
}

const FILE_EXTENSION_PATTERN = /\.(shader|mat|png|jpe?g|tga|bmp|hdr|psd|obj|glb|gltf|ttf|otf|raw)$/i;

/** Returns a deep copy of a scene, or of a subtree of one, with `rename` applied to every file path. */
export function mapFilePaths<Part>(scene: Part, rename: (path: string) => string): Part {
  const isPath = (key: string, value: unknown): value is string =>
    typeof value === "string" && !FREE_TEXT_KEYS.includes(key) && FILE_EXTENSION_PATTERN.test(value);
  return JSON.parse(JSON.stringify(scene), (key, value) => (isPath(key, value) ? rename(value) : value));
}
