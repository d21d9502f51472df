#include "scene/standard_material.h"

#include <algorithm>

namespace fragscope::scene {
namespace {

constexpr std::string_view kStandardShaders[] = {"Standard", "Standard (Specular setup)", "Autodesk Interactive"};
constexpr std::string_view kParticleShaders[] = {"Particles/Standard Surface", "Particles/Standard Unlit"};

// Values of UnityEngine.Rendering.BlendMode and BlendOp.
enum UnityBlendMode : uint8_t { kZero = 0, kOne = 1, kDstColor = 2, kSrcAlpha = 5, kOneMinusSrcAlpha = 10 };
enum UnityBlendOp : uint8_t { kAdd = 0, kReverseSubtract = 2 };
constexpr int kAlphaTestQueue = 2450;
constexpr int kTransparentQueue = 3000;

struct RenderingMode {
  std::string_view keyword;
  UnityBlendMode sourceFactor;
  UnityBlendMode destinationFactor;
  // Absent for the shader's own queue.
  std::optional<int> queue = kTransparentQueue;
  UnityBlendOp operation = kAdd;
};
// Indexed by _Mode: Opaque, Cutout, Fade and Transparent; for particles, also Additive, Subtractive and Modulate.
constexpr RenderingMode kRenderingModes[] = {
    {"", kOne, kZero, std::nullopt},
    {"_ALPHATEST_ON", kOne, kZero, kAlphaTestQueue},
    {"_ALPHABLEND_ON", kSrcAlpha, kOneMinusSrcAlpha},
    {"_ALPHAPREMULTIPLY_ON", kOne, kOneMinusSrcAlpha},
    {"_ALPHABLEND_ON", kSrcAlpha, kOne},
    {"_ALPHABLEND_ON", kSrcAlpha, kOne, kTransparentQueue, kReverseSubtract},
    {"_ALPHAMODULATE_ON", kDstColor, kOneMinusSrcAlpha},
};
constexpr size_t kStandardModeCount = 4;

struct ColorMode {
  std::string_view keyword;
  // The vertex color's factor in the sum, and 1 to take the sum's absolute value.
  float factor = 0;
  float isAbsolute = 0;
};
// Indexed by _ColorMode: Multiply, Additive, Subtractive, Overlay, Color and Difference.
constexpr ColorMode kColorModes[] = {
    {""},
    {"_COLORADDSUBDIFF_ON", 1},
    {"_COLORADDSUBDIFF_ON", -1},
    {"_COLOROVERLAY_ON"},
    {"_COLORCOLOR_ON"},
    {"_COLORADDSUBDIFF_ON", -1, 1},
};

class MaterialConfigurator {
 public:
  MaterialConfigurator(Material& material, const Field& properties, std::span<const std::string> keywords)
      : material_(material), specifiedProperties_(properties.readMembers()), specifiedKeywords_(keywords) {}

  void applyRenderingMode(std::span<const RenderingMode> modes) {
    const RenderingMode* mode = selectMode("_Mode", modes);
    if (mode == nullptr) return;
    setUnlessSpecified("_SrcBlend", {static_cast<float>(mode->sourceFactor)});
    setUnlessSpecified("_DstBlend", {static_cast<float>(mode->destinationFactor)});
    setUnlessSpecified("_BlendOp", {static_cast<float>(mode->operation)});
    setUnlessSpecified("_ZWrite", {mode->queue == kTransparentQueue ? 0.0F : 1.0F});
    material_.queue = mode->queue;
    material_.queueLocation = findSpecified("_Mode")->getLocation();
    std::erase_if(material_.overrideTags, [](const shaderlab::Tag& tag) { return tag.key == "RenderType"; });
    if (!mode->queue) return;
    const bool isCutout = mode->queue == kAlphaTestQueue;
    material_.overrideTags.push_back(
        {"RenderType", isCutout ? "TransparentCutout" : "Transparent", material_.queueLocation});
  }

  void applyColorMode() {
    if (const ColorMode* mode = selectMode<ColorMode>("_ColorMode", kColorModes)) {
      setUnlessSpecified("_ColorAddSubDiff", {mode->factor, mode->isAbsolute, 0, 0});
    }
  }

  void deriveStandardKeywords() {
    enableKeywordIf("_NORMALMAP", hasTexture("_BumpMap") || hasTexture("_DetailNormalMap"));
    enableKeywordIf("_METALLICGLOSSMAP", hasTexture("_MetallicGlossMap"));
    enableKeywordIf("_SPECGLOSSMAP", hasTexture("_SpecGlossMap"));
    enableKeywordIf("_PARALLAXMAP", hasTexture("_ParallaxMap"));
    enableKeywordIf("_DETAIL_MULX2", hasTexture("_DetailAlbedoMap") || hasTexture("_DetailNormalMap"));
    enableKeywordIf("_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A", getNumber("_SmoothnessTextureChannel") == 1);
    deriveEmission();
  }

  void deriveParticleKeywords() {
    const bool isBlended = getNumber("_ZWrite") <= 0;
    const bool isLit = getNumber("_LightingEnabled") > 0;
    const bool isDistorted = isBlended && getNumber("_DistortionEnabled") > 0;
    const bool fadesNearGeometry = getNumber("_SoftParticlesEnabled") > 0;
    const bool fadesNearCamera = getNumber("_CameraFadingEnabled") > 0;
    enableKeywordIf("_NORMALMAP", (isLit || isDistorted) && hasTexture("_BumpMap"));
    enableKeywordIf("_METALLICGLOSSMAP", isLit && hasTexture("_MetallicGlossMap"));
    enableKeywordIf("_REQUIRE_UV2", getNumber("_FlipbookMode") > 0);
    enableKeywordIf("_FADING_ON", isBlended && (fadesNearGeometry || fadesNearCamera));
    enableKeywordIf("EFFECT_BUMP", isDistorted);
    if (!isDistorted) material_.disabledShaderPasses.emplace_back("GrabPass");
    if (findSpecified("_EmissionEnabled") == nullptr || getNumber("_EmissionEnabled") > 0) deriveEmission();

    setUnlessSpecified("_DistortionStrengthScaled", {getNumber("_DistortionStrength") / 10});
    if (fadesNearGeometry) {
      setFadeParameters("_SoftParticleFadeParams", getNumber("_SoftParticlesNearFadeDistance"),
                        getNumber("_SoftParticlesFarFadeDistance"));
    }
    // An empty range at distance 0 disables the fade.
    setFadeParameters("_CameraFadeParams", fadesNearCamera ? getNumber("_CameraNearFadeDistance") : 0,
                      fadesNearCamera ? getNumber("_CameraFarFadeDistance") : 0);
  }

 private:
  // Returns null unless the shader declares the property and the scene sets it.
  const Field* findSpecified(std::string_view name) const {
    const auto found = std::ranges::find(specifiedProperties_, name, &Field::name);
    return found != specifiedProperties_.end() && material_.shader->findProperty(name) != nullptr ? &*found : nullptr;
  }

  std::span<const UniformValue> getKeyframeValues(std::string_view name) const {
    const auto track = std::ranges::find(material_.animation.tracks, name, &Track::name);
    if (track == material_.animation.tracks.end() || material_.shader->findProperty(name) == nullptr) return {};
    return track->values;
  }

  bool hasTexture(std::string_view name) const {
    return findSpecified(name) != nullptr || !getKeyframeValues(name).empty();
  }

  // Returns 0 for a property that the material lacks.
  float getNumber(std::string_view name) const {
    const auto found = material_.properties.find(name);
    return found == material_.properties.end() || found->second.numbers.empty() ? 0 : found->second.numbers[0];
  }

  void setUnlessSpecified(std::string_view name, std::initializer_list<float> numbers) {
    if (material_.shader->findProperty(name) == nullptr || findSpecified(name) != nullptr) return;
    material_.properties.find(name)->second.numbers = numbers;
  }

  void setFadeParameters(std::string_view name, float nearDistance, float farDistance) {
    const float start = std::max(nearDistance, 0.0F);
    const float length = std::max(farDistance, 0.0F) - start;
    // A finite reciprocal avoids 0 * infinity in the shader.
    setUnlessSpecified(name, {start, length == 0 ? Field::kUnbounded : 1 / length, 0, 0});
  }

  void enableKeywordIf(std::string_view keyword, bool condition) {
    if (condition) material_.keywords.emplace_back(keyword);
  }

  // Returns the element of `modes` that the scene selects with the property `name`, or null if it does not set it.
  // The mode's keyword replaces that of a .mat file, but not one that the scene specifies.
  template <typename Mode>
  const Mode* selectMode(std::string_view name, std::span<const Mode> modes) {
    const Field* field = findSpecified(name);
    if (field == nullptr || !field->hasKind(Json::Kind::Number)) return nullptr;
    const Mode& mode = modes[field->readInt(0, 0, static_cast<int>(modes.size()) - 1)];
    bool isOverridden = false;
    for (const Mode& candidate : modes) {
      std::erase(material_.keywords, candidate.keyword);
      isOverridden |= std::ranges::contains(specifiedKeywords_, candidate.keyword);
    }
    enableKeywordIf(mode.keyword, !mode.keyword.empty() && !isOverridden);
    return &mode;
  }

  void deriveEmission() {
    // Assigning a map in the inspector changes the default color from black to white.
    if (hasTexture("_EmissionMap")) setUnlessSpecified("_EmissionColor", {1, 1, 1, 1});
    const auto isEmissive = [](const UniformValue& color) {
      return color.numbers.size() >= 3 && std::max({color.numbers[0], color.numbers[1], color.numbers[2]}) > 0;
    };
    const auto color = material_.properties.find("_EmissionColor");
    enableKeywordIf("_EMISSION", (color != material_.properties.end() && isEmissive(color->second)) ||
                                     std::ranges::any_of(getKeyframeValues("_EmissionColor"), isEmissive));
  }

  Material& material_;
  const std::vector<Field> specifiedProperties_;
  const std::span<const std::string> specifiedKeywords_;
};

}  // namespace

void configureStandardMaterial(Material& material, const Field& properties, std::span<const std::string> keywords,
                               bool derivesKeywords) {
  const bool isParticle = std::ranges::contains(kParticleShaders, material.shader->name);
  if (!isParticle && !std::ranges::contains(kStandardShaders, material.shader->name)) return;
  MaterialConfigurator configurator(material, properties, keywords);
  configurator.applyRenderingMode({kRenderingModes, isParticle ? std::size(kRenderingModes) : kStandardModeCount});
  configurator.applyColorMode();
  if (!derivesKeywords) return;
  if (isParticle) {
    configurator.deriveParticleKeywords();
  } else {
    configurator.deriveStandardKeywords();
  }
}

}  // namespace fragscope::scene
