// Functions that SpeedTree 7 and 8 share.
#ifndef FRAGSCOPE_SPEEDTREE_INCLUDED
#define FRAGSCOPE_SPEEDTREE_INCLUDED

#define FRAGSCOPE_TREE_POSITION unity_ObjectToWorld._14_24_34

// Returns the object-space direction of the world-space vector `direction`.
float3 FragscopeRotateToTree(float3 direction) { return normalize(mul(direction, (float3x3)unity_ObjectToWorld)); }

// Interpolates toward `hue`, and restores half of the change in the largest component.
float3 FragscopeShiftHue(float3 color, float3 hue, float amount) {
    float3 shifted = lerp(color, hue, amount);
    return saturate(shifted *
                    (0.5 + 0.5 * max(max(color.r, color.g), color.b) / max(max(shifted.r, shifted.g), shifted.b)));
}

#endif
