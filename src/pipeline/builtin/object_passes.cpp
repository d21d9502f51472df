#include "pipeline/builtin/object_passes.h"

#include "pipeline/draws.h"

namespace fragscope::pipeline::builtin {

void ObjectPassRecorder::record(const PassList& list, const RenderTargetBinding& target, ShaderGlobals& cameraGlobals,
                                const StateOverride& overrideState) {
  for (const PassList::Entry& entry : list.entries) {
    for (const PassInvocation& invocation :
         std::span(list.invocations).subspan(entry.firstInvocation, entry.invocationCount)) {
      if (invocation.variant == nullptr) {
        recordGrab(invocation.pass.getPass().grabTexture, target.target.colors.front(), cameraGlobals);
        continue;
      }
      Draw draw = makeDraw(entry, invocation, target, cameraGlobals);
      if (overrideState) overrideState(*entry.item, draw);
      context_.frame.builder.addDraw(std::move(draw));
    }
  }
}

Draw ObjectPassRecorder::makeDraw(const PassList::Entry& entry, const PassInvocation& invocation,
                                  const RenderTargetBinding& target, const ShaderGlobals& cameraGlobals) const {
  const auto& [pass, variant, light] = invocation;
  const RenderItem& item = *entry.item;
  ShaderGlobals globals = cameraGlobals.makeChild();
  bindLight(context_.frame, light, globals);
  if (variant->requiredInputs.shadowMap) shadows_.bindShadows(light, globals);
  const ObjectLights noLights;
  (receivesVertexAndShLights(pass.getPass()) ? entry.lights : noLights)
      .bindVertexAndShLights(
          pass.getPass().lightMode == shaderlab::LightMode::Always ? SphericalHarmonicsL2{} : ambient_,
          globals.uniforms);
  if (variant->requiredInputs.viewLights) entry.lights.bindViewLights(context_.view, globals.uniforms);

  Draw draw = makeItemDraw(context_.frame, *variant, target, std::move(globals), item);
  DrawLabel& label = draw.label;
  label.role = item.object->source->isProp ? DrawRole::Prop : DrawRole::Object;
  label.sortRule = item.isOpaque() ? SortRule::FrontToBack : SortRule::BackToFront;
  label.sortDistance = context_.computeSortDistance(item.object->bounds);
  label.isAdditiveLightPass = pass.getPass().lightMode == shaderlab::LightMode::ForwardAdd;
  if (label.isAdditiveLightPass) label.light = light->source->name;
  return draw;
}

// An unnamed GrabPass copies the screen for every object; a named one, once for each camera.
void ObjectPassRecorder::recordGrab(const std::string& name, SurfaceId screen, ShaderGlobals& cameraGlobals) {
  if (!name.empty() && !grabbedNames_.insert(name).second) return;
  FrameBuilder& builder = context_.frame.builder;
  const std::string_view textureName = name.empty() ? std::string_view("_GrabTexture") : name;
  SurfaceId copy = name.empty() ? unnamedGrabSurface_ : kNoSurface;
  if (copy == kNoSurface) copy = builder.addMatchingSurface(screen, std::string(textureName));
  if (name.empty()) unnamedGrabSurface_ = copy;
  builder.addCopy(screen, copy);
  cameraGlobals.setTexture(textureName, {nullptr, copy, kBilinearClamp});
}

}  // namespace fragscope::pipeline::builtin
