// Tests texture sampling against a reference implementation of OpenGL ES 3.0 section 3.8.
#include <cmath>

#include "raster/test_fixture.h"

using namespace fragscope;
using namespace fragscope::test;

namespace {

// Rounding the two weights to 8 bits changes a result by at most 2 * 1/512; the rest is margin for other rounding.
constexpr double kWeightError = 1.1 / 256;

int wrapIndex(int index, int size, Wrap wrap) {
  if (wrap == Wrap::Clamp) return std::clamp(index, 0, size - 1);
  const int period = wrap == Wrap::Mirror ? 2 * size : size;
  index = (index % period + period) % period;
  return index < size ? index : period - 1 - index;
}

double fetchTexel(const Image& image, std::array<int, 3> coordinate, int channel) {
  const int row = coordinate[2] * image.height + coordinate[1];
  if (image.format == PixelFormat::RgbaFloat) return getFloatPixel(image, coordinate[0], row)[channel];
  const float value = static_cast<float>(image.bytes[4 * (row * image.width + coordinate[0]) + channel]) / 255;
  return image.format == PixelFormat::Srgb8 && channel < 3 ? srgbToLinear(value) : value;
}

double filterLevel(const Image& image, TextureDimension dimension, Sampler sampler, const Vector& coordinate,
                   int channel) {
  const std::array<int, 3> size{image.width, image.height, image.layerCount};
  const int axisCount = dimension == TextureDimension::Texture3D ? 3 : 2;
  double sum = 0;
  for (int corner = 0; corner < 1 << axisCount; ++corner) {
    std::array<int, 3> index{0, 0,
                             std::clamp(static_cast<int>(std::floor(coordinate[2] + 0.5)), 0, image.layerCount - 1)};
    double weight = 1;
    for (int axis = 0; axis < axisCount; ++axis) {
      const double scaled = static_cast<double>(coordinate[axis]) * size[axis];
      const double position = sampler.filter == Filter::Point ? std::floor(scaled) : scaled - 0.5;
      const int upper = corner >> axis & 1;
      index[axis] = wrapIndex(static_cast<int>(std::floor(position)) + upper, size[axis], sampler.wrap);
      weight *= upper ? position - std::floor(position) : 1 - (position - std::floor(position));
    }
    sum += weight * fetchTexel(image, index, channel);
  }
  return sum;
}

double sampleReference(const Texture& texture, Sampler sampler, const Vector& coordinate, double level, int channel) {
  level = std::clamp<double>(level, 0, static_cast<double>(texture.levels.size() - 1));
  const auto filterAtLevel = [&](double index) {
    return filterLevel(texture.levels[static_cast<size_t>(index)], texture.dimension, sampler, coordinate, channel);
  };
  if (sampler.filter != Filter::Trilinear) return filterAtLevel(std::ceil(level + 0.5) - 1);
  return std::lerp(filterAtLevel(std::floor(level)), filterAtLevel(std::ceil(level)), level - std::floor(level));
}

// Renders `expression` into one pixel per coordinate. `slope` is du/dx.
Image renderSamples(const std::string& declarations, const std::string& expression,
                    const frame::TextureBinding& binding, const std::vector<Vector>& coordinates, float slope = 0) {
  const auto width = static_cast<float>(coordinates.size());
  frame::Frame frame = makeEmptyFrame(static_cast<int>(coordinates.size()), 1, PixelFormat::RgbaFloat);
  Mesh mesh;
  for (size_t i = 0; i < coordinates.size(); ++i) {
    for (const auto [x, y] : {std::array{-0.4F, -0.5F}, {0.4F, -0.5F}, {0.0F, 0.5F}}) {
      Vector uv = coordinates[i];
      uv[0] += slope * x;
      mesh.indices.push_back(mesh.vertexCount);
      addVertex(mesh, {(static_cast<float>(i) + 0.5F + x) / width * 2 - 1, y, 0, 1}, uv);
    }
  }
  addDraw(frame, compileProgram(declarations + "; float4 frag(V v) : SV_Target { return " + expression + "; }"),
          std::move(mesh))
      .textures = {binding};
  return render(frame).readSurface(0);
}

}  // namespace

TEST_CASE("every dimension, format, filter and wrap mode matches the reference sampler") {
  const auto [dimension, declaration, expression] = GENERATE(table<TextureDimension, std::string, std::string>(
      {{TextureDimension::Texture2D, "sampler2D t", "tex2Dlod(t, v.uv)"},
       {TextureDimension::Texture3D, "sampler3D t", "tex3Dlod(t, v.uv)"},
       {TextureDimension::Texture2DArray, "Texture2DArray t; SamplerState samplert",
        "t.SampleLevel(samplert, v.uv.xyz, v.uv.w)"}}));
  const PixelFormat format = GENERATE(PixelFormat::Rgba8, PixelFormat::Srgb8, PixelFormat::RgbaFloat);
  Random random(7);
  const auto texture =
      makeRandomTexture(format, dimension, 13, 6, dimension == TextureDimension::Texture2D ? 1 : 3, random);
  std::vector<Vector> coordinates(100);
  for (Vector& coordinate : coordinates) coordinate = random.nextVector(-1.3F, 3.6F);

  for (int mode = 0; mode < 9; ++mode) {
    const Sampler sampler{static_cast<Filter>(mode / 3), static_cast<Wrap>(mode % 3)};
    CAPTURE(expression, format, mode);
    const Image image = renderSamples(declaration, expression, {texture, frame::kNoSurface, sampler}, coordinates);
    double maxError = 0;
    for (int i = 0; i < 4 * image.width; ++i) {
      const Vector& coordinate = coordinates[i / 4];
      maxError = std::max(maxError, std::abs(getFloatPixel(image, i / 4, 0)[i % 4] -
                                             sampleReference(*texture, sampler, coordinate, coordinate[3], i % 4)));
    }
    CHECK(maxError < kWeightError);
  }
}

TEST_CASE("the implicit LOD is log2 of the texels per pixel, plus the bias") {
  Random random(3);
  const auto texture = makeRandomTexture(PixelFormat::Rgba8, TextureDimension::Texture2D, 64, 8, 1, random);
  const Sampler sampler{GENERATE(Filter::Bilinear, Filter::Trilinear)};
  const float level = GENERATE(-2.0F, 0.4F, 0.6F, 2.25F, 9.0F);
  const Vector coordinate{0.3F, 0.6F};
  const Image image = renderSamples("sampler2D t", "tex2Dbias(t, float4(v.uv.xy, 0, 1))",
                                    {texture, frame::kNoSurface, sampler}, {coordinate}, std::exp2(level - 1) / 64);
  CHECK_THAT(getFloatPixel(image, 0, 0)[1],
             Catch::Matchers::WithinAbs(sampleReference(*texture, sampler, coordinate, level, 1), 2 * kWeightError));
}

TEST_CASE("a cube map that stores directions returns the sampled direction, seamlessly") {
  constexpr int kSize = 8;
  Image faces{PixelFormat::RgbaFloat, kSize, kSize, 6};
  for (int i = 0; i < 6 * kSize * kSize; ++i) {
    const float s = (static_cast<float>(i % kSize) + 0.5F) / kSize * 2 - 1;
    const float t = (static_cast<float>(i / kSize % kSize) + 0.5F) / kSize * 2 - 1;
    const std::array<Vector, 6> directions{
        {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}};
    faces.bytes.append_range(std::bit_cast<std::array<uint8_t, 16>>(directions[i / (kSize * kSize)]));
  }
  const auto texture = std::make_shared<Texture>(Texture{.dimension = TextureDimension::Cube, .levels = {faces}});

  // Pairs of nearly equal directions: first on opposite sides of a cube edge, then inside a face.
  Random random(5);
  std::vector<Vector> directions;
  for (int i = 0; i < 120; ++i) {
    Vector direction = random.nextVector(-0.85F, 0.85F);
    direction[i % 3] = random.nextChance(2) ? 1 : -1;
    if (i < 60) direction[(i + 1) % 3] = random.nextChance(2) ? 0.9999F : -0.9999F;
    directions.push_back(direction);
    direction[(i + 1) % 3] *= 1.0002F;
    directions.push_back(direction);
  }
  const Image image = renderSamples("samplerCUBE t", "texCUBE(t, v.uv.xyz)", {texture}, directions);
  for (int i = 0; i < 3 * 120; ++i) {
    const int x = i / 3 * 2;
    const float expected = x < 120 ? getFloatPixel(image, x + 1, 0)[i % 3] : directions[x][i % 3];
    REQUIRE_THAT(getFloatPixel(image, x, 0)[i % 3], Catch::Matchers::WithinAbs(expected, 2e-3));
  }
}

TEST_CASE("extreme coordinates and LODs never read out of bounds") {
  Random random(9);
  std::vector<Vector> coordinates(200);
  for (Vector& coordinate : coordinates) {
    for (float& value : coordinate)
      value = std::array{NAN, INFINITY, -INFINITY, 3e38F, -1e9F, -1e-30F, 0.0F, 1.0F}[random.nextInt(8)];
  }
  const bool isCube = GENERATE(false, true);
  const auto texture = makeRandomTexture(
      PixelFormat::Rgba8, isCube ? TextureDimension::Cube : TextureDimension::Texture3D, 5, 5, isCube ? 6 : 2, random);
  for (Image& level : texture->levels) std::ranges::fill(level.bytes, 255);
  for (int mode = 0; mode < 9; ++mode) {
    const Image image = renderSamples(
        isCube ? "samplerCUBE t" : "sampler3D t", isCube ? "texCUBEbias(t, v.uv)" : "tex3Dlod(t, v.uv)",
        {texture, frame::kNoSurface, {static_cast<Filter>(mode / 3), static_cast<Wrap>(mode % 3)}}, coordinates);
    int mismatchCount = 0;
    for (int x = 0; x < image.width; ++x) mismatchCount += getFloatPixel(image, x, 0) != Vector{1, 1, 1, 1};
    CHECK(mismatchCount == 0);
  }
}
