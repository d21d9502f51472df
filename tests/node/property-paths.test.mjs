// Tests scene edits through property paths, camera orbiting, and comment preservation in scene text.
import assert from "node:assert/strict";
import { test } from "node:test";
import { importSources } from "../support/sources.mjs";

const modules = ["widgets/scene", "widgets/orbit", "widgets/lesson", "lab/scene-text"];
const {
  mapFilePaths,
  OrbitController,
  parsePropertyPath,
  parseScene,
  computeSceneAtStep,
  withScene,
  applySettings,
  readDefaultSetting,
} = await importSources(...modules);

const SCENE = {
  materials: { shared: { shader: "A.shader", state: { "1.ztest": "Less" } } },
  objects: [
    { name: "a", material: "shared", scale: 2 },
    { name: "Cube.001", material: "shared" },
  ],
};

test("an owner name may contain dots and digits, and the error for an unknown owner lists the objects", () => {
  const owner = { kind: "object", index: 1 };
  assert.deepEqual(parsePropertyPath(SCENE, "Cube.001.ztest"), {
    owner,
    key: "ZTest",
    pass: undefined,
    component: undefined,
  });
  assert.equal(parsePropertyPath(SCENE, "Cube.001.1.ZTest").pass, 1);
  assert.throws(() => parsePropertyPath(SCENE, "b.ZTest"), /a, Cube\.001/);
});

test("a setting through an object changes neither the shared material nor the input scene", () => {
  const before = structuredClone(SCENE);
  const { objects, materials } = applySettings(SCENE, { "a.ZTest": "Always", "a.scale[1]": 5 });
  assert.deepEqual(objects[0], {
    name: "a",
    material: { shader: "A.shader", state: { ZTest: "Always" } },
    scale: [2, 5, 2],
  });
  assert.deepEqual([materials, SCENE], [before.materials, before]);
  assert.deepEqual(applySettings(SCENE, { "shared.1.ZTest": null }).materials.shared.state, {});
});

test("every key of an object or a material is addressable, and any other key is a shader property", () => {
  const settings = { "a.castShadows": false, "a.layer": 3, "shared.wrapMode": "clamp", "shared._Layer": 1 };
  const { objects, materials } = applySettings(SCENE, settings);
  assert.deepEqual(objects[0], { ...SCENE.objects[0], castShadows: false, layer: 3 });
  assert.deepEqual(materials.shared, { ...SCENE.materials.shared, wrapMode: "clamp", properties: { _Layer: 1 } });
});

test("mapFilePaths renames files, but not object names that look like files", () => {
  const scene = { objects: [{ name: "a.obj", mesh: "a.obj" }], cameras: [{ parent: "a.obj", mirror: "a.obj" }] };
  const renamed = mapFilePaths(scene, (path) => `models/${path}`);
  assert.deepEqual(renamed, { ...scene, objects: [{ name: "a.obj", mesh: "models/a.obj" }] });
});

test("changing step resets the settings of other steps and controls, and preserves the user's other edits", () => {
  const lesson = {
    controls: ["shared.Cull", { address: "shared._Text", keep: true }],
    steps: [{ set: { "shared.Queue": "Overlay" } }, { set: { "shared._Width": 2 } }],
  };
  const edited = applySettings(computeSceneAtStep(lesson, 0, SCENE), {
    "shared.Cull": "Off",
    "shared._Text": 1,
    "a.scale": 3,
  });
  assert.deepEqual(
    computeSceneAtStep(lesson, 1, SCENE, edited),
    applySettings(SCENE, { "shared._Text": 1, "shared._Width": 2, "a.scale": 3 }),
  );
});

test("orbiting by 90 degrees moves a lookAt camera onto the X axis", () => {
  const scene = { camera: { position: [0, 0, -4], lookAt: [0, 0, 0] }, objects: [{}] };
  const { position, rotation, lookAt } = new OrbitController().rotate(scene, 0.5, 0).camera;
  assert.deepEqual([position.map((value) => value + 0), rotation[1], lookAt], [[-4, 0, 0], 90, undefined]);
});

test("an edit preserves comments in the scene text, and leaves text with syntax errors unchanged", () => {
  const sceneText = `// Mine.\n${JSON.stringify(SCENE).replace('"scale"', '/* Twice. */ "scale"')}`;
  const scene = applySettings(SCENE, { "a.scale": 3, "shared._Color": [1, 0, 0], "shared.1.ZTest": null });
  const patched = withScene({ scene: SCENE, sceneText }, scene).sceneText;
  assert.match(patched, /\/\/ Mine\..*\/\* Twice\. \*\//s);
  assert.equal(JSON.stringify(parseScene(patched)), JSON.stringify(scene));
  assert.equal(withScene({ scene: SCENE, sceneText: "{ oops" }, scene).sceneText, "{ oops");
});

test("a key that the scene omits has the schema's default, also in the other components of an edited vector", () => {
  const readDefault = (text) => readDefaultSetting(SCENE, parsePropertyPath(SCENE, text), []);
  const paths = ["camera.fov", "camera.position[2]", "light.intensity", "a.castShadows", "Cube.001.scale[1]"];
  assert.deepEqual(paths.map(readDefault), [60, -10, 1, true, 1]);
  const { camera, lights } = applySettings(SCENE, { "camera.position[0]": 3, "light.color[2]": 0 });
  assert.deepEqual(
    [camera.position, lights[0].color, lights[0].rotation],
    [
      [3, 1, -10],
      [1, 1, 0],
      [50, -30, 0],
    ],
  );
});
