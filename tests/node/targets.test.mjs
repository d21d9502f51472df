// Tests skyboxes, GrabPass, depth textures, render textures, image effects, HDR, MSAA and color spaces.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNormalizedColor } from "../support/assertions.mjs";
import {
  decodeSrgb,
  encodeSrgb,
  getPixelAtPoint,
  makeColorMaterial,
  makeExpressionMaterial,
  makeFrontViewScene,
  makeGray,
  makePass,
  makeQuad,
  makeShader,
  renderScene,
} from "../support/scenes.mjs";

const RED = [1, 0, 0];
const GREEN = [0, 1, 0];
const BLUE = [0, 0, 1];
const alphaBlend = { queue: "Transparent", state: { Blend: "SrcAlpha OneMinusSrcAlpha" } };
const makeTintedMaterial = (_Tint, overrides) => ({
  ...makeExpressionMaterial("_Tint", "float4 _Tint;", { _Tint }),
  ...overrides,
});
const makeTargetQuad = (target) =>
  makeQuad(makeExpressionMaterial("tex2D(_Map, i.uv)", "sampler2D _Map;", { _Map: { target, filter: "point" } }), {
    scale: 4,
  });
const makeEffectMaterial = (expression, declarations = "") =>
  makeExpressionMaterial(expression, `sampler2D _MainTex; ${declarations}`);

test("the skybox overwrites objects with ZWrite Off up to queue 2500, and is drawn before higher queues", async () => {
  const objects = [
    makeQuad(makeColorMaterial(RED, { queue: 2500, state: { ZWrite: "Off" } }), { position: [-1, 0, 0] }),
    makeQuad(makeColorMaterial(RED, { queue: 2501, state: { ZWrite: "Off" } })),
    makeQuad(makeColorMaterial(RED, { state: { ColorMask: "0" } }), { position: [1, 0, 5.9] }),
  ];
  const skybox = { ...makeExpressionMaterial("float4(0, 0, 1, 1)"), state: { ZWrite: "Off" } };
  const frame = await renderScene(makeFrontViewScene(objects, { skybox }), { stats: true });
  assert.deepEqual(
    [-1, 0, 1].map((x) => getPixelAtPoint(frame, x).slice(0, 3)),
    [
      [0, 0, 255],
      [255, 0, 0],
      [0, 0, 0],
    ],
  );
  assert.equal(frame.stats.draws, 3);
  assertNormalizedColor(
    getPixelAtPoint(await renderScene(makeFrontViewScene([], { skybox, camera: { clearFlags: "color" } }))),
    makeGray(0),
  );
});

test("an unnamed GrabPass copies for every object, and a named one once", async () => {
  for (const [grab, name, expected] of [
    ["", "_GrabTexture", 0.75],
    ['"_Behind"', "_Behind", 0.5],
  ]) {
    const brighten = makePass(`return tex2Dproj(${name}, i.screen) + 0.25;`, { declarations: `sampler2D ${name};` });
    const glass = { source: makeShader(`GrabPass { ${grab} } ${brighten}`, { tags: '"Queue" = "Transparent"' }) };
    const objects = [
      makeQuad(makeColorMaterial(makeGray(0.25)), { position: [0, 1, 2] }),
      ...[1, 0].map((z) => makeQuad(glass, { position: [0, 1, z] })),
    ];
    for (const msaa of [1, 4])
      assertNormalizedColor(
        getPixelAtPoint(await renderScene(makeFrontViewScene(objects, { camera: { msaa } })), 0, 1),
        makeGray(expected),
      );
  }
});

test("the depth texture contains the opaque objects that have a ShadowCaster pass", async () => {
  const objects = [
    makeQuad({ shader: "Diffuse" }, { position: [-1, 0, 0] }),
    makeQuad(makeExpressionMaterial("1")),
    makeQuad({ shader: "Diffuse", queue: 2501 }, { position: [1, 0, 0] }),
  ];
  const material = makeEffectMaterial(
    "LinearEyeDepth(tex2D(_CameraDepthTexture, i.uv).r) / 11",
    "sampler2D _CameraDepthTexture;",
  );
  const frame = await renderScene(
    makeFrontViewScene(objects, { camera: { orthographicSize: null, fov: 43.6 }, effects: [{ material }] }),
  );
  for (const [x, distance] of [
    [-1, 5],
    [0, 11],
    [1, 11],
  ])
    assertNormalizedColor(getPixelAtPoint(frame, x), makeGray(distance / 11));
});

test("the depth-normals texture contains view-space normals and depth, selected by RenderType", async () => {
  const decode = `float depth; float3 normal; DecodeDepthNormal(tex2D(_CameraDepthNormalsTexture, i.uv), depth, normal);
    return float4(normal.xz, depth, 1);`;
  const material = { source: makeShader(makePass(decode, { declarations: "sampler2D _CameraDepthNormalsTexture;" })) };
  const objects = [
    makeQuad({ shader: "Diffuse" }, { rotation: [0, -30, 0] }),
    makeQuad(makeExpressionMaterial("1"), { position: [0, 0, -2] }),
  ];
  assertNormalizedColor(
    getPixelAtPoint(await renderScene(makeFrontViewScene(objects, { effects: [{ material }] }))),
    [0.5, Math.sqrt(0.75), 5 / 11],
    3,
  );
});

test("a render texture has the correct orientation, and alpha blending reduces its alpha", async () => {
  const objects = [
    makeTargetQuad("view"),
    makeQuad(makeTintedMaterial([1, 0, 0, 0.5], alphaBlend), { position: [1, 1, -1], layer: 1 }),
  ];
  const cameras = [{ target: "view", cullingMask: [1], background: [0, 0, 1, 1] }];
  const frame = await renderScene(
    makeFrontViewScene(objects, { targets: { view: { size: [8, 8] } }, cameras, camera: { cullingMask: [0] } }),
  );
  assertNormalizedColor(getPixelAtPoint(frame, 1, 1), [0.5, 0, 0.5, 0.75]);
  assertNormalizedColor(getPixelAtPoint(frame, 1, -1), [0, 0, 1, 1]);
});

test("a camera that samples its own render target reads black", async () => {
  // Each of the two cameras adds 0.25.
  const material = makeExpressionMaterial("tex2D(_Map, i.uv) + 0.25", "sampler2D _Map;", { _Map: { target: "view" } });
  assertNormalizedColor(
    getPixelAtPoint(
      await renderScene(
        makeFrontViewScene([makeQuad(material)], { targets: { view: {} }, cameras: [{ target: "view" }] }),
      ),
    ),
    makeGray(0.5),
  );
});

test("a mirror camera reflects the objects in front of its plane, and clips those behind it", async () => {
  const glass = makeExpressionMaterial("tex2Dproj(_Map, i.screen)", "sampler2D _Map;", { _Map: { target: "mirror" } });
  const objects = [
    makeQuad(glass, { name: "glass", scale: 4 }),
    makeQuad(makeColorMaterial(RED), { position: [2, 0, -5], rotation: [0, 180, 0] }),
    makeQuad(makeColorMaterial(GREEN), { position: [0, 0, 1], rotation: [0, 180, 0], scale: 9 }),
  ];
  const camera = { orthographicSize: null, fov: 43.6, far: 30 };
  const makeMirrorScene = (overrides) =>
    makeFrontViewScene(objects, {
      camera: { ...camera, ...overrides },
      targets: { mirror: {} },
      cameras: [{ target: "mirror", mirror: "glass" }],
    });
  const frame = await renderScene(makeMirrorScene());
  assertNormalizedColor(getPixelAtPoint(frame, 1), RED);
  assertNormalizedColor(getPixelAtPoint(frame, -1), makeGray(0));

  // The `camera` render option moves the scene's camera: the reflection follows it, and `lookAt` no longer applies.
  const pose = { position: [1, 0, -5], rotation: [0, 5, 0] };
  const keyframes = [{ time: 0, fov: camera.fov }];
  const movedFrame = await renderScene(makeMirrorScene({ lookAt: [0, 0, 0], keyframes }), { camera: pose });
  assert.deepEqual(movedFrame.color, (await renderScene(makeMirrorScene(pose))).color);
});

test("a perspective camera does not inherit a negative near plane", async () => {
  const objects = [makeTargetQuad("view"), makeQuad(makeColorMaterial(RED), { position: [0, 0, -1], layer: 1 })];
  const frame = await renderScene(
    makeFrontViewScene(objects, {
      camera: { near: -3, cullingMask: [0] },
      targets: { view: {} },
      cameras: [{ target: "view", fov: 40, cullingMask: [1] }],
    }),
  );
  assertNormalizedColor(getPixelAtPoint(frame), RED);
});

test("a six-pass skybox shader draws one pass per face, matching Skybox/6 Sided", async () => {
  const names = ["_FrontTex", "_BackTex", "_LeftTex", "_RightTex", "_UpTex", "_DownTex"];
  const makeFaceTexture = (face) => ({
    pixels: [0, 1, 2, 3].flatMap((texel) => [face / 5, texel / 3, 0, 1]),
    size: [2, 2],
    filter: "point",
    mipmaps: false,
  });
  const properties = Object.fromEntries(names.map((name, face) => [name, makeFaceTexture(face)]));
  const passes = names.map((name) => `Pass { ZWrite Off SetTexture [${name}] { combine texture } }`);
  for (const rotation of [
    [0, 0, 0],
    [0, 90, 0],
    [0, 180, 0],
    [0, 270, 0],
    [90, 0, 0],
    [-90, 0, 0],
  ]) {
    const renderSkybox = (skybox) => renderScene({ size: [8, 8], camera: { rotation }, objects: [], skybox });
    const builtIn = await renderSkybox({ shader: "Skybox/6 Sided", properties });
    assert.deepEqual((await renderSkybox({ source: makeShader(passes.join("")), properties })).color, builtIn.color);
  }
});

test("every pass of an effect reads the same source", async () => {
  const declarations = "sampler2D _MainTex;";
  const passes =
    makePass("return float4(0, 1, 0, 1);") +
    makePass("return tex2D(_MainTex, i.uv);", { declarations, state: "Blend One One" });
  const effects = [{}, { material: { source: makeShader(passes) } }];
  assertNormalizedColor(
    getPixelAtPoint(await renderScene(makeFrontViewScene([makeQuad(makeColorMaterial(RED))], { effects }))),
    [1, 1, 0],
  );
});

test("a replacement shader is selected by tag, and reads each object's properties", async () => {
  const makeSubShader = (type, expression) =>
    `SubShader { Tags { "RenderType" = "${type}" } ${makePass(`return ${expression};`, { declarations: "float4 _Color;" })} }`;
  const replacement = {
    source: `Shader "Swap" { ${makeSubShader("Opaque", "_Color.gbra")} ${makeSubShader("Leaf", "1")} }`,
  };
  const makeTaggedMaterial = (type) => ({
    source: makeShader(makePass("return 0.5;"), { tags: `"RenderType" = "${type}"` }),
  });
  const objects = [makeColorMaterial(RED), makeTaggedMaterial("Leaf"), makeTaggedMaterial("Other")].map(
    (material, index) => makeQuad(material, { position: [index - 1, 0, 0] }),
  );
  const frame = await renderScene(
    makeFrontViewScene(objects, { camera: { replacement, replacementTag: "RenderType" } }),
  );
  for (const [x, expected] of [
    [-1, BLUE],
    [0, makeGray(1)],
    [1, makeGray(0)],
  ])
    assertNormalizedColor(getPixelAtPoint(frame, x), expected);
});

test("a shader with two outputs writes two render targets", async () => {
  const source = makeShader(`Pass { CGPROGRAM
    #pragma vertex vert
    #pragma fragment frag
    float4 vert(float4 vertex : POSITION) : SV_POSITION { return UnityObjectToClipPos(vertex); }
    void frag(out float4 first : SV_Target0, out float4 second : SV_Target1) { first = 0.25; second = 3; }
    ENDCG }`);
  const material = makeEffectMaterial(
    "float4(tex2D(_MainTex, i.uv).r, tex2D(_Second, i.uv).r / 4, 0, 1)",
    "sampler2D _Second;",
  );
  const scene = makeFrontViewScene([makeQuad({ source })], {
    targets: { first: {}, second: { format: "half" } },
    cameras: [{ target: ["first", "second"] }],
    effects: [{ material, source: "first", properties: { _Second: { target: "second" } } }],
  });
  assertNormalizedColor(getPixelAtPoint(await renderScene(scene)), [0.25, 0.75, 0]);
});

test("effects chain through scaled targets, with pass selection, in-place blits and additional inputs", async () => {
  const declarations = "sampler2D _MainTex, _Other; float4 _MainTex_TexelSize;";
  const passes = [
    makePass("return tex2D(_MainTex, i.uv) * 0.5;", { declarations }),
    makePass("return float4(tex2D(_MainTex, i.uv).r, _MainTex_TexelSize.z / 100, 0, 1);", {
      declarations,
      state: 'Name "Measure"',
    }),
    makePass("return float4(tex2D(_Other, i.uv).rg, tex2D(_MainTex, i.uv).r, 1);", { declarations }),
  ];
  const effects = [
    { material: "chain", pass: 0, destination: "small" },
    { material: "chain", pass: 0, source: "small", destination: "small" },
    { material: "chain", pass: "measure", source: "small", destination: "small" },
    { material: "chain", pass: 2, properties: { _Other: { target: "small" } } },
  ];
  const materials = { chain: { source: makeShader(passes.join("")) } };
  const scene = makeFrontViewScene([makeQuad(makeColorMaterial(RED), { position: [1, 1, 0], scale: 2 })], {
    materials,
    targets: { small: { scale: 0.25 } },
    effects,
  });
  const frame = await renderScene(scene, { size: [80, 80] });
  assertNormalizedColor(getPixelAtPoint(frame, 1, 1), [0.25, 0.2, 1]);
  assertNormalizedColor(getPixelAtPoint(frame, 1, -1), [0, 0.2, 0]);
});

test("an opaque effect runs before transparent objects, and an effect can test the stencil", async () => {
  const marked = makeQuad(makeColorMaterial(RED, { state: { Stencil: "{ Ref 2 Pass Replace }" } }), {
    position: [-1, 0, 0],
  });
  const objects = [marked, makeQuad(makeColorMaterial(BLUE, { queue: 3000 }), { position: [1, 0, 0] })];
  const invert = makeEffectMaterial("1 - tex2D(_MainTex, i.uv)");
  for (const msaa of [1, 4]) {
    const early = await renderScene(
      makeFrontViewScene(objects, { camera: { msaa }, effects: [{ material: invert, opaque: true }] }),
    );
    assertNormalizedColor(getPixelAtPoint(early, -1), [0, 1, 1]);
    assertNormalizedColor(getPixelAtPoint(early, 1), BLUE);
  }
  const masked = await renderScene(
    makeFrontViewScene(objects, { effects: [{ material: { ...invert, state: { Stencil: "{ Ref 2 Comp Equal }" } } }] }),
  );
  assertNormalizedColor(getPixelAtPoint(masked, -1), [0, 1, 1]);
  assertNormalizedColor(getPixelAtPoint(masked, 1), BLUE);
});

test("HDR preserves values above 1 for effects", async () => {
  for (const [hdr, expected] of [
    [true, 0.75],
    [false, 0.25],
  ]) {
    const scene = makeFrontViewScene([makeQuad(makeExpressionMaterial("3"))], {
      camera: { hdr },
      effects: [{ material: makeEffectMaterial("tex2D(_MainTex, i.uv) / 4") }],
    });
    assertNormalizedColor(getPixelAtPoint(await renderScene(scene)), makeGray(expected));
  }
});

test("MSAA resolves an edge through pixel centers to half coverage", async () => {
  const frame = await renderScene(
    makeFrontViewScene([makeQuad(makeColorMaterial(makeGray(1)), { position: [1, 0, 0], scale: 2 })], {
      camera: { msaa: 4 },
    }),
  );
  assertNormalizedColor(getPixelAtPoint(frame), makeGray(0.5));
  assertNormalizedColor(getPixelAtPoint(frame, 1), makeGray(1));
});

test("50% white blended over black is 128 in gamma space and 188 in linear space", async () => {
  for (const [colorSpace, expected] of [
    ["gamma", 0.5],
    ["linear", 188 / 255],
  ]) {
    assertNormalizedColor(
      getPixelAtPoint(
        await renderScene(
          makeFrontViewScene([makeQuad(makeTintedMaterial([1, 1, 1, 0.5], alphaBlend))], { colorSpace }),
        ),
      ),
      makeGray(expected),
    );
  }
});

test("a linear scene sRGB-decodes only colors, [Gamma] floats, color textures and lights", async () => {
  const texture = { pixels: [0.6, 0.6, 0.6, 1], size: [1, 1] };
  const cases = [
    ['_X ("", Color) = (0, 0, 0, 0)', makeGray(0.6), true],
    ['[HDR] _X ("", Color) = (0, 0, 0, 0)', makeGray(0.6), false],
    ['[Gamma] [HDR] _X ("", Color) = (0, 0, 0, 0)', makeGray(0.6), true],
    ['_X ("", Vector) = (0, 0, 0, 0)', makeGray(0.6), false],
    ['[Gamma] _X ("", Float) = 0', 0.6, true],
    ['_X ("", Float) = 0', 0.6, false],
    ['_X ("", 2D) = "white" {}', texture, true],
    ['_X ("", 2D) = "white" {}', { ...texture, srgb: false }, false],
    ['_X ("", 2D) = "bump" {}', texture, false],
  ];
  for (const [propertyDeclaration, _X, isDecoded] of cases) {
    const [expression, declarations] = _X.pixels ? ["tex2D(_X, i.uv).r", "sampler2D _X;"] : ["_X", "float _X;"];
    const frame = await renderScene(
      makeFrontViewScene([makeQuad(makeExpressionMaterial(expression, declarations, { _X }, propertyDeclaration))], {
        colorSpace: "linear",
      }),
    );
    assertNormalizedColor(getPixelAtPoint(frame), [isDecoded ? 0.6 : encodeSrgb(0.6)]);
  }
  const lit = makeFrontViewScene([makeQuad(makeExpressionMaterial("_LightColor0 * 2", "float4 _LightColor0;"))], {
    colorSpace: "linear",
    lights: [{ color: makeGray(0.8), intensity: 0.5 }],
    camera: { background: makeGray(0.3) },
  });
  const frame = await renderScene(lit);
  assertNormalizedColor(getPixelAtPoint(frame), makeGray(encodeSrgb(2 * decodeSrgb(0.4))));
  assertNormalizedColor(getPixelAtPoint(frame, 1.5), makeGray(0.3));
});

test("globals support arrays and matrices, and material and object properties override them", async () => {
  const rows = [
    [0, 0.1, 0, 0],
    [0.2, 0, 0, 0],
    [0, 0, 0, 0.3],
    [0, 0, 0, 0],
  ];
  const cases = [
    ["float _X[3];", "float4(_X[0], _X[1], _X[2], 1)", [0.1, 0.2, 0.3]],
    ["float2 _X[2];", "float4(_X[0], _X[1])", [0.1, 0.2, 0.3, 1]],
    ["float4 _X[2];", "float4(_X[0].xy, _X[1].x, 1)", [[0.1, 0.2], [0.3]]],
    ["float4x4 _X;", "mul(_X, float4(1, 1, 0, 1))", rows],
    ["float4x4 _X;", "mul(_X, float4(1, 1, 0, 1))", rows.flat()],
    ["float4x4 _X[2];", "mul(_X[1], float4(1, 1, 0, 1))", [Array(16).fill(1), rows.flat()]],
  ];
  for (const [declarations, expression, _X] of cases) {
    assertNormalizedColor(
      getPixelAtPoint(
        await renderScene(
          makeFrontViewScene([makeQuad(makeExpressionMaterial(expression, declarations))], { globals: { _X } }),
        ),
      ),
      [0.1, 0.2, 0.3],
    );
  }
  const material = makeExpressionMaterial("float4(_A, _B, _C, 1)", "float _A, _B, _C;", { _B: 0.5, _C: 0.5 });
  const scene = makeFrontViewScene([makeQuad(material, { properties: { _C: 1 } })], {
    globals: { _A: 0.2, _B: 0.2, _C: 0.2 },
  });
  assertNormalizedColor(getPixelAtPoint(await renderScene(scene)), [0.2, 0.5, 1]);
});

test("keywords come from the scene, the material and Toggle properties", async () => {
  const declarations = ["A", "B", "C"]
    .map((name) => `#pragma multi_compile _ ${name}\n#ifndef ${name}\n#define ${name} 0\n#endif`)
    .join("\n");
  const material = makeExpressionMaterial("float4(A, B, C, 1)", declarations, {}, '[Toggle(C)] _C ("", Float) = 0');
  const renderPixel = async (overrides, keywords) =>
    getPixelAtPoint(await renderScene(makeFrontViewScene([makeQuad({ ...material, ...overrides })], { keywords })));
  assertNormalizedColor(await renderPixel({}, ["A"]), RED);
  assertNormalizedColor(await renderPixel({ keywords: ["B"] }), GREEN);
  assertNormalizedColor(await renderPixel({ properties: { _C: true } }), BLUE);
});

test("the camera and time uniforms have Unity's values", async () => {
  const cases = {
    "_Time / 8": [0.1 / 8, 0.25, 0.5, 0.75],
    _SinTime: [0.25, 0.5, 1, 2].map(Math.sin),
    "_ScreenParams / float4(100, 100, 2, 2)": [0.41, 0.41, 21 / 41, 21 / 41],
    "_ProjectionParams / float4(2, 2, 22, 1)": [0.5, 0.5, 0.5, 1 / 11],
    "abs(_ZBufferParams) / float4(20, 20, 1, 2)": [0.5, 0.55, 10 / 11, 0.5],
    "unity_OrthoParams / 4": [0.5, 0.5, 0, 0.25],
    "float4(-_WorldSpaceCameraPos.z, -mul(UNITY_MATRIX_V, float4(0, 0, 1, 1)).z, mul(unity_WorldToCamera, float4(0, 0, 2, 1)).z, 0) / 10":
      [0.5, 0.6, 0.7],
  };
  for (const [expression, expected] of Object.entries(cases)) {
    assertNormalizedColor(
      getPixelAtPoint(
        await renderScene(makeFrontViewScene([makeQuad(makeExpressionMaterial(expression))]), { time: 2 }),
      ),
      expected,
    );
  }
});
