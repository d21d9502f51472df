// Infers a shader's intended use from its tags, render state and compiled programs, to select a preview scene.
#pragma once

#include <optional>
#include <vector>

#include "shaderlab/library.h"

namespace fragscope::scene {

struct ShaderTraits {
  enum class Category : uint8_t { Model, Planar, Sprite, Skybox, ImageEffect };
  Category category = Category::Model;

  // The sampled textures that the engine does not supply.
  std::vector<ir::TextureSlot> textures;
  int drawnPassCount = 0;
  bool isDeferredOnly = false;
  bool supportsAdditionalLights = false;
  bool receivesShadows = false;
  bool samplesReflectionProbe = false;
  bool discards = false;
  bool usesAlphaBlending = false;
  bool displacesVertices = false;
  // The shader blends, has a GrabPass, samples a camera texture or writes no color.
  bool dependsOnBackground = false;
  // A pass's depth test succeeds behind other geometry.
  bool drawsWhenOccluded = false;
  bool writesColor = false;
  // A stencil test whose values no pass of the shader writes, and a stencil write that no later pass tests.
  std::optional<StencilState> stencilTest;
  std::optional<StencilState> stencilWrite;
};

// Returns the traits of `shader`, compiling its color passes with default property values. Reports no diagnostics.
ShaderTraits analyzeShader(const shaderlab::Shader& shader, shaderlab::Library& shaders);

}  // namespace fragscope::scene
