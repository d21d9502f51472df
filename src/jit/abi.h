// Memory layouts shared by generated kernels and the rasterizer. Kernel generators take field offsets from these
// structs with offsetof.
//
// A SIMD lane is one pixel of a 2x2 quad (0 bottom left, 1 bottom right, 2 top left, 3 top right), or one vertex.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>

#include "core/limits.h"
#include "core/mesh.h"

namespace fragscope::jit {

// A tile stores its quads in row-major order, bottom row first. A quad of 4-byte pixels is one vector; a quad of float
// pixels is four vectors, one per channel. A multisampled tile has one such plane per sample.
inline constexpr int kTileSize = 64;
inline constexpr int kQuadsPerTileRow = kTileSize / 2;
inline constexpr int kQuadsPerTile = kQuadsPerTileRow * kQuadsPerTileRow;
inline constexpr int kQuadBytes = 16;
inline constexpr int kPlaneBytes = kQuadsPerTile * kQuadBytes;

inline constexpr int kMaxSampleCount = 4;
// Returns the offset of `sample` from the pixel center, in 1/256 pixel. `sampleCount` is 1 or 4 (the standard
// rotated-grid pattern).
constexpr std::array<int, 2> getSampleOffset(int sampleCount, int sample) {
  constexpr std::array<std::array<int, 2>, kMaxSampleCount> kPattern{{{-32, -96}, {96, -32}, {-96, 32}, {32, 96}}};
  assert((sampleCount == 1 || sampleCount == kMaxSampleCount) && sample >= 0 && sample < sampleCount &&
         "unsupported sample");
  return sampleCount == 1 ? std::array{0, 0} : kPattern[sample];
}

// Storage format of texels. Every layer of every mip level has a one-texel border that holds the result of the wrap
// mode (or the adjacent cube face), so that a filter footprint never wraps.
enum class TexelLayout : uint8_t {
  // One RGBA8 texel, for point sampling.
  Rgba8,
  // A texel interleaved with the one above it (R G R' G' B A B' A'), so that one 16-byte load fetches the 2x2 bilinear
  // footprint.
  Rgba8RowPairs,
  // Four 15-bit linear values in 16-bit fields, decoded from sRGB.
  Linear15,
  // Four floats.
  RgbaFloat,
  // One float in [0, 1].
  Depth
};
// Returns the size of one texel of `layout`.
constexpr int getTexelBytes(TexelLayout layout) {
  return layout == TexelLayout::RgbaFloat ? 16 : layout == TexelLayout::Rgba8 || layout == TexelLayout::Depth ? 4 : 8;
}
inline constexpr int kLinear15One = 32767;

// The maximum width and height of a level. With the border, indices and strides then fit a signed 16-bit lane.
inline constexpr int kMaxSampledSize = INT16_MAX - 2;
// Levels 0 to 13 reduce a size of 8192 = 2^13 to 1.
inline constexpr int kMaxMipLevelCount = 14;
static_assert(kMaxTextureSize < 1 << kMaxMipLevelCount && kMaxTextureSize <= kMaxSampledSize &&
              kMaxRenderTargetSize <= kMaxSampledSize);

// One mip level. `width`, `height` and `layerCount` exclude the border.
struct alignas(16) TextureLevel {
  float width = 0;
  float height = 0;
  // Strides in texels as an i16 pair, for i32x4.dot_i16x8_s: 1 (column) in bits 0-15, width + 2 (row) in bits 16-31.
  uint32_t texelStrides = 0;
  // The bottom left border texel of layer 0.
  const uint8_t* texels = nullptr;
  uint32_t layerBytes = 0;
  float layerCount = 0;
};

// A mip chain.
struct TextureView {
  std::array<TextureLevel, kMaxMipLevelCount> levels;
  float maxLevel = 0;
};

// What perturbed kernels read. raster::Perturbation and raster::RasterizationRules document the fields.
struct KernelPerturbation {
  float depthBias = 0;
  float depthTestBias = 0;
  float mipBias = 0;
  float texelShiftX = 0;
  float texelShiftY = 0;
  float filterBias = 0;
  float roundingBias = 0;
  float arithmeticError = 0;
  uint32_t arithmeticSeed = 0;
  // 0 or 1; a float, because kernels multiply by it.
  float mirrorsSampleDepth = 0;
  float alphaToCoverageBias = 0;
  uint32_t alphaToCoverageRotation = 0;
  uint32_t lodReferenceLane = 0;
  bool operator==(const KernelPerturbation&) const = default;
};

// Draw-invariant inputs. Only a kernel's `prepare` function reads them.
struct DrawInputs {
  const float* uniforms = nullptr;
  std::array<const TextureView*, kMaxTextureSlots> textures{};
  std::array<const float*, kAttributeCount> streams{};
  uint32_t stencilRef = 0;
  uint32_t stencilReadMask = 0;
  uint32_t stencilWriteMask = 0;
  KernelPerturbation perturbation;
};

// A shaded vertex. Its varyings follow it, padded to a multiple of four.
struct alignas(16) Vertex {
  std::array<float, 4> clipPosition;
  // Written by raster::Clipper: the window position in 24.8 fixed point, z / w, and the clip flags (raster/clip.h).
  int32_t x;
  int32_t y;
  float z;
  uint32_t outcode;
};
// Returns the number of four-float groups that hold `varyingCount` varyings.
constexpr uint32_t getVaryingGroupCount(size_t varyingCount) { return (varyingCount + 3) / 4; }
// Returns the stride of a Vertex followed by its varyings.
constexpr uint32_t getVertexBytes(size_t varyingCount) {
  return sizeof(Vertex) + 16 * getVaryingGroupCount(varyingCount);
}

// value = origin + (x * dx + y * dy), where (x, y) is the integer pixel position within the tile.
struct alignas(16) PlaneEquation {
  float origin;
  float dx;
  float dy;
  // Depth plane only: all ones for a front face, otherwise 0.
  uint32_t frontFacingMask;
};

// The plane equations of one triangle in one tile. One VaryingGroup per four varyings follows it.
struct Interpolants {
  // In depth buffer units (0 to 2^24 - 1), with polygon offset applied. Its gradients are dzdx and dzdy.
  PlaneEquation depth;
  // Screen-space barycentric coordinates of vertices 1 and 2, each divided by that vertex's w; and 1 / w.
  PlaneEquation barycentric1;
  PlaneEquation barycentric2;
  PlaneEquation inverseW;
};
// Four varyings: the value at vertex 0, and the differences from it to vertices 1 and 2.
struct alignas(16) VaryingGroup {
  std::array<float, 4> base;
  std::array<float, 4> delta1;
  std::array<float, 4> delta2;
};

// An entry of the quad queue: a covered quad that has not been shaded yet.
struct Quad {
  const Interpolants* interpolants;
  // Offset of the quad within a plane of 4-byte pixels.
  uint16_t byteOffset;
  // Bit 4 * sample + lane is set for each covered sample.
  uint16_t coverageMask;
};

// The triangle to rasterize. A sample is covered where origin + x * dx + y * dy >= 0 for all three edges (lanes 0-2).
struct alignas(16) EdgeEquations {
  // Conservative bounds on the covered quad columns of the first row: (left, left, -right, -right), one lane per
  // edge. `spanStep` is added per quad row, and `spanLimit` clamps the bounds to the bounding box.
  std::array<float, 4> span;
  std::array<float, 4> spanStep;
  std::array<float, 4> spanLimit;
  std::array<int32_t, 4> dx;
  std::array<int32_t, 4> dy;
  std::array<std::array<int32_t, 4>, kMaxSampleCount> origin;
  // In tile pixels, inclusive: left, bottom, right, top. Only scissored kernels read it.
  std::array<float, 4> scissor;
  // The half-open range of quad rows.
  int32_t firstRow;
  int32_t endRow;
};

// What a tracing kernel records for one sample of one quad. raster::Fragment documents the fields.
struct alignas(16) QuadTrace {
  using UintLanes = std::array<uint32_t, 4>;
  // Indexed by channel, then lane.
  using ColorLanes = std::array<std::array<float, 4>, 4>;
  UintLanes liveMask, stencilPassed, depthPassed, depth, depthStencilBefore, depthStencilAfter;
  ColorLanes output, colorBefore, colorAfter, sourceFactor, destinationFactor;
};

// Loop fission (jit/loop_fission.h) runs each segment over a group of this many quads, and has this many spill slots
// of one vector for each quad.
inline constexpr int kQuadsPerGroup = 32;
inline constexpr uint32_t kSpillSlotCount = 512;

// Per-thread kernel state.
struct Workspace {
  EdgeEquations edges;
  // The current tile: its planes, and the window position of the center of its bottom left pixel.
  uint8_t* depthTile = nullptr;
  std::array<uint8_t*, kMaxColorTargets> colorTiles{};
  float originX = 0;
  float originY = 0;
  // Set to 1 by a kernel whose shader exceeded the loop budget.
  uint32_t loopBudgetExceeded = 0;
  // Output of tracing kernels: one QuadTrace per sample per quad.
  QuadTrace* traces = nullptr;
  // Storage for the shader's dynamically indexed arrays: one vector per element.
  uint8_t* localArrays = nullptr;
  // For each pixel, the last triangle that passed the depth and stencil tests. Same layout as the depth plane.
  alignas(16) std::array<const Interpolants*, 4 * kQuadsPerTile> visibilityBuffer;
  alignas(64) std::array<uint8_t, kSpillSlotCount * kQuadsPerGroup * 16> spillSlots;
};

// Layout that kernels and the rasterizer rely on beyond offsetof.

// One vector load reads (width, height) of a level, and a TextureView* is also a pointer to level 0.
static_assert(offsetof(TextureLevel, width) == 0 && offsetof(TextureLevel, height) == 4);
static_assert(offsetof(TextureView, levels) == 0);
// A vertex is two vectors: the clip-space position, and (x, y, z, outcode).
static_assert(offsetof(Vertex, clipPosition) == 0 && offsetof(Vertex, x) == 16 && offsetof(Vertex, y) == 20 &&
              offsetof(Vertex, z) == 24 && sizeof(Vertex) == 32);
// StructPointer loads entire vectors, and VaryingGroups follow Interpolants without padding.
static_assert(sizeof(PlaneEquation) == 16 && sizeof(Interpolants) == 4 * 16 && sizeof(VaryingGroup) == 3 * 16);
// One 32-bit store writes both fields, and each fits its 16 bits.
static_assert(offsetof(Quad, coverageMask) == offsetof(Quad, byteOffset) + 2);
static_assert(kPlaneBytes <= 1 << 16 && 4 * kMaxSampleCount <= 16);
// A tracing kernel stores 6 + 5 * 4 consecutive vectors.
static_assert(sizeof(QuadTrace) == 26 * 16);
// The last group of varyings must not reach the output slot that follows them.
static_assert(kMaxVaryings % 4 == 0);

// The native fuzzers generate kernels but never run them, so only wasm32 needs these.
#ifdef __wasm32__
// Kernels load pointers as i32, and index arrays of them with a stride of 4.
static_assert(sizeof(void*) == 4);
// Kernels index levels and quads by shifting.
static_assert(sizeof(TextureLevel) == 32 && sizeof(Quad) == 8);
// Quad::byteOffset indexes the visibility buffer.
static_assert(sizeof(Workspace::visibilityBuffer) == kPlaneBytes);
#endif

}  // namespace fragscope::jit
