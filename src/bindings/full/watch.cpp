// The requests that list a pass's variables and watch one of them.
#include "inspect/watch.h"

#include <cassert>

#include "bindings/inspect_json.h"

namespace fragscope::bindings {
namespace {

inspect::WatchTarget readWatchTarget(const Call& call, const scene::Scene& scene) {
  const auto readOptionalIndex = [&](const char* key, size_t count) {
    const bool isSpecified = call.request.value(key, scene::kNone) != scene::kNone;
    return isSpecified ? static_cast<int>(readIndex(call, key, count)) : scene::kNone;
  };
  inspect::WatchTarget target{readOptionalIndex("material", scene.materials.size()), call.request.at("pass"),
                              readOptionalIndex("objectIndex", scene.objects.size())};
  if (target.material == scene::kNone && target.object != scene::kNone &&
      !scene.objects[target.object].materials.empty()) {
    target.material = scene.objects[target.object].materials.front();
  }
  if (target.material == scene::kNone) {
    throw RequestError{"material is required, because objectIndex " + std::to_string(target.object) + " has none"};
  }
  return target;
}

Json handleListWatchVariables(Call& call) {
  const frame::Frame& frame = call.getFrame();
  const scene::Scene& scene = *call.session.plannedFrame->scene;
  Json variables = Json::array();
  for (const hlsl::WatchVariable& variable : inspect::listWatchVariables(scene, frame, readWatchTarget(call, scene))) {
    Json& entry = variables.emplace_back(toJson(variable.location));
    entry["name"] = variable.name;
    entry["type"] = variable.type;
    entry["function"] = variable.function;
  }
  Json result;
  result["variables"] = std::move(variables);
  return result;
}

Json handleRenderWatch(Call& call) {
  const frame::Frame& frame = call.getFrame();
  const PlannedFrame& planned = *call.session.plannedFrame;
  inspect::WatchTarget target = readWatchTarget(call, *planned.scene);
  const std::vector<hlsl::WatchVariable> variables = inspect::listWatchVariables(*planned.scene, frame, target);
  const size_t index = readIndex(call, "variable", variables.size());

  const scene::Scene scene = inspect::makeWatchScene(*planned.scene, frame, target, variables[index]);
  const frame::Frame watchFrame = call.session.planner.planFrame(scene, planned.request, call.diagnostics);
  const uint32_t componentCount = variables[index].componentCount;
  inspect::WatchResult watch =
      inspect::renderWatch(scene, watchFrame, target, componentCount, getCpuBackend(), call.diagnostics);
  if (watch.values.empty()) {
    throw RequestError{
        formatMessage("the pass cannot be drawn with '{}' as its color output", {variables[index].name})};
  }

  Json values;
  if (call.request.contains("x")) {
    // An image effect's target may be smaller than the final image, to which x and y refer.
    const frame::Surface& screen = frame.surfaces[frame.color];
    const inspect::RgbaImage& image = watch.view.image;
    const auto [x, y] = readPixel(call, screen);
    const int row = image.height - 1 - y * image.height / screen.height;
    assert(watch.values.size() == static_cast<size_t>(image.width) * image.height);
    const auto& value = watch.values[row * image.width + x * image.width / screen.width];
    if (value) values = toJsonNumbers(std::span(*value).first(componentCount));
  }
  Json result = call.attachImage(std::move(watch.view.image));
  result["range"] = watch.view.range;
  result["values"] = std::move(values);
  return result;
}

const HandlerRegistration kListWatchVariables("listWatchVariables", handleListWatchVariables);
const HandlerRegistration kRenderWatch("renderWatch", handleRenderWatch);

}  // namespace
}  // namespace fragscope::bindings
