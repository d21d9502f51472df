#include "pipeline/image_effects.h"

#include <algorithm>
#include <map>

#include "pipeline/draws.h"

namespace fragscope::pipeline {
namespace {

using scene::kNone;

// Graphics.Blit draws the unit quad under an orthographic projection, and leaves the camera's own uniforms unchanged.
ShaderGlobals makeBlitGlobals(const Platform& platform, const ShaderGlobals& parent, const TextureBinding& source) {
  glm::mat4 pose(1);
  pose[3] = {0.5F, 0.5F, 0, 1};
  ShaderGlobals globals = parent.makeChild();
  globals.uniforms.view = globals.uniforms.inverseView = glm::mat4(1);
  globals.uniforms.projection = globals.uniforms.viewProjection =
      toPlatformClipSpace(View(pose, {true, {0.5F, 0.5F}, -1, 100}).viewProjection, platform);
  globals.setTexture("_MainTex", source);
  globals.setTexture("_GrabTexture", source);
  return globals;
}

void disableDepth(Draw& draw) {
  draw.state.zTest = CompareFunction::Always;
  draw.state.zWrite = false;
  for (const RenderStateCommand command : {RenderStateCommand::ZTest, RenderStateCommand::ZWrite})
    setStateOriginToPipeline(draw, command);
}

// Assigns surfaces to the chain's image and to render textures, ping-ponging so that no draw samples its own target.
// A `destination` is an index into the scene's targets, or kNone for the image.
class PingPongSurfaces {
 public:
  PingPongSurfaces(FrameContext& context, SurfaceId input) : context_(context), input_(input), image_(input) {}

  SurfaceId& getFrontSurface(int destination) {
    return destination == kNone ? image_ : context_.renderTextures[destination];
  }

  // Returns the surface that `draw` must write. `source` is its effect's input, which later passes may still read.
  SurfaceId acquireSurface(int destination, const Draw& draw, SurfaceId source, bool preservesContents) {
    FrameBuilder& builder = context_.builder;
    SurfaceId& front = getFrontSurface(destination);
    if (front == kNoSurface) {
      front = builder.addSurface(context_.describeRenderTexture(destination));
      if (preservesContents) builder.addClear({{front}});
      return front;
    }
    const auto isLive = [&](SurfaceId surface) {
      return surface == input_ || surface == source ||
             std::ranges::contains(draw.textures, surface, &TextureBinding::surface);
    };
    if (!isLive(front)) return front;

    SurfaceId& back = backSurfaces_.try_emplace(destination, kNoSurface).first->second;
    if (back == kNoSurface || isLive(back)) {
      back =
          builder.addMatchingSurface(front, destination == kNone ? "effect" : context_.scene.targets[destination].name);
    }
    if (preservesContents) builder.addCopy(front, back);
    std::swap(front, back);
    return front;
  }

 private:
  FrameContext& context_;
  SurfaceId input_;
  SurfaceId image_;
  std::map<int, SurfaceId> backSurfaces_;
};

std::vector<const ShaderVariant*> compilePasses(FrameContext& context, const scene::Effect& effect) {
  if (effect.material == kNone) return {&context.variants.getInternalVariant("Copy")};
  const scene::Material& material = context.scene.materials[effect.material];
  const MaterialBindings bindings{.material = &material, .overrides = &effect.properties, .isBlit = true};
  std::vector<const ShaderVariant*> passes;
  for (int index = 0; index < std::ssize(material.shader->passes); ++index) {
    if ((effect.pass != kNone && effect.pass != index) || !material.shader->passes[index].code) continue;
    const ShaderVariant& variant = context.variants.getVariant(bindings, {material.shader.get(), index}, 0);
    passes.push_back(variant.program ? &variant : &context.variants.getErrorVariant(material));
  }
  return passes;
}

}  // namespace

void recordBlit(FrameContext& context, SurfaceId source, SurfaceId destination, const ShaderGlobals& globals) {
  context.builder.addDraw(makeFullScreenDraw(
      context, context.variants.getInternalVariant("Copy"), context.builder.makeBinding({{destination}}),
      makeBlitGlobals(context.platform, globals, {nullptr, source, kBilinearClamp}), "copy"));
}

ImageEffectChain::ImageEffectChain(FrameContext& context, std::span<const scene::Effect> effects, bool isOpaque)
    : context_(context) {
  for (const scene::Effect& effect : effects) {
    if (effect.runsBeforeTransparent != isOpaque) continue;
    effects_.push_back({&effect, compilePasses(context, effect)});
    for (const ShaderVariant* variant : effects_.back().passes) requiredInputs_ |= variant->requiredInputs;
  }
}

SurfaceId ImageEffectChain::record(SurfaceId color, SurfaceId depth, const ShaderGlobals& globals) const {
  FrameBuilder& builder = context_.builder;
  PingPongSurfaces surfaces(context_, color);
  for (const auto& [effect, passes] : effects_) {
    const SurfaceId source = surfaces.getFrontSurface(effect->source);
    const Sampler sampler = effect->source == kNone ? kBilinearClamp : context_.scene.targets[effect->source].sampler;
    const ShaderGlobals blitGlobals = makeBlitGlobals(context_.platform, globals, makeSurfaceBinding(source, sampler));
    for (const ShaderVariant* variant : passes) {
      Draw draw = makeFullScreenDraw(context_, *variant, {}, blitGlobals, "effect " + variant->material->name);
      // A user's pass may blend, discard or move the quad, so only a plain copy overwrites every pixel.
      const bool preservesContents = effect->material != kNone;
      draw.target.colors = {surfaces.acquireSurface(effect->destination, draw, source, preservesContents)};
      draw.viewport = builder.makeBinding(draw.target).viewport;
      const bool usesStencil = draw.state.stencil.front != StencilFace{};
      if (usesStencil && builder.makeBinding({.depth = depth}).viewport == draw.viewport) draw.target.depth = depth;
      disableDepth(draw);
      builder.addDraw(std::move(draw));
    }
  }
  return surfaces.getFrontSurface(kNone);
}

}  // namespace fragscope::pipeline
