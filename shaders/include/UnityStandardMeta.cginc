// The Standard shader's Meta pass.
#ifndef UNITY_STANDARD_META_INCLUDED
#define UNITY_STANDARD_META_INCLUDED
#include "UnityStandardCore.cginc"
#include "UnityMetaPass.cginc"

struct v2f_meta {
    float4 pos : SV_POSITION;
    float4 uv : TEXCOORD0;
#ifdef EDITOR_VISUALIZATION
    float2 vizUV : TEXCOORD1;
    float4 lightCoord : TEXCOORD2;
#endif
};

// A rough specular surface scatters light as a diffuse one does.
half3 UnityLightmappingAlbedo(half3 diffuse, half3 specular, half smoothness) {
    return diffuse + specular * SmoothnessToRoughness(smoothness) / 2;
}

v2f_meta vert_meta(VertexInput v) {
    v2f_meta output = (v2f_meta)0;
    output.pos = UnityMetaVertexPosition(v.vertex, v.uv1, v.uv2, unity_LightmapST, unity_DynamicLightmapST);
    output.uv = TexCoords(v);
    return output;
}

float4 frag_meta(v2f_meta input) : SV_Target {
    FragmentCommonData s = UNITY_SETUP_BRDF_INPUT(input.uv);
    UnityMetaInput meta = (UnityMetaInput)0;
    meta.Albedo = UnityLightmappingAlbedo(s.diffColor, s.specColor, s.smoothness);
    meta.Emission = Emission(input.uv.xy);
    meta.SpecularColor = s.specColor;
    return UnityMetaFragment(meta);
}

#endif
