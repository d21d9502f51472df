// A scalar field sampled on a grid, from a built-in function or raw bytes. Values above the iso level are inside.
#pragma once

#include <array>
#include <cassert>
#include <glm/common.hpp>

#include "algorithms/inputs.h"

namespace fragscope::algorithms {

using Voxel = glm::ivec3;

// Returns the offset of `corner` (0 to 7) from the cell's minimum corner.
inline Voxel getCornerOffset(int corner) { return {corner & 1, corner >> 1 & 1, corner >> 2}; }
using CornerValues = std::array<float, 8>;

struct Volume {
  // At least 2 on each axis.
  Voxel size{2};
  // x varies fastest and z slowest.
  std::vector<float> values;
  // The distance between samples on each axis.
  Point3 spacing{1};
  float level = 0;

  size_t getIndex(Voxel voxel) const {
    assert(glm::clamp(voxel, Voxel(0), size - 1) == voxel && "the voxel must be inside the volume");
    return (static_cast<size_t>(voxel.z) * size.y + voxel.y) * size.x + voxel.x;
  }
  float getSample(Voxel voxel) const { return values[getIndex(voxel)]; }
  // Returns the eight samples of `cell`, which must be below size - 1 on each axis.
  CornerValues getCornerValues(Voxel cell) const;
  // Returns the gradient in grid units, by central differences, or one-sided differences on the border.
  [[gnu::always_inline]] glm::vec3 computeGradient(Voxel voxel) const {
    const float* center = &values[getIndex(voxel)];
    const auto differentiate = [center](int coordinate, int count, int stride) {
      if (coordinate == 0) return center[stride] - center[0];
      return coordinate == count - 1 ? center[0] - center[-stride] : (center[stride] - center[-stride]) * 0.5F;
    };
    return {differentiate(voxel.x, size.x, 1), differentiate(voxel.y, size.y, size.x),
            differentiate(voxel.z, size.z, size.x * size.y)};
  }
  // Returns the transform from grid coordinates to a box centered on the origin whose longest side is 1.
  glm::dmat4 getUnitBoxTransform() const;
};

// Returns the Marching Cubes case index: bit n is set if corner n is inside.
int computeCaseIndex(const CornerValues& corners, float level);
inline bool intersectsSurface(int caseIndex) { return caseIndex != 0 && caseIndex != 255; }
// Interpolates `corners` at `position`, which is in [0, 1] on each axis.
float interpolateTrilinear(const CornerValues& corners, glm::vec3 position);

// Calls `visit(voxel)` for each voxel below `end`, in storage order.
void forEachVoxel(Voxel end, const auto& visit) {
  for (int z = 0; z < end.z; ++z) {
    for (int y = 0; y < end.y; ++y) {
      for (int x = 0; x < end.x; ++x) visit(Voxel(x, y, z));
    }
  }
}

// Reads the inputs "field" or "volume", with "resolution", "level", "size", "type" and "spacing". Throws InputError.
Volume readVolume(const Inputs& inputs);

}  // namespace fragscope::algorithms
