#include "shaderlab/upgrade.h"

#include <array>
#include <cassert>
#include <string_view>

#include "core/text.h"

namespace fragscope::shaderlab {
namespace {

// A space in `pattern` matches zero or more spaces or tabs. No replacement may be longer than the shortest match.
struct UpgradeRule {
  std::string_view pattern;
  std::string_view replacement;
};
constexpr auto kUpgradeRules =
    std::to_array<UpgradeRule>({{"glstate.matrix.mvp", "UNITY_MATRIX_MVP"},
                                {"glstate.matrix.modelview[0]", "UNITY_MATRIX_MV"},
                                {"glstate.matrix.projection", "UNITY_MATRIX_P"},
                                {"glstate.matrix.invtrans.modelview[0]", "UNITY_MATRIX_IT_MV"},
                                {"glstate.matrix.texture[0]", "UNITY_MATRIX_TEXTURE0"},
                                {"glstate.lightmodel.ambient", "UNITY_LIGHTMODEL_AMBIENT"},
                                // Unity comments out declarations of these two, which would otherwise be redefinitions.
                                {"uniform float4x4 _Object2World ;", ""},
                                {"uniform float4x4 _World2Object ;", ""},
                                {"float4x4 _Object2World ;", ""},
                                {"float4x4 _World2Object ;", ""},
                                {"mul ( UNITY_MATRIX_MVP ,", "UnityObjectToClipPos("}});

// Returns the length of the prefix of `text` that matches `pattern`, or 0 if there is no match.
size_t matchPrefix(std::string_view text, std::string_view pattern) {
  size_t length = 0;
  for (const char expected : pattern) {
    while (expected == ' ' && length < text.size() && (text[length] == ' ' || text[length] == '\t')) ++length;
    if (expected != ' ' && (length >= text.size() || text[length++] != expected)) return 0;
  }
  return length;
}

}  // namespace

std::string upgradeSource(std::string text) {
  if (text.contains("UNITY_SHADER_NO_UPGRADE")) return text;
  for (const auto& [pattern, replacement] : kUpgradeRules) {
    const std::string_view prefix = pattern.substr(0, pattern.find(' '));
    for (size_t offset = text.find(prefix); offset != std::string::npos; offset = text.find(prefix, offset + 1)) {
      const bool isInsideIdentifier = offset > 0 && isIdentifierCharacter(text[offset - 1]);
      const size_t length = isInsideIdentifier ? 0 : matchPrefix(std::string_view(text).substr(offset), pattern);
      assert((length == 0 || length >= replacement.size()) && "a replacement must not shift later columns");
      if (length > 0) text.replace(offset, length, std::string(replacement).append(length - replacement.size(), ' '));
    }
  }
  return text;
}

}  // namespace fragscope::shaderlab
