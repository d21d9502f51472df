#include "jit/simd_builder.h"

#include <algorithm>
#include <bit>
#include <cassert>

namespace fragscope::jit {
namespace {

constexpr uint32_t kAllOnes = UINT32_MAX;
constexpr uint32_t kOneBits = std::bit_cast<uint32_t>(1.0F);

NodeRef addNode(Opcode opcode, ValueType type, Purity purity, std::initializer_list<NodeId> operands,
                uint32_t immediate = 0, int lane = 0) {
  return {Graph::current().add(opcode, type, purity, operands, immediate, lane)};
}

void addSideEffect(Opcode opcode, std::initializer_list<NodeId> operands, uint32_t immediate = 0, int lane = 0) {
  addNode(opcode, ValueType::None, Purity::SideEffect, operands, immediate, lane);
}

Int4 emitIntOp(Opcode opcode, NodeRef a, NodeRef b) { return Int4(emitVectorOp(opcode, {a.id, b.id})); }
Float4 emitFloatOp(Opcode opcode, NodeRef a, NodeRef b) { return Float4(emitVectorOp(opcode, {a.id, b.id})); }

Int4 loadLanes(Int4 addresses, uint32_t offset, Purity purity) {
  NodeRef lanes = addNode(Opcode::VLoadZero, ValueType::Vector, purity, {extractLane(addresses, 0).id}, offset);
  for (int lane = 1; lane < kSimdWidth; ++lane) {
    lanes = addNode(Opcode::VLoadLane, ValueType::Vector, purity, {extractLane(addresses, lane).id, lanes.id}, offset,
                    lane);
  }
  return Int4(lanes);
}

Label beginScope(Opcode opcode) {
  addSideEffect(opcode, {});
  return {Graph::current().getScopeDepth()};
}

}  // namespace

Scalar::Scalar(int32_t constant) : NodeRef(addNode(Opcode::Const, kType, Purity::Hoistable, {}, constant)) {}
Int4::Int4(int32_t constant) : NodeRef(addNode(Opcode::VConst, kType, Purity::Hoistable, {}, constant)) {}
Float4::Float4(float constant) : NodeRef(Int4(std::bit_cast<int32_t>(constant))) {}

NodeRef emitVectorOp(Opcode opcode, std::initializer_list<NodeId> operands) {
  return addNode(opcode, ValueType::Vector, Purity::Hoistable, operands);
}
Scalar emitScalarOp(Opcode opcode, std::initializer_list<NodeId> operands) {
  return Scalar(addNode(opcode, ValueType::Scalar, Purity::Hoistable, operands));
}

bool isDrawInvariant(NodeRef value) { return Graph::current().isHoisted(value.id); }
bool isConstant(NodeRef value, uint32_t bits) {
  const Node& definition = Graph::current().nodes()[value.id];
  return (definition.opcode == Opcode::VConst || definition.opcode == Opcode::Const) && definition.immediate == bits;
}

Scalar operator+(Scalar a, Scalar b) { return emitScalarOp(Opcode::Add, {a.id, b.id}); }
Scalar operator-(Scalar a, Scalar b) { return emitScalarOp(Opcode::Sub, {a.id, b.id}); }
Scalar operator*(Scalar a, Scalar b) { return emitScalarOp(Opcode::Mul, {a.id, b.id}); }
Scalar operator&(Scalar a, Scalar b) { return emitScalarOp(Opcode::And, {a.id, b.id}); }
Scalar operator|(Scalar a, Scalar b) { return emitScalarOp(Opcode::Or, {a.id, b.id}); }
Scalar operator<<(Scalar a, Scalar count) { return emitScalarOp(Opcode::Shl, {a.id, count.id}); }
Scalar operator>>(Scalar a, Scalar count) { return emitScalarOp(Opcode::ShrU, {a.id, count.id}); }
Scalar operator<(Scalar a, Scalar b) { return emitScalarOp(Opcode::Less, {a.id, b.id}); }
Scalar operator!(Scalar a) { return emitScalarOp(Opcode::Eqz, {a.id}); }
Scalar isNonZero(Scalar a) { return emitScalarOp(Opcode::NotEqual, {a.id, Scalar(0).id}); }
Scalar min(Scalar a, Scalar b) { return emitScalarOp(Opcode::Select, {a.id, b.id, (a < b).id}); }

Int4 operator+(Int4 a, Int4 b) { return isConstant(b, 0) ? a : emitIntOp(Opcode::IAdd, a, b); }
Int4 operator-(Int4 a, Int4 b) { return emitIntOp(Opcode::ISub, a, b); }
Int4 operator*(Int4 a, Int4 b) { return emitIntOp(Opcode::IMul, a, b); }
Int4 operator&(Int4 a, Int4 b) {
  if (isConstant(a, kAllOnes) || isConstant(b, 0)) return b;
  return isConstant(b, kAllOnes) || isConstant(a, 0) ? a : emitIntOp(Opcode::VAnd, a, b);
}
Int4 operator|(Int4 a, Int4 b) { return isConstant(a, 0) ? b : isConstant(b, 0) ? a : emitIntOp(Opcode::VOr, a, b); }
Int4 operator^(Int4 a, Int4 b) { return emitIntOp(Opcode::VXor, a, b); }
Int4 operator~(Int4 a) { return Int4(emitVectorOp(Opcode::VNot, {a.id})); }
Int4 operator<<(Int4 a, Scalar count) { return isConstant(count, 0) ? a : emitIntOp(Opcode::IShl, a, count); }
Int4 operator>>(Int4 a, Scalar count) { return isConstant(count, 0) ? a : emitIntOp(Opcode::IShrU, a, count); }
Int4 operator<(Int4 a, Int4 b) { return emitIntOp(Opcode::ILess, a, b); }
Int4 equal(Int4 a, Int4 b) { return emitIntOp(Opcode::IEqual, a, b); }
Int4 andNot(Int4 a, Int4 mask) { return isConstant(mask, 0) ? a : emitIntOp(Opcode::VAndNot, a, mask); }
Int4 shiftRightSigned(Int4 a, Scalar count) { return emitIntOp(Opcode::IShrS, a, count); }
Int4 min(Int4 a, Int4 b) { return emitIntOp(Opcode::IMin, a, b); }
Int4 max(Int4 a, Int4 b) { return emitIntOp(Opcode::IMax, a, b); }
Int4 minUnsigned(Int4 a, Int4 b) { return emitIntOp(Opcode::IMinU, a, b); }
Int4 select(Int4 mask, Int4 ifTrue, Int4 ifFalse) {
  if (isConstant(mask, kAllOnes) || ifTrue.id == ifFalse.id) return ifTrue;
  if (isConstant(mask, 0)) return ifFalse;
  if (isConstant(ifFalse, 0)) return mask & ifTrue;
  if (isConstant(ifTrue, 0)) return andNot(ifFalse, mask);
  return Int4(emitVectorOp(Opcode::VBitselect, {ifTrue.id, ifFalse.id, mask.id}));
}
Scalar moveMask(Int4 mask) { return emitScalarOp(Opcode::IBitmask, {mask.id}); }

Short8 operator>>(Short8 a, Scalar count) { return Short8(emitIntOp(Opcode::I16ShrU, a, count)); }
Short8 multiplyQ15(Short8 a, Short8 b) { return Short8(emitIntOp(Opcode::I16Q15MulRound, a, b)); }
Int4 dot(Short8 a, Short8 b) { return emitIntOp(Opcode::I16Dot, a, b); }

Float4 operator+(Float4 a, Float4 b) { return emitFloatOp(Opcode::FAdd, a, b); }
Float4 operator-(Float4 a, Float4 b) { return emitFloatOp(Opcode::FSub, a, b); }
Float4 operator*(Float4 a, Float4 b) {
  return isConstant(b, kOneBits) ? a : isConstant(a, kOneBits) ? b : emitFloatOp(Opcode::FMul, a, b);
}
Float4 operator/(Float4 a, Float4 b) { return emitFloatOp(Opcode::FDiv, a, b); }
Float4 operator-(Float4 a) { return Float4(emitVectorOp(Opcode::FNeg, {a.id})); }
Int4 operator<(Float4 a, Float4 b) { return emitIntOp(Opcode::FLess, a, b); }
Int4 operator<=(Float4 a, Float4 b) { return emitIntOp(Opcode::FLessEqual, a, b); }
Int4 equal(Float4 a, Float4 b) { return emitIntOp(Opcode::FEqual, a, b); }
Float4 min(Float4 a, Float4 b) { return emitFloatOp(Opcode::FMin, a, b); }
Float4 max(Float4 a, Float4 b) { return emitFloatOp(Opcode::FMax, a, b); }
Float4 clamp(Float4 value, Float4 minimum, Float4 maximum) { return min(maximum, max(minimum, value)); }
Float4 abs(Float4 a) { return Float4(emitVectorOp(Opcode::FAbs, {a.id})); }
Float4 floor(Float4 a) { return Float4(emitVectorOp(Opcode::FFloor, {a.id})); }
Float4 sqrt(Float4 a) { return Float4(emitVectorOp(Opcode::FSqrt, {a.id})); }
Float4 lerp(Float4 from, Float4 to, Float4 weight) { return from + (to - from) * weight; }
Float4 select(Int4 mask, Float4 ifTrue, Float4 ifFalse) { return Float4(select(mask, Int4(ifTrue), Int4(ifFalse))); }
Float4 multiplyBySign(Float4 value, Float4 sign) { return Float4(Int4(value) ^ (Int4(sign) & INT32_MIN)); }
Float4 toFloat4(Int4 a) { return Float4(emitVectorOp(Opcode::IToFloat, {a.id})); }
Int4 roundToInt4(Float4 a) { return Int4(a + kRoundingMagic) - Int4(Float4(kRoundingMagic)); }

Int4 splat(Scalar a) { return Int4(emitVectorOp(Opcode::VSplat, {a.id})); }
Scalar extractLane(NodeRef vector, int lane) {
  return Scalar(addNode(Opcode::VExtractLane, ValueType::Scalar, Purity::Hoistable, {vector.id}, 0, lane));
}
Int4 replaceLane(Int4 vector, int lane, Scalar value) {
  return Int4(addNode(Opcode::VReplaceLane, ValueType::Vector, Purity::Pure, {vector.id, value.id}, 0, lane));
}

Int4 shuffleI16x8(NodeRef a, NodeRef b, std::array<uint8_t, 8> lanes16) {
  assert(std::ranges::max(lanes16) < 16 && "each shuffle index must fit 4 bits");
  uint32_t pattern = 0;
  for (int i = 0; i < 8; ++i) pattern |= static_cast<uint32_t>(lanes16[i]) << 4 * i;
  return Int4(addNode(Opcode::VShuffle, ValueType::Vector, Purity::Pure, {a.id, b.id}, pattern));
}

NodeRef shuffleI32x4(NodeRef a, NodeRef b, std::array<uint8_t, 4> lanes) {
  if (a.id == b.id && isDrawInvariant(a)) return a;
  std::array<uint8_t, 8> lanes16{};
  for (int i = 0; i < 8; ++i) lanes16[i] = 2 * lanes[i / 2] + i % 2;
  return shuffleI16x8(a, b, lanes16);
}

std::array<Int4, 4> transpose(const std::array<Int4, 4>& rows) {
  std::array<Int4, 4> columns;
  for (uint8_t firstLane = 0; firstLane < 4; firstLane += 2) {
    const std::array<uint8_t, 4> interleave{firstLane, uint8_t(firstLane + 4), uint8_t(firstLane + 1),
                                            uint8_t(firstLane + 5)};
    const NodeRef rows01 = shuffleI32x4(rows[0], rows[1], interleave);
    const NodeRef rows23 = shuffleI32x4(rows[2], rows[3], interleave);
    columns[firstLane] = Int4(shuffleI32x4(rows01, rows23, {0, 1, 4, 5}));
    columns[firstLane + 1] = Int4(shuffleI32x4(rows01, rows23, {2, 3, 6, 7}));
  }
  return columns;
}

Scalar loadScalar(Scalar address, uint32_t offset) {
  return Scalar(addNode(Opcode::Load, ValueType::Scalar, Purity::Hoistable, {address.id}, offset));
}
Scalar loadUint16(Scalar address, uint32_t offset) {
  return Scalar(addNode(Opcode::Load16U, ValueType::Scalar, Purity::Hoistable, {address.id}, offset));
}
Int4 loadVector(Scalar address, uint32_t offset) {
  return Int4(addNode(Opcode::VLoad, ValueType::Vector, Purity::Pure, {address.id}, offset));
}
Int4 loadSplat(Scalar address, uint32_t offset) {
  return Int4(addNode(Opcode::VLoadSplat, ValueType::Vector, Purity::Hoistable, {address.id}, offset));
}
Int4 gather(Int4 addresses, uint32_t offset) {
  return isDrawInvariant(addresses) ? loadSplat(extractLane(addresses, 0), offset)
                                    : loadLanes(addresses, offset, Purity::Pure);
}
std::array<Int4, 4> gather4(Int4 addresses, uint32_t offset) {
  std::array<Int4, 4> rows;
  for (int lane = 0; lane < kSimdWidth; ++lane) rows[lane] = loadVector(extractLane(addresses, lane), offset);
  return transpose(rows);
}
uint32_t toAddress(const void* pointer) { return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(pointer)); }

Int4 loadMutableVector(Scalar address, uint32_t offset) {
  return Int4(addNode(Opcode::VLoad, ValueType::Vector, Purity::MutableLoad, {address.id}, offset));
}
Int4 gatherMutable(Int4 addresses) { return loadLanes(addresses, 0, Purity::MutableLoad); }
void storeScalar(Scalar address, uint32_t offset, Scalar value) {
  addSideEffect(Opcode::Store, {address.id, value.id}, offset);
}
void storeVector(Scalar address, uint32_t offset, NodeRef value) {
  addSideEffect(Opcode::VStore, {address.id, value.id}, offset);
}
void scatter(Int4 addresses, Int4 values) {
  for (int lane = 0; lane < kSimdWidth; ++lane)
    addSideEffect(Opcode::VStoreLane, {extractLane(addresses, lane).id, values.id}, 0, lane);
}

Int4 StructPointer::loadInt(uint32_t offset) const {
  assert(offset % 4 == 0 && "the field must be aligned to a lane");
  return isUniform_ ? loadSplat(Scalar(address_), offset) : gather4(Int4(address_), offset & ~15U)[offset % 16 / 4];
}

// Parameters 0 and 1 are the constant table and the workspace (or, in `prepare`, the draw inputs).
Scalar getWorkspace() { return getArgument(-1); }
Scalar getArgument(int index) {
  assert(index >= -1 && 2 + index < static_cast<int>(kParameterCount) && "no such parameter");
  return Scalar(addNode(Opcode::LocalGet, ValueType::Scalar, Purity::Pure, {}, 2 + index));
}
Scalar getDrawInputs() { return Scalar(addNode(Opcode::LocalGet, ValueType::Scalar, Purity::Hoistable, {}, 1)); }

Label beginBlock() { return beginScope(Opcode::Block); }
Label beginLoop() { return beginScope(Opcode::Loop); }
void beginIf(Scalar condition) { addSideEffect(Opcode::If, {condition.id}); }
void endScope() { addSideEffect(Opcode::End, {}); }
void emitBranchIf(Scalar condition, Label label) {
  assert(label.depth >= 1 && label.depth <= Graph::current().getScopeDepth() && "the label's scope must be open");
  addSideEffect(Opcode::BranchIf, {condition.id}, Graph::current().getScopeDepth() - label.depth);
}
void emitReturn(Scalar value) { addSideEffect(Opcode::Return, {value.id}); }

void emitForLoop(Scalar first, Scalar end, Scalar step, const std::function<void(Scalar)>& body) {
  const Variable<Scalar> counter(first);
  const Label loopHeader = beginLoop();
  const Scalar index = counter.get();
  body(index);
  counter.set(index + step);
  emitBranchIf(emitScalarOp(Opcode::LessU, {(index + step).id, end.id}), loopHeader);
  endScope();
}

}  // namespace fragscope::jit
