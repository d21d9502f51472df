// Records every fragment at one pixel of the main target, using the kernels that render the frame.
#pragma once

#include <optional>
#include <vector>

#include "inspect/buffer_views.h"
#include "inspect/effect_chains.h"
#include "inspect/frame_slice.h"

namespace fragscope::inspect {

// One triangle that covers the pixel. With MSAA, a triangle has one event for each distinct outcome among its samples.
struct PixelEvent {
  // The first sample's fragment. Its `command` indexes the full frame, not the slice.
  raster::Fragment fragment;
  const frame::Draw* draw = nullptr;
  std::vector<int> samples;
  // Indices of the events that wrote the depth and stencil values that it was tested against; nullopt for the clear.
  std::optional<size_t> depthWriter;
  std::optional<size_t> stencilWriter;
  // Index of the event that overwrote its last remaining sample; nullopt if any sample survives.
  std::optional<size_t> replacedBy;
  // The depth bias applied by Offset, in steps of the 24-bit depth buffer.
  int offsetSteps = 0;

  bool hasPassed() const { return fragment.outcome == raster::Outcome::Passed; }
  // Returns whether it contributes to the pixel's final color.
  bool isVisible() const;
};

// Returns whether two fragments come from the same triangle of the same draw and instance.
bool isSameTriangle(const raster::Fragment& a, const raster::Fragment& b);
// Returns whether a passing fragment of `draw` overwrites RGB regardless of the destination color.
bool replacesColor(const frame::Draw& draw);
// Returns whether `fragment` passed and either replaced or changed the pixel's RGB.
bool affectsColor(const frame::Draw& draw, const raster::Fragment& fragment);
// Returns a rank that increases with how far `fragment` progressed through the pipeline.
int rankFragmentProgress(const frame::Draw& draw, const raster::Fragment& fragment);

struct PixelTrace {
  // Pixel coordinates, with the origin at the bottom left.
  int x = 0;
  int y = 0;
  std::vector<PixelEvent> events;
  // The pixel's final values.
  Rgba color{};
  float depth = 1;
  uint8_t stencil = 0;
};

// Commands on the surfaces of a tracer's slice, each with the index of the full frame's command that it derives from.
struct CommandList {
  std::vector<frame::Command> commands;
  std::vector<size_t> commandIndices;
};

// Traces pixels of one frame. Surfaces that draws sample are rendered once, in full, on construction. The tracer needs
// exclusive use of `cpu`, and `frame` must outlive it.
class PixelTracer {
 public:
  PixelTracer(const frame::Frame& frame, raster::CpuBackend& cpu, Diagnostics& diagnostics);

  // Traces the pixel (`x`, `y`), which must be inside the main target. The origin is at the bottom left.
  PixelTrace tracePixel(int x, int y);
  // Reports the commands set in `commandMask` to `observer`, within `region`. Command indices refer to the full frame.
  void observeCommands(raster::Observer& observer, const std::vector<bool>& commandMask,
                       const std::optional<frame::Rect>& region);
  // Returns the events at (`x`, `y`) of executing `list` instead of the slice. Their draws point into `list`.
  std::vector<PixelEvent> traceCommands(CommandList& list, int x, int y);
  // Returns the final color at (`x`, `y`) of `editedFrame`, rendering every surface that it samples in full.
  Rgba renderPixel(const frame::Frame& editedFrame, int x, int y);

  const frame::Frame& frame() const { return frame_; }
  const FrameSlice& slice() const { return slice_; }
  const std::vector<EffectChain>& effectChains() const { return effectChains_; }
  // Holds each version that the slice samples, each effect chain's input and output, and the result of each effect.
  const SurfaceSnapshots& snapshots() const { return snapshots_; }
  // Reports to `observer` the draws that produce `version`, a surface version that some draw samples.
  void observeSurfaceWriters(SurfaceVersion version, raster::Observer& observer);

 private:
  std::vector<raster::Fragment> collectFragments(const std::vector<bool>& commandMask, int x, int y);
  void activateSlice();
  void measureOffsets(PixelTrace& trace);

  const frame::Frame& frame_;
  raster::CpuBackend& cpu_;
  Diagnostics& diagnostics_;
  std::vector<bool> mainDrawMask_;
  FrameSlice slice_;
  std::vector<EffectChain> effectChains_;
  SurfaceSnapshots snapshots_;
  bool isSliceActive_ = false;
};

}  // namespace fragscope::inspect
