#include "scene/shader_traits.h"

#include <algorithm>

#include "core/text.h"

namespace fragscope::scene {
namespace {

using shaderlab::LightMode;
using Category = ShaderTraits::Category;

// Accumulated over the color passes.
struct ShaderUsage {
  bool readsNormals = false;
  bool readsUvs = false;
  bool readsVertexColors = false;
  // The shader reads a light or camera position, which suggests that it shades 3D geometry.
  bool readsWorldSpaceUniforms = false;
  bool readsMainTexture = false;
  bool readsTexelSize = false;
  bool readsCameraTextures = false;
  bool hasGrabPass = false;
  bool blends = false;
  bool ignoresDepth = true;
  bool cullsFront = false;
  bool hasLightMode = false;
};

bool readsAttribute(const ir::Program& program, Attribute attribute) {
  return std::ranges::any_of(program.vertex.code, [&](const ir::Instruction& instruction) {
    return instruction.op == ir::Op::Input && instruction.immediate / 4 == static_cast<uint32_t>(attribute);
  });
}

// Returns whether the clip-space position depends on a sine, a cosine, a texture sample or a variable load.
bool displacesVertices(const ir::Program& program) {
  const std::vector<ir::Instruction>& code = program.vertex.code;
  std::vector<bool> isNonlinear(code.size());
  for (size_t index = 0; index < code.size(); ++index) {
    const auto& [op, type, immediate, operands] = code[index];
    isNonlinear[index] = op == ir::Op::Sin || op == ir::Op::Cos || op == ir::Op::SampleLevel || op == ir::Op::Load;
    for (int operand = 0; operand < ir::getOpInfo(op).operandCount; ++operand) {
      if (isNonlinear[operands[operand]]) isNonlinear[index] = true;
    }
    if (op == ir::Op::Output && immediate < 4 && isNonlinear[index]) return true;
  }
  return false;
}

bool isEngineTexture(std::string_view name, const shaderlab::Shader& shader) {
  constexpr std::string_view kPrefixes[] = {"unity_",        "_DitherMaskLOD", "_Camera",     "_LastCamera",
                                            "_LightTexture", "_ShadowMap",     "_GrabTexture"};
  return std::ranges::any_of(kPrefixes, [&](std::string_view prefix) { return name.starts_with(prefix); }) ||
         std::ranges::contains(shader.passes, name, &shaderlab::Pass::grabTexture);
}

void analyzeProgram(const ir::Program& program, const shaderlab::Shader& shader, ShaderTraits& traits,
                    ShaderUsage& usage) {
  usage.readsNormals |= readsAttribute(program, Attribute::Normal);
  usage.readsUvs |= readsAttribute(program, Attribute::TexCoord0);
  usage.readsVertexColors |= readsAttribute(program, Attribute::Color);
  traits.discards |= program.hasDiscard;
  traits.displacesVertices |= displacesVertices(program);
  for (const ir::Uniform& uniform : program.uniforms) {
    usage.readsWorldSpaceUniforms |= uniform.name.starts_with("_WorldSpace");
    usage.readsTexelSize |= uniform.name == "_MainTex_TexelSize";
  }
  for (const ir::TextureSlot& slot : program.textures) {
    usage.readsMainTexture |= slot.name == "_MainTex" && slot.dimension == TextureDimension::Texture2D;
    usage.readsCameraTextures |= slot.name.starts_with("_Camera");
    traits.samplesReflectionProbe |= slot.name == "unity_SpecCube0";
    traits.receivesShadows |= slot.name == "_ShadowMapTexture";
    if (!isEngineTexture(slot.name, shader) &&
        !std::ranges::contains(traits.textures, slot.name, &ir::TextureSlot::name)) {
      traits.textures.push_back(slot);
    }
  }
}

void analyzeRenderState(const RenderState& state, ShaderTraits& traits, ShaderUsage& usage) {
  const bool isReplaceBlend = state.colorBlend == BlendEquation{};
  const bool blends = state.blend && !isReplaceBlend;
  usage.blends |= blends;
  traits.usesAlphaBlending |= blends && state.colorBlend.destination == BlendFactor::OneMinusSrcAlpha;
  usage.ignoresDepth &= state.zTest == CompareFunction::Always;
  usage.cullsFront |= state.cull == CullMode::Front;
  traits.drawsWhenOccluded |= state.zTest > CompareFunction::LEqual;
  traits.writesColor |= (state.colorMask & 14) != 0 &&
                        !(blends && state.colorBlend == BlendEquation{BlendFactor::Zero, BlendFactor::One});
  const StencilFace& face = state.stencil.front;
  if (face.compare != CompareFunction::Always && face.compare != CompareFunction::Never) {
    if (traits.stencilWrite) {
      traits.stencilWrite.reset();
    } else if (traits.drawnPassCount == 1) {
      traits.stencilTest = state.stencil;
    }
  } else if (face.pass != StencilOp::Keep || face.fail != StencilOp::Keep) {
    traits.stencilWrite = state.stencil;
  }
}

bool hasTag(const shaderlab::Shader& shader, std::string_view key, std::string_view value) {
  const shaderlab::Tag* tag = shaderlab::findTag(shader.tags, key);
  return tag != nullptr && equalsIgnoringCase(tag->value, value);
}

bool isImageEffect(const shaderlab::Shader& shader, const ShaderUsage& usage) {
  if (usage.readsNormals || usage.readsVertexColors || usage.hasLightMode || usage.hasGrabPass) return false;
  if (!usage.readsMainTexture && !(usage.readsCameraTextures && usage.readsUvs)) return false;
  if (shader.queue > shaderlab::kLastOpaqueQueue) return usage.ignoresDepth && !usage.blends;
  const std::string name = toLower(shader.name);
  const bool hasImageEffectName = name.starts_with("hidden/") || name.contains("post") || name.contains("imageeffect");
  return usage.ignoresDepth || hasImageEffectName ||
         (!usage.blends && (usage.readsTexelSize || usage.readsCameraTextures));
}

Category classifyShader(const shaderlab::Shader& shader, const ShaderTraits& traits, const ShaderUsage& usage) {
  if (shader.hasErrors) return Category::Model;
  if (hasTag(shader, "PreviewType", "Skybox") ||
      (shader.queue < shaderlab::kGeometryQueue && !traits.stencilTest && !traits.stencilWrite &&
       (hasTag(shader, "RenderType", "Background") || toLower(shader.name).contains("sky")))) {
    return Category::Skybox;
  }
  if (isImageEffect(shader, usage)) return Category::ImageEffect;
  const bool isPlanar = usage.readsUvs && !usage.readsNormals && !usage.readsWorldSpaceUniforms && !usage.cullsFront;
  if (!isPlanar && !hasTag(shader, "PreviewType", "Plane")) return Category::Model;
  return usage.readsMainTexture && usage.blends ? Category::Sprite : Category::Planar;
}

}  // namespace

ShaderTraits analyzeShader(const shaderlab::Shader& shader, shaderlab::Library& shaders) {
  const shaderlab::NumberLookup getDefaultValue = [&](const std::string& name) {
    const shaderlab::Property* property = shader.findProperty(name);
    return property != nullptr ? property->defaultValue[0] : shaderlab::getDefaultStateValue(name);
  };
  // The keywords that the preview renders with, so that the compiled variants are reused.
  shaderlab::Keywords keywords = shaderlab::getPropertyKeywords(shader, getDefaultValue);
  keywords.append_range(std::array{"UNITY_COLORSPACE_GAMMA", "DIRECTIONAL", "LIGHTPROBE_SH"});
  if (shader.queue <= shaderlab::kLastOpaqueQueue) keywords.emplace_back("SHADOWS_SCREEN");

  ShaderTraits traits;
  ShaderUsage usage;
  // Loading the preview scene reports the same diagnostics.
  Diagnostics ignored;
  traits.isDeferredOnly = shader.hasPass(LightMode::Deferred) && !shader.hasPass(LightMode::ForwardBase) &&
                          !shader.hasPass(LightMode::Always);
  traits.supportsAdditionalLights = shader.hasPass(LightMode::ForwardAdd) || traits.isDeferredOnly;
  for (const shaderlab::Pass& pass : shader.passes) {
    usage.hasGrabPass |= pass.kind == shaderlab::Pass::Kind::Grab;
    const LightMode mode = pass.lightMode;
    const bool isDrawn = traits.isDeferredOnly
                             ? mode == LightMode::Deferred
                             : mode == LightMode::Always || mode == LightMode::ForwardBase || mode == LightMode::Vertex;
    if (!isDrawn || !pass.code) continue;
    ++traits.drawnPassCount;
    usage.hasLightMode |= mode != LightMode::Always;
    shaderlab::ResolvedState resolved;
    shaderlab::applyState(pass.state, getDefaultValue, resolved, ignored);
    analyzeRenderState(resolved.state, traits, usage);
    if (const auto program = shaders.compileVariant(pass, keywords, ignored))
      analyzeProgram(*program, shader, traits, usage);
  }
  traits.dependsOnBackground = usage.blends || usage.hasGrabPass || usage.readsCameraTextures || !traits.writesColor;
  traits.receivesShadows |= traits.isDeferredOnly;
  traits.category = classifyShader(shader, traits, usage);
  return traits;
}

}  // namespace fragscope::scene
