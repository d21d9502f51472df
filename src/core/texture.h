// Images and textures as both back ends receive them. Rows are stored bottom to top, as in OpenGL.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/resource_id.h"

namespace fragscope {

enum class PixelFormat : uint8_t {
  Rgba8,
  // Rgba8 whose color is decoded to linear when read or blended, and encoded when written.
  Srgb8,
  // Stored as four 32-bit floats, each rounded to half precision.
  RgbaHalf,
  RgbaFloat,
  // 32 bits: depth in the low 24 bits, stencil in the high 8. Samples as (depth, 0, 0, 1), unfiltered.
  DepthStencil
};

constexpr int getBytesPerPixel(PixelFormat format) {
  return format == PixelFormat::RgbaHalf || format == PixelFormat::RgbaFloat ? 16 : 4;
}

inline constexpr uint32_t kMaxDepthValue = (1U << 24) - 1;

struct Image {
  PixelFormat format = PixelFormat::Rgba8;
  int width = 0;
  int height = 0;
  // Slices of a 3D texture, layers of an array, or a cube's faces in GL's order and orientation: +X -X +Y -Y +Z -Z.
  int layerCount = 1;
  std::vector<uint8_t> bytes;
};

enum class TextureDimension : uint8_t { Texture2D, Cube, Texture3D, Texture2DArray };

// Immutable once shared: back ends cache their copies by id.
struct Texture {
  uint32_t id = allocateResourceId();
  TextureDimension dimension = TextureDimension::Texture2D;
  // Level 0 only, or the complete mip chain down to 1x1. Both back ends sample these levels, and generate none.
  std::vector<Image> levels;
};

// Point takes the nearest texel of the nearest level; Bilinear filters the nearest level; Trilinear mixes two levels.
enum class Filter : uint8_t { Point, Bilinear, Trilinear };
enum class Wrap : uint8_t { Repeat, Clamp, Mirror };

struct Sampler {
  Filter filter = Filter::Bilinear;
  Wrap wrap = Wrap::Repeat;
  bool operator==(const Sampler&) const = default;
};

// The sRGB transfer function, on values from 0 to 1.
float srgbToLinear(float encoded);
float linearToSrgb(float linear);
// Returns srgbToLinear(i / 255) for each byte value i.
const std::array<float, 256>& getSrgbDecodingTable();

}  // namespace fragscope
