// Parses render state commands, for both .shader files and material overrides.
#pragma once

#include "shaderlab/lexer.h"
#include "shaderlab/state.h"

namespace fragscope::shaderlab {

// Parses the arguments of `command.type` into `command.settings`. Returns false after reporting an error.
bool parseStateArguments(Lexer& lexer, StateCommand& command);

// Parses a comparison function or one of Unity's aliases for it. Returns nullopt after reporting an error.
std::optional<CompareFunction> parseCompareFunction(Lexer& lexer);
// Parses On, Off, True, False, 1 or 0. Returns nullopt after reporting an error.
std::optional<bool> parseSwitch(Lexer& lexer);

}  // namespace fragscope::shaderlab
