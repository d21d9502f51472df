// Serializes objects, materials, passes and properties, with the effective value and origin of each setting.
#include "bindings/description.h"

#include <glm/geometric.hpp>
#include <utility>

#include "bindings/enumerations.h"
#include "pipeline/scene_snapshot.h"
#include "pipeline/shader_variants.h"
#include "shaderlab/shader.h"

namespace fragscope::bindings {
namespace {

Json toJson(const glm::vec3& vector) { return {vector.x, vector.y, vector.z}; }

Json describeValue(const std::string& text, const StateOrigin& origin) {
  Json value = bindings::toJson(origin.location);
  value["text"] = text;
  value["source"] = bindings::toJson(origin.source);
  value["property"] = origin.property;
  return value;
}

Json describeQueue(const scene::Material& material, const shaderlab::Shader& shader) {
  const int queue = material.queue.value_or(shader.queue);
  Json value = describeValue(shaderlab::formatQueue(queue), pipeline::getQueueOrigin(material));
  value["value"] = queue;
  return value;
}

shaderlab::ResolvedState resolveState(const scene::Scene& scene, const scene::Material& material, int pass) {
  const shaderlab::NumberLookup lookup = [&](const std::string& name) {
    for (const scene::UniformValues* values : {&material.properties, &scene.globals}) {
      const auto found = values->find(name);
      if (found != values->end() && !found->second.numbers.empty()) return found->second.numbers.front();
    }
    return shaderlab::getDefaultStateValue(name);
  };
  Diagnostics ignoredDiagnostics;
  shaderlab::ResolvedState resolved;
  shaderlab::applyState(material.shader->passes[pass].state, lookup, resolved, ignoredDiagnostics);
  pipeline::applyStateOverrides(material, pass, lookup, resolved, ignoredDiagnostics);
  return resolved;
}

Json describePass(const scene::Scene& scene, const scene::Material& material, size_t index) {
  const shaderlab::Pass& pass = material.shader->passes[index];
  const shaderlab::ResolvedState resolved = resolveState(scene, material, static_cast<int>(index));
  Json description = bindings::toJson(pass.location);
  description["name"] = pass.name;
  description["lightMode"] = pass.lightModeName;
  for (size_t commandIndex = 0; commandIndex < kRenderStateCommandNames.size(); ++commandIndex) {
    if (static_cast<RenderStateCommand>(commandIndex) == RenderStateCommand::Queue) continue;
    description["state"][std::string(kRenderStateCommandNames[commandIndex])] =
        describeValue(formatRenderState(resolved.state, static_cast<RenderStateCommand>(commandIndex)),
                      resolved.origins[commandIndex]);
  }
  return description;
}

std::string_view getTypeName(const shaderlab::Property& property) {
  if (property.type == shaderlab::PropertyType::Texture) {
    return kPropertyKindNames[std::to_underlying(PropertyKind::Texture2D) + std::to_underlying(property.dimension)];
  }
  return kPropertyKindNames[property.range ? std::to_underlying(PropertyKind::Range)
                                           : std::to_underlying(property.type)];
}

std::string formatAttribute(const shaderlab::PropertyAttribute& attribute) {
  std::string arguments;
  for (const std::string& argument : attribute.arguments) arguments += (arguments.empty() ? "(" : ", ") + argument;
  return attribute.name + arguments + (arguments.empty() ? "" : ")");
}

Json describePropertyValue(const shaderlab::Property& property, std::span<const float> numbers) {
  using enum shaderlab::PropertyType;
  if (property.type == Texture || numbers.empty()) return property.defaultTexture;
  if (property.type == Float || property.type == Int) return numbers.front();
  return Json::array_t(numbers.begin(), numbers.end());
}

Json describeProperty(const scene::Material& material, const shaderlab::Property& property) {
  Json description{{"name", property.name},
                   {"label", property.label},
                   {"type", getTypeName(property)},
                   {"attributes", Json::array()},
                   {"default", describePropertyValue(property, property.defaultValue)}};
  const auto assigned = material.properties.find(property.name);
  description["value"] = assigned == material.properties.end()
                             ? description["default"]
                             : describePropertyValue(property, assigned->second.numbers);
  for (const auto& attribute : property.attributes) description["attributes"].push_back(formatAttribute(attribute));
  if (property.range) description["range"] = {(*property.range)[0], (*property.range)[1]};
  return description;
}

Json describeMaterial(const scene::Scene& scene, const scene::Material& material) {
  const shaderlab::Shader& shader = *material.shader;
  Json description{{"name", material.name},
                   {"shaderName", shader.name},
                   {"shaderFile", shader.path},
                   {"ok", !shader.hasErrors},
                   {"passes", Json::array()},
                   {"properties", Json::array()},
                   {"queue", describeQueue(material, shader)}};
  for (size_t pass = 0; pass < shader.passes.size(); ++pass) {
    description["passes"].push_back(describePass(scene, material, pass));
  }
  for (const shaderlab::Property& property : shader.properties) {
    description["properties"].push_back(describeProperty(material, property));
  }
  return description;
}

// Assigns each member separately: an initializer list allocates a temporary array per pair, and a scene may have
// thousands of objects.
Json describeObject(const pipeline::ObjectSnapshot& instance) {
  const scene::Object& object = *instance.source;
  Json description;
  description["name"] = object.name;
  description["material"] = object.materials.empty() ? scene::kNone : object.materials.front();
  description["materials"] = object.materials;
  description["prop"] = object.isProp;
  description["center"] = toJson(instance.bounds.center);
  description["radius"] = glm::length(instance.bounds.extents);
  return description;
}

Json describeCamera(const scene::Camera& camera) {
  Json description{{"position", toJson(camera.transform.position)},
                   {"rotation", toJson(camera.transform.rotation)},
                   {"fov", camera.fov},
                   {"near", camera.nearPlane},
                   {"far", camera.farPlane}};
  if (camera.orthographicSize) description["orthographicSize"] = *camera.orthographicSize;
  return description;
}

}  // namespace

Json describeScene(const scene::Scene& scene) {
  Json description{{"size", {scene.size.x, scene.size.y}},
                   {"time", scene.time},
                   {"camera", describeCamera(scene.camera)},
                   {"hasTransparentBackground", scene.camera.background.a < 1},
                   {"objects", Json::array()},
                   {"materials", Json::array()}};
  const pipeline::SceneSnapshot snapshot(scene, scene.time);
  Json& objects = description["objects"];
  for (const pipeline::ObjectSnapshot& instance : snapshot.objects) objects.push_back(describeObject(instance));
  for (const scene::Material& material : scene.materials) {
    description["materials"].push_back(describeMaterial(scene, material));
  }
  return description;
}

}  // namespace fragscope::bindings
