#include "jit/transcendentals.h"

#include <limits>
#include <numbers>

#include "core/texture.h"

namespace fragscope::jit {
namespace {

constexpr int32_t kExponentBits = 0x7F800000;
constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr float kInversePi = std::numbers::inv_pi_v<float>;

// Horner's method. `coefficients` are in order of descending degree.
Float4 evaluatePolynomial(Float4 x, std::initializer_list<float> coefficients) {
  Float4 sum = *coefficients.begin();
  for (const float* next = coefficients.begin() + 1; next != coefficients.end(); ++next) sum = sum * x + *next;
  return sum;
}

// Returns sin(x - halfTurns * pi), negated where `parity` is odd. Requires |x - halfTurns * pi| <= pi / 2.
Float4 computeReducedSine(Float4 x, Float4 halfTurns, Int4 parity) {
  // Cody-Waite range reduction: pi is split into three terms, and the first two have so few significant bits that their
  // products with `halfTurns` are exact. Shifting `parity` left by 31 moves its lowest bit to the sign bit.
  const Float4 reduced =
      x - halfTurns * 3.140625F - halfTurns * 9.67502593994140625e-4F - halfTurns * 1.509957990978376e-7F;
  const Float4 angle(Int4(reduced) ^ (parity << 31));
  const Float4 square = angle * angle;
  // Degree 9, odd. Measured absolute error for x in [2^-10, 10000], with the reduction: 1.3e-7 for sin, 1.4e-7 for cos.
  const Float4 sine =
      angle +
      angle * square * evaluatePolynomial(square, {2.60005473e-06F, -0.000198066152F, 0.00833301729F, -0.166666571F});
  return min(max(sine, -1.0F), 1.0F);
}

}  // namespace

Float4 exp2(Float4 x) {
  // 2^x = 2^n * 2^f with n = round(x) and |f| <= 1/2. The clamp makes the biased exponent n + 127 reach 0 and 255, the
  // encodings of zero and infinity.
  const Float4 clamped = min(max(x, -127.0F), 128.0F);
  const Float4 biased = clamped + (kRoundingMagic + 127);
  const Float4 fraction = clamped - (biased - (kRoundingMagic + 127));
  // The low bits of `biased` hold n + 127; shifting by the 23 mantissa bits moves them to the exponent field. For a NaN
  // input the shifted bits are arbitrary, but `fraction` is NaN, and so is the product.
  const Float4 powerOfTwo(Int4(biased) << 23);
  // Degree 5. Measured relative error: 2.0e-7 for x in [-126, 127] with |x| >= 2^-10.
  return powerOfTwo * evaluatePolynomial(
                          fraction, {0.00132647239F, 0.00967151287F, 0.0555073375F, 0.240222421F, 0.693146978F, 1.0F});
}

Float4 log2(Float4 x) {
  // x = mantissa * 2^exponent with mantissa in [sqrt(1/2), sqrt(2)); 0x3F3504F3 is sqrt(1/2), and 23 the mantissa bits.
  // log2(mantissa) = 2 / ln(2) * atanh(ratio) is odd in ratio, with |ratio| < 0.172.
  const Int4 exponent = shiftRightSigned(Int4(x) - 0x3F3504F3, 23);
  const Float4 mantissa(Int4(x) - (exponent << 23));
  const Float4 ratio = (mantissa - 1.0F) / (mantissa + 1.0F);
  // Degree 7, odd. Measured relative error: 2.3e-7 for x in [2^-8, 2^8]. Outside it, the exact exponent dominates.
  const Float4 finite = toFloat4(exponent) + ratio * evaluatePolynomial(ratio * ratio, {0.431735879F, 0.576714384F,
                                                                                        0.961798839F, 2.88539008F});
  // Special cases: 0 gives -infinity, infinity gives infinity, and a negative x gives a NaN of all ones.
  const Int4 isPositiveFinite = (Float4(0.0F) < x) & (x < kInfinity);
  const Float4 special(Int4(x) | (x < 0.0F) | (equal(x, 0.0F) & Int4(Float4(-kInfinity))));
  return select(isPositiveFinite, finite, special);
}

Float4 approximateLog2(Float4 x) {
  // Read as an integer and scaled by 2^-23, the bits of x = 2^e * (1 + f) are e + 127 + f. The parabola corrects for
  // log2(1 + f) - f. Measured absolute error: 0.0077 for x in [1, 2^28].
  const Float4 linear = toFloat4(Int4(x)) * 0x1p-23F - 127.0F;
  const Float4 fraction = linear - floor(linear);
  return linear + (fraction - fraction * fraction) * 0.346607F;
}

Float4 sin(Float4 x) {
  const Float4 rounded = x * kInversePi + kRoundingMagic;
  return computeReducedSine(x, rounded - kRoundingMagic, Int4(rounded));
}

Float4 cos(Float4 x) {
  // cos(x) = sin(x + pi/2)
  const Float4 rounded = (x * kInversePi + 0.5F) + kRoundingMagic;
  return computeReducedSine(x, (rounded - kRoundingMagic) - 0.5F, Int4(rounded));
}

Float4 encodeSrgb(Float4 linear) {
  // 1.055 x^(1 / 2.4) - 0.055 as a polynomial of degree 5 in x^(1/4). Measured absolute error for x in [2^-10, 1]:
  // 6.9e-6, or 0.002 of an 8-bit step.
  const Float4 curve = evaluatePolynomial(
      sqrt(sqrt(linear)), {-0.0681586724F, 0.289570111F, -0.577529341F, 1.25543241F, 0.162018277F, -0.0613393552F});
  return select(linear < 0.0031308F, linear * 12.92F, curve);
}

// The table holds 4-byte floats (<< 2).
Float4 decodeSrgb(Int4 byte) { return Float4(gather(byte << 2, toAddress(getSrgbDecodingTable().data()))); }

// A half has 10 mantissa bits, and denormals below 2^-14.
Float4 computeHalfUlp(Float4 x) { return clamp(Float4(Int4(x) & kExponentBits), 0x1p-14F, 0x1p16F) * 0x1p-10F; }

Float4 roundToHalf(Float4 x) {
  // As with kRoundingMagic, the sum with `magic` has the half's ULP, so the addition does the rounding.
  const Float4 magic = computeHalfUlp(x) * kRoundingMagic;
  // 2^112 scales the half's overflow threshold of 2^16 to the float's, 2^128.
  return (x + magic - magic) * 0x1p112F * 0x1p-112F;
}

Float4 canonicalizeNan(Float4 x) { return select(equal(x, x), x, Float4(Int4(0x7FC00000))); }

}  // namespace fragscope::jit
