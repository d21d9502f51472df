#include "ir/analysis.h"

#include <algorithm>
#include <cassert>

#include "ir/operations.h"

namespace fragscope::ir {
namespace {

// If the divergence analysis has not converged after this many iterations, every value is marked divergent.
constexpr int kMaxDivergenceIterations = 12;
// Maximum size of the backward slice of a loop exit. A larger slice leaves the trip count unknown.
constexpr size_t kMaxSliceInstructions = 48;

// The backward slice of one loop exit: the instructions that its condition depends on, with their entry constants.
class ExitSlice {
 public:
  ExitSlice(const Function& function, Value begin, Value end, const std::vector<uint8_t>& isNested,
            const EntryConstants& entry)
      : code_(function.code), begin_(begin), end_(end), isNested_(isNested), entry_(entry) {}

  // Adds `value` and its dependencies to the slice. Returns false if it depends on anything but constants and
  // variables that every iteration updates unconditionally.
  bool addValue(Value value) {
    if (std::ranges::contains(values_, value, &Binding::key)) return true;
    if (values_.size() >= kMaxSliceInstructions) return false;
    if (value < begin_) {
      const std::optional<uint32_t> bits = entry_.findValueBits(value);
      values_.push_back({value, bits.value_or(0)});
      return bits.has_value();
    }
    const Instruction& instruction = code_[value];
    const Op op = instruction.op;
    if (isNested_[value - begin_] != 0) return false;
    if (op != Op::Load && op != Op::Store && op != Op::BreakIf && !foldOperation(op, {})) return false;
    values_.push_back({value, 0});
    instructions_.insert(std::ranges::upper_bound(instructions_, value), value);
    if (op == Op::Load) return addVariable(instruction.immediate);
    return std::ranges::all_of(getOperands(instruction), [&](Value operand) { return addValue(operand); });
  }

  // Returns the 1-based iteration in which the exit is taken, or 0 if `stepBudget` or kLoopBudget runs out first.
  uint32_t simulate(int& stepBudget) {
    for (uint32_t iteration = 1; iteration <= kLoopBudget && stepBudget > 0; ++iteration) {
      stepBudget -= static_cast<int>(instructions_.size());
      for (const Value step : instructions_) {
        const Instruction& instruction = code_[step];
        std::array<uint32_t, 4> operands{};
        std::ranges::transform(getOperands(instruction), operands.begin(),
                               [&](Value key) { return getBits(values_, key); });
        switch (instruction.op) {
          case Op::BreakIf:
            if (operands[0] != 0) return iteration;
            break;
          case Op::Load: getBits(values_, step) = getBits(variables_, instruction.immediate); break;
          case Op::Store: getBits(variables_, instruction.immediate) = operands[0]; break;
          default: getBits(values_, step) = *foldOperation(instruction.op, operands);
        }
      }
    }
    return 0;
  }

 private:
  struct Binding {
    uint32_t key;
    uint32_t bits;
  };
  static uint32_t& getBits(std::vector<Binding>& bindings, uint32_t key) {
    const auto binding = std::ranges::find(bindings, key, &Binding::key);
    assert(binding != bindings.end() && "the slice contains all of its dependencies");
    return binding->bits;
  }

  bool addVariable(uint32_t variable) {
    if (std::ranges::contains(variables_, variable, &Binding::key)) return true;
    const std::optional<uint32_t> bits = entry_.findVariableBits(variable);
    if (!bits) return false;
    variables_.push_back({variable, *bits});
    for (Value i = begin_; i < end_; ++i) {
      if (code_[i].op == Op::Store && code_[i].immediate == variable && !addValue(i)) return false;
    }
    return true;
  }

  const std::vector<Instruction>& code_;
  Value begin_;
  Value end_;
  const std::vector<uint8_t>& isNested_;
  const EntryConstants& entry_;
  std::vector<Binding> values_;
  std::vector<Binding> variables_;
  std::vector<Value> instructions_;
};

}  // namespace

std::vector<Value> matchBlocks(const Function& function) {
  std::vector<Value> blockEnds(function.code.size());
  std::vector<Value> openBlocks;
  for (Value i = 0; i < function.code.size(); ++i) {
    const Op op = function.code[i].op;
    if (op == Op::Else || op == Op::EndIf || op == Op::EndLoop) {
      assert(!openBlocks.empty() && "blocks must be balanced");
      blockEnds[openBlocks.back()] = i;
      openBlocks.pop_back();
    }
    if (op == Op::If || op == Op::Else || op == Op::Loop) openBlocks.push_back(i);
  }
  assert(openBlocks.empty() && "blocks must be balanced");
  return blockEnds;
}

std::vector<uint8_t> analyzeDivergence(const Function& function) {
  std::vector<uint8_t> divergentValues(function.code.size());
  std::vector<uint8_t> divergentVariables(function.variables.size());
  std::vector<uint8_t> divergentArrays(function.arrays.size());
  for (int iteration = 0; iteration < kMaxDivergenceIterations; ++iteration) {
    bool changed = false;
    const auto markDivergent = [&](uint8_t& flag, bool diverges) {
      changed |= diverges && flag == 0;
      flag |= static_cast<uint8_t>(diverges);
    };
    // The number of enclosing divergent blocks at each nesting depth, and that number on entry to each open loop.
    std::vector<uint32_t> divergentDepths{0};
    std::vector<std::pair<Value, uint32_t>> loops;
    for (Value i = 0; i < function.code.size(); ++i) {
      const Instruction& instruction = function.code[i];
      const uint32_t divergentDepth = divergentDepths.back();
      bool diverges = instruction.op == Op::Input || divergentValues[i] != 0;
      for (const Value operand : getOperands(instruction)) diverges |= divergentValues[operand] != 0;
      switch (instruction.op) {
        case Op::Load: diverges |= divergentVariables[instruction.immediate] != 0; break;
        case Op::ArrayLoad: diverges |= divergentArrays[instruction.immediate] != 0; break;
        case Op::Store: markDivergent(divergentVariables[instruction.immediate], diverges || divergentDepth > 0); break;
        case Op::ArrayStore:
          markDivergent(divergentArrays[instruction.immediate], diverges || divergentDepth > 0);
          break;
        case Op::Loop: loops.emplace_back(i, divergentDepth); [[fallthrough]];
        case Op::If: divergentDepths.push_back(divergentDepth + (diverges ? 1 : 0)); break;
        case Op::BreakIf:
          markDivergent(divergentValues[loops.back().first], diverges || divergentDepth > loops.back().second);
          break;
        case Op::EndLoop: loops.pop_back(); [[fallthrough]];
        case Op::EndIf: divergentDepths.pop_back(); break;
        default: break;
      }
      divergentValues[i] = static_cast<uint8_t>(diverges);
    }
    if (!changed) return divergentValues;
  }
  divergentValues.assign(divergentValues.size(), 1);
  return divergentValues;
}

std::optional<CountedExit> computeTripCount(const Function& function, Value begin, Value end,
                                            const EntryConstants& entry, int& stepBudget) {
  assert(function.code[begin].op == Op::Loop && function.code[end].op == Op::EndLoop && "the range must be a loop");
  std::vector<uint8_t> isNested(end - begin);
  std::vector<Value> exits;
  int depth = 0;
  for (Value i = begin + 1; i < end; ++i) {
    const Op op = function.code[i].op;
    depth += static_cast<int>(op == Op::If || op == Op::Loop) - static_cast<int>(op == Op::EndIf || op == Op::EndLoop);
    isNested[i - begin] = static_cast<uint8_t>(depth > 0);
    if (op == Op::BreakIf && depth == 0) exits.push_back(i);
  }
  if (exits.empty()) return std::nullopt;

  // The loop condition is the first exit; a `break` in the body is usually the last.
  for (const Value exit : {exits.front(), exits.back()}) {
    ExitSlice slice(function, begin, end, isNested, entry);
    if (const uint32_t tripCount = slice.addValue(exit) ? slice.simulate(stepBudget) : 0)
      return CountedExit{exit, tripCount};
    if (exits.size() == 1) break;
  }
  return std::nullopt;
}

}  // namespace fragscope::ir
