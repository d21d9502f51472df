// Fits a light's shadow views around the casters and the visible receivers, and packs them into one atlas.
#pragma once

#include <span>
#include <vector>

#include "pipeline/scene_snapshot.h"

namespace fragscope::pipeline {

// The tiles are a directional light's cascades, a point light's six faces, or a spot light's one view, row by row.
struct ShadowLayout {
  struct Tile {
    View view;
    // unity_LightShadowBias.
    glm::vec4 bias;
  };
  std::vector<Tile> tiles;
  // In texels.
  int tileSize = 0;
  int columnCount = 1;
  // The distance from the camera at which each cascade ends.
  glm::vec4 splitsFar{0};
  // For a point light, _LightProjectionParams: the stored depth is y / distance - x, and a receiver's biased distance
  // is (distance - z) * w.
  glm::vec4 projection{0};
  // For a point light: the fraction of a tile's width that a cube face covers.
  float faceScale = 1;

  int getRowCount() const { return (static_cast<int>(tiles.size()) - 1) / columnCount + 1; }
};

// `casters` and `receivers` are bounds in world space.
ShadowLayout computeShadowLayout(const LightSnapshot& light, const View& camera, const scene::Quality& quality,
                                 std::span<const scene::Bounds> casters, std::span<const scene::Bounds> receivers);

}  // namespace fragscope::pipeline
