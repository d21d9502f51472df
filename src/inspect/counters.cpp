#include "inspect/counters.h"

#include <cassert>

#include "inspect/tracing.h"

namespace fragscope::inspect {
namespace {

using raster::Outcome;

// Early-Z runs the depth and stencil tests before shading, unless the shader writes depth. With discard it still
// rejects early, provided that a failed test has no stencil write that a discard would have to cancel.
bool isRejectedEarly(const frame::Draw& draw, const raster::Fragment& fragment) {
  if (draw.program->writesDepth || (fragment.stencilPassed && fragment.depthPassed)) return false;
  if (!draw.program->hasDiscard && !draw.state.alphaToMask) return true;
  const StencilFace& face = getStencilFace(draw, fragment);
  return draw.state.stencil.writeMask == 0 || (face.fail == StencilOp::Keep && face.depthFail == StencilOp::Keep);
}

// The outcome of one triangle at one pixel, ordered by progress through the pipeline.
enum class EarlyZOutcome : uint8_t { RejectedEarly, Discarded, RejectedLate, Written };

EarlyZOutcome classifyFragment(const frame::Draw& draw, const raster::Fragment& fragment) {
  if (isRejectedEarly(draw, fragment)) return EarlyZOutcome::RejectedEarly;
  if (fragment.outcome == Outcome::Discarded) return EarlyZOutcome::Discarded;
  return fragment.outcome == Outcome::Passed ? EarlyZOutcome::Written : EarlyZOutcome::RejectedLate;
}

// Reports each fragment's outcome. With MSAA a fragment is one triangle at one pixel, and takes its best sample's.
class OutcomeObserver : public raster::Observer {
 public:
  explicit OutcomeObserver(const frame::Frame& frame) : frame_(frame) {}

  void onFragment(const raster::Fragment& fragment) final {
    const frame::Draw& draw = getDraw(frame_, fragment.commandIndex);
    const frame::Surface& surface = frame_.surfaces[getFirstSurface(draw.target)];
    const EarlyZOutcome outcome = classifyFragment(draw, fragment);
    if (surface.sampleCount == 1) return addToCounts(fragment, outcome, 1);

    lastFragments_.resize(std::max(lastFragments_.size(), static_cast<size_t>(surface.width) * surface.height));
    LastFragment& last = lastFragments_[static_cast<size_t>(fragment.y) * surface.width + fragment.x];
    const TriangleId triangleId{fragment.commandIndex, fragment.instanceIndex, fragment.triangleIndex};
    if (last.triangleId == triangleId) {
      if (outcome <= last.outcome) return;
      addToCounts(fragment, last.outcome, -1);
    }
    last = {triangleId, outcome};
    addToCounts(fragment, outcome, 1);
  }

 protected:
  // `delta` is 1, or -1 to retract an earlier report.
  virtual void addToCounts(const raster::Fragment& fragment, EarlyZOutcome outcome, int delta) = 0;

  const frame::Frame& frame_;

 private:
  using TriangleId = std::array<size_t, 3>;
  struct LastFragment {
    TriangleId triangleId{SIZE_MAX};
    EarlyZOutcome outcome = EarlyZOutcome::RejectedEarly;
  };
  std::vector<LastFragment> lastFragments_;
};

class WorkCounter final : public OutcomeObserver {
 public:
  explicit WorkCounter(const frame::Frame& frame) : OutcomeObserver(frame), counters(frame.commands.size()) {}

  void onTriangleCounts(size_t command, const raster::TriangleCounts& counts) override {
    accumulateCounts(counters[command].triangles, counts);
  }

  std::vector<DrawCounters> counters;

 private:
  void addToCounts(const raster::Fragment& fragment, EarlyZOutcome outcome, int delta) override {
    DrawCounters& draw = counters[fragment.commandIndex];
    draw.rasterized += delta;
    (outcome == EarlyZOutcome::RejectedEarly ? draw.rejectedEarly : draw.shaded) += delta;
    if (outcome == EarlyZOutcome::Discarded) draw.discarded += delta;
    if (outcome == EarlyZOutcome::RejectedLate) draw.rejectedLate += delta;
    if (outcome == EarlyZOutcome::Written) draw.written += delta;
    assert(draw.shaded == draw.discarded + draw.rejectedLate + draw.written && "each shaded fragment has one outcome");
  }
};

class OverdrawCounter final : public OutcomeObserver {
 public:
  OverdrawCounter(const frame::Frame& frame, const frame::Surface& surface)
      : OutcomeObserver(frame),
        overdrawCounts(static_cast<size_t>(surface.width) * surface.height),
        surface_(surface) {}

  std::vector<uint32_t> overdrawCounts;

 private:
  void addToCounts(const raster::Fragment& fragment, EarlyZOutcome outcome, int delta) override {
    if (outcome != EarlyZOutcome::RejectedEarly) overdrawCounts[getTopDownPixelIndex(surface_, fragment)] += delta;
  }

  const frame::Surface& surface_;
};

}  // namespace

std::vector<DrawCounters> countFrameWork(const frame::Frame& frame, raster::CpuBackend& cpu, Diagnostics& diagnostics) {
  WorkCounter counter(frame);
  renderObserved(frame, cpu, counter, std::vector<bool>(frame.commands.size(), true), diagnostics);
  return std::move(counter.counters);
}

DrawCounters countDrawWork(const frame::Frame& frame, size_t command, raster::CpuBackend& cpu,
                           Diagnostics& diagnostics) {
  WorkCounter counter(frame);
  std::vector<bool> observed(command + 1);
  observed.back() = true;
  renderObserved(frame, cpu, counter, observed, diagnostics);
  return counter.counters[command];
}

Stats computeStats(const frame::Frame& frame, const std::vector<DrawCounters>& counters) {
  assert(counters.size() == frame.commands.size() && "there must be counters for each command");
  Stats stats;
  for (size_t command = 0; command < counters.size(); ++command) {
    const auto* draw = std::get_if<frame::Draw>(&frame.commands[command]);
    if (!draw || draw->label.role != frame::DrawRole::Object) continue;
    stats.draws += 1;
    stats.triangles += counters[command].triangles.submitted;
    stats.fragments += counters[command].rasterized;
    stats.written += counters[command].written;
  }
  return stats;
}

std::vector<uint32_t> countOverdraw(const frame::Frame& frame, raster::CpuBackend& cpu, Diagnostics& diagnostics,
                                    size_t commandCount) {
  std::vector<bool> observed = findMainDraws(frame);
  observed.resize(std::min(commandCount, observed.size()));
  return countOverdraw(frame, frame.surfaces[frame.cameraColor], observed, cpu, diagnostics);
}

std::vector<uint32_t> countOverdraw(const frame::Frame& frame, const frame::Surface& surface,
                                    const std::vector<bool>& commandMask, raster::CpuBackend& cpu,
                                    Diagnostics& diagnostics) {
  OverdrawCounter counter(frame, surface);
  renderObserved(frame, cpu, counter, commandMask, diagnostics);
  return std::move(counter.overdrawCounts);
}

}  // namespace fragscope::inspect
