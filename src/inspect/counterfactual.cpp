#include "inspect/counterfactual.h"

#include <algorithm>
#include <cassert>

#include "inspect/tracing.h"

namespace fragscope::inspect {

Counterfactual::Counterfactual(PixelTracer& tracer, const PixelTrace& trace, std::optional<size_t> extraCommand)
    : tracer_(tracer), trace_(trace) {
  std::vector<bool> isOmitted = findMainDraws(tracer.frame());
  size_t lastCommand = extraCommand.value_or(0);
  if (extraCommand) isOmitted[*extraCommand] = false;
  for (const PixelEvent& event : trace.events) {
    if (event.fragment.outcome == raster::Outcome::Culled) continue;
    isOmitted[event.fragment.commandIndex] = false;
    lastCommand = std::max(lastCommand, event.fragment.commandIndex);
  }
  const FrameSlice& slice = tracer.slice();
  for (size_t index = 0; index < slice.commandIndices.size() && slice.commandIndices[index] <= lastCommand; ++index) {
    if (isOmitted[slice.commandIndices[index]]) continue;
    list_.commands.push_back(slice.frame.commands[index]);
    list_.commandIndices.push_back(slice.commandIndices[index]);
  }
}

size_t Counterfactual::findListIndex(size_t command) const {
  const auto found = std::ranges::find(list_.commandIndices, command);
  assert(found != list_.commandIndices.end() && "only a draw with a fragment at the pixel can be edited");
  return found - list_.commandIndices.begin();
}

frame::Draw& Counterfactual::editDraw(size_t command) {
  return *std::get_if<frame::Draw>(&list_.commands[findListIndex(command)]);
}

void Counterfactual::moveObjectAfter(const PixelEvent& moved, const PixelEvent& anchor) {
  const size_t anchorIndex = findListIndex(anchor.fragment.commandIndex);
  // Iterating backward and inserting directly after the anchor preserves the order of the moved draws.
  for (size_t index = anchorIndex, destination = anchorIndex; index-- > 0;) {
    const auto* draw = std::get_if<frame::Draw>(&list_.commands[index]);
    if (!draw || draw->label.objectIndex != moved.draw->label.objectIndex) continue;
    for (size_t current = index; current < destination; ++current) {
      std::swap(list_.commands[current], list_.commands[current + 1]);
      std::swap(list_.commandIndices[current], list_.commandIndices[current + 1]);
    }
    --destination;
  }
}

void Counterfactual::insertDepthPrepass(const PixelEvent& event) {
  const auto index = static_cast<ptrdiff_t>(findListIndex(event.fragment.commandIndex));
  frame::Command prepass = list_.commands[index];
  RenderState& state = std::get_if<frame::Draw>(&prepass)->state;
  state.colorMask = state.stencil.writeMask = 0;
  state.zWrite = true;
  list_.commands.insert(list_.commands.begin() + index, std::move(prepass));
  list_.commandIndices.insert(list_.commandIndices.begin() + index, event.fragment.commandIndex);
}

const std::vector<PixelEvent>& Counterfactual::traceEvents() {
  return events_ = tracer_.traceCommands(list_, trace_.x, trace_.y);
}

const PixelEvent& Counterfactual::retraceEvent(const PixelEvent& event) {
  for (const PixelEvent& retraced : traceEvents()) {
    if (isSameTriangle(retraced.fragment, event.fragment) &&
        std::ranges::contains(retraced.samples, event.fragment.sample)) {
      return retraced;
    }
  }
  absentEvent_ = {.fragment = {.outcome = raster::Outcome::Culled}, .draw = event.draw};
  return absentEvent_;
}

}  // namespace fragscope::inspect
