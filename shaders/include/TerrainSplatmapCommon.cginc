// The surface shader functions of a terrain: four layers, weighted by the channels of _Control.
#ifndef TERRAIN_SPLATMAP_COMMON_CGINC_INCLUDED
#define TERRAIN_SPLATMAP_COMMON_CGINC_INCLUDED

#if defined(_NORMALMAP) != defined(_TERRAIN_NORMAL_MAP)
#undef _NORMALMAP
#undef _TERRAIN_NORMAL_MAP
#define _NORMALMAP
#define _TERRAIN_NORMAL_MAP
#endif

struct Input {
    // The terrain's UV in xy. An instanced patch with per-pixel normals has the height map's UV in zw.
    float4 tc;
#ifndef TERRAIN_BASE_PASS
    UNITY_FOG_COORDS(0)
#endif
};

sampler2D _Control, _Splat0, _Splat1, _Splat2, _Splat3;
float4 _Control_ST, _Control_TexelSize, _Splat0_ST, _Splat1_ST, _Splat2_ST, _Splat3_ST;
#ifdef _NORMALMAP
sampler2D _Normal0, _Normal1, _Normal2, _Normal3;
float _NormalScale0, _NormalScale1, _NormalScale2, _NormalScale3;
#endif
#ifdef UNITY_INSTANCING_ENABLED
sampler2D _TerrainHeightmapTexture, _TerrainNormalmapTexture;
float4 _TerrainHeightmapRecipSize, _TerrainHeightmapScale;
#endif
UNITY_INSTANCING_BUFFER_START(Terrain)
// The patch's origin in xy, and its vertex spacing in z.
UNITY_DEFINE_INSTANCED_PROP(float4, _TerrainPatchInstanceData)
UNITY_INSTANCING_BUFFER_END(Terrain)

#ifdef _ALPHATEST_ON
sampler2D _TerrainHolesTexture;
void ClipHoles(float2 uv) { clip(tex2D(_TerrainHolesTexture, uv).r - 0.0005); }
#endif

void SplatmapVert(inout appdata_full v, out Input o) {
    o = (Input)0;
#ifdef UNITY_INSTANCING_ENABLED
    float4 patch = UNITY_ACCESS_INSTANCED_PROP(Terrain, _TerrainPatchInstanceData);
    float2 texel = (v.vertex.xy + patch.xy) * patch.z;
    float4 heightUv = float4((texel + 0.5) * _TerrainHeightmapRecipSize.xy, 0, 0);
    float height = UnpackHeightmap(tex2Dlod(_TerrainHeightmapTexture, heightUv));
    v.vertex = float4(float3(texel.x, height, texel.y) * _TerrainHeightmapScale.xyz, 1);
    v.texcoord.xy = texel * _TerrainHeightmapRecipSize.zw;
    v.texcoord1 = v.texcoord2 = v.texcoord3 = v.texcoord;
#ifdef TERRAIN_INSTANCED_PERPIXEL_NORMAL
    v.normal = float3(0, 1, 0);
    o.tc.zw = heightUv.xy;
#else
    v.normal = 2 * tex2Dlod(_TerrainNormalmapTexture, heightUv).xyz - 1;
#endif
#endif
    v.tangent = float4(v.normal.y, -v.normal.x, 0, -1);
    o.tc.xy = v.texcoord.xy;
#ifndef TERRAIN_BASE_PASS
    float4 clipPosition = UnityObjectToClipPos(v.vertex);
    UNITY_TRANSFER_FOG(o, clipPosition);
#endif
}

#ifndef TERRAIN_BASE_PASS
// `control` is normalized, and `weight` is its sum before that. `alphaScale` has one factor for each layer.
void SplatmapMix(Input IN,
#ifdef TERRAIN_STANDARD_SHADER
                 half4 alphaScale,
#endif
                 out half4 control, out half weight, out fixed4 diffuse, inout fixed3 normal) {
#ifndef TERRAIN_STANDARD_SHADER
    float4 alphaScale = 1;
#endif
#ifdef _ALPHATEST_ON
    ClipHoles(IN.tc.xy);
#endif
    // The terrain's edges lie on texel centers.
    control = tex2D(_Control, lerp(0.5 * _Control_TexelSize.xy, 1 - 0.5 * _Control_TexelSize.xy, IN.tc.xy));
    weight = dot(control, 1);
#ifdef TERRAIN_SPLAT_ADDPASS
    if (weight == 0) discard;
#endif
    control /= weight + 0.001;
#define FRAGSCOPE_LAYER(name, index) tex2D(name##index, IN.tc.xy * _Splat##index##_ST.xy + _Splat##index##_ST.zw)
    float4x4 layers = {FRAGSCOPE_LAYER(_Splat, 0), FRAGSCOPE_LAYER(_Splat, 1), FRAGSCOPE_LAYER(_Splat, 2),
                       FRAGSCOPE_LAYER(_Splat, 3)};
    diffuse = float4(mul(control, layers).rgb, mul(control * alphaScale, layers).a);
#ifdef _NORMALMAP
#define FRAGSCOPE_LAYER_NORMAL(index) \
    control[index] * UnpackNormalWithScale(FRAGSCOPE_LAYER(_Normal, index), _NormalScale##index)
    normal =
        FRAGSCOPE_LAYER_NORMAL(0) + FRAGSCOPE_LAYER_NORMAL(1) + FRAGSCOPE_LAYER_NORMAL(2) + FRAGSCOPE_LAYER_NORMAL(3);
    // Keeps the normal nonzero where every weight is 0.
    normal.z += 1e-5;
#endif
#if defined(UNITY_INSTANCING_ENABLED) && defined(TERRAIN_INSTANCED_PERPIXEL_NORMAL)
    float3 up = normalize(2 * tex2D(_TerrainNormalmapTexture, IN.tc.zw).xyz - 1);
#ifdef _NORMALMAP
    float3 tangent = normalize(float3(up.y, -up.x, 0));
    up = mul(normal, float3x3(tangent, cross(tangent, up), up));
#endif
    normal = up.xzy;
#endif
}

#ifndef TERRAIN_SURFACE_OUTPUT
#define TERRAIN_SURFACE_OUTPUT SurfaceOutput
#endif

void SplatmapFinalColor(Input IN, TERRAIN_SURFACE_OUTPUT o, inout fixed4 color) {
    color *= o.Alpha;
#ifdef TERRAIN_SPLAT_ADDPASS
    UNITY_APPLY_FOG_COLOR(IN.fogCoord, color, float4(0, 0, 0, 0));
#else
    UNITY_APPLY_FOG(IN.fogCoord, color);
#endif
}

void SplatmapFinalGBuffer(Input IN, TERRAIN_SURFACE_OUTPUT o, inout half4 diffuse, inout half4 specular,
                          inout half4 normal, inout half4 emission) {
    UnityStandardDataApplyWeightToGbuffer(diffuse, specular, normal, o.Alpha);
    emission *= o.Alpha;
}
#endif

#endif
