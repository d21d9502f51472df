// Fixed-function passes: parses their legacy commands and generates equivalent HLSL.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shaderlab/lexer.h"

namespace fragscope::shaderlab {

// Values are stored as HLSL expressions; colors are float4.
struct FixedFunctionState {
  // One SetTexture command.
  struct TextureCombiner {
    std::string texture;
    std::string constant = "float4(1, 1, 1, 1)";
    // Expressions over `sampled`, `previous`, `primary` and `constant`. An empty `alpha` uses the alpha of `color`.
    std::string color = "sampled * previous";
    std::string alpha;
  };

  std::string color = "float4(1, 1, 1, 1)";
  bool hasLighting = false;
  bool hasSeparateSpecular = false;
  std::string diffuse = "float4(1, 1, 1, 1)";
  std::string ambient = "float4(0, 0, 0, 0)";
  std::string specular = "float4(0, 0, 0, 0)";
  std::string emission = "float4(0, 0, 0, 0)";
  std::string shininess = "0";
  bool vertexColorIsDiffuse = false;
  bool vertexColorIsEmission = false;
  bool vertexColorIsBound = false;
  // The UV set that BindChannels assigns to each combiner; 0 for combiners past the end.
  std::vector<int> uvSets;
  std::vector<TextureCombiner> combiners;
  // A condition on `color` that is true if the fragment passes; empty if the test is disabled.
  std::string alphaTest;
  bool hasFog = true;
  std::string fogColor = "unity_FogColor";
  // The properties that the expressions reference, each declared as a float4.
  std::vector<std::string> uniforms;
};

// Parses one fixed-function command into `state`. Returns nullopt if the current token does not start one, and false
// after reporting an error.
std::optional<bool> parseFixedFunctionCommand(Lexer& lexer, FixedFunctionState& state);

// Returns the HLSL that implements `state`, with the entry points vert and frag.
std::string writeFixedFunction(const FixedFunctionState& state);

}  // namespace fragscope::shaderlab
