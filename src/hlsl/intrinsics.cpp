#include "hlsl/intrinsics.h"

#include <algorithm>
#include <cassert>
#include <numbers>

#include "core/text.h"
#include "hlsl/compiler.h"

namespace fragscope::hlsl {
namespace {

using Call = IntrinsicCall;
using std::numbers::ln2_v;
using std::numbers::log2e_v;
using std::numbers::pi_v;

// Converts the first `count` arguments to their common type, promoted to at least `minBase`. Returns that type, or null
// if there is none.
const Type* unifyArguments(Call& call, BaseType minBase, size_t count = SIZE_MAX) {
  const std::span<Operand> arguments = std::span(call.arguments).first(std::min(count, call.arguments.size()));
  const Type* type = getScalarType(minBase);
  for (const Operand& argument : arguments) {
    type = getCommonType(type, argument.type);
    if (type == nullptr) return nullptr;
  }
  for (Operand& argument : arguments) argument = convert(call.builder, argument, type);
  return type;
}

bool unifyFloatVectors(Call& call, size_t count = SIZE_MAX) {
  const Type* type = unifyArguments(call, BaseType::Float, count);
  return type != nullptr && type->rowCount == 1;
}

// One component of each argument.
struct ScalarArguments {
  Call& call;
  Builder& builder;
  BaseType base;
  Value a;
  Value b;
  Value c;

  Value apply(Symbol op, Value left, Value right) const { return applyOperator(builder, op, base, left, right); }
  Value getZero() const { return builder.emitConstant(toIrType(base), 0); }
  Value emitMinMax(bool isMax, Value left, Value right) const {
    if (base == BaseType::Float) return builder.emit(isMax ? Op::FMax : Op::FMin, left, right);
    if (base == BaseType::Int) return builder.emit(isMax ? Op::SMax : Op::SMin, left, right);
    return builder.emit(Op::Select, apply(isMax ? '>' : '<', left, right), left, right);
  }
  Value getRawBits() const { return base == BaseType::Float ? builder.emit(Op::FloatBits, a) : a; }
  Value toUint() const { return convertScalar(builder, a, base, BaseType::Uint); }
  // Compares the float's magnitude bits with those of infinity, because a GPU compiler may fold x != x to false.
  Value compareToInfinity(Symbol op) const {
    const Value magnitude = builder.emit(Op::IAnd, getRawBits(), builder.constantInt(0x7FFFFFFF));
    return applyOperator(builder, op, BaseType::Int, magnitude, builder.constantInt(0x7F800000));
  }
};

// Exactly one of the three functions is set. `emitFloat` and `emitScalar` are applied component-wise.
struct Intrinsic {
  std::string_view name;
  std::string_view parameters;
  FloatExpr (*emitFloat)(FloatExpr, FloatExpr, FloatExpr) = nullptr;
  Value (*emitScalar)(const ScalarArguments&) = nullptr;
  Operand (*emitVector)(Call&) = nullptr;
  // For `emitScalar`: the minimum base type of the arguments, and the result's base type if it differs from theirs.
  BaseType minBase = BaseType::Float;
  std::optional<BaseType> resultBase;
};

constexpr Intrinsic makeFloatIntrinsic(std::string_view name, std::string_view parameters,
                                       FloatExpr (*function)(FloatExpr, FloatExpr, FloatExpr)) {
  return {name, parameters, function};
}
constexpr Intrinsic makeScalarIntrinsic(std::string_view name, std::string_view parameters, BaseType minBase,
                                        std::optional<BaseType> resultBase, Value (*function)(const ScalarArguments&)) {
  return {name, parameters, nullptr, function, nullptr, minBase, resultBase};
}
constexpr Intrinsic makeVectorIntrinsic(std::string_view name, std::string_view parameters,
                                        Operand (*function)(Call&)) {
  return {name, parameters, nullptr, nullptr, function};
}

template <Op kOp>
FloatExpr emitUnaryOp(FloatExpr x, FloatExpr, FloatExpr) {
  return x.apply(kOp);
}

template <Op kOp>
Value emitScalarDerivative(const ScalarArguments& s) {
  return s.call.emitDerivative(kOp, {&s.builder, s.a}).value;
}

Value emitFwidth(const ScalarArguments& s) {
  const FloatExpr x{&s.builder, s.a};
  const FloatExpr absDdx = s.call.emitDerivative(Op::Ddx, x).apply(Op::FAbs);
  return (absDdx + s.call.emitDerivative(Op::Ddy, x).apply(Op::FAbs)).value;
}

Value emitAbs(const ScalarArguments& s) {
  if (s.base == BaseType::Float) return s.builder.emit(Op::FAbs, s.a);
  return s.base == BaseType::Uint ? s.a : s.emitMinMax(true, s.a, s.apply('-', s.getZero(), s.a));
}

Value emitSign(const ScalarArguments& s) {
  const Value positive = convertScalar(s.builder, s.apply('>', s.a, s.getZero()), BaseType::Bool, BaseType::Int);
  return s.builder.emit(Op::Select, s.apply('<', s.a, s.getZero()), s.builder.constantInt(UINT32_MAX), positive);
}

Value emitFirstBitHigh(const ScalarArguments& s) {
  const Value x = s.toUint();
  // For a negative int, the result is the index of the highest clear bit.
  const Value signMask = s.builder.emit(Op::SShr, x, s.builder.constantInt(31));
  return emitHighestBitIndex(s.builder, s.base == BaseType::Int ? s.builder.emit(Op::IXor, x, signMask) : x);
}

// In two's complement, x & -x isolates the lowest set bit.
Value emitFirstBitLow(const ScalarArguments& s) {
  const Value x = s.toUint();
  return emitHighestBitIndex(s.builder,
                             s.builder.emit(Op::IAnd, x, s.builder.emit(Op::ISub, s.builder.constantInt(0), x)));
}

// e^x = 2^(x * log2(e)).
FloatExpr emitExp(FloatExpr x) { return (x * log2e_v<float>).apply(Op::Exp2); }

// The cubic Hermite polynomial 3t^2 - 2t^3, whose slope is 0 at t = 0 and t = 1.
FloatExpr emitSmoothstep(FloatExpr edge0, FloatExpr edge1, FloatExpr x) {
  const FloatExpr t = saturate((x - edge0) / (edge1 - edge0));
  return t * t * (3 - t * 2);
}

// tanh(|x|) = (1 - e^(-2|x|)) / (1 + e^(-2|x|)). The exponent is never positive, so the exponential cannot overflow.
FloatExpr emitTanh(FloatExpr x, FloatExpr, FloatExpr) {
  const FloatExpr decay = emitExp(x.apply(Op::FAbs) * -2);
  const FloatExpr magnitude = (1 - decay) / (decay + 1);
  return select(x < x(0), -magnitude, magnitude);
}

// Returns a * x + b * y.
Operand emitLinearCombination(const FloatVector& a, FloatExpr x, const FloatVector& b, FloatExpr y) {
  FloatVector sum;
  for (size_t i = 0; i < a.size(); ++i) sum.push_back(a[i] * x + b[i] * y);
  return toOperand(sum);
}

Operand emitScale(const FloatVector& a, FloatExpr factor) { return emitLinearCombination(a, factor, a, factor(0)); }

Operand emitNorm(const FloatVector& x) {
  return toOperand({x.size() == 1 ? x[0].apply(Op::FAbs) : dot(x, x).apply(Op::Sqrt)});
}

Operand emitLength(Call& call) { return unifyFloatVectors(call) ? emitNorm(call.getFloatArgument(0)) : Operand{}; }

Operand emitDistance(Call& call) {
  if (!unifyFloatVectors(call)) return {};
  const FloatVector a = call.getFloatArgument(0);
  return emitNorm(toFloatVector(call.builder, emitLinearCombination(a, a[0](1), call.getFloatArgument(1), a[0](-1))));
}

Operand emitNormalize(Call& call) {
  if (!unifyFloatVectors(call)) return {};
  const FloatVector x = call.getFloatArgument(0);
  return emitScale(x, dot(x, x).apply(Op::Rsqrt));
}

Operand emitCross(Call& call) {
  const Type* type = getVectorType(BaseType::Float, 3);
  for (Operand& argument : call.arguments) {
    if (!getConversionCost(argument.type, type)) return {};
    argument = convert(call.builder, argument, type);
  }
  const FloatVector a = call.getFloatArgument(0);
  const FloatVector b = call.getFloatArgument(1);
  return toOperand({a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]});
}

// I - 2 * dot(I, N) * N.
Operand emitReflect(Call& call) {
  if (!unifyFloatVectors(call)) return {};
  const FloatVector incident = call.getFloatArgument(0);
  const FloatVector normal = call.getFloatArgument(1);
  return emitLinearCombination(incident, normal[0](1), normal, dot(incident, normal) * -2);
}

// By Snell's law, the refracted angle has cos^2 = k = 1 - eta^2 * (1 - dot(I, N)^2). The result is
// eta * I - (eta * dot(I, N) + sqrt(k)) * N, or the zero vector on total internal reflection (k < 0).
Operand emitRefract(Call& call) {
  if (!unifyFloatVectors(call, 2) || !call.arguments[2].type->isNumeric()) return {};
  const FloatVector incident = call.getFloatArgument(0);
  const FloatVector normal = call.getFloatArgument(1);
  const FloatExpr eta = call.getFloatArgument(2)[0];
  const FloatExpr cosine = dot(incident, normal);
  const FloatExpr discriminant = 1 - eta * eta * (1 - cosine * cosine);
  const Value isTotalReflection = discriminant < eta(0);
  const FloatExpr normalScale = -(eta * cosine + discriminant.apply(Op::Sqrt));
  return emitLinearCombination(incident, select(isTotalReflection, eta(0), eta), normal,
                               select(isTotalReflection, eta(0), normalScale));
}

// faceforward(N, I, Ng) is N if dot(I, Ng) < 0, and otherwise -N.
Operand emitFaceForward(Call& call) {
  if (!unifyFloatVectors(call)) return {};
  const FloatExpr facing = dot(call.getFloatArgument(1), call.getFloatArgument(2));
  return emitScale(call.getFloatArgument(0), select(facing < facing(0), facing(1), facing(-1)));
}

// The Blinn-Phong coefficients (ambient, diffuse, specular, 1). The specular term is 0 if nDotL or nDotH is negative.
Operand emitLit(Call& call) {
  if (!unifyFloatVectors(call)) return {};
  const FloatExpr nDotL = call.getFloatArgument(0)[0];
  const FloatExpr nDotH = call.getFloatArgument(1)[0];
  const FloatExpr zero = nDotH(0);
  const FloatExpr specular =
      select(nDotL.apply(Op::FMin, nDotH) < zero, zero, emitPow(nDotH, call.getFloatArgument(2)[0]));
  return toOperand({nDotH(1), zero.apply(Op::FMax, nDotL), specular, nDotH(1)});
}

// Combines a = (_, d^2, d^2, _) and b = (_, 1/d, _, 1/d) into the attenuation vector (1, d, d^2, 1/d).
Operand emitDst(Call& call) {
  if (!unifyFloatVectors(call) || call.arguments[0].type->scalarCount != 4) return {};
  const FloatVector a = call.getFloatArgument(0);
  const FloatVector b = call.getFloatArgument(1);
  return toOperand({a[0](1), a[1] * b[1], a[2], b[3]});
}

// A vector is a row on the left and a column on the right. If the inner dimensions differ, the larger is truncated.
Operand emitMul(Call& call) {
  const Type* left = call.arguments[0].type;
  const Type* right = call.arguments[1].type;
  if (!left->isNumeric() || !right->isNumeric()) return {};
  const BaseType base = std::max({left->base, right->base, BaseType::Int});
  const Operand a = convert(call.builder, call.arguments[0], replaceBaseType(left, base));
  const Operand b = convert(call.builder, call.arguments[1], replaceBaseType(right, base));
  const auto apply = [&](Symbol op, Value x, Value y) { return applyOperator(call.builder, op, base, x, y); };
  if (left->kind == TypeKind::Scalar || right->kind == TypeKind::Scalar) {
    Operand product = left->kind == TypeKind::Scalar ? b : a;
    for (Value& scalar : product.scalars)
      scalar = apply('*', scalar, (left->kind == TypeKind::Scalar ? a : b).scalars[0]);
    return product;
  }
  const bool rightIsVector = right->kind == TypeKind::Vector;
  const uint32_t columnCount = rightIsVector ? 1 : right->columnCount;
  const uint32_t innerSize = std::min(left->columnCount, rightIsVector ? right->columnCount : right->rowCount);
  Operand product{left->kind == TypeKind::Matrix && !rightIsVector ? getMatrixType(base, left->rowCount, columnCount)
                                                                   : getVectorType(base, left->rowCount * columnCount)};
  for (uint32_t i = 0; i < product.type->scalarCount; ++i) {
    Value sum = call.builder.emitConstant(toIrType(base), 0);
    for (uint32_t k = 0; k < innerSize; ++k) {
      sum = apply(
          '+', sum,
          apply('*', a.scalars[i / columnCount * left->columnCount + k], b.scalars[k * columnCount + i % columnCount]));
    }
    product.scalars.push_back(sum);
  }
  return product;
}

Operand emitDot(Call& call) {
  const Type* type = unifyArguments(call, BaseType::Int);
  return type != nullptr && type->kind != TypeKind::Matrix ? emitMul(call) : Operand{};
}

Operand emitTranspose(Call& call) {
  const Operand& matrix = call.arguments[0];
  const Type* type = matrix.type;
  if (type->kind != TypeKind::Matrix) return {};
  Operand result{getMatrixType(type->base, type->columnCount, type->rowCount)};
  for (uint32_t i = 0; i < type->scalarCount; ++i) {
    result.scalars.push_back(matrix.scalars[i % type->rowCount * type->columnCount + i / type->rowCount]);
  }
  return result;
}

Operand emitMatrixDeterminant(Call& call) {
  const Type* type = call.arguments[0].type;
  if (type->kind != TypeKind::Matrix || type->rowCount != type->columnCount) return {};
  return toOperand({emitDeterminant(call.getFloatArgument(0), type->rowCount)});
}

template <Op kReductionOp>
Operand emitReduction(Call& call) {
  const Operand& x = call.arguments[0];
  if (!x.type->isNumeric()) return {};
  Value result = call.builder.constantBool(kReductionOp == Op::And);
  for (const Value scalar : x.scalars) {
    result = call.builder.emit(kReductionOp, result, convertScalar(call.builder, scalar, x.type->base, BaseType::Bool));
  }
  return {getScalarType(BaseType::Bool), {result}};
}

Operand emitClip(Call& call) {
  if (!call.arguments[0].type->isNumeric()) return {};
  Value isNegative = call.builder.constantBool(false);
  for (const FloatExpr x : call.getFloatArgument(0)) isNegative = call.builder.emit(Op::Or, isNegative, x < x(0));
  call.builder.emitDiscardIf(isNegative);
  return {getVoidType()};
}

// Applies `emitComponent` to each component of argument 0. The second result goes to the last argument. The first is
// returned (modf, frexp), or goes to argument 1 if there are three arguments (sincos).
Operand emitWithTwoResults(Call& call, void (*emitComponent)(FloatExpr x, FloatExpr& first, FloatExpr& second)) {
  const Type* type = unifyArguments(call, BaseType::Float, 1);
  if (type == nullptr) return {};
  Operand firstResult{type};
  Operand secondResult{type};
  for (const FloatExpr x : call.getFloatArgument(0)) {
    FloatExpr first;
    FloatExpr second;
    emitComponent(x, first, second);
    firstResult.scalars.push_back(first.value);
    secondResult.scalars.push_back(second.value);
  }
  call.firstOutputIndex = 1;
  call.arguments.back() = secondResult;
  if (call.arguments.size() == 2) return firstResult;
  call.arguments[1] = firstResult;
  return {getVoidType()};
}

void emitSincos(FloatExpr x, FloatExpr& sine, FloatExpr& cosine) {
  sine = x.apply(Op::Sin);
  cosine = x.apply(Op::Cos);
}

void emitModf(FloatExpr x, FloatExpr& fraction, FloatExpr& integerPart) {
  integerPart = x.apply(Op::Trunc);
  fraction = x - integerPart;
}

// A normal float is 1.f * 2^(e - 127) = (1.f / 2) * 2^(e - 126). Replacing its exponent field with 126 (0x3F000000)
// gives the mantissa 1.f / 2, with the sign of `x` and a magnitude in [0.5, 1). Subnormals are not normalized.
void emitFrexp(FloatExpr x, FloatExpr& mantissa, FloatExpr& exponent) {
  Builder& builder = *x.builder;
  const Value bits = builder.emit(Op::FloatBits, x.value);
  const auto maskBits = [&](uint32_t mask) { return builder.emit(Op::IAnd, bits, builder.constantInt(mask)); };
  const Value isZero = x.apply(Op::FEqual, x(0)).value;
  const Value scaledBits = builder.emit(Op::IOr, maskBits(0x807FFFFF), builder.constantInt(0x3F000000));
  const FloatExpr biasedExponent = FloatExpr{&builder, builder.emit(Op::SToFloat, maskBits(0x7F800000))} * 0x1p-23F;
  mantissa = select(isZero, x, {&builder, builder.emit(Op::BitsToFloat, scaledBits)});
  exponent = select(isZero, x, biasedExponent + -126);
}

constexpr std::nullopt_t kArgumentBase = std::nullopt;

constexpr Intrinsic kIntrinsics[] = {
    makeFloatIntrinsic("acos", "x", [](FloatExpr x, FloatExpr, FloatExpr) { return emitAcos(x); }),
    makeFloatIntrinsic("asin", "x", [](FloatExpr x, FloatExpr, FloatExpr) { return pi_v<float> / 2 - emitAcos(x); }),
    makeFloatIntrinsic("atan", "x", [](FloatExpr x, FloatExpr, FloatExpr) { return emitAtan2(x, x(1)); }),
    makeFloatIntrinsic("atan2", "y, x", [](FloatExpr y, FloatExpr x, FloatExpr) { return emitAtan2(y, x); }),
    makeFloatIntrinsic("ceil", "x", emitUnaryOp<Op::Ceil>),
    makeFloatIntrinsic("cos", "x", emitUnaryOp<Op::Cos>),
    makeFloatIntrinsic("cosh", "x",
                       [](FloatExpr x, FloatExpr, FloatExpr) { return (emitExp(x) + emitExp(-x)) * 0.5F; }),
    makeFloatIntrinsic("degrees", "x", [](FloatExpr x, FloatExpr, FloatExpr) { return x * (180 / pi_v<float>); }),
    makeFloatIntrinsic("exp", "x", [](FloatExpr x, FloatExpr, FloatExpr) { return emitExp(x); }),
    makeFloatIntrinsic("exp2", "x", emitUnaryOp<Op::Exp2>),
    makeFloatIntrinsic("floor", "x", emitUnaryOp<Op::Floor>),
    makeFloatIntrinsic("frac", "x", [](FloatExpr x, FloatExpr, FloatExpr) { return x - x.apply(Op::Floor); }),
    makeFloatIntrinsic("ldexp", "x, exponent",
                       [](FloatExpr x, FloatExpr exponent, FloatExpr) { return x * exponent.apply(Op::Exp2); }),
    makeFloatIntrinsic("lerp", "a, b, t", lerp),
    makeFloatIntrinsic("log", "x", [](FloatExpr x, FloatExpr, FloatExpr) { return x.apply(Op::Log2) * ln2_v<float>; }),
    makeFloatIntrinsic("log10", "x", [](FloatExpr x, FloatExpr, FloatExpr) { return x.apply(Op::Log2) * 0.30103F; }),
    makeFloatIntrinsic("log2", "x", emitUnaryOp<Op::Log2>),
    makeFloatIntrinsic("pow", "x, y", [](FloatExpr x, FloatExpr y, FloatExpr) { return emitPow(x, y); }),
    makeFloatIntrinsic("radians", "x", [](FloatExpr x, FloatExpr, FloatExpr) { return x * (pi_v<float> / 180); }),
    makeFloatIntrinsic("rcp", "x", [](FloatExpr x, FloatExpr, FloatExpr) { return x(1) / x; }),
    makeFloatIntrinsic("round", "x", emitUnaryOp<Op::Round>),
    makeFloatIntrinsic("rsqrt", "x", emitUnaryOp<Op::Rsqrt>),
    makeFloatIntrinsic("saturate", "x", [](FloatExpr x, FloatExpr, FloatExpr) { return saturate(x); }),
    makeFloatIntrinsic("sin", "x", emitUnaryOp<Op::Sin>),
    makeFloatIntrinsic("sinh", "x",
                       [](FloatExpr x, FloatExpr, FloatExpr) { return (emitExp(x) - emitExp(-x)) * 0.5F; }),
    makeFloatIntrinsic("smoothstep", "min, max, x", emitSmoothstep),
    makeFloatIntrinsic("sqrt", "x", emitUnaryOp<Op::Sqrt>),
    makeFloatIntrinsic(
        "step", "edge, x",
        [](FloatExpr edge, FloatExpr x, FloatExpr) { return select(edge.apply(Op::FLessEqual, x).value, x(1), x(0)); }),
    makeFloatIntrinsic("tan", "x",
                       [](FloatExpr x, FloatExpr, FloatExpr) { return x.apply(Op::Sin) / x.apply(Op::Cos); }),
    makeFloatIntrinsic("tanh", "x", emitTanh),
    makeFloatIntrinsic("trunc", "x", emitUnaryOp<Op::Trunc>),

    makeScalarIntrinsic("abs", "x", BaseType::Int, kArgumentBase, emitAbs),
    makeScalarIntrinsic("asfloat", "x", BaseType::Int, BaseType::Float,
                        [](const ScalarArguments& s) {
                          return s.base == BaseType::Float ? s.a : s.builder.emit(Op::BitsToFloat, s.a);
                        }),
    makeScalarIntrinsic("asint", "x", BaseType::Int, BaseType::Int,
                        [](const ScalarArguments& s) { return s.getRawBits(); }),
    makeScalarIntrinsic("asuint", "x", BaseType::Int, BaseType::Uint,
                        [](const ScalarArguments& s) { return s.getRawBits(); }),
    makeScalarIntrinsic(
        "clamp", "x, min, max", BaseType::Int, kArgumentBase,
        [](const ScalarArguments& s) { return s.emitMinMax(false, s.c, s.emitMinMax(true, s.b, s.a)); }),
    makeScalarIntrinsic("countbits", "x", BaseType::Uint, BaseType::Uint,
                        [](const ScalarArguments& s) { return emitPopCount(s.builder, s.toUint()); }),
    makeScalarIntrinsic("ddx", "x", BaseType::Float, kArgumentBase, emitScalarDerivative<Op::Ddx>),
    makeScalarIntrinsic("ddx_coarse", "x", BaseType::Float, kArgumentBase, emitScalarDerivative<Op::Ddx>),
    makeScalarIntrinsic("ddx_fine", "x", BaseType::Float, kArgumentBase, emitScalarDerivative<Op::Ddx>),
    makeScalarIntrinsic("ddy", "x", BaseType::Float, kArgumentBase, emitScalarDerivative<Op::Ddy>),
    makeScalarIntrinsic("ddy_coarse", "x", BaseType::Float, kArgumentBase, emitScalarDerivative<Op::Ddy>),
    makeScalarIntrinsic("ddy_fine", "x", BaseType::Float, kArgumentBase, emitScalarDerivative<Op::Ddy>),
    makeScalarIntrinsic("f16tof32", "x", BaseType::Uint, BaseType::Float,
                        [](const ScalarArguments& s) { return emitHalfToFloat(s.builder, s.toUint()); }),
    makeScalarIntrinsic("f32tof16", "x", BaseType::Float, BaseType::Uint,
                        [](const ScalarArguments& s) { return emitFloatToHalf(s.builder, s.a); }),
    makeScalarIntrinsic("firstbithigh", "x", BaseType::Int, BaseType::Int, emitFirstBitHigh),
    makeScalarIntrinsic("firstbitlow", "x", BaseType::Int, BaseType::Int, emitFirstBitLow),
    makeScalarIntrinsic("fmod", "x, y", BaseType::Float, kArgumentBase,
                        [](const ScalarArguments& s) { return s.apply('%', s.a, s.b); }),
    makeScalarIntrinsic("fwidth", "x", BaseType::Float, kArgumentBase, emitFwidth),
    makeScalarIntrinsic("isfinite", "x", BaseType::Float, BaseType::Bool,
                        [](const ScalarArguments& s) { return s.compareToInfinity('<'); }),
    makeScalarIntrinsic("isinf", "x", BaseType::Float, BaseType::Bool,
                        [](const ScalarArguments& s) { return s.compareToInfinity(kEqual); }),
    makeScalarIntrinsic("isnan", "x", BaseType::Float, BaseType::Bool,
                        [](const ScalarArguments& s) { return s.compareToInfinity('>'); }),
    makeScalarIntrinsic("mad", "a, b, c", BaseType::Int, kArgumentBase,
                        [](const ScalarArguments& s) { return s.apply('+', s.apply('*', s.a, s.b), s.c); }),
    makeScalarIntrinsic("max", "a, b", BaseType::Int, kArgumentBase,
                        [](const ScalarArguments& s) { return s.emitMinMax(true, s.a, s.b); }),
    makeScalarIntrinsic("min", "a, b", BaseType::Int, kArgumentBase,
                        [](const ScalarArguments& s) { return s.emitMinMax(false, s.a, s.b); }),
    makeScalarIntrinsic("reversebits", "x", BaseType::Uint, BaseType::Uint,
                        [](const ScalarArguments& s) { return emitBitReverse(s.builder, s.toUint()); }),
    makeScalarIntrinsic("sign", "x", BaseType::Int, BaseType::Int, emitSign),

    makeVectorIntrinsic("all", "x", emitReduction<Op::And>),
    makeVectorIntrinsic("any", "x", emitReduction<Op::Or>),
    makeVectorIntrinsic("clip", "x", emitClip),
    makeVectorIntrinsic("cross", "float3 a, float3 b", emitCross),
    makeVectorIntrinsic("determinant", "squareMatrix", emitMatrixDeterminant),
    makeVectorIntrinsic("distance", "a, b", emitDistance),
    makeVectorIntrinsic("dot", "a, b", emitDot),
    makeVectorIntrinsic("dst", "float4 a, float4 b", emitDst),
    makeVectorIntrinsic("faceforward", "normal, incident, geometricNormal", emitFaceForward),
    makeVectorIntrinsic("frexp", "x, out exponent", [](Call& call) { return emitWithTwoResults(call, emitFrexp); }),
    makeVectorIntrinsic("length", "x", emitLength),
    makeVectorIntrinsic("lit", "nDotL, nDotH, shininess", emitLit),
    makeVectorIntrinsic("modf", "x, out integerPart", [](Call& call) { return emitWithTwoResults(call, emitModf); }),
    makeVectorIntrinsic("mul", "a, b", emitMul),
    makeVectorIntrinsic("normalize", "x", emitNormalize),
    makeVectorIntrinsic("reflect", "incident, normal", emitReflect),
    makeVectorIntrinsic("refract", "incident, normal, eta", emitRefract),
    makeVectorIntrinsic("sincos", "x, out sine, out cosine",
                        [](Call& call) { return emitWithTwoResults(call, emitSincos); }),
    makeVectorIntrinsic("transpose", "matrix", emitTranspose),
};

const Intrinsic* findIntrinsic(std::string_view name) {
  const Intrinsic* match = std::ranges::find(kIntrinsics, name, &Intrinsic::name);
  return match == std::end(kIntrinsics) ? nullptr : match;
}

Operand emitComponentWise(const Intrinsic& intrinsic, Call& call) {
  assert(call.arguments.size() <= 3 && "a component-wise intrinsic has at most 3 parameters");
  const Type* type = unifyArguments(call, intrinsic.minBase);
  if (type == nullptr) return {};
  Builder* builder = &call.builder;
  Operand result{replaceBaseType(type, intrinsic.resultBase.value_or(type->base)),
                 std::vector<Value>(type->scalarCount)};
  for (uint32_t i = 0; i < type->scalarCount; ++i) {
    std::array<Value, 3> components{};
    for (size_t k = 0; k < call.arguments.size(); ++k) components[k] = call.arguments[k].scalars[i];
    const auto [a, b, c] = components;
    result.scalars[i] = intrinsic.emitFloat != nullptr
                            ? intrinsic.emitFloat({builder, a}, {builder, b}, {builder, c}).value
                            : intrinsic.emitScalar({call, *builder, type->base, a, b, c});
  }
  return result;
}

}  // namespace

FloatExpr IntrinsicCall::emitDerivative(Op op, FloatExpr x) {
  usedDerivativesInVertex |= isVertex;
  return isVertex ? x(0) : x.apply(op);
}

bool isIntrinsic(std::string_view name) {
  return findIntrinsic(name) != nullptr || !getSamplingSignature(name).empty();
}

std::string getIntrinsicSignature(std::string_view name) {
  const Intrinsic* intrinsic = findIntrinsic(name);
  return intrinsic != nullptr ? formatMessage("{}({})", {name, intrinsic->parameters}) : getSamplingSignature(name);
}

std::vector<std::string_view> getIntrinsicNames() {
  std::vector<std::string_view> names;
  for (const Intrinsic& intrinsic : kIntrinsics) names.push_back(intrinsic.name);
  names.insert(names.end(), {"tex2D", "tex2Dlod", "tex2Dproj", "tex2Dbias", "tex3D", "texCUBE", "texCUBElod"});
  return names;
}

Operand emitIntrinsic(std::string_view name, IntrinsicCall& call) {
  const Intrinsic* intrinsic = findIntrinsic(name);
  if (intrinsic == nullptr) return emitSamplingIntrinsic(name, call);
  if (call.arguments.size() != static_cast<size_t>(std::ranges::count(intrinsic->parameters, ',') + 1)) return {};
  return intrinsic->emitVector != nullptr ? intrinsic->emitVector(call) : emitComponentWise(*intrinsic, call);
}

}  // namespace fragscope::hlsl
