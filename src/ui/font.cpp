#include "ui/font.h"

#include <imgui_internal.h>

#include <utility>

namespace fragscope::ui {

void Font::setLineHeight(int pixels) {
  if (std::exchange(lineHeight_, pixels) == pixels) return;
  glyphs_.clear();
  texture_ = nullptr;
  // Always requests printable ASCII, because ImGui widgets format numbers internally.
  for (char32_t codePoint = ' '; codePoint <= '~'; ++codePoint) missingGlyphs_.insert(codePoint);
}

void Font::addGlyph(Glyph glyph) {
  missingGlyphs_.erase(glyph.codePoint);
  glyphs_[glyph.codePoint] = std::move(glyph);
  texture_ = nullptr;
}

void Font::requestGlyphs(std::string_view text) {
  while (!text.empty()) {
    unsigned int codePoint = 0;
    text.remove_prefix(ImTextCharFromUtf8(&codePoint, text.data(), text.data() + text.size()));
    if (codePoint >= ' ' && !glyphs_.contains(codePoint)) missingGlyphs_.insert(codePoint);
  }
}

std::vector<char32_t> Font::takeMissingGlyphs() {
  std::vector<char32_t> missing(missingGlyphs_.begin(), missingGlyphs_.end());
  missingGlyphs_.clear();
  return missing;
}

void Font::updateAtlas(ImFontAtlas& atlas) {
  if (texture_) return;
  // ImGui adds custom glyphs only to an existing font, so this loads the default font with only the space character.
  static constexpr std::array<ImWchar, 3> kOnlySpace{' ', ' ', 0};
  ImFontConfig config;
  config.SizePixels = static_cast<float>(lineHeight_);
  config.GlyphRanges = kOnlySpace.data();
  atlas.Clear();
  atlas.Flags = ImFontAtlasFlags_NoMouseCursors;
  ImFont* font = atlas.AddFontDefault(&config);
  atlas.ConfigData.back().EllipsisChar = static_cast<ImWchar>(-1);
  font->EllipsisChar = static_cast<ImWchar>(-1);
  std::vector<int> rectangleIndices;
  for (const auto& [codePoint, glyph] : glyphs_) {
    // One texel of padding prevents bilinear filtering from bleeding into adjacent glyphs.
    rectangleIndices.push_back(
        atlas.AddCustomRectFontGlyph(font, codePoint, glyph.width + 1, glyph.height + 1, glyph.advance,
                                     ImVec2(static_cast<float>(glyph.left), static_cast<float>(glyph.top))));
  }

  Image image;
  uint8_t* pixels = nullptr;
  atlas.GetTexDataAsRGBA32(&pixels, &image.width, &image.height);
  image.bytes.assign(pixels, pixels + static_cast<ptrdiff_t>(4) * image.width * image.height);
  for (auto index = rectangleIndices.begin(); const auto& [codePoint, glyph] : glyphs_) {
    const ImFontAtlasCustomRect& rectangle = *atlas.GetCustomRectByIndex(*index++);
    for (int y = 0; y < glyph.height; ++y) {
      for (int x = 0; x < glyph.width; ++x) {
        image.bytes[4 * ((rectangle.Y + y) * image.width + rectangle.X + x) + 3] = glyph.coverage[y * glyph.width + x];
      }
    }
  }
  texture_ = std::make_shared<Texture>(Texture{.levels = {std::move(image)}});
}

}  // namespace fragscope::ui
