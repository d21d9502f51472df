#include "pipeline/environment.h"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>

#include "pipeline/skybox.h"
#include "scene/images.h"

namespace fragscope::pipeline {
namespace {

using scene::kCubeFaceCount;

constexpr int kProbeSize = 128;
// The mip level that shaders read for the roughest surface.
constexpr int kRoughestLevel = 6;
// Below this level the GGX lobe is narrower than a texel, so box-filtered mipmaps suffice.
constexpr int kFirstPrefilteredLevel = 3;
constexpr int kMinSourceSize = 8;
// The level that spherical harmonics integrate. Mipmaps average encoded values, which darkens a coarser gamma level.
constexpr int kHarmonicsSourceSize = 32;

// A cube map texel, treated as a directional light.
struct RadianceSample {
  glm::vec3 direction;
  float solidAngle;
  glm::vec3 color;
};

std::vector<RadianceSample> toRadianceSamples(const Image& cube) {
  std::vector<RadianceSample> samples;
  const int size = cube.width;
  for (int index = 0; index < size * size * kCubeFaceCount; ++index) {
    const glm::vec3 point =
        scene::computeCubeDirection({index % size, index / size % size, index / (size * size)}, size);
    const float distance = glm::length(point);
    // Also replaces NaN, which a sky shader may output, with 0.
    const glm::vec3 color = glm::max(glm::vec3(0), glm::vec3(scene::loadTexel(cube, index)));
    // A texel of area (2 / size)^2 on a face at distance 1 subtends area * cos(angle) / distance^2 = area / distance^3.
    samples.push_back(
        {point / distance, 4 / (static_cast<float>(size * size) * distance * distance * distance), color});
  }
  return samples;
}

// Convolves with the GGX lobe at normal incidence. Shaders sample level = 6 r (1.7 - 0.7 r) for the perceptual
// roughness r; `roughness` is the smaller root of that quadratic. With view = normal, dot(n, h)^2 = (1 + cosine) / 2.
Image prefilterLevel(const std::vector<RadianceSample>& samples, int size, int level) {
  const float levelFraction = std::min(1.0F, static_cast<float>(level) / kRoughestLevel);
  const float roughness = (1.7F - std::sqrt(1.7F * 1.7F - 2.8F * levelFraction)) / 1.4F;
  const float alphaSquared = roughness * roughness * roughness * roughness;
  const float minCosine = std::max(0.0F, 1 - 20 * alphaSquared);
  return scene::generateImage(PixelFormat::RgbaHalf, {size, size, kCubeFaceCount}, [&](glm::ivec3 texel) {
    const glm::vec3 normal = glm::normalize(scene::computeCubeDirection(texel, size));
    glm::vec4 sum(0);
    for (const auto& [direction, solidAngle, color] : samples) {
      const float cosine = normal.x * direction.x + normal.y * direction.y + normal.z * direction.z;
      if (cosine <= minCosine) continue;
      const float denominator = (1 + cosine) / 2 * (alphaSquared - 1) + 1;
      const float weight = cosine * solidAngle / (denominator * denominator);
      sum = {sum.r + color.r * weight, sum.g + color.g * weight, sum.b + color.b * weight, sum.a + weight};
    }
    return sum / sum.a;
  });
}

Environment filterEnvironment(Image cube, bool isLinear) {
  Texture probe = *scene::makeTexture(std::move(cube), TextureDimension::Cube, true);
  probe.id = allocateResourceId();
  const std::vector<RadianceSample> coarseSamples =
      toRadianceSamples(*std::ranges::find(probe.levels, kMinSourceSize, &Image::width));
  const std::vector<RadianceSample> fineSamples =
      toRadianceSamples(*std::ranges::find(probe.levels, kHarmonicsSourceSize, &Image::width));
  for (int level = kFirstPrefilteredLevel; level < std::ssize(probe.levels); ++level) {
    Image& image = probe.levels[level];
    image = prefilterLevel(image.width > kMinSourceSize ? toRadianceSamples(image) : coarseSamples, image.width, level);
  }
  Environment environment{std::make_shared<const Texture>(std::move(probe))};
  for (const auto& [direction, solidAngle, color] : fineSamples) {
    environment.harmonics.addCosineLobe(
        direction, (isLinear ? color : decodeGamma(color)) * (solidAngle / std::numbers::pi_v<float>));
  }
  return environment;
}

// Returns the pose of a camera whose image is `face` in the cube map's storage orientation.
glm::mat4 getCubeFacePose(int face) {
  const glm::vec3 corner = scene::computeCubeDirection({0, 0, face}, 2);
  return {{scene::computeCubeDirection({1, 0, face}, 2) - corner, 0},
          {scene::computeCubeDirection({0, 1, face}, 2) - corner, 0},
          {scene::computeCubeDirection({0, 0, face}, 1), 0},
          {0, 0, 0, 1}};
}

template <typename Trivial>
void appendBytes(std::string& key, const Trivial* values, size_t count = 1) {
  key.append(reinterpret_cast<const char*>(values), count * sizeof(Trivial));
}

std::string makeCacheKey(const Frame& frame) {
  std::string key;
  for (const Command& command : frame.commands) {
    const Draw* draw = std::get_if<Draw>(&command);
    if (draw == nullptr) continue;
    appendBytes(key, &draw->program->id);
    appendBytes(key, draw->uniforms.data(), draw->uniforms.size());
    for (const RenderStateCommand word : {RenderStateCommand::Cull, RenderStateCommand::Blend,
                                          RenderStateCommand::BlendOp, RenderStateCommand::ColorMask}) {
      key += formatRenderState(draw->state, word);
    }
    for (const TextureBinding& binding : draw->textures) {
      appendBytes(key, &binding.texture->id);
      appendBytes(key, &binding.sampler);
    }
  }
  return key;
}

}  // namespace

const Environment& EnvironmentBaker::getOrBake(std::string key, bool isLinear,
                                               const std::function<Image()>& renderCube) {
  constexpr size_t kMaxCachedEnvironments = 8;
  appendBytes(key, &isLinear);
  for (const auto& [cachedKey, environment] : cache_) {
    if (cachedKey == key) return environment;
  }
  if (cache_.size() == kMaxCachedEnvironments) cache_.pop_front();
  return cache_.emplace_back(std::move(key), filterEnvironment(renderCube(), isLinear)).second;
}

const Environment& EnvironmentBaker::bakeSkybox(const scene::Scene& scene, Diagnostics& diagnostics) {
  FrameContext context(scene, glm::ivec2(kProbeSize), 0, shaders_, diagnostics, SceneSnapshot::Contents::LightsOnly);
  // The six faces, stacked vertically, have the memory layout of a cube image.
  const SurfaceId faceStrip =
      context.builder.addSurface({"probe", PixelFormat::RgbaHalf, kProbeSize, kProbeSize * kCubeFaceCount});
  context.builder.addClear({{faceStrip}});
  for (int face = 0; face < kCubeFaceCount; ++face) {
    const View view(getCubeFacePose(face), {.nearPlane = 0.3F, .farPlane = 1000});
    ShaderGlobals globals = context.globals.makeChild();
    view.bindCamera(context.size, context.platform, globals.uniforms);
    const Rect viewport{0, face * kProbeSize, kProbeSize, kProbeSize};
    recordSkybox(context, view, {{{faceStrip}}, viewport, view.isMirrored}, globals, SkyboxUsage::EnvironmentBake);
  }
  Frame& frame = context.builder.frame();
  return getOrBake(makeCacheKey(frame), scene.isLinearColorSpace, [&] {
    frame.color = frame.cameraColor = faceStrip;
    renderer_.renderFrame(frame, diagnostics);
    Image cube = renderer_.readSurface(faceStrip);
    cube.height = kProbeSize;
    cube.layerCount = kCubeFaceCount;
    return cube;
  });
}

const Environment& EnvironmentBaker::bakeGradient(const scene::Scene& scene) {
  const scene::Ambient& ambient = scene.ambient;
  std::string key;
  for (const glm::vec3& color : {ambient.sky, ambient.equator, ambient.ground}) appendBytes(key, &color);
  return getOrBake(std::move(key), scene.isLinearColorSpace, [&] {
    constexpr int kSize = 32;
    return scene::generateImage(PixelFormat::RgbaHalf, {kSize, kSize, kCubeFaceCount}, [&](glm::ivec3 texel) {
      const float up = glm::normalize(scene::computeCubeDirection(texel, kSize)).y;
      const glm::vec3 color =
          glm::mix(ambient.equator, up > 0 ? ambient.sky : ambient.ground, std::min(1.0F, 2 * std::abs(up)));
      return glm::vec4(scene.isLinearColorSpace ? decodeGamma(color) : color, 1);
    });
  });
}

SphericalHarmonicsL2 EnvironmentBaker::getAmbientLight(const scene::Scene& scene, Diagnostics& diagnostics) {
  using Mode = scene::Ambient::Mode;
  if (scene.ambient.mode == Mode::Flat) return {decodeGamma(scene.ambient.sky)};
  return (scene.ambient.mode == Mode::Skybox ? bakeSkybox(scene, diagnostics) : bakeGradient(scene)).harmonics;
}

std::shared_ptr<const Texture> EnvironmentBaker::getReflectionProbe(const scene::Scene& scene,
                                                                    Diagnostics& diagnostics) {
  return (scene.skybox != scene::kNone ? bakeSkybox(scene, diagnostics) : bakeGradient(scene)).reflectionProbe;
}

}  // namespace fragscope::pipeline
