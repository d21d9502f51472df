// The alpha test and dithering that the Standard and the particle shadow casters share.
#ifndef FRAGSCOPE_SHADOW_ALPHA_INCLUDED
#define FRAGSCOPE_SHADOW_ALPHA_INCLUDED
#include "UnityStandardUtils.cginc"

#if defined(_ALPHATEST_ON) || defined(_ALPHABLEND_ON) || defined(_ALPHAPREMULTIPLY_ON)
#define UNITY_STANDARD_USE_SHADOW_UVS 1
#define UNITY_STANDARD_USE_SHADOW_OUTPUT_STRUCT 1
#if !defined(_ALPHATEST_ON) && defined(UNITY_USE_DITHER_MASK_FOR_ALPHABLENDED_SHADOWS)
#define UNITY_STANDARD_USE_DITHER_MASK 1
sampler3D _DitherMaskLOD;
#endif
#endif

sampler2D _MainTex, _MetallicGlossMap;
float4 _MainTex_ST;
half _Cutoff, _Metallic;

half MetallicSetup_ShadowGetOneMinusReflectivity(half2 uv) {
#ifdef _METALLICGLOSSMAP
    return OneMinusReflectivityFromMetallic(tex2D(_MetallicGlossMap, uv).r);
#else
    return OneMinusReflectivityFromMetallic(_Metallic);
#endif
}

// Discards the fragment at `pixel` if it casts no shadow. A blended surface is dithered if the target allows it, and is
// otherwise tested against `blendedCutoff`.
void FragscopeClipShadow(half alpha, half oneMinusReflectivity, float2 pixel, half blendedCutoff) {
    half coverage;
    PreMultiplyAlpha(0, alpha, oneMinusReflectivity, coverage);
#if defined(_ALPHATEST_ON)
    clip(alpha - _Cutoff);
#elif defined(UNITY_STANDARD_USE_DITHER_MASK)
    clip(tex3D(_DitherMaskLOD, float3(pixel / 4, coverage * (15.0 / 16))).a - 0.01);
#else
    clip(coverage - blendedCutoff);
#endif
}

#endif
