#include "inspect/buffer_views.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <cstring>

namespace fragscope::inspect {
namespace {

// Calls convert(stored pixel) for each pixel, top row first.
template <typename Stored, typename Convert>
auto convertPixels(const Image& image, Convert convert) {
  assert(sizeof(Stored) == static_cast<size_t>(getBytesPerPixel(image.format)) && "Stored must match the pixel format");
  std::vector<decltype(convert(Stored{}))> values(static_cast<size_t>(image.width) * image.height);
  auto value = values.begin();
  for (int y = image.height - 1; y >= 0; --y) {
    const uint8_t* bytes = image.bytes.data() + static_cast<size_t>(y) * image.width * sizeof(Stored);
    for (int x = 0; x < image.width; ++x, bytes += sizeof(Stored)) {
      Stored stored;
      std::memcpy(&stored, bytes, sizeof stored);
      *value++ = convert(stored);
    }
  }
  return values;
}

Rgba makeGray(uint8_t level) { return {level, level, level, 255}; }

// Hues a golden angle (0.381966 turns) apart keep adjacent values distinct.
Rgba getStencilColor(uint8_t value) {
  if (value == 0) return makeGray(0);
  const float hue = std::fmod(0.08F + static_cast<float>(value - 1) * 0.381966F, 1.0F) * 6;
  const auto computeChannel = [&](float offset) {
    const float ramp = std::abs(std::fmod(hue + offset, 6.0F) - 3) - 1;
    return toUnorm8(0.25F + 0.7F * std::clamp(ramp, 0.0F, 1.0F));
  };
  return {computeChannel(0), computeChannel(4), computeChannel(2), 255};
}

}  // namespace

uint8_t toUnorm8(float value) { return value > 0 ? static_cast<uint8_t>(std::rint(std::min(value, 1.0F) * 255)) : 0; }

uint8_t encodeSrgbByte(float value) { return toUnorm8(linearToSrgb(value > 0 ? std::min(value, 1.0F) : 0)); }

Image extractPixel(const Image& image, int x, int y) {
  assert(x >= 0 && x < image.width && y >= 0 && y < image.height && "the pixel must be inside the image");
  const int stride = getBytesPerPixel(image.format);
  const auto first = image.bytes.begin() + (static_cast<ptrdiff_t>(y) * image.width + x) * stride;
  return {.format = image.format, .width = 1, .height = 1, .bytes = {first, first + stride}};
}

std::array<float, 4> readStoredColor(const Image& image, size_t pixel) {
  assert((pixel + 1) * getBytesPerPixel(image.format) <= image.bytes.size() && "the pixel must be inside the image");
  const uint8_t* bytes = image.bytes.data() + pixel * getBytesPerPixel(image.format);
  std::array<float, 4> color{};
  if (getBytesPerPixel(image.format) == sizeof color) {
    std::memcpy(color.data(), bytes, sizeof color);
  } else {
    std::copy_n(bytes, color.size(), color.begin());
  }
  return color;
}

std::vector<Rgba> readColors(const Image& image) {
  if (getBytesPerPixel(image.format) == sizeof(Rgba))
    return convertPixels<Rgba>(image, [](Rgba color) { return color; });
  return convertPixels<std::array<float, 4>>(image, [](const std::array<float, 4>& color) {
    return Rgba{toUnorm8(color[0]), toUnorm8(color[1]), toUnorm8(color[2]), toUnorm8(color[3])};
  });
}

std::vector<float> readDepths(const Image& image) {
  return convertPixels<uint32_t>(
      image, [](uint32_t packed) { return static_cast<float>(packed & kMaxDepthValue) / kMaxDepthValue; });
}

std::vector<uint8_t> readStencilValues(const Image& image) {
  return convertPixels<uint32_t>(image, [](uint32_t packed) { return static_cast<uint8_t>(packed >> 24); });
}

double toEyeDepth(const frame::Frame& frame, double depth) {
  const double near = frame.nearPlane;
  const double far = frame.farPlane;
  // A perspective projection stores depth = (1/near - 1/z) / (1/near - 1/far). This solves for z.
  return frame.isOrthographic ? near + depth * (far - near) : near * far / (far - depth * (far - near));
}

BufferView makeColorView(const Image& image) {
  BufferView view{{image.width, image.height, readColors(image)}};
  // Sets alpha with a 32-bit OR, so that the loop vectorizes.
  for (Rgba& pixel : view.image.pixels) pixel = std::bit_cast<Rgba>(std::bit_cast<uint32_t>(pixel) | 0xFF000000);
  return view;
}

BufferView makeAlphaView(const Image& image) {
  BufferView view{{image.width, image.height, readColors(image)}};
  for (Rgba& pixel : view.image.pixels) pixel = makeGray(pixel[3]);
  return view;
}

BufferView makeDepthView(const Image& image, const frame::Frame& frame) {
  const std::vector<float> depths = readDepths(image);
  float minDepth = 1;
  float maxDepth = 0;
  for (const float depth : depths) {
    minDepth = std::min(minDepth, depth);
    if (depth < 1) maxDepth = std::max(maxDepth, depth);
  }
  BufferView view{{image.width, image.height},
                  {toEyeDepth(frame, minDepth), toEyeDepth(frame, std::max(minDepth, maxDepth))}};
  const double distanceRange = view.range[1] - view.range[0];
  view.image.pixels.reserve(depths.size());
  for (const float depth : depths) {
    const double normalizedDistance =
        distanceRange > 0 ? (toEyeDepth(frame, depth) - view.range[0]) / distanceRange : 0;
    view.image.pixels.push_back(makeGray(depth < 1 ? toUnorm8(static_cast<float>(1 - 0.8 * normalizedDistance)) : 0));
  }
  return view;
}

BufferView makeStencilView(const Image& image) {
  std::array<Rgba, 256> palette;
  for (size_t value = 0; value < palette.size(); ++value) palette[value] = getStencilColor(static_cast<uint8_t>(value));
  const std::vector<uint8_t> values = readStencilValues(image);
  const auto [minValue, maxValue] = std::ranges::minmax(values);
  BufferView view{{image.width, image.height}, {static_cast<double>(minValue), static_cast<double>(maxValue)}};
  view.image.pixels.reserve(values.size());
  for (const uint8_t value : values) view.image.pixels.push_back(palette[value]);
  return view;
}

BufferView makeBufferView(const Image& image, Buffer buffer, const frame::Frame& frame) {
  switch (buffer) {
    case Buffer::Color: return makeColorView(image);
    case Buffer::Alpha: return makeAlphaView(image);
    case Buffer::Depth: return makeDepthView(image, frame);
    case Buffer::Stencil: return makeStencilView(image);
  }
  return {};
}

Rgba dimColor(Rgba color) { return makeGray(static_cast<uint8_t>(12 + (3 * color[0] + 6 * color[1] + color[2]) / 40)); }

BufferView makeOverdrawView(std::span<const uint32_t> overdrawCounts, int width, int height) {
  assert(overdrawCounts.size() == static_cast<size_t>(width) * height && "there must be one count for each pixel");
  BufferView view{{width, height}, {0, static_cast<double>(std::ranges::max(overdrawCounts))}};
  view.image.pixels.reserve(overdrawCounts.size());
  for (const uint32_t count : overdrawCounts) {
    view.image.pixels.push_back(kOverdrawColors[std::min<size_t>(count, kOverdrawColors.size() - 1)]);
  }
  return view;
}

}  // namespace fragscope::inspect
