// Control-flow analyses for the optimizer: block matching, divergence and loop trip counts.
#pragma once

#include <functional>
#include <optional>

#include "ir/ir.h"

namespace fragscope::ir {

// Returns, by instruction index, the Else (or the EndIf, if there is no Else) of each If, the EndIf of each Else, and
// the EndLoop of each Loop. Blocks must be balanced.
std::vector<Value> matchBlocks(const Function& function);

// Returns, by instruction index, whether each value may differ between adjacent fragments. The entry of a Loop says
// whether they may exit it in different iterations.
std::vector<uint8_t> analyzeDivergence(const Function& function);

// A BreakIf that is guaranteed to exit its loop in iteration `tripCount` (1-based) at the latest.
struct CountedExit {
  Value exit = 0;
  uint32_t tripCount = 0;
};

// Return the bits of a value or variable on entry to a loop, or nullopt if it is not constant.
struct EntryConstants {
  std::function<std::optional<uint32_t>(Value)> findValueBits;
  std::function<std::optional<uint32_t>(uint32_t)> findVariableBits;
};

// Computes the trip count of the loop whose Loop is at `begin` and EndLoop at `end`, by interpreting the backward slice
// of an exit. Each interpreted instruction decrements `stepBudget`. Returns nullopt if no exit is computable or the
// budget runs out.
std::optional<CountedExit> computeTripCount(const Function& function, Value begin, Value end,
                                            const EntryConstants& entry, int& stepBudget);

}  // namespace fragscope::ir
