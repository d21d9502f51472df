// Functions for passes that draw a light's volume or a full-screen quad over the G-buffer. The engine's own deferred
// lighting does not use them, so the scene must set _LightAsQuad, _LightDir, _LightPos and _LightColor.
#ifndef UNITY_DEFERRED_LIBRARY_INCLUDED
#define UNITY_DEFERRED_LIBRARY_INCLUDED
#include "UnityShadowLibrary.cginc"

sampler2D_float _CameraDepthTexture, _LightTextureB0;
#ifdef POINT_COOKIE
samplerCUBE_float _LightTexture0;
#else
sampler2D_float _LightTexture0;
#endif
#ifdef SHADOWS_SCREEN
sampler2D _ShadowMapTexture;
#endif
float4x4 unity_WorldToLight;
// The w of _LightPos is 1 / range^2.
float4 _LightDir, _LightPos, _LightColor, unity_LightmapFade;
float _LightAsQuad;

// `uv` is the screen position, and `ray` is a camera-space direction through the pixel.
struct unity_v2f_deferred {
    float4 pos : SV_POSITION;
    float4 uv : TEXCOORD0;
    float3 ray : TEXCOORD1;
};

// A full-screen quad supplies its rays as normals.
unity_v2f_deferred vert_deferred(float4 vertex : POSITION, float3 normal : NORMAL) {
    float4 clipPos = UnityObjectToClipPos(vertex);
    float3 viewPos = UnityObjectToViewPos(vertex);
    unity_v2f_deferred output = {clipPos, ComputeScreenPos(clipPos), lerp(float3(-viewPos.xy, viewPos.z), normal, _LightAsQuad)};
    return output;
}

// Nothing is baked, so there is no shadow mask.
half UnityDeferredSampleShadowMask(float2 uv) { return 1; }

// `position` is relative to the light for a point light, and in world space otherwise.
half UnityDeferredSampleRealtimeShadow(half fade, float3 position, float2 uv) {
#if defined(USING_DIRECTIONAL_LIGHT) && defined(SHADOWS_SCREEN)
    return tex2D(_ShadowMapTexture, uv).r;
#elif defined(SPOT) && defined(SHADOWS_DEPTH)
    return UnitySampleShadowmap(mul(unity_WorldToShadow[0], float4(position, 1)));
#elif (defined(POINT) || defined(POINT_COOKIE)) && defined(SHADOWS_CUBE)
    return UnitySampleShadowmap(position);
#else
    return 1;
#endif
}
half UnityDeferredComputeShadow(float3 position, float fadeDistance, float2 uv) {
    half fade = UnityComputeShadowFade(fadeDistance);
    return UnityMixRealtimeAndBakedShadows(UnityDeferredSampleRealtimeShadow(fade, position, uv), UnityDeferredSampleShadowMask(uv), fade);
}

void UnityDeferredCalculateLightParams(unity_v2f_deferred input, out float3 worldPos, out float2 uv, out half3 lightDir,
                                       out float attenuation, out float fadeDistance) {
    uv = input.uv.xy / input.uv.w;
    float depth = Linear01Depth(tex2D(_CameraDepthTexture, uv).r) * _ProjectionParams.z;
    worldPos = mul(unity_CameraToWorld, float4(input.ray * (depth / input.ray.z), 1)).xyz;
    fadeDistance = UnityComputeShadowFadeDistance(worldPos, depth);
    float3 fromLight = worldPos - _LightPos.xyz;
    float4 lightPos = mul(unity_WorldToLight, float4(worldPos, 1));

#if defined(USING_DIRECTIONAL_LIGHT)
    lightDir = -_LightDir.xyz;
    attenuation = UnityDeferredComputeShadow(worldPos, fadeDistance, uv);
#elif defined(SPOT) || defined(POINT) || defined(POINT_COOKIE)
    lightDir = -normalize(fromLight);
    attenuation = tex2D(_LightTextureB0, (float2)(dot(fromLight, fromLight) * _LightPos.w)).r;
#else
    lightDir = attenuation = 0;
#endif
    // The mip bias avoids blurring the cookie at depth discontinuities.
#if defined(SPOT)
    attenuation *= UnityDeferredComputeShadow(worldPos, fadeDistance, uv) * (lightPos.w < 0) *
                   tex2Dbias(_LightTexture0, float4(lightPos.xy / lightPos.w, 0, -8)).a;
#elif defined(POINT) || defined(POINT_COOKIE)
    attenuation *= UnityDeferredComputeShadow(fromLight, fadeDistance, uv);
#endif
#if defined(POINT_COOKIE)
    attenuation *= texCUBEbias(_LightTexture0, float4(lightPos.xyz, -8)).a;
#elif defined(DIRECTIONAL_COOKIE)
    attenuation *= tex2Dbias(_LightTexture0, float4(lightPos.xy, 0, -8)).a;
#endif
}

#endif
