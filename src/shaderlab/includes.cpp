#include "shaderlab/includes.h"

#include <algorithm>
#include <array>

#include "core/text.h"
#include "shaderlab/packages.h"
#include "shaderlab/repair.h"
#include "shaderlab/upgrade.h"

namespace fragscope::shaderlab {
namespace {

struct UnsupportedPackage {
  std::string_view name;
  std::string_view shaderKind;
};
constexpr auto kUnsupportedPackages = std::to_array<UnsupportedPackage>({
    {"render-pipelines.universal", kUrpShader},
    {"render-pipelines.lightweight", kUrpShader},
    {"render-pipelines.high-definition", kHdrpShader},
    {"render-pipelines.core", "a URP or HDRP shader"},
    {"com.unity.shadergraph", "a Shader Graph"},
    {"com.unity.postprocessing", "an effect of the Post Processing package"},
});

// Returns the key in `builtinFiles` of the header `name`, or null if it is not built in.
const std::string* findBuiltinHeader(const BuiltinFiles& builtinFiles, std::string_view name) {
  const std::string builtinPath = "include/" + std::string(name);
  for (const auto& [path, file] : builtinFiles) {
    if (equalsIgnoringCase(path, builtinPath)) return &path;
  }
  return nullptr;
}

// Returns `name` relative to the project root if it starts with Assets or Packages, or else an empty string.
std::string toProjectPath(const std::string& name) {
  const std::string path = resolvePath("", name.substr(name.starts_with('/') || name.starts_with('\\') ? 1 : 0));
  const std::string lowerPath = toLower(path);
  return lowerPath.starts_with("assets/") || lowerPath.starts_with("packages/") ? path : "";
}

}  // namespace

std::string_view findUnsupportedPackage(std::string_view includeName) {
  for (const UnsupportedPackage& package : kUnsupportedPackages) {
    if (includeName.contains(package.name)) return package.shaderKind;
  }
  return {};
}

// Returns the first of `paths` that exists, or a placeholder if the host has not supplied one before it. Stores the
// error of a file that cannot be read in `unreadable`.
std::optional<hlsl::Source> IncludeResolver::readFirstFile(std::span<const std::string> paths,
                                                           std::optional<hlsl::Source>& unreadable) {
  for (const std::string& path : paths) {
    const std::shared_ptr<const File> file = files_.find(path);
    if (!file) return hlsl::Source{{path, 1, 1}};
    if (const std::string_view reason = describeInvalidSource(file->bytes); !reason.empty())
      return hlsl::Source{.readError = std::string(reason)};
    if (file->failure.empty()) return hlsl::Source{{path, 1, 1}, upgradeSource(file->bytes)};
    if (!file->isNotFound && !unreadable) unreadable = hlsl::Source{.readError = file->failure};
  }
  return std::nullopt;
}

// As readFirstFile, for a result of toProjectPath. In Packages/NAME, NAME is a package's name, not its directory's.
std::optional<hlsl::Source> IncludeResolver::readProjectFile(const std::string& projectPath,
                                                             std::optional<hlsl::Source>& unreadable) {
  std::vector<std::string> paths;
  for (const std::string& root : findProjectRoots(shaderPath_)) paths.push_back(resolvePath(root, projectPath));
  if (std::optional<hlsl::Source> source = readFirstFile(paths, unreadable)) return source;

  const std::vector<std::string_view> segments = split(projectPath, '/');
  if (segments.size() < 3 || !equalsIgnoringCase(segments[0], "Packages")) return std::nullopt;
  const int oldMissingFileCount = files_.getMissingFileCount();
  const std::optional<Package> package = findPackage(files_, toLower(segments[1]), shaderPath_);
  if (files_.getMissingFileCount() != oldMissingFileCount) return hlsl::Source{{projectPath, 1, 1}};
  if (!package || !package->directory) return std::nullopt;
  unreadable.reset();
  return readFirstFile(std::array{*package->directory + projectPath.substr(segments[2].data() - projectPath.data())},
                       unreadable);
}

hlsl::Source IncludeResolver::readBuiltinHeader(const std::string& path) {
  const std::string* text = files_.findBuiltinText(path);
  // Reflection analyzes only user code, and must see whether these headers' surface functions write Normal.
  static constexpr std::string_view kSurfaceHeaders[] = {"LegacySurface.cginc",       "SpeedTree8Common.cginc",
                                                         "TerrainGrassSurface.cginc", "TerrainSurface.cginc",
                                                         "TreeCreatorSurface.cginc",  "UILitSurface.cginc"};
  const bool isLibrary =
      std::ranges::none_of(kSurfaceHeaders, [&](std::string_view name) { return path.ends_with(name); });
  return {{std::string(kBuiltinPrefix) + path, 1, 1}, text != nullptr ? *text : "", isLibrary};
}

std::optional<hlsl::Source> IncludeResolver::resolve(const std::string& name, const std::string& fromFile) {
  const std::string* builtinPath = findBuiltinHeader(files_.builtinFiles(), name);
  const bool isFromBuiltin = fromFile.starts_with(kBuiltinPrefix);
  if (builtinPath != nullptr && (isFromBuiltin || isRemote_)) return readBuiltinHeader(*builtinPath);
  if (isFromBuiltin) return std::nullopt;
  std::optional<hlsl::Source> unreadable;
  std::vector<std::string> paths{resolvePath(fromFile, name), resolvePath(shaderPath_, name)};
  if (const std::string projectPath = toProjectPath(name); !projectPath.empty()) {
    if (std::optional<hlsl::Source> source = readProjectFile(projectPath, unreadable)) return source;
    // A shader that was copied out of its project usually has its includes in the same directory.
    paths = {resolvePath(fromFile, projectPath), resolvePath(shaderPath_, projectPath),
             resolvePath(fromFile, split(projectPath, '/').back())};
  }
  if (std::optional<hlsl::Source> source = readFirstFile(paths, unreadable)) return source;
  return builtinPath != nullptr ? readBuiltinHeader(*builtinPath) : unreadable;
}

}  // namespace fragscope::shaderlab
