// Typed r-values, and HLSL's rules for conversions and operators.
#pragma once

#include "hlsl/types.h"
#include "ir/builder.h"

namespace fragscope::hlsl {

using ir::Builder;
using ir::Op;
using ir::Value;

// An r-value: one IR value for each scalar of `type`.
struct Operand {
  const Type* type = getInvalidType();
  std::vector<Value> scalars;
};

// Returns the value of `type` with every scalar 0.
Operand makeZero(Builder& builder, const Type* type);
// Emits the conversion of `value` between two base types. Int and Uint share a representation.
Value convertScalar(Builder& builder, Value value, BaseType from, BaseType to);

// The minimum cost of a conversion that splats, reshapes or truncates. A base type conversion costs less than 10.
inline constexpr int kShapeConversionCost = 1000;

// Returns the overload resolution cost of an implicit conversion, or nullopt if there is no such conversion.
std::optional<int> getConversionCost(const Type* from, const Type* to);
// Returns true if an explicit cast from `from` to `to` is allowed.
bool canCast(const Type* from, const Type* to);
// Emits the conversion of `operand` to `to`. `operand` must be invalid, a scalar, or at least as large as `to`.
Operand convert(Builder& builder, const Operand& operand, const Type* to);

// Returns the type to which a binary operator converts both operands: a scalar is splatted and the larger shape is
// truncated. Returns null if either type is not numeric or the shapes are incompatible.
const Type* getCommonType(const Type* a, const Type* b);

// Emits the binary operator `op` on two scalars of type `base`. Comparisons return a Bool.
Value applyOperator(Builder& builder, Symbol op, BaseType base, Value a, Value b);

// Wraps a float IR value with operator overloads that emit instructions into `builder`.
struct FloatExpr {
  Builder* builder = nullptr;
  Value value = 0;

  // Returns `constant` as a value of the same builder.
  FloatExpr operator()(float constant) const { return {builder, builder->constantFloat(constant)}; }
  FloatExpr apply(Op op) const { return {builder, builder->emit(op, value)}; }
  FloatExpr apply(Op op, FloatExpr other) const { return {builder, builder->emit(op, value, other.value)}; }
};

FloatExpr operator+(FloatExpr a, FloatExpr b);
FloatExpr operator-(FloatExpr a, FloatExpr b);
FloatExpr operator*(FloatExpr a, FloatExpr b);
FloatExpr operator/(FloatExpr a, FloatExpr b);
FloatExpr operator+(FloatExpr a, float b);
FloatExpr operator*(FloatExpr a, float b);
FloatExpr operator-(float a, FloatExpr b);
FloatExpr operator-(FloatExpr a);
// Returns a Bool IR value.
Value operator<(FloatExpr a, FloatExpr b);
FloatExpr select(Value condition, FloatExpr ifTrue, FloatExpr ifFalse);
FloatExpr saturate(FloatExpr x);
FloatExpr lerp(FloatExpr a, FloatExpr b, FloatExpr t);

using FloatVector = std::vector<FloatExpr>;

// Returns the scalars of the numeric `operand`, converted to float.
FloatVector toFloatVector(Builder& builder, const Operand& operand);
// Returns the float scalar or vector with these 1 to 4 `components`.
Operand toOperand(const FloatVector& components);
// Requires non-empty vectors of equal size.
FloatExpr dot(const FloatVector& a, const FloatVector& b);

}  // namespace fragscope::hlsl
