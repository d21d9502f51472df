// Loads scene files. A Loader caches shaders, decoded textures and meshes, so reloading an edited document rebuilds
// only what changed. Its FileCache must outlive it.
//
// If the cache has missing files after a call, discard the result and the diagnostics, supply them and call again.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "core/diagnostics.h"
#include "core/files.h"
#include "scene/scene.h"
#include "shaderlab/library.h"

namespace fragscope::scene {

class AssetCache;

// The model and font importers, which a build may omit to reduce its size. A scene that needs them then gets the error
// "scene.needs-full-engine".
struct Importers;
// Returns every importer of this layer. Referencing this function is what links them into the binary.
const Importers* getAllImporters();

class Loader {
 public:
  explicit Loader(FileCache& files, const Importers* importers = nullptr);
  ~Loader();

  // Parses the scene `text`. Relative paths resolve against the directory of `path`, which is also the file name in
  // diagnostics. Never returns null: the scene holds everything valid, and a material whose shader has errors is
  // magenta.
  std::shared_ptr<const Scene> load(std::string_view text, const std::string& path, Diagnostics& diagnostics);

  // Returns the JSON of a preview scene for the shader at `shaderPath`, to be loaded from the shader's directory.
  std::string generatePreview(const std::string& shaderPath);

  shaderlab::Library& getShaderLibrary();

 private:
  std::unique_ptr<AssetCache> assets_;
};

}  // namespace fragscope::scene
