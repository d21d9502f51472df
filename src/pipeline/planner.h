// Turns a scene into a frame's command list, by running a render pipeline for each camera.
#pragma once

#include <memory>

#include "core/diagnostics.h"
#include "frame/backend.h"
#include "frame/frame.h"
#include "scene/scene.h"
#include "shaderlab/library.h"

namespace fragscope::pipeline {

struct FrameRequest {
  int width = 0;
  int height = 0;
  // In seconds.
  float time = 0;
};

class EnvironmentBaker;

// Keep a Planner across frames: it caches baked reflection probes.
class Planner {
 public:
  // `probeRenderer` bakes skyboxes during planning. It must be a CPU back end, so that every machine gets the same
  // probe, and nothing else may use it.
  Planner(shaderlab::Library& shaders, frame::Backend& probeRenderer);
  ~Planner();

  // Compiles each variant on first use, and reports its diagnostics on every call. A variant with errors draws magenta.
  // Like loading, planning may find includes missing from the file cache. The frame owns all that it references.
  // Returns a frame without surfaces, after reporting an error, if a limit is exceeded.
  frame::Frame planFrame(const scene::Scene& scene, const FrameRequest& request, Diagnostics& diagnostics);

 private:
  shaderlab::Library& shaders_;
  std::unique_ptr<EnvironmentBaker> environment_;
};

}  // namespace fragscope::pipeline
