// The built-in primitive meshes. Viewed from the front of a surface, u increases to the right and v upward.
#include <algorithm>
#include <functional>
#include <glm/geometric.hpp>
#include <map>
#include <numbers>

#include "scene/mesh_processing.h"

namespace fragscope::scene {
namespace {

using glm::vec2;
using glm::vec3;

constexpr float kPi = std::numbers::pi_v<float>;
constexpr vec3 kRight(1, 0, 0);
constexpr vec3 kUp(0, 1, 0);
constexpr vec3 kForward(0, 0, 1);

struct Vertex {
  vec3 position;
  vec3 normal;
  vec2 uv;
};

// Builds an indexed mesh, deduplicating vertices and dropping degenerate triangles.
class MeshBuilder {
 public:
  void addTriangle(const Vertex& a, const Vertex& b, const Vertex& c) {
    if (a.position == b.position || b.position == c.position || c.position == a.position) return;
    for (const Vertex& vertex : {a, b, c}) mesh_.indices.push_back(findOrAddVertex(vertex));
  }

  void addGrid(int columnCount, int rowCount, const std::function<Vertex(vec2 uv)>& computeVertex) {
    std::vector<Vertex> vertices;
    for (int row = 0; row <= rowCount; ++row) {
      for (int column = 0; column <= columnCount; ++column) {
        vertices.push_back(computeVertex(vec2(column, row) / vec2(columnCount, rowCount)));
      }
    }
    for (int cell = 0; cell < columnCount * rowCount; ++cell) {
      const Vertex* lowerRow = &vertices[cell + cell / columnCount];
      const Vertex* upperRow = lowerRow + columnCount + 1;
      addTriangle(lowerRow[0], upperRow[1], lowerRow[1]);
      addTriangle(upperRow[1], lowerRow[0], upperRow[0]);
    }
  }

  // Adds a rectangle with the edge vectors `axisU` and `axisV`.
  void addRectangle(vec3 center, vec3 axisU, vec3 axisV, int cellsPerSide = 1) {
    const vec3 normal = glm::normalize(glm::cross(axisV, axisU));
    addGrid(cellsPerSide, cellsPerSide,
            [&](vec2 uv) { return Vertex{center + axisU * (uv.x - 0.5F) + axisV * (uv.y - 0.5F), normal, uv}; });
  }

  const Mesh& mesh() const { return mesh_; }

 private:
  uint32_t findOrAddVertex(const Vertex& vertex) {
    const auto numbers = std::bit_cast<std::array<float, 8>>(vertex);
    const auto [entry, isNew] = indices_.try_emplace(numbers, mesh_.vertexCount);
    if (isNew) {
      const auto append = [&](Attribute attribute, int first, int componentCount) {
        mesh_.getStream(attribute).componentCount = componentCount;
        mesh_.getStream(attribute).values.append_range(std::span(numbers).subspan(first, componentCount));
      };
      append(Attribute::Position, 0, 3);
      append(Attribute::Normal, 3, 3);
      append(Attribute::TexCoord0, 6, 2);
      // Unity's primitives have a second UV set, for lightmaps.
      append(static_cast<Attribute>(static_cast<int>(Attribute::TexCoord0) + 1), 6, 2);
      ++mesh_.vertexCount;
    }
    return entry->second;
  }

  Mesh mesh_;
  std::map<std::array<float, 8>, uint32_t> indices_;
};

// Returns (cos, sin) of 2 * pi * `turns`, exact at quarter turns so that seams and poles are watertight.
vec2 computeUnitCirclePoint(float turns) {
  const auto snap = [](float value) { return std::abs(value) < 1e-6F ? 0 : value; };
  return {snap(std::cos(2 * kPi * turns)), snap(std::sin(2 * kPi * turns))};
}

// Returns the unit direction away from the Y axis at texture coordinate `u`. u = 0.5 faces -Z.
vec3 computeRadialDirection(float u) {
  const vec2 circlePoint = computeUnitCirclePoint(u);
  return {-circlePoint.y, 0, circlePoint.x};
}

// The u and v axes of each face. As in Unity, the texture is upside down on the -Z face.
constexpr std::array<vec3, 2> kCubeFaceAxes[] = {{-kRight, kUp},      {-kRight, -kForward}, {-kRight, -kUp},
                                                 {-kRight, kForward}, {-kForward, kUp},     {kForward, kUp}};

void addCube(MeshBuilder& builder) {
  for (const auto& [axisU, axisV] : kCubeFaceAxes) {
    builder.addRectangle(glm::cross(axisV, axisU) / 2.0F, axisU, axisV);
  }
}

// Uses equirectangular UVs. A vertex on the seam or at a pole derives its u from the triangle's centroid.
void addSphereTriangle(MeshBuilder& builder, const std::array<vec3, 3>& normals) {
  const auto computeLongitude = [](vec3 normal) { return 0.5F + std::atan2(normal.x, -normal.z) / (2 * kPi); };
  const float centroidU = computeLongitude(normals[0] + normals[1] + normals[2]);
  const auto computeVertex = [&](vec3 normal) {
    const float u = normal.x != 0 || normal.z < 0 ? computeLongitude(normal)
                    : normal.z == 0               ? centroidU
                                                  : std::round(centroidU);
    return Vertex{normal / 2.0F, normal, {u, 0.5F + std::asin(normal.y) / kPi}};
  };
  builder.addTriangle(computeVertex(normals[0]), computeVertex(normals[1]), computeVertex(normals[2]));
}

// A cube with 8x8 cells per face, projected onto the sphere at equal angles.
void addSphere(MeshBuilder& builder) {
  constexpr int kHalfCellCount = 4;
  const auto warpCoordinate = [](int step) {
    return std::abs(step) == kHalfCellCount ? static_cast<float>(step) / kHalfCellCount
                                            : std::tan(static_cast<float>(step) * kPi / (4 * kHalfCellCount));
  };
  for (const auto& [axisU, axisV] : kCubeFaceAxes) {
    const auto computeNormal = [&](int x, int y) {
      return glm::normalize(glm::cross(axisV, axisU) + axisU * warpCoordinate(x) + axisV * warpCoordinate(y));
    };
    for (int y = -kHalfCellCount; y < kHalfCellCount; ++y) {
      for (int x = -kHalfCellCount; x < kHalfCellCount; ++x) {
        // Splits each cell along its shorter diagonal, which is the one that points at the face's corner.
        const vec3 corners[] = {computeNormal(x, y), computeNormal(x, y + 1), computeNormal(x + 1, y + 1),
                                computeNormal(x + 1, y)};
        const int first = (x < 0) == (y < 0) ? 1 : 0;
        addSphereTriangle(builder, {corners[first], corners[first + 1], corners[first + 2]});
        addSphereTriangle(builder, {corners[first + 2], corners[(first + 3) % 4], corners[first]});
      }
    }
  }
}

// As in Unity, the texture is upside down to a camera that looks along +Z.
void addPlane(MeshBuilder& builder) { builder.addRectangle(vec3(0), -10.0F * kRight, -10.0F * kForward, 10); }

void addQuad(MeshBuilder& builder) { builder.addRectangle(vec3(0), kRight, kUp); }

void addCylinder(MeshBuilder& builder) {
  constexpr int kSegmentCount = 20;
  builder.addGrid(kSegmentCount, 1, [](vec2 uv) {
    return Vertex{computeRadialDirection(uv.x) / 2.0F + kUp * (2 * uv.y - 1), computeRadialDirection(uv.x), uv};
  });
  for (const float capSign : {1.0F, -1.0F}) {
    builder.addGrid(kSegmentCount, 1, [&](vec2 uv) {
      const vec3 offset = computeRadialDirection(uv.x) * (capSign > 0 ? 1 - uv.y : uv.y) / 2.0F;
      return Vertex{offset + kUp * capSign, kUp * capSign, {0.5F + offset.x, 0.5F + offset.z * capSign}};
    });
  }
}

void addCapsule(MeshBuilder& builder) {
  for (const float capSign : {-1.0F, 1.0F}) {
    builder.addGrid(24, 8, [&](vec2 uv) {
      const float quarterTurns = capSign > 0 ? uv.y : uv.y - 1;
      const vec2 latitude = computeUnitCirclePoint(quarterTurns / 4);
      const vec3 normal = computeRadialDirection(uv.x) * latitude.x + kUp * latitude.y;
      return Vertex{(normal + kUp * capSign) / 2.0F, normal, {uv.x, 0.5F + 0.2F * capSign + 0.3F * quarterTurns}};
    });
  }
  builder.addGrid(24, 1, [](vec2 uv) {
    return Vertex{computeRadialDirection(uv.x) / 2.0F + kUp * (uv.y - 0.5F),
                  computeRadialDirection(uv.x),
                  {uv.x, 0.3F + 0.4F * uv.y}};
  });
}

// Outer diameter 1, in the XZ plane.
void addTorus(MeshBuilder& builder) {
  builder.addGrid(48, 20, [](vec2 uv) {
    const vec2 circlePoint = -computeUnitCirclePoint(uv.y);
    const vec3 normal = computeRadialDirection(uv.x) * circlePoint.x + kUp * circlePoint.y;
    return Vertex{computeRadialDirection(uv.x) * 0.35F + normal * 0.15F, normal, uv};
  });
}

// A trefoil knot about 1 unit wide, facing -Z. The texture repeats 8 times along it.
void addKnot(MeshBuilder& builder) {
  const auto computeCenterline = [](float u) {
    const vec2 circlePoint = computeUnitCirclePoint(2 * u + 0.25F);
    const vec2 lobePhase = computeUnitCirclePoint(3 * u);
    return vec3(circlePoint * (0.28F + 0.13F * lobePhase.x), 0.15F * lobePhase.y);
  };
  builder.addGrid(120, 14, [&](vec2 uv) {
    const float u = uv.x - std::floor(uv.x);
    const vec3 tangent = glm::normalize(computeCenterline(u + 0.001F) - computeCenterline(u - 0.001F));
    const vec3 binormal = glm::normalize(glm::cross(tangent, kForward));
    const vec2 circlePoint = computeUnitCirclePoint(uv.y);
    const vec3 normal = binormal * circlePoint.x + glm::cross(tangent, binormal) * circlePoint.y;
    return Vertex{computeCenterline(u) + normal * 0.09F, normal, {uv.x * 8, uv.y}};
  });
}

}  // namespace

std::shared_ptr<const MeshAsset> getPrimitiveMesh(std::string_view name) {
  constexpr std::array kBuilders{addCube, addSphere, addPlane, addQuad, addCylinder, addCapsule, addTorus, addKnot};
  static_assert(kBuilders.size() == kPrimitiveNames.size());
  static std::array<std::shared_ptr<const MeshAsset>, kBuilders.size()> cache;

  const auto index = static_cast<size_t>(std::ranges::find(kPrimitiveNames, name) - kPrimitiveNames.begin());
  if (index == cache.size()) return nullptr;
  if (!cache[index]) {
    MeshBuilder builder;
    kBuilders[index](builder);
    cache[index] = makeMeshAsset(builder.mesh());
  }
  return cache[index];
}

}  // namespace fragscope::scene
