// The prepasses that render _CameraDepthTexture and _CameraDepthNormalsTexture. Each sets its texture in `globals`,
// which is the camera's scope.
#pragma once

#include "pipeline/builtin/pass_selection.h"

namespace fragscope::pipeline::builtin {

// Draws the ShadowCaster pass of each opaque item.
void recordDepthTexture(const CameraContext& context, ShaderGlobals& globals);

// Copies the G-buffer's `depth`, and adds the ShadowCaster passes of the opaque items that are drawn forward.
void recordDeferredDepthTexture(const CameraContext& context, SurfaceId depth, const PassList& forwardPasses,
                                ShaderGlobals& globals);

// Draws each opaque item with a replacement shader that is chosen by its RenderType tag.
void recordDepthNormalsTexture(const CameraContext& context, ShaderGlobals& globals);

}  // namespace fragscope::pipeline::builtin
