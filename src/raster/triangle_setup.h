// Triangle setup: the edge and plane equations of one triangle in one tile. It is inline because it runs per triangle.
// Positions are in 24.8 fixed point, relative to the center of the tile's bottom left pixel.
#pragma once

#include <cassert>
#include <cmath>

#include "raster/geometry.h"

namespace fragscope::raster {

// The top-left rule: returns whether a sample exactly on the edge with gradient (dx, dy) is covered. The edge function
// is positive inside and y points up, so dx > 0 on a left edge, and dx == 0 with dy < 0 on a top edge.
[[gnu::always_inline]] inline bool isTopLeftEdge(int32_t dx, int32_t dy, const RasterizationRules& rules) {
  return dx != 0 ? (dx > 0) != rules.includesRightEdges : (dy < 0) != rules.includesBottomEdges;
}

class TriangleSetup {
 public:
  // (tileX, tileY) is the window position of the tile's bottom left pixel.
  TriangleSetup(const Triangle& triangle, int tileX, int tileY) : triangle_(triangle), tileX_(tileX), tileY_(tileY) {
    for (int corner = 0; corner < 3; ++corner) {
      x_[corner] = triangle.vertices[corner]->x - (tileX * 256 + 128);
      y_[corner] = triangle.vertices[corner]->y - (tileY * 256 + 128);
    }
  }

  // Fills `edges`, except for the scissor. Returns false if the triangle is known to miss the tile.
  [[gnu::always_inline]] bool computeEdgeEquations(const Options& options, int sampleCount,
                                                   jit::EdgeEquations& edges) const {
    const float dilation = getEdgeDilation(options);
    for (int edge = 0; edge < 3; ++edge) {
      const int next = (edge + 1) % 3;
      const int32_t dx = y_[edge] - y_[next];
      const int32_t dy = x_[next] - x_[edge];
      assert(std::abs(dx) < 1 << 22 && std::abs(dy) < 1 << 22 && "the guard band must bound the edge gradients");
      // The edge function at the tile's origin, exact in 48.16 fixed point. Subtracting 1 turns >= 0 into > 0.
      int64_t originValue =
          -int64_t{dx} * x_[edge] - int64_t{dy} * y_[edge] - (isTopLeftEdge(dx, dy, options.rules) ? 0 : 1);
      if (dilation != 0)
        originValue += static_cast<int64_t>(dilation * static_cast<float>(std::abs(dx) + std::abs(dy)));
      edges.dx[edge] = dx;
      edges.dy[edge] = dy;
      for (int sample = 0; sample < sampleCount; ++sample) {
        const auto [x, y] = jit::getSampleOffset(sampleCount, sample);
        // A step of one pixel adds 256 dx or 256 dy, so the floor division by 256 (>> 8) preserves the sign at every
        // pixel and makes the steps dx and dy. The clamp to 2^30 also preserves it, because the function varies by less
        // than 2^29 within a tile (kGuardBandPixels in clip.cpp), and the sum fits 32 bits.
        const int64_t value = (originValue + int64_t{dx} * x + int64_t{dy} * y) >> 8;
        edges.origin[sample][edge] = static_cast<int32_t>(std::clamp<int64_t>(value, -(1 << 30), 1 << 30));
      }
    }

    const PixelBox& box = triangle_.bounds;
    // A quad is 2 pixels wide and high (>> 1).
    const int firstColumn = std::max(box.left - tileX_, 0) >> 1;
    const int endColumn = (std::min(box.right - tileX_, jit::kTileSize - 1) >> 1) + 1;
    edges.firstRow = std::max(box.bottom - tileY_, 0) >> 1;
    edges.endRow = (std::min(box.top - tileY_, jit::kTileSize - 1) >> 1) + 1;
    const v128_t limit = wasm_f32x4_convert_i32x4(wasm_i32x4_make(firstColumn, firstColumn, -endColumn, -endColumn));
    wasm_v128_store(edges.spanLimit.data(), limit);
    wasm_v128_store(edges.span.data(), limit);
    wasm_v128_store(edges.spanStep.data(), wasm_f32x4_splat(0));
    return endColumn - firstColumn <= kMaxColumnsWithoutSpans || computeSpans(sampleCount, edges);
  }

  // Returns the triangle's bounding box in tile pixels, clamped to the tile.
  PixelBox getBoundsInTile() const {
    const auto [left, bottom, right, top] = triangle_.bounds;
    const auto clampToTile = [](int pixel) { return static_cast<int16_t>(std::clamp(pixel, 0, jit::kTileSize - 1)); };
    return {clampToTile(left - tileX_), clampToTile(bottom - tileY_), clampToTile(right - tileX_),
            clampToTile(top - tileY_)};
  }

  // Trivial accept: returns whether each edge function is non-negative at its worst corner of the tile. Requires a
  // single-sample target.
  static bool coversEntireTile(const jit::EdgeEquations& edges) {
    const auto getNegativePart = [](const auto& steps) {
      return wasm_i32x4_min(wasm_v128_load(steps.data()), wasm_i32x4_splat(0));
    };
    const v128_t maxDecrease = wasm_i32x4_mul(wasm_i32x4_add(getNegativePart(edges.dx), getNegativePart(edges.dy)),
                                              wasm_i32x4_splat(jit::kTileSize - 1));
    return (wasm_i32x4_bitmask(wasm_i32x4_add(wasm_v128_load(edges.origin[0].data()), maxDecrease)) & 0b111) == 0;
  }

  // Computes the depth plane, with polygon offset: max(|dzdx|, |dzdy|) * factor + units.
  [[gnu::always_inline]] void computeDepthPlane(const Options& options, jit::Interpolants& interpolants) const {
    const auto getWindowDepth = [&](int corner) {
      return (triangle_.vertices[corner]->z + 1.0) * (kMaxDepthValue / 2.0);
    };
    const auto [barycentric1, barycentric2] = computeBarycentrics(options);
    DoublePlane depth =
        interpolate(getWindowDepth(0), getWindowDepth(1), getWindowDepth(2), barycentric1, barycentric2);
    const RenderState& state = triangle_.item->draw->state;
    depth.origin += std::max(std::abs(depth.dx), std::abs(depth.dy)) * state.offsetFactor + state.offsetUnits +
                    options.perturbation.depthBias;
    interpolants.depth = depth.toPlane(1);
    interpolants.depth.frontFacingMask = triangle_.isFrontFacing ? UINT32_MAX : 0;
  }

  // Computes the perspective-correction planes, and the VaryingGroups that follow `interpolants` in memory. Needed only
  // for triangles that are shaded.
  [[gnu::always_inline]] void computeVaryingPlanes(const Options& options, jit::Interpolants& interpolants) const {
    const auto [a, b, c] = triangle_.vertices;
    const auto [barycentric1, barycentric2] = computeBarycentrics(options);
    const std::array<double, 3> inverseW{1 / a->clipPosition[3], 1 / b->clipPosition[3], 1 / c->clipPosition[3]};
    interpolants.barycentric1 = barycentric1.toPlane(inverseW[1]);
    interpolants.barycentric2 = barycentric2.toPlane(inverseW[2]);
    interpolants.inverseW = interpolate(inverseW[0], inverseW[1], inverseW[2], barycentric1, barycentric2).toPlane(1);

    auto* group = reinterpret_cast<jit::VaryingGroup*>(&interpolants + 1);
    for (uint32_t offset = sizeof(jit::Vertex); offset < triangle_.item->vertexBytes; offset += 16, ++group) {
      const auto loadGroup = [&](const jit::Vertex* vertex) {
        return wasm_v128_load(reinterpret_cast<const uint8_t*>(vertex) + offset);
      };
      const v128_t base = loadGroup(a);
      wasm_v128_store(group->base.data(), base);
      wasm_v128_store(group->delta1.data(), wasm_f32x4_sub(loadGroup(b), base));
      wasm_v128_store(group->delta2.data(), wasm_f32x4_sub(loadGroup(c), base));
    }
  }

 private:
  // In quad columns. Visiting all quads of a narrower bounding box is cheaper than computing spans.
  static constexpr int kMaxColumnsWithoutSpans = 4;

  // A jit::PlaneEquation in double precision.
  struct DoublePlane {
    double origin, dx, dy;
    jit::PlaneEquation toPlane(double scale) const {
      return {static_cast<float>(origin * scale), static_cast<float>(dx * scale), static_cast<float>(dy * scale), 0};
    }
  };

  // Returns the screen-space barycentric coordinates of vertices 1 and 2, as planes over tile pixels.
  [[gnu::always_inline]] std::array<DoublePlane, 2> computeBarycentrics(const Options& options) const {
    return options.rules.interpolatesUnsnapped ? computeUnsnappedBarycentrics(options)
                                               : computeBarycentricPlanes(x_, y_, options);
  }

  [[gnu::noinline]] std::array<DoublePlane, 2> computeUnsnappedBarycentrics(const Options& options) const {
    const frame::Rect& viewport = triangle_.item->draw->viewport;
    std::array<double, 3> x;
    std::array<double, 3> y;
    for (int corner = 0; corner < 3; ++corner) {
      const std::array<float, 4>& clip = triangle_.vertices[corner]->clipPosition;
      // The viewport transform to 24.8 fixed point without rounding; 128 is 256 / 2.
      x[corner] = (clip[0] / clip[3] + 1.0) * 128 * viewport.width + (viewport.x - tileX_) * 256 - 128;
      y[corner] = (clip[1] / clip[3] + 1.0) * 128 * viewport.height + (viewport.y - tileY_) * 256 - 128;
    }
    return computeBarycentricPlanes(x, y, options);
  }

  template <typename Coordinates>
  [[gnu::always_inline]] static std::array<DoublePlane, 2> computeBarycentricPlanes(const Coordinates& x,
                                                                                    const Coordinates& y,
                                                                                    const Options& options) {
    const double x1 = x[1] - x[0];
    const double y1 = y[1] - y[0];
    const double x2 = x[2] - x[0];
    const double y2 = y[2] - y[0];
    // The determinant is in 1/256^2 pixel^2 and the gradients below in 1/256 pixel, which leaves a factor of 256.
    const double scale = 256 / (x1 * y2 - y1 * x2);
    const double originX = options.perturbation.interpolationShift[0] - x[0] * (1.0 / 256);
    const double originY = options.perturbation.interpolationShift[1] - y[0] * (1.0 / 256);
    const auto makePlane = [&](double dx, double dy) {
      return DoublePlane{(dx * originX + dy * originY) * scale, dx * scale, dy * scale};
    };
    return {makePlane(y2, -x2), makePlane(-y1, x1)};
  }

  static DoublePlane interpolate(double value0, double value1, double value2, const DoublePlane& barycentric1,
                                 const DoublePlane& barycentric2) {
    const double delta1 = value1 - value0;
    const double delta2 = value2 - value0;
    return {value0 + delta1 * barycentric1.origin + delta2 * barycentric2.origin,
            delta1 * barycentric1.dx + delta2 * barycentric2.dx, delta1 * barycentric1.dy + delta2 * barycentric2.dy};
  }

  // Narrows each row to the quad columns between the edges. Returns false if an edge rejects all rows. The kernel
  // rounds to nearest, so adding 0.45 rounds up, with a margin of 0.05 for the error of up to 32 float additions.
  static bool computeSpans(int sampleCount, jit::EdgeEquations& edges) {
    constexpr double kRoundUp = 0.45;
    constexpr double kMaxColumnsPerRow = 256;
    constexpr double kMaxSpanBound = 16384;
    int leftEdgeCount = 0;
    int rightEdgeCount = 0;
    for (int edge = 0; edge < 3; ++edge) {
      const double dx = edges.dx[edge];
      const double dy = edges.dy[edge];
      // The maximum of the edge function over the leftmost quad of the first row.
      double maxValue = edges.origin[0][edge] + 2 * dy * edges.firstRow + std::max(dx, 0.0) + std::max(dy, 0.0);
      if (sampleCount > 1) maxValue += std::abs(dx) + std::abs(dy);
      const double maxIncrease =
          2 * (std::max(dx, 0.0) * jit::kQuadsPerTileRow + std::max(dy, 0.0) * (edges.endRow - edges.firstRow));
      if (maxValue + maxIncrease < 0) return false;
      // A nearly horizontal edge gives no useful bound.
      if (std::abs(dy) >= kMaxColumnsPerRow * std::abs(dx)) continue;
      // Column c can be covered only if maxValue + 2 * c * dx >= 0.
      const double inverse = 1 / std::abs(dx);
      const int lane = dx > 0 ? leftEdgeCount++ : 2 + rightEdgeCount++;
      const double bound = -0.5 * maxValue * inverse + (dx > 0 ? kRoundUp : kRoundUp - 1);
      assert(leftEdgeCount <= 2 && rightEdgeCount <= 2 && "the three dx sum to zero");
      edges.span[lane] = static_cast<float>(std::clamp(bound, -kMaxSpanBound, kMaxSpanBound));
      edges.spanStep[lane] = static_cast<float>(-dy * inverse);
    }
    return true;
  }

  const Triangle& triangle_;
  int tileX_;
  int tileY_;
  std::array<int32_t, 3> x_;
  std::array<int32_t, 3> y_;
};

}  // namespace fragscope::raster
