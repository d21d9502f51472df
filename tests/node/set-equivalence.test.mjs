// A seeded property test: `set` gives the image of the same edit made in the scene file, and `null` undoes it.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { createRenderer } from "../../dist/node.js";
import { createSeededRandom, createTempDirectory, makeUnlitShader } from "../support/fixtures.mjs";

const SEEDS = [1, 2, 3];
const SEQUENCES_PER_SEED = 8;
const EDITS_PER_SEQUENCE = 4;

const renderer = await createRenderer({ threads: 1 });
after(() => renderer.dispose());

const FLAT_SHADER = makeUnlitShader();
/** Has the default light, a shared material, two materials on one object, a default material and `lookAt`. */
const SCENE = {
  size: [32, 24],
  camera: { position: [0, 2, -4], lookAt: [0, 0, 0] },
  materials: {
    shared: { shader: "Diffuse", properties: { _Color: "#40c080" }, state: { "0.Cull": "Back" } },
    glow: { source: FLAT_SHADER, state: { Blend: "One One", Queue: 3000 }, properties: { _Color: [0.3, 0, 0, 1] } },
  },
  objects: [
    { name: "left", mesh: "cube", material: "shared", position: [-0.8, 0, 0], scale: 1.2 },
    { name: "right", mesh: "sphere", material: ["shared", "glow"], position: [0.3, 0, 0.5], scale: 1.5 },
    { name: "back", mesh: "cube", position: [0, 0.4, 1.5], lookAt: [1, 0, 0] },
    { name: "floor", mesh: "plane", material: { shader: "Diffuse" }, position: [0, -0.7, 0] },
  ],
};

// The model: each edit mutates a copy of the file's JSON, as a user would in an editor.

const findObject = (json, name) => json.objects.find((object) => object.name === name);

/** Returns the materials of an object, after replacing those that another object uses with copies. */
function detachMaterials(json, name) {
  const object = findObject(json, name);
  const isShared = (reference) =>
    json.objects.some((other) => other !== object && [other.material].flat().includes(reference));
  object.material = [object.material ?? { shader: "Diffuse" }]
    .flat()
    .map((reference) => (isShared(reference) ? structuredClone(json.materials[reference]) : reference));
  return object.material.map((reference) => (typeof reference === "string" ? json.materials[reference] : reference));
}

function editMaterial(material, key, value) {
  if (key === "_Color") material.properties = { ...material.properties, _Color: value };
  else material.state = { ...material.state, [`0.${key}`]: undefined, [key]: value };
}

function editKey(owner, key, value) {
  if (key === "rotation") delete owner.lookAt;
  if (key === "lookAt") delete owner.rotation;
  owner[key] = value;
}

function getFirstLight(json) {
  json.lights ??= [{ rotation: [50, -30, 0] }];
  return json.lights[0];
}

const MATERIAL_VALUES = {
  ZTest: ["Always", "Greater"],
  ZWrite: ["Off"],
  Cull: ["Front"],
  ColorMask: ["G", "RB"],
  Queue: [1000, "Overlay"],
  _Color: ["#ff8800", [0, 0.2, 1, 1]],
};
const OBJECT_VALUES = {
  position: [[0.5, 0.6, -1]],
  rotation: [[20, 40, 0]],
  lookAt: [[3, 3, 0]],
  scale: [0.6, [1, 2, 0.5]],
  mesh: ["capsule"],
  active: [false],
  layer: [3],
  sortingOrder: [-1, 1],
  castShadows: [false, "shadowsOnly"],
  receiveShadows: [false],
};
const LIGHT_VALUES = {
  intensity: [1, 0.4],
  color: ["#f80"],
  rotation: [[20, 60, 0]],
  shadows: ["hard"],
  cullingMask: [[0]],
};
const CAMERA_VALUES = { fov: [35], rotation: [[20, 5, 0]], near: [3.9], background: ["#fff"], cullingMask: [[0]] };

/** Returns `[path, value, editFile]` for each value of each key. */
function listEdits(owner, valuesByKey, editFile) {
  return Object.entries(valuesByKey).flatMap(([key, values]) =>
    values.map((value) => [`${owner}.${key}`, value, (json) => editFile(json, key, value)]),
  );
}

const EDIT_GROUPS = [
  ...["left", "right", "back"].flatMap((name) => [
    listEdits(name, OBJECT_VALUES, (json, key, value) => editKey(findObject(json, name), key, value)),
    listEdits(name, MATERIAL_VALUES, (json, key, value) => {
      for (const material of detachMaterials(json, name)) editMaterial(material, key, value);
    }),
  ]),
  listEdits("shared", MATERIAL_VALUES, (json, key, value) => editMaterial(json.materials.shared, key, value)),
  listEdits("light", LIGHT_VALUES, (json, key, value) => editKey(getFirstLight(json), key, value)),
  listEdits("camera", CAMERA_VALUES, (json, key, value) => editKey(json.camera, key, value)),
  listEdits("scene", { ambient: ["#446"], fog: [{ density: 0.2 }] }, editKey),
  [
    ["camera.position[0]", 2, (json) => json.camera.position.splice(0, 1, 2)],
    ["floor.scale[0]", 0.2, (json) => editKey(findObject(json, "floor"), "scale", [0.2, 1, 1])],
    ["floor._Color[1]", 0, (json) => editMaterial(findObject(json, "floor").material, "_Color", [1, 0, 1, 1])],
  ],
];

const renderBuffers = async (scene) => {
  const { color, depth } = await scene.render({ buffers: ["color", "depth"] });
  return Buffer.concat([color, new Uint8Array(depth.buffer)]);
};

async function renderModel(edits) {
  const json = structuredClone(SCENE);
  for (const [, , editFile] of edits) editFile(json);
  const scene = await renderer.load(json);
  return renderBuffers(scene).finally(() => scene.dispose());
}

for (const seed of SEEDS) {
  test(`set matches the edited file, and null undoes it (seed ${seed})`, async (t) => {
    const random = createSeededRandom(seed);
    const pick = (items) => items[Math.floor(random() * items.length)];
    const directory = createTempDirectory(t, { "scene.json": JSON.stringify(SCENE, null, 1) });
    const scene = await renderer.load(seed % 2 === 0 ? SCENE : join(directory, "scene.json"));
    const original = await renderBuffers(scene);
    let changedCount = 0;
    for (let sequence = 0; sequence < SEQUENCES_PER_SEED; sequence++) {
      let edits = Array.from({ length: EDITS_PER_SEQUENCE }, () => pick(pick(EDIT_GROUPS)));
      const assertMatchesModel = async () => {
        const [actual, expected] = [await renderBuffers(scene), await renderModel(edits)];
        assert.ok(actual.equals(expected), JSON.stringify(edits));
        changedCount += Number(!actual.equals(original));
      };
      for (const [path, value] of edits) await scene.set({ [path]: value });
      await assertMatchesModel();
      const [undonePath] = pick(edits);
      await scene.set({ [undonePath]: null });
      edits = edits.filter(([path]) => path !== undonePath);
      await assertMatchesModel();
      await scene.set(Object.fromEntries([...edits.map(([path]) => [path, null]), [undonePath, null]]));
      assert.ok((await renderBuffers(scene)).equals(original), `undoing ${JSON.stringify(edits)}`);
    }
    assert.ok(changedCount > SEQUENCES_PER_SEED, "most edits must change the image");
  });
}
