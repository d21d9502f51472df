// Clipping and color functions for UI shaders.
#ifndef UNITY_UI_INCLUDED
#define UNITY_UI_INCLUDED

// Returns 1 inside `rectangle` (left, bottom, right, top), and 0 outside.
float UnityGet2DClipping(float2 position, float4 rectangle) {
    return all(position >= rectangle.xy && position <= rectangle.zw);
}

float4 UnityGetUIDiffuseColor(float2 uv, sampler2D color, sampler2D alpha, float4 added) {
    return float4(tex2D(color, uv).rgb, tex2D(alpha, uv).r) + added;
}

// Approximates the sRGB decoding of 8-bit values: a line up to 18.5 / 255, and a cubic above it.
float3 UIGammaToLinear(float3 x) {
    return x < 0.072549 ? 0.084971 * x - 0.000163029 : ((0.265885 * x + 0.736584) * x - 0.00980184) * x + 0.00319697;
}

#endif
