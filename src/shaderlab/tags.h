// Interprets SubShader and Pass tags, and warns about misplaced or misspelled ones.
#pragma once

#include "shaderlab/shader.h"

namespace fragscope::shaderlab {

// Sets `shader.queue` from `shader.tags`.
void readSubShaderTags(Shader& shader, Diagnostics& diagnostics);
// Sets `pass.lightMode` from `pass.tags`.
void readPassTags(Pass& pass, Diagnostics& diagnostics);

// Describes the unsupported pipeline that the tag `renderPipeline` (may be null) names. Empty for the Built-in one.
std::string_view findUnsupportedPipeline(const Tag* renderPipeline);

}  // namespace fragscope::shaderlab
