// Tests the core headers, the predefined macros and generated surface code against values derived from Unity's formulas.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNormalizedColor } from "../support/assertions.mjs";
import {
  collectDiagnostics,
  decodeSrgb,
  encodeSrgb,
  getPixelAtPoint,
  makeExpressionMaterial,
  makeFrontViewScene,
  makeGray,
  makePass,
  makeQuad,
  makeShader,
  renderer,
  renderScene,
} from "../support/scenes.mjs";

/** Returns a scene in which `source` covers the view, with no ambient light. */
const makeScene = (source, { object, ...overrides } = {}) =>
  makeFrontViewScene([makeQuad({ source }, { scale: [4, 4, 1], ...object })], { ambient: [0, 0, 0], ...overrides });

const renderCenter = async (source, overrides) => getPixelAtPoint(await renderScene(makeScene(source, overrides)));

/** Returns the ids of the diagnostics from compiling every variant of `source`. */
const checkSource = async (source) => [...new Set((await renderer.check(makeScene(source))).map(({ id }) => id))];

/** Returns a shader whose pass has `declarations` before its vertex function, and a fragment function with `body`. */
const makeProgram = (body, declarations = "", state = "") => makeShader(makePass(body, { declarations, state }));

/** Returns a shader with a black base pass, and a ForwardAdd pass with shadows whose fragment function has `body`. */
const makeAdditiveProgram = (body) =>
  makeShader(
    makePass("return 0;", { state: 'Tags { "LightMode" = "ForwardBase" }' }) +
      makePass(body, {
        state: 'Tags { "LightMode" = "ForwardAdd" }',
        declarations: "#pragma multi_compile_fwdadd_fullshadows",
      }),
  );

const makeSurface = (model, input, body, declarations = "") =>
  makeShader(`CGPROGRAM
    #pragma surface surf ${model}
    struct Input { ${input} };
    ${declarations}
    void surf(Input IN, inout SurfaceOutput o) { ${body} }
    ENDCG`);

test("the platform macros are those of Unity's WebGL2 build", async () => {
  const defined = `SHADER_API_GLES3 SHADER_API_DESKTOP UNITY_COMPILER_HLSLCC SHADOWS_NATIVE SHADOWS_CUBE_IN_DEPTH_TEX
    LIGHTMAP_OFF DIRLIGHTMAP_OFF DYNAMICLIGHTMAP_OFF UNITY_PBS_USE_BRDF1 UNITY_NO_LINEAR_COLORSPACE`.split(/\s+/);
  const absent = ["SHADER_API_MOBILE", "UNITY_REVERSED_Z", "UNITY_UV_STARTS_AT_TOP", "LIGHTMAP_ON"];
  const declarations = [
    ...defined.map((name) => `#ifndef ${name}\n#error ${name} is undefined\n#endif`),
    ...absent.map((name) => `#ifdef ${name}\n#error ${name} is defined\n#endif`),
  ].join("\n");
  assert.deepEqual(await renderCenter(makeProgram("return 1;", declarations)), [255, 255, 255, 255]);
});

test("each stage is compiled with its own SHADER_STAGE macro", async () => {
  const source = makeShader(`Pass { CGPROGRAM
    #pragma vertex vert
    #pragma fragment frag
    #if defined(SHADER_STAGE_VERTEX) && !defined(SHADER_STAGE_FRAGMENT)
    static const float stage = 0.2;
    float4 vert(float4 p : POSITION, out float value : TEXCOORD0) : SV_POSITION {
      value = stage;
      return UnityObjectToClipPos(p);
    }
    #else
    float4 frag(float value : TEXCOORD0) : SV_Target { return float4(value, 0.6, 0, 1); }
    #endif
    ENDCG }`);
  assert.deepEqual(await renderCenter(source), [51, 153, 0, 255]);
  const errors = await checkSource(source.replace("0.6", "stage"));
  assert.equal(errors.length, 1, "the fragment stage must not see the vertex stage's declarations");
});

test("SHADER_TARGET follows keyword-specific targets, and is at least 35 with instancing", async () => {
  const getTarget = async (declarations, overrides) =>
    (await renderCenter(makeProgram("return SHADER_TARGET / 255.0;", declarations), overrides))[0];
  const conditional = "#pragma target 3.0\n#pragma target 4.0 FANCY\n#pragma multi_compile _ FANCY";
  assert.equal(await getTarget(""), 25);
  assert.equal(await getTarget(conditional), 30);
  assert.equal(await getTarget(conditional, { keywords: ["FANCY"] }), 40);
  const instanced = { object: { instances: [{ position: [0, 0, 0] }] } };
  assert.equal(await getTarget("#pragma multi_compile_instancing", instanced), 35);
});

test("header functions return Unity's values", async (t) => {
  const cases = {
    // The cubic approximation gives 0.000247 at 0.012, where sRGB gives 0.000929.
    "GammaToLinearSpace(0.012) * 1000": makeGray(0.249),
    // There is no linear segment, which would give 0.0129.
    "LinearToGammaSpace(0.001) * 50": makeGray(50 * (1.055 * 0.001 ** (1 / 2.4) - 0.055)),
    "GammaToLinearSpaceExact(2) / 10": makeGray(2 ** 2.2 / 10),
    "LinearToGammaSpaceExact(4) / 2": makeGray(4 ** (1 / 2.2) / 2),
    "UnpackNormalDXT5nm(float4(0, 0.5, 0, 0.8))": [0.6, 0, 0.8],
    "DecodeHDR(float4(0.1, 0.2, 0.3, 0.5), float4(4, 1, 0, 1))": [0.2, 0.4, 0.6],
    "UnityStereoScreenSpaceUVAdjust(float2(0.2, 0.4), float4(2, 0.5, 0.2, 0)).xyy": [0.6, 0.2, 0.2],
    "PackHeightmap(0x3366 / 65535.0 + 1e-6).xyz": [0.4, 0.2, 0],
    "UnpackHeightmap(float4(0.4, 0.2, 0, 0))": makeGray(0x3366 / 0xffff),
    "UnityEncodeCubeShadowDepth(0.5).xyz": [127 / 255, 0.498, 0.498],
    "asuint(unity_RenderingLayer.x) + unity_ProbeVolumeMin": makeGray(1),
  };
  for (const [expression, expected] of Object.entries(cases)) {
    const { source } = makeExpressionMaterial(`float4((float3)(${expression}), 1)`);
    await t.test(expression, async () => assertNormalizedColor(await renderCenter(source), expected));
  }
});

test("fog is computed per vertex below target 3.0, and per pixel from it", async () => {
  // The quad's edges have the clip-space depths 0 and 4, so the center has 2.
  const makeFogShader = (target) =>
    makeShader(`Pass { CGPROGRAM
      #pragma vertex vert
      #pragma fragment frag
      #pragma target ${target}
      #pragma multi_compile_fog
      #include "UnityCG.cginc"
      struct v2f { float4 pos : SV_POSITION; UNITY_FOG_COORDS(0) };
      v2f vert(appdata_base v) {
        v2f o;
        o.pos = UnityObjectToClipPos(v.vertex);
        UNITY_TRANSFER_FOG(o, float4(0, 0, 4 * v.texcoord.x, 1));
        return o;
      }
      float4 frag(v2f i) : SV_Target { UNITY_EXTRACT_FOG(i); float4 c = 1; UNITY_APPLY_FOG(_unity_fogCoord, c); return c; }
      ENDCG }`);
  const fog = { mode: "exponential", density: 0.5, color: [0, 0, 0] };
  assertNormalizedColor(await renderCenter(makeFogShader("2.5"), { fog }), makeGray((1 + Math.exp(-2)) / 2));
  assertNormalizedColor(await renderCenter(makeFogShader("3.0"), { fog }), makeGray(Math.exp(-1)));
});

test("AutoLight declares Unity's types and locals for each light", async () => {
  const source = makeProgram(
    `Varyings light = (Varyings)0;
    UNITY_LIGHT_ATTENUATION(attenuation, i, i.world)
    #if defined(POINT) || defined(POINT_COOKIE)
    light._LightCoord = float3(lightCoord.x, shadow, 0);
    #elif defined(DIRECTIONAL_COOKIE)
    light._LightCoord = float2(lightCoord.x, shadow);
    #endif
    #if defined(SHADOWS_CUBE)
    light._ShadowCoord = float3(0, 0, 1);
    #elif defined(SHADOWS_DEPTH)
    attenuation *= _ShadowMapTexture.SampleCmpLevelZero(sampler_ShadowMapTexture, 0.5, 0.5);
    #endif
    return attenuation;`,
    "#pragma multi_compile_fwdadd_fullshadows\nstruct Varyings { float unused; LIGHTING_COORDS(0, 1) };",
    'Tags { "LightMode" = "ForwardAdd" }',
  );
  assert.deepEqual(await checkSource(source), []);
});

test("UNITY_SHADOW_ATTENUATION fades over the last fifth of the shadow distance, and SHADOW_ATTENUATION does not", async () => {
  const state = 'Tags { "LightMode" = "ForwardBase" }';
  const body = "return float4(UNITY_SHADOW_ATTENUATION(i, i.world), SHADOW_ATTENUATION(i), 0, 1);";
  const source = makeShader(makePass(body, { state, declarations: "#pragma multi_compile_fwdbase" }), {
    fallback: 'Fallback "VertexLit"',
  });
  for (const screenSpaceShadows of [true, false]) {
    // The receiver is 5 from the camera, which is 85% of the shadow distance.
    const scene = makeScene(source, {
      lights: [{ type: "directional", rotation: [0, 45, 0], shadows: "hard" }],
      quality: { shadowDistance: 5 / 0.85, screenSpaceShadows },
    });
    scene.objects.push({ mesh: "cube", material: { shader: "VertexLit" }, position: [-1.5, 0, -1.5] });
    assertNormalizedColor(getPixelAtPoint(await renderScene(scene)), [0.25, 0, 0]);
  }
});

test("the PCF functions weight a shadow's edge with Unity's kernels", async () => {
  // The caster covers the left half of the shadow map, and the lookup is one texel to the right of its edge. A tent of
  // radius r has the fraction (1 - 1 / r)^2 / 2 of its area more than 1 from its center.
  const computeTentVisibility = (radius) => 1 - (1 - 1 / radius) ** 2 / 2;
  const cases = {
    PCF3x3: computeTentVisibility(1.5),
    PCF5x5: computeTentVisibility(2.5),
    PCF7x7: computeTentVisibility(3.5),
    PCF3x3Gaussian: 1 - 0.5 / 4,
    PCF5x5Gaussian: 1 - (1 + 0.5 * 3) / 12,
    PCF3x3NoHardwareSupport: 1 - 0.5 / 3,
  };
  for (const [name, expected] of Object.entries(cases)) {
    const body = `\n#ifdef SHADOWS_SOFT
      return UnitySampleShadowmap_${name}(float4(0.5 + _ShadowMapTexture_TexelSize.x, 0.5, 0.99, 1), 0);
      #endif
      return 0;`;
    const scene = makeScene(makeAdditiveProgram(body), {
      lights: [{ type: "spot", position: [0, 0, -2], shadows: "soft" }],
    });
    scene.objects.push(makeQuad({ shader: "VertexLit" }, { position: [-0.5, 0, -1], castShadows: "shadowsOnly" }));
    assertNormalizedColor(getPixelAtPoint(await renderScene(scene)), makeGray(expected));
  }
});

test("sampling a point light's shadow map as a cube map gets a warning", async () => {
  const body =
    "\n#ifdef SHADOWS_CUBE\nreturn UNITY_SAMPLE_TEXCUBE_SHADOW(_ShadowMapTexture, i.screen);\n#endif\nreturn 0;";
  const lights = [{ type: "point", position: [0, 0, -2], shadows: "hard" }];
  const scene = await renderer.load(makeScene(makeAdditiveProgram(body), { lights }));
  await scene.render();
  assert.deepEqual(
    scene.diagnostics.map(({ id }) => id),
    ["frame.cube-shadow-map"],
  );
  await scene.dispose();
});

test("a point light's casters are compiled with SHADOWS_CUBE", async () => {
  const caster = makeShader(
    makePass("\n#ifdef SHADOWS_CUBE\ndiscard;\n#endif\nreturn 0;", {
      state: 'Tags { "LightMode" = "ShadowCaster" } Cull Off',
      declarations: "#pragma multi_compile_shadowcaster",
    }),
  );
  const receiver = makeSurface("Lambert fullforwardshadows", "float3 worldPos;", "o.Albedo = 1;");
  for (const [type, isLit] of [
    ["point", true],
    ["spot", false],
  ]) {
    const scene = makeScene(receiver, { lights: [{ type, position: [0, 0, -2], shadows: "hard" }] });
    scene.objects.push(makeQuad({ source: caster }, { position: [0, 0, -1] }));
    assert.equal(getPixelAtPoint(await renderScene(scene))[0] > 0, isLit, type);
  }
});

test("a surface shader adds vertex lights to ambient light in linear space from target 3.0", async () => {
  // Every vertex of the small quad is 2 from the light, whose attenuation is 1 / (1 + 25 * (2 / 20)^2).
  const overrides = {
    ambient: makeGray(0.4),
    lights: [{ type: "point", position: [0, 0, -2], range: 20, color: makeGray(0.5), renderMode: "notImportant" }],
    object: { scale: [0.1, 0.1, 1] },
  };
  const renderAtTarget = (target) =>
    renderCenter(makeSurface("Lambert", "float3 worldPos;", "o.Albedo = 1;", `#pragma target ${target}`), overrides);
  assertNormalizedColor(await renderAtTarget("2.5"), makeGray(0.4 + 0.4));
  assertNormalizedColor(await renderAtTarget("3.0"), makeGray(encodeSrgb(2 * decodeSrgb(0.4))));
});

test("writing Normal makes IN.worldNormal zero, with a warning, and IN.worldRefl the incident direction", async () => {
  const input = "float3 worldNormal; float3 worldRefl; INTERNAL_DATA";
  const makeEmissive = (expression) =>
    makeSurface("Lambert", input, `o.Normal = float3(0.6, 0, 0.8); o.Emission = 0.5 + 0.5 * ${expression};`);
  assertNormalizedColor(await renderCenter(makeEmissive("IN.worldNormal")), makeGray(0.5));
  assertNormalizedColor(await renderCenter(makeEmissive("IN.worldRefl")), [0.5, 0.5, 1]);
  assertNormalizedColor(await renderCenter(makeEmissive("WorldNormalVector(IN, o.Normal)")), [0.8, 0.5, 0.1]);
  assertNormalizedColor(await renderCenter(makeEmissive("WorldReflectionVector(IN, o.Normal)")), [0.98, 0.5, 0.36]);
  assertNormalizedColor(await renderCenter(makeEmissive("IN.internalSurfaceTtoW2")), [0.5, 0.5, 0]);
  assert.deepEqual(await checkSource(makeEmissive("IN.worldNormal")), ["shaderlab.zero-world-normal"]);
  assert.deepEqual(await checkSource(makeEmissive("WorldNormalVector(IN, o.Normal)")), []);
});

test("without a written Normal, IN.worldRefl has the length of the view vector", async () => {
  const source = makeSurface("Lambert", "float3 worldRefl;", "o.Emission = -IN.worldRefl / 10;");
  assertNormalizedColor(await renderCenter(source), [0, 0, 0.5]);
});

test("halfasview interpolates the half vector of the vertices", async () => {
  const lighting = "half4 LightingHalf(SurfaceOutput s, half3 l, half3 h, half atten) { return -h.z; }";
  const source = makeSurface("Half halfasview", "float3 worldPos;", "", lighting);
  const lights = [{ type: "directional", rotation: [0, 0, 0] }];
  // At each corner, the view direction is atan(sqrt(8) / 5) from the light direction.
  assertNormalizedColor(await renderCenter(source, { lights }), makeGray(Math.cos(Math.atan(Math.sqrt(8) / 5) / 2)));
});

test("a surface shader's own fog varying reaches its finalcolor function", async () => {
  const declarations = `#pragma multi_compile_fog
    void vert(inout appdata_full v, out Input o) { o = (Input)0; UNITY_TRANSFER_FOG(o, float4(0, 0, 2, 1)); }
    void applyFog(Input IN, SurfaceOutput o, inout fixed4 c) { UNITY_APPLY_FOG(IN.fogCoord, c); }`;
  const input = "float3 worldPos; UNITY_FOG_COORDS(0)";
  const source = makeSurface("Lambert vertex:vert finalcolor:applyFog", input, "o.Emission = 1;", declarations);
  const fog = { mode: "exponential", density: 0.5, color: [0, 0, 0] };
  assertNormalizedColor(await renderCenter(source, { fog }), makeGray(Math.exp(-1)));
});

test("code that Unity rejects or draws differently gets a warning, and its corrected form does not", async () => {
  const bumped = "o.Normal = float3(0, 0, 1); o.Emission = WorldReflectionVector(IN, o.Normal);";
  const instanced = makeProgram("return 1;", "#pragma multi_compile_instancing");
  const cases = [
    ["hlsl.redefined-builtin", "float4 _Time;", "float4 _LightColor0;"],
    ["hlsl.redefined-builtin", "struct appdata_img { float x; };", "struct Vector { float x; };"],
    [
      "hlsl.redefined-builtin",
      "float Linear01Depth(float z) { return z; }",
      "float Linear01Depth(float2 z) { return z.x; }",
    ],
  ].map(([id, ...variants]) => [id, ...variants.map((declarations) => makeProgram("return 1;", declarations))]);
  cases.push(
    [
      "shaderlab.required-by-unity",
      makeSurface("Lambert", "float3 worldRefl;", bumped),
      makeSurface("Lambert", "float3 worldRefl; INTERNAL_DATA", bumped),
    ],
    [
      "shaderlab.redeclared-by-unity",
      makeSurface("Lambert", "float2 uv2_Map;", "o.Alpha = IN.uv2_Map.x;", "float4 _Map_ST;"),
      makeSurface("Lambert", "float2 uv2_Map;", "o.Alpha = IN.uv2_Map.x;", "float4 _Other_ST;"),
    ],
    ["shaderlab.missing-instance-setup", instanced, instanced.replace("v2f o;", "UNITY_SETUP_INSTANCE_ID(v); v2f o;")],
  );
  for (const [id, faulty, corrected] of cases) {
    assert.deepEqual(await checkSource(faulty), [id], faulty);
    assert.deepEqual(await checkSource(corrected), [], corrected);
  }
});

test("a surface shader with another lighting model may reuse the names of UnityPBSLighting.cginc", async () => {
  const declarations = "struct SurfaceOutputStandard { float value; };";
  assert.deepEqual(
    await collectDiagnostics(makeScene(makeSurface("Lambert", "float3 worldPos;", "", declarations))),
    [],
  );
});
