#include "pipeline/scene_snapshot.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "scene/animation.h"

namespace fragscope::pipeline {
namespace {

using scene::kNone;

// Replaces a scale of 0 with 1e-9, because normals are transformed by the inverse matrix.
glm::mat4 makeInvertibleMatrix(scene::Transform transform) {
  for (int axis = 0; axis < 3; ++axis) {
    if (transform.scale[axis] == 0) transform.scale[axis] = 1e-9F;
  }
  return scene::toMatrix(transform);
}

scene::Bounds getLocalBounds(const scene::Object& object) {
  return object.bounds.value_or(object.meshAsset ? object.meshAsset->bounds : scene::Bounds{});
}

void evaluateInstances(ObjectSnapshot& object) {
  const scene::Bounds local = getLocalBounds(*object.source);
  object.instanceTransforms.reserve(object.source->instances.size());
  for (const scene::Instance& instance : object.source->instances) {
    const WorldTransform& transform = object.instanceTransforms.emplace_back(object.transform.objectToWorld *
                                                                             makeInvertibleMatrix(instance.transform));
    const scene::Bounds bounds = transformBounds(transform.objectToWorld, local);
    object.bounds = object.instanceTransforms.size() == 1 ? bounds : uniteBounds(object.bounds, bounds);
  }
}

// Returns the world-space plane of the face of `mirror` that is normal to its thinnest axis and faces `viewer`.
glm::vec4 computeMirrorPlane(const ObjectSnapshot& mirror, glm::vec3 viewer) {
  const scene::Bounds local = getLocalBounds(*mirror.source);
  const auto getHalfThickness = [&](int axis) {
    return local.extents[axis] * glm::length(mirror.transform.objectToWorld[axis]);
  };
  int thinnestAxis = 2;
  for (const int axis : {1, 0}) {
    if (getHalfThickness(axis) < getHalfThickness(thinnestAxis)) thinnestAxis = axis;
  }
  glm::vec4 plane(0);
  plane[thinnestAxis] = 1;
  plane.w = -local.center[thinnestAxis];
  plane = plane * mirror.transform.worldToObject;
  plane /= glm::length(glm::vec3(plane));
  if (glm::dot(plane, glm::vec4(viewer, 1)) < 0) plane = -plane;
  plane.w -= getHalfThickness(thinnestAxis);
  return plane;
}

}  // namespace

void WorldTransform::bindUniforms(bool isMirrored, BuiltinUniforms& uniforms) const {
  uniforms.objectToWorld = objectToWorld;
  uniforms.worldToObject = worldToObject;
  uniforms.worldTransformParams.w = isMirrored ? -1 : 1;
}

SceneSnapshot::SceneSnapshot(const scene::Scene& scene, float time, Contents contents)
    : objects(scene.objects.size()), time_(time) {
  renderItems.reserve(objects.size());
  for (int index = 0; contents == Contents::All && index < std::ssize(objects); ++index) {
    evaluateWithAncestors(scene, index);
    addRenderItems(scene, objects[index]);
  }
  for (const scene::Light& light : scene.lights) {
    evaluateWithAncestors(scene, light.parent);
    addLight(light, scene.isLinearColorSpace);
  }
}

// Iterative, because the hierarchy may be as deep as the scene has objects.
void SceneSnapshot::evaluateWithAncestors(const scene::Scene& scene, int index) {
  std::vector<int> pendingIndices;
  for (int ancestor = index; ancestor != kNone && objects[ancestor].source == nullptr;
       ancestor = scene.objects[ancestor].parent)
    pendingIndices.push_back(ancestor);
  for (; !pendingIndices.empty(); pendingIndices.pop_back()) {
    const scene::Object& source = scene.objects[pendingIndices.back()];
    ObjectSnapshot& object = objects[pendingIndices.back()];
    object.source = &source;
    object.index = pendingIndices.back();
    object.isActive = source.isActive && (source.parent == kNone || objects[source.parent].isActive);
    const glm::mat4 local = makeInvertibleMatrix(scene::evaluateTransform(source.transform, source.animation, time_));
    object.transform =
        WorldTransform(source.parent == kNone ? local : objects[source.parent].transform.objectToWorld * local);
    object.isMirrored = hasNegativeDeterminant(object.transform.objectToWorld);
    object.bounds = transformBounds(object.transform.objectToWorld, getLocalBounds(source));
    evaluateInstances(object);
    object.properties = source.properties;
    scene::addAnimatedProperties(source.animation, time_, object.properties);
  }
}

void SceneSnapshot::addRenderItems(const scene::Scene& scene, const ObjectSnapshot& object) {
  if (!object.isActive || !object.source->meshAsset) return;
  const std::vector<uint32_t>& submeshEnds = object.source->meshAsset->submeshEnds;
  const std::vector<int>& materials = object.source->materials;
  for (size_t slot = 0; slot < materials.size(); ++slot) {
    const size_t submesh = std::min(slot, submeshEnds.size() - 1);
    const uint32_t firstIndex = submesh == 0 ? 0 : submeshEnds[submesh - 1];
    const uint32_t endIndex = slot + 1 == materials.size() ? submeshEnds.back() : submeshEnds[submesh];
    const scene::Material& material = scene.materials[materials[slot]];
    if (endIndex > firstIndex)
      renderItems.push_back(
          {&object, &material, firstIndex, endIndex - firstIndex, material.queue.value_or(material.shader->queue)});
  }
}

void SceneSnapshot::addLight(const scene::Light& light, bool isLinear) {
  glm::vec3 color = light.color;
  float intensity = light.intensity;
  if (const auto value = scene::evaluateTrack(light.animation, "color", time_))
    std::ranges::copy(value->numbers, &color.r);
  if (const auto value = scene::evaluateTrack(light.animation, "intensity", time_)) intensity = value->numbers[0];
  color *= intensity;
  if (color == glm::vec3(0) || (light.parent != kNone && !objects[light.parent].isActive)) return;
  const glm::vec3 linearColor = decodeGamma(color);
  lights.push_back({&light,
                    computePose(light.transform, light.animation, light.parent),
                    {isLinear ? linearColor : color, intensity},
                    linearColor});
}

glm::mat4 SceneSnapshot::computePose(const scene::Transform& transform, const scene::Animation& animation,
                                     int parent) const {
  const glm::mat4 local = scene::toMatrix(scene::evaluateTransform(transform, animation, time_));
  if (parent == kNone) return local;
  const glm::mat4 world = objects[parent].transform.objectToWorld * local;
  const glm::vec3 forward = glm::normalize(glm::vec3(world[2]));
  const glm::vec3 right = glm::normalize(glm::cross(glm::vec3(world[1]), forward));
  return {{right, 0}, {glm::cross(forward, right), 0}, {forward, 0}, world[3]};
}

View SceneSnapshot::makeView(const scene::Camera& camera, glm::ivec2 size) const {
  const auto animatedFov = scene::evaluateTrack(camera.animation, "fov", time_);
  const float fov = animatedFov ? animatedFov->numbers[0] : camera.fov;
  const float halfHeight = camera.orthographicSize.value_or(std::tan(glm::radians(fov / 2)));
  const float aspect = static_cast<float>(size.x) / static_cast<float>(size.y);
  const ProjectionParameters parameters{
      camera.orthographicSize.has_value(), {halfHeight * aspect, halfHeight}, camera.nearPlane, camera.farPlane};
  glm::mat4 pose = computePose(camera.transform, camera.animation, camera.parent);
  if (camera.mirror == kNone) return {pose, parameters};

  const glm::vec4 plane = computeMirrorPlane(objects[camera.mirror], pose[3]);
  for (int column = 0; column < 4; ++column)
    pose[column] -= glm::vec4(glm::vec3(plane), 0) * (2 * glm::dot(plane, pose[column]));
  View view(pose, parameters);
  view.setObliqueNearPlane(plane);
  return view;
}

const LightSnapshot* SceneSnapshot::findMainLight(int layer) const {
  const LightSnapshot* mainLight = nullptr;
  for (const LightSnapshot& light : lights) {
    const scene::Light& source = *light.source;
    if (!light.isDirectional() || source.cookie || source.renderMode == scene::RenderMode::NotImportant) continue;
    if (light.affectsLayer(layer) && (mainLight == nullptr || light.getPriority(1) > mainLight->getPriority(1))) {
      mainLight = &light;
    }
  }
  return mainLight;
}

}  // namespace fragscope::pipeline
