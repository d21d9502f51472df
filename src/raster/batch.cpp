#include "raster/batch.h"

#include <cassert>
#include <utility>

#include "jit/shader_emitter.h"
#include "raster/thread_pool.h"

namespace fragscope::raster {
namespace {

// These limits bound the memory of a batch, except that a single draw item may exceed them.
constexpr size_t kMaxArenaBytes = 64 << 20;
constexpr uint64_t kMaxTriangleCount = 2'000'000;
constexpr size_t kMaxItemCount = 16'384;

// Job sizes. Each tile iterates over all binning jobs, so their number is kept small.
constexpr uint32_t kVerticesPerJob = 2048;
static_assert(kVerticesPerJob % jit::kSimdWidth == 0);
constexpr uint32_t kMinTrianglesPerBinningJob = 2048;
constexpr uint32_t kBinningJobsPerThread = 8;

uint32_t getTriangleCount(const DrawItem& item) { return item.draw->indexCount / 3; }
// Returns whether `item` is split across jobs. A small item is shaded and binned by one job.
bool isLarge(const DrawItem& item) {
  return item.endVertex - item.firstVertex > kVerticesPerJob || getTriangleCount(item) > 2 * kVerticesPerJob;
}

}  // namespace

void Batch::setTarget(std::vector<TiledSurface*> colors, TiledSurface* depth) {
  assert(items_.empty() && "the batch must be finished before its target changes");
  assert((depth != nullptr || !colors.empty()) && colors.size() <= kMaxColorTargets && "invalid attachment count");
  assert((depth == nullptr || depth->descriptor().format == PixelFormat::DepthStencil) &&
         "the depth attachment must be D24S8");
  colors_ = std::move(colors);
  depth_ = depth;
  const frame::Surface& descriptor = (depth ? depth : colors_[0])->descriptor();
  layout_ = {descriptor.width, descriptor.height, descriptor.sampleCount, depth != nullptr};
  for (const TiledSurface* color : colors_) {
    assert(color->descriptor().width == layout_.width && color->descriptor().height == layout_.height &&
           color->descriptor().sampleCount == layout_.sampleCount &&
           "kernels address all attachments with one tile index and sample count");
    layout_.formats.push_back(color->descriptor().format);
  }
}

void Batch::add(const DrawItem& item) {
  assert(item.bounds.left >= 0 && item.bounds.bottom >= 0 && item.bounds.right < layout_.width &&
         item.bounds.top < layout_.height && "the item's bounds must be inside the target");
  assert(item.firstVertex < item.endVertex && "the item must have vertices");
  DrawItem& added = items_.emplace_back(item);
  const ir::Program& program = *item.draw->program;
  added.vertexBytes = jit::getVertexBytes(program.varyings.size());
  // The vertex kernel stores four vertices at a time, so it may write three past the end.
  const size_t paddedVertexCount = item.endVertex - item.firstVertex + (jit::kSimdWidth - 1);
  assert(uint64_t{paddedVertexCount} * added.vertexBytes <= SIZE_MAX && "the vertex buffer's size must not overflow");
  added.vertices = arena_.allocate(paddedVertexCount * added.vertexBytes);
  selector_.selectVertexKernel(added);
  triangleCount_ += getTriangleCount(item);
  localArrayBytes_ =
      std::max({localArrayBytes_, jit::getLocalArrayBytes(program.vertex), jit::getLocalArrayBytes(program.fragment)});
}

bool Batch::isFull() const {
  return arena_.totalBytes() > kMaxArenaBytes || triangleCount_ > kMaxTriangleCount || items_.size() >= kMaxItemCount;
}

void Batch::prepareThreads() {
  while (static_cast<int>(renderers_.size()) < getThreadCount()) {
    renderers_.push_back(std::make_unique<TileRenderer>(renderers_.size(), options_, layout_));
  }
  for (const auto& renderer : renderers_) {
    ThreadContext& thread = renderer->thread;
    thread.workspace.localArrays = thread.localArrays.reserve(localArrayBytes_);
    thread.workspace.loopBudgetExceeded = 0;
    thread.overBudgetItem = nullptr;
  }
  stopped_ = false;
}

template <typename Work>
void Batch::runJobs(size_t count, bool isSerial, Work work) {
  const auto runJob = [&](size_t index, int threadIndex) {
    if (stopped_) return;
    TileRenderer& renderer = *renderers_[threadIndex];
    work(index, renderer);
    if (renderer.thread.overBudgetItem || (threadIndex == 0 && options_.isCanceled && options_.isCanceled()))
      stopped_ = true;
  };
  if (!isSerial) return parallelFor(count, runJob);
  for (size_t index = 0; index < count; ++index) runJob(index, 0);
}

void Batch::shadeLargeItemVertices() {
  std::vector<std::pair<const DrawItem*, uint32_t>> jobs;
  for (const DrawItem& item : items_) {
    if (!isLarge(item)) continue;
    for (uint32_t first = item.firstVertex; first < item.endVertex; first += kVerticesPerJob)
      jobs.emplace_back(&item, first);
  }
  runJobs(jobs.size(), false, [&](size_t job, TileRenderer& renderer) {
    const auto [item, first] = jobs[job];
    shadeVertices(*item, first, std::min(first + kVerticesPerJob, item->endVertex), options_, renderer.thread);
  });
}

void Batch::binTriangles() {
  const auto trianglesPerJob = static_cast<uint32_t>(
      std::max<uint64_t>(kMinTrianglesPerBinningJob, triangleCount_ / (kBinningJobsPerThread * getThreadCount())));
  binningJobCount_ = 0;
  uint32_t jobTriangleCount = trianglesPerJob;
  for (DrawItem& item : items_) {
    for (uint32_t first = 0; first < getTriangleCount(item);) {
      if (jobTriangleCount >= trianglesPerJob) {
        if (binningJobCount_ == binningJobs_.size()) binningJobs_.emplace_back();
        binningJobs_[binningJobCount_++].ranges.clear();
        jobTriangleCount = 0;
      }
      const uint32_t end = isLarge(item) ? std::min(getTriangleCount(item), first + trianglesPerJob - jobTriangleCount)
                                         : getTriangleCount(item);
      binningJobs_[binningJobCount_ - 1].ranges.push_back({&item, first, end, !isLarge(item)});
      jobTriangleCount += end - first;
      first = end;
    }
  }
  runJobs(binningJobCount_, false,
          [&](size_t index, TileRenderer& renderer) { binningJobs_[index].run(layout_, options_, renderer.thread); });

  for (const BinningJob& job : std::span(binningJobs_).first(binningJobCount_)) {
    for (const BinningJob::TriangleRange& range : job.ranges) {
      accumulateCounts(range.item->counts, range.counts);
      range.item->binnedCount += range.binnedCount;
      range.item->binnedAreaPixels += range.binnedAreaPixels;
    }
  }
}

void Batch::drawTile(size_t tileIndex, TileRenderer& renderer) {
  const std::span<const BinningJob> jobs = std::span(binningJobs_).first(binningJobCount_);
  if (std::ranges::all_of(jobs, [&](const BinningJob& job) { return job.getTileTriangles(tileIndex).empty(); })) return;
  Counters& counters = renderer.thread.counters;
  if (renderer.thread.index != 0) ++counters.workerTileCount;
  if ((depth_ ? depth_ : colors_[0])->isFastCleared(tileIndex)) counters.increment(FastPath::FastClear);

  jit::Workspace& workspace = renderer.thread.workspace;
  const std::optional<uint32_t> fastClearDepth = depth_ ? depth_->getFastClearDepth(tileIndex) : std::nullopt;
  workspace.depthTile = depth_ ? depth_->acquireTile(tileIndex) : nullptr;
  for (size_t i = 0; i < colors_.size(); ++i) workspace.colorTiles[i] = colors_[i]->acquireTile(tileIndex);

  const size_t tileColumnCount = getTileCount(layout_.width);
  renderer.beginTile(static_cast<int>(tileIndex % tileColumnCount) * jit::kTileSize,
                     static_cast<int>(tileIndex / tileColumnCount) * jit::kTileSize, fastClearDepth);
  for (const BinningJob& job : jobs) renderer.drawTriangles(job.getTileTriangles(tileIndex));
  renderer.flush();
}

void Batch::reportTriangleCounts() const {
  TriangleCounts sum;
  for (size_t i = 0; i < items_.size(); ++i) {
    accumulateCounts(sum, items_[i].counts);
    if (i + 1 == items_.size() || items_[i + 1].commandIndex != items_[i].commandIndex) {
      options_.observer->onTriangleCounts(items_[i].commandIndex, std::exchange(sum, {}));
    }
  }
}

Counters Batch::getCounters() const {
  Counters sum;
  for (const auto& renderer : renderers_) sum += renderer->thread.counters;
  return sum;
}

void Batch::resetCounters() {
  for (const auto& renderer : renderers_) renderer->thread.counters = {};
}

Batch::Result Batch::finish() {
  if (items_.empty()) return {};
  prepareThreads();
  shadeLargeItemVertices();
  binTriangles();
  if (!stopped_) {
    if (options_.observer) reportTriangleCounts();
    for (DrawItem& item : items_) {
      if (item.binnedCount > 0) selector_.selectPixelKernels(item);
    }
    runJobs(static_cast<size_t>(getTileCount(layout_.width)) * getTileCount(layout_.height),
            options_.observer != nullptr,
            [&](size_t tileIndex, TileRenderer& renderer) { drawTile(tileIndex, renderer); });
  }

  Result result{stopped_};
  for (const auto& renderer : renderers_) {
    if (renderer->thread.overBudgetItem) result.overBudgetDraw = renderer->thread.overBudgetItem->draw;
  }
  for (TiledSurface* color : colors_) color->markChanged();
  if (depth_) depth_->markChanged();
  items_.clear();
  arena_.reset();
  triangleCount_ = 0;
  return result;
}

}  // namespace fragscope::raster
