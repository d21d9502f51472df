// The interface of a render pipeline: the policy that selects a camera's passes and puts them in order.
#pragma once

#include "pipeline/camera_context.h"
#include "pipeline/environment.h"

namespace fragscope::pipeline {

class RenderPipeline {
 public:
  virtual ~RenderPipeline() = default;

  // Appends all of one camera's commands to the frame, and stores the camera's outputs. May throw PlanningError.
  virtual void recordCamera(const CameraContext& context, EnvironmentBaker& environment) const = 0;
};

}  // namespace fragscope::pipeline
