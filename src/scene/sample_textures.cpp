#include "scene/sample_textures.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "scene/images.h"

namespace fragscope::scene {
namespace {

using glm::mix;
using glm::smoothstep;
using glm::vec2;
using glm::vec3;
using glm::vec4;

constexpr vec4 kWhite(1, 1, 1, 1);
constexpr vec4 kBlack(0, 0, 0, 0);
constexpr vec4 kGray(0.5F, 0.5F, 0.5F, 0.5F);
constexpr vec4 kRed(1, 0, 0, 0);
constexpr vec4 kBump(0.5F, 0.5F, 1, 1);

// Returns a pseudorandom value in [0, 1). Uses integer arithmetic, so it is identical on every platform.
float hashLatticePoint(int x, int y, int z = 0) {
  uint32_t bits = static_cast<uint32_t>(x) * 0x9E3779B1U ^ static_cast<uint32_t>(y) * 0x85EBCA77U ^
                  static_cast<uint32_t>(z + 1) * 0xC2B2AE3DU;
  bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
  bits = (bits ^ bits >> 12) * 0x297A2D39U;
  return static_cast<float>(bits >> 8) / (1 << 24);
}

// Returns value noise with period 1 and `cellCount` lattice cells per axis. `cellCount` must be a power of two.
float computeValueNoise(vec3 uvw, int cellCount) {
  assert(std::has_single_bit(static_cast<unsigned>(cellCount)) && "lattice coordinates wrap with a bit mask");
  int corner[3];
  float weight[3];
  for (int axis = 0; axis < 3; ++axis) {
    const float scaled = uvw[axis] * static_cast<float>(cellCount);
    const float fraction = scaled - std::floor(scaled);
    corner[axis] = static_cast<int>(std::floor(scaled));
    weight[axis] = fraction * fraction * (3 - 2 * fraction);
  }
  const auto interpolateX = [&](int y, int z) {
    const int mask = cellCount - 1;
    const float left = hashLatticePoint(corner[0] & mask, y & mask, z & mask);
    return left + (hashLatticePoint((corner[0] + 1) & mask, y & mask, z & mask) - left) * weight[0];
  };
  const auto interpolateY = [&](int z) {
    return mix(interpolateX(corner[1], z), interpolateX(corner[1] + 1, z), weight[1]);
  };
  return weight[2] == 0 ? interpolateY(corner[2])
                        : mix(interpolateY(corner[2]), interpolateY(corner[2] + 1), weight[2]);
}

float computeFractalNoise(vec3 uvw, int cellCount) {
  return (4 * computeValueNoise(uvw, cellCount) + 2 * computeValueNoise(uvw, 2 * cellCount) +
          computeValueNoise(uvw, 4 * cellCount)) /
         7;
}

// Converts a signed distance to coverage: 1 inside, 0 outside, antialiased over about one texel.
float computeCoverage(float distance) { return 1 - smoothstep(-0.003F, 0.003F, distance); }
float computeDiscCoverage(vec2 uvw, vec2 center, float radius) {
  return computeCoverage(glm::distance(uvw, center) - radius);
}
bool isOddSquare(vec3 uvw) { return (static_cast<int>(uvw.x * 8) + static_cast<int>(uvw.y * 8)) % 2 != 0; }

vec4 shadeChecker(vec3 uvw) { return {vec3(isOddSquare(uvw) ? 0.85F : 0.55F), 1}; }

vec4 shadeUvGrid(vec3 uvw) {
  const vec2 cell = glm::floor(vec2(uvw) * 8.0F) / 7.0F;
  const vec2 lineDistance = glm::abs(glm::fract(vec2(uvw) * 8.0F + 0.5F) - 0.5F);
  const vec3 color = vec3(0.15F + 0.8F * cell, 0.55F) * (isOddSquare(uvw) ? 1.0F : 0.8F);
  return {std::min(lineDistance.x, lineDistance.y) < 0.03F ? vec3(1) : color, 1};
}

struct Brick {
  // 0 in the mortar, 1 on the face.
  float height;
  float shade;
};

Brick evaluateBrick(vec2 uv) {
  const float row = std::floor(uv.y * 8);
  const vec2 cell(uv.x * 4 + row / 2, uv.y * 8);
  const vec2 edgeDistance = (0.5F - glm::abs(glm::fract(cell) - 0.5F)) * vec2(2, 1);
  return {smoothstep(0.04F, 0.16F, std::min(edgeDistance.x, edgeDistance.y)),
          hashLatticePoint(static_cast<int>(std::floor(cell.x)) & 3, static_cast<int>(row) & 7)};
}

float computeWallHeight(vec2 uv) { return 0.85F * evaluateBrick(uv).height + 0.15F * computeValueNoise({uv, 0}, 64); }

vec4 shadeBricks(vec3 uvw) {
  const Brick brick = evaluateBrick(uvw);
  const vec3 clay = mix(vec3(0.66F, 0.3F, 0.22F), vec3(0.86F, 0.52F, 0.36F), brick.shade);
  const vec3 color = mix(vec3(0.78F, 0.76F, 0.71F), clay, std::min(1.0F, 3 * brick.height));
  return {color * (0.9F + 0.16F * computeValueNoise({uvw.x, uvw.y, 0}, 64)), 1};
}

vec4 shadeBricksHeight(vec3 uvw) { return vec4(computeWallHeight(uvw)); }

vec4 shadeBricksNormal(vec3 uvw) {
  constexpr float kStep = 1.0F / 256;
  const auto computeHeightDelta = [&](vec2 step) {
    return computeWallHeight(vec2(uvw) + step) - computeWallHeight(vec2(uvw) - step);
  };
  return {glm::normalize(vec3(-computeHeightDelta({kStep, 0}), -computeHeightDelta({0, kStep}), 0.7F)) * 0.5F + 0.5F,
          1};
}

// A cartoon character, with a transparent margin for outline shaders.
vec4 shadeSprite(vec3 uvw) {
  const vec2 mirrored(std::abs(uvw.x - 0.5F), uvw.y);
  const float body = glm::length((mirrored - vec2(0, 0.45F)) * vec2(0.92F, 1)) - 0.27F;
  const float ear = glm::length((mirrored - vec2(0.17F, 0.74F)) * vec2(1.3F, 0.85F)) - 0.09F;
  const float foot = glm::length((mirrored - vec2(0.13F, 0.19F)) * vec2(0.8F, 1.2F)) - 0.06F;
  vec3 color = mix(vec3(0.16F, 0.55F, 0.85F), vec3(0.45F, 0.85F, 0.95F), uvw.y);
  color = mix(color, vec3(1, 0.62F, 0.66F),
              std::max(computeDiscCoverage(mirrored, {0.19F, 0.41F}, 0.035F), computeCoverage(ear + 0.055F)));
  color = mix(color, vec3(1), computeDiscCoverage(mirrored, {0.1F, 0.52F}, 0.06F));
  const float smile =
      computeCoverage(std::abs(glm::distance(mirrored, {0, 0.43F}) - 0.08F) - 0.009F) * computeCoverage(uvw.y - 0.4F);
  color = mix(color, vec3(0.08F, 0.1F, 0.2F), std::max(smile, computeDiscCoverage(mirrored, {0.09F, 0.515F}, 0.033F)));
  return {color, 1 - smoothstep(-0.004F, 0.016F, std::min({body, ear, foot}))};
}

vec4 shadeParticle(vec3 uvw) { return {1, 1, 1, 1 - smoothstep(0.0F, 0.5F, glm::distance(vec2(uvw), vec2(0.5F)))}; }

// Alpha decreases toward the edge, so that the alpha cutoff changes the silhouette.
vec4 shadeLeaf(vec3 uvw) {
  const float midribDistance = std::abs(uvw.x - 0.5F);
  const float lengthFraction = (uvw.y - 0.14F) / 0.82F;
  const float rib = glm::fract((uvw.y - midribDistance) * 8);
  const float halfWidth =
      1.7F * lengthFraction * (1 - lengthFraction) * (1 - 0.45F * lengthFraction) * (0.94F + 0.08F * rib);
  const float stem = computeCoverage(midribDistance - 0.011F) * computeCoverage(std::abs(uvw.y - 0.45F) - 0.42F);
  const vec3 green = mix(vec3(0.16F, 0.5F, 0.16F), vec3(0.5F, 0.76F, 0.22F), uvw.y);
  const float vein = std::max(stem, 0.6F * computeCoverage((std::abs(rib - 0.5F) - 0.04F) / 8));
  return {mix(green, vec3(0.75F, 0.88F, 0.45F), vein),
          std::max(stem, smoothstep(-0.04F, 0.04F, halfWidth - midribDistance))};
}

// A wooden lattice in a frame.
vec4 shadeFence(vec3 uvw) {
  const vec2 slatDistance = glm::abs(glm::fract(vec2(uvw.x + uvw.y, uvw.x - uvw.y) * 3.0F) - 0.5F);
  const float slat = 1 - smoothstep(0.08F, 0.18F, std::min(slatDistance.x, slatDistance.y));
  const float frame = computeCoverage(0.43F - std::max(std::abs(uvw.x - 0.5F), std::abs(uvw.y - 0.5F)));
  const vec3 wood = mix(vec3(0.85F, 0.66F, 0.4F), vec3(0.62F, 0.42F, 0.24F), frame);
  return {wood * (0.88F + 0.2F * computeValueNoise({uvw.x, uvw.y, 0}, 32)), std::max(slat, frame)};
}

// Each channel is the same noise at a different offset.
vec4 shadeNoise(vec3 uvw) {
  const auto computeChannel = [&](float shift) {
    return 1.5F * computeFractalNoise(uvw + vec3(shift, 3 * shift, 0), 8) - 0.25F;
  };
  const float red = computeChannel(0);
  return {red, computeChannel(0.125F), computeChannel(0.375F), red};
}

vec4 shadeRamp(vec3 uvw) {
  return {mix(vec3(0.22F, 0.2F, 0.32F), vec3(1, 0.98F, 0.92F), std::floor(uvw.x * 4) / 3), 1};
}

// Hills at sunset.
vec4 shadePhoto(vec3 uvw) {
  vec3 color = mix(vec3(1, 0.66F, 0.35F), vec3(0.2F, 0.42F, 0.8F), smoothstep(0.35F, 1.0F, uvw.y));
  color += vec3(0.5F, 0.35F, 0.15F) * (1 - smoothstep(0.0F, 0.35F, glm::distance(vec2(uvw), {0.68F, 0.66F})));
  color = mix(color, vec3(1, 1, 0.9F), computeDiscCoverage(uvw, {0.68F, 0.66F}, 0.07F));
  constexpr vec3 kRidges[] = {{0.62F, 0.42F, 0.6F}, {0.3F, 0.33F, 0.55F}, {0.13F, 0.42F, 0.38F}, {0.3F, 0.58F, 0.2F}};
  for (int index = 0; index < std::ssize(kRidges); ++index) {
    const float baseHeight = 0.38F - 0.11F * static_cast<float>(index);
    const float amplitude = 0.1F + baseHeight / 2;
    if (uvw.y > baseHeight + amplitude) continue;
    const float crest = baseHeight + amplitude * computeFractalNoise({uvw.x, 2 * baseHeight + 0.08F, 0}, 4);
    color = mix(color, kRidges[index] * (1.1F - (crest - uvw.y)), computeCoverage(uvw.y - crest));
  }
  return {color, 1};
}

vec3 computeTerrainColor(vec3 direction) {
  const vec3 land = mix(vec3(0.2F, 0.42F, 0.24F), vec3(0.56F, 0.56F, 0.26F), computeValueNoise(direction * 0.5F, 8));
  return mix(land, vec3(0.36F, 0.5F, 0.64F), 0.85F * smoothstep(-0.18F, 0.1F, direction.y));
}

vec3 computeAtmosphereColor(vec3 direction) {
  constexpr vec3 kHaze(0.8F, 0.87F, 0.93F);
  const vec3 clear = mix(kHaze, vec3(0.22F, 0.45F, 0.84F), smoothstep(-0.2F, 0.7F, direction.y));
  const float cloud = computeFractalNoise(vec3(direction.x, 0, direction.z) * (0.25F / (direction.y + 0.25F)), 8);
  // The vector is the direction toward the default light.
  const float sun = smoothstep(0.96F, 0.998F, glm::dot(direction, {0.321F, 0.766F, -0.557F}));
  return mix(clear, vec3(1), 0.9F * smoothstep(0.52F, 0.75F, cloud)) + vec3(0.9F, 0.7F, 0.4F) * sun * sun;
}

// A cloudy sky above distant hills. The skyline is antialiased over two texels.
vec4 computeSkyColor(vec3 direction) {
  if (direction.y < -0.05F) return {computeTerrainColor(direction), 1};
  if (direction.y > 0.19F) return {computeAtmosphereColor(direction), 1};
  const float crest = 0.2F * computeFractalNoise(vec3(direction.x, 0, direction.z) * 0.5F, 8) - 0.03F;
  return {mix(computeTerrainColor(direction), computeAtmosphereColor(direction),
              smoothstep(-0.014F, 0.014F, direction.y - crest)),
          1};
}

vec4 shadeSky(vec3 uvw) { return computeSkyColor(computePanoramaDirection(uvw)); }

struct Sample {
  std::string_view name;
  glm::ivec2 size;
  // Takes (u, v, w) in [0, 1].
  vec4 (*shade)(vec3);
  bool isData = false;
};

constexpr Sample kSamples[] = {
    {"sample:checker", {256, 256}, shadeChecker},
    {"sample:uv-grid", {256, 256}, shadeUvGrid},
    {"sample:bricks", {256, 256}, shadeBricks},
    {"sample:bricks-normal", {256, 256}, shadeBricksNormal, true},
    {"sample:bricks-height", {256, 256}, shadeBricksHeight, true},
    {"sample:sprite", {256, 256}, shadeSprite},
    {"sample:particle", {64, 64}, shadeParticle},
    {"sample:leaf", {256, 256}, shadeLeaf},
    {"sample:fence", {256, 256}, shadeFence},
    {"sample:noise", {128, 128}, shadeNoise, true},
    {"sample:ramp", {256, 4}, shadeRamp},
    {"sample:photo", {256, 256}, shadePhoto},
    {"sample:sky", {512, 256}, shadeSky},
    {"sample:white", {1, 1}, [](vec3) { return kWhite; }},
    {"sample:black", {1, 1}, [](vec3) { return kBlack; }},
    {"sample:gray", {1, 1}, [](vec3) { return kGray; }},
    {"sample:red", {1, 1}, [](vec3) { return kRed; }},
    {"sample:bump", {1, 1}, [](vec3) { return kBump; }, true},
};

const Sample* findSample(std::string_view name) {
  const Sample* found = std::ranges::find(kSamples, name, &Sample::name);
  return found != std::end(kSamples) ? found : nullptr;
}

}  // namespace

std::shared_ptr<const Texture> getDefaultTexture(std::string_view name, TextureDimension dimension,
                                                 bool isLinearColorSpace) {
  constexpr auto kNames = std::to_array<std::string_view>({"white", "black", "red", "bump"});
  constexpr vec4 kColors[] = {kWhite, kBlack, kRed, kBump, kGray, kGray};
  constexpr size_t kDimensionCount = 4;
  static std::shared_ptr<const Texture> textures[std::size(kColors)][kDimensionCount];

  const auto index = static_cast<size_t>(std::ranges::find(kNames, name) - kNames.begin());
  const bool isSrgb = index == kNames.size() && isLinearColorSpace && !name.starts_with("linear");
  std::shared_ptr<const Texture>& texture = textures[index + size_t{isSrgb}][static_cast<size_t>(dimension)];
  if (!texture) texture = makeSolidTexture(kColors[index], isSrgb ? PixelFormat::Srgb8 : PixelFormat::Rgba8, dimension);
  return texture;
}

std::vector<std::string_view> getSampleNames() {
  std::vector<std::string_view> names;
  for (const Sample& sample : kSamples) names.push_back(sample.name);
  return names;
}

bool isDataSample(std::string_view name) {
  const Sample* sample = findSample(name);
  return sample != nullptr && sample->isData;
}

std::optional<Image> generateSample(std::string_view name, TextureDimension dimension) {
  const Sample* sample = findSample(name);
  if (sample == nullptr) return std::nullopt;
  if (dimension == TextureDimension::Cube && sample->shade == shadeSky) {
    constexpr int kFaceSize = 128;
    return generateImage(PixelFormat::Rgba8, {kFaceSize, kFaceSize, kCubeFaceCount}, [](glm::ivec3 texel) {
      return computeSkyColor(glm::normalize(computeCubeDirection(texel, kFaceSize)));
    });
  }
  constexpr int kVolumeSize = 32;
  const bool isVolume = dimension == TextureDimension::Texture3D && sample->shade == shadeNoise;
  const glm::ivec3 size = isVolume ? glm::ivec3(kVolumeSize) : glm::ivec3(sample->size, 1);
  const vec3 texelSize = 1.0F / vec3(size);
  Image image = generateImage(PixelFormat::Rgba8, size, [&](glm::ivec3 texel) {
    return sample->shade((vec3(texel) + vec3(0.5F, 0.5F, 0)) * texelSize);
  });
  if (dimension == TextureDimension::Cube) return convertToCubeMap(image);
  return image;
}

}  // namespace fragscope::scene
