// The vertex layout of the Standard particle passes. With flipbook blending, TEXCOORD0 holds the UVs of the current and
// the next animation frame, and TEXCOORD1 the weight of the next.
#ifndef FRAGSCOPE_PARTICLE_VERTEX_INCLUDED
#define FRAGSCOPE_PARTICLE_VERTEX_INCLUDED
#include "UnityStandardParticleInstancing.cginc"

#ifdef _REQUIRE_UV2
#define _FLIPBOOK_BLENDING 1
#endif

#define FRAGSCOPE_PARTICLE_ATTRIBUTES \
    float4 vertex : POSITION; \
    float3 normal : NORMAL; \
    fixed4 color : COLOR; \
    FRAGSCOPE_PARTICLE_UV_ATTRIBUTES \
    UNITY_VERTEX_INPUT_INSTANCE_ID

#ifdef _FLIPBOOK_BLENDING
#define FRAGSCOPE_PARTICLE_UV_ATTRIBUTES float4 texcoords : TEXCOORD0; float texcoordBlend : TEXCOORD1;
#define FRAGSCOPE_WRITE_PARTICLE_UV(v, o) o.texcoord = v.texcoords.xy; o.texcoord2AndBlend = float3(v.texcoords.zw, v.texcoordBlend);
#define FRAGSCOPE_SAMPLE_PARTICLE(tex, i) lerp(tex2D(tex, i.texcoord), tex2D(tex, i.texcoord2AndBlend.xy), i.texcoord2AndBlend.z)
#else
#define FRAGSCOPE_PARTICLE_UV_ATTRIBUTES float2 texcoords : TEXCOORD0;
#define FRAGSCOPE_WRITE_PARTICLE_UV(v, o) o.texcoord = TRANSFORM_TEX(v.texcoords, _MainTex);
#define FRAGSCOPE_SAMPLE_PARTICLE(tex, i) tex2D(tex, i.texcoord)
#endif

#endif
