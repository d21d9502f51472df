// Tests that the CPU back end's caches and buffers do not leak.
#include <emscripten/heap.h>
#include <malloc.h>

#include "raster/test_fixture.h"

using namespace fragscope;
using namespace fragscope::test;

namespace {

// Returns a frame with a new program and a new texture, which miss the caches.
frame::Frame makeUniqueFrame() {
  frame::Frame frame = makeEmptyFrame(64, 64, PixelFormat::Rgba8);
  Mesh mesh{.indices = {0, 1, 2}};
  for (const Vector& position : {Vector{-1, -1, 0, 1}, {3, -1, 0, 1}, {-1, 3, 0, 1}}) addVertex(mesh, position);
  auto texture = std::make_shared<Texture>();
  texture->levels.push_back({PixelFormat::Rgba8, 64, 64, 1, std::vector<uint8_t>(4 * 64 * 64)});
  const auto program = compileProgram("sampler2D t; float4 frag(V v) : SV_Target { return tex2D(t, v.uv.xy); }");
  addDraw(frame, program, std::move(mesh)).textures = {{texture}};
  return frame;
}

}  // namespace

TEST_CASE("rendering the same frame repeatedly does not grow the heap") {
  const frame::Frame frame = makeUniqueFrame();
  render(frame);
  const uintptr_t baseline = *emscripten_get_sbrk_ptr();
  for (int i = 0; i < 1000; ++i) render(frame);
  CHECK(*emscripten_get_sbrk_ptr() == baseline);
}

TEST_CASE("kernels and textures of destroyed resources are evicted") {
  const auto measureHeapBytesAfter = [](int frameCount) {
    for (int i = 0; i < frameCount; ++i) render(makeUniqueFrame());
    return mallinfo().uordblks;
  };
  // The first frames fill the kernel cache.
  const size_t baseline = measureHeapBytesAfter(300);
  CHECK(measureHeapBytesAfter(200) < baseline + 20'000);
}
