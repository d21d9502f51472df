// Environment lighting: bakes the skybox or the ambient colors into a reflection probe and spherical harmonics.
#pragma once

#include <deque>
#include <functional>
#include <string>

#include "frame/backend.h"
#include "pipeline/spherical_harmonics.h"
#include "scene/scene.h"
#include "shaderlab/library.h"

namespace fragscope::pipeline {

struct Environment {
  // Each mip level is prefiltered for a higher roughness. Half floats, in the scene's color space.
  std::shared_ptr<const Texture> reflectionProbe;
  SphericalHarmonicsL2 harmonics;
};

// Caches the most recently baked environments.
class EnvironmentBaker {
 public:
  EnvironmentBaker(shaderlab::Library& shaders, frame::Backend& renderer) : shaders_(shaders), renderer_(renderer) {}

  // Returns the diffuse lighting of the source that scene.ambient.mode selects.
  SphericalHarmonicsL2 getAmbientLight(const scene::Scene& scene, Diagnostics& diagnostics);
  // Returns the probe of the skybox at time 0, or of the ambient colors if the scene has no skybox.
  std::shared_ptr<const Texture> getReflectionProbe(const scene::Scene& scene, Diagnostics& diagnostics);

 private:
  const Environment& bakeSkybox(const scene::Scene& scene, Diagnostics& diagnostics);
  const Environment& bakeGradient(const scene::Scene& scene);
  // `key` must encode every input of `renderCube`, which is called only on a cache miss.
  const Environment& getOrBake(std::string key, bool isLinear, const std::function<Image()>& renderCube);

  shaderlab::Library& shaders_;
  frame::Backend& renderer_;
  std::deque<std::pair<std::string, Environment>> cache_;
};

}  // namespace fragscope::pipeline
