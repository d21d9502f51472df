// Compares the built-in shaders and the special-purpose headers with values from Unity. Those in the two fixtures were
// rendered from Unity 2022.3's own shader source, in the scenes of builtin-scenes.mjs.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertColor, assertNormalizedColor } from "../support/assertions.mjs";
import { makeBuiltinScene, makeHeaderScene, readSamples } from "../support/builtin-scenes.mjs";
import { getPixel } from "../support/fixtures.mjs";
import {
  encodeSrgb,
  getPixelAtPoint,
  makeFrontViewScene,
  makePass,
  makeQuad,
  makeShader,
  renderScene,
} from "../support/scenes.mjs";

/** Returns the rows of a tab-separated fixture, without its header row. */
function readRows(fileName) {
  const text = readFileSync(new URL(`../fixtures/${fileName}`, import.meta.url), "utf8");
  return text
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split("\t"));
}
const parseBytes = (hex) => [...Buffer.from(hex, "hex")];

for (const [shader, variant, gamma, linear] of readRows("builtin-shaders.tsv")) {
  test(`${shader} ${variant} matches Unity's source`, async () => {
    for (const [colorSpace, expected] of Object.entries({ gamma, linear })) {
      const scene = makeBuiltinScene(shader, shader.includes("Skybox"), colorSpace, JSON.parse(variant));
      assertColor(readSamples(await renderScene(scene)), parseBytes(expected), 2);
    }
  });
}

for (const [header, statements, expected] of readRows("builtin-headers.tsv")) {
  test(`${header}: ${statements}`, async () => {
    assertColor(getPixel(await renderScene(makeHeaderScene(header, statements)), 0, 0), parseBytes(expected));
  });
}

test("without a light, the procedural sky matches a screenshot from Unity", async () => {
  const frame = await renderScene({ size: [1280, 720], skybox: true, lights: [], objects: [] });
  for (const [x, y, expected] of [
    [800, 0, [84, 107, 143]],
    [800, 180, [112, 140, 180]],
    [800, 300, [166, 199, 230]],
    [800, 340, [208, 240, 253]],
    [1270, 90, [106, 132, 171]],
    [1270, 332, [192, 222, 234]],
  ]) {
    assertColor(getPixel(frame, x, y), expected, 2);
  }
});

test("the sky's sun is the brightest directional light, even if it is not the main light", async () => {
  const renderSky = async (lights) => (await renderScene({ size: [8, 8], skybox: true, lights, objects: [] })).color;
  const sun = { rotation: [5, 170, 0] };
  const expected = await renderSky([sun]);
  assert.notDeepEqual(await renderSky([]), expected);
  assert.deepEqual(
    await renderSky([
      { rotation: [60, 0, 0], intensity: 0.5 },
      { ...sun, renderMode: "notImportant" },
    ]),
    expected,
  );
});

// The expected values are from scenes that Unity baked: the constant term of the ambient probe, which is the mean of
// the linear ambient light over all normals.
for (const [description, lights, expected] of [
  ["the default light", undefined, [0.1803, 0.2257, 0.3069]],
  ["no light", [], [0.1273, 0.1341, 0.1211]],
]) {
  test(`with ${description}, the procedural sky's ambient light matches Unity's bake`, async () => {
    const body = `return float4(float3(unity_SHAr.w, unity_SHAg.w, unity_SHAb.w) +
      float3(unity_SHBr.z, unity_SHBg.z, unity_SHBb.z) / 3, 1);`;
    const source = makeShader(makePass(body, { state: 'Tags { "LightMode" = "ForwardBase" }' }));
    const settings = { colorSpace: "linear", skybox: true, ambient: "skybox", lights };
    const frame = await renderScene(makeFrontViewScene([makeQuad({ source })], settings));
    assertNormalizedColor(getPixelAtPoint(frame), expected.map(encodeSrgb), 0.6);
  });
}

test("the uniforms of sprite and UI renderers are 0 in other shaders", async () => {
  const pass = makePass("return float4(_Flip, _RendererColor.g, _ClipRect.z, 1);", {
    declarations: "float _Flip; float4 _RendererColor, _ClipRect;",
  });
  const renderWithTags = async (tags) =>
    getPixelAtPoint(await renderScene(makeFrontViewScene([makeQuad({ source: makeShader(pass, { tags }) })])));
  assertColor(await renderWithTags(""), [0, 0, 0], 0);
  assertColor(await renderWithTags('"CanUseSpriteAtlas" = "True"'), [255, 255, 255], 0);
});

test("UnitySprites.cginc draws a shader that lacks the renderer's properties", async () => {
  const source = makeShader(`Pass { CGPROGRAM
    #pragma vertex SpriteVert
    #pragma fragment SpriteFrag
    #include "UnitySprites.cginc"
    ENDCG }`);
  const material = { source, properties: { _MainTex: "sample:white", _Color: [0, 1, 0, 1] } };
  assertColor(getPixelAtPoint(await renderScene(makeFrontViewScene([makeQuad(material)]))), [0, 255, 0], 0);
});

test("a custom render texture shader without an update zone covers a blit", async () => {
  const source = makeShader(`Pass { CGPROGRAM
    #pragma vertex CustomRenderTextureVertexShader
    #pragma fragment frag
    #include "UnityCustomRenderTexture.cginc"
    float4 frag(v2f_customrendertexture i) : SV_Target { return float4(i.globalTexcoord.xy, 1 / _CustomRenderTextureWidth, 1); }
    ENDCG }`);
  const frame = await renderScene({ size: [4, 4], objects: [], effects: { material: { source } } });
  assertNormalizedColor(getPixel(frame, 3, 1), [7 / 8, 5 / 8, 1 / 4]);
});
