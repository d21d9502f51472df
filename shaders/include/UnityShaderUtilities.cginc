// The object-to-clip transform. Every CGPROGRAM includes this file.
#ifndef UNITY_SHADER_UTILITIES_INCLUDED
#define UNITY_SHADER_UTILITIES_INCLUDED
#include "UnityShaderVariables.cginc"

float4 UnityObjectToClipPos(float3 position) {
    return mul(unity_MatrixVP, float4(mul(unity_ObjectToWorld, float4(position, 1)).xyz, 1));
}
float4 UnityObjectToClipPos(float4 position) { return UnityObjectToClipPos(position.xyz); }
float4 UnityObjectToClipPosODS(float3 position) { return UnityObjectToClipPos(position); }

// Omnidirectional stereo: returns the offset from the camera to the point where a ray from `worldPos` is tangent to
// the circle of eye positions, whose signed radius is `radius`.
float3 ODSOffset(float3 worldPos, float radius) {
    const float epsilon = 2.4414e-4;
    float3 ray = worldPos - _WorldSpaceCameraPos;
    float squared = max(dot(ray, ray), epsilon);
    ray *= rsqrt(squared);
    float3 side = cross(ray, float3(0, 1, 0));
    if (dot(side, side) < epsilon) return 0;
    return radius * rsqrt(squared) * (normalize(side) * sqrt(max(squared - radius * radius, epsilon)) - ray * radius);
}

#endif
