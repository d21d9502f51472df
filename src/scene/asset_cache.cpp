#include "scene/asset_cache.h"

#include <algorithm>

#include "core/text.h"
#include "scene/messages.h"

namespace fragscope::scene {

const Importers* AssetCache::requireImporters(std::string_view feature, const Location& referenceLocation,
                                              Diagnostics& diagnostics) const {
  if (importers_ == nullptr) diagnostics.report(kNeedsFullEngine, referenceLocation, {feature});
  return importers_;
}

std::shared_ptr<const File> AssetCache::readFile(const std::string& path, const Location& referenceLocation,
                                                 Diagnostics& diagnostics) {
  std::shared_ptr<const File> file = files_.find(path);
  if (!file) return nullptr;
  if (!file->failure.empty()) {
    diagnostics.report(kUnreadableFile, referenceLocation, {path, file->failure});
    return nullptr;
  }
  if (isLfsPointer(file->bytes)) {
    diagnostics.report(kLfsPointer, referenceLocation, {path});
    return nullptr;
  }
  usedFiles_.push_back({path, file->id});
  return file;
}

bool AssetCache::isUpToDate(const Entry& entry) {
  return std::ranges::all_of(entry.dependencies, [&](const FileVersion& dependency) {
    const std::shared_ptr<const File> file = files_.find(dependency.path);
    return file && file->id == dependency.id;
  });
}

std::shared_ptr<const void> AssetCache::getOrBuild(std::string key, Diagnostics& diagnostics, const Builder& build) {
  if (const auto found = entries_.find(key); found != entries_.end() && isUpToDate(found->second)) {
    Entry& entry = found->second;
    entry.lastUsedLoadIndex = loadIndex_;
    usedFiles_.append_range(entry.dependencies);
    diagnostics.append(entry.warnings);
    return entry.asset;
  }
  const auto firstDependencyIndex = std::ssize(usedFiles_);
  Entry entry{.lastUsedLoadIndex = loadIndex_};
  std::shared_ptr<const void> asset = entry.asset = build(entry.warnings);
  entry.dependencies.assign(usedFiles_.begin() + firstDependencyIndex, usedFiles_.end());
  diagnostics.append(entry.warnings);
  entries_[std::move(key)] = std::move(entry);
  return asset;
}

void AssetCache::finishLoad() {
  // Covers an undo, and a load that is repeated while missing files are supplied.
  constexpr uint32_t kRetainedLoadCount = 4;
  std::erase_if(entries_, [&](const auto& keyAndEntry) {
    const Entry& entry = keyAndEntry.second;
    return !entry.asset || (entry.asset.use_count() == 1 && loadIndex_ - entry.lastUsedLoadIndex >= kRetainedLoadCount);
  });
  usedFiles_.clear();
  ++loadIndex_;
}

}  // namespace fragscope::scene
