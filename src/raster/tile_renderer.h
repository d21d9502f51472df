// Rasterizes the triangles of one tile in submission order. Covered quads are queued and shaded in long runs. With
// ShadingMode::Deferred the queue spans several draws, and only pixels that are visible at the flush are shaded.
#pragma once

#include <span>
#include <vector>

#include "raster/geometry.h"
#include "raster/hierarchical_z.h"

namespace fragscope::raster {

// Each thread has one TileRenderer.
class TileRenderer {
 public:
  TileRenderer(int threadIndex, const Options& options, const FramebufferLayout& target);

  ThreadContext thread;

  // Starts the tile whose bottom left pixel is (x, y). The workspace must already point to the tile's planes, and the
  // queue must be empty. `fastClearDepth` is the depth of every pixel, or nullopt if unknown.
  void beginTile(int x, int y, std::optional<uint32_t> fastClearDepth);
  // Rasterizes `triangles` and queues their quads. Call `flush` after the tile's last triangles.
  void drawTriangles(std::span<const Triangle* const> triangles);
  // Shades the queued quads and empties the queue.
  void flush();

 private:
  // A triangle in the queue. Its quads run from the previous entry's `quadsEnd` to its own.
  struct QueuedTriangle {
    const Triangle* triangle;
    jit::Interpolants* interpolants;
    jit::Quad* quadsEnd;
  };

  // Makes the item and face of `triangle` current, flushing the queue if the new state cannot share it.
  void bindDrawItem(const Triangle& triangle);
  // Runs the hierarchical Z test and returns the cheapest valid coverage kernel, or null if the triangle is occluded.
  const BoundKernel* selectCoverageKernel(const PixelBox& box, const jit::PlaneEquation& depth);
  void shadeQuads(const DrawItem& item, const BoundKernel& kernel, const jit::Quad* first, const jit::Quad* end);
  void shadeVisibleQuads();
  void shadeTracedQuads();
  std::span<const uint8_t> getQueuedInterpolants() const { return {interpolants_.data(), interpolantsEnd_}; }

  const Options& options_;
  const FramebufferLayout& target_;
  int x_ = 0;
  int y_ = 0;
  // The current item and face, and the shading mode of the queued quads.
  const DrawItem* item_ = nullptr;
  bool isFrontFacing_ = false;
  ShadingMode queueShadingMode_ = ShadingMode::None;
  HierarchicalZ hiZ_;

  std::vector<QueuedTriangle> queuedTriangles_;
  std::vector<jit::Quad> quads_;
  Buffer interpolants_;
  QueuedTriangle* queuedTrianglesEnd_;
  jit::Quad* quadsEnd_;
  uint8_t* interpolantsEnd_;

  std::vector<jit::Quad> mergedQuads_;
  // For each quad of the tile, the lanes pending for the quad-merging kernel. All zero between flushes.
  std::array<uint8_t, jit::kQuadsPerTile> mergedLaneMasks_{};
  std::vector<jit::QuadTrace> traces_;
};

}  // namespace fragscope::raster
