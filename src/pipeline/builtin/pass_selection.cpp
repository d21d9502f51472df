#include "pipeline/builtin/pass_selection.h"

#include <algorithm>
#include <set>

#include "core/text.h"
#include "pipeline/messages.h"
#include "shaderlab/includes.h"

namespace fragscope::pipeline::builtin {
namespace {

using keyword::toMask;
using shaderlab::LightMode;

KeywordMask getFogKeyword(const std::optional<scene::Fog>& fog) {
  constexpr KeywordMask kModes[] = {toMask("FOG_LINEAR"), toMask("FOG_EXP"), toMask("FOG_EXP2")};
  return fog ? kModes[static_cast<size_t>(fog->mode)] : 0;
}

KeywordMask getInstancingKeyword(const RenderItem& item) {
  return item.object->instanceTransforms.empty() ? 0 : toMask("INSTANCING_ON");
}

std::string_view getLightModeName(const shaderlab::Pass& pass) {
  return pass.lightModeName.empty() ? std::string_view("Always") : pass.lightModeName;
}

bool isDisabled(const shaderlab::Pass& pass, const scene::Material& material) {
  return std::ranges::any_of(material.disabledShaderPasses,
                             [&](const std::string& name) { return equalsIgnoringCase(name, getLightModeName(pass)); });
}

class PassSelector {
 public:
  PassSelector(const CameraContext& context, bool isHdr)
      : context_(context),
        scene_(context.frame.scene),
        camera_(context.camera),
        replacement_(camera_.replacement != scene::kNone ? &scene_.materials[camera_.replacement] : nullptr),
        cameraKeywords_(getFogKeyword(scene_.fog) | (isHdr ? toMask("UNITY_HDR_ON") : 0)) {}

  // Adds the passes of `item` to the list in `passes` that draws it.
  void addItem(const RenderItem& item, CameraPasses& passes) {
    const shaderlab::Shader* shader = findShader(item);
    const bool isDeferred = camera_.renderingPath == scene::RenderingPath::Deferred && item.isOpaque() &&
                            shader != nullptr && shader->hasPass(LightMode::Deferred);
    PassList& list = isDeferred ? passes.gBuffer : item.isOpaque() ? passes.opaque : passes.transparent;
    PassList::Entry& entry = list.entries.emplace_back(&item, ObjectLights(), list.invocations.size(), 0);
    if (shader == nullptr) {
      context_.addSkip(SkippedDraw::Reason::NoReplacement, *item.object, -1, camera_.replacementTag);
    } else if (isDeferred) {
      addDeferredPasses(item, *shader, list);
    } else {
      entry.lights.select(context_.frame.snapshot, *item.object, scene_.quality.pixelLightCount,
                          shader->hasPass(LightMode::ForwardAdd));
      addForwardPasses(entry, *shader, list);
    }

    const auto getInvocations = [&] { return std::span(list.invocations).subspan(entry.firstInvocation); };
    const auto hasErrors = [](const PassInvocation& invocation) {
      return invocation.variant != nullptr && !invocation.variant->program;
    };
    if (std::ranges::any_of(getInvocations(), hasErrors)) {
      const ShaderVariant& errorVariant = context_.frame.variants.getErrorVariant(*item.material);
      list.invocations.resize(entry.firstInvocation);
      list.invocations.push_back({errorVariant.source, &errorVariant});
    }
    entry.invocationCount = getInvocations().size();
    for (const PassInvocation& invocation : getInvocations()) {
      if (invocation.variant != nullptr) list.requiredInputs |= invocation.variant->requiredInputs;
    }
  }

 private:
  // Applies the camera's replacement shader. Returns null if it has no SubShader whose tag matches the item's.
  const shaderlab::Shader* findShader(const RenderItem& item) const {
    if (replacement_ == nullptr) return item.material->shader.get();
    const shaderlab::Shader& replacement = *replacement_->shader;
    if (camera_.replacementTag.empty() || replacement.hasErrors) return &replacement;
    const shaderlab::Tag* itemTag = item.material->findTag(camera_.replacementTag);
    const auto matchesTag = [&](const shaderlab::Shader& subShader) {
      const shaderlab::Tag* tag = shaderlab::findTag(subShader.tags, camera_.replacementTag);
      return itemTag != nullptr && tag != nullptr && equalsIgnoringCase(itemTag->value, tag->value);
    };
    if (matchesTag(replacement)) return &replacement;
    for (const auto& subShader : replacement.laterSubShaders) {
      if (matchesTag(*subShader)) return subShader.get();
    }
    return nullptr;
  }

  void addInvocation(const RenderItem& item, PassRef pass, const LightSnapshot* light, KeywordMask keywords,
                     PassList& list) const {
    keywords |= cameraKeywords_ | getInstancingKeyword(item) | getLightKeyword(light);
    const MaterialBindings bindings{item.material, &item.object->properties, replacement_};
    list.invocations.push_back({pass, &context_.frame.variants.getVariant(bindings, pass, keywords), light});
  }

  void skipPass(const RenderItem& item, PassRef pass, SkippedDraw::Reason reason) const {
    context_.addSkip(reason, *item.object, pass.index, getLightModeName(pass.getPass()));
  }

  void reportLightingUniforms(const ShaderVariant& variant) {
    // `Lighting On` supplies vertex lights to a pass without a LightMode. Fixed-function and built-in passes use it.
    const shaderlab::Pass& pass = variant.source.getPass();
    if (pass.kind == shaderlab::Pass::Kind::FixedFunction ||
        pass.location.file.starts_with(shaderlab::kBuiltinPrefix)) {
      return;
    }
    const auto binding =
        std::ranges::find_if(variant.builtinUniforms, [](const auto& entry) { return entry.range.isLighting(); });
    if (binding == variant.builtinUniforms.end() || !reportedPasses_.insert(&pass).second) return;
    context_.frame.diagnostics.report(kLightingInUnlitPass, pass.location, {binding->uniform->name});
  }

  void addDeferredPasses(const RenderItem& item, const shaderlab::Shader& shader, PassList& list) const {
    for (int index = 0; index < std::ssize(shader.passes); ++index) {
      if (isDisabled(shader.passes[index], *item.material)) {
        skipPass(item, {&shader, index}, SkippedDraw::Reason::DisabledPass);
      } else if (shader.passes[index].lightMode == LightMode::Deferred) {
        addInvocation(item, {&shader, index}, nullptr, toMask("LIGHTPROBE_SH"), list);
      } else {
        skipPass(item, {&shader, index}, SkippedDraw::Reason::LightMode);
      }
    }
  }

  void addForwardPasses(const PassList::Entry& entry, const shaderlab::Shader& shader, PassList& list) {
    const RenderItem& item = *entry.item;
    const ObjectLights& lights = entry.lights;
    const bool hasForwardBase = shader.hasPass(LightMode::ForwardBase);
    const bool receivesShadows = item.isOpaque() && item.object->source->receiveShadows && !shader.disablesShadows;
    const auto getReceiverKeywords = [&](const LightSnapshot* light) {
      return receivesShadows ? getShadowKeywords(light, scene_.quality) : 0;
    };
    for (int index = 0; index < std::ssize(shader.passes); ++index) {
      const PassRef pass{&shader, index};
      const LightMode mode = pass.getPass().lightMode;
      if (isDisabled(pass.getPass(), *item.material)) {
        skipPass(item, pass, SkippedDraw::Reason::DisabledPass);
      } else if (pass.getPass().kind == shaderlab::Pass::Kind::Grab) {
        list.invocations.push_back({pass});
      } else if (mode == LightMode::Always) {
        addInvocation(item, pass, lights.mainLight(), getReceiverKeywords(lights.mainLight()), list);
        reportLightingUniforms(*list.invocations.back().variant);
      } else if (mode == LightMode::ForwardBase) {
        const KeywordMask vertexLights =
            receivesVertexAndShLights(pass.getPass()) && lights.hasVertexLights() ? toMask("VERTEXLIGHT_ON") : 0;
        addInvocation(item, pass, lights.mainLight(),
                      toMask("LIGHTPROBE_SH") | vertexLights | getReceiverKeywords(lights.mainLight()), list);
      } else if (mode == LightMode::ForwardAdd) {
        if (lights.getAdditiveLights().empty()) skipPass(item, pass, SkippedDraw::Reason::NoLight);
        for (const LightSnapshot* light : lights.getAdditiveLights()) {
          addInvocation(item, pass, light, getReceiverKeywords(light), list);
        }
      } else if (mode == LightMode::Vertex && !hasForwardBase) {
        addInvocation(item, pass, lights.mainLight(), 0, list);
      } else {
        skipPass(item, pass, SkippedDraw::Reason::LightMode);
      }
    }
    if (list.invocations.size() == entry.firstInvocation && shader.hasPass(LightMode::Deferred)) {
      context_.frame.diagnostics.report(kNoPassForPath, item.material->location, {shader.name, "forward"});
    }
  }

  const CameraContext& context_;
  const scene::Scene& scene_;
  const scene::Camera& camera_;
  // Null if the camera has no replacement shader.
  const scene::Material* replacement_;
  KeywordMask cameraKeywords_;
  std::set<const shaderlab::Pass*> reportedPasses_;
};

}  // namespace

bool receivesVertexAndShLights(const shaderlab::Pass& pass) {
  return pass.lightMode != LightMode::Always && !(pass.lightMode == LightMode::ForwardBase && pass.isOnlyDirectional);
}

CameraPasses selectPasses(const CameraContext& context, bool isHdr) {
  CameraPasses passes;
  PassSelector selector(context, isHdr);
  for (const RenderItem& item : context.visibleItems) {
    selector.addItem(item, passes);
    // Checked here too, so that an oversized scene is rejected before all of its passes are listed.
    context.frame.builder.checkLimit("the draw count",
                                     std::ssize(passes.gBuffer.invocations) + std::ssize(passes.opaque.invocations) +
                                         std::ssize(passes.transparent.invocations),
                                     kMaxDraws);
  }
  return passes;
}

const ShaderVariant* findCasterVariant(FrameContext& frame, const RenderItem& item, bool isCubeMap) {
  const std::optional<PassRef> pass = findPass(*item.material->shader, LightMode::ShadowCaster);
  if (!pass) {
    frame.builder.addSkip(SkippedDraw::Reason::NoShadowCaster, *item.object);
    return nullptr;
  }
  if (isDisabled(pass->getPass(), *item.material)) return nullptr;
  const ShaderVariant& variant = frame.variants.getVariant(
      {item.material, &item.object->properties}, *pass,
      (isCubeMap ? toMask("SHADOWS_CUBE") : toMask("SHADOWS_DEPTH")) | getInstancingKeyword(item));
  return variant.program ? &variant : nullptr;
}

}  // namespace fragscope::pipeline::builtin
