// Builds a Shader from a syntax tree: selects the SubShader and lowers each kind of pass to HLSL.
#pragma once

#include <functional>
#include <memory>

#include "shaderlab/includes.h"
#include "shaderlab/parser.h"
#include "shaderlab/shader.h"

namespace fragscope::shaderlab {

// The target of a UsePass or Fallback.
struct ShaderReference {
  // Null if no shader has the name.
  std::shared_ptr<const Shader> shader;
  // The shader's first error, if it has any.
  std::optional<Diagnostic> error;
};
using ShaderFinder = std::function<ShaderReference(const std::string& name)>;

// Adds the diagnostics of a SubShader after the selected one to `diagnostics`, with its errors lowered to warnings.
void reportUnusedSubShader(const Diagnostics& subShaderDiagnostics, Diagnostics& diagnostics);

// Sets the tags, queue, passes and fallback of `shader`. `syntax` must have no errors outside its SubShaders.
void buildShader(const ShaderSyntax& syntax, const Platform& platform, const std::shared_ptr<IncludeResolver>& includes,
                 const ShaderFinder& findShader, Shader& shader, Diagnostics& diagnostics);

}  // namespace fragscope::shaderlab
