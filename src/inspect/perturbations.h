// Models a conforming driver's tolerances as perturbed runs of the CPU back end. docs/comparison.md justifies each.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "inspect/frame_slice.h"

namespace fragscope::inspect {

// Why a pixel differs. Rounding through DepthTie are tried in declaration order.
enum class Cause : uint8_t {
  Same,
  Inherited,
  Rounding,
  TextureFiltering,
  ShaderPrecision,
  Coverage,
  DepthTie,
  Unexplained
};
inline constexpr auto kCauseNames = std::to_array<std::string_view>(
    {"same", "inherited", "rounding", "texture filtering", "shader precision", "coverage", "depth tie", "unexplained"});

struct Perturbation {
  Cause cause = Cause::Rounding;
  raster::RasterizationRules rules;
  raster::Perturbation errors;
  // Multiplies the factor and the units of every Offset.
  std::array<float, 2> offsetScale{1, 1};
  // When nonzero, seeds the sign of a depth bias for each invariance group. The passes that compute identical positions
  // for one object form a group, because a driver must give them equal depths.
  uint32_t depthTieSeed = 0;
  // Replacement programs, keyed by the original.
  std::map<const ir::Program*, std::shared_ptr<const ir::Program>> programOverrides;
};

// Runs whose combined results may bracket a GPU's value. Each applies the tolerances of its own cause, and may also
// apply those of earlier causes.
using PerturbationSeries = std::vector<Perturbation>;

// Returns runs that apply one tolerance at a time, omitting those that cannot affect `frame`.
PerturbationSeries makeSinglePerturbations(const frame::Frame& frame, const raster::RasterizationRules& driverRules);
// Returns runs that interpolate between vertices snapped before clipping.
PerturbationSeries makeEarlySnappingPerturbations(const frame::Frame& frame,
                                                  const raster::RasterizationRules& driverRules);
// Returns runs that vary which samples AlphaToMask covers, and how each fragment's sample count is rounded.
PerturbationSeries makeSampleMaskPerturbations(const frame::Frame& frame,
                                               const raster::RasterizationRules& driverRules);
// Returns runs that set results which GLSL ES leaves undefined to their extreme values.
PerturbationSeries makeUndefinedValuePerturbations(const frame::Frame& frame,
                                                   const raster::RasterizationRules& driverRules);
// Returns runs that combine tolerances pseudo-randomly, seeded by `round`.
PerturbationSeries makeMixedPerturbations(const frame::Frame& frame, const raster::RasterizationRules& driverRules,
                                          uint32_t round);

// Executes `slice` under `perturbation`. Requires beginSlice on `cpu`. Modifies the slice's draws and restores them.
void executePerturbed(FrameSlice& slice, const Perturbation& perturbation, raster::CpuBackend& cpu,
                      Diagnostics& diagnostics);

}  // namespace fragscope::inspect
