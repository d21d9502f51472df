// Functions for Meta passes, which Unity's lightmapper and editor render. Here they are compiled but never drawn.
#ifndef UNITY_META_PASS_INCLUDED
#define UNITY_META_PASS_INCLUDED
#include "UnityCG.cginc"

// x selects the baked lightmap's UV and y the dynamic one's; x selects the albedo and y the emission.
bool4 unity_MetaVertexControl, unity_MetaFragmentControl;
float unity_OneOverOutputBoost, unity_MaxOutputValue, unity_UseLinearSpace;
int unity_VisualizationMode;

struct UnityMetaInput {
    half3 Albedo;
    half3 Emission;
    half3 SpecularColor;
#ifdef EDITOR_VISUALIZATION
    float2 VizUV;
    float4 LightCoord;
#endif
};

// The inputs of the editor's debug views, which are not implemented. Meta passes refer to them.
#ifdef EDITOR_VISUALIZATION
#define EDITORVIZ_PBR_VALIDATION_ALBEDO 0
#define EDITORVIZ_PBR_VALIDATION_METALSPECULAR 1
#define EDITORVIZ_TEXTURE 2
#define EDITORVIZ_SHOWLIGHTMASK 3
half4 unity_EditorViz_Texture_ST;
int unity_EditorViz_UVIndex;
float4x4 unity_EditorViz_WorldToLight;
#endif

float2 UnityMetaVizUV(int uvIndex, float2 uv0, float2 uv1, float2 uv2, float4 scaleAndOffset) {
    return (uvIndex == 0 ? uv0 : uvIndex == 1 ? uv1 : uv2) * scaleAndOffset.xy + scaleAndOffset.zw;
}

float4 UnityMetaVertexPosition(float4 vertex, float2 uv1, float2 uv2, float4 lightmapST, float4 dynamicLightmapST) {
    float2 uv = unity_MetaVertexControl.y ? uv2 * dynamicLightmapST.xy + dynamicLightmapST.zw : uv1 * lightmapST.xy + lightmapST.zw;
    return UnityWorldToClipPos(any(unity_MetaVertexControl.xy) ? float3(uv, vertex.z > 0 ? 0.0001 : 0) : vertex.xyz);
}

half4 UnityMetaFragment(UnityMetaInput input) {
    if (unity_MetaFragmentControl.y) return half4(unity_UseLinearSpace ? input.Emission : GammaToLinearSpace(input.Emission), 1);
    if (!unity_MetaFragmentControl.x) return 0;
    return half4(clamp(pow(input.Albedo, saturate(unity_OneOverOutputBoost)), 0, unity_MaxOutputValue), 1);
}

#endif
