#include "inspect/tracing.h"

#include <algorithm>

namespace fragscope::inspect {

std::vector<bool> findMainDraws(const frame::Frame& frame) {
  std::vector<bool> isMainDraw;
  for (const frame::Command& command : frame.commands) {
    const auto* draw = std::get_if<frame::Draw>(&command);
    isMainDraw.push_back(draw && std::ranges::contains(draw->target.colors, frame.cameraColor));
  }
  return isMainDraw;
}

void executeObserved(raster::CpuBackend& cpu, raster::Observer& observer, const std::vector<bool>& observed,
                     Diagnostics& diagnostics) {
  const ScopedOptions scope(cpu);
  for (size_t first = 0, end = 0; first < observed.size(); first = end) {
    while (end < observed.size() && observed[end] == observed[first]) ++end;
    cpu.options.observer = observed[first] ? &observer : nullptr;
    cpu.executeCommands(first, end, diagnostics);
  }
}

void renderObserved(const frame::Frame& frame, raster::CpuBackend& cpu, raster::Observer& observer,
                    const std::vector<bool>& observed, Diagnostics& diagnostics) {
  cpu.beginFrame(frame);
  executeObserved(cpu, observer, observed, diagnostics);
}

}  // namespace fragscope::inspect
