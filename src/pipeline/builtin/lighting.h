// Forward lighting: classifies an object's lights as per-pixel, per-vertex or spherical harmonics, and binds them.
#pragma once

#include <span>
#include <vector>

#include "pipeline/frame_context.h"
#include "pipeline/spherical_harmonics.h"

namespace fragscope::pipeline::builtin {

// The lights of one object in the forward path.
class ObjectLights {
 public:
  // Finds and ranks the lights that reach `object`. Without `allowsAdditive`, only the main light is per-pixel.
  void select(const SceneSnapshot& snapshot, const ObjectSnapshot& object, int pixelLightCount, bool allowsAdditive);

  // May be null.
  const LightSnapshot* mainLight() const { return mainLight_; }
  std::span<const LightSnapshot* const> getAdditiveLights() const {
    return std::span(otherLights_).first(additiveCount_);
  }
  // Returns whether a point or spot light is left after the per-pixel lights.
  bool hasVertexLights() const;

  // Sets ForwardBase's four vertex lights, and `ambient` plus the remaining lights as spherical harmonics.
  void bindVertexAndShLights(const SphericalHarmonicsL2& ambient, BuiltinUniforms& uniforms) const;
  // Sets the eight highest-priority lights in view space, for Vertex and fixed-function passes.
  void bindViewLights(const View& view, BuiltinUniforms& uniforms) const;

 private:
  const LightSnapshot* mainLight_ = nullptr;
  // In descending priority. The first `additiveCount_` are drawn by ForwardAdd passes.
  std::vector<const LightSnapshot*> otherLights_;
  size_t additiveCount_ = 0;
  glm::vec3 objectCenter_{0};
};

// Returns the keyword for the light's type and cookie. Null selects DIRECTIONAL.
KeywordMask getLightKeyword(const LightSnapshot* light);

// Sets the uniforms of a pass's light, which may be null, and its attenuation and cookie textures.
void bindLight(const FrameContext& context, const LightSnapshot* light, ShaderGlobals& globals);

// False for null.
bool hasShadows(const LightSnapshot* light);
// Whether the light's shadow map is collected into a screen-space texture, which receivers sample in its place.
bool hasScreenSpaceShadows(const LightSnapshot& light, const scene::Quality& quality);
// Returns SHADOWS_SOFT if `light` has soft shadows, otherwise 0.
KeywordMask getSoftShadowKeyword(const LightSnapshot& light);
// Returns the keywords with which a surface receives the shadows of `light`; 0 if it is null or has no shadows.
KeywordMask getShadowKeywords(const LightSnapshot* light, const scene::Quality& quality);

}  // namespace fragscope::pipeline::builtin
