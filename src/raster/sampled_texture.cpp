#include "raster/sampled_texture.h"

#include <cassert>
#include <cmath>
#include <cstring>
#include <functional>

#include "raster/thread_pool.h"
#include "raster/validation.h"

namespace fragscope::raster {
namespace {

using jit::TexelLayout;

constexpr int kRowsPerJob = 32;
constexpr int kSurfaceRetentionFrames = 8;

jit::SamplerKey makeSamplerKey(PixelFormat format, Sampler sampler, bool mipmapped) {
  switch (format) {
    case PixelFormat::DepthStencil: return {TexelLayout::Depth, Filter::Point, sampler.wrap, false};
    case PixelFormat::Srgb8: return {TexelLayout::Linear15, sampler.filter, sampler.wrap, mipmapped};
    case PixelFormat::Rgba8:
      return {sampler.filter == Filter::Point ? TexelLayout::Rgba8 : TexelLayout::Rgba8RowPairs, sampler.filter,
              sampler.wrap, mipmapped};
    default: return {TexelLayout::RgbaFloat, sampler.filter, sampler.wrap, mipmapped};
  }
}

// Returns the texel that `index` (-1 to `size`) wraps to. For a one-texel border, mirroring equals clamping.
int wrapIndex(int index, int size, bool repeats) {
  assert(index >= -1 && index <= size && "the border is one texel wide");
  return repeats ? (index + size) % size : std::clamp(index, 0, size - 1);
}

// Returns the texel of the adjacent face for the border position (x, y) of `face`; at a corner, one of the two
// candidates.
const uint8_t* findCubeBorderTexel(const Image& cube, int face, int x, int y) {
  // For each face, the signed axes (1 to 3) of its normal, s and t: OpenGL ES 3.0 table 3.21.
  static constexpr int kAxes[6][3]{{1, -3, -2}, {-1, 3, -2}, {2, 1, 3}, {-2, 1, -3}, {3, 1, -2}, {-3, -1, -2}};
  const int size = cube.width;
  if (x < 0 || x == size) y = std::clamp(y, 0, size - 1);
  // In half texels from the cube's center, the texel is at `size` on its face's axis and at `size + 1` on one other.
  std::array<int, 3> point{};
  const std::array<int, 3> onFace{size, 2 * x + 1 - size, 2 * y + 1 - size};
  for (int i = 0; i < 3; ++i) point[std::abs(kAxes[face][i]) - 1] = kAxes[face][i] > 0 ? onFace[i] : -onFace[i];
  const auto getSignedComponent = [&](int axis) { return axis > 0 ? point[axis - 1] : -point[-axis - 1]; };
  for (int otherFace = 0; otherFace < 6; ++otherFace) {
    if (getSignedComponent(kAxes[otherFace][0]) > size) face = otherFace;
  }
  const auto getTexelIndex = [&](int axis) {
    return std::clamp((getSignedComponent(axis) + size - 1) / 2, 0, size - 1);
  };
  const size_t texel =
      (static_cast<size_t>(face) * size + getTexelIndex(kAxes[face][2])) * size + getTexelIndex(kAxes[face][1]);
  return &cube.bytes[texel * getBytesPerPixel(cube.format)];
}

// The source of one mip level. `fetchRow` writes row y (-1 to height) of a layer in Image's pixel format, including the
// left and right border texels.
struct LevelSource {
  int width = 0;
  int height = 0;
  int layerCount = 1;
  int storedLayerCount = 1;
  std::function<void(int layer, int y, uint8_t* row)> fetchRow;
};

void fillSideBorders(uint8_t* row, int width, int pixelBytes, bool repeats) {
  for (const int x : {-1, width}) {
    std::memcpy(row + (x + 1) * pixelBytes, row + (wrapIndex(x, width, repeats) + 1) * pixelBytes, pixelBytes);
  }
}

LevelSource makeLevelSource(const Image& image, TextureDimension dimension, bool repeats) {
  const bool isVolume = dimension == TextureDimension::Texture3D;
  return {image.width, image.height, image.layerCount, image.layerCount + (isVolume ? 2 : 0),
          [=, &image](int layer, int y, uint8_t* row) {
            const int pixelBytes = getBytesPerPixel(image.format);
            if (isVolume) layer = wrapIndex(layer - 1, image.layerCount, repeats);
            const size_t rowIndex = static_cast<size_t>(layer) * image.height + wrapIndex(y, image.height, repeats);
            std::memcpy(row + pixelBytes, &image.bytes[rowIndex * image.width * pixelBytes], image.width * pixelBytes);
            if (dimension != TextureDimension::Cube) return fillSideBorders(row, image.width, pixelBytes, repeats);
            for (int x = -1; x <= image.width; x += y < 0 || y == image.height ? 1 : image.width + 1) {
              std::memcpy(row + (x + 1) * pixelBytes, findCubeBorderTexel(image, layer, x, y), pixelBytes);
            }
          }};
}

// Converts two RGBA8 rows to TexelLayout::Rgba8RowPairs. `out` has no padding, so the tail is converted per texel.
void interleaveRows(const uint8_t* lower, const uint8_t* upper, int texelCount, uint8_t* out) {
  int x = 0;
  for (; x + 4 <= texelCount; x += 4) {
    const v128_t a = wasm_v128_load(lower + 4 * x);
    const v128_t b = wasm_v128_load(upper + 4 * x);
    wasm_v128_store(out + 8 * x, wasm_i16x8_shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11));
    wasm_v128_store(out + 8 * x + 16, wasm_i16x8_shuffle(a, b, 4, 12, 5, 13, 6, 14, 7, 15));
  }
  for (; x < texelCount; ++x) {
    const v128_t pair = wasm_i16x8_shuffle(wasm_v128_load32_zero(lower + 4 * x), wasm_v128_load32_zero(upper + 4 * x),
                                           0, 8, 1, 9, 2, 10, 3, 11);
    wasm_v128_store64_lane(out + 8 * x, pair, 0);
  }
}

// Converts sRGB texels to TexelLayout::Linear15. Adding 2^23 rounds each value into the low 16 bits of its lane.
void decodeSrgbRow(const uint8_t* row, int texelCount, uint8_t* out) {
  static constexpr auto kScale = static_cast<float>(jit::kLinear15One);
  const std::array<float, 256>& linear = getSrgbDecodingTable();
  for (int x = 0; x < texelCount; ++x, row += 4, out += 8) {
    const v128_t color =
        wasm_f32x4_make(linear[row[0]], linear[row[1]], linear[row[2]], static_cast<float>(row[3]) * (1.0F / 255));
    const v128_t rounded = wasm_f32x4_add(wasm_f32x4_mul(color, wasm_f32x4_splat(kScale)), wasm_f32x4_splat(0x1p23F));
    wasm_v128_store64_lane(out, wasm_i16x8_shuffle(rounded, rounded, 0, 2, 4, 6, 0, 2, 4, 6), 0);
  }
}

// Converts D24S8 pixels to floats in [0, 1], in place. `row` must be padded to a multiple of four texels.
void normalizeDepths(uint8_t* row, int texelCount) {
  for (uint8_t* const end = row + 4 * texelCount; row < end; row += 16) {
    const v128_t depth = wasm_f32x4_convert_i32x4(wasm_v128_load(row) & wasm_i32x4_splat(kMaxDepthValue));
    wasm_v128_store(row, wasm_f32x4_div(depth, wasm_f32x4_splat(kMaxDepthValue)));
  }
}

void copyLevel(const LevelSource& source, TexelLayout layout, uint8_t* texels) {
  const int columnCount = source.width + 2;
  const int rowCount = source.height + 2;
  const size_t rowBytes = static_cast<size_t>(columnCount) * jit::getTexelBytes(layout);
  const int jobsPerLayer = (rowCount + kRowsPerJob - 1) / kRowsPerJob;
  parallelFor(static_cast<size_t>(source.storedLayerCount) * jobsPerLayer, [&](size_t job, int) {
    const auto layer = static_cast<int>(job / jobsPerLayer);
    const auto firstRow = static_cast<int>(job % jobsPerLayer * kRowsPerJob);
    // `fetchRow` may write up to three pixels of at most 16 bytes past the row.
    const size_t scratchBytes = rowBytes + 3 * 16;
    Buffer scratch;
    uint8_t* current = scratch.reserve(2 * scratchBytes);
    uint8_t* above = current + scratchBytes;
    source.fetchRow(layer, firstRow - 1, current);
    for (int row = firstRow; row < std::min(rowCount, firstRow + kRowsPerJob); ++row) {
      uint8_t* const out = texels + (static_cast<size_t>(layer) * rowCount + row) * rowBytes;
      source.fetchRow(layer, std::min(row, source.height), above);
      if (layout == TexelLayout::Rgba8RowPairs) {
        interleaveRows(current, above, columnCount, out);
      } else if (layout == TexelLayout::Linear15) {
        decodeSrgbRow(current, columnCount, out);
      } else {
        if (layout == TexelLayout::Depth) normalizeDepths(current, columnCount);
        std::memcpy(out, current, rowBytes);
      }
      std::swap(current, above);
    }
  });
}

void copyLevels(const std::vector<LevelSource>& sources, TexelLayout layout, jit::TextureView& view, Buffer& memory) {
  const auto getLayerBytes = [&](const LevelSource& source) {
    return static_cast<size_t>(source.width + 2) * (source.height + 2) * jit::getTexelBytes(layout);
  };
  size_t totalBytes = 0;
  for (const LevelSource& source : sources) totalBytes += getLayerBytes(source) * source.storedLayerCount;
  uint8_t* texels = memory.reserve(totalBytes);
  for (size_t level = 0; level < sources.size(); ++level) {
    const LevelSource& source = sources[level];
    view.levels[level] = {static_cast<float>(source.width),
                          static_cast<float>(source.height),
                          1 | static_cast<uint32_t>(source.width + 2) << 16,  // (column, row) as an i16 pair
                          texels,
                          static_cast<uint32_t>(getLayerBytes(source)),
                          static_cast<float>(source.layerCount)};
    copyLevel(source, layout, texels);
    texels += getLayerBytes(source) * source.storedLayerCount;
  }
  assert(texels == memory.data() + totalBytes && "the levels must fill the allocation");
  view.maxLevel = static_cast<float>(sources.size() - 1);
}

}  // namespace

SampledTexture TextureCache::get(const std::shared_ptr<const Texture>& texture, Sampler sampler) {
  assert(isValidTexture(*texture) && "the levels must fit the sampler's address arithmetic");
  const jit::SamplerKey key = makeSamplerKey(texture->levels[0].format, sampler, texture->levels.size() > 1);
  const bool repeats = key.wrap == Wrap::Repeat;
  const auto [entry, isNew] = entries_.try_emplace({texture->id, frame::kNoSurface, key.layout, repeats});
  Entry& cached = entry->second;
  if (isNew) {
    std::vector<LevelSource> sources;
    for (const Image& level : texture->levels) sources.push_back(makeLevelSource(level, texture->dimension, repeats));
    copyLevels(sources, key.layout, cached.view, cached.texels);
    cached.texture = texture;
  }
  return {key, &cached.view};
}

SampledTexture TextureCache::get(frame::SurfaceId id, const TiledSurface& surface, Sampler sampler) {
  const frame::Surface& descriptor = surface.descriptor();
  const jit::SamplerKey key = makeSamplerKey(descriptor.format, sampler, false);
  const bool repeats = key.wrap == Wrap::Repeat;
  Entry& cached = entries_[{0, id, key.layout, repeats}];
  cached.remainingFrames = kSurfaceRetentionFrames;
  if (cached.surfaceVersion != surface.version()) {
    const auto fetchRow = [&](int, int y, uint8_t* row) {
      surface.readRow(wrapIndex(y, descriptor.height, repeats), row + getBytesPerPixel(descriptor.format));
      fillSideBorders(row, descriptor.width, getBytesPerPixel(descriptor.format), repeats);
    };
    copyLevels({{.width = descriptor.width, .height = descriptor.height, .fetchRow = fetchRow}}, key.layout,
               cached.view, cached.texels);
    cached.surfaceVersion = surface.version();
  }
  return {key, &cached.view};
}

void TextureCache::trim() {
  for (auto entry = entries_.begin(); entry != entries_.end();) {
    Entry& cached = entry->second;
    entry = cached.texture.expired() && cached.remainingFrames-- <= 0 ? entries_.erase(entry) : std::next(entry);
  }
}

}  // namespace fragscope::raster
