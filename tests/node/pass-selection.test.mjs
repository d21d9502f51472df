// Tests the tags and material settings that decide which passes run, and which lights they receive.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { assertNormalizedColor } from "../support/assertions.mjs";
import { createTempDirectory } from "../support/fixtures.mjs";
import {
  getPixelAtPoint,
  makeFrontViewScene,
  makeGray,
  makePass,
  makeQuad,
  makeShader,
  renderer,
  renderScene,
} from "../support/scenes.mjs";

const FORWARD_BASE = 'Tags { "LightMode" = "ForwardBase" }';
const SH_BODY = "return float4(ShadeSH9(float4(0, 0, -1, 1)), 1);";
// In a linear scene, white ambient light of 0.5 is written back as 0.5.
const AMBIENT = { ambient: makeGray(0.5), colorSpace: "linear" };

const renderQuad = (material, overrides) => renderScene(makeFrontViewScene([makeQuad(material)], overrides));
const renderPass = (body, state, overrides) => renderQuad({ source: makeShader(makePass(body, { state })) }, overrides);

test("a pass without LightMode gets no spherical harmonics, and a warning that names the uniform", async () => {
  const tagged = await renderPass(SH_BODY, FORWARD_BASE, AMBIENT);
  assertNormalizedColor(getPixelAtPoint(tagged), makeGray(0.5));
  assert.deepEqual(tagged.diagnostics, []);

  for (const state of ["", 'Tags { "LightMode" = "Always" }']) {
    const frame = await renderPass(SH_BODY, state, AMBIENT);
    assertNormalizedColor(getPixelAtPoint(frame), makeGray(0));
    assert.deepEqual(
      frame.diagnostics.map(({ id }) => id),
      ["frame.unlit-pass-reads-light"],
    );
    assert.match(frame.diagnostics[0].message, /unity_SH/);
  }
  assert.deepEqual((await renderPass("return _Time;", "")).diagnostics, []);
});

test("PassFlags OnlyDirectional keeps ambient light, and drops vertex and spherical harmonics lights", async () => {
  const lights = [
    { type: "point", position: [0, 0, -1], color: [1, 0, 0], renderMode: "notImportant" },
    { type: "directional", rotation: [0, 0, 0], color: [0, 1, 0], renderMode: "notImportant" },
  ];
  const body = "return float4(unity_LightColor[0].r, ShadeSH9(float4(0, 0, -1, 1)).gb, 1);";
  const renderWithTags = async (tags) =>
    getPixelAtPoint(await renderPass(body, `Tags { "LightMode" = "ForwardBase" ${tags} }`, { ...AMBIENT, lights }));
  assertNormalizedColor(await renderWithTags(""), [1, 1, 0.5]);
  assertNormalizedColor(await renderWithTags('"PassFlags" = "OnlyDirectional"'), [0, 0.5, 0.5]);
});

test("ForceNoShadowCasting stops a SubShader from casting and from receiving shadows", async () => {
  const pass = makePass("UNITY_LIGHT_ATTENUATION(atten, i, i.world) return float4(atten.xxx, 1);", {
    state: FORWARD_BASE,
    declarations: "#pragma multi_compile_fwdbase",
  });
  const makeMaterial = (value) => ({
    source: makeShader(pass, { tags: `"ForceNoShadowCasting" = "${value}"`, fallback: 'Fallback "VertexLit"' }),
  });
  const renderShadowedPoint = async (caster, receiver) => {
    const objects = [
      makeQuad(makeMaterial(receiver), { scale: 4 }),
      { mesh: "cube", position: [-1.5, 0, -1.5], material: makeMaterial(caster) },
    ];
    const lights = [{ rotation: [0, 45, 0], shadows: "hard" }];
    return getPixelAtPoint(await renderScene(makeFrontViewScene(objects, { lights })));
  };
  assertNormalizedColor(await renderShadowedPoint("False", "False"), makeGray(0));
  assertNormalizedColor(await renderShadowedPoint("True", "False"), makeGray(1));
  assertNormalizedColor(await renderShadowedPoint("False", "True"), makeGray(1));
});

const GREEN_THEN_RED = makeShader(
  makePass("return float4(0, 1, 0, 1);", { state: FORWARD_BASE }) + makePass("return float4(1, 0, 0, 1);"),
);

test("disabledShaderPasses skips passes by LightMode, and pixel history says so", async () => {
  assertNormalizedColor(getPixelAtPoint(await renderQuad({ source: GREEN_THEN_RED })), [1, 0, 0]);
  const material = { source: GREEN_THEN_RED, disabledShaderPasses: ["always"] };
  assertNormalizedColor(getPixelAtPoint(await renderQuad(material)), [0, 1, 0]);

  const hidden = { ...material, disabledShaderPasses: ["Always", "ForwardBase"] };
  const scene = await renderer.load(makeFrontViewScene([makeQuad(hidden)]));
  const frame = await scene.render();
  assertNormalizedColor(getPixelAtPoint(frame), [0, 0, 0]);
  const history = await scene.explain(frame.width >> 1, frame.height >> 1);
  assert.match(JSON.stringify(history), /disabledShaderPasses lists LightMode ForwardBase/);
  await scene.dispose();
});

test("a .mat file's disabledShaderPasses is read in block and in flow style", async (t) => {
  for (const [list, expected] of [
    ["\n  - SHADOWCASTER\n  - ALWAYS", [0, 1, 0]],
    [" [ALWAYS]", [0, 1, 0]],
    [" []", [1, 0, 0]],
  ]) {
    const directory = createTempDirectory(t, {
      "A.mat": `Material:\n  disabledShaderPasses:${list}\n  m_SavedProperties:\n    m_Floats: []\n`,
      "scene.json": makeFrontViewScene([makeQuad({ source: GREEN_THEN_RED, file: "A.mat" })]),
    });
    assertNormalizedColor(getPixelAtPoint(await renderScene(join(directory, "scene.json"))), expected);
  }
});
