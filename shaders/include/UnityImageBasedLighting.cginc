// Sampling of a reflection probe, whose mip levels are prefiltered for increasing roughness.
#ifndef UNITY_IMAGE_BASED_LIGHTING_INCLUDED
#define UNITY_IMAGE_BASED_LIGHTING_INCLUDED
#include "UnityStandardBRDF.cginc"

// `roughness` is the perceptual roughness.
struct Unity_GlossyEnvironmentData {
    half roughness;
    half3 reflUVW;
};

Unity_GlossyEnvironmentData UnityGlossyEnvironmentSetup(half smoothness, half3 viewDir, half3 normal, half3 specular) {
    Unity_GlossyEnvironmentData data = {1 - smoothness, reflect(-viewDir, normal)};
    return data;
}

half perceptualRoughnessToMipmapLevel(half perceptual) { return perceptual * (UNITY_SPECCUBE_LOD_STEPS); }
half mipmapLevelToPerceptualRoughness(half level) { return level / (UNITY_SPECCUBE_LOD_STEPS); }

half3 Unity_GlossyEnvironment(UNITY_ARGS_TEXCUBE(probe), half4 decode, half3 direction, half perceptual) {
    half level = perceptualRoughnessToMipmapLevel(perceptual * (1.7 - 0.7 * perceptual));
    return DecodeHDR(UNITY_SAMPLE_TEXCUBE_LOD(probe, direction, level), decode);
}
half3 Unity_GlossyEnvironment(UNITY_ARGS_TEXCUBE(probe), half4 decode, Unity_GlossyEnvironmentData data) {
    return Unity_GlossyEnvironment(UNITY_PASS_TEXCUBE(probe), decode, data.reflUVW, data.roughness);
}

#endif
