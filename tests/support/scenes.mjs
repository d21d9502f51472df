// Builders for scenes whose pixel values can be derived analytically, and helpers that render and read them.
import { after } from "node:test";
import { createRenderer } from "../../dist/node.js";
import { getPixel } from "./fixtures.mjs";

/** Shared by all tests in a file, so that each shader compiles once. */
export const renderer = await createRenderer({ threads: 1 });
after(() => renderer.dispose());

/** Loads `input`, renders one frame with `options`, and disposes of the scene. */
export async function renderScene(input, options = {}, loadOptions = {}) {
  const scene = await renderer.load(input, loadOptions);
  try {
    return await scene.render(options);
  } finally {
    await scene.dispose();
  }
}

/** Loads `input` and returns its errors and warnings, whether or not loading succeeds. */
export async function collectDiagnostics(input, loadOptions = {}) {
  try {
    const scene = await renderer.load(input, loadOptions);
    await scene.dispose();
    return scene.diagnostics;
  } catch (error) {
    if (!error.diagnostics) throw error;
    return error.diagnostics;
  }
}

/** Returns the RGB color whose three channels equal `level`. */
export const makeGray = (level) => [level, level, level];
/** The sRGB transfer function and its inverse, on values in [0, 1]. */
export const encodeSrgb = (value) => (value < 0.0031308 ? 12.92 * value : 1.055 * value ** (1 / 2.4) - 0.055);
export const decodeSrgb = (value) => (value < 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);

/** Returns a Pass block whose fragment function has `body`, which can read the members of `v2f i`. */
export function makePass(body, { state = "", declarations = "" } = {}) {
  return `Pass { ${state}
    CGPROGRAM
    #pragma vertex vert
    #pragma fragment frag
    #include "UnityCG.cginc"
    #include "AutoLight.cginc"
    ${declarations}
    struct v2f {
      float4 pos : SV_POSITION; float2 uv : TEXCOORD0; float3 world : TEXCOORD1; float3 normal : TEXCOORD2;
      float4 screen : TEXCOORD3; float4 tangent : TEXCOORD4; float4 color : COLOR; SHADOW_COORDS(5)
    };
    v2f vert(appdata_full v) {
      v2f o;
      o.pos = UnityObjectToClipPos(v.vertex);
      o.uv = v.texcoord;
      o.world = mul(unity_ObjectToWorld, v.vertex);
      o.normal = UnityObjectToWorldNormal(v.normal);
      o.screen = ComputeScreenPos(o.pos);
      o.tangent = v.tangent;
      o.color = v.color;
      TRANSFER_SHADOW(o)
      return o;
    }
    float4 frag(v2f i) : SV_Target { ${body} }
    ENDCG
  }`;
}

/** Returns the source of a shader with one SubShader that contains `passes`. */
export function makeShader(passes, { properties = "", tags = "", fallback = "" } = {}) {
  return `Shader "Test" { Properties { ${properties} } SubShader { Tags { ${tags} } ${passes} } ${fallback} }`;
}

/** Returns a single-pass material whose fragment function returns `expression`. */
export function makeExpressionMaterial(expression, declarations = "", properties = {}, propertyDeclarations = "") {
  return {
    source: makeShader(makePass(`return ${expression};`, { declarations }), { properties: propertyDeclarations }),
    properties,
  };
}

/** Returns an unlit material of one `color`. */
export const makeColorMaterial = (color, overrides = {}) => ({
  shader: "Unlit/Color",
  properties: { _Color: color },
  ...overrides,
});
/** Returns a scene object with the built-in unit quad, which faces -Z. */
export const makeQuad = (material, overrides = {}) => ({ mesh: "quad", material, ...overrides });

/** Returns an orthographic view of [-2, 2]² along +Z, on black. The odd size centers a pixel on the origin. */
export function makeFrontViewScene(objects, overrides = {}) {
  const camera = { position: [0, 0, -5], orthographicSize: 2, near: 1, far: 11, background: [0, 0, 0, 1] };
  return { size: [41, 41], objects, ...overrides, camera: { ...camera, ...overrides.camera } };
}

/** Returns the RGBA bytes at world position (`x`, `y`) in a frame of `makeFrontViewScene`. */
export function getPixelAtPoint(frame, x = 0, y = 0) {
  return getPixel(frame, Math.floor(((2 + x) / 4) * frame.width), Math.floor(((2 - y) / 4) * frame.height));
}
