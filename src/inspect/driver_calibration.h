// Measures a driver's rasterization rules with a calibration draw. Queried values are unreliable: Chromium reports
// 4 subpixel bits for drivers that use 8.
#pragma once

#include <string>

#include "raster/cpu_backend.h"

namespace fragscope::inspect {

// Returns the rules (subpixel bits, fill rule, derivatives, interpolation, MSAA depth) with which `cpu` best
// reproduces the calibration draw on `gpu`. Replaces the current frame of both back ends.
raster::RasterizationRules calibrateDriver(frame::Backend& gpu, raster::CpuBackend& cpu, Diagnostics& diagnostics);

// Returns the fill rule's name in screen orientation, such as "top-left".
std::string formatFillRule(const raster::RasterizationRules& rules);

}  // namespace fragscope::inspect
