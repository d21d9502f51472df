#include "pipeline/builtin/builtin_pipeline.h"

#include "pipeline/builtin/deferred.h"
#include "pipeline/builtin/depth_textures.h"
#include "pipeline/builtin/object_passes.h"
#include "pipeline/camera_target.h"
#include "pipeline/image_effects.h"
#include "pipeline/skybox.h"

namespace fragscope::pipeline::builtin {
namespace {

// The effects read resolved copies, and their result is drawn back into the camera's color surface.
void recordOpaqueEffects(FrameContext& frame, const ImageEffectChain& effects, const CameraTarget& target,
                         const ShaderGlobals& globals) {
  if (effects.isEmpty()) return;
  const SurfaceId input = target.resolveColor(0);
  const SurfaceId output = effects.record(input, target.resolveDepth(), globals);
  if (output != input) recordBlit(frame, output, target.binding().target.colors.front(), globals);
}

// Effects apply to the first color surface only.
void recordFinalEffectsAndStore(const CameraContext& context, const ImageEffectChain& effects,
                                const CameraTarget& target, const ShaderGlobals& globals) {
  const SurfaceId depth = context.isMain() || !context.camera.effects.empty() ? target.resolveDepth() : kNoSurface;
  target.storeColor(0, effects.record(target.resolveColor(0), depth, globals), globals);
  for (size_t index = 1; index < target.getColorCount(); ++index) {
    target.storeColor(index, target.resolveColor(index), globals);
  }
  if (context.isMain()) target.storeDepth(depth);
}

}  // namespace

void BuiltinPipeline::recordCamera(const CameraContext& context, EnvironmentBaker& environment) const {
  FrameContext& frame = context.frame;
  const scene::Camera& camera = context.camera;
  const bool isDeferred = camera.renderingPath == scene::RenderingPath::Deferred;
  const bool isHdr = camera.isHdr || isDeferred;
  const SphericalHarmonicsL2 ambient = environment.getAmbientLight(frame.scene, frame.diagnostics);
  const CameraTarget target(context, isHdr);

  // Select and compile every pass first: the textures that they sample decide which prepasses run.
  const CameraPasses passes = selectPasses(context, isHdr);
  const PassList deferredLights = isDeferred ? selectDeferredLights(context) : PassList{};
  const ImageEffectChain opaqueEffects(frame, camera.effects, true);
  const ImageEffectChain finalEffects(frame, camera.effects, false);
  RequiredInputs required = opaqueEffects.requiredInputs();
  required |= finalEffects.requiredInputs();
  ShadowMaps shadows(context);
  for (const PassList* list : {&passes.gBuffer, &deferredLights, &passes.opaque, &passes.transparent}) {
    required |= list->requiredInputs;
    shadows.requestShadows(*list);
  }
  required.depthTexture |= shadows.requiresDepthTexture();

  // The camera's scope. Passes without a light of their own, such as the sky and effects, get the sun and ambient
  // light.
  const LightSnapshot* sun = frame.snapshot.findMainLight(0);
  ShaderGlobals globals = frame.globals.makeChild();
  context.view.bindCamera(context.size, frame.platform, globals.uniforms);
  ambient.bindUniforms(globals.uniforms);
  bindLight(frame, sun, globals);
  if (required.reflectionProbe) {
    globals.setTexture(
        kReflectionProbeTexture,
        {environment.getReflectionProbe(frame.scene, frame.diagnostics), kNoSurface, {Filter::Trilinear, Wrap::Clamp}});
  }

  // Prepasses. The deferred path takes its depth texture from the G-buffer, unless the G-buffer pass itself reads one.
  if (isDeferred ? passes.gBuffer.requiredInputs.depthTexture : required.depthTexture) {
    recordDepthTexture(context, globals);
  }
  if (required.depthNormals) recordDepthNormalsTexture(context, globals);
  ObjectPassRecorder objects(context, ambient, shadows);
  if (isDeferred) {
    target.recordClear();
    const LightLayerStencil layerStencil(context, passes.gBuffer);
    recordGBuffer(context, objects, passes.gBuffer, layerStencil, target.binding(), globals);
    recordDeferredDepthTexture(context, target.binding().target.depth, passes.opaque, globals);
    shadows.record(sun, globals);
    recordDeferredLights(context, deferredLights, layerStencil, shadows, target.binding(), globals);
  } else {
    shadows.record(sun, globals);
    target.recordClear();
  }

  objects.record(passes.opaque, target.binding(), globals);
  if (camera.drawsSkybox && frame.scene.skybox != scene::kNone) {
    recordSkybox(frame, context.view, target.binding(), globals, SkyboxUsage::Camera);
  }
  recordOpaqueEffects(frame, opaqueEffects, target, globals);
  objects.record(passes.transparent, target.binding(), globals);
  recordFinalEffectsAndStore(context, finalEffects, target, globals);
}

}  // namespace fragscope::pipeline::builtin
