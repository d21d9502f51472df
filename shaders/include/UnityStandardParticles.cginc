// The color passes of the Standard particle shaders. Shaders reuse the statement macros, so the locals that those read
// and declare have Unity's names: clipPosition, albedo, normal, softParticlesFade and cameraFade.
#ifndef UNITY_STANDARD_PARTICLES_INCLUDED
#define UNITY_STANDARD_PARTICLES_INCLUDED
#include "UnityPBSLighting.cginc"
#include "FragscopeParticleVertex.cginc"

sampler2D _MainTex, _BumpMap, _EmissionMap, _MetallicGlossMap;
UNITY_DECLARE_DEPTH_TEXTURE(_CameraDepthTexture);
float4 _MainTex_ST, _SoftParticleFadeParams, _CameraFadeParams;
half4 _Color;
half3 _EmissionColor;
half _BumpScale, _Metallic, _Glossiness, _Cutoff;
int _DstBlend;

struct appdata_particles {
    FRAGSCOPE_PARTICLE_ATTRIBUTES
    float4 tangent : TANGENT;
};
struct Input {
    float4 color : COLOR;
    float2 texcoord;
    float3 texcoord2AndBlend;
    float4 projectedPosition;
    float4 grabPassPosition;
};
struct VertexOutput {
    float4 vertex : SV_POSITION;
    float4 color : COLOR;
    UNITY_FOG_COORDS(0)
    float2 texcoord : TEXCOORD1;
    float3 texcoord2AndBlend : TEXCOORD2;
    float4 projectedPosition : TEXCOORD3;
    float4 grabPassPosition : TEXCOORD4;
};

fixed4 readTexture(sampler2D tex, Input input) { return FRAGSCOPE_SAMPLE_PARTICLE(tex, input); }
fixed4 readTexture(sampler2D tex, VertexOutput input) { return FRAGSCOPE_SAMPLE_PARTICLE(tex, input); }
#define vertColor(color)
#define vertTexcoord(v, o) FRAGSCOPE_WRITE_PARTICLE_UV(v, o)

// The color mode combines the albedo with the vertex color.
#if defined(_COLOROVERLAY_ON)
half3 FragscopeCombineColors(half3 base, half3 tint) { return base <= 0.5 ? 2 * base * tint : 1 - 2 * (1 - base) * (1 - tint); }
#elif defined(_COLORCOLOR_ON)
// The epsilons, which are Unity's, avoid division by 0.
half3 RGBtoHSV(half3 color) {
    half value = max(max(color.r, color.g), color.b), chroma = value - min(min(color.r, color.g), color.b);
    half3 hues = (color.gbr - color.brg) / (6 * chroma + 0.0001) + half3(color.g < color.b, 1 / 3.0, 2 / 3.0);
    return half3(value == color.r ? hues.x : value == color.g ? hues.y : hues.z, chroma / (value + 0.0001), value);
}
half3 HSVtoRGB(half3 hsv) {
    half3 hueDistances = abs(frac(hsv.x - half3(0, 1, 2) / 3 + 0.5) - 0.5);
    return hsv.z * (1 - hsv.y * saturate(6 * hueDistances - 1));
}
half3 FragscopeCombineColors(half3 base, half3 tint) { return HSVtoRGB(half3(RGBtoHSV(tint).xy, RGBtoHSV(base).z)); }
#elif defined(_COLORADDSUBDIFF_ON)
half4 _ColorAddSubDiff;
half3 FragscopeCombineColors(half3 base, half3 tint) {
    half3 sum = base + tint * _ColorAddSubDiff.x;
    return lerp(sum, abs(sum), _ColorAddSubDiff.y);
}
#else
half3 FragscopeCombineColors(half3 base, half3 tint) { return base * tint; }
#endif
#define fragColorMode(i) albedo = half4(FragscopeCombineColors(albedo.rgb, i.color.rgb), albedo.a * i.color.a);

// Fading near other geometry and near the camera. The z of `projectedPosition` is the eye depth.
#define SOFT_PARTICLE_NEAR_FADE _SoftParticleFadeParams.x
#define SOFT_PARTICLE_INV_FADE_DISTANCE _SoftParticleFadeParams.y
#define CAMERA_NEAR_FADE _CameraFadeParams.x
#define CAMERA_INV_FADE_DISTANCE _CameraFadeParams.y
#ifdef _ALPHAPREMULTIPLY_ON
#define ALBEDO_MUL albedo
#else
#define ALBEDO_MUL albedo.a
#endif
float FragscopeComputeSoftFade(float4 screenPos) {
    float gap = LinearEyeDepth(SAMPLE_DEPTH_TEXTURE_PROJ(_CameraDepthTexture, screenPos)) - screenPos.z;
    return any(_SoftParticleFadeParams.xy > 0) ? saturate((gap - SOFT_PARTICLE_NEAR_FADE) * SOFT_PARTICLE_INV_FADE_DISTANCE) : 1;
}
#if defined(SOFTPARTICLES_ON) || defined(_FADING_ON)
#define vertFading(o) o.projectedPosition = ComputeScreenPos(clipPosition); COMPUTE_EYEDEPTH(o.projectedPosition.z);
#else
#define vertFading(o)
#endif
#if defined(SOFTPARTICLES_ON) && defined(_FADING_ON)
#define fragSoftParticles(i) float softParticlesFade = FragscopeComputeSoftFade(i.projectedPosition); ALBEDO_MUL *= softParticlesFade;
#else
#define fragSoftParticles(i) float softParticlesFade = 1;
#endif
#ifdef _FADING_ON
#define fragCameraFading(i) \
    float cameraFade = saturate((i.projectedPosition.z - CAMERA_NEAR_FADE) * CAMERA_INV_FADE_DISTANCE); \
    ALBEDO_MUL *= cameraFade;
#else
#define fragCameraFading(i) float cameraFade = 1;
#endif

// Distortion shows the grabbed background, offset by the normal map.
#define SampleGrabPassTexture(tex, screenPos) tex2Dproj(tex, screenPos)
#if defined(EFFECT_BUMP) || _DISTORTION_ON
#define _DISTORTION_ON 1
sampler2D _GrabTexture;
half _DistortionStrengthScaled, _DistortionBlend;
half3 FragscopeDistortBackground(half4 albedo, float2 offset, float4 screenPos) {
    screenPos.xy += offset * _DistortionStrengthScaled * albedo.a;
    return lerp(SampleGrabPassTexture(_GrabTexture, screenPos).rgb, albedo.rgb, saturate(albedo.a - _DistortionBlend));
}
#define vertDistortion(o) o.grabPassPosition = ComputeGrabScreenPos(clipPosition);
#define fragDistortion(i) albedo.rgb = FragscopeDistortBackground(albedo, normal.xy, i.grabPassPosition);
#else
#define vertDistortion(o)
#define fragDistortion(i)
#endif

void vert(inout appdata_particles v, out Input output) {
    float4 clipPosition = UnityObjectToClipPos(v.vertex);
    output = (Input)0;
    vertTexcoord(v, output)
    vertFading(output)
    vertDistortion(output)
}

void surf(Input input, inout SurfaceOutputStandard output) {
    half4 albedo = _Color * readTexture(_MainTex, input);
    float3 normal = float3(0, 0, 1);
    fragColorMode(input)
    fragSoftParticles(input)
    fragCameraFading(input)
#ifdef _ALPHATEST_ON
    clip(albedo.a - _Cutoff + 0.0001);
#endif
#ifdef _NORMALMAP
    output.Normal = normal = normalize(UnpackScaleNormal(readTexture(_BumpMap, input), _BumpScale));
#endif
    fragDistortion(input)
#ifdef _ALPHAMODULATE_ON
    albedo.rgb = LerpWhiteTo(albedo.rgb, albedo.a);
#endif
#if !defined(_ALPHABLEND_ON) && !defined(_ALPHAPREMULTIPLY_ON) && !defined(_ALPHAOVERLAY_ON)
    albedo.a = 1;
#endif
    output.Albedo = albedo.rgb;
    output.Alpha = albedo.a;
#ifdef _METALLICGLOSSMAP
    half4 metallic = readTexture(_MetallicGlossMap, input);
#else
    half4 metallic = half4(_Metallic, 0, 0, 1);
#endif
    output.Metallic = metallic.r;
    output.Smoothness = metallic.a * _Glossiness;
#ifdef _EMISSION
    output.Emission = readTexture(_EmissionMap, input).rgb * _EmissionColor * (softParticlesFade * cameraFade);
#else
    output.Emission = 0;
#endif
}

// The unlit pass outputs the surface's albedo plus its emission.

void vertParticleUnlit(appdata_particles v, out VertexOutput output) {
    UNITY_SETUP_INSTANCE_ID(v);
    Input surfaceInput;
    vert(v, surfaceInput);
    output = (VertexOutput)0;
    output.vertex = UnityObjectToClipPos(v.vertex);
    output.color = v.color;
    output.texcoord = surfaceInput.texcoord;
    output.texcoord2AndBlend = surfaceInput.texcoord2AndBlend;
    output.projectedPosition = surfaceInput.projectedPosition;
    output.grabPassPosition = surfaceInput.grabPassPosition;
    UNITY_TRANSFER_FOG(output, output.vertex);
}

half4 fragParticleUnlit(VertexOutput input) : SV_Target {
    Input surfaceInput = {input.color, input.texcoord, input.texcoord2AndBlend, input.projectedPosition, input.grabPassPosition};
    SurfaceOutputStandard s = (SurfaceOutputStandard)0;
    surf(surfaceInput, s);
    half4 color = half4(s.Albedo + s.Emission, s.Alpha);
    // Fog blends toward the color that leaves the destination unchanged, where the blend mode has one.
#if defined(_ALPHAMODULATE_ON)
    UNITY_APPLY_FOG_COLOR(input.fogCoord, color, half4(1, 1, 1, 1));
#elif defined(_ALPHABLEND_ON)
    UNITY_APPLY_FOG_COLOR(input.fogCoord, color, _DstBlend == 1 ? 0 : unity_FogColor);
#else
    UNITY_APPLY_FOG(input.fogCoord, color);
#endif
    return color;
}

#endif
