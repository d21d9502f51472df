// The model and font importers, which only the full engine links. Each returns null or nullopt after reporting an
// error, or while a file is missing.
#pragma once

#include <optional>
#include <string>

#include "scene/asset_cache.h"

namespace fragscope::scene {

struct TextImageDescriptor {
  std::string text;
  // Empty for the built-in font.
  std::string fontPath;
  glm::ivec2 size{512, 256};
  bool isDistanceField = false;
};

// Imports a Wavefront OBJ file, one submesh per material. `referenceLocation` is where the scene names the file.
std::shared_ptr<const MeshAsset> importObj(const std::string& path, const Location& referenceLocation,
                                           AssetCache& assets, Diagnostics& diagnostics);
// Imports a .gltf or .glb file, one submesh per primitive.
std::shared_ptr<const MeshAsset> importGltf(const std::string& path, const Location& referenceLocation,
                                            AssetCache& assets, Diagnostics& diagnostics);
// Rasterizes white, centered text, scaled to fit. Alpha holds coverage or a signed distance field.
std::optional<Image> rasterizeText(const TextImageDescriptor& descriptor, const Location& referenceLocation,
                                   AssetCache& assets, Diagnostics& diagnostics);

class Field;
struct ParseContext;

struct Importers {
  decltype(&scene::importObj) importObj;
  decltype(&scene::importGltf) importGltf;
  decltype(&scene::rasterizeText) rasterizeText;
  // Implemented in a higher layer, so the executable sets it.
  std::shared_ptr<const MeshAsset> (*importIsosurface)(const Field& field, ParseContext& context) = nullptr;
};

// Helpers for the model importers, which abort an import by throwing ImportError and catch it at their entry point.

struct ImportError {
  // The defect in the file or, if `limit` is set, the quantity whose `value` exceeds it.
  std::string reason;
  uint64_t value = 0;
  std::optional<int> limit;
};

// Throws ImportError if `value`, the model's `quantity`, exceeds `limit`.
void checkModelLimit(std::string_view quantity, uint64_t value, int limit);
// Throws ImportError unless 0 <= `index` < `count`. `itemName` is what it indexes, such as "vertex".
void checkModelIndex(std::string_view itemName, double index, size_t count);
// Throws ImportError if either count exceeds its limit.
void checkModelSize(uint64_t vertexCount, uint64_t triangleCount);
// Reports `error` for the model file `path` at `referenceLocation`.
void reportImportError(const ImportError& error, const std::string& path, const Location& referenceLocation,
                       Diagnostics& diagnostics);

// Converts `mesh` from right-handed coordinates with counterclockwise front faces to Unity's conventions, and generates
// missing normals and tangents. `mesh` must have a normal stream, in which zero means missing. Throws ImportError.
std::shared_ptr<const MeshAsset> finalizeImportedMesh(Mesh mesh, std::vector<uint32_t> submeshEnds);

}  // namespace fragscope::scene
