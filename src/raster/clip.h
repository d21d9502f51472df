// The viewport transform, and clipping in homogeneous coordinates.
#pragma once

#include <array>
#include <span>

#include "frame/frame.h"
#include "jit/abi.h"
#include "raster/memory.h"

namespace fragscope::raster {

// Vertex::outcode. Bits 0 to 2: x, y or z > w. Bits 3 to 5: x, y or z < -w.
inline constexpr uint32_t kOutsideViewVolume = 0b111111;
inline constexpr uint32_t kBeyondGuardBand = 1 << 6;
inline constexpr uint32_t kNotFinite = 1 << 7;
// Guard-band clipping: the scissor handles the four side planes, so only the near and far planes (bits 5 and 2) and
// the guard band need geometric clipping.
inline constexpr uint32_t kNeedsClipping = 0b100100 | kBeyondGuardBand;

class Clipper {
 public:
  // Vertices snap to a grid of 2^-subpixelBits pixels; `subpixelBits` is at most 8.
  Clipper(const frame::Rect& viewport, int subpixelBits);

  // Computes the window position, depth and outcode of `vertex` from its clip-space position.
  void project(jit::Vertex& vertex) const {
    const v128_t position = wasm_v128_load(vertex.clipPosition.data());
    const v128_t w = wasm_i32x4_shuffle(position, position, 3, 3, 3, 3);
    const v128_t normalized = wasm_f32x4_div(position, w);
    const v128_t window = wasm_f32x4_add(wasm_f32x4_add(wasm_f32x4_mul(normalized, scale_), center_), roundingMagic_);
    const v128_t snapped = wasm_i32x4_shl(wasm_i32x4_sub(window, roundingMagic_), subpixelShift_);
    wasm_v128_store(&vertex.x, wasm_i32x4_shuffle(snapped, normalized, 0, 1, 6, 3));
    // Lane 3 of `normalized` is w / w, which is NaN for a zero or infinite w.
    const bool inside =
        wasm_i32x4_all_true(wasm_f32x4_le(wasm_f32x4_abs(position), w) & wasm_f32x4_eq(normalized, normalized));
    vertex.outcode = inside ? 0 : computeOutcode(vertex);
  }

  // Each of the six clip planes can add one vertex.
  using Polygon = std::array<const jit::Vertex*, 9>;

  // Clips `triangle` to the near and far planes and the guard band, and returns the vertex count of `polygon`. Its
  // vertices are projected, and allocated from `arena`. Triangles that share an edge get bit-identical vertices on it.
  size_t clipTriangle(const std::array<const jit::Vertex*, 3>& triangle, std::span<const ir::Interpolation> varyings,
                      Arena& arena, Polygon& polygon) const;

 private:
  uint32_t computeOutcode(const jit::Vertex& vertex) const;

  v128_t scale_;
  v128_t center_;
  v128_t roundingMagic_;
  // 8 - subpixelBits: converts snapped coordinates to 24.8 fixed point.
  int subpixelShift_;
  // The guard band's half width and height, in normalized device coordinates.
  std::array<float, 2> guardBand_;
};

}  // namespace fragscope::raster
