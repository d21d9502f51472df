#include "algorithms/scene_mesh.h"

#include "algorithms/marching_cubes.h"
#include "scene/mesh_processing.h"

namespace fragscope::algorithms {
namespace {

Value toValue(const scene::Json& json) {
  if (json.kind == scene::Json::Kind::Number) return json.number;
  return json.kind == scene::Json::Kind::NumberArray ? Value(json.numbers) : Value(json.text);
}

VertexStream toVertexStream(const std::vector<glm::vec3>& vectors) {
  const auto* first = reinterpret_cast<const float*>(vectors.data());
  return {3, {first, first + 3 * vectors.size()}};
}

std::shared_ptr<const scene::MeshAsset> buildMeshAsset(const Inputs& inputs) {
  const Volume volume = readVolume(inputs);
  inputs.rejectUnknownInputs();
  Isosurface surface = extractNormalizedIsosurface(volume);
  Mesh mesh{.vertexCount = static_cast<uint32_t>(surface.positions.size()), .indices = std::move(surface.indices)};
  mesh.getStream(Attribute::Position) = toVertexStream(surface.positions);
  mesh.getStream(Attribute::Normal) = toVertexStream(surface.normals);
  return scene::makeMeshAsset(std::move(mesh));
}

}  // namespace

std::shared_ptr<const scene::MeshAsset> importIsosurface(const scene::Field& field, scene::ParseContext& context) {
  const auto build = [&](Diagnostics& diagnostics) -> std::shared_ptr<const scene::MeshAsset> {
    Variables variables;
    for (const scene::Field& member : field.readMembers()) {
      if (member.json().key != "file") {
        variables.push_back({member.json().key, toValue(member.json())});
      } else if (const auto file =
                     context.assets.readFile(context.readPath(member), member.getLocation(), diagnostics)) {
        variables.push_back({"volume", Value::fromBytes(file->bytes)});
      } else {
        return nullptr;
      }
    }
    try {
      return buildMeshAsset(Inputs(std::move(variables)));
    } catch (const InputError& error) {
      diagnostics.report(kInvalidIsosurface, field.getLocation(), {error.english});
      return nullptr;
    }
  };
  const std::string key = "isosurface " + context.scene.file + std::string(field.json().source);
  return context.getOrBuildMesh(key, field, build);
}

}  // namespace fragscope::algorithms
