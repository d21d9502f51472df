// Reads a frame's buffers as raw values and converts them to displayable images. Output rows are top-down.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "frame/backend.h"

namespace fragscope::inspect {

using Rgba = std::array<uint8_t, 4>;

// RGBA8 with straight (not premultiplied) alpha.
struct RgbaImage {
  int width = 0;
  int height = 0;
  std::vector<Rgba> pixels;
};

// Clamps `value` to [0, 1] and rounds it to 8 bits. NaN gives 0.
uint8_t toUnorm8(float value);
// Clamps the linear `value` to [0, 1] and encodes it as 8-bit sRGB. NaN gives 0.
uint8_t encodeSrgbByte(float value);

// Returns pixel (`x`, `y`) as a 1×1 image. The origin is at the bottom left.
Image extractPixel(const Image& image, int x, int y);
// Returns the unconverted bytes or floats of a color image's pixel. `pixel` is an index in storage order.
std::array<float, 4> readStoredColor(const Image& image, size_t pixel);

// Returns a color image's pixels. Float channels are clamped to [0, 1].
std::vector<Rgba> readColors(const Image& image);
// Returns a depth-stencil image's depths, in [0, 1].
std::vector<float> readDepths(const Image& image);
// Returns a depth-stencil image's stencil values.
std::vector<uint8_t> readStencilValues(const Image& image);

// Converts a window-space `depth` in [0, 1] to the distance along the main camera's view axis.
double toEyeDepth(const frame::Frame& frame, double depth);

enum class Buffer : uint8_t { Color, Alpha, Depth, Stencil };
inline constexpr auto kBufferNames = std::to_array<std::string_view>({"color", "alpha", "depth", "stencil"});

struct BufferView {
  RgbaImage image;
  // The minimum and maximum displayed: eye depth for depth, stored values for stencil, fragment counts for overdraw.
  std::array<double, 2> range{0, 255};
};

// Returns RGB with alpha forced to 255. Every view is opaque.
BufferView makeColorView(const Image& image);
// Returns alpha as grayscale.
BufferView makeAlphaView(const Image& image);
// Returns linear eye depth, from white at the nearest pixel to dark gray at the farthest. Depth 1 is black.
BufferView makeDepthView(const Image& image, const frame::Frame& frame);
// Returns black for stencil 0 and a distinct hue for each other value.
BufferView makeStencilView(const Image& image);
// Dispatches on `buffer` to one of the four functions above.
BufferView makeBufferView(const Image& image, Buffer buffer, const frame::Frame& frame);

// Returns a dark gray proportional to the luminance of `color`, as the background of an overlay.
Rgba dimColor(Rgba color);

// Indexed by fragment count. The last entry also covers higher counts.
inline constexpr auto kOverdrawColors = std::to_array<Rgba>({{0, 0, 0, 255},
                                                             {38, 62, 160, 255},
                                                             {32, 152, 176, 255},
                                                             {84, 190, 92, 255},
                                                             {232, 212, 60, 255},
                                                             {244, 140, 40, 255},
                                                             {222, 52, 44, 255},
                                                             {240, 130, 200, 255},
                                                             {255, 255, 255, 255}});
// Maps `overdrawCounts`, which has `width` × `height` entries, through kOverdrawColors.
BufferView makeOverdrawView(std::span<const uint32_t> overdrawCounts, int width, int height);

}  // namespace fragscope::inspect
