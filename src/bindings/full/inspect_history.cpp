// The `explain` and `diagnoseVisibility` requests.
#include <cassert>

#include "bindings/inspect_json.h"
#include "inspect/history.h"

namespace fragscope::bindings {
namespace {

using inspect::MessageFormatter;
using inspect::PixelEvent;
using inspect::PixelTrace;

Json describeFindings(std::span<const inspect::Finding> findings) {
  Json list = Json::array();
  for (const inspect::Finding& finding : findings) {
    Json& entry = list.emplace_back();
    entry["id"] = finding.id;
    entry["object"] = finding.object;
    entry["objectIndex"] = finding.objectIndex;
    entry["text"] = finding.text;
  }
  return list;
}

Json describeRenderState(const frame::Draw& draw, const MessageFormatter& formatter) {
  Json list = Json::array();
  for (size_t index = 0; index < kRenderStateCommandNames.size(); ++index) {
    const StateOrigin& origin = (*draw.label.origins)[index];
    Json& entry = list.emplace_back();
    entry["word"] = kRenderStateCommandNames[index];
    entry["value"] = inspect::formatStateValue(draw, static_cast<RenderStateCommand>(index));
    entry["source"] = toJson(origin.source);
    entry["origin"] = formatter.formatStateOrigin(draw, static_cast<RenderStateCommand>(index));
    if (!origin.property.empty()) entry["property"] = origin.property;
    if (origin.location.file.empty()) continue;
    entry["file"] = origin.location.file;
    entry["line"] = origin.location.line;
  }
  return list;
}

Json describeTest(double before, double after, bool passed, std::optional<size_t> writer, const PixelTrace& trace,
                  const MessageFormatter& formatter) {
  Json test;
  test["before"] = before;
  test["after"] = after;
  test["passed"] = passed;
  if (writer) {
    test["writer"]["command"] = trace.events[*writer].fragment.commandIndex;
    test["writer"]["name"] = inspect::getWriterName(trace, writer, formatter);
  }
  return test;
}

void addFragmentValues(Json& entry, const PixelTrace& trace, const PixelEvent& event,
                       const MessageFormatter& formatter) {
  const raster::Fragment& fragment = event.fragment;
  const auto normalizeDepth = [](uint32_t depth24) { return static_cast<float>(depth24) / kMaxDepthValue; };
  entry["output"] = toJsonNumbers(fragment.output);
  entry["stencil"] = describeTest(fragment.stencilBefore, fragment.stencilAfter, fragment.stencilPassed,
                                  event.stencilWriter, trace, formatter);
  entry["stencil"]["ref"] = event.draw->state.stencil.ref;
  entry["depth"] = describeTest(normalizeDepth(fragment.depthBefore), normalizeDepth(fragment.depthAfter),
                                fragment.depthPassed, event.depthWriter, trace, formatter);
  entry["depth"]["value"] = normalizeDepth(fragment.depth);
  Json& color = entry["color"];
  color["before"] = toJsonNumbers(fragment.colorBefore);
  color["after"] = toJsonNumbers(fragment.colorAfter);
  color["sourceFactor"] = toJsonNumbers(fragment.sourceFactor);
  color["destinationFactor"] = toJsonNumbers(fragment.destinationFactor);
}

Json describeEvent(const inspect::PixelTracer& tracer, const PixelTrace& trace, const PixelEvent& event,
                   const MessageFormatter& formatter) {
  const frame::DrawLabel& label = event.draw->label;
  Json entry;
  entry["object"] = label.object;
  entry["pass"] = label.pass;
  entry["text"] = inspect::describeEvent(tracer.frame(), trace, event, formatter);
  entry["outcome"] = inspect::kOutcomeNames[std::to_underlying(event.fragment.outcome)];
  entry["command"] = event.fragment.commandIndex;
  entry["objectIndex"] = label.objectIndex;
  entry["triangle"] = event.fragment.triangleIndex;
  entry["instance"] = event.fragment.instanceIndex;
  entry["frontFacing"] = event.fragment.frontFacing;
  entry["lightMode"] = label.lightMode;
  entry["light"] = label.light;
  entry["queue"] = label.queue;
  entry["samples"] = event.samples;
  entry["states"] = describeRenderState(*event.draw, formatter);
  for (const inspect::EventStep& step : inspect::describeEventSteps(tracer, trace, event, formatter)) {
    Json& stepEntry = entry["steps"].emplace_back();
    stepEntry["stage"] = step.stage;
    stepEntry["text"] = step.text;
  }
  if (event.fragment.outcome != raster::Outcome::Culled) addFragmentValues(entry, trace, event, formatter);
  return entry;
}

Json handleExplain(Call& call) {
  const frame::Frame& fullFrame = call.getFrame();
  const LimitedFrame limited(call, fullFrame);
  const frame::Frame& frame = limited.get();
  const frame::Surface& colorSurface = frame.surfaces[frame.color];
  const auto [x, y] = readPixel(call, colorSurface);
  const MessageFormatter formatter(fullFrame, readLanguage(call));
  inspect::PixelTracer tracer(frame, getCpuBackend(), call.diagnostics);
  const PixelTrace trace = tracer.tracePixel(x, y);
  const std::vector<inspect::Finding> findings = inspect::diagnosePixel(tracer, trace, formatter);

  assert(!findings.empty() && "the first finding is the summary");

  Json history;
  history["x"] = x;
  history["y"] = colorSurface.height - 1 - y;
  history["summary"] = findings[0].text;
  history["cause"] = findings[0].id;
  history["findings"] = describeFindings(std::span(findings).subspan(1));
  history["color"] = std::vector<int>(trace.color.begin(), trace.color.end());
  history["depth"] = trace.depth;
  history["stencil"] = trace.stencil;
  history["events"] = history["afterwards"] = Json::array();
  for (const PixelEvent& event : trace.events)
    history["events"].push_back(describeEvent(tracer, trace, event, formatter));
  for (const inspect::PostProcessStep& step : inspect::describePostProcessSteps(tracer, trace, formatter)) {
    Json& stepEntry = history["afterwards"].emplace_back();
    stepEntry["command"] = step.command;
    stepEntry["text"] = step.text;
  }
  // A query about an empty pixel usually concerns a missing object, so visibility diagnoses are included by default.
  const bool isEmpty = std::ranges::none_of(
      trace.events, [](const PixelEvent& event) { return event.draw->label.role == frame::DrawRole::Object; });
  if (call.request.value("includeInvisibleObjects", isEmpty)) {
    for (Json& entry : describeFindings(inspect::diagnoseInvisibleObjects(tracer, formatter)))
      history["findings"].push_back(std::move(entry));
  }
  return history;
}

Json handleDiagnoseVisibility(Call& call) {
  const frame::Frame& frame = call.getFrame();
  inspect::PixelTracer tracer(frame, getCpuBackend(), call.diagnostics);
  Json result;
  result["findings"] =
      describeFindings(inspect::diagnoseInvisibleObjects(tracer, MessageFormatter(frame, readLanguage(call))));
  return result;
}

const HandlerRegistration kExplain("explain", handleExplain);
const HandlerRegistration kDiagnoseVisibility("diagnoseVisibility", handleDiagnoseVisibility);

}  // namespace
}  // namespace fragscope::bindings
