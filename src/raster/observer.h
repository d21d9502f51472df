// The tracing interface of the CPU back end: the source of pixel history, counters and overlays.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace fragscope::raster {

// The first outcome that applies, in this order. Culled fragments are reported only on request, and are not shaded.
enum class Outcome : uint8_t { Culled, Discarded, StencilFailed, DepthFailed, Passed };

// One sample covered by one triangle. Every fragment is shaded, even if it fails a test. Colors are those of target 0
// as the blend unit sees them: 0 to 1 for 8-bit formats, linear for Srgb8. Depths are in 24-bit depth buffer units.
struct Fragment {
  // Index into Frame::commands.
  size_t commandIndex = 0;
  uint32_t instanceIndex = 0;
  // Index within the draw's index range.
  uint32_t triangleIndex = 0;
  int x = 0;
  int y = 0;
  int sample = 0;
  bool frontFacing = true;
  Outcome outcome = Outcome::Passed;
  // The result of each test by itself, regardless of `outcome`.
  bool stencilPassed = true;
  bool depthPassed = true;
  uint32_t depth = 0;
  uint32_t depthBefore = 0;
  uint32_t depthAfter = 0;
  uint8_t stencilBefore = 0;
  uint8_t stencilAfter = 0;
  // The fragment shader's output, unclamped.
  std::array<float, 4> output{};
  std::array<float, 4> colorBefore{};
  std::array<float, 4> colorAfter{};
  std::array<float, 4> sourceFactor{};
  std::array<float, 4> destinationFactor{};
};

// Triangle counts of one draw. Each triangle is in `submitted`, and in at most one of `outside`, `culled` and
// `clipped`.
struct TriangleCounts {
  uint32_t submitted = 0;
  // Entirely outside the view volume, or with a non-finite position.
  uint32_t outside = 0;
  // Removed by face culling.
  uint32_t culled = 0;
  // Partially outside the view volume.
  uint32_t clipped = 0;
};

// Adds each counter of `part` to `sum`.
inline void accumulateCounts(TriangleCounts& sum, const TriangleCounts& part) {
  sum.submitted += part.submitted;
  sum.outside += part.outside;
  sum.culled += part.culled;
  sum.clipped += part.clipped;
}

class Observer {
 public:
  virtual ~Observer() = default;
  // Returns whether onFragment should also receive the fragments of face-culled triangles.
  virtual bool needsCulledFragments() const { return false; }
  // Receives the counts of one draw. An instanced draw may be reported in several calls, whose counts add up.
  virtual void onTriangleCounts(size_t /*command*/, const TriangleCounts& /*counts*/) {}
  // Receives one fragment, on the thread that called `executeCommands`. Calls are in submission order per pixel;
  // different pixels interleave.
  virtual void onFragment(const Fragment& /*fragment*/) {}
};

}  // namespace fragscope::raster
