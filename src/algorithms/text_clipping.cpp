// Stroke and bitmap text, clipped by string, by character or by stroke.
#include <algorithm>
#include <array>
#include <cassert>

#include "algorithms/algorithms.h"
#include "core/text.h"

namespace fragscope::algorithms {
namespace {

constexpr std::string_view kCharacters = " ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

// One glyph for each of kCharacters, as space-separated polylines. Each pair of digits is a point's x and y.
constexpr auto kGlyphs = std::to_array<std::string_view>({"",
                                                          "0004264440 0242",
                                                          "00063645443303 3342413000",
                                                          "4536160501103041",
                                                          "00062644422000",
                                                          "46060040 0333",
                                                          "460600 0333",
                                                          "45361605011030414323",
                                                          "0006 4046 0343",
                                                          "1636 2620 1030",
                                                          "2646 3631201001",
                                                          "0006 460340",
                                                          "060040",
                                                          "0006234640",
                                                          "00064046",
                                                          "100105163645413010",
                                                          "00063645443303",
                                                          "100105163645413010 2240",
                                                          "00063645443303 1340",
                                                          "453616050413334241301001",
                                                          "0646 2620",
                                                          "060110304146",
                                                          "0602204246",
                                                          "0600234046",
                                                          "0046 0640",
                                                          "062446 2420",
                                                          "06460040",
                                                          "100105163645413010 1234",
                                                          "152620 1030",
                                                          "05163645440040",
                                                          "05163645443323 334241301001",
                                                          "30360242",
                                                          "460604344341301001",
                                                          "36160501103041423303",
                                                          "064610",
                                                          "13040516364544331302011030414233",
                                                          "10304145361605041343"});
static_assert(kGlyphs.size() == kCharacters.size());

constexpr Point kGlyphSize{4, 6};
constexpr double kAdvance = 6;

// A stroke's endpoints. For a bitmap pixel, both are the pixel.
using Stroke = std::pair<Point, Point>;

// Returns the strokes of `character`. The bitmap font is the rasterized stroke font.
std::vector<Stroke> getGlyphStrokes(char character, Point origin, bool isBitmap) {
  assert(kCharacters.contains(character) && "the input was checked against kCharacters");
  std::vector<Stroke> strokes;
  for (const std::string_view digits : split(kGlyphs[kCharacters.find(character)], ' ')) {
    const auto getPoint = [&](size_t index) { return origin + Point(digits[index] - '0', digits[index + 1] - '0'); };
    for (size_t index = 2; index < digits.size(); index += 2)
      strokes.emplace_back(getPoint(index - 2), getPoint(index));
  }
  if (!isBitmap) return strokes;
  std::vector<Stroke> pixels;
  for (const auto& [from, to] : strokes) {
    for (const Pixel pixel : rasterizeLine(roundToPixel(from), roundToPixel(to))) {
      if (!std::ranges::contains(pixels, Stroke(pixel, pixel))) pixels.emplace_back(pixel, pixel);
    }
  }
  return pixels;
}

Mark makeStrokeMark(Point from, Point to, bool isBitmap, Color color) {
  return isBitmap ? makePixel(roundToPixel(from), color) : makePath({from, to}, color, 4);
}

enum class Precision : uint8_t { String, Character, Stroke };

}  // namespace

void traceTextClipping(const Inputs& inputs, Trace& trace) {
  const std::string text = inputs.getLetters("text", kCharacters, 32);
  const Point origin = inputs.getPixel("origin");
  const Box window = Box::fromInput(inputs, "window");
  const bool isBitmap = inputs.getChoice("font", {"stroke", "bitmap"}) == 1;
  const auto precision = static_cast<Precision>(inputs.getChoice("precision", {"string", "character", "stroke"}));
  const auto getGlyphOrigin = [&](size_t index) { return origin + Point(kAdvance * index, 0); };
  drawWindow(window, trace);
  for (size_t index = 0; index < text.size(); ++index) {
    for (const auto& [from, to] : getGlyphStrokes(text[index], getGlyphOrigin(index), isBitmap)) {
      trace.addPersistent(makeStrokeMark(from, to, isBitmap, glm::mix(kBackgroundColor, kGuideColor, 0.3F)));
    }
  }

  Value visible;
  for (size_t index = 0; index < text.size(); ++index) {
    const bool isStringLevel = precision == Precision::String;
    const Box box{getGlyphOrigin(isStringLevel ? 0 : index),
                  getGlyphOrigin(isStringLevel ? text.size() - 1 : index) + kGlyphSize};
    const bool fits = window.contains(box.min) && window.contains(box.max);
    const bool isClipped = !fits && precision == Precision::Stroke;
    trace.beginStep(fits        ? "keep"
                    : isClipped ? "cut"
                                : "drop",
                    {{"character", text.substr(index, 1)}, {"box", Polygon{box.min, box.max}}});
    trace.addTransient(makeClosedPath(box.getCorners(), fits || isClipped ? kActiveColor : kRejectedColor));
    if (!fits && !isClipped) continue;
    for (const auto& [from, to] : getGlyphStrokes(text[index], getGlyphOrigin(index), isBitmap)) {
      const Polygon endpoints = clipLine(from, to, window);
      if (endpoints.empty()) continue;
      trace.addPersistent(makeStrokeMark(endpoints[0], endpoints[1], isBitmap, kResultColor));
      visible.items.push_back(isBitmap ? Value(endpoints[0]) : Value(endpoints));
    }
  }
  trace.result = {{isBitmap ? "pixels" : "strokes", visible}};
}

}  // namespace fragscope::algorithms
