// Material functions of the Standard shader: energy conservation, normals, parallax and ambient light.
// Several of them omit a term below target 3.0, as in Unity.
#ifndef UNITY_STANDARD_UTILS_INCLUDED
#define UNITY_STANDARD_UTILS_INCLUDED
#include "UnityCG.cginc"
#include "UnityStandardConfig.cginc"

half SpecularStrength(half3 specular) { return SHADER_TARGET < 30 ? specular.r : max(max(specular.r, specular.g), specular.b); }
half OneMinusReflectivityFromMetallic(half metallic) { return unity_ColorSpaceDielectricSpec.a * (1 - metallic); }

// These three return the diffuse color.
half3 EnergyConservationBetweenDiffuseAndSpecular(half3 albedo, half3 specular, out half oneMinusReflectivity) {
    oneMinusReflectivity = 1 - SpecularStrength(specular);
#if UNITY_CONSERVE_ENERGY && UNITY_CONSERVE_ENERGY_MONOCHROME
    albedo *= oneMinusReflectivity;
#elif UNITY_CONSERVE_ENERGY
    albedo *= 1 - specular;
#endif
    return albedo;
}
half3 DiffuseAndSpecularFromMetallic(half3 albedo, half metallic, out half3 specular, out half oneMinusReflectivity) {
    specular = lerp(unity_ColorSpaceDielectricSpec.rgb, albedo, metallic);
    oneMinusReflectivity = OneMinusReflectivityFromMetallic(metallic);
    return albedo * oneMinusReflectivity;
}
// Transparency applies only to the light that is not reflected, so a transparent surface keeps its specular term.
half3 PreMultiplyAlpha(half3 diffuse, half alpha, half oneMinusReflectivity, out half coverage) {
#ifdef _ALPHAPREMULTIPLY_ON
    coverage = SHADER_TARGET < 30 ? alpha : 1 - oneMinusReflectivity * (1 - alpha);
    return diffuse * alpha;
#else
    coverage = alpha;
    return diffuse;
#endif
}

half LerpOneTo(half value, half amount) { return lerp(1, value, amount); }
half3 LerpWhiteTo(half3 color, half amount) { return lerp(1, color, amount); }
half2 ParallaxOffset1Step(half height, half scale, half3 viewDir) { return ParallaxOffset(height, scale, viewDir); }

half3 UnpackScaleNormalDXT5nm(half4 texel, half scale) { return FragscopeUnpackNormal(texel.ag, SHADER_TARGET < 30 ? 1 : scale); }
half3 UnpackScaleNormalRGorAG(half4 texel, half scale) {
#ifdef UNITY_NO_DXT5nm
    return (texel.rgb * 2 - 1) * half3(SHADER_TARGET < 30 ? 1 : scale.xx, 1);
#else
    return UnpackScaleNormalDXT5nm(half4(texel.rgb, texel.r * texel.a), scale);
#endif
}
half3 UnpackScaleNormal(half4 texel, half scale) { return UnpackScaleNormalRGorAG(texel, scale); }
half3 BlendNormals(half3 a, half3 b) { return normalize(half3(a.xy + b.xy, a.z * b.z)); }
half3x3 CreateTangentToWorldPerVertex(half3 normal, half3 tangent, half handedness) {
    return half3x3(tangent, cross(normal, tangent) * (handedness * unity_WorldTransformParams.w), normal);
}

// Mikkelsen, "Bump Mapping Unparametrized Surfaces on the GPU" (2010). Derivatives are with respect to the screen.
half3 CalculateSurfaceGradient(half3 normal, half3 positionDx, half3 positionDy, half heightDx, half heightDy) {
    return cross(positionDy * heightDx - positionDx * heightDy, normal) / dot(positionDx, cross(positionDy, normal));
}
half3 PerturbNormal(half3 normal, half3 positionDx, half3 positionDy, half heightDx, half heightDy) {
    return normalize(normal - CalculateSurfaceGradient(normal, positionDx, positionDy, heightDx, heightDy));
}
half3 CalculateSurfaceNormal(half3 position, half3 normal, half2 heightGradient, half2 uv) {
    return PerturbNormal(normal, ddx(position), ddy(position), dot(heightGradient, ddx(uv)), dot(heightGradient, ddy(uv)));
}

// Spherical harmonics, added to `ambient`. The second function takes the interpolated result of the first. From target
// 3.0 on, band 2 is evaluated per vertex and bands 0 and 1 per pixel, and the interpolated value is linear.
half3 ShadeSHPerVertex(half3 normal, half3 ambient) {
#if UNITY_SAMPLE_FULL_SH_PER_PIXEL
    return ambient;
#elif FRAGSCOPE_PER_VERTEX_SETUP
    return ambient + max(ShadeSH9(half4(normal, 1)), 0);
#else
    return (IsGammaSpace() ? GammaToLinearSpace(ambient) : ambient) + SHEvalLinearL2(half4(normal, 1));
#endif
}
half3 ShadeSHPerPixel(half3 normal, half3 ambient, float3 worldPos = 0) {
#if UNITY_SAMPLE_FULL_SH_PER_PIXEL
    return FragscopeLinearToActiveSpace(ambient + max(SHEvalLinearL0L1(half4(normal, 1)) + SHEvalLinearL2(half4(normal, 1)), 0));
#elif FRAGSCOPE_PER_VERTEX_SETUP
    return ambient;
#else
    return FragscopeLinearToActiveSpace(max(ambient + SHEvalLinearL0L1(half4(normal, 1)), 0));
#endif
}

// Returns the vector from the reflection probe to the point where the ray exits the probe's box.
float3 BoxProjectedCubemapDirection(float3 direction, float3 worldPos, float4 probe, float4 boxMin, float4 boxMax) {
    if (probe.w <= 0) return direction;
    float3 ray = normalize(direction);
    float3 exitDistances = ((ray > 0 ? boxMax.xyz : boxMin.xyz) - worldPos) / ray;
    return worldPos + ray * min(min(exitDistances.x, exitDistances.y), exitDistances.z) - probe.xyz;
}

#endif
