// The vertex and surface functions of SpeedTree 7.
#ifndef SPEEDTREE_COMMON_INCLUDED
#define SPEEDTREE_COMMON_INCLUDED
#include "UnityCG.cginc"

#define SPEEDTREE_Y_UP
#ifdef GEOM_TYPE_BRANCH_DETAIL
#define GEOM_TYPE_BRANCH
#define Detail interpolator2
sampler2D _DetailTex;
#endif
#include "SpeedTreeVertex.cginc"

sampler2D _MainTex;
float4 _Color;
#define mainTexUV interpolator1.xy
#if defined(GEOM_TYPE_FROND) || defined(GEOM_TYPE_LEAF) || defined(GEOM_TYPE_FACING_LEAF)
#define SPEEDTREE_ALPHATEST
float _Cutoff;
#endif
#ifdef EFFECT_HUE_VARIATION
#define HueVariationAmount interpolator1.z
float4 _HueVariation;
#endif
#ifdef EFFECT_BUMP
sampler2D _BumpMap;
#define SPEEDTREE_DATA_NORMAL float3 Normal;
#define SPEEDTREE_COPY_NORMAL(destination, source) destination.Normal = source.Normal;
#else
#define SPEEDTREE_DATA_NORMAL
#define SPEEDTREE_COPY_NORMAL(destination, source)
#endif
#define SPEEDTREE_COPY_FRAG(destination, source) \
    destination.Albedo = source.Albedo;          \
    destination.Alpha = source.Alpha;            \
    SPEEDTREE_COPY_NORMAL(destination, source)

struct Input {
    float4 color;
    float3 interpolator1;
#ifdef GEOM_TYPE_BRANCH_DETAIL
    // The detail UV in xy. z is its weight on a seam; at 2 or more, the detail texture's alpha is the weight.
    float3 interpolator2;
#endif
};
struct SpeedTreeFragOut {
    float3 Albedo;
    float Alpha;
    SPEEDTREE_DATA_NORMAL
};

void SpeedTreeVert(inout SpeedTreeVB v, out Input o) {
    o = (Input)0;
    o.color = _Color * float4(v.color.rrr, 1);
    o.mainTexUV = v.texcoord.xy;
#ifdef EFFECT_HUE_VARIATION
    float noise = frac(dot(FRAGSCOPE_TREE_POSITION, 1)) + 0.5 * frac(v.vertex.x + v.normal.y + v.normal.x);
    o.HueVariationAmount = saturate((noise - 0.3) * _HueVariation.a);
#endif
#ifdef GEOM_TYPE_BRANCH_DETAIL
    o.Detail = float3(v.texcoord2.xy, v.color.a == 0 ? v.texcoord2.z : 2.5);
#endif
    OffsetSpeedTreeVertex(v, unity_LODFade.x);
}

void SpeedTreeFrag(Input IN, out SpeedTreeFragOut o) {
    float4 texel = tex2D(_MainTex, IN.mainTexUV);
    o.Alpha = texel.a * _Color.a;
#ifdef SPEEDTREE_ALPHATEST
    clip(o.Alpha - _Cutoff);
#endif
#ifdef EFFECT_BUMP
    o.Normal = UnpackNormal(tex2D(_BumpMap, IN.mainTexUV));
#endif
#ifdef GEOM_TYPE_BRANCH_DETAIL
    float4 detail = tex2D(_DetailTex, IN.Detail.xy);
    float weight = IN.Detail.z < 2 ? saturate(IN.Detail.z) : detail.a;
    texel = lerp(texel, detail, weight);
#ifdef EFFECT_BUMP
    o.Normal = lerp(o.Normal, UnpackNormal(tex2D(_BumpMap, IN.Detail.xy)), weight);
#endif
#endif
#ifdef EFFECT_HUE_VARIATION
    texel.rgb = FragscopeShiftHue(texel.rgb, _HueVariation.rgb, IN.HueVariationAmount);
#endif
    o.Albedo = texel.rgb * IN.color.rgb;
}

#endif
