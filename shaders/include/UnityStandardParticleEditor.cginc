// The selection and picking passes of the Standard particle shaders. Only Unity's editor draws them.
#ifndef UNITY_STANDARD_PARTICLE_EDITOR_INCLUDED
#define UNITY_STANDARD_PARTICLE_EDITOR_INCLUDED
#include "UnityStandardUtils.cginc"
#include "FragscopeParticleVertex.cginc"

sampler2D _MainTex;
float4 _MainTex_ST, _SelectionID;
float _ObjectId, _PassValue, _SelectionAlphaCutoff;
half _Cutoff;

struct VertexInput { FRAGSCOPE_PARTICLE_ATTRIBUTES };
struct VertexOutput {
    float2 texcoord : TEXCOORD0;
    float3 texcoord2AndBlend : TEXCOORD1;
    fixed4 color : TEXCOORD2;
};

void vertEditorPass(VertexInput v, out VertexOutput output, out float4 clipPos : SV_POSITION) {
    UNITY_SETUP_INSTANCE_ID(v);
    clipPos = UnityObjectToClipPos(v.vertex);
    output = (VertexOutput)0;
    output.color = v.color;
    FRAGSCOPE_WRITE_PARTICLE_UV(v, output)
}

void fragSceneClip(VertexOutput input) {
#ifdef _ALPHATEST_ON
    clip(FRAGSCOPE_SAMPLE_PARTICLE(_MainTex, input).a * input.color.a - _Cutoff);
#endif
}
half4 fragSceneHighlightPass(VertexOutput input) : SV_Target {
    fragSceneClip(input);
    return half4(_ObjectId, _PassValue, 1, 1);
}
half4 fragScenePickingPass(VertexOutput input) : SV_Target {
    fragSceneClip(input);
    return _SelectionID;
}

#endif
