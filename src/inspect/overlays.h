// Debug overlays (overdraw, wireframe, test results, non-finite outputs) composited over the rendered image.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "inspect/buffer_views.h"
#include "inspect/localized_strings.h"
#include "raster/cpu_backend.h"

namespace fragscope::inspect {

enum class OverlayKind : uint8_t { Overdraw, Wireframe, Tests, NotFinite };
inline constexpr auto kOverlayNames = std::to_array<std::string_view>({"overdraw", "wireframe", "tests", "nan"});

struct LegendEntry {
  Rgba color;
  std::string text;
};

struct Overlay {
  RgbaImage image;
  std::vector<LegendEntry> legend;
};

// Renders an overlay on `cpu`. With `command`, which must be a draw, it shows that draw over its target as of that
// command, and overdraw accumulates over that target's earlier draws. With nullopt it shows all main camera draws.
Overlay renderOverlay(const frame::Frame& frame, OverlayKind kind, std::optional<size_t> command, Language language,
                      raster::CpuBackend& cpu, Diagnostics& diagnostics);

}  // namespace fragscope::inspect
