// The Standard and StandardSpecular lighting models.
#ifndef UNITY_PBS_LIGHTING_INCLUDED
#define UNITY_PBS_LIGHTING_INCLUDED
#include "UnityGlobalIllumination.cginc"
#include "UnityGBuffer.cginc"

#ifndef UNITY_BRDF_PBS
#if SHADER_TARGET < 30 || defined(UNITY_PBS_USE_BRDF3)
#define UNITY_BRDF_PBS BRDF3_Unity_PBS
#elif defined(UNITY_PBS_USE_BRDF2)
#define UNITY_BRDF_PBS BRDF2_Unity_PBS
#else
#define UNITY_BRDF_PBS BRDF1_Unity_PBS
#endif
#endif

// Shaders written for Unity 5 add this term, which is 0 since the removal of specular lightmaps.
#ifndef UNITY_BRDF_GI
#define UNITY_BRDF_GI BRDF_Unity_Indirect
#endif
half3 BRDF_Unity_Indirect(half3 diffuse, half3 specular, half oneMinusReflectivity, half smoothness, half3 normal,
                          half3 viewDir, half occlusion, UnityGI gi) {
    return 0;
}

// As in Unity, this declares `g` whatever `name` is.
#define UNITY_GLOSSY_ENV_FROM_SURFACE(name, s, data) \
    Unity_GlossyEnvironmentData g = UnityGlossyEnvironmentSetup(s.Smoothness, data.worldViewDir, s.Normal, 0);
#define UNITY_GI(gi, s, data) UNITY_GLOSSY_ENV_FROM_SURFACE(g, s, data) gi = UnityGlobalIllumination(data, s.Occlusion, s.Normal, g);

struct SurfaceOutputStandard {
    fixed3 Albedo;
    float3 Normal;
    half3 Emission;
    half Metallic;
    half Smoothness;
    half Occlusion;
    fixed Alpha;
};
struct SurfaceOutputStandardSpecular {
    fixed3 Albedo;
    fixed3 Specular;
    float3 Normal;
    half3 Emission;
    half Smoothness;
    half Occlusion;
    fixed Alpha;
};

// Converts the metallic or the specular workflow to the G-buffer representation.
UnityStandardData FragscopeConvertSurface(SurfaceOutputStandard s, out half oneMinusReflectivity) {
    UnityStandardData data = {s.Albedo, s.Occlusion, s.Albedo, s.Smoothness, s.Normal};
    data.diffuseColor = DiffuseAndSpecularFromMetallic(s.Albedo, s.Metallic, data.specularColor, oneMinusReflectivity);
    return data;
}
UnityStandardData FragscopeConvertSurface(SurfaceOutputStandardSpecular s, out half oneMinusReflectivity) {
    UnityStandardData data = {s.Albedo, s.Occlusion, s.Specular, s.Smoothness, s.Normal};
    data.diffuseColor = EnergyConservationBetweenDiffuseAndSpecular(s.Albedo, s.Specular, oneMinusReflectivity);
    return data;
}

// Only the forward function normalizes the normal and premultiplies alpha.
#define FRAGSCOPE_DEFINE_STANDARD_MODEL(Model) \
    half4 Lighting##Model(SurfaceOutput##Model s, float3 viewDir, UnityGI gi) { \
        half oneMinusReflectivity, coverage; \
        UnityStandardData data = FragscopeConvertSurface(s, oneMinusReflectivity); \
        half3 diffuse = PreMultiplyAlpha(data.diffuseColor, s.Alpha, oneMinusReflectivity, coverage); \
        return half4(UNITY_BRDF_PBS(diffuse, data.specularColor, oneMinusReflectivity, s.Smoothness, normalize(s.Normal), \
                                    viewDir, gi.light, gi.indirect).rgb, coverage); \
    } \
    half4 Lighting##Model##_Deferred(SurfaceOutput##Model s, float3 viewDir, UnityGI gi, out half4 diffuse, \
                                     out half4 specular, out half4 normal) { \
        half oneMinusReflectivity; \
        UnityStandardData data = FragscopeConvertSurface(s, oneMinusReflectivity); \
        UnityStandardDataToGbuffer(data, diffuse, specular, normal); \
        return half4(s.Emission + UNITY_BRDF_PBS(data.diffuseColor, data.specularColor, oneMinusReflectivity, s.Smoothness, \
                                                 s.Normal, viewDir, gi.light, gi.indirect).rgb, 1); \
    } \
    void Lighting##Model##_GI(SurfaceOutput##Model s, UnityGIInput data, inout UnityGI gi) { UNITY_GI(gi, s, data) }
FRAGSCOPE_DEFINE_STANDARD_MODEL(Standard)
FRAGSCOPE_DEFINE_STANDARD_MODEL(StandardSpecular)

#endif
