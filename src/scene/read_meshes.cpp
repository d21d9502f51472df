// Reads meshes: vertex arrays, primitive names and model files.
#include <algorithm>
#include <numeric>

#include "core/limits.h"
#include "core/text.h"
#include "scene/importers.h"
#include "scene/mesh_processing.h"
#include "scene/messages.h"
#include "scene/parse_context.h"

namespace fragscope::scene {
namespace {

using MeshAssetPointer = std::shared_ptr<const MeshAsset>;

struct StreamKey {
  std::string_view name;
  int minComponentCount;
  int maxComponentCount;
};

// Indexed by Attribute.
constexpr StreamKey kStreamKeys[] = {{"positions", 3, 3}, {"normals", 3, 3}, {"tangents", 4, 4}, {"colors", 3, 4},
                                     {"uvs", 2, 4},       {"uv2", 2, 4},     {"uv3", 2, 4},      {"uv4", 2, 4}};

bool readStream(const Field& field, const StreamKey& key, uint32_t vertexCount, VertexStream& stream) {
  const std::span<const float> numbers = field.readFloats();
  if (numbers.empty()) return !field || field.hasKind(Json::Kind::NumberArray);
  for (int componentCount = key.minComponentCount; componentCount <= key.maxComponentCount; ++componentCount) {
    if (numbers.size() != size_t{vertexCount} * componentCount) continue;
    stream = {componentCount, {numbers.begin(), numbers.end()}};
    return true;
  }
  const std::string_view pattern = key.minComponentCount == key.maxComponentCount
                                       ? "{0} numbers per vertex for {2} vertices"
                                       : "{0} to {1} numbers per vertex for {2} vertices";
  field.reportWrongValue(formatMessage(pattern, {formatCount(key.minComponentCount), formatCount(key.maxComponentCount),
                                                 formatCount(vertexCount)}),
                         formatCount(numbers.size()) + " numbers");
  return false;
}

bool readIndices(const Field& field, const Field& positions, Mesh& mesh) {
  if (field) {
    const std::span<const float> numbers = field.readFloats();
    mesh.indices.reserve(numbers.size());
    for (const float number : numbers) {
      if (number < 0 || number >= static_cast<float>(mesh.vertexCount) || number != std::floor(number)) {
        field.reportWrongValue("non-negative integers less than the vertex count " + formatCount(mesh.vertexCount),
                               formatNumber(number, 10));
        return false;
      }
      mesh.indices.push_back(static_cast<uint32_t>(number));
    }
    if (!field.hasKind(Json::Kind::NumberArray)) return false;
  } else {
    mesh.indices.resize(mesh.vertexCount);
    std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
  }
  if (mesh.indices.size() % 3 == 0) return true;
  field.reportWrongValue("3 indices per triangle", formatCount(mesh.indices.size()) + " indices");
  if (!field)
    positions.reportWrongValue("3 vertices per triangle if \"indices\" is omitted",
                               formatCount(mesh.vertexCount) + " vertices");
  return false;
}

MeshAssetPointer buildMeshFromArrays(std::span<const Field> streams, const Field& indices) {
  const Field& positions = streams.front();
  Mesh mesh{.vertexCount = static_cast<uint32_t>(positions.readFloats().size() / 3)};
  if (!positions.checkLimit("the vertex count", mesh.vertexCount, kMaxVertices)) return nullptr;
  for (size_t attribute = 0; attribute < streams.size(); ++attribute) {
    if (!readStream(streams[attribute], kStreamKeys[attribute], mesh.vertexCount, mesh.streams[attribute])) {
      return nullptr;
    }
  }
  return readIndices(indices, positions, mesh) ? makeMeshAsset(std::move(mesh)) : nullptr;
}

MeshAssetPointer loadModel(const Field& field, std::string_view extension, ParseContext& context) {
  const std::string path = context.readPath(field);
  if (extension != "obj" && extension != "gltf" && extension != "glb") {
    field.report(kUnsupportedFormat, {path, "a ." + std::string(extension) + " file", ".glb, .gltf or .obj"});
    return nullptr;
  }
  const Importers* importers = context.assets.requireImporters(path, field.getLocation(), context.diagnostics);
  if (importers == nullptr) return nullptr;
  return context.getOrBuildMesh("model " + path, field, [&](Diagnostics& diagnostics) {
    return (extension == "obj" ? importers->importObj : importers->importGltf)(path, field.getLocation(),
                                                                               context.assets, diagnostics);
  });
}

MeshAssetPointer loadIsosurface(const Field& field, ParseContext& context) {
  const Importers* importers =
      context.assets.requireImporters("an isosurface", field.getLocation(), context.diagnostics);
  return importers != nullptr && importers->importIsosurface != nullptr ? importers->importIsosurface(field, context)
                                                                        : nullptr;
}

MeshAssetPointer findMesh(const Field& field, ParseContext& context) {
  const std::string& name = field.json().text;
  if (const auto found = context.meshes.find(name); found != context.meshes.end()) return found->second;
  const std::string lowercase = toLower(name);
  if (MeshAssetPointer meshAsset = getPrimitiveMesh(lowercase)) return meshAsset;
  if (lowercase.contains('.'))
    return loadModel(field, std::string_view(lowercase).substr(lowercase.rfind('.') + 1), context);
  if (context.diagnostics.isFull(kUnknownName.severity)) return nullptr;
  std::vector<std::string_view> knownNames(kPrimitiveNames.begin(), kPrimitiveNames.end());
  for (const auto& mesh : context.meshes) knownNames.push_back(mesh.first);
  field.reportUnknownName("mesh", knownNames);
  return nullptr;
}

// Returns `derive(*meshAsset)`, cached under `operation` and the source mesh's id.
MeshAssetPointer getOrBuildDerivedMesh(const MeshAssetPointer& meshAsset, const std::string& operation,
                                       const Field& field, ParseContext& context, const auto& derive) {
  return context.getOrBuildMesh(operation + ' ' + formatCount(meshAsset->mesh->id), field,
                                [&](Diagnostics&) { return derive(*meshAsset); });
}

MeshAssetPointer applyMeshOptions(MeshAssetPointer meshAsset, ObjectReader& fields, ParseContext& context) {
  const Field smoothNormals = fields["smoothNormals"];
  const int targetIndex =
      smoothNormals.readEnum(std::to_array<std::string_view>({"normals", "tangents", "colors"}), -1);
  if (meshAsset && targetIndex >= 0) {
    meshAsset = getOrBuildDerivedMesh(meshAsset, "smooth " + formatCount(targetIndex), smoothNormals, context,
                                      [&](const MeshAsset& source) {
                                        return makeSmoothNormalsMesh(source, static_cast<Attribute>(1 + targetIndex));
                                      });
  }
  const Field edgeQuads = fields["edgeQuads"];
  if (!edgeQuads.readBool(false) || !meshAsset) return meshAsset;
  // Each index becomes a vertex.
  if (!edgeQuads.checkLimit("the vertex count with edge quads", meshAsset->mesh->indices.size(), kMaxVertices))
    return nullptr;
  return getOrBuildDerivedMesh(meshAsset, "edges", edgeQuads, context, makeEdgeQuadsMesh);
}

}  // namespace

MeshAssetPointer readMesh(const Field& field, ParseContext& context) {
  if (field.hasKind(Json::Kind::String)) return findMesh(field, context);
  if (!field.hasKind(Json::Kind::Object)) {
    field.reportWrongValue("a mesh name, a model file or a mesh object");
    return nullptr;
  }
  ObjectReader fields(field);
  std::vector<Field> streams;
  for (const StreamKey& key : kStreamKeys) streams.push_back(fields[key.name]);
  const Field indices = fields["indices"];
  const Field baseMesh = fields["from"];
  const Field source = selectExclusiveField({baseMesh, fields["isosurface"]});
  MeshAssetPointer meshAsset;
  if (source) {
    for (const Field& stream : streams) selectExclusiveField({source, stream});
    selectExclusiveField({source, indices});
    meshAsset = baseMesh ? readMesh(baseMesh, context) : loadIsosurface(source, context);
  } else if (streams.front()) {
    meshAsset = context.getOrBuildMesh(std::string("arrays ").append(field.json().source), field,
                                       [&](Diagnostics&) { return buildMeshFromArrays(streams, indices); });
  } else {
    field.report(kMissingKey, {"a mesh", "\"positions\" or \"from\""});
  }
  return applyMeshOptions(std::move(meshAsset), fields, context);
}

}  // namespace fragscope::scene
