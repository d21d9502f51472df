// A cache of textures and surfaces, converted to the bordered layouts that kernels sample (jit/abi.h).
#pragma once

#include <map>
#include <memory>
#include <tuple>

#include "jit/keys.h"
#include "raster/memory.h"
#include "raster/surface.h"

namespace fragscope::raster {

struct SampledTexture {
  jit::SamplerKey key;
  const jit::TextureView* view = nullptr;
};

class TextureCache {
 public:
  // Each returns the converted texture, valid until the next trim. A surface's view is a snapshot, refreshed by each
  // call if the surface has changed.
  SampledTexture get(const std::shared_ptr<const Texture>& texture, Sampler sampler);
  SampledTexture get(frame::SurfaceId id, const TiledSurface& surface, Sampler sampler);

  // Evicts destroyed textures, and surfaces that were not sampled for several frames. Call once per frame.
  void trim();

 private:
  struct Entry {
    jit::TextureView view;
    Buffer texels;
    std::weak_ptr<const Texture> texture;
    uint32_t surfaceVersion = 0;
    int remainingFrames = 0;
  };
  // The texture id (or 0), the surface id (or kNoSurface), the layout, and whether the wrap mode is Repeat.
  using Key = std::tuple<uint32_t, frame::SurfaceId, jit::TexelLayout, bool>;

  std::map<Key, Entry> entries_;
};

}  // namespace fragscope::raster
