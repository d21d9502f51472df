// Scoping of uniforms and global textures.
#include "pipeline/shader_globals.h"

#include <catch_amalgamated.hpp>

namespace fragscope::pipeline {

TEST_CASE("a child scope inherits and shadows values without changing its parent") {
  ShaderGlobals camera{BuiltinUniforms{}};
  camera.uniforms.lightColor = glm::vec4(1);
  camera.setTexture("_Inherited", {nullptr, 1});
  camera.setTexture("_Shadowed", {nullptr, 2});

  ShaderGlobals pass = camera.makeChild();
  CHECK(pass.uniforms.lightColor == glm::vec4(1));
  pass.uniforms.lightColor = glm::vec4(2);
  pass.setTexture("_Shadowed", {nullptr, 3});
  pass.setTexture("_Local", {nullptr, 4});
  pass.setTexture("_Local", {nullptr, 5});
  CHECK(pass.findTexture("_Inherited")->surface == 1);
  CHECK(pass.findTexture("_Shadowed")->surface == 3);
  CHECK(pass.findTexture("_Local")->surface == 5);

  CHECK(camera.uniforms.lightColor == glm::vec4(1));
  CHECK(camera.findTexture("_Shadowed")->surface == 2);
  CHECK(camera.findTexture("_Local") == nullptr);
}

}  // namespace fragscope::pipeline
