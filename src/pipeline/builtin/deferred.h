// The deferred rendering path: the G-buffer pass, and a full-screen pass for each light.
#pragma once

#include "pipeline/builtin/object_passes.h"

namespace fragscope::pipeline::builtin {

// Implements Light::cullingMask with one stencil bit for each layer that some light excludes, as Unity does.
class LightLayerStencil {
 public:
  // Assigns bits to the layers of the items in `gBufferPasses`. Throws PlanningError if they need more than eight.
  LightLayerStencil(const CameraContext& context, const PassList& gBufferPasses);

  // Makes a G-buffer draw write the bit of `layer`. Does nothing if no layer has a bit.
  void applyStencilWrite(Draw& draw, int layer) const;
  // Makes a light's draw fail the stencil test on the layers that `light` excludes.
  void applyStencilTest(Draw& draw, const LightSnapshot& light) const;

 private:
  // Indexed by layer; 0 for a layer that every light affects.
  std::array<uint8_t, 32> layerBits_{};
  int bitCount_ = 0;
};

// Returns one invocation for each light whose range intersects the view frustum.
PassList selectDeferredLights(const CameraContext& context);

// Draws `passes` into the G-buffer, and sets _CameraGBufferTexture0 to 2 in `globals`, which is the camera's scope.
void recordGBuffer(const CameraContext& context, ObjectPassRecorder& objects, const PassList& passes,
                   const LightLayerStencil& layerStencil, const RenderTargetBinding& cameraTarget,
                   ShaderGlobals& globals);

// Adds each light to the camera's color. `globals` must have the G-buffer and the depth texture.
void recordDeferredLights(const CameraContext& context, const PassList& lights, const LightLayerStencil& layerStencil,
                          const ShadowMaps& shadows, const RenderTargetBinding& cameraTarget,
                          const ShaderGlobals& globals);

}  // namespace fragscope::pipeline::builtin
