#include "scene/preview.h"

#include <algorithm>

#include "core/text.h"
#include "scene/json.h"
#include "scene/shader_traits.h"

namespace fragscope::scene {
namespace {

using Category = ShaderTraits::Category;
using Lines = std::vector<std::string>;

// Formats `lines` between the two characters of `brackets`, one per line, at indentation level `depth`.
std::string formatBlock(std::string_view brackets, const Lines& lines, size_t depth) {
  if (lines.empty()) return std::string(brackets);
  std::string text(1, brackets.front());
  for (const std::string& line : lines) {
    text.append(&line == lines.data() ? "\n" : ",\n").append(2 * depth + 2, ' ').append(line);
  }
  return text.append("\n").append(2 * depth, ' ') + brackets.back();
}

bool containsAnySubstring(std::string_view name, std::string_view substrings) {
  return std::ranges::any_of(split(substrings, ' '),
                             [&](std::string_view substring) { return name.contains(substring); });
}

struct TextureHeuristic {
  // Space-separated; the heuristic matches if the texture's name contains any of them.
  std::string_view substrings;
  // Empty keeps the shader's default.
  std::string_view texture;
};

// The first match is used.
constexpr TextureHeuristic kTextureHeuristics[] = {
    {"detail emiss occlusion metal gloss rough smooth spec illum lightmap", ""},
    {"normal bump", R"("sample:bricks-normal")"},
    {"height parallax displace", R"("sample:bricks-height")"},
    {"ramp gradient lut toon", R"({ "file": "sample:ramp", "wrap": "clamp" })"},
    {"noise dissolve burn flow distort wave cloud mask dither", R"("sample:noise")"},
    {"alpha vignette", ""}};

// A 2x2 texture of four colors with decreasing alpha.
constexpr std::string_view kTranslucentTexture =
    R"({ "pixels": [1, 0.3, 0.2, 0.85, 0.3, 0.9, 0.4, 0.7, 0.3, 0.5, 1, 0.55, 1, 0.9, 0.3, 0.4], "size": [2, 2], )"
    R"("filter": "point" })";

std::string_view selectMainTexture(const ShaderTraits& traits, const shaderlab::Shader& shader) {
  if (traits.category == Category::Skybox) return R"("sample:sky")";
  if (traits.category == Category::Sprite) return R"("sample:sprite")";
  const auto hasPropertyContaining = [&](std::string_view substring) {
    return std::ranges::any_of(shader.properties,
                               [&](const auto& property) { return toLower(property.name).contains(substring); });
  };
  if (traits.discards && hasPropertyContaining("cut")) return R"("sample:fence")";
  if (hasPropertyContaining("bump") || hasPropertyContaining("normal")) return R"("sample:bricks")";
  if (traits.usesAlphaBlending) return kTranslucentTexture;
  return traits.category == Category::Planar ? R"("sample:photo")" : R"("sample:uv-grid")";
}

// Returns the JSON value to assign to `slot`, or an empty string to keep the shader's default.
std::string selectTexture(const ir::TextureSlot& slot, const ShaderTraits& traits, const shaderlab::Shader& shader) {
  const shaderlab::Property* property = shader.findProperty(slot.name);
  if (property != nullptr &&
      (property->type != shaderlab::PropertyType::Texture || property->dimension != slot.dimension))
    return "";
  if (slot.dimension == TextureDimension::Cube) return R"({ "file": "sample:sky", "shape": "cube" })";
  if (slot.dimension == TextureDimension::Texture3D) return R"({ "file": "sample:noise", "shape": "3d" })";
  if (slot.dimension == TextureDimension::Texture2DArray)
    return R"({ "layers": ["sample:uv-grid", "sample:bricks", "sample:photo"] })";
  if (slot.name == "_MainTex")
    return std::string(traits.category == Category::ImageEffect ? "" : selectMainTexture(traits, shader));

  const std::string fallback = property != nullptr ? property->defaultTexture : "";
  const std::string name = toLower(slot.name) + (fallback == "bump" ? " bump" : "");
  // In a planar shader, a detail texture is usually a foreground layer.
  if (traits.category == Category::Planar && name.contains("detail") && fallback == "white") return R"("sample:leaf")";
  for (const auto& [substrings, texture] : kTextureHeuristics) {
    if (containsAnySubstring(name, substrings)) return std::string(texture);
  }
  if (slot.name == traits.textures.front().name && traits.category != Category::ImageEffect) {
    return std::string(selectMainTexture(traits, shader));
  }
  return fallback == "black" ? "" : traits.category == Category::Skybox ? R"("sample:noise")" : R"("sample:checker")";
}

constexpr std::string_view kIntentionallyBlackNames = "emiss illum line edge shadow spec rim";

// Returns JSON members that override color defaults that would make the preview invisible: a black or fully transparent
// _Color, or the colors of a shader whose defaults are all black.
Lines selectColorOverrides(const shaderlab::Shader& shader, const ShaderTraits& traits) {
  constexpr std::string_view kPalette[] = {"#f08a3c", "#3c9cf0", "#f0e060", "#70d080"};
  const auto isColor = [](const auto& property) { return property.type == shaderlab::PropertyType::Color; };
  const auto isBlack = [](const auto& property) {
    return property.defaultValue[0] + property.defaultValue[1] + property.defaultValue[2] == 0;
  };
  const bool areAllBlack = std::ranges::all_of(
      shader.properties, [&](const auto& property) { return !isColor(property) || isBlack(property); });
  const bool isTextured = std::ranges::contains(traits.textures, "_MainTex", &ir::TextureSlot::name);
  Lines colors;
  for (const shaderlab::Property& property : shader.properties) {
    if (!isColor(property) || traits.category == Category::ImageEffect) continue;
    const bool isMain = property.name == "_Color";
    const auto& [red, green, blue, alpha] = property.defaultValue;
    if (isBlack(property) &&
        (isMain || (areAllBlack && !containsAnySubstring(toLower(property.name), kIntentionallyBlackNames)))) {
      const std::string_view color = isMain && isTextured ? "#ffffff" : kPalette[colors.size() % std::size(kPalette)];
      colors.push_back(formatMessage(R"("{}": "{}")", {property.name, color}));
    } else if (isMain && alpha == 0 && (traits.discards || traits.dependsOnBackground)) {
      colors.push_back(formatMessage(R"("_Color": [{}, {}, {}, 0.75])",
                                     {formatNumber(red), formatNumber(green), formatNumber(blue)}));
    }
  }
  return colors;
}

class PreviewBuilder {
 public:
  PreviewBuilder(const std::string& fileName, const shaderlab::Shader& shader, const ShaderTraits& traits)
      : shader_(shader), traits_(traits) {
    Lines properties = selectColorOverrides(shader, traits);
    for (const ir::TextureSlot& slot : traits.textures) {
      const std::string texture = selectTexture(slot, traits, shader);
      if (!texture.empty()) properties.push_back(quoteJson(slot.name) + ": " + texture);
    }
    materials_.push_back(
        R"("preview": )" +
        formatBlock(
            "{}", {R"("shader": )" + quoteJson(fileName), R"("properties": )" + formatBlock("{}", properties, 3)}, 2));
  }

  std::string build() {
    switch (traits_.category) {
      case Category::Skybox: buildSkyboxScene(); break;
      case Category::ImageEffect: buildImageEffectScene(); break;
      case Category::Model: buildModelScene(); break;
      default: buildPlanarScene(); break;
    }
    topLevelMembers_.insert(topLevelMembers_.begin(), R"("version": 1)");
    topLevelMembers_.push_back(R"("materials": )" + formatBlock("{}", materials_, 1));
    topLevelMembers_.push_back(R"("objects": )" + formatBlock("[]", objects_, 1));
    return formatBlock("{}", topLevelMembers_, 0) + '\n';
  }

 private:
  void addCamera(std::string_view position, std::string_view target, std::string_view extraMembers = "") {
    topLevelMembers_.push_back(
        formatMessage(R"("camera": { "position": [{}], "lookAt": [{}], "fov": 40, "background": "#2b303b"{} })",
                      {position, target, extraMembers}));
  }

  void addObject(std::string_view name, std::string_view mesh, std::string_view material,
                 std::string_view extraMembers) {
    objects_.push_back(
        formatMessage(R"({ "name": "{}", "mesh": "{}", "material": "{}", {}{} })",
                      {name, mesh, material, extraMembers, material == "preview" ? "" : R"(, "prop": true)"}));
  }

  void addMaterial(std::string_view name, std::string_view shader, std::string_view properties,
                   std::string_view extraMembers = "") {
    materials_.push_back(
        formatMessage(R"("{}": { "shader": "{}", "properties": { {} }{} })", {name, shader, properties, extraMembers}));
  }

  void addLights(bool hasShadows, bool hasPointLight) {
    Lines lights{formatMessage(R"({ "name": "sun", "type": "directional", "rotation": [50, -30, 0], "shadows": {} })",
                               {hasShadows ? "true" : "false"})};
    if (hasPointLight) {
      lights.emplace_back(
          R"({ "name": "lamp", "type": "point", "position": [-1.2, 0.3, -1.2], "range": 6, "color": "#ffb070" })");
    }
    topLevelMembers_.push_back(R"("lights": )" + formatBlock("[]", lights, 1));
  }

  void addFloor() {
    addMaterial("floor", "Diffuse",
                R"("_MainTex": { "file": "sample:checker", "tiling": [2, 2] }, "_Color": "#b8bcc4")");
    addObject("floor", "plane", "floor", R"("position": [0, -0.6, 0])");
  }

  void addBackdrop() {
    addMaterial("backdrop", "Unlit/Texture", R"("_MainTex": { "file": "sample:uv-grid", "tiling": [2, 1] })");
    addObject("backdrop", "quad", "backdrop", R"("position": [0, 0.4, 1.2], "scale": [4, 2, 1])");
  }

  // Returns a stencil buffer value that passes `stencil`'s test, in which Ref is the left operand.
  static int computePassingStencilValue(const StencilState& stencil) {
    const CompareFunction compare = stencil.front.compare;
    const int step = compare == CompareFunction::Less || compare == CompareFunction::NotEqual ? 1
                     : compare == CompareFunction::Greater                                    ? -1
                                                                                              : 0;
    return (stencil.ref + step) & 255;
  }

  // Adds a mask that makes an unpaired stencil test pass, or a quad that visualizes an unpaired stencil write.
  void addStencilProps() {
    if (traits_.stencilTest && computePassingStencilValue(*traits_.stencilTest) != 0) {
      addMaterial("mask", "Unlit/Color", R"("_Color": "#46506a")",
                  formatMessage(R"(, "queue": 0, "state": { "ZWrite": "Off", "Stencil": "{ Ref {} Pass Replace }" })",
                                {std::to_string(computePassingStencilValue(*traits_.stencilTest))}));
      addObject("stencil mask", "quad", "mask", R"("rotation": [0, 0, 45], "scale": 1.9)");
    }
    if (traits_.stencilWrite && !traits_.writesColor) {
      addMaterial("revealed", "Unlit/Texture", R"("_MainTex": "sample:photo")",
                  R"(, "queue": 5000, "state": { "ZTest": "Always", "Stencil": "{ Ref 0 Comp NotEqual }" })");
      addObject("revealed by the stencil", "quad", "revealed", R"("position": [0, 0, 1], "scale": [6, 3, 1])");
    }
  }

  void addSupportingProps() {
    if (traits_.dependsOnBackground) addBackdrop();
    if (traits_.drawsWhenOccluded) {
      addMaterial("wall", "Unlit/Texture", R"("_MainTex": "sample:bricks")", R"(, "queue": "Geometry-1")");
      addObject("wall", "quad", "wall", R"("position": [0.8, 0.05, -0.9], "scale": [1.7, 1.3, 1])");
    }
    addStencilProps();
  }

  void buildModelScene() {
    addCamera("0, 0.9, -3.4", "0, 0, 0", traits_.isDeferredOnly ? R"(, "renderingPath": "deferred")" : "");
    addLights(traits_.receivesShadows, traits_.supportsAdditionalLights);
    if (traits_.samplesReflectionProbe) {
      addMaterial("sky", "Skybox/Cubemap", R"("_Tex": "sample:sky")");
      topLevelMembers_.emplace_back(R"("skybox": "sky")");
    }
    addObject("sphere", "sphere", "preview", R"("scale": 1.2)");
    addObject("cube", "cube", "preview", R"("position": [-1.35, -0.2, 0], "rotation": [0, 200, 0], "scale": 0.8)");
    addObject("knot", "knot", "preview", R"("position": [1.35, 0, 0], "scale": 1.15)");
    if (traits_.receivesShadows || traits_.dependsOnBackground) addFloor();
    addSupportingProps();
  }

  void buildPlanarScene() {
    addCamera("0, 0, -3", "0, 0, 0");
    if (traits_.displacesVertices) {
      addObject("plane", "plane", "preview", R"("rotation": [70, 180, 0], "scale": 0.2)");
    } else {
      addObject("quad", "quad", "preview", R"("scale": 2)");
    }
    addSupportingProps();
  }

  void buildSkyboxScene() {
    topLevelMembers_.emplace_back(R"("camera": { "position": [0, 0, 0], "rotation": [-15, 150, 0], "fov": 80 })");
    topLevelMembers_.emplace_back(R"("skybox": "preview")");
  }

  void buildImageEffectScene() {
    addCamera("0, 0.9, -3.4", "0, 0, 0", R"(, "far": 20)");
    addLights(true, false);
    addMaterial("bricks", "Diffuse", R"("_MainTex": "sample:bricks")");
    addMaterial("gold", "Diffuse", R"("_Color": "#ffd040")");
    addMaterial("grid", "Diffuse", R"("_MainTex": "sample:uv-grid")");
    addMaterial("sky", "Skybox/Cubemap", R"("_Tex": "sample:sky")");
    topLevelMembers_.emplace_back(R"("skybox": "sky")");
    addObject("sphere", "sphere", "grid", R"("scale": 1.2)");
    addObject("cube", "cube", "bricks", R"("position": [-1.35, -0.2, 0], "rotation": [0, 20, 0], "scale": 0.8)");
    addObject("knot", "knot", "gold", R"("position": [1.35, 0, 0], "scale": 1.15)");
    addFloor();
    // Two passes are usually a separable blur. With more, the order is defined by a C# script, so only pass 0 runs.
    Lines effects{R"({ "material": "preview", "pass": 0 })"};
    if (shader_.passes.size() == 2) effects.emplace_back(R"({ "material": "preview", "pass": 1 })");
    topLevelMembers_.push_back(R"("effects": )" + formatBlock("[]", effects, 1));
  }

  const shaderlab::Shader& shader_;
  const ShaderTraits& traits_;
  Lines topLevelMembers_;
  Lines materials_;
  Lines objects_;
};

}  // namespace

std::string generatePreviewScene(const std::string& shaderPath, shaderlab::Library& shaders) {
  // Loading the preview scene reports the same diagnostics.
  Diagnostics ignored;
  shaders.setListedShaders({shaderPath});
  const std::shared_ptr<const shaderlab::Shader> shader = shaders.load(shaderPath, {shaderPath}, ignored);
  const ShaderTraits traits = analyzeShader(*shader, shaders);
  return PreviewBuilder(shaderPath.substr(shaderPath.rfind('/') + 1), *shader, traits).build();
}

}  // namespace fragscope::scene
