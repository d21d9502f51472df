// Texture sampling (OpenGL ES 3.0 section 3.8), with 8 bits of subtexel precision.
#pragma once

#include <array>

#include "jit/keys.h"
#include "jit/simd_builder.h"

namespace fragscope::jit {

using Coordinate = std::array<Float4, 3>;

// The texture coordinate at lanes 0, 1 and 2 of a quad, whose differences give the LOD.
struct Footprint {
  Coordinate origin;
  Coordinate right;
  Coordinate above;
  // The coordinate in all four lanes if they belong to one triangle and so share their derivatives; otherwise null.
  const Coordinate* quad = nullptr;
};

// Recomputes `axis` of `footprint` relative to KernelPerturbation::lodReferenceLane, and permutes `quad` to match.
void perturbFootprint(Footprint& footprint, Float4& quad, int axis);

// Emits sampling code for the texture bound to `slot`.
class TextureSampler {
 public:
  TextureSampler(uint32_t slot, TextureDimension dimension, SamplerKey key, bool perturbed);

  // Samples with an implicit LOD, computed from `footprint` and offset by `bias`.
  Color sample(const Coordinate& coordinate, const Footprint& footprint, Float4 bias) const;
  // Samples at the explicit LOD `level`.
  Color sampleLevel(const Coordinate& coordinate, Float4 level) const;

 private:
  // Wrapped coordinates in [0, 1]. `layer` is the array index, the cube face, or the third coordinate of a 3D texture.
  struct TexelCoordinate {
    Float4 u, v, layer;
  };

  Float4 computeSquaredScaleFactor(const Coordinate& coordinate, const Footprint& footprint) const;
  Float4 applyWrap(Float4 coordinate) const;
  TexelCoordinate computeTexelCoordinate(const Coordinate& coordinate) const;
  StructPointer getLevelPointer(Int4 level, bool isUniform) const;
  Color sampleTrilinear(const TexelCoordinate& location, Float4 level, bool isUniform) const;
  Color filterLevel(const TexelCoordinate& location, const StructPointer& level) const;
  Color filterLayer(const TexelCoordinate& location, const StructPointer& level, Int4 texels) const;
  Color fetchTexel(Int4 addresses) const;
  Color filterBilinearFixedPoint(Int4 addresses, Int4 rowBytes, Int4 fixedX, Int4 fixedY) const;
  Color applyFilterBias(Color color) const;

  Scalar view_;
  TextureDimension dimension_;
  SamplerKey key_;
  bool perturbed_;
};

}  // namespace fragscope::jit
