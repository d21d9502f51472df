// The passes that turn a front end's output into the optimized, bounded programs that the back ends execute.
#pragma once

#include "core/platform.h"
#include "ir/ir.h"

namespace fragscope::ir {

// Removes the code that no output, discard or possibly infinite loop depends on, and moves constants to the front.
void eliminateDeadCode(Function& function);

// Fills Array::constants for each array that is only initialized with constants, and merges duplicates. The stores
// become dead code.
void extractConstantArrays(Function& function);

// Unrolls short loops, scalarizes arrays with constant indices, and if-converts small branches. Also if-converts every
// divergent branch that takes derivatives, which are undefined in non-uniform control flow.
// One run unrolls one level of a loop nest. Returns whether another run may improve `function` further.
bool optimize(Function& function);

// Limits the loops to kLoopBudget iterations in total and adds the output slot::kLoopBudgetExceeded. Has no effect if
// the known trip counts fit the budget.
void insertLoopBudget(Function& function);

// Optimizes both stages, removes unused varyings, uniforms and textures, and renumbers the rest. On entry their counts
// may exceed `limits`, and the uniforms must be sorted by offset and aligned to 4 dwords. Throws LimitExceeded.
// With assertions on, verifies the IR on entry and after each pass.
void link(Program& program, const PlatformLimits& limits);

// Sorts `numbers` in ascending order and removes duplicates.
void sortUnique(std::vector<uint32_t>& numbers);

}  // namespace fragscope::ir
