// Transcendental functions and format conversions that WebAssembly lacks. They are minimax polynomials built from
// IEEE 754 operations, so the results are bit-identical in every engine. The measured errors in transcendentals.cpp are
// maxima over every float of the stated range, against double precision.
#pragma once

#include "jit/simd_builder.h"

namespace fragscope::jit {

// Returns 2^x. Relative error below 3e-7 for x in [-126, 127].
Float4 exp2(Float4 x);
// Returns the base-2 logarithm. Relative error below 3e-7 for a normal `x`; a denormal gives -127 to -126.
Float4 log2(Float4 x);
// A cheaper log2 of a positive, normal `x`, for the LOD. Absolute error below 0.008.
Float4 approximateLog2(Float4 x);
// Absolute error below 3e-7 for |x| <= 10,000 radians. The result is always in [-1, 1], or NaN.
Float4 sin(Float4 x);
Float4 cos(Float4 x);

// Applies the sRGB transfer function to `linear`, in [0, 1]. Absolute error below 1e-5.
Float4 encodeSrgb(Float4 linear);
// Returns the linear value of an sRGB `byte` (0 to 255), by table lookup.
Float4 decodeSrgb(Int4 byte);

// Rounds `x` to the nearest half-precision value, ties to even.
Float4 roundToHalf(Float4 x);
// Returns the ULP of half precision at `x`.
Float4 computeHalfUlp(Float4 x);

// Replaces any NaN by 0x7FC00000. NaN bits differ between processors, so call this before they become observable.
Float4 canonicalizeNan(Float4 x);

}  // namespace fragscope::jit
