// Constant folding and algebraic identities. All are exact except two that GPU shader compilers also apply: x + 0 = x
// ignores the sign of zero, and x * 0 = 0 ignores infinity and NaN.
#include <bit>
#include <cmath>

#include "ir/builder.h"
#include "ir/operations.h"

namespace fragscope::ir {
namespace {

bool isCommutative(Op op) {
  switch (op) {
    case Op::FAdd:
    case Op::FMul:
    case Op::FEqual:
    case Op::FNotEqual:
    case Op::IAdd:
    case Op::IMul:
    case Op::IAnd:
    case Op::IOr:
    case Op::IXor:
    case Op::SMin:
    case Op::SMax:
    case Op::IEqual:
    case Op::And:
    case Op::Or:
    case Op::Xor: return true;
    default: return false;
  }
}

// Folds if every operand is constant, or if all but one are and that one is a Select between two constants.
Value foldConstants(Builder& builder, const Instruction& instruction) {
  std::array<uint32_t, 4> ifTrue{};
  std::array<uint32_t, 4> ifFalse{};
  Value condition = kNoValue;
  const std::span<const Value> operands = getOperands(instruction);
  for (size_t i = 0; i < operands.size(); ++i) {
    const Instruction& operand = builder.getInstruction(operands[i]);
    if (operand.op == Op::Const) {
      ifTrue[i] = ifFalse[i] = operand.immediate;
      continue;
    }
    if (operand.op != Op::Select || condition != kNoValue) return kNoValue;
    if (instruction.op == Op::Select || takesDerivative(instruction.op)) return kNoValue;
    const std::optional<uint32_t> first = builder.getConstantBits(operand.operands[1]);
    const std::optional<uint32_t> second = builder.getConstantBits(operand.operands[2]);
    if (!first || !second) return kNoValue;
    condition = operand.operands[0];
    ifTrue[i] = *first;
    ifFalse[i] = *second;
  }
  const std::optional<uint32_t> bits = foldOperation(instruction.op, ifTrue);
  if (!bits) return kNoValue;
  const Value result = builder.emitConstant(instruction.type, *bits);
  if (condition == kNoValue) return result;
  return builder.emit(Op::Select, condition, result,
                      builder.emitConstant(instruction.type, *foldOperation(instruction.op, ifFalse)));
}

Value simplifySelect(Builder& builder, Value condition, Value ifTrue, Value ifFalse) {
  if (const std::optional<uint32_t> bits = builder.getConstantBits(condition)) return *bits != 0 ? ifTrue : ifFalse;
  if (ifTrue == ifFalse) return ifTrue;
  const Instruction test = builder.getInstruction(condition);
  if (test.op == Op::Not) return builder.emit(Op::Select, test.operands[0], ifFalse, ifTrue);

  const Instruction first = builder.getInstruction(ifTrue);
  const Instruction second = builder.getInstruction(ifFalse);
  if (first.op == Op::Select && first.operands[0] == condition) {
    return builder.emit(Op::Select, condition, first.operands[1], ifFalse);
  }
  if (second.op == Op::Select && second.operands[0] == condition) {
    return builder.emit(Op::Select, condition, ifTrue, second.operands[2]);
  }
  if (first.type == Type::Bool && first.op == Op::Const) {
    return first.immediate != 0 ? builder.emit(Op::Or, condition, ifFalse)
                                : builder.emit(Op::And, builder.emit(Op::Not, condition), ifFalse);
  }
  if (second.type == Type::Bool && second.op == Op::Const) {
    return second.immediate != 0 ? builder.emit(Op::Or, builder.emit(Op::Not, condition), ifTrue)
                                 : builder.emit(Op::And, condition, ifTrue);
  }
  return kNoValue;
}

// Returns whether `value` is a power of two whose reciprocal is normal, so that x / value equals x * (1 / value).
bool hasExactReciprocal(float value) {
  return (std::bit_cast<uint32_t>(value) & 0x7FFFFF) == 0 && std::isnormal(value) && std::isnormal(1 / value);
}

// Simplifies `a op constant` on floats.
Value simplifyWithFloatConstant(Builder& builder, Op op, Value a, float constant) {
  if ((op == Op::FAdd || op == Op::FSub) && constant == 0) return a;
  if (op == Op::FMul && constant == 0) return builder.constantFloat(0);
  if (op == Op::FMul && constant == 1) return a;
  if (op == Op::FMul && constant == -1) return builder.emit(Op::FNeg, a);
  if (op == Op::FDiv && hasExactReciprocal(constant))
    return builder.emit(Op::FMul, a, builder.constantFloat(1 / constant));
  return kNoValue;
}

// Simplifies `a op constant` on integers or booleans.
Value simplifyWithIntConstant(Builder& builder, Op op, Value a, uint32_t constant) {
  const Instruction left = builder.getInstruction(a);
  switch (op) {
    case Op::IAdd:
      if (left.op == Op::IAdd && builder.getConstantBits(left.operands[1])) {
        return builder.emit(op, left.operands[0],
                            builder.constantInt(*builder.getConstantBits(left.operands[1]) + constant));
      }
      [[fallthrough]];
    case Op::ISub:
    case Op::IOr:
    case Op::IXor:
    case Op::Shl:
    case Op::SShr:
    case Op::UShr: return constant == 0 ? a : kNoValue;
    case Op::IMul: return constant == 0 ? builder.constantInt(0) : constant == 1 ? a : kNoValue;
    case Op::IAnd: return constant == 0 ? builder.constantInt(0) : constant == UINT32_MAX ? a : kNoValue;
    case Op::UDiv:
      if (!std::has_single_bit(constant)) return kNoValue;
      return builder.emit(Op::UShr, a, builder.constantInt(std::countr_zero(constant)));
    case Op::And: return constant != 0 ? a : builder.constantBool(false);
    case Op::Or: return constant != 0 ? builder.constantBool(true) : a;
    case Op::Xor: return constant != 0 ? builder.emit(Op::Not, a) : a;
    default: return kNoValue;
  }
}

Value simplifyBinary(Builder& builder, Instruction& instruction) {
  const Op op = instruction.op;
  Value& a = instruction.operands[0];
  Value& b = instruction.operands[1];
  const bool isMinOrMax = op == Op::FMin || op == Op::FMax;
  if ((isCommutative(op) && builder.getConstantBits(a)) || (isMinOrMax && builder.getConstantBits(b))) std::swap(a, b);
  if (a == b && (isMinOrMax || op == Op::And || op == Op::Or)) return a;

  const Instruction right = builder.getInstruction(b);
  if (right.op == Op::Const) {
    return right.type == Type::Float ? simplifyWithFloatConstant(builder, op, a, std::bit_cast<float>(right.immediate))
                                     : simplifyWithIntConstant(builder, op, a, right.immediate);
  }
  if (isMinOrMax && right.op == op && right.operands[0] == a) return b;
  if (right.op == Op::FNeg && op == Op::FAdd) return builder.emit(Op::FSub, a, right.operands[0]);
  if (right.op == Op::FNeg && op == Op::FSub) return builder.emit(Op::FAdd, a, right.operands[0]);
  return kNoValue;
}

Value simplifyUnary(Builder& builder, const Instruction& instruction) {
  const Op op = instruction.op;
  const Value a = instruction.operands[0];
  const Instruction inner = builder.getInstruction(a);
  if (op == Op::UniformAt && inner.op == Op::Const) {
    return builder.emit({Op::Uniform, Type::Float, instruction.immediate + 4 * inner.immediate});
  }
  if ((op == Op::FNeg || op == Op::Not) && inner.op == op) return inner.operands[0];
  if (op == Op::FloatBits && inner.op == Op::BitsToFloat) return inner.operands[0];
  if (op == Op::FAbs && (inner.op == Op::FAbs || inner.op == Op::FNeg)) return builder.emit(op, inner.operands[0]);
  const auto isRoundingOp = [](Op candidate) { return candidate >= Op::Floor && candidate <= Op::Round; };
  if (isRoundingOp(op) && (isRoundingOp(inner.op) || inner.op == Op::SToFloat)) return a;
  return kNoValue;
}

}  // namespace

Value simplify(Builder& builder, Instruction& instruction) {
  const int operandCount = getOpInfo(instruction.op).operandCount;
  if (operandCount == 0) return kNoValue;
  if (const Value folded = foldConstants(builder, instruction); folded != kNoValue) return folded;
  switch (operandCount) {
    case 1: return simplifyUnary(builder, instruction);
    case 2: return simplifyBinary(builder, instruction);
    case 3: return simplifySelect(builder, instruction.operands[0], instruction.operands[1], instruction.operands[2]);
    default: return kNoValue;
  }
}

}  // namespace fragscope::ir
