// The HLSL source of one pass, and its cache of compiled variants.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "hlsl/compiler.h"
#include "shaderlab/includes.h"
#include "shaderlab/pragmas.h"
#include "shaderlab/shader.h"

namespace fragscope::shaderlab {

// The path of generated code. It has the built-in prefix so that its includes never resolve to user files.
inline constexpr std::string_view kGeneratedFile = "builtin:generated";
static_assert(kGeneratedFile.starts_with(kBuiltinPrefix));

struct PassCode {
  // The translation unit, without the keyword defines, SHADER_TARGET and the generated text.
  hlsl::TranslationUnit unit;
  std::shared_ptr<IncludeResolver> includes;
  std::string vertexEntry;
  std::string fragmentEntry;
  // The user-declared keywords, which code may also test as constants: if (_FANCY).
  Keywords userKeywords;
  ShaderTargets targets;
  // Generated HLSL that follows the user's code. Errors in it are reported at `originLocation`.
  std::string generatedText;
  Location originLocation;
  // If set, generates the text per variant in place of `generatedText`. Returns nullopt after reporting an error.
  std::function<std::optional<std::string>(const hlsl::TranslationUnit&, Diagnostics&)> generateText;

  struct Variant {
    std::shared_ptr<const ir::Program> program;
    Diagnostics diagnostics;
  };
  std::map<Keywords, Variant> variants;

  // Returns `unit` with exactly `keywords` defined.
  hlsl::TranslationUnit makeUserUnit(const Keywords& keywords) const;
  // Returns makeUserUnit(keywords) with the generated text appended, or nullopt after reporting an error.
  std::optional<hlsl::TranslationUnit> makeCompleteUnit(const Keywords& keywords, Diagnostics& diagnostics) const;
  // Returns the cached or newly compiled variant. Returns null after reporting errors, or while includes are missing.
  std::shared_ptr<const ir::Program> compile(const Keywords& keywords, Diagnostics& diagnostics);
};

}  // namespace fragscope::shaderlab
