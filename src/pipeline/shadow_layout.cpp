#include "pipeline/shadow_layout.h"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace fragscope::pipeline {
namespace {

using scene::Bounds;

// The border of each tile, in texels, that keeps the shadow filter's taps inside the tile.
constexpr float kGuardTexels = 4;
// Unity multiplies a receiver's distance from a point light by this, as a depth bias that grows with the texel size.
constexpr float kPointDistanceScale = 0.97F;
// With an automatic cascade count, a shadowed region wider than this, in world units, gets four cascades.
constexpr float kMaxSingleCascadeWidth = 30;
// For 1 to 4 cascades, the end of each as a fraction of the shadowed range. These are Unity's defaults.
constexpr glm::vec4 kCascadeSplits[] = {
    {1, 1, 1, 1}, {1.0F / 3, 1, 1, 1}, {0.1F, 0.3F, 1, 1}, {1.0F / 15, 0.2F, 7.0F / 15, 1}};

// Returns unity_LightShadowBias. The light's biases scale with the filter radius, so that the defaults prevent shadow
// acne at any resolution. `texelWidth` is in world units, and `depthScale` converts a world distance to clip-space z.
glm::vec4 computeShadowBias(const LightSnapshot& light, float texelWidth, float depthScale) {
  const scene::Light& source = *light.source;
  const float filterRadius = texelWidth * (source.shadows == scene::Shadows::Soft ? 2.0F : 1.0F);
  return {source.shadowBias * std::max(1.0F, 20 * filterRadius) * depthScale, light.isDirectional() ? 1 : 0,
          source.shadowNormalBias * 2.5F * filterRadius, 0};
}

Bounds computeTotalBounds(const glm::mat4& toSpace, std::span<const Bounds> boundsList) {
  Bounds total;
  for (const Bounds& bounds : boundsList) {
    const Bounds transformed = transformBounds(toSpace, bounds);
    total = &bounds == boundsList.data() ? transformed : uniteBounds(total, transformed);
  }
  return total;
}

Bounds intersectBounds(const Bounds& a, const Bounds& b) {
  const glm::vec3 min = glm::max(a.center - a.extents, b.center - b.extents);
  const glm::vec3 max = glm::min(a.center + a.extents, b.center + b.extents);
  return {(min + max) / 2.0F, glm::max((max - min) / 2.0F, 0.0F)};
}

// Mesh bounds exclude vertex shader displacement, so pad them.
Bounds addMargin(const Bounds& bounds) {
  return {bounds.center, bounds.extents + std::min(0.5F, glm::length(bounds.extents))};
}

// Returns the bounds, transformed by `toSpace`, of the camera's frustum between two distances.
Bounds computeFrustumSliceBounds(const glm::mat4& toSpace, const View& camera, float nearDistance, float farDistance) {
  const auto getCrossSection = [&](float distance) {
    return Bounds{{0, 0, distance},
                  {camera.parameters.halfSize * (camera.parameters.isOrthographic ? 1 : distance), 0}};
  };
  return computeTotalBounds(toSpace * camera.pose,
                            std::array{getCrossSection(nearDistance), getCrossSection(farDistance)});
}

void computeCascadeLayout(const LightSnapshot& light, const View& camera, const scene::Quality& quality,
                          std::span<const Bounds> casters, std::span<const Bounds> receivers, ShadowLayout& layout) {
  glm::mat4 orientation = light.pose;
  orientation[3] = {0, 0, 0, 1};
  const glm::mat4 toLight = invertAffine(orientation);
  const Bounds casterBounds = addMargin(computeTotalBounds(toLight, casters));
  const Bounds shadowedBounds = intersectBounds(casterBounds, addMargin(computeTotalBounds(toLight, receivers)));
  const Bounds receiverViewBounds = addMargin(computeTotalBounds(invertAffine(camera.pose), receivers));
  const float minDistance =
      std::max(camera.parameters.nearPlane, receiverViewBounds.center.z - receiverViewBounds.extents.z);
  const float maxDistance =
      std::max(minDistance, std::min({camera.parameters.farPlane, quality.shadowDistance,
                                      receiverViewBounds.center.z + receiverViewBounds.extents.z}));
  const auto fitSlice = [&](float nearDistance, float farDistance) {
    return intersectBounds(shadowedBounds, computeFrustumSliceBounds(toLight, camera, nearDistance, farDistance));
  };

  const glm::vec3 totalExtents = fitSlice(minDistance, maxDistance).extents;
  const bool isWide =
      !camera.parameters.isOrthographic && 2 * std::max(totalExtents.x, totalExtents.y) > kMaxSingleCascadeWidth;
  const int cascadeCount = quality.shadowCascades != 0 ? quality.shadowCascades : isWide ? 4 : 1;
  layout.columnCount = std::min(cascadeCount, 2);
  layout.splitsFar = minDistance + (maxDistance - minDistance) * kCascadeSplits[cascadeCount - 1];
  const auto tileSize = static_cast<float>(layout.tileSize);
  for (int cascade = 0; cascade < cascadeCount; ++cascade) {
    const Bounds region =
        fitSlice(cascade == 0 ? minDistance : layout.splitsFar[cascade - 1], layout.splitsFar[cascade]);
    const glm::vec2 halfSize = glm::max(glm::vec2(region.extents), 0.01F) * (tileSize / (tileSize - 2 * kGuardTexels));
    const float depth = 2 * casterBounds.extents.z + 1;
    glm::mat4 pose = orientation;
    pose[3] =
        orientation * glm::vec4(region.center.x, region.center.y, casterBounds.center.z - casterBounds.extents.z, 1);
    layout.tiles.push_back({View(pose, {true, halfSize, 0, depth}),
                            computeShadowBias(light, 2 * std::max(halfSize.x, halfSize.y) / tileSize, 2 / depth)});
  }
  // Shaders select a cascade by counting the splits in front of the pixel, so the last one has no end.
  for (int unused = cascadeCount - 1; unused < 4; ++unused)
    layout.splitsFar[unused] = std::numeric_limits<float>::max();
}

ShadowLayout::Tile makePerspectiveTile(const LightSnapshot& light, const glm::mat4& pose, float halfSize,
                                       int tileSize) {
  const float farPlane = light.source->range;
  const ProjectionParameters parameters{false, glm::vec2(halfSize),
                                        std::min(light.source->shadowNearPlane, farPlane / 2), farPlane};
  // Measured at a third of the range, where the light is still bright.
  const float texelWidth = 2 * halfSize * farPlane / (3 * static_cast<float>(tileSize));
  return {View(pose, parameters), computeShadowBias(light, texelWidth, -parameters.toMatrix()[3][2])};
}

// The first row is +X, +Y and +Z, and the second row -X, -Y and -Z. UnityShadowLibrary.cginc assumes this layout.
void computeCubeLayout(const LightSnapshot& light, ShadowLayout& layout) {
  layout.tileSize /= 2;
  layout.columnCount = 3;
  const auto tileSize = static_cast<float>(std::max(layout.tileSize, 16));
  const float halfSize = tileSize / (tileSize - 2 * kGuardTexels);
  const glm::mat4 axes(1);
  for (int face = 0; face < 6; ++face) {
    const glm::mat4 pose(axes[(face + 1) % 3], axes[(face + 2) % 3], axes[face % 3] * (face < 3 ? 1.0F : -1.0F),
                         light.pose[3]);
    layout.tiles.push_back(makePerspectiveTile(light, pose, halfSize, layout.tileSize));
  }
  const glm::mat4& projection = layout.tiles.front().view.projection;
  // Window depth is (z / w + 1) / 2, where z = P[3][2] - P[2][2] * distance and w = distance. That is y / distance - x.
  layout.projection = {(projection[2][2] - 1) / 2, projection[3][2] / 2, light.source->shadowBias, kPointDistanceScale};
  layout.faceScale = 1 / halfSize;
}

}  // namespace

ShadowLayout computeShadowLayout(const LightSnapshot& light, const View& camera, const scene::Quality& quality,
                                 std::span<const Bounds> casters, std::span<const Bounds> receivers) {
  ShadowLayout layout{.tileSize = light.source->shadowResolution};
  if (light.isDirectional()) {
    computeCascadeLayout(light, camera, quality, casters, receivers, layout);
  } else if (light.source->type == scene::LightType::Point) {
    computeCubeLayout(light, layout);
  } else {
    layout.tiles.push_back(makePerspectiveTile(light, light.pose, std::tan(light.getSpotHalfAngle()), layout.tileSize));
  }
  return layout;
}

}  // namespace fragscope::pipeline
