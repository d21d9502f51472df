// Settings of the CPU back end.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>

#include "frame/frame.h"
#include "raster/observer.h"

namespace fragscope::raster {

// Implementation-defined behavior of OpenGL ES, on which conforming drivers differ. The defaults define the CPU back
// end's output; a comparison sets the rules of the driver under test.
struct RasterizationRules {
  // Vertices snap to a grid of 2^-subpixelBits pixels; 4 to 8.
  int subpixelBits = 8;
  // The fill rule for a sample exactly on an edge. The default is the top-left rule; each flag mirrors one axis.
  bool includesRightEdges = false;
  bool includesBottomEdges = false;
  // ddx and ddy use each pixel's row and column of the quad (fine), rather than the first row and column (coarse).
  bool fineDerivatives = false;
  // With MSAA, interpolates each sample's depth at its position mirrored in x about the pixel center.
  bool mirrorsSampleDepth = false;
  // Computes the plane equations from the vertex positions before subpixel snapping.
  bool interpolatesUnsnapped = false;
  // The index of the sample that AlphaToMask covers first; the others follow cyclically.
  uint32_t alphaToCoverageRotation = 0;
  // The lane of each quad, 0 to 3, whose differences give the LOD. Requires Options::disableFastPaths if nonzero.
  uint32_t lodReferenceLane = 0;
};

// Numerical errors to inject, which a comparison uses to bound the results of a driver with other precision. The
// default injects none.
struct Perturbation {
  // Moves triangle edges outward (inward if negative), in subpixel steps. Interpolation is unaffected.
  float edgeDilation = 0;
  // Offsets the position at which depth and varyings are interpolated, in pixels. Coverage is unaffected.
  std::array<float, 2> interpolationShift{};
  // Added to each fragment's depth, in units of the 24-bit depth buffer.
  int depthBias = 0;
  // Added to each fragment's depth for the depth test but not the write, in units of the 24-bit depth buffer.
  int depthTestBias = 0;
  // Added to the number of samples that AlphaToMask covers, before rounding; -0.5 to 0.5. With a nonzero
  // `arithmeticSeed`, its sign varies per fragment.
  float alphaToCoverageBias = 0;
  // Added to every implicit LOD.
  float mipBias = 0;
  // Added to every texture coordinate, in texels of the sampled level.
  std::array<float, 2> texelShift{};
  // Added to every filtered channel of an 8-bit texture, in units of 1/255. With a nonzero `arithmeticSeed`, its sign
  // varies per lookup.
  float filterBias = 0;
  // Added to every color before it is quantized to the target's format, in ULPs of that format.
  float roundingBias = 0;
  // Each inexact fragment shader operation gets this multiple of its GLSL ES error bound added to its result. For seed
  // 0 all errors have the sign of `arithmeticError`; other seeds give each operation a pseudorandom sign.
  float arithmeticError = 0;
  uint32_t arithmeticSeed = 0;
};

struct Options {
  RasterizationRules rules;
  Perturbation perturbation;
  // An additional scissor rectangle for all draws. Limits the cost of tracing or re-rendering a few pixels.
  std::optional<frame::Rect> region;
  // Receives every triangle count and fragment, in order; may be null. Tracing is slower but gives the same image.
  Observer* observer = nullptr;
  // Selects the reference path, against which the fast paths (raster/counters.h) are tested.
  bool disableFastPaths = false;
  // Polled between jobs. Once it returns true, `executeCommands` returns and leaves the surfaces incomplete.
  std::function<bool()> isCanceled;
};

}  // namespace fragscope::raster
