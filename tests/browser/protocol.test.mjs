// Tests that the C++ handlers agree with web/engine/protocol.ts. Real calls and replies of every request are recorded
// and type-checked against it by the TypeScript compiler.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { openEngine } from "../support/engine-page.mjs";
import { createTempDirectory, makeTwoQuadScene, makeUnlitShader, runProgram } from "../support/fixtures.mjs";
import { projectRoot } from "../support/server.mjs";
import { importSources } from "../support/sources.mjs";

const protocol = await importSources("engine/protocol");
const engine = await openEngine();
after(() => engine.close());

const SIZE = [32, 32];
const CAMERA = { position: [0, 0, -5], rotation: [0, 0, 0], orthographicSize: 1, fov: 60, near: 1, far: 9 };
const FRAME = { size: SIZE, time: 1, camera: CAMERA };
const WATCH_TARGET = { ...FRAME, objectIndex: 0, material: 0, pass: 0 };
const VOLUME = { inputs: { size: [2, 2, 2], level: 100 }, volume: Uint8Array.of(255, 0, 0, 0, 0, 0, 0, 0), lang: "en" };
const ALGORITHM = { ...VOLUME, id: "marching-cubes", inputs: { ...VOLUME.inputs, view: [0, 0], shading: "flat" } };
const INSPECTOR = {
  ...{ width: 640, height: 400, scale: 1, lineHeight: 16, isDarkTheme: false, lang: "en", redraw: true },
  glyphs: [{ code: 65, advance: 8, left: 0, top: 0, width: 1, height: 1, coverage: [255] }],
  input: [{ x: 1, y: 1, isButtonDown: false, scroll: 0, key: "Home" }],
};

const SCENE = makeTwoQuadScene({
  source: makeUnlitShader({ state: "Stencil { Ref 1 Pass Replace }", body: "float4 color = _Color; return color;" }),
});
const LOAD = { entry: "scene.json", scene: new TextEncoder().encode(JSON.stringify(SCENE)), isRemote: true };

/** Valid parameters for each request, with every optional field. They are sent in this order. */
const SAMPLE_REQUESTS = {
  check: LOAD,
  load: LOAD,
  getSceneJson: {},
  getGeneratedCode: { material: 0, pass: 0 },
  render: {
    ...{ ...FRAME, commands: 100, backend: "gpu", stats: true, listDraws: true },
    views: [...protocol.VIEW_NAMES],
    buffers: [...protocol.BUFFER_NAMES],
  },
  renderView: { ...FRAME, commands: 100, backend: "cpu", buffer: "depth" },
  renderOverlay: { ...FRAME, overlay: "tests", command: 1, lang: "en" },
  compare: { ...FRAME, commands: 100, includeImages: true },
  explain: { ...FRAME, commands: 100, x: 16, y: 16, lang: "en", includeInvisibleObjects: true },
  diagnoseVisibility: { ...FRAME, lang: "en" },
  countFrameWork: FRAME,
  listWatchVariables: WATCH_TARGET,
  renderWatch: { ...WATCH_TARGET, variable: 0, x: 16, y: 16 },
  updateInspector: INSPECTOR,
  listKernels: { ...FRAME, disableFastPaths: true },
  getRasterizerCounters: {},
  repairSource: { text: "Shader “A” {}" },
  getKeywords: {},
  getHeaderSymbols: {},
  runAlgorithm: ALGORITHM,
  drawAlgorithm: { ...ALGORITHM, progress: 1, bounds: [-1, -1, 1, 1], grid: "none", size: SIZE, pixelRatio: 1 },
  extractIsosurface: VOLUME,
  getProtocolTables: {},
  close: {},
};

/** Runs in the page. Appends each call and its reply to `exchanges`, as TypeScript expressions. */
function recordExchanges() {
  const toSource = (value) => {
    if (ArrayBuffer.isView(value)) return `new ${value.constructor.name}(0)`;
    if (Array.isArray(value)) return `[${value.map(toSource)}]`;
    if (typeof value !== "object" || value === null) return JSON.stringify(value);
    const entries = Object.entries(value).filter(([, child]) => child !== undefined);
    return `{${entries.map(([key, child]) => `${JSON.stringify(key)}: ${toSource(child)}`)}}`;
  };
  globalThis.exchanges = [];
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (call) {
    const onMessage = ({ data: { reply } }) => {
      if (!reply) return;
      this.removeEventListener("message", onMessage);
      const resultKeys = Object.keys(reply.result ?? {});
      exchanges.push({ name: call.name, call: toSource(call), reply: toSource(reply), resultKeys });
    };
    this.addEventListener("message", onMessage);
    postMessage.call(this, call);
  };
}

/** Runs in the page. Supplies the inspector's glyphs until it returns an image, then clicks the inspected surface. */
async function clickInInspector(request) {
  const update = (fields) => bridge.session.request("updateInspector", { ...request, input: [], ...fields });
  let result = await update({});
  while (!result.image) {
    result = await update({ glyphs: result.missingGlyphs.map((code) => ({ ...request.glyphs[0], code })) });
  }
  const [left, top, width, height] = result.imageRect;
  const position = { x: left + width / 2, y: top + height / 2 };
  for (const isButtonDown of [false, true, false]) await update({ input: [{ ...position, isButtonDown }] });
}

/** Yields `[path, copy]` for each field of `value`, where `copy` has a value of the wrong type in that field. */
function* corruptEachField(value, path) {
  const hasFields = (child) => typeof child === "object" && !ArrayBuffer.isView(child);
  if (!hasFields(value)) return yield [path, { invalid: true }];
  for (const [key, child] of Object.entries(value)) {
    for (const [childPath, corrupted] of corruptEachField(child, `${path}.${key}`)) {
      yield [childPath, Array.isArray(value) ? value.with(Number(key), corrupted) : { ...value, [key]: corrupted }];
    }
  }
}

test("every call and reply has the type that the protocol declares, and every declared field occurs", async (t) => {
  await engine.page.evaluate(recordExchanges);
  // These produce missing files and a listing, diagnostics, findings, labels, an error, and every history stage.
  const brokenShader = 'Shader "A" { Properties { _A ("A", Range(0, 1)) = 0 } SubShader { UsePass "B/C" } }';
  await engine.load("tests/scenes/A.shader", { "tests/scenes/A.shader": brokenShader }, { allowErrors: true });
  await engine.load("tests/scenes/grab.json");
  const { events } = await engine.request("explain", { x: 96, y: 50 });
  const stages = new Set(events.flatMap(({ steps }) => steps.map(({ stage }) => stage)));
  await engine.request("compare", { size: SIZE });
  await engine.request("diagnoseVisibility", { camera: { rotation: [-90, 0, 0] } });
  const clipping = {
    id: "cohen-sutherland",
    inputs: {
      from: [0, 0],
      to: [4, 2],
      window: [
        [1, 1],
        [3, 3],
      ],
    },
    volume: undefined,
  };
  const { labels } = await engine.request("drawAlgorithm", { ...SAMPLE_REQUESTS.drawAlgorithm, ...clipping });
  assert.notEqual(labels.length, 0);
  await assert.rejects(engine.request("explain", { x: -1, y: 0 }), /got -1/);

  for (const [name, request] of Object.entries(SAMPLE_REQUESTS)) {
    const result = await engine.request(name, request);
    if (name === "updateInspector") await engine.page.evaluate(clickInInspector, request);
    if (name === "explain") for (const { stage } of result.events.flatMap(({ steps }) => steps)) stages.add(stage);
  }
  assert.deepEqual([...stages].sort(), protocol.HISTORY_STAGES.toSorted());

  const exchanges = await engine.page.evaluate(() => exchanges);
  const toUnion = (keys) => [...new Set(keys)].map((key) => JSON.stringify(key)).join(" | ") || "never";
  const checks = exchanges.flatMap(({ name, call, reply }) => [
    `(${call}) satisfies Call<"${name}">;`,
    `(${reply}) satisfies Reply<"${name}">;`,
  ]);
  checks.push(`type AllRequests = AssertNone<Exclude<RequestName, ${toUnion(Object.keys(SAMPLE_REQUESTS))}>>;`);
  for (const [name, request] of Object.entries(SAMPLE_REQUESTS)) {
    const resultKeys = exchanges.flatMap((exchange) => (exchange.name === name ? exchange.resultKeys : []));
    checks.push(
      `type ${name}Parameters = AssertNone<UnseenKeys<RequestParameters<"${name}">, ${toUnion(Object.keys(request))}>>;`,
    );
    // The scene's keys are checked against its schema elsewhere.
    if (name === "getSceneJson") continue;
    checks.push(`type ${name}Result = AssertNone<UnseenKeys<RequestResult<"${name}">, ${toUnion(resultKeys)}>>;`);
  }
  const directory = createTempDirectory(t, {
    "checks.ts": `import type { Call, Reply, RequestName, RequestParameters, RequestResult }
        from ${JSON.stringify(join(projectRoot, "web/engine/protocol.ts"))};
      type AssertNone<Keys extends never> = Keys;
      type UnseenKeys<Type, Seen> = string extends keyof Type ? never : Exclude<keyof Type, Seen>;
      ${checks.join("\n")}`,
  });
  const options = ["--strict", "--noEmit", "--module", "preserve", "--allowImportingTsExtensions", "checks.ts"];
  const { status, stdout } = await runProgram(join(projectRoot, "node_modules/.bin/tsc"), options, { cwd: directory });
  assert.equal(status, 0, stdout);
});

test("the engine has the protocol's requests and enumerations, and no others", async () => {
  const { requestNames, enumerations } = await engine.request("getProtocolTables");
  assert.deepEqual(requestNames, Object.keys(SAMPLE_REQUESTS).sort());
  const { HISTORY_STAGES: _, ...declared } = protocol;
  assert.deepEqual(enumerations, declared);
  const sceneConstants = await importSources("generated/scene-constants");
  assert.deepEqual(sceneConstants.RENDER_STATE_COMMANDS.toSorted(), protocol.RENDER_STATE_COMMANDS.toSorted());
});

test("the engine reads every parameter that the protocol declares", async () => {
  await engine.load(SCENE);
  const { close: _, ...requests } = SAMPLE_REQUESTS;
  for (const [name, request] of Object.entries(requests)) {
    await engine.request(name, request);
    for (const [path, corrupted] of corruptEachField(request, name)) {
      await assert.rejects(engine.request(name, corrupted), Error, `${path} is ignored`);
    }
  }
});
