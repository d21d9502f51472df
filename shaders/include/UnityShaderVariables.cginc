// The uniforms that the engine fills. Every CGPROGRAM starts with this file.
#ifndef UNITY_SHADER_VARIABLES_INCLUDED
#define UNITY_SHADER_VARIABLES_INCLUDED
#include "HLSLSupport.cginc"

float4x4 unity_ObjectToWorld, unity_WorldToObject;
float4x4 unity_MatrixV, unity_MatrixInvV, unity_MatrixVP, glstate_matrix_projection;
float4x4 unity_CameraProjection, unity_CameraInvProjection, unity_WorldToCamera, unity_CameraToWorld;
float4 unity_WorldTransformParams, unity_LODFade, unity_CameraWorldClipPlanes[6];
float3 _WorldSpaceCameraPos;
float4 _ProjectionParams, _ScreenParams, _ZBufferParams, unity_OrthoParams;
float4 _Time, _SinTime, _CosTime, unity_DeltaTime;

// One line each: the pass's light, 4 world-space and 8 view-space vertex lights, spherical harmonics, ambient.
float4 _WorldSpaceLightPos0, _LightPositionRange, _LightProjectionParams;
float4 unity_4LightPosX0, unity_4LightPosY0, unity_4LightPosZ0, unity_4LightAtten0;
float4 unity_LightColor[8], unity_LightPosition[8], unity_LightAtten[8], unity_SpotDirection[8];
float4 unity_SHAr, unity_SHAg, unity_SHAb, unity_SHBr, unity_SHBg, unity_SHBb, unity_SHC;
float4 glstate_lightmodel_ambient, unity_AmbientSky, unity_AmbientEquator, unity_AmbientGround, unity_IndirectSpecColor;

float4x4 unity_WorldToShadow[4];
float4 unity_ShadowSplitSpheres[4], unity_ShadowSplitSqRadii, _LightSplitsFar;
static const float4 _LightSplitsNear = float4(_ProjectionParams.y, _LightSplitsFar.xyz);
float4 unity_LightShadowBias, _LightShadowData, unity_ShadowFadeCenterAndType, unity_ShadowColor;

// (density / sqrt(ln 2), density / ln 2, -1 / (end - start), end / (end - start))
float4 unity_FogParams, unity_FogColor;

UNITY_DECLARE_TEXCUBE(unity_SpecCube0);
UNITY_DECLARE_TEXCUBE_NOSAMPLER(unity_SpecCube1);
float4 unity_SpecCube0_HDR, unity_SpecCube0_BoxMin, unity_SpecCube0_BoxMax, unity_SpecCube0_ProbePosition;
float4 unity_SpecCube1_HDR, unity_SpecCube1_BoxMin, unity_SpecCube1_BoxMax, unity_SpecCube1_ProbePosition;

// There are no lightmaps or light probe proxy volumes, so the engine does not set these.
UNITY_DECLARE_TEX2D(unity_Lightmap);
UNITY_DECLARE_TEX2D(unity_DynamicLightmap);
UNITY_DECLARE_TEX2D(unity_ShadowMask);
UNITY_DECLARE_TEX3D(unity_ProbeVolumeSH);
Texture2D unity_LightmapInd, unity_DynamicDirectionality, unity_DynamicNormal;
float4 unity_LightmapST, unity_DynamicLightmapST, unity_ProbeVolumeParams, unity_OcclusionMaskSelector;
static const float4 unity_ProbesOcclusion = 1;
float4x4 unity_ProbeVolumeWorldToObject;
float3 unity_ProbeVolumeSizeInv, unity_ProbeVolumeMin;
#undef UNITY_LIGHT_PROBE_PROXY_VOLUME
#define UNITY_LIGHT_PROBE_PROXY_VOLUME 0

// The bit mask of the default rendering layer.
static const float4 unity_RenderingLayer = asfloat(uint4(1, 0, 0, 0));

// There is one eye.
static const int unity_StereoEyeIndex = 0;

#define UNITY_MATRIX_M unity_ObjectToWorld
#define UNITY_MATRIX_I_M unity_WorldToObject
#define UNITY_MATRIX_V unity_MatrixV
#define UNITY_MATRIX_I_V unity_MatrixInvV
#define UNITY_MATRIX_P glstate_matrix_projection
#define UNITY_MATRIX_VP unity_MatrixVP
#define UNITY_MATRIX_MV unity_MatrixMV
#define UNITY_MATRIX_MVP unity_MatrixMVP
#define UNITY_MATRIX_T_MV unity_MatrixTMV
#define UNITY_MATRIX_IT_MV unity_MatrixITMV
#define UNITY_MATRIX_TEXTURE0 float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)
#define UNITY_MATRIX_TEXTURE1 UNITY_MATRIX_TEXTURE0
#define UNITY_MATRIX_TEXTURE2 UNITY_MATRIX_TEXTURE0
#define UNITY_MATRIX_TEXTURE3 UNITY_MATRIX_TEXTURE0
#define UNITY_LIGHTMODEL_AMBIENT (glstate_lightmodel_ambient * 2)

// These are macros, so that only the programs that use a product pay for lowering it.
#define unity_MatrixMV mul(unity_MatrixV, unity_ObjectToWorld)
#define unity_MatrixMVP mul(unity_MatrixVP, unity_ObjectToWorld)
#define unity_MatrixTMV transpose(unity_MatrixMV)
#define unity_MatrixITMV transpose(mul(unity_WorldToObject, unity_MatrixInvV))
#define glstate_matrix_transpose_modelview0 unity_MatrixTMV

// Names from before Unity 5.4, which the Unity editor upgrades automatically.
#define _Object2World unity_ObjectToWorld
#define _World2Object unity_WorldToObject
#define _LightMatrix0 unity_WorldToLight
#define _World2Shadow unity_WorldToShadow[0]
#define unity_World2Shadow unity_WorldToShadow
#define _WorldToCamera unity_WorldToCamera
#define _CameraToWorld unity_CameraToWorld
#define _Projector unity_Projector
#define _ProjectorClip unity_ProjectorClip
#define unity_LightColor0 unity_LightColor[0].rgb
#define unity_LightColor1 unity_LightColor[1].rgb
#define unity_LightColor2 unity_LightColor[2].rgb
#define unity_LightColor3 unity_LightColor[3].rgb
#define UNITY_INSTANCE_ID UNITY_VERTEX_INPUT_INSTANCE_ID
static const float4 unity_Scale = 1;

#if defined(DIRECTIONAL) || defined(DIRECTIONAL_COOKIE)
#define USING_DIRECTIONAL_LIGHT
#endif

#include "UnityShaderUtilities.cginc"
#endif
