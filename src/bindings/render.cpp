// The `render` request: executes a frame on either back end, and returns raw buffers or display images.
#include <emscripten.h>

#include <algorithm>
#include <cassert>

#include "bindings/enumerations.h"
#include "bindings/inspect_json.h"
#include "inspect/counters.h"
#include "inspect/tracing.h"
#include "webgl/gpu_backend.h"

namespace fragscope::bindings {
namespace {

// Returns the indices into `names` of the strings in the request's optional array `key`, as a bit mask.
uint32_t readEnumMask(const Call& call, const char* key, std::span<const std::string_view> names) {
  uint32_t mask = 0;
  if (!call.request.contains(key)) return mask;
  for (const Json& name : call.request.at(key).get_ref<const Json::array_t&>())
    mask |= 1U << parseEnumIndex(name, key, names);
  return mask;
}

template <typename Enum>
bool isInMask(uint32_t mask, Enum value) {
  return (mask >> std::to_underlying(value) & 1) != 0;
}

bool readsTime(const frame::Command& command) {
  constexpr auto kTimeUniforms = std::to_array<std::string_view>({"_Time", "_SinTime", "_CosTime"});
  const auto* draw = std::get_if<frame::Draw>(&command);
  return draw != nullptr && std::ranges::any_of(draw->program->uniforms, [&](const ir::Uniform& uniform) {
           return std::ranges::contains(kTimeUniforms, uniform.name);
         });
}

bool isAnimated(const scene::Scene& scene, const frame::Frame& frame) {
  const auto hasAnimation = [](const auto& node) { return !node.animation.tracks.empty(); };
  return hasAnimation(scene.camera) || std::ranges::any_of(scene.cameras, hasAnimation) ||
         std::ranges::any_of(scene.lights, hasAnimation) || std::ranges::any_of(scene.materials, hasAnimation) ||
         std::ranges::any_of(scene.objects, hasAnimation) || std::ranges::any_of(frame.commands, readsTime);
}

Json listDraws(const frame::Frame& frame) {
  Json draws = Json::array();
  const std::vector<bool> isMainCameraDraw = inspect::findMainDraws(frame);
  for (size_t command = 0; command < isMainCameraDraw.size(); ++command) {
    if (!isMainCameraDraw[command]) continue;
    const frame::DrawLabel& label = inspect::getDraw(frame, command).label;
    draws.push_back({{"command", command}, {"object", label.object}, {"pass", label.pass}});
  }
  return draws;
}

// Reads an RGBA8 surface top-down in one parallel pass, avoiding the clear, copy and vertical flip of an Image.
Json attachCpuColor(Call& call, const frame::Frame& frame, frame::SurfaceId surface) {
  assert(getBytesPerPixel(frame.surfaces[surface].format) == 4);
  const size_t byteCount = size_t{4} * frame.surfaces[surface].width * frame.surfaces[surface].height;
  const std::shared_ptr<uint8_t[]> bytes = std::make_unique_for_overwrite<uint8_t[]>(byteCount);
  getCpuBackend().readTopDown(surface, bytes.get());
  return call.attach({"Uint8Array", std::as_bytes(std::span(bytes.get(), byteCount)), bytes});
}

// Reads each surface at most once, and only if the request needs it.
void addBuffers(Call& call, const frame::Frame& frame, frame::Backend& backend, Json& result) {
  std::optional<Image> colorImage;
  std::optional<Image> depthImage;
  const auto readColor = [&]() -> const Image& {
    return colorImage ? *colorImage : colorImage.emplace(backend.readSurface(frame.color));
  };
  const auto readDepth = [&]() -> const Image& {
    return depthImage ? *depthImage : depthImage.emplace(backend.readSurface(frame.depth));
  };
  const uint32_t bufferMask = readEnumMask(call, "buffers", kRawBufferNames);
  const uint32_t viewMask = readEnumMask(call, "views", kViewKindNames);
  if (isInMask(bufferMask, RawBuffer::Color)) {
    const bool isCpuRgba8 = &backend == &getCpuBackend() && getBytesPerPixel(frame.surfaces[frame.color].format) == 4;
    result["color"] =
        isCpuRgba8 ? attachCpuColor(call, frame, frame.color) : call.attachBytes(inspect::readColors(readColor()));
  }
  if (isInMask(bufferMask, RawBuffer::Depth)) result["depth"] = call.attachFloats(inspect::readDepths(readDepth()));
  if (isInMask(bufferMask, RawBuffer::Stencil))
    result["stencil"] = call.attachBytes(inspect::readStencilValues(readDepth()));
  Json& views = result["views"] = Json::object();
  if (isInMask(viewMask, ViewKind::Color)) views["color"] = call.attachImage(inspect::makeColorView(readColor()).image);
  if (isInMask(viewMask, ViewKind::Alpha)) views["alpha"] = call.attachImage(inspect::makeAlphaView(readColor()).image);
  if (isInMask(viewMask, ViewKind::Depth))
    views["depth"] = call.attachImage(inspect::makeDepthView(readDepth(), frame).image);
  if (isInMask(viewMask, ViewKind::Stencil))
    views["stencil"] = call.attachImage(inspect::makeStencilView(readDepth()).image);
  if (isInMask(viewMask, ViewKind::Overdraw)) {
    // This replaces the CPU back end's surfaces, so it follows every read.
    const frame::Surface& colorSurface = frame.surfaces[frame.color];
    const std::vector<uint32_t> overdrawCounts =
        inspect::countOverdraw(frame, getCpuBackend(), call.diagnostics, frame.commands.size());
    views["overdraw"] =
        call.attachImage(inspect::makeOverdrawView(overdrawCounts, colorSurface.width, colorSurface.height).image);
  }
}

Json handleRender(Call& call) {
  const frame::Frame& frame = call.planFrame();
  const LimitedFrame limited(call, frame);
  frame::Backend& backend = selectBackend(call, frame);
  const bool isGpu = &backend != &getCpuBackend();
  const frame::Surface& colorSurface = frame.surfaces[frame.color];
  Json result{{"width", colorSurface.width},
              {"height", colorSurface.height},
              {"backend", kBackendChoiceNames[std::to_underlying(isGpu ? BackendChoice::Gpu : BackendChoice::Cpu)]},
              {"commandCount", frame.commands.size()},
              {"animated", isAnimated(call.requireScene(), frame)}};

  const double startMilliseconds = emscripten_get_now();
  const bool collectsStats = call.request.value("stats", false);
  if (collectsStats)
    result["stats"] =
        toJson(inspect::computeStats(frame, inspect::countFrameWork(frame, getCpuBackend(), call.diagnostics)));
  // Collecting statistics has already executed the entire frame on the CPU.
  if (!collectsStats || isGpu || &limited.get() != &frame) backend.renderFrame(limited.get(), call.diagnostics);
  if (isGpu) static_cast<webgl::GpuBackend&>(backend).finish();
  result["milliseconds"] = emscripten_get_now() - startMilliseconds;

  addBuffers(call, limited.get(), backend, result);
  if (call.request.value("listDraws", false)) result["draws"] = listDraws(frame);
  result["diagnostics"] = toJson(call.diagnostics);
  return result;
}

const HandlerRegistration kRender("render", handleRender);

}  // namespace
}  // namespace fragscope::bindings
