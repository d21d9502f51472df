// Color model conversions and the BMP file layout.
#include <algorithm>
#include <array>
#include <cassert>

#include "algorithms/algorithms.h"
#include "core/text.h"

namespace fragscope::algorithms {
namespace {

// Hue is in degrees; every other component is in [0, 1].
enum class ColorModel : uint8_t { Rgb, Cmy, Hsv, Hsl };
constexpr std::array kModelNames{"rgb", "cmy", "hsv", "hsl"};

Point3 getComponentLimits(ColorModel model) { return {model < ColorModel::Hsv ? 1 : 360, 1, 1}; }
double getMaxComponent(Point3 rgb) { return std::max({rgb.r, rgb.g, rgb.b}); }
double getMinComponent(Point3 rgb) { return std::min({rgb.r, rgb.g, rgb.b}); }

// Returns the fully saturated color. Each channel is a clamped triangle wave over six 60° sectors, shifted by 120°.
Point3 hueToRgb(double hue) {
  return glm::clamp(glm::abs(glm::mod(hue / 60 + Point3(0, 4, 2), 6.0) - 3.0) - 1.0, 0.0, 1.0);
}

Point3 toRgb(ColorModel model, Point3 color) {
  switch (model) {
    case ColorModel::Rgb: return color;
    case ColorModel::Cmy: return 1.0 - color;
    case ColorModel::Hsv: return color.z * glm::mix(Point3(1), hueToRgb(color.x), color.y);
    case ColorModel::Hsl: return color.z + color.y * (1 - std::abs(2 * color.z - 1)) * (hueToRgb(color.x) - 0.5);
  }
}

// Returns the hue in [0, 360), or 0 for gray.
double computeHue(Point3 rgb) {
  const double chroma = getMaxComponent(rgb) - getMinComponent(rgb);
  if (chroma == 0) return 0;
  const int maxChannel = rgb.r == getMaxComponent(rgb) ? 0 : rgb.g == getMaxComponent(rgb) ? 1 : 2;
  return std::fmod(360 + 120 * maxChannel + 60 * (rgb[(maxChannel + 1) % 3] - rgb[(maxChannel + 2) % 3]) / chroma, 360);
}

Point3 fromRgb(ColorModel model, Point3 rgb) {
  const double chroma = getMaxComponent(rgb) - getMinComponent(rgb);
  const double sum = getMaxComponent(rgb) + getMinComponent(rgb);
  const auto computeSaturation = [&](double maxChroma) { return chroma == 0 ? 0 : std::min(chroma / maxChroma, 1.0); };
  if (model == ColorModel::Hsv) return {computeHue(rgb), computeSaturation(getMaxComponent(rgb)), getMaxComponent(rgb)};
  if (model == ColorModel::Hsl) return {computeHue(rgb), computeSaturation(std::min(sum, 2 - sum)), sum / 2};
  return toRgb(model, rgb);
}

// Draws one gradient bar for each component, which varies that component and holds the others constant.
void drawBars(ColorModel model, Point3 color, Trace& trace) {
  constexpr int kSwatchCount = 72;
  constexpr Point kBarSize{9, 1};
  const int index = static_cast<int>(model);
  const Point corner(1.5 + 11.5 * (index % 2), index < 2 ? 9.5 : 4.5);
  for (int component = 0; component < 3; ++component) {
    const Point min = corner - Point(0, 1.3 * component);
    const auto toBarPosition = [&](double u, double v) { return min + kBarSize * Point(u, v); };
    for (double swatch = 0; swatch < kSwatchCount; ++swatch) {
      Point3 varied = color;
      varied[component] = getComponentLimits(model)[component] * swatch / (kSwatchCount - 1);
      trace.addPersistent(makeRectangle(toBarPosition(swatch / kSwatchCount, 0),
                                        toBarPosition((swatch + 1) / kSwatchCount, 1), Color(toRgb(model, varied), 1)));
    }
    const double fraction = color[component] / getComponentLimits(model)[component];
    trace.addPersistent(makePath({toBarPosition(fraction, 0), toBarPosition(fraction, 1)}, kBackgroundColor, 7));
    trace.addPersistent(makePath({toBarPosition(fraction, 0), toBarPosition(fraction, 1)}, kInputColor, 3));
    trace.addPersistent(makeLabel(toBarPosition(-0.07, 0.5), toUpper(std::string(1, kModelNames[index][component]))));
  }
}

constexpr std::array<glm::ivec3, 4> kPalette{{{230, 57, 70}, {255, 200, 61}, {42, 157, 143}, {58, 110, 230}}};

// Writes a BMP file and draws its bytes in rows to the right of the image.
class BmpWriter {
 public:
  explicit BmpWriter(Trace& trace) : trace_(trace) {}

  // Writes `value` in little-endian order.
  void write(int64_t value, int byteCount, Color color) {
    for (int index = 0; index < byteCount; ++index, ++cursor_.x) {
      const int byte = static_cast<int>(value >> 8 * index & 255);
      bytes.push_back(byte);
      trace_.addPersistent(makePixel(cursor_, color));
      trace_.addPersistent(makeLabel(cursor_, {"0123456789ABCDEF"[byte / 16], "0123456789ABCDEF"[byte % 16]}));
      trace_.addTransient(makePixelOutline(cursor_, kActiveColor));
    }
  }

  // Writes a header field. Consecutive fields get alternating shades.
  void writeField(const char* name, int64_t value, int byteCount) {
    trace_.addStepVariable({name, value});
    write(value, byteCount, withAlpha(kGuideColor, trace_.steps.back().variables.size() % 2 == 0 ? 0.2 : 0.4));
  }

  void advanceRow(int gap = 0) { cursor_ = {0, cursor_.y - 1 - gap}; }

  std::vector<int> bytes;

 private:
  Trace& trace_;
  Pixel cursor_{0, 0};
};

struct BmpLayout {
  Pixel size;
  int bytesPerPixel;
  bool isTopDown;

  // Rows are padded to a multiple of 4 bytes.
  int getStride() const { return (size.x * bytesPerPixel + 3) / 4 * 4; }
  int getPaletteSize() const { return bytesPerPixel == 1 ? static_cast<int>(kPalette.size()) : 0; }
  // BITMAPFILEHEADER has 14 bytes, BITMAPINFOHEADER 40, and each palette entry 4.
  int getPixelOffset() const { return 14 + 40 + 4 * getPaletteSize(); }
  int64_t getFileSize() const { return getPixelOffset() + int64_t{getStride()} * size.y; }
};

void writeHeaders(const BmpLayout& layout, BmpWriter& writer, Trace& trace) {
  trace.beginStep("file-header");
  writer.writeField("bfType", 'B' | 'M' << 8, 2);
  writer.writeField("bfSize", layout.getFileSize(), 4);
  writer.writeField("bfReserved", 0, 4);
  writer.writeField("bfOffBits", layout.getPixelOffset(), 4);
  writer.advanceRow();
  trace.beginStep("info-header");
  writer.writeField("biSize", 40, 4);
  writer.writeField("biWidth", layout.size.x, 4);
  writer.writeField("biHeight", layout.isTopDown ? -layout.size.y : layout.size.y, 4);
  writer.writeField("biPlanes", 1, 2);
  writer.writeField("biBitCount", 8 * layout.bytesPerPixel, 2);
  writer.writeField("biCompression", 0, 4);
  writer.advanceRow();
  writer.writeField("biSizeImage", layout.getFileSize() - layout.getPixelOffset(), 4);
  writer.writeField("biXPelsPerMeter", 0, 4);
  writer.writeField("biYPelsPerMeter", 0, 4);
  writer.writeField("biClrUsed", layout.getPaletteSize(), 4);
  writer.writeField("biClrImportant", 0, 4);
  writer.advanceRow(layout.getPaletteSize() == 0 ? 1 : 0);
}

// Writes BGR, padded with zeros to `byteCount`.
void writeColor(glm::ivec3 color, int byteCount, BmpWriter& writer) {
  for (int channel = 2; channel >= 0; --channel)
    writer.write(color[channel], 1, withAlpha(getSeriesColor(channel), 0.55));
  writer.write(0, byteCount - 3, withAlpha(kGuideColor, 0.2));
}

// The image is diagonal stripes of the palette colors. Pixel coordinates have their origin at the top left.
void writePixels(const BmpLayout& layout, BmpWriter& writer, Trace& trace) {
  for (int row = 0; row < layout.size.y; ++row, writer.advanceRow()) {
    for (Pixel pixel(0, layout.isTopDown ? row : layout.size.y - 1 - row); pixel.x < layout.size.x; ++pixel.x) {
      const int entry = (pixel.x + pixel.y) % 4;
      const Color color(Point3(kPalette[entry]) / 255.0, 1);
      const Pixel position(pixel.x - layout.size.x - 1, -4 - pixel.y - (layout.bytesPerPixel == 1 ? 1 : 0));
      trace.beginStep("pixel", {{"pixel", pixel}, {"rgb", kPalette[entry]}, {"offset", writer.bytes.size()}});
      trace.addPersistent(makePixel(position, color));
      trace.marks.back().firstStep = 0;
      trace.addTransient(makePixelOutline(position, kInputColor));
      if (layout.bytesPerPixel == 1) {
        writer.write(entry, 1, withAlpha(color, 0.55));
      } else {
        writeColor(kPalette[entry], layout.bytesPerPixel, writer);
      }
    }
    const int padding = layout.getStride() - layout.size.x * layout.bytesPerPixel;
    if (padding > 0) trace.beginStep("padding", {{"padding", padding}, {"stride", layout.getStride()}});
    writer.write(0, padding, withAlpha(kActiveColor, 0.3));
  }
}

}  // namespace

void traceColorModels(const Inputs& inputs, Trace& trace) {
  const auto inputModel = static_cast<ColorModel>(inputs.requireOneOf({"rgb", "cmy", "hsv", "hsl"}));
  const char* inputName = kModelNames[static_cast<int>(inputModel)];
  const Point3 color = inputs.getPoint3(inputName);
  for (int component = 0; component < 3; ++component) {
    const double limit = getComponentLimits(inputModel)[component];
    if (color[component] < 0 || color[component] > limit) {
      throw InputError(kExpectedNumber, {formatValue(color[component]), inputName, "0", formatValue(limit)});
    }
  }
  const Point3 rgb = glm::clamp(toRgb(inputModel, color), 0.0, 1.0);
  trace.addPersistent(makeRectangle({1.5, 11.3}, {22, 13.8}, Color(rgb, 1)));
  for (const ColorModel model : {ColorModel::Rgb, ColorModel::Cmy, ColorModel::Hsv, ColorModel::Hsl}) {
    const Variable converted{kModelNames[static_cast<int>(model)], model == inputModel ? color : fromRgb(model, rgb)};
    trace.beginStep(kModelNames[static_cast<int>(model)],
                    {{"max", getMaxComponent(rgb)}, {"min", getMinComponent(rgb)}, converted});
    drawBars(model, model == inputModel ? color : fromRgb(model, rgb), trace);
    trace.result.push_back(converted);
  }
}

// Images larger than 16 × 16 report only their headers and sizes.
void traceImageMemory(const Inputs& inputs, Trace& trace) {
  constexpr std::array kBytesPerPixel{1, 3, 4};
  const BmpLayout layout{{inputs.getInteger("width", 1, 16384), inputs.getInteger("height", 1, 16384)},
                         kBytesPerPixel[inputs.getChoice("format", {"palette", "bgr", "bgrx"})],
                         inputs.getChoice("rows", {"bottom-up", "top-down"}) == 1};
  BmpWriter writer(trace);
  writeHeaders(layout, writer, trace);
  if (layout.getPaletteSize() > 0) {
    trace.beginStep("palette", {{"entries", layout.getPaletteSize()}});
    for (const glm::ivec3 color : kPalette) writeColor(color, 4, writer);
    writer.advanceRow(1);
  }
  assert(std::ssize(writer.bytes) == layout.getPixelOffset() && "the pixels start at bfOffBits");
  if (layout.size.x <= 16 && layout.size.y <= 16) writePixels(layout, writer, trace);
  trace.result = {{"stride", layout.getStride()},
                  {"fileSize", layout.getFileSize()},
                  {"decodedSize", int64_t{4} * layout.size.x * layout.size.y},
                  {"bytes", writer.bytes}};
}

}  // namespace fragscope::algorithms
