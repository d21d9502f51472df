// Rasterizes text to a texture with stb_truetype. The built-in font is Karla Bold.
//
// stb_truetype does not validate offsets within a font's tables. A corrupt font can therefore produce wrong glyphs, or
// a trap that restarts the engine. The WebAssembly sandbox confines both to the engine's memory.
#include <algorithm>
#include <map>

#include "core/text.h"
#include "core/unicode.h"
#include "scene/images.h"
#include "scene/importers.h"
#include "scene/messages.h"

#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
#define STBTT_assert(condition)
#include <stb_truetype.h>

namespace fragscope::scene {
namespace {

constexpr uint8_t kBuiltinFont[] = {
#embed "Karla-Bold.ttf"
};

// The margin is a fraction of the image's shorter side, and the distance field's spread a fraction of its height.
constexpr float kMarginFraction = 0.125F;
constexpr float kDistanceFieldSpreadFraction = 0.0625F;

// `origin` is in font units: x from the center of the line, y downward from the top of the text.
struct PositionedGlyph {
  int glyph;
  glm::vec2 origin;
};

struct TextLayout {
  std::vector<PositionedGlyph> glyphs;
  glm::vec2 size{0};
  // The characters for which the font has no glyph, as UTF-8.
  std::string missingCharacters;
};

TextLayout layOutText(const stbtt_fontinfo& font, std::string_view text) {
  int ascent = 0;
  int descent = 0;
  stbtt_GetFontVMetrics(&font, &ascent, &descent, nullptr);
  TextLayout layout;
  for (std::string_view line : split(text, '\n')) {
    const size_t first = layout.glyphs.size();
    int width = 0;
    for (line = trim(line); !line.empty(); line.remove_prefix(decodeUtf8(line).byteCount)) {
      const char32_t codePoint = decodeUtf8(line).value;
      const int glyph = stbtt_FindGlyphIndex(&font, static_cast<int>(codePoint));
      if (glyph == 0) appendUtf8(layout.missingCharacters, codePoint);
      if (layout.glyphs.size() > first) width += stbtt_GetGlyphKernAdvance(&font, layout.glyphs.back().glyph, glyph);
      layout.glyphs.push_back({glyph, {width, layout.size.y + static_cast<float>(ascent)}});
      int advance = 0;
      stbtt_GetGlyphHMetrics(&font, glyph, &advance, nullptr);
      width += advance;
    }
    for (PositionedGlyph& positioned : std::span(layout.glyphs).subspan(first))
      positioned.origin.x -= static_cast<float>(width) / 2;
    layout.size = {std::max(layout.size.x, static_cast<float>(width)),
                   layout.size.y + static_cast<float>(ascent - descent)};
  }
  return layout;
}

// Rows are top-down. `offset` is from the glyph's origin to the bitmap's top-left corner, in texels.
struct GlyphBitmap {
  std::unique_ptr<uint8_t, decltype(&free)> alphas{nullptr, free};
  glm::ivec2 size{0};
  glm::ivec2 offset{0};
};

GlyphBitmap rasterizeGlyph(const stbtt_fontinfo& font, int glyph, float scale, const TextImageDescriptor& descriptor) {
  GlyphBitmap bitmap;
  auto& [alphas, size, offset] = bitmap;
  glm::ivec2 min(0);
  glm::ivec2 max(0);
  stbtt_GetGlyphBox(&font, glyph, &min.x, &min.y, &max.x, &max.y);
  // A corrupt font may declare any size, and stb_truetype does not check all of its allocations.
  const glm::vec2 declaredSize = glm::abs(glm::vec2(max - min)) * scale;
  if (std::max(declaredSize.x, declaredSize.y) > static_cast<float>(2 * std::max(descriptor.size.x, descriptor.size.y)))
    return bitmap;
  const float spread = static_cast<float>(descriptor.size.y) * kDistanceFieldSpreadFraction;
  alphas.reset(descriptor.isDistanceField
                   ? stbtt_GetGlyphSDF(&font, scale, glyph, static_cast<int>(spread) + 1, 128, 128 / spread, &size.x,
                                       &size.y, &offset.x, &offset.y)
                   : stbtt_GetGlyphBitmap(&font, scale, scale, glyph, &size.x, &size.y, &offset.x, &offset.y));
  return bitmap;
}

// `origin` is in texels from the image's top-left corner.
void blitGlyph(const GlyphBitmap& glyph, glm::ivec2 origin, Image& image) {
  for (int index = 0; glyph.alphas && index < glyph.size.x * glyph.size.y; ++index) {
    const glm::ivec2 texel = origin + glyph.offset + glm::ivec2(index % glyph.size.x, index / glyph.size.x);
    if (texel.x < 0 || texel.y < 0 || texel.x >= image.width || texel.y >= image.height) continue;
    uint8_t& alpha = image.bytes[4 * (static_cast<size_t>(image.height - 1 - texel.y) * image.width + texel.x) + 3];
    alpha = std::max(alpha, glyph.alphas.get()[index]);
  }
}

// Returns false if `bytes` is not a font, or if a table extends past the end of the file.
bool initializeFont(std::span<const uint8_t> bytes, stbtt_fontinfo& font) {
  constexpr size_t kHeaderBytes = 12;
  constexpr size_t kRecordBytes = 16;
  const auto readUint32 = [&](uint64_t offset) { return uint64_t{ttULONG(const_cast<uint8_t*>(&bytes[offset]))}; };
  const int start = bytes.size() < 2 * kRecordBytes ? -1 : stbtt_GetFontOffsetForIndex(bytes.data(), 0);
  if (start < 0 || start + kHeaderBytes > bytes.size()) return false;
  for (uint64_t table = 0; table < readUint32(start + 4) >> 16; ++table) {
    const uint64_t record = start + kHeaderBytes + table * kRecordBytes;
    if (record + kRecordBytes > bytes.size() || readUint32(record + 8) + readUint32(record + 12) > bytes.size())
      return false;
  }
  return stbtt_InitFont(&font, bytes.data(), start) != 0;
}

}  // namespace

std::optional<Image> rasterizeText(const TextImageDescriptor& descriptor, const Location& referenceLocation,
                                   AssetCache& assets, Diagnostics& diagnostics) {
  std::span<const uint8_t> bytes = kBuiltinFont;
  std::shared_ptr<const File> file;
  if (!descriptor.fontPath.empty()) {
    file = assets.readFile(descriptor.fontPath, referenceLocation, diagnostics);
    if (!file) return std::nullopt;
    bytes = {reinterpret_cast<const uint8_t*>(file->bytes.data()), file->bytes.size()};
  }
  stbtt_fontinfo font;
  if (!initializeFont(bytes, font)) {
    diagnostics.report(kCorruptFile, referenceLocation,
                       {descriptor.fontPath, "a font", "it is truncated, or is not a TrueType or OpenType file"});
    return std::nullopt;
  }
  const TextLayout layout = layOutText(font, descriptor.text);
  if (!layout.missingCharacters.empty()) {
    diagnostics.report(kMissingGlyphs, referenceLocation, {layout.missingCharacters});
  }
  const glm::vec2 size(descriptor.size);
  const glm::vec2 availableSize = size - 2 * kMarginFraction * std::min(size.x, size.y);
  const float scale =
      std::min(availableSize.x / std::max(layout.size.x, 1.0F), availableSize.y / std::max(layout.size.y, 1.0F));
  Image image =
      generateImage(PixelFormat::Rgba8, {descriptor.size, 1}, [](glm::ivec3) { return glm::vec4(1, 1, 1, 0); });
  std::map<int, GlyphBitmap> bitmaps;
  for (const auto& [glyph, origin] : layout.glyphs) {
    if (!bitmaps.contains(glyph)) bitmaps[glyph] = rasterizeGlyph(font, glyph, scale, descriptor);
    const glm::ivec2 texel(size / 2.0F + (origin - glm::vec2(0, layout.size.y / 2)) * scale + 0.5F);
    blitGlyph(bitmaps[glyph], texel, image);
  }
  return image;
}

}  // namespace fragscope::scene
