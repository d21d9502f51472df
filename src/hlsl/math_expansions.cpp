// Expands intrinsics that have no IR opcode. Both back ends execute the same expansion.
#include <cassert>
#include <cmath>
#include <numbers>

#include "hlsl/intrinsics.h"

namespace fragscope::hlsl {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;

// Direct3D's compiler also expands small integer powers to multiplications, and shaders rely on it for negative bases.
constexpr float kMaxExpandedExponent = 16;

// Horner's method. `coefficients` are in order of decreasing degree.
FloatExpr emitPolynomial(FloatExpr x, std::initializer_list<float> coefficients) {
  FloatExpr sum = x(0);
  for (const float coefficient : coefficients) sum = sum * x + coefficient;
  return sum;
}

// Wraps an integer IR value with operator overloads that emit instructions into `builder`.
struct IntExpr {
  Builder& builder;
  Value value;

  IntExpr apply(Op op, Value other) const { return {builder, builder.emit(op, value, other)}; }
  IntExpr operator&(uint32_t mask) const { return apply(Op::IAnd, builder.constantInt(mask)); }
  IntExpr operator<<(uint32_t count) const { return apply(Op::Shl, builder.constantInt(count)); }
  IntExpr operator>>(uint32_t count) const { return apply(Op::UShr, builder.constantInt(count)); }
  IntExpr operator+(uint32_t other) const { return apply(Op::IAdd, builder.constantInt(other)); }
  IntExpr operator+(IntExpr other) const { return apply(Op::IAdd, other.value); }
  IntExpr operator|(IntExpr other) const { return apply(Op::IOr, other.value); }
  // Returns `value < bound ? ifTrue : ifFalse`, with a signed comparison.
  IntExpr selectIfLess(uint32_t bound, Value ifTrue, Value ifFalse) const {
    return {builder, builder.emit(Op::Select, apply(Op::SLess, builder.constantInt(bound)).value, ifTrue, ifFalse)};
  }
};

// Each selects every other group of 1, 2, 4, 8 or 16 bits.
constexpr uint32_t kAlternatingMasks[] = {0x55555555, 0x33333333, 0x0F0F0F0F, 0x00FF00FF, 0x0000FFFF};

// The difference between the exponent biases of a float and a half, in a float's exponent field.
constexpr uint32_t kBiasDifference = (127 - 15) << 23;

}  // namespace

// x^y = exp2(y * log2(x)), which is NaN for a negative x. A constant exponent of 0.5 becomes a square root, and a
// constant integer exponent up to kMaxExpandedExponent in magnitude uses exponentiation by squaring.
FloatExpr emitPow(FloatExpr x, FloatExpr y) {
  const std::optional<float> exponent = y.builder->getConstantFloat(y.value);
  if (exponent == 0.5F) return x.apply(Op::Sqrt);
  if (exponent && *exponent == std::floor(*exponent) && std::fabs(*exponent) <= kMaxExpandedExponent) {
    FloatExpr product = x(1);
    for (auto bits = static_cast<uint32_t>(std::fabs(*exponent)); bits != 0; bits >>= 1, x = x * x) {
      if ((bits & 1) != 0) product = product * x;
    }
    return *exponent < 0 ? x(1) / product : product;
  }
  return (y * x.apply(Op::Log2)).apply(Op::Exp2);
}

// Reduces the angle to the first octant, where r = min(|x|, |y|) / max(|x|, |y|) is in [0, 1], and evaluates
// atan(r) = r * P(r^2) (Abramowitz and Stegun, Handbook of Mathematical Functions, 4.4.49). The three selects undo the
// reflections about y = x, the y axis and the x axis. The lower bound on the divisor makes atan2(0, 0) = 0.
// Maximum absolute error in float arithmetic, measured at 2^22 equally spaced angles: 3.1e-7 radians.
FloatExpr emitAtan2(FloatExpr y, FloatExpr x) {
  const FloatExpr absX = x.apply(Op::FAbs);
  const FloatExpr absY = y.apply(Op::FAbs);
  const FloatExpr ratio = absX.apply(Op::FMin, absY) / x(1e-30F).apply(Op::FMax, absX.apply(Op::FMax, absY));
  FloatExpr angle =
      ratio * emitPolynomial(ratio * ratio, {0.0028662257F, -0.0161657367F, 0.0429096138F, -0.0752896400F,
                                             0.1065626393F, -0.1420889944F, 0.1999355085F, -0.3333314528F, 1});
  angle = select(absX < absY, kPi / 2 - angle, angle);
  angle = select(x < x(0), kPi - angle, angle);
  return select(y < y(0), -angle, angle);
}

// acos(x) = sqrt(1 - x) * P(x) for x in [0, 1] (Abramowitz and Stegun, 4.4.46), and acos(-x) = pi - acos(x).
// Maximum absolute error in float arithmetic, measured at 2^22 equally spaced points in (-1, 1): 3.3e-7 radians.
FloatExpr emitAcos(FloatExpr x) {
  const FloatExpr magnitude = x.apply(Op::FAbs);
  const FloatExpr factor = emitPolynomial(magnitude, {-0.0012624911F, 0.0066700901F, -0.0170881256F, 0.0308918810F,
                                                      -0.0501743046F, 0.0889789874F, -0.2145988016F, kPi / 2});
  const FloatExpr angle = (1 - magnitude).apply(Op::Sqrt) * factor;
  return select(x < x(0), kPi - angle, angle);
}

// Laplace expansion along the first row.
FloatExpr emitDeterminant(const FloatVector& matrix, size_t order) {
  assert(order >= 1 && matrix.size() == order * order && "the matrix is square");
  if (order == 1) return matrix[0];
  FloatExpr sum = matrix[0](0);
  for (size_t column = 0; column < order; ++column) {
    FloatVector minor;
    for (size_t i = order; i < matrix.size(); ++i) {
      if (i % order != column) minor.push_back(matrix[i]);
    }
    const FloatExpr term = matrix[column] * emitDeterminant(minor, order - 1);
    sum = column % 2 == 0 ? sum + term : sum - term;
  }
  return sum;
}

// Exact. A half has 1 sign, 5 exponent and 10 mantissa bits, and a float has 1, 8 and 23. By the magnitude bits m:
// - m < 0x0400 (zero or subnormal): the value is m * 2^-24.
// - m < 0x7C00 (normal): shifting by 23 - 10 = 13 aligns the fields, and adding 127 - 15 = 112 rebiases the exponent.
// - Otherwise (infinity or NaN): adding 112 twice takes the exponent from 31 to 255.
Value emitHalfToFloat(Builder& builder, Value half) {
  const IntExpr bits{builder, half};
  const IntExpr magnitude = bits & 0x7FFF;
  const FloatExpr subnormal = FloatExpr{&builder, builder.emit(Op::SToFloat, magnitude.value)} * 0x1p-24F;
  const IntExpr normal = (magnitude << 13) + kBiasDifference;
  const IntExpr normalOrSpecial = magnitude.selectIfLess(0x7C00, normal.value, (normal + kBiasDifference).value);
  const IntExpr result =
      magnitude.selectIfLess(0x0400, builder.emit(Op::FloatBits, subnormal.value), normalOrSpecial.value);
  return builder.emit(Op::BitsToFloat, (result | (bits & 0x8000) << 16).value);
}

// Rounds to nearest, ties to even. By the float's magnitude bits m:
// - m < 0x38800000 (below 2^-14, the smallest normal half): the result is the value rounded in units of 2^-24.
// - m <= 0x7F800000 (finite or infinity): rebiases the exponent and drops 13 mantissa bits. Adding 0xFFF plus the
//   lowest retained bit carries exactly when the dropped bits exceed one half, or equal it and that bit is odd. The
//   carry may propagate into the exponent, and overflow is clamped to infinity, 0x7C00.
// - Otherwise (NaN): the quiet NaN 0x7E00.
Value emitFloatToHalf(Builder& builder, Value value) {
  const IntExpr bits{builder, builder.emit(Op::FloatBits, value)};
  const IntExpr magnitude = bits & 0x7FFFFFFF;
  const FloatExpr subnormal = (FloatExpr{&builder, value}.apply(Op::FAbs) * 0x1p24F).apply(Op::Round);
  const IntExpr rounded = (magnitude + (0xFFF - kBiasDifference) + (magnitude >> 13 & 1)) >> 13;
  const IntExpr finite = rounded.apply(Op::SMin, builder.constantInt(0x7C00));
  const IntExpr normalOrSpecial = magnitude.selectIfLess(0x7F800001, finite.value, builder.constantInt(0x7E00));
  return (magnitude.selectIfLess(0x38800000, builder.emit(Op::FloatToS, subnormal.value), normalOrSpecial.value) |
          (bits >> 16 & 0x8000))
      .value;
}

// Parallel bit count: step i adds adjacent fields of 2^i bits, so the last step leaves one 32-bit sum.
Value emitPopCount(Builder& builder, Value x) {
  for (uint32_t i = 0; i < std::size(kAlternatingMasks); ++i) {
    const IntExpr bits{builder, x};
    x = ((bits & kAlternatingMasks[i]) + (bits >> (1U << i) & kAlternatingMasks[i])).value;
  }
  return x;
}

// Step i swaps adjacent fields of 2^i bits, which flips bit i of every bit index.
Value emitBitReverse(Builder& builder, Value x) {
  for (uint32_t i = 0; i < std::size(kAlternatingMasks); ++i) {
    const IntExpr bits{builder, x};
    x = ((bits & kAlternatingMasks[i]) << (1U << i) | (bits >> (1U << i) & kAlternatingMasks[i])).value;
  }
  return x;
}

// Propagates the highest set bit, at index n, into all lower bits. The population count is then n + 1.
Value emitHighestBitIndex(Builder& builder, Value x) {
  for (uint32_t shift = 1; shift < 32; shift *= 2) x = (IntExpr{builder, x} | IntExpr{builder, x} >> shift).value;
  return (IntExpr{builder, emitPopCount(builder, x)} + UINT32_MAX).value;
}

}  // namespace fragscope::hlsl
