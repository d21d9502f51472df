#include "pipeline/camera_context.h"

#include <algorithm>
#include <glm/geometric.hpp>

namespace fragscope::pipeline {
namespace {

glm::ivec2 getTargetSize(const FrameContext& frame, const scene::Camera& camera) {
  if (camera.targets.empty()) return frame.size;
  const Surface surface = frame.describeRenderTexture(camera.targets.front());
  return {surface.width, surface.height};
}

}  // namespace

CameraContext::CameraContext(FrameContext& frame, const scene::Camera& camera)
    : frame(frame),
      camera(camera),
      size(getTargetSize(frame, camera)),
      // A mirror's texture is sampled by screen position, so its camera keeps the frame's aspect ratio.
      view(frame.snapshot.makeView(camera, camera.mirror != scene::kNone ? frame.size : size)) {
  // (transparent, sorting order, queue, signed distance, address). The address keeps the scene's order on ties.
  std::vector<std::tuple<bool, int, int, float, const RenderItem*>> sortKeys;
  sortKeys.reserve(frame.snapshot.renderItems.size());
  for (const RenderItem& item : frame.snapshot.renderItems) {
    const ObjectSnapshot& object = *item.object;
    if (!rendersLayer(object.source->layer) || object.index == camera.mirror) {
      addSkip(SkippedDraw::Reason::Inactive, object);
    } else if (object.source->castShadows == scene::ShadowCasting::ShadowsOnly) {
      addSkip(SkippedDraw::Reason::ShadowsOnly, object);
    } else if (!view.intersectsFrustum(object.bounds)) {
      addSkip(SkippedDraw::Reason::OutsideFrustum, object);
    } else {
      const float distance = computeSortDistance(object.bounds);
      sortKeys.emplace_back(!item.isOpaque(), object.source->sortingOrder, item.queue,
                            item.isOpaque() ? distance : -distance, &item);
      if (item.isOpaque()) ++opaqueCount;
    }
  }
  std::ranges::sort(sortKeys);
  visibleItems.reserve(sortKeys.size());
  for (const auto& key : sortKeys) visibleItems.push_back(*std::get<const RenderItem*>(key));
}

float CameraContext::computeSortDistance(const scene::Bounds& bounds) const {
  const glm::vec3 offset = bounds.center - view.position();
  const float distance = view.parameters.isOrthographic ? glm::dot(offset, view.forward()) : glm::length(offset);
  return std::isnan(distance) ? 0 : distance;
}

void CameraContext::addSkip(SkippedDraw::Reason reason, const ObjectSnapshot& object, int pass,
                            std::string_view detail) const {
  if (isMain()) frame.builder.addSkip(reason, object, pass, detail);
}

}  // namespace fragscope::pipeline
