#include "pipeline/lookup_textures.h"

#include <algorithm>
#include <cmath>

#include "pipeline/shader_globals.h"
#include "scene/images.h"

namespace fragscope::pipeline {
namespace {

// The specular term of BRDF3_Unity_PBS, a normalized Blinn-Phong lobe, divided by 16. U is (R.L)^4 and V is the
// perceptual roughness. N.H follows from R.L by the half-angle formula, which is exact in the plane of incidence.
TextureBinding createSpecularTable(bool isLinearColorSpace) {
  static constexpr glm::ivec3 kSize{512, 64, 1};
  const auto computeTexel = [&](glm::ivec3 texel) {
    const glm::vec2 uv = glm::vec2(texel) / glm::vec2(kSize - 1);
    const float normalDotHalf = std::sqrt((1 + std::sqrt(std::sqrt(uv.x))) / 2);
    const float roughness = uv.y * uv.y;
    const float exponent = 2 / std::max(roughness * roughness, 1e-4F) - 2;
    const float lobe = std::pow(normalDotHalf, exponent) * (exponent + 2) / 8;
    return glm::vec4(std::min((isLinearColorSpace ? lobe : std::sqrt(lobe)) / 16, 1.0F));
  };
  return {scene::makeTexture(scene::generateImage(PixelFormat::RgbaHalf, kSize, computeTexel),
                             TextureDimension::Texture2D, false),
          kNoSurface, kBilinearClamp};
}

// Sixteen 4x4 Bayer patterns, from empty to full, stacked along Z or along Y. They cover 0 to 7 texels, then 9 to 16.
TextureBinding createDitherMask(glm::ivec3 size, TextureDimension dimension) {
  const auto computeTexel = [](glm::ivec3 texel) {
    static constexpr int kBayerMatrix[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    const int level = texel.z + texel.y / 4;
    return glm::vec4(kBayerMatrix[texel.y % 4][texel.x] < level + level / 8 ? 1 : 0);
  };
  return {scene::makeTexture(scene::generateImage(PixelFormat::Rgba8, size, computeTexel), dimension, false),
          kNoSurface,
          {Filter::Point, Wrap::Repeat}};
}

}  // namespace

const TextureBinding* findLookupTexture(std::string_view name, bool isLinearColorSpace) {
  if (name == "unity_NHxRoughness") {
    static TextureBinding tables[2];
    TextureBinding& table = tables[isLinearColorSpace ? 1 : 0];
    if (!table.texture) table = createSpecularTable(isLinearColorSpace);
    return &table;
  }
  if (name == "_DitherMaskLOD") {
    static const TextureBinding mask = createDitherMask({4, 4, 16}, TextureDimension::Texture3D);
    return &mask;
  }
  if (name == "_DitherMaskLOD2D") {
    static const TextureBinding mask = createDitherMask({4, 64, 1}, TextureDimension::Texture2D);
    return &mask;
  }
  return nullptr;
}

}  // namespace fragscope::pipeline
