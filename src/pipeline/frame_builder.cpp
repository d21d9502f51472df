#include "pipeline/frame_builder.h"

#include <algorithm>
#include <cassert>

#include "core/limits.h"
#include "core/text.h"
#include "pipeline/messages.h"

namespace fragscope::pipeline {
namespace {

// Rounds up, so that one byte past a limit exceeds it.
int64_t toMegabytes(int64_t bytes) { return (bytes + (1 << 20) - 1) >> 20; }

}  // namespace

FrameBuilder::FrameBuilder(const scene::Scene& scene, const Platform& platform, Diagnostics& diagnostics)
    : scene_(scene), diagnostics_(diagnostics), frame_{.platform = &platform}, skipIndices_(scene.objects.size()) {}

void FrameBuilder::checkLimit(std::string_view quantity, int64_t value, int64_t limit, std::string_view unit) const {
  if (value <= limit) return;
  const auto format = [&](int64_t number) { return std::to_string(number).append(unit); };
  diagnostics_.report(kLimitExceeded, {scene_.file}, {quantity, format(value), format(limit)});
  throw PlanningError{};
}

SurfaceId FrameBuilder::addSurface(Surface surface) {
  assert(surface.width > 0 && surface.height > 0 && (surface.sampleCount == 1 || surface.sampleCount == 4));
  checkLimit("a render target's width", surface.width, kMaxRenderTargetSize, " pixels");
  checkLimit("a render target's height", surface.height, kMaxRenderTargetSize, " pixels");
  surfaceBytes_ += int64_t{surface.width} * surface.height * surface.sampleCount * getBytesPerPixel(surface.format);
  checkLimit("the memory for the frame's render targets", toMegabytes(surfaceBytes_), kMaxSurfaceMegabytes, " MB");
  frame_.surfaces.push_back(std::move(surface));
  return static_cast<SurfaceId>(frame_.surfaces.size()) - 1;
}

SurfaceId FrameBuilder::addMatchingSurface(SurfaceId prototype, std::string name) {
  const Surface& surface = getSurface(prototype);
  return addSurface({std::move(name), surface.format, surface.width, surface.height});
}

SurfaceId FrameBuilder::addDepthSurface(std::string name, glm::ivec2 size, int sampleCount) {
  return addSurface({std::move(name), frame_.platform->depthFormat, size.x, size.y, sampleCount});
}

const Surface& FrameBuilder::getSurface(SurfaceId surface) const {
  assert(surface >= 0 && surface < std::ssize(frame_.surfaces));
  return frame_.surfaces[surface];
}

RenderTargetBinding FrameBuilder::makeBinding(RenderTarget target, bool isMirrored) const {
  const Surface& surface = getSurface(target.colors.empty() ? target.depth : target.colors.front());
  return {std::move(target), {0, 0, surface.width, surface.height}, isMirrored};
}

void FrameBuilder::addClear(RenderTarget target, glm::vec4 color) {
  frame_.commands.emplace_back(
      Clear{std::move(target), {color.r, color.g, color.b, color.a}, frame_.platform->depthBufferRange.farValue});
}

void FrameBuilder::addCopy(SurfaceId source, SurfaceId destination) {
  assert(source != destination && getSurface(destination).sampleCount == 1);
  assert(getSurface(source).format == getSurface(destination).format);
  assert(getSurface(source).width == getSurface(destination).width);
  assert(getSurface(source).height == getSurface(destination).height);
  frame_.commands.emplace_back(Copy{source, destination});
}

void FrameBuilder::addDraw(Draw draw) {
  assert(draw.textures.size() == draw.program->textures.size());
  assert(draw.uniforms.size() == size_t{draw.program->uniformDwordCount} * draw.instanceCount);
  assert(draw.indexCount % 3 == 0 && draw.firstIndex + draw.indexCount <= draw.mesh->indices.size());
  assert(std::ranges::none_of(draw.textures,
                              [&](const TextureBinding& binding) {
                                return binding.surface != kNoSurface &&
                                       (binding.surface == draw.target.depth ||
                                        std::ranges::contains(draw.target.colors, binding.surface));
                              }) &&
         "a draw must not sample its own render target");
  checkLimit("the draw count", ++drawCount_, kMaxDraws);
  frame_.commands.emplace_back(std::move(draw));
}

void FrameBuilder::reserveUniforms(int64_t dwordCount) {
  uniformBytes_ += dwordCount * 4;
  checkLimit("the memory for the frame's uniforms", toMegabytes(uniformBytes_), kMaxUniformMegabytes, " MB");
}

void FrameBuilder::addSkip(SkippedDraw::Reason reason, const ObjectSnapshot& object, int pass,
                           std::string_view detail) {
  std::vector<uint32_t>& indices = skipIndices_[object.index];
  for (const uint32_t index : indices) {
    if (frame_.skipped[index].reason == reason && frame_.skipped[index].pass == pass) return;
  }
  indices.push_back(frame_.skipped.size());
  frame_.skipped.push_back({reason, object.source->name, object.index, pass, std::string(detail)});
}

void setStateOriginToPipeline(Draw& draw, RenderStateCommand command) {
  auto origins = std::make_shared<StateOrigins>(*draw.label.origins);
  (*origins)[static_cast<size_t>(command)] = {StateOrigin::Source::Pipeline};
  draw.label.origins = std::move(origins);
}

}  // namespace fragscope::pipeline
