// Checks the C++ scene reader and docs/scene.md against scene.schema.json. The reader's diagnostics list its keys and
// enumerations, so each list is compared in both directions.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { updateSchemaTables } from "../../tools/scene-docs.mjs";
import { definitions, listEnumValues, listProperties, resolveSchema } from "../../tools/scene-schema.mjs";
import { createTempDirectory } from "../support/fixtures.mjs";
import { collectDiagnostics, renderScene } from "../support/scenes.mjs";

const INVALID_NAME = "?";

/** For each object definition of the schema, a function that returns scene keys with `value` in that position. */
const EMBEDDERS = {
  scene: (value) => value,
  object: (object) => ({ objects: [object] }),
  bounds: (bounds) => EMBEDDERS.object({ bounds }),
  instance: (instance) => EMBEDDERS.object({ instances: [instance] }),
  instanceGrid: (instances) => EMBEDDERS.object({ instances }),
  mesh: (mesh) => EMBEDDERS.object({ mesh }),
  material: (material) => ({ materials: { material: { shader: "Unlit/Color", ...material } } }),
  renderState: (state) => EMBEDDERS.material({ state }),
  texture: (_Texture) => ({ globals: { _Texture } }),
  light: (light) => ({ lights: [light] }),
  camera: (camera) => ({ camera }),
  targetCamera: (camera) => ({ cameras: [camera] }),
  target: (target) => ({ targets: { target } }),
  effect: (effect) => ({ effects: [{ material: { shader: "Unlit/Color" }, ...effect }] }),
  gradient: (ambient) => ({ ambient }),
  fog: (fog) => ({ fog }),
  quality: (quality) => ({ quality }),
  objectKeyframe: (keyframe) => EMBEDDERS.object({ keyframes: [keyframe] }),
  materialKeyframe: (keyframe) => EMBEDDERS.material({ keyframes: [keyframe] }),
  lightKeyframe: (keyframe) => EMBEDDERS.light({ keyframes: [keyframe] }),
  cameraKeyframe: (keyframe) => EMBEDDERS.camera({ keyframes: [keyframe] }),
};

/** Loads `value` as the definition `name`, and returns the first diagnostic `id` that quotes `quotedText`. */
async function findDiagnostic(name, value, id, quotedText) {
  const diagnostics = await collectDiagnostics(EMBEDDERS[name](value));
  return diagnostics.find((diagnostic) => diagnostic.id === id && diagnostic.message.includes(`"${quotedText}"`));
}

/** Returns the sorted names that a diagnostic's hint lists. */
const parseListedNames = ({ hint }) => /: (.*)\.$/.exec(hint)[1].split(", ").sort();

/** Returns each key of each definition in EMBEDDERS, with the schemas of its alternatives. */
const listKeys = () =>
  Object.keys(EMBEDDERS).flatMap((name) =>
    listProperties(definitions[name]).map(([key, schema]) => ({
      name,
      key,
      alternatives: (schema.anyOf ?? [schema]).map(resolveSchema),
    })),
  );

test("the reader and the schema have the same keys, and require the same ones", async () => {
  const objectDefinitions = Object.keys(definitions).filter((name) => definitions[name].properties);
  assert.deepEqual(objectDefinitions.sort(), [...Object.keys(EMBEDDERS), "isosurface"].sort());
  for (const name of Object.keys(EMBEDDERS)) {
    const { properties, required = [] } = definitions[name];
    const unknownKey = await findDiagnostic(name, { [INVALID_NAME]: 0 }, "scene.unknown-key", INVALID_NAME);
    assert.deepEqual(parseListedNames(unknownKey), Object.keys(properties).sort(), name);
    for (const key of required) assert.ok(await findDiagnostic(name, {}, "scene.missing-key", key), `${name}.${key}`);
  }
});

test("the reader and the schema have the same enumerations", async () => {
  for (const { name, key, alternatives } of listKeys()) {
    const diagnostic = await findDiagnostic(name, { [key]: INVALID_NAME }, "scene.unknown-name", INVALID_NAME);
    const values = alternatives.flatMap((schema) => schema.enum ?? []).filter((value) => typeof value === "string");
    if (values.length > 0) {
      assert.deepEqual(parseListedNames(diagnostic), values.sort(), `${name}.${key}`);
    } else if (diagnostic) {
      // Only a reference to a material, a target or another named entity can be unknown without an enumeration.
      assert.match(diagnostic.message, /^unknown (material|object|shader|target) /, `${name}.${key}`);
    }
  }
  const unknownSample = await findDiagnostic("texture", "sample:?", "scene.unknown-name", "sample:?");
  assert.deepEqual(parseListedNames(unknownSample), listEnumValues(definitions.imagePath).sort());
});

test("the reader and the schema have the same numeric ranges", async () => {
  for (const { name, key, alternatives } of listKeys()) {
    const numeric = alternatives.find(({ type }) => type === "number" || type === "integer");
    // The ShaderLab parser validates the arguments of render state commands.
    if (!numeric || (name === "renderState" && key !== "Queue")) continue;
    const { type, minimum, exclusiveMinimum, maximum } = numeric;
    const step = type === "integer" ? 1 : 1e-4;
    const min = exclusiveMinimum === undefined ? minimum : exclusiveMinimum + step;
    // A camera's planes constrain each other, which the schema cannot express.
    const unbounded = key === "near" || key === "far" ? undefined : 1e6;
    const cases = [
      [min ?? -unbounded, true],
      [maximum ?? unbounded, true],
      [min - step, false],
      [maximum + step, false],
      [type === "integer" ? min + 0.5 : undefined, false],
    ];
    for (const [value, isValid] of cases.filter(([value]) => Number.isFinite(value))) {
      const diagnostic = await findDiagnostic(name, { [key]: value }, "scene.wrong-value", key);
      assert.equal(diagnostic === undefined, isValid, `${name}.${key} = ${value}`);
    }
  }
});

test("the isosurface reader and the schema have the same keys and enumerations", async (t) => {
  const base = createTempDirectory(t, { "volume.raw": "\0".repeat(8) });
  const listAlternatives = async (isosurface) => {
    const [{ message }] = await collectDiagnostics({ objects: [{ mesh: { isosurface } }] }, { base });
    return /\w+(?:, (?!got\b)\w+){2,}/.exec(message)[0].split(", ");
  };
  const { properties } = definitions.isosurface;
  assert.deepEqual((await listAlternatives({ field: INVALID_NAME })).sort(), properties.field.enum.toSorted());
  const sampleTypes = await listAlternatives({ file: "volume.raw", type: INVALID_NAME });
  assert.deepEqual(sampleTypes.sort(), properties.type.enum.toSorted());
  // The scene reader passes the contents of `file` as the algorithm's input "volume".
  const inputs = await listAlternatives({ file: "volume.raw", [INVALID_NAME]: 0 });
  const keys = inputs.map((input) => (input === "volume" ? "file" : input));
  assert.deepEqual(keys.sort(), Object.keys(properties).sort());
});

test("a scene that specifies the schema's defaults renders the same image as one that omits them", async () => {
  const makeScene = (complete) => {
    const _MainTex = complete("texture", { file: "sample:uv-grid", format: null, distanceField: null });
    const material = complete("material", { shader: "Diffuse", properties: { _MainTex } });
    return complete("scene", {
      camera: complete("camera", {}),
      ambient: complete("gradient", {}),
      fog: complete("fog", {}),
      quality: complete("quality", {}),
      lights: [
        complete("light", { rotation: [50, -30, 0], shadows: true }),
        complete("light", { type: "spot", position: [0, 0, -4] }),
      ],
      objects: [
        complete("object", { mesh: "sphere", material }),
        complete("object", { mesh: "plane", material, position: [0, -1, 0] }),
      ],
    });
  };
  const addDefaults = (name, value) => {
    const defaults = listProperties(definitions[name]).map(([key, schema]) => [key, schema.default]);
    return { ...Object.fromEntries(defaults), ...value };
  };
  const expected = await renderScene(makeScene((_, value) => value));
  const actual = await renderScene(makeScene(addDefaults));
  assert.deepEqual([actual.width, actual.height, actual.diagnostics], [expected.width, expected.height, []]);
  assert.equal(Buffer.compare(actual.color, expected.color), 0);
});

const manual = readFileSync(new URL("../../docs/scene.md", import.meta.url), "utf8");

test("the manual's tables are current; `npm run update-scene-docs` regenerates them", () => {
  assert.equal(manual, updateSchemaTables(manual));
});

test("the manual's first example renders without diagnostics", async () => {
  const frame = await renderScene(JSON.parse(/```json\n(.*?)```/s.exec(manual)[1]), { size: [64, 36], stats: true });
  assert.deepEqual([frame.diagnostics, frame.stats.draws], [[], 2]);
});
