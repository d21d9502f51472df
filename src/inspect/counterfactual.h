// Verifies a finding: applies the change that it names to a copy of the frame's commands, and retraces the pixel.
#pragma once

#include "inspect/pixel_trace.h"

namespace fragscope::inspect {

// An editable copy of the main camera's draws that produce fragments at one pixel. The surfaces that they sample keep
// their contents; PixelTracer::renderPixel handles changes to those. Each event parameter must belong to `trace`.
class Counterfactual {
 public:
  // Also copies the main draw `extraCommand`, which need not cover the pixel.
  Counterfactual(PixelTracer& tracer, const PixelTrace& trace, std::optional<size_t> extraCommand = {});

  // Returns the editable copy of a draw.
  frame::Draw& editDraw(size_t command);
  // Returns the editable render state of the draw of `event`.
  RenderState& editState(const PixelEvent& event) { return editDraw(event.fragment.commandIndex).state; }
  // Moves the draws of the object of `moved` that precede the draw of `anchor` to just after it.
  void moveObjectAfter(const PixelEvent& moved, const PixelEvent& anchor);
  // Inserts a copy of the draw of `event` before it, which writes only depth.
  void insertDepthPrepass(const PixelEvent& event);

  // Traces the pixel with the edits so far. The events are valid until the next call to any method.
  const std::vector<PixelEvent>& traceEvents();
  // Traces the pixel, and returns the event of the triangle and first sample of `event`; a culled one if there is none.
  const PixelEvent& retraceEvent(const PixelEvent& event);

 private:
  size_t findListIndex(size_t command) const;

  PixelTracer& tracer_;
  const PixelTrace& trace_;
  CommandList list_;
  std::vector<PixelEvent> events_;
  PixelEvent absentEvent_;
};

}  // namespace fragscope::inspect
