// The Standard shader's forward and deferred passes. Shaders reuse these structs and macros, so their names are Unity's.
// `eyeVec` points from the camera to the surface. A `frame` is the world-space tangent, bitangent and normal in xyz.
#ifndef UNITY_STANDARD_CORE_INCLUDED
#define UNITY_STANDARD_CORE_INCLUDED
#include "UnityStandardInput.cginc"
#include "AutoLight.cginc"

#if FRAGSCOPE_PER_VERTEX_SETUP
half3 NormalizePerVertexNormal(float3 direction) { return normalize(direction); }
float3 NormalizePerPixelNormal(float3 direction) { return direction; }
#else
half3 NormalizePerVertexNormal(float3 direction) { return direction; }
float3 NormalizePerPixelNormal(float3 direction) { return normalize(direction); }
#endif

// Lights.

UnityLight MainLight() {
    UnityLight light = {_LightColor0.rgb, _WorldSpaceLightPos0.xyz, 0};
    return light;
}
UnityLight AdditiveLight(half3 lightDir, half attenuation) {
    UnityLight light = {_LightColor0.rgb * attenuation, lightDir, 0};
#ifndef USING_DIRECTIONAL_LIGHT
    light.dir = NormalizePerPixelNormal(lightDir);
#endif
    return light;
}
UnityLight DummyLight() {
    UnityLight light;
    ResetUnityLight(light);
    return light;
}
UnityIndirect ZeroIndirect() { return (UnityIndirect)0; }

// The tangent frame.

half3x3 FragscopeUnpackFrame(float4 frame[3]) {
    half3x3 rows = half3x3(frame[0].xyz, frame[1].xyz, frame[2].xyz);
#if UNITY_TANGENT_ORTHONORMALIZE
    rows[2] = NormalizePerPixelNormal(rows[2]);
    rows[0] = normalize(rows[0] - rows[2] * dot(rows[0], rows[2]));
    rows[1] = cross(rows[2], rows[0]) * sign(determinant(rows));
#endif
    return rows;
}
half3 WorldNormal(half4 frame[3]) { return normalize(frame[2].xyz); }
half3x3 ExtractTangentToWorldPerPixel(half4 frame[3]) {
#ifdef _TANGENT_TO_WORLD
    return FragscopeUnpackFrame(frame);
#else
    return 0;
#endif
}
float3 PerPixelWorldNormal(float4 uv, float4 frame[3]) {
#ifdef _NORMALMAP
    return NormalizePerPixelNormal(mul(NormalInTangentSpace(uv), FragscopeUnpackFrame(frame)));
#else
    return WorldNormal(frame);
#endif
}

// The surface.

struct FragmentCommonData {
    half3 diffColor, specColor;
    half oneMinusReflectivity, smoothness;
    float3 normalWorld, eyeVec;
    half alpha;
    float3 posWorld;
#if UNITY_STANDARD_SIMPLE
    half3 reflUVW, tangentSpaceNormal;
#endif
};

FragmentCommonData FragscopeMakeMetallicSurface(half3 albedo, half2 metallicAndSmoothness) {
    FragmentCommonData s = (FragmentCommonData)0;
    s.diffColor = DiffuseAndSpecularFromMetallic(albedo, metallicAndSmoothness.x, s.specColor, s.oneMinusReflectivity);
    s.smoothness = metallicAndSmoothness.y;
    return s;
}
FragmentCommonData MetallicSetup(float4 uv) { return FragscopeMakeMetallicSurface(Albedo(uv), MetallicGloss(uv.xy)); }
FragmentCommonData RoughnessSetup(float4 uv) { return FragscopeMakeMetallicSurface(Albedo(uv), MetallicRough(uv.xy)); }
FragmentCommonData SpecularSetup(float4 uv) {
    FragmentCommonData s = (FragmentCommonData)0;
    half4 specular = SpecularGloss(uv.xy);
    s.diffColor = EnergyConservationBetweenDiffuseAndSpecular(Albedo(uv), specular.rgb, s.oneMinusReflectivity);
    s.specColor = specular.rgb;
    s.smoothness = specular.a;
    return s;
}
// The workflow: one of the three functions above.
#ifndef UNITY_SETUP_BRDF_INPUT
#define UNITY_SETUP_BRDF_INPUT SpecularSetup
#endif

// Samples the material and applies the alpha test. The geometric members are left at 0.
FragmentCommonData FragscopeSampleSurface(float4 uv) {
    half alpha = Alpha(uv.xy);
#ifdef _ALPHATEST_ON
    clip(alpha - _Cutoff);
#endif
    FragmentCommonData s = UNITY_SETUP_BRDF_INPUT(uv);
    s.diffColor = PreMultiplyAlpha(s.diffColor, alpha, s.oneMinusReflectivity, s.alpha);
    return s;
}
FragmentCommonData FragmentSetup(inout float4 uv, float3 eyeVec, half3 tangentViewDir, float4 frame[3], float3 worldPos) {
    uv = Parallax(uv, tangentViewDir);
    FragmentCommonData s = FragscopeSampleSurface(uv);
    s.normalWorld = PerPixelWorldNormal(uv, frame);
    s.eyeVec = NormalizePerPixelNormal(eyeVec);
    s.posWorld = worldPos;
    return s;
}

half4 OutputForward(half4 color, half alpha) {
#if defined(_ALPHABLEND_ON) || defined(_ALPHAPREMULTIPLY_ON)
    return half4(color.rgb, alpha);
#else
    return half4(color.rgb, 1);
#endif
}

// Indirect light.

// Returns the per-vertex part of the ambient light, with the vertex lights.
half4 VertexGIForward(VertexInput v, float3 worldPos, half3 normal) {
    half3 ambient = 0;
#if UNITY_SHOULD_SAMPLE_SH
#ifdef VERTEXLIGHT_ON
    ambient = Shade4PointLights(unity_4LightPosX0, unity_4LightPosY0, unity_4LightPosZ0, unity_LightColor[0].rgb,
                                unity_LightColor[1].rgb, unity_LightColor[2].rgb, unity_LightColor[3].rgb,
                                unity_4LightAtten0, worldPos, normal);
#endif
    ambient = ShadeSHPerVertex(normal, ambient);
#endif
    return half4(ambient, 0);
}

UnityGI FragmentGI(FragmentCommonData s, half occlusion, half4 ambient, half attenuation, UnityLight light, bool hasReflections = true) {
    UnityGIInput data = (UnityGIInput)0;
    data.light = light;
    data.worldPos = s.posWorld;
    data.atten = attenuation;
    data.ambient = ambient.rgb;
    data.probeHDR[0] = unity_SpecCube0_HDR;
    Unity_GlossyEnvironmentData glossy = UnityGlossyEnvironmentSetup(s.smoothness, -s.eyeVec, s.normalWorld, s.specColor);
#if UNITY_STANDARD_SIMPLE
    glossy.reflUVW = s.reflUVW;
#endif
    UnityGI gi = UnityGlobalIllumination(data, occlusion, s.normalWorld, glossy);
    if (!hasReflections) gi.indirect.specular = 0;
    return gi;
}
UnityGI FragmentGI(float3 worldPos, half occlusion, half4 ambient, half attenuation, half smoothness, half3 normal,
                   half3 eyeVec, UnityLight light, bool hasReflections = true) {
    FragmentCommonData s = (FragmentCommonData)0;
    s.posWorld = worldPos;
    s.smoothness = smoothness;
    s.normalWorld = normal;
    s.eyeVec = eyeVec;
    return FragmentGI(s, occlusion, ambient, attenuation, light, hasReflections);
}

half3 FragscopeShadeSurface(FragmentCommonData s, UnityLight light, UnityIndirect indirect) {
    return UNITY_BRDF_PBS(s.diffColor, s.specColor, s.oneMinusReflectivity, s.smoothness, s.normalWorld, -s.eyeVec, light, indirect).rgb;
}

// Varyings. The frame's w components hold one more vector: the light direction in the additive pass, and otherwise the
// tangent-space view direction with parallax or the world position without it. The w of `eyeVec` is the fog coordinate.

#if UNITY_REQUIRE_FRAG_WORLDPOS && !UNITY_PACK_WORLDPOS_WITH_TANGENT
#define FRAGSCOPE_WORLD_POS_VARYING float3 posWorld : TEXCOORD8;
#define IN_WORLDPOS(i) i.posWorld
#elif UNITY_REQUIRE_FRAG_WORLDPOS
#define FRAGSCOPE_WORLD_POS_VARYING
#define IN_WORLDPOS(i) FRAGSCOPE_UNPACK_W(i.tangentToWorldAndPackedData)
#else
#define FRAGSCOPE_WORLD_POS_VARYING
#define IN_WORLDPOS(i) half3(0, 0, 0)
#endif
#ifdef _PARALLAXMAP
#define IN_VIEWDIR4PARALLAX(i) NormalizePerPixelNormal(FRAGSCOPE_UNPACK_W(i.tangentToWorldAndPackedData))
#define IN_VIEWDIR4PARALLAX_FWDADD(i) NormalizePerPixelNormal(i.viewDirForParallax.xyz)
#else
#define IN_VIEWDIR4PARALLAX(i) half3(0, 0, 0)
#define IN_VIEWDIR4PARALLAX_FWDADD(i) half3(0, 0, 0)
#endif
#define FRAGSCOPE_UNPACK_W(frame) half3(frame[0].w, frame[1].w, frame[2].w)
#define IN_WORLDPOS_FWDADD(i) i.posWorld
#define IN_LIGHTDIR_FWDADD(i) FRAGSCOPE_UNPACK_W(i.tangentToWorldAndLightDir)
#define FRAGMENT_SETUP(s) \
    FragmentCommonData s = FragmentSetup(i.tex, i.eyeVec.xyz, IN_VIEWDIR4PARALLAX(i), i.tangentToWorldAndPackedData, IN_WORLDPOS(i));
#define FRAGMENT_SETUP_FWDADD(s) \
    FragmentCommonData s = \
        FragmentSetup(i.tex, i.eyeVec.xyz, IN_VIEWDIR4PARALLAX_FWDADD(i), i.tangentToWorldAndLightDir, IN_WORLDPOS_FWDADD(i));

struct VertexOutputForwardBase {
    float4 pos : SV_POSITION;
    float4 tex : TEXCOORD0;
    float4 eyeVec : TEXCOORD1;
    float4 tangentToWorldAndPackedData[3] : TEXCOORD2;
    half4 ambientOrLightmapUV : TEXCOORD5;
    UNITY_LIGHTING_COORDS(6, 7)
    FRAGSCOPE_WORLD_POS_VARYING
    UNITY_VERTEX_INPUT_INSTANCE_ID
};
struct VertexOutputForwardAdd {
    float4 pos : SV_POSITION;
    float4 tex : TEXCOORD0;
    float4 eyeVec : TEXCOORD1;
    float4 tangentToWorldAndLightDir[3] : TEXCOORD2;
    float3 posWorld : TEXCOORD5;
    UNITY_LIGHTING_COORDS(6, 7)
#ifdef _PARALLAXMAP
    half3 viewDirForParallax : TEXCOORD8;
#endif
};
struct VertexOutputDeferred {
    float4 pos : SV_POSITION;
    float4 tex : TEXCOORD0;
    float3 eyeVec : TEXCOORD1;
    float4 tangentToWorldAndPackedData[3] : TEXCOORD2;
    half4 ambientOrLightmapUV : TEXCOORD5;
    FRAGSCOPE_WORLD_POS_VARYING
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

// Vertex shaders.

half3 FragscopeComputeTangentViewDir(VertexInput v) {
    TANGENT_SPACE_ROTATION;
    return mul(rotation, ObjSpaceViewDir(v.vertex));
}
half3 FragscopeComputeVertexLightDir(float3 worldPos) {
#ifdef USING_DIRECTIONAL_LIGHT
    return _WorldSpaceLightPos0.xyz;
#else
    return NormalizePerVertexNormal(UnityWorldSpaceLightDir(worldPos));
#endif
}
void FragscopePackFrame(VertexInput v, float3 extra, out float4 frame[3]) {
    float3x3 rows = CreateTangentToWorldPerVertex(UnityObjectToWorldNormal(v.normal), UnityObjectToWorldDir(v.tangent.xyz), v.tangent.w);
#ifndef _TANGENT_TO_WORLD
    rows[0] = rows[1] = 0;
#endif
    frame[0] = float4(rows[0], extra.x);
    frame[1] = float4(rows[1], extra.y);
    frame[2] = float4(rows[2], extra.z);
}

// Declares the output `o` and `worldPos`, and writes the members that every pass has.
#define FRAGSCOPE_BEGIN_STANDARD_VERTEX(Output) \
    UNITY_SETUP_INSTANCE_ID(v); \
    Output o = (Output)0; \
    float3 worldPos = mul(unity_ObjectToWorld, v.vertex).xyz; \
    o.pos = UnityObjectToClipPos(v.vertex); \
    o.tex = TexCoords(v);
#if UNITY_PACK_WORLDPOS_WITH_TANGENT || !UNITY_REQUIRE_FRAG_WORLDPOS
#define FRAGSCOPE_PACK_BASE_FRAME FragscopePackFrame(v, worldPos, o.tangentToWorldAndPackedData);
#else
#define FRAGSCOPE_PACK_BASE_FRAME \
    FragscopePackFrame(v, FragscopeComputeTangentViewDir(v), o.tangentToWorldAndPackedData); \
    o.posWorld = worldPos;
#endif
#define FRAGSCOPE_BEGIN_BASE_VERTEX(Output) \
    FRAGSCOPE_BEGIN_STANDARD_VERTEX(Output) \
    UNITY_TRANSFER_INSTANCE_ID(v, o); \
    FRAGSCOPE_PACK_BASE_FRAME \
    o.eyeVec.xyz = NormalizePerVertexNormal(worldPos - _WorldSpaceCameraPos); \
    o.ambientOrLightmapUV = VertexGIForward(v, worldPos, o.tangentToWorldAndPackedData[2].xyz);

VertexOutputForwardBase vertForwardBase(VertexInput v) {
    FRAGSCOPE_BEGIN_BASE_VERTEX(VertexOutputForwardBase)
    UNITY_TRANSFER_LIGHTING(o, v.uv1);
    UNITY_TRANSFER_FOG_COMBINED_WITH_EYE_VEC(o, o.pos);
    return o;
}
VertexOutputDeferred vertDeferred(VertexInput v) {
    FRAGSCOPE_BEGIN_BASE_VERTEX(VertexOutputDeferred)
    return o;
}
VertexOutputForwardAdd vertForwardAdd(VertexInput v) {
    FRAGSCOPE_BEGIN_STANDARD_VERTEX(VertexOutputForwardAdd)
    FragscopePackFrame(v, FragscopeComputeVertexLightDir(worldPos), o.tangentToWorldAndLightDir);
    o.eyeVec.xyz = NormalizePerVertexNormal(worldPos - _WorldSpaceCameraPos);
    o.posWorld = worldPos;
#ifdef _PARALLAXMAP
    o.viewDirForParallax = FragscopeComputeTangentViewDir(v);
#endif
    UNITY_TRANSFER_LIGHTING(o, v.uv1);
    UNITY_TRANSFER_FOG_COMBINED_WITH_EYE_VEC(o, o.pos);
    return o;
}

// Fragment shaders.

half4 fragForwardBaseInternal(VertexOutputForwardBase i) {
    UNITY_SETUP_INSTANCE_ID(i);
    UNITY_APPLY_DITHER_CROSSFADE(i.pos.xy);
    FRAGMENT_SETUP(s)
    UNITY_LIGHT_ATTENUATION(attenuation, i, s.posWorld)
    UnityGI gi = FragmentGI(s, Occlusion(i.tex.xy), i.ambientOrLightmapUV, attenuation, MainLight());
    half4 color = half4(FragscopeShadeSurface(s, gi.light, gi.indirect) + Emission(i.tex.xy), 1);
    UNITY_APPLY_FOG(i.eyeVec.w, color);
    return OutputForward(color, s.alpha);
}
half4 fragForwardAddInternal(VertexOutputForwardAdd i) {
    UNITY_APPLY_DITHER_CROSSFADE(i.pos.xy);
    FRAGMENT_SETUP_FWDADD(s)
    UNITY_LIGHT_ATTENUATION(attenuation, i, s.posWorld)
    half4 color = half4(FragscopeShadeSurface(s, AdditiveLight(IN_LIGHTDIR_FWDADD(i), attenuation), ZeroIndirect()), 1);
    UNITY_APPLY_FOG_COLOR(i.eyeVec.w, color, half4(0, 0, 0, 0));
    return OutputForward(color, s.alpha);
}
half4 fragForwardBase(VertexOutputForwardBase i) : SV_Target { return fragForwardBaseInternal(i); }
half4 fragForwardAdd(VertexOutputForwardAdd i) : SV_Target { return fragForwardAddInternal(i); }

void fragDeferred(VertexOutputDeferred i, out half4 diffuse : SV_Target0, out half4 specular : SV_Target1,
                  out half4 normal : SV_Target2, out half4 emission : SV_Target3) {
#if SHADER_TARGET < 30
    // Unity writes these constants, because it does not support deferred shading below target 3.0.
    diffuse = specular = 1;
    normal = emission = 0;
#else
    UNITY_SETUP_INSTANCE_ID(i);
    UNITY_APPLY_DITHER_CROSSFADE(i.pos.xy);
    FRAGMENT_SETUP(s)
    UnityStandardData data = {s.diffColor, Occlusion(i.tex.xy), s.specColor, s.smoothness, s.normalWorld};
    UnityStandardDataToGbuffer(data, diffuse, specular, normal);
    UnityGI gi = FragmentGI(s, data.occlusion, i.ambientOrLightmapUV, 1, DummyLight());
    emission = half4(FragscopeShadeSurface(s, gi.light, gi.indirect) + Emission(i.tex.xy), 1);
#ifndef UNITY_HDR_ON
    emission.rgb = exp2(-emission.rgb);
#endif
#endif
}

#endif
