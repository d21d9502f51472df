#include "inspect/pixel_trace.h"

#include <algorithm>
#include <cassert>
#include <cstring>

#include "inspect/tracing.h"

namespace fragscope::inspect {
namespace {

using raster::Fragment;
using raster::Outcome;

constexpr int kMaxSampleCount = 4;
constexpr uint8_t kRgbMask = getColorMaskBit(0) | getColorMaskBit(1) | getColorMaskBit(2);

class FragmentCollector final : public raster::Observer {
 public:
  bool needsCulledFragments() const override { return true; }
  void onFragment(const Fragment& fragment) override { fragments.push_back(fragment); }

  std::vector<Fragment> fragments;
};

// Forwards a slice's callbacks to an observer, remapping command indices to those of the full frame.
class CommandIndexRemapper final : public raster::Observer {
 public:
  CommandIndexRemapper(const FrameSlice& slice, raster::Observer& observer) : slice_(slice), observer_(observer) {}

  bool needsCulledFragments() const override { return observer_.needsCulledFragments(); }
  void onTriangleCounts(size_t command, const raster::TriangleCounts& counts) override {
    observer_.onTriangleCounts(slice_.commandIndices[command], counts);
  }
  void onFragment(const Fragment& fragment) override {
    Fragment remapped = fragment;
    remapped.commandIndex = slice_.commandIndices[fragment.commandIndex];
    observer_.onFragment(remapped);
  }

 private:
  const FrameSlice& slice_;
  raster::Observer& observer_;
};

bool writesStencil(const frame::Draw& draw, const Fragment& fragment) {
  const bool replaces =
      fragment.outcome == Outcome::Passed && getStencilFace(draw, fragment).pass == StencilOp::Replace;
  return fragment.stencilAfter != fragment.stencilBefore || (replaces && draw.state.stencil.writeMask == 255);
}

// Returns the index of the event with the same triangle and outcome as `fragment`, adding one if there is none.
size_t findOrAddEvent(std::vector<PixelEvent>& events, const Fragment& fragment, const frame::Draw& draw) {
  for (size_t index = events.size(); index-- > 0 && isSameTriangle(events[index].fragment, fragment);) {
    if (events[index].fragment.outcome == fragment.outcome) return index;
  }
  events.push_back({fragment, &draw});
  return events.size() - 1;
}

std::vector<PixelEvent> buildEvents(const frame::Frame& frame, const std::vector<Fragment>& fragments) {
  struct SampleState {
    std::optional<size_t> depthWriter;
    std::optional<size_t> stencilWriter;
    std::vector<size_t> visibleEvents;
  };
  std::array<SampleState, kMaxSampleCount> samples;
  std::vector<PixelEvent> events;
  for (const Fragment& fragment : fragments) {
    const frame::Draw& draw = getDraw(frame, fragment.commandIndex);
    assert(fragment.sample < kMaxSampleCount && "a surface has at most four samples");
    SampleState& sample = samples[fragment.sample];
    const size_t index = findOrAddEvent(events, fragment, draw);
    PixelEvent& event = events[index];
    if (event.samples.empty()) {
      event.depthWriter = sample.depthWriter;
      event.stencilWriter = sample.stencilWriter;
    }
    event.samples.push_back(fragment.sample);
    if (fragment.outcome == Outcome::Culled) continue;
    if (writesStencil(draw, fragment)) sample.stencilWriter = index;
    if (!event.hasPassed()) continue;
    if (draw.state.zWrite) sample.depthWriter = index;
    if (replacesColor(draw)) {
      for (const size_t earlier : std::exchange(sample.visibleEvents, {})) events[earlier].replacedBy = index;
    }
    sample.visibleEvents.push_back(index);
  }
  for (const SampleState& sample : samples) {
    for (const size_t index : sample.visibleEvents) events[index].replacedBy.reset();
  }
  return events;
}

}  // namespace

bool isSameTriangle(const Fragment& a, const Fragment& b) {
  return a.commandIndex == b.commandIndex && a.instanceIndex == b.instanceIndex && a.triangleIndex == b.triangleIndex;
}

bool replacesColor(const frame::Draw& draw) {
  // Pipeline draws, such as deferred lighting, derive their output from the existing surface.
  if (draw.label.role == frame::DrawRole::Pipeline || (draw.state.colorMask & kRgbMask) != kRgbMask) return false;
  return !draw.state.blend || draw.state.colorBlend == BlendEquation{};
}

bool affectsColor(const frame::Draw& draw, const Fragment& fragment) {
  if (fragment.outcome != Outcome::Passed || (draw.state.colorMask & kRgbMask) == 0) return false;
  const bool changesRgb =
      !std::equal(fragment.colorBefore.begin(), fragment.colorBefore.end() - 1, fragment.colorAfter.begin());
  return changesRgb || !draw.state.blend || draw.state.colorBlend == BlendEquation{};
}

int rankFragmentProgress(const frame::Draw& draw, const Fragment& fragment) {
  // Passes that write color outrank all passes that do not, whose outcomes rarely explain a missing object.
  // The bonus of 8 exceeds the largest outcome (4) plus 1.
  const int colorPassBonus = (draw.state.colorMask & kRgbMask) != 0 && fragment.outcome != Outcome::Culled ? 8 : 0;
  return colorPassBonus + std::to_underlying(fragment.outcome) + affectsColor(draw, fragment);
}

bool PixelEvent::isVisible() const { return !replacedBy && affectsColor(*draw, fragment); }

PixelTracer::PixelTracer(const frame::Frame& frame, raster::CpuBackend& cpu, Diagnostics& diagnostics)
    : frame_(frame),
      cpu_(cpu),
      diagnostics_(diagnostics),
      mainDrawMask_(findMainDraws(frame)),
      slice_(sliceFrame(frame, frame.commands.size(), std::array{frame.color, frame.depth}, mainDrawMask_)),
      effectChains_(findEffectChains(frame)) {
  std::vector<SurfaceVersion> effectVersions;
  for (const EffectChain& chain : effectChains_) {
    effectVersions.insert(effectVersions.end(), {chain.input, chain.output});
    for (const size_t command : chain.draws)
      effectVersions.push_back({command + 1, getFirstSurface(getDraw(frame, command).target)});
  }
  if (!slice_.inputs.empty() || !effectVersions.empty())
    snapshots_ = captureSnapshots(frame, {}, cpu, diagnostics, effectVersions);
}

void PixelTracer::activateSlice() {
  if (!std::exchange(isSliceActive_, true)) beginSlice(slice_, snapshots_, cpu_);
}

void PixelTracer::observeCommands(raster::Observer& observer, const std::vector<bool>& commandMask,
                                  const std::optional<frame::Rect>& region) {
  const ScopedOptions scope(cpu_);
  cpu_.options.region = region;
  assert(commandMask.size() == frame_.commands.size() && "the mask indexes the full frame");
  std::vector<bool> observed;
  for (const size_t command : slice_.commandIndices) observed.push_back(commandMask[command]);
  CommandIndexRemapper remapper(slice_, observer);
  activateSlice();
  executeObserved(cpu_, remapper, observed, diagnostics_);
}

void PixelTracer::observeSurfaceWriters(SurfaceVersion version, raster::Observer& observer) {
  const FrameSlice source = sliceFrame(frame_, version.end, std::array{version.surface});
  CommandIndexRemapper remapper(source, observer);
  isSliceActive_ = false;
  beginSlice(source, snapshots_, cpu_);
  executeObserved(cpu_, remapper, std::vector<bool>(source.commandIndices.size(), true), diagnostics_);
}

std::vector<Fragment> PixelTracer::collectFragments(const std::vector<bool>& commandMask, int x, int y) {
  FragmentCollector collector;
  observeCommands(collector, commandMask, frame::Rect{x, y, 1, 1});
  return std::move(collector.fragments);
}

PixelTrace PixelTracer::tracePixel(int x, int y) {
  PixelTrace trace{x, y, buildEvents(frame_, collectFragments(mainDrawMask_, x, y))};
  trace.color = readColors(extractPixel(cpu_.readSurface(slice_.results[0]), x, y))[0];
  const Image depthStencil = extractPixel(cpu_.readSurface(slice_.results[1]), x, y);
  trace.depth = readDepths(depthStencil)[0];
  trace.stencil = readStencilValues(depthStencil)[0];
  measureOffsets(trace);
  return trace;
}

// Sets offsetSteps by retracing the pixel with Offset disabled and subtracting the depths.
void PixelTracer::measureOffsets(PixelTrace& trace) {
  if (std::ranges::none_of(trace.events, [](const PixelEvent& event) { return hasOffset(event.draw->state); })) return;
  const std::vector<frame::Command> original = slice_.frame.commands;
  for (frame::Command& command : slice_.frame.commands) {
    if (auto* draw = std::get_if<frame::Draw>(&command)) draw->state.offsetFactor = draw->state.offsetUnits = 0;
  }
  for (const Fragment& unbiased : collectFragments(mainDrawMask_, trace.x, trace.y)) {
    for (PixelEvent& event : trace.events) {
      if (isSameTriangle(event.fragment, unbiased) && event.fragment.sample == unbiased.sample) {
        event.offsetSteps = static_cast<int>(event.fragment.depth - unbiased.depth);
      }
    }
  }
  slice_.frame.commands = original;
}

std::vector<PixelEvent> PixelTracer::traceCommands(CommandList& list, int x, int y) {
  const ScopedOptions scope(cpu_);
  cpu_.options.region = frame::Rect{x, y, 1, 1};
  std::vector<bool> observed;
  for (const size_t command : list.commandIndices) observed.push_back(mainDrawMask_[command]);
  activateSlice();
  FragmentCollector collector;
  // The edited commands are not the user's, so their diagnostics are not reported.
  Diagnostics ignoredDiagnostics;
  slice_.frame.commands.swap(list.commands);
  executeObserved(cpu_, collector, observed, ignoredDiagnostics);
  std::vector<PixelEvent> events = buildEvents(slice_.frame, collector.fragments);
  slice_.frame.commands.swap(list.commands);
  for (PixelEvent& event : events) event.fragment.commandIndex = list.commandIndices[event.fragment.commandIndex];
  return events;
}

Rgba PixelTracer::renderPixel(const frame::Frame& editedFrame, int x, int y) {
  const ScopedOptions scope(cpu_);
  const size_t fullSizeCount = countCommandsBeforeSampling(editedFrame);
  Diagnostics ignoredDiagnostics;
  isSliceActive_ = false;
  cpu_.beginFrame(editedFrame);
  cpu_.executeCommands(0, fullSizeCount, ignoredDiagnostics);
  cpu_.options.region = frame::Rect{x, y, 1, 1};
  cpu_.executeCommands(fullSizeCount, editedFrame.commands.size(), ignoredDiagnostics);
  return readColors(extractPixel(cpu_.readSurface(editedFrame.color), x, y))[0];
}

}  // namespace fragscope::inspect
