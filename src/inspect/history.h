// Pixel history as text: why a pixel has its color, and why an object is invisible.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "inspect/message_formatter.h"
#include "inspect/pixel_trace.h"

namespace fragscope::inspect {

// Indexed by raster::Outcome.
inline constexpr auto kOutcomeNames =
    std::to_array<std::string_view>({"culled", "discarded", "stencil-failed", "depth-failed", "passed"});

// Returns one sentence on the outcome of `event`, which must belong to `trace`.
std::string describeEvent(const frame::Frame& frame, const PixelTrace& trace, const PixelEvent& event,
                          const MessageFormatter& formatter);
// Returns the draw name of the event at index `writer`, or the name of the clear for nullopt.
std::string getWriterName(const PixelTrace& trace, std::optional<size_t> writer, const MessageFormatter& formatter);

struct EventStep {
  // "order", "cull", "input", "shader", "stencil", "depth" or "blend".
  std::string_view stage;
  std::string text;
};
// Returns one step for each pipeline stage that `event` reached.
std::vector<EventStep> describeEventSteps(const PixelTracer& tracer, const PixelTrace& trace, const PixelEvent& event,
                                          const MessageFormatter& formatter);

struct PostProcessStep {
  size_t command = 0;
  std::string text;
};
// Describes the final MSAA resolve and each image effect pass on which the final image depends, in command order.
std::vector<PostProcessStep> describePostProcessSteps(const PixelTracer& tracer, const PixelTrace& trace,
                                                      const MessageFormatter& formatter);

struct Finding {
  std::string_view id;
  std::string object;
  int objectIndex = -1;
  std::string text;
};

// Returns a finding of `kind` for the object of `draw`, with `arguments` substituted into its text.
Finding makeFinding(const frame::Draw& draw, const FindingKind& kind, const MessageFormatter& formatter,
                    std::initializer_list<std::string_view> arguments);

struct VisibleResult {
  // The draws and image effects that gave the pixel its color, last first. Never empty.
  std::vector<Finding> findings;
  // An image effect overwrote the pixel without reading the camera's color.
  bool isSceneIgnored = false;
};
// Attributes the pixel's color to its sources.
VisibleResult describeVisibleResult(const PixelTracer& tracer, const PixelTrace& trace,
                                    const MessageFormatter& formatter);

// Returns a finding for each camera depth texture that lacks an object at the pixel, if adding it changes the pixel.
std::vector<Finding> diagnoseDepthTextures(PixelTracer& tracer, const PixelTrace& trace,
                                           const MessageFormatter& formatter);

// Returns at least one finding, in priority order: common pitfalls, objects that cover the pixel but are hidden,
// the visible result, then minor notes. A pitfall is reported only if the change that it names has the stated effect.
std::vector<Finding> diagnosePixel(PixelTracer& tracer, const PixelTrace& trace, const MessageFormatter& formatter);

// Returns why an object is hidden at the traced pixel, or nullopt if it is visible or has no event there.
std::optional<Finding> diagnoseHiddenObject(const frame::Frame& frame, const PixelTrace& trace, int objectIndex,
                                            const MessageFormatter& formatter);

// Returns one finding for each object that contributes to no pixel's color, in scene order.
std::vector<Finding> diagnoseInvisibleObjects(PixelTracer& tracer, const MessageFormatter& formatter);

}  // namespace fragscope::inspect
