// The requests for the textbook algorithms; docs/algorithms.md lists them.
#include "algorithms/algorithms.h"

#include <emscripten.h>

#include <algorithm>
#include <cassert>
#include <limits>

#include "algorithms/marching_cubes.h"
#include "algorithms/step_renderer.h"
#include "bindings/enumerations.h"
#include "bindings/inspect_json.h"

namespace fragscope::bindings {
namespace {

using algorithms::Value;

Value toValue(const Json& json) {
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_number()) return json.get<double>();
  if (json.is_string()) return json.get<std::string>();
  // JSON encodes NaN and infinities as null. Every input rejects NaN, so it also stands for an object.
  if (!json.is_array()) return std::numeric_limits<double>::quiet_NaN();
  Value list;
  for (size_t index = 0; index < json.size(); ++index) list.items.push_back(toValue(json[index]));
  return list;
}

Json toJsonValue(const Value& value) {
  if (value.kind == Value::Kind::Boolean) return value.number != 0;
  // Adding zero turns -0 into 0.
  if (value.kind == Value::Kind::Number) return value.number + 0.0;
  if (value.kind != Value::Kind::List) return value.text;
  Json list = Json::array();
  for (const Value& item : value.items) list.push_back(toJsonValue(item));
  return list;
}

// Serializes as [name, value] pairs, because a Json object would sort the variables by name.
Json toJsonValue(const algorithms::Variables& variables) {
  Json pairs = Json::array();
  for (const auto& [name, value] : variables) pairs.push_back(Json::array({name, toJsonValue(value)}));
  return pairs;
}

Json toJsonValue(const algorithms::Step& step) {
  return {{"action", step.action}, {"variables", toJsonValue(step.variables)}};
}

algorithms::Inputs readInputs(const Json& request) {
  algorithms::Variables variables;
  for (const auto& [name, json] : request.at("inputs").get_ref<const Json::object_t&>())
    variables.push_back({name, toValue(json)});
  if (request.contains("volume")) {
    const Json::binary_t& bytes = request.at("volume").get_binary();
    variables.push_back({"volume", Value::fromBytes({reinterpret_cast<const char*>(bytes.data()), bytes.size()})});
  }
  return algorithms::Inputs(std::move(variables));
}

algorithms::Trace traceAlgorithm(const Call& call) {
  return algorithms::runAlgorithm(call.request.at("id").get<std::string>(), readInputs(call.request));
}

Json handleRunAlgorithm(Call& call) {
  const algorithms::Trace trace = traceAlgorithm(call);
  Json steps = Json::array();
  for (const algorithms::Step& step : trace.steps) steps.push_back(toJsonValue(step));
  return {{"steps", steps}, {"result", toJsonValue(trace.result)}};
}

algorithms::Viewport readViewport(const Call& call) {
  const Json& bounds = call.request.at("bounds");
  const Json& size = call.request.at("size");
  const algorithms::Viewport viewport{{{bounds.at(0).get<double>(), bounds.at(1).get<double>()},
                                       {bounds.at(2).get<double>(), bounds.at(3).get<double>()}},
                                      {size.at(0).get<int>(), size.at(1).get<int>()},
                                      call.request.at("pixelRatio"),
                                      readEnum<algorithms::Grid>(call, "grid", kGridNames)};
  validateImageSize("the image", viewport.size.x, viewport.size.y);
  return viewport;
}

// Always renders on the CPU: these frames are cheap, and GPU readback would cost more than rasterizing them.
Json handleDrawAlgorithm(Call& call) {
  const algorithms::Trace trace = traceAlgorithm(call);
  assert(!trace.steps.empty());
  const double progress = std::clamp(call.request.at("progress").get<double>(), 0.0, 1.0);
  const int step = static_cast<int>(std::lround(progress * static_cast<double>(trace.steps.size() - 1)));
  const frame::Frame frame = algorithms::buildStepFrame(trace, step, readViewport(call));
  getCpuBackend().renderFrame(frame, call.diagnostics);
  Json labels = Json::array();
  for (const algorithms::Mark& mark : trace.marks) {
    if (mark.kind != algorithms::Mark::Kind::Label || !isVisibleAtStep(mark, step)) continue;
    labels.push_back({{"text", mark.text},
                      {"position", toJsonValue(Value(glm::vec2(mark.points[0])))},
                      {"color", toJsonValue(Value(mark.color))}});
  }
  return {{"image", call.attachImage({frame.surfaces[0].width, frame.surfaces[0].height,
                                      inspect::readColors(getCpuBackend().readSurface(frame.color))})},
          {"labels", labels},
          {"stepIndex", step},
          {"stepCount", trace.steps.size()},
          {"step", toJsonValue(trace.steps[step])},
          {"result", toJsonValue(trace.result)}};
}

Json handleExtractIsosurface(Call& call) {
  const algorithms::Inputs inputs = readInputs(call.request);
  const algorithms::Volume volume = algorithms::readVolume(inputs);
  inputs.rejectUnknownInputs();
  const double startMilliseconds = emscripten_get_now();
  algorithms::Isosurface surface = algorithms::extractNormalizedIsosurface(volume);
  const double milliseconds = emscripten_get_now() - startMilliseconds;
  return {{"milliseconds", milliseconds},
          {"positions", call.attachBytes(std::move(surface.positions))},
          {"normals", call.attachBytes(std::move(surface.normals))},
          {"indices", call.attachBytes(std::move(surface.indices))}};
}

// Runs the handler `Run`, and rethrows an InputError as a RequestError in the request's language.
template <Handler Run>
Json translateInputErrors(Call& call) {
  const auto language = readLanguage(call);
  try {
    return Run(call);
  } catch (const algorithms::InputError& error) {
    throw RequestError{language == Language::English ? error.english : error.chinese};
  }
}

const HandlerRegistration kRunAlgorithm("runAlgorithm", translateInputErrors<handleRunAlgorithm>);
const HandlerRegistration kDrawAlgorithm("drawAlgorithm", translateInputErrors<handleDrawAlgorithm>);
const HandlerRegistration kExtractIsosurface("extractIsosurface", translateInputErrors<handleExtractIsosurface>);

}  // namespace
}  // namespace fragscope::bindings
