// Interprets a program's #pragma directives, and selects variants from its keyword sets.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/platform.h"
#include "hlsl/reflect.h"
#include "shaderlab/shader.h"

namespace fragscope::shaderlab {

inline constexpr std::string_view kGammaKeyword = "UNITY_COLORSPACE_GAMMA";
// Keywords from the project settings, which every pass declares implicitly.
inline constexpr auto kProjectKeywords =
    std::to_array<std::string_view>({kGammaKeyword, "UNITY_NO_SCREENSPACE_SHADOWS"});

// A feature that prevents a SubShader from running.
struct UnsupportedFeature {
  // For messages: "a geometry shader".
  std::string_view description;
  Location location;
  // True if the platform lacks the feature, and false if only the engine does.
  bool isMissingOnPlatform = false;
};

// The arguments of a program's #pragma target directives, as values of SHADER_TARGET: ten times the shader model.
struct ShaderTargets {
  int base = 25;
  // The minimum target of the variants that have a keyword. Unity compiles instanced variants for at least 3.5.
  std::vector<std::pair<std::string, int>> byKeyword{{"INSTANCING_ON", 35}};

  // Returns the target of the variant with `keywords`.
  int select(std::span<const std::string> keywords) const;
};

// A pragma that keeps Unity from running a program on the platform, although the engine can run it.
struct Exclusion {
  // For messages, after "this program": "excludes gles3".
  std::string description;
  Location location;
};

struct ProgramOptions {
  std::string vertexEntry;
  std::string fragmentEntry;
  // The arguments of #pragma surface; empty for a vertex/fragment program.
  std::vector<std::string> surfaceArguments;
  Location surfaceLocation;
  ShaderTargets targets;
  std::vector<KeywordSet> keywordSets;
  // The keywords that the user declared, as opposed to those of the multi_compile shortcuts. No duplicates.
  Keywords userKeywords;
  Keywords skippedKeywords;
  std::optional<Exclusion> exclusion;
  // The first one that the pragmas request.
  std::optional<UnsupportedFeature> unsupportedFeature;
};

// Returns the options that `pragmas` specify for `platform`. Warns about unknown pragmas.
ProgramOptions readPragmas(std::span<const hlsl::Pragma> pragmas, const Platform& platform, Diagnostics& diagnostics);

// Returns the keyword sets that `#pragma multi_compile_<shortcut>` expands to; empty if `shortcut` is unknown.
std::vector<KeywordSet> getShortcutKeywordSets(std::string_view shortcut);

// Returns a variant's keywords: from each of `sets`, the first `enabled` member or else the default, unless it is
// empty; then the enabled kProjectKeywords. No set may be empty.
Keywords selectVariant(std::span<const KeywordSet> sets, std::span<const std::string> enabled);

}  // namespace fragscope::shaderlab
