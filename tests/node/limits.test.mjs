// Tests that input over a limit is rejected with a specific diagnostic, and that pathological input within the limits
// stays cheap. All tests run under a timeout and a memory limit.
import "../support/memory-limit.mjs";
import assert from "node:assert/strict";
import { truncateSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertDiagnostic } from "../support/assertions.mjs";
import { createTempDirectory, getPixel, makeTwoQuadScene, makeUnlitShader } from "../support/fixtures.mjs";
import { collectDiagnostics, makeQuad, renderer, renderScene } from "../support/scenes.mjs";

// Each case needs a small fraction of this timeout. Quadratic running time would exceed it many times over.
const timeout = 20_000;

/** Concatenates `count` copies of `text`, replacing $ with the copy's index and @ with the index plus 1. */
const repeatTemplate = (text, count) =>
  Array.from({ length: count }, (_, n) => text.replaceAll("$", n).replaceAll("@", n + 1)).join("");
const makeNumberedEntries = (name, count, makeValue) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [name.replace("$", n), makeValue(n)]));

const makeHlslFiles = (body, includes = "") => ({ "main.shader": makeUnlitShader({ body, includes }) });
const makeShaderLabFiles = (subShaderBody, preamble = "") => ({
  "main.shader": `Shader "Main" { ${preamble} SubShader { ${subShaderBody} } }`,
});
const makeSceneFiles = (json, files = {}) => ({ "main.json": json, ...files });
const makeSingleObjectFiles = (object, files) => makeSceneFiles({ objects: [object] }, files);
const makeTextureFiles = (_X, files) => makeSceneFiles({ objects: [], globals: { _X } }, files);

/** A glTF accessor with no buffer view reads as zeros. */
const POSITION_ACCESSOR = { componentType: 5126, type: "VEC3", count: 3 };
function makeGltfFiles(overrides, primitive = {}) {
  const meshes = [{ primitives: [{ attributes: { POSITION: 0 }, ...primitive }] }];
  return makeSingleObjectFiles(
    { mesh: "a.gltf" },
    { "a.gltf": { asset: { version: "2.0" }, accessors: [POSITION_ACCESSOR], meshes, ...overrides } },
  );
}

/** Writes `files` to disk, loads the first, and returns its diagnostics. */
function collectFileDiagnostics(t, files) {
  return collectDiagnostics(join(createTempDirectory(t, files), Object.keys(files)[0]), { timeout });
}

/** Each case is `[makeFiles, id, pattern]`: the input, and the first error that loading it must report. */
function testLimits(cases) {
  for (const [name, [makeFiles, id, pattern]] of Object.entries(cases)) {
    test(`rejects input over the limit: ${name}`, async (t) => {
      const firstError = (await collectFileDiagnostics(t, makeFiles())).find(({ severity }) => severity === "error");
      assertDiagnostic(firstError, id, pattern);
    });
  }
}

/** Returns `count` shader files, in which shader n has a UsePass for each index in `getDependencies(n)`. */
const makeUsePassChain = (count, getDependencies) =>
  makeNumberedEntries("$.shader", count, (n) => {
    const passes = getDependencies(n).flatMap((dependency) =>
      dependency < count ? `UsePass "S${dependency}/P${dependency}"` : [],
    );
    return `Shader "S${n}" { SubShader { ${passes.join(" ")} Pass { Name "P${n}" } } }`;
  });

testLimits({
  "source size": [() => makeHlslFiles("", " ".repeat(16 << 20)), "shaderlab.too-large", /16777216/],
  "include depth": [
    () => ({
      ...makeHlslFiles("", '#include "0.h"'),
      ...makeNumberedEntries("$.h", 70, (n) => `#include "${n + 1}.h"`),
    }),
    "hlsl.include-cycle",
    /\.h.*\b64\b/,
  ],
  "include cycle": [
    () => ({ ...makeHlslFiles("", '#include "a.h"'), "a.h": '#include "a.h"' }),
    "hlsl.include-cycle",
    /a\.h.*\b64\b/,
  ],
  "included text": [
    () => ({ ...makeHlslFiles("", '#include "a.h"\n'.repeat(17)), "a.h": " ".repeat(1 << 20) }),
    "hlsl.limit",
    /16777216/,
  ],
  "#line file names": [
    () => makeHlslFiles("", repeatTemplate('#line 1 "$"\nfloat a$;\n', 5000)),
    "hlsl.limit",
    /file.*4096/,
  ],
  "macro expansion": [() => makeHlslFiles("M40", repeatTemplate("#define M@ M$ M$\n", 40)), "hlsl.limit", /2000000/],
  "empty token pasting": [
    () => makeHlslFiles("F()".repeat(100_000), `#define F(a) a${"##a".repeat(100_000)}`),
    "hlsl.limit",
    /2000000/,
  ],
  "macro parameters": [
    () => makeHlslFiles("", `#define F(${repeatTemplate("a$,", 300)} z)`),
    "hlsl.limit",
    /parameter.*256/,
  ],
  "nesting in HLSL": [() => makeHlslFiles("(".repeat(5000)), "hlsl.limit", /\b200\b/],
  overloads: [() => makeHlslFiles("", repeatTemplate("void f(float a[@]) {}", 300)), "hlsl.limit", /overload.*256/],
  inlining: [
    () =>
      makeHlslFiles(
        "return f40(position.x);",
        `float f0(float x) { return sin(x); } ${repeatTemplate("float f@(float x) { return f$(f$(x)); }", 40)}`,
      ),
    "hlsl.limit",
    /\b200000\b/,
  ],
  "nesting after inlining": [
    () =>
      makeHlslFiles(
        "return f500(1);",
        `float f0(float x) { return x; } ${repeatTemplate("float f@(float x) { return f$(x); }", 500)}`,
      ),
    "hlsl.limit",
    /\b400\b/,
  ],
  "inputs and outputs": [
    () =>
      makeShaderLabFiles(`Pass { CGPROGRAM\n#pragma vertex vert\n#pragma fragment frag
      float4 vert(out float4 a[2000] : TEXCOORD0) : SV_POSITION { return 0; }
      float4 frag() : SV_Target { return 0; } ENDCG }`),
    "hlsl.limit",
    /1024/,
  ],
  "total program size": [
    () =>
      makeShaderLabFiles(
        `CGINCLUDE\n${"float a;".padEnd(1 << 20)}\nENDCG ${"Pass { CGPROGRAM\n#pragma vertex v\n#pragma fragment f\nENDCG }".repeat(33)}`,
      ),
    "shaderlab.too-many",
    /33554432/,
  ],
  recursion: [() => makeHlslFiles("return f(1);", "float f(float x) { return f(x); }"), "hlsl.recursion", /'f'/],
  properties: [
    () => makeShaderLabFiles("Pass {}", `Properties { ${repeatTemplate('_P$ ("", Float) = 0 ', 32_769)} }`),
    "shaderlab.too-many",
    /propert.*32768/,
  ],
  tags: [
    () => makeShaderLabFiles(`Tags { ${repeatTemplate('"T$" = "A" ', 257)} } Pass {}`),
    "shaderlab.too-many",
    /tag.*256/,
  ],
  passes: [() => makeShaderLabFiles("Pass {}".repeat(257)), "shaderlab.too-many", /pass.*256/],
  "UsePass depth": [() => makeUsePassChain(34, (n) => [n + 1]), "shaderlab.too-many", /UsePass.*\b32\b/],
  "UsePass fan-out": [() => makeUsePassChain(30, (n) => [n + 1, n + 2]), "shaderlab.too-many", /UsePass.*4096/],

  "frame size": [() => makeSceneFiles({ objects: [], size: [8193, 1] }), "scene.limit", /8193.*8192/],
  "render target size": [
    () => makeSceneFiles({ objects: [], size: [4096, 1], targets: { a: { scale: 4 } }, cameras: [{ target: "a" }] }),
    "frame.limit",
    /16384.*8192/,
  ],
  "render target memory": [
    () =>
      makeSceneFiles({
        objects: [],
        targets: { a: { size: [8192, 8192], format: "float" } },
        cameras: [{ target: "a" }],
      }),
    "frame.limit",
    /1024 MB/,
  ],
  "texture memory": [
    () => makeTextureFiles({ pixels: [], size: [8192, 8192], format: "float" }),
    "scene.limit",
    /8192x8192.*256 MB/,
  ],
  "image size": [
    () => makeTextureFiles("a.hdr", { "a.hdr": "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8193\n" }),
    "scene.limit",
    /8193x1.*8192/,
  ],
  "text length": [() => makeTextureFiles({ text: "a".repeat(4097) }), "scene.limit", /4096 bytes/],
  "text texture size": [() => makeTextureFiles({ text: "a", size: [2049, 1] }), "scene.limit", /2048/],
  lights: [() => makeSceneFiles({ objects: [], lights: Array(257).fill({}) }), "scene.limit", /light.*256/],
  "layers excluded by deferred lights": [
    () =>
      makeSceneFiles({
        camera: { renderingPath: "deferred" },
        lights: [{ cullingMask: [0] }],
        objects: Array.from({ length: 9 }, (_, n) => makeQuad({ shader: "Standard" }, { layer: n + 1 })),
      }),
    "frame.limit",
    /\b9\b.*\b8\b/,
  ],
  instances: [
    () => makeSingleObjectFiles(makeQuad(null, { instances: { count: [1000, 1000, 1000] } })),
    "scene.limit",
    /instance.*100000/,
  ],
  objects: [() => makeSceneFiles({ objects: Array(100_001).fill({}) }), "scene.limit", /object.*100000/],
  draws: [
    () =>
      makeSceneFiles({
        objects: Array(400).fill(makeQuad()),
        lights: Array(250).fill({ type: "point", renderMode: "important" }),
      }),
    "frame.limit",
    /draw.*100000/,
  ],
  "uniform memory": [
    () =>
      makeSingleObjectFiles(
        makeQuad(
          { source: makeUnlitShader({ body: "return a[position.x];", includes: "float4 a[900];" }) },
          { instances: { count: [300, 300, 1] } },
        ),
      ),
    "frame.limit",
    /uniform.*256 MB/,
  ],
  "scene properties": [
    () => makeSceneFiles({ objects: [], globals: makeNumberedEntries("_P$", 4097, () => 0) }),
    "scene.limit",
    /propert.*4096/,
  ],
  "animated properties": [
    () =>
      makeSingleObjectFiles({
        keyframes: Array.from({ length: 5000 }, (_, n) => ({ time: 0, properties: { [n]: 0 } })),
      }),
    "scene.limit",
    /propert.*4096/,
  ],
  "nesting in a scene": [() => makeSceneFiles(`{ "objects": ${"[".repeat(100_000)}`), "scene.limit", /\b200\b/],

  vertices: [
    () => makeGltfFiles({ accessors: [{ ...POSITION_ACCESSOR, count: 8_000_001 }] }),
    "scene.limit",
    /\b8000000\b/,
  ],
  triangles: [
    () => {
      const accessors = [POSITION_ACCESSOR, { bufferView: 0, componentType: 5121, type: "SCALAR", count: 48_000_003 }];
      const buffers = [{ byteLength: 3, uri: "data:application/octet-stream;base64,AAAA" }];
      return makeGltfFiles({ accessors, buffers, bufferViews: [{ buffer: 0, byteLength: 3 }] }, { indices: 1 });
    },
    "scene.limit",
    /16000000/,
  ],
  "model primitives": [
    () => {
      const nodes = Array(1000).fill({ mesh: 0 });
      const meshes = [{ primitives: Array(1000).fill({ attributes: { POSITION: 0 } }) }];
      return makeGltfFiles({ nodes, meshes, scenes: [{ nodes: [...nodes.keys()] }] });
    },
    "scene.limit",
    /\b100000\b/,
  ],
  "nesting in a model": [
    () =>
      makeSingleObjectFiles(
        { mesh: "a.gltf" },
        { "a.gltf": `{ "asset": { "version": "2.0" }, "extras": ${"[".repeat(50_000)}${"]".repeat(50_000)} }` },
      ),
    "scene.limit",
    /a\.gltf.*\b200\b/,
  ],
  "vertices per face": [
    () =>
      makeSingleObjectFiles(
        { mesh: "a.obj" },
        { "a.obj": `${repeatTemplate("v $ 0 @\n", 5000)}f${repeatTemplate(" @", 5000)}` },
      ),
    "scene.limit",
    /a\.obj.*4096/,
  ],
});

test("a shader over the kernel size limit is rejected, and the next render succeeds", async () => {
  const doublingFunctions = repeatTemplate("float f@(float x) { return f$(f$(x)); }", 15);
  const includes = `sampler2D _Map; float f0(float x) { return tex2D(_Map, x).r; } ${doublingFunctions}`;
  const source = makeUnlitShader({ body: "return f15(position.x);", includes });
  await assert.rejects(
    renderScene(makeTwoQuadScene({ source }), { timeout }),
    ({ diagnostics: [{ id, line, message }] }) => {
      assert.deepEqual([id, line], ["render.limit", 3]);
      return /7000000/.test(message);
    },
  );
  assert.deepEqual(getPixel(await renderScene(makeTwoQuadScene()), 16, 16), [255, 0, 0, 255]);
});

test("pathological input within the limits loads within the timeout", async (t) => {
  const longName = "a".repeat(300_000);
  const cases = [
    [makeSceneFiles("/* ".repeat(500_000)), "scene.syntax", /JSON/],
    [
      makeSceneFiles({ meshes: { [`${longName}b`]: "cube" }, objects: [{ mesh: `${longName}c` }] }),
      "scene.unknown-name",
      /"a+c"/,
    ],
    [
      makeSceneFiles({
        meshes: makeNumberedEntries("mesh $", 20_000, () => "cube"),
        objects: Array(20_000).fill({ mesh: "mesh x" }),
      }),
      "scene.unknown-name",
      /"mesh x"/,
    ],
    [
      makeSceneFiles({ objects: Array(20_000).fill({ mesh: "a.obj" }) }, { "a.obj": "v 0 0 0\n".repeat(100_000) }),
      "scene.damaged-file",
      /a\.obj.*triangle/,
    ],
    [
      makeTextureFiles({ text: `${"@".repeat(4000)}字`, size: [512, 512], distanceField: true }),
      "scene.part-left-out",
      /字/,
    ],
  ];
  for (const [files, id, pattern] of cases) assertDiagnostic((await collectFileDiagnostics(t, files))[0], id, pattern);
});

test("running out of memory fails one request, and preserves the other scenes", async (t) => {
  const smallScene = await renderer.load(makeTwoQuadScene());
  await smallScene.set({ "far.ZTest": "Always" });
  const largeScene = await renderer.load({
    ...makeTwoQuadScene(),
    size: [6000, 6000],
    camera: { ...makeTwoQuadScene().camera, hdr: true },
  });
  await assert.rejects(largeScene.render({ timeout }), /out of memory/);
  assert.deepEqual(getPixel(await smallScene.render(), 16, 16), [0, 255, 0, 255]);

  const directory = createTempDirectory(t, makeTextureFiles("a.png", { "a.png": "" }));
  truncateSync(join(directory, "a.png"), 256 << 20);
  await assert.rejects(renderer.load(join(directory, "main.json"), { timeout }), /out of memory/);
  assert.deepEqual(getPixel(await largeScene.render({ size: [32, 32] }), 16, 16), [255, 0, 0, 255]);
});
