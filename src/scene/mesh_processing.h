// Primitive meshes, normal and tangent generation, and derived meshes.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "scene/scene.h"

namespace fragscope::scene {

inline constexpr auto kPrimitiveNames =
    std::to_array<std::string_view>({"cube", "sphere", "plane", "quad", "cylinder", "capsule", "torus", "knot"});

// Returns the cached primitive mesh `name`, or null if `name` is not in kPrimitiveNames.
std::shared_ptr<const MeshAsset> getPrimitiveMesh(std::string_view name);

// Assigns `mesh` a resource id, generates missing or zero normals and missing tangents, and computes its bounds. An
// empty `submeshEnds` means one submesh.
std::shared_ptr<const MeshAsset> makeMeshAsset(Mesh mesh, std::vector<uint32_t> submeshEnds = {});

// Replaces each zero normal with the average normal of the faces that share its position and are within 60 degrees of
// the corner's own face. Splits vertices on sharper edges. `mesh` must have a normal stream.
void generateCreasedNormals(Mesh& mesh);

// Returns a copy of `asset` whose `destination` attribute (Normal, Tangent or Color) holds the angle-weighted average
// normal of the faces that share each position.
std::shared_ptr<const MeshAsset> makeSmoothNormalsMesh(const MeshAsset& asset, Attribute destination);

// Returns a copy of `asset` with unshared vertices, face normals and a degenerate quad on each shared edge, for shadow
// volume extrusion.
std::shared_ptr<const MeshAsset> makeEdgeQuadsMesh(const MeshAsset& asset);

}  // namespace fragscope::scene
