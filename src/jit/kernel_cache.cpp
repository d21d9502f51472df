#include <algorithm>
#include <cassert>
#include <cstring>
#include <type_traits>

#include "jit/generators.h"
#include "jit/graph.h"
#include "jit/instantiate.h"
#include "jit/kernel.h"
#include "jit/shader_emitter.h"

namespace fragscope::jit {
namespace {

// Each entry is charged its module's size plus a fixed overhead for the WebAssembly engine's machine code and metadata.
constexpr size_t kBudgetBytes = 8 << 20;
constexpr size_t kOverheadBytes = 16 << 10;

// A cache key is the bytes of a kernel key followed by the program id, so its length identifies the key's type.
static_assert(sizeof(VertexKernelKey) != sizeof(CoverageKernelKey) &&
              sizeof(VertexKernelKey) != sizeof(FragmentKernelKey) &&
              sizeof(CoverageKernelKey) != sizeof(FragmentKernelKey));

template <typename Value>
Value readBytes(std::string_view bytes) {
  assert(bytes.size() == sizeof(Value) && "malformed cache key");
  Value value;
  std::memcpy(&value, bytes.data(), sizeof value);
  return value;
}

KernelKey readKernelKey(std::string_view bytes) {
  if (bytes.size() == sizeof(VertexKernelKey)) return readBytes<VertexKernelKey>(bytes);
  if (bytes.size() == sizeof(CoverageKernelKey)) return readBytes<CoverageKernelKey>(bytes);
  return readBytes<FragmentKernelKey>(bytes);
}

}  // namespace

Kernel::~Kernel() {
  if (prepareFunction_) releaseFunction(0, reinterpret_cast<uintptr_t>(prepareFunction_));
  for (int threadIndex = 0; threadIndex < kMaxThreads; ++threadIndex) {
    if (runFunctions_[threadIndex])
      releaseFunction(threadIndex, reinterpret_cast<uintptr_t>(runFunctions_[threadIndex]));
  }
}

RunFunction Kernel::instantiate(int threadIndex) {
  const ModuleFunctions functions = instantiateModule(threadIndex, module_.bytes);
  if (threadIndex == 0) prepareFunction_ = reinterpret_cast<decltype(prepareFunction_)>(functions.prepare);
  return runFunctions_[threadIndex] = reinterpret_cast<RunFunction>(functions.run);
}

void Kernel::prepare(void* table, const DrawInputs& inputs) {
  assert((table != nullptr || module_.tableBytes == 0) && "the kernel needs a constant table");
  if (!prepareFunction_) instantiate(0);
  prepareFunction_(table, &inputs, 0, 0, 0);
}

// `emit` returns false if there is no kernel for `key`; that result is cached too.
template <typename Key>
Kernel* KernelCache::findOrGenerate(uint32_t programId, const Key& key, const std::function<bool()>& emit) {
  static_assert(std::has_unique_object_representations_v<Key>);
  scratchKey_.assign(reinterpret_cast<const char*>(&key), sizeof key);
  scratchKey_.append(reinterpret_cast<const char*>(&programId), sizeof programId);
  auto found = entries_.find(scratchKey_);
  if (found == entries_.end()) {
    try {
      Graph graph;
      Entry entry{emit() ? std::make_unique<Kernel>(encodeModule(graph, isMemoryShared())) : nullptr};
      found = entries_.emplace(scratchKey_, std::move(entry)).first;
    } catch (KernelLimitError& error) {
      error.programId = programId;
      throw;
    }
  }
  found->second.lastUseEpoch = epoch_;
  return found->second.kernel.get();
}

Kernel& KernelCache::get(const ir::Program& program, const VertexKernelKey& key) {
  return *findOrGenerate(program.id, key, [&] {
    emitVertexKernel(program, key);
    return true;
  });
}

Kernel& KernelCache::get(const CoverageKernelKey& key) {
  return *findOrGenerate(0, key, [&] {
    emitCoverageKernel(key);
    return true;
  });
}

Kernel* KernelCache::get(const ir::Program& program, const FragmentKernelKey& key) {
  return findOrGenerate(program.id, key, [&] {
    if (key.mergesQuads && !canMergeQuads(program, key.samplers)) return false;
    emitFragmentKernel(program, key);
    return true;
  });
}

void KernelCache::trim() {
  const auto getCostBytes = [](const Entry& entry) {
    return (entry.kernel ? entry.kernel->module().bytes.size() : 0) + kOverheadBytes;
  };
  size_t totalBytes = 0;
  for (const auto& [key, entry] : entries_) totalBytes += getCostBytes(entry);
  while (totalBytes > kBudgetBytes) {
    const auto oldest =
        std::ranges::min_element(entries_, {}, [](const auto& item) { return item.second.lastUseEpoch; });
    if (oldest->second.lastUseEpoch == epoch_) break;
    totalBytes -= getCostBytes(oldest->second);
    entries_.erase(oldest);
  }
  ++epoch_;
}

void KernelCache::forEachKernel(const std::function<void(uint32_t, const KernelKey&, const Kernel&)>& visit) const {
  for (const auto& [cacheKey, entry] : entries_) {
    if (!entry.kernel) continue;
    const std::string_view bytes = cacheKey;
    const size_t keyBytes = bytes.size() - sizeof(uint32_t);
    visit(readBytes<uint32_t>(bytes.substr(keyBytes)), readKernelKey(bytes.substr(0, keyBytes)), *entry.kernel);
  }
}

}  // namespace fragscope::jit
