// The front-end driver that compilation and reflection share.
#pragma once

#include <functional>

#include "hlsl/compiler.h"
#include "hlsl/syntax.h"

namespace fragscope::hlsl {

// Preprocesses and parses `unit`, then calls `action` if neither reported an error. An ir::LimitExceeded thrown by any
// of the three becomes a diagnostic. Returns false if an error was reported.
bool runFrontEnd(const TranslationUnit& unit, Diagnostics& diagnostics, const std::function<void(Module&)>& action);

}  // namespace fragscope::hlsl
