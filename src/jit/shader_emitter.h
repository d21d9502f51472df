// Translates an IR function to SIMD code, one invocation per lane. Divergent control flow uses an execution mask. A
// branch is skipped when its mask is zero.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "ir/ir.h"
#include "jit/keys.h"
#include "jit/simd_builder.h"

namespace fragscope::jit {

// Where a value is evaluated: at each lane's pixel, or at lane 0, 1 or 2 of its quad, for coarse derivatives.
enum class QuadPosition : uint8_t { Current, Origin, Right, Above };

struct ShaderInvocation {
  const ir::Program& program;
  const ir::Function& function;
  const SamplerKeys& samplers;
  // Emits the input `slot` at `position`.
  std::function<NodeRef(uint32_t slot, QuadPosition position)> emitInput;
  // The lanes whose outputs are used. The others are helper lanes, which run only for derivatives.
  Int4 activeLaneMask;
  // The branch target for when all active lanes have been discarded; nullopt disables the early exit.
  std::optional<Label> allDiscardedLabel;
  // Lanes may belong to different triangles, so derivative operands are recomputed from the inputs.
  bool mergesQuads = false;
  bool fineDerivatives = false;
  bool perturbed = false;
};

struct ShaderOutputs {
  // Indexed by output slot; nullopt if the shader does not write it.
  std::array<std::optional<NodeRef>, ir::slot::kLoopBudgetExceeded + 1> slots;
  // The lanes that were not discarded.
  Int4 liveMask;

  // Returns the output `slot`, or 0 if the shader does not write it.
  Float4 operator[](uint32_t slot) const { return slots[slot] ? Float4(*slots[slot]) : 0.0F; }
};

// Emits `invocation.function`. If an active lane exceeds the loop budget, the emitted code sets
// Workspace::loopBudgetExceeded and returns from the kernel.
ShaderOutputs emitShader(const ShaderInvocation& invocation);

// Returns whether every derivative operand of the fragment shader is pure and cheap enough to recompute per lane.
bool canMergeQuads(const ir::Program& program, const SamplerKeys& samplers);

// Returns the size that Workspace::localArrays must have for `function`.
uint32_t getLocalArrayBytes(const ir::Function& function);

}  // namespace fragscope::jit
