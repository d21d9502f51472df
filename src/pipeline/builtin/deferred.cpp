#include "pipeline/builtin/deferred.h"

#include <algorithm>
#include <bit>
#include <glm/common.hpp>

#include "pipeline/draws.h"

namespace fragscope::pipeline::builtin {
namespace {

// Diffuse color and occlusion; specular color and smoothness; the world-space normal. The fourth render target is the
// camera's color, which receives emission and ambient light.
constexpr std::string_view kGBufferTextures[] = {"_CameraGBufferTexture0", "_CameraGBufferTexture1",
                                                 "_CameraGBufferTexture2"};
constexpr size_t kNormalTextureIndex = 2;

// Returns the screen bounds of the cube around the light's range. Returns nullopt, for the entire screen, if the light
// is directional or the cube reaches behind the camera.
std::optional<Rect> computeLightScissor(const LightSnapshot& light, const View& view, glm::ivec2 size) {
  if (light.isDirectional()) return std::nullopt;
  glm::vec2 ndcMin(1);
  glm::vec2 ndcMax(-1);
  for (int corner = 0; corner < 8; ++corner) {
    const glm::vec3 offset = glm::vec3(corner & 1, corner >> 1 & 1, corner >> 2) * 2.0F - 1.0F;
    const glm::vec4 clip = view.viewProjection * glm::vec4(light.position() + offset * light.source->range, 1);
    if (!(clip.w > 1e-4F)) return std::nullopt;
    ndcMin = glm::min(ndcMin, glm::vec2(clip) / clip.w);
    ndcMax = glm::max(ndcMax, glm::vec2(clip) / clip.w);
  }
  const auto toPixels = [&](glm::vec2 ndc) { return glm::clamp(ndc * 0.5F + 0.5F, 0.0F, 1.0F) * glm::vec2(size); };
  const glm::ivec2 origin(glm::floor(toPixels(ndcMin)));
  const glm::ivec2 extent = glm::max(glm::ivec2(glm::ceil(toPixels(ndcMax))) - origin, 0);
  return Rect{origin.x, origin.y, extent.x, extent.y};
}

}  // namespace

LightLayerStencil::LightLayerStencil(const CameraContext& context, const PassList& gBufferPasses) {
  uint32_t excludedLayers = 0;
  for (const LightSnapshot& light : context.frame.snapshot.lights) excludedLayers |= ~light.source->cullingMask;
  uint32_t drawnLayers = 0;
  for (const PassList::Entry& entry : gBufferPasses.entries) drawnLayers |= 1U << entry.item->object->source->layer;
  context.frame.builder.checkLimit("the number of layers that deferred lights exclude with \"cullingMask\"",
                                   std::popcount(excludedLayers & drawnLayers), kMaxExcludedLightLayers);
  // Bits are assigned in draw order.
  for (const PassList::Entry& entry : gBufferPasses.entries) {
    const int layer = entry.item->object->source->layer;
    if ((excludedLayers >> layer & 1) != 0 && layerBits_[layer] == 0) layerBits_[layer] = 1 << bitCount_++;
  }
}

void LightLayerStencil::applyStencilWrite(Draw& draw, int layer) const {
  if (bitCount_ == 0) return;
  constexpr StencilFace kReplace{.pass = StencilOp::Replace};
  draw.state.stencil = {layerBits_[layer], 255, static_cast<uint8_t>((1 << bitCount_) - 1), kReplace, kReplace};
  setStateOriginToPipeline(draw, RenderStateCommand::Stencil);
}

void LightLayerStencil::applyStencilTest(Draw& draw, const LightSnapshot& light) const {
  uint8_t excludedBits = 0;
  for (int layer = 0; layer < std::ssize(layerBits_); ++layer) {
    if (!light.affectsLayer(layer)) excludedBits |= layerBits_[layer];
  }
  if (excludedBits == 0) return;
  constexpr StencilFace kEqual{CompareFunction::Equal};
  draw.state.stencil = {0, excludedBits, 0, kEqual, kEqual};
  setStateOriginToPipeline(draw, RenderStateCommand::Stencil);
}

PassList selectDeferredLights(const CameraContext& context) {
  FrameContext& frame = context.frame;
  PassList list;
  for (const LightSnapshot& light : frame.snapshot.lights) {
    const scene::Bounds rangeBounds{light.position(), glm::vec3(light.source->range)};
    if (!light.isDirectional() && !context.view.intersectsFrustum(rangeBounds)) continue;
    const ShaderVariant& variant = frame.variants.getInternalVariant(
        "DeferredLight", getLightKeyword(&light) | getShadowKeywords(&light, frame.scene.quality));
    list.invocations.push_back({variant.source, &variant, &light});
    list.requiredInputs |= variant.requiredInputs;
  }
  return list;
}

void recordGBuffer(const CameraContext& context, ObjectPassRecorder& objects, const PassList& passes,
                   const LightLayerStencil& layerStencil, const RenderTargetBinding& cameraTarget,
                   ShaderGlobals& globals) {
  FrameContext& frame = context.frame;
  RenderTargetBinding gBuffer = cameraTarget;
  std::vector<SurfaceId>& colors = gBuffer.target.colors;
  colors.clear();
  for (size_t index = 0; index < std::size(kGBufferTextures); ++index) {
    const PixelFormat format = frame.getColorFormat(index == kNormalTextureIndex);
    colors.push_back(
        frame.builder.addSurface({std::string(kGBufferTextures[index]), format, context.size.x, context.size.y}));
  }
  frame.builder.addClear({colors});
  colors.push_back(cameraTarget.target.colors.front());
  objects.record(passes, gBuffer, globals, [&](const RenderItem& item, Draw& draw) {
    layerStencil.applyStencilWrite(draw, item.object->source->layer);
  });
  for (size_t index = 0; index < std::size(kGBufferTextures); ++index) {
    globals.setTexture(kGBufferTextures[index], {nullptr, colors[index], kPointClamp});
  }
}

void recordDeferredLights(const CameraContext& context, const PassList& lights, const LightLayerStencil& layerStencil,
                          const ShadowMaps& shadows, const RenderTargetBinding& cameraTarget,
                          const ShaderGlobals& globals) {
  for (const auto& [pass, variant, light] : lights.invocations) {
    ShaderGlobals lightGlobals = globals.makeChild();
    bindLight(context.frame, light, lightGlobals);
    shadows.bindShadows(light, lightGlobals);
    Draw draw = makeFullScreenDraw(context.frame, *variant, cameraTarget, lightGlobals, "deferred light");
    draw.scissor = computeLightScissor(*light, context.view, context.size);
    layerStencil.applyStencilTest(draw, *light);
    draw.label.light = light->source->name;
    context.frame.builder.addDraw(std::move(draw));
  }
}

}  // namespace fragscope::pipeline::builtin
