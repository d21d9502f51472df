#include "pipeline/planner.h"

#include <cassert>

#include "pipeline/builtin/builtin_pipeline.h"
#include "pipeline/messages.h"

namespace fragscope::pipeline {
namespace {

void skipUndrawableObjects(FrameContext& context) {
  for (const ObjectSnapshot& object : context.snapshot.objects) {
    const scene::MeshAsset* asset = object.source->meshAsset.get();
    if (!object.isActive) {
      context.builder.addSkip(SkippedDraw::Reason::Inactive, object);
    } else if (asset == nullptr || asset->mesh->indices.empty()) {
      context.builder.addSkip(SkippedDraw::Reason::EmptyMesh, object);
    }
  }
}

// Cameras that render into textures go first, so that the main camera can sample them.
void recordCameras(const RenderPipeline& pipeline, FrameContext& context, EnvironmentBaker& environment) {
  for (const scene::Camera& camera : context.scene.cameras) pipeline.recordCamera({context, camera}, environment);
  pipeline.recordCamera({context, context.scene.camera}, environment);
  assert(context.builder.frame().color != kNoSurface && context.builder.frame().depth != kNoSurface);
}

}  // namespace

Planner::Planner(shaderlab::Library& shaders, frame::Backend& probeRenderer)
    : shaders_(shaders), environment_(std::make_unique<EnvironmentBaker>(shaders, probeRenderer)) {}

Planner::~Planner() = default;

Frame Planner::planFrame(const scene::Scene& scene, const FrameRequest& request, Diagnostics& diagnostics) {
  const glm::ivec2 size(request.width, request.height);
  if (size.x < 1 || size.y < 1) {
    diagnostics.report(kEmptySize, {scene.file}, {std::to_string(size.x) + "x" + std::to_string(size.y)});
    return {};
  }
  try {
    FrameContext context(scene, size, request.time, shaders_, diagnostics);
    context.builder.frame().commands.reserve(context.snapshot.renderItems.size() + 16);
    skipUndrawableObjects(context);
    recordCameras(builtin::BuiltinPipeline(), context, *environment_);
    context.variants.checkMaterials();
    return std::move(context.builder.frame());
  } catch (const PlanningError&) {
    return {};
  }
}

}  // namespace fragscope::pipeline
