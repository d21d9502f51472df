// Tests coverage and interpolation against ray casting in double precision.
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "raster/test_fixture.h"

using namespace fragscope;
using namespace fragscope::test;

namespace {

constexpr int kWidth = 151;
constexpr int kHeight = 97;

// Renders `mesh` with additive blending: red and green sum the varying, and alpha counts the fragments.
Image accumulateFragments(Mesh mesh, int subpixelBits, int sampleCount = 1) {
  static const auto program = compileProgram("float4 frag(V v) : SV_Target { return float4(v.uv.xy, 0, 1); }");
  frame::Frame frame = makeEmptyFrame(kWidth, kHeight, PixelFormat::RgbaFloat, sampleCount);
  RenderState& state = addDraw(frame, program, std::move(mesh)).state;
  state.zTest = CompareFunction::Always;
  state.blend = true;
  state.colorBlend.destination = state.alphaBlend.destination = BlendFactor::One;
  return render(frame, {.rules = {.subpixelBits = subpixelBits}}).readSurface(0);
}

// The intersection of a pixel's ray with the plane y = 0, and whether it is between the near and far planes.
struct Hit {
  glm::dvec2 point;
  bool inView;
};
Hit castRay(const glm::dmat4& clipToWorld, double x, double y) {
  const auto unproject = [&](double z) {
    return clipToWorld * glm::dvec4(2 * x / kWidth - 1, 2 * y / kHeight - 1, z, 1);
  };
  const double z = -1 + 2 * unproject(-1).y / (unproject(-1).y - unproject(1).y);
  return {{unproject(z).x / unproject(z).w, unproject(z).z / unproject(z).w}, std::abs(z) < 1};
}

}  // namespace

TEST_CASE("a random ground plane covers each pixel exactly once, also when clipped to the near plane and guard band") {
  int nearClippedCount = 0;
  for (uint32_t seed = 0; seed < 24; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const glm::dvec3 eye(random.nextFloat(-3, 3), random.nextFloat(0.05F, 0.8F), random.nextFloat(-3, 3));
    const glm::dvec3 forward(random.nextFloat(-1, 1), random.nextFloat(-0.6F, -0.1F), 1);
    const glm::dmat4 worldToClip = glm::perspective(1.2, 1.5, seed % 2 ? 0.7 : 0.001, 12.0) *
                                   glm::lookAt(eye, eye + forward, glm::dvec3(random.nextFloat(-1, 1), 1, 0));
    const int cellCount = std::array{3, 12, 60}[seed % 3];
    Mesh mesh;
    for (int i = 0; i < (cellCount + 1) * (cellCount + 1); ++i) {
      const auto getCoordinate = [&](int step) {
        return (static_cast<float>(step) + random.nextFloat(-0.2F, 0.2F)) / static_cast<float>(cellCount) * 80 - 40;
      };
      const float x = getCoordinate(i % (cellCount + 1));
      const float z = getCoordinate(i / (cellCount + 1));
      const glm::vec4 clip = worldToClip * glm::dvec4(x, 0, z, 1);
      addVertex(mesh, {clip.x, clip.y, clip.z, clip.w}, {x, z});
    }
    addGridIndices(mesh, cellCount, random);

    const Image image = accumulateFragments(std::move(mesh), 8);
    const glm::dmat4 clipToWorld = glm::inverse(worldToClip);
    int coverageErrorCount = 0;
    int varyingErrorCount = 0;
    for (int i = 0; i < kWidth * kHeight; ++i) {
      const int x = i % kWidth;
      const int y = i / kWidth;
      // Subpixel snapping moves vertices by a fraction of a pixel, so the expected value is an interval.
      int hitCount = 0;
      glm::dvec2 min(1e9);
      glm::dvec2 max(-1e9);
      for (int corner = 0; corner < 4; ++corner) {
        const Hit hit = castRay(clipToWorld, x + (corner & 1 ? 0.52 : 0.48), y + (corner & 2 ? 0.52 : 0.48));
        hitCount += hit.inView;
        min = glm::min(min, hit.point - 1e-4);
        max = glm::max(max, hit.point + 1e-4);
      }
      const auto [u, v, unused, count] = getFloatPixel(image, x, y);
      coverageErrorCount += count > (hitCount > 0 ? 1 : 0) || count < (hitCount == 4 ? 1 : 0);
      varyingErrorCount += hitCount == 4 && !(u >= min.x && u <= max.x && v >= min.y && v <= max.y);
    }
    CHECK(coverageErrorCount == 0);
    CHECK(varyingErrorCount == 0);
    nearClippedCount += seed % 2 && getFloatPixel(image, kWidth / 2, 0)[3] == 0;
  }
  CHECK(nearClippedCount >= 4);
}

TEST_CASE("rasterization is watertight for edges through pixel centers and sample positions") {
  const int subpixelBits = GENERATE(4, 8);
  const int sampleCount = GENERATE(1, 4);
  for (uint32_t seed = 0; seed < 6; ++seed) {
    Random random(seed);
    constexpr int kCellCount = 24;
    Mesh mesh;
    for (int i = 0; i < (kCellCount + 1) * (kCellCount + 1); ++i) {
      // Vertices are on a 1/2-pixel or 1/8-pixel grid, so edges often pass exactly through samples.
      const int stepsPerPixel = sampleCount == 1 ? 2 : 8;
      const auto getCoordinate = [&](int cell, int size) {
        return static_cast<float>((cell * 7 - 3) * stepsPerPixel + random.nextInt(2 * stepsPerPixel)) /
                   static_cast<float>(stepsPerPixel * size) * 2 -
               1;
      };
      addVertex(mesh,
                {getCoordinate(i % (kCellCount + 1), kWidth), getCoordinate(i / (kCellCount + 1), kHeight), 0, 1});
    }
    addGridIndices(mesh, kCellCount, random);
    const Image image = accumulateFragments(std::move(mesh), subpixelBits, sampleCount);
    int mismatchCount = 0;
    for (int i = 0; i < kWidth * kHeight; ++i) mismatchCount += getFloatPixel(image, i % kWidth, i / kWidth)[3] != 1;
    CHECK(mismatchCount == 0);
  }
}

TEST_CASE("huge and non-finite positions give bounded overdraw") {
  Random random(1);
  Mesh mesh;
  for (uint32_t i = 0; i < 3000; ++i) {
    Vector position = random.nextVector(-2, 2);
    position[random.nextInt(4)] =
        std::array{NAN, INFINITY, -INFINITY, 3e38F, -3e38F, 1e-40F, 0.0F, 1e9F}[random.nextInt(8)];
    addVertex(mesh, position);
    mesh.indices.push_back(i);
  }
  const Image image = accumulateFragments(std::move(mesh), 8);
  float maxOverdraw = 0;
  for (int i = 0; i < kWidth * kHeight; ++i)
    maxOverdraw = std::max(maxOverdraw, getFloatPixel(image, i % kWidth, i / kWidth)[3]);
  CHECK(maxOverdraw > 0);
  CHECK(maxOverdraw < 1000);
}
