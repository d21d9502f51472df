#include "shaderlab/package_requirements.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <climits>

#include "core/text.h"
#include "shaderlab/includes.h"
#include "shaderlab/messages.h"
#include "shaderlab/packages.h"

namespace fragscope::shaderlab {
namespace {

// The release that UNITY_VERSION identifies.
constexpr std::string_view kUnityVersion = "2022.3.0";

// Major, minor, patch and preview number. The last is INT_MAX for a release, which follows all of its previews.
using Version = std::array<int, 4>;

// version = major "." minor ["." patch] ["-" label ["." number]]
std::optional<Version> parseVersion(std::string_view text) {
  const auto parseInteger = [](std::string_view digits, int& value) {
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    return error == std::errc{} && end == digits.data() + digits.size();
  };
  const std::vector<std::string_view> parts = split(trim(text), '-');
  const std::vector<std::string_view> numbers = split(parts[0], '.');
  if (numbers.size() < 2 || numbers.size() > 3) return std::nullopt;
  Version version{0, 0, 0, parts.size() == 1 ? INT_MAX : 0};
  for (size_t i = 0; i < numbers.size(); ++i) {
    if (!parseInteger(numbers[i], version[i])) return std::nullopt;
  }
  if (parts.size() > 1) parseInteger(split(parts[1], '.').back(), version[3]);
  return version;
}

// range = minimum | "[" exact "]" | ("[" | "(") minimum "," maximum ("]" | ")"). Returns nullopt if it is malformed.
std::optional<bool> isInRange(const Version& version, std::string_view range) {
  if (const std::optional<Version> minimum = parseVersion(range)) return version >= *minimum;
  if (range.size() < 2 || !std::string_view("[(").contains(range.front()) ||
      !std::string_view("])").contains(range.back()))
    return std::nullopt;
  const std::vector<std::string_view> bounds = split(range.substr(1, range.size() - 2), ',');
  const std::optional<Version> minimum = parseVersion(bounds.front());
  const std::optional<Version> maximum = parseVersion(bounds.back());
  if (bounds.size() > 2 || !minimum || !maximum) return std::nullopt;
  return (range.front() == '[' ? version >= *minimum : version > *minimum) &&
         (range.back() == ']' ? version <= *maximum : version < *maximum);
}

// Returns why `requirement` is not met, or an empty string if it is.
std::string describeFailure(const PackageRequirement& requirement, TrackedFiles& files, Diagnostics& diagnostics) {
  constexpr std::string_view kUnityPrefix = "unity=";
  std::string_view ranges = requirement.versionRanges;
  const bool restrictsUnity = requirement.name == "unity" || ranges.starts_with(kUnityPrefix);
  if (ranges.starts_with(kUnityPrefix)) ranges.remove_prefix(kUnityPrefix.size());

  std::string versionText(kUnityVersion);
  if (requirement.name != "unity") {
    if (!findUnsupportedPackage(requirement.name).empty()) return "which is not supported";
    const std::optional<Package> package = findPackage(files, requirement.name, requirement.location.file);
    if (!package) return "which is not installed";
    if (!restrictsUnity) versionText = package->version;
  }
  if (ranges.empty()) return "";
  const std::optional<Version> version = parseVersion(versionText);
  for (const std::string_view range : split(ranges, ';')) {
    const std::optional<bool> isMatch = isInRange(version.value_or(Version{}), trim(range));
    if (!isMatch) diagnostics.report(messages::kInvalidVersionRange, requirement.location, {range});
    if (!isMatch || (*isMatch && version)) return "";
  }
  return formatMessage("and {} version \"{}\" is not in {}", {restrictsUnity ? "Unity's" : "its", versionText, ranges});
}

// Returns whether every requirement is met. Otherwise warns that the block called `blockName` is skipped.
bool checkRequirements(std::span<const PackageRequirement> requirements, std::string_view blockName,
                       TrackedFiles& files, Diagnostics& diagnostics) {
  return std::ranges::all_of(requirements, [&](const PackageRequirement& requirement) {
    const std::string failure = describeFailure(requirement, files, diagnostics);
    if (!failure.empty())
      diagnostics.report(messages::kUnmetRequirement, requirement.location, {blockName, requirement.name, failure});
    return failure.empty();
  });
}

}  // namespace

void applyPackageRequirements(ShaderSyntax& syntax, TrackedFiles& files, Diagnostics& diagnostics) {
  std::erase_if(syntax.subShaders, [&](const SubShaderSyntax& subShader) {
    return !checkRequirements(subShader.requirements, "SubShader", files, diagnostics);
  });
  for (SubShaderSyntax& subShader : syntax.subShaders) {
    std::erase_if(subShader.passes, [&](const PassSyntax& pass) {
      if (checkRequirements(pass.requirements, "Pass", files, diagnostics)) return false;
      for (const Diagnostic& diagnostic : pass.diagnostics) std::erase(subShader.diagnostics, diagnostic);
      return true;
    });
  }
}

}  // namespace fragscope::shaderlab
