// The built-in uniforms that the pipeline supplies, in one table. Each draw copies those that its program reads.
#pragma once

#include <array>
#include <glm/mat4x4.hpp>
#include <optional>
#include <string_view>

namespace fragscope::pipeline {

// A matrix in the layout of uniform blocks.
struct RowMajorMatrix {
  std::array<glm::vec4, 4> rows{};
  RowMajorMatrix& operator=(const glm::mat4& matrix);
};

// X(type, member, name in shaders, elements)
#define FRAGSCOPE_BUILTINS(X)                                             \
  X(RowMajorMatrix, objectToWorld, unity_ObjectToWorld, )                 \
  X(RowMajorMatrix, worldToObject, unity_WorldToObject, )                 \
  X(glm::vec4, worldTransformParams, unity_WorldTransformParams, )        \
  X(glm::vec4, instanceId, unity_InstanceID, )                            \
  X(glm::vec4, lodFade, unity_LODFade, )                                  \
  /* Per view: a camera, a shadow map tile or a blit. */                  \
  X(RowMajorMatrix, viewProjection, unity_MatrixVP, )                     \
  X(RowMajorMatrix, view, unity_MatrixV, )                                \
  X(RowMajorMatrix, inverseView, unity_MatrixInvV, )                      \
  X(RowMajorMatrix, projection, glstate_matrix_projection, )              \
  /* Per camera. */                                                       \
  X(glm::vec4, cameraPosition, _WorldSpaceCameraPos, )                    \
  X(RowMajorMatrix, cameraProjection, unity_CameraProjection, )           \
  X(RowMajorMatrix, cameraInverseProjection, unity_CameraInvProjection, ) \
  X(RowMajorMatrix, worldToCamera, unity_WorldToCamera, )                 \
  X(RowMajorMatrix, cameraToWorld, unity_CameraToWorld, )                 \
  X(glm::vec4, clipPlanes, unity_CameraWorldClipPlanes, [6])              \
  X(glm::vec4, projectionParams, _ProjectionParams, )                     \
  X(glm::vec4, screenParams, _ScreenParams, )                             \
  X(glm::vec4, depthBufferParams, _ZBufferParams, )                       \
  X(glm::vec4, orthoParams, unity_OrthoParams, )                          \
  /* Per frame. */                                                        \
  X(glm::vec4, time, _Time, )                                             \
  X(glm::vec4, sinTime, _SinTime, )                                       \
  X(glm::vec4, cosTime, _CosTime, )                                       \
  X(glm::vec4, deltaTime, unity_DeltaTime, )                              \
  X(glm::vec4, halfAmbient, glstate_lightmodel_ambient, )                 \
  X(glm::vec4, ambientSky, unity_AmbientSky, )                            \
  X(glm::vec4, ambientEquator, unity_AmbientEquator, )                    \
  X(glm::vec4, ambientGround, unity_AmbientGround, )                      \
  X(glm::vec4, indirectSpecular, unity_IndirectSpecColor, )               \
  X(glm::vec4, reflectionProbeDecode, unity_SpecCube0_HDR, )              \
  X(glm::vec4, reflectionProbeBlend, unity_SpecCube0_BoxMin, )            \
  X(glm::vec4, fogParams, unity_FogParams, )                              \
  X(glm::vec4, fogColor, unity_FogColor, )                                \
  /* The pass's light. */                                                 \
  X(glm::vec4, lightColor, _LightColor0, )                                \
  X(glm::vec4, lightPosition, _WorldSpaceLightPos0, )                     \
  X(glm::vec4, lightPositionRange, _LightPositionRange, )                 \
  X(RowMajorMatrix, worldToLight, unity_WorldToLight, )                   \
  X(RowMajorMatrix, worldToShadow, unity_WorldToShadow, [4])              \
  X(glm::vec4, shadowProjection, _LightProjectionParams, )                \
  X(glm::vec4, shadowSplitsFar, _LightSplitsFar, )                        \
  X(glm::vec4, shadowTiles, fragscope_ShadowTiles, )                      \
  X(glm::vec4, shadowData, _LightShadowData, )                            \
  X(glm::vec4, shadowBias, unity_LightShadowBias, )                       \
  /* The per-vertex and spherical harmonics lights. */                    \
  X(glm::vec4, vertexLightX, unity_4LightPosX0, )                         \
  X(glm::vec4, vertexLightY, unity_4LightPosY0, )                         \
  X(glm::vec4, vertexLightZ, unity_4LightPosZ0, )                         \
  X(glm::vec4, vertexLightAttenuation, unity_4LightAtten0, )              \
  X(glm::vec4, vertexLightColors, unity_LightColor, [8])                  \
  X(glm::vec4, viewLightPositions, unity_LightPosition, [8])              \
  X(glm::vec4, viewLightAttenuations, unity_LightAtten, [8])              \
  X(glm::vec4, viewLightDirections, unity_SpotDirection, [8])             \
  X(glm::vec4, shAr, unity_SHAr, )                                        \
  X(glm::vec4, shAg, unity_SHAg, )                                        \
  X(glm::vec4, shAb, unity_SHAb, )                                        \
  X(glm::vec4, shBr, unity_SHBr, )                                        \
  X(glm::vec4, shBg, unity_SHBg, )                                        \
  X(glm::vec4, shBb, unity_SHBb, )                                        \
  X(glm::vec4, shC, unity_SHC, )                                          \
  /* Set by Unity's sprite and UI renderers. */                           \
  X(glm::vec4, spriteColor, _RendererColor, )                             \
  X(glm::vec4, spriteFlip, _Flip, )                                       \
  X(glm::vec4, uiClipRect, _ClipRect, )

struct BuiltinUniforms {
#define FRAGSCOPE_BUILTIN_MEMBER(type, member, name, elements) type member elements{};
  FRAGSCOPE_BUILTINS(FRAGSCOPE_BUILTIN_MEMBER)
#undef FRAGSCOPE_BUILTIN_MEMBER

  const float* asFloats() const { return reinterpret_cast<const float*>(this); }
};

// A range of BuiltinUniforms::asFloats().
struct BuiltinUniformRange {
  uint32_t first = 0;
  uint32_t count = 0;

  // Whether the range holds a uniform of the pass's light, or of the per-vertex or spherical harmonics lights.
  bool isLighting() const;
};
// Looks up a uniform by its name in shaders.
std::optional<BuiltinUniformRange> findBuiltinUniform(std::string_view name);

// Converts sRGB to linear. Above 1 it uses a power of 2.2, as Unity does.
float decodeGamma(float encoded);
glm::vec3 decodeGamma(glm::vec3 encoded);

}  // namespace fragscope::pipeline
