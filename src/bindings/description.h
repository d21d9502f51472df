// Serializes a loaded scene for the page's controls.
#pragma once

#include "bindings/call.h"

namespace fragscope::bindings {

// Returns `scene` as a SceneDescription (web/engine/protocol.ts), with transforms evaluated at the scene's time.
Json describeScene(const scene::Scene& scene);

}  // namespace fragscope::bindings
