// Full-screen passes, with the semantics of Unity's OnRenderImage and Graphics.Blit.
#pragma once

#include "pipeline/frame_context.h"

namespace fragscope::pipeline {

// Draws `source` over all of `destination`, which may differ in size, format and sample count.
void recordBlit(FrameContext& context, SurfaceId source, SurfaceId destination, const ShaderGlobals& globals);

// The image effects of one camera that run at the same point of the frame.
class ImageEffectChain {
 public:
  // Compiles those of `effects` whose `opaque` flag equals `isOpaque`.
  ImageEffectChain(FrameContext& context, std::span<const scene::Effect> effects, bool isOpaque);

  bool isEmpty() const { return effects_.empty(); }
  const RequiredInputs& requiredInputs() const { return requiredInputs_; }

  // Records the effects, and returns the surface that holds the resulting image. `color` is not modified. A pass that
  // uses the stencil test gets the stencil of `depth`. Both must have one sample.
  SurfaceId record(SurfaceId color, SurfaceId depth, const ShaderGlobals& globals) const;

 private:
  struct CompiledEffect {
    const scene::Effect* source;
    std::vector<const ShaderVariant*> passes;
  };

  FrameContext& context_;
  std::vector<CompiledEffect> effects_;
  RequiredInputs requiredInputs_;
};

}  // namespace fragscope::pipeline
