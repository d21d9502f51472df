#include "raster/tile_renderer.h"

#include <cassert>
#include <utility>

#include "jit/shader_emitter.h"
#include "raster/tracing.h"
#include "raster/triangle_setup.h"
#include "raster/validation.h"

namespace fragscope::raster {
namespace {

// The queue is flushed early when either buffer is nearly full.
constexpr size_t kQuadQueueCapacity = 24 * jit::kQuadsPerTile;
constexpr size_t kInterpolantsBufferBytes = 512 << 10;
constexpr size_t kMaxInterpolantsBytes =
    sizeof(jit::Interpolants) + jit::getVaryingGroupCount(kMaxVaryings) * sizeof(jit::VaryingGroup);

// Immediate shading gains nothing from a long queue, and late depth writes cannot reject fragments until the flush.
constexpr size_t kImmediateFlushThreshold = 4 * jit::kQuadsPerGroup;
constexpr size_t kPrefetchTriangleCount = 32;

// WebAssembly has no prefetch instruction. Loads whose results are unused have the same effect: their misses overlap.
void prefetchVertices(std::span<const Triangle* const> triangles) {
  for (const Triangle* const triangle : triangles) {
    for (const jit::Vertex* const vertex : triangle->vertices)
      static_cast<void>(*static_cast<const volatile int32_t*>(&vertex->x));
  }
}

// A VaryingGroup is three vectors for each vector of a Vertex's varyings.
size_t getInterpolantsBytes(const DrawItem& item) {
  return sizeof(jit::Interpolants) + 3 * (item.vertexBytes - sizeof(jit::Vertex));
}

}  // namespace

TileRenderer::TileRenderer(int threadIndex, const Options& options, const FramebufferLayout& target)
    : thread{.index = threadIndex},
      options_(options),
      target_(target),
      queuedTriangles_(kInterpolantsBufferBytes / sizeof(jit::Interpolants)),
      quads_(kQuadQueueCapacity),
      queuedTrianglesEnd_(queuedTriangles_.data()),
      quadsEnd_(quads_.data()),
      interpolantsEnd_(interpolants_.reserve(kInterpolantsBufferBytes)),
      // One more than the tile's quads, because the branch-free append stores past the last entry.
      mergedQuads_(jit::kQuadsPerTile + 1) {}

void TileRenderer::beginTile(int x, int y, std::optional<uint32_t> fastClearDepth) {
  assert(quadsEnd_ == quads_.data() && "the previous tile must be flushed");
  assert(x % jit::kTileSize == 0 && y % jit::kTileSize == 0 && x < target_.width && y < target_.height &&
         "(x, y) must be the origin of a tile");
  assert((thread.workspace.depthTile != nullptr) == target_.hasDepth && "the workspace must point to the tile");
  hiZ_.beginTile(thread.workspace.depthTile, fastClearDepth);
  x_ = x;
  y_ = y;
  item_ = nullptr;
  thread.workspace.originX = static_cast<float>(x) + 0.5F;
  thread.workspace.originY = static_cast<float>(y) + 0.5F;
}

void TileRenderer::bindDrawItem(const Triangle& triangle) {
  const DrawItem& item = *triangle.item;
  const bool sameKernel = &item == item_ && item.fragmentKernels[0].kernel == item.fragmentKernels[1].kernel;
  const bool canDefer = queueShadingMode_ == ShadingMode::Deferred && item.shadingMode != ShadingMode::Immediate;
  if (!sameKernel && !canDefer) {
    flush();
    queueShadingMode_ = item.shadingMode;
  }
  const RenderState& state = item.draw->state;
  // Unless the item updates the bounds per triangle, they are widened here to allow for all its depth writes.
  if (state.zWrite && !item.updatesHiZ) isLessCompare(state.zTest) ? hiZ_.updateMinDepth(0) : hiZ_.invalidate();
  item_ = &item;
  isFrontFacing_ = triangle.isFrontFacing;
  if (item.earlyTestModes[isFrontFacing_] == EarlyTestMode::Full)
    thread.counters.increment(FastPath::EarlyDepthStencil);
  if (item.earlyTestModes[isFrontFacing_] == EarlyTestMode::RejectOnly)
    thread.counters.increment(FastPath::EarlyRejection);
  if (item.shadingMode == ShadingMode::None) thread.counters.increment(FastPath::DepthOnly);
  const PixelBox& bounds = item.bounds;
  const v128_t scissor = wasm_i32x4_make(bounds.left - x_, bounds.bottom - y_, bounds.right - x_, bounds.top - y_);
  wasm_v128_store(thread.workspace.edges.scissor.data(), wasm_f32x4_convert_i32x4(scissor));
}

const BoundKernel* TileRenderer::selectCoverageKernel(const PixelBox& box, const jit::PlaneEquation& depth) {
  const DrawItem& item = *item_;
  const bool coversTile = item.fullTileKernel && TriangleSetup::coversEntireTile(thread.workspace.edges);
  const auto selectAcceptKernel = [&] {
    if (!coversTile) return &item.depthAcceptKernel;
    thread.counters.increment(FastPath::FullTile);
    return &item.fullTileKernel;
  };
  if (!item.testsHiZ) return selectAcceptKernel();

  const bool writesDepth = item.draw->state.zWrite;
  const DepthBounds tileBounds = hiZ_.getBounds(box, writesDepth);
  const DepthBounds triangleBounds = computeDepthBounds(depth, box);
  // Late depth writes of queued quads may still be pending.
  if (writesDepth && !item.updatesHiZ) hiZ_.updateMinDepth(0);
  if (triangleBounds.min > tileBounds.max) {
    thread.counters.increment(FastPath::HiZReject);
    return nullptr;
  }
  const bool isAccepted = triangleBounds.max < tileBounds.min;
  if (item.updatesHiZ) {
    const bool overwritesTile =
        isAccepted && coversTile && box == PixelBox{0, 0, jit::kTileSize - 1, jit::kTileSize - 1};
    overwritesTile ? hiZ_.setExactBounds(triangleBounds) : hiZ_.updateMinDepth(triangleBounds.min);
  }
  if (!isAccepted) return &item.coverageKernels[0];
  thread.counters.increment(FastPath::HiZAccept);
  return selectAcceptKernel();
}

void TileRenderer::drawTriangles(std::span<const Triangle* const> triangles) {
  const uint8_t* const interpolantsLimit = interpolants_.data() + kInterpolantsBufferBytes - kMaxInterpolantsBytes;
  for (size_t index = 0; index < triangles.size(); ++index) {
    if (index % kPrefetchTriangleCount == 0)
      prefetchVertices(triangles.subspan(index, std::min(kPrefetchTriangleCount, triangles.size() - index)));
    const Triangle* const triangle = triangles[index];
    if (triangle->item != item_ || triangle->isFrontFacing != isFrontFacing_) bindDrawItem(*triangle);
    const size_t flushThreshold = queueShadingMode_ == ShadingMode::Immediate
                                      ? kImmediateFlushThreshold
                                      : kQuadQueueCapacity - jit::kQuadsPerTile - 1;
    if (quadsEnd_ > &quads_[flushThreshold] || interpolantsEnd_ > interpolantsLimit) flush();

    const TriangleSetup setup(*triangle, x_, y_);
    jit::EdgeEquations& edges = thread.workspace.edges;
    // A constant sample count lets the compiler remove the sample loop in the common case.
    if (!(target_.sampleCount == 1 ? setup.computeEdgeEquations(options_, 1, edges)
                                   : setup.computeEdgeEquations(options_, jit::kMaxSampleCount, edges)))
      continue;
    auto* const interpolants = reinterpret_cast<jit::Interpolants*>(interpolantsEnd_);
    assert(isVectorAligned(interpolants) &&
           interpolantsEnd_ + getInterpolantsBytes(*item_) <= interpolants_.data() + interpolants_.size() &&
           "the triangle's interpolants must fit the buffer");
    setup.computeDepthPlane(options_, *interpolants);
    const BoundKernel* const coverageKernel = item_->depthAcceptKernel
                                                  ? selectCoverageKernel(setup.getBoundsInTile(), interpolants->depth)
                                                  : &item_->coverageKernels[isFrontFacing_];
    if (!coverageKernel) continue;
    assert(areSpansInsideTile(edges) && "the coverage kernel must stay inside the tile");
    assert(quads_.data() + quads_.size() - quadsEnd_ >= jit::kQuadsPerTile &&
           "the queue must have room for a full tile");
    auto* const end = reinterpret_cast<jit::Quad*>(coverageKernel->run(thread, interpolants, quadsEnd_));
    assert(end >= quadsEnd_ && end - quadsEnd_ <= jit::kQuadsPerTile && "a triangle queues each quad at most once");
    if (end == quadsEnd_) continue;

    if (queueShadingMode_ == ShadingMode::Immediate) setup.computeVaryingPlanes(options_, *interpolants);
    assert(queuedTrianglesEnd_ < queuedTriangles_.data() + queuedTriangles_.size() && "the triangle queue is full");
    *queuedTrianglesEnd_++ = {triangle, interpolants, end};
    quadsEnd_ = end;
    interpolantsEnd_ += getInterpolantsBytes(*item_);
  }
}

void TileRenderer::flush() {
  if (quadsEnd_ == quads_.data()) return;
  if (queueShadingMode_ == ShadingMode::Deferred) {
    shadeVisibleQuads();
  } else if (options_.observer) {
    shadeTracedQuads();
  } else {
    shadeQuads(*item_, item_->fragmentKernels[isFrontFacing_], quads_.data(), quadsEnd_);
  }
  queuedTrianglesEnd_ = queuedTriangles_.data();
  quadsEnd_ = quads_.data();
  interpolantsEnd_ = interpolants_.data();
}

void TileRenderer::shadeQuads(const DrawItem& item, const BoundKernel& kernel, const jit::Quad* first,
                              const jit::Quad* end) {
  if (first == end || thread.overBudgetItem) return;
  assert(first < end && areQuadsValid({first, end}, target_.sampleCount, getQueuedInterpolants()) &&
         "queued quads must address this tile and the queued interpolants");
  assert(thread.localArrays.size() >= jit::getLocalArrayBytes(item.draw->program->fragment) &&
         "the shader's local arrays must be allocated");
  if (kernel.kernel->module().usesLoopFission) thread.counters.increment(FastPath::LoopFission);
  kernel.run(thread, first, end);
  if (thread.workspace.loopBudgetExceeded) thread.overBudgetItem = &item;
}

// Compacts each item's quads in place to the lanes where its triangle is in the visibility buffer. With a quad-merging
// kernel, partially visible quads at one position are merged into one. The compaction is branch-free, because the
// branches would be unpredictable: every quad is stored, and the end pointer advances conditionally.
void TileRenderer::shadeVisibleQuads() {
  const auto* const visibilityBuffer = reinterpret_cast<const uint8_t*>(thread.workspace.visibilityBuffer.data());
  thread.counters.increment(FastPath::VisibilityBuffer);
  jit::Quad* next = quads_.data();
  for (const QueuedTriangle* queued = queuedTriangles_.data(); queued != queuedTrianglesEnd_;) {
    const DrawItem& item = *queued->triangle->item;
    jit::Quad* visibleEnd = quads_.data();
    jit::Quad* mergedEnd = mergedQuads_.data();
    for (; queued != queuedTrianglesEnd_ && queued->triangle->item == &item; ++queued) {
      const v128_t triangleId = wasm_v128_load32_splat(&queued->interpolants);
      const auto getVisibleLanes = [&](const jit::Quad& quad) {
        return quad.coverageMask &
               wasm_i32x4_bitmask(wasm_i32x4_eq(wasm_v128_load(visibilityBuffer + quad.byteOffset), triangleId));
      };
      uint32_t anyLanes = 0;
      if (item.mergedQuadKernel) {
        for (const jit::Quad* const end = queued->quadsEnd; next != end; ++next) {
          const jit::Quad quad = *next;
          const uint32_t lanes = getVisibleLanes(quad);
          const uint32_t partialLanes = lanes == 15 ? 0 : lanes;
          uint8_t& pendingLanes = mergedLaneMasks_[quad.byteOffset / jit::kQuadBytes];
          assert(visibleEnd <= next && mergedEnd < mergedQuads_.data() + mergedQuads_.size() &&
                 "compaction must not overwrite unread quads or overflow");
          *visibleEnd = *mergedEnd = quad;
          visibleEnd += lanes == 15;
          mergedEnd += static_cast<int>(partialLanes != 0) & static_cast<int>(pendingLanes == 0);
          pendingLanes |= partialLanes;
          anyLanes |= lanes;
        }
      } else {
        for (const jit::Quad* const end = queued->quadsEnd; next != end; ++next) {
          const uint32_t lanes = getVisibleLanes(*next);
          *visibleEnd = {next->interpolants, next->byteOffset, static_cast<uint16_t>(lanes)};
          visibleEnd += lanes != 0;
          anyLanes |= lanes;
        }
      }
      if (anyLanes) TriangleSetup(*queued->triangle, x_, y_).computeVaryingPlanes(options_, *queued->interpolants);
    }

    for (jit::Quad* quad = mergedQuads_.data(); quad != mergedEnd; ++quad) {
      quad->coverageMask = std::exchange(mergedLaneMasks_[quad->byteOffset / jit::kQuadBytes], 0);
    }
    assert(item.fragmentKernels[0].kernel == item.fragmentKernels[1].kernel &&
           "deferred shading has no per-face state");
    shadeQuads(item, item.fragmentKernels[0], quads_.data(), visibleEnd);
    if (mergedEnd == mergedQuads_.data()) continue;
    assert(areVisibilityEntriesValid({mergedQuads_.data(), mergedEnd}, thread.workspace, getQueuedInterpolants()) &&
           "each lane of a merged quad must belong to a queued triangle");
    thread.counters.increment(FastPath::QuadMerging);
    shadeQuads(item, item.mergedQuadKernel, mergedQuads_.data(), mergedEnd);
  }
}

void TileRenderer::shadeTracedQuads() {
  traces_.resize(static_cast<size_t>(jit::kQuadsPerTile) * target_.sampleCount);
  thread.workspace.traces = traces_.data();
  const jit::Quad* first = quads_.data();
  for (const QueuedTriangle* queued = queuedTriangles_.data(); queued != queuedTrianglesEnd_ && !thread.overBudgetItem;
       first = queued++->quadsEnd) {
    const Triangle& triangle = *queued->triangle;
    assert(static_cast<size_t>(queued->quadsEnd - first) * target_.sampleCount <= traces_.size() &&
           "each sample needs a QuadTrace");
    if (!triangle.isCulled) shadeQuads(*item_, item_->fragmentKernels[triangle.isFrontFacing], first, queued->quadsEnd);
    if (!thread.overBudgetItem)
      reportFragments(triangle, {first, queued->quadsEnd}, traces_.data(), target_.sampleCount, x_, y_,
                      *options_.observer);
  }
}

}  // namespace fragscope::raster
