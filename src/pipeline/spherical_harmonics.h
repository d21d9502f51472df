// Second-order spherical harmonics for diffuse lighting, in the polynomial form that Unity's ShadeSH9 evaluates.
#pragma once

#include <array>

#include "pipeline/builtin_uniforms.h"

namespace fragscope::pipeline {

// Irradiance as a quadratic polynomial in the unit normal n. Each coefficient is a linear RGB color.
struct SphericalHarmonicsL2 {
  glm::vec3 constant{0};
  // The coefficients of n.x, n.y and n.z.
  std::array<glm::vec3, 3> linear{};
  // The coefficients of xy, yz, zz, zx and xx - yy.
  std::array<glm::vec3, 5> quadratic{};

  // Adds the projection of color * max(0, dot(n, direction)). `direction` must have unit length.
  void addCosineLobe(glm::vec3 direction, glm::vec3 color);
  // Sets unity_SHAr to unity_SHC.
  void bindUniforms(BuiltinUniforms& uniforms) const;
};

}  // namespace fragscope::pipeline
