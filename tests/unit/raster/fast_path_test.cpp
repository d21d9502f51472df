// Tests that the fast paths, regions and tracing are bit-exact with the reference path.
#include "raster/test_fixture.h"

using namespace fragscope;
using namespace fragscope::test;
using raster::FastPath;

namespace {

constexpr int kWidth = 131;
constexpr int kHeight = 75;

const std::vector<std::shared_ptr<const ir::Program>>& getPrograms() {
  static const std::vector programs{
      compileProgram(
          "float4 frag(V v, float face : VFACE) : SV_Target { return v.color * (face > 0 ? 1 : v.position.z); }"),
      compileProgram(
          "sampler2D t; float4 frag(V v) : SV_Target { return tex2D(t, v.uv.xy) * tex2D(t, v.uv.zw / v.color.x "
          "+ 0.3); }"),
      compileProgram(
          "float4 frag(V v) : SV_Target { return float4(fwidth(v.uv.xy * v.color.x) * 9, ddy(v.color.zw) + 0.5); }"),
      compileProgram("sampler2D t; float4 frag(V v) : SV_Target { return tex2D(t, tex2D(t, v.uv.xy).xy); }"),
      compileProgram(
          "sampler2D t; float4 frag(V v) : SV_Target { clip(tex2D(t, v.uv.xy).a - 0.5); return tex2D(t, v.uv.zw); }"),
      compileProgram("float4 frag(V v, out float depth : SV_Depth) : SV_Target { depth = v.color.x; return v.color; }"),
      compileProgram("float4 frag(V v) : SV_Target { float4 c = saturate(v.color); while (c.x < 3) { c.x += 0.2 + c.y; "
                     "c.z = frac(c.z + 0.3); } return c; }")};
  return programs;
}

// Returns a grid of large or tiny triangles with randomly displaced vertices.
Mesh makeRandomGridMesh(Random& random) {
  const int cellCount = random.nextChance(2) ? 2 : 22;
  const Vector center = random.nextVector(-0.4F, 0.4F);
  Mesh mesh;
  for (int i = 0; i < (cellCount + 1) * (cellCount + 1); ++i) {
    const auto getCoordinate = [&](int step) {
      return (static_cast<float>(step) + random.nextFloat(-0.8F, 0.8F)) / static_cast<float>(cellCount) * 2 - 1;
    };
    const float w = random.nextFloat(1, 2);
    addVertex(
        mesh,
        {(center[0] + getCoordinate(i % (cellCount + 1))) * w, (center[1] + getCoordinate(i / (cellCount + 1))) * w,
         (center[2] + random.nextFloat(-0.7F, 0.7F)) * w, w},
        random.nextVector(0, 1.5F), random.nextVector(0.1F, 1));
  }
  addGridIndices(mesh, cellCount, random);
  return mesh;
}

// Returns a quad that may exceed the viewport and may have a depth slope. There are few depths, so quads often tie.
Mesh makeRandomQuadMesh(Random& random) {
  const float halfSize = random.nextChance(3) ? 0.9F : 9;
  const Vector center = random.nextVector(-0.5F, 0.5F);
  const float depth = static_cast<float>(random.nextInt(5) - 2) * 0.4F;
  const float slope = random.nextChance(2) ? 0 : random.nextFloat(-0.1F, 0.1F);
  Mesh mesh;
  for (int corner = 0; corner < 4; ++corner) {
    const float x = corner % 2 ? halfSize : -halfSize;
    const float y = corner / 2 ? halfSize : -halfSize;
    addVertex(mesh, {center[0] * halfSize + x, center[1] * halfSize + y, depth + slope * (x + y), 1},
              random.nextVector(0, 1.5F), random.nextVector(0.1F, 1));
  }
  addGridIndices(mesh, 1, random);
  return mesh;
}

RenderState makeRandomState(Random& random) {
  RenderState state{.cull = random.nextEnum<CullMode>(3)};
  if (random.nextChance(3)) state.zTest = random.nextEnum<CompareFunction>(7, 2);
  state.zWrite = !random.nextChance(4);
  state.blend = random.nextChance(4);
  state.colorBlend = state.alphaBlend = {BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha};
  state.alphaToMask = random.nextChance(4);
  if (random.nextChance(5)) state.colorMask = random.nextChance(2) ? 0 : 10;
  if (random.nextChance(3)) {
    state.stencil.ref = 1;
    state.stencil.front = {random.nextEnum<CompareFunction>(4, 5), random.nextEnum<StencilOp>(8),
                           random.nextEnum<StencilOp>(3), random.nextEnum<StencilOp>(8)};
    if (random.nextChance(2)) state.stencil.back = state.stencil.front;
  }
  return state;
}

frame::Frame makeRandomFrame(uint32_t seed) {
  Random random(seed);
  frame::Frame frame =
      makeEmptyFrame(kWidth, kHeight, seed % 2 ? PixelFormat::RgbaFloat : PixelFormat::Rgba8, seed % 5 == 4 ? 4 : 1);
  const auto texture = makeRandomTexture(PixelFormat::Rgba8, TextureDimension::Texture2D, 23, 16, 1, random);
  for (int i = 0; i < 5; ++i) {
    frame::Draw& draw = addDraw(frame, getPrograms()[random.nextInt(static_cast<int>(getPrograms().size()))],
                                makeRandomGridMesh(random));
    draw.state = makeRandomState(random);
    draw.textures.assign(draw.program->textures.size(), {texture, frame::kNoSurface, {random.nextEnum<Filter>(3)}});
    if (random.nextChance(6))
      draw.scissor = frame::Rect{random.nextInt(30), random.nextInt(30), 70 + random.nextInt(2), 41};
  }
  return frame;
}

// Returns the color and depth-stencil bytes, and adds the frame's counters to `counters` if it is not null.
std::array<std::vector<uint8_t>, 2> renderBytes(const frame::Frame& frame, const raster::Options& options,
                                                raster::Counters* counters = nullptr) {
  raster::CpuBackend& backend = render(frame, options);
  if (counters) *counters += backend.getCounters();
  return {backend.readSurface(0).bytes, backend.readSurface(1).bytes};
}

// Checks that `frame` is identical on both paths and that the reference path takes no fast path. Adds the counters of
// the fast render to `fastCounters`.
void checkBitExact(const frame::Frame& frame, raster::Counters& fastCounters) {
  raster::Counters referenceCounters;
  const bool isIdentical =
      renderBytes(frame, {}, &fastCounters) == renderBytes(frame, {.disableFastPaths = true}, &referenceCounters);
  CHECK(isIdentical);
  for (size_t path = 0; path < raster::kFastPathNames.size(); ++path) {
    CAPTURE(raster::kFastPathNames[path]);
    CHECK(referenceCounters.fastPathCounts[path] == 0);
  }
}

// Checks that the renders summed in `counters` took each fast path for which `isExpected` is true.
void checkPathsTaken(const raster::Counters& counters, bool (*isExpected)(FastPath)) {
  for (size_t path = 0; path < raster::kFastPathNames.size(); ++path) {
    CAPTURE(raster::kFastPathNames[path]);
    if (isExpected(static_cast<FastPath>(path))) CHECK(counters.fastPathCounts[path] > 0);
  }
}

// Returns whether `path` applies only to large triangles, which have a test of their own.
bool needsLargeTriangles(FastPath path) {
  return path == FastPath::HiZReject || path == FastPath::HiZAccept || path == FastPath::FullTile;
}

}  // namespace

TEST_CASE("fast paths are taken, and are bit-exact with the reference path") {
  raster::Counters counters;
  for (uint32_t seed = 0; seed < 50; ++seed) {
    CAPTURE(seed);
    checkBitExact(makeRandomFrame(seed), counters);
  }
  checkPathsTaken(counters, [](FastPath path) { return !needsLargeTriangles(path); });
}

TEST_CASE("hierarchical Z and full-tile paths are taken, and are bit-exact with the reference path") {
  raster::Counters counters;
  for (uint32_t seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    frame::Frame frame = makeEmptyFrame(kWidth, kHeight, PixelFormat::Rgba8, 1);
    const auto texture = makeRandomTexture(PixelFormat::Rgba8, TextureDimension::Texture2D, 23, 16, 1, random);
    for (int i = 0; i < 14; ++i) {
      // The shader is opaque, alpha-tested or writes depth.
      const auto& program = getPrograms()[random.nextChance(4) ? 4 + random.nextInt(2) : 0];
      frame::Draw& draw =
          addDraw(frame, program, random.nextChance(8) ? makeRandomGridMesh(random) : makeRandomQuadMesh(random));
      draw.state = {.cull = CullMode::Off, .zWrite = !random.nextChance(3), .blend = random.nextChance(2)};
      draw.state.colorBlend = {BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha};
      if (random.nextChance(3))
        draw.state.zTest = random.nextChance(2) ? CompareFunction::Less : random.nextEnum<CompareFunction>(7, 2);
      draw.textures.assign(program->textures.size(), {texture, frame::kNoSurface, {}});
      if (random.nextChance(6))
        draw.scissor = frame::Rect{random.nextInt(30), random.nextInt(30), 70 + random.nextInt(2), 41};
    }
    checkBitExact(frame, counters);
  }
  checkPathsTaken(counters, needsLargeTriangles);
}

TEST_CASE("tracing and region rendering are bit-exact with a full render") {
  for (uint32_t seed = 100; seed < 110; ++seed) {
    CAPTURE(seed);
    const frame::Frame frame = makeRandomFrame(seed);
    const auto fullFrame = renderBytes(frame, {});
    raster::Observer observer;
    const bool isIdentical = fullFrame == renderBytes(frame, {.observer = &observer});
    CHECK(isIdentical);

    const frame::Rect region{61, 33, 5, 2};
    const auto partialFrame = renderBytes(frame, {.region = region});
    const size_t pixelBytes = getBytesPerPixel(frame.surfaces[0].format);
    std::vector<uint8_t> expected(fullFrame[0].size());
    for (int y = region.y; y < region.y + region.height; ++y) {
      const size_t start = (y * kWidth + region.x) * pixelBytes;
      std::memcpy(&expected[start], &fullFrame[0][start], region.width * pixelBytes);
    }
    const bool isRegionIdentical = partialFrame[0] == expected;
    CHECK(isRegionIdentical);
  }
}
