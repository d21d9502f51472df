// Compiles and instantiates WebAssembly modules through the JavaScript host. A function is identified by its index in
// the calling thread's function table.
#pragma once

#include <cstdint>
#include <span>

namespace fragscope::jit {

struct ModuleFunctions {
  uintptr_t run = 0;
  // Set only on thread 0.
  uintptr_t prepare = 0;
};

// Returns whether the engine was linked with shared memory.
bool isMemoryShared();

// Instantiates the module `bytes` and adds its exports to the table. `threadIndex` must be that of the calling thread.
ModuleFunctions instantiateModule(int threadIndex, std::span<const uint8_t> bytes);

// Schedules `function` for removal at the next instantiateModule on thread `threadIndex`. Call on thread 0 while the
// worker threads are idle.
void releaseFunction(int threadIndex, uintptr_t function);

}  // namespace fragscope::jit
