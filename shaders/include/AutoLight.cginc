// Distance attenuation, cookies and shadows for forward lights. The macros require a vertex input named `v`
// with a member `vertex`, and a vertex output with a member `pos`.
#ifndef AUTOLIGHT_INCLUDED
#define AUTOLIGHT_INCLUDED
#if !defined(DIRECTIONAL) && !defined(DIRECTIONAL_COOKIE) && !defined(POINT) && !defined(POINT_COOKIE) && !defined(SPOT)
#define DIRECTIONAL 1
#endif
#include "UnityShadowLibrary.cginc"

// Shadows from an interpolated coordinate. They do not fade with distance.

#if defined(SHADOWS_SCREEN) && defined(UNITY_NO_SCREENSPACE_SHADOWS)
fixed unitySampleShadow(float4 coordinate) { return FragscopeFilterShadow(coordinate.xyz, 0); }
#define FRAGSCOPE_SHADOW_COORDINATE(output, worldPos) mul(unity_WorldToShadow[0], worldPos)
#define FRAGSCOPE_SAMPLE_SHADOW unitySampleShadow
#elif defined(SHADOWS_SCREEN)
fixed unitySampleShadow(float4 coordinate) {
    return tex2Dlod(_ShadowMapTexture, float4(coordinate.xy / coordinate.w, 0, 0)).r;
}
#define FRAGSCOPE_HAS_SCREEN_SPACE_SHADOWS
#define FRAGSCOPE_SHADOW_COORDINATE(output, worldPos) ComputeScreenPos(output.pos)
#define FRAGSCOPE_SAMPLE_SHADOW unitySampleShadow
#elif defined(SHADOWS_CUBE)
#define FRAGSCOPE_SHADOW_COORDINATE(output, worldPos) (worldPos).xyz - _LightPositionRange.xyz
#define FRAGSCOPE_SAMPLE_SHADOW UnitySampleShadowmap
#elif defined(SHADOWS_DEPTH) && defined(SPOT)
#define FRAGSCOPE_SHADOW_COORDINATE(output, worldPos) mul(unity_WorldToShadow[0], worldPos)
#define FRAGSCOPE_SAMPLE_SHADOW UnitySampleShadowmap
#endif

#ifdef FRAGSCOPE_SAMPLE_SHADOW
#ifdef SHADOWS_CUBE
#define SHADOW_COORDS(index) float3 _ShadowCoord : TEXCOORD##index;
#define READ_SHADOW_COORDS(input) float4(input._ShadowCoord.xyz, 1)
#define FRAGSCOPE_WRITE_SHADOW(output, worldPos) output._ShadowCoord.xyz = FRAGSCOPE_SHADOW_COORDINATE(output, worldPos);
#else
#define SHADOW_COORDS(index) float4 _ShadowCoord : TEXCOORD##index;
#define READ_SHADOW_COORDS(input) input._ShadowCoord
#define FRAGSCOPE_WRITE_SHADOW(output, worldPos) output._ShadowCoord = FRAGSCOPE_SHADOW_COORDINATE(output, worldPos);
#endif
#define SHADOW_ATTENUATION(input) FRAGSCOPE_SAMPLE_SHADOW(input._ShadowCoord)
#else
#define SHADOW_COORDS(index)
#define READ_SHADOW_COORDS(input) 0
#define FRAGSCOPE_WRITE_SHADOW(output, worldPos)
#define SHADOW_ATTENUATION(input) 1.0
#endif
#define TRANSFER_SHADOW(output) FRAGSCOPE_WRITE_SHADOW(output, mul(unity_ObjectToWorld, v.vertex))
#define TRANSFER_SHADOW_WPOS(output, worldPos) FRAGSCOPE_WRITE_SHADOW(output, float4((worldPos).xyz, 1))

// Shadows from the world position, which fade with distance. Only screen-space shadows use the varying.

half UnityComputeForwardShadows(float2 lightmapUv, float3 worldPos, float4 screenPos) {
#if defined(FRAGSCOPE_HAS_SCREEN_SPACE_SHADOWS)
    float shadow = unitySampleShadow(screenPos);
#elif defined(FRAGSCOPE_SAMPLE_SHADOW)
    float shadow = FRAGSCOPE_SAMPLE_SHADOW(FRAGSCOPE_SHADOW_COORDINATE(unused, float4(worldPos, 1)));
#else
    float shadow = 1;
#endif
    float depth = dot(_WorldSpaceCameraPos - worldPos, unity_MatrixV[2].xyz);
    return UnityMixRealtimeAndBakedShadows(shadow, 1, UnityComputeShadowFade(UnityComputeShadowFadeDistance(worldPos, depth)));
}

#define UNITY_SHADOW_W(w) w
#define UNITY_READ_SHADOW_COORDS(input) 0
#define UNITY_SHADOW_COORDS(index) float4 _ShadowCoord : TEXCOORD##index;
#if defined(FRAGSCOPE_HAS_SCREEN_SPACE_SHADOWS)
#define UNITY_TRANSFER_SHADOW(output, lightmapUv) TRANSFER_SHADOW(output)
#define UNITY_SHADOW_ATTENUATION(input, worldPos) UnityComputeForwardShadows(0, worldPos, input._ShadowCoord)
#elif defined(FRAGSCOPE_SAMPLE_SHADOW)
#define UNITY_TRANSFER_SHADOW(output, lightmapUv)
#define UNITY_SHADOW_ATTENUATION(input, worldPos) UnityComputeForwardShadows(0, worldPos, 0)
#else
#define UNITY_TRANSFER_SHADOW(output, lightmapUv)
#define UNITY_SHADOW_ATTENUATION(input, worldPos) 1.0
#endif

// Distance attenuation and cookies. In light space, length(xyz) is the distance divided by the range.

// The function that the attenuation texture tabulates.
float FragscopeComputeAttenuation(float3 lightCoord) {
    float squared = dot(lightCoord, lightCoord);
    return saturate((1 - squared) / 0.36) / (1 + 25 * squared);
}

#if defined(POINT)
sampler2D _LightTexture0;
#define FRAGSCOPE_LIGHT_COORD float3
#define FRAGSCOPE_ATTENUATE(lightCoord) FragscopeComputeAttenuation(lightCoord)
#elif defined(POINT_COOKIE)
samplerCUBE _LightTexture0;
sampler2D _LightTextureB0;
#define FRAGSCOPE_LIGHT_COORD float3
#define FRAGSCOPE_ATTENUATE(lightCoord) FragscopeComputeAttenuation(lightCoord) * texCUBE(_LightTexture0, lightCoord).a
#elif defined(SPOT)
sampler2D _LightTexture0, _LightTextureB0;
fixed UnitySpotCookie(float4 lightCoord) { return tex2D(_LightTexture0, lightCoord.xy / max(lightCoord.w, 1e-6) + 0.5).a; }
fixed UnitySpotAttenuate(float3 lightCoord) { return FragscopeComputeAttenuation(lightCoord); }
#define FRAGSCOPE_LIGHT_COORD float4
#define FRAGSCOPE_ATTENUATE(lightCoord) (lightCoord.z > 0) * UnitySpotAttenuate(lightCoord.xyz) * UnitySpotCookie(lightCoord)
#elif defined(DIRECTIONAL_COOKIE)
sampler2D _LightTexture0;
#define FRAGSCOPE_LIGHT_COORD float2
#define FRAGSCOPE_ATTENUATE(lightCoord) tex2D(_LightTexture0, lightCoord).a
#endif

#ifdef FRAGSCOPE_LIGHT_COORD
float4x4 unity_WorldToLight;
#define DECLARE_LIGHT_COORDS(index) FRAGSCOPE_LIGHT_COORD _LightCoord : TEXCOORD##index;
#define COMPUTE_LIGHT_COORDS(output) \
    output._LightCoord = (FRAGSCOPE_LIGHT_COORD)mul(unity_WorldToLight, mul(unity_ObjectToWorld, v.vertex));
#define LIGHT_ATTENUATION(input) (FRAGSCOPE_ATTENUATE(input._LightCoord) * SHADOW_ATTENUATION(input))
// Shaders read the locals `lightCoord` and `shadow`, so their names are part of the interface.
#define DECLARE_LIGHT_COORD(input, worldPos) \
    FRAGSCOPE_LIGHT_COORD lightCoord = (FRAGSCOPE_LIGHT_COORD)mul(unity_WorldToLight, float4((worldPos).xyz, 1))
#define UNITY_LIGHT_ATTENUATION(result, input, worldPos) \
    DECLARE_LIGHT_COORD(input, worldPos); \
    fixed shadow = UNITY_SHADOW_ATTENUATION(input, worldPos); \
    fixed result = FRAGSCOPE_ATTENUATE(lightCoord) * shadow;
#else
#define DECLARE_LIGHT_COORDS(index)
#define COMPUTE_LIGHT_COORDS(output)
#define LIGHT_ATTENUATION(input) SHADOW_ATTENUATION(input)
#define UNITY_LIGHT_ATTENUATION(result, input, worldPos) fixed result = UNITY_SHADOW_ATTENUATION(input, worldPos);
#endif

#define LIGHTING_COORDS(lightIndex, shadowIndex) DECLARE_LIGHT_COORDS(lightIndex) SHADOW_COORDS(shadowIndex)
#define TRANSFER_VERTEX_TO_FRAGMENT(output) COMPUTE_LIGHT_COORDS(output) TRANSFER_SHADOW(output)
#define UNITY_LIGHTING_COORDS(lightIndex, shadowIndex) DECLARE_LIGHT_COORDS(lightIndex) UNITY_SHADOW_COORDS(shadowIndex)
#define UNITY_TRANSFER_LIGHTING(output, lightmapUv) COMPUTE_LIGHT_COORDS(output) UNITY_TRANSFER_SHADOW(output, lightmapUv)

#endif
