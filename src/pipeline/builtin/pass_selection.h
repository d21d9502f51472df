// Selects which ShaderLab passes draw each visible item, with which lights and keywords. Records no commands.
#pragma once

#include <span>
#include <vector>

#include "pipeline/builtin/lighting.h"
#include "pipeline/camera_context.h"

namespace fragscope::pipeline::builtin {

// One execution of a pass. A ForwardAdd pass has one for each additive light.
struct PassInvocation {
  PassRef pass;
  // Null for a GrabPass.
  const ShaderVariant* variant = nullptr;
  // May be null.
  const LightSnapshot* light = nullptr;
};

// Whether the pipeline gives `pass` the object's per-vertex and spherical harmonics lights.
bool receivesVertexAndShLights(const shaderlab::Pass& pass);

// Pass invocations in draw order.
struct PassList {
  struct Entry {
    const RenderItem* item;
    ObjectLights lights;
    // A range of `invocations`.
    size_t firstInvocation;
    size_t invocationCount;
  };
  // Empty for full-screen passes, which draw no item.
  std::vector<Entry> entries;
  std::vector<PassInvocation> invocations;
  // The union over all invocations.
  RequiredInputs requiredInputs;
};

struct CameraPasses {
  // Empty in the forward path.
  PassList gBuffer;
  // The opaque items that are not drawn into the G-buffer.
  PassList opaque;
  PassList transparent;
};

// Compiles the selected variants. If one has errors, its item gets a single magenta pass. `isHdr` is the target's.
CameraPasses selectPasses(const CameraContext& context, bool isHdr);

// Returns the ShadowCaster variant of `item`. Returns null if it is disabled or has errors, or, after recording a skip,
// if it is absent. `isCubeMap` selects the variant for the shadow map of a point light.
const ShaderVariant* findCasterVariant(FrameContext& frame, const RenderItem& item, bool isCubeMap = false);

}  // namespace fragscope::pipeline::builtin
