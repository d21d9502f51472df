#include "shaderlab/library.h"

#include <algorithm>
#include <cassert>
#include <map>
#include <utility>

#include "core/limits.h"
#include "core/text.h"
#include "shaderlab/builder.h"
#include "shaderlab/messages.h"
#include "shaderlab/package_requirements.h"
#include "shaderlab/packages.h"
#include "shaderlab/pass_code.h"
#include "shaderlab/pragmas.h"
#include "shaderlab/repair.h"

namespace fragscope::shaderlab {
namespace {

constexpr std::string_view kErrorShaderName = "Hidden/InternalErrorShader";

// Above this cache size, unreferenced shaders are evicted, least recently used first.
constexpr size_t kMaxCachedShaders = 48;

// Normalizes a shader name. Unity accepts "Diffuse" for "Legacy Shaders/Diffuse".
std::string makeBuiltinKey(std::string_view name) {
  constexpr std::string_view kLegacyPrefix = "legacy shaders/";
  std::string key = toLower(name);
  if (key.starts_with(kLegacyPrefix)) key.erase(0, kLegacyPrefix.size());
  return key;
}

size_t measureCommonPrefix(std::string_view a, std::string_view b) {
  return std::ranges::mismatch(a, b).in1 - a.begin();
}

}  // namespace

class Library::Impl {
 public:
  Impl(FileCache& files, const Platform& platform) : platform(platform), files_(files) {}

  const Platform& platform;

  std::shared_ptr<const Shader> load(const std::string& path, const Location& referenceLocation,
                                     Diagnostics& diagnostics) {
    const std::shared_ptr<const File> file = readFile(path);
    if (file && file->failure.empty()) return loadText(path, file->bytes, diagnostics);
    if (file) diagnostics.report(messages::kUnreadable, referenceLocation, {path, file->failure});
    return makeErrorShader({.path = path});
  }

  std::shared_ptr<const Shader> loadText(const std::string& path, std::string_view text, Diagnostics& diagnostics) {
    if (loadStack_.empty()) {
      lookupCount_ = 0;
      isDepthExceeded_ = false;
    }
    loadStack_.push_back(path);
    const auto found = std::ranges::find_if(
        entries_, [&](const auto& entry) { return entry->shader->path == path && entry->text == text; });
    std::shared_ptr<const CacheEntry> entry = found == entries_.end() ? nullptr : *found;
    const bool isUpToDate = entry && isEntryUpToDate(*entry);
    const int oldMissingFileCount = missingFileCount_;
    const std::shared_ptr<const CacheEntry> previous = entry;
    if (!isUpToDate) entry = buildEntry(path, text);
    loadStack_.pop_back();
    if (loadStack_.empty() && (isDepthExceeded_ || lookupCount_ > kMaxShaderLookups)) {
      diagnostics.report(messages::kTooMany, {path},
                         {isDepthExceeded_ ? "levels of UsePass and Fallback" : "UsePass and Fallback lookups",
                          std::to_string(isDepthExceeded_ ? kMaxShaderReferenceDepth : kMaxShaderLookups),
                          std::to_string(isDepthExceeded_ ? kMaxShaderReferenceDepth + 1 : lookupCount_)});
      return makeErrorShader(*entry->shader);
    }
    if (missingFileCount_ == oldMissingFileCount) {
      std::erase(entries_, previous);
      entries_.push_back(entry);
      evictUnused();
    }
    diagnostics.append(entry->diagnostics);
    return entry->shader;
  }

  std::shared_ptr<const Shader> findShader(std::string_view name, const std::string& fromFile,
                                           Diagnostics& diagnostics) {
    const bool isUserFile = !fromFile.starts_with(kBuiltinPrefix);
    if (const auto path = isUserFile ? findByName(listedPaths, name, fromFile) : std::nullopt) {
      return load(*path, {fromFile}, diagnostics);
    }
    if (const std::string* builtinPath = findBuiltinShader(name)) {
      const std::string* text = files_.findBuiltinText(*builtinPath);
      if (text != nullptr) return loadText(std::string(kBuiltinPrefix) + *builtinPath, *text, diagnostics);
      ++missingFileCount_;
      return nullptr;
    }
    if (!isUserFile || fromFile.empty()) return nullptr;
    const int oldMissingFileCount = missingFileCount_;
    auto path = findByName(listProjectShaders(fromFile), name, fromFile);
    if (!path && !isRemote && missingFileCount_ == oldMissingFileCount)
      path = findByName(listPackageShaders(fromFile), name, fromFile);
    return path ? load(*path, {fromFile}, diagnostics) : nullptr;
  }

  std::shared_ptr<const Shader> getErrorShader() {
    Diagnostics ignored;
    if (!errorShader_) errorShader_ = findShader(kErrorShaderName, std::string(kBuiltinPrefix), ignored);
    assert(errorShader_ && !errorShader_->hasErrors && "the host supplies the error shader up front");
    return errorShader_;
  }

  std::vector<std::string> getBuiltinShaderNames() const {
    std::vector<std::string> names;
    for (const auto& [path, file] : files_.builtinFiles()) {
      if (!file.shaderName.empty()) names.push_back(file.shaderName);
    }
    return names;
  }

  std::vector<std::string> listedPaths;
  bool isRemote = false;

 private:
  struct CacheEntry {
    std::string text;
    std::shared_ptr<const Shader> shader;
    Diagnostics diagnostics;
    std::shared_ptr<IncludeResolver> includes;
    // The shader that each name in UsePass and Fallback resolved to.
    std::map<std::string, ShaderReference> dependencies;
  };

  std::shared_ptr<const File> readFile(const std::string& path) {
    std::shared_ptr<const File> file = files_.find(path);
    if (!file) ++missingFileCount_;
    return file;
  }

  // Returns the path of the built-in shader `name`, or null if there is none.
  const std::string* findBuiltinShader(std::string_view name) {
    if (builtinPaths_.empty()) {
      for (const auto& [path, file] : files_.builtinFiles()) {
        if (!file.shaderName.empty()) builtinPaths_.emplace(makeBuiltinKey(file.shaderName), path);
      }
    }
    constexpr std::string_view kMobilePrefix = "mobile/";
    const std::string key = makeBuiltinKey(name);
    auto found = builtinPaths_.find(key);
    // The prefix is optional on a name that has no Mobile shader.
    if (found == builtinPaths_.end() && key.starts_with(kMobilePrefix)) {
      found = builtinPaths_.find(key.substr(kMobilePrefix.size()));
    }
    return found == builtinPaths_.end() ? nullptr : &found->second;
  }

  std::shared_ptr<const Shader> makeErrorShader(Shader shader) {
    Shader broken{std::move(shader.name), std::move(shader.path), std::move(shader.properties)};
    broken.hasErrors = true;
    if (broken.name != kErrorShaderName || !broken.path.starts_with(kBuiltinPrefix))
      broken.passes = getErrorShader()->passes;
    return std::make_shared<const Shader>(std::move(broken));
  }

  // Resolves a UsePass or Fallback name. Of the dependency's diagnostics, only the first error is kept.
  ShaderReference findDependency(const std::string& name, const std::string& path) {
    isDepthExceeded_ |= loadStack_.size() > kMaxShaderReferenceDepth;
    if (isDepthExceeded_ || ++lookupCount_ > kMaxShaderLookups) return {};
    Diagnostics diagnostics;
    ShaderReference reference{findShader(name, path, diagnostics)};
    const auto error = std::ranges::find(diagnostics.list(), Severity::Error, &Diagnostic::severity);
    if (error != diagnostics.list().end()) reference.error = *error;
    return reference;
  }

  bool isEntryUpToDate(const CacheEntry& entry) {
    return !entry.includes->files().isStale() && std::ranges::all_of(entry.dependencies, [&](const auto& dependency) {
      const int oldMissingFileCount = missingFileCount_;
      return findDependency(dependency.first, entry.shader->path).shader == dependency.second.shader ||
             missingFileCount_ != oldMissingFileCount;
    });
  }

  std::shared_ptr<const CacheEntry> buildEntry(const std::string& path, std::string_view text) {
    auto entry = std::make_shared<CacheEntry>();
    entry->includes = std::make_shared<IncludeResolver>(files_, path, isRemote);
    Diagnostics& diagnostics = entry->diagnostics;
    Shader shader{.path = path};
    entry->text = text;
    if (text.size() > kMaxShaderFileBytes) {
      diagnostics.report(messages::kTooLarge, {path},
                         {std::to_string(kMaxShaderFileBytes), std::to_string(text.size())});
    } else if (!reportMalformedSource(text, path, diagnostics)) {
      ShaderSyntax syntax = parseShader(text, path, diagnostics);
      shader.name = syntax.name;
      shader.properties = syntax.properties;
      const ShaderFinder findReferenced = [&](const std::string& name) {
        const auto [dependency, isNew] = entry->dependencies.try_emplace(name);
        return isNew ? dependency->second = findDependency(name, path) : dependency->second;
      };
      if (!diagnostics.hasErrors()) applyPackageRequirements(syntax, entry->includes->files(), diagnostics);
      if (!diagnostics.hasErrors()) buildShader(syntax, platform, entry->includes, findReferenced, shader, diagnostics);
    }
    missingFileCount_ += entry->includes->files().getMissingFileCount();
    const bool isValid = !diagnostics.hasErrors() && !shader.passes.empty();
    entry->shader = isValid ? std::make_shared<const Shader>(std::move(shader)) : makeErrorShader(std::move(shader));
    return entry;
  }

  void evictUnused() {
    for (size_t i = 0; i + kMaxCachedShaders < entries_.size();) {
      if (entries_[i]->shader.use_count() == 1) {
        entries_.erase(entries_.begin() + static_cast<ptrdiff_t>(i));
      } else {
        ++i;
      }
    }
  }

  // Returns the .shader files of the Unity project that contains `path`, or else those of its directory.
  std::vector<std::string> listProjectShaders(const std::string& path) {
    const std::vector<std::string> roots = findProjectRoots(path);
    const bool isInProject = !roots.empty();
    const std::string directory = isInProject ? roots.front() + "Assets" : resolvePath(path, ".");
    return listShaders(directory, isInProject);
  }

  // Returns the .shader files of the package that contains `path`, and of the packages embedded in its project. Unity's
  // own packages are left out.
  std::vector<std::string> listPackageShaders(const std::string& path) {
    TrackedFiles files(files_);
    const std::optional<std::string> package = findEnclosingPackage(files, path);
    missingFileCount_ += files.getMissingFileCount();
    std::vector<std::string> paths;
    if (package) paths = listShaders(resolvePath(*package, "."), true);
    for (const std::string& root : findProjectRoots(path)) paths.append_range(listShaders(root + "Packages", true));
    std::erase_if(paths, [](const std::string& candidate) { return candidate.contains("/com.unity."); });
    return paths;
  }

  std::vector<std::string> listShaders(const std::string& directory, bool isRecursive) {
    if (const std::vector<std::string>* paths = files_.findListing({directory, ".shader", isRecursive})) return *paths;
    ++missingFileCount_;
    return {};
  }

  // Shader names are not unique in real projects, so the path with the longest prefix in common with `fromFile` wins.
  // Shaders on `loadStack_` are skipped, which breaks reference cycles.
  std::optional<std::string> findByName(std::span<const std::string> paths, std::string_view name,
                                        const std::string& fromFile) {
    std::optional<std::string> nearest;
    for (const std::string& path : paths) {
      const std::shared_ptr<const File> file = readFile(path);
      if (!file || std::ranges::contains(loadStack_, path)) continue;
      auto& [id, shaderName] = shaderNames_[path];
      if (std::exchange(id, file->id) != file->id) shaderName = readShaderName(file->bytes);
      if (shaderName != name) continue;
      if (!nearest || measureCommonPrefix(path, fromFile) > measureCommonPrefix(*nearest, fromFile)) nearest = path;
    }
    return nearest;
  }

  FileCache& files_;
  // In LRU order: the most recently used entry is last.
  std::vector<std::shared_ptr<const CacheEntry>> entries_;
  // Maps keys from makeBuiltinKey to the paths of built-in shaders.
  std::map<std::string, std::string> builtinPaths_;
  // Maps each searched path to its file id and shader name.
  std::map<std::string, std::pair<uint32_t, std::string>> shaderNames_;
  // The shaders being loaded, outermost first.
  std::vector<std::string> loadStack_;
  // Both are reset for each outermost load. Diamond-shaped references make the lookup count exponential in the depth.
  int lookupCount_ = 0;
  bool isDepthExceeded_ = false;
  std::shared_ptr<const Shader> errorShader_;
  // Incremented for each lookup of a file that the host has not supplied yet.
  int missingFileCount_ = 0;
};

Library::Library(FileCache& files, const Platform& platform) : impl_(std::make_unique<Impl>(files, platform)) {}

const Platform& Library::platform() const { return impl_->platform; }

Library::~Library() = default;

void Library::setListedShaders(std::vector<std::string> paths) { impl_->listedPaths = std::move(paths); }

void Library::setRemote(bool isRemote) { impl_->isRemote = isRemote; }

std::shared_ptr<const Shader> Library::load(const std::string& path, const Location& referenceLocation,
                                            Diagnostics& diagnostics) {
  return impl_->load(path, referenceLocation, diagnostics);
}

std::shared_ptr<const Shader> Library::loadText(const std::string& path, std::string_view text,
                                                Diagnostics& diagnostics) {
  return impl_->loadText(path, text, diagnostics);
}

std::shared_ptr<const Shader> Library::findShader(std::string_view name, const std::string& fromFile,
                                                  Diagnostics& diagnostics) {
  return impl_->findShader(name, fromFile, diagnostics);
}

std::shared_ptr<const Shader> Library::getErrorShader() { return impl_->getErrorShader(); }

std::shared_ptr<const ir::Program> Library::compileVariant(const Pass& pass, std::span<const std::string> keywords,
                                                           Diagnostics& diagnostics) {
  return pass.code ? pass.code->compile(selectVariant(pass.keywordSets, keywords), diagnostics) : nullptr;
}

std::vector<std::string> Library::getBuiltinShaderNames() const { return impl_->getBuiltinShaderNames(); }

}  // namespace fragscope::shaderlab
