// The vertex functions of custom render textures. Unless the scene sets an update zone, the mesh's UVs span the render
// target, so a blit updates all of it.
#ifndef UNITY_CUSTOM_TEXTURE_INCLUDED
#define UNITY_CUSTOM_TEXTURE_INCLUDED
#include "UnityCG.cginc"
#include "UnityStandardConfig.cginc"

#define kCustomTextureBatchSize 16
float4 CustomRenderTextureCenters[kCustomTextureBatchSize],
    CustomRenderTextureSizesAndRotations[kCustomTextureBatchSize];
float CustomRenderTexturePrimitiveIDs[kCustomTextureBatchSize];
float4 CustomRenderTextureParameters, _CustomRenderTextureInfo;
#define CustomRenderTextureUpdateSpace CustomRenderTextureParameters.x
#define CustomRenderTexture3DTexcoordW CustomRenderTextureParameters.y
#define CustomRenderTextureIs3D CustomRenderTextureParameters.z
#define _CustomRenderTextureWidth (_CustomRenderTextureInfo.x > 0 ? _CustomRenderTextureInfo.x : _ScreenParams.x)
#define _CustomRenderTextureHeight (_CustomRenderTextureInfo.y > 0 ? _CustomRenderTextureInfo.y : _ScreenParams.y)
#define _CustomRenderTextureDepth _CustomRenderTextureInfo.z
#define _CustomRenderTextureCubeFace _CustomRenderTextureInfo.w
#define _CustomRenderTexture3DSlice _CustomRenderTextureInfo.w
sampler2D _SelfTexture2D;
samplerCUBE _SelfTextureCube;
sampler3D _SelfTexture3D;

struct appdata_customrendertexture {
    uint vertexID : SV_VertexID;
    float2 fragscope_uv : TEXCOORD0;
};
struct v2f_customrendertexture {
    float4 vertex : SV_POSITION;
    float3 localTexcoord : TEXCOORD0;
    float3 globalTexcoord : TEXCOORD1;
    uint primitiveID : TEXCOORD2;
    float3 direction : TEXCOORD3;
};
struct appdata_init_customrendertexture {
    float4 vertex : POSITION;
    float2 texcoord : TEXCOORD0;
};
struct v2f_init_customrendertexture {
    float4 vertex : SV_POSITION;
    float3 texcoord : TEXCOORD0;
    float3 direction : TEXCOORD1;
};

float2 CustomRenderTextureRotate2D(float2 position, float angle) {
    return cos(angle) * position + sin(angle) * float2(-position.y, position.x);
}

float3 CustomRenderTextureComputeCubeDirection(float2 uv) {
    int face = _CustomRenderTextureCubeFace;
    float side = face % 2 == 0 ? 1 : -1;
    float2 p = 2 * uv - 1;
    return normalize(face < 2   ? float3(side, -p.y, -side * p.x)
                     : face < 4 ? float3(p.x, side, side * p.y)
                                : float3(side * p.x, -p.y, side));
}

// Each update zone is a quad of six vertices.
v2f_customrendertexture CustomRenderTextureVertexShader(appdata_customrendertexture v) {
    uint zone = v.vertexID / 6 % kCustomTextureBatchSize;
    float2 uv = v.fragscope_uv, position = 2 * uv - 1;
    if (any(CustomRenderTextureSizesAndRotations[0].xy)) {
        const float2 corners[6] = {{1, 1}, {0, 0}, {0, 1}, {0, 0}, {1, 1}, {1, 0}};
        uv = corners[v.vertexID % 6];
        // Converts xy to normalized coordinates, and z to slices.
        float3 scale = CustomRenderTextureUpdateSpace > 0 ? float3(1 / _CustomRenderTextureInfo.xy, 1)
                                                          : float3(1, 1, _CustomRenderTextureDepth);
        float3 center = CustomRenderTextureCenters[zone].xyz * scale,
               size = CustomRenderTextureSizesAndRotations[zone].xyz * scale;
        position =
            CustomRenderTextureRotate2D((2 * uv - 1) * size.xy, -radians(CustomRenderTextureSizesAndRotations[zone].w));
        position += (2 * center.xy - 1) * float2(1, -1);
        float slice = _CustomRenderTexture3DSlice - trunc(center.z - size.z / 2);
        if (CustomRenderTextureIs3D > 0 && (slice < 0 || slice >= trunc(size.z))) position = 1000;
    }
    float3 globalUv = float3(0.5 * position + 0.5, CustomRenderTexture3DTexcoordW);
    v2f_customrendertexture o = {float4(position, UNITY_NEAR_CLIP_VALUE, 1), float3(uv, globalUv.z), globalUv,
                                 asuint(CustomRenderTexturePrimitiveIDs[zone]),
                                 CustomRenderTextureComputeCubeDirection(globalUv.xy)};
    return o;
}

v2f_init_customrendertexture InitCustomRenderTextureVertexShader(appdata_init_customrendertexture v) {
    v2f_init_customrendertexture o = {UnityObjectToClipPos(v.vertex),
                                      float3(v.texcoord, CustomRenderTexture3DTexcoordW),
                                      CustomRenderTextureComputeCubeDirection(v.texcoord)};
    return o;
}

#endif
