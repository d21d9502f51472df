// The inspector's widgets, laid out for one ImGui frame.
#pragma once

#include <imgui.h>

#include <optional>
#include <span>

#include "ui/font.h"
#include "ui/frame_capture.h"

namespace fragscope::ui {

// Panel state that persists across ImGui frames.
struct PanelState {
  Selection selection;
  // Requests one scroll of the command list to the selected command.
  bool shouldScrollToSelection = true;
  // The displayed image's left, top, width and height.
  std::array<float, 4> imageRect{};
  // The last clicked pixel of the main camera's image, with the origin at the top left.
  std::optional<std::array<int, 2>> pickedPixel;
};

class Panels {
 public:
  Panels(FrameCapture& capture, Font& font, PanelState& state)
      : capture_(capture),
        frame_(capture.frame()),
        formatter_(capture.formatter()),
        font_(font),
        state_(state),
        selection_(state.selection) {}

  // Submits all widgets and handles their input. Must be called between ImGui::NewFrame and ImGui::Render.
  void drawPanels();

 private:
  // panels.cpp
  void handleKeys();
  void selectCommand(int command);
  void drawScrubber();
  void drawCommandList();
  void drawCommandRow(int command);
  void drawImageControls();
  void drawImage();
  void drawImageFooter(const DisplayedSurface& displayed, std::optional<std::array<int, 2>> hovered);
  void drawCombo(const char* id, int& selectedIndex, const std::vector<std::string>& items, float widthInLines);

  // details.cpp
  void drawDetails();
  void drawSummary(const frame::Draw& draw, const frame::Draw* previous);
  void drawStateTable(const frame::Draw& draw, const frame::Draw* previous);
  void drawTextureList(const frame::Draw& draw);
  void drawCounterTables();
  void drawCounterTable(const LocalizedString& title, std::span<const LocalizedString> names,
                        std::span<const uint64_t> counts);

  // Wraps at the edge of the panel.
  void drawWrappedText(const std::string& text, ImGuiCol color = ImGuiCol_Text);
  void drawHeading(const std::string& text);
  // Requests the glyphs of `text` and returns its C string.
  const char* prepareText(const std::string& text);

  FrameCapture& capture_;
  const frame::Frame& frame_;
  const inspect::MessageFormatter& formatter_;
  Font& font_;
  PanelState& state_;
  Selection& selection_;
};

}  // namespace fragscope::ui
