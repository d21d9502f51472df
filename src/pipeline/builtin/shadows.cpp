#include "pipeline/builtin/shadows.h"

#include <algorithm>
#include <cassert>

#include "pipeline/draws.h"

namespace fragscope::pipeline::builtin {

void ShadowMaps::requestShadows(const PassList& list) {
  if (!list.requiredInputs.shadowMap) return;
  for (const auto& [pass, variant, light] : list.invocations) {
    if (variant != nullptr && variant->requiredInputs.shadowMap && hasShadows(light) &&
        !std::ranges::contains(lights_, light, &LightShadows::light)) {
      lights_.push_back({light});
    }
  }
}

bool ShadowMaps::requiresDepthTexture() const {
  return std::ranges::any_of(lights_, [&](const LightShadows& shadows) {
    return hasScreenSpaceShadows(*shadows.light, context_.frame.scene.quality);
  });
}

void ShadowMaps::record(const LightSnapshot* sun, ShaderGlobals& cameraGlobals) {
  FrameContext& frame = context_.frame;
  scene::Quality quality = frame.scene.quality;
  // Only the screen-space pass selects among cascades.
  if (!quality.screenSpaceShadows) quality.shadowCascades = 1;
  for (LightShadows& shadows : lights_) {
    const bool isCube = shadows.light->source->type == scene::LightType::Point;
    const auto findVariant = [&](const RenderItem& item) { return findCasterVariant(frame, item, isCube); };
    ShaderGlobals lightGlobals = cameraGlobals.makeChild();
    bindLight(frame, shadows.light, lightGlobals);
    shadows.map = recordShadowMap(context_, *shadows.light, quality, findVariant, lightGlobals);
    if (hasScreenSpaceShadows(*shadows.light, quality)) {
      shadows.screenSpaceTexture = recordScreenSpaceShadows(shadows, lightGlobals);
    }
  }
  bindShadows(sun, cameraGlobals);
}

SurfaceId ShadowMaps::recordScreenSpaceShadows(const LightShadows& shadows, const ShaderGlobals& lightGlobals) const {
  assert(lightGlobals.findTexture(kDepthTexture) != nullptr && "the depth prepass must precede shadow collection");
  FrameContext& frame = context_.frame;
  const std::string& lightName = shadows.light->source->name;
  const SurfaceId texture =
      frame.builder.addSurface({lightName + " screen shadows", PixelFormat::Rgba8, context_.size.x, context_.size.y});
  ShaderGlobals globals = lightGlobals.makeChild();
  bindUniformsAndTexture(shadows, globals);
  const KeywordMask keywords = getSoftShadowKeyword(*shadows.light) |
                               (shadows.map.layout.tiles.size() == 1 ? keyword::toMask("SHADOWS_SINGLE_CASCADE") : 0);
  Draw draw = makeFullScreenDraw(frame, frame.variants.getInternalVariant("CollectShadows", keywords),
                                 frame.builder.makeBinding({{texture}}), globals, "collect shadows");
  draw.label.light = lightName;
  frame.builder.addDraw(std::move(draw));
  return texture;
}

void ShadowMaps::bindShadows(const LightSnapshot* light, ShaderGlobals& globals) const {
  const auto shadows = std::ranges::find(lights_, light, &LightShadows::light);
  if (shadows != lights_.end()) bindUniformsAndTexture(*shadows, globals);
}

void ShadowMaps::bindUniformsAndTexture(const LightShadows& shadows, ShaderGlobals& globals) const {
  assert(shadows.map.surface != kNoSurface && "shadows must be recorded before they are bound");
  const ShadowLayout& layout = shadows.map.layout;
  BuiltinUniforms& uniforms = globals.uniforms;
  for (size_t tile = 0; tile < std::min(layout.tiles.size(), std::size(uniforms.worldToShadow)); ++tile) {
    uniforms.worldToShadow[tile] = computeWorldToShadow(layout.tiles[tile], context_.frame.platform);
  }
  uniforms.shadowSplitsFar = layout.splitsFar;
  uniforms.shadowProjection = layout.projection;
  uniforms.shadowTiles = {1.0F / static_cast<float>(layout.columnCount),
                          1.0F / static_cast<float>(layout.getRowCount()), layout.tileSize, layout.faceScale};
  // The fade is saturate(distance * z + w), which runs from 0 to 1 over the last fifth of the shadow distance.
  uniforms.shadowData = {1 - shadows.light->source->shadowStrength, 0, 5 / context_.frame.scene.quality.shadowDistance,
                         -4};
  const SurfaceId texture = shadows.screenSpaceTexture != kNoSurface ? shadows.screenSpaceTexture : shadows.map.surface;
  globals.setTexture(kShadowAtlasTexture, {nullptr, shadows.map.surface, kPointClamp});
  globals.setTexture(kShadowMapTexture, {nullptr, texture, kPointClamp});
}

}  // namespace fragscope::pipeline::builtin
