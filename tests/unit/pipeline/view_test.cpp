// Projection matrices and camera uniforms, against values worked out by hand.
#include "pipeline/view.h"

#include <catch_amalgamated.hpp>

namespace fragscope::pipeline {
namespace {

using Catch::Approx;

// Direct3D's conventions in Unity.
constexpr Platform kReversedZ = [] {
  Platform platform = kWebGl2;
  platform.clipDepthRange = platform.depthBufferRange = {1, 0};
  platform.textureOrigin = TextureOrigin::TopLeft;
  return platform;
}();

// The camera is at the origin and looks along +Z, with a 90 degree field of view, near = 1 and far = 5.
BuiltinUniforms bindTestCamera(const Platform& platform) {
  BuiltinUniforms uniforms;
  View(glm::mat4(1), {.nearPlane = 1, .farPlane = 5}).bindCamera({64, 64}, platform, uniforms);
  return uniforms;
}

glm::vec3 projectToNdc(const RowMajorMatrix& matrix, glm::vec3 position) {
  glm::vec4 clip;
  for (int row = 0; row < 4; ++row) clip[row] = glm::dot(matrix.rows[row], glm::vec4(position, 1));
  return glm::vec3(clip) / clip.w;
}

}  // namespace

TEST_CASE("WebGL2 maps near to far onto -1 to 1, with y up") {
  const BuiltinUniforms uniforms = bindTestCamera(kWebGl2);
  CHECK(projectToNdc(uniforms.viewProjection, {0, 1, 1}) == glm::vec3(0, 1, -1));
  CHECK(projectToNdc(uniforms.viewProjection, {5, 0, 5}) == glm::vec3(1, 0, 1));
  CHECK(uniforms.projectionParams == glm::vec4(1, 1, 5, 0.2F));
  CHECK(uniforms.depthBufferParams == glm::vec4(-4, 5, -0.8F, 1));
}

TEST_CASE("a reversed-Z platform maps near to far onto 1 to 0, and flips y") {
  const BuiltinUniforms uniforms = bindTestCamera(kReversedZ);
  CHECK(projectToNdc(uniforms.viewProjection, {0, 1, 1}) == glm::vec3(0, -1, 1));
  CHECK(projectToNdc(uniforms.viewProjection, {5, 0, 5}) == glm::vec3(1, 0, 0));
  CHECK(uniforms.projectionParams.x == -1);
  CHECK(uniforms.depthBufferParams == glm::vec4(4, 1, 0.8F, 0.2F));
  // unity_CameraProjection keeps OpenGL's form on every platform.
  CHECK(uniforms.cameraProjection.rows == bindTestCamera(kWebGl2).cameraProjection.rows);
}

TEST_CASE("_ZBufferParams linearizes the projected depth on each platform") {
  for (const Platform* platform : {&kWebGl2, &kReversedZ}) {
    const BuiltinUniforms uniforms = bindTestCamera(*platform);
    const float ndcDepth = projectToNdc(uniforms.viewProjection, {0, 0, 3}).z;
    const float depth = platform->hasReversedZ() ? ndcDepth : ndcDepth / 2 + 0.5F;
    CHECK(1 / (uniforms.depthBufferParams.z * depth + uniforms.depthBufferParams.w) == Approx(3));
  }
}

}  // namespace fragscope::pipeline
