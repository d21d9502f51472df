#include "shaderlab/pass_code.h"

#include <algorithm>

#include "core/text.h"

namespace fragscope::shaderlab {
namespace {

PassCode::Variant compileUncached(const PassCode& code, const Keywords& keywords) {
  PassCode::Variant variant;
  Diagnostics compilerDiagnostics;
  if (const auto unit = code.makeCompleteUnit(keywords, compilerDiagnostics)) {
    variant.program = hlsl::compile(*unit, code.vertexEntry, code.fragmentEntry, compilerDiagnostics);
  }
  for (Diagnostic diagnostic : compilerDiagnostics.list()) {
    if (diagnostic.location.file == kGeneratedFile) {
      if (diagnostic.severity == Severity::Warning) continue;
      diagnostic.message += " (in generated code)";
    }
    if (diagnostic.location.file == kGeneratedFile || diagnostic.location.file.empty()) {
      diagnostic.location = code.originLocation;
    }
    variant.diagnostics.add(diagnostic);
  }
  return variant;
}

}  // namespace

hlsl::TranslationUnit PassCode::makeUserUnit(const Keywords& keywords) const {
  hlsl::TranslationUnit variantUnit = unit;
  for (const std::string& keyword : keywords) variantUnit.defines.push_back({keyword});
  variantUnit.defines.push_back({"SHADER_TARGET", std::to_string(targets.select(keywords))});
  std::string constants;
  for (const std::string& keyword : userKeywords) {
    constants += formatMessage("#ifndef {0}\nstatic const bool {0} = false;\n#endif\n", {keyword});
  }
  if (!constants.empty()) {
    variantUnit.sources.insert(variantUnit.sources.begin(), {{std::string(kGeneratedFile), 1, 1}, constants, true});
  }
  return variantUnit;
}

std::optional<hlsl::TranslationUnit> PassCode::makeCompleteUnit(const Keywords& keywords,
                                                                Diagnostics& diagnostics) const {
  hlsl::TranslationUnit complete = makeUserUnit(keywords);
  const auto text = generateText ? generateText(complete, diagnostics) : generatedText;
  if (!text) return {};
  complete.sources.push_back({{std::string(kGeneratedFile), 1, 1}, *text});
  return complete;
}

std::shared_ptr<const ir::Program> PassCode::compile(const Keywords& keywords, Diagnostics& diagnostics) {
  auto found = variants.find(keywords);
  if (found == variants.end()) {
    const int oldMissingFileCount = includes->files().getMissingFileCount();
    Variant variant = compileUncached(*this, keywords);
    if (includes->files().getMissingFileCount() != oldMissingFileCount) return nullptr;
    found = variants.emplace(keywords, std::move(variant)).first;
  }
  diagnostics.append(found->second.diagnostics);
  return found->second.program;
}

}  // namespace fragscope::shaderlab
