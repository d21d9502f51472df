// Diagnoses an object that is missing from a camera depth texture on which the pixel depends.
#include <algorithm>

#include "inspect/history.h"
#include "inspect/tracing.h"
#include "shaderlab/state.h"

namespace fragscope::inspect {
namespace {

// A draw that affects the pixel, and the version of a camera texture on which its output depends.
struct TextureRead {
  const frame::Draw* reader = nullptr;
  SurfaceVersion version;
};

// Returns the version of the texture `uniformName` that the draw `command` samples. If `followsInputs`, also searches
// the last writer of each sampled surface, such as the pass that computes screen-space shadows.
std::optional<SurfaceVersion> findSampledVersion(const frame::Frame& frame, size_t command,
                                                 std::string_view uniformName, bool followsInputs) {
  const auto* draw = std::get_if<frame::Draw>(&frame.commands[command]);
  for (size_t slot = 0; draw && slot < draw->textures.size(); ++slot) {
    if (draw->textures[slot].surface == frame::kNoSurface) continue;
    const SurfaceVersion version = findVersionBefore(frame, command, draw->textures[slot].surface);
    if (version.end == 0) continue;
    if (draw->program->textures[slot].name == uniformName) return version;
    if (!followsInputs) continue;
    if (const auto indirect = findSampledVersion(frame, version.end - 1, uniformName, false)) return indirect;
  }
  return {};
}

std::optional<TextureRead> findTextureRead(const PixelTracer& tracer, const PixelTrace& trace,
                                           std::string_view uniformName) {
  const frame::Frame& frame = tracer.frame();
  for (const EffectChain& chain : tracer.effectChains()) {
    for (const size_t command : chain.draws) {
      if (const auto version = findSampledVersion(frame, command, uniformName, false))
        return TextureRead{&getDraw(frame, command), *version};
    }
  }
  for (const PixelEvent& event : trace.events) {
    // A soft particle that its depth fade makes invisible also depends on the texture.
    if (!event.hasPassed() || event.replacedBy) continue;
    if (const auto version = findSampledVersion(frame, event.fragment.commandIndex, uniformName, true))
      return TextureRead{event.draw, *version};
  }
  return {};
}

// Returns whether `draw` should be in the texture `version`, but no prepass draws its triangles there.
bool isMissingFromTexture(const frame::Frame& frame, const frame::Draw& draw, SurfaceVersion version) {
  // An object that samples the texture needs the depth behind it. A G-buffer's depth is copied to the depth texture.
  if (draw.label.objectIndex < 0 || !draw.state.zWrite || draw.target.colors.size() > 1 ||
      std::ranges::contains(draw.textures, version.surface, &frame::TextureBinding::surface)) {
    return false;
  }
  return std::ranges::none_of(std::span(frame.commands).first(version.end), [&](const frame::Command& command) {
    const auto* prepass = std::get_if<frame::Draw>(&command);
    return prepass && prepass->label.objectIndex == draw.label.objectIndex && prepass->firstIndex == draw.firstIndex &&
           getFirstSurface(prepass->target) == version.surface;
  });
}

// Returns a copy of `frame` that also renders `draw` into the texture `version`.
frame::Frame addPrepassDraw(frame::Frame frame, frame::Draw draw, SurfaceVersion version) {
  const std::vector<frame::SurfaceId> attachments = getWrittenSurfaces(frame.commands[version.end - 1]);
  draw.target = {{attachments.begin(), attachments.end() - 1}, attachments.back()};
  draw.state = {.cull = draw.state.cull};
  frame.commands.insert(frame.commands.begin() + static_cast<ptrdiff_t>(version.end), std::move(draw));
  return frame;
}

bool lacksShadowCaster(const frame::Frame& frame, const frame::Draw& draw) {
  return std::ranges::any_of(frame.skipped, [&](const frame::SkippedDraw& skip) {
    return skip.objectIndex == draw.label.objectIndex && skip.reason == frame::SkippedDraw::Reason::NoShadowCaster;
  });
}

}  // namespace

std::vector<Finding> diagnoseDepthTextures(PixelTracer& tracer, const PixelTrace& trace,
                                           const MessageFormatter& formatter) {
  const frame::Frame& frame = tracer.frame();
  std::vector<Finding> findings;
  for (const bool hasNormals : {false, true}) {
    const std::string_view uniformName = hasNormals ? "_CameraDepthNormalsTexture" : "_CameraDepthTexture";
    const std::optional<TextureRead> read = findTextureRead(tracer, trace, uniformName);
    if (!read) continue;
    const frame::Draw* missing = nullptr;
    for (const PixelEvent& event : trace.events) {
      if (event.hasPassed() && isMissingFromTexture(frame, *event.draw, read->version)) missing = event.draw;
    }
    if (!missing) continue;
    const bool isTransparent = missing->label.queue > shaderlab::kLastOpaqueQueue;
    if (!isTransparent && !hasNormals && !lacksShadowCaster(frame, *missing)) continue;
    // The object's own pass gives its depth. In the depth-normals texture, it only proves the dependency.
    const Rgba color = tracer.renderPixel(addPrepassDraw(frame, *missing, read->version), trace.x, trace.y);
    if (color == trace.color) continue;
    Finding& found =
        findings.emplace_back(makeFinding(*missing,
                                          isTransparent ? finding::kQueueNotInDepth
                                          : hasNormals  ? finding::kNoRenderType
                                                        : finding::kNoCaster,
                                          formatter,
                                          {missing->label.object, uniformName, formatter.formatDrawName(*read->reader),
                                           formatter.formatState(*missing, RenderStateCommand::Queue)}));
    if (!hasNormals) formatter.append(found.text, formatter.format(finding::kColorWithDepth, {formatBytes(color)}));
  }
  return findings;
}

}  // namespace fragscope::inspect
