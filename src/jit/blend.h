// Blending and color writes (OpenGL ES 3.0 sections 4.1.7, 4.1.8 and 4.2.2).
#pragma once

#include "jit/keys.h"
#include "jit/simd_builder.h"

namespace fragscope::jit {

// Intermediate values for tracing. Dead code elimination removes those that are unused.
struct BlendResult {
  Color before;
  Color after;
  Color sourceFactor;
  Color destinationFactor;
};

// Emits code that blends `source` into the lanes `writeMask` of one sample of a quad of `tile`. `quadOffset` is
// Quad::byteOffset, whatever the `format`.
BlendResult emitBlend(const BlendKey& key, PixelFormat format, bool perturbed, Color source, Int4 writeMask,
                      Scalar tile, Scalar quadOffset, int sample);

}  // namespace fragscope::jit
