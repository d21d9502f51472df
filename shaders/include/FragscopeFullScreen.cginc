// Functions for the internal full-screen passes.
#ifndef FRAGSCOPE_FULL_SCREEN_INCLUDED
#define FRAGSCOPE_FULL_SCREEN_INCLUDED
#include "AutoLight.cginc"

sampler2D _CameraDepthTexture;

// Maps a quad with corners in [0, 1] to the full screen, just inside the far plane.
v2f_img FragscopeVertFullScreen(appdata_img v) {
    v2f_img output;
    output.pos = float4(v.vertex.xy * 2 - 1, 0.999998, 1);
    output.uv = v.vertex.xy;
    return output;
}

// Returns the camera-space position (+Z forward) of the pixel at `uv` with the raw depth value `depth`.
float3 FragscopeReconstructPosition(float2 uv, float depth) {
    float4 viewPos = mul(unity_CameraInvProjection, float4(float3(uv, depth) * 2 - 1, 1));
    return viewPos.xyz * (float3(1, 1, -1) / viewPos.w);
}

#endif
