#include "pipeline/builtin_uniforms.h"

#include <cmath>
#include <cstddef>

#include "core/texture.h"

namespace fragscope::pipeline {
namespace {

constexpr uint32_t toFloatCount(size_t bytes) { return bytes / sizeof(float); }

}  // namespace

RowMajorMatrix& RowMajorMatrix::operator=(const glm::mat4& matrix) {
  const float* columns = &matrix[0].x;
  for (int row = 0; row < 4; ++row) rows[row] = {columns[row], columns[4 + row], columns[8 + row], columns[12 + row]};
  return *this;
}

bool BuiltinUniformRange::isLighting() const {
  return first >= toFloatCount(offsetof(BuiltinUniforms, lightColor)) &&
         first <= toFloatCount(offsetof(BuiltinUniforms, shC));
}

std::optional<BuiltinUniformRange> findBuiltinUniform(std::string_view name) {
  static constexpr std::pair<std::string_view, BuiltinUniformRange> kRanges[] = {
#define FRAGSCOPE_BUILTIN_RANGE(type, member, name, elements) \
  {#name, {toFloatCount(offsetof(BuiltinUniforms, member)), toFloatCount(sizeof(BuiltinUniforms::member))}},
      FRAGSCOPE_BUILTINS(FRAGSCOPE_BUILTIN_RANGE)
#undef FRAGSCOPE_BUILTIN_RANGE
  };
  for (const auto& [uniformName, range] : kRanges) {
    if (uniformName == name) return range;
  }
  return std::nullopt;
}

float decodeGamma(float encoded) { return encoded > 1 ? std::pow(encoded, 2.2F) : srgbToLinear(encoded); }

glm::vec3 decodeGamma(glm::vec3 encoded) {
  return {decodeGamma(encoded.r), decodeGamma(encoded.g), decodeGamma(encoded.b)};
}

}  // namespace fragscope::pipeline
