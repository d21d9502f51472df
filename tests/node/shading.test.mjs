// Tests surface shaders, fixed-function passes and the built-in headers against analytically derived values.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNormalizedColor } from "../support/assertions.mjs";
import { getPixel } from "../support/fixtures.mjs";
import { encodeSrgb, makeGray, renderScene } from "../support/scenes.mjs";

const IMAGE_SIZE = 33;

// The quad fills the viewport and faces the camera, so at its center N = V = (0, 0, -1).
// This light is 60 degrees from both: N.L = 0.5, and N.H = L.H = cos 30.
const LIGHT = { type: "directional", rotation: [0, 60, 0], color: [1, 1, 1] };
const COS30 = Math.sqrt(3) / 2;

/** Renders `material` on the quad, and returns a function that reads a pixel: by default the center. */
async function renderMaterial(material, { object, ...scene } = {}) {
  const frame = await renderScene({
    size: [IMAGE_SIZE, IMAGE_SIZE],
    camera: { position: [0, 0, -2], orthographicSize: 0.5, background: [0, 0, 0, 0] },
    ambient: [0, 0, 0],
    lights: [LIGHT],
    objects: [{ mesh: "quad", material, ...object }],
    ...scene,
  });
  return (x = 16, y = 16) => getPixel(frame, x, y);
}

const makeSolidTexture = (...pixels) => ({ pixels, size: [1, 1], format: "float" });

function makeSurfaceMaterial(
  options,
  body,
  { input = "float2 uv_MainTex;", output = "SurfaceOutput", declarations = "" } = {},
) {
  return {
    source: `Shader "S" { Properties { _MainTex ("", 2D) = "white" {} } SubShader { CGPROGRAM
      #pragma surface surf ${options}
      #pragma target 3.0
      struct Input { ${input} };
      ${declarations}
      void surf(Input IN, inout ${output} o) { ${body} }
      ENDCG } }`,
  };
}

function makeUnlitMaterial(expression, declarations = "") {
  return {
    source: `Shader "U" { SubShader { Pass { CGPROGRAM
      #pragma vertex vert_img
      #pragma fragment frag
      #include "UnityPBSLighting.cginc"
      ${declarations}
      float4 frag(v2f_img i) : SV_Target { return ${expression}; }
      ENDCG } } }`,
  };
}

test("Lambert is albedo times light and ambient, plus emission, and is opaque", async () => {
  const material = makeSurfaceMaterial("Lambert", "o.Albedo = float3(1, 0.5, 0); o.Emission.b = 0.25; o.Alpha = 0.3;");
  assertNormalizedColor((await renderMaterial(material, { ambient: makeGray(0.2) }))(), [0.7, 0.35, 0.25, 1]);
});

test("noambient omits ambient light, and keepalpha preserves alpha", async () => {
  const material = makeSurfaceMaterial("Lambert noambient keepalpha", "o.Albedo = 1; o.Alpha = 0.3;");
  assertNormalizedColor((await renderMaterial(material, { ambient: makeGray(0.2) }))(), [...makeGray(0.5), 0.3]);
});

test("BlinnPhong adds a highlight", async () => {
  const material = makeSurfaceMaterial("BlinnPhong", "o.Albedo = 0.2; o.Specular = 4.0 / 128; o.Gloss = 0.5;");
  const readPixel = await renderMaterial({ ...material, properties: { _SpecColor: [1, 0, 0, 1] } });
  assertNormalizedColor(readPixel(), [0.1 + 0.5 * COS30 ** 4, 0.1, 0.1]);
});

test("a second light is additive, and emission is added once", async () => {
  const lights = [LIGHT, { type: "directional", rotation: [0, 0, 0], color: [0.25, 0, 0] }];
  assertNormalizedColor(
    (await renderMaterial(makeSurfaceMaterial("Lambert", "o.Albedo = 1;"), { lights }))(),
    [0.75, 0.5, 0.5],
  );
  const emissive = makeSurfaceMaterial("Lambert", "o.Emission = 0.25;");
  assertNormalizedColor((await renderMaterial(emissive, { lights }))(), makeGray(0.25));
});

test("custom lighting functions are called with each documented signature", async () => {
  const signatures = {
    "(SurfaceOutput s, half3 lightDir, half atten) { return half4(-lightDir.xz, atten, 1); }": [COS30, 0.5, 1],
    "(SurfaceOutput s, half3 lightDir, half3 viewDir, half atten) { return dot(lightDir, viewDir); }": makeGray(0.5),
    "(SurfaceOutput s, UnityGI gi) { return half4(gi.light.color * dot(s.Normal, gi.light.dir), 1); }": makeGray(0.5),
  };
  for (const [signature, expected] of Object.entries(signatures)) {
    assertNormalizedColor(
      (await renderMaterial(makeSurfaceMaterial("Own", "", { declarations: `half4 LightingOwn${signature}` })))(),
      expected,
    );
  }
  const halfVectorOptions = {
    declarations: "half4 LightingOwn(SurfaceOutput s, half3 l, half3 h, half a) { return dot(s.Normal, h); }",
  };
  // The half vector is per vertex, and the center is midway between the corners at x = -0.5 and x = 0.5.
  const computeCornerNDotH = (x) => {
    const view = [-x, 0.5, -2].map((component) => component / Math.hypot(0.5, 0.5, 2));
    return (0.5 - view[2]) / Math.hypot(view[0] - COS30, view[1], view[2] - 0.5);
  };
  assertNormalizedColor(
    (await renderMaterial(makeSurfaceMaterial("Own halfasview", "", halfVectorOptions)))(),
    makeGray((computeCornerNDotH(-0.5) + computeCornerNDotH(0.5)) / 2),
  );
});

test("o.Normal is in tangent space, including when a called function writes it", async () => {
  // The quad's tangent is +X, so this normal points at the light.
  const declarations = `void tilt(inout SurfaceOutput s) { s.Normal = float3(-${COS30}, 0, 0.5); }`;
  assertNormalizedColor(
    (await renderMaterial(makeSurfaceMaterial("Lambert", "o.Albedo = 0.8; tilt(o);", { declarations })))(),
    makeGray(0.8),
  );
});

test("the built-in bumped shaders match their unbumped variants under a flat normal map", async () => {
  for (const shader of ["Diffuse", "Bumped Diffuse", "Transparent/Cutout/Bumped Diffuse", "Standard"]) {
    const flat = await renderMaterial({ shader, keywords: ["_NORMALMAP"] });
    const plain = await renderMaterial({ shader: shader.replace("Bumped ", "") });
    assertNormalizedColor(
      flat(),
      plain().map((byte) => byte / 255),
    );
    assert.ok(flat()[0] > 90);
  }
});

test("a custom lighting model can apply indirect light itself", async () => {
  const declarations = `half4 LightingOwn(SurfaceOutput s, UnityGI gi) {
      #ifdef UNITY_LIGHT_FUNCTION_APPLY_INDIRECT
      return half4(gi.indirect.diffuse, 1);
      #else
      return 0;
      #endif
    }
    void LightingOwn_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi) {
      gi = UnityGlobalIllumination(data, 0.5, s.Normal);
    }`;
  assertNormalizedColor(
    (await renderMaterial(makeSurfaceMaterial("Own", "", { declarations }), { ambient: makeGray(0.4) }))(),
    makeGray(0.2),
  );
});

test("each Input member receives its documented value", async () => {
  const flat = "o.Normal = float3(0, 0, 1);";
  const cases = [
    ["float2 uv_MainTex;", "float3(IN.uv_MainTex, 0)", [0.35, 0.5, 0]],
    ["float3 worldPos;", "IN.worldPos + 0.25", makeGray(0.25)],
    ["float3 worldNormal;", "-IN.worldNormal", [0, 0, 1]],
    ["float3 viewDir;", "-IN.viewDir", [0, 0, 1]],
    ["float3 viewDir;", `IN.viewDir; ${flat}`, [0, 0, 1]],
    ["float3 worldRefl;", "-IN.worldRefl", [0, 0, 1]],
    ["float3 worldRefl; INTERNAL_DATA", `WorldReflectionVector(IN, normalize(float3(1, 0, 1))); ${flat}`, [1, 0, 0]],
    ["float3 worldNormal; INTERNAL_DATA", `WorldNormalVector(IN, float3(0.5, 1, 0)); ${flat}`, [0.5, 1, 0]],
    ["float4 screenPos;", "float3(IN.screenPos.xy / IN.screenPos.w, 0)", [0.5, 0.5, 0]],
    ["float4 tint : COLOR;", "IN.tint.rgb", makeGray(1)],
    ["float side : VFACE;", "IN.side * 0.5", makeGray(0.5)],
  ];
  for (const [input, value, expected] of cases) {
    const material = makeSurfaceMaterial("Lambert", `o.Emission = ${value};`, { input });
    const properties = { _MainTex: { tiling: [0.5, 1], offset: [0.1, 0] } };
    assertNormalizedColor((await renderMaterial({ ...material, properties }))(), expected);
  }
});

test("the vertex modifier runs before the surface function, and finalcolor after it", async () => {
  const declarations = `
    void shift(inout appdata_full v, out Input o) { UNITY_INITIALIZE_OUTPUT(Input, o); v.vertex.x += 0.25; o.own = 0.5; }
    void dim(Input IN, SurfaceOutput o, inout fixed4 color) { color.g *= IN.own; }`;
  const options = "Lambert vertex:shift finalcolor:dim";
  const readPixel = await renderMaterial(
    makeSurfaceMaterial(options, "o.Emission = IN.own;", { input: "float own;", declarations }),
  );
  assertNormalizedColor(readPixel(), [0.5, 0.25, 0.5]);
  assertNormalizedColor(readPixel(4, 16), [0, 0, 0, 0]);
});

test("alpha:fade, alpha:premul and alphatest apply blending or clipping", async () => {
  const camera = { position: [0, 0, -2], orthographicSize: 0.5, background: [0, 0, 1, 1] };
  const body = "o.Emission.r = 0.8; o.Alpha = 0.25;";
  assertNormalizedColor(
    (await renderMaterial(makeSurfaceMaterial("Lambert alpha:fade", body), { camera }))(),
    [0.2, 0, 0.75, 1],
  );
  assertNormalizedColor(
    (await renderMaterial(makeSurfaceMaterial("Lambert alpha:premul", body), { camera }))(),
    [0.8, 0, 0.75, 1],
  );
  const cutout = makeSurfaceMaterial("Lambert alphatest:_Cutoff", "o.Emission.r = 1; o.Alpha = IN.uv_MainTex.x;");
  const readPixel = await renderMaterial({ ...cutout, properties: { _Cutoff: 0.5 } }, { camera });
  assertNormalizedColor(readPixel(14, 16), [0, 0, 1]);
  assertNormalizedColor(readPixel(18, 16), [1, 0, 0]);
});

test("Standard is Disney diffuse plus GGX, as a surface model and as the built-in shader", async () => {
  // Smoothness 0.5 is a GGX alpha of 0.25.
  const alpha = 0.25;
  const distribution = alpha ** 2 / (Math.PI * (COS30 ** 2 * (alpha ** 2 - 1) + 1) ** 2);
  const visibility = 0.5 / (0.5 * 1 + 1 * (0.5 * (1 - alpha) + alpha));
  const fresnel = 0.04 + 0.96 * (1 - COS30) ** 5;
  const diffuse = 0.96 * (1 + (0.5 + 2 * 0.5 * COS30 ** 2 - 1) * 0.5 ** 5);
  const specular = Math.PI * distribution * visibility * fresnel;
  const expected = [diffuse + specular, specular, specular].map((value) => encodeSrgb(0.5 * value));
  const materials = [
    makeSurfaceMaterial("Standard", "o.Albedo.r = 1; o.Smoothness = 0.5;", { output: "SurfaceOutputStandard" }),
    makeSurfaceMaterial("StandardSpecular", "o.Albedo.r = 1; o.Specular = 0.04; o.Smoothness = 0.5;", {
      output: "SurfaceOutputStandardSpecular",
    }),
    { shader: "Standard", properties: { _Color: [1, 0, 0, 1] } },
  ];
  for (const material of materials)
    assertNormalizedColor((await renderMaterial(material, { colorSpace: "linear" }))(), expected);
});

test("in a white furnace test, smooth white materials conserve energy and rough metal reflects half", async () => {
  const furnace = { colorSpace: "linear", lights: [], ambient: makeGray(encodeSrgb(0.5)), object: { mesh: "sphere" } };
  const makeWhiteMaterial = (_Metallic, _Glossiness) => ({
    shader: "Standard",
    properties: { _Metallic, _Glossiness },
  });
  const mirror = await renderMaterial(makeWhiteMaterial(1, 1), furnace);
  for (const x of [2, 8, 16]) assertNormalizedColor(mirror(x, 16), makeGray(encodeSrgb(0.5)));
  assertNormalizedColor((await renderMaterial(makeWhiteMaterial(0, 1), furnace))(), makeGray(encodeSrgb(0.5)));
  assertNormalizedColor((await renderMaterial(makeWhiteMaterial(1, 0), furnace))(), makeGray(encodeSrgb(0.25)));
});

test("surface shaders apply each fog mode's formula", async () => {
  // A perspective camera's clip z is close to the distance, 2, when the near plane is close to 0.
  const camera = { position: [0, 0, -2], near: 0.001 };
  const modes = { linear: 1 - 2 / 8, exponential: Math.exp(-0.6), exponentialSquared: Math.exp(-0.36) };
  for (const [mode, fogFactor] of Object.entries(modes)) {
    const fog = { mode, color: [0, 0, 1], density: 0.3, start: 0, end: 8 };
    assertNormalizedColor(
      (await renderMaterial(makeSurfaceMaterial("Lambert", "o.Emission.r = 1;"), { camera, fog }))(),
      [fogFactor, 0, 1 - fogFactor],
    );
  }
});

function makeFixedFunctionMaterial(commands) {
  return {
    source: `Shader "F" { Properties { _A ("", 2D) = "" {} _B ("", 2D) = "" {} _Tint ("", Color) = (1, 0.5, 0, 0.5) }
      SubShader { Pass { ${commands} } } }`,
    properties: { _A: makeSolidTexture(0.2, 0.4, 0.6, 0.25), _B: makeSolidTexture(0.5, 0.5, 0.1, 1) },
  };
}

test("fixed-function texture combiners compute their documented results", async () => {
  const firstCombiner = "SetTexture [_A] { combine texture }";
  const cases = {
    "": [1, 1, 1, 1],
    "Color (1, 0, 0.5)": [1, 0, 0.5, 1],
    "Color [_Tint] SetTexture [_A]": [0.2, 0.2, 0, 0.125],
    "Color [_Tint] SetTexture [_A] { combine texture * primary DOUBLE, primary }": [0.4, 0.4, 0, 0.5],
    "SetTexture [_A] { combine one - texture alpha }": [0.75, 0.75, 0.75, 0.75],
    "SetTexture [_A] { constantColor [_Tint] combine constant lerp (texture) previous }": [1, 0.875, 0.75, 0.875],
    [`${firstCombiner} SetTexture [_B] { combine texture + previous }`]: [0.7, 0.9, 0.7, 1],
    [`${firstCombiner} SetTexture [_B] { combine texture - previous }`]: [0.3, 0.1, 0, 0.75],
    [`${firstCombiner} SetTexture [_B] { combine texture +- previous }`]: [0.2, 0.4, 0.2, 0.75],
    [`${firstCombiner} SetTexture [_B] { combine texture * previous + texture }`]: [0.6, 0.7, 0.16, 1],
    [`${firstCombiner} SetTexture [_B] { combine texture * previous QUAD }`]: [0.4, 0.8, 0.24, 1],
    [`AlphaTest Greater 0.25 ${firstCombiner}`]: [0, 0, 0, 0],
    [`AlphaTest GEqual 0.25 ${firstCombiner}`]: [0.2, 0.4, 0.6, 0.25],
  };
  for (const [commands, expected] of Object.entries(cases)) {
    assertNormalizedColor((await renderMaterial(makeFixedFunctionMaterial(commands)))(), expected);
  }
});

test("fixed-function lighting with the double modifier equals Lambert", async () => {
  const material =
    makeFixedFunctionMaterial(`Lighting On Material { Diffuse [_Tint] Ambient [_Tint] Emission (0, 0, 0.1) }
    SetTexture [_A] { combine primary double, primary }`);
  assertNormalizedColor((await renderMaterial(material, { ambient: makeGray(0.2) }))(), [0.7, 0.35, 0.2, 0.5]);
});

test("the built-in headers' helper functions return the expected values", async () => {
  const packed =
    "float4 packed() { float d; float3 n; DecodeDepthNormal(EncodeDepthNormal(0.3, float3(0.6, 0, 0.8)), d, n); return float4(n, d); }";
  const cases = [
    ["packed()", [0.6, 0, 0.8, 0.3]],
    ["DecodeFloatRGBA(round(EncodeFloatRGBA(0.3) * 255) / 255)", [0.3]],
    ["float4(UnpackNormal(float4(1, 0.5, 0, 0.8)), 1)", [0.6, 0, 0.8]],
    ["float4(UnpackNormal(float4(0.8, 0.5, 0, 1)), 1)", [0.6, 0, 0.8]],
    [
      "float4(LinearToGammaSpace(0.5).x, GammaToLinearSpace(0.5).x, Luminance(float3(1, 0, 1)), 1)",
      [0.735, 0.214, 0.291],
    ],
    ["float4(LinearEyeDepth(0), Linear01Depth(1), LinearEyeDepth(1) / 2000, 1)", [0.3, 1, 0.5]],
    ["float4(ComputeScreenPos(float4(-1, 0.5, 0, 2)).xy / 2, 0, 1)", [0.25, 0.625]],
    ["float4(ParallaxOffset(1, 0.5, float3(3, 0, 4)), 0, 1)", [(0.25 * 0.6) / 1.22, 0]],
    ["float4(-ObjSpaceLightDir(0), 1)", [COS30, 0, 0.5]],
    ["float4(BlendNormals(float3(0.3, 0, 0.4), float3(0, 0, 1)), 1)", [0.6, 0, 0.8]],
  ];
  for (const [expression, expected] of cases)
    assertNormalizedColor((await renderMaterial(makeUnlitMaterial(expression, packed)))(), expected);
});

test("instanced properties vary per instance, with both forms of UNITY_ACCESS_INSTANCED_PROP", async () => {
  const material = makeUnlitMaterial(
    "float4(UNITY_ACCESS_INSTANCED_PROP(Props, _Level), UNITY_ACCESS_INSTANCED_PROP(_Level), unity_InstanceID, 1)",
    `#pragma multi_compile_instancing
    UNITY_INSTANCING_BUFFER_START(Props) UNITY_DEFINE_INSTANCED_PROP(float, _Level) UNITY_INSTANCING_BUFFER_END(Props)`,
  );
  const instances = [-0.5, 0.5].map((x) => ({ position: [x, 0, 0], properties: { _Level: 0.5 + x / 2 } }));
  const readPixel = await renderMaterial(material, { object: { instances } });
  assertNormalizedColor(readPixel(4, 16), [0.25, 0.25, 0]);
  assertNormalizedColor(readPixel(28, 16), [0.75, 0.75, 1]);
});
