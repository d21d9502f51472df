#include "ir/operations.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace fragscope::ir {
namespace {

constexpr uint32_t kQuietNan = 0x7FC00000;

constexpr bool isOpInRange(Op op, Op first, Op last) { return op >= first && op <= last; }

float foldArithmetic(Op op, float a, float b) {
  switch (op) {
    case Op::FAdd: return a + b;
    case Op::FSub: return a - b;
    case Op::FMul: return a * b;
    case Op::FDiv: return a / b;
    case Op::FMin: return b < a ? b : a;
    case Op::FMax: return a < b ? b : a;
    case Op::FNeg: return -a;
    case Op::FAbs: return std::fabs(a);
    case Op::Floor: return std::floor(a);
    case Op::Ceil: return std::ceil(a);
    case Op::Trunc: return std::trunc(a);
    case Op::Round: return std::nearbyint(a);
    case Op::Sqrt: return std::sqrt(a);
    case Op::Rsqrt: return 1 / std::sqrt(a);
    case Op::Exp2: return std::exp2(a);
    case Op::Log2: return std::log2(a);
    case Op::Sin: return std::sin(a);
    case Op::Cos: return std::cos(a);
    default: return 0;  // the derivative of a constant
  }
}

// Truncates toward zero and saturates to [min, max]. NaN converts to 0, as in Direct3D.
uint32_t truncateSaturated(float value, double min, double max) {
  if (std::isnan(value)) return 0;
  return static_cast<uint32_t>(static_cast<int64_t>(std::clamp<double>(value, min, max)));
}

}  // namespace

Signature getSignature(Op op) {
  if (isOpInRange(op, Op::FAdd, Op::Ddy)) return {Type::Float, Type::Float};
  if (isOpInRange(op, Op::FLess, Op::FNotEqual)) return {Type::Float, Type::Bool};
  if (isOpInRange(op, Op::IAdd, Op::SMax)) return {Type::Int, Type::Int};
  if (isOpInRange(op, Op::SLess, Op::IEqual)) return {Type::Int, Type::Bool};
  if (isOpInRange(op, Op::And, Op::Not)) return {Type::Bool, Type::Bool};
  switch (op) {
    case Op::SToFloat:
    case Op::UToFloat:
    case Op::BitsToFloat:
    case Op::UniformAt: return {Type::Int, Type::Float};
    case Op::FloatToS:
    case Op::FloatToU:
    case Op::FloatBits: return {Type::Float, Type::Int};
    case Op::Sample:
    case Op::SampleLevel: return {Type::Float, Type::Texel};
    case Op::Channel: return {Type::Texel, Type::Float};
    case Op::If:
    case Op::BreakIf:
    case Op::DiscardIf: return {Type::Bool, Type::Void};
    default: return {};
  }
}

std::optional<uint32_t> foldOperation(Op op, const std::array<uint32_t, 4>& operands) {
  const uint32_t a = operands[0];
  const uint32_t b = operands[1];
  const auto floatA = std::bit_cast<float>(a);
  const auto floatB = std::bit_cast<float>(b);
  const auto signedA = static_cast<int32_t>(a);
  const auto signedB = static_cast<int32_t>(b);
  if (isOpInRange(op, Op::FAdd, Op::Ddy)) {
    const float result = foldArithmetic(op, floatA, floatB);
    return std::isnan(result) ? kQuietNan : std::bit_cast<uint32_t>(result);
  }
  switch (op) {
    case Op::Select: return a != 0 ? b : operands[2];
    case Op::FLess: return floatA < floatB;
    case Op::FLessEqual: return floatA <= floatB;
    case Op::FEqual: return floatA == floatB;
    case Op::FNotEqual: return floatA != floatB;
    case Op::IAdd: return a + b;
    case Op::ISub: return a - b;
    case Op::IMul: return a * b;
    case Op::UDiv: return a / std::max(b, 1U);
    case Op::IAnd:
    case Op::And: return a & b;
    case Op::IOr:
    case Op::Or: return a | b;
    case Op::IXor:
    case Op::Xor: return a ^ b;
    case Op::Not: return a ^ 1;
    case Op::Shl: return a << (b & 31);
    case Op::SShr: return signedA >> (b & 31);
    case Op::UShr: return a >> (b & 31);
    case Op::SMin: return std::min(signedA, signedB);
    case Op::SMax: return std::max(signedA, signedB);
    case Op::SLess: return signedA < signedB;
    case Op::ULess: return a < b;
    case Op::IEqual: return a == b;
    case Op::SToFloat: return std::bit_cast<uint32_t>(static_cast<float>(signedA));
    case Op::UToFloat: return std::bit_cast<uint32_t>(static_cast<float>(a));
    case Op::FloatToS: return truncateSaturated(floatA, INT32_MIN, INT32_MAX);
    case Op::FloatToU: return truncateSaturated(floatA, 0, UINT32_MAX);
    case Op::FloatBits:
    case Op::BitsToFloat: return a;
    default: return std::nullopt;
  }
}

}  // namespace fragscope::ir
