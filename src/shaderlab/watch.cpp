#include "shaderlab/watch.h"

#include <algorithm>
#include <cassert>

#include "shaderlab/pass_code.h"

namespace fragscope::shaderlab {
namespace {

// Returns the keywords that `program` was compiled with, or null if it is not a variant of `pass`.
const Keywords* findVariantKeywords(const Pass& pass, const ir::Program& program) {
  if (!pass.code) return nullptr;
  for (const auto& [keywords, variant] : pass.code->variants) {
    if (variant.program.get() == &program) return &keywords;
  }
  return nullptr;
}

// `keywords` have already compiled successfully, so the diagnostics are dropped.
hlsl::TranslationUnit makeVariantUnit(const PassCode& code, const Keywords& keywords) {
  Diagnostics ignored;
  return code.makeCompleteUnit(keywords, ignored).value_or(hlsl::TranslationUnit{});
}

}  // namespace

bool isVariantOf(const Pass& pass, const ir::Program& program) { return findVariantKeywords(pass, program) != nullptr; }

std::vector<hlsl::WatchVariable> listWatchVariables(const Pass& pass, const ir::Program& variant) {
  const Keywords* keywords = findVariantKeywords(pass, variant);
  if (!keywords) return {};
  const PassCode& code = *pass.code;
  auto variables = hlsl::listWatchVariables(makeVariantUnit(code, *keywords), code.vertexEntry, code.fragmentEntry);
  std::erase_if(variables,
                [](const hlsl::WatchVariable& candidate) { return candidate.location.file == kGeneratedFile; });
  return variables;
}

std::shared_ptr<const Shader> makeWatchShader(const Shader& shader, size_t passIndex,
                                              std::span<const ir::Program* const> variants,
                                              const hlsl::WatchVariable& variable) {
  assert(shader.passes[passIndex].code && "a GrabPass has no variables to watch");
  auto code = std::make_shared<PassCode>(*shader.passes[passIndex].code);
  for (auto& [keywords, variant] : code->variants) {
    if (!std::ranges::contains(variants, variant.program.get())) continue;
    const hlsl::TranslationUnit unit = makeVariantUnit(*code, keywords);
    const auto variables = hlsl::listWatchVariables(unit, code->vertexEntry, code->fragmentEntry);
    const auto found = std::ranges::find_if(variables, [&](const hlsl::WatchVariable& candidate) {
      return candidate.name == variable.name && candidate.location == variable.location;
    });
    if (found == variables.end()) continue;
    variant.program =
        hlsl::compileWatchProgram(unit, code->vertexEntry, code->fragmentEntry, found - variables.begin());
  }
  auto copy = std::make_shared<Shader>(shader);
  copy->passes[passIndex].code = std::move(code);
  return copy;
}

}  // namespace fragscope::shaderlab
