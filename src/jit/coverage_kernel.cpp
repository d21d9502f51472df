// The coverage kernel: rasterizes one triangle in one tile, quad by quad, and runs the early depth and stencil tests.
#include <cassert>
#include <cstddef>

#include "jit/depth_stencil.h"
#include "jit/generators.h"
#include "jit/quad_tables.h"

namespace fragscope::jit {
namespace {

constexpr int kEdgeCount = 3;
// log2 of the quads per tile row: converts a row index to a quad index.
constexpr int kRowShift = 5;
static_assert(kQuadsPerTileRow == 1 << kRowShift);

Int4 loadEdgeScalar(uint32_t fieldOffset, int index) {
  return loadSplat(getWorkspace(), offsetof(Workspace, edges) + fieldOffset + 4 * index);
}
Float4 loadEdgeVector(uint32_t fieldOffset) {
  return Float4(loadVector(getWorkspace(), offsetof(Workspace, edges) + fieldOffset));
}

class CoverageKernelEmitter {
 public:
  explicit CoverageKernelEmitter(const CoverageKernelKey& key) : key_(key), queueEnd_(getArgument(1)) {
    // Loop invariants are emitted here, outside the loops. A quad is 2 pixels wide, so its steps are 2 dx and 2 dy.
    // Lanes 1 and 3 (0b1010) are one pixel to the right, and lanes 2 and 3 (0b1100) one pixel up.
    depthTile_ = loadScalar(getWorkspace(), offsetof(Workspace, depthTile));
    interpolants_ = splat(getArgument(0));
    for (int edge = 0; edge < kEdgeCount; ++edge) {
      const Int4 dx = loadEdgeScalar(offsetof(EdgeEquations, dx), edge);
      const Int4 dy = loadEdgeScalar(offsetof(EdgeEquations, dy), edge);
      columnSteps_[edge] = dx + dx;
      rowSteps_[edge] = dy + dy;
      const Int4 laneOffsets = (dx & expandBitmask(0b1010)) + (dy & expandBitmask(0b1100));
      const Int4 firstRowOffsets = laneOffsets + rowSteps_[edge] * loadEdgeScalar(offsetof(EdgeEquations, firstRow), 0);
      rowValues_[edge].set(firstRowOffsets + loadEdgeOrigin(0, edge));
    }
  }

  void emit() {
    const Variable<Float4> span(loadEdgeVector(offsetof(EdgeEquations, span)));
    // Rows and columns are counted in multiples of kQuadBytes = 16 (<< 4), so that they index vectors directly.
    const auto loadRowBytes = [](uint32_t fieldOffset) {
      return loadScalar(getWorkspace(), offsetof(Workspace, edges) + fieldOffset) << 4;
    };
    emitForLoop(loadRowBytes(offsetof(EdgeEquations, firstRow)), loadRowBytes(offsetof(EdgeEquations, endRow)),
                kQuadBytes, [&](Scalar row) { emitRow(row, span); });
    emitReturn(queueEnd_.get());
  }

 private:
  static Int4 loadEdgeOrigin(int sample, int edge) {
    return loadEdgeScalar(offsetof(EdgeEquations, origin), 4 * sample + edge);
  }

  // Rasterizes one row of quads, then steps `span` and the edge functions to the next.
  void emitRow(Scalar row, const Variable<Float4>& span) {
    const Float4 bounds = span.get();
    const Float4 tightestBounds = max(max(bounds, Float4(shuffleI32x4(bounds, bounds, {1, 0, 3, 2}))),
                                      loadEdgeVector(offsetof(EdgeEquations, spanLimit)));
    // Adding kRoundingMagic leaves the rounded column, in two's complement, in the low 22 bits. The left shift by
    // 32 - 22 = 10 discards the exponent and bias bits. An arithmetic right shift by 10 then sign-extends the column
    // index, and one by 10 - 4 = 6 gives that index times kQuadBytes.
    const Int4 columns = Int4(tightestBounds + kRoundingMagic) << 10;
    const Int4 columnBytes = shiftRightSigned(columns, 6);
    const Scalar first = extractLane(columnBytes, 0);
    const Scalar end = 0 - extractLane(columnBytes, 2);
    beginIf(first < end);
    emitSpan(row, first, end, shiftRightSigned(Int4(shuffleI32x4(columns, columns, {0, 0, 0, 0})), 10));
    endScope();
    span.set(bounds + loadEdgeVector(offsetof(EdgeEquations, spanStep)));
    for (int edge = 0; edge < kEdgeCount; ++edge) rowValues_[edge].set(rowValues_[edge].get() + rowSteps_[edge]);
  }

  void emitSpan(Scalar row, Scalar first, Scalar end, Int4 firstColumn) {
    const std::array<Variable<Int4>, kEdgeCount> values;
    for (int edge = 0; edge < kEdgeCount; ++edge)
      values[edge].set(rowValues_[edge].get() + columnSteps_[edge] * firstColumn);
    const Float4 y = loadPixelY(row);
    const Scalar rowOffset = row << kRowShift;
    emitForLoop(first, end, kQuadBytes, [&](Scalar column) {
      const std::array<Int4, kEdgeCount> currentValues{values[0].get(), values[1].get(), values[2].get()};
      emitQuad(rowOffset + column, loadPixelX(column), y, currentValues);
      for (int edge = 0; edge < kEdgeCount; ++edge) values[edge].set(currentValues[edge] + columnSteps_[edge]);
    });
  }

  void emitQuad(Scalar offset, Float4 x, Float4 y, const std::array<Int4, kEdgeCount>& edgeValues) {
    Int4 inScissor = -1;
    if (key_.scissored) {
      const auto loadScissorBound = [](int index) {
        return Float4(loadEdgeScalar(offsetof(EdgeEquations, scissor), index));
      };
      inScissor = (loadScissorBound(0) <= x) & (loadScissorBound(1) <= y) & (x <= loadScissorBound(2)) &
                  (y <= loadScissorBound(3));
    }
    Scalar sampleMask;
    for (int sample = 0; sample < key_.sampleCount; ++sample) {
      // The sign bit of the OR is set where any edge function is negative.
      Int4 signs = 0;
      for (int edge = 0; edge < kEdgeCount; ++edge) {
        signs = signs | (sample == 0 ? edgeValues[edge]
                                     : edgeValues[edge] + (loadEdgeOrigin(sample, edge) - loadEdgeOrigin(0, edge)));
      }
      const Int4 coverageMask = key_.skipsEdgeTests ? inScissor : inScissor & (Int4(-1) < signs);
      const Int4 depth = quantizeDepth(
          interpolateSampleDepth(StructPointer(getArgument(0)), x, y, key_.sampleCount, sample, key_.perturbed));
      const Int4 passed = emitDepthStencilTest(key_.test, key_.perturbed, coverageMask, depth, depthTile_ + offset,
                                               sample * kPlaneBytes)
                              .passed;
      sampleMask = sample == 0 ? moveMask(passed) : sampleMask | (moveMask(passed) << 4 * sample);
      if (key_.writesVisibility) {
        const Scalar visibilityAddress = getWorkspace() + offset;
        storeVector(
            visibilityAddress, offsetof(Workspace, visibilityBuffer),
            select(passed, interpolants_, loadMutableVector(visibilityAddress, offsetof(Workspace, visibilityBuffer))));
      }
    }
    if (!key_.queuesQuads) return;
    // Branch-free append: the entry is always stored, and the queue's end advances only if a sample passed. One store
    // writes both 16-bit fields, Quad::byteOffset and Quad::coverageMask (<< 16).
    const Scalar quad = queueEnd_.get();
    storeScalar(quad, offsetof(Quad, interpolants), getArgument(0));
    storeScalar(quad, offsetof(Quad, byteOffset), offset | (sampleMask << 16));
    queueEnd_.set(quad + isNonZero(sampleMask) * static_cast<int32_t>(sizeof(Quad)));
  }

  const CoverageKernelKey& key_;
  Variable<Scalar> queueEnd_;
  Scalar depthTile_;
  Int4 interpolants_;
  std::array<Int4, kEdgeCount> columnSteps_;
  std::array<Int4, kEdgeCount> rowSteps_;
  // The edge functions at sample 0 of the leftmost quad of the current row.
  std::array<Variable<Int4>, kEdgeCount> rowValues_;
};

}  // namespace

void emitCoverageKernel(const CoverageKernelKey& key) {
  assert((!key.writesVisibility || key.sampleCount == 1) && "the visibility buffer has one sample per pixel");
  assert((!key.skipsEdgeTests || key.sampleCount == 1) && "trivial accept considers sample 0 only");
  CoverageKernelEmitter(key).emit();
}

}  // namespace fragscope::jit
