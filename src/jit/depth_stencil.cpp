#include "jit/depth_stencil.h"

#include <cstddef>

#include "jit/perturbation.h"

namespace fragscope::jit {
namespace {

// A depth-stencil pixel is D24S8: depth in bits 0-23, stencil in bits 24-31.
constexpr int kStencilShift = 24;

// Returns the lanes of `mask` for which `a function b` holds.
Int4 emitCompare(CompareFunction function, Int4 a, Int4 b, Int4 mask) {
  switch (function) {
    case CompareFunction::Never: return 0;
    case CompareFunction::Less: return mask & (a < b);
    case CompareFunction::Equal: return mask & equal(a, b);
    case CompareFunction::LEqual: return andNot(mask, b < a);
    case CompareFunction::Greater: return mask & (b < a);
    case CompareFunction::NotEqual: return andNot(mask, equal(a, b));
    case CompareFunction::GEqual: return andNot(mask, a < b);
    case CompareFunction::Always: break;
  }
  return mask;
}

Int4 loadDrawInput(uint32_t offset) { return loadSplat(getDrawInputs(), offset); }

// Returns `depthStencil` with `op` applied to its stencil bits. The depth bits of the result are undefined.
Int4 applyStencilOp(StencilOp op, Int4 depthStencil) {
  constexpr int32_t kOne = 1 << kStencilShift;
  switch (op) {
    case StencilOp::Zero: return 0;
    case StencilOp::Replace: return loadDrawInput(offsetof(DrawInputs, stencilRef)) << kStencilShift;
    case StencilOp::IncrSat: return min((depthStencil >> kStencilShift) + 1, 255) << kStencilShift;
    case StencilOp::DecrSat: return max((depthStencil >> kStencilShift) - 1, 0) << kStencilShift;
    case StencilOp::Invert: return ~depthStencil;
    case StencilOp::IncrWrap: return depthStencil + kOne;
    case StencilOp::DecrWrap: return depthStencil - kOne;
    case StencilOp::Keep: break;
  }
  return depthStencil;
}

}  // namespace

Float4 evaluatePlane(const StructPointer& interpolants, uint32_t planeOffset, Float4 x, Float4 y) {
  return interpolants.loadFloat(planeOffset + offsetof(PlaneEquation, origin)) +
         (x * interpolants.loadFloat(planeOffset + offsetof(PlaneEquation, dx)) +
          y * interpolants.loadFloat(planeOffset + offsetof(PlaneEquation, dy)));
}

Float4 interpolateSampleDepth(const StructPointer& interpolants, Float4 x, Float4 y, int sampleCount, int sample,
                              bool perturbed) {
  if (sampleCount > 1) {
    const float offsetX = static_cast<float>(getSampleOffset(sampleCount, sample)[0]) / 256;
    x = x + offsetX;
    if (perturbed) x = x - loadPerturbation(offsetof(KernelPerturbation, mirrorsSampleDepth)) * (2 * offsetX);
    y = y + static_cast<float>(getSampleOffset(sampleCount, sample)[1]) / 256;
  }
  return evaluatePlane(interpolants, offsetof(Interpolants, depth), x, y);
}

Int4 quantizeDepth(Float4 depth) {
  // Let B be the bits of 2^23, and d the clamped depth.
  //   d <  2^23: d + 2^23 has a ULP of 1, so bits(d + 2^23) = B + round(d).
  //   d >= 2^23: d itself has a ULP of 1, so bits(d) = B + d - 2^23.
  // Subtracting 2^23 from the first puts both in the form B - 2^23 + round(d). Outside its own range each is the
  // smaller of the two, so max selects the valid one.
  const Float4 clamped = clamp(depth, 0.0F, static_cast<float>(kMaxDepthValue));
  return max(Int4(clamped + 0x1p23F) - (1 << 23), Int4(clamped)) - (Int4(Float4(0x1p23F)) - (1 << 23));
}

DepthStencilResult emitDepthStencilTest(const DepthStencilKey& key, bool perturbed, Int4 coverageMask, Int4 depth,
                                        Scalar address, uint32_t offset) {
  const Int4 depthStencil = loadMutableVector(address, offset);
  const Int4 readMask = loadDrawInput(offsetof(DrawInputs, stencilReadMask));
  const Int4 reference = loadDrawInput(offsetof(DrawInputs, stencilRef)) & readMask;
  const Int4 stencil = (depthStencil >> kStencilShift) & readMask;
  const Int4 storedDepth = depthStencil & kMaxDepthValue;
  const Int4 testedDepth =
      perturbed ? depth + roundToInt4(loadPerturbation(offsetof(KernelPerturbation, depthTestBias))) : depth;

  const Int4 reachesDepthTest = emitCompare(key.stencil.compare, reference, stencil, coverageMask);
  const Int4 passed = emitCompare(key.zTest, testedDepth, storedDepth, reachesDepthTest);

  // XOR mask of the bits that change.
  Int4 changedBits = 0;
  for (const auto& [op, mask] :
       {std::pair{key.stencil.fail, andNot(coverageMask, reachesDepthTest)},
        std::pair{key.stencil.depthFail, andNot(reachesDepthTest, passed)}, std::pair{key.stencil.pass, passed}}) {
    if (op != StencilOp::Keep) changedBits = changedBits | ((applyStencilOp(op, depthStencil) ^ depthStencil) & mask);
  }
  changedBits = changedBits & (loadDrawInput(offsetof(DrawInputs, stencilWriteMask)) << kStencilShift);
  if (key.zWrite) changedBits = changedBits | ((depth ^ storedDepth) & passed);
  if (key.writesDepthOrStencil()) storeVector(address, offset, depthStencil ^ changedBits);

  return {emitCompare(key.stencil.compare, reference, stencil, -1),
          emitCompare(key.zTest, testedDepth, storedDepth, -1), passed, depthStencil, depthStencil ^ changedBits};
}

}  // namespace fragscope::jit
