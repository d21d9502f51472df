// The optional features and size limits of the WebGL2 driver, and whether a frame fits them.
#pragma once

#include <optional>
#include <string>

#include "frame/frame.h"

namespace fragscope::webgl {

class Capabilities {
 public:
  // Enables the extensions that the back end can use on the current context, and queries its limits.
  Capabilities();

  // Returns a description of the first thing in `frame` that the driver cannot draw, or nullopt if it can draw all.
  std::optional<std::string> findMissingFeature(const frame::Frame& frame) const;

 private:
  struct FloatTargetSupport {
    bool isRenderable = false;
    bool isMultisampled = false;
  };

  std::optional<std::string> checkSurface(const frame::Surface& surface) const;
  std::optional<std::string> checkTexture(const Texture& texture) const;
  std::optional<std::string> checkDraw(const frame::Frame& frame, const frame::Draw& draw) const;

  FloatTargetSupport halfTargets_;
  FloatTargetSupport floatTargets_;
  // These two concern 32-bit floats. Half floats can always be filtered, and blended wherever they are renderable.
  bool hasFloatBlending_;
  bool hasFloatFiltering_;
  // In texels or pixels.
  int maxTextureSize_;
  int maxCubeMapSize_;
  int max3DTextureSize_;
  int maxArrayLayerCount_;
  int maxRenderbufferSize_;
  int maxVaryingVectorCount_;
};

}  // namespace fragscope::webgl
