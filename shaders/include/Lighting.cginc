// The Lambert and BlinnPhong lighting models.
#ifndef LIGHTING_INCLUDED
#define LIGHTING_INCLUDED
#include "UnityLightingCommon.cginc"
#include "UnityGBuffer.cginc"
#include "UnityGlobalIllumination.cginc"

#if defined(DIRECTIONAL) || defined(DIRECTIONAL_COOKIE)
#define USING_DIRECTIONAL_LIGHT
#endif
#define UNITY_LIGHT_FUNCTION_APPLY_INDIRECT

struct SurfaceOutput {
    float3 Albedo;
    float3 Normal;
    float3 Emission;
    float Specular;
    float Gloss;
    float Alpha;
};

float4 UnityLambertLight(SurfaceOutput s, UnityLight light) {
    return float4(s.Albedo * light.color * max(dot(s.Normal, light.dir), 0), s.Alpha);
}
float4 UnityBlinnPhongLight(SurfaceOutput s, half3 viewDir, UnityLight light) {
    float highlight = pow(max(dot(s.Normal, normalize(light.dir + viewDir)), 1e-30), s.Specular * 128) * s.Gloss;
    return UnityLambertLight(s, light) + float4(light.color * _SpecColor.rgb * highlight, 0);
}

float4 LightingLambert(SurfaceOutput s, UnityGI gi) {
    return UnityLambertLight(s, gi.light) + float4(s.Albedo * gi.indirect.diffuse, 0);
}
float4 LightingBlinnPhong(SurfaceOutput s, half3 viewDir, UnityGI gi) {
    return UnityBlinnPhongLight(s, viewDir, gi.light) + float4(s.Albedo * gi.indirect.diffuse, 0);
}

void LightingLambert_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi) { gi = UnityGI_Base(data, 1, s.Normal); }
void LightingBlinnPhong_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi) { gi = UnityGI_Base(data, 1, s.Normal); }

float4 LightingLambert_Deferred(SurfaceOutput s, UnityGI gi, out half4 diffuse, out half4 specular, out half4 normal) {
    UnityStandardData data = {s.Albedo, 1, float3(0, 0, 0), 0, s.Normal};
    UnityStandardDataToGbuffer(data, diffuse, specular, normal);
    return float4(s.Emission + s.Albedo * gi.indirect.diffuse, 1);
}
float4 LightingBlinnPhong_Deferred(SurfaceOutput s, half3 viewDir, UnityGI gi, out half4 diffuse, out half4 specular,
                                   out half4 normal) {
    float4 emission = LightingLambert_Deferred(s, gi, diffuse, specular, normal);
    specular = float4(_SpecColor.rgb * s.Gloss * UNITY_INV_PI, s.Specular);
    return emission;
}

struct UnityTessellationFactors {
    float edge[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
};

// The radiosity normal mapping basis of Unity 4's directional lightmaps.
#define UNITY_DIRBASIS \
    const half3x3 unity_DirBasis = half3x3(0.81649658, 0, 0.57735027, -0.4082483, 0.70710678, 0.57735027, \
                                           -0.4082483, -0.70710678, 0.57735027);
half3 DirLightmapDiffuse(half3x3 basis, fixed4 texel, fixed4 scale, half3 normal, bool writesNormal, out half3 basisScale) {
    basisScale = 1;
    return DecodeLightmap(texel);
}

#endif
