// A batch of consecutive draws into one render target. It is rendered in three parallel phases: vertex shading,
// binning, and tile rendering, which visits each tile once while it is in the cache.
#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <vector>

#include "raster/geometry.h"
#include "raster/surface.h"
#include "raster/tile_renderer.h"

namespace fragscope::raster {

class Batch {
 public:
  Batch(const Options& options, jit::KernelCache& kernels)
      : options_(options), selector_(kernels, arena_, options, layout_) {}

  // Sets the attachments; `depth` may be null. The batch must be empty.
  void setTarget(std::vector<TiledSurface*> colors, TiledSurface* depth);
  const FramebufferLayout& layout() const { return layout_; }

  // Adds a copy of `item`, whose draw, bounds, inputs, samplers and vertex range must be set. Throws
  // jit::KernelLimitError.
  void add(const DrawItem& item);
  // Returns whether the batch has reached a memory limit and should be finished.
  bool isFull() const;

  struct Result {
    // The batch was canceled or exceeded the loop budget, so the target is incomplete.
    bool stopped = false;
    // The draw that exceeded the loop budget, or null.
    const frame::Draw* overBudgetDraw = nullptr;
  };
  // Renders all items and empties the batch. Throws jit::KernelLimitError.
  Result finish();

  // Returns the sum of all threads' counters since `resetCounters`.
  Counters getCounters() const;
  void resetCounters();

 private:
  void prepareThreads();
  // Calls work(index, renderer) for each index below `count` until `stopped_` is set; in order on thread 0 if
  // `isSerial`.
  template <typename Work>
  void runJobs(size_t count, bool isSerial, Work work);
  void shadeLargeItemVertices();
  void binTriangles();
  void drawTile(size_t tileIndex, TileRenderer& renderer);
  void reportTriangleCounts() const;

  const Options& options_;
  FramebufferLayout layout_;
  std::vector<TiledSurface*> colors_;
  TiledSurface* depth_ = nullptr;
  // Holds the shaded vertices and the kernels' constant tables.
  Arena arena_;
  KernelSelector selector_;
  std::deque<DrawItem> items_;
  uint64_t triangleCount_ = 0;
  uint32_t localArrayBytes_ = 0;
  // The first `binningJobCount_` are in use; the rest retain their allocations for later batches.
  std::vector<BinningJob> binningJobs_;
  size_t binningJobCount_ = 0;
  std::vector<std::unique_ptr<TileRenderer>> renderers_;
  std::atomic<bool> stopped_ = false;
};

}  // namespace fragscope::raster
