#include "hlsl/values.h"

#include <algorithm>
#include <cassert>

namespace fragscope::hlsl {
namespace {

std::optional<int> getNumericConversionCost(const Type* from, const Type* to) {
  // A promotion costs its rank difference (1 to 3), and a demotion 4 more (5 to 7).
  const int rankDifference = static_cast<int>(to->base) - static_cast<int>(from->base);
  const int baseCost = rankDifference >= 0 ? rankDifference : 4 - rankDifference;
  if (from->rowCount == to->rowCount && from->columnCount == to->columnCount) return baseCost;
  if (from->scalarCount == 1) return kShapeConversionCost + baseCost;
  if (from->scalarCount == to->scalarCount && from->kind != to->kind) return kShapeConversionCost + baseCost;
  const bool fitsWithin = to->rowCount <= from->rowCount && to->columnCount <= from->columnCount;
  if (to->scalarCount != 1 && (from->kind != to->kind || !fitsWithin)) return std::nullopt;
  return 2 * kShapeConversionCost + 10 * static_cast<int>(from->scalarCount - to->scalarCount) + baseCost;
}

bool derivesFrom(const Type* type, const Type* ancestor) {
  while (type != nullptr && type != ancestor) type = type->parent;
  return type != nullptr;
}

// Emits truncating division or its remainder. A signed quotient is |a| / |b|, negated if the signs differ.
// As in Direct3D, division by zero yields 0xFFFFFFFF.
Value emitIntegerDivision(Builder& builder, bool isRemainder, bool isSigned, Value a, Value b) {
  const Value zero = builder.constantInt(0);
  const auto negate = [&](Value x) { return builder.emit(Op::ISub, zero, x); };
  const auto emitAbs = [&](Value x) { return isSigned ? builder.emit(Op::SMax, x, negate(x)) : x; };
  const Value isDivisorZero = builder.emit(Op::IEqual, b, zero);
  const Value dividend = emitAbs(a);
  Value result =
      builder.emit(Op::UDiv, dividend, builder.emit(Op::Select, isDivisorZero, builder.constantInt(1), emitAbs(b)));
  if (isSigned) {
    const Value signsDiffer = builder.emit(Op::SLess, builder.emit(Op::IXor, a, b), zero);
    result = builder.emit(Op::Select, signsDiffer, negate(result), result);
  }
  if (isRemainder) result = builder.emit(Op::ISub, a, builder.emit(Op::IMul, result, b));
  return builder.emit(Op::Select, isDivisorZero, builder.constantInt(UINT32_MAX), result);
}

Value applyFloatOperator(Builder& builder, Symbol op, Value a, Value b) {
  switch (op) {
    case '+': return builder.emit(Op::FAdd, a, b);
    case '-': return builder.emit(Op::FSub, a, b);
    case '*': return builder.emit(Op::FMul, a, b);
    case '/': return builder.emit(Op::FDiv, a, b);
    case '<': return builder.emit(Op::FLess, a, b);
    case kLessEqual: return builder.emit(Op::FLessEqual, a, b);
    case kEqual: return builder.emit(Op::FEqual, a, b);
    case kNotEqual: return builder.emit(Op::FNotEqual, a, b);
    default:  // The remainder has the sign of a.
      const FloatExpr x{&builder, a};
      const FloatExpr y{&builder, b};
      return (x - y * (x / y).apply(Op::Trunc)).value;
  }
}

Value applyIntegerOperator(Builder& builder, Symbol op, bool isSigned, Value a, Value b) {
  const Op less = isSigned ? Op::SLess : Op::ULess;
  switch (op) {
    case '+': return builder.emit(Op::IAdd, a, b);
    case '-': return builder.emit(Op::ISub, a, b);
    case '*': return builder.emit(Op::IMul, a, b);
    case '&': return builder.emit(Op::IAnd, a, b);
    case '|': return builder.emit(Op::IOr, a, b);
    case '^': return builder.emit(Op::IXor, a, b);
    case '<': return builder.emit(less, a, b);
    case kLessEqual: return builder.emit(Op::Not, builder.emit(less, b, a));
    case kEqual: return builder.emit(Op::IEqual, a, b);
    case kNotEqual: return builder.emit(Op::Not, builder.emit(Op::IEqual, a, b));
    case kShiftLeft:
    case kShiftRight: {
      const Op shift = op == kShiftLeft ? Op::Shl : isSigned ? Op::SShr : Op::UShr;
      return builder.emit(shift, a, builder.emit(Op::IAnd, b, builder.constantInt(31)));
    }
    default: return emitIntegerDivision(builder, op == '%', isSigned, a, b);
  }
}

}  // namespace

Operand makeZero(Builder& builder, const Type* type) {
  Operand zero{type, std::vector<Value>(type->scalarCount)};
  for (uint32_t i = 0; i < type->scalarCount; ++i)
    zero.scalars[i] = builder.emitConstant(toIrType(type->getScalarBase(i)), 0);
  return zero;
}

Value convertScalar(Builder& builder, Value value, BaseType from, BaseType to) {
  if (toIrType(from) == toIrType(to)) return value;
  const Value zero = builder.emitConstant(toIrType(to == BaseType::Bool ? from : to), 0);
  if (to == BaseType::Bool) return applyOperator(builder, kNotEqual, from, value, zero);
  if (from == BaseType::Bool) {
    return builder.emit(Op::Select, value, to == BaseType::Float ? builder.constantFloat(1) : builder.constantInt(1),
                        zero);
  }
  if (to == BaseType::Float) return builder.emit(from == BaseType::Uint ? Op::UToFloat : Op::SToFloat, value);
  return builder.emit(to == BaseType::Uint ? Op::FloatToU : Op::FloatToS, value);
}

std::optional<int> getConversionCost(const Type* from, const Type* to) {
  if (from == to || from->isInvalid() || to->isInvalid()) return 0;
  if (from->isNumeric() && to->isNumeric()) return getNumericConversionCost(from, to);
  if (from->kind == TypeKind::Array && to->kind == TypeKind::Array) {
    const bool hasSameLayout = from->length == to->length && from->scalarCount == to->scalarCount;
    return hasSameLayout ? getConversionCost(from->elementType, to->elementType) : std::nullopt;
  }
  if (from->isObject() && to->isObject()) {
    // Direct3D 9's untyped `sampler` is Direct3D 11's SamplerState.
    if (from->kind != to->kind) return !from->dimension && !to->dimension ? std::optional(2) : std::nullopt;
    return from->dimension == to->dimension || !from->dimension || !to->dimension ? std::optional(1) : std::nullopt;
  }
  return derivesFrom(from, to) ? std::optional(1) : std::nullopt;
}

bool canCast(const Type* from, const Type* to) {
  if (getConversionCost(from, to) || to == getVoidType()) return true;
  if (from->kind > TypeKind::Struct || to->kind > TypeKind::Struct || (from->isNumeric() && to->isNumeric()))
    return false;
  return from->scalarCount == 1 || from->scalarCount >= to->scalarCount;
}

Operand convert(Builder& builder, const Operand& operand, const Type* to) {
  const Type* from = operand.type;
  if (from == to) return operand;
  if (from->scalarCount == 0) return makeZero(builder, to);
  const bool truncatesMatrix = from->kind == TypeKind::Matrix && to->kind == TypeKind::Matrix;
  Operand result{to, std::vector<Value>(to->scalarCount)};
  for (uint32_t i = 0; i < to->scalarCount; ++i) {
    const uint32_t source = from->scalarCount == 1 ? 0
                            : truncatesMatrix      ? i / to->columnCount * from->columnCount + i % to->columnCount
                                                   : i;
    assert(source < operand.scalars.size() && "a conversion may splat or truncate, but not extend");
    result.scalars[i] =
        convertScalar(builder, operand.scalars[source], from->getScalarBase(source), to->getScalarBase(i));
  }
  return result;
}

const Type* getCommonType(const Type* a, const Type* b) {
  if (!a->isNumeric() || !b->isNumeric()) return nullptr;
  const BaseType base = std::max(a->base, b->base);
  if (a->scalarCount == 1 || b->scalarCount == 1) return replaceBaseType(b->scalarCount == 1 ? a : b, base);
  if (a->kind != b->kind) return a->scalarCount == b->scalarCount ? replaceBaseType(a, base) : nullptr;
  const uint32_t columns = std::min(a->columnCount, b->columnCount);
  return a->kind == TypeKind::Matrix ? getMatrixType(base, std::min(a->rowCount, b->rowCount), columns)
                                     : getVectorType(base, columns);
}

Value applyOperator(Builder& builder, Symbol op, BaseType base, Value a, Value b) {
  if (op == '>' || op == kGreaterEqual) return applyOperator(builder, op == '>' ? Symbol{'<'} : kLessEqual, base, b, a);
  assert((base == BaseType::Bool) == (op == kLogicalAnd || op == kLogicalOr) &&
         "only logical operators take Bool operands");
  if (base == BaseType::Bool) return builder.emit(op == kLogicalAnd ? Op::And : Op::Or, a, b);
  return base == BaseType::Float ? applyFloatOperator(builder, op, a, b)
                                 : applyIntegerOperator(builder, op, base == BaseType::Int, a, b);
}

FloatExpr operator+(FloatExpr a, FloatExpr b) { return a.apply(Op::FAdd, b); }
FloatExpr operator-(FloatExpr a, FloatExpr b) { return a.apply(Op::FSub, b); }
FloatExpr operator*(FloatExpr a, FloatExpr b) { return a.apply(Op::FMul, b); }
FloatExpr operator/(FloatExpr a, FloatExpr b) { return a.apply(Op::FDiv, b); }
FloatExpr operator+(FloatExpr a, float b) { return a + a(b); }
FloatExpr operator*(FloatExpr a, float b) { return a * a(b); }
FloatExpr operator-(float a, FloatExpr b) { return b(a) - b; }
FloatExpr operator-(FloatExpr a) { return a.apply(Op::FNeg); }
Value operator<(FloatExpr a, FloatExpr b) { return a.apply(Op::FLess, b).value; }

FloatExpr select(Value condition, FloatExpr ifTrue, FloatExpr ifFalse) {
  return {ifTrue.builder, ifTrue.builder->emit(Op::Select, condition, ifTrue.value, ifFalse.value)};
}

FloatExpr saturate(FloatExpr x) { return x(1).apply(Op::FMin, x(0).apply(Op::FMax, x)); }

FloatExpr lerp(FloatExpr a, FloatExpr b, FloatExpr t) { return a + t * (b - a); }

FloatVector toFloatVector(Builder& builder, const Operand& operand) {
  FloatVector components;
  components.reserve(operand.scalars.size());
  for (const Value scalar : operand.scalars) {
    components.push_back({&builder, convertScalar(builder, scalar, operand.type->base, BaseType::Float)});
  }
  return components;
}

Operand toOperand(const FloatVector& components) {
  Operand vector{getVectorType(BaseType::Float, components.size())};
  for (const FloatExpr component : components) vector.scalars.push_back(component.value);
  return vector;
}

FloatExpr dot(const FloatVector& a, const FloatVector& b) {
  assert(!a.empty() && a.size() == b.size() && "the operands have been converted to a common type");
  FloatExpr sum = a[0] * b[0];
  for (size_t i = 1; i < a.size(); ++i) sum = sum + a[i] * b[i];
  return sum;
}

}  // namespace fragscope::hlsl
