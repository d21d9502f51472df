#include "pipeline/uniform_blocks.h"

#include <algorithm>

#include "pipeline/builtin_uniforms.h"

namespace fragscope::pipeline {

void writeUniform(const ir::Uniform& uniform, std::span<const float> values, uint32_t stride, float* block) {
  // A source matrix with four columns always has four rows, even if the uniform has fewer.
  const uint32_t elementSize = stride * (uniform.rowCount > 1 && stride == 4 ? 4 : uniform.rowCount);
  float* out = block + uniform.offset;
  for (uint32_t element = 0; element < uniform.elementCount; ++element) {
    for (uint32_t row = 0; row < uniform.rowCount; ++row, out += 4) {
      const size_t first = element * elementSize + row * stride;
      for (uint32_t column = 0; column < uniform.columnCount; ++column) {
        out[column] = first + column < values.size() ? values[first + column] : 0;
      }
    }
  }
}

void writeUniform(const ir::Uniform& uniform, const scene::UniformValue& value, bool isLinear, float* block) {
  const bool isFull4x4 = uniform.rowCount > 1 && value.numbers.size() == size_t{16} * uniform.elementCount;
  writeUniform(uniform, value.numbers, value.stride != 0 ? value.stride : isFull4x4 ? 4 : uniform.columnCount, block);
  if (!isLinear) return;
  for (uint32_t element = 0; element < uniform.elementCount; ++element) {
    float* out = block + uniform.offset + 4 * element * uniform.rowCount;
    for (uint32_t column = 0; column < std::min<uint32_t>(uniform.columnCount, value.srgbComponentCount); ++column) {
      out[column] = decodeGamma(out[column]);
    }
  }
}

}  // namespace fragscope::pipeline
