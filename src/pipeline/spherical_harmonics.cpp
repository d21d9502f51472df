#include "pipeline/spherical_harmonics.h"

namespace fragscope::pipeline {

// With t = dot(n, direction), the first three Legendre terms of max(0, t) are 1/4 + t/2 + 5/32 (3t^2 - 1), that is
// 3/32 + t/2 + 15/32 t^2. Expanding t^2 and substituting n.x^2 + n.y^2 = 1 - n.z^2 gives the weights below. The
// truncation error is at most 3/32, at t = 0.
void SphericalHarmonicsL2::addCosineLobe(glm::vec3 direction, glm::vec3 color) {
  const auto [x, y, z] = std::array{direction.x, direction.y, direction.z};
  const glm::vec3 quadraticColor = color * (15.0F / 32);
  const float meanSquareXY = (x * x + y * y) / 2;
  constant += color * (3.0F / 32) + quadraticColor * meanSquareXY;
  for (int axis = 0; axis < 3; ++axis) linear[axis] += color * (direction[axis] / 2);
  const float weights[] = {2 * x * y, 2 * y * z, z * z - meanSquareXY, 2 * z * x, (x * x - y * y) / 2};
  for (size_t term = 0; term < quadratic.size(); ++term) quadratic[term] += quadraticColor * weights[term];
}

void SphericalHarmonicsL2::bindUniforms(BuiltinUniforms& uniforms) const {
  const auto packLinear = [&](int channel) {
    return glm::vec4(linear[0][channel], linear[1][channel], linear[2][channel], constant[channel]);
  };
  const auto packQuadratic = [&](int channel) {
    return glm::vec4(quadratic[0][channel], quadratic[1][channel], quadratic[2][channel], quadratic[3][channel]);
  };
  uniforms.shAr = packLinear(0);
  uniforms.shAg = packLinear(1);
  uniforms.shAb = packLinear(2);
  uniforms.shBr = packQuadratic(0);
  uniforms.shBg = packQuadratic(1);
  uniforms.shBb = packQuadratic(2);
  uniforms.shC = {quadratic[4], 1};
}

}  // namespace fragscope::pipeline
