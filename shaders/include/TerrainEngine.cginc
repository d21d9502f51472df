// Vertex animation for terrain grass and trees. The scene supplies the uniforms that Unity's terrain would set.
#ifndef TERRAIN_ENGINE_INCLUDED
#define TERRAIN_ENGINE_INCLUDED

// (time, wave size, wind strength, squared maximum distance)
float4 _WaveAndDistance;
float4 _WavingTint, _CameraPosition, _Wind;
float3 _CameraRight, _CameraUp;
float4 _TreeInstanceColor, _TreeInstanceScale, _SquashPlaneNormal;
float4x4 _TerrainEngineBendTree;
float _SquashAmount;
float3 _TreeBillboardCameraRight;
float4 _TreeBillboardCameraUp, _TreeBillboardCameraFront, _TreeBillboardCameraPos, _TreeBillboardDistances;

struct appdata_tree {
    float4 vertex : POSITION;
    float4 tangent : TANGENT;
    float3 normal : NORMAL;
    float4 color : COLOR;
    float4 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};
struct appdata_tree_billboard {
    float4 vertex : POSITION;
    float4 color : COLOR;
    float4 texcoord : TEXCOORD0;
    float2 texcoord1 : TEXCOORD1;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

// Polynomials for a `phase` in [0, 1]. As in Unity, the cosine's last term has degree 6, not 8.
void FastSinCos(float4 phase, out float4 sine, out float4 cosine) {
    float4 x = 6.408849 * phase - 3.1415927, x2 = x * x;
    sine = x * (1 + x2 * (-0.16161616 + x2 * (0.0083333 - 0.00019841 * x2)));
    cosine = 1 + x2 * (-0.5 + x2 * (0.041666666 + x2 * (0.000024801587 - 0.0013888889)));
}

// Displaces `vertex` by four traveling waves. Returns `color` with the waves' tint, and the distance fade in alpha.
fixed4 TerrainWaveGrass(inout float4 vertex, float amount, fixed4 color) {
    float4 phase = mul(vertex.xz, float2x4(0.012, 0.02, 0.06, 0.024, 0.006, 0.02, 0.02, 0.05)) * _WaveAndDistance.y;
    float4 waves, cosine;
    FastSinCos(frac(phase + _WaveAndDistance.x * float4(1.2, 2, 1.6, 4.8)), waves, cosine);
    waves = waves * waves * waves * waves;
    vertex.xz -= mul(float2x4(0.024, 0.04, -0.12, 0.096, 0.006, 0.02, -0.02, 0.1), waves) * amount * _WaveAndDistance.z;
    float3 tint = lerp(1, 2 * _WavingTint.rgb, 0.7 * dot(waves, normalize(float4(1, 1, 0.4, 0.2))));
    float3 fromCamera = vertex.xyz - _CameraPosition.xyz;
    return float4(color.rgb * tint,
                  saturate(2 * _CameraPosition.w * (_WaveAndDistance.w - dot(fromCamera, fromCamera))));
}

void TerrainBillboardGrass(inout float4 position, float2 offset) {
    float3 fromCamera = position.xyz - _CameraPosition.xyz;
    if (dot(fromCamera, fromCamera) <= _WaveAndDistance.w)
        position.xyz += offset.x * _CameraRight + offset.y * _CameraUp;
}

void WavingGrassVert(inout appdata_full v) {
    v.color = TerrainWaveGrass(v.vertex, v.color.a * _WaveAndDistance.z, v.color);
}

void WavingGrassBillboardVert(inout appdata_full v) {
    TerrainBillboardGrass(v.vertex, v.tangent.xy);
    v.color = TerrainWaveGrass(v.vertex, v.tangent.y, v.color);
}

// Flattens a tree onto its billboard's plane as _SquashAmount falls to 0.
float4 Squash(float4 position) {
    float planeDistance = dot(float4(position.xyz, 1), _SquashPlaneNormal);
    return float4(position.xyz - (1 - _SquashAmount) * planeDistance * _SquashPlaneNormal.xyz, 1);
}

void TerrainAnimateTree(inout float4 position, float bendWeight) {
    float3 scaled = position.xyz * _TreeInstanceScale.xyz;
    position = Squash(float4(lerp(scaled, mul((float3x3)_TerrainEngineBendTree, scaled), bendWeight), 1));
}

void TerrainBillboardTree(inout float4 position, float2 offset, float topDownOffset) {
    float3 fromCamera = position.xyz - _TreeBillboardCameraPos.xyz;
    if (dot(fromCamera, fromCamera) > _TreeBillboardDistances.x) return;
    position.xyz += _TreeBillboardCameraRight * offset.x +
                    _TreeBillboardCameraUp.xyz * lerp(offset.y, topDownOffset, _TreeBillboardCameraPos.w) +
                    _TreeBillboardCameraFront.xyz * abs(offset.x) * _TreeBillboardCameraUp.w;
}

// A billboard leaf has tangent.w = 0, and its corner's view-space offset in normal.xy.
void ExpandBillboard(float4x4 inverseTransposeModelView, inout float4 position, inout float3 normal,
                     inout float4 tangent) {
    float3x4 toObject = (float3x4)inverseTransposeModelView;
    float weight = 1 - abs(tangent.w);
    position += weight * mul(float3(normal.xy, 0), toObject);
    normal = lerp(normal, normalize(mul(normal, toObject)).xyz, weight);
    tangent = lerp(tangent, float4(normalize(mul(tangent.xyz, toObject)).xyz, -1), weight);
}

float4 SmoothCurve(float4 x) { return x * x * (3 - 2 * x); }
float4 TriangleWave(float4 x) { return abs(2 * frac(x + 0.5) - 1); }
float4 SmoothTriangleWave(float4 x) { return SmoothCurve(TriangleWave(x)); }

// Wind, after GPU Gems 3, chapter 16. `weights` is (branch phase, edge flutter, primary bending, secondary bending).
float4 AnimateVertex(float4 position, float3 normal, float4 weights) {
    float branchPhase = dot(unity_ObjectToWorld._14_24_34, 1) + weights.x;
    float2 time = _Time.y + float2(dot(position.xyz, weights.y + branchPhase), branchPhase);
    float4 waves = SmoothTriangleWave(2 * frac(time.xxyy * float4(1.975, 0.793, 0.375, 0.193)) - 1);
    float2 flutter = 0.1 * weights.y * (waves.x + waves.y) * normal.xz;
    float3 sway = weights.w * (waves.z + waves.w) * (_Wind.xyz + float3(0, 0.3, 0));
    position.xyz += _Wind.w * (sway + float3(flutter.x, 0, flutter.y)) + weights.z * _Wind.xyz;
    return position;
}

#endif
