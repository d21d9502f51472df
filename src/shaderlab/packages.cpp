#include "shaderlab/packages.h"

#include <algorithm>

#include "core/text.h"

namespace fragscope::shaderlab {
namespace {

const std::string kDescriptorName = "package.json";

// Returns the string at `keyPath` in the JSON object `json`, without decoding escapes, or an empty string if there is
// none. Does not validate `json`.
std::string findJsonString(std::string_view json, std::initializer_list<std::string_view> keyPath) {
  // The current key of each open object or array.
  std::vector<std::string_view> keys;
  bool isValue = false;
  for (size_t i = 0; i < json.size(); ++i) {
    const char character = json[i];
    if (character == '{' || character == '[') keys.emplace_back();
    if ((character == '}' || character == ']') && !keys.empty()) keys.pop_back();
    if (character == ':' || character == ',' || character == '{') isValue = character == ':';
    if (character != '"' || keys.empty()) continue;
    const size_t start = ++i;
    while (i < json.size() && json[i] != '"') i += json[i] == '\\' ? 2 : 1;
    const std::string_view text = json.substr(start, i - start);
    if (!isValue) keys.back() = text;
    if (isValue && std::ranges::equal(keys, keyPath)) return std::string(text);
  }
  return {};
}

std::string readJsonString(TrackedFiles& files, const std::string& path,
                           std::initializer_list<std::string_view> keyPath) {
  const std::shared_ptr<const File> file = files.find(path);
  return file ? findJsonString(file->bytes, keyPath) : "";
}

std::string readPackageField(TrackedFiles& files, const std::string& directory, std::string_view key) {
  return readJsonString(files, directory + kDescriptorName, {key});
}

// Returns the directories that contain `path`, innermost first.
std::vector<std::string> getAncestorDirectories(const std::string& path) {
  std::vector<std::string> directories;
  if (!path.starts_with('/') && !path.contains(':')) directories.emplace_back();
  const size_t schemeIndex = path.find("://");
  for (size_t i = schemeIndex == std::string::npos ? 0 : schemeIndex + 3; i < path.size(); ++i) {
    if (path[i] == '/') directories.push_back(path.substr(0, i + 1));
  }
  std::ranges::reverse(directories);
  return directories;
}

// Returns the children of `parent` that have a package.json and may be the package `name`, judging by their names.
std::vector<std::string> listPackageDirectories(TrackedFiles& files, const std::string& parent,
                                                const std::string& name) {
  std::vector<std::string> directories;
  const std::vector<std::string>* paths = files.findListing({parent, ".json", true});
  for (const std::string& path : paths != nullptr ? std::span(*paths) : std::span<const std::string>()) {
    const std::vector<std::string_view> segments =
        split(std::string_view(path).substr(std::min(parent.size() + 1, path.size())), '/');
    if (segments.size() != 2 || segments[1] != kDescriptorName) continue;
    // The Package Manager names a directory NAME@VERSION, and Unity's own packages keep their names when embedded.
    const bool isNamedAfterPackage = segments[0].contains('@') || segments[0].starts_with("com.unity.");
    if (isNamedAfterPackage && split(segments[0], '@')[0] != name) continue;
    directories.push_back(path.substr(0, path.size() - kDescriptorName.size()));
  }
  return directories;
}

std::optional<Package> findPackageIn(TrackedFiles& files, std::span<const std::string> directories,
                                     const std::string& name) {
  for (const std::string& directory : directories) {
    if (readPackageField(files, directory, "name") == name)
      return Package{directory, readPackageField(files, directory, "version")};
  }
  return std::nullopt;
}

std::optional<Package> findProjectPackage(TrackedFiles& files, const std::string& root, const std::string& name) {
  if (auto embedded = findPackageIn(files, listPackageDirectories(files, root + "Packages", name), name))
    return embedded;

  const std::string manifestPath = root + "Packages/manifest.json";
  std::string version = readJsonString(files, manifestPath, {"dependencies", name});
  // The lock file also lists indirect dependencies.
  if (version.empty())
    version = readJsonString(files, root + "Packages/packages-lock.json", {"dependencies", name, "version"});
  // A tarball or a Git repository is unpacked into the cache.
  if (constexpr std::string_view kScheme = "file:";
      version.starts_with(kScheme) && !version.ends_with(".tgz") && !version.contains(".git")) {
    const std::string directory = resolvePath(manifestPath, version.substr(kScheme.size())) + '/';
    return Package{directory, readPackageField(files, directory, "version")};
  }

  std::vector<std::string> cached = listPackageDirectories(files, root + "Library/PackageCache", name);
  // The cache may hold other versions too.
  const auto match = std::ranges::find_if(
      cached, [&](const std::string& directory) { return directory.ends_with('@' + version + '/'); });
  if (match != cached.end()) std::iter_swap(cached.begin(), match);
  if (auto package = findPackageIn(files, cached, name)) return package;
  return version.empty() ? std::nullopt : std::optional(Package{.version = version});
}

}  // namespace

std::vector<std::string> findProjectRoots(const std::string& path) {
  std::vector<std::string> roots;
  for (const std::string& directory : getAncestorDirectories(path)) {
    for (const std::string_view child : {"Assets/", "Packages/", "Library/PackageCache/"}) {
      if (std::string_view(path).substr(directory.size()).starts_with(child)) roots.push_back(directory);
    }
  }
  return roots;
}

std::optional<std::string> findEnclosingPackage(TrackedFiles& files, const std::string& path) {
  for (const std::string& directory : getAncestorDirectories(path)) {
    // A Unity package's name is in reverse domain notation, unlike most npm packages' names.
    if (readPackageField(files, directory, "name").contains('.')) return directory;
  }
  return std::nullopt;
}

std::optional<Package> findPackage(TrackedFiles& files, const std::string& name, const std::string& fromFile) {
  const int oldMissingFileCount = files.getMissingFileCount();
  std::optional<Package> package = findPackageIn(files, getAncestorDirectories(fromFile), name);
  for (const std::string& root : findProjectRoots(fromFile)) {
    if (package || files.getMissingFileCount() != oldMissingFileCount) break;
    package = findProjectPackage(files, root, name);
  }
  return package;
}

}  // namespace fragscope::shaderlab
