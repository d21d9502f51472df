// Detects constant arrays: those that are initialized with constants before any load.
#include <algorithm>

#include "ir/builder.h"
#include "ir/passes.h"

namespace fragscope::ir {
namespace {

constexpr size_t kMaxComparedArrays = 64;

struct Candidate {
  bool isConstantArray = true;
  bool isLoaded = false;
  // The block that contains every store. Every load must be inside it too.
  uint32_t block = kNoValue;
};

std::vector<Candidate> findCandidates(const Function& function) {
  std::vector<Candidate> candidates(function.arrays.size());
  // The ids of the open blocks, in ascending order.
  std::vector<uint32_t> blocks{0};
  for (uint32_t i = 0; i < function.code.size(); ++i) {
    const Instruction& instruction = function.code[i];
    const Op op = instruction.op;
    if (op == Op::Else || op == Op::EndIf || op == Op::EndLoop) blocks.pop_back();
    if (op == Op::If || op == Op::Else || op == Op::Loop) blocks.push_back(i + 1);
    if (op != Op::ArrayLoad && op != Op::ArrayStore) continue;

    Candidate& candidate = candidates[instruction.immediate];
    if (op == Op::ArrayLoad) {
      candidate.isLoaded = true;
      candidate.isConstantArray &= std::ranges::binary_search(blocks, candidate.block);
      continue;
    }
    const auto isConstant = [&](int operand) { return function.code[instruction.operands[operand]].op == Op::Const; };
    if (candidate.block == kNoValue) candidate.block = blocks.back();
    candidate.isConstantArray &=
        isConstant(0) && isConstant(1) && !candidate.isLoaded && candidate.block == blocks.back();
  }
  return candidates;
}

}  // namespace

void extractConstantArrays(Function& function) {
  const std::vector<Candidate> candidates = findCandidates(function);
  for (Instruction& instruction : function.code) {
    if (instruction.op != Op::ArrayStore || !candidates[instruction.immediate].isConstantArray) continue;
    Array& array = function.arrays[instruction.immediate];
    array.constants.resize(array.length);
    array.constants[function.code[instruction.operands[0]].immediate] =
        function.code[instruction.operands[1]].immediate;
    instruction = {Op::Const, Type::Float};
  }

  // Inlining copies a function's constant array for each call, so merge the duplicates.
  std::vector<uint32_t> canonicalArrays(function.arrays.size());
  std::vector<uint32_t> uniqueArrays;
  for (uint32_t i = 0; i < function.arrays.size(); ++i) {
    canonicalArrays[i] = i;
    if (function.arrays[i].constants.empty() || uniqueArrays.size() > kMaxComparedArrays) continue;
    const auto duplicate =
        std::ranges::find_if(uniqueArrays, [&](uint32_t k) { return function.arrays[k] == function.arrays[i]; });
    if (duplicate == uniqueArrays.end()) {
      uniqueArrays.push_back(i);
    } else {
      canonicalArrays[i] = *duplicate;
    }
  }
  for (Instruction& instruction : function.code) {
    if (instruction.op == Op::ArrayLoad) instruction.immediate = canonicalArrays[instruction.immediate];
  }
}

}  // namespace fragscope::ir
