#include "pipeline/builtin/lighting.h"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "scene/images.h"

namespace fragscope::pipeline::builtin {
namespace {

using keyword::toMask;
using scene::LightType;
using scene::RenderMode;

constexpr int kVertexLightCount = 4;
constexpr int kViewLightCount = 8;
// Attenuation is 1 / (1 + kQuadraticAttenuation * (distance / range)^2).
constexpr float kQuadraticAttenuation = 25;

float getAttenuationScale(const scene::Light& light) { return kQuadraticAttenuation / (light.range * light.range); }

float computeAttenuation(const LightSnapshot& light, glm::vec3 point) {
  if (light.isDirectional()) return 1;
  const glm::vec3 offset = light.position() - point;
  return 1 / (1 + getAttenuationScale(*light.source) * glm::dot(offset, offset));
}

// The lookup texture, indexed by (distance / range)^2. It fades linearly to 0 from 80% of the range, where
// 1 - 0.8^2 = 0.36. AutoLight.cginc computes the same curve.
const TextureBinding& getAttenuationTexture() {
  constexpr int kTexelCount = 1024;
  static const TextureBinding binding{
      scene::makeTexture(scene::generateImage(PixelFormat::RgbaHalf, {kTexelCount, 1, 1},
                                              [](glm::ivec3 texel) {
                                                const float distanceSquared =
                                                    static_cast<float>(texel.x) / (kTexelCount - 1);
                                                return glm::vec4(std::min(1.0F, (1 - distanceSquared) / 0.36F) /
                                                                 (1 + kQuadraticAttenuation * distanceSquared));
                                              }),
                         TextureDimension::Texture2D, false),
      kNoSurface, kBilinearClamp};
  return binding;
}

// A disk with a smooth edge.
const TextureBinding& getDefaultSpotCookie() {
  constexpr int kSize = 128;
  static const TextureBinding binding{
      scene::makeTexture(
          scene::generateImage(PixelFormat::Rgba8, {kSize, kSize, 1},
                               [](glm::ivec3 texel) {
                                 const glm::vec2 position = glm::vec2(texel) * (2.0F / (kSize - 1)) - 1.0F;
                                 return glm::vec4(1 - glm::smoothstep(0.75F, 1.0F, glm::length(position)));
                               }),
          TextureDimension::Texture2D, false),
      kNoSurface, kBilinearClamp};
  return binding;
}

TextureBinding getCookie(const scene::Light& light, const FrameContext& context) {
  if (!light.cookie) return light.type == LightType::Spot ? getDefaultSpotCookie() : getAttenuationTexture();
  const scene::TextureAssignment& cookie = *light.cookie;
  if (cookie.texture) return {cookie.texture, kNoSurface, cookie.sampler};
  return makeSurfaceBinding(context.renderTextures[cookie.target], cookie.sampler);
}

// In light space, a cookie's UV is xy (directional) or xy / w + 0.5 (spot), and length(xyz) is distance / range.
glm::mat4 computeWorldToLight(const LightSnapshot& light) {
  const scene::Light& source = *light.source;
  glm::mat4 scaled(1 / (light.isDirectional() ? source.cookieSize : source.range));
  scaled[3] = light.isDirectional() ? glm::vec4(0.5F, 0.5F, 0, 1) : glm::vec4(0, 0, 0, 1);
  if (source.type == LightType::Spot) {
    scaled[2][3] = 2 * std::tan(light.getSpotHalfAngle()) / source.range;
    scaled[3][3] = 0;
  }
  return scaled * invertAffine(light.pose);
}

}  // namespace

void ObjectLights::select(const SceneSnapshot& snapshot, const ObjectSnapshot& object, int pixelLightCount,
                          bool allowsAdditive) {
  objectCenter_ = object.bounds.center;
  mainLight_ = snapshot.findMainLight(object.source->layer);
  otherLights_.clear();
  for (const LightSnapshot& light : snapshot.lights) {
    if (&light == mainLight_ || !light.affectsLayer(object.source->layer) || !light.intersectsVolume(object.bounds))
      continue;
    const auto comparePriority = [&](const LightSnapshot* a, const LightSnapshot* b) {
      return a->getPriority(computeAttenuation(*a, objectCenter_)) >
             b->getPriority(computeAttenuation(*b, objectCenter_));
    };
    otherLights_.insert(std::ranges::upper_bound(otherLights_, &light, comparePriority), &light);
  }
  additiveCount_ = 0;
  for (int pixelLightsUsed = mainLight_ != nullptr ? 1 : 0; allowsAdditive && additiveCount_ < otherLights_.size();
       ++additiveCount_, ++pixelLightsUsed) {
    const RenderMode mode = otherLights_[additiveCount_]->source->renderMode;
    if (mode == RenderMode::NotImportant || (mode == RenderMode::Auto && pixelLightsUsed >= pixelLightCount)) break;
  }
}

bool ObjectLights::hasVertexLights() const {
  return !std::ranges::all_of(std::span(otherLights_).subspan(additiveCount_), &LightSnapshot::isDirectional);
}

void ObjectLights::bindVertexAndShLights(const SphericalHarmonicsL2& ambient, BuiltinUniforms& uniforms) const {
  uniforms.vertexLightX = uniforms.vertexLightY = uniforms.vertexLightZ = glm::vec4(0);
  uniforms.vertexLightAttenuation = glm::vec4(1);
  std::ranges::fill(uniforms.vertexLightColors, glm::vec4(0));
  SphericalHarmonicsL2 harmonics = ambient;
  int slot = 0;
  for (const LightSnapshot* light : std::span(otherLights_).subspan(additiveCount_)) {
    if (!light->isDirectional() && slot < kVertexLightCount) {
      uniforms.vertexLightX[slot] = light->position().x;
      uniforms.vertexLightY[slot] = light->position().y;
      uniforms.vertexLightZ[slot] = light->position().z;
      uniforms.vertexLightAttenuation[slot] = getAttenuationScale(*light->source);
      uniforms.vertexLightColors[slot++] = light->color;
      continue;
    }
    // The lobe's value at t = 1 is 3/32 + 1/2 + 15/32. Dividing by it gives a surface that faces the light its color.
    constexpr float kLobePeak = 17.0F / 16;
    const glm::vec3 toLight = light->isDirectional() ? -light->forward() : light->position() - objectCenter_;
    harmonics.addCosineLobe(toLight / std::max(glm::length(toLight), 1e-6F),
                            light->linearColor * (computeAttenuation(*light, objectCenter_) / kLobePeak));
  }
  harmonics.bindUniforms(uniforms);
}

void ObjectLights::bindViewLights(const View& view, BuiltinUniforms& uniforms) const {
  const int mainCount = mainLight_ != nullptr ? 1 : 0;
  for (int slot = 0; slot < kViewLightCount; ++slot) {
    uniforms.vertexLightColors[slot] = glm::vec4(0);
    uniforms.viewLightPositions[slot] = uniforms.viewLightDirections[slot] = {0, 0, 1, 0};
    // (cos(spotAngle / 2), 1 / (cos(spotAngle / 4) - x), quadratic attenuation, range^2)
    glm::vec4& attenuation = uniforms.viewLightAttenuations[slot] = {-1, 1, 0, 0};
    if (slot >= mainCount + std::ssize(otherLights_)) continue;
    const LightSnapshot& light = slot < mainCount ? *mainLight_ : *otherLights_[slot - mainCount];
    const scene::Light& source = *light.source;
    uniforms.vertexLightColors[slot] = light.color;
    uniforms.viewLightPositions[slot] = view.worldToView * (light.isDirectional() ? -light.pose[2] : light.pose[3]);
    if (light.isDirectional()) continue;
    attenuation.z = getAttenuationScale(source);
    attenuation.w = source.range * source.range;
    if (source.type != LightType::Spot) continue;
    uniforms.viewLightDirections[slot] = view.worldToView * -light.pose[2];
    attenuation.x = std::cos(light.getSpotHalfAngle());
    attenuation.y = 1 / (std::cos(light.getSpotHalfAngle() / 2) - attenuation.x);
  }
}

KeywordMask getLightKeyword(const LightSnapshot* light) {
  const bool hasCookie = light != nullptr && light->source->cookie;
  if (light == nullptr || light->isDirectional())
    return hasCookie ? toMask("DIRECTIONAL_COOKIE") : toMask("DIRECTIONAL");
  if (light->source->type == LightType::Spot) return toMask("SPOT");
  return hasCookie ? toMask("POINT_COOKIE") : toMask("POINT");
}

void bindLight(const FrameContext& context, const LightSnapshot* light, ShaderGlobals& globals) {
  bindLightColorAndPosition(light, globals.uniforms);
  if (light == nullptr || (light->isDirectional() && !light->source->cookie)) return;
  globals.uniforms.lightPositionRange = {light->position(), 1 / light->source->range};
  globals.uniforms.worldToLight = computeWorldToLight(*light);
  globals.setTexture("_LightTexture0", getCookie(*light->source, context));
  globals.setTexture("_LightTextureB0", getAttenuationTexture());
}

bool hasShadows(const LightSnapshot* light) {
  return light != nullptr && light->source->shadows != scene::Shadows::None;
}

bool hasScreenSpaceShadows(const LightSnapshot& light, const scene::Quality& quality) {
  return light.isDirectional() && quality.screenSpaceShadows;
}

KeywordMask getSoftShadowKeyword(const LightSnapshot& light) {
  return light.source->shadows == scene::Shadows::Soft ? toMask("SHADOWS_SOFT") : 0;
}

KeywordMask getShadowKeywords(const LightSnapshot* light, const scene::Quality& quality) {
  if (!hasShadows(light)) return 0;
  if (hasScreenSpaceShadows(*light, quality)) return toMask("SHADOWS_SCREEN");
  if (light->isDirectional()) return toMask("SHADOWS_SCREEN") | toMask("UNITY_NO_SCREENSPACE_SHADOWS");
  return (light->source->type == LightType::Point ? toMask("SHADOWS_CUBE") : toMask("SHADOWS_DEPTH")) |
         getSoftShadowKeyword(*light);
}

}  // namespace fragscope::pipeline::builtin
