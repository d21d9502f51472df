// Tests that a frame which needs a feature that the driver lacks is drawn on the CPU, with the feature named.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchChromium } from "../support/browsers.mjs";
import { openEngine } from "../support/engine-page.mjs";
import { getPixel, makeTwoQuadScene, makeUnlitShader } from "../support/fixtures.mjs";

const RED = [255, 0, 0, 255];

const browser = await launchChromium("swiftshader");
after(() => browser.close());

/** Runs in the engine's worker, before the GPU back end first queries the driver. */
function restrictDriver({ extensions = [], limits = {}, hasNoSamples = false }) {
  const { prototype } = WebGL2RenderingContext;
  const { getExtension, getParameter } = prototype;
  prototype.getExtension = function (name) {
    return extensions.includes(name) ? null : getExtension.call(this, name);
  };
  prototype.getParameter = function (parameter) {
    return Object.entries(limits).find(([name]) => this[name] === parameter)?.[1] ?? getParameter.call(this, parameter);
  };
  if (hasNoSamples) prototype.getInternalformatParameter = () => new Int32Array(0);
}

const withCamera = (settings) => {
  const scene = makeTwoQuadScene();
  return { ...scene, camera: { ...scene.camera, ...settings } };
};

/** A scene that draws into a 32-bit float target with `state`, and copies that to the image. */
const withFloatTarget = (state, filter) => ({
  ...makeTwoQuadScene(),
  targets: { wide: { format: "float", filter } },
  materials: { tint: { source: makeUnlitShader({ state }), properties: { _Color: [1, 0, 0, 1] } } },
  effects: [{ material: "tint", destination: "wide" }, { source: "wide" }],
});

const CASES = {
  "float render targets": [
    { extensions: ["EXT_color_buffer_float", "EXT_color_buffer_half_float"] },
    withCamera({ hdr: true }),
    /16-bit float render targets/,
  ],
  "float MSAA": [{ hasNoSamples: true }, withCamera({ hdr: true, msaa: 4 }), /4x MSAA on 16-bit float/],
  "float blending": [{ extensions: ["EXT_float_blend"] }, withFloatTarget("Blend One One", "point"), /EXT_float_blend/],
  "float filtering": [
    { extensions: ["OES_texture_float_linear"] },
    withFloatTarget("", "bilinear"),
    /OES_texture_float_linear/,
  ],
  "large render targets": [{ limits: { MAX_TEXTURE_SIZE: 16 } }, makeTwoQuadScene(), /size of 32 \(maximum 16\)/],
};

for (const [name, [restriction, scene, pattern]] of Object.entries(CASES)) {
  test(`without ${name}, the CPU draws and a warning names the cause`, async (t) => {
    const engine = await openEngine(browser);
    t.after(() => engine.close());
    await engine.load(scene);
    await engine.page.workers()[0].evaluate(restrictDriver, restriction);
    const frame = await engine.render({ backend: "auto" });
    assert.deepEqual([frame.backend, getPixel(frame, 16, 16)], ["cpu", RED]);
    assert.deepEqual(
      frame.diagnostics.map(({ id }) => id),
      ["webgl.missing-feature"],
    );
    assert.match(frame.diagnostics[0].message, pattern);
    await assert.rejects(engine.request("compare"), pattern);
  });
}

test("a driver that has these features draws every scene", async (t) => {
  const engine = await openEngine(browser);
  t.after(() => engine.close());
  for (const [, scene] of Object.values(CASES)) {
    await engine.load(scene);
    const frame = await engine.render({ backend: "auto" });
    assert.deepEqual([frame.backend, getPixel(frame, 16, 16), frame.diagnostics], ["gpu", RED, []]);
  }
});
