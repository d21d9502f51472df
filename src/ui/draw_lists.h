// Converts Dear ImGui's draw lists to a frame that either back end can execute.
#pragma once

#include <imgui.h>

#include "frame/frame.h"

namespace fragscope::ui {

// Returns a frame that clears to `background` and draws `data`. Each ImTextureID must point to a
// frame::TextureBinding whose first row is at v = 0.
frame::Frame convertDrawData(const ImDrawData& data, ImVec4 background);

// Returns a hash of the display size, vertices, clip rectangles and textures of `data`, for skipping redraws.
uint32_t hashDrawData(const ImDrawData& data);

}  // namespace fragscope::ui
