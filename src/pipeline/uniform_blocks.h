// Writes values into a draw's uniform block, whose rows are four floats wide.
#pragma once

#include <span>

#include "ir/ir.h"
#include "scene/scene.h"

namespace fragscope::pipeline {

// Writes `values`, which has `stride` floats in each row, at the uniform's offset in `block`. Pads with zeros.
void writeUniform(const ir::Uniform& uniform, std::span<const float> values, uint32_t stride, float* block);
// With `isLinear`, also converts the value's sRGB-encoded components.
void writeUniform(const ir::Uniform& uniform, const scene::UniformValue& value, bool isLinear, float* block);

}  // namespace fragscope::pipeline
