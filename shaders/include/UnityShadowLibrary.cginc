// Shadow map sampling. A shadow map is a 2D depth atlas whose tiles are cascades, cube faces, or a single view.
#ifndef UNITY_BUILTIN_SHADOW_LIBRARY_INCLUDED
#define UNITY_BUILTIN_SHADOW_LIBRARY_INCLUDED
#include "UnityCG.cginc"

#define unityShadowCoord float
#define unityShadowCoord2 float2
#define unityShadowCoord3 float3
#define unityShadowCoord4 float4
#define unityShadowCoord4x4 float4x4
#if defined(SHADOWS_SCREEN) && defined(LIGHTMAP_ON)
#define HANDLE_SHADOWS_BLENDING_IN_GI 1
#endif

sampler2D fragscope_ShadowAtlas;
// xy: the size of a tile in UV units. z: the size of a tile in texels. w: the fraction of a tile that a cube face covers.
float4 fragscope_ShadowTiles;

// Percentage-closer filtering over 2x2 texels for hard shadows, as in hardware, and 4x4 for soft shadows.
// `coordinate.xy` is in [0, 1] within `tile`; outside that range the result is 1 (unshadowed).
float FragscopeFilterShadow(float3 coordinate, float2 tile) {
#ifdef SHADOWS_SOFT
    const int tapCount = 4;
#else
    const int tapCount = 2;
#endif
    float tileSize = fragscope_ShadowTiles.z;
    float2 position = coordinate.xy * tileSize - 0.5;
    float2 weight = frac(position);
    float2 firstTexel = clamp(floor(position) - (tapCount / 2 - 1), 0, tileSize - tapCount);
    float2 texelSize = fragscope_ShadowTiles.xy / tileSize;
    float2 origin = tile * fragscope_ShadowTiles.xy + (firstTexel + 0.5) * texelSize;
    float depth = min(coordinate.z, 0.99999);
    float visibility = 0;
    [unroll] for (int y = 0; y < tapCount; y++) {
        float rowSum = 0;
        [unroll] for (int x = 0; x < tapCount; x++) {
            float occluderDepth = tex2Dlod(fragscope_ShadowAtlas, float4(origin + float2(x, y) * texelSize, 0, 0)).r;
            rowSum += depth <= occluderDepth ? (x == 0 ? 1 - weight.x : x == tapCount - 1 ? weight.x : 1) : 0;
        }
        visibility += rowSum * (y == 0 ? 1 - weight.y : y == tapCount - 1 ? weight.y : 1);
    }
    visibility /= (tapCount - 1) * (tapCount - 1);
    return any(abs(coordinate.xy - 0.5) > 0.5) ? 1 : lerp(_LightShadowData.r, 1, visibility);
}

float UnityComputeShadowFadeDistance(float3 worldPos, float depth) {
    return lerp(depth, distance(worldPos, unity_ShadowFadeCenterAndType.xyz), unity_ShadowFadeCenterAndType.w);
}
half UnityComputeShadowFade(float fadeDistance) { return saturate(fadeDistance * _LightShadowData.z + _LightShadowData.w); }

// Nothing is baked, so there is no baked occlusion.
fixed UnitySampleBakedOcclusion(float2 lightmapUv, float3 worldPos) { return 1; }
fixed4 UnityGetRawBakedOcclusions(float2 lightmapUv, float3 worldPos) { return 1; }
half4 LPPV_SampleProbeOcclusion(float3 worldPos) { return FragscopeSampleProbeVolume(worldPos, 3); }
half UnityMixRealtimeAndBakedShadows(half realtime, half baked, half fade) {
#if !defined(SHADOWS_SCREEN) && !defined(SHADOWS_DEPTH) && !defined(SHADOWS_CUBE)
    return baked;
#elif SHADER_TARGET <= 20 || UNITY_STANDARD_SIMPLE
    return realtime;
#else
    return lerp(realtime, baked, fade);
#endif
}

#if defined(SHADOWS_SCREEN) && defined(UNITY_NO_SCREENSPACE_SHADOWS)
UNITY_DECLARE_SHADOWMAP(_ShadowMapTexture);
#elif defined(SHADOWS_SCREEN)
UNITY_DECLARE_SCREENSPACE_SHADOWMAP(_ShadowMapTexture);
#elif defined(SHADOWS_CUBE)
// Declared for Unity's signature only: the engine binds no cube map, and warns about a pass that samples it.
UNITY_DECLARE_TEXCUBE_SHADOWMAP(_ShadowMapTexture);

// `fromLight` is the vector from the light. The atlas has faces +X +Y +Z in the bottom row and -X -Y -Z in the top row.
half UnitySampleShadowmap(float3 fromLight) {
    float3 magnitude = abs(fromLight);
    float4 face = magnitude.x >= max(magnitude.y, magnitude.z) ? float4(fromLight.yzx, 0)
                : magnitude.y >= magnitude.z                   ? float4(fromLight.zxy, 1)
                                                               : float4(fromLight, 2);
    float biasedDistance = max(abs(face.z) - _LightProjectionParams.z, 0.00001) * _LightProjectionParams.w;
    float3 coordinate = float3(face.xy * (fragscope_ShadowTiles.w * 0.5 / abs(face.z)) + 0.5,
                               _LightProjectionParams.y / biasedDistance - _LightProjectionParams.x);
    return FragscopeFilterShadow(coordinate, float2(face.w, face.z < 0));
}
#elif defined(SHADOWS_DEPTH) && defined(SPOT)
#ifndef SHADOWMAPSAMPLER_DEFINED
#define SHADOWMAPSAMPLER_DEFINED
UNITY_DECLARE_SHADOWMAP(_ShadowMapTexture);
#endif
#ifdef SHADOWS_SOFT
#define SHADOWMAPSAMPLER_AND_TEXELSIZE_DEFINED
float4 _ShadowMapTexture_TexelSize, _ShadowOffsets[4];
#endif

fixed UnitySampleShadowmap(float4 coordinate) {
    float3 projected = coordinate.xyz / max(coordinate.w, 1e-6);
#ifdef SHADOWS_SOFT
    return lerp(_LightShadowData.r, 1, UnitySampleShadowmap_PCF3x3(float4(projected, 1), UnityGetReceiverPlaneDepthBias(projected, 1)));
#else
    return FragscopeFilterShadow(projected, 0);
#endif
}
#endif

// Returns the receiver's depth gradient with respect to the shadow map's UV in xy, and a constant depth bias in z.
float3 UnityGetReceiverPlaneDepthBias(float3 coordinate, float scale) {
#if defined(UNITY_USE_RECEIVER_PLANE_BIAS) && defined(SHADOWMAPSAMPLER_AND_TEXELSIZE_DEFINED)
    float3 normal = cross(ddx(coordinate), ddy(coordinate));
    float2 gradient = -scale * normal.xy / normal.z;
    return float3(gradient, -min(dot(_ShadowMapTexture_TexelSize.xy, abs(gradient)), 0.01));
#else
    return 0;
#endif
}
float3 UnityCombineShadowcoordComponents(float2 uv, float2 offset, float depth, float3 planeBias) {
    return float3(uv + offset, depth + dot(float3(offset, 1), planeBias));
}

#ifdef SHADOWMAPSAMPLER_AND_TEXELSIZE_DEFINED
// One bilinear comparison, at `offset` texels from `uv`.
float FragscopeCompareShadow(float2 uv, float2 offset, float depth, float3 planeBias) {
    float3 position = UnityCombineShadowcoordComponents(uv, offset * _ShadowMapTexture_TexelSize.xy, depth, planeBias);
    return UNITY_SAMPLE_SHADOW(_ShadowMapTexture, position);
}
#else
float FragscopeCompareShadow(float2 uv, float2 offset, float depth, float3 planeBias) { return 1; }
#endif

// Returns the integral from 0 to `x` of the tent of unit area on [-radius, radius].
float2 FragscopeIntegrateTent(float2 x, float radius) {
    float2 t = clamp(x / radius, -1, 1);
    return t * (1 - abs(t) / 2);
}

// Weights each texel by the area above it of a tent that is `width` texels wide. A bilinear comparison reads 2x2 texels.
float FragscopeFilterTent(float4 coordinate, float3 planeBias, int width) {
#ifdef SHADOWMAPSAMPLER_AND_TEXELSIZE_DEFINED
    float2 center = coordinate.xy * _ShadowMapTexture_TexelSize.zw, corner = floor(center + 0.5);
    int pairCount = (width + 1) / 2;
    float visibility = 0;
    [unroll] for (int index = 0; index < pairCount * pairCount; index++) {
        float2 start = 2 * float2(index % pairCount, index / pairCount) - pairCount;
        float2 edge = corner + start - center;
        float2 upper = FragscopeIntegrateTent(edge + 2, width / 2.0);
        float2 weight = upper - FragscopeIntegrateTent(edge, width / 2.0);
        float2 offset = start + 0.5 + (upper - FragscopeIntegrateTent(edge + 1, width / 2.0)) / weight;
        visibility += weight.x * weight.y *
                      FragscopeCompareShadow(corner * _ShadowMapTexture_TexelSize.xy, offset, coordinate.z, planeBias);
    }
    return visibility;
#else
    return 1;
#endif
}

// A separable filter of bilinear comparisons. `kernel` has the weights at 0, 1 and 2 texels from the center.
float FragscopeFilterKernel(float4 coordinate, float3 planeBias, int radius, float3 kernel) {
    float visibility = 0;
    [unroll] for (int y = -radius; y <= radius; y++) {
        [unroll] for (int x = -radius; x <= radius; x++) {
            visibility += kernel[abs(x)] * kernel[abs(y)] * FragscopeCompareShadow(coordinate.xy, float2(x, y), coordinate.z, planeBias);
        }
    }
    return visibility;
}

#define FRAGSCOPE_DEFINE_PCF(name, filter) half UnitySampleShadowmap_##name(float4 coordinate, float3 planeBias) { return filter; }
FRAGSCOPE_DEFINE_PCF(PCF3x3, FragscopeFilterTent(coordinate, planeBias, 3))
FRAGSCOPE_DEFINE_PCF(PCF5x5, FragscopeFilterTent(coordinate, planeBias, 5))
FRAGSCOPE_DEFINE_PCF(PCF7x7, FragscopeFilterTent(coordinate, planeBias, 7))
FRAGSCOPE_DEFINE_PCF(PCF3x3Tent, FragscopeFilterTent(coordinate, planeBias, 3))
FRAGSCOPE_DEFINE_PCF(PCF5x5Tent, FragscopeFilterTent(coordinate, planeBias, 5))
FRAGSCOPE_DEFINE_PCF(PCF7x7Tent, FragscopeFilterTent(coordinate, planeBias, 7))
FRAGSCOPE_DEFINE_PCF(PCF3x3Gaussian, FragscopeFilterKernel(coordinate, planeBias, 1, float3(2, 1, 0) / 4))
FRAGSCOPE_DEFINE_PCF(PCF5x5Gaussian, FragscopeFilterKernel(coordinate, planeBias, 2, float3(4, 3, 1) / 12))
FRAGSCOPE_DEFINE_PCF(PCF3x3NoHardwareSupport, FragscopeFilterKernel(coordinate, planeBias, 1, 1.0 / 3))

#endif
