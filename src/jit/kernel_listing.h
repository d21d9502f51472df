// Named copies of cached kernels, for disassembly by tools/dump-kernels.mjs.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "jit/kernel.h"

namespace fragscope::jit {

struct KernelListing {
  // The program, the kind of kernel and the features of its key: "Unlit/Color.pass0.fragment.blend.fission".
  std::string name;
  // The kernel's module, followed by a name section for its two functions and their parameters.
  std::vector<uint8_t> moduleBytes;
};

// Returns every kernel of `cache`, sorted by name. `programNames` is keyed by ir::Program::id; a kernel whose program
// is not in it, such as a coverage kernel, has no program in its name.
std::vector<KernelListing> listKernels(const KernelCache& cache, const std::map<uint32_t, std::string>& programNames);

}  // namespace fragscope::jit
