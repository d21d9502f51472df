#include "raster/surface.h"

#include <bit>
#include <cassert>
#include <cmath>
#include <cstring>

#include "raster/thread_pool.h"

namespace fragscope::raster {
namespace {

using jit::kPlaneBytes;
using jit::kQuadBytes;
using jit::kQuadsPerTileRow;
using jit::kTileSize;

constexpr int kPlaneDwords = kPlaneBytes / 4;

uint32_t toUnorm8(float value, float roundingBias) {
  return static_cast<uint32_t>(
      std::nearbyint(std::clamp(std::clamp(value, 0.0F, 1.0F) * 255 + roundingBias, 0.0F, 255.0F)));
}

// Rounds `value` to the precision of `format`. A half has 10 mantissa bits, and denormals below 2^-14.
float quantizeFloat(PixelFormat format, float value, float roundingBias) {
  if (format != PixelFormat::RgbaHalf || !std::isfinite(value)) return value;
  const float ulp = std::ldexp(1.0F, std::max(std::ilogb(std::max(std::abs(value), 0x1p-14F)), -14) - 10);
  return std::nearbyint(value / ulp + roundingBias) * ulp;
}

uint32_t packColor(PixelFormat format, const std::array<float, 4>& color, float roundingBias) {
  uint32_t pixel = 0;
  for (int channel = 0; channel < 4; ++channel) {
    const bool isSrgbChannel = format == PixelFormat::Srgb8 && channel < 3;
    pixel |= toUnorm8(isSrgbChannel ? linearToSrgb(color[channel]) : color[channel], roundingBias) << 8 * channel;
  }
  return pixel;
}

uint32_t averageSamples(PixelFormat format, const uint32_t* samples, float roundingBias) {
  std::array<float, 4> mean{};
  for (int sample = 0; sample < jit::kMaxSampleCount; ++sample) {
    for (int channel = 0; channel < 4; ++channel) {
      const uint32_t byte = samples[sample * kPlaneDwords] >> 8 * channel & 255;
      const bool isSrgbChannel = format == PixelFormat::Srgb8 && channel < 3;
      mean[channel] +=
          (isSrgbChannel ? getSrgbDecodingTable()[byte] : static_cast<float>(byte) / 255) / jit::kMaxSampleCount;
    }
  }
  return packColor(format, mean, roundingBias);
}

void resolveUnorm8(PixelFormat format, const uint32_t* samples, uint32_t* resolved, float roundingBias) {
  for (int dword = 0; dword < kPlaneDwords; dword += 4) {
    const v128_t first = wasm_v128_load(samples + dword);
    v128_t differences = wasm_i32x4_splat(0);
    for (int sample = 1; sample < jit::kMaxSampleCount; ++sample) {
      differences |= first ^ wasm_v128_load(samples + sample * kPlaneDwords + dword);
    }
    wasm_v128_store(resolved + dword, first);
    if (!wasm_v128_any_true(differences)) continue;
    for (int lane = dword; lane < dword + 4; ++lane)
      resolved[lane] = averageSamples(format, samples + lane, roundingBias);
  }
}

void resolveFloat(PixelFormat format, const float* samples, float* resolved, float roundingBias) {
  constexpr int kPlaneFloats = 4 * kPlaneDwords;
  for (int i = 0; i < kPlaneFloats; ++i) {
    const float mean =
        ((samples[i] + samples[i + kPlaneFloats]) + (samples[i + 2 * kPlaneFloats] + samples[i + 3 * kPlaneFloats])) /
        4;
    resolved[i] = std::isnan(mean) ? NAN : mean == samples[i] ? mean : quantizeFloat(format, mean, roundingBias);
  }
}

}  // namespace

void TiledSurface::reset(const frame::Surface& descriptor) {
  assert(descriptor.width > 0 && descriptor.height > 0 &&
         std::max(descriptor.width, descriptor.height) <= kMaxRenderTargetSize &&
         "PixelBox and the guard band limit the size");
  assert((descriptor.sampleCount == 1 || descriptor.sampleCount == jit::kMaxSampleCount) && "unsupported sample count");
  descriptor_ = descriptor;
  fastCleared_.assign(static_cast<size_t>(getTileCount(descriptor.width)) * getTileCount(descriptor.height), 1);
  // A size that overflows size_t becomes one that fails to allocate.
  memory_.reserve(std::min<uint64_t>(uint64_t{getTileBytes()} * fastCleared_.size(), INT32_MAX));
  clearPixel_ = {};
  markChanged();
}

void TiledSurface::clear(const frame::Clear& clear, float roundingBias) {
  if (descriptor_.format == PixelFormat::DepthStencil) {
    const auto depth = static_cast<uint32_t>(std::nearbyint(std::clamp<double>(clear.depth, 0, 1) * kMaxDepthValue));
    clearPixel_.fill(depth | static_cast<uint32_t>(clear.stencil) << 24);  // D24S8
  } else if (getBytesPerPixel(descriptor_.format) == 4) {
    clearPixel_.fill(packColor(descriptor_.format, clear.color, roundingBias));
  } else {
    for (int channel = 0; channel < 4; ++channel) {
      clearPixel_[channel] =
          std::bit_cast<uint32_t>(quantizeFloat(descriptor_.format, clear.color[channel], roundingBias));
    }
  }
  std::ranges::fill(fastCleared_, 1);
  markChanged();
}

uint8_t* TiledSurface::acquireTile(size_t index) {
  assert(index < fastCleared_.size() && (uint64_t{index} + 1) * getTileBytes() <= memory_.size() &&
         "the tile must be inside the surface");
  uint8_t* const start = memory_.data() + index * getTileBytes();
  assert(isVectorAligned(start) && "a quad must be one aligned vector");
  if (fastCleared_[index]) {
    fastCleared_[index] = 0;
    std::array<v128_t, 4> quad{};
    for (int i = 0; i < 4; ++i) quad[i] = wasm_u32x4_splat(clearPixel_[i]);
    for (uint8_t *address = start, *end = start + getTileBytes(); address < end; address += sizeof quad) {
      for (int i = 0; i < 4; ++i) wasm_v128_store(address + kQuadBytes * i, quad[i]);
    }
  }
  return start;
}

void TiledSurface::copyFrom(TiledSurface& source, float roundingBias) {
  assert(source.descriptor_.width == descriptor_.width && source.descriptor_.height == descriptor_.height &&
         getBytesPerPixel(source.descriptor_.format) == getBytesPerPixel(descriptor_.format) &&
         "a copy needs equal tile layouts");
  fastCleared_ = source.fastCleared_;
  clearPixel_ = source.clearPixel_;
  markChanged();
  const bool resolves =
      source.descriptor_.sampleCount > descriptor_.sampleCount && descriptor_.format != PixelFormat::DepthStencil;
  parallelFor(fastCleared_.size(), [&](size_t index, int) {
    if (fastCleared_[index]) return;
    const uint8_t* const from = source.acquireTile(index);
    uint8_t* const to = acquireTile(index);
    if (!resolves) {
      for (int sample = 0; sample < descriptor_.sampleCount; ++sample) {
        std::memcpy(to + sample * getPlaneBytes(), from + sample % source.descriptor_.sampleCount * getPlaneBytes(),
                    getPlaneBytes());
      }
    } else if (getBytesPerPixel(descriptor_.format) == 4) {
      resolveUnorm8(descriptor_.format, reinterpret_cast<const uint32_t*>(from), reinterpret_cast<uint32_t*>(to),
                    roundingBias);
    } else {
      resolveFloat(descriptor_.format, reinterpret_cast<const float*>(from), reinterpret_cast<float*>(to),
                   roundingBias);
    }
  });
}

void TiledSurface::readRow(int y, uint8_t* pixels) const {
  assert(y >= 0 && y < descriptor_.height && "row out of range");
  const int vectorsPerQuad = getBytesPerPixel(descriptor_.format) / 4;
  const size_t firstTile = static_cast<size_t>(y / kTileSize) * getTileCount(descriptor_.width);
  // The row's two pixels are the low (even y) or the high (odd y) 8 bytes of each quad's vector.
  const size_t rowOffset = y % kTileSize / 2 * kQuadsPerTileRow * kQuadBytes * vectorsPerQuad + y % 2 * 8;
  const v128_t clearPixel = wasm_v128_load(clearPixel_.data());
  for (int x = 0; x < descriptor_.width; x += kTileSize) {
    const size_t index = firstTile + x / kTileSize;
    const uint8_t* from = memory_.data() + index * getTileBytes() + rowOffset;
    uint8_t* const end = pixels + (std::min(kTileSize, descriptor_.width - x) + 3) / 4 * 16 * vectorsPerQuad;
    const auto loadPixelPairs = [](const uint8_t* first) {
      return wasm_v128_load64_lane(first + kQuadBytes, wasm_v128_load64_zero(first), 1);
    };
    if (fastCleared_[index]) {
      for (; pixels < end; pixels += 16) wasm_v128_store(pixels, clearPixel);
    } else if (vectorsPerQuad == 1) {
      for (; pixels < end; pixels += 16, from += 2 * kQuadBytes) wasm_v128_store(pixels, loadPixelPairs(from));
    } else {
      for (; pixels < end; pixels += 32, from += 4 * kQuadBytes) {
        const v128_t redGreen = loadPixelPairs(from);
        const v128_t blueAlpha = loadPixelPairs(from + 2 * kQuadBytes);
        wasm_v128_store(pixels, wasm_i32x4_shuffle(redGreen, blueAlpha, 0, 2, 4, 6));
        wasm_v128_store(pixels + 16, wasm_i32x4_shuffle(redGreen, blueAlpha, 1, 3, 5, 7));
      }
    }
  }
}

void TiledSurface::read(bool topDown, uint8_t* bytes) const {
  const size_t pixelBytes = getBytesPerPixel(descriptor_.format);
  const size_t rowBytes = descriptor_.width * pixelBytes;
  parallelFor(getTileCount(descriptor_.height), [&](size_t band, int) {
    // readRow rounds the width up to a multiple of 4, and the excess would overwrite a row of another thread.
    Buffer padded;
    if (descriptor_.width % 4 != 0) padded.reserve(rowBytes + 3 * pixelBytes);
    const int first = static_cast<int>(band) * kTileSize;
    for (int y = first; y < std::min(first + kTileSize, descriptor_.height); ++y) {
      uint8_t* const row = &bytes[(topDown ? descriptor_.height - 1 - y : y) * rowBytes];
      readRow(y, padded.data() ? padded.data() : row);
      if (padded.data()) std::memcpy(row, padded.data(), rowBytes);
    }
  });
}

void TiledSurface::write(const Image& image) {
  assert(image.width == descriptor_.width && image.height == descriptor_.height &&
         image.bytes.size() == static_cast<size_t>(image.width) * image.height * getBytesPerPixel(descriptor_.format) &&
         "the image must have the surface's size");
  const int dwordsPerPixel = getBytesPerPixel(descriptor_.format) / 4;
  for (int y = 0; y < descriptor_.height; ++y) {
    for (int left = 0; left < descriptor_.width; left += kTileSize) {
      const uint8_t* const from =
          &image.bytes[(static_cast<size_t>(y) * descriptor_.width + left) * dwordsPerPixel * 4];
      uint8_t* const row = acquireTile(y / kTileSize * getTileCount(descriptor_.width) + left / kTileSize) +
                           y % kTileSize / 2 * kQuadsPerTileRow * kQuadBytes * dwordsPerPixel + y % 2 * 8;
      const size_t pixelCount = std::min(kTileSize, descriptor_.width - left);
      for (int plane = 0; plane < descriptor_.sampleCount * dwordsPerPixel; ++plane) {
        const int dword = plane % dwordsPerPixel;
        uint8_t* const to = row + plane / dwordsPerPixel * getPlaneBytes() + dword * kQuadBytes;
        for (size_t x = 0; x < pixelCount; ++x) {
          std::memcpy(to + x / 2 * kQuadBytes * dwordsPerPixel + x % 2 * 4, from + (x * dwordsPerPixel + dword) * 4, 4);
        }
      }
    }
  }
  markChanged();
}

}  // namespace fragscope::raster
