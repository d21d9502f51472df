// The vertex functions and the translucent lighting of the Tree Creator shaders.
#ifndef UNITY_BUILTIN_3X_TREE_LIBRARY_INCLUDED
#define UNITY_BUILTIN_3X_TREE_LIBRARY_INCLUDED
#include "UnityCG.cginc"
#include "Lighting.cginc"
#include "TerrainEngine.cginc"

float4 _Color;
float3 _TranslucencyColor;
float _TranslucencyViewDependency, _ShadowStrength;

struct LeafSurfaceOutput {
    float3 Albedo, Normal, Emission;
    float Translucency, Specular, Gloss, Alpha;
};

// Wrapped diffuse lighting, plus the light transmitted from behind.
float3 FragscopeShadeLeaf(float3 normal, float3 lightDir, float3 viewDir, float translucency) {
    float cosine = dot(normal, lightDir);
    float transmitted = lerp(saturate(-cosine), saturate(-dot(viewDir, lightDir)), _TranslucencyViewDependency);
    return _LightColor0.rgb * (max(0, 0.4 + 0.6 * cosine) + transmitted * translucency * _TranslucencyColor);
}

half4 LightingTreeLeaf(LeafSurfaceOutput s, half3 lightDir, half3 viewDir, half atten) {
#if defined(DIRECTIONAL) || defined(DIRECTIONAL_COOKIE)
    atten = lerp(1, atten, _ShadowStrength);
#endif
    float specular = s.Gloss * pow(max(0, dot(s.Normal, normalize(lightDir + viewDir))), 128 * s.Specular);
    return float4(atten * (s.Albedo * FragscopeShadeLeaf(s.Normal, lightDir, viewDir, 2 * s.Translucency) + specular),
                  s.Alpha);
}

// In this function and the next, `vertex` is in object space and `normal` in world space.
fixed3 ShadeTranslucentMainLight(float4 vertex, float3 normal) {
    return FragscopeShadeLeaf(normal, normalize(WorldSpaceLightDir(vertex)), normalize(WorldSpaceViewDir(vertex)), 1);
}

// The spherical harmonics and the vertex lights, averaged over both sides of the leaf.
fixed3 ShadeTranslucentLights(float4 vertex, float3 normal) {
    float3 sides[2];
    [unroll] for (int side = 0; side < 2; side++) {
        float3 sideNormal = side == 0 ? normal : -normal;
        sides[side] = ShadeSH9(float4(sideNormal, 1));
#ifdef VERTEXLIGHT_ON
        sides[side] +=
            Shade4PointLights(unity_4LightPosX0, unity_4LightPosY0, unity_4LightPosZ0, unity_LightColor[0].rgb,
                              unity_LightColor[1].rgb, unity_LightColor[2].rgb, unity_LightColor[3].rgb,
                              unity_4LightAtten0, mul(unity_ObjectToWorld, vertex).xyz, sideNormal);
#endif
    }
    float alignment = saturate(-dot(normalize(WorldSpaceViewDir(vertex)), normalize(WorldSpaceLightDir(vertex))));
    return 0.5 * (sides[0] + sides[1] * _TranslucencyColor * lerp(1, alignment, _TranslucencyViewDependency));
}

void TreeVertBark(inout appdata_full v) {
    v.vertex = Squash(
        AnimateVertex(v.vertex * float4(_TreeInstanceScale.xyz, 1), v.normal, float4(v.color.xy, v.texcoord1.xy)));
    v.normal = normalize(v.normal);
    v.tangent.xyz = normalize(v.tangent.xyz);
    v.color.rgb = _Color.rgb * _TreeInstanceColor.rgb;
}

void TreeVertLeaf(inout appdata_full v) {
    ExpandBillboard(UNITY_MATRIX_IT_MV, v.vertex, v.normal, v.tangent);
    TreeVertBark(v);
}

// Dithers `fade` with the 8x8 Bayer matrix, whose entry is the interleaved bits of x ^ y and y, reversed.
float ScreenDitherToAlpha(float x, float y, float fade) {
    int row = y, mixed = (int)x ^ row, entry = 0;
    [unroll] for (int bit = 0; bit < 3; bit++) entry = entry << 2 | (mixed >> bit & 1) << 1 | (row >> bit & 1);
    return lerp(fade * (entry + 11) / 64, 1, fade);
}

float ComputeAlphaCoverage(float4 screenPos, float fade) {
    float2 pixel = screenPos.xy / (screenPos.w + 0.00001) * _ScreenParams.xy;
    return ScreenDitherToAlpha(pixel.x, pixel.y, fade);
}

#endif
