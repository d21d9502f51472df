// Indirect light: spherical harmonics for diffuse, and the reflection probe for specular.
#ifndef UNITY_GLOBAL_ILLUMINATION_INCLUDED
#define UNITY_GLOBAL_ILLUMINATION_INCLUDED
#include "UnityImageBasedLighting.cginc"
#include "UnityStandardUtils.cginc"
#include "UnityShadowLibrary.cginc"

void ResetUnityLight(out UnityLight light) {
    light = (UnityLight)0;
    light.dir.y = 1;
}
void ResetUnityGI(out UnityGI gi) {
    gi = (UnityGI)0;
    gi.light.dir.y = 1;
}

// Splits a lightmap texel into its dominant `light` and the returned ambient term.
half3 DecodeDirectionalSpecularLightmap(half3 color, half4 directionTexel, half3 normal, bool isRealtime, fixed4 normalTexel,
                                        out UnityLight light) {
    half3 direction = directionTexel.xyz * 2 - 1;
    half directionality = max(length(direction), 0.001);
    UnityLight dominant = {color * directionality, direction / directionality, 0};
    light = dominant;
    return (color - light.color) * saturate(dot(normal, light.dir));
}
// Removes the main light from a lightmap texel where a real-time shadow covers it.
half3 SubtractMainLightWithRealtimeAttenuationFromLightmap(half3 baked, half attenuation, half4 texel, half3 normal) {
    half3 shadowed = baked - _LightColor0.rgb * LambertTerm(normal, _WorldSpaceLightPos0.xyz) * (1 - attenuation);
    return min(baked, lerp(max(shadowed, unity_ShadowColor.rgb), baked, _LightShadowData.x));
}

UnityGI UnityGI_Base(UnityGIInput data, half occlusion, half3 normal) {
    UnityGI gi = (UnityGI)0;
    gi.light = data.light;
    gi.light.color *= data.atten;
#if UNITY_SHOULD_SAMPLE_SH
    gi.indirect.diffuse = ShadeSHPerPixel(normal, data.ambient, data.worldPos) * occlusion;
#endif
    return gi;
}

#ifdef UNITY_SPECCUBE_BOX_PROJECTION
#define FRAGSCOPE_PROBE_DIRECTION(index) \
    BoxProjectedCubemapDirection(glossy.reflUVW, data.worldPos, data.probePosition[index], data.boxMin[index], data.boxMax[index])
#else
#define FRAGSCOPE_PROBE_DIRECTION(index) glossy.reflUVW
#endif
half3 UnityGI_IndirectSpecular(UnityGIInput data, half occlusion, Unity_GlossyEnvironmentData glossy) {
#ifdef _GLOSSYREFLECTIONS_OFF
    return unity_IndirectSpecColor.rgb * occlusion;
#else
    return occlusion * Unity_GlossyEnvironment(UNITY_PASS_TEXCUBE(unity_SpecCube0), data.probeHDR[0],
                                               FRAGSCOPE_PROBE_DIRECTION(0), glossy.roughness);
#endif
}
half3 UnityGI_IndirectSpecular(UnityGIInput data, half occlusion, half3 normal, Unity_GlossyEnvironmentData glossy) {
    return UnityGI_IndirectSpecular(data, occlusion, glossy);
}

UnityGI UnityGlobalIllumination(UnityGIInput data, half occlusion, half3 normal) { return UnityGI_Base(data, occlusion, normal); }
UnityGI UnityGlobalIllumination(UnityGIInput data, half occlusion, half3 normal, Unity_GlossyEnvironmentData glossy) {
    UnityGI gi = UnityGI_Base(data, occlusion, normal);
    gi.indirect.specular = UnityGI_IndirectSpecular(data, occlusion, glossy);
    return gi;
}
UnityGI UnityGlobalIllumination(UnityGIInput data, half occlusion, half smoothness, half3 normal, bool hasReflections = true) {
    UnityGI gi = UnityGlobalIllumination(data, occlusion, normal, UnityGlossyEnvironmentSetup(smoothness, data.worldViewDir, normal, 0));
    if (!hasReflections) gi.indirect.specular = 0;
    return gi;
}

#endif
