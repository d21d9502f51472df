// A cache of the GL pipeline state. WebGL calls are expensive, so redundant state changes are skipped.
#pragma once

#include <optional>

#include "core/render_state.h"
#include "frame/frame.h"

namespace fragscope::webgl {

struct PipelineState {
  RenderState render;
  bool isMirrored = false;
  frame::Rect viewport;
  std::optional<frame::Rect> scissor;
};

class StateCache {
 public:
  // Sets the GL state that differs from the previous call. No other code may change that state.
  void apply(const PipelineState& next);

 private:
  // Empty until the first call.
  std::optional<PipelineState> current_;
};

}  // namespace fragscope::webgl
