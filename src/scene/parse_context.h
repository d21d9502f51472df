// The readers for each section of a scene file, and the state that they share during one load.
#pragma once

#include <map>
#include <set>
#include <string>

#include "scene/asset_cache.h"
#include "scene/fields.h"
#include "scene/scene.h"

namespace fragscope::scene {

// Maps names to indices for one category of scene entity: materials, targets or objects.
class NameTable {
 public:
  explicit NameTable(std::string_view category) : category_(category) {}

  // Registers `name`. A name that is registered twice becomes ambiguous.
  void add(const std::string& name, int index);
  // Returns the index that `reference` names. Returns kNone if it is absent, or after reporting an error.
  int resolve(const Field& reference) const;

 private:
  static constexpr int kAmbiguous = -2;
  std::string_view category_;
  std::map<std::string, int> indices_;
};

struct ParseContext {
  AssetCache& assets;
  Diagnostics& diagnostics;
  Scene& scene;
  NameTable materials{"material"};
  NameTable targets{"target"};
  NameTable objects{"object"};
  std::map<std::string, std::shared_ptr<const MeshAsset>> meshes;
  // Keyed by path, name or source text, because many materials may share one shader.
  std::map<std::string, std::shared_ptr<const shaderlab::Shader>> shaders;
  int defaultMaterial = kNone;
  size_t instanceCount = 0;
  // The textures and meshes loaded so far, and their total size.
  std::set<uint32_t> loadedResourceIds;
  int64_t loadedBytes = 0;

  // Reads a path and resolves it against the scene file's directory.
  std::string readPath(const Field& field) const { return resolvePath(scene.file, field.readString()); }

  // Both return the asset cached under `key`, calling `build` on a miss. They return null if `build` does, or once the
  // scene exceeds its memory limit, which is reported at `field`.
  std::shared_ptr<const Texture> getOrBuildTexture(std::string key, const Field& field,
                                                   const AssetCache::Builder& build);
  std::shared_ptr<const MeshAsset> getOrBuildMesh(std::string key, const Field& field,
                                                  const AssetCache::Builder& build);
};

// read_textures.cpp

// The defaults and constraints that the property or cookie imposes on a texture.
struct TextureDefaults {
  std::optional<TextureDimension> dimension;
  bool isNormalMap = false;
  // Supplies each setting that the JSON omits.
  TextureAssignment base;
};
// Reads a path, a sample name or a texture object. On error, the result keeps the default texture.
TextureAssignment readTexture(const Field& field, const TextureDefaults& defaults, ParseContext& context);
// Reads `filter` and `wrap`, leaving absent settings unchanged.
void readSampler(ObjectReader& fields, Sampler& sampler);

// read_values.cpp

// Reads overrides of `material`'s properties, or globals if `material` is null.
UniformValues readUniformValues(const Field& field, const Material* material, ParseContext& context);
// Reads a string or an array of strings.
std::vector<std::string> readStrings(const Field& field);
// Reads `position`, `rotation` and `lookAt` into `transform`, leaving absent values unchanged.
void readPose(ObjectReader& fields, Transform& transform);
// Reads a uniform scale or a three-component scale. The default is 1.
glm::vec3 readScale(const Field& field);
// Reads `keyframes` and `wrapMode`. `keys` lists the animatable keys. `material`, if not null, declares the types of
// the keyframes' `properties`.
Animation readAnimation(ObjectReader& fields, std::initializer_list<std::string_view> keys, const Material* material,
                        ParseContext& context);

// read_materials.cpp

// Reads a material, appends it to Scene::materials and returns its index.
int readMaterial(const Field& field, const std::string& name, ParseContext& context);
// Resolves a material name, or reads an inline material and names it `ownerName`. Returns its index, or kNone if
// `field` is absent or invalid.
int readMaterialReference(const Field& field, const std::string& ownerName, ParseContext& context);
// Appends a material with the built-in shader `shaderName` and default properties, and returns its index.
int addBuiltinMaterial(std::string_view shaderName, ParseContext& context);
// Appends a material with the magenta error shader, and returns its index.
int addErrorMaterial(ParseContext& context);
// Returns the shader files referenced anywhere in `document`, resolved against the scene file `path`.
std::vector<std::string> listShaderFiles(const Json& document, const std::string& path);

// unity_material.cpp

// Applies a Unity .mat file to `material`. Returns the names of the properties whose textures it references by GUID,
// which cannot be resolved.
std::vector<std::string> readUnityMaterial(const std::string& path, const Location& referenceLocation,
                                           Material& material, ParseContext& context);

// read_meshes.cpp

// Reads a mesh name, a model path or a mesh object. Returns null if `field` is absent, or after reporting an error.
std::shared_ptr<const MeshAsset> readMesh(const Field& field, ParseContext& context);

// read_objects.cpp

// Reads `objects` into Scene::objects and resolves their parents.
void readObjects(const Field& field, ParseContext& context);

// read_views.cpp

// Reads `targets` into Scene::targets.
void readTargets(const Field& field, ParseContext& context);
// Reads `lights` into Scene::lights. If `field` is absent, adds the default directional light.
void readLights(const Field& field, ParseContext& context);
// Reads the `main` camera, its top-level `effects`, and the render-to-texture cameras in `others`.
void readCameras(const Field& main, const Field& others, const Field& effects, ParseContext& context);
// Reads the top-level keys for ambient light, skybox, reflections, fog and quality.
void readEnvironment(ObjectReader& fields, ParseContext& context);
// Reads [width, height] in pixels. Returns nullopt if `field` is absent, or after reporting an error.
std::optional<glm::ivec2> readSize(const Field& field);

}  // namespace fragscope::scene
