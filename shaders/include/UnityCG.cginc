// The common functions: vertex structs, spaces, ambient and vertex light, packing, depth and fog.
#ifndef UNITY_CG_INCLUDED
#define UNITY_CG_INCLUDED
#include "UnityShaderVariables.cginc"
#include "UnityInstancing.cginc"

#define UNITY_PI 3.14159265359
#define UNITY_TWO_PI 6.28318530718
#define UNITY_FOUR_PI 12.5663706144
#define UNITY_HALF_PI 1.57079632679
#define UNITY_INV_PI 0.318309886184
#define UNITY_INV_TWO_PI 0.159154943092
#define UNITY_INV_FOUR_PI 0.0795774715459
#define UNITY_INV_HALF_PI 0.636619772368
#define UNITY_HALF_MIN 6.103515625e-5
#define LIGHTMAP_RGBM_SCALE 5.0
#define EMISSIVE_RGBM_SCALE 97.0
#define API_HAS_GUARANTEED_R16_SUPPORT 0
#define SHADOWS_CUBE_IN_DEPTH_TEX

#if defined(DIRECTIONAL) || defined(DIRECTIONAL_COOKIE) || defined(POINT) || defined(POINT_COOKIE) || defined(POINT_NOATT) || defined(SPOT)
#define USING_LIGHT_MULTI_COMPILE
#endif

// unity_ColorSpaceDielectricSpec has a dielectric's F0 in rgb, and one minus that in alpha.
#ifdef UNITY_COLORSPACE_GAMMA
#define unity_ColorSpaceGrey float4(0.5, 0.5, 0.5, 0.5)
#define unity_ColorSpaceDouble float4(2, 2, 2, 2)
#define unity_ColorSpaceDielectricSpec float4(0.2209163, 0.2209163, 0.2209163, 0.7790837)
#define unity_ColorSpaceLuminance float4(0.22, 0.707, 0.071, 0)
bool IsGammaSpace() { return true; }
#else
#define unity_ColorSpaceGrey float4(0.214041, 0.214041, 0.214041, 0.5)
#define unity_ColorSpaceDouble float4(4.594794, 4.594794, 4.594794, 2)
#define unity_ColorSpaceDielectricSpec float4(0.04, 0.04, 0.04, 0.96)
#define unity_ColorSpaceLuminance float4(0.0396819, 0.4580218, 0.0060965, 1)
bool IsGammaSpace() { return false; }
#endif

// The vector forms approximate sRGB, with a cubic and without the linear segment. The scalar forms are exact up to 1,
// and use a power of 2.2 above it.
half3 GammaToLinearSpace(half3 c) { return c * (c * (c * 0.305306011 + 0.682171111) + 0.012522878); }
half3 LinearToGammaSpace(half3 c) { return max(1.055 * pow(max(c, 1e-6), 1 / 2.4) - 0.055, 0); }
float GammaToLinearSpaceExact(float c) { return c <= 0.04045 ? c / 12.92 : c < 1 ? pow((c + 0.055) / 1.055, 2.4) : pow(c, 2.2); }
float LinearToGammaSpaceExact(float c) {
    return c <= 0.0031308 ? max(c, 0) * 12.92 : c < 1 ? 1.055 * pow(c, 1 / 2.4) - 0.055 : pow(c, 1 / 2.2);
}
half3 FragscopeLinearToActiveSpace(half3 color) { return IsGammaSpace() ? LinearToGammaSpace(color) : color; }
half Luminance(half3 color) { return dot(color, unity_ColorSpaceLuminance.rgb); }
half LinearRgbToLuminance(half3 color) { return dot(color, float3(0.2126729, 0.7151522, 0.072175)); }

struct appdata_base {
    float4 vertex : POSITION;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};
struct appdata_tan {
    float4 vertex : POSITION;
    float4 tangent : TANGENT;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};
struct appdata_full {
    float4 vertex : POSITION;
    float4 tangent : TANGENT;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
    float4 texcoord1 : TEXCOORD1;
    float4 texcoord2 : TEXCOORD2;
    float4 texcoord3 : TEXCOORD3;
    float4 color : COLOR;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};
struct appdata_img {
    float4 vertex : POSITION;
    float2 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};
struct v2f_img {
    float4 pos : SV_POSITION;
    float2 uv : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};
v2f_img vert_img(appdata_img v) {
    v2f_img o = (v2f_img)0;
    o.pos = UnityObjectToClipPos(v.vertex);
    o.uv = v.texcoord;
    return o;
}
float2 MultiplyUV(float4x4 transform, float2 uv) { return mul(transform, float4(uv, 0, 0)).xy; }
#define TRANSFORM_TEX(uv, tex) (uv.xy * tex##_ST.xy + tex##_ST.zw)
#define TRANSFORM_UV(texcoordIndex) v.texcoord.xy

// Coordinate transforms. The view and light directions are not normalized.
float4 UnityWorldToClipPos(float3 position) { return mul(unity_MatrixVP, float4(position, 1)); }
float4 UnityViewToClipPos(float3 position) { return mul(UNITY_MATRIX_P, float4(position, 1)); }
float3 UnityWorldToViewPos(float3 position) { return mul(unity_MatrixV, float4(position, 1)).xyz; }
float3 UnityObjectToViewPos(float3 position) { return UnityWorldToViewPos(mul(unity_ObjectToWorld, float4(position, 1)).xyz); }
float3 UnityObjectToViewPos(float4 position) { return UnityObjectToViewPos(position.xyz); }
float3 UnityObjectToWorldDir(float3 direction) { return normalize(mul((float3x3)unity_ObjectToWorld, direction)); }
float3 UnityWorldToObjectDir(float3 direction) { return normalize(mul((float3x3)unity_WorldToObject, direction)); }
#ifdef UNITY_ASSUME_UNIFORM_SCALING
float3 UnityObjectToWorldNormal(float3 normal) { return UnityObjectToWorldDir(normal); }
#else
float3 UnityObjectToWorldNormal(float3 normal) { return normalize(mul(normal, (float3x3)unity_WorldToObject)); }
#endif
// 0 if _WorldSpaceLightPos0 is a direction and 1 if it is a position. A light keyword takes precedence over its w.
#if !defined(USING_LIGHT_MULTI_COMPILE)
#define FRAGSCOPE_LIGHT_W _WorldSpaceLightPos0.w
#elif defined(USING_DIRECTIONAL_LIGHT)
#define FRAGSCOPE_LIGHT_W 0
#else
#define FRAGSCOPE_LIGHT_W 1
#endif
float3 UnityWorldSpaceViewDir(float3 worldPos) { return _WorldSpaceCameraPos - worldPos; }
float3 UnityWorldSpaceLightDir(float3 worldPos) { return _WorldSpaceLightPos0.xyz - worldPos * FRAGSCOPE_LIGHT_W; }
float3 WorldSpaceViewDir(float4 vertex) { return UnityWorldSpaceViewDir(mul(unity_ObjectToWorld, vertex).xyz); }
float3 WorldSpaceLightDir(float4 vertex) { return UnityWorldSpaceLightDir(mul(unity_ObjectToWorld, vertex).xyz); }
float3 ObjSpaceViewDir(float4 vertex) { return mul(unity_WorldToObject, float4(_WorldSpaceCameraPos, 1)).xyz - vertex.xyz; }
float3 ObjSpaceLightDir(float4 vertex) {
    return mul(unity_WorldToObject, _WorldSpaceLightPos0).xyz - vertex.xyz * FRAGSCOPE_LIGHT_W;
}
float2 TransformViewToProjection(float2 offset) { return mul((float2x2)UNITY_MATRIX_P, offset); }
float3 TransformViewToProjection(float3 offset) { return mul((float3x3)UNITY_MATRIX_P, offset); }
#define SCALED_NORMAL v.normal
#define TANGENT_SPACE_ROTATION \
    float3 binormal = cross(normalize(v.normal), normalize(v.tangent.xyz)) * v.tangent.w; \
    float3x3 rotation = float3x3(v.tangent.xyz, binormal, v.normal)

// Screen positions are homogeneous: divide xy by w to get a UV.
float4 ComputeScreenPos(float4 clipPos) { return float4((clipPos.xy * float2(1, _ProjectionParams.x) + clipPos.w) * 0.5, clipPos.zw); }
float4 ComputeGrabScreenPos(float4 clipPos) { return float4((clipPos.xy + clipPos.w) * 0.5, clipPos.zw); }
float4 UnityPixelSnap(float4 clipPos) {
    float2 halfSize = _ScreenParams.xy * 0.5;
    return float4(round(clipPos.xy / clipPos.w * halfSize) / halfSize * clipPos.w, clipPos.zw);
}
float4 ComputeNonStereoScreenPos(float4 clipPos) { return ComputeScreenPos(clipPos); }
float2 UnityStereoScreenSpaceUVAdjustInternal(float2 uv, float4 transform) { return uv * transform.xy + transform.zw; }
float4 UnityStereoScreenSpaceUVAdjustInternal(float4 uv, float4 transform) { return uv * transform.xyxy + transform.zwzw; }
#define V2F_SCREEN_TYPE float4
#define UnityStereoTransformScreenSpaceTex(uv) (uv)
#define TransformStereoScreenSpaceTex(uv, w) (uv)
#define UnityStereoScreenSpaceUVAdjust(uv, scaleAndOffset) UnityStereoScreenSpaceUVAdjustInternal(uv, scaleAndOffset)
#define UnityStereoClamp(uv, scaleAndOffset) (uv)

// Depth.
float Linear01Depth(float depth) { return 1 / (_ZBufferParams.x * depth + _ZBufferParams.y); }
float LinearEyeDepth(float depth) { return 1 / (_ZBufferParams.z * depth + _ZBufferParams.w); }
#define DECODE_EYEDEPTH(depth) LinearEyeDepth(depth)
#define COMPUTE_EYEDEPTH(result) result = -UnityObjectToViewPos(v.vertex.xyz).z
#define COMPUTE_DEPTH_01 (-UnityObjectToViewPos(v.vertex.xyz).z * _ProjectionParams.w)
#define COMPUTE_VIEW_NORMAL normalize(mul((float3x3)UNITY_MATRIX_IT_MV, v.normal))
#define UNITY_TRANSFER_DEPTH(result)
#define UNITY_OUTPUT_DEPTH(depth) return 0
#define UNITY_Z_0_FAR_FROM_CLIPSPACE(z) (z)

// Packs a value in [0, 1) as base-255 digits, and a view-space normal by stereographic projection.
float4 EncodeFloatRGBA(float value) {
    float4 digits = frac(value * float4(1, 255, 65025, 16581375));
    return digits - digits.yzww / 255;
}
float DecodeFloatRGBA(float4 digits) { return dot(digits, 1 / float4(1, 255, 65025, 16581375)); }
float2 EncodeFloatRG(float value) {
    float2 digits = frac(value * float2(1, 255));
    return float2(digits.x - digits.y / 255, digits.y);
}
float DecodeFloatRG(float2 digits) { return digits.x + digits.y / 255; }
float2 EncodeViewNormalStereo(float3 normal) { return normal.xy / (normal.z + 1) / 1.7777 * 0.5 + 0.5; }
float3 DecodeViewNormalStereo(float4 texel) {
    float2 projected = (texel.xy * 2 - 1) * 1.7777;
    float scale = 2 / (dot(projected, projected) + 1);
    return float3(projected * scale, scale - 1);
}
float4 EncodeDepthNormal(float depth, float3 normal) { return float4(EncodeViewNormalStereo(normal), EncodeFloatRG(depth)); }
void DecodeDepthNormal(float4 texel, out float depth, out float3 normal) {
    depth = DecodeFloatRG(texel.zw);
    normal = DecodeViewNormalStereo(texel);
}

// Normal maps hold x in red or in alpha, with 1 in the other.
fixed3 FragscopeUnpackNormal(fixed2 encoded, float scale) {
    float2 xy = (encoded * 2 - 1) * scale;
    return float3(xy, sqrt(1 - saturate(dot(xy, xy))));
}
fixed3 UnpackNormalDXT5nm(fixed4 texel) { return FragscopeUnpackNormal(texel.ag, 1); }
fixed3 UnpackNormalmapRGorAG(fixed4 texel) { return FragscopeUnpackNormal(float2(texel.r * texel.a, texel.g), 1); }
#if defined(UNITY_NO_DXT5nm)
fixed3 UnpackNormal(fixed4 texel) { return texel.rgb * 2 - 1; }
fixed3 UnpackNormalWithScale(fixed4 texel, float scale) { return FragscopeUnpackNormal(texel.rg, scale); }
#else
fixed3 UnpackNormal(fixed4 texel) { return UnpackNormalmapRGorAG(texel); }
fixed3 UnpackNormalWithScale(fixed4 texel, float scale) { return FragscopeUnpackNormal(float2(texel.r * texel.a, texel.g), scale); }
#endif
float2 ParallaxOffset(half height, half scale, half3 viewDir) {
    float3 view = normalize(viewDir);
    return (height - 0.5) * scale * view.xy / (view.z + 0.42);
}

// A 16-bit height, with its low byte in red and its high byte in green.
float4 PackHeightmap(float height) {
    uint bits = 65535 * height;
    return float4(bits & 255, (bits >> 8) & 255, 0, 0) / 255;
}
float UnpackHeightmap(float4 texel) { return (texel.r + 256 * texel.g) / 257; }

// `decode` is (multiplier, exponent of alpha in linear color space, unused, 1 if alpha scales the color).
half3 DecodeHDR(half4 texel, half4 decode, int isGamma) {
    float alpha = 1 + decode.w * (texel.a - 1);
    return decode.x * (isGamma ? alpha : pow(alpha, decode.y)) * texel.rgb;
}
half3 DecodeHDR(half4 texel, half4 decode) { return DecodeHDR(texel, decode, IsGammaSpace()); }
half4 unity_Lightmap_HDR, unity_DynamicLightmap_HDR;
half3 DecodeLightmapRGBM(half4 texel, half4 decode) { return DecodeHDR(texel, float4(decode.xyz, 1)); }
half3 DecodeLightmapDoubleLDR(fixed4 texel, half4 decode) { return decode.x * texel.rgb; }
half3 DecodeLightmap(fixed4 texel, half4 decode) {
#if defined(UNITY_LIGHTMAP_DLDR_ENCODING)
    return DecodeLightmapDoubleLDR(texel, decode);
#elif defined(UNITY_LIGHTMAP_RGBM_ENCODING)
    return DecodeLightmapRGBM(texel, decode);
#else
    return texel.rgb;
#endif
}
half3 DecodeLightmap(fixed4 texel) { return DecodeLightmap(texel, unity_Lightmap_HDR); }
half3 DecodeRealtimeLightmap(fixed4 texel) {
    return pow(unity_DynamicLightmap_HDR.x * texel.a * texel.rgb, unity_DynamicLightmap_HDR.y);
}
half3 DecodeDirectionalLightmap(half3 color, fixed4 direction, half3 normal) {
    return color * (dot(normal, direction.xyz - 0.5) + 0.5) / max(direction.w, 0.0001);
}
half4 UnityEncodeRGBM(half3 color, float range) {
    float3 scaled = color / range;
    float multiplier = ceil(max(max(scaled.r, scaled.g), max(scaled.b, 0.02)) * 255) / 255;
    return float4(scaled / multiplier, multiplier);
}

// Spherical harmonics are evaluated in linear color space.
#ifndef UNITY_SHOULD_SAMPLE_SH
#if defined(LIGHTPROBE_SH) && !defined(UNITY_PASS_FORWARDADD) && !defined(UNITY_PASS_SHADOWCASTER) && !defined(UNITY_PASS_META)
#define UNITY_SHOULD_SAMPLE_SH 1
#else
#define UNITY_SHOULD_SAMPLE_SH 0
#endif
#endif
half3 SHEvalLinearL0L1(half4 n) { return float3(dot(unity_SHAr, n), dot(unity_SHAg, n), dot(unity_SHAb, n)); }
half3 SHEvalLinearL2(half4 n) {
    float4 products = n.xyzz * n.yzzx;
    return float3(dot(unity_SHBr, products), dot(unity_SHBg, products), dot(unity_SHBb, products)) +
           unity_SHC.rgb * (n.x * n.x - n.y * n.y);
}
half3 ShadeSH9(half4 normal) { return FragscopeLinearToActiveSpace(SHEvalLinearL0L1(normal) + SHEvalLinearL2(normal)); }
half3 ShadeSH12Order(half4 normal) { return FragscopeLinearToActiveSpace(SHEvalLinearL0L1(normal)); }
half3 ShadeSH3Order(half4 normal) { return FragscopeLinearToActiveSpace(SHEvalLinearL2(normal)); }

// Samples one quarter of the probe volume along x. The quarters hold the red, green and blue coefficients, then occlusion.
half4 FragscopeSampleProbeVolume(float3 worldPos, int quarter) {
    float3 position = unity_ProbeVolumeParams.y == 1 ? mul(unity_ProbeVolumeWorldToObject, float4(worldPos, 1)).xyz : worldPos;
    float3 uvw = (position - unity_ProbeVolumeMin) * unity_ProbeVolumeSizeInv;
    float halfTexel = unity_ProbeVolumeParams.z / 2;
    uvw.x = clamp(uvw.x / 4, halfTexel, 0.25 - halfTexel) + 0.25 * quarter;
    return UNITY_SAMPLE_TEX3D(unity_ProbeVolumeSH, uvw);
}
half3 SHEvalLinearL0L1_SampleProbeVolume(half4 normal, float3 worldPos) {
    return mul(float3x4(FragscopeSampleProbeVolume(worldPos, 0), FragscopeSampleProbeVolume(worldPos, 1),
                        FragscopeSampleProbeVolume(worldPos, 2)), normal);
}

// Evaluates four point lights, one in each vector component.
float3 Shade4PointLights(float4 lightX, float4 lightY, float4 lightZ, float3 color0, float3 color1, float3 color2,
                         float3 color3, float4 attenuation, float3 position, float3 normal) {
    float4 x = lightX - position.x, y = lightY - position.y, z = lightZ - position.z;
    float4 distanceSquared = max(x * x + y * y + z * z, 0.000001);
    float4 diffuse = max((x * normal.x + y * normal.y + z * normal.z) * rsqrt(distanceSquared), 0) /
                     (1 + distanceSquared * attenuation);
    return color0 * diffuse.x + color1 * diffuse.y + color2 * diffuse.z + color3 * diffuse.w;
}

// Returns the attenuated color of vertex light `index` (0 to 7) at `viewPos`, and its direction in `toLight`.
float3 FragscopeEvaluateVertexLight(int index, float3 viewPos, bool hasSpotLights, out float3 toLight) {
    toLight = unity_LightPosition[index].xyz - viewPos * unity_LightPosition[index].w;
    float distanceSquared = max(dot(toLight, toLight), 0.000001);
    toLight *= rsqrt(distanceSquared);
    float4 attenuation = unity_LightAtten[index];
    float cone = saturate((max(dot(toLight, unity_SpotDirection[index].xyz), 0) - attenuation.x) * attenuation.y);
    return unity_LightColor[index].rgb * (hasSpotLights ? cone : 1) / (1 + distanceSquared * attenuation.z);
}
float3 ShadeVertexLightsFull(float4 vertex, float3 normal, int lightCount, bool hasSpotLights) {
    float3 viewPos = UnityObjectToViewPos(vertex.xyz);
    float3 viewNormal = normalize(mul((float3x3)UNITY_MATRIX_IT_MV, normal));
    float3 sum = UNITY_LIGHTMODEL_AMBIENT.rgb;
    for (int index = 0; index < lightCount; ++index) {
        float3 toLight;
        float3 light = FragscopeEvaluateVertexLight(index, viewPos, hasSpotLights, toLight);
        sum += light * max(dot(viewNormal, toLight), 0);
    }
    return sum;
}
float3 ShadeVertexLights(float4 vertex, float3 normal) { return ShadeVertexLightsFull(vertex, normal, 4, false); }

struct v2f_vertex_lit {
    float2 uv : TEXCOORD0;
    float4 diff : COLOR0;
    float4 spec : COLOR1;
};
float4 VertexLight(v2f_vertex_lit i, sampler2D tex) {
    float4 texel = tex2D(tex, i.uv);
    return texel * i.diff + float4(i.spec.rgb * texel.a, 0);
}

// Unpack the rows of the tangent-to-world matrix, for code that Unity generated from a surface shader.
#define UNITY_EXTRACT_TBN_0(i) fixed3 _unity_tbn_0 = i.tSpace0.xyz
#define UNITY_EXTRACT_TBN_1(i) fixed3 _unity_tbn_1 = i.tSpace1.xyz
#define UNITY_EXTRACT_TBN_2(i) fixed3 _unity_tbn_2 = i.tSpace2.xyz
#define UNITY_EXTRACT_TBN(i) UNITY_EXTRACT_TBN_0(i); UNITY_EXTRACT_TBN_1(i); UNITY_EXTRACT_TBN_2(i)
#define FRAGSCOPE_TBN_COLUMN(i, axis) fixed3(i.tSpace0.axis, i.tSpace1.axis, i.tSpace2.axis)
#define FRAGSCOPE_TBN_ROW(axis) fixed3(_unity_tangent.axis, _unity_binormal.axis, _unity_normal.axis)
#define UNITY_EXTRACT_TBN_T(i) fixed3 _unity_tangent = FRAGSCOPE_TBN_COLUMN(i, x)
#define UNITY_EXTRACT_TBN_N(i) fixed3 _unity_normal = FRAGSCOPE_TBN_COLUMN(i, z)
#define UNITY_EXTRACT_TBN_B(i) fixed3 _unity_binormal = cross(_unity_normal, _unity_tangent)
#define UNITY_CORRECT_TBN_B_SIGN(i) _unity_binormal *= i.tSpace1.y;
#define UNITY_RECONSTRUCT_TBN_0 fixed3 _unity_tbn_0 = FRAGSCOPE_TBN_ROW(x)
#define UNITY_RECONSTRUCT_TBN_1 fixed3 _unity_tbn_1 = FRAGSCOPE_TBN_ROW(y)
#define UNITY_RECONSTRUCT_TBN_2 fixed3 _unity_tbn_2 = FRAGSCOPE_TBN_ROW(z)
#define UNITY_OPAQUE_ALPHA(alpha) alpha = 1

// The engine has no LOD groups, so only a material can enable LOD_FADE_CROSSFADE.
#ifdef LOD_FADE_CROSSFADE
sampler2D unity_DitherMask;
void UnityApplyDitherCrossFade(float2 pixel) {
    clip(unity_LODFade.x - tex2D(unity_DitherMask, pixel / 4).a * (unity_LODFade.x > 0 ? 1 : -1));
}
#define UNITY_APPLY_DITHER_CROSSFADE(pixel) UnityApplyDitherCrossFade(pixel)
#else
#define UNITY_APPLY_DITHER_CROSSFADE(pixel)
#endif
#define UNITY_DITHER_CROSSFADE_COORDS
#define UNITY_DITHER_CROSSFADE_COORDS_IDX(texcoordIndex)
#define UNITY_TRANSFER_DITHER_CROSSFADE(o, vertex)
#define UNITY_TRANSFER_DITHER_CROSSFADE_HPOS(o, clipPos)

#include "FragscopeFog.cginc"
#include "UnityShadowCaster.cginc"
#endif
