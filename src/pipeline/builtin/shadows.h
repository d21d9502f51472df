// The Built-in pipeline's shadows for one camera: a shadow map for each light, and for a directional light the
// screen-space shadow texture that is collected from it.
#pragma once

#include <vector>

#include "pipeline/builtin/pass_selection.h"
#include "pipeline/shadow_maps.h"

namespace fragscope::pipeline::builtin {

class ShadowMaps {
 public:
  explicit ShadowMaps(const CameraContext& context) : context_(context) {}

  // Requests the shadows that the invocations in `list` sample. Call it before `record`.
  void requestShadows(const PassList& list);
  // Whether a requested light has screen-space shadows, which are reconstructed from _CameraDepthTexture.
  bool requiresDepthTexture() const;

  // Renders the requested shadows, and binds those of `sun`, which may be null, in the camera's scope.
  void record(const LightSnapshot* sun, ShaderGlobals& cameraGlobals);
  // Sets _ShadowMapTexture and its uniforms. Does nothing if `light` is null or its shadows were not requested.
  void bindShadows(const LightSnapshot* light, ShaderGlobals& globals) const;

 private:
  struct LightShadows {
    const LightSnapshot* light;
    ShadowMap map;
    // kNoSurface unless the light has screen-space shadows.
    SurfaceId screenSpaceTexture = kNoSurface;
  };

  void bindUniformsAndTexture(const LightShadows& shadows, ShaderGlobals& globals) const;
  SurfaceId recordScreenSpaceShadows(const LightShadows& shadows, const ShaderGlobals& lightGlobals) const;

  const CameraContext& context_;
  // In order of first use.
  std::vector<LightShadows> lights_;
};

}  // namespace fragscope::pipeline::builtin
