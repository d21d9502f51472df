#include "pipeline/builtin/depth_textures.h"

#include "core/text.h"
#include "pipeline/draws.h"

namespace fragscope::pipeline::builtin {
namespace {

void recordItemDepth(const CameraContext& context, const RenderItem& item, SurfaceId depth,
                     const ShaderGlobals& globals) {
  FrameContext& frame = context.frame;
  if (const ShaderVariant* variant = findCasterVariant(frame, item)) {
    const RenderTargetBinding target = frame.builder.makeBinding({.depth = depth}, context.view.isMirrored);
    frame.builder.addDraw(makeItemDraw(frame, *variant, target, globals.makeChild(), item));
  }
}

void bindDepthTexture(SurfaceId depth, ShaderGlobals& globals) {
  for (const std::string_view name : {kDepthTexture, kLastDepthTexture}) {
    globals.setTexture(name, {nullptr, depth, kPointClamp});
  }
}

// Returns the pass index in the internal DepthNormals shader, or nullopt for a RenderType that Unity does not draw.
std::optional<int> findDepthNormalsPass(const scene::Material& material) {
  const shaderlab::Tag* renderType = material.findTag("RenderType");
  if (renderType != nullptr && equalsIgnoringCase(renderType->value, "Opaque")) return 0;
  if (renderType != nullptr && equalsIgnoringCase(renderType->value, "TransparentCutout")) return 1;
  return std::nullopt;
}

}  // namespace

void recordDepthTexture(const CameraContext& context, ShaderGlobals& globals) {
  FrameBuilder& builder = context.frame.builder;
  const SurfaceId texture = builder.addDepthSurface(std::string(kDepthTexture), context.size);
  builder.addClear({.depth = texture});
  for (const RenderItem& item : context.getOpaqueItems()) recordItemDepth(context, item, texture, globals);
  bindDepthTexture(texture, globals);
}

void recordDeferredDepthTexture(const CameraContext& context, SurfaceId depth, const PassList& forwardPasses,
                                ShaderGlobals& globals) {
  FrameBuilder& builder = context.frame.builder;
  const SurfaceId texture = builder.addMatchingSurface(depth, std::string(kDepthTexture));
  builder.addCopy(depth, texture);
  for (const PassList::Entry& entry : forwardPasses.entries) recordItemDepth(context, *entry.item, texture, globals);
  bindDepthTexture(texture, globals);
}

void recordDepthNormalsTexture(const CameraContext& context, ShaderGlobals& globals) {
  FrameContext& frame = context.frame;
  const SurfaceId texture =
      frame.builder.addSurface({std::string(kDepthNormalsTexture), PixelFormat::Rgba8, context.size.x, context.size.y});
  const SurfaceId depth = frame.builder.addDepthSurface("depth for normals", context.size);
  const RenderTargetBinding target = frame.builder.makeBinding({{texture}, depth}, context.view.isMirrored);
  // The encoding of a normal that faces the camera, at the far plane.
  frame.builder.addClear(target.target, {0.5F, 0.5F, 1, 1});
  const scene::Material& replacement = frame.variants.getInternalMaterial("DepthNormals");
  for (const RenderItem& item : context.getOpaqueItems()) {
    const std::optional<int> pass = findDepthNormalsPass(*item.material);
    if (!pass) continue;
    const ShaderVariant& variant = frame.variants.getVariant({item.material, &item.object->properties, &replacement},
                                                             {replacement.shader.get(), *pass}, 0);
    if (variant.program) frame.builder.addDraw(makeItemDraw(frame, variant, target, globals.makeChild(), item));
  }
  globals.setTexture(kDepthNormalsTexture, {nullptr, texture, kPointClamp});
}

}  // namespace fragscope::pipeline::builtin
