// Variable watches: shader variants that output one of a pass's variables instead of its color.
#pragma once

#include "hlsl/watch.h"
#include "shaderlab/shader.h"

namespace fragscope::shaderlab {

// Returns whether `program` is a compiled variant of `pass`.
bool isVariantOf(const Pass& pass, const ir::Program& program);

// Returns the variables of `variant`, except those of generated code. Empty if it is not a variant of `pass`.
std::vector<hlsl::WatchVariable> listWatchVariables(const Pass& pass, const ir::Program& variant);

// Returns a copy of `shader` in which each of `variants` that declares `variable` outputs it. The pass at `passIndex`
// must not be a GrabPass.
std::shared_ptr<const Shader> makeWatchShader(const Shader& shader, size_t passIndex,
                                              std::span<const ir::Program* const> variants,
                                              const hlsl::WatchVariable& variable);

}  // namespace fragscope::shaderlab
