// The vertex functions of the Soft Occlusion trees, whose tangents hold precomputed occlusion.
#ifndef UNITY_BUILTIN_2X_TREE_LIBRARY_INCLUDED
#define UNITY_BUILTIN_2X_TREE_LIBRARY_INCLUDED
#include "UnityCG.cginc"
#include "TerrainEngine.cginc"

float _Occlusion, _AO, _BaseLight, _HalfOverCutoff;
float4 _Color;
#ifdef USE_CUSTOM_LIGHT_DIR
float3 _TerrainTreeLightDirections[4];
float4 _TerrainTreeLightColors[4];
#endif

struct v2f {
    float4 pos : SV_POSITION;
    float4 uv : TEXCOORD0;
    float4 color : TEXCOORD1;
    UNITY_FOG_COORDS(2)
};

v2f FragscopeShadeTree(appdata_tree v, bool isLeaf) {
    TerrainAnimateTree(v.vertex, v.color.a);
    float3 light = UNITY_LIGHTMODEL_AMBIENT.rgb;
    for (int index = 0; index < 4; index++) {
#ifdef USE_CUSTOM_LIGHT_DIR
        float3 direction = _TerrainTreeLightDirections[index], color = _TerrainTreeLightColors[index].rgb;
#else
        float3 toLight = unity_LightPosition[index].xyz - UnityObjectToViewPos(v.vertex) * unity_LightPosition[index].w;
        float3 direction = mul((float3x3)UNITY_MATRIX_I_V, normalize(toLight));
        float3 color = unity_LightColor[index].rgb / (1 + dot(toLight, toLight) * unity_LightAtten[index].z);
#endif
        light += color * (isLeaf ? _BaseLight + max(0, dot(v.tangent, float4(direction * _Occlusion, _AO)))
                                 : (_BaseLight + _AO * v.tangent.w) * max(0, dot(v.normal, direction)));
    }
    v2f o = (v2f)0;
    o.pos = UnityObjectToClipPos(v.vertex);
    o.uv = v.texcoord;
    o.color = float4(light, 1) * _Color * _TreeInstanceColor;
#ifdef WRITE_ALPHA_1
    o.color.a = 1;
#endif
    if (isLeaf) o.color.a = 0.5 * _HalfOverCutoff;
    UNITY_TRANSFER_FOG(o, o.pos);
    return o;
}

v2f leaves(appdata_tree v) { return FragscopeShadeTree(v, true); }
v2f bark(appdata_tree v) { return FragscopeShadeTree(v, false); }

#endif
