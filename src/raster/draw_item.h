// One instance of a draw, and the selection of its kernels.
#pragma once

#include <array>
#include <cassert>

#include "frame/frame.h"
#include "jit/kernel.h"
#include "raster/counters.h"
#include "raster/memory.h"
#include "raster/options.h"

namespace fragscope::raster {

struct DrawItem;

// Per-thread state for kernel calls.
struct ThreadContext {
  int index = 0;
  jit::Workspace workspace;
  // Backs Workspace::localArrays.
  Buffer localArrays;
  // The item whose shader exceeded the loop budget on this thread, or null.
  const DrawItem* overBudgetItem = nullptr;
  Counters counters;
};

// A kernel and its constant table, prepared for one draw item.
struct BoundKernel {
  jit::Kernel* kernel = nullptr;
  const void* table = nullptr;

  explicit operator bool() const { return kernel != nullptr; }

  // Calls the kernel on the calling thread, whose context is `thread`. jit/keys.h lists the `arguments`.
  template <typename... Arguments>
  uintptr_t run(ThreadContext& thread, Arguments... arguments) const {
    assert(kernel != nullptr && "the kernel must be bound");
    // A C-style cast, because the arguments are both pointers and integers.
    const std::array<uintptr_t, 3> values{(uintptr_t)arguments...};
    return kernel->getRunFunction(thread.index)(table, &thread.workspace, values[0], values[1], values[2]);
  }
};

// A rectangle of pixels with inclusive bounds. The default is empty.
struct PixelBox {
  int16_t left = 0;
  int16_t bottom = 0;
  int16_t right = -1;
  int16_t top = -1;

  bool operator==(const PixelBox&) const = default;
  bool isEmpty() const { return right < left || top < bottom; }
  // Returns the intersection, which may be empty.
  PixelBox intersect(const PixelBox& other) const {
    return {std::max(left, other.left), std::max(bottom, other.bottom), std::min(right, other.right),
            std::min(top, other.top)};
  }
};

// Returns whether `test` is Less or LEqual, under which depth writes only decrease the stored depth.
inline bool isLessCompare(CompareFunction test) {
  return test == CompareFunction::Less || test == CompareFunction::LEqual;
}

// The size and formats of a batch's attachments.
struct FramebufferLayout {
  int width = 0;
  int height = 0;
  int sampleCount = 1;
  bool hasDepth = false;
  std::vector<PixelFormat> formats;
};

enum class ShadingMode : uint8_t {
  // No fragment shader runs: only depth and stencil are written.
  None,
  // Quads are shaded in submission order, soon after they pass the early tests.
  Immediate,
  // The draw overwrites the color, so the visibility buffer is resolved first and only visible pixels are shaded.
  Deferred
};

// How much of the depth and stencil tests the coverage kernel runs.
enum class EarlyTestMode : uint8_t {
  None,
  // It only rejects fragments. The fragment kernel repeats the tests, and writes.
  RejectOnly,
  // It tests and writes.
  Full
};

struct DrawItem {
  const frame::Draw* draw = nullptr;
  size_t commandIndex = 0;
  uint32_t instanceIndex = 0;
  // The intersection of the target, viewport, scissor and Options::region.
  PixelBox bounds;
  jit::DrawInputs inputs;
  jit::SamplerKeys samplers{};

  // The vertex kernel, the half-open range of vertices that the draw references, and their output buffer and stride.
  BoundKernel vertexKernel;
  uint32_t firstVertex = 0;
  uint32_t endVertex = 0;
  uint32_t vertexBytes = 0;
  uint8_t* vertices = nullptr;

  // Results of binning: the number of triangles binned, and the total area of their bounding boxes.
  TriangleCounts counts;
  uint32_t binnedCount = 0;
  uint64_t binnedAreaPixels = 0;

  ShadingMode shadingMode = ShadingMode::None;
  // Indexed by face: 0 back, 1 front.
  std::array<BoundKernel, 2> coverageKernels;
  std::array<BoundKernel, 2> fragmentKernels;
  std::array<EarlyTestMode, 2> earlyTestModes{};
  // Optional: shades a quad whose pixels belong to different triangles.
  BoundKernel mergedQuadKernel;
  // Optional replacements for `coverageKernels`: one without the depth test, for triangles that are known to pass it,
  // and one that also omits the edge tests, for triangles that cover the entire tile.
  BoundKernel depthAcceptKernel;
  BoundKernel fullTileKernel;
  // Whether each triangle is tested against the hierarchical Z bounds; implies `depthAcceptKernel`.
  bool testsHiZ = false;
  // Whether `coverageKernels` also write depth, so that each triangle's bounds update those of the tile.
  bool updatesHiZ = false;
};

// Builds kernel keys from a draw's program and render state, and binds the kernels. Constant tables are allocated from
// `tables`.
class KernelSelector {
 public:
  KernelSelector(jit::KernelCache& kernels, Arena& tables, const Options& options, const FramebufferLayout& target)
      : kernels_(kernels), tables_(tables), options_(options), target_(target) {}

  // Sets `item.vertexKernel`. Throws jit::KernelLimitError.
  void selectVertexKernel(DrawItem& item);
  // Sets the shading mode and the coverage and fragment kernels of `item`. Call after binning, whose results it uses.
  // Throws jit::KernelLimitError.
  void selectPixelKernels(DrawItem& item);

 private:
  BoundKernel bindKernel(jit::Kernel& kernel, const DrawItem& item);
  void selectCoverageFastPaths(DrawItem& item, jit::CoverageKernelKey key);
  jit::DepthStencilKey makeDepthStencilKey(const RenderState& state, bool isFrontFacing) const;

  jit::KernelCache& kernels_;
  Arena& tables_;
  const Options& options_;
  const FramebufferLayout& target_;
};

}  // namespace fragscope::raster
