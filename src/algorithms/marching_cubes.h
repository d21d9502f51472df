// Marching Cubes (Lorensen and Cline, 1987). The case table is generated at first use.
#pragma once

#include "algorithms/volume.h"

namespace fragscope::algorithms {

// One of a cell's twelve edges, which runs from `corner` along `axis`.
struct CellEdge {
  uint8_t corner;
  uint8_t axis;
  bool operator==(const CellEdge&) const = default;
};

// Returns three edges for each triangle of `caseIndex`, which must be in [0, 255].
const std::vector<CellEdge>& getCaseTriangles(int caseIndex);

// In grid coordinates. For a triangle a, b, c, (b - a) × (c - a) points outward, as do the unnormalized normals.
struct Isosurface {
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;
  // Grouped by cell, in storage order. Adjacent cells share vertices.
  std::vector<uint32_t> indices;
};

// Returns the surface at volume.level. Throws InputError if it has more than kMaxVertices vertices.
Isosurface extractIsosurface(const Volume& volume);

// As extractIsosurface, but transformed to the volume's unit box and with unit normals.
Isosurface extractNormalizedIsosurface(const Volume& volume);

}  // namespace fragscope::algorithms
