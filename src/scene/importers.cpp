#include "scene/importers.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "core/limits.h"
#include "core/text.h"
#include "scene/fields.h"
#include "scene/mesh_processing.h"
#include "scene/messages.h"

namespace fragscope::scene {

const Importers* getAllImporters() {
  static constexpr Importers kAllImporters{importObj, importGltf, rasterizeText};
  return &kAllImporters;
}

void checkModelLimit(std::string_view quantity, uint64_t value, int limit) {
  if (std::cmp_greater(value, limit)) throw ImportError{std::string(quantity), value, limit};
}

void checkModelIndex(std::string_view itemName, double index, size_t count) {
  if (index >= 0 && index < static_cast<double>(count)) return;
  throw ImportError{formatMessage("{0} index {1} is out of range; the {0} count is {2}",
                                  {itemName, formatCount(index), formatCount(count)})};
}

void checkModelSize(uint64_t vertexCount, uint64_t triangleCount) {
  checkModelLimit("vertex count", vertexCount, kMaxVertices);
  checkModelLimit("triangle count", triangleCount, kMaxModelTriangles);
}

void reportImportError(const ImportError& error, const std::string& path, const Location& referenceLocation,
                       Diagnostics& diagnostics) {
  if (error.limit) {
    diagnostics.report(kLimitExceeded, referenceLocation,
                       {formatMessage("the {} of {}", {error.reason, path}), std::to_string(error.value),
                        std::to_string(*error.limit)});
  } else {
    diagnostics.report(kCorruptFile, referenceLocation, {path, "a model", error.reason});
  }
}

std::shared_ptr<const MeshAsset> finalizeImportedMesh(Mesh mesh, std::vector<uint32_t> submeshEnds) {
  if (mesh.indices.empty()) throw ImportError{"it has no triangles"};
  assert(mesh.getStream(Attribute::Normal).values.size() == size_t{3} * mesh.vertexCount && "normal stream missing");
  for (const float coordinate : mesh.getStream(Attribute::Position).values) {
    if (!std::isfinite(coordinate))
      throw ImportError{"a position has the non-finite coordinate " + formatNumber(coordinate)};
  }
  for (const Attribute attribute : {Attribute::Position, Attribute::Normal, Attribute::Tangent}) {
    auto& [componentCount, values] = mesh.getStream(attribute);
    for (size_t first = 0; first < values.size(); first += componentCount) {
      values[first] = -values[first];
      if (attribute == Attribute::Tangent) values[first + 3] = -values[first + 3];
    }
  }
  for (size_t first = 0; first < mesh.indices.size(); first += 3)
    std::swap(mesh.indices[first + 1], mesh.indices[first + 2]);
  generateCreasedNormals(mesh);
  checkModelSize(mesh.vertexCount, 0);
  return makeMeshAsset(std::move(mesh), std::move(submeshEnds));
}

}  // namespace fragscope::scene
