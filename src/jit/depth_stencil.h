// The stencil and depth tests (OpenGL ES 3.0 sections 4.1.4 and 4.1.5), for both early and late testing.
#pragma once

#include "jit/keys.h"
#include "jit/simd_builder.h"

namespace fragscope::jit {

struct DepthStencilResult {
  // The result of each test by itself, regardless of coverage and of the other test.
  Int4 stencilPassed;
  Int4 depthPassed;
  // The covered lanes that passed both.
  Int4 passed;
  // The packed D24S8 pixels.
  Int4 before;
  Int4 after;
};

// Evaluates the PlaneEquation at byte `planeOffset` of `interpolants`, at tile pixel (x, y).
Float4 evaluatePlane(const StructPointer& interpolants, uint32_t planeOffset, Float4 x, Float4 y);

// Returns the triangle's depth at `sample` of tile pixel (x, y), in depth buffer units.
Float4 interpolateSampleDepth(const StructPointer& interpolants, Float4 x, Float4 y, int sampleCount, int sample,
                              bool perturbed);

// Clamps `depth` to [0, kMaxDepthValue] and rounds it to nearest even. NaN gives 0.
Int4 quantizeDepth(Float4 depth);

// Emits the tests of one sample of a quad against the D24S8 pixels at `address` + `offset`, and the writes to them.
DepthStencilResult emitDepthStencilTest(const DepthStencilKey& key, bool perturbed, Int4 coverageMask, Int4 depth,
                                        Scalar address, uint32_t offset);

}  // namespace fragscope::jit
