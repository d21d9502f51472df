#include "pipeline/shader_variants.h"

#include <algorithm>

#include "core/text.h"
#include "pipeline/frame_builder.h"
#include "pipeline/messages.h"
#include "pipeline/uniform_blocks.h"
#include "scene/animation.h"
#include "scene/fields.h"
#include "scene/sample_textures.h"

namespace fragscope::pipeline {
namespace {

constexpr std::string_view kDimensionNames[] = {"a 2D texture", "a cube map", "a 3D texture", "a texture array"};

const scene::UniformValue* findByName(const scene::UniformValues& values, std::string_view name) {
  const auto found = values.find(name);
  return found != values.end() ? &found->second : nullptr;
}

// Returns "_MainTex" for ("_MainTex_ST", "_ST"), and an empty view if `name` does not end with `suffix`.
std::string_view stripSuffix(std::string_view name, std::string_view suffix) {
  return name.ends_with(suffix) ? name.substr(0, name.size() - suffix.size()) : std::string_view();
}

constexpr std::string_view kTexelSizeSuffix = "_TexelSize";

// Returns the name of the texture whose size `uniform` holds, or an empty view if it is another kind of uniform.
std::string_view getSizedTextureName(const ir::Uniform& uniform) {
  return stripSuffix(uniform.name, uniform.name.ends_with(kTexelSizeSuffix) ? kTexelSizeSuffix : "_LayersAndLevels");
}

bool readsProperty(const ShaderVariant& variant, const std::string& name) {
  if (!variant.program) return true;
  const auto matchesName = [&](const ir::Uniform& uniform) {
    return uniform.name == name || getSizedTextureName(uniform) == name;
  };
  return std::ranges::any_of(variant.program->uniforms, matchesName) ||
         std::ranges::contains(variant.program->textures, name, &ir::TextureSlot::name) ||
         std::ranges::any_of(variant.source.getPass().state, [&](const shaderlab::StateCommand& command) {
           return std::ranges::contains(command.settings, name, &shaderlab::StateSetting::property);
         });
}

// Returns whether a SpriteRenderer or a Canvas would draw `shader`, judging by the conventions of such shaders.
bool isSpriteOrUiShader(const shaderlab::Shader& shader) {
  const shaderlab::Tag* previewType = shaderlab::findTag(shader.tags, "PreviewType");
  return shaderlab::findTag(shader.tags, "CanUseSpriteAtlas") != nullptr ||
         (previewType != nullptr && toLower(previewType->value) == "plane") ||
         std::ranges::any_of(shader.properties, [](const shaderlab::Property& property) {
           return property.name == "_StencilComp" ||
                  (property.name == "_MainTex" && property.findAttribute("PerRendererData") != nullptr);
         });
}

// Returns the built-in uniform `name`. To other shaders, the names that sprite and UI renderers set are user uniforms.
std::optional<BuiltinUniformRange> findBuiltinUniformForShader(const shaderlab::Shader& shader, std::string_view name) {
  const bool isSetByRenderer = name == "_Flip" || name == "_RendererColor" || name == "_ClipRect";
  return isSetByRenderer && !isSpriteOrUiShader(shader) ? std::nullopt : findBuiltinUniform(name);
}

}  // namespace

RequiredInputs& RequiredInputs::operator|=(const RequiredInputs& other) {
  depthTexture |= other.depthTexture;
  depthNormals |= other.depthNormals;
  shadowMap |= other.shadowMap;
  reflectionProbe |= other.reflectionProbe;
  viewLights |= other.viewLights;
  return *this;
}

// Fills one variant's uniforms and textures.
class VariantCache::Binder {
 public:
  Binder(const VariantCache& cache, const MaterialBindings& bindings, ShaderVariant& variant)
      : cache_(cache), bindings_(bindings), variant_(variant), isLinear_(cache.scene_.isLinearColorSpace) {}

  void bindAll() {
    const ir::Program& program = *variant_.program;
    for (const ir::TextureSlot& slot : program.textures) bindTexture(slot);
    variant_.uniforms.resize(program.uniformDwordCount);
    for (const ir::Uniform& uniform : program.uniforms) bindUniform(uniform);
  }

 private:
  const scene::TextureAssignment* findTexture(std::string_view name) const {
    const scene::UniformValue* value = cache_.findValue(bindings_, name);
    return value != nullptr && value->texture ? &*value->texture : nullptr;
  }

  bool isSetByPipeline(std::string_view name) const {
    return (bindings_.isBlit && name == "_MainTex") || cache_.findValue(bindings_, name) == nullptr;
  }

  void reportTypeMismatch(std::string_view name, std::string_view declared, std::string_view actual) const {
    cache_.diagnostics_.report(kPropertyTypeMismatch, bindings_.material->location, {name, declared, actual});
  }

  void markRequired(std::string_view name) {
    RequiredInputs& required = variant_.requiredInputs;
    required.depthTexture |= name == kDepthTexture || name == kLastDepthTexture;
    required.depthNormals |= name == kDepthNormalsTexture;
    required.shadowMap |= name == kShadowMapTexture || name == kShadowAtlasTexture;
    required.reflectionProbe |= name == kReflectionProbeTexture;
  }

  void bindTexture(const ir::TextureSlot& slot) {
    TextureBinding& binding =
        variant_.textures.emplace_back(scene::getDefaultTexture("gray", slot.dimension, isLinear_));
    if (isSetByPipeline(slot.name)) {
      if (slot.name == kShadowMapTexture && slot.dimension == TextureDimension::Cube)
        cache_.diagnostics_.report(kCubeShadowMap, variant_.source.getPass().location);
      markRequired(slot.name);
      variant_.dynamicTextures.push_back({slot.name, &slot});
      return;
    }
    const scene::TextureAssignment* reference = findTexture(slot.name);
    const std::string_view declared = kDimensionNames[static_cast<size_t>(slot.dimension)];
    if (reference == nullptr) return reportTypeMismatch(slot.name, declared, "numbers");
    const TextureDimension dimension = reference->texture ? reference->texture->dimension : TextureDimension::Texture2D;
    if (dimension != slot.dimension)
      return reportTypeMismatch(slot.name, declared, kDimensionNames[static_cast<size_t>(dimension)]);

    // "sampler_MainTex" selects the sampler of the texture _MainTex.
    const scene::TextureAssignment* samplerOwner =
        slot.sampler.starts_with("sampler") ? findTexture(slot.sampler.substr(7)) : nullptr;
    binding.sampler = samplerOwner != nullptr ? samplerOwner->sampler : resolveSampler(slot, reference->sampler);
    if (reference->texture) {
      binding.texture = reference->texture;
    } else {
      variant_.dynamicTextures.push_back({slot.name, &slot, reference->target});
    }
  }

  void bindUniform(const ir::Uniform& uniform) {
    if (const scene::UniformValue* value = cache_.findValue(bindings_, uniform.name)) {
      if (value->texture) reportTypeMismatch(uniform.name, "numbers", "a texture");
      writeUniform(uniform, *value, isLinear_, variant_.uniforms.data());
    } else if (const std::optional<BuiltinUniformRange> range =
                   findBuiltinUniformForShader(*variant_.source.shader, uniform.name)) {
      variant_.builtinUniforms.push_back({&uniform, *range});
      variant_.requiredInputs.viewLights |= uniform.name == "unity_LightPosition";
    } else if (const std::string_view tiledTextureName = stripSuffix(uniform.name, "_ST"); !tiledTextureName.empty()) {
      const scene::TextureAssignment* reference = findTexture(tiledTextureName);
      writeVector(uniform,
                  reference != nullptr ? glm::vec4(reference->tiling, reference->offset) : glm::vec4(1, 1, 0, 0));
    } else if (const std::string_view sizedTextureName = getSizedTextureName(uniform); !sizedTextureName.empty()) {
      bindTexelSize(uniform, sizedTextureName);
    } else if (uniform.name.ends_with("_HDR")) {
      // The DecodeHDR parameters that leave a texel unchanged.
      writeVector(uniform, {1, 1, 0, 0});
    }
  }

  void bindTexelSize(const ir::Uniform& uniform, std::string_view textureName) {
    const scene::TextureAssignment* reference = isSetByPipeline(textureName) ? nullptr : findTexture(textureName);
    if (reference != nullptr && reference->texture) {
      return writeVector(uniform, getTextureSizeValue(uniform, *reference->texture));
    }
    if (reference == nullptr) markRequired(textureName);
    variant_.dynamicTextures.push_back(
        {textureName, nullptr, reference != nullptr ? reference->target : scene::kNone, &uniform});
  }

  void writeVector(const ir::Uniform& uniform, glm::vec4 vector) {
    writeUniform(uniform, {&vector.x, 4}, 4, variant_.uniforms.data());
  }

  const VariantCache& cache_;
  const MaterialBindings& bindings_;
  ShaderVariant& variant_;
  bool isLinear_;
};

VariantCache::VariantCache(const scene::Scene& scene, float time, shaderlab::Library& shaders, Diagnostics& diagnostics)
    : scene_(scene), shaders_(shaders), diagnostics_(diagnostics) {
  for (const scene::Material& material : scene.materials) {
    if (!material.animation.tracks.empty())
      scene::addAnimatedProperties(material.animation, time, animatedProperties_[&material]);
  }
}

const scene::UniformValue* VariantCache::findValue(const MaterialBindings& bindings, std::string_view name) const {
  if (bindings.overrides != nullptr) {
    if (const scene::UniformValue* value = findByName(*bindings.overrides, name)) return value;
  }
  for (const scene::Material* material : {bindings.material, bindings.replacement}) {
    if (material == nullptr) continue;
    if (!material->animation.tracks.empty()) {
      if (const scene::UniformValue* value = findByName(animatedProperties_.at(material), name)) return value;
    }
    if (const scene::UniformValue* value = findByName(material->properties, name)) return value;
  }
  return findByName(scene_.globals, name);
}

void VariantCache::resolveState(const MaterialBindings& bindings, const shaderlab::NumberLookup& lookup,
                                ShaderVariant& variant) const {
  const auto& [shader, index] = variant.source;
  shaderlab::ResolvedState resolved;
  shaderlab::applyState(variant.source.getPass().state, lookup, resolved, diagnostics_);
  // Overrides are for the shader's own passes, not for a Fallback's caster or the magenta pass.
  const scene::Material& owner = bindings.replacement != nullptr ? *bindings.replacement : *bindings.material;
  if (shader == owner.shader.get() ? !shader->hasErrors : bindings.replacement != nullptr) {
    applyStateOverrides(owner, index, lookup, resolved, diagnostics_);
  }
  resolved.origins[static_cast<size_t>(RenderStateCommand::Queue)] = getQueueOrigin(*bindings.material);
  variant.state = resolved.state;
  variant.origins = std::make_shared<const StateOrigins>(std::move(resolved.origins));
}

void applyStateOverrides(const scene::Material& material, int index, const shaderlab::NumberLookup& lookup,
                         shaderlab::ResolvedState& resolved, Diagnostics& diagnostics) {
  for (const scene::StateOverride& entry : material.stateOverrides) {
    if (entry.pass != scene::kNone && entry.pass != index) continue;
    shaderlab::applyState({&entry.command, 1}, lookup, resolved, diagnostics);
  }
}

StateOrigin getQueueOrigin(const scene::Material& material) {
  if (material.queue) return {StateOrigin::Source::Material, material.queueLocation};
  if (material.shader->queueLocation.file.empty()) return {};
  return {StateOrigin::Source::Shader, material.shader->queueLocation};
}

std::shared_ptr<const ir::Program> VariantCache::compileProgram(const MaterialBindings& bindings,
                                                                const shaderlab::NumberLookup& lookup, PassRef pass,
                                                                KeywordMask mask) {
  shaderlab::Keywords keywords;
  for (const scene::Material* material : {bindings.material, bindings.replacement}) {
    if (material == nullptr) continue;
    keywords.append_range(material->keywords);
    keywords.append_range(shaderlab::getPropertyKeywords(*material->shader, lookup));
  }
  const bool hasNoMaterialKeywords = keywords.empty();
  if (hasNoMaterialKeywords) {
    if (const auto found = programsWithoutMaterialKeywords_.find({&pass.getPass(), mask});
        found != programsWithoutMaterialKeywords_.end())
      return found->second;
  }
  keywords.append_range(scene_.keywords);
  for (size_t bit = 0; bit < keyword::kNames.size(); ++bit) {
    if ((mask >> bit & 1) != 0) keywords.emplace_back(keyword::kNames[bit]);
  }
  std::shared_ptr<const ir::Program> program = shaders_.compileVariant(pass.getPass(), keywords, diagnostics_);
  if (hasNoMaterialKeywords) programsWithoutMaterialKeywords_[{&pass.getPass(), mask}] = program;
  return program;
}

const ShaderVariant& VariantCache::getVariant(const MaterialBindings& bindings, PassRef pass, KeywordMask keywords) {
  if (!scene_.isLinearColorSpace) keywords |= keyword::toMask("UNITY_COLORSPACE_GAMMA");
  const scene::UniformValues* overrides =
      bindings.overrides != nullptr && !bindings.overrides->empty() ? bindings.overrides : nullptr;
  const auto [entry, isNew] = variants_.try_emplace(
      {bindings.material, overrides, bindings.replacement, &pass.getPass(), keywords, bindings.isBlit});
  ShaderVariant& variant = entry->second;
  if (!isNew) return variant;

  const shaderlab::NumberLookup lookup = [&](const std::string& name) {
    const scene::UniformValue* value = findValue(bindings, name);
    return value != nullptr && !value->numbers.empty() ? value->numbers[0] : shaderlab::getDefaultStateValue(name);
  };
  variant.source = pass;
  variant.material = bindings.material;
  const scene::Material* firstMaterial = scene_.materials.data();
  if (!std::less()(variant.material, firstMaterial) &&
      std::less()(variant.material, firstMaterial + scene_.materials.size())) {
    variant.materialIndex = static_cast<int>(variant.material - firstMaterial);
  }
  variant.program = compileProgram(bindings, lookup, pass, keywords);
  resolveState(bindings, lookup, variant);
  if (variant.program) Binder(*this, bindings, variant).bindAll();
  return variant;
}

const scene::Material& VariantCache::getInternalMaterial(const std::string& name) {
  scene::Material& material = internalMaterials_[name];
  if (material.shader) return material;
  material.name = name;
  material.shader = shaders_.findShader("Hidden/Fragscope/" + name, "", diagnostics_);
  if (!material.shader) {
    diagnostics_.report(kMissingShader, {scene_.file}, {name});
    throw PlanningError{};
  }
  return material;
}

const ShaderVariant& VariantCache::getInternalVariant(const std::string& name, KeywordMask keywords) {
  const scene::Material& material = getInternalMaterial(name);
  const ShaderVariant& variant =
      getVariant({.material = &material, .isBlit = true}, {material.shader.get(), 0}, keywords);
  if (!variant.program) throw PlanningError{};
  return variant;
}

const ShaderVariant& VariantCache::getErrorVariant(const scene::Material& material) {
  if (!errorShader_) errorShader_ = shaders_.getErrorShader();
  if (!errorShader_) throw PlanningError{};
  const ShaderVariant& variant = getVariant({&material}, {errorShader_.get(), 0}, 0);
  if (!variant.program) throw PlanningError{};
  return variant;
}

void VariantCache::checkMaterials() {
  for (const scene::Material& material : scene_.materials) {
    const shaderlab::Shader& shader = *material.shader;
    const auto first = variants_.lower_bound({&material, nullptr, nullptr, nullptr, 0, false});
    const auto end =
        std::find_if(first, variants_.end(), [&](const auto& entry) { return entry.second.material != &material; });
    if (first == end) {
      const auto pass =
          std::ranges::find_if(shader.passes, [](const shaderlab::Pass& entry) { return entry.code != nullptr; });
      if (pass == shader.passes.end()) continue;
      getVariant({&material}, {&shader, static_cast<int>(pass - shader.passes.begin())},
                 keyword::toMask("DIRECTIONAL"));
      continue;
    }
    for (const auto& [name, location] : material.undeclaredUniforms) {
      if (shader.hasErrors ||
          std::any_of(first, end, [&](const auto& entry) { return readsProperty(entry.second, name); }))
        continue;
      if (diagnostics_.isFull(kUnusedProperty.severity)) break;
      std::vector<std::string_view> declared;
      for (const shaderlab::Property& property : shader.properties) declared.push_back(property.name);
      diagnostics_.report(kUnusedProperty, location, {name, shader.name, scene::formatSuggestion(name, declared)});
    }
  }
}

glm::vec4 getTextureSizeValue(const ir::Uniform& uniform, glm::vec2 size, int layerCount, size_t levelCount) {
  return uniform.name.ends_with(kTexelSizeSuffix) ? glm::vec4(1.0F / size, size)
                                                  : glm::vec4(layerCount, levelCount, 0, 0);
}

glm::vec4 getTextureSizeValue(const ir::Uniform& uniform, const Texture& texture) {
  const Image& image = texture.levels[0];
  return getTextureSizeValue(uniform, glm::vec2(image.width, image.height), image.layerCount, texture.levels.size());
}

Sampler resolveSampler(const ir::TextureSlot& slot, Sampler textureSampler) {
  if (slot.sampler.empty()) return textureSampler;
  const std::string name = toLower(slot.sampler);
  if (!name.contains("point") && !name.contains("linear")) return textureSampler;
  return {name.contains("point")       ? Filter::Point
          : name.contains("trilinear") ? Filter::Trilinear
                                       : Filter::Bilinear,
          name.contains("clamp")    ? Wrap::Clamp
          : name.contains("mirror") ? Wrap::Mirror
                                    : Wrap::Repeat};
}

}  // namespace fragscope::pipeline
