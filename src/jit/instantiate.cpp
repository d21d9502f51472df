#include "jit/instantiate.h"

#include <emscripten.h>
#include <emscripten/threading.h>

#include <array>
#include <vector>

#include "jit/kernel.h"

// clang-format off
EM_JS_DEPS(fragscopeJit, "$addFunction,$removeFunction");

EM_JS(uintptr_t, fragscopeInstantiate, (const uint8_t* bytes, size_t size, uintptr_t* prepare), {
  const code = new Uint8Array(wasmMemory.buffer, bytes >>> 0, size).slice();
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(code), { "e": { "memory": wasmMemory } });
  if (prepare) new Uint32Array(wasmMemory.buffer, prepare >>> 0, 1)[0] = addFunction(exports["prepare"]);
  return addFunction(exports["run"]);
});

EM_JS(void, fragscopeRemoveFunction, (uintptr_t index), { removeFunction(index); });
// clang-format on

namespace fragscope::jit {
namespace {

// The lists are never destroyed, because kernels with static storage duration release their functions at exit.
std::vector<uintptr_t>& getReleasedFunctions(int threadIndex) {
  static auto& released = *new std::array<std::vector<uintptr_t>, kMaxThreads>;
  return released[threadIndex];
}

}  // namespace

bool isMemoryShared() { return emscripten_has_threading_support(); }

ModuleFunctions instantiateModule(int threadIndex, std::span<const uint8_t> bytes) {
  for (const uintptr_t function : getReleasedFunctions(threadIndex)) fragscopeRemoveFunction(function);
  getReleasedFunctions(threadIndex).clear();
  ModuleFunctions functions;
  functions.run = fragscopeInstantiate(bytes.data(), bytes.size(), threadIndex == 0 ? &functions.prepare : nullptr);
  return functions;
}

void releaseFunction(int threadIndex, uintptr_t function) { getReleasedFunctions(threadIndex).push_back(function); }

}  // namespace fragscope::jit
