#include "inspect/driver_calibration.h"

#include <cassert>
#include <cmath>

#include "hlsl/compiler.h"
#include "inspect/buffer_views.h"
#include "inspect/tracing.h"

namespace fragscope::inspect {
namespace {

// A power of two, so that positions reach the rasterizer without rounding.
constexpr int kTargetSize = 16;
constexpr int kCellSize = 4;
constexpr int kMinSubpixelBits = 4;
constexpr int kMaxSubpixelBits = 8;

// Red is coverage. Green shows which row of its quad a pixel takes derivatives from. Blue shows whether vertex
// snapping has shifted the varyings.
constexpr std::string_view kCalibrationShader = R"(
float4 vert(float4 position : POSITION, out float x : TEXCOORD0) : SV_POSITION {
  x = (position.x + 1) * 8;
  return position;
}
float4 frag(float4 pixel : SV_POSITION, float x : TEXCOORD0) : SV_Target {
  return float4(1, ddx(pixel.x * floor(pixel.y)) * 8 / 255, abs(x - pixel.x) > 1.0 / 2048, 1);
}
)";

// Builds squares whose edges lie on pixel centers, or 0.75 / 2^k pixels to either side. Snapping moves an edge onto the
// centers when k exceeds the subpixel bits, and the fill rule then decides coverage. Depth increases with x.
std::shared_ptr<const Mesh> makeCalibrationMesh() {
  // With b subpixel bits the inset is 0.75 × 2^(b - k) grid steps, which rounds to 0 exactly when k > b.
  std::vector<float> insets{0};
  for (int k = kMinSubpixelBits; k <= kMaxSubpixelBits + 1; ++k) {
    insets.insert(insets.end(), {std::ldexp(0.75F, -k), std::ldexp(-0.75F, -k)});
  }
  auto mesh = std::make_shared<Mesh>();
  VertexStream& positions = mesh->getStream(Attribute::Position);
  positions.componentCount = 3;
  for (int cell = 0; const float inset : insets) {
    const auto toClipSpace = [&](int cellIndex, bool isFarEdge) {
      return (static_cast<float>(cellIndex * kCellSize) + (isFarEdge ? 2.5F - inset : 0.5F + inset)) * 2 / kTargetSize -
             1;
    };
    for (const int corner : {0, 2, 1, 1, 2, 3}) {
      positions.values.insert(positions.values.end(),
                              {toClipSpace(cell % (kTargetSize / kCellSize), corner & 1),
                               toClipSpace(cell / (kTargetSize / kCellSize), corner & 2), (corner & 1) / 2.0F});
      mesh->indices.push_back(mesh->vertexCount++);
    }
    ++cell;
  }
  return mesh;
}

frame::Frame makeCalibrationFrame(Diagnostics& diagnostics) {
  const frame::RenderTarget target{.colors = {0}};
  frame::Draw draw{.target = target, .viewport = {0, 0, kTargetSize, kTargetSize}};
  draw.program = hlsl::compile({.sources = {{.text = std::string(kCalibrationShader)}}}, "vert", "frag", diagnostics);
  assert(draw.program && "the calibration shader must compile");
  draw.mesh = makeCalibrationMesh();
  draw.indexCount = draw.mesh->vertexCount;
  draw.uniforms.resize(draw.program->uniformDwordCount);
  frame::Draw multisampled = draw;
  multisampled.target = {{2}, 1};
  return {.surfaces = {{"calibration", PixelFormat::Rgba8, kTargetSize, kTargetSize},
                       {"calibration depth (MSAA)", PixelFormat::DepthStencil, kTargetSize, kTargetSize, 4},
                       {"calibration (MSAA)", PixelFormat::Rgba8, kTargetSize, kTargetSize, 4}},
          .commands = {frame::Clear{target}, draw, frame::Clear{multisampled.target}, multisampled},
          .color = 0,
          .depth = 1};
}

// Returns the depth of sample 0 of pixel (1, 1), the center of the first square.
float readSampleDepth(frame::Backend& backend, const frame::Frame& calibration) {
  return readDepths(extractPixel(backend.readSurface(calibration.depth), 1, 1))[0];
}

size_t countMismatches(const Image& a, const Image& b) {
  size_t mismatchCount = 0;
  assert(a.bytes.size() == b.bytes.size() && "the images must have the same size");
  for (size_t i = 0; i < a.bytes.size(); ++i) mismatchCount += a.bytes[i] != b.bytes[i];
  return mismatchCount;
}

}  // namespace

raster::RasterizationRules calibrateDriver(frame::Backend& gpu, raster::CpuBackend& cpu, Diagnostics& diagnostics) {
  static const frame::Frame calibration = makeCalibrationFrame(diagnostics);
  gpu.renderFrame(calibration, diagnostics);
  const Image measured = gpu.readSurface(calibration.color);

  const ScopedOptions scope(cpu);
  raster::RasterizationRules best;
  size_t minMismatchCount = SIZE_MAX;
  for (int bits = kMaxSubpixelBits; bits >= kMinSubpixelBits; --bits) {
    for (int flags = 0; flags < 16 && minMismatchCount > 0; ++flags) {
      cpu.options.rules = {.subpixelBits = bits,
                           .includesRightEdges = (flags & 4) != 0,
                           .includesBottomEdges = (flags & 2) != 0,
                           .fineDerivatives = (flags & 1) != 0,
                           .interpolatesUnsnapped = flags >= 8};
      cpu.renderFrame(calibration, diagnostics);
      const size_t mismatchCount = countMismatches(measured, cpu.readSurface(calibration.color));
      if (mismatchCount < minMismatchCount) best = cpu.options.rules;
      minMismatchCount = std::min(minMismatchCount, mismatchCount);
    }
  }
  // Depth increases by 1/8 per pixel, and sample 0 mirrored in x lies 1/4 pixel to its right: 1/8 × 1/4 = 1/32.
  constexpr float kMirroredDepthChange = 1.0F / 32;
  best.mirrorsSampleDepth = std::abs(readSampleDepth(gpu, calibration) - readSampleDepth(cpu, calibration) -
                                     kMirroredDepthChange) < kMirroredDepthChange / 8;
  return best;
}

std::string formatFillRule(const raster::RasterizationRules& rules) {
  return std::string(rules.includesBottomEdges ? "bottom" : "top") + (rules.includesRightEdges ? "-right" : "-left");
}

}  // namespace fragscope::inspect
