// The ShadowCaster pass of the Standard particle shaders.
#ifndef UNITY_STANDARD_PARTICLE_SHADOW_INCLUDED
#define UNITY_STANDARD_PARTICLE_SHADOW_INCLUDED
#include "FragscopeShadowAlpha.cginc"
#include "FragscopeParticleVertex.cginc"

struct VertexInput { FRAGSCOPE_PARTICLE_ATTRIBUTES };

float4 FragscopeTransformCaster(VertexInput v) {
    UNITY_SETUP_INSTANCE_ID(v);
    float4 clipPos;
    TRANSFER_SHADOW_CASTER_NOPOS(unused, clipPos)
    return clipPos;
}

#ifdef UNITY_STANDARD_USE_SHADOW_UVS
struct VertexOutputShadowCaster {
    float2 texcoord : TEXCOORD1;
    float3 texcoord2AndBlend : TEXCOORD2;
    fixed4 color : TEXCOORD3;
};

void vertParticleShadowCaster(VertexInput v, out VertexOutputShadowCaster output, out float4 clipPos : SV_POSITION) {
    clipPos = FragscopeTransformCaster(v);
    output = (VertexOutputShadowCaster)0;
    output.color = v.color;
    FRAGSCOPE_WRITE_PARTICLE_UV(v, output)
}

half4 fragParticleShadowCaster(VertexOutputShadowCaster input, UNITY_VPOS_TYPE pixel : VPOS = 0) : SV_Target {
    FragscopeClipShadow(FRAGSCOPE_SAMPLE_PARTICLE(_MainTex, input).a * input.color.a,
                        MetallicSetup_ShadowGetOneMinusReflectivity(input.texcoord), pixel.xy, 0.5);
    SHADOW_CASTER_FRAGMENT(input)
}
#else
void vertParticleShadowCaster(VertexInput v, out float4 clipPos : SV_POSITION) { clipPos = FragscopeTransformCaster(v); }
half4 fragParticleShadowCaster() : SV_Target { SHADOW_CASTER_FRAGMENT(unused) }
#endif

#endif
