// Compiles HLSL and Cg source to an IR program.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/diagnostics.h"
#include "core/platform.h"
#include "ir/ir.h"

namespace fragscope::hlsl {

// The text of a file, or of a range of a file that begins at `start`.
struct Source {
  Location start;
  std::string text;
  // True for a built-in header. Its function bodies are parsed on first call, an error in one is reported at the call
  // site in user code, and user declarations shadow its declarations of the same name.
  bool isLibrary = false;
  // Why an included file that exists could not be read. Empty on success.
  std::string readError;
};

// Resolves `#include "name"` in `fromFile`. Returns nullopt if no such file exists.
using IncludeResolver = std::function<std::optional<Source>(const std::string& name, const std::string& fromFile)>;

// A predefined macro, as in a compiler's -D option.
struct MacroDefinition {
  std::string name;
  std::string value = "1";
};

struct TranslationUnit {
  // Concatenated in order.
  std::vector<Source> sources;
  std::vector<MacroDefinition> defines;
  IncludeResolver resolveInclude;
  PlatformLimits limits = kWebGl2.limits;
};

// Compiles and links the functions `vertexEntry` and `fragmentEntry`. Returns null after reporting an error.
std::shared_ptr<const ir::Program> compile(const TranslationUnit& unit, const std::string& vertexEntry,
                                           const std::string& fragmentEntry, Diagnostics& diagnostics);

// Returns the names of the intrinsic functions, for code completion and spelling suggestions.
std::vector<std::string_view> getIntrinsicNames();

}  // namespace fragscope::hlsl
