// The frame inspector: a Dear ImGui interface that takes input from the host and renders on a Fragscope back end.
// Sizes and positions are in device pixels, from the top left.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "frame/backend.h"
#include "ui/panels.h"

namespace fragscope::ui {

struct DisplaySettings {
  int width = 0;
  int height = 0;
  // Device pixels per CSS pixel.
  float scale = 1;
  int lineHeight = 0;
  bool isDark = false;
  Language language = Language::English;
};

struct UpdateResult {
  // Code points that the host must rasterize and pass to addGlyph. There is no image while any is missing.
  std::vector<char32_t> missingGlyphs;
  // nullopt if the image is unchanged since the previous update.
  std::optional<inspect::RgbaImage> image;
};

class Inspector {
 public:
  // `cpu` renders the surfaces of the inspected frame.
  explicit Inspector(raster::CpuBackend& cpu);
  Inspector(const Inspector&) = delete;
  ~Inspector();

  // Sets the inspected frame and moves the selection to its matching command. Must precede glyphs and input.
  void setFrame(std::shared_ptr<const frame::Frame> frame, const DisplaySettings& display);
  void addGlyph(Glyph glyph) { font_.addGlyph(std::move(glyph)); }

  // These three queue pointer input for the next update.
  void movePointer(float x, float y);
  void setPointerButton(bool isPressed);
  void scroll(float pixels);
  // Queues a press and release of `key`, a KeyboardEvent.key name. Ignores keys that have no binding.
  void sendKeyPress(std::string_view key);

  // Processes the queued input and renders on `backend`. `forceRedraw` returns an image even if it is unchanged.
  UpdateResult update(frame::Backend& backend, bool forceRedraw, Diagnostics& diagnostics);

  PanelState& state() { return state_; }
  // Returns whether the pointer is over a scrollable panel, which consumes wheel events.
  bool isHoveringScrollable() const;
  // Returns a description of the selection for screen readers.
  std::string describeSelection() const;

 private:
  void runLayoutPass();

  raster::CpuBackend& cpu_;
  ImGuiContext* context_;
  Font font_;
  frame::TextureBinding fontBinding_;
  std::optional<FrameCapture> capture_;
  PanelState state_;
  // The command that the user last selected, retained even if the current frame lacks it.
  std::optional<CommandIdentity> selectedCommand_;
  uint32_t drawDataHash_ = 0;
};

}  // namespace fragscope::ui
