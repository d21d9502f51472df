// Tests that the Node engine recovers from thread failures, canceled loads, corrupted fonts and write failures.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ensureToolchain } from "../../tools/toolchain.mjs";
import { assertRejectsWithDiagnostic } from "../support/assertions.mjs";
import {
  createSeededRandom,
  createTempDirectory,
  makeTwoQuadScene,
  makeUnlitShader,
  runProgram,
} from "../support/fixtures.mjs";
import { makeExpressionMaterial, makeFrontViewScene, makeQuad, renderer, renderScene } from "../support/scenes.mjs";
import { distDirectory } from "../support/server.mjs";
import { importSources } from "../support/sources.mjs";

test("a worker thread failure fails one render, and the next render succeeds", async (t) => {
  // Each thread compiles its own kernels. This simulates running out of memory while a worker thread does so.
  const faultInjection = `if (require("node:worker_threads").workerData === "em-pthread") {
    WebAssembly.Module = new Proxy(WebAssembly.Module, { construct() { throw new RangeError("Out of memory"); } });
  }`;
  const body =
    "float sum = position.x; [loop] for (int i = 0; i < _Time.y; i++) sum = sin(sum); return sum < 99 ? _Color : 0;";
  const script = `import { createRenderer } from ${JSON.stringify(pathToFileURL(join(distDirectory, "node.js")))};
    const scene = await (await createRenderer({ threads: 2 })).load(${JSON.stringify(makeTwoQuadScene({ source: makeUnlitShader({ body }) }))});
    try {
      for (;;) await scene.render({ size: [512, 512], time: 100 });
    } catch (error) {
      console.log(error.message);
    }
    console.log((await scene.render({ size: [1, 1] })).color.join());`;
  const cwd = createTempDirectory(t, { "inject-fault.cjs": faultInjection, "main.mjs": script });
  const env = { ...process.env, NODE_OPTIONS: "--require ./inject-fault.cjs" };
  const { stdout } = await runProgram(process.execPath, ["main.mjs"], { cwd, env, timeout: 30_000 });
  assert.match(stdout, /restarted.*out of memory\n255,0,0,255\n$/);
});

test("reverting an edit whose load was aborted restores the worker's copy of the file", async () => {
  const { Engine } = await importSources("engine/client");
  const controller = new AbortController();
  let workerContents;
  const startWorker = (_variant, onMessage) => ({
    post({ files }) {
      workerContents = files[0]?.contents ?? workerContents;
      if (workerContents === "edited") controller.abort();
      setImmediate(onMessage, { reply: { result: { diagnostics: [] } } });
    },
    terminate() {},
  });
  const session = new Engine(
    startWorker,
    async (fileName) => readFileSync(join(distDirectory, fileName)),
    "full",
  ).openSession();
  const loadSource = (text, options) => session.load({ entry: "a.shader", files: { "a.shader": text } }, options);
  await loadSource("first");
  await assert.rejects(loadSource("edited", { signal: controller.signal }), { name: "AbortError" });
  await loadSource("first");
  assert.equal(workerContents, "first");
});

test("a corrupted font does not affect other scenes", async (t) => {
  const font = readFileSync(join(ensureToolchain().libraries.karla, "fonts/ttf/Karla-Bold.ttf"));
  const makeLabelScene = (overrides) =>
    makeFrontViewScene([
      makeQuad(
        makeExpressionMaterial("tex2D(_Map, i.uv).a", "sampler2D _Map;", {
          _Map: { text: "Åag&", size: [64, 32], ...overrides },
        }),
        {
          scale: 4,
        },
      ),
    ]);
  const renderWithFont = (bytes) =>
    renderScene(
      makeLabelScene({ font: "a.ttf" }),
      {},
      { base: createTempDirectory(t, { "a.ttf": bytes }), timeout: 5000 },
    );
  const otherScene = await renderer.load(makeLabelScene());
  const { color } = await otherScene.render();
  assert.deepEqual((await renderWithFont(font)).color, color);
  await assertRejectsWithDiagnostic(renderWithFont(font.subarray(0, 5000)), "scene.damaged-file", /a\.ttf.*TrueType/);
  const random = createSeededRandom(1);
  for (let iteration = 0; iteration < 12; iteration++) {
    const corruptedFont = font.map((byte, offset) => (offset > 300 && random() < 0.02 ? random() * 256 : byte));
    await renderWithFont(corruptedFont).catch((error) => assert.match(error.message, /font|restarted/));
    assert.deepEqual((await otherScene.render()).color, color);
  }
});

test("a project whose scene exceeds the nesting limit is rejected", async () => {
  const { deserializeProject } = await importSources("widgets/share");
  const text = `{ "files": {}, "scene": { "objects": [], "time": ${"[".repeat(100_000)}${"]".repeat(100_000)} } }`;
  assert.throws(() => deserializeProject(text), /nest.*\b200\b/);
});

test("a failed write preserves the existing output file and leaves no temporary file", async (t) => {
  const cwd = createTempDirectory(t, { "a.json": { objects: [], skybox: true }, "a.png": "earlier" });
  const command = [process.execPath, join(distDirectory, "cli.js"), "render", "a.json", "-o", "a.png"];
  const { status, stderr } = await runProgram("sh", ["-c", 'ulimit -f 1 && exec "$@"', "sh", ...command], { cwd });
  assert.equal(status, 1);
  assert.match(stderr, /a\.png/);
  assert.deepEqual([readdirSync(cwd), readFileSync(join(cwd, "a.png"), "utf8")], [["a.json", "a.png"], "earlier"]);
});
