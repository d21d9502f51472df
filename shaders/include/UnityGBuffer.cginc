// The G-buffer layout. Target 0: diffuse and occlusion. Target 1: specular and smoothness. Target 2: world normal.
#ifndef UNITY_GBUFFER_INCLUDED
#define UNITY_GBUFFER_INCLUDED

struct UnityStandardData {
    half3 diffuseColor;
    half occlusion;
    half3 specularColor;
    half smoothness;
    float3 normalWorld;
};

void UnityStandardDataToGbuffer(UnityStandardData data, out half4 diffuse, out half4 specular, out half4 normal) {
    diffuse = half4(data.diffuseColor, data.occlusion);
    specular = half4(data.specularColor, data.smoothness);
    normal = half4(data.normalWorld * 0.5 + 0.5, 1);
}

UnityStandardData UnityStandardDataFromGbuffer(half4 diffuse, half4 specular, half4 normal) {
    UnityStandardData data = {diffuse.rgb, diffuse.a, specular.rgb, specular.a, normalize(normal.xyz * 2 - 1)};
    return data;
}

// Scales one layer of a surface that several passes accumulate. The occlusion is not scaled.
void UnityStandardDataApplyWeightToGbuffer(inout half4 diffuse, inout half4 specular, inout half4 normal, half weight) {
    diffuse.rgb *= weight;
    specular *= weight;
    normal.xyz *= weight;
}

#endif
