// Requests for the rasterizer's developers and tests: the generated kernels, and the counters of the last frame.
#include "bindings/call.h"
#include "jit/kernel_listing.h"

namespace fragscope::bindings {
namespace {

Json handleListKernels(Call& call) {
  const frame::Frame& frame = call.planFrame();
  // A new back end's cache holds the kernels of this frame only.
  raster::CpuBackend backend;
  backend.options = getCpuBackend().options;
  backend.options.disableFastPaths = call.request.value("disableFastPaths", false);
  backend.renderFrame(frame, call.diagnostics);

  std::map<uint32_t, std::string> programNames;
  for (const frame::Command& command : frame.commands) {
    if (const auto* draw = std::get_if<frame::Draw>(&command)) {
      programNames.try_emplace(draw->program->id, draw->label.shader + ".pass" + std::to_string(draw->label.pass));
    }
  }
  Json kernels = Json::array();
  for (auto& [name, moduleBytes] : jit::listKernels(backend.getKernelCache(), programNames)) {
    kernels.push_back({{"name", name}, {"module", call.attachBytes(std::move(moduleBytes))}});
  }
  return {{"kernels", std::move(kernels)}, {"diagnostics", toJson(call.diagnostics)}};
}

Json handleGetRasterizerCounters(Call& /*call*/) {
  Json result;
  result["workerTileCount"] = getCpuBackend().getCounters().workerTileCount;
  return result;
}

const HandlerRegistration kListKernels("listKernels", handleListKernels);
const HandlerRegistration kGetRasterizerCounters("getRasterizerCounters", handleGetRasterizerCounters);

}  // namespace
}  // namespace fragscope::bindings
