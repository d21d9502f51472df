// The scenes in which built-in shaders are compared with values rendered from Unity's source.
import { createSeededRandom, getPixel } from "./fixtures.mjs";

const random = createSeededRandom(1);
const makeNumbers = (count, min = 0, max = 1) => Array.from({ length: count }, () => min + (max - min) * random());
const makeTexture = (width = 2, height = 2) => ({
  pixels: makeNumbers(4 * width * height, 0.3),
  size: [width, height],
  tiling: makeNumbers(2, 0.8, 1.4),
  offset: makeNumbers(2),
});
/** Maps each of the space-separated `names` to a result of `makeValue`. */
const assignEach = (names, makeValue) => Object.fromEntries(names.split(/\s+/).map((name) => [name, makeValue()]));

/** A 4x4 grid of vertices with random attributes. */
function makeMesh() {
  const points = Array.from({ length: 16 }, (_, index) => [(index % 4) / 3, (index >> 2) / 3]);
  const cells = [0, 1, 2, 4, 5, 6, 8, 9, 10];
  return {
    positions: points.flatMap(([u, v]) => [3 * u - 1.5, 3 * v - 1, (u - 0.5) ** 2 + 0.2 * random()]),
    colors: makeNumbers(64, 0.7),
    uvs: points.flatMap((uv) => [...uv, ...makeNumbers(2)]),
    uv2: points.flatMap(([u, v]) => [v, u, ...makeNumbers(2)]),
    uv3: makeNumbers(64),
    // w is a SpeedTree 8 geometry type.
    uv4: points.flatMap((_, index) => [...makeNumbers(3), index % 3]),
    indices: cells.flatMap((first) => [0, 4, 5, 0, 5, 1].map((offset) => first + offset)),
  };
}

const MESH = makeMesh();
const TEXTURES = {
  ...assignEach(
    `_MainTex _AlphaTex _Illum _Detail _DecalTex _LightMap _ParallaxMap _DetailTex _Mask _DetailMask _GlossMap
    _TranslucencyMap _BumpSpecMap _ExtraTex _SubsurfaceTex _Control _Splat0 _Splat1 _Splat2 _Splat3
    _FrontTex _BackTex _LeftTex _RightTex _UpTex _DownTex`,
    makeTexture,
  ),
  ...assignEach("_BumpMap _MainBump _DetailBump _Normal0 _Normal1 _Normal2 _Normal3", () => ({
    file: "sample:bricks-normal",
    tiling: makeNumbers(2, 0.05, 0.1),
  })),
  ...assignEach("_Cube _Tex", () => "sample:sky"),
};
// A terrain's layer weights sum to about 1.
TEXTURES._Control.pixels = TEXTURES._Control.pixels.map((weight) => weight / 3);
const NUMBERS = {
  ...assignEach(
    "_Color _SpecColor _Specular _ReflectColor _TintColor _Tint _RendererColor _TreeInstanceColor _SkyTint",
    () => makeNumbers(4, 0.55, 0.9),
  ),
  ...assignEach("_EmisColor _GroundColor _TranslucencyColor _SubsurfaceColor", () => makeNumbers(4, 0.1, 0.4)),
  ...assignEach("_Cutoff _Strength _BaseLight _AO _Exposure _Smoothness0 _Metallic1 _NormalScale2", () => 0.4),
  ...assignEach("_Shininess _Parallax", () => 0.07),
  _Rotation: 40,
  _SunSize: 0.3,
  _AtmosphereThickness: 1.4,
};
// What Unity's terrain, wind zones, billboard renderer and canvas would set.
const GLOBALS = {
  ...Object.fromEntries(
    `Vector Global Branch BranchTwitch BranchWhip BranchAnchor BranchAdherences Turbulences Animation FrondRipple
    Leaf1Ripple Leaf1Tumble Leaf1Twitch`
      .split(/\s+/)
      .map((name) => [`_ST_Wind${name}`, makeNumbers(4, 0.15, 0.4)]),
  ),
  unity_LODFade: [0.1, 0, 0, 0],
  _WindEnabled: 1,
  _Wind: [0.1, 0.05, 0.1, 0.4],
  _CameraPosition: [0, 0, 0, 9],
  _ClipRect: [-0.6, -0.3, 0.5, 0.9],
  unity_BillboardNormal: [0, 0, -1],
  unity_BillboardTangent: [1, 0, 0],
  unity_BillboardInfo: [4, 0.63, 0, 0],
  unity_BillboardSize: [1, 1, -0.2, 0],
  unity_BillboardImageTexCoords: makeNumbers(16, -1),
};

/**
 * Returns a scene that draws `shader`. In gamma space its properties have non-default values. In linear space only its
 * textures do, and there is fog. `variant` has further `properties`, `keywords`, and a `textureSize` for _MainTex.
 */
export function makeBuiltinScene(shader, isSkybox, colorSpace, variant = {}) {
  const isGamma = colorSpace === "gamma";
  const properties = { ...TEXTURES, ...(isGamma && NUMBERS), ...variant.properties };
  if (variant.textureSize) {
    const [width, height] = variant.textureSize;
    const pixels = Array.from({ length: 4 * width * height }, (_, index) => (index * 0.618) % 1);
    properties._MainTex = { pixels, size: variant.textureSize, mipmaps: false };
  }
  const material = { shader, properties, keywords: variant.keywords };
  const common = { size: [16, 16], colorSpace, time: 1.3 };
  if (isSkybox) {
    const camera = { fov: 150, rotation: isGamma ? [-30, 140, 0] : [25, -30, 0] };
    return { ...common, camera, skybox: material, objects: [] };
  }
  return {
    ...common,
    globals: GLOBALS,
    camera: { position: [0.4, 0.9, -2.6], lookAt: [0, 0.4, 0], background: [0.2, 0.3, 0.4, 0.5] },
    fog: isGamma ? null : { mode: "exponential", density: 0.1, color: [0.7, 0.4, 0.2] },
    lights: [
      { rotation: [15, -20, 0], intensity: 0.7 },
      { rotation: [-10, 40, 0], color: [0.1, 0.2, 0.4] },
    ],
    objects: [{ mesh: MESH, material, position: [0.05, 0.1, 0.02] }],
  };
}

const SAMPLE_POINTS = [3, 7, 12].flatMap((y) => [3, 8, 11].map((x) => [x, y]));

/** Returns the RGBA bytes of a 3x3 grid of pixels in a frame of `makeBuiltinScene`. */
export const readSamples = (frame) => SAMPLE_POINTS.flatMap(([x, y]) => getPixel(frame, x, y));

const HEADER_GLOBALS = {
  ...GLOBALS,
  ...assignEach(
    `_TreeBillboardCameraUp _TreeBillboardCameraFront _TreeBillboardCameraPos _PCUVToBrushUVScales
    _ST_WindLeaf2Ripple _ST_WindLeaf2Tumble _ST_WindLeaf2Twitch`,
    () => makeNumbers(4),
  ),
  ...assignEach("_TreeBillboardCameraRight _ObjectPos_PCPixelsX _ObjectPos_HeightMapSample", () => makeNumbers(3)),
  ...assignEach("_BrushUV_PCPixelsX _BrushUV_PCPixelsY _HeightmapUV_PCPixelsY", () => makeNumbers(2)),
  _TreeBillboardDistances: [9, 0, 0, 0],
  _QuadRez: [3, 2, 0, 0.23],
  _CustomRenderTextureInfo: [8, 4, 1, 3],
  CustomRenderTextureCenters: [0.4, 0.3, 0, 0],
  CustomRenderTextureSizesAndRotations: [0.5, 0.2, 1, 30],
};

/** Returns a one-pixel scene whose color is frac(result), after including `header` and running `statements`. */
export function makeHeaderScene(header, statements) {
  const source = `Shader "Test" { SubShader { Pass { CGPROGRAM
    #pragma vertex vert
    #pragma fragment frag
    #include "UnityCG.cginc"
    #include "${header}.cginc"
    static float4 a = float4(0.3, 0.7, 0.2, 1), b = float4(0.9, 0.15, 0.45, 1), c = float4(-0.4, 0.35, 0.8, 1);
    float4 vert(float4 vertex : POSITION) : SV_POSITION { return UnityObjectToClipPos(vertex); }
    float4 frag() : SV_Target { float4 result = 0.5; ${statements}; return frac(result); }
    ENDCG } } }`;
  return { size: [1, 1], globals: HEADER_GLOBALS, objects: [{ mesh: "quad", scale: 20, material: { source } }] };
}
