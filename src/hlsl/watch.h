// Variable watches: variants of a program that output a fragment shader's variable instead of its color.
#pragma once

#include "hlsl/compiler.h"

namespace fragscope::hlsl {

// A scalar or vector variable, parameter or subobject, such as "i.uv", "m[0]" or "weights[2]".
struct WatchVariable {
  std::string name;
  std::string type;
  // 1 to 4.
  uint32_t componentCount = 1;
  std::string function;
  Location location;
};

// Returns, in source order, the variables of every user function that the fragment stage calls, including the entry
// point. Returns an empty list if the program does not compile.
std::vector<WatchVariable> listWatchVariables(const TranslationUnit& unit, const std::string& vertexEntry,
                                              const std::string& fragmentEntry);

// Compiles a variant whose only color output is the final value of listWatchVariables()[index], converted to float and
// padded with (0, 0, 0, 1). A function with several call sites reports the last, and a variable whose declaration is
// not executed reads 0. Discards and depth output are unchanged. Returns null if `index` is out of range.
std::shared_ptr<const ir::Program> compileWatchProgram(const TranslationUnit& unit, const std::string& vertexEntry,
                                                       const std::string& fragmentEntry, size_t index);

}  // namespace fragscope::hlsl
