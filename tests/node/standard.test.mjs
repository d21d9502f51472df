// Tests the Standard shaders and their headers, and the material setup that Unity's inspector would do.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertColor, assertDiagnostic, assertNormalizedColor } from "../support/assertions.mjs";
import { getPixel } from "../support/fixtures.mjs";
import {
  collectDiagnostics,
  makeColorMaterial,
  makeExpressionMaterial,
  makeFrontViewScene,
  makeGray,
  makeQuad,
  renderScene,
} from "../support/scenes.mjs";

// Its colors were drawn by the CPU back end with Unity 2022.3's built-in shader source in place of shaders/.
const reference = JSON.parse(readFileSync(new URL("../fixtures/standard-reference.json", import.meta.url), "utf8"));
const COLOR_SPACES = ["gamma", "linear"];

for (const { name, material, renderingPath, ...expected } of reference.materials) {
  test(`${name} has Unity's colors under directional, point and spot lights`, async () => {
    for (const colorSpace of COLOR_SPACES) {
      const camera = { ...reference.scene.camera, renderingPath };
      const frame = await renderScene({ ...reference.scene, camera, colorSpace, materials: { subject: material } });
      const colors = reference.pixels.flatMap(([x, y]) => getPixel(frame, x, y).slice(0, 3));
      assertColor(colors, expected[colorSpace]);
    }
  });
}

for (const { expression, target, defines = "", ...expected } of reference.expressions) {
  test(`${expression} has Unity's value at target ${target} ${defines}`, async () => {
    const declarations = `#pragma target ${target}\n${defines}\n${reference.declarations}`;
    const material = makeExpressionMaterial(`float4((float3)(${expression}), 1)`, declarations);
    for (const colorSpace of COLOR_SPACES) {
      const frame = await renderScene(
        makeFrontViewScene([makeQuad(material, { scale: 4 })], { colorSpace, size: [1, 1] }),
      );
      assertColor(getPixel(frame, 0, 0), expected[colorSpace]);
    }
  });
}

/** Returns the center pixel of a quad with `material` over a blue quad, with no direct or indirect light. */
async function renderOverBlue(material) {
  const objects = [makeQuad(material), makeQuad(makeColorMaterial([0, 0, 1, 1]), { position: [0, 0, 1] })];
  const scene = makeFrontViewScene(objects, { size: [9, 9], lights: [], ambient: makeGray(0) });
  return getPixel(await renderScene(scene), 4, 4);
}

function makeEmissiveMaterial(properties, overrides = {}) {
  const emissive = { _Color: [0, 0, 0, 0.25], _EmissionColor: [0.8, 0, 0, 1], _GlossyReflections: 0 };
  return { shader: "Standard", properties: { ...emissive, ...properties }, ...overrides };
}

test("_Mode sets the keyword, the blending and the queue", async () => {
  assertNormalizedColor(await renderOverBlue(makeEmissiveMaterial({ _Mode: 0 })), [0.8, 0, 0]);
  assertNormalizedColor(await renderOverBlue(makeEmissiveMaterial({ _Mode: 1 })), [0, 0, 1]);
  assertNormalizedColor(await renderOverBlue(makeEmissiveMaterial({ _Mode: 2 })), [0.2, 0, 0.75]);
  // A dielectric transmits 0.779 of the light in gamma color space.
  assertNormalizedColor(await renderOverBlue(makeEmissiveMaterial({ _Mode: 3 })), [0.8, 0, 0.779 * 0.75]);
});

test("explicit properties, keywords and queues take precedence over derived ones", async () => {
  assertNormalizedColor(await renderOverBlue(makeEmissiveMaterial({ _Mode: 2, _DstBlend: 1 })), [0.2, 0, 1]);
  assertNormalizedColor(await renderOverBlue(makeEmissiveMaterial({ _Mode: 2 }, { queue: 1000 })), [0, 0, 1]);
  assertNormalizedColor(await renderOverBlue(makeEmissiveMaterial({ _Mode: 2 }, { keywords: [] })), [0, 0, 0.75]);
  const blended = makeEmissiveMaterial({ _Mode: 1 }, { keywords: ["_ALPHABLEND_ON", "_EMISSION"] });
  assertNormalizedColor(await renderOverBlue(blended), [0.8, 0, 0]);
});

test("an emission map without a color, or an animated color, enables emission", async () => {
  const mapped = { shader: "Standard", properties: { _EmissionMap: "sample:red" } };
  assertNormalizedColor(await renderOverBlue(mapped), [1, 0, 0]);
  const animated = { shader: "Standard", keyframes: [{ time: 0, properties: { _EmissionColor: [0, 1, 0, 1] } }] };
  assertNormalizedColor(await renderOverBlue(animated), [0, 1, 0]);
});

test("a _Mode that the shader lacks is an error", async () => {
  const [diagnostic] = await collectDiagnostics(makeFrontViewScene([makeQuad(makeEmissiveMaterial({ _Mode: 4 }))]));
  assertDiagnostic(diagnostic, "scene.wrong-value", /_Mode.*3.*4/);
});

test("a cutout material is alpha-tested in the depth-normals texture", async () => {
  const expression = "float4(tex2D(_CameraDepthNormalsTexture, i.screen.xy / i.screen.w).zzz, 1)";
  const viewer = { ...makeExpressionMaterial(expression, "sampler2D _CameraDepthNormalsTexture;"), queue: 3000 };
  for (const [_Cutoff, expectedDepth] of [
    [0.1, 5 / 11],
    [0.5, 1],
  ]) {
    const objects = [makeQuad(makeEmissiveMaterial({ _Mode: 1, _Cutoff })), makeQuad(viewer, { position: [0, 0, -1] })];
    assertNormalizedColor(getPixel(await renderScene(makeFrontViewScene(objects)), 20, 20), [expectedDepth]);
  }
});

test("each level of _DitherMaskLOD covers its share of the 4x4 pattern", async () => {
  for (const [alpha, expectedCount] of [
    [0, 0],
    [0.25, 3],
    [0.5, 7],
    [0.6, 10],
    [1, 16],
  ]) {
    const expression = "tex3D(_DitherMaskLOD, float3(i.pos.xy / 4, _Alpha * 0.9375 + 0.001)).a";
    const material = makeExpressionMaterial(expression, "sampler3D _DitherMaskLOD; float _Alpha;", { _Alpha: alpha });
    const frame = await renderScene(makeFrontViewScene([makeQuad(material, { scale: 4 })], { size: [4, 4] }));
    assert.equal(frame.color.filter((level, index) => index % 4 === 0 && level === 255).length, expectedCount);
  }
});

test("BRDF3's lookup texture holds a normalized Blinn-Phong lobe", async () => {
  // Smoothness 0.5 gives the exponent 30. R.L = cos 20 degrees corresponds to N.H = cos 10 degrees.
  const lobe = (Math.cos(Math.PI / 18) ** 30 * 32) / 8;
  const expression = "float4(BRDF3_Direct(0, 0.25, Pow4(cos(UNITY_PI / 9)), 0.5), 1)";
  const material = makeExpressionMaterial(expression, '#include "UnityStandardBRDF.cginc"');
  assertNormalizedColor(await renderOverBlue(material), [Math.sqrt(lobe) / 4]);
});
