// Kernel keys: all the state that generated code depends on. Keys have no padding or floats, and are compared bytewise.
#pragma once

#include <array>
#include <cstdint>
#include <variant>

#include "core/render_state.h"
#include "core/texture.h"
#include "jit/abi.h"

namespace fragscope::jit {

struct SamplerKey {
  TexelLayout layout = TexelLayout::Rgba8;
  Filter filter = Filter::Point;
  Wrap wrap = Wrap::Repeat;
  bool mipmapped = false;
};
using SamplerKeys = std::array<SamplerKey, kMaxTextureSlots>;

// The depth and stencil state of one face. The default passes every fragment and writes nothing.
struct DepthStencilKey {
  CompareFunction zTest = CompareFunction::Always;
  bool zWrite = false;
  StencilFace stencil;

  // Returns whether any stencil operation is other than Keep.
  bool writesStencil() const { return stencil != StencilFace{stencil.compare}; }
  bool writesDepthOrStencil() const { return zWrite || writesStencil(); }
  bool operator==(const DepthStencilKey&) const = default;
};

// run(table, workspace, firstVertex, endVertex, Vertex* output)
struct VertexKernelKey {
  SamplerKeys samplers{};
  std::array<uint8_t, kAttributeCount> componentCounts{};
  // Texture sampling reads DrawInputs::perturbation.
  bool perturbed = false;
};

// run(table, workspace, Interpolants*, Quad* queueEnd) rasterizes Workspace::edges and returns the new `queueEnd`.
struct CoverageKernelKey {
  DepthStencilKey test;
  uint8_t sampleCount = 1;
  bool queuesQuads = true;
  // Stores the triangle in Workspace::visibilityBuffer for each pixel that passes.
  bool writesVisibility = false;
  bool scissored = false;
  // Trivial accept: every quad of the spans is entirely inside the triangle.
  bool skipsEdgeTests = false;
  bool perturbed = false;
};

struct BlendKey {
  bool enabled = false;
  BlendEquation color;
  BlendEquation alpha;
  uint8_t colorMask = 15;
};

// run(table, workspace, Quad* first, Quad* end); the range must not be empty.
struct FragmentKernelKey {
  SamplerKeys samplers{};
  // The depth and stencil tests that run after the shader.
  DepthStencilKey lateTest;
  BlendKey blend;
  std::array<PixelFormat, kMaxColorTargets> formats{};
  uint8_t targetCount = 0;
  uint8_t sampleCount = 1;
  bool hasDepth = false;
  bool alphaToCoverage = false;
  // Quad merging: each lane shades its own triangle, taken from Workspace::visibilityBuffer.
  bool mergesQuads = false;
  // Reads DrawInputs::perturbation.
  bool perturbed = false;
  // Ddx is computed for each row of a quad, and Ddy for each column.
  bool fineDerivatives = false;
  // Requests loop fission (jit/loop_fission.h).
  bool usesLoopFission = false;
  // Writes a QuadTrace for each sample, with the colors of target 0.
  bool traced = false;
};

using KernelKey = std::variant<VertexKernelKey, CoverageKernelKey, FragmentKernelKey>;

}  // namespace fragscope::jit
