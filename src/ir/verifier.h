// Checks the structural invariants of the IR that ir.h specifies. Only tests, fuzzers and builds with assertions call
// it.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>

#include "ir/ir.h"

namespace fragscope::ir {

struct VerifierError {
  enum class Kind : uint8_t {
    OperandOutOfScope,
    ImmediateOutOfRange,
    TypeMismatch,
    IndexOutOfRange,
    UnbalancedBlock,
    BreakOutsideLoop,
    DuplicateOutput,
    OutputInControlFlow,
    FragmentOnlyOperation
  };
  Kind kind;
  // The stage, index, operation and immediate of the invalid instruction, and the violated rule.
  std::string message;
};

// Returns the first error in `program`, which may be linked or not, or nullopt if it is valid.
std::optional<VerifierError> verifyProgram(const Program& program);

// With assertions on, throws std::logic_error naming `passName` if `program` is invalid. Otherwise has no effect.
inline void verifyAfterPass([[maybe_unused]] const Program& program, [[maybe_unused]] const char* passName) {
#ifndef NDEBUG
  if (const std::optional<VerifierError> error = verifyProgram(program)) {
    throw std::logic_error(std::string("invalid IR after ") + passName + ": " + error->message);
  }
#endif
}

}  // namespace fragscope::ir
