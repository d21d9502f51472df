#include "jit/sampler.h"

#include <bit>
#include <cassert>
#include <cstddef>

#include "jit/perturbation.h"
#include "jit/transcendentals.h"

namespace fragscope::jit {
namespace {

// A float in [2^15, 2^16) has a ULP of 2^-8, so adding 2^15 converts to 15.8 fixed point in the mantissa: bytes 1 and
// 2 hold the texel index (below 2^15), and byte 0 the filter weight.
constexpr float kFixedPointMagic = 32768.0F;
// The four bilinear weights sum to this: 2.14 fixed point, the largest power of two that fits a signed 16-bit lane.
constexpr int kWeightOne = 1 << 14;

// log2 of sizeof(TextureLevel).
constexpr int kLevelShift = 5;

Color lerp(const Color& from, const Color& to, Float4 weight) {
  Color interpolated;
  for (int channel = 0; channel < 4; ++channel) interpolated[channel] = lerp(from[channel], to[channel], weight);
  return interpolated;
}

// Cube face selection: the component of a direction that has the largest magnitude.
struct MajorAxis {
  Int4 isZMajor;
  Int4 isYMajor;

  explicit MajorAxis(const Coordinate& direction) {
    const auto [x, y, z] = direction;
    isZMajor = max(abs(x), abs(y)) <= abs(z);
    isYMajor = andNot(abs(x) <= abs(y), isZMajor);
  }
  Float4 getComponent(const Coordinate& vector) const {
    return select(isZMajor, vector[2], select(isYMajor, vector[1], vector[0]));
  }
};

// Returns the derivative of direction / major component, by the quotient rule. Face coordinates are in [-1, 1].
Coordinate projectDerivativeOntoFace(const Coordinate& direction, const Coordinate& derivative) {
  const MajorAxis major(direction);
  const Float4 inverse = 1.0F / major.getComponent(direction);
  Coordinate projected;
  for (int axis = 0; axis < 3; ++axis)
    projected[axis] = (derivative[axis] - direction[axis] * (major.getComponent(derivative) * inverse)) * inverse;
  return projected;
}

// With an odd seed, only a pseudorandom subset of lookups gets the bias, so the taps of one filter kernel may select
// different mip levels.
Float4 computePerturbedMipBias(const Coordinate& coordinate) {
  const Float4 hashInput(
      Int4(static_cast<int32_t>((coordinate[0].id * 0x9E3779B1U) ^ (coordinate[1].id * 0x85EBCA6BU))));
  const Int4 seed(loadPerturbation(offsetof(KernelPerturbation, arithmeticSeed)));
  const Int4 isUnbiased = andNot(applySeededSign(1.0F, hashInput) < 0.0F, equal(seed & 1, 0));
  return select(isUnbiased, Float4(0.0F), loadPerturbation(offsetof(KernelPerturbation, mipBias)));
}

}  // namespace

void perturbFootprint(Footprint& footprint, Float4& quad, int axis) {
  const Int4 referenceLane(loadPerturbation(offsetof(KernelPerturbation, lodReferenceLane)));
  const auto swizzle = [&](std::array<uint8_t, 4> order) { return Float4(shuffleI32x4(quad, quad, order)); };
  quad = select(equal(referenceLane & 1, 0), quad, swizzle({1, 0, 3, 2}));
  quad = select(equal(referenceLane & 2, 0), quad, swizzle({2, 3, 0, 1}));
  footprint.origin[axis] = swizzle({0, 0, 0, 0});
  footprint.right[axis] = swizzle({1, 1, 1, 1});
  footprint.above[axis] = swizzle({2, 2, 2, 2});
}

TextureSampler::TextureSampler(uint32_t slot, TextureDimension dimension, SamplerKey key, bool perturbed)
    : view_(loadScalar(getDrawInputs(), offsetof(DrawInputs, textures) + 4 * slot)),
      dimension_(dimension),
      key_(key),
      perturbed_(perturbed) {
  assert(slot < kMaxTextureSlots && "the slot must index DrawInputs::textures");
  assert((key.filter == Filter::Point ? key.layout != TexelLayout::Rgba8RowPairs
                                      : key.layout != TexelLayout::Rgba8 && key.layout != TexelLayout::Depth) &&
         "the texel layout must match the filter's loads");
}

Float4 TextureSampler::computeSquaredScaleFactor(const Coordinate& coordinate, const Footprint& footprint) const {
  const StructPointer base(view_);
  const Float4 width = base.loadFloat(offsetof(TextureLevel, width));
  const Float4 height = base.loadFloat(offsetof(TextureLevel, height));
  if (footprint.quad && (dimension_ == TextureDimension::Texture2D || dimension_ == TextureDimension::Texture2DArray)) {
    // The general case below, vectorized over (du/dx, du/dy, dv/dx, dv/dy).
    const Float4 u = (*footprint.quad)[0];
    const Float4 v = (*footprint.quad)[1];
    const Float4 packed(shuffleI32x4(u, v, {0, 1, 4, 5}));
    const Float4 neighbors(shuffleI32x4(u, v, {1, 2, 5, 6}));
    const Int4 size = loadVector(view_);
    const Float4 gradient = (neighbors - Float4(shuffleI32x4(packed, packed, {0, 0, 2, 2}))) *
                            Float4(shuffleI32x4(size, size, {0, 0, 1, 1}));
    const Float4 squares = gradient * gradient;
    const Float4 squaredLengths = squares + Float4(shuffleI32x4(squares, squares, {2, 3, 0, 1}));
    return max(Float4(shuffleI32x4(squaredLengths, squaredLengths, {0, 0, 0, 0})),
               Float4(shuffleI32x4(squaredLengths, squaredLengths, {1, 1, 1, 1})));
  }

  const bool isCube = dimension_ == TextureDimension::Cube;
  const Coordinate size = isCube ? Coordinate{width * 0.5F, width * 0.5F, width * 0.5F}
                                 : Coordinate{width, height, base.loadFloat(offsetof(TextureLevel, layerCount))};
  const auto computeSquaredLength = [&](const Coordinate& neighbor) {
    Coordinate derivatives;
    for (int axis = 0; axis < 3; ++axis) derivatives[axis] = neighbor[axis] - footprint.origin[axis];
    if (isCube) derivatives = projectDerivativeOntoFace(coordinate, derivatives);
    Float4 sum;
    for (int axis = 0; axis < (isCube || dimension_ == TextureDimension::Texture3D ? 3 : 2); ++axis) {
      const Float4 gradient = derivatives[axis] * size[axis];
      sum = axis == 0 ? gradient * gradient : sum + gradient * gradient;
    }
    return sum;
  };
  return max(computeSquaredLength(footprint.right), computeSquaredLength(footprint.above));
}

Color TextureSampler::sample(const Coordinate& coordinate, const Footprint& footprint, Float4 bias) const {
  if (!key_.mipmapped) return sampleLevel(coordinate, 0.0F);
  if (perturbed_) bias = bias + computePerturbedMipBias(coordinate);
  const bool isUniform = footprint.quad != nullptr && isDrawInvariant(bias) && dimension_ != TextureDimension::Cube;
  Float4 squaredScale = computeSquaredScaleFactor(coordinate, footprint);
  if (!isConstant(bias, 0)) squaredScale = squaredScale * exp2(bias * 2.0F);
  // The LOD is log2(squaredScale) / 2, so 2^28 is LOD 14, beyond the last possible level (13). NaN gives LOD 0.
  squaredScale = clamp(squaredScale, 1.0F, 0x1p28F);
  if (key_.filter == Filter::Trilinear)
    return applyFilterBias(
        sampleTrilinear(computeTexelCoordinate(coordinate), approximateLog2(squaredScale) * 0.5F, isUniform));

  // round(log2(squaredScale) / 2) = floor((e + 1) / 2) for the unbiased exponent e. The exponent field (bit 23 up)
  // holds e + 127, so subtract 126 from it, and shift by 23 + 1.
  const Int4 maxLevel = roundToInt4(Float4(loadSplat(view_, offsetof(TextureView, maxLevel))));
  const Int4 level = min((Int4(squaredScale) - (126 << 23)) >> 24, maxLevel);
  return applyFilterBias(filterLevel(computeTexelCoordinate(coordinate), getLevelPointer(level, isUniform)));
}

Color TextureSampler::sampleLevel(const Coordinate& coordinate, Float4 level) const {
  if (!key_.mipmapped || isConstant(level, 0))
    return applyFilterBias(filterLevel(computeTexelCoordinate(coordinate), StructPointer(view_)));
  if (key_.filter == Filter::Trilinear)
    return applyFilterBias(sampleTrilinear(computeTexelCoordinate(coordinate), level, isDrawInvariant(level)));
  // Ties round down: the level is ceil(level + 1/2) - 1.
  const Float4 maxLevel(loadSplat(view_, offsetof(TextureView, maxLevel)));
  const Int4 nearestLevel = roundToInt4(-floor(0.5F - clamp(level, 0.0F, maxLevel)));
  return applyFilterBias(
      filterLevel(computeTexelCoordinate(coordinate), getLevelPointer(nearestLevel, isDrawInvariant(level))));
}

// Returns a value in [0, 1] for any input, including NaN and infinity, which keeps every texel address in bounds.
Float4 TextureSampler::applyWrap(Float4 coordinate) const {
  switch (key_.wrap) {
    case Wrap::Repeat: return max(0.0F, coordinate - floor(coordinate));
    case Wrap::Mirror: {
      const Float4 half = coordinate * 0.5F;
      return max(0.0F, 1.0F - abs((half - floor(half)) * 2.0F - 1.0F));
    }
    case Wrap::Clamp: break;
  }
  return clamp(coordinate, 0.0F, 1.0F);
}

TextureSampler::TexelCoordinate TextureSampler::computeTexelCoordinate(const Coordinate& coordinate) const {
  const auto [x, y, z] = coordinate;
  if (dimension_ != TextureDimension::Cube)
    return {applyWrap(x), applyWrap(y), dimension_ == TextureDimension::Texture3D ? applyWrap(z) : z};

  // Cube map face selection: OpenGL ES 3.0 table 3.21.
  const MajorAxis axis(coordinate);
  const auto [isZMajor, isYMajor] = axis;
  const Float4 major = axis.getComponent(coordinate);
  const Float4 s = select(isYMajor, x, multiplyBySign(select(isZMajor, x, -z), major));
  const Float4 t = select(isYMajor, multiplyBySign(z, major), -y);
  const Float4 scale = 0.5F / abs(major);
  const Float4 face =
      select(isZMajor, 4.0F, select(isYMajor, 2.0F, Float4(0.0F))) + select(major < 0.0F, 1.0F, Float4(0.0F));
  return {clamp(s * scale + 0.5F, 0.0F, 1.0F), clamp(t * scale + 0.5F, 0.0F, 1.0F), face};
}

StructPointer TextureSampler::getLevelPointer(Int4 level, bool isUniform) const {
  return isUniform ? StructPointer(view_ + (extractLane(level, 0) << kLevelShift))
                   : StructPointer(splat(view_) + (level << kLevelShift));
}

Color TextureSampler::sampleTrilinear(const TexelCoordinate& location, Float4 level, bool isUniform) const {
  const Float4 clampedLevel = clamp(level, 0.0F, Float4(loadSplat(view_, offsetof(TextureView, maxLevel))));
  const Int4 finerLevel = roundToInt4(floor(clampedLevel));
  const Float4 weight = clampedLevel - floor(clampedLevel);
  const Color first = filterLevel(location, getLevelPointer(finerLevel, isUniform));

  // The second level is skipped if all weights are 0, as under magnification. Subtracting the mask adds 1, so a lane
  // with weight 0 samples its first level again and never reads past the last.
  const Int4 needsSecondLevel = Float4(0.0F) < weight;
  const std::array<Variable<Float4>, 4> result{Variable(first[0]), Variable(first[1]), Variable(first[2]),
                                               Variable(first[3])};
  beginIf(moveMask(needsSecondLevel));
  const Color interpolated =
      lerp(first, filterLevel(location, getLevelPointer(finerLevel - needsSecondLevel, isUniform)), weight);
  for (int channel = 0; channel < 4; ++channel) result[channel].set(interpolated[channel]);
  endScope();
  return {result[0].get(), result[1].get(), result[2].get(), result[3].get()};
}

Color TextureSampler::filterLevel(const TexelCoordinate& location, const StructPointer& level) const {
  const Int4 texels = level.loadInt(offsetof(TextureLevel, texels));
  if (dimension_ == TextureDimension::Texture2D) return filterLayer(location, level, texels);

  const Float4 layerCount = level.loadFloat(offsetof(TextureLevel, layerCount));
  const auto filterAtLayer = [&](Float4 layer) {
    return filterLayer(location, level,
                       texels + roundToInt4(layer) * level.loadInt(offsetof(TextureLevel, layerBytes)));
  };
  if (dimension_ == TextureDimension::Cube) return filterAtLayer(location.layer);
  if (dimension_ == TextureDimension::Texture2DArray)
    return filterAtLayer(clamp(floor(location.layer + 0.5F), 0.0F, layerCount - 1.0F));

  // A 3D texture has a border slice at each end.
  if (key_.filter == Filter::Point) return filterAtLayer(floor(location.layer * layerCount) + 1.0F);
  const Float4 depth = location.layer * layerCount + 0.5F;
  return lerp(filterAtLayer(floor(depth)), filterAtLayer(floor(depth) + 1.0F), depth - floor(depth));
}

Color TextureSampler::filterLayer(const TexelCoordinate& location, const StructPointer& level, Int4 texels) const {
  const bool isPointFilter = key_.filter == Filter::Point;
  // Converts to 15.8 fixed point. The border adds 1 to the index, and the bilinear footprint starts 1/2 texel lower.
  const auto toFixed = [&](Float4 coordinate, uint32_t sizeOffset, uint32_t shiftOffset) {
    const Float4 size = level.loadFloat(sizeOffset);
    Float4 scaled = coordinate * size;
    if (perturbed_) scaled = clamp(scaled + loadPerturbation(shiftOffset), -0.5F, size + 0.49F);
    return Int4(isPointFilter ? floor(scaled) + (kFixedPointMagic + 1) : scaled + (kFixedPointMagic + 0.5F));
  };
  const Int4 fixedX = toFixed(location.u, offsetof(TextureLevel, width), offsetof(KernelPerturbation, texelShiftX));
  const Int4 fixedY = toFixed(location.v, offsetof(TextureLevel, height), offsetof(KernelPerturbation, texelShiftY));

  const int texelShift = std::countr_zero(static_cast<unsigned>(getTexelBytes(key_.layout)));
  const Int4 texelStrides = level.loadInt(offsetof(TextureLevel, texelStrides));
  // The row stride is the high 16 bits of `texelStrides`.
  const Int4 rowBytes = (texelStrides >> 16) << texelShift;
  // The row and column offsets are computed separately, so that CSE shares them among a grid of taps. The shifts by 8
  // drop the fraction; the column's is merged with the multiplication by the texel size.
  if (isPointFilter)
    return fetchTexel((texels + ((fixedY >> 8) & 0xFFFF) * rowBytes) +
                      ((fixedX >> (8 - texelShift)) & (0xFFFF << texelShift)));

  // Packs the column index in the low and the row index in the high 16 bits, so that one dot product gives the offset.
  const Int4 columnAndRow = shuffleI16x8(fixedX >> 8, fixedY << 8, {0, 9, 2, 11, 4, 13, 6, 15});
  const Int4 addresses = texels + (dot(Short8(columnAndRow), Short8(texelStrides)) << texelShift);
  if (key_.layout != TexelLayout::RgbaFloat) return filterBilinearFixedPoint(addresses, rowBytes, fixedX, fixedY);
  const auto getWeight = [](Int4 fixed) { return toFloat4(fixed & 255) * (1.0F / 256); };
  const auto filterRow = [&](Int4 left) {
    return lerp(fetchTexel(left), fetchTexel(left + getTexelBytes(TexelLayout::RgbaFloat)), getWeight(fixedX));
  };
  return lerp(filterRow(addresses), filterRow(addresses + rowBytes), getWeight(fixedY));
}

Color TextureSampler::fetchTexel(Int4 addresses) const {
  if (key_.layout == TexelLayout::Depth) return {Float4(gather(addresses)), 0.0F, 0.0F, 1.0F};
  Color color;
  for (int channel = 0; channel < 4; ++channel) {
    if (key_.layout == TexelLayout::RgbaFloat) {
      color[channel] = Float4(gather4(addresses)[channel]);
    } else if (key_.layout == TexelLayout::Linear15) {
      const Int4 pair = gather(addresses, channel / 2 * 4);
      color[channel] = toFloat4(channel % 2 ? pair >> 16 : pair & 0xFFFF) * (1.0F / kLinear15One);
    } else {
      color[channel] = toFloat4((gather(addresses) >> 8 * channel) & (channel == 3 ? -1 : 255)) * (1.0F / 255);
    }
  }
  return color;
}

// Each 32-bit lane holds a (lower, upper) pair of 16-bit texels or weights, so that one dot product filters a column
// of the footprint. The sums are below 2^15 * 2^14, so they fit 32 bits.
Color TextureSampler::filterBilinearFixedPoint(Int4 addresses, Int4 rowBytes, Int4 fixedX, Int4 fixedY) const {
  std::array<Int4, 4> left;
  std::array<Int4, 4> right;
  if (key_.layout == TexelLayout::Rgba8RowPairs) {
    const std::array<Int4, 4> dwords = gather4(addresses);
    const auto extractChannel = [](Int4 dword, int channel) {
      return channel % 2 ? Int4(Short8(dword) >> 8) : dword & 0x00FF00FF;
    };
    for (int channel = 0; channel < 4; ++channel) {
      left[channel] = extractChannel(dwords[channel / 2], channel);
      right[channel] = extractChannel(dwords[2 + channel / 2], channel);
    }
  } else {
    for (int lane = 0; lane < kSimdWidth; ++lane) {
      const Int4 lower = loadVector(extractLane(addresses, lane));
      const Int4 upper = loadVector(extractLane(addresses + rowBytes, lane));
      left[lane] = shuffleI16x8(lower, upper, {0, 8, 1, 9, 2, 10, 3, 11});
      right[lane] = shuffleI16x8(lower, upper, {4, 12, 5, 13, 6, 14, 7, 15});
    }
    left = transpose(left);
    right = transpose(right);
  }

  // With y = weightY * kWeightOne / 256, vertical = y * 0xFFFF + kWeightOne = (y << 16) + (kWeightOne - y): the pair
  // (kWeightOne - y, y). horizontal is weightX << 7, a Q15 fraction, in both 16-bit lanes. The left weights are
  // obtained by subtraction, so the four sum to exactly kWeightOne.
  const Int4 vertical = (fixedY & 255) * (kWeightOne / 256 * 0xFFFF) + kWeightOne;
  const Int4 horizontal = (fixedX & 255) * 0x00800080;
  const Int4 rightWeights(multiplyQ15(Short8(vertical), Short8(horizontal)));
  const Int4 leftWeights = vertical - rightWeights;
  const float one = (key_.layout == TexelLayout::Rgba8RowPairs ? 255.0F : kLinear15One) * kWeightOne;
  Color color;
  for (int channel = 0; channel < 4; ++channel) {
    color[channel] =
        toFloat4(dot(Short8(left[channel]), Short8(leftWeights)) + dot(Short8(right[channel]), Short8(rightWeights))) *
        (1 / one);
  }
  return color;
}

Color TextureSampler::applyFilterBias(Color color) const {
  const bool filtersUnorm8 = key_.layout == TexelLayout::Rgba8RowPairs || key_.layout == TexelLayout::Linear15;
  if (!perturbed_ || !filtersUnorm8) return color;
  const Float4 bias = loadPerturbation(offsetof(KernelPerturbation, filterBias)) * (1.0F / 255);
  for (Float4& channel : color) channel = clamp(channel + applySeededSign(bias, channel), 0.0F, 1.0F);
  return color;
}

}  // namespace fragscope::jit
