// Variable watch: renders a fragment shader variable as an image and as per-pixel values.
#pragma once

#include <optional>
#include <vector>

#include "hlsl/watch.h"
#include "inspect/buffer_views.h"
#include "raster/cpu_backend.h"
#include "scene/scene.h"

namespace fragscope::inspect {

// The watched pass of a material.
struct WatchTarget {
  int material = scene::kNone;
  size_t pass = 0;
  // kNone selects every draw with the material, including image effects.
  int object = scene::kNone;
};

// Returns the variables that can be watched; empty if `frame` does not draw `watchTarget`.
std::vector<hlsl::WatchVariable> listWatchVariables(const scene::Scene& scene, const frame::Frame& frame,
                                                    const WatchTarget& watchTarget);

// Returns a copy of `scene` in which the watched pass outputs `variable`. Updates `watchTarget` to index the copy.
scene::Scene makeWatchScene(const scene::Scene& scene, const frame::Frame& frame, WatchTarget& watchTarget,
                            const hlsl::WatchVariable& variable);

struct WatchResult {
  // Values in [0, 1] are displayed directly; otherwise the range is normalized. One component is gray, and more map to
  // RGB. NaN and infinity are magenta. Pixels without a fragment show a dark checkerboard.
  BufferView view;
  // Per pixel, top row first: the value of the last passing fragment, or of the nearest if none passed.
  std::vector<std::optional<std::array<float, 4>>> values;
};

// Renders the watched variable. `scene` must come from makeWatchScene, and `frame` must be planned from it. The image
// covers the last render target that the pass draws into, and is empty if the pass is not drawn.
WatchResult renderWatch(const scene::Scene& scene, const frame::Frame& frame, const WatchTarget& watchTarget,
                        uint32_t componentCount, raster::CpuBackend& cpu, Diagnostics& diagnostics);

}  // namespace fragscope::inspect
