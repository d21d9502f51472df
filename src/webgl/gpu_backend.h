// The GPU back end: executes frame commands as WebGL2 calls on the current Emscripten GL context.
#pragma once

#include <memory>

#include "frame/backend.h"
#include "webgl/capabilities.h"

namespace fragscope::webgl {

// Its GL objects belong to the context: create a new GpuBackend after a context loss.
class GpuBackend final : public frame::Backend {
 public:
  GpuBackend();
  ~GpuBackend() override;

  // A frame can be drawn only if these report no missing feature for it.
  const Capabilities& capabilities() const { return capabilities_; }

  void beginFrame(const frame::Frame& frame) override;
  void executeCommands(size_t first, size_t end, Diagnostics& diagnostics) override;
  Image readSurface(frame::SurfaceId surface) override;
  // Blocks until the driver has completed all executed commands.
  void finish();

 private:
  class Implementation;
  Capabilities capabilities_;
  std::unique_ptr<Implementation> implementation_;
};

}  // namespace fragscope::webgl
