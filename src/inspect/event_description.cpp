// Describes each event of a pixel trace, as a summary sentence and as one step for each pipeline stage.
#include <algorithm>

#include "inspect/blending.h"
#include "inspect/history.h"
#include "inspect/tracing.h"

namespace fragscope::inspect {
namespace {

using raster::Fragment;
using raster::Outcome;

std::string_view getCompareName(CompareFunction compare) { return kCompareFunctionNames[std::to_underlying(compare)]; }

std::string formatMaskedValue(uint8_t value, uint8_t mask) {
  if (mask == 255) return std::to_string(value);
  return formatMessage("({} & {} = {})", {std::to_string(value), std::to_string(mask), std::to_string(value & mask)});
}

// Returns the pixel of `image`, which may have any size, at the traced pixel's normalized screen position.
Image extractCorrespondingPixel(const Image& image, const frame::Surface& screen, const PixelTrace& trace) {
  return extractPixel(image, (2 * trace.x + 1) * image.width / (2 * screen.width),
                      (2 * trace.y + 1) * image.height / (2 * screen.height));
}

class EventStepFormatter {
 public:
  EventStepFormatter(const PixelTracer& tracer, const PixelTrace& trace, const PixelEvent& event,
                     const MessageFormatter& formatter)
      : tracer_(tracer),
        frame_(tracer.frame()),
        trace_(trace),
        event_(event),
        draw_(*event.draw),
        fragment_(event.fragment),
        formatter_(formatter) {}

  std::vector<EventStep> formatSteps() const {
    std::vector<EventStep> steps{{"order", formatter_.formatSortOrder(draw_)}, {"cull", formatCullStep()}};
    if (fragment_.outcome == Outcome::Culled) return steps;
    for (size_t slot = 0; slot < draw_.textures.size(); ++slot) {
      if (draw_.textures[slot].surface != frame::kNoSurface) steps.push_back({"input", formatInputStep(slot)});
    }
    steps.push_back({"shader", formatShaderStep()});
    if (fragment_.outcome == Outcome::Discarded) return steps;
    if (draw_.target.depth != frame::kNoSurface) {
      if (getStencilFace(draw_, fragment_) != StencilFace{}) steps.push_back({"stencil", formatStencilStep()});
      if (fragment_.outcome != Outcome::StencilFailed) steps.push_back({"depth", formatDepthStep()});
    }
    if (event_.hasPassed() && !draw_.target.colors.empty()) steps.push_back({"blend", formatBlendStep()});
    return steps;
  }

 private:
  std::string formatCullStep() const {
    std::string text = formatter_.format(
        fragment_.frontFacing ? strings::kFrontFacing : strings::kBackFacing,
        {std::to_string(fragment_.triangleIndex), formatter_.formatState(draw_, RenderStateCommand::Cull)});
    if (draw_.instanceCount > 1)
      formatter_.append(text, formatter_.format(strings::kInstance, {std::to_string(fragment_.instanceIndex)}));
    if (const int sampleCount = frame_.surfaces[getFirstSurface(draw_.target)].sampleCount; sampleCount > 1) {
      formatter_.append(text, formatter_.format(strings::kSampleCount,
                                                {std::to_string(event_.samples.size()), std::to_string(sampleCount)}));
    }
    return text;
  }

  std::string formatInputStep(size_t slot) const {
    const frame::SurfaceId id = draw_.textures[slot].surface;
    const frame::Surface& surface = frame_.surfaces[id];
    const std::string& uniform = draw_.program->textures[slot].name;
    std::string text = formatter_.format(
        uniform == surface.name ? strings::kSamplesSurface : strings::kSamplesSurfaceAs, {surface.name, uniform});
    const frame::Surface& screen = frame_.surfaces[frame_.cameraColor];
    if (surface.width == screen.width && surface.height == screen.height) {
      const Image& image = tracer_.snapshots().at(findVersionBefore(frame_, fragment_.commandIndex, id));
      formatter_.append(
          text, formatter_.format(strings::kSurfaceValue, {formatPixel(extractPixel(image, trace_.x, trace_.y))}));
    }
    return text;
  }

  std::string formatShaderStep() const {
    const Location& location = draw_.label.passLocation;
    const bool discards = fragment_.outcome == Outcome::Discarded && !draw_.state.alphaToMask;
    return formatter_.format(
        discards ? strings::kShaderDiscards : strings::kShaderReturns,
        {location.file.empty() ? draw_.label.shader : formatShortLocation(location), formatVector(fragment_.output)});
  }

  std::string formatStencilStep() const {
    const StencilState& state = draw_.state.stencil;
    const StencilFace& face = getStencilFace(draw_, fragment_);
    const std::string origin = formatter_.formatStateOrigin(draw_, RenderStateCommand::Stencil);
    std::string text =
        face.compare == CompareFunction::Always
            ? formatter_.format(strings::kStencilAlways, {origin, std::to_string(fragment_.stencilBefore)})
            : formatter_.format(fragment_.stencilPassed ? strings::kStencilPasses : strings::kStencilFails,
                                {origin, formatMaskedValue(state.ref, state.readMask), getCompareName(face.compare),
                                 formatMaskedValue(fragment_.stencilBefore, state.readMask),
                                 getWriterName(trace_, event_.stencilWriter, formatter_)});
    const auto [key, op] = !fragment_.stencilPassed ? std::pair{"Fail", face.fail}
                           : !fragment_.depthPassed ? std::pair{"ZFail", face.depthFail}
                                                    : std::pair{"Pass", face.pass};
    formatter_.append(text, formatter_.format(strings::kStencilOpResult, {key, kStencilOpNames[std::to_underlying(op)],
                                                                          std::to_string(fragment_.stencilAfter)}));
    return text;
  }

  std::string formatDepthStep() const {
    const std::string test = formatter_.formatState(draw_, RenderStateCommand::ZTest);
    const std::string incoming = formatDepth(fragment_.depth, fragment_.depthBefore);
    const std::string stored = formatDepth(fragment_.depthBefore, fragment_.depth);
    const std::string writer = getWriterName(trace_, event_.depthWriter, formatter_);
    std::string text = draw_.state.zTest == CompareFunction::Always
                           ? formatter_.format(strings::kDepthAlways, {test, incoming, stored, writer})
                           : formatter_.format(fragment_.depthPassed ? strings::kDepthPasses : strings::kDepthFails,
                                               {test, incoming, getCompareName(draw_.state.zTest), stored, writer});
    if (event_.offsetSteps != 0) {
      formatter_.append(
          text, formatter_.format(strings::kOffsetApplied, {formatter_.formatState(draw_, RenderStateCommand::Offset),
                                                            std::to_string(event_.offsetSteps)}));
    }
    if (event_.hasPassed()) {
      formatter_.append(text, formatter_.format(draw_.state.zWrite ? strings::kDepthWritten : strings::kDepthNotWritten,
                                                {formatter_.formatState(draw_, RenderStateCommand::ZWrite)}));
    }
    return text;
  }

  bool isClamped() const {
    const auto isOutside = [](float value) { return value < -0.001F || value > 1.001F; };
    return hasFixedPointTarget(frame_, draw_) &&
           std::ranges::any_of(computeBlendResult(frame_, draw_, fragment_), isOutside);
  }

  std::string formatBlendStep() const {
    std::string state = formatter_.formatState(draw_, RenderStateCommand::Blend);
    if (draw_.state.blend && (draw_.state.colorBlend.op != BlendOp::Add || draw_.state.alphaBlend.op != BlendOp::Add)) {
      formatter_.append(state, formatter_.formatState(draw_, RenderStateCommand::BlendOp), strings::kListSeparator);
    }
    std::string text;
    if (draw_.state.colorMask != 0) {
      text = draw_.state.blend
                 ? formatter_.format(strings::kBlendEquation, {state, formatBlend(frame_, draw_, fragment_, false),
                                                               formatBlend(frame_, draw_, fragment_, true)})
                 : formatter_.format(strings::kBlendDisabled, {state, formatVector(fragment_.colorBefore)});
    }
    if (draw_.state.blend && draw_.state.colorMask != 0 && isClamped())
      formatter_.append(text, formatter_.format(strings::kClamped));
    if (draw_.state.colorMask != RenderState{}.colorMask) {
      formatter_.append(text, formatter_.format(strings::kColorMaskResult,
                                                {formatter_.formatState(draw_, RenderStateCommand::ColorMask),
                                                 formatVector(fragment_.colorAfter)}));
    }
    if (frame_.surfaces[frame_.color].format == PixelFormat::Srgb8)
      formatter_.append(text, formatter_.format(strings::kInLinearSpace));
    return text;
  }

  const PixelTracer& tracer_;
  const frame::Frame& frame_;
  const PixelTrace& trace_;
  const PixelEvent& event_;
  const frame::Draw& draw_;
  const Fragment& fragment_;
  const MessageFormatter& formatter_;
};

std::string describePassedEvent(const frame::Frame& frame, const PixelEvent& event, const MessageFormatter& formatter) {
  const frame::Draw& draw = *event.draw;
  const Fragment& fragment = event.fragment;
  const std::string name = formatter.formatDrawName(draw);
  const std::string depth = formatDepth(fragment.depth, fragment.depthBefore);
  const std::string after = formatVector(fragment.colorAfter);
  if (draw.state.colorMask == 0)
    return formatter.format(strings::kWritesNoColor,
                            {name, depth, formatter.formatState(draw, RenderStateCommand::ColorMask)});
  if (draw.target.colors.size() > 1) {
    std::string targets;
    for (const frame::SurfaceId id : draw.target.colors)
      formatter.append(targets, frame.surfaces[id].name, strings::kListSeparator);
    return formatter.format(strings::kWritesTargets, {name, depth, targets, after});
  }
  if (!draw.state.blend) return formatter.format(strings::kWritesColor, {name, depth, after});
  return formatter.format(strings::kBlendsColor,
                          {name, depth, formatVector(fragment.output), formatVector(fragment.colorBefore), after});
}

}  // namespace

std::string getWriterName(const PixelTrace& trace, std::optional<size_t> writer, const MessageFormatter& formatter) {
  return writer ? formatter.formatDrawName(*trace.events[*writer].draw) : formatter.format(strings::kClearWriter);
}

std::string describeEvent(const frame::Frame& frame, const PixelTrace& trace, const PixelEvent& event,
                          const MessageFormatter& formatter) {
  const frame::Draw& draw = *event.draw;
  const Fragment& fragment = event.fragment;
  const std::string name = formatter.formatDrawName(draw);
  switch (fragment.outcome) {
    case Outcome::Culled:
      return formatter.format(fragment.frontFacing ? strings::kFrontCulled : strings::kBackCulled,
                              {name, formatter.formatState(draw, RenderStateCommand::Cull)});
    case Outcome::Discarded:
      if (draw.program->hasDiscard || !draw.state.alphaToMask) return formatter.format(strings::kDiscarded, {name});
      return formatter.format(
          strings::kAlphaToMaskRejected,
          {name, formatter.formatState(draw, RenderStateCommand::AlphaToMask), formatDecimal(fragment.output[3])});
    case Outcome::StencilFailed:
      return formatter.format(strings::kStencilFailed,
                              {name, formatMaskedValue(draw.state.stencil.ref, draw.state.stencil.readMask),
                               getCompareName(getStencilFace(draw, fragment).compare),
                               formatMaskedValue(fragment.stencilBefore, draw.state.stencil.readMask),
                               getWriterName(trace, event.stencilWriter, formatter)});
    case Outcome::DepthFailed:
      return formatter.format(
          strings::kDepthFailed,
          {name, formatDepth(fragment.depth, fragment.depthBefore), getCompareName(draw.state.zTest),
           formatDepth(fragment.depthBefore, fragment.depth), getWriterName(trace, event.depthWriter, formatter)});
    case Outcome::Passed: break;
  }
  return describePassedEvent(frame, event, formatter);
}

std::vector<EventStep> describeEventSteps(const PixelTracer& tracer, const PixelTrace& trace, const PixelEvent& event,
                                          const MessageFormatter& formatter) {
  return EventStepFormatter(tracer, trace, event, formatter).formatSteps();
}

std::vector<PostProcessStep> describePostProcessSteps(const PixelTracer& tracer, const PixelTrace& trace,
                                                      const MessageFormatter& formatter) {
  const frame::Frame& frame = tracer.frame();
  const frame::Surface& screen = frame.surfaces[frame.cameraColor];
  std::vector<PostProcessStep> steps;
  const size_t first = findVersionBefore(frame, frame.commands.size(), frame.cameraColor).end;
  for (size_t command = 0; command < frame.commands.size(); ++command) {
    const auto* copy = std::get_if<frame::Copy>(&frame.commands[command]);
    if (copy && command >= first && copy->source == frame.cameraColor && screen.sampleCount > 1)
      steps.push_back({command, formatter.format(strings::kMsaaResolve, {std::to_string(screen.sampleCount)})});
    for (const EffectChain& chain : tracer.effectChains()) {
      if (!std::ranges::contains(chain.draws, command)) continue;
      const frame::Draw& draw = getDraw(frame, command);
      const frame::SurfaceId target = getFirstSurface(draw.target);
      const Image pixel = extractCorrespondingPixel(tracer.snapshots().at({command + 1, target}), screen, trace);
      steps.push_back(
          {command, formatter.format(strings::kImageEffect, {formatter.formatDrawName(draw),
                                                             frame.surfaces[target].name, formatPixel(pixel)})});
    }
  }
  return steps;
}

}  // namespace fragscope::inspect
