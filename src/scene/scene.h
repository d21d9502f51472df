// A scene as plain data, in Unity's conventions: left-handed, Y up, Euler degrees. docs/scene.md describes the file.
// Colors are stored as written in the file; frame planning converts them to the scene's color space.
#pragma once

#include <array>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/diagnostics.h"
#include "core/mesh.h"
#include "core/render_state.h"
#include "core/texture.h"
#include "shaderlab/shader.h"

namespace fragscope::scene {

inline constexpr int kFormatVersion = 1;
// Objects, materials and targets refer to each other by index. This is the null index.
inline constexpr int kNone = -1;

struct TextureAssignment {
  // Null if `target` is an index into Scene::targets.
  std::shared_ptr<const Texture> texture;
  int target = kNone;
  Sampler sampler;
  glm::vec2 tiling{1, 1};
  glm::vec2 offset{0, 0};
};

// The value of a material property or a global: either numbers or a texture.
struct UniformValue {
  std::vector<float> numbers;
  // Components per matrix row or array element. If 0, the uniform's type determines it.
  int stride = 0;
  // The number of leading components of each element that are sRGB-encoded, and are linearized in linear color space.
  int srgbComponentCount = 0;
  std::optional<TextureAssignment> texture;
};
using UniformValues = std::map<std::string, UniformValue, std::less<>>;

// The keyframes of one quantity: "position", "rotation", "scale", "color", "intensity", "fov" or a shader property.
struct Track {
  std::string name;
  bool isProperty = false;
  // In seconds, non-decreasing, one per value.
  std::vector<float> times;
  std::vector<UniformValue> values;
};

enum class WrapMode : uint8_t { Loop, PingPong, Clamp };

struct Animation {
  std::vector<Track> tracks;
  float duration = 0;
  WrapMode wrapMode = WrapMode::Loop;
};

struct Transform {
  glm::vec3 position{0, 0, 0};
  glm::vec3 rotation{0, 0, 0};
  glm::vec3 scale{1, 1, 1};
  // If set, `rotation` tracks this point as keyframes change `position`.
  std::optional<glm::vec3> lookAt;
};

struct Bounds {
  glm::vec3 center{0, 0, 0};
  // Half the size.
  glm::vec3 extents{0, 0, 0};
};

// A mesh with its precomputed bounds and submesh ranges.
struct MeshAsset {
  std::shared_ptr<const Mesh> mesh;
  Bounds bounds;
  // The exclusive end of each submesh's range in Mesh::indices.
  std::vector<uint32_t> submeshEnds;
};

// One entry of a material's `state`, such as "1.ZTest": "Always".
struct StateOverride {
  // kNone for every pass.
  int pass = kNone;
  shaderlab::StateCommand command;
};

struct Material {
  std::string name;
  Location location;
  // Never null.
  std::shared_ptr<const shaderlab::Shader> shader;
  std::optional<int> queue;
  Location queueLocation;
  std::vector<std::string> keywords;
  // LightMode tag values, in any letter case, as for Material.SetShaderPassEnabled.
  std::vector<std::string> disabledShaderPasses;
  std::vector<StateOverride> stateOverrides;
  // Replace the SubShader's tags with the same keys, like Material.SetOverrideTag.
  std::vector<shaderlab::Tag> overrideTags;
  // Every property that the shader declares, with its default unless the scene sets it, plus undeclared uniforms.
  UniformValues properties;
  // The uniforms that the scene sets but the Properties block does not declare, with the locations of their keys.
  std::vector<std::pair<std::string, Location>> undeclaredUniforms;
  Animation animation;

  // Returns the override tag or else the SubShader's tag with `key`, or null if there is neither.
  const shaderlab::Tag* findTag(std::string_view key) const {
    const shaderlab::Tag* tag = shaderlab::findTag(overrideTags, key);
    return tag != nullptr ? tag : shaderlab::findTag(shader->tags, key);
  }
};

struct Instance {
  // Relative to its object.
  Transform transform;
  UniformValues properties;
};

enum class ShadowCasting : uint8_t { Off, On, TwoSided, ShadowsOnly };

struct Object {
  std::string name;
  Location location;
  // Null for a transform-only object.
  std::shared_ptr<const MeshAsset> meshAsset;
  // One per submesh. Extra materials redraw the last submesh, and a single material applies to all submeshes.
  std::vector<int> materials;
  Transform transform;
  int parent = kNone;
  bool isActive = true;
  // A prop is background geometry, which is excluded from statistics.
  bool isProp = false;
  int layer = 0;
  int sortingOrder = 0;
  // In object space; overrides the mesh's bounds.
  std::optional<Bounds> bounds;
  ShadowCasting castShadows = ShadowCasting::On;
  bool receiveShadows = true;
  // Per-object overrides of material properties, like a MaterialPropertyBlock.
  UniformValues properties;
  std::vector<Instance> instances;
  Animation animation;
};

enum class LightType : uint8_t { Directional, Point, Spot };
enum class Shadows : uint8_t { None, Hard, Soft };
enum class RenderMode : uint8_t { Auto, Important, NotImportant };

struct Light {
  std::string name;
  LightType type = LightType::Directional;
  Transform transform;
  int parent = kNone;
  glm::vec3 color{1, 1, 1};
  float intensity = 1;
  float range = 10;
  float spotAngle = 30;
  RenderMode renderMode = RenderMode::Auto;
  uint32_t cullingMask = ~0U;
  std::optional<TextureAssignment> cookie;
  float cookieSize = 10;
  Shadows shadows = Shadows::None;
  float shadowStrength = 1;
  float shadowBias = 0.05F;
  float shadowNormalBias = 0.4F;
  float shadowNearPlane = 0.2F;
  int shadowResolution = 1024;
  Animation animation;
};

// A render texture, which cameras and effects render to and materials sample.
struct Target {
  std::string name;
  // In pixels. Defaults to the frame size times `scale`.
  std::optional<glm::ivec2> size;
  float scale = 1;
  // Defaults to 8 bits per channel in the scene's color space, or to half floats if the main camera is HDR.
  std::optional<PixelFormat> format;
  Sampler sampler{Filter::Bilinear, Wrap::Clamp};
};

// One Graphics.Blit.
struct Effect {
  Location location;
  // kNone is a plain copy.
  int material = kNone;
  // kNone runs every pass.
  int pass = kNone;
  // Indices into Scene::targets. kNone is the camera's color buffer after the preceding effects.
  int source = kNone;
  int destination = kNone;
  // Overrides of material properties for this blit.
  UniformValues properties;
  // Equivalent to [ImageEffectOpaque].
  bool runsBeforeTransparent = false;
};

enum class RenderingPath : uint8_t { Forward, Deferred };

struct Camera {
  std::string name;
  Location location;
  Transform transform{.position = {0, 1, -10}};
  int parent = kNone;
  float fov = 60;
  float nearPlane = 0.3F;
  float farPlane = 1000;
  std::optional<float> orthographicSize;
  glm::vec4 background{0.19F, 0.3F, 0.47F, 1};
  bool drawsSkybox = true;
  uint32_t cullingMask = ~0U;
  bool isHdr = false;
  int sampleCount = 1;
  RenderingPath renderingPath = RenderingPath::Forward;
  // The material with the replacement shader. If `replacementTag` is set, only objects whose tag value matches that of
  // one of its SubShaders are drawn.
  int replacement = kNone;
  std::string replacementTag;
  // The object whose plane the camera is reflected in, for planar reflections.
  int mirror = kNone;
  // Empty for the main camera.
  std::vector<int> targets;
  std::vector<Effect> effects;
  Animation animation;
};

enum class FogMode : uint8_t { Linear, Exponential, ExponentialSquared };

struct Fog {
  FogMode mode = FogMode::ExponentialSquared;
  glm::vec3 color{0.5F, 0.5F, 0.5F};
  float density = 0.01F;
  float start = 0;
  float end = 300;
};

struct Ambient {
  enum class Mode : uint8_t { Flat, Gradient, Skybox };
  Mode mode = Mode::Flat;
  glm::vec3 sky{0.212F, 0.227F, 0.259F};
  glm::vec3 equator = sky;
  glm::vec3 ground = sky;
};

struct Quality {
  int pixelLightCount = 4;
  float shadowDistance = 150;
  // 0 selects the count from the extent of the visible scene.
  int shadowCascades = 0;
  bool screenSpaceShadows = true;
};

struct Scene {
  std::string file;
  glm::ivec2 size{640, 360};
  float time = 0;
  bool isLinearColorSpace = false;
  Camera camera;
  // Rendered to their targets, in order, before the main camera.
  std::vector<Camera> cameras;
  std::vector<Light> lights;
  Ambient ambient;
  std::optional<Fog> fog;
  int skybox = kNone;
  float reflectionIntensity = 1;
  Quality quality;
  UniformValues globals;
  std::vector<std::string> keywords;
  std::vector<Target> targets;
  std::vector<Material> materials;
  std::vector<Object> objects;
};

}  // namespace fragscope::scene
