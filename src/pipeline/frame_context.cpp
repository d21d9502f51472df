#include "pipeline/frame_context.h"

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>
#include <numbers>

namespace fragscope::pipeline {
namespace {

void bindTime(float time, BuiltinUniforms& uniforms) {
  constexpr float kFrameSeconds = 1.0F / 60;
  const glm::vec4 phases = glm::vec4(0.125F, 0.25F, 0.5F, 1) * time;
  uniforms.time = {time / 20, time, 2 * time, 3 * time};
  uniforms.sinTime = glm::sin(phases);
  uniforms.cosTime = glm::cos(phases);
  uniforms.deltaTime = {kFrameSeconds, 1 / kFrameSeconds, kFrameSeconds, 1 / kFrameSeconds};
}

// unity_FogParams. Shaders use exp2, so e^-(density z)^2 = 2^-(x z)^2 and e^-(density z) = 2^-(y z). Linear fog is
// (end - z) / (end - start) = z * params.z + params.w.
glm::vec4 computeFogParams(const scene::Fog& fog) {
  constexpr float kLn2 = std::numbers::ln2_v<float>;
  const float span = fog.end - fog.start;
  const float inverseSpan = std::abs(span) > 1e-4F ? 1 / span : 0;
  return {fog.density / std::sqrt(kLn2), fog.density / kLn2, -inverseSpan, fog.end * inverseSpan};
}

// Reads only `context.scene`, so it can run while `context` is being constructed.
BuiltinUniforms makeFrameUniforms(const FrameContext& context, float time) {
  const scene::Scene& scene = context.scene;
  BuiltinUniforms uniforms;
  bindTime(time, uniforms);
  WorldTransform().bindUniforms(false, uniforms);
  uniforms.ambientSky = {context.convertColor(scene.ambient.sky), 1};
  uniforms.ambientEquator = {context.convertColor(scene.ambient.equator), 1};
  uniforms.ambientGround = {context.convertColor(scene.ambient.ground), 1};
  uniforms.halfAmbient = uniforms.ambientSky / 2.0F;
  uniforms.indirectSpecular = uniforms.ambientEquator;
  uniforms.reflectionProbeDecode = {scene.reflectionIntensity, 1, 0, 0};
  uniforms.reflectionProbeBlend.w = 1;
  uniforms.fogColor = {context.convertColor(scene.fog.value_or(scene::Fog{}).color), 1};
  if (scene.fog) uniforms.fogParams = computeFogParams(*scene.fog);
  uniforms.spriteColor = uniforms.spriteFlip = glm::vec4(1);
  uniforms.uiClipRect = {INT16_MIN, INT16_MIN, INT16_MAX, INT16_MAX};
  return uniforms;
}

}  // namespace

FrameContext::FrameContext(const scene::Scene& scene, glm::ivec2 size, float time, shaderlab::Library& shaders,
                           Diagnostics& diagnostics, SceneSnapshot::Contents contents)
    : scene(scene),
      platform(shaders.platform()),
      size(size),
      diagnostics(diagnostics),
      snapshot(scene, time, contents),
      globals(makeFrameUniforms(*this, time)),
      variants(scene, time, shaders, diagnostics),
      builder(scene, platform, diagnostics),
      renderTextures(scene.targets.size(), kNoSurface) {}

PixelFormat FrameContext::getColorFormat(bool isHdr) const {
  return isHdr ? PixelFormat::RgbaHalf : scene.isLinearColorSpace ? PixelFormat::Srgb8 : PixelFormat::Rgba8;
}

Surface FrameContext::describeRenderTexture(int index) const {
  const scene::Target& source = scene.targets[index];
  const glm::ivec2 textureSize = source.size.value_or(glm::max(glm::ivec2(glm::vec2(size) * source.scale), 1));
  return {source.name, source.format.value_or(getColorFormat(scene.camera.isHdr)), textureSize.x, textureSize.y};
}

}  // namespace fragscope::pipeline
