// A Dear ImGui font whose glyphs the host rasterizes on demand, at the device's pixel density and in any script that
// the host supports.
#pragma once

#include <imgui.h>

#include <map>
#include <memory>
#include <set>
#include <string_view>
#include <vector>

#include "core/texture.h"

namespace fragscope::ui {

// Metrics are in device pixels. `left` and `top` offset the bitmap from the pen position at the top of the line.
struct Glyph {
  char32_t codePoint = 0;
  float advance = 0;
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
  // Top row first.
  std::vector<uint8_t> coverage;
};

class Font {
 public:
  // Sets the line height in device pixels. A change discards all glyphs.
  void setLineHeight(int pixels);
  // Adds or replaces a glyph and invalidates the atlas.
  void addGlyph(Glyph glyph);

  // Records the characters of the UTF-8 `text` that have no glyph.
  void requestGlyphs(std::string_view text);
  // Returns and clears the recorded code points.
  std::vector<char32_t> takeMissingGlyphs();

  // Rebuilds `atlas` if the glyphs have changed. Must be called between ImGui frames.
  void updateAtlas(ImFontAtlas& atlas);
  const std::shared_ptr<const Texture>& texture() const { return texture_; }

 private:
  int lineHeight_ = 0;
  std::map<char32_t, Glyph> glyphs_;
  std::set<char32_t> missingGlyphs_;
  // Null while the atlas is out of date.
  std::shared_ptr<const Texture> texture_;
};

}  // namespace fragscope::ui
