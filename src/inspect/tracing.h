// Helpers for executing a frame on the CPU back end with a fragment observer.
#pragma once

#include <cassert>
#include <utility>
#include <vector>

#include "raster/cpu_backend.h"

namespace fragscope::inspect {

// Returns the command at index `command`, which must be a draw.
inline const frame::Draw& getDraw(const frame::Frame& frame, size_t command) {
  assert(command < frame.commands.size() && std::holds_alternative<frame::Draw>(frame.commands[command]) &&
         "the command must be a draw");
  return *std::get_if<frame::Draw>(&frame.commands[command]);
}

// Returns the first attachment of `target`, which determines its size and sample count.
inline frame::SurfaceId getFirstSurface(const frame::RenderTarget& target) {
  return target.colors.empty() ? target.depth : target.colors.front();
}

// Returns the front or back stencil state, according to the facing of `fragment`.
inline const StencilFace& getStencilFace(const frame::Draw& draw, const raster::Fragment& fragment) {
  return fragment.frontFacing ? draw.state.stencil.front : draw.state.stencil.back;
}

// Returns whether `state` has a nonzero depth bias.
inline bool hasOffset(const RenderState& state) { return state.offsetFactor != 0 || state.offsetUnits != 0; }

// Returns the index of the pixel of `fragment` in a row-major image of `surface` whose first row is the top.
inline size_t getTopDownPixelIndex(const frame::Surface& surface, const raster::Fragment& fragment) {
  assert(fragment.x >= 0 && fragment.x < surface.width && fragment.y >= 0 && fragment.y < surface.height &&
         "the fragment must be inside the surface");
  return static_cast<size_t>(surface.height - 1 - fragment.y) * surface.width + fragment.x;
}

// Returns, for each command, whether it is a draw into the main camera's color surface, alone or in a G-buffer.
std::vector<bool> findMainDraws(const frame::Frame& frame);

// Restores the back end's options on scope exit.
class ScopedOptions {
 public:
  explicit ScopedOptions(raster::CpuBackend& cpu) : cpu_(cpu), saved_(cpu.options) {}
  ScopedOptions(const ScopedOptions&) = delete;
  ~ScopedOptions() { cpu_.options = std::move(saved_); }

 private:
  raster::CpuBackend& cpu_;
  raster::Options saved_;
};

// Executes the first observed.size() commands. Those set in `observed` are reported to `observer`; the rest are not
// instrumented. The frame must have been begun on `cpu`.
void executeObserved(raster::CpuBackend& cpu, raster::Observer& observer, const std::vector<bool>& observed,
                     Diagnostics& diagnostics);
// Begins `frame` on `cpu`, then calls executeObserved.
void renderObserved(const frame::Frame& frame, raster::CpuBackend& cpu, raster::Observer& observer,
                    const std::vector<bool>& observed, Diagnostics& diagnostics);

}  // namespace fragscope::inspect
