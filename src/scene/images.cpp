#include "scene/images.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <cstring>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/packing.hpp>
#include <numbers>

namespace fragscope::scene {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;
constexpr float kMaxHalfFloat = 65504;

void storeTexel(Image& image, size_t index, glm::vec4 color) {
  assert((index + 1) * getBytesPerPixel(image.format) <= image.bytes.size() && "texel index out of range");
  if (getBytesPerPixel(image.format) == 4) {
    for (int channel = 0; channel < 4; ++channel) {
      const float scaled = std::min(1.0F, std::max(0.0F, color[channel])) * 255;
      image.bytes[4 * index + channel] = static_cast<uint8_t>(std::lrint(scaled));
    }
    return;
  }
  if (image.format == PixelFormat::RgbaHalf) {
    color = glm::clamp(color, -kMaxHalfFloat, kMaxHalfFloat);
    color = {glm::unpackHalf2x16(glm::packHalf2x16({color.r, color.g})),
             glm::unpackHalf2x16(glm::packHalf2x16({color.b, color.a}))};
  }
  std::memcpy(&image.bytes[sizeof color * index], &color, sizeof color);
}

// `position` is in texels. Repeats in x and clamps in y, as a panorama requires.
glm::vec4 sampleBilinear(const Image& image, glm::vec2 position) {
  const glm::vec2 baseTexel = glm::floor(position - 0.5F);
  const glm::vec2 weight = position - 0.5F - baseTexel;
  const auto fetchTexel = [&](int offsetX, int offsetY) {
    const int x = (static_cast<int>(baseTexel.x) + offsetX + image.width) % image.width;
    const int y = std::clamp(static_cast<int>(baseTexel.y) + offsetY, 0, image.height - 1);
    return loadTexel(image, static_cast<size_t>(y) * image.width + x);
  };
  return glm::mix(glm::mix(fetchTexel(0, 0), fetchTexel(1, 0), weight.x),
                  glm::mix(fetchTexel(0, 1), fetchTexel(1, 1), weight.x), weight.y);
}

// Lookup tables between 8-bit sRGB codes and linear values scaled by 2^14.
struct SrgbTables {
  static constexpr int kLinearScale = 1 << 14;
  std::array<uint16_t, 256> toLinear{};
  std::vector<uint8_t> toSrgb = std::vector<uint8_t>(kLinearScale + 1);

  SrgbTables() {
    int linear = 0;
    for (int code = 0; code < 256; ++code) {
      toLinear[code] = static_cast<uint16_t>(std::lrint(getSrgbDecodingTable()[code] * kLinearScale));
      const float upperBound = srgbToLinear((static_cast<float>(code) + 0.5F) / 255) * kLinearScale;
      while (linear <= kLinearScale && static_cast<float>(linear) < upperBound) toSrgb[linear++] = code;
    }
  }
};

const SrgbTables& getSrgbTables() {
  static const SrgbTables tables;
  return tables;
}

// Returns the rounded per-channel average of four RGBA8 texels. Sums two channels at a time in 16-bit lanes, which
// cannot overflow: 4 * 255 + 2 < 2^16.
uint32_t averageFourTexels(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
  constexpr uint32_t kLaneMask = 0x00FF00FF;
  constexpr uint32_t kRounding = 0x00020002;
  const uint32_t even = (a & kLaneMask) + (b & kLaneMask) + (c & kLaneMask) + (d & kLaneMask) + kRounding;
  const uint32_t odd =
      (a >> 8 & kLaneMask) + (b >> 8 & kLaneMask) + (c >> 8 & kLaneMask) + (d >> 8 & kLaneMask) + kRounding;
  return (even >> 2 & kLaneMask) | (odd >> 2 & kLaneMask) << 8;
}

// Fast path for 8-bit images of even width and height. No 2x2 block spans two layers, so they are filtered as one
// image.
Image downsampleEvenImage(const Image& image) {
  assert(getBytesPerPixel(image.format) == 4 && image.width % 2 == 0 && image.height % 2 == 0 &&
         "the fast path requires an 8-bit image of even size");
  Image downsampled{image.format, image.width / 2, image.height / 2, image.layerCount};
  downsampled.bytes.resize(image.bytes.size() / 4);
  const SrgbTables* srgb = image.format == PixelFormat::Srgb8 ? &getSrgbTables() : nullptr;
  const size_t rowBytes = size_t{4} * image.width;
  uint8_t* destination = downsampled.bytes.data();
  for (size_t rowOffset = 0; rowOffset < image.bytes.size(); rowOffset += 2 * rowBytes) {
    for (const uint8_t *lowerRow = &image.bytes[rowOffset], *end = lowerRow + rowBytes; lowerRow < end;
         lowerRow += 8, destination += 4) {
      const uint8_t* upperRow = lowerRow + rowBytes;
      uint32_t texels[4];
      std::memcpy(texels, lowerRow, 8);
      std::memcpy(texels + 2, upperRow, 8);
      const uint32_t mean = averageFourTexels(texels[0], texels[1], texels[2], texels[3]);
      std::memcpy(destination, &mean, 4);
      if (srgb == nullptr) continue;
      const uint16_t* linear = srgb->toLinear.data();
      for (int channel = 0; channel < 3; ++channel) {
        destination[channel] = srgb->toSrgb[(linear[lowerRow[channel]] + linear[lowerRow[channel + 4]] +
                                             linear[upperRow[channel]] + linear[upperRow[channel + 4]]) /
                                            4];
      }
    }
  }
  return downsampled;
}

// The source texels and weights for one destination texel along one axis. An even size uses 2 taps. For an odd size
// 2n + 1, texel i covers [i, i + 1) * (2n + 1) / n, which overlaps texels 2i to 2i + 2 in the ratio n - i : n : i + 1.
struct BoxFilterTaps {
  int firstIndex = 0;
  int tapCount = 1;
  std::array<float, 3> weights{1};

  BoxFilterTaps(int destinationIndex, int sourceSize, int destinationSize)
      : firstIndex(sourceSize == destinationSize ? destinationIndex : 2 * destinationIndex) {
    if (sourceSize == destinationSize) return;
    tapCount = 2 + sourceSize % 2;
    const auto toWeight = [&](int numerator) { return static_cast<float>(numerator) / static_cast<float>(sourceSize); };
    weights = tapCount == 2 ? std::array{0.5F, 0.5F, 0.0F}
                            : std::array{toWeight(destinationSize - destinationIndex), toWeight(destinationSize),
                                         toWeight(destinationIndex + 1)};
  }
};

glm::vec4 loadLinearTexel(const Image& image, size_t index) {
  if (image.format != PixelFormat::Srgb8) return loadTexel(image, index);
  const uint8_t* texel = &image.bytes[4 * index];
  const auto toLinear = [](uint8_t code) {
    return static_cast<float>(getSrgbTables().toLinear[code]) / SrgbTables::kLinearScale;
  };
  return {toLinear(texel[0]), toLinear(texel[1]), toLinear(texel[2]), static_cast<float>(texel[3]) / 255};
}

}  // namespace

glm::vec4 loadTexel(const Image& image, size_t index) {
  assert((index + 1) * getBytesPerPixel(image.format) <= image.bytes.size() && "texel index out of range");
  if (getBytesPerPixel(image.format) == 4) {
    const uint8_t* texel = &image.bytes[4 * index];
    return glm::vec4(texel[0], texel[1], texel[2], texel[3]) / 255.0F;
  }
  glm::vec4 color;
  std::memcpy(&color, &image.bytes[sizeof color * index], sizeof color);
  return color;
}

Image generateImage(PixelFormat format, glm::ivec3 size, const std::function<glm::vec4(glm::ivec3)>& computeColor) {
  Image image{format, size.x, size.y, size.z};
  image.bytes.resize(static_cast<size_t>(size.x) * size.y * size.z * getBytesPerPixel(format));
  size_t index = 0;
  for (int layer = 0; layer < size.z; ++layer) {
    for (int y = 0; y < size.y; ++y) {
      for (int x = 0; x < size.x; ++x) storeTexel(image, index++, computeColor({x, y, layer}));
    }
  }
  return image;
}

glm::vec3 computeCubeDirection(glm::ivec3 texel, int faceSize) {
  const glm::vec2 facePosition = (glm::vec2(texel) + 0.5F) * (2.0F / static_cast<float>(faceSize)) - 1.0F;
  switch (texel.z) {
    case 0: return {1, -facePosition.y, -facePosition.x};
    case 1: return {-1, -facePosition.y, facePosition.x};
    case 2: return {facePosition.x, 1, facePosition.y};
    case 3: return {facePosition.x, -1, -facePosition.y};
    case 4: return {facePosition.x, -facePosition.y, 1};
    default: return {-facePosition.x, -facePosition.y, -1};
  }
}

glm::vec3 computePanoramaDirection(glm::vec2 uv) {
  const float longitude = (0.5F - uv.x) * 2 * kPi;
  const float latitude = (uv.y - 0.5F) * kPi;
  return {std::cos(longitude) * std::cos(latitude), std::sin(latitude), std::sin(longitude) * std::cos(latitude)};
}

Image convertToCubeMap(const Image& layout) {
  const glm::vec2 size(layout.width, layout.height);
  if (layout.width == 2 * layout.height) {
    const int faceSize = std::max(1, layout.height / 2);
    return generateImage(layout.format, {faceSize, faceSize, kCubeFaceCount}, [&](glm::ivec3 texel) {
      const glm::vec3 direction = glm::normalize(computeCubeDirection(texel, faceSize));
      const glm::vec2 uv(0.5F - std::atan2(direction.z, direction.x) / (2 * kPi), 0.5F + std::asin(direction.y) / kPi);
      return sampleBilinear(layout, uv * size);
    });
  }
  const bool isStrip = layout.width == kCubeFaceCount * layout.height;
  const bool isCross = 3 * layout.width == 4 * layout.height;
  constexpr int kMaxReplicatedFaceSize = 1024;
  const int faceSize = isStrip   ? layout.height
                       : isCross ? layout.width / 4
                                 : std::min({layout.width, layout.height, kMaxReplicatedFaceSize});
  return generateImage(layout.format, {faceSize, faceSize, kCubeFaceCount}, [&](glm::ivec3 texel) {
    constexpr glm::ivec2 kCrossCells[] = {{2, 1}, {0, 1}, {1, 2}, {1, 0}, {1, 1}, {3, 1}};
    const glm::vec2 flippedPosition = glm::vec2(texel.x, faceSize - 1 - texel.y) + 0.5F;
    if (!isStrip && !isCross) return sampleBilinear(layout, flippedPosition * size / static_cast<float>(faceSize));
    return sampleBilinear(
        layout, flippedPosition + glm::vec2(faceSize * (isStrip ? glm::ivec2(texel.z, 0) : kCrossCells[texel.z])));
  });
}

void flipRows(Image& image) {
  const size_t rowBytes = static_cast<size_t>(image.width) * getBytesPerPixel(image.format);
  for (int layer = 0; layer < image.layerCount; ++layer) {
    uint8_t* lowerRow = &image.bytes[rowBytes * image.height * layer];
    for (uint8_t* upperRow = lowerRow + rowBytes * (image.height - 1); lowerRow < upperRow;
         lowerRow += rowBytes, upperRow -= rowBytes) {
      std::swap_ranges(lowerRow, lowerRow + rowBytes, upperRow);
    }
  }
}

Image downsampleImage(const Image& image, TextureDimension dimension) {
  const bool isVolume = dimension == TextureDimension::Texture3D;
  if (getBytesPerPixel(image.format) == 4 && !isVolume && image.width % 2 == 0 && image.height % 2 == 0) {
    return downsampleEvenImage(image);
  }
  const glm::ivec3 size =
      glm::max(glm::ivec3(image.width / 2, image.height / 2, isVolume ? image.layerCount / 2 : image.layerCount), 1);
  return generateImage(image.format, size, [&](glm::ivec3 texel) {
    const BoxFilterTaps tapsX(texel.x, image.width, size.x);
    const BoxFilterTaps tapsY(texel.y, image.height, size.y);
    const BoxFilterTaps tapsZ(texel.z, image.layerCount, size.z);
    glm::vec4 mean(0);
    for (int z = 0; z < tapsZ.tapCount; ++z) {
      for (int y = 0; y < tapsY.tapCount; ++y) {
        const size_t row =
            (static_cast<size_t>(tapsZ.firstIndex + z) * image.height + tapsY.firstIndex + y) * image.width;
        for (int x = 0; x < tapsX.tapCount; ++x) {
          mean += loadLinearTexel(image, row + tapsX.firstIndex + x) *
                  (tapsX.weights[x] * tapsY.weights[y] * tapsZ.weights[z]);
        }
      }
    }
    for (int channel = 0; channel < 3 && image.format == PixelFormat::Srgb8; ++channel) {
      const auto linear = static_cast<size_t>(std::min(mean[channel], 1.0F) * SrgbTables::kLinearScale);
      mean[channel] = static_cast<float>(getSrgbTables().toSrgb[linear]) / 255;
    }
    return mean;
  });
}

std::shared_ptr<const Texture> makeTexture(Image image, TextureDimension dimension, bool generatesMipmaps) {
  assert(image.width > 0 && image.height > 0 && image.layerCount > 0 && "a texture must not be empty");
  assert(std::ssize(image.bytes) ==
             int64_t{image.width} * image.height * image.layerCount * getBytesPerPixel(image.format) &&
         "the image's byte count must match its size");
  assert((dimension != TextureDimension::Cube || (image.layerCount == kCubeFaceCount && image.width == image.height)) &&
         "a cube map must have six square faces");
  auto texture = std::make_shared<Texture>();
  texture->dimension = dimension;
  texture->levels.push_back(std::move(image));
  const auto isOneTexel = [&](const Image& level) {
    return level.width == 1 && level.height == 1 && (level.layerCount == 1 || dimension != TextureDimension::Texture3D);
  };
  while (generatesMipmaps && !isOneTexel(texture->levels.back())) {
    texture->levels.push_back(downsampleImage(texture->levels.back(), dimension));
  }
  return texture;
}

std::shared_ptr<const Texture> makeSolidTexture(glm::vec4 color, PixelFormat format, TextureDimension dimension) {
  const glm::ivec3 size(1, 1, dimension == TextureDimension::Cube ? kCubeFaceCount : 1);
  return makeTexture(generateImage(format, size, [&](glm::ivec3) { return color; }), dimension, false);
}

}  // namespace fragscope::scene
