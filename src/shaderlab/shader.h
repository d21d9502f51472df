// The public representation of a .shader file. Library creates these objects, and they are immutable afterward.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostics.h"
#include "core/texture.h"
#include "shaderlab/state.h"

namespace fragscope::shaderlab {

// ShaderLab's Range is a Float with `Property::range` set, and its Integer is an Int.
enum class PropertyType : uint8_t { Float, Int, Color, Vector, Texture };

// [Toggle(_FANCY_ON)] has the name "Toggle" and one argument.
struct PropertyAttribute {
  std::string name;
  std::vector<std::string> arguments;
};

struct Property {
  std::string name;
  std::string label;
  PropertyType type = PropertyType::Float;
  Location location;
  std::vector<PropertyAttribute> attributes;
  std::optional<std::array<float, 2>> range;
  // A scalar uses element 0.
  std::array<float, 4> defaultValue{};
  TextureDimension dimension = TextureDimension::Texture2D;
  // The default texture's name in lowercase: "white", "bump", "" or any other string.
  std::string defaultTexture;

  // Returns the attribute called `attributeName` (case-insensitive), or null if there is none.
  const PropertyAttribute* findAttribute(std::string_view attributeName) const;
};

struct Tag {
  std::string key;
  std::string value;
  Location location;
};

// Returns the last tag with `key` (case-insensitive), or null if there is none.
const Tag* findTag(const std::vector<Tag>& tags, std::string_view key);

// Other is any mode that the Built-in pipeline's color and shadow passes do not draw, such as Meta.
enum class LightMode : uint8_t { Always, ForwardBase, ForwardAdd, Deferred, ShadowCaster, Vertex, Other };

// Enabled keywords, in any order. Every pass declares UNITY_COLORSPACE_GAMMA and UNITY_NO_SCREENSPACE_SHADOWS.
using Keywords = std::vector<std::string>;

// The keywords of one #pragma multi_compile or shader_feature. A variant selects exactly one; "" defines no keyword.
using KeywordSet = std::vector<std::string>;

// The source and compiled variants of a pass; private to this layer.
struct PassCode;

struct Pass {
  enum class Kind : uint8_t { Program, Surface, FixedFunction, Grab };
  Kind kind = Kind::Program;
  // In uppercase; may be empty.
  std::string name;
  Location location;
  std::vector<Tag> tags;
  LightMode lightMode = LightMode::Always;
  // The LightMode tag as written; empty when there is none.
  std::string lightModeName;
  // PassFlags has OnlyDirectional: ForwardBase gets no per-vertex or spherical harmonics lights, only ambient light.
  bool isOnlyDirectional = false;
  // Inherited commands come first.
  std::vector<StateCommand> state;
  // Includes the expansions of shortcuts such as multi_compile_fwdbase.
  std::vector<KeywordSet> keywordSets;
  // For a GrabPass: the texture's name, or empty for an unnamed grab into _GrabTexture.
  std::string grabTexture;
  // The HLSL generated for a Surface or FixedFunction pass, for display.
  std::string generatedText;
  // Null for a GrabPass.
  std::shared_ptr<PassCode> code;
};

struct Shader {
  std::string name;
  std::string path;
  std::vector<Property> properties;
  // The tags and passes of the first supported SubShader, or of the Fallback if the file has no SubShader. UsePass
  // and surface shaders are already expanded into passes.
  std::vector<Tag> tags;
  std::vector<Pass> passes;
  int queue = kGeometryQueue;
  // The location of the Queue tag; its `file` is empty if there is none.
  Location queueLocation;
  // The ForceNoShadowCasting tag: the SubShader casts no shadows, and receives none in the forward path.
  bool disablesShadows = false;
  // The remaining supported SubShaders, which shader replacement selects from by tag.
  std::vector<std::shared_ptr<const Shader>> laterSubShaders;
  // Null if the Fallback is absent, Off or not found.
  std::shared_ptr<const Shader> fallback;
  // If true, `passes` contains only the magenta error pass.
  bool hasErrors = false;

  // Returns the property called `propertyName` (case-sensitive), or null if there is none.
  const Property* findProperty(std::string_view propertyName) const;
  // Returns whether `passes` has one with `mode`. Does not search the fallbacks.
  bool hasPass(LightMode mode) const;
};

struct PassRef {
  const Shader* shader = nullptr;
  int index = 0;

  const Pass& getPass() const { return shader->passes[index]; }
};

// Returns the first pass with `mode` in `shader` or its fallback chain, or nullopt if there is none.
std::optional<PassRef> findPass(const Shader& shader, LightMode mode);

// Returns the keywords that [Toggle], [ToggleOff] and [KeywordEnum] properties enable, given the values from `lookup`.
Keywords getPropertyKeywords(const Shader& shader, const NumberLookup& lookup);

}  // namespace fragscope::shaderlab
