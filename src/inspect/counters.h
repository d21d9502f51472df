// Per-draw work counters. They model a classic early-Z GPU, so they do not depend on the rasterizer's optimizations.
#pragma once

#include <cstdint>
#include <vector>

#include "raster/cpu_backend.h"

namespace fragscope::inspect {

// rasterized = rejectedEarly + shaded, and shaded = discarded + rejectedLate + written.
struct DrawCounters {
  raster::TriangleCounts triangles;
  uint64_t rasterized = 0;
  uint64_t rejectedEarly = 0;
  uint64_t shaded = 0;
  uint64_t discarded = 0;
  uint64_t rejectedLate = 0;
  uint64_t written = 0;
};

// Renders `frame` on `cpu` and returns one entry for each command; clears and copies count zero. The rendered surfaces
// remain readable from `cpu`.
std::vector<DrawCounters> countFrameWork(const frame::Frame& frame, raster::CpuBackend& cpu, Diagnostics& diagnostics);
// Renders `frame` up to and including the draw `command`, and returns the counters of that draw.
DrawCounters countDrawWork(const frame::Frame& frame, size_t command, raster::CpuBackend& cpu,
                           Diagnostics& diagnostics);

// Totals over the draws of the scene's objects, excluding the sky, props and effects.
struct Stats {
  uint64_t draws = 0;
  uint64_t triangles = 0;
  uint64_t fragments = 0;
  uint64_t written = 0;
};

// Sums `counters`, the result of countFrameWork, over the draws whose role is Object.
Stats computeStats(const frame::Frame& frame, const std::vector<DrawCounters>& counters);

// Executes the first `commandCount` commands and returns the shaded fragment count of each pixel of the main target,
// top row first.
std::vector<uint32_t> countOverdraw(const frame::Frame& frame, raster::CpuBackend& cpu, Diagnostics& diagnostics,
                                    size_t commandCount = SIZE_MAX);
// As above, for the draws set in `commandMask`. Their targets must have the size of `surface`.
std::vector<uint32_t> countOverdraw(const frame::Frame& frame, const frame::Surface& surface,
                                    const std::vector<bool>& commandMask, raster::CpuBackend& cpu,
                                    Diagnostics& diagnostics);

}  // namespace fragscope::inspect
