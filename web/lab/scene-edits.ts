// Scene edits that add, remove and move objects and lights.
import { round } from "../widgets/dom.ts";
import {
  addScaled,
  computeAxes,
  computePivot,
  computeViewDepth,
  dot,
  resolveCamera,
  translateInViewPlane,
} from "../widgets/orbit.ts";
import { getBaseName } from "../widgets/project.ts";
import {
  applySetting,
  getLights,
  type Light,
  type LightType,
  type Owner,
  type Scene,
  type SceneObject,
  type Vector3,
} from "../widgets/scene.ts";
import { selection } from "./view-state.ts";

/** Returns how many objects use the named material of object `index`; 1 for an inline material. */
export function countMaterialUsers(scene: Scene, index: number): number {
  const name = scene.objects[index]?.material;
  return typeof name === "string" ? scene.objects.filter(({ material }) => material === name).length : 1;
}

/** Returns the material as the owner if several objects share it, so that an edit affects all of them, as in Unity. */
export function getSharedMaterialOwner(scene: Scene, owner: Owner): Owner {
  if (owner.kind !== "object" || countMaterialUsers(scene, owner.index) < 2) return owner;
  return { kind: "material", name: scene.objects[owner.index]?.material as string };
}

function makeUniqueName(baseName: string, existing: (SceneObject | Light)[]): string {
  let name = baseName;
  for (let suffix = 2; existing.some((other) => other.name === name); suffix++) name = `${baseName} ${suffix}`;
  return name;
}

/** Adds an object between the orbit pivot and the camera, with the selected object's material, and selects it. */
export function addObject(scene: Scene, mesh: string, fit?: { scale: Vector3; position: Vector3 }): Scene {
  const selected = selection.peek();
  const material = (selected.kind === "object" && scene.objects[selected.index]?.material) || { shader: "Diffuse" };
  const name = makeUniqueName(getBaseName(mesh).replace(/\.\w+$/, ""), scene.objects);
  const spawnPoint = addScaled(
    computePivot(scene),
    addScaled(resolveCamera(scene).position, computePivot(scene), -1),
    0.35,
  );
  const position = addScaled(spawnPoint, fit?.position ?? [0, 0, 0], 1);
  selection.value = { kind: "object", index: scene.objects.length };
  return { ...scene, objects: [...scene.objects, { name, mesh, material, ...fit, position }] };
}

/** Adds a light of the given `type` and selects it. */
export function addLight(scene: Scene, type: LightType): Scene {
  const lights = getLights(scene);
  const position = addScaled(computePivot(scene), [0, 2, -1], 1);
  const pose: Light = type === "directional" ? { rotation: [30, 120, 0] } : { position, rotation: [65, 0, 0] };
  selection.value = { kind: "light", index: lights.length };
  return { ...scene, lights: [...lights, { name: makeUniqueName(`${type} light`, lights), type, ...pose }] };
}

/** Removes an object or light and selects the camera. An object's children are reparented to its parent. */
export function removeFromScene(scene: Scene, { kind, index }: { kind: "object" | "light"; index: number }): Scene {
  selection.value = { kind: "camera" };
  if (kind === "light") return { ...scene, lights: getLights(scene).toSpliced(index, 1) };
  const { name, parent } = scene.objects[index] ?? {};
  const reparent = (object: SceneObject) =>
    name !== undefined && object.parent === name ? { ...object, parent } : object;
  return { ...scene, objects: scene.objects.toSpliced(index, 1).map(reparent) };
}

/** Returns the ancestors of `child`, root first. The length is bounded, in case the parents form a cycle. */
function getAncestors(scene: Scene, child: SceneObject | Light): SceneObject[] {
  const chain: SceneObject[] = [];
  for (let current = child; chain.length < scene.objects.length; ) {
    const parent = scene.objects.find(({ name }) => name !== undefined && name === current.parent);
    if (!parent) break;
    chain.unshift(parent);
    current = parent;
  }
  return chain;
}

/** Returns an object's scaled local axes in its parent's space. */
function computeScaledBasis({ rotation, scale }: SceneObject): Vector3[] {
  const { right, up, forward } = computeAxes((rotation as Vector3 | undefined) ?? [0, 0, 0]);
  return [right, up, forward].map((axis, index) =>
    addScaled([0, 0, 0], axis, Number([scale ?? 1].flat().at(Array.isArray(scale) ? index : 0))),
  );
}

/** Moves an object or light in the view plane, or rotates a directional light. Deltas are in viewport heights. */
export function dragSceneItem(scene: Scene, owner: Owner & { index: number }, deltaX: number, deltaY: number): Scene {
  const item = (owner.kind === "light" ? getLights(scene) : scene.objects)[owner.index];
  if (!item) return scene;
  if (owner.kind === "light" && (item.type ?? "directional") === "directional") {
    const rotation = addScaled((item.rotation as Vector3 | undefined) ?? [0, 0, 0], [-deltaY, -deltaX, 0], 180);
    return applySetting(scene, { owner, key: "rotation" }, rotation);
  }
  const ancestors = getAncestors(scene, item);
  const toParentSpace = (point: Vector3, parent: SceneObject) =>
    computeScaledBasis(parent).reduce(
      (sum, axis, index) => addScaled(sum, axis, point[index] ?? 0),
      parent.position ?? [0, 0, 0],
    );
  const toLocalSpace = (point: Vector3, parent: SceneObject) =>
    computeScaledBasis(parent).map((axis) =>
      round(dot(addScaled(point, parent.position ?? [0, 0, 0], -1), axis) / (dot(axis, axis) || 1), 4),
    ) as Vector3;
  const camera = resolveCamera(scene);
  const worldPosition = ancestors.reduceRight(toParentSpace, item.position ?? [0, 0, 0]);
  const target = translateInViewPlane(camera, worldPosition, computeViewDepth(camera, worldPosition), deltaX, deltaY);
  return applySetting(scene, { owner, key: "position" }, ancestors.reduce(toLocalSpace, target));
}
