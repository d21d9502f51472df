// The fragment kernel: for each queued quad, interpolates the inputs, runs the fragment shader and the late depth and
// stencil tests, and blends.
#include <cassert>
#include <cstddef>

#include "jit/blend.h"
#include "jit/depth_stencil.h"
#include "jit/generators.h"
#include "jit/loop_fission.h"
#include "jit/perturbation.h"
#include "jit/quad_tables.h"
#include "jit/shader_emitter.h"

namespace fragscope::jit {
namespace {

// Quad::byteOffset is (row * 32 + column) * 16. This masks out column * 16, and after a shift by 5, row * 16.
constexpr int32_t kColumnByteMask = (kQuadsPerTileRow - 1) * kQuadBytes;
constexpr auto kDepthScale = static_cast<float>(kMaxDepthValue);

class QuadEmitter {
 public:
  QuadEmitter(const ir::Program& program, const FragmentKernelKey& key, Scalar quad)
      : program_(program),
        key_(key),
        quad_(quad),
        byteOffset_(loadUint16(quad, offsetof(Quad, byteOffset))),
        coverageBits_(loadUint16(quad, offsetof(Quad, coverageMask))),
        x_(loadPixelX(byteOffset_ & kColumnByteMask)),
        y_(loadPixelY((byteOffset_ >> 5) & kColumnByteMask)),
        interpolants_(loadInterpolantsPointer()) {}

  void emit() const {
    Int4 activeLaneMask = 0;
    for (int sample = 0; sample < key_.sampleCount; ++sample) activeLaneMask = activeLaneMask | getCoverageMask(sample);
    std::optional<Label> exitLabel;
    if (program_.hasDiscard && !key_.traced) exitLabel = beginBlock();
    const ShaderOutputs outputs =
        emitShader({.program = program_,
                    .function = program_.fragment,
                    .samplers = key_.samplers,
                    .emitInput = [this](uint32_t slot, QuadPosition position) { return emitInput(slot, position); },
                    .activeLaneMask = activeLaneMask,
                    .allDiscardedLabel = exitLabel,
                    .mergesQuads = key_.mergesQuads,
                    .fineDerivatives = key_.fineDerivatives,
                    .perturbed = key_.perturbed});
    for (int sample = 0; sample < key_.sampleCount; ++sample) emitOutputMerger(outputs, sample);
    if (exitLabel) endScope();
  }

 private:
  Int4 getCoverageMask(int sample) const {
    return expandBitmask(key_.sampleCount == 1 ? coverageBits_ : (coverageBits_ >> 4 * sample) & 15);
  }

  StructPointer loadInterpolantsPointer() const {
    if (!key_.mergesQuads) return StructPointer(loadScalar(quad_, offsetof(Quad, interpolants)));
    // The visibility buffer entry of an uncovered lane may be stale or belong to another draw.
    return StructPointer(select(getCoverageMask(0),
                                loadVector(getWorkspace() + byteOffset_, offsetof(Workspace, visibilityBuffer)),
                                loadSplat(quad_, offsetof(Quad, interpolants))));
  }

  NodeRef emitInput(uint32_t slot, QuadPosition position) const {
    const auto selectPosition = [&](Float4 pixels) {
      const auto lane = static_cast<uint8_t>(static_cast<int>(position) - static_cast<int>(QuadPosition::Origin));
      return position == QuadPosition::Current ? pixels
                                               : Float4(shuffleI32x4(pixels, pixels, {lane, lane, lane, lane}));
    };
    const Float4 x = selectPosition(x_);
    const Float4 y = selectPosition(y_);
    const auto interpolatePlane = [&](uint32_t offset) { return evaluatePlane(interpolants_, offset, x, y); };
    const Float4 inverseW = interpolatePlane(offsetof(Interpolants, inverseW));
    switch (slot) {
      case ir::slot::kPosition: return x + Float4(loadSplat(getWorkspace(), offsetof(Workspace, originX)));
      case ir::slot::kPosition + 1: return y + Float4(loadSplat(getWorkspace(), offsetof(Workspace, originY)));
      case ir::slot::kPosition + 2: return interpolatePlane(offsetof(Interpolants, depth)) / kDepthScale;
      case ir::slot::kPosition + 3: return inverseW;
      case ir::slot::kFrontFacing:
        return interpolants_.loadInt(offsetof(Interpolants, depth) + offsetof(PlaneEquation, frontFacingMask));
      default: break;
    }

    const uint32_t varying = slot - ir::slot::kFirstVarying;
    assert(slot >= ir::slot::kFirstVarying && varying < program_.varyings.size() &&
           "the input must have a VaryingGroup");
    const auto loadCoefficient = [&](uint32_t fieldOffset) {
      return interpolants_.loadFloat(sizeof(Interpolants) + varying / 4 * sizeof(VaryingGroup) + fieldOffset +
                                     varying % 4 * 4);
    };
    const Float4 base = loadCoefficient(offsetof(VaryingGroup, base));
    if (program_.varyings[varying] == ir::Interpolation::Flat) return base;
    // In this form, a varying that is equal at all three vertices is interpolated exactly.
    const Float4 w = 1.0F / inverseW;
    return base + (interpolatePlane(offsetof(Interpolants, barycentric1)) * w *
                       loadCoefficient(offsetof(VaryingGroup, delta1)) +
                   interpolatePlane(offsetof(Interpolants, barycentric2)) * w *
                       loadCoefficient(offsetof(VaryingGroup, delta2)));
  }

  static Color getOutputColor(const ShaderOutputs& outputs, int target) {
    return {outputs[4 * target], outputs[4 * target + 1], outputs[4 * target + 2], outputs[4 * target + 3]};
  }

  Float4 computeOutputDepth(const ShaderOutputs& outputs) const {
    const Float4 depth = outputs[ir::slot::kDepth] * kDepthScale;
    return key_.perturbed ? depth + loadPerturbation(offsetof(KernelPerturbation, depthBias)) : depth;
  }

  // Alpha to coverage: `sample` is covered if alpha exceeds the returned threshold.
  Float4 computeAlphaThreshold(int sample) const {
    if (!key_.perturbed) return (static_cast<float>(sample) + 0.5F) / static_cast<float>(key_.sampleCount);
    const Int4 rank = (Int4(sample) - Int4(loadPerturbation(offsetof(KernelPerturbation, alphaToCoverageRotation)))) &
                      (key_.sampleCount - 1);
    const Float4 bias = applySeededSign(loadPerturbation(offsetof(KernelPerturbation, alphaToCoverageBias)),
                                        evaluatePlane(interpolants_, offsetof(Interpolants, depth), x_, y_));
    return (toFloat4(rank) + 0.5F - bias) * (1.0F / static_cast<float>(key_.sampleCount));
  }

  void emitOutputMerger(const ShaderOutputs& outputs, int sample) const {
    Int4 liveMask = outputs.liveMask;
    if (key_.alphaToCoverage) liveMask = liveMask & (computeAlphaThreshold(sample) < outputs[3]);
    const Int4 depth = quantizeDepth(
        program_.writesDepth ? computeOutputDepth(outputs)
                             : interpolateSampleDepth(interpolants_, x_, y_, key_.sampleCount, sample, key_.perturbed));
    const DepthStencilResult test = emitDepthStencilTest(
        key_.lateTest, key_.perturbed, getCoverageMask(sample) & liveMask, depth,
        loadScalar(getWorkspace(), offsetof(Workspace, depthTile)) + byteOffset_, sample * kPlaneBytes);
    const Color zero{0.0F, 0.0F, 0.0F, 0.0F};
    BlendResult firstTargetResult{zero, zero, zero, zero};
    for (int target = 0; target < key_.targetCount; ++target) {
      BlendKey blend = key_.blend;
      if (target >= static_cast<int>(program_.colorOutputCount)) blend.colorMask = 0;
      const BlendResult result =
          emitBlend(blend, key_.formats[target], key_.perturbed, getOutputColor(outputs, target), test.passed,
                    loadScalar(getWorkspace(), offsetof(Workspace, colorTiles) + 4 * target), byteOffset_, sample);
      if (target == 0) firstTargetResult = result;
    }
    if (key_.traced) emitTrace(sample, liveMask, depth, test, getOutputColor(outputs, 0), firstTargetResult);
  }

  void emitTrace(int sample, Int4 liveMask, Int4 depth, const DepthStencilResult& test, const Color& output,
                 const BlendResult& blend) const {
    const Scalar trace =
        loadScalar(getWorkspace(), offsetof(Workspace, traces)) +
        (quad_ - getArgument(0)) * static_cast<int32_t>(key_.sampleCount * sizeof(QuadTrace) / sizeof(Quad));
    uint32_t offset = sample * sizeof(QuadTrace);
    const auto append = [&](NodeRef value) {
      storeVector(trace, offset, value);
      offset += 16;
    };
    const Int4 depthBufferMask = key_.hasDepth ? -1 : 0;
    // The order must match the fields of QuadTrace.
    for (const Int4 lanes : {liveMask, test.stencilPassed, test.depthPassed, depth, test.before & depthBufferMask,
                             test.after & depthBufferMask})
      append(lanes);
    for (const Color& color : {output, blend.before, blend.after, blend.sourceFactor, blend.destinationFactor}) {
      for (const Float4 channel : color) append(channel);
    }
    assert(offset == (sample + 1) * sizeof(QuadTrace) && "the stores must fill one QuadTrace");
  }

  const ir::Program& program_;
  const FragmentKernelKey& key_;
  Scalar quad_;
  Scalar byteOffset_;
  Scalar coverageBits_;
  // Each lane's pixel within the tile.
  Float4 x_;
  Float4 y_;
  StructPointer interpolants_;
};

}  // namespace

void emitFragmentKernel(const ir::Program& program, const FragmentKernelKey& key) {
  assert(key.targetCount <= kMaxColorTargets && "targets must index Workspace::colorTiles");
  assert((key.hasDepth || key.lateTest == DepthStencilKey{}) && "the late tests need a depth tile");
  assert((!key.mergesQuads || (key.sampleCount == 1 && !key.fineDerivatives)) &&
         "merged quads have one sample per pixel and no neighboring lanes");
  assert((!key.usesLoopFission || getLocalArrayBytes(program.fragment) == 0) &&
         "the quads of a group would share the local arrays");
  const auto shadeQuad = [&](Scalar quad) { QuadEmitter(program, key, quad).emit(); };
  if (key.usesLoopFission) {
    emitFissionedLoop(getArgument(0), getArgument(1), shadeQuad);
  } else {
    emitForLoop(getArgument(0), getArgument(1), static_cast<int32_t>(sizeof(Quad)), shadeQuad);
  }
  emitReturn(0);
}

}  // namespace fragscope::jit
