// The color and depth surfaces that a camera draws into, and their conversion to the camera's output.
#pragma once

#include "pipeline/camera_context.h"

namespace fragscope::pipeline {

class CameraTarget {
 public:
  // Adds the surfaces, with the camera's sample count. With `isHdr`, 8-bit outputs are rendered in half floats.
  CameraTarget(const CameraContext& context, bool isHdr);

  const RenderTargetBinding& binding() const { return binding_; }
  size_t getColorCount() const { return colorDescriptions_.size(); }

  // Clears color to the camera's background, and depth and stencil.
  void recordClear() const;
  // These two return a single-sample surface with the current contents: the surface itself, or its MSAA resolve.
  SurfaceId resolveColor(size_t index) const;
  SurfaceId resolveDepth() const;

  // Makes the single-sample surface `color` the frame's image, or the contents of the camera's render texture `index`.
  // Blits it first if the output has another format.
  void storeColor(size_t index, SurfaceId color, const ShaderGlobals& globals) const;
  // Makes the single-sample surface `depth` the frame's depth and stencil. Requires the main camera.
  void storeDepth(SurfaceId depth) const;

 private:
  Surface describeOutput(size_t index) const;
  SurfaceId resolveSurface(SurfaceId surface, const Surface& description) const;

  const CameraContext& context_;
  // The single-sample counterparts of the surfaces in `binding_`.
  std::vector<Surface> colorDescriptions_;
  Surface depthDescription_;
  RenderTargetBinding binding_;
};

}  // namespace fragscope::pipeline
