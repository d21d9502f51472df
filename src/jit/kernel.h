// Callable generated kernels, and their cache.
#pragma once

#include <cassert>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "ir/ir.h"
#include "jit/encoder.h"
#include "jit/keys.h"

namespace fragscope::jit {

inline constexpr int kMaxThreads = 64;

// The last three arguments are integers or addresses; jit/keys.h lists them for each kind of kernel.
using RunFunction = uintptr_t (*)(const void* table, Workspace* workspace, uintptr_t, uintptr_t, uintptr_t);

// A compiled kernel, owned by thread 0. Threads share memory but not function tables, so each thread instantiates the
// module on first use.
class Kernel {
 public:
  explicit Kernel(Module module) : module_(std::move(module)) {}
  ~Kernel();
  Kernel(const Kernel&) = delete;
  Kernel& operator=(const Kernel&) = delete;

  const Module& module() const { return module_; }

  // Fills the constant `table` (Module::tableBytes long) from `inputs`. Call on thread 0.
  void prepare(void* table, const DrawInputs& inputs);

  // Returns the `run` function. `threadIndex` must be that of the calling thread.
  RunFunction getRunFunction(int threadIndex) {
    assert(threadIndex >= 0 && threadIndex < kMaxThreads && "thread index out of range");
    return runFunctions_[threadIndex] ? runFunctions_[threadIndex] : instantiate(threadIndex);
  }

 private:
  RunFunction instantiate(int threadIndex);

  Module module_;
  std::array<RunFunction, kMaxThreads> runFunctions_{};
  void (*prepareFunction_)(void* table, const DrawInputs*, uintptr_t, uintptr_t, uintptr_t) = nullptr;
};

// A least-recently-used cache of kernels, keyed by program id and kernel key. Use on thread 0 only.
class KernelCache {
 public:
  // Each returns the kernel for `key`, generating it on a miss; it is valid until the next trim. Throws
  // KernelLimitError.
  Kernel& get(const ir::Program& program, const VertexKernelKey& key);
  Kernel& get(const CoverageKernelKey& key);
  // Returns null if `key.mergesQuads` is set and canMergeQuads rejects `program`.
  Kernel* get(const ir::Program& program, const FragmentKernelKey& key);

  // Evicts the least recently used kernels until the cache fits its budget. Kernels used since the last trim stay.
  void trim();

  // Calls `visit` for each cached kernel, in unspecified order. `programId` is 0 for a coverage kernel.
  void forEachKernel(
      const std::function<void(uint32_t programId, const KernelKey& key, const Kernel& kernel)>& visit) const;

 private:
  struct Entry {
    std::unique_ptr<Kernel> kernel;
    uint32_t lastUseEpoch = 0;
  };

  template <typename Key>
  Kernel* findOrGenerate(uint32_t programId, const Key& key, const std::function<bool()>& emit);

  std::unordered_map<std::string, Entry> entries_;
  std::string scratchKey_;
  uint32_t epoch_ = 0;
};

}  // namespace fragscope::jit
