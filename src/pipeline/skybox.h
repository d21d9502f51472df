// Draws the scene's skybox material.
#pragma once

#include "pipeline/frame_context.h"

namespace fragscope::pipeline {

enum class SkyboxUsage : uint8_t { Camera, EnvironmentBake };

// Draws the skybox at the far plane of `view`, with the sun bound as the light. Requires scene.skybox to be set.
void recordSkybox(FrameContext& context, const View& view, const RenderTargetBinding& target,
                  const ShaderGlobals& globals, SkyboxUsage usage);

}  // namespace fragscope::pipeline
