#include "jit/arithmetic.h"

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <optional>

#include "jit/perturbation.h"
#include "jit/transcendentals.h"

namespace fragscope::jit {
namespace {

using ir::Op;

struct DirectOp {
  Op op;
  Opcode opcode;
};

// IR operations that map to one WebAssembly instruction with the same operands.
constexpr auto kDirectOps = std::to_array<DirectOp>({
    {Op::FAdd, Opcode::FAdd},         {Op::FSub, Opcode::FSub},
    {Op::FMul, Opcode::FMul},         {Op::FDiv, Opcode::FDiv},
    {Op::FMin, Opcode::FMin},         {Op::FMax, Opcode::FMax},
    {Op::FNeg, Opcode::FNeg},         {Op::FAbs, Opcode::FAbs},
    {Op::Floor, Opcode::FFloor},      {Op::Ceil, Opcode::FCeil},
    {Op::Trunc, Opcode::FTrunc},      {Op::Round, Opcode::FNearest},
    {Op::Sqrt, Opcode::FSqrt},        {Op::FLess, Opcode::FLess},
    {Op::FEqual, Opcode::FEqual},     {Op::FLessEqual, Opcode::FLessEqual},
    {Op::IAdd, Opcode::IAdd},         {Op::FNotEqual, Opcode::FNotEqual},
    {Op::ISub, Opcode::ISub},         {Op::IMul, Opcode::IMul},
    {Op::IAnd, Opcode::VAnd},         {Op::IOr, Opcode::VOr},
    {Op::IXor, Opcode::VXor},         {Op::SMin, Opcode::IMin},
    {Op::SMax, Opcode::IMax},         {Op::SLess, Opcode::ILess},
    {Op::ULess, Opcode::ILessU},      {Op::IEqual, Opcode::IEqual},
    {Op::And, Opcode::VAnd},          {Op::Or, Opcode::VOr},
    {Op::Xor, Opcode::VXor},          {Op::Not, Opcode::VNot},
    {Op::SToFloat, Opcode::IToFloat}, {Op::UToFloat, Opcode::UnsignedToFloat},
    {Op::FloatToS, Opcode::FToInt},   {Op::FloatToU, Opcode::FToUnsigned},
});

// Applies a scalar instruction to each lane, for operations that have no SIMD form.
Int4 emitScalarized(Opcode scalarOpcode, NodeRef a, NodeRef b) {
  const auto emitLane = [&](int lane) {
    return emitScalarOp(scalarOpcode, {extractLane(a, lane).id, extractLane(b, lane).id});
  };
  Int4 result = splat(emitLane(0));
  if (isDrawInvariant(a) && isDrawInvariant(b)) return result;
  for (int lane = 1; lane < kSimdWidth; ++lane) result = replaceLane(result, lane, emitLane(lane));
  return result;
}

// A SIMD shift takes one count for all lanes, so a varying count is scalarized.
NodeRef emitShift(Opcode vectorOpcode, Opcode scalarOpcode, NodeRef value, NodeRef count) {
  if (!isDrawInvariant(count)) return emitScalarized(scalarOpcode, value, count);
  const Node& node = Graph::current().nodes()[count.id];
  const Scalar scalarCount =
      node.opcode == Opcode::VConst ? Scalar(static_cast<int32_t>(node.immediate)) : extractLane(count, 0);
  return emitVectorOp(vectorOpcode, {value.id, scalarCount.id});
}

// Returns the absolute error permitted in `result`, or nullopt if `op` is exact. The bounds are those of GLSL ES 3.00
// section 4.5.1, and Vulkan's for sine and cosine, which GLSL ES leaves undefined. An interpolated input is allowed a
// few roundings.
std::optional<Float4> computeErrorBound(Op op, Float4 result, Float4 operand) {
  const Float4 ulp = abs(result) * 0x1p-23F;
  switch (op) {
    case Op::FAdd:
    case Op::FSub:
    case Op::FMul: return ulp;
    case Op::FDiv: return ulp * 2.5F;
    case Op::Rsqrt: return ulp * 2.0F;
    case Op::Input:
    case Op::Sqrt: return ulp * 4.5F;
    case Op::Exp2: return ulp * (abs(operand) * 2.0F + 3.0F);
    case Op::Log2: return max(ulp * 3.0F, 0x1p-21F);
    case Op::Sin:
    case Op::Cos: return 0x1p-11F;
    default: return {};
  }
}

}  // namespace

NodeRef emitArithmetic(Op op, const std::array<NodeRef, 4>& operands) {
  const auto [a, b, c, unused] = operands;
  switch (op) {
    case Op::Select: return select(Int4(a), Int4(b), Int4(c));
    case Op::Rsqrt: return 1.0F / sqrt(Float4(a));
    case Op::Exp2: return exp2(Float4(a));
    case Op::Log2: return log2(Float4(a));
    case Op::Sin: return sin(Float4(a));
    case Op::Cos: return cos(Float4(a));
    // Inactive lanes execute too and may hold a zero divisor, which would trap: subtracting the mask turns 0 into 1.
    case Op::UDiv: return emitScalarized(Opcode::DivU, a, Int4(b) - equal(Int4(b), 0));
    case Op::Shl: return emitShift(Opcode::IShl, Opcode::Shl, a, b);
    case Op::SShr: return emitShift(Opcode::IShrS, Opcode::ShrS, a, b);
    case Op::UShr: return emitShift(Opcode::IShrU, Opcode::ShrU, a, b);
    case Op::FloatBits: return canonicalizeNan(Float4(a));
    case Op::BitsToFloat: return a;
    default: break;
  }
  assert(std::ranges::contains(kDirectOps, op, &DirectOp::op) && "not an arithmetic operation");
  const Opcode opcode = std::ranges::find(kDirectOps, op, &DirectOp::op)->opcode;
  return ir::getOpInfo(op).operandCount == 1 ? emitVectorOp(opcode, {a.id}) : emitVectorOp(opcode, {a.id, b.id});
}

NodeRef addArithmeticError(Op op, NodeRef result, NodeRef firstOperand, uint32_t instructionId) {
  const std::optional<Float4> errorBound = computeErrorBound(op, Float4(result), Float4(firstOperand));
  if (!errorBound) return result;
  // The sign is the top bit of a multiplicative hash of the seed and `instructionId`; it is 0 for seed 0.
  const Int4 hash = Int4(loadPerturbation(offsetof(KernelPerturbation, arithmeticSeed))) *
                    static_cast<int32_t>((2 * instructionId + 1) * 0x9E3779B1U);
  const Int4 sign = ((hash ^ (hash >> 15)) * 0x2C1B3C6D) & INT32_MIN;
  const Float4 scale(Int4(loadPerturbation(offsetof(KernelPerturbation, arithmeticError))) ^ sign);
  // Capping the error at 2^100 keeps it finite, so infinite and NaN results are unchanged.
  return Float4(result) + min(0x1p100F, *errorBound) * scale;
}

}  // namespace fragscope::jit
