#include "pipeline/shadow_maps.h"

#include "pipeline/draws.h"

namespace fragscope::pipeline {
namespace {

using scene::ShadowCasting;

bool castsShadows(const CameraContext& context, const RenderItem& item, const LightSnapshot& light) {
  const scene::Object& object = *item.object->source;
  return object.castShadows != ShadowCasting::Off && !item.material->shader->disablesShadows &&
         light.affectsLayer(object.layer) && context.rendersLayer(object.layer) &&
         light.intersectsVolume(item.object->bounds);
}

ShadowLayout fitLayout(const CameraContext& context, const LightSnapshot& light, const scene::Quality& quality,
                       std::span<const RenderItem* const> casters) {
  std::vector<scene::Bounds> casterBounds;
  std::vector<scene::Bounds> receiverBounds;
  for (const RenderItem* item : casters) {
    if (findPass(*item->material->shader, shaderlab::LightMode::ShadowCaster)) {
      casterBounds.push_back(item->object->bounds);
    }
  }
  for (const RenderItem& item : context.visibleItems) receiverBounds.push_back(item.object->bounds);
  return computeShadowLayout(light, context.view, quality, casterBounds, receiverBounds);
}

}  // namespace

ShadowMap recordShadowMap(const CameraContext& context, const LightSnapshot& light, const scene::Quality& quality,
                          const CasterVariantFinder& findCasterVariant, const ShaderGlobals& globals) {
  FrameContext& frame = context.frame;
  std::vector<const RenderItem*> casters;
  for (const RenderItem& item : frame.snapshot.renderItems) {
    if (castsShadows(context, item, light)) casters.push_back(&item);
  }
  ShadowMap map{fitLayout(context, light, quality, casters)};
  const ShadowLayout& layout = map.layout;
  const int size = layout.tileSize;
  map.surface = frame.builder.addDepthSurface(light.source->name + " shadow map",
                                              size * glm::ivec2(layout.columnCount, layout.getRowCount()));
  frame.builder.addClear({.depth = map.surface});

  for (int index = 0; index < std::ssize(layout.tiles); ++index) {
    const auto& [view, bias] = layout.tiles[index];
    ShaderGlobals tileGlobals = globals.makeChild();
    view.bindMatrices(frame.platform, tileGlobals.uniforms);
    tileGlobals.uniforms.shadowBias = bias;
    const Rect viewport{index % layout.columnCount * size, index / layout.columnCount * size, size, size};
    const RenderTargetBinding target{{.depth = map.surface}, viewport, view.isMirrored};
    for (const RenderItem* item : casters) {
      const ShaderVariant* variant = view.intersectsFrustum(item->object->bounds) ? findCasterVariant(*item) : nullptr;
      if (variant == nullptr) continue;
      Draw draw = makeItemDraw(frame, *variant, target, tileGlobals.makeChild(), *item);
      draw.label.light = light.source->name;
      if (item->object->source->castShadows == ShadowCasting::TwoSided) {
        draw.state.cull = CullMode::Off;
        setStateOriginToPipeline(draw, RenderStateCommand::Cull);
      }
      frame.builder.addDraw(std::move(draw));
    }
  }
  return map;
}

glm::mat4 computeWorldToShadow(const ShadowLayout::Tile& tile, const Platform& platform) {
  // Maps OpenGL's clip x and y from [-1, 1] to [0, 1], and z from [-1, 1] to the depth buffer's range.
  const auto [nearDepth, farDepth] = platform.depthBufferRange;
  const glm::mat4 clipToTexture{{0.5F, 0, 0, 0},
                                {0, 0.5F, 0, 0},
                                {0, 0, (farDepth - nearDepth) / 2, 0},
                                {0.5F, 0.5F, (farDepth + nearDepth) / 2, 1}};
  return clipToTexture * tile.view.viewProjection;
}

}  // namespace fragscope::pipeline
