// The inspector's model of one frame: command titles, and images and counters computed on demand.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "inspect/counters.h"
#include "inspect/message_formatter.h"
#include "inspect/overlays.h"

namespace fragscope::ui {

// Identifies a command across scene edits. It compares names as opaque keys, because an edit changes indices.
struct CommandIdentity {
  size_t kind = 0;
  std::string target;
  std::string object;
  int pass = 0;
  std::string light;
  // The ordinal among the commands with equal values in the fields above.
  int occurrence = 0;
  auto operator<=>(const CommandIdentity&) const = default;
};

// The command, surface and display mode that the user selected.
struct Selection {
  int command = 0;
  // kNoSurface selects the command's own target.
  frame::SurfaceId surface = frame::kNoSurface;
  int buffer = 0;
  // 0 for none, and otherwise inspect::OverlayKind plus one.
  int overlay = 0;
  bool showsBefore = false;
  bool operator==(const Selection&) const = default;
};

struct DisplayedSurface {
  frame::SurfaceId surface = frame::kNoSurface;
  inspect::Buffer buffer = inspect::Buffer::Color;
  // Stored values, bottom row first. Empty if no command has written the surface yet.
  Image values;
  // The displayed image, top row first.
  frame::TextureBinding texture;
  std::array<double, 2> range{};
  std::vector<inspect::LegendEntry> legend;
};

class FrameCapture {
 public:
  FrameCapture(std::shared_ptr<const frame::Frame> frame, Language language, raster::CpuBackend& cpu);

  const frame::Frame& frame() const { return *frame_; }
  Language language() const { return language_; }
  const inspect::MessageFormatter& formatter() const { return formatter_; }

  // Returns the name of `command` in the command list.
  std::string getTitle(size_t command) const;
  // Returns the first surface that `command` writes.
  frame::SurfaceId getTarget(size_t command) const;
  const std::string& getTargetName(size_t command) const { return frame_->surfaces[getTarget(command)].name; }
  const CommandIdentity& getIdentity(size_t command) const { return identities_[command]; }
  // Returns the command with `identity`, otherwise the last draw of the same object, otherwise nullopt.
  std::optional<size_t> findCommand(const CommandIdentity& identity) const;

  // Returns the surface for `selection`, rendering it if the selection changed. Valid until the next call.
  DisplayedSurface& getDisplayedSurface(const Selection& selection);
  // Returns the counters of the draw `command`. Valid for the capture's lifetime.
  const inspect::DrawCounters& getCounters(size_t command);
  // Returns a thumbnail, top row first, of texture `slot` of the draw `command`. Valid for the capture's lifetime.
  frame::TextureBinding& getThumbnail(size_t command, size_t slot);

 private:
  DisplayedSurface renderSelection(const Selection& selection);
  Image readSurfaceBefore(size_t command, frame::SurfaceId surface);

  std::shared_ptr<const frame::Frame> frame_;
  Language language_;
  raster::CpuBackend& cpu_;
  inspect::MessageFormatter formatter_;
  std::vector<CommandIdentity> identities_;
  std::optional<std::pair<Selection, DisplayedSurface>> cachedDisplay_;
  std::map<size_t, inspect::DrawCounters> counters_;
  std::map<std::pair<size_t, size_t>, frame::TextureBinding> thumbnails_;
  // The lab already reports these when it renders the frame.
  Diagnostics ignoredDiagnostics_;
};

}  // namespace fragscope::ui
