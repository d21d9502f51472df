// A light at one time, in world space.
#pragma once

#include <utility>

#include "pipeline/builtin_uniforms.h"
#include "scene/scene.h"

namespace fragscope::pipeline {

struct LightSnapshot {
  const scene::Light* source = nullptr;
  // Light to world, without scale. The light points along +Z.
  glm::mat4 pose{1};
  // Color times intensity in the scene's color space, with the intensity in w.
  glm::vec4 color{0};
  // The same color, in linear space.
  glm::vec3 linearColor{0};

  glm::vec3 position() const { return pose[3]; }
  glm::vec3 forward() const { return pose[2]; }
  bool isDirectional() const { return source->type == scene::LightType::Directional; }
  bool affectsLayer(int layer) const { return (source->cullingMask >> layer & 1) != 0; }
  // In radians.
  float getSpotHalfAngle() const;

  // Tests the light's range and cone against `bounds`, conservatively.
  bool intersectsVolume(const scene::Bounds& bounds) const;
  // Returns a key that is greater for a more important light: its render mode, then its luminance times `attenuation`.
  std::pair<int, float> getPriority(float attenuation) const;
};

// Sets _LightColor0 and _WorldSpaceLightPos0. A null `light` is a black directional light.
void bindLightColorAndPosition(const LightSnapshot* light, BuiltinUniforms& uniforms);

}  // namespace fragscope::pipeline
