// Splits a frame at render-to-texture dependencies, so that each slice can be replayed on snapshots of its inputs.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "raster/cpu_backend.h"

namespace fragscope::inspect {

// Identifies the contents of `surface` after commands [0, end) have executed.
struct SurfaceVersion {
  size_t end = 0;
  frame::SurfaceId surface = frame::kNoSurface;
  auto operator<=>(const SurfaceVersion&) const = default;
};

using SurfaceSnapshots = std::map<SurfaceVersion, Image>;

// Returns the surfaces that `command` may write: color targets first, then depth.
std::vector<frame::SurfaceId> getWrittenSurfaces(const frame::Command& command);

// Returns the version of `surface` that `command` reads. Its `end` is 0 if no earlier command writes the surface.
SurfaceVersion findVersionBefore(const frame::Frame& frame, size_t command, frame::SurfaceId surface);

// Executes `frame` as far as needed to snapshot every version that a draw samples, and each of `finalSurfaces`, whose
// versions end at commands.size(), and each of `extraVersions`.
SurfaceSnapshots captureSnapshots(const frame::Frame& frame, std::span<const frame::SurfaceId> finalSurfaces,
                                  frame::Backend& backend, Diagnostics& diagnostics,
                                  std::span<const SurfaceVersion> extraVersions = {});

// Returns the number of commands that must execute to complete every surface version that a draw samples.
size_t countCommandsBeforeSampling(const frame::Frame& frame);

// Returns the frame that executes only the first `commandCount` commands. If that leaves the final surfaces incomplete,
// its result is the main camera's render target, which may be multisampled or HDR, and is always cleared.
frame::Frame truncateFrame(const frame::Frame& frame, size_t commandCount);

// A standalone frame with only the commands that contribute to some surfaces other than through texture sampling.
struct FrameSlice {
  frame::Frame frame;
  // The index of each of its commands in the full frame, ascending.
  std::vector<size_t> commandIndices;
  // The slice's ids of the requested surfaces, in request order.
  std::vector<frame::SurfaceId> results;
  // The slice's read-only surface for each sampled version.
  std::map<SurfaceVersion, frame::SurfaceId> inputs;
};

// Returns the slice of commands [0, `end`) that produces `results`. It also includes the commands set in
// `requiredCommands`, with their dependencies.
FrameSlice sliceFrame(const frame::Frame& frame, size_t end, std::span<const frame::SurfaceId> results,
                      const std::vector<bool>& requiredCommands = {});

// Begins `slice` on `cpu` and uploads its inputs from `snapshots`. The slice can then be executed repeatedly.
void beginSlice(const FrameSlice& slice, const SurfaceSnapshots& snapshots, raster::CpuBackend& cpu);

}  // namespace fragscope::inspect
