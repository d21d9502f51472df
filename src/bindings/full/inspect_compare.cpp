// The `compare` request.
#include <numeric>

#include "bindings/inspect_json.h"
#include "inspect/comparison.h"
#include "inspect/driver_calibration.h"
#include "webgl/gpu_backend.h"

namespace fragscope::bindings {
namespace {

using inspect::Cause;

Json describeCauseCounts(const inspect::CauseCounts& causeCounts) {
  const uint32_t pixelCount = std::reduce(causeCounts.begin(), causeCounts.end());
  Json description;
  description["pixels"] = pixelCount;
  description["differing"] = pixelCount - causeCounts[std::to_underlying(Cause::Same)];
  description["unexplained"] = causeCounts[std::to_underlying(Cause::Unexplained)];
  for (size_t cause = std::to_underlying(Cause::Inherited); cause < std::to_underlying(Cause::Unexplained); ++cause) {
    description["causes"][std::string(inspect::kCauseNames[cause])] = causeCounts[cause];
  }
  return description;
}

Json describeUnexplainedPixel(const inspect::UnexplainedPixel& pixel) {
  Json example;
  example["target"] = pixel.target;
  example["buffer"] = inspect::kBufferNames[std::to_underlying(pixel.buffer)];
  example["x"] = pixel.x;
  example["y"] = pixel.y;
  example["cpu"] = toJsonNumbers(pixel.cpu);
  example["gpu"] = toJsonNumbers(pixel.gpu);
  return example;
}

void addDifferenceImages(Call& call, const frame::Frame& frame, const inspect::Comparison& comparison, Json& result) {
  for (size_t buffer = 0; buffer < inspect::kBufferNames.size(); ++buffer) {
    const std::string name(inspect::kBufferNames[buffer]);
    result["causeMaps"][name] = call.attachBytes(comparison.causes[buffer]);
    result["differenceImages"][name] =
        call.attachBytes(inspect::makeDifferenceImage(frame, comparison, static_cast<inspect::Buffer>(buffer)).pixels);
  }
  result["cpuBuffers"]["color"] = call.attachBytes(inspect::readColors(comparison.color));
  result["cpuBuffers"]["depth"] = call.attachFloats(inspect::readDepths(comparison.depth));
  result["cpuBuffers"]["stencil"] = call.attachBytes(inspect::readStencilValues(comparison.depth));
}

Json handleCompare(Call& call) {
  const LimitedFrame limited(call, call.getFrame());
  const frame::Frame& frame = limited.get();
  webgl::GpuBackend& gpuBackend = requireGpuBackend(frame);
  const raster::RasterizationRules driverRules =
      inspect::calibrateDriver(gpuBackend, getCpuBackend(), call.diagnostics);
  const inspect::SurfaceSnapshots recording =
      inspect::captureSnapshots(frame, std::array{frame.color, frame.depth}, gpuBackend, call.diagnostics);
  const inspect::Comparison comparison =
      inspect::compareWithGpu(frame, recording, driverRules, getCpuBackend(), call.diagnostics);

  Json result = describeCauseCounts(inspect::countCauses(comparison.overallCauses));
  result["width"] = comparison.color.width;
  result["height"] = comparison.color.height;
  result["measured"]["subpixelBits"] = driverRules.subpixelBits;
  result["measured"]["tieRule"] = inspect::formatFillRule(driverRules);
  result["measured"]["fineDerivatives"] = driverRules.fineDerivatives;
  result["measured"]["mirrorsSampleDepth"] = driverRules.mirrorsSampleDepth;
  result["measured"]["interpolatesUnsnapped"] = driverRules.interpolatesUnsnapped;
  result["beyondTwoSteps"] = comparison.largeColorDifferenceCount;
  result["largestColorDifference"] = comparison.maxColorDifference;
  for (size_t buffer = 0; buffer < inspect::kBufferNames.size(); ++buffer) {
    result["buffers"][std::string(inspect::kBufferNames[buffer])] =
        describeCauseCounts(inspect::countCauses(comparison.causes[buffer]));
  }
  result["targets"] = result["examples"] = Json::array();
  for (const inspect::Comparison::Target& target : comparison.targets) {
    result["targets"].emplace_back(describeCauseCounts(target.causeCounts))["name"] = target.name;
  }
  for (const inspect::UnexplainedPixel& pixel : comparison.examples)
    result["examples"].push_back(describeUnexplainedPixel(pixel));
  for (const inspect::Rgba color : inspect::kCauseColors) result["legend"].push_back(toCssColor(color));
  if (call.request.value("includeImages", false)) addDifferenceImages(call, frame, comparison, result);
  result["diagnostics"] = toJson(call.diagnostics);
  return result;
}

const HandlerRegistration kCompare("compare", handleCompare);

}  // namespace
}  // namespace fragscope::bindings
