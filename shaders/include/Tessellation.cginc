// Tessellation factors. A result has the factors of the edges opposite the three vertices in xyz, and the interior's in
// w.
#ifndef TESSELLATION_CGINC_INCLUDED
#define TESSELLATION_CGINC_INCLUDED
#include "UnityShaderVariables.cginc"

float UnityCalcDistanceTessFactor(float4 vertex, float minDistance, float maxDistance, float factor) {
    float cameraDistance = distance(mul(unity_ObjectToWorld, vertex).xyz, _WorldSpaceCameraPos);
    return factor * clamp((maxDistance - cameraDistance) / (maxDistance - minDistance), 0.01, 1);
}

float4 UnityCalcTriEdgeTessFactors(float3 vertexFactors) {
    return float4((vertexFactors.yzx + vertexFactors.zxy) / 2, dot(vertexFactors, 1) / 3);
}

// `a` and `b` are in world space, and `edgeLength` is approximately in pixels.
float UnityCalcEdgeTessFactor(float3 a, float3 b, float edgeLength) {
    return max(1, _ScreenParams.y * distance(a, b) / (edgeLength * distance((a + b) / 2, _WorldSpaceCameraPos)));
}

float UnityDistanceFromPlane(float3 position, float4 plane) { return dot(position, plane.xyz) + plane.w; }

// Returns whether a world-space triangle is at least `margin` outside one of the frustum's four side planes.
bool UnityWorldViewFrustumCull(float3 a, float3 b, float3 c, float margin) {
    bool isCulled = false;
    [unroll] for (int index = 0; index < 4; index++) {
        float4 plane = unity_CameraWorldClipPlanes[index];
        isCulled = isCulled || all(mul(float3x3(a, b, c), plane.xyz) + plane.w <= -margin);
    }
    return isCulled;
}

float4 UnityDistanceBasedTess(float4 a, float4 b, float4 c, float minDistance, float maxDistance, float factor) {
    return UnityCalcTriEdgeTessFactors(float3(UnityCalcDistanceTessFactor(a, minDistance, maxDistance, factor),
                                              UnityCalcDistanceTessFactor(b, minDistance, maxDistance, factor),
                                              UnityCalcDistanceTessFactor(c, minDistance, maxDistance, factor)));
}

// Returns the world-space positions as rows.
float3x3 FragscopeTransformTriangle(float4 a, float4 b, float4 c) {
    return mul(float3x4(a, b, c), transpose((float3x4)unity_ObjectToWorld));
}

float4 UnityEdgeLengthBasedTess(float4 a, float4 b, float4 c, float edgeLength) {
    float3x3 world = FragscopeTransformTriangle(a, b, c);
    float3 edges;
    [unroll] for (int index = 0; index < 3; index++) {
        edges[index] = UnityCalcEdgeTessFactor(world[(index + 1) % 3], world[(index + 2) % 3], edgeLength);
    }
    return float4(edges, dot(edges, 1) / 3);
}

float4 UnityEdgeLengthBasedTessCull(float4 a, float4 b, float4 c, float edgeLength, float maxDisplacement) {
    float3x3 world = FragscopeTransformTriangle(a, b, c);
    if (UnityWorldViewFrustumCull(world[0], world[1], world[2], maxDisplacement)) return 0;
    return UnityEdgeLengthBasedTess(a, b, c, edgeLength);
}

#endif
