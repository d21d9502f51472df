// Imports .gltf and .glb files with tinygltf. Merges the default scene's meshes into one, applying node transforms.
#include <algorithm>
#include <cassert>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>
#include <nlohmann/json.hpp>
#include <numeric>

#include "core/limits.h"
#include "core/text.h"
#include "scene/importers.h"
#include "scene/messages.h"

#define TINYGLTF_IMPLEMENTATION
#define TINYGLTF_NO_FS
#define TINYGLTF_NO_INCLUDE_JSON
#define TINYGLTF_NO_EXTERNAL_IMAGE
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE
#include <tiny_gltf.h>

namespace fragscope::scene {
namespace {

template <typename Item>
const Item& getItemChecked(const std::vector<Item>& items, int index, std::string_view itemName) {
  checkModelIndex(itemName, index, items.size());
  return items[index];
}

template <typename Component>
double decodeComponent(const uint8_t* bytes, bool isNormalized) {
  Component value;
  std::memcpy(&value, bytes, sizeof value);
  return isNormalized ? std::max(-1.0, static_cast<double>(value) / std::numeric_limits<Component>::max()) : value;
}

// Throws ImportError if the byte range of `item`, which ends at `endOffset`, exceeds that of its `container`.
void checkByteRange(std::string_view item, uint64_t endOffset, std::string_view container, size_t containerBytes) {
  if (endOffset <= containerBytes) return;
  throw ImportError{formatMessage("{} ends at byte {}, past the end of its {} of {} bytes",
                                  {item, std::to_string(endOffset), container, std::to_string(containerBytes)})};
}

// A typed, strided view of a buffer view. The constructor checks that all elements are in bounds.
class AccessorView {
 public:
  AccessorView(const tinygltf::Model& model, int viewIndex, size_t byteOffset, int componentType, int componentCount,
               size_t elementCount)
      : componentType_(componentType), componentBytes_(tinygltf::GetComponentSizeInBytes(componentType)) {
    const tinygltf::BufferView& view = getItemChecked(model.bufferViews, viewIndex, "buffer view");
    const std::vector<uint8_t>& bytes = getItemChecked(model.buffers, view.buffer, "buffer").data;
    strideBytes_ = view.byteStride != 0 ? view.byteStride : componentBytes_ * componentCount;
    const uint64_t endOffset =
        uint64_t{byteOffset} +
        (elementCount == 0 ? 0 : uint64_t{strideBytes_} * (elementCount - 1) + componentBytes_ * componentCount);
    if (componentBytes_ < 1 || componentBytes_ > 4)
      throw ImportError{"unsupported accessor componentType " + std::to_string(componentType)};
    checkByteRange("an accessor", endOffset, "buffer view", view.byteLength);
    checkByteRange("a buffer view", uint64_t{view.byteOffset} + view.byteLength, "buffer", bytes.size());
    data_ = bytes.data() + view.byteOffset + byteOffset;
  }

  double readComponent(size_t element, int component, bool isNormalized) const {
    const uint8_t* bytes = data_ + element * strideBytes_ + component * componentBytes_;
    switch (componentType_) {
      case TINYGLTF_COMPONENT_TYPE_BYTE: return decodeComponent<int8_t>(bytes, isNormalized);
      case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return decodeComponent<uint8_t>(bytes, isNormalized);
      case TINYGLTF_COMPONENT_TYPE_SHORT: return decodeComponent<int16_t>(bytes, isNormalized);
      case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return decodeComponent<uint16_t>(bytes, isNormalized);
      case TINYGLTF_COMPONENT_TYPE_FLOAT: return decodeComponent<float>(bytes, false);
      default: return decodeComponent<uint32_t>(bytes, isNormalized);
    }
  }

 private:
  int componentType_;
  int componentBytes_;
  size_t strideBytes_ = 0;
  const uint8_t* data_ = nullptr;
};

// Returns `componentCount` floats per element, using `padding` for components that the accessor lacks. Valid indices
// are exact as floats because kMaxVertices < 2^24.
std::vector<float> readAccessor(const tinygltf::Model& model, int index, int componentCount, float padding) {
  const tinygltf::Accessor& accessor = getItemChecked(model.accessors, index, "accessor");
  checkModelSize(componentCount == 1 ? 0 : accessor.count, accessor.count / 3);
  const int storedComponentCount = tinygltf::GetNumComponentsInType(accessor.type);
  const auto makeView = [&](int view, size_t offset, size_t count) {
    return AccessorView(model, view, offset, accessor.componentType, storedComponentCount, count);
  };
  std::optional<AccessorView> dense;
  if (accessor.bufferView >= 0) dense = makeView(accessor.bufferView, accessor.byteOffset, accessor.count);
  std::vector<float> values(accessor.count * componentCount);
  const auto copyElement = [&](const AccessorView& view, size_t sourceIndex, size_t destinationIndex) {
    for (int component = 0; component < componentCount; ++component) {
      values[destinationIndex * componentCount + component] =
          component < storedComponentCount
              ? static_cast<float>(view.readComponent(sourceIndex, component, accessor.normalized))
              : padding;
    }
  };
  for (size_t element = 0; dense && element < accessor.count; ++element) copyElement(*dense, element, element);

  const auto& sparse = accessor.sparse;
  if (!sparse.isSparse) return values;
  const AccessorView sparseIndices(model, sparse.indices.bufferView, sparse.indices.byteOffset,
                                   sparse.indices.componentType, 1, sparse.count);
  const AccessorView sparseValues = makeView(sparse.values.bufferView, sparse.values.byteOffset, sparse.count);
  for (int sparseIndex = 0; sparseIndex < sparse.count; ++sparseIndex) {
    const double elementIndex = sparseIndices.readComponent(sparseIndex, 0, false);
    checkModelIndex("sparse element", elementIndex, accessor.count);
    copyElement(sparseValues, sparseIndex, static_cast<size_t>(elementIndex));
  }
  return values;
}

glm::mat4 computeLocalMatrix(const tinygltf::Node& node) {
  glm::mat4 matrix(1);
  if (node.matrix.size() == 16) {
    for (int index = 0; index < 16; ++index) matrix[index / 4][index % 4] = static_cast<float>(node.matrix[index]);
    return matrix;
  }
  if (const std::vector<double>& rotation = node.rotation; rotation.size() == 4) {
    matrix = glm::mat4_cast(glm::quat::wxyz(rotation[3], rotation[0], rotation[1], rotation[2]));
  }
  for (int axis = 0; axis < 3; ++axis) {
    if (node.scale.size() == 3) matrix[axis] *= static_cast<float>(node.scale[axis]);
    if (node.translation.size() == 3) matrix[3][axis] = static_cast<float>(node.translation[axis]);
  }
  return matrix;
}

struct Semantic {
  const char* name;
  int componentCount;
};

// Indexed by Attribute.
constexpr Semantic kSemantics[] = {{"POSITION", 3}, {"NORMAL", 3},     {"TANGENT", 4},
                                   {"COLOR_0", 4},  {"TEXCOORD_0", 2}, {"TEXCOORD_1", 2}};

// Applies the node transform `matrix` to positions, normals and tangents, and flips V to a bottom-left UV origin.
void transformAttribute(Attribute attribute, const glm::mat4& matrix, std::span<float> values, int componentCount) {
  assert(values.size() % componentCount == 0 && "the values must be complete elements");
  const glm::mat3 linear(matrix);
  const glm::mat3 normalMatrix = glm::transpose(glm::inverse(linear));
  const float handedness = glm::determinant(linear) < 0 ? -1 : 1;
  for (size_t offset = 0; offset < values.size() && attribute != Attribute::Color; offset += componentCount) {
    if (attribute >= Attribute::TexCoord0) {
      values[offset + 1] = 1 - values[offset + 1];
      continue;
    }
    glm::vec3 vector(values[offset], values[offset + 1], values[offset + 2]);
    if (attribute == Attribute::Position) {
      vector = matrix * glm::vec4(vector, 1);
    } else {
      vector = glm::normalize((attribute == Attribute::Normal ? normalMatrix : linear) * vector);
      if (!std::isfinite(vector.x + vector.y + vector.z)) vector = glm::vec3(0);
    }
    std::copy_n(&vector.x, 3, &values[offset]);
    if (attribute == Attribute::Tangent) values[offset + 3] *= handedness;
  }
}

class GltfConverter {
 public:
  explicit GltfConverter(const tinygltf::Model& model) : model_(model), visited_(model.nodes.size()) {}

  std::shared_ptr<const MeshAsset> convert() {
    if (model_.scenes.empty()) {
      for (const tinygltf::Mesh& mesh : model_.meshes) addMesh(mesh, glm::mat4(1));
    } else {
      addNodes(getItemChecked(model_.scenes, std::max(model_.defaultScene, 0), "scene").nodes);
    }
    mesh_.getStream(Attribute::Normal).componentCount = 3;
    padStreams();
    if (hasMissingTangents_) mesh_.getStream(Attribute::Tangent) = {};
    return finalizeImportedMesh(std::move(mesh_), std::move(submeshEnds_));
  }

  bool hasLinesOrPoints = false;

 private:
  // Iterative depth-first traversal, in file order.
  void addNodes(const std::vector<int>& roots) {
    std::vector<std::pair<int, glm::mat4>> stack;
    const auto pushNodes = [&](const std::vector<int>& nodes, const glm::mat4& parent) {
      for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) stack.emplace_back(*node, parent);
    };
    for (pushNodes(roots, glm::mat4(1)); !stack.empty();) {
      const auto [index, parent] = stack.back();
      stack.pop_back();
      const tinygltf::Node& node = getItemChecked(model_.nodes, index, "node");
      if (visited_[index])
        throw ImportError{"node " + std::to_string(index) + " has two parents or is its own ancestor"};
      visited_[index] = true;
      const glm::mat4 matrix = parent * computeLocalMatrix(node);
      // A skinned mesh is already in scene space.
      if (node.mesh >= 0)
        addMesh(getItemChecked(model_.meshes, node.mesh, "mesh"), node.skin >= 0 ? glm::mat4(1) : matrix);
      pushNodes(node.children, matrix);
    }
  }

  void addMesh(const tinygltf::Mesh& mesh, const glm::mat4& matrix) {
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
      checkModelLimit("primitive count", ++primitiveCount_, kMaxDraws);
      if (primitive.mode < TINYGLTF_MODE_TRIANGLES) {
        hasLinesOrPoints = true;
      } else if (primitive.attributes.contains("POSITION")) {
        const uint32_t firstVertex = mesh_.vertexCount;
        addVertices(primitive, matrix);
        addTriangles(primitive, firstVertex, glm::determinant(glm::mat3(matrix)) < 0);
        submeshEnds_.push_back(mesh_.indices.size());
      }
    }
  }

  // Extends each enabled stream to the current vertex count with default values.
  void padStreams() {
    for (size_t attribute = 0; attribute < std::size(kSemantics); ++attribute) {
      auto& [componentCount, values] = mesh_.streams[attribute];
      values.resize(size_t{mesh_.vertexCount} * componentCount,
                    getDefaultComponent(static_cast<Attribute>(attribute), 0));
    }
  }

  void addVertices(const tinygltf::Primitive& primitive, const glm::mat4& matrix) {
    const size_t vertexCount = getItemChecked(model_.accessors, primitive.attributes.at("POSITION"), "accessor").count;
    checkModelSize(uint64_t{mesh_.vertexCount} + vertexCount, 0);
    hasMissingTangents_ |= !primitive.attributes.contains("TANGENT");
    for (size_t attribute = 0; attribute < std::size(kSemantics); ++attribute) {
      if (primitive.attributes.contains(kSemantics[attribute].name))
        mesh_.streams[attribute].componentCount = kSemantics[attribute].componentCount;
    }
    padStreams();
    for (size_t attribute = 0; attribute < std::size(kSemantics); ++attribute) {
      const auto& [name, componentCount] = kSemantics[attribute];
      const auto accessor = primitive.attributes.find(name);
      if (accessor == primitive.attributes.end()) continue;
      std::vector<float> values = readAccessor(model_, accessor->second, componentCount, 1);
      if (values.size() != vertexCount * componentCount) {
        throw ImportError{
            formatMessage("attribute {} has {} elements; expected {}, as POSITION has",
                          {name, std::to_string(values.size() / componentCount), std::to_string(vertexCount)})};
      }
      transformAttribute(static_cast<Attribute>(attribute), matrix, values, componentCount);
      mesh_.streams[attribute].values.append_range(values);
    }
    mesh_.vertexCount += vertexCount;
  }

  void addTriangles(const tinygltf::Primitive& primitive, uint32_t firstVertex, bool isMirrored) {
    const uint32_t vertexCount = mesh_.vertexCount - firstVertex;
    std::vector<float> indices(primitive.indices >= 0 ? 0 : vertexCount);
    std::iota(indices.begin(), indices.end(), 0.0F);
    if (primitive.indices >= 0) indices = readAccessor(model_, primitive.indices, 1, 0);
    const size_t step = primitive.mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1;
    checkModelSize(0, (mesh_.indices.size() + indices.size() * (3 / step)) / 3);
    for (size_t offset = 0; offset + 2 < indices.size(); offset += step) {
      std::array corners{indices[primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : offset], indices[offset + 1],
                         indices[offset + 2]};
      if (isMirrored != (primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP && offset % 2 == 1))
        std::swap(corners[1], corners[2]);
      for (const float corner : corners) {
        checkModelIndex("vertex", corner, vertexCount);
        mesh_.indices.push_back(firstVertex + static_cast<uint32_t>(corner));
      }
    }
  }

  const tinygltf::Model& model_;
  std::vector<bool> visited_;
  Mesh mesh_;
  std::vector<uint32_t> submeshEnds_;
  // Counts a mesh's primitives once per node that instantiates it.
  int primitiveCount_ = 0;
  bool hasMissingTangents_ = false;
};

// Routes tinygltf's reads of external buffers through `readFile`, which returns null for a missing file.
tinygltf::FsCallbacks makeFileCallbacks(
    const std::function<std::shared_ptr<const File>(const std::string&)>& readFile) {
  return {.FileExists = [&](const std::string& name, void*) { return readFile(name) != nullptr; },
          .ExpandFilePath = [](const std::string& name, void*) { return name; },
          .ReadWholeFile =
              [&](std::vector<uint8_t>* bytes, std::string*, const std::string& name, void*) {
                bytes->assign_range(readFile(name)->bytes);
                return true;
              },
          .WriteWholeFile = [](auto&&...) { return false; },
          .GetFileSizeInBytes =
              [&](size_t* size, std::string*, const std::string& name, void*) {
                *size = readFile(name)->bytes.size();
                return true;
              }};
}

// tinygltf parses "extras" and extensions recursively, so unbounded nesting would overflow the stack.
void checkNestingDepth(std::string_view json) {
  bool isInString = false;
  int depth = 0;
  for (size_t offset = 0; offset < json.size(); ++offset) {
    if (json[offset] == '\\') {
      ++offset;
    } else if (json[offset] == '"') {
      isInString = !isInString;
    } else if (!isInString && (json[offset] == '[' || json[offset] == '{')) {
      checkModelLimit("nesting depth", std::max(++depth, 0), kMaxNesting);
    } else if (!isInString && (json[offset] == ']' || json[offset] == '}') && --depth == 0) {
      return;
    }
  }
}

// Returns nullopt if an external buffer file is missing. Throws ImportError for an invalid file.
std::optional<tinygltf::Model> parseGltf(std::string_view bytes, const std::string& path,
                                         const Location& referenceLocation, AssetCache& assets,
                                         Diagnostics& diagnostics) {
  // In a .glb file, the JSON follows the 12-byte file header and the 8-byte chunk header.
  constexpr size_t kBinaryHeaderBytes = 20;
  const bool isBinary = bytes.starts_with("glTF");
  checkNestingDepth(bytes.substr(isBinary ? std::min(kBinaryHeaderBytes, bytes.size()) : 0));
  bool hasMissingFile = false;
  const std::function readFile = [&](const std::string& name) {
    std::shared_ptr<const File> file = assets.readFile(resolvePath(path, name), referenceLocation, diagnostics);
    hasMissingFile |= !file;
    return file;
  };
  tinygltf::TinyGLTF reader;
  reader.SetFsCallbacks(makeFileCallbacks(readFile));
  reader.SetImageLoader([](auto&&...) { return true; }, nullptr);
  tinygltf::Model model;
  std::string error;
  std::string warning;
  const bool isParsed = isBinary
                            ? reader.LoadBinaryFromMemory(&model, &error, &warning,
                                                          reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size())
                            : reader.LoadASCIIFromString(&model, &error, &warning, bytes.data(), bytes.size(), "");
  for (const std::string& extension : model.extensionsRequired) {
    if (extension.ends_with("_compression"))
      throw ImportError{"unsupported required extension " + extension + "; export it without compression"};
  }
  if (hasMissingFile) return std::nullopt;
  if (!isParsed) throw ImportError{std::string(split(trim(error), '\n').front())};
  return model;
}

}  // namespace

std::shared_ptr<const MeshAsset> importGltf(const std::string& path, const Location& referenceLocation,
                                            AssetCache& assets, Diagnostics& diagnostics) {
  const std::shared_ptr<const File> file = assets.readFile(path, referenceLocation, diagnostics);
  if (!file) return nullptr;
  try {
    const std::optional<tinygltf::Model> model = parseGltf(file->bytes, path, referenceLocation, assets, diagnostics);
    if (!model) return nullptr;
    GltfConverter converter(*model);
    std::shared_ptr<const MeshAsset> meshAsset = converter.convert();
    if (converter.hasLinesOrPoints) diagnostics.report(kUnsupportedTopology, {path}, {path});
    return meshAsset;
  } catch (const ImportError& error) {
    reportImportError(error, path, referenceLocation, diagnostics);
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& libraryError) {
    reportImportError({libraryError.what()}, path, referenceLocation, diagnostics);
  }
  return nullptr;
}

}  // namespace fragscope::scene
