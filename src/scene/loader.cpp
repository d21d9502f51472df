#include "scene/loader.h"

#include "core/limits.h"
#include "core/text.h"
#include "scene/images.h"
#include "scene/messages.h"
#include "scene/parse_context.h"
#include "scene/preview.h"

namespace fragscope::scene {
namespace {

// Runs before any other validation, because a newer format may have different keys.
bool reportIfNewerVersion(const Field& root) {
  for (const Field& member : root.readMembers()) {
    if (member.name() == "version" && member.hasKind(Json::Kind::Number) && member.json().number > kFormatVersion) {
      member.report(kNewerVersion, {formatNumber(member.json().number), formatNumber(kFormatVersion)});
      return true;
    }
  }
  return false;
}

// Reads each section after the sections that it may reference.
void readScene(const Field& root, ParseContext& context) {
  Scene& scene = context.scene;
  ObjectReader fields(root);
  fields["$schema"].readString();
  fields["version"].readInt(kFormatVersion, 1, kFormatVersion);
  scene.size = readSize(fields["size"]).value_or(scene.size);
  scene.time = fields["time"].readFloat(scene.time);
  scene.isLinearColorSpace =
      fields["colorSpace"].readEnum(std::to_array<std::string_view>({"gamma", "linear"}), 0) == 1;
  readTargets(fields["targets"], context);
  scene.globals = readUniformValues(fields["globals"], nullptr, context);
  scene.keywords = readStrings(fields["keywords"]);

  std::vector<std::string> shaderFiles = listShaderFiles(root.json(), scene.file);
  for (const Field& file : fields["shaders"].readOneOrMany()) {
    shaderFiles.push_back(context.readPath(file));
    context.assets.readFile(shaderFiles.back(), file.getLocation(), context.diagnostics);
  }
  context.assets.shaderLibrary().setListedShaders(std::move(shaderFiles));

  for (const Field& mesh : fields["meshes"].readMembers()) {
    std::shared_ptr<const MeshAsset> meshAsset = readMesh(mesh, context);
    context.meshes[std::string(mesh.name())] = std::move(meshAsset);
  }
  for (const Field& material : fields["materials"].readMembers()) {
    const std::string name(material.name());
    context.materials.add(name, readMaterial(material, name, context));
  }
  const Field objects = fields["objects"];
  if (!objects) root.report(kMissingKey, {"a scene", "\"objects\""});
  readObjects(objects, context);
  readLights(fields["lights"], context);
  const Field camera = fields["camera"];
  const Field cameras = fields["cameras"];
  readCameras(camera, cameras, fields["effects"], context);
  readEnvironment(fields, context);
}

constexpr int64_t kMaxSceneBytes = int64_t{kMaxSceneMegabytes} << 20;

// Counts the resource `id` once toward the scene's memory usage. Returns false after reporting that the limit is
// exceeded.
bool addToMemoryUsage(uint32_t id, size_t byteCount, const Field& field, ParseContext& context) {
  if (context.loadedResourceIds.insert(id).second) context.loadedBytes += static_cast<int64_t>(byteCount);
  return field.checkLimit("the total size of the scene's textures and meshes", toMegabytes(context.loadedBytes),
                          kMaxSceneMegabytes, " MB");
}

}  // namespace

std::shared_ptr<const Texture> ParseContext::getOrBuildTexture(std::string key, const Field& field,
                                                               const AssetCache::Builder& build) {
  if (loadedBytes > kMaxSceneBytes) return nullptr;
  auto texture = std::static_pointer_cast<const Texture>(assets.getOrBuild(std::move(key), diagnostics, build));
  if (!texture) return nullptr;
  size_t byteCount = 0;
  for (const Image& level : texture->levels) byteCount += level.bytes.size();
  return addToMemoryUsage(texture->id, byteCount, field, *this) ? texture : nullptr;
}

std::shared_ptr<const MeshAsset> ParseContext::getOrBuildMesh(std::string key, const Field& field,
                                                              const AssetCache::Builder& build) {
  if (loadedBytes > kMaxSceneBytes) return nullptr;
  auto meshAsset = std::static_pointer_cast<const MeshAsset>(assets.getOrBuild(std::move(key), diagnostics, build));
  if (!meshAsset) return nullptr;
  size_t dwordCount = meshAsset->mesh->indices.size();
  for (const VertexStream& stream : meshAsset->mesh->streams) dwordCount += stream.values.size();
  return addToMemoryUsage(meshAsset->mesh->id, 4 * dwordCount, field, *this) ? meshAsset : nullptr;
}

void NameTable::add(const std::string& name, int index) {
  if (const auto [entry, isNew] = indices_.try_emplace(name, index); !isNew) entry->second = kAmbiguous;
}

int NameTable::resolve(const Field& reference) const {
  if (!reference.hasKind(Json::Kind::String)) {
    reference.reportWrongValue("a name");
    return kNone;
  }
  const auto found = indices_.find(reference.readString());
  if (found != indices_.end() && found->second != kAmbiguous) return found->second;
  if (found != indices_.end()) {
    reference.report(kAmbiguousName, {found->first});
  } else {
    constexpr size_t kMaxSuggestionCandidates = 200;
    std::vector<std::string_view> knownNames;
    for (auto entry = indices_.begin(); entry != indices_.end() && knownNames.size() < kMaxSuggestionCandidates;
         ++entry) {
      knownNames.push_back(entry->first);
    }
    reference.reportUnknownName(category_, knownNames);
  }
  return kNone;
}

Loader::Loader(FileCache& files, const Importers* importers)
    : assets_(std::make_unique<AssetCache>(files, importers)) {}

Loader::~Loader() = default;

shaderlab::Library& Loader::getShaderLibrary() { return assets_->shaderLibrary(); }

std::shared_ptr<const Scene> Loader::load(std::string_view text, const std::string& path, Diagnostics& diagnostics) {
  auto scene = std::make_shared<Scene>();
  scene->file = path;
  const std::optional<Json> json = parseJson(text, path, diagnostics);
  if (!json) return scene;
  const Document document{path, diagnostics};
  const Field root(&*json, "scene", document);
  if (!root.hasKind(Json::Kind::Object)) {
    root.report(kMissingKey, {"a scene", "a top-level JSON object with the key \"objects\""});
  } else if (!reportIfNewerVersion(root)) {
    ParseContext context{*assets_, diagnostics, *scene};
    readScene(root, context);
  }
  assets_->finishLoad();
  return scene;
}

std::string Loader::generatePreview(const std::string& shaderPath) {
  return generatePreviewScene(shaderPath, getShaderLibrary());
}

}  // namespace fragscope::scene
