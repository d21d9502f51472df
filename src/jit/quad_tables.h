// Lookup tables of per-lane constants, which are cheaper to load than to compute.
#pragma once

#include "jit/simd_builder.h"

namespace fragscope::jit {

// Return each lane's x or y within the tile. The argument is the quad's column or row index times kQuadBytes.
Float4 loadPixelX(Scalar columnBytes);
Float4 loadPixelY(Scalar rowBytes);

// Returns the lane mask whose lane n is bit n of `bits` (0 to 15); the inverse of moveMask.
Int4 expandBitmask(Scalar bits);

}  // namespace fragscope::jit
