#include "ir/verifier.h"

#include <algorithm>
#include <utility>

#include "core/text.h"
#include "ir/operations.h"

namespace fragscope::ir {
namespace {

using Kind = VerifierError::Kind;

// Indexed by VerifierError::Kind.
constexpr std::string_view kErrorDescriptions[] = {"operand out of scope",
                                                   "immediate out of range",
                                                   "type mismatch",
                                                   "constant array index out of range",
                                                   "unbalanced block",
                                                   "break outside a loop",
                                                   "output slot written twice",
                                                   "output inside control flow",
                                                   "fragment-only operation in a vertex function"};
static_assert(std::size(kErrorDescriptions) == std::to_underlying(Kind::FragmentOnlyOperation) + 1);

class Verifier {
 public:
  Verifier(const Program& program, const Function& function)
      : program_(program), function_(function), isVertex_(&function == &program.vertex) {}

  std::optional<VerifierError> verifyFunction() {
    for (Value i = 0; i < function_.code.size(); ++i) {
      if (const std::optional<Kind> kind = checkInstruction(i)) return makeError(*kind, i);
      isInScope_.push_back(function_.code[i].type != Type::Void);
    }
    if (!blocks_.empty()) return makeError(Kind::UnbalancedBlock, blocks_.back());
    return std::nullopt;
  }

 private:
  VerifierError makeError(Kind kind, Value index) const {
    const Instruction& instruction = function_.code[index];
    return {kind,
            formatMessage("{} instruction {} ({}, immediate {}): {}",
                          {isVertex_ ? "vertex" : "fragment", std::to_string(index), getOpInfo(instruction.op).name,
                           std::to_string(instruction.immediate), kErrorDescriptions[std::to_underlying(kind)]})};
  }

  // Each check relies on the previous ones to index tables safely.
  std::optional<Kind> checkInstruction(Value index) {
    const Instruction& instruction = function_.code[index];
    if (!areOperandsInScope(instruction)) return Kind::OperandOutOfScope;
    if (!isImmediateInRange(instruction)) return Kind::ImmediateOutOfRange;
    if (!areTypesValid(instruction)) return Kind::TypeMismatch;
    if (!isConstantIndexInRange(instruction)) return Kind::IndexOutOfRange;
    if (isVertex_ && (takesDerivative(instruction.op) || instruction.op == Op::DiscardIf)) {
      return Kind::FragmentOnlyOperation;
    }
    return checkControlFlow(instruction, index);
  }

  size_t getVaryingSlotEnd() const { return slot::kFirstVarying + program_.varyings.size(); }

  // Before linking there may be more than kMaxVaryings varyings, and one of them then has this slot number.
  bool isLoopBudgetSlot(uint32_t outputSlot) const {
    return outputSlot == slot::kLoopBudgetExceeded && !(isVertex_ && outputSlot < getVaryingSlotEnd());
  }

  // Uniforms are sorted by offset. `uniformDwordCount` is 0 until the linker has packed them.
  uint32_t getUniformBlockDwords() const {
    if (program_.uniformDwordCount > 0 || program_.uniforms.empty()) return program_.uniformDwordCount;
    const Uniform& last = program_.uniforms.back();
    return last.offset + 4 * last.rowCount * last.elementCount;
  }

  bool isConstantIndexInRange(const Instruction& instruction) const {
    if (instruction.op != Op::ArrayLoad && instruction.op != Op::ArrayStore) return true;
    const Instruction& index = function_.code[instruction.operands[0]];
    return index.op != Op::Const || index.immediate < function_.arrays[instruction.immediate].length;
  }

  bool areOperandsInScope(const Instruction& instruction) const {
    return std::ranges::all_of(getOperands(instruction),
                               [&](Value v) { return v < isInScope_.size() && isInScope_[v]; });
  }

  bool isImmediateInRange(const Instruction& instruction) const {
    const uint32_t immediate = instruction.immediate;
    switch (instruction.op) {
      case Op::Input: return isVertex_ ? immediate <= slot::kVertexId : immediate < getVaryingSlotEnd();
      case Op::Output:
        if (isLoopBudgetSlot(immediate)) return true;
        if (isVertex_) return immediate < getVaryingSlotEnd();
        return immediate < 4 * program_.colorOutputCount || (immediate == slot::kDepth && program_.writesDepth);
      case Op::Uniform:
      case Op::UniformAt: return immediate < getUniformBlockDwords();
      case Op::Load:
      case Op::Store: return immediate < function_.variables.size();
      case Op::ArrayLoad: return immediate < function_.arrays.size();
      case Op::ArrayStore: return immediate < function_.arrays.size() && function_.arrays[immediate].constants.empty();
      case Op::Sample:
      case Op::SampleLevel: return immediate < program_.textures.size();
      case Op::Channel: return immediate < 4;
      default: return true;
    }
  }

  bool areTypesValid(const Instruction& instruction) const {
    const auto getOperandType = [&](int operand) { return function_.code[instruction.operands[operand]].type; };
    const uint32_t immediate = instruction.immediate;
    switch (instruction.op) {
      case Op::Const:
      case Op::Input:
      case Op::Uniform: return instruction.type != Type::Void;
      case Op::Output: return getOperandType(0) == (isLoopBudgetSlot(immediate) ? Type::Bool : Type::Float);
      case Op::Load: return instruction.type == function_.variables[immediate];
      case Op::Store: return getOperandType(0) == function_.variables[immediate];
      case Op::ArrayLoad: return getOperandType(0) == Type::Int && instruction.type == function_.arrays[immediate].type;
      case Op::ArrayStore:
        return getOperandType(0) == Type::Int && getOperandType(1) == function_.arrays[immediate].type;
      case Op::Select:
        return getOperandType(0) == Type::Bool && getOperandType(1) == instruction.type &&
               getOperandType(2) == instruction.type;
      default: break;
    }
    const Signature signature = getSignature(instruction.op);
    const auto hasOperandType = [&](Value operand) { return function_.code[operand].type == signature.operand; };
    return instruction.type == signature.result && std::ranges::all_of(getOperands(instruction), hasOperandType);
  }

  // Pops the innermost block and ends the scope of its values. Fails unless one of `openers` opened it.
  std::optional<Kind> closeBlock(std::initializer_list<Op> openers) {
    if (blocks_.empty() || !std::ranges::contains(openers, function_.code[blocks_.back()].op))
      return Kind::UnbalancedBlock;
    std::fill(isInScope_.begin() + blocks_.back(), isInScope_.end(), false);
    blocks_.pop_back();
    return std::nullopt;
  }

  std::optional<Kind> checkControlFlow(const Instruction& instruction, Value index) {
    const auto isLoop = [&](Value opener) { return function_.code[opener].op == Op::Loop; };
    switch (instruction.op) {
      case Op::Else:
        if (const std::optional<Kind> error = closeBlock({Op::If})) return error;
        [[fallthrough]];
      case Op::If:
      case Op::Loop: blocks_.push_back(index); break;
      case Op::EndIf: return closeBlock({Op::If, Op::Else});
      case Op::EndLoop: return closeBlock({Op::Loop});
      case Op::BreakIf:
        if (std::ranges::none_of(blocks_, isLoop)) return Kind::BreakOutsideLoop;
        break;
      case Op::Output:
        if (std::ranges::contains(outputs_, instruction.immediate)) return Kind::DuplicateOutput;
        if (!blocks_.empty()) return Kind::OutputInControlFlow;
        outputs_.push_back(instruction.immediate);
        break;
      default: break;
    }
    return std::nullopt;
  }

  const Program& program_;
  const Function& function_;
  bool isVertex_;
  std::vector<bool> isInScope_;
  std::vector<Value> blocks_;
  std::vector<uint32_t> outputs_;
};

}  // namespace

std::optional<VerifierError> verifyProgram(const Program& program) {
  if (auto error = Verifier(program, program.vertex).verifyFunction()) return error;
  return Verifier(program, program.fragment).verifyFunction();
}

}  // namespace fragscope::ir
