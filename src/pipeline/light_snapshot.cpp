#include "pipeline/light_snapshot.h"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace fragscope::pipeline {

float LightSnapshot::getSpotHalfAngle() const { return glm::radians(source->spotAngle / 2); }

bool LightSnapshot::intersectsVolume(const scene::Bounds& bounds) const {
  if (isDirectional()) return true;
  const glm::vec3 offset = bounds.center - position();
  if (glm::length(glm::max(glm::abs(offset) - bounds.extents, 0.0F)) >= source->range) return false;
  if (source->type == scene::LightType::Point) return true;
  // A cookie fills the square pyramid around the cone, so test the bounding sphere against its nearest side plane.
  const glm::vec3 local = offset * glm::mat3(pose);
  const float angle = getSpotHalfAngle();
  const float planeDistance =
      std::max(std::abs(local.x), std::abs(local.y)) * std::cos(angle) - local.z * std::sin(angle);
  return planeDistance <= glm::length(bounds.extents);
}

std::pair<int, float> LightSnapshot::getPriority(float attenuation) const {
  using scene::RenderMode;
  const int importance = source->renderMode == RenderMode::Important ? 2
                         : source->renderMode == RenderMode::Auto    ? 1
                                                                     : 0;
  // Rec. 601 luma weights.
  const float luminance = glm::dot(glm::vec3(color), {0.3F, 0.59F, 0.11F}) * attenuation;
  return {importance, std::isnan(luminance) ? 0 : luminance};
}

void bindLightColorAndPosition(const LightSnapshot* light, BuiltinUniforms& uniforms) {
  if (light == nullptr) {
    uniforms.lightColor = glm::vec4(0);
    // Nonzero, because shaders normalize it.
    uniforms.lightPosition = {0, 0, -1, 0};
    return;
  }
  uniforms.lightColor = light->color;
  uniforms.lightPosition = light->isDirectional() ? glm::vec4(-light->forward(), 0) : light->pose[3];
}

}  // namespace fragscope::pipeline
