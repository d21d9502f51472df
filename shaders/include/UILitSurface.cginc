// The surface shader of the UI/Lit shaders. Each defines the macros of its features: UI_BUMPED, UI_DETAIL,
// UI_REFRACTION.
#include "UIProgram.cginc"

sampler2D _MainBump, _DetailBump, _Mask, _DetailMask, _GrabTexture;
float4 _MainBump_ST, _DetailBump_ST, _DetailBump_TexelSize, _DetailMask_ST, _DetailMask_TexelSize;
float4 _GrabTexture_TexelSize;
float4 _Specular;
float _Shininess, _Focus;

struct Input {
    float4 tint;
    float4 objectPosition;
    // The second UV set, in zw, is in texels of the detail textures.
    float4 texcoords;
};

void vert(inout appdata_full v, out Input o) {
    o.tint = ApplyTint(v.color);
    o.objectPosition = v.vertex;
    o.texcoords = float4(v.texcoord.xy, v.texcoord1.xy);
}

#define DETAIL_UV(name) (IN.texcoords.zw * name##_TexelSize.xy * name##_ST.xy + name##_ST.zw)

void surf(Input IN, inout SurfaceOutput o) {
    float2 uv = TRANSFORM_TEX(IN.texcoords, _MainTex);
    float4 color = tex2D(_MainTex, uv) + _TextureSampleAdd;
    // Scales the specular intensity, the shininess and the refraction.
    float3 mask = 1;
#if defined(UI_REFRACTION)
    float3 normal = UnpackNormal(tex2D(_MainBump, TRANSFORM_TEX(IN.texcoords, _MainBump)));
    mask = tex2D(_Mask, uv).rgb;
    float3 detail = 1;
#ifdef UI_DETAIL
    normal += UnpackNormal(tex2D(_DetailBump, DETAIL_UV(_DetailBump)));
    mask *= tex2D(_DetailMask, DETAIL_UV(_DetailMask)).rgb;
    detail = SampleDetail(DETAIL_UV(_DetailTex), 1);
#endif
    // As in Unity, the object-space position is used as if it were in clip space.
    float4 position = IN.objectPosition;
    float2 offset = normal.xy * _GrabTexture_TexelSize.xy * _Focus * position.z;
    float3 refracted = tex2D(_GrabTexture, (0.5 * position.xy + offset) / position.w + 0.5).rgb;
    color.rgb = lerp(color.rgb, refracted, mask.b) * detail;
    o.Normal = normalize(normal);
#elif defined(UI_DETAIL)
    color.rgb *= SampleDetail(DETAIL_UV(_DetailTex), _Strength);
    o.Normal = UnpackNormal(0.5 * (tex2D(_MainBump, uv) + tex2D(_DetailBump, DETAIL_UV(_DetailTex))));
#elif defined(UI_BUMPED)
    o.Normal = normalize(UnpackNormal(tex2D(_MainBump, uv)));
#else
    mask = 0;
#endif
    o.Albedo = color.rgb * IN.tint.rgb;
    o.Specular = _Specular.a * mask.r;
    o.Gloss = _Shininess * mask.g;
    o.Alpha = ApplyClipping(color.a * IN.tint.a, UnityGet2DClipping(IN.objectPosition.xy, _ClipRect));
}

// Phong. `Specular` is the intensity, and `Gloss` sets the exponent.
float4 LightingUI(SurfaceOutput s, float3 lightDir, float3 viewDir, float atten) {
    float3 normal = normalize(s.Normal);
    float specular = s.Specular * pow(max(0, dot(viewDir, reflect(-lightDir, normal))), 4 + 250 * s.Gloss);
    return float4((s.Albedo * max(0, dot(normal, lightDir)) + _Specular.rgb * specular) * _LightColor0.rgb * atten,
                  s.Alpha);
}
