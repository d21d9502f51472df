// Parses a .shader file into a syntax tree. Resolves state inheritance; code blocks remain unparsed text.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hlsl/compiler.h"
#include "shaderlab/fixed_function.h"
#include "shaderlab/shader.h"

namespace fragscope::shaderlab {

// A CGPROGRAM, HLSLPROGRAM or GLSLPROGRAM block, or the corresponding INCLUDE block.
struct CodeBlock {
  enum class Language : uint8_t { Cg, Hlsl, Glsl };
  Language language = Language::Cg;
  Location location;
  hlsl::Source source;
};

// The state that a nested block inherits from the commands that precede it.
struct InheritedState {
  std::vector<StateCommand> commands;
  FixedFunctionState fixedFunction;
};

// One entry of a PackageRequirements block. The `name` "unity" restricts only Unity's version.
struct PackageRequirement {
  std::string name;
  // Empty for any version.
  std::string versionRanges;
  Location location;
};

struct PassSyntax {
  // A Surface is a program that is a direct child of its SubShader.
  enum class Kind : uint8_t { Pass, Surface, Grab, Use };
  Kind kind = Kind::Pass;
  Location location;
  std::string name;
  // The texture of a GrabPass, or the "Shader/NAME" of a UsePass.
  std::string argument;
  std::vector<Tag> tags;
  InheritedState state;
  std::optional<CodeBlock> program;
  std::vector<PackageRequirement> requirements;
  // The subset of the SubShader's `diagnostics` that is in this pass.
  std::vector<Diagnostic> diagnostics;
};

struct SubShaderSyntax {
  Location location;
  std::vector<Tag> tags;
  std::vector<PassSyntax> passes;
  std::vector<CodeBlock> includes;
  std::vector<PackageRequirement> requirements;
  // The parser's diagnostics in this block. Its errors fail the shader only if this SubShader is selected.
  std::vector<Diagnostic> diagnostics;
};

struct ShaderSyntax {
  std::string name;
  Location location;
  std::vector<Property> properties;
  std::vector<CodeBlock> includes;
  std::vector<SubShaderSyntax> subShaders;
  // Empty if the Fallback is absent or Off.
  std::string fallback;
  Location fallbackLocation;
};

// Parses `text`, recovering from errors to report as many as possible. `path` is the file name in locations.
// Unless there is an error outside the SubShaders, those inside them are only stored in the result.
ShaderSyntax parseShader(std::string_view text, const std::string& path, Diagnostics& diagnostics);

// Returns the name after the Shader keyword without parsing further, or an empty string if `text` does not start so.
std::string readShaderName(std::string_view text);

}  // namespace fragscope::shaderlab
