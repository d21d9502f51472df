// Tests the Node API: load, render, explain, set and cancellation.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { createRenderer, decodePng, encodePng } from "../../dist/node.js";
import { assertRejectsWithDiagnostic } from "../support/assertions.mjs";
import { createTempDirectory, getPixel, makeTwoQuadScene, makeUnlitShader, runProgram } from "../support/fixtures.mjs";
import { distDirectory, startServer } from "../support/server.mjs";

const RED = [255, 0, 0, 255];
const GREEN = [0, 255, 0, 255];

const renderer = await createRenderer({ threads: 1 });
after(() => renderer.dispose());

test("a frame contains the requested buffers, top row first", async () => {
  const json = makeTwoQuadScene({ source: makeUnlitShader({ state: "Stencil { Ref 7 Pass Replace }" }) });
  json.objects[0].position = [0, 0.5, 0];
  const scene = await renderer.load(json);
  assert.deepEqual(Object.keys(await scene.render()), ["width", "height", "color", "diagnostics"]);
  const frame = await scene.render({ size: [16, 16], buffers: ["color", "depth", "stencil"], stats: true });
  assert.deepEqual([getPixel(frame, 8, 2), getPixel(frame, 8, 13)], [RED, GREEN]);
  // The quads are at distances 5 and 7; the near and far planes are at 1 and 9.
  assert.ok(Math.abs(frame.depth[2 * 16 + 8] - 0.5) < 1e-6 && Math.abs(frame.depth[13 * 16 + 8] - 0.75) < 1e-6);
  assert.deepEqual(frame.stencil, new Uint8Array(256).fill(7));
  assert.deepEqual(frame.stats, { draws: 2, triangles: 4, fragments: 64 + 256, written: 256 });
});

test("a frame is unaffected by later renders, and round-trips through PNG", async () => {
  const scene = await renderer.load(makeTwoQuadScene());
  const first = await scene.render();
  const copy = first.color.slice();
  const movedFrame = await scene.render({ camera: { position: [10, 0, -5] } });
  assert.deepEqual(getPixel(movedFrame, 16, 16), [0, 0, 0, 255]);
  assert.deepEqual(first.color, copy);
  assert.deepEqual(new Uint8Array(decodePng(encodePng(first)).color), copy);
});

test("a path, a file URL, an HTTP URL and an object render identical images", async (t) => {
  const json = makeTwoQuadScene({ shader: "材质/Flat #1.shader" });
  const root = createTempDirectory(t, { "scene.json": json, "材质/Flat #1.shader": makeUnlitShader() });
  const server = await startServer({ root });
  t.after(server.close);
  const expected = (await (await renderer.load(makeTwoQuadScene())).render()).color;
  const path = join(root, "scene.json");
  for (const input of [path, pathToFileURL(path), pathToFileURL(path).href, `${server.url}scene.json`, json]) {
    assert.deepEqual((await (await renderer.load(input, { base: root })).render()).color, expected);
  }
});

test("a mesh accepts typed arrays", async () => {
  const json = makeTwoQuadScene();
  json.objects[0].mesh = {
    positions: new Float32Array([-1, -1, 0, 0, 1, 0, 1, -1, 0]),
    indices: new Uint16Array([0, 1, 2]),
  };
  assert.deepEqual(getPixel(await (await renderer.load(json)).render(), 16, 16), RED);
});

test("explain uses the size and time of the last render, defaulting to the scene's", async () => {
  const scene = await renderer.load(
    makeTwoQuadScene({ source: makeUnlitShader({ body: "return _Color + float4(0, 0, _Time.y, 0);" }) }),
  );
  const history = await scene.explain(12, 13);
  assert.deepEqual(history.color, RED);
  const outcomes = history.events.map(({ object, pass, outcome }) => [object, pass, outcome]);
  assert.deepEqual(outcomes, [
    ["near", 0, "passed"],
    ["far", 0, "depth-failed"],
  ]);
  await scene.render({ size: [128, 128], time: 1 });
  assert.deepEqual((await scene.explain(12, 13)).color, [0, 255, 255, 255]);
  await scene.render();
  await assert.rejects(scene.explain(32, 0), /from 0 to 31/);
});

test("set changes render state, properties and the camera, and a rejected set changes nothing", async (t) => {
  const directory = createTempDirectory(t, { "scene.json": `// A comment\n${JSON.stringify(makeTwoQuadScene())}` });
  const scene = await renderer.load(join(directory, "scene.json"));
  const renderCenterPixel = async () => getPixel(await scene.render(), 16, 16);
  await scene.set({ "far.ZTest": "Always" });
  assert.deepEqual(await renderCenterPixel(), GREEN);
  assert.equal(
    scene.description.materials[scene.description.objects[1].material].passes[0].state.ZTest.source,
    "material",
  );
  await assert.rejects(scene.set({ "far._Color": "#00f", "far.ZTest": "Sometimes" }), /Sometimes/);
  await assert.rejects(scene.set({ "nobody.ZTest": "Less" }), /near, far/);
  assert.deepEqual(await renderCenterPixel(), GREEN);
  scene.set({ "far.ZTest": null, "near._Color": "#0000ff" });
  assert.deepEqual(await renderCenterPixel(), [0, 0, 255, 255]);
  await scene.set({ "camera.position": [0.75, 0, -5] });
  assert.deepEqual(await renderCenterPixel(), GREEN);
});

test("load rejects with diagnostics that have a file, line and column", async (t) => {
  const source = makeUnlitShader({ body: "return _Colour;" });
  const file = join(createTempDirectory(t, { "Broken.shader": source }), "Broken.shader");
  const error = await renderer.load(file).then(assert.fail, (error) => error);
  const lines = source.split("\n");
  const line = lines.findIndex((text) => text.includes("_Colour"));
  const { message, hint, ...metadata } = error.diagnostics[0];
  assert.deepEqual(metadata, {
    severity: "error",
    id: "hlsl.undeclared",
    file,
    line: line + 1,
    column: lines[line].indexOf("_Colour") + 1,
  });
  assert.match(message, /_Colour/);
  assert.match(hint, /_Color/);
  await assert.rejects(
    renderer.load("no-such-scene.json"),
    (error) => error.diagnostics[0].file === "no-such-scene.json",
  );
});

test("invalid options are rejected with an error that names the option or value", async () => {
  const scene = await renderer.load(makeTwoQuadScene());
  await assert.rejects(scene.render({ size: [0, 4] }), /size/);
  await assert.rejects(scene.render({ size: [100_000, 4] }), /8192/);
  await assert.rejects(scene.render({ time: Number.NaN }), /time/);
  await assert.rejects(scene.render({ buffers: ["albedo"] }), /albedo/);
  await assert.rejects(createRenderer({ threads: 0 }), /threads/);
  await scene.dispose();
  await assert.rejects(scene.render(), /disposed/);
});

test("an infinite loop is an error, a slow render can be canceled, and the next render succeeds", async () => {
  const loop = "float x = position.x; while (x < _Time.y) x += sin(x) * 0.5 + 1; return x > 0 ? _Color : 0;";
  const scene = await renderer.load(makeTwoQuadScene({ source: makeUnlitShader({ body: loop }) }));
  const slowOptions = { size: [2048, 2048], time: 20_000 };
  await assertRejectsWithDiagnostic(scene.render({ size: [2, 2], time: 1e30 }), "render.loop-budget", /loop/);
  await assert.rejects(scene.render({ ...slowOptions, timeout: 20 }), { name: "TimeoutError" });
  const controller = new AbortController();
  const running = scene.render({ ...slowOptions, signal: controller.signal });
  const queued = scene.render({ signal: controller.signal });
  setTimeout(() => controller.abort(), 20);
  await Promise.all([running, queued].map((render) => assert.rejects(render, { name: "AbortError" })));
  await assert.rejects(scene.render({ signal: controller.signal }), { name: "AbortError" });
  assert.deepEqual(getPixel(await scene.render(), 16, 16), RED);
});

test("concurrent renders of different scenes do not interfere", async () => {
  const colors = [1, 2, 3, 4].map((step) => [step * 51, 0, 0, 255]);
  const pixels = colors.map(async ([red]) => {
    const json = makeTwoQuadScene();
    json.objects[0].material.properties._Color = [red / 255, 0, 0, 1];
    return getPixel(await (await renderer.load(json)).render(), 16, 16);
  });
  assert.deepEqual(await Promise.all(pixels), colors);
});

test("an idle renderer does not keep the process alive", async () => {
  const script = `import { createRenderer } from ${JSON.stringify(pathToFileURL(join(distDirectory, "node.js")))};
    await createRenderer();
    const scene = await (await createRenderer()).load(${JSON.stringify(makeTwoQuadScene())});
    console.log((await scene.render({ timeout: 600000 })).width);`;
  const result = await runProgram(process.execPath, ["--input-type=module", "-e", script], { timeout: 60_000 });
  assert.deepEqual(result, { status: 0, stdout: "32\n", stderr: "" });
});

test("the scene description reports the effective ZTest of a UI shader", async () => {
  const scene = await renderer.load({ objects: [{ mesh: "quad", material: { shader: "UI/Default" } }] });
  assert.equal(scene.description.materials[0].passes[0].state.ZTest.text, "LEqual");
});

test("set rejects a misspelled or impossible path, and names the mistake", async () => {
  const scene = await renderer.load({ ...makeTwoQuadScene(), lights: [] });
  const cases = [
    ["near.ZTets", "Always", /"near\.ZTets".*did you mean "ZTest"/],
    ["near.ZWirte", false, /"near\.ZWirte".*did you mean "ZWrite"/],
    ["near.castShadow", false, /did you mean "castShadows"/],
    ["near._Colour", "red", /did you mean "_Color"/],
    ["near.0.ZTets", "Always", /did you mean "ZTest"/],
    ["near.0.Queue", 3000, /"Queue" cannot be set per pass/],
    ["near.position[3]", 1, /position\[3\].*3 components/],
    ["near.position", [0, Number.NaN, 0], /"near\.position".*NaN/],
    ["camera.fvo", 40, /did you mean "fov"/],
    ["light.intensity", 1, /no lights/],
  ];
  for (const [path, value, message] of cases) await assert.rejects(scene.set({ [path]: value }), message);
  assert.deepEqual([scene.diagnostics, getPixel(await scene.render(), 16, 16)], [[], RED]);
});

test("null removes a key of the file that was never set, and otherwise restores the file's value", async () => {
  const json = makeTwoQuadScene();
  json.objects[1].material.state = { ZTest: "Always" };
  const scene = await renderer.load(json);
  const setAndGetPixel = async (settings) =>
    scene.set(settings).then(async () => getPixel(await scene.render(), 16, 16));
  assert.deepEqual(await setAndGetPixel({ "far._Color": "#00f" }), [0, 0, 255, 255]);
  assert.deepEqual(await setAndGetPixel({ "far._Color": null }), GREEN);
  assert.deepEqual(await setAndGetPixel({ "far._Color": null }), GREEN);
  assert.deepEqual(await setAndGetPixel({ "far.ZTest": null }), RED);
});

test("a property or a pass is set only in those of an object's materials that have it", async () => {
  const scene = await renderer.load({
    objects: [{ mesh: "quad", material: [{ shader: "Unlit/Texture" }, { shader: "Diffuse" }] }],
  });
  await scene.set({ "object 0._Color": [0, 1, 0, 1], "object 0.1.ZTest": "Never" });
  const { properties, passes } = scene.description.materials[1];
  assert.deepEqual(
    [scene.diagnostics, properties.find(({ name }) => name === "_Color").value, passes[1].state.ZTest.text],
    [[], [0, 1, 0, 1], "Never"],
  );
});

test("after set, a diagnostic cites the line and column in the user's file, or no location", async (t) => {
  const text = '// 注释\n{ "objects": [\n { "name": "a", "position": [\n0, 0, 0], "mesh": "quad", "stray": 1 } ] }';
  const directory = createTempDirectory(t, { "scene.json": text, "A.shader": makeUnlitShader() });
  const scene = await renderer.load(join(directory, "scene.json"));
  const { diagnostics } = scene;
  assert.deepEqual(
    diagnostics.map(({ line, column }) => [line, column]),
    [[4, 27]],
  );
  await scene.set({ "a.position": [0, 1, 2], "a.ZTest": "Always", "a.mesh": "sphere", "camera.fov": 30 });
  assert.deepEqual([scene.diagnostics, (await scene.render({ size: [2, 2] })).diagnostics], [diagnostics, diagnostics]);
  for (const edited of [
    scene,
    await renderer.load(join(directory, "A.shader")),
    await renderer.load(makeTwoQuadScene()),
  ]) {
    await assert.rejects(edited.set({ "camera.fov": 500 }), { message: /^error: "fov" must be .* got 500$/ });
  }
});

test("render applies every camera option as the scene file does", async () => {
  const json = { ...makeTwoQuadScene(), camera: { position: [0, 0, -5] } };
  const scene = await renderer.load(json);
  const buffers = ["color", "depth"];
  for (const camera of [{ fov: 20 }, { near: 6 }, { far: 6 }, { orthographicSize: 1 }, { rotation: [0, 10, 0] }]) {
    const expected = await (await renderer.load({ ...json, camera: { ...json.camera, ...camera } })).render({
      buffers,
    });
    assert.deepEqual(await scene.render({ camera, buffers }), expected);
  }
  assert.deepEqual(await scene.render({ camera: scene.description.camera }), await scene.render());
});

test("every call rejects an unknown option", async () => {
  const json = makeTwoQuadScene();
  const scene = await renderer.load(json);
  const cases = [
    [() => createRenderer({ thread: 1 }), /"thread" of createRenderer; did you mean "threads"/],
    [() => renderer.load(json, { size: [4, 4] }), /"size" of load/],
    [() => renderer.check(json, { timeout: "5" }), /timeout must be .* got '5'/],
    [() => renderer.runAlgorithm("line-styles", {}, { lang: "zh" }), /"lang" of runAlgorithm/],
    [() => renderer.isosurface({ field: "sphere" }, { level: 1 }), /"level" of isosurface/],
    [() => scene.render({ width: 4 }), /"width" of render/],
    [() => scene.render({ camera: { lookAt: [0, 0, 0] } }), /"lookAt" of camera/],
    [() => scene.render({ camera: { position: [0, 0] } }), /position must be 3 finite numbers/],
    [() => scene.render({ camera: { fov: 20 } }), /fov \(20\) has no effect/],
    [() => scene.render({ camera: { near: 10 } }), /far must be greater than near \(10\), got 9/],
    [() => scene.explain(0, 0, { time: 1 }), /"time" of explain/],
  ];
  for (const [call, message] of cases) await assert.rejects(call, message);
});

test("an input that is neither a scene nor a shader is reported with its type", async (t) => {
  const cases = {
    "A.shadergraph": ['{ "m_SGVersion": 3 }', /a Shader Graph \(\.shadergraph\)/],
    "A.gltf": ['{ "asset": {} }', /a model \(\.gltf\)/],
    "A.MAT": ["%YAML 1.1", /a Unity material/],
    "A.cginc": ["float a;", /an HLSL include file/],
    "A.xyz": ["{}", /unknown type \(\.xyz\)/],
    "a.b/Standard": ["text", /unknown type \(no extension\)/],
  };
  const files = Object.fromEntries(Object.entries(cases).map(([name, [text]]) => [name, text]));
  const directory = createTempDirectory(t, { ...files, "A.txt": makeUnlitShader(), "A.scene": makeTwoQuadScene() });
  for (const [name, [, message]] of Object.entries(cases)) {
    await assertRejectsWithDiagnostic(renderer.load(join(directory, name)), "input.unsupported-type", message);
  }
  for (const name of ["A.txt", "A.scene"]) assert.deepEqual(await renderer.check(join(directory, name)), []);
});
