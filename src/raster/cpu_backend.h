// The CPU back end: a tile-based software rasterizer that runs JIT-compiled WebAssembly SIMD kernels.
#pragma once

#include <memory>

#include "frame/backend.h"
#include "raster/counters.h"
#include "raster/options.h"

namespace fragscope::jit {
class KernelCache;
}

namespace fragscope::raster {

class CpuBackend final : public frame::Backend {
 public:
  CpuBackend();
  ~CpuBackend() override;

  // Read by each call to `executeCommands`.
  Options options;

  void beginFrame(const frame::Frame& frame) override;
  void executeCommands(size_t first, size_t end, Diagnostics& diagnostics) override;
  Image readSurface(frame::SurfaceId surface) override;
  // Like `readSurface`, but top row first, into `bytes`, which must hold width * height pixels.
  void readTopDown(frame::SurfaceId surface, uint8_t* bytes);
  // Copies `image` to every sample of `surface`. It must have the surface's size and format.
  void write(frame::SurfaceId surface, const Image& image);

  // Returns the counters of all threads since `beginFrame`.
  Counters getCounters() const;
  // Returns the cache, which holds at least the kernels used since `beginFrame`.
  const jit::KernelCache& getKernelCache() const;

 private:
  class Implementation;
  std::unique_ptr<Implementation> implementation_;
};

}  // namespace fragscope::raster
