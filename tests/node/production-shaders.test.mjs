// Tests the ShaderLab, HLSL and package features that shipping shader packages rely on.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { createTempDirectory, getPixel } from "../support/fixtures.mjs";
import { makeFrontViewScene, makePass, makeQuad, makeShader, renderer, renderScene } from "../support/scenes.mjs";

const GREEN = [0, 255, 0, 255];
const RED = [255, 0, 0, 255];
const makeGreenPass = (options) => makePass("return float4(0, 1, 0, 1);", options);
const makeRedPass = (options) => makePass("return float4(1, 0, 0, 1);", options);
const makeSubShaders = (...bodies) => `Shader "Test" { ${bodies.map((body) => `SubShader { ${body} }`).join("\n")} }`;
const getCenter = (frame) => getPixel(frame, frame.width >> 1, frame.height >> 1);
const getIds = (diagnostics) => diagnostics.map(({ id }) => id);

/** Renders `material` on a quad from a directory of `files`, and returns the center pixel and all diagnostics. */
async function renderMaterial(t, material, files = {}) {
  const directory = createTempDirectory(t, { ...files, "scene.json": makeFrontViewScene([makeQuad(material)]) });
  const scene = await renderer.load(join(directory, "scene.json"));
  t.after(() => scene.dispose());
  const frame = await scene.render();
  return { color: getCenter(frame), ids: [...new Set(getIds([...scene.diagnostics, ...frame.diagnostics]))] };
}

/** Asserts that `source` draws green, with exactly the diagnostics `ids`. */
async function assertGreen(t, source, ids = [], files = {}) {
  const result = await renderMaterial(t, { shader: "Assets/a.shader" }, { ...files, "Assets/a.shader": source });
  assert.deepEqual(result, { color: GREEN, ids }, source.slice(0, 400));
}

const checkFiles = (t, files) => renderer.check(join(createTempDirectory(t, files), Object.keys(files)[0]));

/** Asserts that the HLSL `statements` return the four integers `expected`, each from 0 to 255. */
async function assertIntegers(statements, expected, declarations, { properties = "", values = {} } = {}) {
  const pass = makePass("return evaluate() / 255;", {
    declarations: `${declarations}\nfloat4 evaluate() { ${statements} }`,
  });
  const frame = await renderScene(
    makeFrontViewScene([makeQuad({ source: makeShader(pass, { properties }), properties: values })]),
  );
  assert.deepEqual(getCenter(frame), expected, statements);
}

test("a label may span lines, but a missing quote is reported on its own line", async (t) => {
  const pass = makePass("return float4(0, _A, 0, 1);", { declarations: "float _A;" });
  await assertGreen(t, makeShader(pass, { properties: '_A ("one,\r\n// two\n{three}"\n, Float) = 1' }));
  const properties = '\n_A ("A, Float) = 1\n_B ("B", Float) = 1\n';
  const [{ id, line }] = await checkFiles(t, { "a.shader": makeShader(pass, { properties }) });
  assert.deepEqual([id, line], ["shaderlab.unclosed", 2]);
});

test("ShaderLab comments nest, and HLSL comments do not", async (t) => {
  await assertGreen(t, makeShader(makeGreenPass({ state: "/* a /* b */ Cull Front */", declarations: "/* /* */" })));
  await assertGreen(t, makeShader(makeGreenPass({ state: "/* a /* b */" })), ["shaderlab.unbalanced-comment"]);
});

test("ShaderLab accepts #line and #warning, and rejects other directives", async (t) => {
  await assertGreen(t, makeShader(`\n#line 40\n#warning it's "a draft\n${makeGreenPass()}`), [
    "shaderlab.warning-directive",
  ]);
  for (const [directive, id] of [
    ["#error stop", "error-directive"],
    ["#define A", "misplaced"],
  ]) {
    const diagnostics = await checkFiles(t, { "a.shader": makeShader(`\n${directive}\n${makeGreenPass()}`) });
    assert.deepEqual(getIds(diagnostics), [`shaderlab.${id}`]);
  }
});

test("the last of 32,768 properties has its default value", async (t) => {
  const properties = Array.from({ length: 32_768 }, (_, n) => `_P${n} ("", Float) = ${n}`).join("\n");
  const pass = makePass("return float4(0, _P32767 == 32767, 0, 1);", { declarations: "float _P32767;" });
  await assertGreen(t, makeShader(pass, { properties }));
});

test("a keyword may be in two sets", async (t) => {
  const declarations = "#pragma multi_compile _ _A\n#pragma shader_feature _ _A _B";
  const source = makeShader(makePass("return float4(_A, !_A, _B, 1);", { declarations }));
  await assertGreen(t, source);
  assert.deepEqual((await renderMaterial(t, { source, keywords: ["_A"] })).color, RED);
});

test("a .mat file's invalid keywords are enabled for a shader that declares them", async (t) => {
  const source = makeShader(makePass("return float4(!_A, _A, 0, 1);", { declarations: "#pragma shader_feature _A" }));
  const material =
    "%YAML 1.1\n--- !u!21 &2100000\nMaterial:\n  m_ValidKeywords: []\n  m_InvalidKeywords:\n  - _A\n  - _B\n  m_SavedProperties:\n";
  assert.deepEqual(await renderMaterial(t, { source, file: "a.mat" }, { "a.mat": material }), {
    color: GREEN,
    ids: [],
  });
});

test("a state reference ignores its arguments", async (t) => {
  const source = makeShader(makeGreenPass() + makeRedPass({ state: "Cull [_Cull(a, 2)]" }), {
    properties: '_Cull ("", Float) = 1',
  });
  await assertGreen(t, source, ["shaderlab.no-effect"]);
});

test("a two-sided stencil setting overrides the one-sided forms in either order", async (t) => {
  for (const settings of ["Comp Always CompFront Never", "CompFront Never Comp Always"])
    await assertGreen(t, makeShader(makeGreenPass({ state: `Stencil { ${settings} }` })));
  const writer = makeRedPass({ state: "Stencil { Ref 5 Pass Replace PassFront Zero }" });
  await assertGreen(t, makeShader(writer + makeGreenPass({ state: "Stencil { Ref 5 CompFront Equal }" })));
});

test("1.#INF is infinity", () =>
  assertIntegers("return float4(1.#INF > 3e38, -1.#INF < -3e38, isinf(1.#INF), 1 / 1.#INF);", [1, 1, 1, 0], ""));

test("GetDimensions has every form, and reports the texture's own depth and mip level count", async () => {
  const pixels = (count) => Array(4 * count).fill(1);
  const flat = { size: [8, 4], pixels: pixels(32), mipmaps: true };
  const deep = { size: [8, 4, 6], pixels: pixels(192), mipmaps: true };
  for (const [type, propertyType, texture, outputs, expected] of [
    ["Texture1D", "2D", flat, "a", [8, 0, 0, 0]],
    ["Texture1D", "2D", flat, "1, a, b", [4, 4, 0, 0]],
    ["Texture2D", "2D", flat, "a, b", [8, 4, 0, 0]],
    ["Texture2D", "2D", flat, "3, a, b, c", [1, 1, 4, 0]],
    ["Texture2D", "2D", { ...flat, mipmaps: false }, "0, a, b, c", [8, 4, 1, 0]],
    ["Texture2DArray", "2DArray", deep, "a, b, c", [8, 4, 6, 0]],
    ["Texture2DArray", "2DArray", deep, "1, a, b, c, d", [4, 2, 6, 4]],
    ["Texture3D", "3D", deep, "a, b, c", [8, 4, 6, 0]],
    ["Texture3D", "3D", deep, "1, a, b, c, d", [4, 2, 3, 4]],
  ]) {
    await assertIntegers(
      `uint a = 0, b = 0, c = 0, d = 0; _T.GetDimensions(${outputs}); return float4(a, b, c, d);`,
      expected,
      `${type} _T;`,
      { properties: `_T ("", ${propertyType}) = "" {}`, values: { _T: texture } },
    );
  }
});

test("Load addresses the slices of a 3D texture whose depth differs from its width", () =>
  assertIntegers("return 255 * _T.Load(int4(0, 0, 2, 0));", GREEN, "Texture3D _T;", {
    properties: '_T ("", 3D) = "" {}',
    values: { _T: { size: [1, 1, 3], pixels: [1, 0, 0, 1, 0, 0, 1, 1, 0, 1, 0, 1] } },
  }));

test("names resolve from the innermost namespace outward", () =>
  assertIntegers(
    "a::b::Pair p = (a::b::Pair)0; p.k = 9; return float4(a::get(), a::b::get(), a::hide(), p.sum());",
    [21, 35, 7, 30],
    `static const int k = 1;
    namespace a {
      static const int k = 2;
      int get() { return 10 * k + ::k; }
      namespace b { static const int k = 3; float _U; int get() { return 10 * k + a::k + _U; } }
    }
    namespace a {
      int hide() { int k = 7; return k; }
      namespace b { struct Pair { int k; int sum() { return k + a::get(); } }; }
    }`,
    { values: { _U: 3 } },
  ));

test("structs have static members, and methods defined outside them", () =>
  assertIntegers(
    "S s = S::make(4); return float4(s.twice(), s.make(5).values[1], S::count, S::add(S::base));",
    [8, 5, 2, 42],
    `struct S {
      static const int count = 2;
      static const int base;
      int values[count];
      static S make(int value) { S s; s.values[0] = s.values[1] = value; return s; }
      static int add(int value);
      int twice();
    };
    const int S::base = 40;
    int S::add(int value) { return value + count; }
    int S::twice() { return values[0] + make(values[1]).values[0]; }`,
  ));

const TINT = "#define TINT float4(0, 1, 0, 1)";
const makeIncludingShader = (path) => makeShader(makePass("return TINT;", { declarations: `#include "${path}"` }));
const makePackage = (directory, version = "1.2.0", tint = TINT) => ({
  [`${directory}/package.json`]: { author: { name: 'A "B"' }, keywords: ["name"], name: "com.example.tints", version },
  [`${directory}/Shaders/Tint.cginc`]: tint,
});
const makeManifest = (version) => ({ "Packages/manifest.json": { dependencies: { "com.example.tints": version } } });
const PACKAGE_SHADER = makeIncludingShader("Packages/com.example.tints/Shaders/Tint.cginc");

test("an include finds embedded, local and cached packages by name", async (t) => {
  const getCachePath = (version) => `Library/PackageCache/com.example.tints@${version}`;
  for (const files of [
    { ...makePackage("Packages/tints"), ...makePackage(getCachePath("1.0.0"), "1.0.0", "") },
    { ...makePackage("Local/tints"), ...makeManifest("file:../Local/tints") },
    makePackage(getCachePath("0123abcd")),
    {
      ...makePackage(getCachePath("1.0.0"), "1.0.0", ""),
      ...makePackage(getCachePath("1.2.0")),
      ...makeManifest("1.2.0"),
    },
  ])
    await assertGreen(t, PACKAGE_SHADER, [], files);
  assert.deepEqual(getIds(await checkFiles(t, { "Assets/a.shader": PACKAGE_SHADER })), ["hlsl.missing-include"]);
});

test("a package that is checked out alone finds its own includes and shaders", async (t) => {
  const files = {
    "tints/Samples/a.shader": makeShader('UsePass "Other/MAIN"'),
    "tints/Runtime/other.shader": PACKAGE_SHADER.replace('"Test"', '"Other"').replace("Pass {", 'Pass { Name "Main"'),
    ...makePackage("tints"),
  };
  assert.deepEqual(await checkFiles(t, files), []);
});

test("a leading slash refers to the project root", async (t) => {
  await assertGreen(t, makeIncludingShader("/Assets/B/Tint.cginc"), [], { "Assets/B/Tint.cginc": TINT });
  await assertGreen(
    t,
    makeIncludingShader("/Packages/com.example.tints/Shaders/Tint.cginc"),
    [],
    makePackage("Packages/t"),
  );
});

test("PackageRequirements select passes and SubShaders by installed version", async (t) => {
  for (const [requirement, isMet] of [
    ['"com.example.tints"', true],
    ['"com.example.other"', false],
    ['"com.example.tints": "1.2"', true],
    ['"com.example.tints": "1.10"', false],
    ['"com.example.tints": "[1.0,1.2)"', false],
    ['"com.example.tints": "[0.1.0];(1.2.0-preview.3,1.2]"', true],
    ['"com.example.tints": "unity=2021.2"', true],
    ['"com.example.tints" "unity": "6000.0"', false],
  ]) {
    const block = `PackageRequirements { ${requirement} }`;
    const expected = isMet ? { color: RED, ids: [] } : { color: GREEN, ids: ["shaderlab.unmet-requirement"] };
    for (const source of [
      makeShader(makeGreenPass() + makeRedPass({ state: block })),
      makeSubShaders(block + makeRedPass(), makeGreenPass()),
    ]) {
      const files = { "Assets/a.shader": source, ...makePackage("Packages/tints") };
      assert.deepEqual(await renderMaterial(t, { shader: "Assets/a.shader" }, files), expected, requirement);
    }
  }
});

test("nothing in a skipped SubShader or pass fails the shader", async (t) => {
  const files = {
    "Assets/b.shader": 'Shader "B" { SubShader { Pass { Name "P" CGPROGRAM\n#pragma hull h\nENDCG } } }',
  };
  for (const skipped of [
    `Tags { "RenderPipeline" = "HDRenderPipeline" } UsePass "None/P" ${makeRedPass({ state: "NewCommand On\n" })}`,
    makeRedPass({ state: "ColorMask RG 1" }),
    makeRedPass({ state: "BlendOp LogicalXor\n" }),
    makeRedPass({ declarations: '#pragma target 4.5\n#include "None.cginc"' }),
    makeRedPass({ declarations: "#pragma require compute" }),
    'UsePass "B/P"',
  ])
    await assertGreen(t, makeSubShaders(skipped, makeGreenPass()), ["shaderlab.subshader-skipped"], files);
  await assertGreen(t, makeSubShaders(makeGreenPass(), 'UsePass "None/P"'), ["shaderlab.missing-pass"]);
  const state = 'PackageRequirements { "com.example.other" } Blend 1 One One';
  await assertGreen(t, makeShader(makeGreenPass() + makeRedPass({ state })), ["shaderlab.unmet-requirement"]);
});

test("UsePass and Fallback report the error of the shader that they name", async (t) => {
  const broken = { "b.shader": 'Shader "B" {\nSubShader { Pass { Name "P" ZWrite Of } } }' };
  for (const [source, id] of [
    [makeShader('UsePass "B/P"'), "bad-use-pass"],
    [makeShader(makeGreenPass(), { fallback: 'Fallback "B"' }), "bad-fallback"],
  ]) {
    const diagnostics = await checkFiles(t, { "a.shader": source, ...broken });
    assert.deepEqual(getIds(diagnostics), [`shaderlab.${id}`]);
    assert.match(diagnostics[0].message, /b\.shader:2: 'Of' is not/);
  }
});

test("a pragma behind a plain #include gets a warning", async (t) => {
  const files = { "Assets/Keywords.cginc": "#pragma multi_compile _ A" };
  for (const [directive, ids] of [
    ["include", ["shaderlab.included-pragma"]],
    ["include_with_pragmas", []],
  ])
    await assertGreen(t, makeShader(makeGreenPass({ declarations: `#${directive} "Keywords.cginc"` })), ids, files);
});
