// The interface that the CPU and GPU back ends implement.
#pragma once

#include <cassert>

#include "core/diagnostics.h"
#include "frame/frame.h"

namespace fragscope::frame {

inline constexpr DiagnosticKind kLoopBudgetExceeded{Severity::Error, "render.loop-budget",
                                                    "a loop in this pass was still running after {} iterations",
                                                    "Check its exit condition."};

// Reports kLoopBudgetExceeded at the source location of the pass of `draw`.
inline void reportLoopBudgetExceeded(const Draw& draw, Diagnostics& diagnostics) {
  diagnostics.report(kLoopBudgetExceeded, draw.label.passLocation, {std::to_string(kLoopBudget)});
}

// Both back ends clip, rasterize and address textures by OpenGL's conventions, and compute in 32-bit floats.
constexpr bool supportsPlatform(const Platform& platform) {
  return platform.clipDepthRange == kGlClipDepthRange && !platform.hasReversedZ() &&
         platform.textureOrigin == TextureOrigin::BottomLeft && platform.halfPrecisionBits == 32;
}

class Backend {
 public:
  virtual ~Backend() = default;

  // Allocates the frame's surfaces and releases the previous frame's. `frame` must outlive the calls below, and
  // supportsPlatform(*frame.platform) must hold.
  virtual void beginFrame(const Frame& frame) = 0;
  // Executes the commands in [first, end) on the surfaces' current contents.
  virtual void executeCommands(size_t first, size_t end, Diagnostics& diagnostics) = 0;
  // Returns a surface's contents. An MSAA surface is resolved as by Copy.
  virtual Image readSurface(SurfaceId surface) = 0;

  // Begins `frame` and executes all of its commands.
  void renderFrame(const Frame& frame, Diagnostics& diagnostics) {
    assert(supportsPlatform(*frame.platform));
    beginFrame(frame);
    executeCommands(0, frame.commands.size(), diagnostics);
  }
};

}  // namespace fragscope::frame
