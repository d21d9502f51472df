// One camera's view of the frame: frustum culling and draw order.
#pragma once

#include <span>
#include <vector>

#include "pipeline/frame_context.h"

namespace fragscope::pipeline {

struct CameraContext {
  // Culls and sorts the frame's render items for `camera`.
  CameraContext(FrameContext& frame, const scene::Camera& camera);

  // The main camera renders the frame's image. Any other renders into render textures.
  bool isMain() const { return camera.targets.empty(); }
  bool rendersLayer(int layer) const { return (camera.cullingMask >> layer & 1) != 0; }
  std::span<const RenderItem> getOpaqueItems() const { return std::span(visibleItems).first(opaqueCount); }
  std::span<const RenderItem> getTransparentItems() const { return std::span(visibleItems).subspan(opaqueCount); }

  // Returns the distance from the camera to the center of `bounds`, measured along the view axis if orthographic.
  float computeSortDistance(const scene::Bounds& bounds) const;
  // FrameBuilder::addSkip for the main camera. Other cameras record nothing.
  void addSkip(SkippedDraw::Reason reason, const ObjectSnapshot& object, int pass = -1,
               std::string_view detail = {}) const;

  FrameContext& frame;
  const scene::Camera& camera;
  // Of the camera's render target, in pixels.
  const glm::ivec2 size;
  const View view;
  // In draw order: opaque before transparent, then by sorting order, queue and distance. Ties keep the scene's order.
  std::vector<RenderItem> visibleItems;
  size_t opaqueCount = 0;
};

}  // namespace fragscope::pipeline
