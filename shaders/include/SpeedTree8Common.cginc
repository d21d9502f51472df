// The vertex, surface and lighting functions of SpeedTree 8.
#ifndef SPEEDTREE8_COMMON_INCLUDED
#define SPEEDTREE8_COMMON_INCLUDED
#include "UnityCG.cginc"
#include "UnityPBSLighting.cginc"
#include "FragscopeSpeedTree.cginc"

#if defined(ENABLE_WIND) && !defined(_WINDQUALITY_NONE)
#define SPEEDTREE_Y_UP
#include "SpeedTreeWind.cginc"
float _WindEnabled;
UNITY_INSTANCING_BUFFER_START(STWind)
UNITY_DEFINE_INSTANCED_PROP(float, _GlobalWindTime)
UNITY_INSTANCING_BUFFER_END(STWind)
#endif

// The values of texcoord3.w. Leaves of the second wind group add 2.
#define GEOM_TYPE_BRANCH 0
#define GEOM_TYPE_FROND 1
#define GEOM_TYPE_LEAF 2
#define GEOM_TYPE_FACINGLEAF 3

sampler2D _MainTex, _BumpMap, _ExtraTex, _SubsurfaceTex;
float4 _Color, _HueVariationColor, _SubsurfaceColor;
float _Glossiness, _Metallic, _BillboardShadowFade, _SubsurfaceIndirect;
int _TwoSided;

struct Input {
    float2 uv_MainTex;
    // Ambient occlusion is in r, and the hue variation in g.
    float4 color : COLOR;
#ifdef EFFECT_BACKSIDE_NORMALS
    float facing : VFACE;
#endif
};

// Rotates a leaf that lies in the XZ plane about `anchor`, to face the camera.
float3 DoLeafFacing(float3 position, float3 anchor) {
    float3 offset = position - anchor;
    float3 world = mul((float3x3)UNITY_MATRIX_I_V, float3(offset.x, -offset.z, offset.y));
    float3x3 model = (float3x3)unity_ObjectToWorld;
    float3 scale = sqrt(mul(float3(1, 1, 1), model * model));
    return anchor + length(offset) * normalize(scale * mul((float3x3)unity_WorldToObject, world));
}

void OffsetSpeedTreeVertex(inout appdata_full v, float lodFade) {
#ifndef EFFECT_BILLBOARD
#ifdef LOD_FADE_PERCENTAGE
    v.vertex.xyz = lerp(v.vertex.xyz, v.texcoord2.xyz, lodFade);
#endif
    int type = v.texcoord3.w + 0.25;
    bool isSecondGroup = type > GEOM_TYPE_FACINGLEAF;
    if (isSecondGroup) type -= 2;
    float3 anchor = float3(v.texcoord1.zw, v.texcoord2.w);
    if (type == GEOM_TYPE_FACINGLEAF) v.vertex.xyz = DoLeafFacing(v.vertex.xyz, anchor);
#endif
#if defined(ENABLE_WIND) && !defined(_WINDQUALITY_NONE)
    if (_WindEnabled <= 0 || length(mul(_ST_WindVector.xyz, (float3x3)unity_ObjectToWorld)) < 1e-5) return;
    float3 wind = FragscopeRotateToTree(_ST_WindVector.xyz), position = v.vertex.xyz;
    float time = _ST_WindGlobal.x;
#ifdef EFFECT_BILLBOARD
#ifdef UNITY_INSTANCING_ENABLED
    time += UNITY_ACCESS_INSTANCED_PROP(STWind, _GlobalWindTime);
#endif
#elif defined(_WINDQUALITY_PALM)
    if (type == GEOM_TYPE_FROND)
        position =
            RippleFrond(position, v.normal, v.texcoord.x, v.texcoord.y, v.texcoord3.x, v.texcoord3.y, v.texcoord3.z);
    float3 branchAnchor = FragscopeRotateToTree(_ST_WindBranchAnchor.xyz) * _ST_WindBranchAnchor.w;
    position = BranchWind(true, position, FRAGSCOPE_TREE_POSITION, v.texcoord.zwzw, wind, branchAnchor);
#elif defined(_WINDQUALITY_FAST) || defined(_WINDQUALITY_BETTER) || defined(_WINDQUALITY_BEST)
    bool isBest = false;
#ifdef _WINDQUALITY_BEST
    isBest = true;
#endif
    if (type >= GEOM_TYPE_LEAF) {
        position = LeafWind(isBest, isSecondGroup, position, v.normal, v.texcoord3.x, anchor, v.texcoord3.y,
                            v.texcoord3.z, anchor.x + anchor.y, wind);
    }
#ifndef _WINDQUALITY_FAST
    position = BranchWind(false, position, FRAGSCOPE_TREE_POSITION, v.texcoord.zwzw, wind, 0);
#endif
#endif
    v.vertex.xyz = GlobalWind(position, FRAGSCOPE_TREE_POSITION, true, wind, time);
#endif
}

void SpeedTreeVert(inout appdata_full v) {
    OffsetSpeedTreeVertex(v, unity_LODFade.x);
#ifdef EFFECT_BILLBOARD
    // A billboard is a set of crossed cards. Each fades, and then collapses, as it turns away from the camera.
    bool isHorizontal = v.texcoord.z > 0.5;
    float3 toCamera = normalize(mul((float3x3)unity_WorldToObject, _WorldSpaceCameraPos - FRAGSCOPE_TREE_POSITION));
    float cosine = max(dot(UNITY_MATRIX_IT_MV[2].xyz, v.normal), dot(toCamera, v.normal));
    float opacity = cosine * cosine * cosine * cosine + (isHorizontal ? 0.38 : 0.18);
    if (opacity < 0.3333) v.vertex.xyz = 0;
    v.color = float4(1, 1, 1, saturate(opacity));
    float3 up = cross(v.normal, v.tangent.xyz) * v.tangent.w;
    v.normal = normalize(isHorizontal ? v.normal + toCamera : cross(up, cross(toCamera, up)));
#endif
#ifdef EFFECT_HUE_VARIATION
    v.color.g = saturate(frac(dot(FRAGSCOPE_TREE_POSITION, 1)) * _HueVariationColor.a);
#endif
}

// Emission holds the subsurface color, which the lighting function scales by the transmitted light.
void SpeedTreeSurf(Input IN, inout SurfaceOutputStandard o) {
    float4 color = tex2D(_MainTex, IN.uv_MainTex) * _Color;
    o.Albedo = color.rgb;
    o.Alpha = color.a * IN.color.a;
    clip(o.Alpha - 0.3333);
#ifdef EFFECT_HUE_VARIATION
    o.Albedo = FragscopeShiftHue(color.rgb, _HueVariationColor.rgb, IN.color.g);
#endif
#if defined(EFFECT_BUMP)
    o.Normal = UnpackNormal(tex2D(_BumpMap, IN.uv_MainTex));
#elif defined(EFFECT_BACKSIDE_NORMALS) || defined(EFFECT_BILLBOARD)
    o.Normal = float3(0, 0, 1);
#endif
#ifdef EFFECT_BACKSIDE_NORMALS
    o.Normal.z *= IN.facing < 0.5 ? -1 : 1;
#endif
#ifdef EFFECT_BILLBOARD
    o.Normal = normalize(o.Normal * float3(1, 1, 0.5));
#endif
#ifdef EFFECT_EXTRA_TEX
    float3 extra = tex2D(_ExtraTex, IN.uv_MainTex).rgb;
#else
    float3 extra = float3(_Glossiness, _Metallic, 1);
#endif
    o.Smoothness = extra.r;
    o.Metallic = extra.g;
    o.Occlusion = extra.b * IN.color.r;
#ifdef EFFECT_SUBSURFACE
    o.Emission = tex2D(_SubsurfaceTex, IN.uv_MainTex).rgb * _SubsurfaceColor.rgb;
#endif
}

half4 LightingSpeedTreeSubsurface(inout SurfaceOutputStandard s, half3 viewDir, UnityGI gi) {
#ifdef EFFECT_SUBSURFACE
    float lobe = GGXTerm(saturate(-dot(gi.light.dir, viewDir)), 0.7 - 0.5 * s.Smoothness);
    s.Emission *= lobe * gi.light.color + _SubsurfaceIndirect * gi.indirect.diffuse;
#endif
    return LightingStandard(s, viewDir, gi);
}

void LightingSpeedTreeSubsurface_GI(inout SurfaceOutputStandard s, UnityGIInput data, inout UnityGI gi) {
#ifdef EFFECT_BILLBOARD
    data.atten = lerp(data.atten, 1, _BillboardShadowFade);
#endif
    LightingStandard_GI(s, data, gi);
}

half4 LightingSpeedTreeSubsurface_Deferred(SurfaceOutputStandard s, half3 viewDir, UnityGI gi, out half4 diffuse,
                                           out half4 specular, out half4 normal) {
    s.Emission = 0;
    return LightingStandard_Deferred(s, viewDir, gi, diffuse, specular, normal);
}

#endif
