// A pass compiled for one material and keyword set, with its render state, uniforms and textures resolved. Name lookups
// happen once, here, so that making a draw only copies data.
#pragma once

#include <map>
#include <span>
#include <tuple>

#include "pipeline/builtin_uniforms.h"
#include "pipeline/commands.h"
#include "scene/scene.h"
#include "shaderlab/library.h"

namespace fragscope::pipeline {

// The keywords that the pipeline enables, with one bit for each entry of keyword::kNames.
using KeywordMask = uint32_t;
namespace keyword {
inline constexpr auto kNames = std::to_array<std::string_view>(
    {"DIRECTIONAL", "DIRECTIONAL_COOKIE", "POINT", "POINT_COOKIE", "SPOT", "SHADOWS_SCREEN", "SHADOWS_DEPTH",
     "SHADOWS_CUBE", "SHADOWS_SOFT", "SHADOWS_SINGLE_CASCADE", "UNITY_NO_SCREENSPACE_SHADOWS", "LIGHTPROBE_SH",
     "VERTEXLIGHT_ON", "FOG_LINEAR", "FOG_EXP", "FOG_EXP2", "INSTANCING_ON", "UNITY_HDR_ON", "UNITY_COLORSPACE_GAMMA"});

// A name that is not in kNames is a compile error.
consteval KeywordMask toMask(std::string_view name) {
  size_t bit = 0;
  while (kNames[bit] != name) ++bit;
  return KeywordMask{1} << bit;
}
}  // namespace keyword

// Global textures that the pipeline renders only if a program samples them.
inline constexpr std::string_view kDepthTexture = "_CameraDepthTexture";
inline constexpr std::string_view kLastDepthTexture = "_LastCameraDepthTexture";
inline constexpr std::string_view kDepthNormalsTexture = "_CameraDepthNormalsTexture";
inline constexpr std::string_view kShadowMapTexture = "_ShadowMapTexture";
// The 2D depth texture of shadow map tiles, which the built-in headers sample for every light type.
inline constexpr std::string_view kShadowAtlasTexture = "fragscope_ShadowAtlas";
inline constexpr std::string_view kReflectionProbeTexture = "unity_SpecCube0";

// The inputs of a program that are computed on demand.
struct RequiredInputs {
  bool depthTexture = false;
  bool depthNormals = false;
  bool shadowMap = false;
  bool reflectionProbe = false;
  // unity_LightPosition and its companion arrays.
  bool viewLights = false;

  RequiredInputs& operator|=(const RequiredInputs& other);
};

// The sources of a draw's properties, by precedence: `overrides`, `material`, `replacement`, the scene's globals, and
// last the pipeline.
struct MaterialBindings {
  const scene::Material* material = nullptr;
  // These two may be null.
  const scene::UniformValues* overrides = nullptr;
  const scene::Material* replacement = nullptr;
  // The pipeline sets _MainTex, whatever the material has.
  bool isBlit = false;
};

using shaderlab::PassRef;

struct ShaderVariant {
  struct BuiltinUniformBinding {
    const ir::Uniform* uniform;
    BuiltinUniformRange range;
  };
  // A texture that is resolved for each draw: the scene's render texture `target`, or else the global texture `name`.
  // It fills either `slot` or the uniform `texelSize`.
  struct DynamicTexture {
    std::string_view name;
    const ir::TextureSlot* slot = nullptr;
    int target = scene::kNone;
    const ir::Uniform* texelSize = nullptr;
  };

  PassRef source;
  const scene::Material* material = nullptr;
  // Into the scene's materials; kNone for an internal material.
  int materialIndex = scene::kNone;
  // Null if the variant has compile errors.
  std::shared_ptr<const ir::Program> program;
  RenderState state;
  std::shared_ptr<const StateOrigins> origins;
  // Filled in, except for the entries that `builtinUniforms` and `dynamicTextures` list.
  std::vector<float> uniforms;
  std::vector<TextureBinding> textures;
  std::vector<BuiltinUniformBinding> builtinUniforms;
  std::vector<DynamicTexture> dynamicTextures;
  RequiredInputs requiredInputs;
};

// Lives for one frame. The materials and overrides passed to it must live as long.
class VariantCache {
 public:
  VariantCache(const scene::Scene& scene, float time, shaderlab::Library& shaders, Diagnostics& diagnostics);

  // Compiles and binds on first use. The result stays valid for the life of the cache.
  const ShaderVariant& getVariant(const MaterialBindings& bindings, PassRef pass, KeywordMask keywords);

  // These three throw PlanningError if a shader of the engine itself is missing or has errors.
  // Returns a material with the shader "Hidden/Fragscope/<name>".
  const scene::Material& getInternalMaterial(const std::string& name);
  // Returns the first pass of that material.
  const ShaderVariant& getInternalVariant(const std::string& name, KeywordMask keywords = 0);
  // Returns the magenta pass, labeled with `material`.
  const ShaderVariant& getErrorVariant(const scene::Material& material);

  // Compiles one pass of each material that was not drawn, so that errors do not depend on the view, and warns about
  // properties that no variant reads.
  void checkMaterials();

 private:
  class Binder;
  using Key = std::tuple<const scene::Material*, const scene::UniformValues*, const scene::Material*,
                         const shaderlab::Pass*, KeywordMask, bool>;

  // Returns null if no source in `bindings`, and no global, has `name`.
  const scene::UniformValue* findValue(const MaterialBindings& bindings, std::string_view name) const;
  void resolveState(const MaterialBindings& bindings, const shaderlab::NumberLookup& lookup,
                    ShaderVariant& variant) const;
  std::shared_ptr<const ir::Program> compileProgram(const MaterialBindings& bindings,
                                                    const shaderlab::NumberLookup& lookup, PassRef pass,
                                                    KeywordMask mask);

  const scene::Scene& scene_;
  shaderlab::Library& shaders_;
  Diagnostics& diagnostics_;
  std::map<const scene::Material*, scene::UniformValues> animatedProperties_;
  std::map<Key, ShaderVariant> variants_;
  std::map<std::string, scene::Material> internalMaterials_;
  std::shared_ptr<const shaderlab::Shader> errorShader_;
  // Most materials add no keywords, and so can share a program without building a keyword list.
  std::map<std::pair<const shaderlab::Pass*, KeywordMask>, std::shared_ptr<const ir::Program>>
      programsWithoutMaterialKeywords_;
};

// Applies the material's render state overrides for the pass with `index` to `resolved`.
void applyStateOverrides(const scene::Material& material, int index, const shaderlab::NumberLookup& lookup,
                         shaderlab::ResolvedState& resolved, Diagnostics& diagnostics);
// Returns whether the material, its shader or the default sets the render queue.
StateOrigin getQueueOrigin(const scene::Material& material);

// Returns the sampler that the name of the slot's inline SamplerState encodes, or else `textureSampler`.
Sampler resolveSampler(const ir::TextureSlot& slot, Sampler textureSampler);

// Return the value of `uniform`, which is a texture's <name>_TexelSize or <name>_LayersAndLevels. `size` is in texels.
glm::vec4 getTextureSizeValue(const ir::Uniform& uniform, glm::vec2 size, int layerCount, size_t levelCount);
glm::vec4 getTextureSizeValue(const ir::Uniform& uniform, const Texture& texture);

}  // namespace fragscope::pipeline
