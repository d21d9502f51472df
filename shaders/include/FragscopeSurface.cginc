// The macros of surface shaders, and the functions that their generated code calls.
#include "Lighting.cginc"
#include "AutoLight.cginc"

// The rows are the tangent, bitangent and normal in world space. The matrix stays the identity if the surface function
// does not write Normal, which is then in world space.
static float3x3 fragscope_TangentToWorld = float3x3(1, 0, 0, 0, 1, 0, 0, 0, 1);
static bool fragscope_HasTangentFrame = false;
void FragscopeSetTangentFrame(float3 tangent, float3 bitangent, float3 normal) {
    fragscope_TangentToWorld = float3x3(tangent, bitangent, normal);
    fragscope_HasTangentFrame = true;
}

#define INTERNAL_DATA half3 internalSurfaceTtoW0, internalSurfaceTtoW1, internalSurfaceTtoW2;
#define WorldNormalVector(input, normal) mul((float3)(normal), fragscope_TangentToWorld)
#define WorldReflectionVector(input, normal) \
    (fragscope_HasTangentFrame ? reflect(input.worldRefl, WorldNormalVector(input, normal)) : input.worldRefl)

// Returns a unit vector toward the light, or zero if the pass has no light.
float3 FragscopeGetLightDirection(float3 worldPos) {
#ifdef USING_DIRECTIONAL_LIGHT
    return _WorldSpaceLightPos0.xyz;
#else
    return normalize(UnityWorldSpaceLightDir(worldPos));
#endif
}

// For the option halfasview, which evaluates this per vertex.
float3 FragscopeComputeHalfVector(float3 worldPos) {
    return normalize(normalize(UnityWorldSpaceViewDir(worldPos)) + FragscopeGetLightDirection(worldPos));
}

float3 FragscopeSumVertexLights(float3 worldPos, float3 normal) {
#ifdef VERTEXLIGHT_ON
    return Shade4PointLights(unity_4LightPosX0, unity_4LightPosY0, unity_4LightPosZ0, unity_LightColor[0].rgb,
                             unity_LightColor[1].rgb, unity_LightColor[2].rgb, unity_LightColor[3].rgb,
                             unity_4LightAtten0, worldPos, normal);
#else
    return 0;
#endif
}

#if UNITY_SHOULD_SAMPLE_SH
// For a lighting function that takes a light direction: all indirect light, per vertex at every target.
float3 FragscopeComputeAmbient(float3 worldPos, float3 normal) {
    return ShadeSH9(float4(normal, 1)) + FragscopeSumVertexLights(worldPos, normal);
}
// For a lighting function that takes a UnityGI: the per-vertex part, which ShadeSHPerPixel completes.
float3 FragscopeComputeAmbientForGI(float3 worldPos, float3 normal) {
    return ShadeSHPerVertex(normal, FragscopeSumVertexLights(worldPos, normal));
}
#else
float3 FragscopeComputeAmbient(float3 worldPos, float3 normal) { return FragscopeSumVertexLights(worldPos, normal); }
float3 FragscopeComputeAmbientForGI(float3 worldPos, float3 normal) { return 0; }
#endif

UnityGIInput FragscopeMakeGIInput(UnityLight light, float3 worldPos, float3 viewDir, float atten, float3 ambient) {
    UnityGIInput data = (UnityGIInput)0;
    data.light = light;
    data.worldPos = worldPos;
    data.worldViewDir = viewDir;
    data.atten = atten;
    data.ambient = ambient;
    data.probeHDR[0] = unity_SpecCube0_HDR;
    data.probeHDR[1] = unity_SpecCube1_HDR;
#if defined(UNITY_SPECCUBE_BLENDING) || defined(UNITY_SPECCUBE_BOX_PROJECTION)
    data.boxMin[0] = unity_SpecCube0_BoxMin;
#endif
    return data;
}
