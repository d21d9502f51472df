// Attributes a pixel's color to the draws and image effects that produced it.
#include <algorithm>
#include <cstdlib>

#include "inspect/history.h"
#include "inspect/tracing.h"

namespace fragscope::inspect {
namespace {

using EventList = std::vector<const PixelEvent*>;

class VisibleResultDescriber {
 public:
  VisibleResultDescriber(const PixelTracer& tracer, const PixelTrace& trace, const MessageFormatter& formatter)
      : tracer_(tracer), frame_(tracer.frame()), trace_(trace), formatter_(formatter) {}

  VisibleResult describe() {
    size_t firstCommand = 0;
    for (const EffectChain& chain : tracer_.effectChains()) {
      const Rgba before = readDisplayColor(chain.input);
      const Rgba after = readDisplayColor(chain.output);
      if (isOverwritten(chain) || (chain.readsInput && !isColorChanged(chain, before, after))) continue;
      addDraws(firstCommand, chain.input.end, before);
      addEffects(chain, before, after);
      firstCommand = chain.output.end;
    }
    addDraws(firstCommand, frame_.commands.size(), trace_.color);
    return std::move(result_);
  }

 private:
  // Returns the pixel of a snapshot as the final image would store it.
  Rgba readDisplayColor(SurfaceVersion version) const {
    const Image pixel = extractPixel(tracer_.snapshots().at(version), trace_.x, trace_.y);
    Rgba color = readColors(pixel)[0];
    if (pixel.bytes.size() == sizeof color || frame_.surfaces[frame_.color].format != PixelFormat::Srgb8) return color;
    for (size_t channel = 0; channel < 3; ++channel)
      color[channel] = encodeSrgbByte(readStoredColor(pixel, 0)[channel]);
    return color;
  }

  bool isColorChanged(const EffectChain& chain, Rgba before, Rgba after) const {
    // The conversion from HDR may round differently from readDisplayColor.
    const int tolerance = frame_.surfaces[chain.input.surface].format != frame_.surfaces[chain.output.surface].format;
    return !std::ranges::equal(before, after, [&](int a, int b) { return std::abs(a - b) <= tolerance; });
  }

  // Returns whether a later draw replaces the result of `chain` in every sample.
  bool isOverwritten(const EffectChain& chain) const {
    return std::ranges::any_of(trace_.events, [&](const PixelEvent& event) {
      return event.fragment.commandIndex == chain.draws.back() && event.replacedBy;
    });
  }

  void addFinding(Finding found) { result_.findings.insert(result_.findings.begin(), std::move(found)); }

  void addEffects(const EffectChain& chain, Rgba before, Rgba after) {
    const auto isUserEffect = [&](size_t command) { return getDraw(frame_, command).label.materialIndex >= 0; };
    const bool hasUserEffect = std::ranges::any_of(chain.draws, isUserEffect);
    std::vector<std::string> names;
    for (const size_t command : chain.draws) {
      if (isUserEffect(command) || !hasUserEffect) addUniqueName(names, getDraw(frame_, command).label.object);
    }
    effectNames_ = joinNames(names);
    if (!result_.findings.empty()) {
      std::string& text = result_.findings.front().text;
      text = formatter_.format(finding::kBeforeEffect, {effectNames_, text});
    }
    addFinding(makeFinding(getDraw(frame_, chain.draws.back()),
                           chain.readsInput ? finding::kEffectChanges : finding::kEffectReplaces, formatter_,
                           {effectNames_, formatBytes(before), formatBytes(after)}));
    result_.findings.front().object = names.back();
    result_.isSceneIgnored |= !chain.readsInput;
  }

  // Describes the visible draws in [`first`, `end`), which leave the pixel with `color`.
  void addDraws(size_t first, size_t end, Rgba color) {
    EventList events;
    for (const PixelEvent& event : trace_.events) {
      if (event.fragment.commandIndex >= first && event.fragment.commandIndex < end && event.isVisible() &&
          event.draw->label.role != frame::DrawRole::Pipeline) {
        events.push_back(&event);
      }
    }
    if (!events.empty()) return addFinding(describeDraws(events, formatBytes(color)));
    if (first != 0) return;
    const bool isCovered = std::ranges::any_of(
        trace_.events, [](const PixelEvent& event) { return event.draw->label.role != frame::DrawRole::Pipeline; });
    const FindingKind& kind = isCovered ? finding::kBackgroundUnchanged : finding::kBackground;
    addFinding({kind.id, "", -1, formatter_.format(kind)});
  }

  Finding describeDraws(const EventList& events, const std::string& color) const {
    std::vector<std::string> bases;
    std::vector<std::string> layers;
    std::vector<std::string> lights;
    std::vector<bool> hasBase(frame_.surfaces[frame_.cameraColor].sampleCount);
    for (const PixelEvent* event : events) {
      const frame::Draw& draw = *event->draw;
      if (replacesColor(draw)) {
        addUniqueName(bases, formatter_.formatDrawName(draw));
        for (const int sample : event->samples) hasBase[sample] = true;
      } else if (draw.label.isAdditiveLightPass) {
        addUniqueName(lights, draw.label.light);
      } else {
        addUniqueName(layers, formatter_.formatDrawName(draw));
      }
    }
    if (std::ranges::contains(hasBase, false))
      bases.push_back(effectNames_.empty() ? formatter_.format(strings::kBackgroundName) : effectNames_);

    const frame::Draw& top = *events.back()->draw;
    if (!layers.empty() && !top.state.blend && !replacesColor(top)) {
      return makeFinding(
          top, finding::kMaskedChannels, formatter_,
          {formatter_.formatDrawName(top), formatter_.formatState(top, RenderStateCommand::ColorMask), color});
    }
    if (!layers.empty())
      return makeFinding(top, finding::kBlended, formatter_, {joinNames(layers), joinNames(bases), color});
    if (bases.size() > 1) return makeFinding(top, finding::kMixedSamples, formatter_, {joinNames(bases), color});
    if (!lights.empty())
      return makeFinding(top, finding::kLit, formatter_, {top.label.object, color, joinNames(lights)});
    return makeFinding(top, top.target.colors.size() > 1 ? finding::kDeferred : finding::kDrawn, formatter_,
                       {formatter_.formatDrawName(top), color});
  }

  static void addUniqueName(std::vector<std::string>& names, const std::string& name) {
    if (!std::ranges::contains(names, name)) names.push_back(name);
  }

  std::string joinNames(const std::vector<std::string>& names) const {
    std::string text;
    for (const std::string& name : names) formatter_.append(text, name, strings::kListSeparator);
    return text;
  }

  const PixelTracer& tracer_;
  const frame::Frame& frame_;
  const PixelTrace& trace_;
  const MessageFormatter& formatter_;
  // The effects of the last chain that changed the pixel.
  std::string effectNames_;
  VisibleResult result_;
};

}  // namespace

VisibleResult describeVisibleResult(const PixelTracer& tracer, const PixelTrace& trace,
                                    const MessageFormatter& formatter) {
  return VisibleResultDescriber(tracer, trace, formatter).describe();
}

}  // namespace fragscope::inspect
