// The Standard shader's material properties, and the functions that sample them.
#ifndef UNITY_STANDARD_INPUT_INCLUDED
#define UNITY_STANDARD_INPUT_INCLUDED
#include "UnityPBSLighting.cginc"

#if defined(_NORMALMAP) || defined(_PARALLAXMAP) || defined(DIRLIGHTMAP_COMBINED)
#define _TANGENT_TO_WORLD 1
#endif
#if defined(_DETAIL_MULX2) || defined(_DETAIL_MUL) || defined(_DETAIL_ADD) || defined(_DETAIL_LERP)
#define _DETAIL 1
#endif

sampler2D _MainTex, _MetallicGlossMap, _SpecGlossMap, _BumpMap, _ParallaxMap, _OcclusionMap, _EmissionMap;
sampler2D _DetailMask, _DetailAlbedoMap, _DetailNormalMap;
float4 _MainTex_ST, _DetailAlbedoMap_ST;
half4 _Color, _EmissionColor;
float _Glossiness, _GlossMapScale;
half _Cutoff, _Metallic, _BumpScale, _DetailNormalMapScale, _Parallax, _OcclusionStrength, _UVSec;

struct VertexInput {
    float4 vertex : POSITION;
    half3 normal : NORMAL;
    float2 uv0 : TEXCOORD0;
    float2 uv1 : TEXCOORD1;
    float2 uv2 : TEXCOORD2;
    half4 tangent : TANGENT;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

// Returns the UV of the main maps in xy, and of the detail maps in zw.
float4 TexCoords(VertexInput v) {
    float2 detail = _UVSec == 0 ? v.uv0 : v.uv1;
    return float4(TRANSFORM_TEX(v.uv0, _MainTex), TRANSFORM_TEX(detail, _DetailAlbedoMap));
}

half DetailMask(float2 uv) { return tex2D(_DetailMask, uv).a; }
half Occlusion(float2 uv) {
    half occlusion = tex2D(_OcclusionMap, uv).g;
    return SHADER_TARGET < 30 ? occlusion : LerpOneTo(occlusion, _OcclusionStrength);
}

half3 Albedo(float4 uv) {
    half3 albedo = _Color.rgb * tex2D(_MainTex, uv.xy).rgb;
#if _DETAIL
    half3 detail = tex2D(_DetailAlbedoMap, uv.zw).rgb;
#if defined(_DETAIL_MULX2)
    detail *= albedo * unity_ColorSpaceDouble.rgb;
#elif defined(_DETAIL_MUL)
    detail *= albedo;
#elif defined(_DETAIL_ADD)
    detail += albedo;
#endif
    albedo = SHADER_TARGET < 30 ? detail : lerp(albedo, detail, DetailMask(uv.xy));
#endif
    return albedo;
}

// The albedo map's alpha holds either the opacity or the smoothness.
#ifdef _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
half Alpha(float2 uv) { return _Color.a; }
half4 FragscopeSelectSmoothness(half4 value, float2 uv) { return half4(value.rgb, tex2D(_MainTex, uv).a * _GlossMapScale); }
#else
half Alpha(float2 uv) { return _Color.a * tex2D(_MainTex, uv).a; }
half4 FragscopeSelectSmoothness(half4 value, float2 uv) { return value; }
#endif

half4 SpecularGloss(float2 uv) {
#ifdef _SPECGLOSSMAP
    return FragscopeSelectSmoothness(tex2D(_SpecGlossMap, uv) * half4(1, 1, 1, _GlossMapScale), uv);
#else
    return FragscopeSelectSmoothness(half4(_SpecColor.rgb, _Glossiness), uv);
#endif
}

half2 MetallicGloss(float2 uv) {
#ifdef _METALLICGLOSSMAP
    return FragscopeSelectSmoothness(tex2D(_MetallicGlossMap, uv) * half4(1, 1, 1, _GlossMapScale), uv).ra;
#else
    return FragscopeSelectSmoothness(half4(_Metallic, 0, 0, _Glossiness), uv).ra;
#endif
}

// Returns metallic and smoothness, for materials whose _SpecGlossMap and _Glossiness hold roughness.
half2 MetallicRough(float2 uv) {
#ifdef _SPECGLOSSMAP
    return half2(MetallicGloss(uv).x, 1 - tex2D(_SpecGlossMap, uv).r);
#else
    return half2(MetallicGloss(uv).x, 1 - _Glossiness);
#endif
}

half3 Emission(float2 uv) {
#ifdef _EMISSION
    return tex2D(_EmissionMap, uv).rgb * _EmissionColor.rgb;
#else
    return 0;
#endif
}

#ifdef _NORMALMAP
half3 NormalInTangentSpace(float4 uv) {
    half3 normal = UnpackScaleNormal(tex2D(_BumpMap, uv.xy), _BumpScale);
#if _DETAIL && defined(UNITY_ENABLE_DETAIL_NORMALMAP)
    half3 detail = UnpackScaleNormal(tex2D(_DetailNormalMap, uv.zw), _DetailNormalMapScale);
#ifndef _DETAIL_LERP
    detail = BlendNormals(normal, detail);
#endif
    normal = lerp(normal, detail, DetailMask(uv.xy));
#endif
    return normal;
}
#endif

float4 Parallax(float4 uv, half3 tangentViewDir) {
#ifdef _PARALLAXMAP
    uv += ParallaxOffset1Step(tex2D(_ParallaxMap, uv.xy).g, _Parallax, tangentViewDir).xyxy;
#endif
    return uv;
}

#endif
