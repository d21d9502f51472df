#include "shaderlab/pragmas.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <cstdlib>

#include "core/limits.h"
#include "core/text.h"
#include "shaderlab/lexer.h"
#include "shaderlab/messages.h"

namespace fragscope::shaderlab {
namespace {

// A multi_compile_<name> shortcut. `sets` are separated by '|'. Lightmap and stereo keywords are omitted, because they
// are never enabled.
struct Shortcut {
  std::string_view name;
  std::string_view sets;
};
constexpr std::string_view kMainLightSets = "DIRECTIONAL|_ LIGHTPROBE_SH|_ SHADOWS_SCREEN|_ VERTEXLIGHT_ON";
constexpr std::string_view kShadowedLightSets =
    "POINT DIRECTIONAL SPOT POINT_COOKIE DIRECTIONAL_COOKIE|_ SHADOWS_SCREEN SHADOWS_DEPTH SHADOWS_CUBE|_ SHADOWS_SOFT|"
    "_ UNITY_HDR_ON";
constexpr auto kShortcuts = std::to_array<Shortcut>({
    {"fwdbase", kMainLightSets},
    {"fwdbase_fullshadows", kMainLightSets},
    {"fwdbasealpha", "DIRECTIONAL|_ LIGHTPROBE_SH|_ VERTEXLIGHT_ON"},
    {"fwdadd", kShadowedLightSets.substr(0, kShadowedLightSets.find('|'))},
    {"fwdadd_fullshadows", kShadowedLightSets.substr(0, kShadowedLightSets.rfind('|'))},
    {"lightpass", kShadowedLightSets},
    {"shadowcaster", "SHADOWS_DEPTH SHADOWS_CUBE"},
    {"shadowcollector", "_"},
    {"prepassfinal", "_ LIGHTPROBE_SH|_ UNITY_HDR_ON"},
    {"fog", "_ FOG_LINEAR FOG_EXP FOG_EXP2"},
    {"instancing", "_ INSTANCING_ON"},
    {"particles", "_ SOFTPARTICLES_ON"},
});

// Pragmas that do not affect the rendered image.
constexpr auto kIgnoredPragmas = std::to_array<std::string_view>({"fragmentoption",
                                                                  "instancing_options",
                                                                  "prefer_hlslcc",
                                                                  "glsl",
                                                                  "glsl_no_auto_normalization",
                                                                  "debug",
                                                                  "enable_d3d11_debug_symbols",
                                                                  "hardware_tier_variants",
                                                                  "hlslcc_bytecode_disassembly",
                                                                  "disable_fastmath",
                                                                  "editor_sync_compilation",
                                                                  "enable_cbuffer",
                                                                  "use_dxc",
                                                                  "never_use_dxc",
                                                                  "skip_optimizations",
                                                                  "warning",
                                                                  "message",
                                                                  "profileoption",
                                                                  "region",
                                                                  "endregion"});
// The candidates for spelling suggestions.
constexpr auto kSuggestedPragmas = std::to_array<std::string_view>(
    {"vertex", "fragment", "surface", "target", "multi_compile", "shader_feature", "multi_compile_fwdbase",
     "multi_compile_fwdadd", "multi_compile_fwdadd_fullshadows", "multi_compile_shadowcaster", "multi_compile_fog",
     "multi_compile_instancing"});

// The lowest #pragma target, and the values of #pragma require, that need more than OpenGL ES 3.0.
constexpr int kFirstUnavailableTarget = 45;
constexpr auto kUnavailableRequirements =
    std::to_array<std::string_view>({"compute", "cubearray", "geometry", "interpolators32", "mrt8", "msaatex",
                                     "randomwrite", "sparsetex", "tessellation", "tesshw"});

struct EntryPointPragma {
  std::string_view pragma;
  std::string_view description;
  // Whether a platform has the stage; null if Platform does not record it.
  bool Platform::* hasStage = nullptr;
};
constexpr auto kUnsupportedEntryPoints =
    std::to_array<EntryPointPragma>({{"geometry", "a geometry shader", &Platform::hasGeometryStage},
                                     {"hull", "tessellation", &Platform::hasTessellationStages},
                                     {"domain", "tessellation", &Platform::hasTessellationStages},
                                     {"kernel", "a compute shader"},
                                     {"raytracing", "ray tracing"}});

// Splits at spaces, and at stray semicolons and commas, which are common in real shaders.
std::vector<std::string> splitArguments(std::string_view text) {
  std::string spaced(text);
  std::ranges::replace_if(spaced, [](char c) { return c == ';' || c == ','; }, ' ');
  std::vector<std::string> arguments;
  for (const std::string_view argument : split(spaced, ' ')) {
    if (argument.empty()) continue;
    // "vertex : vert" is one option.
    if (!arguments.empty() && (arguments.back().ends_with(':') || argument.starts_with(':'))) {
      arguments.back() += argument;
    } else {
      arguments.emplace_back(argument);
    }
  }
  return arguments;
}

KeywordSet makeKeywordSet(std::span<const std::string> arguments) {
  KeywordSet set;
  for (const std::string& argument : arguments)
    set.push_back(argument.find_first_not_of('_') == std::string::npos ? "" : argument);
  return set;
}

bool isIdentifier(std::string_view text) {
  return !text.empty() && !isDigit(text[0]) && std::ranges::all_of(text, isIdentifierCharacter);
}

// Reads multi_compile, shader_feature or dynamic_branch, with any of the suffixes _local, _vertex and _fragment.
// Returns false for any other `name`.
bool readKeywordPragma(std::string_view name, std::span<const std::string> arguments, ProgramOptions& options) {
  for (const std::string_view suffix : {"_vertex", "_fragment", "_local"}) {
    if (name.ends_with(suffix)) name.remove_suffix(suffix.size());
  }
  if (name != "multi_compile" && name != "shader_feature" && name != "dynamic_branch") return false;
  KeywordSet set = makeKeywordSet(arguments);
  std::erase_if(set, [](const std::string& keyword) { return !keyword.empty() && !isIdentifier(keyword); });
  if (set.empty()) return true;
  if (name == "dynamic_branch" || (name == "shader_feature" && set.size() == 1)) set.insert(set.begin(), "");
  // The first member is the default, so the empty keyword moves to the front.
  if (const auto none = std::ranges::find(set, ""); none != set.end()) std::rotate(set.begin(), none, none + 1);
  for (const std::string& keyword : set) {
    if (!keyword.empty() && options.userKeywords.size() <= kMaxKeywords &&
        !std::ranges::contains(options.userKeywords, keyword))
      options.userKeywords.push_back(keyword);
  }
  options.keywordSets.push_back(std::move(set));
  return true;
}

// Returns false if `name` is an unknown pragma.
bool readPragma(const std::string& name, std::span<const std::string> arguments, const Location& location,
                const Platform& platform, ProgramOptions& options) {
  const std::string first = arguments.empty() ? "" : arguments[0];
  const auto entryPoint = std::ranges::find(kUnsupportedEntryPoints, name, &EntryPointPragma::pragma);
  if (name == "vertex") {
    options.vertexEntry = first;
  } else if (name == "fragment") {
    options.fragmentEntry = first;
  } else if (name == "surface") {
    options.surfaceArguments.assign(arguments.begin(), arguments.end());
    options.surfaceArguments.resize(std::max<size_t>(arguments.size(), 2));
    options.surfaceLocation = location;
  } else if (name == "target") {
    const float shaderModel = std::strtof(first.c_str(), nullptr);
    const int target = shaderModel >= 2 && shaderModel < 10 ? static_cast<int>(std::lround(shaderModel * 10)) : 35;
    if (arguments.size() <= 1) options.targets.base = target;
    for (size_t i = 1; i < arguments.size(); ++i) options.targets.byKeyword.emplace_back(arguments[i], target);
    if (target >= kFirstUnavailableTarget && arguments.size() == 1)
      options.exclusion = Exclusion{"requires #pragma target " + first, location};
  } else if (name == "require") {
    const auto feature = std::ranges::find_first_of(arguments, kUnavailableRequirements);
    const bool hasKeywords = std::ranges::any_of(arguments, [](const std::string& text) { return text.contains(':'); });
    if (feature != arguments.end() && !hasKeywords) options.exclusion = Exclusion{"requires " + *feature, location};
  } else if (name == "only_renderers" || name == "exclude_renderers") {
    if (std::ranges::contains(arguments, platform.rendererName) == (name == "exclude_renderers"))
      options.exclusion = Exclusion{formatMessage("excludes {}", {platform.rendererName}), location};
  } else if (name == "skip_variants") {
    options.skippedKeywords.append_range(arguments);
  } else if (entryPoint != kUnsupportedEntryPoints.end()) {
    const bool isMissingOnPlatform = entryPoint->hasStage != nullptr && !(platform.*entryPoint->hasStage);
    if (!options.unsupportedFeature)
      options.unsupportedFeature = UnsupportedFeature{entryPoint->description, location, isMissingOnPlatform};
  } else if (!readKeywordPragma(name, arguments, options)) {
    constexpr std::string_view kPrefix = "multi_compile_";
    if (!name.starts_with(kPrefix)) return std::ranges::contains(kIgnoredPragmas, name);
    const std::vector<KeywordSet> sets = getShortcutKeywordSets(name.substr(kPrefix.size()));
    options.keywordSets.append_range(sets);
    if (std::ranges::contains(arguments, "noshadow")) options.skippedKeywords.emplace_back("SHADOWS_SCREEN");
    if (std::ranges::contains(arguments, "novertexlight")) options.skippedKeywords.emplace_back("VERTEXLIGHT_ON");
    return !sets.empty();
  }
  return true;
}

}  // namespace

int ShaderTargets::select(std::span<const std::string> keywords) const {
  int target = base;
  for (const auto& [keyword, minTarget] : byKeyword) {
    if (std::ranges::contains(keywords, keyword)) target = std::max(target, minTarget);
  }
  return target;
}

ProgramOptions readPragmas(std::span<const hlsl::Pragma> pragmas, const Platform& platform, Diagnostics& diagnostics) {
  ProgramOptions options;
  for (const hlsl::Pragma& pragma : pragmas) {
    const std::vector<std::string> arguments = splitArguments(pragma.text);
    if (arguments.empty()) continue;
    const std::string name = arguments[0].substr(0, arguments[0].find('('));
    if (!readPragma(name, std::span(arguments).subspan(1), pragma.location, platform, options)) {
      diagnostics.report(messages::kUnknownPragma, pragma.location,
                         {name, makeSuggestion(name, kSuggestedPragmas, "Check its spelling.")});
    } else if (pragma.isInPlainInclude && !std::ranges::contains(kIgnoredPragmas, name)) {
      diagnostics.report(messages::kIncludedPragma, pragma.location, {name});
    }
    const size_t keywordCount = std::max(options.userKeywords.size(), options.keywordSets.size());
    if (keywordCount > kMaxKeywords) {
      diagnostics.report(messages::kTooMany, pragma.location,
                         {"keywords", std::to_string(kMaxKeywords), std::to_string(keywordCount)});
      break;
    }
  }
  return options;
}

std::vector<KeywordSet> getShortcutKeywordSets(std::string_view shortcut) {
  std::vector<KeywordSet> sets;
  if (const auto found = std::ranges::find(kShortcuts, shortcut, &Shortcut::name); found != kShortcuts.end()) {
    for (const std::string_view set : split(found->sets, '|')) sets.push_back(makeKeywordSet(splitArguments(set)));
  }
  return sets;
}

Keywords selectVariant(std::span<const KeywordSet> sets, std::span<const std::string> enabled) {
  Keywords selected;
  for (const KeywordSet& set : sets) {
    assert(!set.empty() && "a keyword set needs a default member");
    const auto found = std::ranges::find_first_of(set, enabled);
    const std::string& keyword = found == set.end() ? set.front() : *found;
    if (!keyword.empty() && !std::ranges::contains(selected, keyword)) selected.push_back(keyword);
  }
  for (const std::string_view keyword : kProjectKeywords) {
    if (std::ranges::contains(enabled, keyword)) selected.emplace_back(keyword);
  }
  return selected;
}

}  // namespace fragscope::shaderlab
