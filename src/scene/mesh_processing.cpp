#include "scene/mesh_processing.h"

#include <algorithm>
#include <cassert>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numeric>

namespace fragscope::scene {
namespace {

using glm::vec3;

// Reinterprets a three-component stream as an array of vec3.
std::span<vec3> asVec3Array(VertexStream& stream) {
  assert((stream.componentCount == 3 || stream.values.empty()) && "the stream must have three components");
  return {reinterpret_cast<vec3*>(stream.values.data()), stream.values.size() / 3};
}
const vec3* asVec3Array(const Mesh& mesh, Attribute attribute) {
  return reinterpret_cast<const vec3*>(mesh.getStream(attribute).values.data());
}

[[maybe_unused]] bool isValidMesh(const Mesh& mesh) {
  const auto coversEveryVertex = [&](const VertexStream& stream) {
    return stream.values.size() == size_t{mesh.vertexCount} * stream.componentCount;
  };
  return std::ranges::all_of(mesh.streams, coversEveryVertex) && mesh.indices.size() % 3 == 0 &&
         std::ranges::all_of(mesh.indices, [&](uint32_t index) { return index < mesh.vertexCount; });
}

vec3 normalizeOr(vec3 vector, vec3 fallback) {
  const float length = glm::length(vector);
  return length > 0 && std::isfinite(length) ? vector / length : fallback;
}

// Returns the unnormalized normal, whose length is twice the triangle's area.
vec3 computeFaceNormal(const vec3* positions, const uint32_t* corners) {
  return glm::cross(positions[corners[1]] - positions[corners[0]], positions[corners[2]] - positions[corners[0]]);
}

void generateMissingNormals(Mesh& mesh) {
  VertexStream& stream = mesh.getStream(Attribute::Normal);
  stream.componentCount = 3;
  stream.values.resize(size_t{3} * mesh.vertexCount);
  const std::span<vec3> normals = asVec3Array(stream);
  if (!std::ranges::contains(normals, vec3(0))) return;

  std::vector<vec3> sums(mesh.vertexCount, vec3(0));
  for (size_t first = 0; first < mesh.indices.size(); first += 3) {
    const uint32_t* corners = &mesh.indices[first];
    const vec3 normal = computeFaceNormal(asVec3Array(mesh, Attribute::Position), corners);
    for (int corner = 0; corner < 3; ++corner) sums[corners[corner]] += normal;
  }
  for (size_t vertex = 0; vertex < normals.size(); ++vertex) {
    if (normals[vertex] == vec3(0)) normals[vertex] = normalizeOr(sums[vertex], {0, 1, 0});
  }
}

// Returns, for each vertex, the unnormalized directions of increasing u and v, summed over its triangles.
std::vector<std::array<vec3, 2>> accumulateTangentFrames(const Mesh& mesh) {
  std::vector<std::array<vec3, 2>> sums(mesh.vertexCount, {vec3(0), vec3(0)});
  const VertexStream& uvs = mesh.getStream(Attribute::TexCoord0);
  if (uvs.componentCount < 2) return sums;
  const vec3* positions = asVec3Array(mesh, Attribute::Position);
  for (size_t first = 0; first < mesh.indices.size(); first += 3) {
    const uint32_t* corners = &mesh.indices[first];
    const auto getUvDelta = [&](int corner, int axis) {
      return uvs.values[corners[corner] * uvs.componentCount + axis] -
             uvs.values[corners[0] * uvs.componentCount + axis];
    };
    const vec3 edge1 = positions[corners[1]] - positions[corners[0]];
    const vec3 edge2 = positions[corners[2]] - positions[corners[0]];
    const float sign = getUvDelta(1, 0) * getUvDelta(2, 1) < getUvDelta(2, 0) * getUvDelta(1, 1) ? -1 : 1;
    const vec3 axisU = (edge1 * getUvDelta(2, 1) - edge2 * getUvDelta(1, 1)) * sign;
    const vec3 axisV = (edge2 * getUvDelta(1, 0) - edge1 * getUvDelta(2, 0)) * sign;
    for (int corner = 0; corner < 3; ++corner) {
      sums[corners[corner]][0] += axisU;
      sums[corners[corner]][1] += axisV;
    }
  }
  return sums;
}

void generateTangents(Mesh& mesh) {
  const std::vector<std::array<vec3, 2>> axes = accumulateTangentFrames(mesh);
  VertexStream& stream = mesh.getStream(Attribute::Tangent);
  stream = {4, std::vector<float>(size_t{4} * mesh.vertexCount)};
  auto* tangents = reinterpret_cast<glm::vec4*>(stream.values.data());
  const vec3* normals = asVec3Array(mesh, Attribute::Normal);
  for (uint32_t vertex = 0; vertex < mesh.vertexCount; ++vertex) {
    const vec3 normal = normals[vertex];
    const auto [axisU, axisV] = axes[vertex];
    vec3 tangent = normalizeOr(axisU - normal * glm::dot(normal, axisU), vec3(0));
    if (tangent == vec3(0)) tangent = normalizeOr({-normal.z, 0, normal.x}, {1, 0, 0});
    tangents[vertex] = {tangent, glm::dot(glm::cross(normal, tangent), axisV) > 0 ? 1 : -1};
  }
}

Bounds computeBounds(const Mesh& mesh) {
  const std::span positions(asVec3Array(mesh, Attribute::Position), mesh.vertexCount);
  if (positions.empty()) return {};
  vec3 min = positions.front();
  vec3 max = min;
  for (const vec3& position : positions) {
    min = glm::min(min, position);
    max = glm::max(max, position);
  }
  return {min / 2.0F + max / 2.0F, max / 2.0F - min / 2.0F};
}

// Maps each vertex to a representative of all vertices at its position, quantized to 1e-6 of the bounding radius.
std::vector<uint32_t> weldVertices(const Mesh& mesh) {
  const Bounds bounds = computeBounds(mesh);
  const float cellSize = std::max(glm::length(bounds.extents) * 1e-6F, std::numeric_limits<float>::min());
  // Each entry is (cell x, y, z, vertex index).
  std::vector<std::array<int32_t, 4>> cells(mesh.vertexCount);
  for (uint32_t vertex = 0; vertex < mesh.vertexCount; ++vertex) {
    const glm::ivec3 cell(glm::round((asVec3Array(mesh, Attribute::Position)[vertex] - bounds.center) / cellSize));
    cells[vertex] = {cell.x, cell.y, cell.z, static_cast<int32_t>(vertex)};
  }
  std::ranges::sort(cells);
  std::vector<uint32_t> welded(mesh.vertexCount);
  for (size_t index = 0, first = 0; index < cells.size(); ++index) {
    if (!std::equal(cells[index].begin(), cells[index].begin() + 3, cells[first].begin())) first = index;
    welded[cells[index][3]] = cells[first][3];
  }
  return welded;
}

size_t getNextCorner(size_t corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }

// Returns an unnormalized normal for each entry of Mesh::indices.
std::vector<vec3> computeCreasedCornerNormals(const Mesh& mesh) {
  // If more faces share a position, as at a cone's tip, each keeps its face normal. This bounds the quadratic search.
  constexpr size_t kMaxFanSize = 64;
  constexpr float kCreaseCosine = 0.5F;
  const std::vector<uint32_t> welded = weldVertices(mesh);
  std::vector<vec3> faceNormals;
  // Each entry is (welded vertex, corner index, 0, 0).
  std::vector<std::array<int32_t, 4>> corners;
  for (size_t corner = 0; corner < mesh.indices.size(); ++corner) {
    if (corner % 3 == 0)
      faceNormals.push_back(
          normalizeOr(computeFaceNormal(asVec3Array(mesh, Attribute::Position), &mesh.indices[corner]), vec3(0)));
    corners.push_back({static_cast<int32_t>(welded[mesh.indices[corner]]), static_cast<int32_t>(corner)});
  }
  std::ranges::sort(corners);
  std::vector<vec3> normals(corners.size());
  for (size_t first = 0, end = 0; first < corners.size(); first = end) {
    while (end < corners.size() && corners[end][0] == corners[first][0]) ++end;
    const std::span<const std::array<int32_t, 4>> fan(&corners[first], end - first);
    for (const auto& corner : fan) {
      const vec3 faceNormal = faceNormals[corner[1] / 3];
      vec3 sum(0);
      for (const auto& other : fan.size() > kMaxFanSize ? std::span(&corner, 1) : fan) {
        if (glm::dot(faceNormal, faceNormals[other[1] / 3]) > kCreaseCosine) sum += faceNormals[other[1] / 3];
      }
      normals[corner[1]] = sum;
    }
  }
  return normals;
}

uint32_t duplicateVertex(Mesh& mesh, uint32_t vertex) {
  for (auto& [componentCount, values] : mesh.streams) {
    for (int component = 0; component < componentCount; ++component)
      values.push_back(values[vertex * componentCount + component]);
  }
  return mesh.vertexCount++;
}

}  // namespace

void generateCreasedNormals(Mesh& mesh) {
  VertexStream& stream = mesh.getStream(Attribute::Normal);
  std::vector<bool> isMissing;
  for (const vec3& normal : asVec3Array(stream)) isMissing.push_back(normal == vec3(0));
  if (!std::ranges::contains(isMissing, true)) return;

  const std::vector<vec3> cornerNormals = computeCreasedCornerNormals(mesh);
  // The most recent copy of each original vertex, which is the likeliest to match the next corner's normal.
  std::vector<uint32_t> latestCopy(mesh.vertexCount);
  std::iota(latestCopy.begin(), latestCopy.end(), 0);
  for (size_t corner = 0; corner < cornerNormals.size(); ++corner) {
    if (!isMissing[mesh.indices[corner]]) continue;
    uint32_t& vertex = latestCopy[mesh.indices[corner]];
    const vec3 normal = normalizeOr(cornerNormals[corner], {0, 1, 0});
    const vec3 currentNormal = asVec3Array(stream)[vertex];
    if (currentNormal != vec3(0) && currentNormal != normal) vertex = duplicateVertex(mesh, vertex);
    asVec3Array(stream)[vertex] = normal;
    mesh.indices[corner] = vertex;
  }
}

std::shared_ptr<const MeshAsset> makeMeshAsset(Mesh mesh, std::vector<uint32_t> submeshEnds) {
  assert(isValidMesh(mesh) && "every stream must cover every vertex, and indices must form triangles in range");
  assert(std::ranges::is_sorted(submeshEnds) && (submeshEnds.empty() || submeshEnds.back() == mesh.indices.size()) &&
         "submeshes must partition the indices");
  mesh.id = allocateResourceId();
  generateMissingNormals(mesh);
  if (mesh.getStream(Attribute::Tangent).componentCount == 0) generateTangents(mesh);
  if (submeshEnds.empty()) submeshEnds.push_back(mesh.indices.size());
  const Bounds bounds = computeBounds(mesh);
  return std::make_shared<const MeshAsset>(std::make_shared<const Mesh>(std::move(mesh)), bounds,
                                           std::move(submeshEnds));
}

std::shared_ptr<const MeshAsset> makeSmoothNormalsMesh(const MeshAsset& asset, Attribute destination) {
  assert(destination >= Attribute::Normal && destination <= Attribute::Color && "the attribute cannot hold a normal");
  Mesh mesh = *asset.mesh;
  const std::vector<uint32_t> welded = weldVertices(mesh);
  const vec3* positions = asVec3Array(mesh, Attribute::Position);
  // Weighting by the corner angle makes the result independent of the triangulation.
  std::vector<vec3> sums(mesh.vertexCount, vec3(0));
  for (size_t corner = 0; corner < mesh.indices.size(); ++corner) {
    const auto computeEdge = [&](size_t other) {
      return positions[mesh.indices[other]] - positions[mesh.indices[corner]];
    };
    const vec3 nextEdge = computeEdge(getNextCorner(corner));
    const vec3 previousEdge = computeEdge(getNextCorner(getNextCorner(corner)));
    const vec3 normal = glm::cross(nextEdge, previousEdge);
    const float angle = std::atan2(glm::length(normal), glm::dot(nextEdge, previousEdge));
    sums[welded[mesh.indices[corner]]] += normalizeOr(normal, vec3(0)) * angle;
  }
  VertexStream stream{destination == Attribute::Normal ? 3 : 4};
  for (uint32_t vertex = 0; vertex < mesh.vertexCount; ++vertex) {
    const vec3 normal = normalizeOr(sums[welded[vertex]], {0, 1, 0});
    const glm::vec4 stored(destination == Attribute::Color ? normal * 0.5F + 0.5F : normal, 1);
    stream.values.append_range(std::span(&stored.x, stream.componentCount));
  }
  mesh.getStream(destination) = std::move(stream);
  return makeMeshAsset(std::move(mesh), asset.submeshEnds);
}

std::shared_ptr<const MeshAsset> makeEdgeQuadsMesh(const MeshAsset& asset) {
  const Mesh& source = *asset.mesh;
  Mesh mesh{.vertexCount = static_cast<uint32_t>(source.indices.size())};
  for (size_t attribute = 0; attribute < source.streams.size(); ++attribute) {
    const auto& [componentCount, values] = source.streams[attribute];
    mesh.streams[attribute].componentCount = componentCount;
    for (const uint32_t vertex : source.indices) {
      mesh.streams[attribute].values.append_range(std::span(values).subspan(vertex * componentCount, componentCount));
    }
  }
  const std::span<vec3> normals = asVec3Array(mesh.getStream(Attribute::Normal));
  for (size_t corner = 0; corner < normals.size(); ++corner) {
    const vec3 normal =
        computeFaceNormal(asVec3Array(source, Attribute::Position), &source.indices[corner - corner % 3]);
    normals[corner] = normalizeOr(normal, normals[corner]);
  }
  mesh.indices.resize(mesh.vertexCount);
  std::iota(mesh.indices.begin(), mesh.indices.end(), 0);

  // Sorting by endpoints makes the two half-edges of each shared edge adjacent.
  const std::vector<uint32_t> welded = weldVertices(source);
  // Each entry is (min vertex, max vertex, direction, start corner).
  std::vector<std::array<int32_t, 4>> edges;
  for (size_t corner = 0; corner < source.indices.size(); ++corner) {
    const auto startVertex = static_cast<int32_t>(welded[source.indices[corner]]);
    const auto endVertex = static_cast<int32_t>(welded[source.indices[getNextCorner(corner)]]);
    edges.push_back({std::min(startVertex, endVertex), std::max(startVertex, endVertex),
                     startVertex < endVertex ? 1 : 0, static_cast<int32_t>(corner)});
  }
  std::ranges::sort(edges);
  for (size_t index = 1; index < edges.size(); ++index) {
    const auto &edge = edges[index - 1], &otherEdge = edges[index];
    if (edge[0] != otherEdge[0] || edge[1] != otherEdge[1] || edge[2] == otherEdge[2]) continue;
    const uint32_t start = edge[3], end = getNextCorner(start), otherStart = otherEdge[3],
                   otherEnd = getNextCorner(otherStart);
    mesh.indices.append_range(std::array{end, start, otherEnd, otherEnd, otherStart, end});
  }
  return makeMeshAsset(std::move(mesh));
}

}  // namespace fragscope::scene
