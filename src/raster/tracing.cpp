#include "raster/tracing.h"

#include <bit>

namespace fragscope::raster {
namespace {

void readLane(const jit::QuadTrace& trace, int lane, Fragment& fragment) {
  fragment.stencilPassed = trace.stencilPassed[lane] != 0;
  fragment.depthPassed = trace.depthPassed[lane] != 0;
  fragment.outcome = !trace.liveMask[lane]     ? Outcome::Discarded
                     : !fragment.stencilPassed ? Outcome::StencilFailed
                     : !fragment.depthPassed   ? Outcome::DepthFailed
                                               : Outcome::Passed;
  fragment.depth = trace.depth[lane];
  fragment.depthBefore = trace.depthStencilBefore[lane] & kMaxDepthValue;
  fragment.depthAfter = trace.depthStencilAfter[lane] & kMaxDepthValue;
  // The stencil is the top 8 bits of a D24S8 pixel.
  fragment.stencilBefore = trace.depthStencilBefore[lane] >> 24;
  fragment.stencilAfter = trace.depthStencilAfter[lane] >> 24;
  for (int channel = 0; channel < 4; ++channel) {
    fragment.output[channel] = trace.output[channel][lane];
    fragment.colorBefore[channel] = trace.colorBefore[channel][lane];
    fragment.colorAfter[channel] = trace.colorAfter[channel][lane];
    fragment.sourceFactor[channel] = trace.sourceFactor[channel][lane];
    fragment.destinationFactor[channel] = trace.destinationFactor[channel][lane];
  }
}

}  // namespace

void reportFragments(const Triangle& triangle, std::span<const jit::Quad> quads, const jit::QuadTrace* traces,
                     int sampleCount, int tileX, int tileY, Observer& observer) {
  const DrawItem& item = *triangle.item;
  Fragment fragment{.commandIndex = item.commandIndex,
                    .instanceIndex = item.instanceIndex,
                    .triangleIndex = triangle.triangleIndex,
                    .frontFacing = triangle.isFrontFacing != 0,
                    .outcome = Outcome::Culled};
  for (const jit::Quad& quad : quads) {
    const int index = quad.byteOffset / jit::kQuadBytes;
    for (uint32_t bits = quad.coverageMask; bits != 0; bits &= bits - 1) {
      const int lane = std::countr_zero(bits) % 4;
      fragment.sample = std::countr_zero(bits) / 4;
      fragment.x = tileX + index % jit::kQuadsPerTileRow * 2 + lane % 2;
      fragment.y = tileY + index / jit::kQuadsPerTileRow * 2 + lane / 2;
      // The last quad of a row or column extends past a surface of odd size.
      if (fragment.x > item.bounds.right || fragment.y > item.bounds.top) continue;
      if (!triangle.isCulled) readLane(traces[fragment.sample], lane, fragment);
      observer.onFragment(fragment);
    }
    traces += sampleCount;
  }
}

}  // namespace fragscope::raster
