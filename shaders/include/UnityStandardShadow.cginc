// The Standard shader's ShadowCaster pass.
#ifndef UNITY_STANDARD_SHADOW_INCLUDED
#define UNITY_STANDARD_SHADOW_INCLUDED
#include "FragscopeShadowAlpha.cginc"

sampler2D _SpecGlossMap, _ParallaxMap;
half4 _Color, _SpecColor;
half _Parallax;

half RoughnessSetup_ShadowGetOneMinusReflectivity(half2 uv) { return MetallicSetup_ShadowGetOneMinusReflectivity(uv); }
half SpecularSetup_ShadowGetOneMinusReflectivity(half2 uv) {
#ifdef _SPECGLOSSMAP
    return 1 - SpecularStrength(tex2D(_SpecGlossMap, uv).rgb);
#else
    return 1 - SpecularStrength(_SpecColor.rgb);
#endif
}
#define SHADOW_JOIN2(prefix, suffix) prefix##suffix
#define SHADOW_JOIN(prefix, suffix) SHADOW_JOIN2(prefix, suffix)
#define SHADOW_ONEMINUSREFLECTIVITY SHADOW_JOIN(UNITY_SETUP_BRDF_INPUT, _ShadowGetOneMinusReflectivity)

struct VertexInput {
    float4 vertex : POSITION;
    float3 normal : NORMAL;
    float2 uv0 : TEXCOORD0;
    half4 tangent : TANGENT;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};
struct VertexOutput {
    float4 pos : SV_POSITION;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

void FragscopeTransformCaster(VertexInput v, out VertexOutput output) {
    UNITY_SETUP_INSTANCE_ID(v);
    output = (VertexOutput)0;
    UNITY_TRANSFER_INSTANCE_ID(v, output);
    TRANSFER_SHADOW_CASTER_NORMALOFFSET(output)
}

#ifdef UNITY_STANDARD_USE_SHADOW_UVS
struct VertexOutputShadowCaster {
    float2 tex : TEXCOORD1;
    half3 viewDirForParallax : TEXCOORD2;
};

void vertShadowCaster(VertexInput v, out VertexOutput output, out VertexOutputShadowCaster varyings) {
    FragscopeTransformCaster(v, output);
    TANGENT_SPACE_ROTATION;
    varyings.tex = TRANSFORM_TEX(v.uv0, _MainTex);
    varyings.viewDirForParallax = mul(rotation, ObjSpaceViewDir(v.vertex));
}

half4 fragShadowCaster(VertexOutput input, VertexOutputShadowCaster varyings) : SV_Target {
    float2 uv = varyings.tex;
    half alpha = _Color.a, oneMinusReflectivity = 1;
#ifdef _PARALLAXMAP
    uv += ParallaxOffset1Step(tex2D(_ParallaxMap, uv).g, _Parallax, varyings.viewDirForParallax);
#endif
#ifndef _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
    alpha *= tex2D(_MainTex, uv).a;
#endif
#ifdef _ALPHAPREMULTIPLY_ON
    oneMinusReflectivity = SHADOW_ONEMINUSREFLECTIVITY(uv);
#endif
    FragscopeClipShadow(alpha, oneMinusReflectivity, input.pos.xy, _Cutoff);
    SHADOW_CASTER_FRAGMENT(varyings)
}
#else
void vertShadowCaster(VertexInput v, out VertexOutput output) { FragscopeTransformCaster(v, output); }
half4 fragShadowCaster(VertexOutput input) : SV_Target { SHADOW_CASTER_FRAGMENT(input) }
#endif

#endif
