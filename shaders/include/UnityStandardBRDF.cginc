// BRDFs. Light colors include the factor of pi, so a white Lambertian surface facing a white light renders as 1.
// nl, nv, nh and lh are the cosines between the normal and the light, view and half vectors.
#ifndef UNITY_STANDARD_BRDF_INCLUDED
#define UNITY_STANDARD_BRDF_INCLUDED
#include "UnityCG.cginc"
#include "UnityStandardConfig.cginc"
#include "UnityLightingCommon.cginc"

float SmoothnessToPerceptualRoughness(float smoothness) { return 1 - smoothness; }
float PerceptualRoughnessToRoughness(float perceptual) { return perceptual * perceptual; }
half RoughnessToPerceptualRoughness(half roughness) { return sqrt(roughness); }
half SmoothnessToRoughness(half smoothness) { return (1 - smoothness) * (1 - smoothness); }

#define FRAGSCOPE_DEFINE_POWERS(pow4Type, pow5Type) \
    pow4Type Pow4(pow4Type x) { return (x * x) * (x * x); } \
    pow5Type Pow5(pow5Type x) { return (x * x) * (x * x) * x; }
FRAGSCOPE_DEFINE_POWERS(half, half)
FRAGSCOPE_DEFINE_POWERS(float2, half2)
FRAGSCOPE_DEFINE_POWERS(half3, half3)
FRAGSCOPE_DEFINE_POWERS(half4, half4)
half PerceptualRoughnessToSpecPower(half perceptual) { return max(2 / max(Pow4(perceptual), 0.0001) - 2, 0.0001); }
float3 Unity_SafeNormalize(float3 direction) { return direction * rsqrt(max(dot(direction, direction), 0.001)); }

// Schlick's approximation.
half3 FresnelLerp(half3 f0, half3 grazing, half cosine) { return lerp(f0, grazing, Pow5(1 - cosine)); }
half3 FresnelLerpFast(half3 f0, half3 grazing, half cosine) { return lerp(f0, grazing, Pow4(1 - cosine)); }
half3 FresnelTerm(half3 f0, half cosine) { return FresnelLerp(f0, 1, cosine); }
half FragscopeComputeGrazingReflectance(half smoothness, half oneMinusReflectivity) {
    return saturate(smoothness + 1 - oneMinusReflectivity);
}

// Burley, "Physically Based Shading at Disney" (2012).
half DisneyDiffuse(half nv, half nl, half lh, half perceptualRoughness) {
    half grazing = 2 * perceptualRoughness * lh * lh - 0.5;
    return (1 + grazing * Pow5(1 - nl)) * (1 + grazing * Pow5(1 - nv));
}

// Smith's masking-shadowing term divided by 4 nl nv. The joint form is Heitz's (2014), with linearized square roots.
half SmithVisibilityTerm(half nl, half nv, half k) { return 1 / (lerp(k, 1, nl) * lerp(k, 1, nv) + 0.00001); }
half SmithBeckmannVisibilityTerm(half nl, half nv, half roughness) {
    return 0.25 * SmithVisibilityTerm(nl, nv, roughness * sqrt(2 / UNITY_PI));
}
float SmithJointGGXVisibilityTerm(float nl, float nv, float roughness) {
    return 0.5 / (nl * lerp(roughness, 1, nv) + nv * lerp(roughness, 1, nl) + 0.00001);
}
float GGXTerm(float nh, float roughness) {
    float roughnessSquared = roughness * roughness;
    float denominator = nh * nh * (roughnessSquared - 1) + 1;
    return roughnessSquared / (UNITY_PI * (denominator * denominator + 0.0000001));
}
half NDFBlinnPhongNormalizedTerm(half nh, half power) { return pow(nh, power) * (power + 2) * UNITY_INV_TWO_PI; }

#ifdef _SPECULARHIGHLIGHTS_OFF
#define FRAGSCOPE_HIGHLIGHT(term) 0
#else
#define FRAGSCOPE_HIGHLIGHT(term) (term)
#endif

// Disney diffuse and microfacet specular.
half4 BRDF1_Unity_PBS(half3 diffuse, half3 specular, half oneMinusReflectivity, half smoothness, float3 normal,
                      float3 viewDir, UnityLight light, UnityIndirect indirect) {
    float3 halfDir = Unity_SafeNormalize(light.dir + viewDir);
    float nv = abs(dot(normal, viewDir)), nl = saturate(dot(normal, light.dir));
    float nh = saturate(dot(normal, halfDir)), lh = saturate(dot(light.dir, halfDir));
    float perceptual = 1 - smoothness;
#if UNITY_BRDF_GGX
    float roughness = max(perceptual * perceptual, 0.002);
    float lobe = UNITY_PI * SmithJointGGXVisibilityTerm(nl, nv, roughness) * GGXTerm(nh, roughness);
#else
    float roughness = perceptual * perceptual;
    float lobe = UNITY_PI * SmithBeckmannVisibilityTerm(nl, nv, roughness) *
                 NDFBlinnPhongNormalizedTerm(nh, PerceptualRoughnessToSpecPower(perceptual));
#endif
    if (IsGammaSpace()) lobe = sqrt(max(lobe, 0.0001));
    float3 direct = diffuse * DisneyDiffuse(nv, nl, lh, perceptual) +
                    FRAGSCOPE_HIGHLIGHT((any(specular) ? lobe : 0) * FresnelTerm(specular, lh));

    // Indirect specular light decreases with roughness.
    float reflectionScale = IsGammaSpace() ? 1 - 0.28 * roughness * perceptual : 1 / (roughness * roughness + 1);
    float3 reflectance = FresnelLerp(specular, FragscopeComputeGrazingReflectance(smoothness, oneMinusReflectivity), nv);
    return half4(direct * light.color * nl + diffuse * indirect.diffuse + reflectionScale * reflectance * indirect.specular, 1);
}

// Lambert diffuse, and the approximate Cook-Torrance term of Zioma, "Optimizing PBR for Mobile" (2015).
half4 BRDF2_Unity_PBS(half3 diffuse, half3 specular, half oneMinusReflectivity, half smoothness, float3 normal,
                      float3 viewDir, UnityLight light, UnityIndirect indirect) {
    float3 halfDir = Unity_SafeNormalize(light.dir + viewDir);
    float nh = saturate(dot(normal, halfDir)), lh = saturate(dot(light.dir, halfDir));
    float perceptual = 1 - smoothness, roughness = perceptual * perceptual;
#if UNITY_BRDF_GGX
    float distributionRoot = roughness / (nh * nh * (roughness * roughness - 1) + 1.00001);
    float lobe = IsGammaSpace() ? distributionRoot / (max(lh, 0.32) * (roughness + 1.5))
                                : distributionRoot * distributionRoot / (max(lh * lh, 0.1) * (4 * roughness + 2));
#else
    float power = PerceptualRoughnessToSpecPower(perceptual);
    float lobe = pow(nh, power) * (power + 1) / (8 * lh * (lh * lh * smoothness + roughness) + 0.0001);
    if (IsGammaSpace()) lobe = sqrt(max(lobe, 0.0001));
#endif
    float3 direct = (diffuse + FRAGSCOPE_HIGHLIGHT(specular * lobe)) * light.color * saturate(dot(normal, light.dir));
    float reflectionScale = 1 - roughness * perceptual * (IsGammaSpace() ? 0.28 : 0.6 - 0.08 * perceptual);
    float3 reflectance = FresnelLerpFast(specular, FragscopeComputeGrazingReflectance(smoothness, oneMinusReflectivity),
                                         saturate(dot(normal, viewDir)));
    return half4(direct + diffuse * indirect.diffuse + reflectionScale * reflectance * indirect.specular, 1);
}

// Lambert diffuse and normalized Blinn-Phong specular. The engine's lookup texture holds the specular term divided by 16.
sampler2D_float unity_NHxRoughness;
half3 BRDF3_Direct(half3 diffuse, half3 specular, half reflectionDotLightPow4, half smoothness) {
    return diffuse + FRAGSCOPE_HIGHLIGHT(16 * tex2D(unity_NHxRoughness, half2(reflectionDotLightPow4, 1 - smoothness)).r * specular);
}
half3 BRDF3_Indirect(half3 diffuse, half3 specular, UnityIndirect indirect, half grazing, half fresnel) {
    return diffuse * indirect.diffuse + lerp(specular, grazing, fresnel) * indirect.specular;
}
half4 BRDF3_Unity_PBS(half3 diffuse, half3 specular, half oneMinusReflectivity, half smoothness, float3 normal,
                      float3 viewDir, UnityLight light, UnityIndirect indirect) {
    half3 direct = BRDF3_Direct(diffuse, specular, Pow4(dot(reflect(viewDir, normal), light.dir)), smoothness);
    half3 ambient = BRDF3_Indirect(diffuse, specular, indirect, FragscopeComputeGrazingReflectance(smoothness, oneMinusReflectivity),
                                   Pow4(1 - saturate(dot(normal, viewDir))));
    return half4(direct * light.color * saturate(dot(normal, light.dir)) + ambient, 1);
}

#include "UnityDeprecated.cginc"
#endif
