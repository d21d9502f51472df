// A scene evaluated at one time: animation applied, and all transforms and bounds in world space.
#pragma once

#include <vector>

#include "pipeline/light_snapshot.h"
#include "pipeline/view.h"
#include "scene/scene.h"

namespace fragscope::pipeline {

struct WorldTransform {
  WorldTransform() = default;
  explicit WorldTransform(const glm::mat4& matrix) : objectToWorld(matrix), worldToObject(invertAffine(matrix)) {}

  // Sets unity_ObjectToWorld, unity_WorldToObject and the handedness in unity_WorldTransformParams.
  void bindUniforms(bool isMirrored, BuiltinUniforms& uniforms) const;

  glm::mat4 objectToWorld{1};
  glm::mat4 worldToObject{1};
};

struct ObjectSnapshot {
  const scene::Object* source = nullptr;
  int index = 0;
  bool isActive = true;
  // The transform has a negative determinant, which reverses the winding order.
  bool isMirrored = false;
  WorldTransform transform;
  // One for each of source->instances.
  std::vector<WorldTransform> instanceTransforms;
  // Of all instances together.
  scene::Bounds bounds;
  // The object's property overrides, with animation applied.
  scene::UniformValues properties;
};

// The range of an object's indices that one material draws.
struct RenderItem {
  const ObjectSnapshot* object = nullptr;
  const scene::Material* material = nullptr;
  uint32_t firstIndex = 0;
  uint32_t indexCount = 0;
  int queue = 0;

  bool isOpaque() const { return queue <= shaderlab::kLastOpaqueQueue; }
};

class SceneSnapshot {
 public:
  // `LightsOnly` evaluates only the lights and their ancestor transforms.
  enum class Contents : uint8_t { All, LightsOnly };

  SceneSnapshot(const scene::Scene& scene, float time, Contents contents = Contents::All);
  SceneSnapshot(const SceneSnapshot&) = delete;

  // `size` gives the aspect ratio. A mirror camera gets a reflected pose and an oblique near plane.
  View makeView(const scene::Camera& camera, glm::ivec2 size) const;
  // Returns the highest-priority directional light without a cookie that affects `layer`, or null if there is none.
  const LightSnapshot* findMainLight(int layer) const;

  std::vector<ObjectSnapshot> objects;
  // Of the active objects, in the scene's order.
  std::vector<RenderItem> renderItems;
  // Excludes black lights, and lights below an inactive object.
  std::vector<LightSnapshot> lights;

 private:
  void evaluateWithAncestors(const scene::Scene& scene, int index);
  void addRenderItems(const scene::Scene& scene, const ObjectSnapshot& object);
  void addLight(const scene::Light& light, bool isLinear);
  // Returns the local-to-world matrix of a camera or light, with any inherited scale removed.
  glm::mat4 computePose(const scene::Transform& transform, const scene::Animation& animation, int parent) const;

  float time_;
};

}  // namespace fragscope::pipeline
