#include "core/texture.h"

#include <cmath>

namespace fragscope {

float srgbToLinear(float encoded) {
  return encoded <= 0.04045F ? encoded / 12.92F : std::pow((encoded + 0.055F) / 1.055F, 2.4F);
}

float linearToSrgb(float linear) {
  return linear < 0.0031308F ? linear * 12.92F : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

const std::array<float, 256>& getSrgbDecodingTable() {
  static const auto table = [] {
    std::array<float, 256> linear{};
    for (int byte = 0; byte < 256; ++byte) linear[byte] = srgbToLinear(static_cast<float>(byte) / 255);
    return linear;
  }();
  return table;
}

}  // namespace fragscope
