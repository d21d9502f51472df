// Library::checkVariants: compiles one variant per keyword, to cover the code that each keyword enables.
#include <algorithm>
#include <array>

#include "core/text.h"
#include "shaderlab/builder.h"
#include "shaderlab/library.h"
#include "shaderlab/pragmas.h"

namespace fragscope::shaderlab {
namespace {

// A shadow keyword compiles only together with the keyword of its light type.
struct KeywordDependency {
  std::string_view keyword;
  std::string_view requiredKeywords;
};
constexpr auto kKeywordDependencies = std::to_array<KeywordDependency>({{"SHADOWS_SCREEN", "DIRECTIONAL"},
                                                                        {"SHADOWS_DEPTH", "SPOT"},
                                                                        {"SHADOWS_CUBE", "POINT"},
                                                                        {"SHADOWS_SOFT", "SPOT SHADOWS_DEPTH"}});

// The multi_compile shortcuts declare these implicitly, and few scenes enable them. Many otherwise valid shaders fail
// to compile with them, so their errors are downgraded to warnings.
constexpr auto kWarningOnlyKeywords =
    std::to_array<std::string_view>({"POINT_COOKIE", "DIRECTIONAL_COOKIE", "INSTANCING_ON", "FOG_LINEAR", "FOG_EXP",
                                     "FOG_EXP2", "EDITOR_VISUALIZATION"});

Keywords makeCheckKeywords(const Pass& pass, const std::string& keyword) {
  Keywords keywords{std::string(kGammaKeyword), keyword};
  const auto dependency = std::ranges::find(kKeywordDependencies, keyword, &KeywordDependency::keyword);
  if (dependency != kKeywordDependencies.end() && pass.lightMode != LightMode::ShadowCaster) {
    for (const std::string_view required : split(dependency->requiredKeywords, ' ')) keywords.emplace_back(required);
  }
  return keywords;
}

// Returns whether `diagnostics` already contains `diagnostic`, with the same or a higher severity.
bool containsEquivalent(const Diagnostics& diagnostics, const Diagnostic& diagnostic) {
  return std::ranges::any_of(diagnostics.list(), [&](const Diagnostic& earlier) {
    return earlier.location == diagnostic.location && earlier.message == diagnostic.message &&
           earlier.severity >= diagnostic.severity;
  });
}

class VariantChecker {
 public:
  VariantChecker(Library& library, Diagnostics& diagnostics) : library_(library), diagnostics_(diagnostics) {}

  void checkShader(const Shader& shader) {
    for (const Pass& pass : shader.passes) {
      if (!library_.compileVariant(pass, Keywords{std::string(kGammaKeyword)}, diagnostics_)) continue;
      library_.compileVariant(pass, {}, diagnostics_);
      for (const KeywordSet& set : pass.keywordSets) {
        for (const std::string& keyword : set) checkKeyword(pass, keyword);
      }
    }
    for (const auto& subShader : shader.laterSubShaders) {
      Diagnostics laterDiagnostics;
      VariantChecker(library_, laterDiagnostics).checkShader(*subShader);
      reportUnusedSubShader(laterDiagnostics, diagnostics_);
    }
  }

 private:
  // Reports the diagnostics that no earlier variant produced, with `keyword` appended to each message.
  void checkKeyword(const Pass& pass, const std::string& keyword) {
    Diagnostics variantDiagnostics;
    library_.compileVariant(pass, makeCheckKeywords(pass, keyword), variantDiagnostics);
    for (Diagnostic diagnostic : variantDiagnostics.list()) {
      if (std::ranges::contains(kWarningOnlyKeywords, keyword)) diagnostic.severity = Severity::Warning;
      if (containsEquivalent(diagnostics_, diagnostic) || containsEquivalent(keywordDiagnostics_, diagnostic)) continue;
      keywordDiagnostics_.add(diagnostic);
      diagnostic.message += " (with " + keyword + ")";
      diagnostics_.add(diagnostic);
    }
  }

  Library& library_;
  Diagnostics& diagnostics_;
  // What checkKeyword has reported, without the keyword suffix.
  Diagnostics keywordDiagnostics_;
};

}  // namespace

void Library::checkVariants(const Shader& shader, Diagnostics& diagnostics) {
  VariantChecker(*this, diagnostics).checkShader(shader);
}

}  // namespace fragscope::shaderlab
