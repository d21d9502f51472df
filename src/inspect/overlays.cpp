#include "inspect/overlays.h"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "core/limits.h"
#include "inspect/counters.h"
#include "inspect/tracing.h"

namespace fragscope::inspect {
namespace {

using raster::Fragment;
using raster::Outcome;

struct OverlayClass {
  Rgba color;
  LocalizedString label;
};

// Indexed by Outcome.
constexpr auto kTestClasses = std::to_array<OverlayClass>({{{150, 150, 160, 255}, strings::kLegendCulled},
                                                           {{245, 220, 70, 255}, strings::kLegendDiscarded},
                                                           {{80, 150, 255, 255}, strings::kLegendStencilFailed},
                                                           {{235, 70, 50, 255}, strings::kLegendDepthFailed},
                                                           {{60, 210, 150, 255}, strings::kLegendPassed}});
constexpr auto kNotFiniteClasses = std::to_array<OverlayClass>(
    {{{60, 220, 255, 255}, strings::kLegendInfinity}, {{255, 48, 48, 255}, strings::kLegendNan}});
constexpr auto kWireframeClasses = std::to_array<OverlayClass>({{{255, 230, 90, 255}, strings::kLegendEdges}});

// Stores one key per pixel: 0 for no fragment, otherwise the highest class index plus one. For a wireframe the key
// identifies the last triangle that passed.
class PixelClassifier final : public raster::Observer {
 public:
  PixelClassifier(OverlayKind kind, const frame::Surface& surface)
      : pixelKeys(static_cast<size_t>(surface.width) * surface.height), kind_(kind), surface_(surface) {}

  bool needsCulledFragments() const override { return kind_ == OverlayKind::Tests; }

  void onFragment(const Fragment& fragment) override {
    uint64_t& key = pixelKeys[getTopDownPixelIndex(surface_, fragment)];
    if (kind_ == OverlayKind::Tests) {
      key = std::max<uint64_t>(key, std::to_underlying(fragment.outcome) + 1);
    } else if (fragment.outcome != Outcome::Passed) {
      return;
    } else if (kind_ == OverlayKind::NotFinite) {
      for (const float value : fragment.output)
        key = std::max<uint64_t>(key, std::isnan(value) ? 2 : std::isinf(value));
    } else if (fragment.sample == 0) {
      // 20 bits of command, 18 of instance and 26 of triangle.
      static_assert(kMaxInstances <= 1 << 18);
      key =
          (uint64_t{fragment.commandIndex} + 1) << 44 | uint64_t{fragment.instanceIndex} << 26 | fragment.triangleIndex;
    }
  }

  std::vector<uint64_t> pixelKeys;

 private:
  OverlayKind kind_;
  const frame::Surface& surface_;
};

// Sets each key to 1 if it differs from that of the pixel to the right or below, and to 0 otherwise.
void detectEdges(std::vector<uint64_t>& pixelKeys, size_t width) {
  for (size_t pixel = 0; pixel < pixelKeys.size(); ++pixel) {
    pixelKeys[pixel] = ((pixel + 1) % width != 0 && pixelKeys[pixel] != pixelKeys[pixel + 1]) ||
                       (pixel + width < pixelKeys.size() && pixelKeys[pixel] != pixelKeys[pixel + width]);
  }
}

std::vector<bool> selectOverlayDraws(const frame::Frame& frame, OverlayKind kind, std::optional<size_t> command) {
  if (!command) {
    std::vector<bool> commandMask = findMainDraws(frame);
    for (size_t index = 0; index < commandMask.size() && kind == OverlayKind::Wireframe; ++index) {
      commandMask[index] = commandMask[index] && getDraw(frame, index).label.objectIndex >= 0;
    }
    return commandMask;
  }
  std::vector<bool> commandMask(*command + 1);
  commandMask.back() = true;
  for (size_t index = 0; index < *command && kind == OverlayKind::Overdraw; ++index) {
    const auto* draw = std::get_if<frame::Draw>(&frame.commands[index]);
    commandMask[index] = draw && draw->target == getDraw(frame, *command).target;
  }
  return commandMask;
}

std::vector<LegendEntry> makeOverdrawLegend(Language language) {
  std::vector<LegendEntry> legend;
  for (size_t overdraw = 0; overdraw < kOverdrawColors.size(); ++overdraw) {
    const LocalizedString& text =
        overdraw + 1 < kOverdrawColors.size() ? strings::kLegendOverdraw : strings::kLegendMaxOverdraw;
    legend.push_back({kOverdrawColors[overdraw], formatMessage(text.getText(language), {std::to_string(overdraw)})});
  }
  return legend;
}

}  // namespace

Overlay renderOverlay(const frame::Frame& frame, OverlayKind kind, std::optional<size_t> command, Language language,
                      raster::CpuBackend& cpu, Diagnostics& diagnostics) {
  const frame::SurfaceId id = command ? getFirstSurface(getDraw(frame, *command).target) : frame.color;
  const frame::Surface& surface = frame.surfaces[id];
  const std::vector<bool> commandMask = selectOverlayDraws(frame, kind, command);
  if (kind == OverlayKind::Overdraw) {
    const std::vector<uint32_t> overdrawCounts = countOverdraw(frame, surface, commandMask, cpu, diagnostics);
    return {makeOverdrawView(overdrawCounts, surface.width, surface.height).image, makeOverdrawLegend(language)};
  }

  PixelClassifier classifier(kind, surface);
  renderObserved(frame, cpu, classifier, commandMask, diagnostics);
  if (kind == OverlayKind::Wireframe) detectEdges(classifier.pixelKeys, surface.width);
  using Classes = std::span<const OverlayClass>;
  const Classes classes = kind == OverlayKind::Tests       ? Classes(kTestClasses)
                          : kind == OverlayKind::NotFinite ? Classes(kNotFiniteClasses)
                                                           : Classes(kWireframeClasses);
  const Buffer buffer = surface.format == PixelFormat::DepthStencil ? Buffer::Depth : Buffer::Color;
  Overlay overlay{makeBufferView(cpu.readSurface(id), buffer, frame).image};
  for (size_t pixel = 0; pixel < classifier.pixelKeys.size(); ++pixel) {
    Rgba& color = overlay.image.pixels[pixel];
    assert(classifier.pixelKeys[pixel] <= classes.size() && "a key is 0 or a class index plus one");
    color = classifier.pixelKeys[pixel] == 0 ? dimColor(color) : classes[classifier.pixelKeys[pixel] - 1].color;
  }
  for (const OverlayClass& overlayClass : classes)
    overlay.legend.push_back({overlayClass.color, overlayClass.label.getText(language)});
  return overlay;
}

}  // namespace fragscope::inspect
