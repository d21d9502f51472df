// Diagnoses objects that contribute to no pixel of the image.
#include <bit>
#include <cassert>
#include <map>

#include "inspect/history.h"
#include "inspect/tracing.h"

namespace fragscope::inspect {
namespace {

using raster::Fragment;

struct ObjectVisibility {
  const frame::Draw* draw = nullptr;
  raster::TriangleCounts triangles;
  // One of the fragments with the highest rankFragmentProgress.
  std::optional<Fragment> example;
  int exampleProgress = 0;
  uint32_t candidateCount = 0;
  bool isVisible = false;
};

// Tracks the objects visible in each sample as linked lists, topmost first, that share their tails.
class VisibilityObserver final : public raster::Observer {
 public:
  explicit VisibilityObserver(const frame::Frame& frame)
      : frame_(frame),
        surface_(frame.surfaces[frame.cameraColor]),
        topLayers_(static_cast<size_t>(surface_.width) * surface_.height * surface_.sampleCount),
        records_(frame.commands.size()) {}

  void onTriangleCounts(size_t command, const raster::TriangleCounts& counts) override {
    accumulateCounts(getRecord(command).triangles, counts);
  }

  void onFragment(const Fragment& fragment) override {
    ObjectVisibility& record = getRecord(fragment.commandIndex);
    const frame::Draw& draw = getDraw(frame_, fragment.commandIndex);
    const int progress = rankFragmentProgress(draw, fragment);
    if (progress > record.exampleProgress) record.candidateCount = 0;
    // Choosing the last candidate whose ordinal is a power of two avoids the object's first row.
    if (progress >= record.exampleProgress && std::has_single_bit(++record.candidateCount)) {
      record.example = fragment;
      record.exampleProgress = progress;
    }
    if (!affectsColor(draw, fragment)) return;
    uint32_t& top = topLayers_[getTopDownPixelIndex(surface_, fragment) * surface_.sampleCount + fragment.sample];
    top = pushLayer(record, replacesColor(draw) ? 0 : top);
  }

  // Returns the records, keyed by object index.
  std::map<int, ObjectVisibility> finish() {
    std::vector<bool> visited(layers_.size());
    for (const uint32_t top : topLayers_) {
      for (uint32_t layer = top; layer != 0 && !visited[layer]; layer = layers_[layer].first) {
        visited[layer] = true;
        layers_[layer].second->isVisible = true;
      }
    }
    return std::move(objects_);
  }

 private:
  // The index of the layer below, and the layer's object.
  using Layer = std::pair<uint32_t, ObjectVisibility*>;

  ObjectVisibility& getRecord(size_t command) {
    if (!records_[command]) {
      const frame::Draw& draw = getDraw(frame_, command);
      records_[command] = &objects_.try_emplace(draw.label.objectIndex, &draw).first->second;
    }
    return *records_[command];
  }

  uint32_t pushLayer(ObjectVisibility& record, uint32_t below) {
    if (layers_[below].second == &record) return below;
    const Layer layer{below, &record};
    if (layers_[lastLayerIndex_] == layer) return lastLayerIndex_;
    const auto [entry, isNew] = layerIndices_.try_emplace(layer, layers_.size());
    if (isNew) layers_.push_back(layer);
    return lastLayerIndex_ = entry->second;
  }

  const frame::Frame& frame_;
  const frame::Surface& surface_;
  std::vector<uint32_t> topLayers_;
  std::map<int, ObjectVisibility> objects_;
  // Indexed by command.
  std::vector<ObjectVisibility*> records_;
  // Layer 0 is the background.
  std::vector<Layer> layers_{1};
  std::map<Layer, uint32_t> layerIndices_;
  uint32_t lastLayerIndex_ = 0;
};

// Observes a few evenly spaced rows, which usually finds every object at a fraction of the cost of the full image.
// Each row repeats the vertex work, so the row count is limited to pixelCount / indexCount.
std::map<int, ObjectVisibility> sampleRowVisibility(PixelTracer& tracer, const std::vector<bool>& isMainDraw) {
  constexpr uint64_t kMaxRowCount = 16;
  const frame::Frame& frame = tracer.frame();
  const frame::Surface& screen = frame.surfaces[frame.cameraColor];
  uint64_t indexCount = 1;
  for (size_t command = 0; command < isMainDraw.size(); ++command) {
    if (isMainDraw[command])
      indexCount += uint64_t{getDraw(frame, command).indexCount} * getDraw(frame, command).instanceCount;
  }
  const uint64_t pixelCount = static_cast<uint64_t>(screen.width) * screen.height;
  const int rowCount = std::min(static_cast<int>(std::min(kMaxRowCount, pixelCount / indexCount)), screen.height / 8);
  VisibilityObserver observer(frame);
  for (int row = 0; row < rowCount; ++row) {
    tracer.observeCommands(observer, isMainDraw,
                           frame::Rect{0, (2 * row + 1) * screen.height / (2 * rowCount), screen.width, 1});
  }
  return observer.finish();
}

// Returns whether more pixels cannot change the result: every object is visible and every prop has a record.
bool isConclusive(const std::map<int, ObjectVisibility>& records, const frame::Frame& frame,
                  const std::vector<bool>& isMainDraw) {
  for (size_t command = 0; command < isMainDraw.size(); ++command) {
    if (!isMainDraw[command]) continue;
    const frame::DrawLabel& label = getDraw(frame, command).label;
    const auto found = records.find(label.objectIndex);
    if (found == records.end() || (label.role == frame::DrawRole::Object && !found->second.isVisible)) return false;
  }
  return true;
}

Finding diagnoseInvisibleObject(PixelTracer& tracer, const ObjectVisibility& record,
                                const MessageFormatter& formatter) {
  const frame::Draw& draw = *record.draw;
  const std::string& name = draw.label.object;
  if (record.example) {
    const PixelTrace trace = tracer.tracePixel(record.example->x, record.example->y);
    const int rowFromTop = tracer.frame().surfaces[tracer.frame().cameraColor].height - 1 - trace.y;
    // A pitfall finding is more specific than the failed test, and diagnosePixel lists it first.
    for (Finding& found : diagnosePixel(tracer, trace, formatter)) {
      if (found.objectIndex != draw.label.objectIndex) continue;
      found.text = formatter.format(finding::kInvisibleExample,
                                    {name, std::to_string(trace.x), std::to_string(rowFromTop), found.text});
      return found;
    }
  }
  const raster::TriangleCounts& counts = record.triangles;
  assert(counts.outside <= counts.submitted && "outside triangles are a subset of those submitted");
  const uint32_t inFrustumCount = counts.submitted - counts.outside;
  if (inFrustumCount == 0)
    return makeFinding(draw, finding::kAllOutside, formatter, {name, std::to_string(counts.submitted)});
  if (counts.culled < inFrustumCount) return makeFinding(draw, finding::kNoCoverage, formatter, {name});
  return makeFinding(draw, finding::kAllCulled, formatter,
                     {name, std::to_string(inFrustumCount), formatter.formatState(draw, RenderStateCommand::Cull)});
}

}  // namespace

std::vector<Finding> diagnoseInvisibleObjects(PixelTracer& tracer, const MessageFormatter& formatter) {
  const frame::Frame& frame = tracer.frame();
  const std::vector<bool> isMainDraw = findMainDraws(frame);
  std::map<int, ObjectVisibility> records = sampleRowVisibility(tracer, isMainDraw);
  if (!isConclusive(records, frame, isMainDraw)) {
    VisibilityObserver observer(frame);
    tracer.observeCommands(observer, isMainDraw, std::nullopt);
    records = observer.finish();
  }

  std::map<int, Finding> findingsByObject;
  for (const auto& [index, record] : records) {
    if (!record.isVisible && record.draw->label.role == frame::DrawRole::Object)
      findingsByObject[index] = diagnoseInvisibleObject(tracer, record, formatter);
  }
  for (const frame::SkippedDraw& skip : frame.skipped) {
    if (records.contains(skip.objectIndex) || skip.reason == frame::SkippedDraw::Reason::NoShadowCaster) continue;
    Finding& finding =
        findingsByObject.try_emplace(skip.objectIndex, "skipped", skip.object, skip.objectIndex).first->second;
    formatter.append(finding.text, formatter.formatSkip(skip));
  }
  std::vector<Finding> findings;
  for (auto& [index, finding] : findingsByObject) findings.push_back(std::move(finding));
  return findings;
}

}  // namespace fragscope::inspect
