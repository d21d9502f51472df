// Lowers HLSL's intrinsic functions and texture methods to IR.
#pragma once

#include "hlsl/resources.h"
#include "hlsl/values.h"

namespace fragscope::hlsl {

// The inputs and side results of lowering one intrinsic call.
struct IntrinsicCall {
  Builder& builder;
  ResourceTable& resources;
  bool isVertex;
  // For a method, the texture is argument 0.
  std::vector<Operand>& arguments;
  // Arguments from this index on are `out` parameters, which the call has overwritten.
  size_t firstOutputIndex = SIZE_MAX;
  // Set if the call needs screen-space derivatives and `isVertex` is true.
  bool usedDerivativesInVertex = false;
  // Set if a texture or sampler argument is uninitialized or not a compile-time constant.
  bool hasUnresolvedTexture = false;

  // Returns the components of the numeric argument `index`, converted to float.
  FloatVector getFloatArgument(size_t index) const { return toFloatVector(builder, arguments[index]); }
  // Emits `op`, which is Ddx or Ddy. Returns 0 in a vertex shader.
  FloatExpr emitDerivative(Op op, FloatExpr x);
};

// Returns the signature of the intrinsic `name`, such as "lerp(a, b, t)", or an empty string if there is none.
std::string getIntrinsicSignature(std::string_view name);
bool isIntrinsic(std::string_view name);
// Emits a call of `name`, which must satisfy isIntrinsic. Returns an invalid operand if the arguments do not match.
Operand emitIntrinsic(std::string_view name, IntrinsicCall& call);

// As above, for the Direct3D 9 sampling intrinsics only (tex2D, texCUBElod, ...). The above include these.
std::string getSamplingSignature(std::string_view name);
Operand emitSamplingIntrinsic(std::string_view name, IntrinsicCall& call);

// As above, for the methods of texture objects (Sample, Load, ...).
std::string getTextureMethodSignature(std::string_view name);
Operand emitTextureMethod(std::string_view name, IntrinsicCall& call);

// Expansions of operations that the IR lacks. math_expansions.cpp gives their derivations and error bounds.
FloatExpr emitPow(FloatExpr x, FloatExpr y);
FloatExpr emitAtan2(FloatExpr y, FloatExpr x);
FloatExpr emitAcos(FloatExpr x);
// `matrix` is square, with `order` rows.
FloatExpr emitDeterminant(const FloatVector& matrix, size_t order);
// Converts between float and IEEE 754 binary16, held in the low 16 bits of an integer.
Value emitHalfToFloat(Builder& builder, Value half);
Value emitFloatToHalf(Builder& builder, Value value);
Value emitPopCount(Builder& builder, Value x);
Value emitBitReverse(Builder& builder, Value x);
// Returns the index of the most significant set bit, or -1 if `x` is 0.
Value emitHighestBitIndex(Builder& builder, Value x);

}  // namespace fragscope::hlsl
