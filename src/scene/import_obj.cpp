// Imports Wavefront OBJ files with tinyobjloader.
#include <algorithm>
#include <charconv>

#include "core/limits.h"
#include "core/text.h"
#include "scene/importers.h"
#include "scene/messages.h"

#define TINYOBJLOADER_IMPLEMENTATION
#include <tiny_obj_loader.h>

namespace fragscope::scene {
namespace {

// Returns .mtl text that defines each material used in `text`, because tinyobjloader assigns ids only to defined ones.
std::string makeMaterialLibrary(std::string_view text) {
  constexpr std::string_view kUseMaterial = "usemtl";
  std::string library;
  for (size_t offset = text.find(kUseMaterial); offset != std::string_view::npos;
       offset = text.find(kUseMaterial, offset)) {
    offset += kUseMaterial.size();
    const std::string_view rest = trim(text.substr(offset, text.find_first_of("\r\n", offset) - offset));
    library.append("newmtl ").append(rest.substr(0, rest.find_first_of(" \t"))).push_back('\n');
    offset += rest.size();
  }
  return library;
}

// `index` is one-based, as in the file.
[[noreturn]] void throwIndexError(int index, size_t positionCount) {
  throw ImportError{formatMessage("vertex index {} is out of range; the vertex count is {}",
                                  {std::to_string(index), std::to_string(positionCount)})};
}

// Removes the first space-delimited token from `line` and returns it. The token is empty at the end of the line.
std::string_view takeToken(std::string_view& line) {
  const auto isBlank = [](char character) { return character == ' ' || character == '\t'; };
  const auto start = std::ranges::find_if_not(line, isBlank);
  const auto end = std::find_if(start, line.end(), isBlank);
  line = {end, line.end()};
  return {start, end};
}

// Validates the faces before tinyobjloader reads them: its triangulation is quadratic in a face's vertex count, and it
// drops a quad that has an out-of-range index.
void checkFaces(std::string_view text) {
  int positionCount = 0;
  int maxQuadIndex = 0;
  while (!text.empty()) {
    std::string_view line(text.begin(), std::ranges::find_if(text, [](char character) {
                            return character == '\n' || character == '\r';
                          }));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    const std::string_view keyword = takeToken(line);
    if (keyword == "v") ++positionCount;
    // The library triangulates at the end of each group, with the positions that it has read so far.
    if (maxQuadIndex > positionCount && (keyword == "g" || keyword == "o" || keyword == "usemtl")) break;
    if (keyword != "f") continue;
    int vertexCount = 0;
    int maxIndex = 0;
    for (std::string_view token = takeToken(line); !token.empty(); token = takeToken(line), ++vertexCount) {
      int positionIndex = 0;
      std::from_chars(token.data(), token.data() + token.size(), positionIndex);
      maxIndex = std::max(maxIndex, positionIndex);
    }
    checkModelLimit("face vertex count", vertexCount, kMaxFaceVertices);
    if (vertexCount == 4) maxQuadIndex = std::max(maxQuadIndex, maxIndex);
  }
  if (maxQuadIndex > positionCount) throwIndexError(maxQuadIndex, positionCount);
}

// Groups the triangles' corners by material, in order of first use.
std::vector<std::vector<tinyobj::index_t>> groupCornersByMaterial(const std::vector<tinyobj::shape_t>& shapes) {
  std::vector<std::vector<tinyobj::index_t>> groups;
  std::map<int, size_t> groupIndexByMaterial;
  for (const tinyobj::shape_t& objShape : shapes) {
    for (size_t face = 0; face < objShape.mesh.material_ids.size(); ++face) {
      const auto [entry, isNew] = groupIndexByMaterial.try_emplace(objShape.mesh.material_ids[face], groups.size());
      if (isNew) groups.emplace_back();
      groups[entry->second].append_range(std::span(objShape.mesh.indices).subspan(3 * face, 3));
    }
  }
  return groups;
}

// Builds an indexed mesh with one vertex per distinct combination of position, normal and UV indices.
class VertexDeduplicator {
 public:
  explicit VertexDeduplicator(const tinyobj::attrib_t& attributes)
      : attributes_(attributes), chainHeads_(attributes.vertices.size() / 3, kNone) {
    mesh.getStream(Attribute::Position).componentCount = mesh.getStream(Attribute::Normal).componentCount = 3;
    if (!attributes.texcoords.empty()) mesh.getStream(Attribute::TexCoord0).componentCount = 2;
    if (attributes.colors.size() == attributes.vertices.size()) mesh.getStream(Attribute::Color).componentCount = 3;
  }

  void addCorner(const tinyobj::index_t& corner) {
    if (corner.vertex_index < 0 || corner.vertex_index >= std::ssize(chainHeads_)) {
      throwIndexError(corner.vertex_index + 1, chainHeads_.size());
    }
    // Bounds the search at a high-valence vertex. A missed match only duplicates a vertex.
    constexpr int kMaxChainSearchLength = 32;
    int& chainHead = chainHeads_[corner.vertex_index];
    for (int vertex = chainHead, comparedCount = 0; vertex != kNone && comparedCount++ < kMaxChainSearchLength;
         vertex = cacheEntries_[vertex].nextVertex) {
      if (cacheEntries_[vertex].normalIndex == corner.normal_index &&
          cacheEntries_[vertex].uvIndex == corner.texcoord_index) {
        return mesh.indices.push_back(vertex);
      }
    }
    checkModelSize(mesh.vertexCount + 1, mesh.indices.size() / 3);
    cacheEntries_.push_back({corner.normal_index, corner.texcoord_index, chainHead});
    chainHead = static_cast<int>(mesh.vertexCount++);
    mesh.indices.push_back(chainHead);
    appendAttribute(attributes_.vertices, corner.vertex_index, Attribute::Position);
    appendAttribute(attributes_.colors, corner.vertex_index, Attribute::Color);
    appendAttribute(attributes_.normals, corner.normal_index, Attribute::Normal);
    appendAttribute(attributes_.texcoords, corner.texcoord_index, Attribute::TexCoord0);
  }

  Mesh mesh;

 private:
  struct VertexCacheEntry {
    int normalIndex;
    int uvIndex;
    // The next vertex in the chain of those with the same position index, or kNone.
    int nextVertex;
  };

  // Appends element `index` of `source` to the stream, or zeros if `index` is out of range.
  void appendAttribute(const std::vector<float>& source, int index, Attribute attribute) {
    auto& [componentCount, values] = mesh.getStream(attribute);
    const bool isInRange = index >= 0 && (int64_t{index} + 1) * componentCount <= std::ssize(source);
    for (int component = 0; component < componentCount; ++component)
      values.push_back(isInRange ? source[index * componentCount + component] : 0);
  }

  const tinyobj::attrib_t& attributes_;
  std::vector<int> chainHeads_;
  std::vector<VertexCacheEntry> cacheEntries_;
};

std::shared_ptr<const MeshAsset> convertObj(std::string_view text) {
  if (text.substr(0, 64).contains('\0')) throw ImportError{"it is binary or UTF-16; expected ASCII or UTF-8 text"};
  while (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  checkFaces(text);
  const std::string materials = makeMaterialLibrary(text);
  tinyobj::ObjReaderConfig config;
  config.vertex_color = false;
  tinyobj::ObjReader reader;
  if (!reader.ParseFromString((materials.empty() ? "" : "mtllib own\n") + std::string(text), materials, config)) {
    throw ImportError{std::string(trim(reader.Error()))};
  }

  VertexDeduplicator deduplicator(reader.GetAttrib());
  std::vector<uint32_t> submeshEnds;
  for (const std::vector<tinyobj::index_t>& corners : groupCornersByMaterial(reader.GetShapes())) {
    for (const tinyobj::index_t& corner : corners) deduplicator.addCorner(corner);
    submeshEnds.push_back(deduplicator.mesh.indices.size());
  }
  return finalizeImportedMesh(std::move(deduplicator.mesh), std::move(submeshEnds));
}

}  // namespace

std::shared_ptr<const MeshAsset> importObj(const std::string& path, const Location& referenceLocation,
                                           AssetCache& assets, Diagnostics& diagnostics) {
  const std::shared_ptr<const File> file = assets.readFile(path, referenceLocation, diagnostics);
  if (!file) return nullptr;
  try {
    return convertObj(file->bytes);
  } catch (const ImportError& error) {
    reportImportError(error, path, referenceLocation, diagnostics);
    return nullptr;
  }
}

}  // namespace fragscope::scene
