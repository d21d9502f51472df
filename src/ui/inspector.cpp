#include "ui/inspector.h"

#include <imgui_internal.h>

#include <algorithm>
#include <cassert>
#include <utility>

#include "ui/draw_lists.h"
#include "ui/labels.h"

namespace fragscope::ui {
namespace {

// Scrolling, column widths and popups each take effect one ImGui frame after they are requested.
constexpr int kSettleFrameCount = 3;

constexpr auto kKeys = std::to_array<std::pair<std::string_view, ImGuiKey>>({{"ArrowUp", ImGuiKey_UpArrow},
                                                                             {"ArrowDown", ImGuiKey_DownArrow},
                                                                             {"ArrowLeft", ImGuiKey_LeftArrow},
                                                                             {"ArrowRight", ImGuiKey_RightArrow},
                                                                             {"Home", ImGuiKey_Home},
                                                                             {"End", ImGuiKey_End},
                                                                             {"b", ImGuiKey_B},
                                                                             {"o", ImGuiKey_O},
                                                                             {"t", ImGuiKey_T},
                                                                             {"v", ImGuiKey_V}});

ImGuiStyle makeStyle(const DisplaySettings& display) {
  ImGuiStyle style;
  (display.isDark ? ImGui::StyleColorsDark : ImGui::StyleColorsLight)(&style);
  // Colors are 0xRRGGBB.
  const auto setColor = [&](uint32_t light, uint32_t dark, std::initializer_list<ImGuiCol> slots) {
    const uint32_t rgb = display.isDark ? dark : light;
    for (const ImGuiCol slot : slots) {
      style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(IM_COL32(rgb >> 16, rgb >> 8 & 255, rgb & 255, 255));
    }
  };
  setColor(0xffffff, 0x1a1d23, {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_ScrollbarBg});
  setColor(0x1b1f27, 0xe6e9ef, {ImGuiCol_Text});
  setColor(0x596273, 0x9aa3b2, {ImGuiCol_TextDisabled});
  setColor(0xd5dae2, 0x343a46, {ImGuiCol_Border, ImGuiCol_Separator});
  setColor(0xeef1f5, 0x272c35, {ImGuiCol_FrameBg, ImGuiCol_Button});
  setColor(0xf6f7f9, 0x1f232a, {ImGuiCol_TableRowBgAlt});
  setColor(0xe1e7f0, 0x323947,
           {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered});
  setColor(0xcfe0fb, 0x27436f, {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive});
  setColor(0x9dbef5, 0x3d67ad, {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
  setColor(0x1d5bc7, 0x83b3ff, {ImGuiCol_CheckMark});
  style.WindowBorderSize = 0;
  style.ChildRounding = style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
  style.ItemSpacing = {6, 4};
  style.CellPadding = {6, 0};
  style.ScrollbarSize = 11;
  style.SeparatorTextBorderSize = 1;
  style.SeparatorTextPadding = {0, 2};
  style.ScaleAllSizes(display.scale);
  return style;
}

}  // namespace

Inspector::Inspector(raster::CpuBackend& cpu) : cpu_(cpu), context_(ImGui::CreateContext()) {
  context_->IO.IniFilename = nullptr;
  context_->IO.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
}

Inspector::~Inspector() { ImGui::DestroyContext(context_); }

void Inspector::setFrame(std::shared_ptr<const frame::Frame> frame, const DisplaySettings& display) {
  ImGui::SetCurrentContext(context_);
  context_->IO.DisplaySize = {static_cast<float>(display.width), static_cast<float>(display.height)};
  context_->Style = makeStyle(display);
  font_.setLineHeight(display.lineHeight);
  if (capture_ && &capture_->frame() == frame.get() && capture_->language() == display.language) return;

  Selection& selection = state_.selection;
  // Surface ids change with the scene, so the name is the key across frames.
  if (selection.surface != frame::kNoSurface) {
    const auto match =
        std::ranges::find(frame->surfaces, capture_->frame().surfaces[selection.surface].name, &frame::Surface::name);
    selection.surface =
        match == frame->surfaces.end() ? frame::kNoSurface : static_cast<int>(match - frame->surfaces.begin());
  }
  assert(!frame->commands.empty() && "a planned frame has at least one command");
  const size_t last = frame->commands.size() - 1;
  capture_.emplace(std::move(frame), display.language, cpu_);
  const auto command =
      static_cast<int>(selectedCommand_ ? capture_->findCommand(*selectedCommand_).value_or(last) : last);
  state_.shouldScrollToSelection |= std::exchange(selection.command, command) != command;
}

void Inspector::movePointer(float x, float y) { context_->IO.AddMousePosEvent(x, y); }

void Inspector::setPointerButton(bool isPressed) { context_->IO.AddMouseButtonEvent(ImGuiMouseButton_Left, isPressed); }

// ImGui scrolls five lines per wheel unit.
void Inspector::scroll(float pixels) {
  context_->IO.AddMouseWheelEvent(0, -pixels / (5 * std::max(context_->FontBaseSize, 1.0F)));
}

void Inspector::sendKeyPress(std::string_view key) {
  for (const auto& [name, code] : kKeys) {
    if (!equalsIgnoringCase(name, key)) continue;
    context_->IO.AddKeyEvent(code, true);
    context_->IO.AddKeyEvent(code, false);
  }
}

void Inspector::runLayoutPass() {
  const int previousCommand = state_.selection.command;
  ImGui::NewFrame();
  Panels(*capture_, font_, state_).drawPanels();
  ImGui::Render();
  if (state_.selection.command != previousCommand) selectedCommand_ = capture_->getIdentity(state_.selection.command);
}

UpdateResult Inspector::update(frame::Backend& backend, bool forceRedraw, Diagnostics& diagnostics) {
  assert(capture_ && "setFrame must precede update");
  UpdateResult result{font_.takeMissingGlyphs()};
  if (!result.missingGlyphs.empty()) return result;
  font_.updateAtlas(*context_->IO.Fonts);
  fontBinding_ = {.texture = font_.texture(), .sampler = {Filter::Bilinear, Wrap::Clamp}};
  context_->IO.Fonts->SetTexID(&fontBinding_);
  while (!context_->InputEventsQueue.empty()) runLayoutPass();
  for (int iteration = 0; iteration < kSettleFrameCount; ++iteration) runLayoutPass();
  result.missingGlyphs = font_.takeMissingGlyphs();
  if (!result.missingGlyphs.empty()) return result;

  const ImDrawData& data = *ImGui::GetDrawData();
  const uint32_t drawDataHash = hashDrawData(data);
  if (std::exchange(drawDataHash_, drawDataHash) == drawDataHash && !forceRedraw) return result;
  const frame::Frame frame = convertDrawData(data, context_->Style.Colors[ImGuiCol_WindowBg]);
  backend.renderFrame(frame, diagnostics);
  result.image = inspect::makeColorView(backend.readSurface(frame.color)).image;
  return result;
}

bool Inspector::isHoveringScrollable() const {
  return context_->HoveredWindow && context_->HoveredWindow->ScrollMax.y > 0;
}

std::string Inspector::describeSelection() const {
  assert(capture_ && "setFrame must precede describeSelection");
  const Selection& selection = state_.selection;
  const inspect::MessageFormatter& formatter = capture_->formatter();
  const frame::Frame& frame = capture_->frame();
  std::string text = formatter.format(label::kCommandPosition,
                                      {std::to_string(selection.command + 1), std::to_string(frame.commands.size())});
  const auto appendItem = [&](const std::string& part) {
    formatter.append(text, part, inspect::strings::kListSeparator);
  };
  appendItem(capture_->getTitle(selection.command));
  appendItem(selection.surface == frame::kNoSurface ? capture_->getTargetName(selection.command)
                                                    : frame.surfaces[selection.surface].name);
  appendItem(formatter.format(selection.overlay != 0 ? label::kOverlays[selection.overlay]
                                                     : label::kBuffers[selection.buffer]));
  if (selection.showsBefore) appendItem(formatter.format(label::kBefore));
  if (const auto* draw = std::get_if<frame::Draw>(&frame.commands[selection.command]))
    appendItem(formatter.formatSortOrder(*draw));
  return text;
}

}  // namespace fragscope::ui
