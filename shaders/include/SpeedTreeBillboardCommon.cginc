// The vertex function of SpeedTree 7 billboards. The scene supplies the uniforms that Unity's BillboardRenderer would
// set.
#ifndef SPEEDTREE_BILLBOARD_COMMON_INCLUDED
#define SPEEDTREE_BILLBOARD_COMMON_INCLUDED

#define SPEEDTREE_ALPHATEST
float _Cutoff;
#include "SpeedTreeCommon.cginc"

float3 unity_BillboardNormal, unity_BillboardTangent;
float4 unity_BillboardCameraParams;
#define unity_BillboardCameraPosition (unity_BillboardCameraParams.xyz)
#define unity_BillboardCameraXZAngle (unity_BillboardCameraParams.w)
// (image count, images per radian) and (width, height, bottom).
float4 unity_BillboardInfo, unity_BillboardSize;
// The atlas rectangle of each image. A negative height marks a rotated image.
float4 unity_BillboardImageTexCoords[16];

struct SpeedTreeBillboardData {
    float4 vertex : POSITION;
    float2 texcoord : TEXCOORD0;
    // (width scale, height scale, rotation, wind time)
    float4 texcoord1 : TEXCOORD1;
    float3 normal : NORMAL;
    float4 tangent : TANGENT;
    float4 color : COLOR;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

void SpeedTreeBillboardVert(inout SpeedTreeBillboardData v, out Input o) {
    float3 root = v.vertex.xyz + FRAGSCOPE_TREE_POSITION;
#ifdef BILLBOARD_FACE_CAMERA_POS
    v.normal = normalize((unity_BillboardCameraPosition - root) * float3(1, 0, 1));
    v.tangent = float4(-v.normal.z, 0, v.normal.x, -1);
    float angle = atan2(v.normal.z, v.normal.x);
    if (angle < 0) angle += UNITY_TWO_PI;
#else
    v.normal = unity_BillboardNormal;
    v.tangent = float4(unity_BillboardTangent, -1);
    float angle = unity_BillboardCameraXZAngle;
#endif
    float2 corner =
        ((v.texcoord - float2(0.5, 0)) * unity_BillboardSize.xy + float2(0, unity_BillboardSize.z)) * v.texcoord1.xy;
    float3 offset = corner.x * v.tangent.xyz + float3(0, corner.y, 0);
#ifdef ENABLE_WIND
    if (_WindQuality * _WindEnabled > 0) offset = GlobalWind(offset, root, true, _ST_WindVector.xyz, v.texcoord1.w);
#endif
    v.vertex = float4(v.vertex.xyz + offset, 1);

    int image = fmod(floor((angle + v.texcoord1.z) * unity_BillboardInfo.y + 0.5), unity_BillboardInfo.x);
    float4 rectangle = unity_BillboardImageTexCoords[image];
    o = (Input)0;
    o.color = _Color;
    o.mainTexUV = rectangle.xy + rectangle.zw * (rectangle.w < 0 ? -v.texcoord.yx : v.texcoord);
#ifdef EFFECT_HUE_VARIATION
    o.HueVariationAmount = saturate(frac(dot(root, 1)) * _HueVariation.a);
#endif
}

#endif
