// Type-checks programs against the built package as a Node user would: strict, with no DOM library or skipLibCheck.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createTempDirectory, runProgram } from "../support/fixtures.mjs";
import { projectRoot } from "../support/server.mjs";

const COMPILER_OPTIONS = {
  strict: true,
  exactOptionalPropertyTypes: true,
  skipLibCheck: false,
  noEmit: true,
  module: "nodenext",
  target: "es2023",
  lib: ["es2023"],
  types: ["node"],
};

const PRELUDE = 'import { createRenderer } from "fragscope"; const renderer = await createRenderer();';

/** Type-checks `sources`, which maps module names to TypeScript, and returns tsc's errors. */
async function typeCheck(t, sources) {
  const files = Object.entries(sources).map(([name, source]) => [`${name}.mts`, source]);
  const cwd = createTempDirectory(t, {
    ...Object.fromEntries(files),
    "tsconfig.json": { compilerOptions: COMPILER_OPTIONS },
  });
  mkdirSync(join(cwd, "node_modules/@types"), { recursive: true });
  symlinkSync(projectRoot, join(cwd, "node_modules/fragscope"));
  symlinkSync(join(projectRoot, "node_modules/@types/node"), join(cwd, "node_modules/@types/node"));
  const { status, stdout, stderr } = await runProgram(join(projectRoot, "node_modules/.bin/tsc"), [], { cwd });
  // An error's continuation lines are indented.
  const errors = stdout.split(/\n(?=\S)/).filter((error) => error.trim());
  assert.equal(status === 0, errors.length === 0, stderr);
  return errors;
}

/** Returns a program that passes each of `scenes`, which are expressions, to `renderer.load`. */
const makeLoadProgram = (scenes) => [PRELUDE, ...scenes.map((scene) => `await renderer.load(${scene});`)].join("\n");

/** Returns the contents of the files under `directory` whose names end in `extension`. */
const readFiles = (directory, extension) =>
  readdirSync(join(projectRoot, directory), { recursive: true })
    .filter((name) => name.endsWith(extension))
    .map((name) => readFileSync(join(projectRoot, directory, name), "utf8"));

/** Returns the manual's fenced code blocks in `language`. */
function findCodeBlocks(language) {
  const pages = [readFileSync(join(projectRoot, "README.md"), "utf8"), ...readFiles("docs", ".md")];
  const pattern = new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\`$`, "gms");
  return pages.flatMap((page) => [...page.matchAll(pattern)].map(([, text]) => text));
}

test("the types accept every scene in the manual and the repository, and the manual's programs", async (t) => {
  // A block that starts with a key is an excerpt of a scene's top level.
  const documented = findCodeBlocks("json")
    .map((text) => (text.startsWith('"') ? `{ "objects": [], ${text} }` : text))
    .filter((text) => text.includes('"objects"'));
  const sceneGroups = {
    docs: documented,
    examples: readFiles("examples", ".json"),
    lessons: readFiles("assets/scenes", ".json"),
    tests: readFiles("tests/scenes", ".json"),
  };
  const programs = findCodeBlocks("js").filter((text) => text.includes('from "fragscope"'));
  for (const group of [...Object.values(sceneGroups), programs]) assert.ok(group.length > 1);
  const sources = [
    ...Object.entries(sceneGroups).map(([name, scenes]) => [name, makeLoadProgram(scenes)]),
    ...programs.map((program, index) => [`program-${index}`, program]),
  ];
  assert.deepEqual(await typeCheck(t, Object.fromEntries(sources)), []);
});

test("the types accept each alternative form of a value, and every public type name resolves", async (t) => {
  const forms = makeLoadProgram([
    '{ objects: [{ mesh: "cube", scale: 2, bounds: 3 }] }',
    "{ objects: [{ mesh: { positions: new Float32Array(9), indices: new Uint16Array(3), uvs: [0, 0] } }] }",
    '{ objects: [{ mesh: await renderer.isosurface({ field: "gyroid" }) }] }',
    '{ objects: [{ mesh: "a.glb", material: ["skin", { shader: "Standard", keywords: "FOG" }] }] }',
    '{ objects: [], ambient: { sky: "#8cf", equator: [0.5, 0.5, 0.5], ground: [0, 0, 0, 1] } }',
    '{ objects: [], ambient: "skybox", skybox: true, fog: null, camera: undefined }',
    '{ objects: [], materials: { a: { state: { "1.ZWrite": false, Offset: [-1, -1], Stencil: { Ref: 1 } } } } }',
    '{ objects: [], globals: { _Rows: [[1, 0], [0, 1]], _Tints: ["#f00"], _Tex: { target: "glow" }, _On: true } }',
  ]);
  const names = `import type {
      AlgorithmInputs, AlgorithmRun, BufferName, CameraPose, Diagnostic, Frame, FrameStats, History, HistoryEvent,
      Isosurface, LessonEntry, LoadOptions, MaterialJson, MeshJson, ObjectJson, Outcome, Renderer, RendererOptions,
      RenderOptions, RgbaImage, Scene, SceneDescription, SceneInput, SceneJson,
    } from "fragscope";
    import type { AssertImageOptions } from "fragscope/test";
    const mesh: MeshJson = { positions: [] };
    const material: MaterialJson = { shader: "Diffuse" };
    const object: ObjectJson = { mesh, material };
    const scene: SceneJson = { objects: [] };
    scene.objects.push(object);`;
  assert.deepEqual(await typeCheck(t, { forms, names }), []);
});

test("the types reject unknown keys, missing keys and invalid values, and declare no DOM globals", async (t) => {
  const cases = [
    ["{ objects: [{ postion: [0, 0, 0] }] }", /'postion' does not exist/],
    ["{ objects: [], camera: { postion: [0, 0, 0] } }", /'postion' does not exist/],
    ['{ objects: [], materials: { a: { shadr: "Diffuse" } } }', /'shadr' does not exist/],
    ['{ objects: [], globals: { _Tex: { file: "a.png", mipmap: false } } }', /'mipmap' does not exist/],
    ["{ objects: [{ position: [0, 0] }] }", /target requires 3/],
    ['{ objects: [], lights: [{ type: "area" }] }', /'"area"' is not assignable/],
    ["{ objects: [], cameras: [{ fov: 30 }] }", /'target' is missing/],
    ["{ objects: [], time: document.title.length }", /Cannot find name 'document'/],
  ];
  const errors = await typeCheck(t, { invalid: makeLoadProgram(cases.map(([scene]) => scene)) });
  assert.equal(errors.length, cases.length, errors.join("\n"));
  for (const [index, [, expected]] of cases.entries()) assert.match(errors[index], expected);
});
