// The optimizer: re-emits a function into a new Builder, applying if-conversion, loop unrolling and array
// scalarization on the way.
#include <algorithm>
#include <cassert>

#include "ir/analysis.h"
#include "ir/builder.h"
#include "ir/operations.h"
#include "ir/passes.h"

namespace fragscope::ir {
namespace {

// Costs are in units of one ALU instruction.
constexpr uint32_t kSampleCost = 40;
constexpr uint32_t kTranscendentalCost = 10;
constexpr uint32_t kMaxIfConversionCost = 24;

// Sizes are instruction counts, summed over all iterations of a loop.
constexpr uint32_t kMaxUnrolledSize = 2'500;
constexpr uint32_t kMaxUnrolledSizeForDerivatives = 10'000;
constexpr uint32_t kMaxUnrolledTripCount = 130;
constexpr size_t kMaxSizeForUnrolling = kMaxInstructions / 4;

// The number of instructions that one run may interpret to compute trip counts.
constexpr int kTripCountStepBudget = 500'000;

uint32_t estimateCost(Op op) {
  if (op == Op::Load || op == Op::Store || op == Op::Channel || op == Op::Uniform) return 0;
  if (op == Op::Sample || op == Op::SampleLevel) return kSampleCost;
  return (op >= Op::Exp2 && op <= Op::Cos) || op == Op::UDiv ? kTranscendentalCost : 1;
}

// The properties of an instruction range that decide if-conversion and unrolling.
struct RegionSummary {
  std::vector<uint32_t> storedVariables;
  uint32_t cost = 0;
  uint32_t breakCount = 0;
  bool hasLoop = false;
  bool hasDerivative = false;
};

class Rewriter {
 public:
  explicit Rewriter(const Function& function)
      : source_(function),
        blockEnds_(matchBlocks(function)),
        isDivergent_(analyzeDivergence(function)),
        valueMap_(function.code.size()),
        predicate_(builder_.constantBool(true)) {
    for (const Type type : source_.variables) builder_.addVariable(type);
    scalarizeArrays();
    rewriteRange(0, source_.code.size());
  }

  // Returns whether the function changed, in which case another iteration may improve it further.
  bool hasChanged() const { return changed_; }
  Function finish() { return std::move(builder_).finish(); }

 private:
  // An early exit from a loop that is being unrolled: its condition, and the values of the loop's variables there.
  struct LoopExit {
    Value taken;
    std::vector<Value> values;
  };
  struct UnrollState {
    Value countedExit;
    const std::vector<uint32_t>& storedVariables;
    Value stillLooping;
    std::vector<LoopExit> earlyExits;
  };

  // Replaces each mutable array that has only constant indices with one variable per element.
  void scalarizeArrays() {
    firstElement_.assign(source_.arrays.size(), 0);
    for (const Instruction& instruction : source_.code) {
      const bool isArrayAccess = instruction.op == Op::ArrayLoad || instruction.op == Op::ArrayStore;
      if (isArrayAccess && source_.code[instruction.operands[0]].op != Op::Const)
        firstElement_[instruction.immediate] = kNoValue;
    }
    for (size_t i = 0; i < source_.arrays.size(); ++i) {
      builder_.addArray(source_.arrays[i]);
      if (!source_.arrays[i].constants.empty()) firstElement_[i] = kNoValue;
      if (firstElement_[i] == kNoValue) continue;
      firstElement_[i] = builder_.addVariable(source_.arrays[i].type);
      for (uint32_t k = 1; k < source_.arrays[i].length; ++k) builder_.addVariable(source_.arrays[i].type);
      changed_ = true;
    }
  }

  // Returns the variable that `access` maps to, or kNoValue if its array is not scalarized.
  uint32_t getAccessedVariable(const Instruction& access) const {
    if (access.op == Op::Load || access.op == Op::Store) return access.immediate;
    const uint32_t first = firstElement_[access.immediate];
    return first == kNoValue ? kNoValue : first + source_.code[access.operands[0]].immediate;
  }

  RegionSummary summarizeRegion(Value begin, Value end) const {
    RegionSummary summary;
    for (Value i = begin + 1; i < end; ++i) {
      const Instruction& instruction = source_.code[i];
      const Op op = instruction.op;
      if ((op == Op::Store || op == Op::ArrayStore) && getAccessedVariable(instruction) != kNoValue) {
        summary.storedVariables.push_back(getAccessedVariable(instruction));
      }
      summary.cost += estimateCost(op);
      summary.breakCount += op == Op::BreakIf ? 1 : 0;
      summary.hasLoop |= op == Op::Loop;
      summary.hasDerivative |= takesDerivative(op);
    }
    sortUnique(summary.storedVariables);
    return summary;
  }

  Value emitAnd(Value a, Value b) { return builder_.emit(Op::And, a, b); }
  Value emitNot(Value a) { return builder_.emit(Op::Not, a); }

  std::vector<Value> loadVariables(const std::vector<uint32_t>& variables) {
    std::vector<Value> values;
    values.reserve(variables.size());
    for (const uint32_t variable : variables) values.push_back(builder_.emitLoad(variable));
    return values;
  }

  // Stores `values` to `variables` where `condition` is true, using Selects.
  void emitConditionalStores(Value condition, const std::vector<uint32_t>& variables,
                             const std::vector<Value>& values) {
    for (size_t k = 0; k < variables.size(); ++k) {
      builder_.emitStore(variables[k],
                         builder_.emit(Op::Select, condition, values[k], builder_.emitLoad(variables[k])));
    }
  }

  void rewriteRange(Value begin, Value end) {
    for (Value i = begin; i < end; ++i) {
      Instruction instruction = source_.code[i];
      for (int k = 0; k < getOpInfo(instruction.op).operandCount; ++k) {
        instruction.operands[k] = valueMap_[instruction.operands[k]];
      }
      const Value a = instruction.operands[0];
      switch (instruction.op) {
        case Op::Load:
        case Op::Store:
        case Op::ArrayLoad:
        case Op::ArrayStore: valueMap_[i] = rewriteAccess(instruction, getAccessedVariable(source_.code[i])); break;
        case Op::Output: builder_.emitOutput(instruction.immediate, a); break;
        case Op::DiscardIf: builder_.emitDiscardIf(emitAnd(predicate_, a)); break;
        case Op::BreakIf: rewriteBreak(i, a); break;
        case Op::If: i = rewriteIf(i, a); break;
        case Op::Loop: i = rewriteLoop(i); break;
        default: valueMap_[i] = builder_.emit(instruction);
      }
    }
  }

  Value rewriteAccess(const Instruction& instruction, uint32_t variable) {
    const Value a = instruction.operands[0];
    if (instruction.type != Type::Void) {
      return variable != kNoValue ? builder_.emitLoad(variable) : builder_.emitArrayLoad(instruction.immediate, a);
    }
    Value value = instruction.op == Op::Store ? a : instruction.operands[1];
    if (variable != kNoValue) {
      builder_.emitStore(variable, value);
      return kNoValue;
    }
    if (builder_.getConstantBits(predicate_) != 1U) {
      value = builder_.emit(Op::Select, predicate_, value, builder_.emitArrayLoad(instruction.immediate, a));
    }
    builder_.emitArrayStore(instruction.immediate, a, value);
    return kNoValue;
  }

  void rewriteBreak(Value index, Value condition) {
    if (unrollState_ != nullptr && unrollState_->countedExit == index) return;
    const Value taken = emitAnd(predicate_, condition);
    if (unrollState_ == nullptr) return builder_.emitBreakIf(taken);
    unrollState_->earlyExits.push_back({taken, loadVariables(unrollState_->storedVariables)});
    unrollState_->stillLooping = emitAnd(unrollState_->stillLooping, emitNot(taken));
    predicate_ = emitAnd(predicate_, emitNot(condition));
  }

  // Returns the index of the EndIf.
  Value rewriteIf(Value begin, Value condition) {
    const Value middle = blockEnds_[begin];
    const Value end = source_.code[middle].op == Op::Else ? blockEnds_[middle] : middle;
    if (const std::optional<uint32_t> bits = builder_.getConstantBits(condition)) {
      *bits != 0 ? rewriteRange(begin + 1, middle) : rewriteRange(middle + 1, end);
      changed_ = true;
      return end;
    }
    const RegionSummary summary = summarizeRegion(begin, end);
    const bool isSmall = !summary.hasLoop && summary.cost <= kMaxIfConversionCost;
    const bool exitsUnrolledLoop = unrollState_ != nullptr && summary.breakCount > 0;
    if (isSmall || exitsUnrolledLoop || (summary.hasDerivative && isDivergent_[begin] != 0)) {
      convertIfToSelects(condition, {begin, middle, end}, summary);
    } else {
      builder_.beginIf(condition);
      const Value outerPredicate = predicate_;
      rewriteRange(begin + 1, middle);
      builder_.beginElse();
      predicate_ = outerPredicate;
      rewriteRange(middle + 1, end);
      builder_.endIf();
      predicate_ = outerPredicate;
    }
    return end;
  }

  // If-conversion: emits both branches from the same entry values, then selects each variable's result.
  void convertIfToSelects(Value condition, const std::array<Value, 3>& boundaries, const RegionSummary& summary) {
    const auto [begin, middle, end] = boundaries;
    const Value outerPredicate = predicate_;
    const std::vector<Value> entryValues = loadVariables(summary.storedVariables);
    predicate_ = emitAnd(outerPredicate, condition);
    rewriteRange(begin + 1, middle);
    const std::vector<Value> ifTrue = loadVariables(summary.storedVariables);
    emitConditionalStores(builder_.constantBool(true), summary.storedVariables, entryValues);
    predicate_ = emitAnd(outerPredicate, emitNot(condition));
    rewriteRange(middle + 1, end);
    emitConditionalStores(condition, summary.storedVariables, ifTrue);
    predicate_ = unrollState_ != nullptr && summary.breakCount > 0 ? emitAnd(outerPredicate, unrollState_->stillLooping)
                                                                   : outerPredicate;
    changed_ = true;
  }

  // Returns the index of the EndLoop.
  Value rewriteLoop(Value begin) {
    const Value end = blockEnds_[begin];
    const RegionSummary summary = summarizeRegion(begin, end);
    const EntryConstants entry{
        [&](Value value) { return builder_.getConstantBits(valueMap_[value]); },
        [&](uint32_t variable) { return builder_.getConstantBits(builder_.emitLoad(variable)); }};
    const std::optional<CountedExit> countedExit = computeTripCount(source_, begin, end, entry, stepBudget_);
    if (countedExit && shouldUnroll(begin, summary, countedExit->tripCount)) {
      unrollLoop(begin, summary, *countedExit);
      return end;
    }
    const Value outerPredicate = predicate_;
    builder_.beginLoop(summary.storedVariables, countedExit ? countedExit->tripCount : source_.code[begin].immediate);
    builder_.emitBreakIf(emitNot(outerPredicate));
    predicate_ = builder_.constantBool(true);
    rewriteRange(begin + 1, end);
    builder_.endLoop();
    predicate_ = outerPredicate;
    return end;
  }

  bool shouldUnroll(Value begin, const RegionSummary& summary, uint32_t tripCount) const {
    if (summary.hasLoop || tripCount > kMaxUnrolledTripCount || builder_.size() > kMaxSizeForUnrolling) return false;
    assert(tripCount >= 1 && "trip counts are 1-based");
    const uint32_t size = std::max(tripCount - 1, 1U) * (blockEnds_[begin] - begin);
    if (summary.breakCount == 1) return tripCount <= 2 || size <= kMaxUnrolledSize;
    // A loop with early exits is faster rolled, unless it takes derivatives, which require uniform control flow.
    return summary.hasDerivative && isDivergent_[begin] != 0 && size <= kMaxUnrolledSizeForDerivatives;
  }

  void unrollLoop(Value begin, const RegionSummary& summary, CountedExit countedExit) {
    assert(unrollState_ == nullptr && !summary.hasLoop && "only innermost loops are unrolled");
    const Value outerPredicate = predicate_;
    UnrollState state{countedExit.exit, summary.storedVariables, builder_.constantBool(true)};
    unrollState_ = &state;
    for (uint32_t iteration = 1; iteration < countedExit.tripCount; ++iteration)
      rewriteRange(begin + 1, blockEnds_[begin]);
    rewriteRange(begin + 1, countedExit.exit);
    unrollState_ = nullptr;
    for (const LoopExit& earlyExit : state.earlyExits) {
      emitConditionalStores(earlyExit.taken, summary.storedVariables, earlyExit.values);
    }
    predicate_ = outerPredicate;
    changed_ = true;
  }

  const Function& source_;
  const std::vector<Value> blockEnds_;
  const std::vector<uint8_t> isDivergent_;
  Builder builder_;
  // Maps each value of `source_` to its value in `builder_`.
  std::vector<Value> valueMap_;
  // The first of the variables that replace each array, or kNoValue.
  std::vector<uint32_t> firstElement_;
  // False where if-converted code executes although the source would have skipped it. Stores to variables are
  // reverted by Selects afterward; all other side effects must be predicated on this.
  Value predicate_;
  UnrollState* unrollState_ = nullptr;
  int stepBudget_ = kTripCountStepBudget;
  bool changed_ = false;
};

}  // namespace

bool optimize(Function& function) {
  const auto isPureOrOutput = [](const Instruction& instruction) {
    return getOpInfo(instruction.op).isPure || instruction.op == Op::Output;
  };
  Rewriter rewriter(function);
  function = rewriter.finish();
  return rewriter.hasChanged() && !std::ranges::all_of(function.code, isPureOrOutput);
}

}  // namespace fragscope::ir
