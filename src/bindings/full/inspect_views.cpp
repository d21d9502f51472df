// The `renderView`, `renderOverlay` and `countFrameWork` requests.
#include "bindings/enumerations.h"
#include "bindings/inspect_json.h"
#include "inspect/counters.h"
#include "inspect/overlays.h"

namespace fragscope::bindings {
namespace {

inspect::BufferView drawView(Call& call, const frame::Frame& frame) {
  const auto kind = readEnum<ViewKind>(call, "buffer", kViewKindNames);
  if (kind == ViewKind::Overdraw) {
    const frame::Surface& colorSurface = frame.surfaces[frame.color];
    return inspect::makeOverdrawView(
        inspect::countOverdraw(frame, getCpuBackend(), call.diagnostics, call.getCommandCount()), colorSurface.width,
        colorSurface.height);
  }
  static_assert(std::to_underlying(ViewKind::Overdraw) == inspect::kBufferNames.size());
  const auto buffer = static_cast<inspect::Buffer>(kind);
  frame::Backend& backend = selectBackend(call, frame);
  backend.beginFrame(frame);
  backend.executeCommands(0, call.getCommandCount(), call.diagnostics);
  return inspect::makeBufferView(backend.readSurface(buffer < inspect::Buffer::Depth ? frame.color : frame.depth),
                                 buffer, frame);
}

Json handleRenderView(Call& call) {
  inspect::BufferView view = drawView(call, call.getFrame());
  Json result = call.attachImage(std::move(view.image));
  result["range"] = view.range;
  return result;
}

Json handleRenderOverlay(Call& call) {
  const frame::Frame& frame = call.getFrame();
  std::optional<size_t> command;
  if (call.request.contains("command")) {
    command = readIndex(call, "command", frame.commands.size());
    if (!std::holds_alternative<frame::Draw>(frame.commands[*command])) {
      throw RequestError{formatMessage("command {} is not a draw", {std::to_string(*command)})};
    }
  }
  const auto kind = readEnum<inspect::OverlayKind>(call, "overlay", inspect::kOverlayNames);
  inspect::Overlay overlay =
      inspect::renderOverlay(frame, kind, command, readLanguage(call), getCpuBackend(), call.diagnostics);
  Json result = call.attachImage(std::move(overlay.image));
  for (const inspect::LegendEntry& entry : overlay.legend) {
    Json& legendEntry = result["legend"].emplace_back();
    legendEntry["color"] = toCssColor(entry.color);
    legendEntry["text"] = entry.text;
  }
  return result;
}

Json handleCountFrameWork(Call& call) {
  const frame::Frame& frame = call.getFrame();
  const std::vector<inspect::DrawCounters> drawCounters =
      inspect::countFrameWork(frame, getCpuBackend(), call.diagnostics);
  Json draws = Json::array();
  for (size_t command = 0; command < drawCounters.size(); ++command) {
    const auto* draw = std::get_if<frame::Draw>(&frame.commands[command]);
    if (!draw) continue;
    const inspect::DrawCounters& counts = drawCounters[command];
    Json& entry = draws.emplace_back();
    entry["command"] = command;
    entry["object"] = draw->label.object;
    entry["pass"] = draw->label.pass;
    Json& triangles = entry["triangles"];
    triangles["submitted"] = counts.triangles.submitted;
    triangles["outside"] = counts.triangles.outside;
    triangles["culled"] = counts.triangles.culled;
    triangles["clipped"] = counts.triangles.clipped;
    Json& fragments = entry["fragments"];
    fragments["rasterized"] = counts.rasterized;
    fragments["rejectedEarly"] = counts.rejectedEarly;
    fragments["shaded"] = counts.shaded;
    fragments["discarded"] = counts.discarded;
    fragments["rejectedLate"] = counts.rejectedLate;
    fragments["written"] = counts.written;
  }
  Json result;
  result["stats"] = toJson(inspect::computeStats(frame, drawCounters));
  result["draws"] = std::move(draws);
  return result;
}

const HandlerRegistration kRenderView("renderView", handleRenderView);
const HandlerRegistration kRenderOverlay("renderOverlay", handleRenderOverlay);
const HandlerRegistration kCountFrameWork("countFrameWork", handleCountFrameWork);

}  // namespace
}  // namespace fragscope::bindings
