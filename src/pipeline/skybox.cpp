#include "pipeline/skybox.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

#include "pipeline/draws.h"
#include "scene/images.h"

namespace fragscope::pipeline {
namespace {

using scene::kCubeFaceCount;

// The direction toward the light of a new Unity scene, whose Euler angles are (50, -30, 0).
constexpr glm::vec3 kDefaultSunDirection(0.3213938F, 0.7660444F, -0.5566704F);

// A unit sphere that faces inwards. Its normal and UV are the direction, as on Unity's sky mesh. The procedural sky is
// lit per vertex, so the spacing of the rings is visible: that at the horizon is measured from Unity's images.
const std::shared_ptr<const Mesh>& getSkySphereMesh() {
  static const std::shared_ptr<const Mesh> sphere = [] {
    // In units of 90 / 32 degrees.
    static constexpr int kLatitudes[] = {-32, -28, -24, -20, -16, -12, -8, -6, -4, -3, -2, -1, 0,
                                         1,   2,   3,   4,   6,   8,   12, 16, 20, 24, 28, 32};
    constexpr uint32_t kSegmentCount = 32;
    auto mesh = std::make_shared<Mesh>();
    VertexStream& positions = mesh->getStream(Attribute::Position) = {3};
    for (const int ring : kLatitudes) {
      const float latitude = static_cast<float>(ring) * std::numbers::pi_v<float> / 64;
      const uint32_t first = mesh->vertexCount;
      for (uint32_t segment = 0; segment < kSegmentCount; ++segment) {
        const float longitude = static_cast<float>(segment) * 2 * std::numbers::pi_v<float> / kSegmentCount;
        const float radius = std::max(0.0F, std::cos(latitude));
        positions.values.append_range(
            std::array{radius * std::sin(longitude), std::sin(latitude), radius * std::cos(longitude)});
        if (first == 0) continue;
        const uint32_t left = first + segment;
        const uint32_t right = first + (segment + 1) % kSegmentCount;
        mesh->indices.append_range(
            std::array{left - kSegmentCount, left, right, left - kSegmentCount, right, right - kSegmentCount});
      }
      mesh->vertexCount += kSegmentCount;
    }
    mesh->getStream(Attribute::Normal) = mesh->getStream(Attribute::TexCoord0) = positions;
    return mesh;
  }();
  return sphere;
}

// The inside of a box, whose faces are the passes of a six-sided sky: +Z, -Z, +X, -X, +Y and -Y.
const std::shared_ptr<const Mesh>& getSixSidedSkyMesh() {
  static const std::shared_ptr<const Mesh> box = [] {
    // The directions of each face's u and v.
    static constexpr std::array<glm::vec3, 2> kAxes[] = {{{{1, 0, 0}, {0, 1, 0}}},  {{{-1, 0, 0}, {0, 1, 0}}},
                                                         {{{0, 0, -1}, {0, 1, 0}}}, {{{0, 0, 1}, {0, 1, 0}}},
                                                         {{{1, 0, 0}, {0, 0, -1}}}, {{{1, 0, 0}, {0, 0, 1}}}};
    auto mesh = std::make_shared<Mesh>();
    VertexStream& positions = mesh->getStream(Attribute::Position) = {3};
    VertexStream& uvs = mesh->getStream(Attribute::TexCoord0) = {2};
    for (const auto& [uAxis, vAxis] : kAxes) {
      for (const int corner : {0, 2, 3, 0, 3, 1}) {
        const glm::vec2 uv(corner & 1, corner >> 1);
        const glm::vec3 position = glm::cross(uAxis, vAxis) + uAxis * (2 * uv.x - 1) + vAxis * (2 * uv.y - 1);
        positions.values.append_range(std::span(&position.x, 3));
        uvs.values.append_range(std::span(&uv.x, 2));
        mesh->indices.push_back(mesh->vertexCount++);
      }
    }
    return mesh;
  }();
  return box;
}

View makeSkyView(const View& view) {
  // All rays of an orthographic camera are parallel, so its sky gets a 60 degree field of view: tan(30) = 1 / sqrt(3).
  ProjectionParameters parameters = view.parameters;
  if (parameters.isOrthographic) {
    parameters = {false, parameters.halfSize * (std::numbers::inv_sqrt3_v<float> / parameters.halfSize.y), 0.3F, 1000};
  }
  View skyView(view.pose, parameters);
  // Clip z = w * (1 - 2e-6) puts every vertex just inside the far plane.
  glm::mat4 projection = skyView.projection;
  projection[2][2] = -(1 - 2e-6F);
  projection[3][2] = 0;
  skyView.setProjection(projection);
  return skyView;
}

// Returns the brightest directional light, whatever its cookie, render mode and culling mask, or null if there is none.
const LightSnapshot* findSun(const SceneSnapshot& snapshot) {
  const LightSnapshot* sun = nullptr;
  for (const LightSnapshot& light : snapshot.lights) {
    if (light.isDirectional() && (sun == nullptr || light.getPriority(1).second > sun->getPriority(1).second)) {
      sun = &light;
    }
  }
  return sun;
}

}  // namespace

void recordSkybox(FrameContext& context, const View& view, const RenderTargetBinding& target,
                  const ShaderGlobals& globals, SkyboxUsage usage) {
  ShaderGlobals skyGlobals = globals.makeChild();
  const LightSnapshot* sun = findSun(context.snapshot);
  bindLightColorAndPosition(sun, skyGlobals.uniforms);
  // Without a sun, Unity draws the sky of its default light, but bakes that of a black light on the horizon.
  if (sun == nullptr && usage == SkyboxUsage::Camera) skyGlobals.uniforms.lightPosition = {kDefaultSunDirection, 0};
  makeSkyView(view).bindMatrices(context.platform, skyGlobals.uniforms);
  // Centered on the camera, and large against its distance from the origin, which limits cancellation in float math.
  glm::mat4 objectToWorld(std::max(1000.0F, 10 * glm::length(view.position())));
  objectToWorld[3] = view.pose[3];
  WorldTransform(objectToWorld).bindUniforms(false, skyGlobals.uniforms);

  const scene::Material& material = context.scene.materials[context.scene.skybox];
  const shaderlab::Shader& shader = *material.shader;
  // Unity bakes the procedural sky without its sun disk, whose light the directional light already supplies.
  static const scene::UniformValues kNoSunDisk{{"_SunDisk", {{0.0F}}}};
  const bool hidesSunDisk = usage == SkyboxUsage::EnvironmentBake && shader.name == "Skybox/Procedural";
  const MaterialBindings bindings{&material, hidesSunDisk ? &kNoSunDisk : nullptr};
  const bool isSixSided = shader.passes.size() == kCubeFaceCount;
  for (int index = 0; index < std::ssize(shader.passes); ++index) {
    const shaderlab::Pass& pass = shader.passes[index];
    if (!pass.code ||
        (pass.lightMode != shaderlab::LightMode::Always && pass.lightMode != shaderlab::LightMode::ForwardBase)) {
      continue;
    }
    const ShaderVariant& variant =
        context.variants.getVariant(bindings, {&shader, index}, keyword::toMask("DIRECTIONAL"));
    Draw draw = makeMeshDraw(context, variant.program ? variant : context.variants.getErrorVariant(material), target,
                             skyGlobals, isSixSided ? getSixSidedSkyMesh() : getSkySphereMesh());
    if (isSixSided) {
      draw.indexCount /= kCubeFaceCount;
      draw.firstIndex = index * draw.indexCount;
    }
    draw.label.role = DrawRole::Sky;
    draw.label.object = "skybox";
    draw.label.queue = shaderlab::kLastOpaqueQueue;
    context.builder.addDraw(std::move(draw));
  }
}

}  // namespace fragscope::pipeline
