// Renders shadow maps. The pipeline supplies the caster pass, and binds the result for its own shaders.
#pragma once

#include <functional>

#include "pipeline/camera_context.h"
#include "pipeline/shadow_layout.h"

namespace fragscope::pipeline {

struct ShadowMap {
  ShadowLayout layout;
  SurfaceId surface = kNoSurface;
};

// Returns the variant that writes the depth of `item`, or null if there is none to draw.
using CasterVariantFinder = std::function<const ShaderVariant*(const RenderItem& item)>;

// Adds and draws the shadow map of `light` for the camera. `globals` must have the light bound.
ShadowMap recordShadowMap(const CameraContext& context, const LightSnapshot& light, const scene::Quality& quality,
                          const CasterVariantFinder& findCasterVariant, const ShaderGlobals& globals);

// Returns the matrix from world space to one tile's (u, v, depth), with u and v from 0 to 1 across the tile.
glm::mat4 computeWorldToShadow(const ShadowLayout::Tile& tile, const Platform& platform);

}  // namespace fragscope::pipeline
