// An embedded language for generating WebAssembly SIMD code, in the style of SwiftShader's Reactor. Evaluating an
// expression adds nodes to the current Graph. A function without a comment emits the instruction that it is named for.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <functional>

#include "jit/graph.h"

namespace fragscope::jit {

// The number of 32-bit lanes in a vector.
inline constexpr int kSimdWidth = 4;

// An untyped reference to a node of the current Graph.
struct NodeRef {
  NodeId id = 0;
};

// An i32: an integer or an address.
struct Scalar : NodeRef {
  static constexpr ValueType kType = ValueType::Scalar;
  Scalar() = default;
  explicit Scalar(NodeRef node) : NodeRef(node) {}
  Scalar(int32_t constant);
};

// An i32x4: four integers, or four lane masks of all ones or all zeros.
struct Int4 : NodeRef {
  static constexpr ValueType kType = ValueType::Vector;
  Int4() = default;
  // Reinterprets the bits of `node`.
  explicit Int4(NodeRef node) : NodeRef(node) {}
  Int4(int32_t constant);
  Int4(std::floating_point auto) = delete;
};

// An f32x4.
struct Float4 : NodeRef {
  static constexpr ValueType kType = ValueType::Vector;
  Float4() = default;
  // Reinterprets the bits of `node`.
  explicit Float4(NodeRef node) : NodeRef(node) {}
  Float4(float constant);
  Float4(std::integral auto) = delete;
};

// An i16x8. Each 32-bit lane of the vector holds a (low, high) pair.
struct Short8 : NodeRef {
  // Reinterprets the bits of `node`.
  explicit Short8(NodeRef node) : NodeRef(node) {}
};

// RGBA of four pixels, one vector per channel.
using Color = std::array<Float4, 4>;

// Each emits a pure instruction on `operands`.
NodeRef emitVectorOp(Opcode opcode, std::initializer_list<NodeId> operands);
Scalar emitScalarOp(Opcode opcode, std::initializer_list<NodeId> operands);

// Returns whether `value` is the same in every lane throughout the draw.
bool isDrawInvariant(NodeRef value);
// Returns whether `value` is a constant with `bits` in every lane.
bool isConstant(NodeRef value, uint32_t bits);

Scalar operator+(Scalar a, Scalar b);
Scalar operator-(Scalar a, Scalar b);
Scalar operator*(Scalar a, Scalar b);
Scalar operator&(Scalar a, Scalar b);
Scalar operator|(Scalar a, Scalar b);
Scalar operator<<(Scalar a, Scalar count);
Scalar operator>>(Scalar a, Scalar count);  // unsigned
Scalar operator<(Scalar a, Scalar b);       // signed
Scalar operator!(Scalar a);
Scalar isNonZero(Scalar a);
Scalar min(Scalar a, Scalar b);

Int4 operator+(Int4 a, Int4 b);
Int4 operator-(Int4 a, Int4 b);
Int4 operator*(Int4 a, Int4 b);
Int4 operator&(Int4 a, Int4 b);
Int4 operator|(Int4 a, Int4 b);
Int4 operator^(Int4 a, Int4 b);
Int4 operator~(Int4 a);
Int4 operator<<(Int4 a, Scalar count);
Int4 operator>>(Int4 a, Scalar count);  // unsigned
Int4 operator<(Int4 a, Int4 b);         // signed
Int4 equal(Int4 a, Int4 b);
// Returns a & ~mask.
Int4 andNot(Int4 a, Int4 mask);
Int4 shiftRightSigned(Int4 a, Scalar count);
Int4 min(Int4 a, Int4 b);
Int4 max(Int4 a, Int4 b);
Int4 minUnsigned(Int4 a, Int4 b);
// Selects bitwise: `ifTrue` where `mask` is set.
Int4 select(Int4 mask, Int4 ifTrue, Int4 ifFalse);
// Returns the sign bit of lane n in bit n (i32x4.bitmask).
Scalar moveMask(Int4 mask);

Short8 operator>>(Short8 a, Scalar count);  // unsigned
// Returns (a * b + 2^14) >> 15 in each 16-bit lane (i16x8.q15mulr_sat_s).
Short8 multiplyQ15(Short8 a, Short8 b);
// Returns a.low * b.low + a.high * b.high, signed, in each 32-bit lane (i32x4.dot_i16x8_s).
Int4 dot(Short8 a, Short8 b);

Float4 operator+(Float4 a, Float4 b);
Float4 operator-(Float4 a, Float4 b);
Float4 operator*(Float4 a, Float4 b);
Float4 operator/(Float4 a, Float4 b);
Float4 operator-(Float4 a);
Int4 operator<(Float4 a, Float4 b);
Int4 operator<=(Float4 a, Float4 b);
Int4 equal(Float4 a, Float4 b);
// f32x4.pmin and pmax: both return `a` if either operand is NaN.
Float4 min(Float4 a, Float4 b);
Float4 max(Float4 a, Float4 b);
// Returns `minimum` if `value` is NaN.
Float4 clamp(Float4 value, Float4 minimum, Float4 maximum);
Float4 abs(Float4 a);
Float4 floor(Float4 a);
Float4 sqrt(Float4 a);
Float4 lerp(Float4 from, Float4 to, Float4 weight);
Float4 select(Int4 mask, Float4 ifTrue, Float4 ifFalse);
// Returns `value`, negated in the lanes where the sign bit of `sign` is set.
Float4 multiplyBySign(Float4 value, Float4 sign);
// Converts signed integers.
Float4 toFloat4(Int4 a);

// 1.5 * 2^23. For |x| < 2^22 the sum x + kRoundingMagic is in [2^23, 2^24), where the ULP is 1, so the addition rounds
// x to nearest even, and the sum's bits are those of kRoundingMagic plus that integer.
inline constexpr float kRoundingMagic = 12582912.0F;
// Rounds to nearest even. Requires |a| < 2^22.
Int4 roundToInt4(Float4 a);

Int4 splat(Scalar a);
Scalar extractLane(NodeRef vector, int lane);
Int4 replaceLane(Int4 vector, int lane, Scalar value);
// Shuffles 32-bit lanes: indices 0 to 3 select from `a`, 4 to 7 from `b`.
NodeRef shuffleI32x4(NodeRef a, NodeRef b, std::array<uint8_t, 4> lanes);
// Shuffles 16-bit lanes: indices 0 to 7 select from `a`, 8 to 15 from `b`.
Int4 shuffleI16x8(NodeRef a, NodeRef b, std::array<uint8_t, 8> lanes16);
// Transposes a 4x4 matrix of 32-bit lanes.
std::array<Int4, 4> transpose(const std::array<Int4, 4>& rows);

// Loads that are subject to CSE and hoisting: the memory must not change during the kernel call.
Scalar loadScalar(Scalar address, uint32_t offset = 0);
Scalar loadUint16(Scalar address, uint32_t offset);
Int4 loadVector(Scalar address, uint32_t offset = 0);
Int4 loadSplat(Scalar address, uint32_t offset = 0);
// Loads the dword at each lane's address plus `offset`.
Int4 gather(Int4 addresses, uint32_t offset = 0);
// Loads four consecutive dwords at each lane's address plus `offset`; element n of the result holds dword n.
std::array<Int4, 4> gather4(Int4 addresses, uint32_t offset = 0);
// Converts a pointer to a linear memory address, for use as a constant in a kernel.
uint32_t toAddress(const void* pointer);

// Loads and stores of memory that the kernel writes. They stay in program order.
Int4 loadMutableVector(Scalar address, uint32_t offset = 0);
Int4 gatherMutable(Int4 addresses);
void storeScalar(Scalar address, uint32_t offset, Scalar value);
void storeVector(Scalar address, uint32_t offset, NodeRef value);
void scatter(Int4 addresses, Int4 values);

// A pointer to a read-only struct: either uniform, or one pointer per lane. A per-lane load reads the entire 16-byte
// block that holds the field, so the struct's size must be a multiple of 16.
class StructPointer {
 public:
  explicit StructPointer(Scalar address) : address_(address), isUniform_(true) {}
  explicit StructPointer(Int4 addresses) : address_(addresses), isUniform_(false) {}
  // Each loads the 4-byte field at `offset`.
  Int4 loadInt(uint32_t offset) const;
  Float4 loadFloat(uint32_t offset) const { return Float4(loadInt(offset)); }

 private:
  NodeRef address_;
  bool isUniform_;
};

// Returns the Workspace* parameter of `run`.
Scalar getWorkspace();
// Returns kernel-specific parameter `index` (0 to 2) of `run`.
Scalar getArgument(int index);
// Returns the DrawInputs* parameter of `prepare`.
Scalar getDrawInputs();

// A mutable local. Values that cross the end of a scope or a loop's back edge must go through one.
template <typename Value>
class Variable {
 public:
  Variable() : index_(Graph::current().addVariable(Value::kType)) {}
  explicit Variable(Value initial) : Variable() { set(initial); }
  Value get() const {
    return Value(NodeRef{Graph::current().add(Opcode::LocalGet, Value::kType, Purity::MutableLoad, {}, index_)});
  }
  void set(Value value) const {
    Graph::current().add(Opcode::LocalSet, ValueType::None, Purity::SideEffect, {value.id}, index_);
  }

 private:
  uint32_t index_;
};

// A branch target: the end of a block, or the header of a loop.
struct Label {
  uint32_t depth = 0;
};
// Structured control flow. Each begin function opens a scope that endScope closes.
Label beginBlock();
Label beginLoop();
void beginIf(Scalar condition);
void endScope();
void emitBranchIf(Scalar condition, Label label);
void emitReturn(Scalar value);

// Emits a do-while loop that runs `body` for first, first + step, ... while below `end` (unsigned); at least once.
void emitForLoop(Scalar first, Scalar end, Scalar step, const std::function<void(Scalar)>& body);

}  // namespace fragscope::jit
