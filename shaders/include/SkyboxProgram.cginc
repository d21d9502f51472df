// The vertex stage and the tint of the textured skyboxes. The mesh's positions are directions from the camera.
#include "UnityCG.cginc"

float4 _Tint;
float _Exposure, _Rotation;

struct v2f {
    float4 pos : SV_POSITION;
    float3 direction : TEXCOORD0;
    float2 uv : TEXCOORD1;
};

v2f vert(float3 vertex : POSITION, float2 uv : TEXCOORD0) {
    float sine, cosine;
    sincos(radians(_Rotation), sine, cosine);
    float3 rotated = float3(cosine * vertex.x - sine * vertex.z, vertex.y, sine * vertex.x + cosine * vertex.z);
    v2f o = {UnityObjectToClipPos(rotated), vertex, uv};
    return o;
}

// `decode` is the texture's NAME_HDR vector. A mid-gray tint is the identity.
float4 ShadeSky(float4 texel, float4 decode) {
    return float4(DecodeHDR(texel, decode) * _Tint.rgb * unity_ColorSpaceDouble.rgb * _Exposure, 1);
}
