// Compares a GPU's frame with the CPU's and attributes a cause to each mismatching pixel. A cause is accepted only if
// CPU re-runs, perturbed within the tolerances that GLES allows, bracket the GPU's value. Rows are top-down.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "inspect/buffer_views.h"
#include "inspect/perturbations.h"

namespace fragscope::inspect {

// Indexed by Cause.
inline constexpr auto kCauseColors = std::to_array<Rgba>({{0, 0, 0, 255},
                                                          {150, 150, 160, 255},
                                                          {52, 96, 190, 255},
                                                          {0, 178, 130, 255},
                                                          {170, 120, 230, 255},
                                                          {245, 220, 70, 255},
                                                          {100, 210, 250, 255},
                                                          {255, 48, 48, 255}});

// Pixel counts, indexed by Cause.
using CauseCounts = std::array<uint32_t, kCauseNames.size()>;
// Returns the histogram of `causes`.
CauseCounts countCauses(const std::vector<Cause>& causes);

struct UnexplainedPixel {
  std::string target;
  Buffer buffer = Buffer::Color;
  int x = 0;
  int y = 0;
  // Stored channel values: bytes, floats, or 24-bit depth integers.
  std::vector<float> cpu;
  std::vector<float> gpu;
};

struct Comparison {
  // The CPU's final surfaces, rendered with the driver's rasterization rules.
  Image color;
  Image depth;
  // Per-pixel causes, indexed by Buffer.
  std::array<std::vector<Cause>, kBufferNames.size()> causes;
  // Per pixel: Unexplained if it is unexplained in any buffer, otherwise the cause in the first buffer that differs.
  std::vector<Cause> overallCauses;
  // Pixels in which some RGBA byte differs by more than 2.
  uint32_t largeColorDifferenceCount = 0;
  // In units of 1/255.
  int maxColorDifference = 0;

  // An intermediate surface that a draw samples. Its explained mismatches propagate to later draws, where they are
  // classified as Inherited. Unexplained ones do not propagate, so the pixels that they affect are unexplained too.
  struct Target {
    std::string name;
    CauseCounts causeCounts{};
  };
  std::vector<Target> targets;
  // At most the first 8 unexplained pixels.
  std::vector<UnexplainedPixel> examples;
};

// Renders `frame` on `cpu` and classifies every mismatch. `gpu` must come from captureSnapshots with frame.color and
// frame.depth as the final surfaces; `driverRules` is the result of calibrateDriver.
Comparison compareWithGpu(const frame::Frame& frame, SurfaceSnapshots gpu,
                          const raster::RasterizationRules& driverRules, raster::CpuBackend& cpu,
                          Diagnostics& diagnostics);

// Returns a dimmed view of `buffer` with each mismatching pixel in the color of its cause.
RgbaImage makeDifferenceImage(const frame::Frame& frame, const Comparison& comparison, Buffer buffer);

}  // namespace fragscope::inspect
