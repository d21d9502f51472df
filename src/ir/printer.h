// Prints IR as text, for tests and debugging.
#pragma once

#include <string>

#include "ir/ir.h"

namespace fragscope::ir {

// Returns one line per instruction, such as "%3 = FMul %2 0.5". Constants are printed inline at their uses.
// `function` must pass the verifier.
std::string printFunction(const Function& function);

}  // namespace fragscope::ir
