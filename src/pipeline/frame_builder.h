// Appends surfaces and commands to a frame, and enforces the frame's limits. It holds no render state.
#pragma once

#include <string>
#include <vector>

#include "core/platform.h"
#include "pipeline/commands.h"
#include "pipeline/scene_snapshot.h"

namespace fragscope::pipeline {

// Thrown when the frame cannot be planned, after the cause has been reported as a diagnostic.
struct PlanningError {};

struct RenderTargetBinding {
  RenderTarget target;
  Rect viewport;
  // The view is reflected, which reverses the winding order.
  bool isMirrored = false;
};

class FrameBuilder {
 public:
  FrameBuilder(const scene::Scene& scene, const Platform& platform, Diagnostics& diagnostics);

  // `surface` must have 1 or 4 samples. Throws PlanningError if it exceeds the size or memory limit.
  SurfaceId addSurface(Surface surface);
  // Adds a single-sample surface with the size and format of `prototype`.
  SurfaceId addMatchingSurface(SurfaceId prototype, std::string name);
  // Adds a depth-stencil surface in the platform's format.
  SurfaceId addDepthSurface(std::string name, glm::ivec2 size, int sampleCount = 1);
  const Surface& getSurface(SurfaceId surface) const;
  // Returns a binding whose viewport covers all of `target`, which must have at least one surface.
  RenderTargetBinding makeBinding(RenderTarget target, bool isMirrored = false) const;

  // Clears the color surfaces to `color`, depth to the far plane and stencil to 0.
  void addClear(RenderTarget target, glm::vec4 color = glm::vec4(0));
  // Copies or resolves `source` to `destination`, a single-sample surface of the same size and format.
  void addCopy(SurfaceId source, SurfaceId destination);
  // The textures and uniforms of `draw` must match its program, and it must not sample its own target.
  void addDraw(Draw draw);
  // Records why `object`, or its pass with the index `pass`, is not drawn. Repeats of a reason and pass are dropped.
  void addSkip(SkippedDraw::Reason reason, const ObjectSnapshot& object, int pass = -1, std::string_view detail = {});

  // Counts uniform data against the frame's limit. Call it before allocating the data.
  void reserveUniforms(int64_t dwordCount);
  // Reports `quantity` and throws PlanningError if `value` exceeds `limit`. `unit` follows both numbers.
  void checkLimit(std::string_view quantity, int64_t value, int64_t limit, std::string_view unit = {}) const;

  Frame& frame() { return frame_; }

 private:
  const scene::Scene& scene_;
  Diagnostics& diagnostics_;
  Frame frame_;
  // For each object, indices into frame_.skipped.
  std::vector<std::vector<uint32_t>> skipIndices_;
  int64_t surfaceBytes_ = 0;
  int64_t uniformBytes_ = 0;
  int drawCount_ = 0;
};

// Replaces the origin of `command` in the draw's label: the pipeline set that state, not the shader or the material.
void setStateOriginToPipeline(Draw& draw, RenderStateCommand command);

}  // namespace fragscope::pipeline
