// The cache that a Loader keeps between loads: shaders, decoded textures and meshes.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "scene/loader.h"

namespace fragscope::scene {

class AssetCache {
 public:
  using Builder = std::function<std::shared_ptr<const void>(Diagnostics&)>;

  AssetCache(FileCache& files, const Importers* importers)
      : files_(files), shaderLibrary_(files), importers_(importers) {}

  shaderlab::Library& shaderLibrary() { return shaderLibrary_; }

  // Returns the model and font importers. If this build has none, reports that `feature` needs them and returns null.
  const Importers* requireImporters(std::string_view feature, const Location& referenceLocation,
                                    Diagnostics& diagnostics) const;

  // Returns the file at `path` and records it as a dependency of the asset being built. Returns null while the host has
  // not supplied the file, or after reporting at `referenceLocation` that it is unreadable.
  std::shared_ptr<const File> readFile(const std::string& path, const Location& referenceLocation,
                                       Diagnostics& diagnostics);

  // Returns the asset cached under `key`, calling `build` if there is none or a file that it read has changed. The
  // asset's warnings are appended to `diagnostics` on every call. A null result is cached for the current load only.
  // `key` must begin with a prefix that identifies the asset's type.
  std::shared_ptr<const void> getOrBuild(std::string key, Diagnostics& diagnostics, const Builder& build);

  // Ends a load, and evicts the assets that no scene references and no recent load requested.
  void finishLoad();

 private:
  struct FileVersion {
    std::string path;
    uint32_t id = 0;
  };
  struct Entry {
    std::shared_ptr<const void> asset;
    std::vector<FileVersion> dependencies;
    Diagnostics warnings;
    uint32_t lastUsedLoadIndex = 0;
  };

  bool isUpToDate(const Entry& entry);

  FileCache& files_;
  shaderlab::Library shaderLibrary_;
  const Importers* importers_;
  std::map<std::string, Entry> entries_;
  // The files read so far in the current load.
  std::vector<FileVersion> usedFiles_;
  uint32_t loadIndex_ = 0;
};

}  // namespace fragscope::scene
