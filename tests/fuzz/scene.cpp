// Fuzzes the scene loader and the frame planner: the input is used as a scene file and as each file type that a scene
// can reference. Checks the invariants that the back ends rely on. One Loader is reused for all inputs, as it is for
// edits.
#include <deque>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <random>
#include <set>

#include "algorithms/scene_mesh.h"
#include "pipeline/planner.h"
#include "require.h"
#include "scene/importers.h"
#include "shaderlab/builtin_files.h"

using namespace fragscope;

// Valid input may request gigabytes. A low allocation limit makes such input fail quickly.
extern "C" const char* __asan_default_options() { return "max_allocation_size_mb=24:allocator_may_return_null=1"; }

// The allocation limit applies only while an input runs, because libFuzzer's own tables exceed it.
static bool isReadingInput = false;

void* operator new(size_t size) {
  constexpr size_t kMaxAllocationBytes = 3 << 20;
  if (isReadingInput && size > kMaxAllocationBytes) throw std::bad_alloc();
  return std::malloc(size);
}
void* operator new(size_t size, const std::nothrow_t&) noexcept { return std::malloc(size); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t) noexcept { std::free(memory); }

namespace {

// Fonts are excluded: stb_truetype does not validate them and relies on the WebAssembly sandbox.
constexpr std::string_view kSceneReferencingInput = R"({
  "colorSpace": "linear",
  "globals": { "_Texture2D": "input", "_Cube": { "file": "input", "shape": "cube", "mipmaps": false } },
  "meshes": {
    "obj": { "from": "input.obj", "edgeQuads": true },
    "gltf": { "from": "input.gltf", "smoothNormals": "tangents" },
    "bytes": { "isosurface": { "file": "input" } },
    "floats": { "isosurface": { "file": "input", "type": "float32", "resolution": 3 } }
  },
  "objects": [
    { "mesh": "obj" }, { "mesh": "gltf" }, { "mesh": "bytes" }, { "mesh": "floats" },
    { "mesh": "quad", "material": { "shader": "Transparent/Cutout/Diffuse", "file": "input" } }
  ]
})";

// Returns the contents of the files under `directories`, keyed by file name.
std::map<std::string, std::string> readDirectories(std::initializer_list<const char*> directories) {
  std::map<std::string, std::string> files;
  for (const char* directory : directories) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(directory)) {
      std::ifstream stream(entry.path());
      if (entry.is_regular_file()) std::getline(stream, files[entry.path().filename()], '\0');
    }
  }
  return files;
}

// A back end that draws nothing, so every reflection probe is black.
struct NullBackend : frame::Backend {
  void beginFrame(const frame::Frame& frame) override { surfaces = frame.surfaces; }
  void executeCommands(size_t, size_t, Diagnostics&) override {}
  Image readSurface(frame::SurfaceId id) override {
    const auto& [name, format, width, height, sampleCount] = surfaces.at(id);
    return {format, width, height, 1, std::vector<uint8_t>(width * height * getBytesPerPixel(format))};
  }
  std::vector<frame::Surface> surfaces;
};

void checkTexture(const Texture& texture) {
  for (const auto& [format, width, height, layerCount, bytes] : texture.levels) {
    require(!bytes.empty() && std::ssize(bytes) == width * height * layerCount * getBytesPerPixel(format),
            "image byte count");
    require(texture.dimension != TextureDimension::Cube || (layerCount == 6 && width == height),
            "cube map has six square faces");
  }
}

void checkDraw(const frame::Draw& draw, const frame::Frame& frame) {
  const Mesh& mesh = *draw.mesh;
  for (const auto& [componentCount, values] : mesh.streams) {
    require(values.size() == size_t{mesh.vertexCount} * componentCount, "vertex stream size");
  }
  require(size_t{draw.firstIndex} + draw.indexCount <= mesh.indices.size(), "draw index range is in bounds");
  require(draw.uniforms.size() == size_t{draw.instanceCount} * draw.program->uniformDwordCount, "uniform block size");
  require(draw.textures.size() == draw.program->textures.size(), "texture binding count");
  for (size_t slot = 0; slot < draw.textures.size(); ++slot) {
    const auto& [texture, surface, sampler] = draw.textures[slot];
    require((texture ? texture->dimension : TextureDimension::Texture2D) == draw.program->textures[slot].dimension,
            "texture dimension");
    if (texture) continue;
    require(frame.surfaces.at(surface).sampleCount == 1, "sampled surface is single-sampled");
    require(!std::ranges::contains(draw.target.colors, surface) && surface != draw.target.depth, "no feedback loop");
  }
  for (const frame::SurfaceId color : draw.target.colors) {
    const frame::Surface& surface = frame.surfaces.at(color);
    const frame::Surface& other = frame.surfaces.at(draw.target.depth != frame::kNoSurface ? draw.target.depth : color);
    require(surface.width == other.width && surface.height == other.height && surface.sampleCount == other.sampleCount,
            "attachments have equal sizes and sample counts");
  }
}

void checkResults(const scene::Scene& scene, const frame::Frame& frame) {
  for (const auto& [name, value] : scene.globals) {
    if (value.texture && value.texture->texture) checkTexture(*value.texture->texture);
  }
  std::set<uint32_t> checkedMeshes;
  for (const scene::Object& object : scene.objects) {
    if (!object.meshAsset || !checkedMeshes.insert(object.meshAsset->mesh->id).second) continue;
    const Mesh& mesh = *object.meshAsset->mesh;
    require(mesh.indices.empty() || std::ranges::max(mesh.indices) < mesh.vertexCount, "vertex index is in range");
  }
  for (const frame::Command& command : frame.commands) {
    if (const auto* draw = std::get_if<frame::Draw>(&command)) checkDraw(*draw, frame);
    if (const auto* copy = std::get_if<frame::Copy>(&command)) {
      const frame::Surface& source = frame.surfaces.at(copy->source);
      const frame::Surface& destination = frame.surfaces.at(copy->destination);
      require(source.width == destination.width && source.height == destination.height &&
                  source.format == destination.format,
              "copy surfaces match");
    }
  }
}

class Host {
 public:
  Host() {
    importers_.importIsosurface = algorithms::importIsosurface;
    shaders_ = readDirectories({"shaders/lessons", "tests/scenes/shaders"});
  }

  void loadAndPlan(std::string_view text) {
    while (true) {
      Diagnostics diagnostics;
      const std::shared_ptr<const scene::Scene> scene = loader_.load(text, "/scene.json", diagnostics);
      const frame::Frame frame = planner_.planFrame(*scene, {scene->size.x, scene->size.y, scene->time}, diagnostics);
      if (supplyFiles()) continue;
      require(!frame.surfaces.empty() || diagnostics.hasErrors(), "an empty frame comes with an error");
      // Retaining a shader keeps its compiled programs cached.
      for (const scene::Material& material : scene->materials) {
        if (material.shader->path.ends_with(".shader")) retainedShaders_[material.shader->path] = material.shader;
      }
      return checkResults(*scene, frame);
    }
  }

  FileCache files{shaderlab::getBuiltinFiles()};

 private:
  bool supplyFiles() {
    if (!files.hasMissingFiles()) return false;
    const MissingFiles missing = files.takeMissingFiles();
    for (const ListingQuery& query : missing.listings) files.putListing(query, {});
    for (const std::string& path : missing.paths) {
      const auto shader = shaders_.find(path.substr(path.rfind('/') + 1));
      files.put(path, shader != shaders_.end() ? File{.bytes = shader->second}
                                               : File{.failure = "no such file", .isNotFound = true});
    }
    return true;
  }

  std::map<std::string, std::string> shaders_;
  std::map<std::string, std::shared_ptr<const shaderlab::Shader>> retainedShaders_;
  scene::Importers importers_ = *scene::getAllImporters();
  scene::Loader loader_{files, &importers_};
  NullBackend backend_;
  pipeline::Planner planner_{loader_.getShaderLibrary(), backend_};
};

using Json = nlohmann::json;

struct JsonNode {
  // The key of the value, or of the array that contains it.
  std::string key;
  Json* value;
};

void collectNodes(const std::string& key, Json& value, std::vector<JsonNode>& nodes) {
  nodes.push_back({key, &value});
  if (!value.is_structured()) return;
  for (const auto& item : value.items()) collectNodes(value.is_object() ? item.key() : key, item.value(), nodes);
}

// Returns every value in the repository's scene files.
const std::vector<JsonNode>& getCorpusNodes() {
  static std::deque<Json> scenes;
  static std::vector<JsonNode> nodes;
  if (!nodes.empty()) return nodes;
  for (const auto& [name, text] : readDirectories({"assets/scenes", "tests/scenes", "tests/fuzz/seeds/scene"})) {
    if (name.ends_with(".json")) collectNodes("", scenes.emplace_back(Json::parse(text, nullptr, false)), nodes);
  }
  return nodes;
}

}  // namespace

extern "C" size_t LLVMFuzzerMutate(char* data, size_t size, size_t maxSize);

// Byte mutations rarely keep JSON valid, so most mutations insert a boundary value or a subtree of another scene.
extern "C" size_t LLVMFuzzerCustomMutator(char* data, size_t size, size_t maxSize, unsigned seed) {
  std::minstd_rand random(seed);
  Json json = Json::parse(data, data + size, nullptr, false);
  if (!json.is_object() || random() % 5 == 0) return LLVMFuzzerMutate(data, size, maxSize);
  const auto pickRandom = [&](auto&& list) -> auto& { return list[random() % std::size(list)]; };
  std::vector<JsonNode> nodes;
  collectNodes("", json, nodes);
  const auto [key, value] = pickRandom(nodes);
  const JsonNode* other = &pickRandom(getCorpusNodes());
  for (int attemptCount = random() % 4 == 0 ? 0 : 2000; attemptCount > 0 && other->key != key; --attemptCount)
    other = &pickRandom(getCorpusNodes());

  constexpr double kBoundaryValues[] = {0,  1,   -1,  2,    3,   4,          0.5,  1e-30, 1e-44,
                                        90, 179, 255, 8192, 1e9, 4294967295, 3e38, -3e38};
  if (value->is_number() && random() % 8 != 0) {
    const double number = pickRandom(kBoundaryValues);
    *value =
        number == std::floor(number) && std::abs(number) < 1e10 ? Json(static_cast<int64_t>(number)) : Json(number);
  } else if (value->is_object() && other->value->is_object() && !other->value->empty() && random() % 4 != 0) {
    const auto member = std::next(other->value->begin(), random() % other->value->size());
    (*value)[member.key()] = member.value();
  } else if (value->is_array() && random() % 2 == 0) {
    value->push_back(value->empty() ? *other->value : Json(pickRandom(*value)));
  } else {
    *value = *other->value;
  }
  return json.dump().copy(data, maxSize);
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  static auto host = std::make_unique<Host>();
  isReadingInput = true;
  try {
    for (const char* path : {"/input", "/input.obj", "/input.gltf"}) host->files.put(path, {.bytes = {data, size}});
    host->loadAndPlan(kSceneReferencingInput);
    host->loadAndPlan({data, size});
  } catch (const std::bad_alloc&) {
    // A host would restart the engine. Reusing it here avoids recompiling every shader.
    host->files.takeMissingFiles();
  }
  isReadingInput = false;
  return 0;
}
