// The panel layout, the scrubber, the command list and the image view.
#include "ui/panels.h"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "ui/labels.h"

namespace fragscope::ui {
namespace {

// Below this width, in line heights, the panels are stacked vertically.
constexpr float kWideLayoutLines = 52;

float linesToPixels(float count) { return std::round(count * ImGui::GetFontSize()); }

// Inserts line breaks. ImGui's own wrapping breaks at the period in a number or file name, and never between Chinese
// characters.
std::string wrapText(std::string_view text, float width) {
  constexpr unsigned int kFirstIdeograph = 0x4E00;
  constexpr unsigned int kFirstFullWidthForm = 0xFF00;
  std::string result;
  size_t lineStart = 0;
  size_t lastBreak = 0;
  float lineWidth = 0;
  for (unsigned int previous = 0, code = 0; !text.empty(); previous = code) {
    const std::string_view character =
        text.substr(0, ImTextCharFromUtf8(&code, text.data(), text.data() + text.size()));
    text.remove_prefix(character.size());
    const bool isIdeograph = code >= kFirstIdeograph && code < kFirstFullWidthForm;
    if (previous == ' ' || isIdeograph || (previous > UINT8_MAX && code <= UINT8_MAX && code != ' '))
      lastBreak = result.size();
    const float advance = ImGui::GetFont()->GetCharAdvance(code);
    if (lineWidth + advance > width && code != ' ' && result.size() > lineStart) {
      lineStart = lastBreak > lineStart ? lastBreak : result.size();
      result.insert(lineStart++, "\n");
      lineWidth = ImGui::CalcTextSize(result.c_str() + lineStart).x;
    }
    result += character;
    lineWidth += advance;
  }
  return result;
}

// Continues the current row if an item of `width` pixels fits, and otherwise starts a new one.
void continueRowIfFits(float width) {
  ImGui::SameLine();
  if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
}

}  // namespace

const char* Panels::prepareText(const std::string& text) {
  font_.requestGlyphs(text);
  return text.c_str();
}

void Panels::drawWrappedText(const std::string& text, ImGuiCol color) {
  ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(color));
  ImGui::TextUnformatted(wrapText(prepareText(text), ImGui::GetContentRegionAvail().x).c_str());
  ImGui::PopStyleColor();
}

void Panels::drawHeading(const std::string& text) {
  ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
  ImGui::SeparatorText(prepareText(text));
  ImGui::PopStyleColor();
}

void Panels::drawPanels() {
  handleKeys();
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
  ImGui::Begin("inspector", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground);
  drawScrubber();
  const ImVec2 available = ImGui::GetContentRegionAvail();
  const bool isWide = available.x >= linesToPixels(kWideLayoutLines);
  const auto drawPanel = [&](const char* id, float sizeFraction, auto drawContents) {
    ImGui::BeginChild(
        id,
        isWide ? ImVec2(std::round(available.x * sizeFraction), 0) : ImVec2(0, std::round(available.y * sizeFraction)),
        ImGuiChildFlags_Border);
    drawContents();
    ImGui::EndChild();
    if (isWide) ImGui::SameLine();
  };
  drawPanel("commands", 0.22F, [&] { drawCommandList(); });
  drawPanel("image", 0.42F, [&] {
    drawImageControls();
    drawImage();
  });
  drawPanel("details", 0, [&] { drawDetails(); });
  ImGui::End();
}

void Panels::selectCommand(int command) {
  selection_.command = std::clamp(command, 0, static_cast<int>(frame_.commands.size()) - 1);
  state_.shouldScrollToSelection = true;
}

void Panels::handleKeys() {
  const auto isPressed = [](ImGuiKey key) { return ImGui::IsKeyPressed(key, false); };
  if (isPressed(ImGuiKey_UpArrow) || isPressed(ImGuiKey_LeftArrow)) selectCommand(selection_.command - 1);
  if (isPressed(ImGuiKey_DownArrow) || isPressed(ImGuiKey_RightArrow)) selectCommand(selection_.command + 1);
  if (isPressed(ImGuiKey_Home)) selectCommand(0);
  if (isPressed(ImGuiKey_End)) selectCommand(INT_MAX);
  if (isPressed(ImGuiKey_B)) selection_.showsBefore = !selection_.showsBefore;
  if (isPressed(ImGuiKey_V)) selection_.buffer = (selection_.buffer + 1) % std::ssize(label::kBuffers);
  if (isPressed(ImGuiKey_O)) selection_.overlay = (selection_.overlay + 1) % std::ssize(label::kOverlays);
  if (isPressed(ImGuiKey_T) && ++selection_.surface == std::ssize(frame_.surfaces))
    selection_.surface = frame::kNoSurface;
}

void Panels::drawScrubber() {
  if (ImGui::ArrowButton("previous", ImGuiDir_Left)) selectCommand(selection_.command - 1);
  ImGui::SameLine();
  if (ImGui::ArrowButton("next", ImGuiDir_Right)) selectCommand(selection_.command + 1);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-1);
  int number = selection_.command + 1;
  const std::string format = formatter_.format(label::kCommandPosition, {"%d", std::to_string(frame_.commands.size())});
  if (ImGui::SliderInt("##scrubber", &number, 1, static_cast<int>(frame_.commands.size()), prepareText(format),
                       ImGuiSliderFlags_NoInput)) {
    selectCommand(number - 1);
  }
}

void Panels::drawCommandRow(int command) {
  ImGui::PushID(command);
  const float left = ImGui::GetCursorPosX();
  const float right = left + ImGui::GetContentRegionAvail().x;
  if (ImGui::Selectable("", command == selection_.command)) selection_.command = command;
  ImGui::SameLine(left);
  ImGui::TextDisabled("%d", command + 1);
  ImGui::SameLine(left +
                  linesToPixels(0.6F + 0.5F * static_cast<float>(std::to_string(frame_.commands.size()).size())));
  ImGui::TextUnformatted(prepareText(capture_.getTitle(command)));
  // Names the target only where it differs from the previous command's.
  if (command == 0 || capture_.getTarget(command) != capture_.getTarget(command - 1)) {
    const std::string& target = capture_.getTargetName(command);
    const float titleEnd = ImGui::GetItemRectMax().x - ImGui::GetWindowPos().x + linesToPixels(0.5F);
    ImGui::SameLine(std::max(titleEnd, right - ImGui::CalcTextSize(prepareText(target)).x));
    ImGui::TextDisabled("%s", target.c_str());
  }
  ImGui::PopID();
}

void Panels::drawCommandList() {
  const float rowHeight = ImGui::GetTextLineHeightWithSpacing();
  if (std::exchange(state_.shouldScrollToSelection, false)) {
    const float top = static_cast<float>(selection_.command) * rowHeight;
    const float minScroll = std::min(top, top + 2 * rowHeight - ImGui::GetWindowHeight());
    ImGui::SetScrollY(std::clamp(ImGui::GetScrollY(), minScroll, top));
  }
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(frame_.commands.size()), rowHeight);
  while (clipper.Step()) {
    for (int command = clipper.DisplayStart; command < clipper.DisplayEnd; ++command) drawCommandRow(command);
  }
  if (!frame_.skipped.empty()) drawHeading(formatter_.format(label::kSkipped));
  for (const frame::SkippedDraw& skip : frame_.skipped)
    drawWrappedText(formatter_.formatSkip(skip), ImGuiCol_TextDisabled);
}

void Panels::drawCombo(const char* id, int& selectedIndex, const std::vector<std::string>& items, float widthInLines) {
  ImGui::SetNextItemWidth(linesToPixels(widthInLines));
  if (!ImGui::BeginCombo(id, prepareText(items[selectedIndex]), ImGuiComboFlags_HeightLarge)) return;
  for (int item = 0; item < std::ssize(items); ++item) {
    ImGui::PushID(item);
    if (ImGui::Selectable(prepareText(items[item]), item == selectedIndex)) selectedIndex = item;
    ImGui::PopID();
  }
  ImGui::EndCombo();
}

void Panels::drawImageControls() {
  const auto translateAll = [&](std::span<const LocalizedString> strings) {
    std::vector<std::string> items;
    for (const LocalizedString& entry : strings) items.push_back(formatter_.format(entry));
    return items;
  };
  std::vector<std::string> surfaces{formatter_.format(label::kCommandTarget)};
  for (const frame::Surface& surface : frame_.surfaces) surfaces.push_back(surface.name);
  int surface = selection_.surface + 1;
  drawCombo("##surface", surface, surfaces, 9);
  selection_.surface = surface - 1;
  continueRowIfFits(linesToPixels(5.5F));
  drawCombo("##buffer", selection_.buffer, translateAll(label::kBuffers), 5.5F);
  continueRowIfFits(linesToPixels(9));
  drawCombo("##overlay", selection_.overlay, translateAll(label::kOverlays), 9);
  continueRowIfFits(linesToPixels(4.5F));
  ImGui::Checkbox(prepareText(formatter_.format(label::kBefore)), &selection_.showsBefore);
}

void Panels::drawImage() {
  DisplayedSurface& displayed = capture_.getDisplayedSurface(selection_);
  const frame::Surface& surface = frame_.surfaces[displayed.surface];
  state_.imageRect = {};
  if (!displayed.texture.texture)
    return drawWrappedText(formatter_.format(label::kUnwritten, {surface.name}), ImGuiCol_TextDisabled);

  const ImVec2 available = ImGui::GetContentRegionAvail();
  const auto width = static_cast<float>(surface.width);
  const auto height = static_cast<float>(surface.height);
  const float footerHeight = ImGui::GetTextLineHeightWithSpacing() * (displayed.legend.empty() ? 1.0F : 3.0F);
  const float zoom =
      std::max(std::min(available.x / width, (available.y - footerHeight) / height), 1 / std::max(width, height));
  const ImVec2 size(std::floor(width * zoom), std::floor(height * zoom));
  displayed.texture.sampler.filter = zoom >= 2 ? Filter::Point : Filter::Bilinear;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::floor((available.x - size.x) / 2));
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::Image(&displayed.texture, size);
  state_.imageRect = {corner.x, corner.y, size.x, size.y};

  std::optional<std::array<int, 2>> hovered;
  if (ImGui::IsItemHovered()) {
    const ImVec2 mouse = ImGui::GetMousePos();
    hovered = {std::min(static_cast<int>((mouse.x - corner.x) / size.x * width), surface.width - 1),
               std::min(static_cast<int>((mouse.y - corner.y) / size.y * height), surface.height - 1)};
    const frame::Surface& screen = frame_.surfaces[frame_.color];
    if (ImGui::IsItemClicked() && surface.width == screen.width && surface.height == screen.height)
      state_.pickedPixel = hovered;
  }
  drawImageFooter(displayed, hovered);
}

void Panels::drawImageFooter(const DisplayedSurface& displayed, std::optional<std::array<int, 2>> hovered) {
  const Image& values = displayed.values;
  std::string status = frame_.surfaces[displayed.surface].name + " · ";
  if (hovered) {
    const auto [x, y] = *hovered;
    const Image pixel = inspect::extractPixel(values, x, values.height - 1 - y);
    status += formatMessage("({}, {}) = {}", {std::to_string(x), std::to_string(y),
                                              displayed.buffer == inspect::Buffer::Stencil
                                                  ? std::to_string(inspect::readStencilValues(pixel)[0])
                                                  : inspect::formatPixel(pixel)});
  } else {
    status += formatMessage("{} × {}", {std::to_string(values.width), std::to_string(values.height)});
    // The eye depth range is valid only for the main camera's depth surface.
    if (displayed.legend.empty() &&
        (displayed.buffer == inspect::Buffer::Stencil || displayed.surface == frame_.depth)) {
      status += " · " + formatter_.format(label::kRange, {inspect::formatDecimal(displayed.range[0]),
                                                          inspect::formatDecimal(displayed.range[1])});
    }
  }
  ImGui::TextDisabled("%s", prepareText(status));
  for (const inspect::LegendEntry& entry : displayed.legend) {
    if (&entry != displayed.legend.data())
      continueRowIfFits(linesToPixels(1.5F) + ImGui::CalcTextSize(entry.text.c_str()).x);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 from(corner.x, corner.y + linesToPixels(0.15F));
    const ImVec2 to(from.x + linesToPixels(0.7F), from.y + linesToPixels(0.7F));
    ImGui::GetWindowDrawList()->AddRectFilled(from, to, IM_COL32(entry.color[0], entry.color[1], entry.color[2], 255));
    ImGui::GetWindowDrawList()->AddRect(from, to, ImGui::GetColorU32(ImGuiCol_Border));
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + linesToPixels(1));
    ImGui::TextUnformatted(prepareText(entry.text));
  }
}

}  // namespace fragscope::ui
