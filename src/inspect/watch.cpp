#include "inspect/watch.h"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "inspect/tracing.h"
#include "shaderlab/watch.h"

namespace fragscope::inspect {
namespace {

using raster::Outcome;

constexpr int kCheckerCellSize = 8;
constexpr Rgba kNotFiniteColor{255, 0, 255, 255};

std::vector<size_t> findTargetDraws(const scene::Scene& scene, const frame::Frame& frame,
                                    const WatchTarget& watchTarget) {
  assert(watchTarget.material >= 0 && watchTarget.material < std::ssize(scene.materials) &&
         "the watched material must exist");
  const scene::Material& material = scene.materials[watchTarget.material];
  std::vector<size_t> draws;
  for (size_t command = 0; command < frame.commands.size() && watchTarget.pass < material.shader->passes.size();
       ++command) {
    const auto* draw = std::get_if<frame::Draw>(&frame.commands[command]);
    if (draw && draw->label.materialIndex == watchTarget.material &&
        (watchTarget.object == scene::kNone || watchTarget.object == draw->label.objectIndex) &&
        shaderlab::isVariantOf(material.shader->passes[watchTarget.pass], *draw->program)) {
      draws.push_back(command);
    }
  }
  return draws;
}

class ValueCollector final : public raster::Observer {
 public:
  explicit ValueCollector(const frame::Surface& surface)
      : values(static_cast<size_t>(surface.width) * surface.height),
        surface_(surface),
        ranks_(values.size(), UINT32_MAX) {}

  void onFragment(const raster::Fragment& fragment) override {
    const size_t pixel = getTopDownPixelIndex(surface_, fragment);
    // The lowest rank wins. Discarded fragments are included, since their values often explain the discard.
    const uint32_t rank = fragment.outcome == Outcome::Passed ? 0 : 1 + fragment.depth;
    if (rank > ranks_[pixel]) return;
    ranks_[pixel] = rank;
    values[pixel] = fragment.output;
  }

  decltype(WatchResult::values) values;

 private:
  const frame::Surface& surface_;
  std::vector<uint32_t> ranks_;
};

std::array<double, 2> computeValueRange(const WatchResult& result, uint32_t channelCount) {
  std::array<double, 2> range{0, 1};
  for (const auto& value : result.values) {
    for (uint32_t channel = 0; value && channel < channelCount; ++channel) {
      const double number = (*value)[channel];
      if (std::isfinite(number)) range = {std::min(range[0], number), std::max(range[1], number)};
    }
  }
  return range;
}

Rgba mapValueToColor(const std::array<float, 4>& value, uint32_t channelCount, const std::array<double, 2>& range) {
  Rgba color{0, 0, 0, 255};
  for (uint32_t channel = 0; channel < channelCount; ++channel) {
    if (!std::isfinite(value[channel])) return kNotFiniteColor;
    color[channel] = toUnorm8(static_cast<float>((value[channel] - range[0]) / (range[1] - range[0])));
  }
  if (channelCount == 1) color[1] = color[2] = color[0];
  return color;
}

}  // namespace

std::vector<hlsl::WatchVariable> listWatchVariables(const scene::Scene& scene, const frame::Frame& frame,
                                                    const WatchTarget& watchTarget) {
  const std::vector<size_t> draws = findTargetDraws(scene, frame, watchTarget);
  if (draws.empty()) return {};
  return shaderlab::listWatchVariables(scene.materials[watchTarget.material].shader->passes[watchTarget.pass],
                                       *getDraw(frame, draws.back()).program);
}

scene::Scene makeWatchScene(const scene::Scene& scene, const frame::Frame& frame, WatchTarget& watchTarget,
                            const hlsl::WatchVariable& variable) {
  std::vector<const ir::Program*> variants;
  for (const size_t command : findTargetDraws(scene, frame, watchTarget))
    variants.push_back(getDraw(frame, command).program.get());
  scene::Scene copy = scene;
  if (watchTarget.object != scene::kNone) {
    // Copies the material so that other objects keep their colors, which the watched pass may read through a GrabPass.
    copy.materials.push_back(scene.materials[watchTarget.material]);
    const int materialCopyIndex = static_cast<int>(scene.materials.size());
    std::ranges::replace(copy.objects[watchTarget.object].materials,
                         std::exchange(watchTarget.material, materialCopyIndex), materialCopyIndex);
  }
  scene::Material& material = copy.materials[watchTarget.material];
  material.shader = shaderlab::makeWatchShader(*material.shader, watchTarget.pass, variants, variable);
  return copy;
}

WatchResult renderWatch(const scene::Scene& scene, const frame::Frame& frame, const WatchTarget& watchTarget,
                        uint32_t componentCount, raster::CpuBackend& cpu, Diagnostics& diagnostics) {
  const std::vector<size_t> draws = findTargetDraws(scene, frame, watchTarget);
  if (draws.empty()) return {};
  const frame::RenderTarget& target = getDraw(frame, draws.back()).target;
  std::vector<bool> observed(draws.back() + 1);
  for (const size_t command : draws) observed[command] = getDraw(frame, command).target == target;
  const frame::Surface& surface = frame.surfaces[getFirstSurface(target)];
  ValueCollector collector(surface);
  renderObserved(frame, cpu, collector, observed, diagnostics);

  WatchResult result{{{surface.width, surface.height}}, std::move(collector.values)};
  const uint32_t channelCount = std::min(componentCount, 3U);
  result.view.range = computeValueRange(result, channelCount);
  for (int pixel = 0; const auto& value : result.values) {
    const auto [y, x] = std::div(pixel++, surface.width);
    const uint8_t backgroundLevel = (x / kCheckerCellSize + y / kCheckerCellSize) % 2 == 0 ? 24 : 36;
    result.view.image.pixels.push_back(value ? mapValueToColor(*value, channelCount, result.view.range)
                                             : Rgba{backgroundLevel, backgroundLevel, backgroundLevel, 255});
  }
  return result;
}

}  // namespace fragscope::inspect
