// The vertex format of SpeedTree 7, and its LOD morphing, camera-facing leaves and wind.
#ifndef SPEEDTREE_VERTEX_INCLUDED
#define SPEEDTREE_VERTEX_INCLUDED
#include "FragscopeSpeedTree.cginc"

struct SpeedTreeVB {
    float4 vertex : POSITION;
    float4 tangent : TANGENT;
    float3 normal : NORMAL;
    // The branch's wind weight and packed direction are in zw.
    float4 texcoord : TEXCOORD0;
    // A branch's or frond's position at the next LOD, or a leaf's anchor.
    float4 texcoord1 : TEXCOORD1;
    // A frond's or leaf's wind parameters, or a branch's detail UV.
    float4 texcoord2 : TEXCOORD2;
    float2 texcoord3 : TEXCOORD3;
    // Ambient occlusion is in r. An alpha of 0 marks a camera-facing leaf, or a branch seam.
    float4 color : COLOR;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

#ifdef ENABLE_WIND
#include "SpeedTreeWind.cginc"
#define WIND_QUALITY_NONE 0
#define WIND_QUALITY_FASTEST 1
#define WIND_QUALITY_FAST 2
#define WIND_QUALITY_BETTER 3
#define WIND_QUALITY_BEST 4
#define WIND_QUALITY_PALM 5
float _WindQuality, _WindEnabled;
#endif

void OffsetSpeedTreeVertex(inout SpeedTreeVB v, float lodFade) {
#ifndef LOD_FADE_PERCENTAGE
    lodFade = 0;
#endif
    // `position` is relative to `anchor`.
    float3 position = v.vertex.xyz, anchor = 0;
#if defined(GEOM_TYPE_BRANCH) || defined(GEOM_TYPE_FROND)
    position = lerp(position, v.texcoord1.xyz, lodFade);
#elif defined(GEOM_TYPE_LEAF)
    anchor = v.texcoord1.xyz;
    position -= anchor;
    if (v.color.a == 0) {
        position *= lerp(1, v.texcoord1.w, lodFade);
        position = length(position) * normalize(mul(position, (float3x3)UNITY_MATRIX_IT_MV));
    } else {
        position = lerp(position, float3(v.texcoord1.w, v.texcoord3), lodFade);
    }
#endif
    v.vertex.xyz = anchor + position;
#ifdef ENABLE_WIND
    float quality = _WindQuality * _WindEnabled;
    if (quality <= WIND_QUALITY_NONE) return;
    bool isPalm = quality == WIND_QUALITY_PALM;
    float3 wind = FragscopeRotateToTree(_ST_WindVector.xyz);
    float4 detail = v.texcoord2;
#if defined(GEOM_TYPE_FROND)
    if (isPalm) position = RippleFrond(position, v.normal, v.texcoord.x, v.texcoord.y, detail.x, detail.y, detail.z);
#elif defined(GEOM_TYPE_LEAF)
    if (quality > WIND_QUALITY_FASTEST && quality < WIND_QUALITY_PALM) {
        position = LeafWind(quality == WIND_QUALITY_BEST, detail.w > 0, position, v.normal, detail.x, 0, detail.y,
                            detail.z, anchor.x + anchor.y, wind);
    }
#endif
    position += anchor;
#ifndef GEOM_TYPE_MESH
    if (quality >= WIND_QUALITY_BETTER) {
        float3 branchAnchor = FragscopeRotateToTree(_ST_WindBranchAnchor.xyz) * _ST_WindBranchAnchor.w;
        position = BranchWind(isPalm, position, FRAGSCOPE_TREE_POSITION, v.texcoord.zwzw, wind, branchAnchor);
    }
#endif
    v.vertex.xyz = GlobalWind(position, FRAGSCOPE_TREE_POSITION, true, wind, _ST_WindGlobal.x);
#endif
}

#endif
