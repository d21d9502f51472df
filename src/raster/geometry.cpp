#include "raster/geometry.h"

#include <cassert>
#include <cmath>

#include "jit/shader_emitter.h"
#include "raster/clip.h"
#include "raster/surface.h"

namespace fragscope::raster {
namespace {

using TriangleVertices = std::array<const jit::Vertex*, 3>;

// Small enough that the shaded vertices are still in the L1 cache when they are projected.
constexpr uint32_t kVerticesPerKernelCall = 128;
static_assert(kVerticesPerKernelCall % jit::kSimdWidth == 0);

// Clips and culls one range of triangles, and appends the survivors to a list.
class PrimitiveAssembler {
 public:
  PrimitiveAssembler(BinningJob::TriangleRange& range, const FramebufferLayout& target, const Options& options,
                     std::vector<Triangle>& triangles, Arena& arena)
      : range_(range),
        item_(*range.item),
        clipper_(item_.draw->viewport, options.rules.subpixelBits),
        triangles_(triangles),
        arena_(arena),
        countsTriangles_(options.observer != nullptr),
        keepsCulled_(options.observer && options.observer->needsCulledFragments()) {
    const CullMode cull = item_.draw->state.cull;
    for (const bool clockwise : {false, true})
      culls_[clockwise] = cull == (isFrontFace(clockwise) ? CullMode::Front : CullMode::Back);
    // In 24.8 fixed point the center of pixel n is 256 n + 128, and its samples are within r = `sampleRadius` of it
    // (96 is the largest offset of jit::getSampleOffset). An extent [min, max] can therefore cover these pixels:
    //   first = ceil((min - 128 - r) / 256) = (min + 127 - r) >> 8
    //   last = floor((max - 128 + r) / 256) = (max - 128 + r) >> 8
    const int sampleRadius =
        (target.sampleCount > 1 ? 96 : 0) + static_cast<int>(std::ceil(2 * std::max(0.0F, getEdgeDilation(options))));
    rounding_ = wasm_i32x4_make(127 - sampleRadius, 127 - sampleRadius, sampleRadius - 128, sampleRadius - 128);
    const PixelBox& bounds = item_.bounds;
    minBounds_ = wasm_i32x4_make(bounds.left, bounds.bottom, INT16_MIN, INT16_MIN);
    maxBounds_ = wasm_i32x4_make(INT16_MAX, INT16_MAX, bounds.right, bounds.top);
  }

  void assembleTriangles() {
    const uint32_t* indices = &item_.draw->mesh->indices[item_.draw->firstIndex + 3 * range_.firstTriangle];
    const uint32_t stride = item_.vertexBytes;
    const uint8_t* const vertexBuffer = item_.vertices;
    const uint32_t firstVertex = item_.firstVertex;
    const auto getVertex = [&](uint32_t index) {
      assert(index >= firstVertex && index < item_.endVertex && "the vertex must have been shaded");
      return reinterpret_cast<const jit::Vertex*>(vertexBuffer + (index - firstVertex) * stride);
    };
    const size_t initialCount = triangles_.size();
    for (uint32_t triangleIndex = range_.firstTriangle; triangleIndex < range_.endTriangle;
         ++triangleIndex, indices += 3) {
      // The last vertex is the provoking vertex, and is rotated to the front.
      const TriangleVertices vertices{getVertex(indices[2]), getVertex(indices[0]), getVertex(indices[1])};
      const uint32_t outcodeOr = vertices[0]->outcode | vertices[1]->outcode | vertices[2]->outcode;
      if (outcodeOr == 0 && !countsTriangles_) {
        addTriangle(vertices, triangleIndex);
      } else {
        clipAndAddTriangle(vertices, outcodeOr, triangleIndex);
      }
    }
    range_.counts.submitted = range_.endTriangle - range_.firstTriangle;
    range_.binnedCount = triangles_.size() - initialCount;
  }

 private:
  bool isFrontFace(bool clockwise) const { return clockwise != item_.draw->isMirrored; }

  // Returns twice the signed area, in 48.16 fixed point; positive if counterclockwise.
  static int64_t computeDoubleArea(const TriangleVertices& vertices) {
    const auto [a, b, c] = vertices;
    return int64_t{b->x - a->x} * (c->y - a->y) - int64_t{b->y - a->y} * (c->x - a->x);
  }

  [[gnu::always_inline]] void addTriangle(const TriangleVertices& vertices, uint32_t triangleIndex) {
    const int64_t area = computeDoubleArea(vertices);
    const bool clockwise = area < 0;
    if (area == 0 || (culls_[clockwise] && !keepsCulled_)) return;

    const v128_t a = wasm_v128_load64_splat(&vertices[0]->x);
    const v128_t b = wasm_v128_load64_splat(&vertices[1]->x);
    const v128_t c = wasm_v128_load64_splat(&vertices[2]->x);
    const v128_t extent =
        wasm_i64x2_shuffle(wasm_i32x4_min(a, wasm_i32x4_min(b, c)), wasm_i32x4_max(a, wasm_i32x4_max(b, c)), 0, 2);
    const v128_t pixelBounds =
        wasm_i32x4_min(wasm_i32x4_max(wasm_i32x4_shr(wasm_i32x4_add(extent, rounding_), 8), minBounds_), maxBounds_);
    // Rejects the triangle if right < left or top < bottom: it covers no sample.
    if (wasm_i32x4_bitmask(wasm_i32x4_sub(wasm_i64x2_shuffle(pixelBounds, pixelBounds, 1, 0), pixelBounds)) & 0b11)
      return;

    Triangle& triangle =
        triangles_.emplace_back(Triangle{{vertices[0], vertices[clockwise ? 2 : 1], vertices[clockwise ? 1 : 2]},
                                         &item_,
                                         {},
                                         triangleIndex,
                                         isFrontFace(clockwise),
                                         culls_[clockwise]});
    static_assert(sizeof(PixelBox) == 4 * sizeof(int16_t));
    wasm_v128_store64_lane(&triangle.bounds, wasm_i16x8_narrow_i32x4(pixelBounds, pixelBounds), 0);
    range_.binnedAreaPixels += static_cast<uint32_t>((triangle.bounds.right - triangle.bounds.left + 1) *
                                                     (triangle.bounds.top - triangle.bounds.bottom + 1));
  }

  [[gnu::noinline]] void clipAndAddTriangle(const TriangleVertices& vertices, uint32_t outcodeOr,
                                            uint32_t triangleIndex) {
    const uint32_t outcodeAnd = vertices[0]->outcode & vertices[1]->outcode & vertices[2]->outcode;
    Clipper::Polygon polygon{vertices[0], vertices[1], vertices[2]};
    size_t vertexCount = 3;
    if ((outcodeOr & kNotFinite) || (outcodeAnd & kOutsideViewVolume)) {
      vertexCount = 0;
    } else if (outcodeOr & kNeedsClipping) {
      vertexCount = clipper_.clipTriangle(vertices, item_.draw->program->varyings, arena_, polygon);
    }

    int64_t area = 0;
    for (size_t i = 2; i < vertexCount; ++i) {
      const TriangleVertices fan{polygon[0], polygon[i - 1], polygon[i]};
      area += computeDoubleArea(fan);
      addTriangle(fan, triangleIndex);
    }
    if (vertexCount < 3) {
      ++range_.counts.outside;
    } else if (area != 0 && culls_[area < 0]) {
      ++range_.counts.culled;
    } else if (outcodeOr != 0) {
      ++range_.counts.clipped;
    }
  }

  BinningJob::TriangleRange& range_;
  const DrawItem& item_;
  Clipper clipper_;
  std::vector<Triangle>& triangles_;
  Arena& arena_;
  bool countsTriangles_;
  bool keepsCulled_;
  // Indexed by whether the triangle is clockwise.
  std::array<bool, 2> culls_{};
  // The lanes are (left, bottom, right, top).
  v128_t rounding_;
  v128_t minBounds_;
  v128_t maxBounds_;
};

}  // namespace

void shadeVertices(const DrawItem& item, uint32_t first, uint32_t end, const Options& options, ThreadContext& thread) {
  assert(item.firstVertex <= first && first < end && end <= item.endVertex && "the range must be inside the item");
  assert(((end - first) % jit::kSimdWidth == 0 || end == item.endVertex) &&
         "the last four-vertex store must not overwrite another job's vertices");
  assert(isVectorAligned(item.vertices) &&
         item.vertexBytes == jit::getVertexBytes(item.draw->program->varyings.size()) &&
         "the output buffer must have the kernel's layout");
  assert(thread.localArrays.size() >= jit::getLocalArrayBytes(item.draw->program->vertex) &&
         "the shader's local arrays must be allocated");
  const Clipper clipper(item.draw->viewport, options.rules.subpixelBits);
  const uint32_t stride = item.vertexBytes;
  uint8_t* vertex = item.vertices + (first - item.firstVertex) * stride;
  for (; first < end && !thread.overBudgetItem; first += kVerticesPerKernelCall) {
    const uint32_t count = std::min(kVerticesPerKernelCall, end - first);
    item.vertexKernel.run(thread, first, first + count, vertex);
    if (thread.workspace.loopBudgetExceeded) thread.overBudgetItem = &item;
    for (uint32_t i = 0; i < count; ++i, vertex += stride) clipper.project(*reinterpret_cast<jit::Vertex*>(vertex));
  }
}

void BinningJob::run(const FramebufferLayout& target, const Options& options, ThreadContext& thread) {
  triangles_.clear();
  clippedVertices_.reset();
  for (TriangleRange& range : ranges) {
    const DrawItem& item = *range.item;
    if (range.shadesVertices) shadeVertices(item, item.firstVertex, item.endVertex, options, thread);
    if (thread.overBudgetItem) break;
    PrimitiveAssembler(range, target, options, triangles_, clippedVertices_).assembleTriangles();
  }
  binByTile(target);
}

// A counting sort. It is stable, so each tile's triangles stay in submission order.
void BinningJob::binByTile(const FramebufferLayout& target) {
  const uint32_t tileColumnCount = getTileCount(target.width);
  const auto forEachTile = [&](const PixelBox& bounds, auto visit) {
    assert(!bounds.isEmpty() && bounds.left >= 0 && bounds.bottom >= 0 && bounds.right < target.width &&
           bounds.top < target.height && "a binned triangle's bounds must be inside the target");
    const auto getTileCoordinate = [](int16_t pixel) { return static_cast<uint32_t>(pixel) / jit::kTileSize; };
    for (uint32_t y = getTileCoordinate(bounds.bottom); y <= getTileCoordinate(bounds.top); ++y) {
#pragma clang loop vectorize(disable) unroll(disable)
      for (uint32_t x = getTileCoordinate(bounds.left); x <= getTileCoordinate(bounds.right); ++x)
        visit(y * tileColumnCount + x);
    }
  };
  // The count of tile t is stored at t + 2. After the prefix sum, t + 1 holds the tile's start and serves as its write
  // cursor, which leaves the start of tile t at index t.
  tileStarts_.assign(tileColumnCount * getTileCount(target.height) + 2, 0);
  uint32_t* const starts = tileStarts_.data();
  for (const Triangle& triangle : triangles_) forEachTile(triangle.bounds, [&](uint32_t tile) { ++starts[tile + 2]; });
  for (size_t i = 1; i < tileStarts_.size(); ++i) starts[i] += starts[i - 1];
  if (binnedTriangles_.size() < tileStarts_.back()) binnedTriangles_.resize(tileStarts_.back());
  for (const Triangle& triangle : triangles_) {
    forEachTile(triangle.bounds, [&](uint32_t tile) { binnedTriangles_[starts[tile + 1]++] = &triangle; });
  }
}

}  // namespace fragscope::raster
