// Unity's Built-in render pipeline, with its forward and deferred rendering paths.
#pragma once

#include "pipeline/render_pipeline.h"

namespace fragscope::pipeline::builtin {

class BuiltinPipeline final : public RenderPipeline {
 public:
  void recordCamera(const CameraContext& context, EnvironmentBaker& environment) const override;
};

}  // namespace fragscope::pipeline::builtin
