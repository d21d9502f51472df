// The semantics of the pure operations: their type signatures and constant folding.
#pragma once

#include <optional>
#include <span>

#include "ir/ir.h"

namespace fragscope::ir {

struct Signature {
  // The type of every operand.
  Type operand = Type::Void;
  Type result = Type::Void;
};

// Returns the operand and result types of `op`. Both are Void if they depend on the instruction (Select, Load).
Signature getSignature(Op op);

// Evaluates `op` on constant `operands` with 32-bit rounding. Returns nullopt if `op` reads any other state.
std::optional<uint32_t> foldOperation(Op op, const std::array<uint32_t, 4>& operands);

// Returns whether `op` takes screen-space derivatives, explicitly or to select a mip level.
constexpr bool takesDerivative(Op op) { return op == Op::Ddx || op == Op::Ddy || op == Op::Sample; }

// Returns the operands that the instruction's operation uses.
inline std::span<const Value> getOperands(const Instruction& instruction) {
  return {instruction.operands.data(), static_cast<size_t>(getOpInfo(instruction.op).operandCount)};
}

}  // namespace fragscope::ir
