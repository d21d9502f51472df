// The inputs, caches and output that all cameras of one frame share.
#pragma once

#include "pipeline/frame_builder.h"
#include "pipeline/shader_globals.h"
#include "pipeline/shader_variants.h"

namespace fragscope::pipeline {

struct FrameContext {
  // `size` is in pixels, and `time` in seconds.
  FrameContext(const scene::Scene& scene, glm::ivec2 size, float time, shaderlab::Library& shaders,
               Diagnostics& diagnostics, SceneSnapshot::Contents contents = SceneSnapshot::Contents::All);

  // Converts a color from the scene file, which is sRGB-encoded, to the scene's color space.
  glm::vec3 convertColor(glm::vec3 color) const { return scene.isLinearColorSpace ? decodeGamma(color) : color; }
  // Returns RgbaHalf if `isHdr`, otherwise Srgb8 in a linear scene and Rgba8 in a gamma one.
  PixelFormat getColorFormat(bool isHdr) const;
  // Returns the name, format and size of scene.targets[index].
  Surface describeRenderTexture(int index) const;

  const scene::Scene& scene;
  const Platform& platform;
  const glm::ivec2 size;
  Diagnostics& diagnostics;
  const SceneSnapshot snapshot;
  // The outermost scope: time, ambient colors and fog.
  const ShaderGlobals globals;
  VariantCache variants;
  FrameBuilder builder;
  // For each of scene.targets, the surface that holds its latest contents; kNoSurface until it is first drawn into.
  std::vector<SurfaceId> renderTextures;
};

}  // namespace fragscope::pipeline
