#include "raster/draw_item.h"

#include <algorithm>
#include <cassert>

#include "jit/shader_emitter.h"

namespace fragscope::raster {
namespace {

// Compiling a quad-merging kernel is worthwhile for many small triangles, whose quads are often partially covered. Mean
// areas are those of the bounding boxes, in pixels.
constexpr uint32_t kMinTrianglesForQuadMerging = 200;
constexpr uint64_t kMaxMeanAreaForQuadMerging = 600;
// Smaller triangles are rasterized as quickly as the hierarchical Z test would run.
constexpr uint64_t kMinMeanAreaForHiZ = 128;
constexpr uint64_t kMinMeanAreaForFullTile = jit::kTileSize * jit::kTileSize;

// Returns the read-only part of `test` that can reject fragments early when the full test runs late. Queued fragments
// have not written depth or stencil yet, so a rejection must be valid whatever they write.
jit::DepthStencilKey makeEarlyRejectionKey(const jit::DepthStencilKey& test, bool shaderWritesDepth) {
  if (test.writesStencil()) return {};
  const bool canRejectByDepth = !shaderWritesDepth && !(test.zWrite && test.zTest == CompareFunction::NotEqual);
  return {canRejectByDepth ? test.zTest : CompareFunction::Always, false, test.stencil};
}

// Returns whether `bounds` splits a quad inside the target, which needs a per-pixel scissor test. Pixels of a quad that
// lie beyond the target's edge are tile padding, and need none.
bool splitsQuads(const PixelBox& bounds, const FramebufferLayout& target) {
  return bounds.left % 2 != 0 || bounds.bottom % 2 != 0 || (bounds.right % 2 == 0 && bounds.right + 1 < target.width) ||
         (bounds.top % 2 == 0 && bounds.top + 1 < target.height);
}

}  // namespace

BoundKernel KernelSelector::bindKernel(jit::Kernel& kernel, const DrawItem& item) {
  void* const table = tables_.allocate(kernel.module().tableBytes);
  kernel.prepare(table, item.inputs);
  return {&kernel, table};
}

void KernelSelector::selectVertexKernel(DrawItem& item) {
  jit::VertexKernelKey key{item.samplers};
  for (int attribute = 0; attribute < kAttributeCount; ++attribute) {
    key.componentCounts[attribute] = item.draw->mesh->streams[attribute].componentCount;
  }
  key.perturbed = item.inputs.perturbation != jit::KernelPerturbation{} &&
                  std::ranges::contains(item.draw->program->vertex.code, ir::Op::SampleLevel, &ir::Instruction::op);
  item.vertexKernel = bindKernel(kernels_.get(*item.draw->program, key), item);
}

jit::DepthStencilKey KernelSelector::makeDepthStencilKey(const RenderState& state, bool isFrontFacing) const {
  if (!target_.hasDepth) return {};
  return {state.zTest, state.zWrite, isFrontFacing ? state.stencil.front : state.stencil.back};
}

void KernelSelector::selectCoverageFastPaths(DrawItem& item, jit::CoverageKernelKey key) {
  const bool isEligible = key.sampleCount == 1 && !key.perturbed && key.test.stencil == StencilFace{} &&
                          item.coverageKernels[0].kernel == item.coverageKernels[1].kernel;
  if (!isEligible || item.binnedAreaPixels < kMinMeanAreaForHiZ * item.binnedCount) return;
  if (key.test.zTest != CompareFunction::Always && !isLessCompare(key.test.zTest)) return;
  item.testsHiZ = isLessCompare(key.test.zTest);
  item.updatesHiZ = item.testsHiZ && key.test.zWrite;
  key.test.zTest = CompareFunction::Always;
  item.depthAcceptKernel = item.testsHiZ ? bindKernel(kernels_.get(key), item) : item.coverageKernels[0];
  key.skipsEdgeTests = true;
  if (item.binnedAreaPixels >= kMinMeanAreaForFullTile * item.binnedCount)
    item.fullTileKernel = bindKernel(kernels_.get(key), item);
}

void KernelSelector::selectPixelKernels(DrawItem& item) {
  const ir::Program& program = *item.draw->program;
  const RenderState& state = item.draw->state;
  const bool traced = options_.observer != nullptr;
  const bool isReferencePath = traced || options_.disableFastPaths;
  const bool perturbed = item.inputs.perturbation != jit::KernelPerturbation{};
  const bool alphaToCoverage = state.alphaToMask && target_.sampleCount > 1;
  const bool shaderAffectsTests = program.hasDiscard || alphaToCoverage || program.writesDepth;
  const bool writesColor = state.colorMask != 0 && program.colorOutputCount > 0 && !target_.formats.empty();
  const bool replacesColor =
      !state.blend && state.colorMask == 15 && program.colorOutputCount >= target_.formats.size();

  item.shadingMode = ShadingMode::Immediate;
  if (!isReferencePath && !shaderAffectsTests && !writesColor) {
    item.shadingMode = ShadingMode::None;
  } else if (!isReferencePath && !shaderAffectsTests && replacesColor && target_.sampleCount == 1 && target_.hasDepth) {
    item.shadingMode = ShadingMode::Deferred;
  }

  jit::CoverageKernelKey coverageKey{.sampleCount = static_cast<uint8_t>(target_.sampleCount),
                                     .queuesQuads = item.shadingMode != ShadingMode::None,
                                     .writesVisibility = item.shadingMode == ShadingMode::Deferred,
                                     .scissored = splitsQuads(item.bounds, target_),
                                     .perturbed = perturbed};
  jit::FragmentKernelKey fragmentKey{
      .samplers = item.samplers,
      .blend = {.colorMask = state.colorMask},
      .targetCount = static_cast<uint8_t>(target_.formats.size()),
      .sampleCount = coverageKey.sampleCount,
      .hasDepth = target_.hasDepth,
      .alphaToCoverage = alphaToCoverage,
      .perturbed = perturbed,
      .fineDerivatives = options_.rules.fineDerivatives,
      // Loop fission would need a copy of the shader's local arrays per quad.
      .usesLoopFission = !isReferencePath && jit::getLocalArrayBytes(program.fragment) == 0,
      .traced = traced};
  if (state.blend) fragmentKey.blend = {true, state.colorBlend, state.alphaBlend, state.colorMask};
  assert(target_.formats.size() <= fragmentKey.formats.size() && "too many color attachments");
  std::ranges::copy(target_.formats, fragmentKey.formats.begin());

  for (const bool isFrontFacing : {false, true}) {
    const jit::DepthStencilKey test = makeDepthStencilKey(state, isFrontFacing);
    if (isFrontFacing && test == makeDepthStencilKey(state, false)) {
      item.coverageKernels[1] = item.coverageKernels[0];
      item.fragmentKernels[1] = item.fragmentKernels[0];
      item.earlyTestModes[1] = item.earlyTestModes[0];
      break;
    }
    const bool testsLate =
        isReferencePath || program.writesDepth || (shaderAffectsTests && test.writesDepthOrStencil());
    coverageKey.test = isReferencePath ? jit::DepthStencilKey{}
                       : testsLate     ? makeEarlyRejectionKey(test, program.writesDepth)
                                       : test;
    fragmentKey.lateTest = testsLate ? test : jit::DepthStencilKey{};
    if (coverageKey.test != jit::DepthStencilKey{})
      item.earlyTestModes[isFrontFacing] = testsLate ? EarlyTestMode::RejectOnly : EarlyTestMode::Full;
    item.coverageKernels[isFrontFacing] = bindKernel(kernels_.get(coverageKey), item);
    if (coverageKey.queuesQuads)
      item.fragmentKernels[isFrontFacing] = bindKernel(*kernels_.get(program, fragmentKey), item);
  }

  if (!isReferencePath) selectCoverageFastPaths(item, coverageKey);
  if (item.shadingMode == ShadingMode::Deferred && !fragmentKey.fineDerivatives &&
      item.binnedCount >= kMinTrianglesForQuadMerging &&
      item.binnedAreaPixels < kMaxMeanAreaForQuadMerging * item.binnedCount) {
    fragmentKey.mergesQuads = true;
    if (jit::Kernel* const mergedKernel = kernels_.get(program, fragmentKey))
      item.mergedQuadKernel = bindKernel(*mergedKernel, item);
  }
}

}  // namespace fragscope::raster
