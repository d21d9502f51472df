// The matrices and frustum of a camera, a shadow map tile or a probe face. Projections are stored in OpenGL's form,
// and converted for the platform when they are bound.
#pragma once

#include <array>

#include "core/platform.h"
#include "pipeline/builtin_uniforms.h"
#include "scene/scene.h"

namespace fragscope::pipeline {

struct ProjectionParameters {
  bool isOrthographic = false;
  // Half the width and height: at a distance of 1 if perspective, or in world units if orthographic.
  glm::vec2 halfSize{1, 1};
  float nearPlane = 0;
  float farPlane = 1;

  // Returns the matrix from view space to OpenGL's clip space.
  glm::mat4 toMatrix() const;
};

struct View {
  // `pose` looks along its +Z, and has no scale. It may include a reflection.
  View(const glm::mat4& pose, const ProjectionParameters& parameters);

  glm::vec3 position() const { return pose[3]; }
  glm::vec3 forward() const { return pose[2]; }
  // Conservative: tests the world-space `bounds` against each plane separately.
  bool intersectsFrustum(const scene::Bounds& bounds) const;

  // Also updates `viewProjection` and `frustumPlanes`.
  void setProjection(const glm::mat4& matrix);
  // Replaces the near plane with the world-space `plane`, keeping its positive side. Does nothing if the camera is on
  // that side.
  void setObliqueNearPlane(glm::vec4 plane);

  // Sets the view and projection matrices.
  void bindMatrices(const Platform& platform, BuiltinUniforms& uniforms) const;
  // Sets the matrices and all camera uniforms, for a render target of `size` pixels.
  void bindCamera(glm::ivec2 size, const Platform& platform, BuiltinUniforms& uniforms) const;

  glm::mat4 pose;
  ProjectionParameters parameters;
  // View space looks down -Z.
  glm::mat4 worldToView;
  glm::mat4 projection;
  glm::mat4 viewProjection;
  // Left, right, bottom, top, near, far; positive inside.
  std::array<glm::vec4, 6> frustumPlanes;
  bool isMirrored = false;
};

// Converts a matrix whose output is in OpenGL's clip space to the platform's depth range and y direction.
glm::mat4 toPlatformClipSpace(glm::mat4 matrix, const Platform& platform);

// Returns the axis-aligned bounds of the transformed box.
scene::Bounds transformBounds(const glm::mat4& matrix, const scene::Bounds& bounds);
// Returns the smallest axis-aligned box that contains `a` and `b`.
scene::Bounds uniteBounds(const scene::Bounds& a, const scene::Bounds& b);

// Requires the last row of `matrix` to be (0, 0, 0, 1).
glm::mat4 invertAffine(const glm::mat4& matrix);
bool hasNegativeDeterminant(const glm::mat4& matrix);

}  // namespace fragscope::pipeline
