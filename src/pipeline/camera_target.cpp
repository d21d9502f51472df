#include "pipeline/camera_target.h"

#include <cassert>

#include "pipeline/image_effects.h"

namespace fragscope::pipeline {

CameraTarget::CameraTarget(const CameraContext& context, bool isHdr)
    : context_(context),
      depthDescription_{context.isMain() ? "depth" : context.camera.name + " depth", context.frame.platform.depthFormat,
                        context.size.x, context.size.y} {
  FrameBuilder& builder = context.frame.builder;
  const auto addMultisampled = [&](Surface surface) {
    surface.sampleCount = context.camera.sampleCount;
    if (surface.sampleCount > 1) surface.name += " (MSAA)";
    return builder.addSurface(std::move(surface));
  };
  RenderTarget target;
  for (size_t index = 0; index < (context.isMain() ? 1 : context.camera.targets.size()); ++index) {
    Surface& description = colorDescriptions_.emplace_back(describeOutput(index));
    if (isHdr && getBytesPerPixel(description.format) == 4) {
      description.format = PixelFormat::RgbaHalf;
      description.name += " (HDR)";
    }
    target.colors.push_back(addMultisampled(description));
  }
  target.depth = addMultisampled(depthDescription_);
  binding_ = builder.makeBinding(std::move(target), context.view.isMirrored);
}

Surface CameraTarget::describeOutput(size_t index) const {
  if (!context_.isMain()) return context_.frame.describeRenderTexture(context_.camera.targets[index]);
  return {"color", context_.frame.getColorFormat(false), context_.size.x, context_.size.y};
}

void CameraTarget::recordClear() const {
  const glm::vec4 background = context_.camera.background;
  context_.frame.builder.addClear(binding_.target, {context_.frame.convertColor(background), background.a});
}

SurfaceId CameraTarget::resolveSurface(SurfaceId surface, const Surface& description) const {
  if (context_.camera.sampleCount == 1) return surface;
  const SurfaceId resolved = context_.frame.builder.addSurface(description);
  context_.frame.builder.addCopy(surface, resolved);
  return resolved;
}

SurfaceId CameraTarget::resolveColor(size_t index) const {
  return resolveSurface(binding_.target.colors[index], colorDescriptions_[index]);
}

SurfaceId CameraTarget::resolveDepth() const { return resolveSurface(binding_.target.depth, depthDescription_); }

void CameraTarget::storeColor(size_t index, SurfaceId color, const ShaderGlobals& globals) const {
  FrameContext& frame = context_.frame;
  assert(frame.builder.getSurface(color).sampleCount == 1);
  SurfaceId output = color;
  if (const Surface description = describeOutput(index); frame.builder.getSurface(color).format != description.format) {
    output = frame.builder.addSurface(description);
    recordBlit(frame, color, output, globals);
  }
  (context_.isMain() ? frame.builder.frame().color : frame.renderTextures[context_.camera.targets[index]]) = output;
}

void CameraTarget::storeDepth(SurfaceId depth) const {
  assert(context_.isMain() && context_.frame.builder.getSurface(depth).sampleCount == 1);
  Frame& frame = context_.frame.builder.frame();
  frame.depth = depth;
  frame.cameraColor = binding_.target.colors.front();
  frame.nearPlane = context_.camera.nearPlane;
  frame.farPlane = context_.camera.farPlane;
  frame.isOrthographic = context_.view.parameters.isOrthographic;
}

}  // namespace fragscope::pipeline
