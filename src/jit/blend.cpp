#include "jit/blend.h"

#include <cstddef>

#include "jit/perturbation.h"
#include "jit/transcendentals.h"

namespace fragscope::jit {
namespace {

constexpr int kAlpha = 3;

Float4 computeBlendFactor(BlendFactor factor, int channel, const Color& source, const Color& destination) {
  switch (factor) {
    case BlendFactor::Zero: return 0.0F;
    case BlendFactor::One: break;
    case BlendFactor::DstColor: return destination[channel];
    case BlendFactor::SrcColor: return source[channel];
    case BlendFactor::OneMinusDstColor: return 1.0F - destination[channel];
    case BlendFactor::SrcAlpha: return source[kAlpha];
    case BlendFactor::OneMinusSrcColor: return 1.0F - source[channel];
    case BlendFactor::DstAlpha: return destination[kAlpha];
    case BlendFactor::OneMinusDstAlpha: return 1.0F - destination[kAlpha];
    case BlendFactor::SrcAlphaSaturate:
      return channel == kAlpha ? 1.0F : min(source[kAlpha], 1.0F - destination[kAlpha]);
    case BlendFactor::OneMinusSrcAlpha: return 1.0F - source[kAlpha];
  }
  return 1.0F;
}

// Returns whether the sum of the two blend terms can exceed 1 when all inputs are in [0, 1].
bool canOverflow(const BlendEquation& equation) {
  const bool isLerp = equation.source == BlendFactor::SrcAlpha && equation.destination == BlendFactor::OneMinusSrcAlpha;
  return !isLerp && equation.source != BlendFactor::Zero && equation.destination != BlendFactor::Zero;
}

// Blends one channel. `destination` and the result are scaled to [0, unitValue]; `source` and the factors to [0, 1].
Float4 applyBlendEquation(const BlendEquation& equation, Float4 source, Float4 sourceFactor, Float4 destination,
                          Float4 destinationFactor, float unitValue, bool saturates) {
  const Float4 sourceTerm = equation.source == BlendFactor::Zero ? 0.0F : source * (sourceFactor * unitValue);
  const Float4 destinationTerm = equation.destination == BlendFactor::Zero ? 0.0F : destination * destinationFactor;
  switch (equation.op) {
    case BlendOp::Min: return min(source * unitValue, destination);
    case BlendOp::Max: return max(source * unitValue, destination);
    case BlendOp::Sub:
    case BlendOp::RevSub: {
      const Float4 difference =
          equation.op == BlendOp::Sub ? sourceTerm - destinationTerm : destinationTerm - sourceTerm;
      return saturates ? max(0.0F, difference) : difference;
    }
    case BlendOp::Add: break;
  }
  const Float4 sum = equation.destination == BlendFactor::Zero ? sourceTerm : sourceTerm + destinationTerm;
  return saturates && canOverflow(equation) ? min(unitValue, sum) : sum;
}

// A quad of Rgba8 or Srgb8 pixels. Linear channels are blended in [0, 255], which saves two multiplications.
struct Unorm8Quad {
  Int4 pixels;
  bool isSrgb;

  bool isSrgbChannel(int channel) const { return isSrgb && channel != kAlpha; }
  float getScale(int channel) const { return isSrgbChannel(channel) ? 1 : 255; }

  Float4 unpackChannel(int channel) const {
    const Int4 byte = (pixels >> 8 * channel) & (channel == kAlpha ? -1 : 255);
    return isSrgbChannel(channel) ? decodeSrgb(byte) : toFloat4(byte);
  }

  Color unpackColor() const {
    Color color;
    for (int channel = 0; channel < 4; ++channel) color[channel] = unpackChannel(channel) * (1 / getScale(channel));
    return color;
  }
};

Float4 loadRoundingBias() { return loadPerturbation(offsetof(KernelPerturbation, roundingBias)); }

const BlendEquation& getEquation(const BlendKey& key, int channel) {
  static constexpr BlendEquation kReplace;
  return !key.enabled ? kReplace : channel == kAlpha ? key.alpha : key.color;
}

BlendResult computeBlendFactors(const BlendKey& key, const Color& source, const Color& before) {
  BlendResult result{before, before};
  for (int channel = 0; channel < 4; ++channel) {
    result.sourceFactor[channel] = computeBlendFactor(getEquation(key, channel).source, channel, source, before);
    result.destinationFactor[channel] =
        computeBlendFactor(getEquation(key, channel).destination, channel, source, before);
  }
  return result;
}

BlendResult blendUnorm8(const BlendKey& key, bool isSrgb, bool perturbed, Color source, Int4 writeMask, Scalar address,
                        uint32_t offset) {
  for (Float4& channel : source) channel = clamp(channel, 0.0F, 1.0F);
  const Unorm8Quad quad{loadMutableVector(address, offset), isSrgb};
  BlendResult result = computeBlendFactors(key, source, quad.unpackColor());

  Int4 packed = 0;
  uint32_t channelByteMask = 0;
  for (int channel = 0; channel < 4; ++channel) {
    if (!(key.colorMask & getColorMaskBit(channel))) continue;
    Float4 value = applyBlendEquation(getEquation(key, channel), source[channel], result.sourceFactor[channel],
                                      quad.unpackChannel(channel), result.destinationFactor[channel],
                                      quad.getScale(channel), true);
    if (quad.isSrgbChannel(channel)) value = encodeSrgb(value) * 255.0F;
    if (perturbed) value = clamp(value + loadRoundingBias(), 0.0F, 255.0F);
    // A float in [2^23, 2^24) has a ULP of 1, so the addition rounds to nearest even into the low byte of the mantissa.
    // The exponent bits are masked off (channel 0) or shifted out: the shift is at least 8 and bits 8-23 are 0.
    const Int4 rounded(value + 0x1p23F);
    packed = packed | (channel == 0 ? rounded & 255 : rounded << 8 * channel);
    channelByteMask |= 255U << 8 * channel;
  }
  const Int4 pixels = select(writeMask & static_cast<int32_t>(channelByteMask), packed, quad.pixels);
  if (channelByteMask) storeVector(address, offset, pixels);
  result.after = Unorm8Quad{pixels, isSrgb}.unpackColor();
  return result;
}

BlendResult blendFloat(const BlendKey& key, bool isHalf, bool perturbed, const Color& source, Int4 writeMask,
                       Scalar address, uint32_t offset) {
  Color before;
  for (int channel = 0; channel < 4; ++channel)
    before[channel] = Float4(loadMutableVector(address, offset + kQuadBytes * channel));
  BlendResult result = computeBlendFactors(key, source, before);
  for (int channel = 0; channel < 4; ++channel) {
    if (!(key.colorMask & getColorMaskBit(channel))) continue;
    Float4 value = applyBlendEquation(getEquation(key, channel), source[channel], result.sourceFactor[channel],
                                      before[channel], result.destinationFactor[channel], 1, false);
    if (isHalf) value = roundToHalf(perturbed ? value + computeHalfUlp(value) * loadRoundingBias() : value);
    result.after[channel] = select(writeMask, canonicalizeNan(value), before[channel]);
    storeVector(address, offset + kQuadBytes * channel, result.after[channel]);
  }
  return result;
}

}  // namespace

BlendResult emitBlend(const BlendKey& key, PixelFormat format, bool perturbed, Color source, Int4 writeMask,
                      Scalar tile, Scalar quadOffset, int sample) {
  if (getBytesPerPixel(format) == 4) {
    return blendUnorm8(key, format == PixelFormat::Srgb8, perturbed, source, writeMask, tile + quadOffset,
                       sample * kPlaneBytes);
  }
  // A float quad is four vectors, so its offsets are 4 (<< 2) times those of 4-byte pixels.
  return blendFloat(key, format == PixelFormat::RgbaHalf, perturbed, source, writeMask, tile + (quadOffset << 2),
                    4 * sample * kPlaneBytes);
}

}  // namespace fragscope::jit
