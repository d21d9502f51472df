// Dead code elimination (DCE): mark and sweep, with the instructions that have side effects as roots.
#include <algorithm>
#include <cassert>

#include "ir/builder.h"
#include "ir/operations.h"
#include "ir/passes.h"

namespace fragscope::ir {
namespace {

// Flags the stores that are overwritten before any load, or that follow the variable's last load.
std::vector<uint8_t> findDeadStores(const Function& function) {
  std::vector<uint8_t> isDeadStore(function.code.size());
  std::vector<Value> pendingStore(function.variables.size(), kNoValue);
  std::vector<Value> lastLoad(function.variables.size(), 0);
  std::vector<Value> blockStarts{0};
  Value lastJump = 0;
  for (Value i = 0; i < function.code.size(); ++i) {
    const Instruction& instruction = function.code[i];
    const Op op = instruction.op;
    if (op == Op::Else || op == Op::EndIf || op == Op::EndLoop) blockStarts.pop_back();
    if (op == Op::If || op == Op::Else || op == Op::Loop) blockStarts.push_back(i);
    if (op == Op::BreakIf || op == Op::EndLoop) lastJump = i;
    if (op == Op::Load) {
      pendingStore[instruction.immediate] = kNoValue;
      lastLoad[instruction.immediate] = i;
    } else if (op == Op::Store) {
      Value& pending = pendingStore[instruction.immediate];
      if (pending != kNoValue && pending >= std::max(lastJump, blockStarts.back())) isDeadStore[pending] = 1;
      pending = i;
    }
  }

  int loopDepth = 0;
  Value outerLoop = 0;
  for (Value i = 0; i < function.code.size(); ++i) {
    const Instruction& instruction = function.code[i];
    if (instruction.op == Op::Loop && loopDepth++ == 0) outerLoop = i;
    if (instruction.op == Op::EndLoop) --loopDepth;
    if (instruction.op == Op::Store && lastLoad[instruction.immediate] < (loopDepth > 0 ? outerLoop : i))
      isDeadStore[i] = 1;
  }
  return isDeadStore;
}

// Propagates liveness through a dependency graph. Its nodes are the instructions, then the variables, then the arrays.
class Liveness {
 public:
  explicit Liveness(const Function& function)
      : function_(function),
        live_(function.code.size() + function.variables.size() + function.arrays.size()),
        parent_(function.code.size(), kNoValue),
        firstDependent_(live_.size(), kNoValue),
        nextDependent_(function.code.size(), kNoValue) {
    buildGraph();
    while (!worklist_.empty()) {
      const uint32_t node = worklist_.back();
      worklist_.pop_back();
      visitNode(node);
    }
  }

  bool isLive(uint32_t node) const { return live_[node] != 0; }
  uint32_t getVariableNode(uint32_t variable) const { return function_.code.size() + variable; }
  uint32_t getArrayNode(uint32_t array) const { return getVariableNode(function_.variables.size() + array); }

 private:
  void markLive(uint32_t node) {
    if (node == kNoValue || live_[node] != 0) return;
    live_[node] = 1;
    worklist_.push_back(node);
  }

  void addDependent(Value instruction, uint32_t owner) {
    nextDependent_[instruction] = firstDependent_[owner];
    firstDependent_[owner] = instruction;
  }

  void buildGraph() {
    const std::vector<uint8_t> isDeadStore = findDeadStores(function_);
    std::vector<Value> blocks{kNoValue};
    std::vector<Value> loops;
    for (Value i = 0; i < function_.code.size(); ++i) {
      const Instruction& instruction = function_.code[i];
      if (instruction.op != Op::Const) parent_[i] = blocks.back();
      switch (instruction.op) {
        case Op::Output:
        case Op::DiscardIf: markLive(i); break;
        case Op::Store:
          if (isDeadStore[i] == 0) addDependent(i, getVariableNode(instruction.immediate));
          break;
        case Op::ArrayStore: addDependent(i, getArrayNode(instruction.immediate)); break;
        case Op::Loop:
          // A possibly infinite loop must be reported at run time, even if its results are unused.
          if (instruction.immediate == 0) markLive(i);
          loops.push_back(i);
          [[fallthrough]];
        case Op::If:
        case Op::Else: blocks.push_back(i); break;
        case Op::BreakIf: addDependent(i, loops.back()); break;
        case Op::EndLoop: loops.pop_back(); [[fallthrough]];
        case Op::EndIf:
          if (function_.code[blocks.back()].op == Op::Else) blocks.pop_back();
          parent_[i] = blocks.back();
          addDependent(i, blocks.back());
          blocks.pop_back();
          break;
        default: break;
      }
    }
  }

  void visitNode(uint32_t node) {
    for (Value i = firstDependent_[node]; i != kNoValue; i = nextDependent_[i]) markLive(i);
    if (node >= function_.code.size()) return;
    const Instruction& instruction = function_.code[node];
    markLive(parent_[node]);
    for (const Value operand : getOperands(instruction)) markLive(operand);
    if (instruction.op == Op::Load) markLive(getVariableNode(instruction.immediate));
    if (instruction.op == Op::ArrayLoad) markLive(getArrayNode(instruction.immediate));
  }

  const Function& function_;
  std::vector<uint8_t> live_;
  // The If, Else or Loop that encloses each instruction. The parent of an Else is its If.
  std::vector<Value> parent_;
  // Intrusive linked lists: for each node, the instructions that are live whenever that node is.
  std::vector<Value> firstDependent_;
  std::vector<Value> nextDependent_;
  std::vector<uint32_t> worklist_;
};

}  // namespace

void eliminateDeadCode(Function& function) {
  const Liveness liveness(function);
  Function compacted;
  std::vector<uint32_t> renumbered(liveness.getArrayNode(function.arrays.size()));
  for (uint32_t i = 0; i < function.variables.size(); ++i) {
    renumbered[liveness.getVariableNode(i)] = compacted.variables.size();
    if (liveness.isLive(liveness.getVariableNode(i))) compacted.variables.push_back(function.variables[i]);
  }
  for (uint32_t i = 0; i < function.arrays.size(); ++i) {
    renumbered[liveness.getArrayNode(i)] = compacted.arrays.size();
    if (liveness.isLive(liveness.getArrayNode(i))) compacted.arrays.push_back(function.arrays[i]);
  }
  for (const bool isConstantSweep : {true, false}) {
    for (Value i = 0; i < function.code.size(); ++i) {
      if (!liveness.isLive(i) || (function.code[i].op == Op::Const) != isConstantSweep) continue;
      Instruction instruction = function.code[i];
      for (int k = 0; k < getOpInfo(instruction.op).operandCount; ++k) {
        assert(liveness.isLive(instruction.operands[k]) && "the operands of a live instruction are live");
        instruction.operands[k] = renumbered[instruction.operands[k]];
      }
      if (instruction.op == Op::Load || instruction.op == Op::Store) {
        instruction.immediate = renumbered[liveness.getVariableNode(instruction.immediate)];
      } else if (instruction.op == Op::ArrayLoad || instruction.op == Op::ArrayStore) {
        instruction.immediate = renumbered[liveness.getArrayNode(instruction.immediate)];
      }
      renumbered[i] = compacted.code.size();
      compacted.code.push_back(instruction);
    }
  }
  function = std::move(compacted);
}

void sortUnique(std::vector<uint32_t>& numbers) {
  std::sort(numbers.begin(), numbers.end());
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
}

}  // namespace fragscope::ir
