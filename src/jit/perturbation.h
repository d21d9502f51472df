// Access to DrawInputs::perturbation from perturbed kernels.
#pragma once

#include "jit/abi.h"
#include "jit/simd_builder.h"

namespace fragscope::jit {

// Loads the field at byte `offset` of DrawInputs::perturbation.
Float4 loadPerturbation(uint32_t offset);

// Returns `error` with a pseudorandom sign, from a hash of `hashInput` and the seed. Seed 0 leaves it unchanged.
Float4 applySeededSign(Float4 error, Float4 hashInput);

}  // namespace fragscope::jit
