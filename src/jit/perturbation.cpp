#include "jit/perturbation.h"

#include <cassert>
#include <cstddef>

namespace fragscope::jit {

Float4 loadPerturbation(uint32_t offset) {
  assert(offset % 4 == 0 && offset < sizeof(KernelPerturbation) && "offset must be that of a field");
  return Float4(loadSplat(getDrawInputs(), offsetof(DrawInputs, perturbation) + offset));
}

Float4 applySeededSign(Float4 error, Float4 hashInput) {
  // A xorshift-multiply hash, of which only the top bit is used. The constants are arbitrary.
  const Int4 seed = Int4(loadPerturbation(offsetof(KernelPerturbation, arithmeticSeed))) * 0x2C1B3C6D;
  return multiplyBySign(error, Float4((Int4(hashInput) ^ (Int4(hashInput) >> 11)) * seed));
}

}  // namespace fragscope::jit
