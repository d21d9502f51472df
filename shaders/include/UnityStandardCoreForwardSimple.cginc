// The simplified forward passes, which require UNITY_STANDARD_SIMPLE. They use BRDF3, with the reflection vector and the
// Fresnel term computed per vertex. With a normal map, direct light is computed in tangent space.
#ifndef UNITY_STANDARD_CORE_FORWARD_SIMPLE_INCLUDED
#define UNITY_STANDARD_CORE_FORWARD_SIMPLE_INCLUDED
#include "UnityStandardCore.cginc"

#if defined(_SPECGLOSSMAP) || defined(_METALLICGLOSSMAP)
#define GLOSSMAP 1
#else
#define GLOSSMAP 0
#endif
#if !defined(SPECULAR_HIGHLIGHTS) && defined(_SPECULAR_HIGHLIGHTS_OFF)
#define SPECULAR_HIGHLIGHTS 0
#elif !defined(SPECULAR_HIGHLIGHTS)
#define SPECULAR_HIGHLIGHTS 1
#endif

half MetallicSetup_Reflectivity() { return 1 - OneMinusReflectivityFromMetallic(_Metallic); }
half RoughnessSetup_Reflectivity() { return MetallicSetup_Reflectivity(); }
half SpecularSetup_Reflectivity() { return SpecularStrength(_SpecColor.rgb); }
#define JOIN2(prefix, suffix) prefix##suffix
#define JOIN(prefix, suffix) JOIN2(prefix, suffix)
#define UNIFORM_REFLECTIVITY JOIN(UNITY_SETUP_BRDF_INPUT, _Reflectivity)

// The yzw of `fogCoord` is the reflection vector. The w of `eyeVec` is the grazing reflectance, and the w of
// `normalWorld` is the Fresnel term.
struct VertexOutputBaseSimple {
    float4 pos : SV_POSITION;
    float4 tex : TEXCOORD0;
    half4 eyeVec : TEXCOORD1;
    half4 ambientOrLightmapUV : TEXCOORD2;
    SHADOW_COORDS(3)
    half4 fogCoord : TEXCOORD4;
    half4 normalWorld : TEXCOORD5;
    half3 tangentSpaceLightDir : TEXCOORD6;
    half3 tangentSpaceEyeVec : TEXCOORD7;
};
struct VertexOutputForwardAddSimple {
    float4 pos : SV_POSITION;
    float4 tex : TEXCOORD0;
    float3 posWorld : TEXCOORD1;
    half4 fogCoord : TEXCOORD2;
    half3 lightDir : TEXCOORD3;
    half3 tangentSpaceEyeVec : TEXCOORD4;
    UNITY_LIGHTING_COORDS(5, 6)
    half3 normalWorld : TEXCOORD7;
};

half3 TransformToTangentSpace(half3 tangent, half3 bitangent, half3 normal, half3 direction) {
    return mul(half3x3(tangent, bitangent, normal), direction);
}
void TangentSpaceLightingInput(half3 worldNormal, half4 objectTangent, half3 lightDir, half3 eyeVec,
                               out half3 tangentLightDir, out half3 tangentEyeVec) {
    half3x3 worldToTangent = CreateTangentToWorldPerVertex(worldNormal, UnityObjectToWorldDir(objectTangent.xyz), objectTangent.w);
    tangentLightDir = mul(worldToTangent, lightDir);
    tangentEyeVec = SPECULAR_HIGHLIGHTS ? normalize(mul(worldToTangent, eyeVec)) : 0;
}

// Also declares `normal` and `eyeVec`, in world space.
#define FRAGSCOPE_BEGIN_SIMPLE_VERTEX(Output) \
    FRAGSCOPE_BEGIN_STANDARD_VERTEX(Output) \
    half3 normal = UnityObjectToWorldNormal(v.normal), eyeVec = normalize(worldPos - _WorldSpaceCameraPos); \
    o.normalWorld.xyz = normal; \
    o.fogCoord.yzw = reflect(eyeVec, normal); \
    UNITY_TRANSFER_FOG(o, o.pos);

VertexOutputBaseSimple vertForwardBaseSimple(VertexInput v) {
    FRAGSCOPE_BEGIN_SIMPLE_VERTEX(VertexOutputBaseSimple)
    o.eyeVec = half4(eyeVec, saturate(_Glossiness + UNIFORM_REFLECTIVITY()));
    o.normalWorld.w = Pow4(1 - saturate(-dot(normal, eyeVec)));
    o.ambientOrLightmapUV = VertexGIForward(v, worldPos, normal);
    TangentSpaceLightingInput(normal, v.tangent, _WorldSpaceLightPos0.xyz, eyeVec, o.tangentSpaceLightDir, o.tangentSpaceEyeVec);
    TRANSFER_SHADOW(o);
    return o;
}
VertexOutputForwardAddSimple vertForwardAddSimple(VertexInput v) {
    FRAGSCOPE_BEGIN_SIMPLE_VERTEX(VertexOutputForwardAddSimple)
    o.posWorld = worldPos;
    o.lightDir = FragscopeComputeVertexLightDir(worldPos);
#ifdef _NORMALMAP
    TangentSpaceLightingInput(normal, v.tangent, o.lightDir, eyeVec, o.lightDir, o.tangentSpaceEyeVec);
#endif
    UNITY_TRANSFER_LIGHTING(o, v.uv1);
    return o;
}

// These are in the space of the direct lighting.
#ifdef _NORMALMAP
#define FRAGSCOPE_SIMPLE_NORMAL(s) s.tangentSpaceNormal
#define FRAGSCOPE_SIMPLE_LIGHT_DIR(i, light) i.tangentSpaceLightDir
#define REFLECTVEC_FOR_SPECULAR(i, s) (SPECULAR_HIGHLIGHTS * reflect(i.tangentSpaceEyeVec, s.tangentSpaceNormal))
#else
#define FRAGSCOPE_SIMPLE_NORMAL(s) s.normalWorld
#define FRAGSCOPE_SIMPLE_LIGHT_DIR(i, light) light.dir
#define REFLECTVEC_FOR_SPECULAR(i, s) (SPECULAR_HIGHLIGHTS * s.reflUVW)
#endif
half3 LightSpaceNormal(VertexOutputForwardAddSimple i, FragmentCommonData s) { return FRAGSCOPE_SIMPLE_NORMAL(s); }
half3 LightDirForSpecular(VertexOutputBaseSimple i, UnityLight light) {
    return SPECULAR_HIGHLIGHTS ? FRAGSCOPE_SIMPLE_LIGHT_DIR(i, light) : light.dir;
}

FragmentCommonData FragscopeSampleSimpleSurface(float4 uv, half3 normal, half3 reflection) {
    FragmentCommonData s = FragscopeSampleSurface(uv);
    s.normalWorld = normal;
    s.reflUVW = reflection;
#ifdef _NORMALMAP
    s.tangentSpaceNormal = NormalInTangentSpace(uv);
#endif
    return s;
}
FragmentCommonData FragmentSetupSimple(VertexOutputBaseSimple i) {
    FragmentCommonData s = FragscopeSampleSimpleSurface(i.tex, i.normalWorld.xyz, i.fogCoord.yzw);
    s.eyeVec = i.eyeVec.xyz;
    return s;
}
FragmentCommonData FragmentSetupSimpleAdd(VertexOutputForwardAddSimple i) {
    FragmentCommonData s = FragscopeSampleSimpleSurface(i.tex, i.normalWorld, i.fogCoord.yzw);
    s.posWorld = i.posWorld;
    return s;
}

UnityLight MainLightSimple(VertexOutputBaseSimple i, FragmentCommonData s) { return MainLight(); }
half PerVertexFresnelTerm(VertexOutputBaseSimple i) { return i.normalWorld.w; }
half PerVertexGrazingTerm(VertexOutputBaseSimple i, FragmentCommonData s) {
    return GLOSSMAP ? FragscopeComputeGrazingReflectance(s.smoothness, s.oneMinusReflectivity) : i.eyeVec.w;
}
half3 BRDF3DirectSimple(half3 diffuse, half3 specular, half smoothness, half reflectionDotLight) {
    return SPECULAR_HIGHLIGHTS ? BRDF3_Direct(diffuse, specular, Pow4(reflectionDotLight), smoothness) : diffuse;
}
half3 FragscopeShadeSimpleDirect(FragmentCommonData s, half3 reflection, half3 lightDir) {
    return BRDF3DirectSimple(s.diffColor, s.specColor, s.smoothness, dot(reflection, lightDir)) *
           saturate(dot(FRAGSCOPE_SIMPLE_NORMAL(s), lightDir));
}

half4 fragForwardBaseSimpleInternal(VertexOutputBaseSimple i) {
    UNITY_APPLY_DITHER_CROSSFADE(i.pos.xy);
    FragmentCommonData s = FragmentSetupSimple(i);
    UnityGI gi = FragmentGI(s, Occlusion(i.tex.xy), i.ambientOrLightmapUV, SHADOW_ATTENUATION(i), MainLight());
    half4 color = half4(Emission(i.tex.xy), 1);
    color.rgb += gi.light.color * FragscopeShadeSimpleDirect(s, REFLECTVEC_FOR_SPECULAR(i, s), FRAGSCOPE_SIMPLE_LIGHT_DIR(i, gi.light)) +
                 BRDF3_Indirect(s.diffColor, s.specColor, gi.indirect, PerVertexGrazingTerm(i, s), PerVertexFresnelTerm(i));
    UNITY_APPLY_FOG(i.fogCoord, color);
    return OutputForward(color, s.alpha);
}
half4 fragForwardAddSimpleInternal(VertexOutputForwardAddSimple i) {
    UNITY_APPLY_DITHER_CROSSFADE(i.pos.xy);
    FragmentCommonData s = FragmentSetupSimpleAdd(i);
    UNITY_LIGHT_ATTENUATION(attenuation, i, s.posWorld)
    // Without highlights, Unity omits the light's color here.
    half3 light = attenuation * (SPECULAR_HIGHLIGHTS ? _LightColor0.rgb : 1);
    half4 color = half4(light * FragscopeShadeSimpleDirect(s, REFLECTVEC_FOR_SPECULAR(i, s), i.lightDir), 1);
    UNITY_APPLY_FOG_COLOR(i.fogCoord, color, half4(0, 0, 0, 0));
    return OutputForward(color, s.alpha);
}
half4 fragForwardBaseSimple(VertexOutputBaseSimple i) : SV_Target { return fragForwardBaseSimpleInternal(i); }
half4 fragForwardAddSimple(VertexOutputForwardAddSimple i) : SV_Target { return fragForwardAddSimpleInternal(i); }

#endif
