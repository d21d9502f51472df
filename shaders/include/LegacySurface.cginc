// The surface function of the Legacy and Mobile shaders. Each shader defines the LEGACY_ macros of its features.
sampler2D _MainTex, _BumpMap, _ParallaxMap, _Illum, _Detail, _DecalTex, _LightMap;
samplerCUBE _Cube;
float4 _Color, _ReflectColor;
float _Shininess, _Parallax;

struct Input {
    float2 uv_MainTex;
#if defined(LEGACY_BUMPED) && !defined(LEGACY_MOBILE)
    float2 uv_BumpMap;
#endif
#ifdef LEGACY_PARALLAX
    float3 viewDir;
#endif
#if defined(LEGACY_ILLUMINATED)
    float2 uv_Illum;
#elif defined(LEGACY_DETAIL)
    float2 uv_Detail;
#elif defined(LEGACY_DECAL)
    float2 uv_DecalTex;
#elif defined(LEGACY_LIGHTMAPPED)
    float2 uv2_LightMap;
#elif defined(LEGACY_REFLECTIVE)
    float3 worldRefl;
    INTERNAL_DATA
#endif
};

void surf(Input IN, inout SurfaceOutput o) {
    float2 offset = 0;
#ifdef LEGACY_PARALLAX
    offset = ParallaxOffset(tex2D(_ParallaxMap, IN.uv_BumpMap).a, _Parallax, IN.viewDir);
#endif
    float4 texel = tex2D(_MainTex, IN.uv_MainTex + offset);
#if defined(LEGACY_DETAIL)
    texel.rgb *= tex2D(_Detail, IN.uv_Detail).rgb * unity_ColorSpaceDouble.r;
#elif defined(LEGACY_DECAL)
    float4 decal = tex2D(_DecalTex, IN.uv_DecalTex);
    texel.rgb = lerp(texel.rgb, decal.rgb, decal.a);
#endif
#ifdef LEGACY_MOBILE
    float4 color = texel;
#else
    float4 color = texel * _Color;
#endif
    o.Albedo = color.rgb;
    o.Alpha = color.a;
#ifdef LEGACY_SPECULAR
    o.Gloss = texel.a;
    o.Specular = _Shininess;
#endif
#if defined(LEGACY_BUMPED) && defined(LEGACY_MOBILE)
    o.Normal = UnpackNormal(tex2D(_BumpMap, IN.uv_MainTex));
#elif defined(LEGACY_BUMPED)
    o.Normal = UnpackNormal(tex2D(_BumpMap, IN.uv_BumpMap + offset));
#endif
#if defined(LEGACY_ILLUMINATED)
    o.Emission = o.Albedo * tex2D(_Illum, IN.uv_Illum + offset).a;
#elif defined(LEGACY_LIGHTMAPPED)
    o.Emission = o.Albedo * tex2D(_LightMap, IN.uv2_LightMap).rgb;
#elif defined(LEGACY_REFLECTIVE) && defined(LEGACY_BUMPED)
    o.Emission = texCUBE(_Cube, WorldReflectionVector(IN, o.Normal)).rgb * texel.a * _ReflectColor.rgb;
#elif defined(LEGACY_REFLECTIVE)
    o.Emission = texCUBE(_Cube, IN.worldRefl).rgb * texel.a * _ReflectColor.rgb;
#endif
}

#ifdef LEGACY_MOBILE
// Blinn-Phong with a white specular color. Requires the `halfasview` option, which supplies `halfDir`.
float4 LightingMobileBlinnPhong(SurfaceOutput s, float3 lightDir, float3 halfDir, float atten) {
    float specular = pow(max(0, dot(s.Normal, halfDir)), 128 * s.Specular) * s.Gloss;
    return float4((s.Albedo * max(0, dot(s.Normal, lightDir)) + specular) * _LightColor0.rgb * atten, 1);
}
#endif
