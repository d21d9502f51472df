// Reads objects, their instances and the parent hierarchy.
#include <cassert>
#include <glm/common.hpp>

#include "core/limits.h"
#include "core/text.h"
#include "scene/messages.h"
#include "scene/parse_context.h"

namespace fragscope::scene {
namespace {

using Kind = Json::Kind;

std::vector<int> readMaterials(const Field& field, const Object& object, ParseContext& context) {
  std::vector<int> materials;
  for (const Field& item : field.readOneOrMany()) {
    const int material = readMaterialReference(item, object.name, context);
    materials.push_back(material != kNone ? material : addErrorMaterial(context));
  }
  if (materials.empty() && object.meshAsset) {
    if (context.defaultMaterial == kNone) context.defaultMaterial = addBuiltinMaterial("Diffuse", context);
    materials.push_back(context.defaultMaterial);
  }
  return materials;
}

std::optional<Bounds> readBounds(const Field& field) {
  if (!field) return std::nullopt;
  if (!field.hasKind(Kind::Object)) return Bounds{.extents = glm::abs(readScale(field)) / 2.0F};
  ObjectReader fields(field);
  const Field center = fields["center"], min = fields["min"], max = fields["max"];
  const Field size = selectExclusiveField({fields["size"], fields["extents"]});
  if (size && !min && !max) {
    return Bounds{center.readVec3(glm::vec3(0)), glm::abs(readScale(size)) / (size.name() == "size" ? 2.0F : 1.0F)};
  }
  if (min && max && !size && !center) {
    const glm::vec3 halfMin = min.readVec3(glm::vec3(0)) / 2.0F;
    const glm::vec3 halfMax = max.readVec3(glm::vec3(0)) / 2.0F;
    return Bounds{halfMin + halfMax, glm::abs(halfMax - halfMin)};
  }
  std::vector<std::string_view> presentKeys;
  for (const Field& member : {center, size, min, max}) {
    if (member) presentKeys.push_back(member.name());
  }
  field.reportWrongValue(R"(an object with "center" and "size" or "extents", or with "min" and "max")",
                         "the keys (" + joinNames(presentKeys) + ")");
  return std::nullopt;
}

// Adds `count` to the scene's instance count. Returns false after reporting that the limit would be exceeded.
bool reserveInstances(double count, const Field& field, ParseContext& context) {
  if (!field.checkLimit("the number of instances", static_cast<double>(context.instanceCount) + count, kMaxInstances))
    return false;
  context.instanceCount += static_cast<size_t>(count);
  return true;
}

std::vector<Instance> readInstanceGrid(const Field& field, ParseContext& context) {
  ObjectReader fields(field);
  const Field countField = fields["count"];
  const glm::vec3 counts = countField.readVec3(glm::vec3(1));
  const glm::vec3 spacing = readScale(fields["spacing"]);
  if (!countField) field.report(kMissingKey, {"an instance grid", "\"count\""});
  if (counts != glm::max(glm::floor(counts), 1.0F)) {
    countField.reportWrongValue("3 integers >= 1");
    return {};
  }
  if (!reserveInstances(double{counts.x} * counts.y * counts.z, field, context)) return {};
  const glm::ivec3 count(counts);
  std::vector<Instance> instances;
  for (int index = 0; index < count.x * count.y * count.z; ++index) {
    const glm::vec3 cell(index % count.x, index / count.x % count.y, index / (count.x * count.y));
    instances.push_back({.transform = {.position = (cell - (counts - 1.0F) / 2.0F) * spacing}});
  }
  return instances;
}

std::vector<Instance> readInstances(const Field& field, const Material* material, ParseContext& context) {
  if (field.hasKind(Kind::Object)) return readInstanceGrid(field, context);
  const std::vector<Field> items = field.readArray();
  if (!reserveInstances(static_cast<double>(items.size()), field, context)) return {};
  std::vector<Instance> instances(items.size());
  for (size_t index = 0; index < items.size(); ++index) {
    ObjectReader fields(items[index]);
    readPose(fields, instances[index].transform);
    instances[index].transform.scale = readScale(fields["scale"]);
    instances[index].properties = readUniformValues(fields["properties"], material, context);
    for (const auto& [name, value] : instances[index].properties) {
      if (value.texture)
        items[index].report(kUnusedKey, {name, "on an instance, because all instances of a draw share its textures"});
    }
  }
  return instances;
}

ShadowCasting readShadowCasting(const Field& field) {
  if (field.hasKind(Kind::Boolean)) return field.readBool(true) ? ShadowCasting::On : ShadowCasting::Off;
  return field.readEnum(std::to_array<std::string_view>({"off", "on", "twoSided", "shadowsOnly"}), ShadowCasting::On);
}

// Returns the unresolved `parent` field, which may name a later object.
Field readObject(const Field& field, Object& object, ParseContext& context) {
  ObjectReader fields(field);
  object.name = fields["name"].readString(object.name);
  object.location = field.getLocation();
  const Field mesh = fields["mesh"];
  const Field material = fields["material"];
  if (material && !mesh) field.report(kMissingKey, {"an object with a material", "\"mesh\""});
  object.meshAsset = readMesh(mesh, context);
  object.materials = readMaterials(material, object, context);
  readPose(fields, object.transform);
  object.transform.scale = readScale(fields["scale"]);
  object.isActive = fields["active"].readBool(true);
  object.isProp = fields["prop"].readBool(false);
  object.layer = fields["layer"].readInt(0, 0, 31);
  object.sortingOrder = fields["sortingOrder"].readInt(0, INT16_MIN, INT16_MAX);
  object.bounds = readBounds(fields["bounds"]);
  object.castShadows = readShadowCasting(fields["castShadows"]);
  object.receiveShadows = fields["receiveShadows"].readBool(true);

  const Material* firstMaterial =
      object.materials.empty() ? nullptr : &context.scene.materials[object.materials.front()];
  object.properties = readUniformValues(fields["properties"], firstMaterial, context);
  const Field instances = fields["instances"];
  object.instances = readInstances(instances, firstMaterial, context);
  if (instances && object.instances.empty()) object.isActive = false;
  object.animation = readAnimation(fields, {"position", "rotation", "scale", "properties"}, firstMaterial, context);
  return fields["parent"];
}

// Reports and removes the edge that closes each parent cycle, in linear time.
void breakParentCycles(std::vector<Object>& objects, const std::vector<Field>& parents) {
  assert(parents.size() == objects.size() && "each object has a parent field");
  std::vector<int> visitedFrom(objects.size(), kNone);
  for (int start = 0; start < std::ssize(objects); ++start) {
    for (int current = start; current != kNone && visitedFrom[current] == kNone; current = objects[current].parent) {
      visitedFrom[current] = start;
      if (objects[current].parent == kNone || visitedFrom[objects[current].parent] != start) continue;
      parents[current].report(kParentCycle, {objects[current].name});
      objects[current].parent = kNone;
    }
  }
}

}  // namespace

void readObjects(const Field& field, ParseContext& context) {
  const std::vector<Field> items = field.readArray();
  if (!field.checkLimit("the number of objects", items.size(), kMaxDraws)) return;
  std::vector<Object>& objects = context.scene.objects;
  objects.resize(items.size());
  std::vector<Field> parents;
  for (int index = 0; index < std::ssize(items); ++index) {
    objects[index].name = "object " + std::to_string(index);
    parents.push_back(readObject(items[index], objects[index], context));
    context.objects.add(objects[index].name, index);
  }
  for (size_t index = 0; index < objects.size(); ++index)
    objects[index].parent = context.objects.resolve(parents[index]);
  breakParentCycles(objects, parents);
}

}  // namespace fragscope::scene
