// Tests that the engine in a page recovers from context loss, worker crashes and infinite shader loops.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openEngine } from "../support/engine-page.mjs";
import { getPixel, makeTwoQuadScene, makeUnlitShader } from "../support/fixtures.mjs";

const RED = [255, 0, 0, 255];

const engine = await openEngine("swiftshader");
after(() => engine.close());

const getWorker = () => engine.page.workers().at(-1);

async function assertRenders(requestedBackend, expectedBackend = requestedBackend) {
  const frame = await engine.render({ backend: requestedBackend });
  assert.deepEqual([frame.backend, getPixel(frame, 16, 16)], [expectedBackend, RED]);
}

test("rendering falls back to the CPU on context loss, and returns to the GPU on restore", async () => {
  await engine.load(makeTwoQuadScene());
  await assertRenders("auto", "gpu");
  // Loses the context during the next frame's first draw.
  await getWorker().evaluate(() => {
    const { prototype } = WebGL2RenderingContext;
    const { drawElements } = prototype;
    prototype.drawElements = function () {
      prototype.drawElements = drawElements;
      globalThis.contextLossExtension = this.getExtension("WEBGL_lose_context");
      globalThis.contextLost = new Promise((resolve) =>
        this.canvas.addEventListener("webglcontextlost", () => setTimeout(resolve)),
      );
      contextLossExtension.loseContext();
    };
  });
  await assertRenders("auto", "cpu");
  assert.equal(await engine.getDriver(), null);
  await assert.rejects(engine.render({ backend: "gpu" }), /WebGL2 is not available/);
  await getWorker().evaluate(() => contextLost.then(() => contextLossExtension.restoreContext()));
  await engine.page.waitForFunction(() => bridge.engine.status.driver !== null);
  await assertRenders("auto", "gpu");
});

test("a worker crash fails one request, and the scene is restored for the next", async () => {
  await engine.load(makeTwoQuadScene({ shader: "Flat.shader" }), { "Flat.shader": makeUnlitShader() });
  await getWorker().evaluate(() => {
    WebGL2RenderingContext.prototype.drawElements = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await assert.rejects(engine.render({ backend: "gpu" }), /restarted/);
  await assertRenders("gpu");
});

test("running out of memory is reported, and the next render succeeds", async () => {
  const scene = makeTwoQuadScene();
  await engine.load({ ...scene, camera: { ...scene.camera, hdr: true, msaa: 4 } });
  await assert.rejects(engine.render({ size: [8192, 8192] }), /memory|limit/);
  await assertRenders("cpu");
});

const LOOP = "float x = position.x; while (x < _Time.y) x += sin(x) * 0.5 + 1;";

test("an infinite loop is an error on both back ends, in either shader stage", async () => {
  const inFragment = makeUnlitShader({ body: `${LOOP} return x > 0 ? _Color : 0;` });
  const inVertex = makeUnlitShader().replace(
    "return UnityObjectToClipPos(vertex);",
    `float4 position = vertex; ${LOOP} return UnityObjectToClipPos(vertex) * (x < 1e20);`,
  );
  for (const source of [inFragment, inVertex]) {
    await engine.load(makeTwoQuadScene({ source }));
    for (const backend of ["cpu", "gpu"]) {
      const { diagnostics } = await engine.render({ backend, size: [4, 4], time: 1e30 });
      assert.match(diagnostics.find(({ severity }) => severity === "error").message, /loop/);
      assert.deepEqual((await engine.render({ backend })).diagnostics, []);
      await assertRenders(backend);
    }
  }
});

test("a slow render times out without shared memory, and queued requests then complete", async () => {
  await engine.load(makeTwoQuadScene({ source: makeUnlitShader({ body: `${LOOP} return x > 0 ? _Color : 0;` }) }));
  const outcomes = await engine.page.evaluate(async () => {
    const { session, engine } = bridge;
    const order = [];
    const slow = session.request("render", { size: [2048, 2048], time: 20_000 }, { timeout: 50 });
    await Promise.all([
      slow.catch((error) => order.push(error.name)),
      session.request("render", {}).then(() => order.push("same session")),
      engine
        .openSession()
        .request("getKeywords", {})
        .then(() => order.push("other session")),
    ]);
    return [crossOriginIsolated, ...order];
  });
  assert.deepEqual(outcomes, [false, "TimeoutError", "other session", "same session"]);
  await assertRenders("cpu");
});
