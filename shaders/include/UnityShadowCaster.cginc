// Macros for ShadowCaster passes, which render shadow maps and the camera depth texture. All light types use Z depth.
#ifndef UNITY_SHADOW_CASTER_INCLUDED
#define UNITY_SHADOW_CASTER_INCLUDED

// unity_LightShadowBias: x is the depth bias, y enables clamping to the near plane (shadow pancaking), and z is the
// normal bias in world units, scaled by the sine of the angle between the normal and the light direction.
float4 UnityApplyLinearShadowBias(float4 clipPosition) {
    // A point light's depth bias is applied by the receiver.
#ifndef SHADOWS_CUBE
    clipPosition.z += saturate(unity_LightShadowBias.x / clipPosition.w);
#endif
    if (unity_LightShadowBias.y != 0) clipPosition.z = max(clipPosition.z, -clipPosition.w);
    return clipPosition;
}

float4 UnityClipSpaceShadowCasterPos(float4 position, float3 normal) {
    float4 worldPos = mul(unity_ObjectToWorld, position);
    if (unity_LightShadowBias.z != 0) {
        float3 worldNormal = UnityObjectToWorldNormal(normal);
        float nDotL = dot(worldNormal, normalize(UnityWorldSpaceLightDir(worldPos.xyz)));
        worldPos.xyz -= worldNormal * (unity_LightShadowBias.z * sqrt(saturate(1 - nDotL * nDotL)));
    }
    return mul(unity_MatrixVP, worldPos);
}
float4 UnityClipSpaceShadowCasterPos(float3 position, float3 normal) {
    return UnityClipSpaceShadowCasterPos(float4(position, 1), normal);
}

float4 UnityEncodeCubeShadowDepth(float depth) { return EncodeFloatRGBA(min(depth, 0.999)); }
float UnityDecodeCubeShadowDepth(float4 encoded) { return DecodeFloatRGBA(encoded); }

#define V2F_SHADOW_CASTER_NOPOS
#define V2F_SHADOW_CASTER_NOPOS_IS_EMPTY
#define V2F_SHADOW_CASTER float4 pos : SV_POSITION
#define TRANSFER_SHADOW_CASTER_NOPOS(output, position) \
    position = UnityApplyLinearShadowBias(UnityClipSpaceShadowCasterPos(v.vertex, v.normal));
#define TRANSFER_SHADOW_CASTER_NOPOS_LEGACY(output, position) \
    position = UnityApplyLinearShadowBias(UnityObjectToClipPos(v.vertex.xyz));
#define TRANSFER_SHADOW_CASTER_NORMALOFFSET(output) TRANSFER_SHADOW_CASTER_NOPOS(output, output.pos)
#define TRANSFER_SHADOW_CASTER(output) TRANSFER_SHADOW_CASTER_NOPOS_LEGACY(output, output.pos)
#define SHADOW_CASTER_FRAGMENT(input) return 0;

// ShadowCollector passes predate Unity 5, and are never drawn.
#define V2F_SHADOW_COLLECTOR float4 pos : SV_POSITION
#define TRANSFER_SHADOW_COLLECTOR(output) output.pos = UnityObjectToClipPos(v.vertex.xyz);
#define SAMPLE_SHADOW_COLLECTOR_SHADOW(position) half shadow = 1;
#define COMPUTE_SHADOW_COLLECTOR_SHADOW(input, weights, fade) return 0;
#define SHADOW_COLLECTOR_FRAGMENT(input) return 0;

#endif
