// The loop budget: all loops of a function share one iteration counter, which is tested at the top of each iteration.
#include <algorithm>

#include "ir/builder.h"
#include "ir/operations.h"
#include "ir/passes.h"

namespace fragscope::ir {
namespace {

bool mayExceedBudget(const Function& function) {
  uint64_t totalIterations = 0;
  std::vector<uint64_t> tripCountProducts{1};
  for (const Instruction& instruction : function.code) {
    if (instruction.op == Op::EndLoop) tripCountProducts.pop_back();
    if (instruction.op != Op::Loop) continue;
    tripCountProducts.push_back(tripCountProducts.back() * instruction.immediate);
    totalIterations += tripCountProducts.back();
    if (instruction.immediate == 0 || totalIterations > kLoopBudget) return true;
  }
  return false;
}

}  // namespace

void insertLoopBudget(Function& function) {
  if (!mayExceedBudget(function)) return;
  std::vector<Instruction> code;
  const auto append = [&](const Instruction& instruction) {
    code.push_back(instruction);
    return static_cast<Value>(code.size() - 1);
  };
  const auto counter = static_cast<uint32_t>(function.variables.size());
  function.variables.push_back(Type::Int);
  const Value one = append({Op::Const, Type::Int, 1});
  const Value budget = append({Op::Const, Type::Int, kLoopBudget});

  const auto emitBudgetTest = [&] {
    return append({Op::SLess, Type::Bool, 0, {budget, append({Op::Load, Type::Int, counter})}});
  };

  std::vector<Value> renumbered;
  std::vector<uint32_t> maxTripCounts;
  for (Instruction instruction : function.code) {
    for (int k = 0; k < getOpInfo(instruction.op).operandCount; ++k) {
      instruction.operands[k] = renumbered[instruction.operands[k]];
    }
    if (instruction.op == Op::EndLoop) {
      const Value count = append({Op::IAdd, Type::Int, 0, {append({Op::Load, Type::Int, counter}), one}});
      append({Op::Store, Type::Void, counter, {count}});
      maxTripCounts.pop_back();
    }
    renumbered.push_back(append(instruction));
    if (instruction.op == Op::Loop) {
      maxTripCounts.push_back(instruction.immediate);
      append({Op::BreakIf, Type::Void, 0, {emitBudgetTest()}});
    }
    // A discarded fragment keeps executing, but the source may rely on `discard` to terminate an unbounded loop.
    if (instruction.op == Op::DiscardIf && !maxTripCounts.empty() && maxTripCounts.back() == 0) {
      append({Op::BreakIf, Type::Void, 0, instruction.operands});
    }
  }
  append({Op::Output, Type::Void, slot::kLoopBudgetExceeded, {emitBudgetTest()}});
  function.code = std::move(code);
}

}  // namespace fragscope::ir
