// The back ends that all sessions share, and the host functions that they import (`Host` in web/engine/wasm.ts).
#include <emscripten.h>

#include "bindings/call.h"
#include "bindings/enumerations.h"
#include "core/text.h"
#include "raster/thread_pool.h"
#include "webgl/gpu_backend.h"
#include "webgl/messages.h"

// clang-format off
EM_JS(int, hostIsCanceled, (), { return Module["host"]["isCanceled"](); })
EM_JS(int, hostContextId, (), { return Module["host"]["contextId"](); })
// clang-format on

namespace fragscope::bindings {

bool isCanceled() { return hostIsCanceled() != 0; }

// Sets the number of rasterizer threads, including the calling thread.
extern "C" EMSCRIPTEN_KEEPALIVE void setThreadCount(int count) { raster::setThreadCount(count); }

raster::CpuBackend& getCpuBackend() {
  static raster::CpuBackend backend;
  return backend;
}

frame::Backend& getReflectionProbeBackend() {
  static raster::CpuBackend backend;
  return backend;
}

webgl::GpuBackend* findGpuBackend() {
  static std::unique_ptr<webgl::GpuBackend> backend;
  static int contextId = 0;
  if (const int currentContextId = hostContextId(); currentContextId != contextId) {
    contextId = currentContextId;
    backend.reset();
    if (currentContextId != 0) backend = std::make_unique<webgl::GpuBackend>();
  }
  return backend.get();
}

webgl::GpuBackend& requireGpuBackend(const frame::Frame& frame) {
  webgl::GpuBackend* backend = findGpuBackend();
  if (backend == nullptr) throw RequestError{"WebGL2 is not available"};
  if (const auto feature = backend->capabilities().findMissingFeature(frame)) {
    throw RequestError{formatMessage(webgl::kMissingFeature.message, {*feature})};
  }
  return *backend;
}

frame::Backend& selectBackend(Call& call, const frame::Frame& frame) {
  const BackendChoice choice = call.request.contains("backend")
                                   ? readEnum<BackendChoice>(call, "backend", kBackendChoiceNames)
                                   : BackendChoice::Cpu;
  if (choice == BackendChoice::Gpu) return requireGpuBackend(frame);
  webgl::GpuBackend* gpuBackend = choice == BackendChoice::Auto ? findGpuBackend() : nullptr;
  if (gpuBackend == nullptr) return getCpuBackend();
  const auto feature = gpuBackend->capabilities().findMissingFeature(frame);
  if (!feature) return *gpuBackend;
  call.diagnostics.report(webgl::kMissingFeature, {call.requireScene().file}, {*feature});
  return getCpuBackend();
}

}  // namespace fragscope::bindings
