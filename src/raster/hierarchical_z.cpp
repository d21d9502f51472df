#include "raster/hierarchical_z.h"

#include <cassert>

namespace fragscope::raster {
namespace {

// A rescan costs about as much as depth-testing 250 pixels. With ZWrite on, the exact bounds are soon invalidated
// again.
constexpr int kRescanThresholdPixels = 1024;
constexpr int kRescanThresholdPixelsWithZWrite = 12 * 1024;

DepthBounds reduceBounds(v128_t minimums, v128_t maximums) {
  std::array<uint32_t, 4> minLanes{};
  std::array<uint32_t, 4> maxLanes{};
  wasm_v128_store(minLanes.data(), minimums);
  wasm_v128_store(maxLanes.data(), maximums);
  return {std::ranges::min(minLanes), std::ranges::max(maxLanes)};
}

}  // namespace

// Uses the same float operations as the kernels. Rounding is monotonic, so the result is monotonic along each axis and
// the four corners bound all pixels.
DepthBounds computeDepthBounds(const jit::PlaneEquation& depth, const PixelBox& box) {
  const v128_t x = wasm_f32x4_convert_i32x4(wasm_i32x4_make(box.left, box.right, box.left, box.right));
  const v128_t y = wasm_f32x4_convert_i32x4(wasm_i32x4_make(box.bottom, box.bottom, box.top, box.top));
  const v128_t delta =
      wasm_f32x4_add(wasm_f32x4_mul(x, wasm_f32x4_splat(depth.dx)), wasm_f32x4_mul(y, wasm_f32x4_splat(depth.dy)));
  const v128_t corners = wasm_f32x4_add(wasm_f32x4_splat(depth.origin), delta);
  if (!wasm_i32x4_all_true(wasm_f32x4_lt(wasm_f32x4_abs(corners), wasm_f32x4_splat(0x1p30F)))) return {};
  const v128_t rounded = wasm_i32x4_trunc_sat_f32x4(wasm_f32x4_nearest(corners));
  const v128_t quantized =
      wasm_i32x4_min(wasm_i32x4_max(rounded, wasm_i32x4_splat(0)), wasm_i32x4_splat(kMaxDepthValue));
  return reduceBounds(quantized, quantized);
}

void HierarchicalZ::beginTile(const uint8_t* plane, std::optional<uint32_t> fastClearDepth) {
  plane_ = plane;
  pixelsSinceExact_ = 0;
  fastClearDepth ? setExactBounds({*fastClearDepth, *fastClearDepth}) : invalidate();
}

DepthBounds HierarchicalZ::getBounds(const PixelBox& box, bool writesDepth) {
  pixelsSinceExact_ = isExact_ ? 0 : pixelsSinceExact_ + (box.right - box.left + 1) * (box.top - box.bottom + 1);
  if (pixelsSinceExact_ < (writesDepth ? kRescanThresholdPixelsWithZWrite : kRescanThresholdPixels)) return bounds_;
  assert(plane_ != nullptr && "a depth test needs a depth tile");
  v128_t minimums = wasm_i32x4_splat(kMaxDepthValue);
  v128_t maximums = wasm_i32x4_splat(0);
#pragma clang loop unroll_count(4)
  for (int offset = 0; offset < jit::kPlaneBytes; offset += jit::kQuadBytes) {
    const v128_t depths = wasm_v128_load(plane_ + offset) & wasm_i32x4_splat(kMaxDepthValue);
    minimums = wasm_i32x4_min(minimums, depths);
    maximums = wasm_i32x4_max(maximums, depths);
  }
  pixelsSinceExact_ = 0;
  setExactBounds(reduceBounds(minimums, maximums));
  return bounds_;
}

}  // namespace fragscope::raster
