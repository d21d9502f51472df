// SpeedTree's wind functions. Positions and `wind` are in object space, and `treePosition` is in world space. The scene
// supplies the uniforms that Unity's wind zones would set.
#ifndef SPEEDTREE_WIND_INCLUDED
#define SPEEDTREE_WIND_INCLUDED

float4 _ST_WindVector, _ST_WindGlobal, _ST_WindAnimation, _ST_WindTurbulences, _ST_WindFrondRipple;
float4 _ST_WindBranch, _ST_WindBranchTwitch, _ST_WindBranchWhip, _ST_WindBranchAnchor, _ST_WindBranchAdherences;
float4 _ST_WindLeaf1Ripple, _ST_WindLeaf1Tumble, _ST_WindLeaf1Twitch, _ST_WindLeaf2Ripple, _ST_WindLeaf2Tumble;
float4 _ST_WindLeaf2Twitch;

#ifdef SPEEDTREE_Z_UP
#define FRAGSCOPE_TREE_UP float3(0, 0, 1)
#else
#define FRAGSCOPE_TREE_UP float3(0, 1, 0)
#endif

#define wind_cross(a, b) cross(a, b)
float3x3 mul_float3x3_float3x3(float3x3 a, float3x3 b) { return mul(a, b); }
float3 mul_float3x3_float3(float3x3 a, float3 b) { return mul(a, b); }

// Each component is one hexadecimal digit of `packed`.
float3 UnpackNormalFromFloat(float packed) { return 2 * frac(packed * float3(0.0625, 1, 16)) - 1; }
float4 CubicSmooth(float4 x) { return x * x * (3 - 2 * x); }
float4 TriangleWave(float4 x) { return abs(2 * frac(x + 0.5) - 1); }
// Approximates -cos(2 pi x).
float4 TrigApproximate(float4 x) { return 2 * CubicSmooth(TriangleWave(x)) - 1; }
float FragscopeWave(float x) { return TrigApproximate(x).x; }

// Rodrigues' formula.
float3x3 RotationMatrix(float3 axis, float angle) {
    float3 s = sin(angle) * axis;
    float c = cos(angle);
    return float3x3(c, -s.z, s.y, s.z, c, -s.x, -s.y, s.x, c) +
           (1 - c) * float3x3(axis.x * axis, axis.y * axis, axis.z * axis);
}

float Roll(float value, float maxScale, float minScale, float speed, float ripple, float3 position, float time,
           float3 wind) {
    return value * lerp(minScale, maxScale, 0.5 + 0.5 * FragscopeWave(time * speed - dot(position, wind) * ripple));
}

float Twitch(float3 position, float amount, float sharpness, float time) {
    float envelope = FragscopeWave(0.87 * time + position.y);
    return amount *
           pow(saturate(0.5 + 0.5 * FragscopeWave(time + (position.x + position.z)) * envelope * envelope), sharpness);
}

// Returns a branch's displacement. `waves` receives its components, with the whip in w.
float Oscillate(float3 position, float time, float phase, float weight, float whip, bool hasWhip, bool hasRoll,
                bool isComplex, float twitch, float twitchFrequency, inout float4 waves, float3 wind) {
    float shifted = time + phase;
    waves =
        TrigApproximate(float4(shifted, time * (isComplex ? twitchFrequency : 0.689) + phase,
                               isComplex ? 0.5 * twitchFrequency * shifted : 0, hasWhip ? shifted + (1 - weight) : 0));
    // Two interpolations toward its sign, each by its magnitude m, turn m into 1 - (1 - m)^3.
    float gust = waves.y * waves.z, remainder = 1 - abs(gust);
    gust = sign(gust) * (1 - remainder * remainder * remainder);
    float displacement = isComplex ? lerp(waves.x, gust * (1 - _ST_WindVector.w), twitch) : waves.x * (1 + waves.y);
    return displacement * (hasWhip ? 1 + waves.w * whip : 1);
}

float Turbulence(float time, float phase, float globalTime, float amount) {
    float product = FragscopeWave(0.1 * time + phase) * FragscopeWave(0.1 * globalTime * amount + phase);
    return 1 - amount * product * product;
}

// Bends the whole tree. _ST_WindGlobal is (time, amplitude, 1 / height, exponent).
float3 GlobalWind(float3 position, float3 treePosition, bool preservesLength, float3 wind, float time) {
    float height = dot(position, FRAGSCOPE_TREE_UP) * _ST_WindGlobal.z - 0.25;
    if (height <= 0) return position;
    float slowWave = FragscopeWave(treePosition.y + 0.8 * time);
    float bend = _ST_WindGlobal.y * (FragscopeWave(treePosition.x + time) + slowWave * slowWave) +
                 _ST_WindBranchAdherences.x / _ST_WindGlobal.z;
    float3 bent = position + wind * (1 - FRAGSCOPE_TREE_UP) * bend * pow(height, _ST_WindGlobal.w);
    return preservesLength ? normalize(bent) * length(position) : bent;
}

float3 SimpleBranchWind(float3 position, float3 treePosition, float weight, float phase, float time, float amplitude,
                        float twitch, float twitchFrequency, float whip, bool hasWhip, bool hasRoll, bool isComplex,
                        float3 wind) {
    float4 waves = 0;
    time += treePosition.x + treePosition.y;
    return position + UnpackNormalFromFloat(phase) * weight * amplitude *
                          Oscillate(position, time, phase, weight, whip, hasWhip, hasRoll, isComplex, twitch,
                                    twitchFrequency, waves, wind);
}

// SimpleBranchWind, plus a displacement along `wind`.
float3 DirectionalBranchWind(float3 position, float3 treePosition, float weight, float phase, float time,
                             float amplitude, float turbulence, float adherence, float twitch, float twitchFrequency,
                             float whip, bool hasWhip, bool hasRoll, bool isComplex, bool hasTurbulence, float3 wind) {
    position = SimpleBranchWind(position, treePosition, weight, phase, time, amplitude, twitch, twitchFrequency, whip,
                                hasWhip, hasRoll, isComplex, wind);
    time += treePosition.x + treePosition.y;
    float strength = hasTurbulence ? Turbulence(time, phase, _ST_WindAnimation.x, turbulence) : 1;
    if (hasWhip) strength += FragscopeWave(time + phase + (1 - weight)) * _ST_WindVector.w * whip;
    return position + wind * adherence * strength * weight;
}

// SimpleBranchWind, plus a displacement toward `anchor`.
float3 DirectionalBranchWindFrondStyle(float3 position, float3 treePosition, float weight, float phase, float time,
                                       float amplitude, float turbulence, float adherence, float twitch,
                                       float twitchFrequency, float whip, bool hasWhip, bool hasRoll, bool isComplex,
                                       bool hasTurbulence, float3 wind, float3 anchor) {
    float3 swayed = SimpleBranchWind(position, treePosition, weight, phase, time, amplitude, twitch, twitchFrequency,
                                     whip, hasWhip, hasRoll, isComplex, wind);
    return DirectionalBranchWind(position, treePosition, weight, phase, time, amplitude, turbulence, adherence, twitch,
                                 twitchFrequency, whip, hasWhip, hasRoll, isComplex, hasTurbulence, anchor - swayed);
}

// `branch` has the vertex's weight in x, and its packed direction in y.
float3 BranchWind(bool isPalm, float3 position, float3 treePosition, float4 branch, float3 wind, float3 anchor) {
    return DirectionalBranchWindFrondStyle(
        position, treePosition, branch.x, branch.y, _ST_WindBranch.x, _ST_WindBranch.y, _ST_WindTurbulences.x,
        isPalm ? _ST_WindBranchAdherences.y : 0, _ST_WindBranchTwitch.x, _ST_WindBranchTwitch.y, _ST_WindBranchWhip.x,
        isPalm, false, true, true, wind, isPalm ? anchor : 0);
}

float3 LeafRipple(float3 position, inout float3 normal, float weight, float packedDirection, float time,
                  float amplitude, bool isAlongNormal, float phase) {
    return position + (isAlongNormal ? normal : UnpackNormalFromFloat(packedDirection)) * weight * amplitude *
                          FragscopeWave(time + phase);
}

// Rotates a leaf about `anchor`: toward the wind, and then about its growth direction.
float3 LeafTumble(float3 position, inout float3 normal, float weight, float3 anchor, float3 growth, float seed,
                  float time, float flip, float twist, float adherence, float3 twitch, float4 roll, bool hasTwitch,
                  bool hasRoll, float3 wind) {
    float phase = dot(frac(30.3 * (anchor + seed)), 1);
    float fastWave = FragscopeWave(time + phase), slowWave = FragscopeWave(0.75 * time - phase);
    float cosine = clamp(dot(wind, growth), -1, 1);
    float lift = acos(cosine) * adherence + flip * (slowWave - fastWave * fastWave);
    if (hasTwitch) lift += Twitch(anchor, twitch.x, twitch.y, twitch.z + phase);
    float3x3 rotation = mul(RotationMatrix(growth, weight * twist * (fastWave + slowWave * slowWave)),
                            RotationMatrix(normalize(cross(growth, wind) + cosine * FRAGSCOPE_TREE_UP), weight * lift));
    normal = mul(rotation, normal);
    return anchor + normalize(mul(rotation, position - anchor)) * distance(position, anchor);
}

float3 LeafWind(bool isBest, bool isSecondGroup, float3 position, inout float3 normal, float weight, float3 anchor,
                float packedGrowth, float packedRippleDirection, float phase, float3 wind) {
    float4 ripple = isSecondGroup ? _ST_WindLeaf2Ripple : _ST_WindLeaf1Ripple;
    float4 tumble = isSecondGroup ? _ST_WindLeaf2Tumble : _ST_WindLeaf1Tumble;
    float4 twitch = isSecondGroup ? _ST_WindLeaf2Twitch : _ST_WindLeaf1Twitch;
    position = LeafRipple(position, normal, weight, packedRippleDirection, ripple.x, ripple.y, false, phase);
    if (!isBest) return position;
    return LeafTumble(position, normal, weight, anchor, UnpackNormalFromFloat(packedGrowth), packedGrowth, tumble.x,
                      tumble.y, tumble.z, tumble.w, twitch.xyz, 0, true, true, wind);
}

#ifdef WIND_EFFECT_FROND_RIPPLE_ADJUST_LIGHTING
#define FRAGSCOPE_FROND_PARAMETERS , float3 bitangent, float3 tangent
#define FRAGSCOPE_FROND_ARGUMENTS , bitangent, tangent
#else
#define FRAGSCOPE_FROND_PARAMETERS
#define FRAGSCOPE_FROND_ARGUMENTS
#endif

float3 FragscopeRippleFrond(float3 position, inout float3 normal, float3 direction,
                            float phase FRAGSCOPE_FROND_PARAMETERS) {
    float3 offset = direction * _ST_WindFrondRipple.y * FragscopeWave(phase);
#ifdef WIND_EFFECT_FROND_RIPPLE_ADJUST_LIGHTING
    float3 rippled = normalize(cross(bitangent, tangent + offset * _ST_WindFrondRipple.w));
    normal = dot(rippled, normal) < 0 ? -rippled : rippled;
#endif
    return position + offset;
}

float3 RippleFrondOneSided(float3 position, inout float3 normal, float u, float v,
                           float weight FRAGSCOPE_FROND_PARAMETERS) {
    float phase = (_ST_WindFrondRipple.x + v) * _ST_WindFrondRipple.z + (u < 0.5 ? 0.75 : 0);
    return FragscopeRippleFrond(position, normal, weight * normal, phase FRAGSCOPE_FROND_ARGUMENTS);
}

float3 RippleFrondTwoSided(float3 position, inout float3 normal, float u, float lengthFraction, float packedDirection,
                           float weight FRAGSCOPE_FROND_PARAMETERS) {
    float phase = _ST_WindFrondRipple.x * lengthFraction * _ST_WindFrondRipple.z;
    return FragscopeRippleFrond(position, normal, weight * UnpackNormalFromFloat(packedDirection),
                                phase FRAGSCOPE_FROND_ARGUMENTS);
}

float3 RippleFrond(float3 position, inout float3 normal, float u, float v, float packedDirection, float weight,
                   float lengthFraction FRAGSCOPE_FROND_PARAMETERS) {
    return RippleFrondOneSided(position, normal, u, v, weight FRAGSCOPE_FROND_ARGUMENTS);
}

#endif
