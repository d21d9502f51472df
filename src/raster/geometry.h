// Geometry processing: vertex shading, viewport transform, clipping, culling and binning.
#pragma once

#include <cassert>
#include <span>
#include <vector>

#include "raster/draw_item.h"

namespace fragscope::raster {

// A binned triangle: counterclockwise in window space, with the provoking vertex first.
struct Triangle {
  std::array<const jit::Vertex*, 3> vertices;
  const DrawItem* item;
  // The bounding box, clamped to DrawItem::bounds.
  PixelBox bounds;
  // Index within the draw.
  uint32_t triangleIndex : 30;
  uint32_t isFrontFacing : 1;
  // A culled triangle is binned only if Observer::needsCulledFragments.
  uint32_t isCulled : 1;
};

// Shades and projects vertices [first, end) of `item`. `end - first` must be a multiple of 4 unless `end` is
// `item.endVertex`.
void shadeVertices(const DrawItem& item, uint32_t first, uint32_t end, const Options& options, ThreadContext& thread);

// Returns the distance that edge dilation moves an edge along each axis, in 1/256 pixel.
inline float getEdgeDilation(const Options& options) {
  return options.perturbation.edgeDilation * static_cast<float>(256 >> options.rules.subpixelBits);
}

// A contiguous run of submitted triangles that one thread assembles and bins. Iterating over the jobs in order
// preserves submission order.
class BinningJob {
 public:
  struct TriangleRange {
    DrawItem* item;
    uint32_t firstTriangle;
    uint32_t endTriangle;
    // The item is small, so this job also shades its vertices.
    bool shadesVertices;
    // Results, which the batch adds to those of `item`.
    TriangleCounts counts;
    uint32_t binnedCount;
    uint64_t binnedAreaPixels;
  };
  std::vector<TriangleRange> ranges;

  // Assembles and bins the triangles of `ranges`. Stops early if a vertex shader exceeds the loop budget.
  void run(const FramebufferLayout& target, const Options& options, ThreadContext& thread);

  // Returns the triangles whose bounding box overlaps `tile`, in submission order. Valid until the next `run`.
  std::span<const Triangle* const> getTileTriangles(size_t tile) const {
    assert(tile + 2 < tileStarts_.size() && "tile index out of range");
    return {binnedTriangles_.data() + tileStarts_[tile], binnedTriangles_.data() + tileStarts_[tile + 1]};
  }

 private:
  void binByTile(const FramebufferLayout& target);

  std::vector<Triangle> triangles_;
  Arena clippedVertices_;
  std::vector<uint32_t> tileStarts_;
  std::vector<const Triangle*> binnedTriangles_;
};

}  // namespace fragscope::raster
