// Code generation for the IR's pure arithmetic operations.
#pragma once

#include <array>

#include "ir/ir.h"
#include "jit/simd_builder.h"

namespace fragscope::jit {

// Emits `op`, which must be a pure operation on `operands` alone.
NodeRef emitArithmetic(ir::Op op, const std::array<NodeRef, 4>& operands);

// Returns `result` plus the error that GLSL ES permits for `op`, scaled by KernelPerturbation::arithmeticError.
// `instructionId` and the seed determine the sign.
NodeRef addArithmeticError(ir::Op op, NodeRef result, NodeRef firstOperand, uint32_t instructionId);

}  // namespace fragscope::jit
