// The `updateInspector` request: forwards input events to the Dear ImGui inspector and returns its rendered image.
#include "ui/inspector.h"

#include "bindings/inspect_json.h"
#include "webgl/gpu_backend.h"

namespace fragscope::bindings {
namespace {

ui::DisplaySettings readDisplay(const Call& call) {
  const Json& request = call.request;
  const ui::DisplaySettings display{request.at("width"),      request.at("height"),      request.at("scale"),
                                    request.at("lineHeight"), request.at("isDarkTheme"), readLanguage(call)};
  validateImageSize("the inspector", display.width, display.height);
  if (display.lineHeight < 1) throw RequestError{"lineHeight must be >= 1, got " + std::to_string(display.lineHeight)};
  return display;
}

ui::Glyph readGlyph(const Json& glyph) {
  ui::Glyph result{glyph.at("code").get<uint32_t>(),
                   glyph.at("advance"),
                   glyph.at("left"),
                   glyph.at("top"),
                   glyph.at("width"),
                   glyph.at("height"),
                   glyph.at("coverage").get<std::vector<uint8_t>>()};
  result.coverage.resize(static_cast<size_t>(result.width) * result.height);
  return result;
}

void dispatchInputEvent(ui::Inspector& inspector, const Json& event) {
  if (event.contains("x")) inspector.movePointer(event.at("x"), event.at("y"));
  if (event.contains("isButtonDown")) inspector.setPointerButton(event.at("isButtonDown"));
  if (event.contains("scroll")) inspector.scroll(event.at("scroll"));
  if (event.contains("key")) inspector.sendKeyPress(event.at("key").get<std::string>());
}

Json handleUpdateInspector(Call& call) {
  const frame::Frame& frame = call.getFrame();
  if (!call.session.inspector) call.session.inspector = std::make_shared<ui::Inspector>(getCpuBackend());
  auto& inspector = *static_cast<ui::Inspector*>(call.session.inspector.get());
  inspector.setFrame({call.session.plannedFrame, &frame}, readDisplay(call));
  for (const Json& glyph : call.request.at("glyphs")) inspector.addGlyph(readGlyph(glyph));
  for (const Json& event : call.request.at("input")) dispatchInputEvent(inspector, event);
  frame::Backend& backend =
      findGpuBackend() != nullptr ? static_cast<frame::Backend&>(*findGpuBackend()) : getCpuBackend();
  ui::UpdateResult update = inspector.update(backend, call.request.value("redraw", false), call.diagnostics);

  ui::PanelState& state = inspector.state();
  Json result;
  result["missingGlyphs"] = std::vector<uint32_t>(update.missingGlyphs.begin(), update.missingGlyphs.end());
  result["command"] = state.selection.command;
  result["description"] = inspector.describeSelection();
  result["capturesWheel"] = inspector.isHoveringScrollable();
  result["imageRect"] = state.imageRect;
  if (const auto picked = std::exchange(state.pickedPixel, {})) result["pickedPixel"] = *picked;
  if (update.image) result["image"] = call.attachImage(std::move(*update.image));
  return result;
}

const HandlerRegistration kUpdateInspector("updateInspector", handleUpdateInspector);

}  // namespace
}  // namespace fragscope::bindings
