// Hierarchical Z: conservative min/max depth of a single-sample tile, which often accepts or rejects a large triangle
// without per-pixel depth tests.
#pragma once

#include <optional>

#include "raster/draw_item.h"

namespace fragscope::raster {

// Inclusive bounds in depth buffer units. The default is the entire range.
struct DepthBounds {
  uint32_t min = 0;
  uint32_t max = kMaxDepthValue;
};

// Returns the range of quantized depths that kernels compute from `depth` within `box`, which is in tile pixels.
DepthBounds computeDepthBounds(const jit::PlaneEquation& depth, const PixelBox& box);

class HierarchicalZ {
 public:
  // Starts a tile whose depth buffer is `plane`. `fastClearDepth` is the depth of every pixel, or nullopt if unknown.
  void beginTile(const uint8_t* plane, std::optional<uint32_t> fastClearDepth);

  // Returns the tile's min/max depth. Adds the area of `box` to `pixelsSinceExact_`, and rescans the tile when that
  // reaches the rescan threshold, which is higher if `writesDepth`.
  DepthBounds getBounds(const PixelBox& box, bool writesDepth);

  // Records a write that can only decrease depths, to no less than `minDepth`.
  void updateMinDepth(uint32_t minDepth) {
    bounds_.min = std::min(bounds_.min, minDepth);
    isExact_ = false;
  }
  // Records that `bounds` are the exact bounds of the tile.
  void setExactBounds(DepthBounds bounds) {
    bounds_ = bounds;
    isExact_ = true;
  }
  // Records a write of unknown depths.
  void invalidate() {
    bounds_ = {};
    isExact_ = false;
  }

 private:
  const uint8_t* plane_ = nullptr;
  DepthBounds bounds_;
  bool isExact_ = false;
  int pixelsSinceExact_ = 0;
};

}  // namespace fragscope::raster
