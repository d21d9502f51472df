#include "pipeline/view.h"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace fragscope::pipeline {
namespace {

glm::mat4 negateZAxis(glm::mat4 pose) {
  pose[2] = -pose[2];
  return pose;
}

}  // namespace

glm::mat4 ProjectionParameters::toMatrix() const {
  const float depthRange = farPlane - nearPlane;
  glm::mat4 matrix(0);
  matrix[0][0] = 1 / halfSize.x;
  matrix[1][1] = 1 / halfSize.y;
  if (isOrthographic) {
    matrix[2][2] = -2 / depthRange;
    matrix[3] = {0, 0, -(farPlane + nearPlane) / depthRange, 1};
  } else {
    matrix[2] = {0, 0, -(farPlane + nearPlane) / depthRange, -1};
    matrix[3][2] = -2 * farPlane * nearPlane / depthRange;
  }
  return matrix;
}

View::View(const glm::mat4& pose, const ProjectionParameters& parameters)
    : pose(pose),
      parameters(parameters),
      worldToView(invertAffine(negateZAxis(pose))),
      isMirrored(hasNegativeDeterminant(pose)) {
  setProjection(parameters.toMatrix());
}

void View::setProjection(const glm::mat4& matrix) {
  projection = matrix;
  viewProjection = projection * worldToView;
  const glm::mat4 rows = glm::transpose(viewProjection);
  for (int planeIndex = 0; planeIndex < 4; ++planeIndex) {
    const glm::vec4 plane = planeIndex % 2 == 0 ? rows[3] + rows[planeIndex / 2] : rows[3] - rows[planeIndex / 2];
    frustumPlanes[planeIndex] = plane / glm::length(glm::vec3(plane));
  }
  // Extracting the far plane from the matrix rows cancels most of its precision, so use the parameters.
  const float forwardOffset = glm::dot(forward(), position());
  frustumPlanes[4] = {forward(), -forwardOffset - parameters.nearPlane};
  frustumPlanes[5] = {-forward(), forwardOffset + parameters.farPlane};
}

// Lengyel, "Oblique View Frustum Depth Projection and Clipping", 2005.
void View::setObliqueNearPlane(glm::vec4 plane) {
  const glm::vec4 viewSpacePlane = plane * negateZAxis(pose);
  const glm::vec4 farCorner = glm::inverse(projection) * glm::vec4(glm::sign(glm::vec2(viewSpacePlane)), 1, 1);
  const float farCornerDistance = glm::dot(viewSpacePlane, farCorner);
  if (viewSpacePlane.w >= 0 || farCornerDistance <= 0) return;
  glm::mat4 rows = glm::transpose(projection);
  rows[2] = viewSpacePlane * (2 / farCornerDistance) - rows[3];
  setProjection(glm::transpose(rows));
  frustumPlanes[4] = plane;
}

bool View::intersectsFrustum(const scene::Bounds& bounds) const {
  const auto& [center, extents] = bounds;
  return std::ranges::none_of(frustumPlanes, [&](const glm::vec4& plane) {
    const float projectedRadius =
        std::abs(plane.x) * extents.x + std::abs(plane.y) * extents.y + std::abs(plane.z) * extents.z;
    return plane.x * center.x + plane.y * center.y + plane.z * center.z + plane.w + projectedRadius < -1e-4F;
  });
}

void View::bindMatrices(const Platform& platform, BuiltinUniforms& uniforms) const {
  uniforms.view = worldToView;
  uniforms.inverseView = negateZAxis(pose);
  uniforms.projection = toPlatformClipSpace(projection, platform);
  uniforms.viewProjection = toPlatformClipSpace(viewProjection, platform);
}

void View::bindCamera(glm::ivec2 size, const Platform& platform, BuiltinUniforms& uniforms) const {
  bindMatrices(platform, uniforms);
  uniforms.cameraPosition = pose[3];
  uniforms.cameraProjection = projection;
  uniforms.cameraInverseProjection = glm::inverse(projection);
  uniforms.cameraToWorld = pose;
  uniforms.worldToCamera = invertAffine(pose);
  std::ranges::copy(frustumPlanes, uniforms.clipPlanes);
  const float ratio = parameters.farPlane / parameters.nearPlane;
  const float ySign = platform.textureOrigin == TextureOrigin::TopLeft ? -1 : 1;
  uniforms.projectionParams = {ySign, parameters.nearPlane, parameters.farPlane, 1 / parameters.farPlane};
  // 1 / (x * depth + y) is the distance over the far plane's: 1 / ratio at the near plane, and 1 at the far plane.
  const glm::vec2 linearization = platform.hasReversedZ() ? glm::vec2(ratio - 1, 1) : glm::vec2(1 - ratio, ratio);
  uniforms.depthBufferParams = {linearization, linearization / parameters.farPlane};
  uniforms.screenParams = {size, 1.0F + 1.0F / glm::vec2(size)};
  uniforms.orthoParams = {parameters.halfSize, 0, parameters.isOrthographic ? 1 : 0};
}

glm::mat4 toPlatformClipSpace(glm::mat4 matrix, const Platform& platform) {
  // z' / w = scale * z / w + offset maps -1 to the near value and 1 to the far value.
  const auto [nearValue, farValue] = platform.clipDepthRange;
  for (int index = 0; index < 4; ++index) {
    glm::vec4& column = matrix[index];
    if (platform.textureOrigin == TextureOrigin::TopLeft) column.y = -column.y;
    if (platform.clipDepthRange != kGlClipDepthRange) {
      column.z = (farValue - nearValue) / 2 * column.z + (farValue + nearValue) / 2 * column.w;
    }
  }
  return matrix;
}

scene::Bounds transformBounds(const glm::mat4& matrix, const scene::Bounds& bounds) {
  scene::Bounds transformed{matrix[3]};
  for (int axis = 0; axis < 3; ++axis) {
    const glm::vec3 column = matrix[axis];
    transformed.center += column * bounds.center[axis];
    transformed.extents += glm::vec3(std::abs(column.x), std::abs(column.y), std::abs(column.z)) * bounds.extents[axis];
  }
  return transformed;
}

scene::Bounds uniteBounds(const scene::Bounds& a, const scene::Bounds& b) {
  const glm::vec3 min = glm::min(a.center - a.extents, b.center - b.extents);
  const glm::vec3 max = glm::max(a.center + a.extents, b.center + b.extents);
  return {(min + max) / 2.0F, (max - min) / 2.0F};
}

glm::mat4 invertAffine(const glm::mat4& matrix) {
  const glm::mat3 linear = glm::inverse(glm::mat3(matrix));
  glm::mat4 inverse(linear);
  inverse[3] = {-(linear * glm::vec3(matrix[3])), 1};
  return inverse;
}

bool hasNegativeDeterminant(const glm::mat4& matrix) { return glm::determinant(glm::mat3(matrix)) < 0; }

}  // namespace fragscope::pipeline
