// Helpers that build command lists directly, so that the CPU back end is tested without scenes.
#pragma once

#include <catch_amalgamated.hpp>
#include <cstring>
#include <random>
#include <string>

#include "hlsl/compiler.h"
#include "raster/cpu_backend.h"

namespace fragscope::test {

// Compiles `code` with a pass-through vertex shader, whose positions are in clip space. `code` must define
// `float4 frag(V v) : SV_Target`, and may read v.uv and v.color.
inline std::shared_ptr<const ir::Program> compileProgram(const std::string& code) {
  const std::string text = R"(
    struct V { float4 position : SV_POSITION; float4 uv : TEXCOORD0; float4 color : TEXCOORD1; };
    V vert(float4 position : POSITION, float4 uv : TEXCOORD0, float4 color : COLOR) { V v = { position, uv, color }; return v; }
  )" + code;
  Diagnostics diagnostics;
  auto program = hlsl::compile({.sources = {{{"test.hlsl", 1, 1}, text}}}, "vert", "frag", diagnostics);
  if (!program) FAIL(diagnostics.list().front().message);
  return program;
}

using Vector = std::array<float, 4>;

// Appends one vertex to `mesh`.
inline void addVertex(Mesh& mesh, const Vector& position, const Vector& uv = {}, const Vector& color = {}) {
  for (const auto& [attribute, value] :
       {std::pair{Attribute::Position, position}, {Attribute::TexCoord0, uv}, {Attribute::Color, color}}) {
    mesh.getStream(attribute).componentCount = 4;
    mesh.getStream(attribute).values.append_range(value);
  }
  ++mesh.vertexCount;
}

// A seeded random number generator whose sequence is the same in every standard library.
class Random {
 public:
  explicit Random(uint32_t seed) : engine_(seed) {}
  // Returns a value in [min, max), from 24 random bits.
  float nextFloat(float min, float max) { return min + (max - min) * static_cast<float>(engine_() >> 8) * 0x1p-24F; }
  Vector nextVector(float min, float max) {
    return {nextFloat(min, max), nextFloat(min, max), nextFloat(min, max), nextFloat(min, max)};
  }
  // Returns a value in [0, count).
  int nextInt(int count) { return static_cast<int>(engine_() % count); }
  // Returns true with probability 1 / denominator.
  bool nextChance(int denominator) { return nextInt(denominator) == 0; }
  // Returns one of the `count` enumerators that start at the value `first`.
  template <typename Enum>
  Enum nextEnum(int count, int first = 0) {
    return static_cast<Enum>(first + nextInt(count));
  }

 private:
  std::mt19937 engine_;
};

// Triangulates a row-major grid of (cellCount + 1)^2 vertices, with random diagonals.
inline void addGridIndices(Mesh& mesh, uint32_t cellCount, Random& random) {
  for (uint32_t row = 0; row < cellCount; ++row) {
    for (uint32_t column = 0; column < cellCount; ++column) {
      const uint32_t a = row * (cellCount + 1) + column;
      const uint32_t c = a + cellCount + 1;
      mesh.indices.append_range(random.nextChance(2) ? std::array{a, c, c + 1, a, c + 1, a + 1}
                                                     : std::array{a, c, a + 1, a + 1, c, c + 1});
    }
  }
}

// Returns a frame that clears a color surface (id 0) and a depth surface (id 1).
inline frame::Frame makeEmptyFrame(int width, int height, PixelFormat format, int sampleCount = 1) {
  frame::Frame frame;
  frame.surfaces = {{"color", format, width, height, sampleCount},
                    {"depth", PixelFormat::DepthStencil, width, height, sampleCount}};
  frame.commands.emplace_back(frame::Clear{{{0}, 1}});
  return frame;
}

// Appends a draw of `mesh` with culling off, and returns it for further changes.
inline frame::Draw& addDraw(frame::Frame& frame, const std::shared_ptr<const ir::Program>& program, Mesh mesh) {
  frame::Draw draw{.target = {{0}, 1},
                   .viewport = {0, 0, frame.surfaces[0].width, frame.surfaces[0].height},
                   .program = program,
                   .indexCount = static_cast<uint32_t>(mesh.indices.size()),
                   .uniforms = std::vector<float>(program->uniformDwordCount)};
  draw.mesh = std::make_shared<Mesh>(std::move(mesh));
  draw.state.cull = CullMode::Off;
  return std::get<frame::Draw>(frame.commands.emplace_back(std::move(draw)));
}

// Renders `frame` on a back end that all tests share, and fails the test on any error diagnostic.
inline raster::CpuBackend& render(const frame::Frame& frame, const raster::Options& options = {}) {
  static raster::CpuBackend backend;
  backend.options = options;
  Diagnostics diagnostics;
  backend.renderFrame(frame, diagnostics);
  REQUIRE_FALSE(diagnostics.hasErrors());
  return backend;
}

// Returns pixel (x, y) of an RgbaFloat `image`.
inline Vector getFloatPixel(const Image& image, int x, int y) {
  Vector pixel{};
  std::memcpy(pixel.data(), &image.bytes[sizeof pixel * (y * image.width + x)], sizeof pixel);
  return pixel;
}

// Returns an image with uniformly distributed channels in [0, 1].
inline Image makeRandomImage(PixelFormat format, int width, int height, int layerCount, Random& random) {
  Image image{format, width, height, layerCount};
  for (int i = 0; i < 4 * width * height * layerCount; ++i) {
    if (getBytesPerPixel(format) == 4) {
      image.bytes.push_back(random.nextInt(256));
    } else {
      image.bytes.append_range(std::bit_cast<std::array<uint8_t, 4>>(random.nextFloat(0, 1)));
    }
  }
  return image;
}

// Returns a texture with a full mip chain. The levels are independent, so sampling the wrong one is detected.
inline std::shared_ptr<Texture> makeRandomTexture(PixelFormat format, TextureDimension dimension, int width, int height,
                                                  int layerCount, Random& random) {
  auto texture = std::make_shared<Texture>(Texture{.dimension = dimension});
  for (int level = 0; level == 0 || std::max(width, height) >> level > 0; ++level) {
    const auto getMipSize = [&](int size) { return std::max(1, size >> level); };
    texture->levels.push_back(
        makeRandomImage(format, getMipSize(width), getMipSize(height),
                        dimension == TextureDimension::Texture3D ? getMipSize(layerCount) : layerCount, random));
  }
  return texture;
}

}  // namespace fragscope::test
