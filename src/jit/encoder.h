// Encodes a Graph as a WebAssembly module that imports "e"."memory" and exports "run" and "prepare".
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace fragscope::jit {

class Graph;

struct Module {
  std::vector<uint8_t> bytes;
  // The size of the constant table, which `prepare` fills and `run` reads.
  uint32_t tableBytes = 0;
  // Whether the main loop was split by jit/loop_fission.h.
  bool usesLoopFission = false;
};

// Thrown when a kernel exceeds a size limit during generation or encoding.
struct KernelLimitError {
  // The limited resource, as a plural noun for the diagnostic.
  std::string_view resource;
  // How much of it the kernel needs, and the maximum.
  size_t amount = 0;
  int limit = 0;
  // The ir::Program::id of the kernel's program.
  uint32_t programId = 0;
};

// Removes dead nodes, allocates locals and encodes `graph`. `sharedMemory` must match the engine's memory. Throws
// KernelLimitError.
Module encodeModule(const Graph& graph, bool sharedMemory);

// Returns the bytes of `module` followed by a name section, which names its functions `kernelName`.run and
// `kernelName`.prepare, and the leading parameters of `run` by `runParameterNames`.
std::vector<uint8_t> addNameSection(const Module& module, std::string_view kernelName,
                                    std::span<const std::string_view> runParameterNames);

}  // namespace fragscope::jit
