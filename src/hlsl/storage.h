// L-values: the storage of variables and uniforms, and loads and stores of their subobjects.
#pragma once

#include "hlsl/resources.h"
#include "hlsl/values.h"

namespace fragscope::hlsl {

// Refers to an object or a subobject. Its scalar k is scalar `offset + dynamicOffset + k` of the complete object, with
// swizzle[k] instead of k if `swizzle` is not empty.
struct LValue {
  enum class Kind : uint8_t {
    // A read-only temporary, held in `values`.
    Values,
    // One IR variable for each scalar, starting at `baseIndex`.
    Variables,
    // For a type that contains an array: three IR arrays (float, int, bool), starting at `baseIndex`.
    Arrays,
    // 4-dword rows with `columnCount` dwords used, starting at dword `baseIndex`. `dynamicOffset` is in rows.
    Uniform
  };
  const Type* type = getInvalidType();
  Kind kind = Kind::Values;
  bool isWritable = false;
  uint32_t baseIndex = 0;
  uint32_t columnCount = 1;
  uint32_t offset = 0;
  // The offset from non-constant indices and, for Values and Variables, every value that it can take.
  Value dynamicOffset = ir::kNoValue;
  std::vector<uint32_t> possibleDynamicOffsets{0};
  std::vector<uint8_t> swizzle;
  std::vector<Value> values;
  // The declaration of the complete object if it is a uniform; otherwise null.
  const Variable* uniform = nullptr;
};

// Wraps `operand` as a read-only temporary.
LValue makeTemporary(Operand operand);

// Returns the member or element of `aggregate` that has `type` and begins at scalar `offset`.
LValue getSubobject(LValue aggregate, const Type* type, uint32_t offset);
// Selects `components` of a numeric l-value. The result is read-only if a component repeats.
LValue applySwizzle(LValue aggregate, std::vector<uint8_t> components);

// Returns the type that subscripting `type` yields, or null if it cannot be subscripted.
const Type* getElementType(const Type* type);
// Returns the number of array elements, matrix rows or vector components of `type`.
uint32_t getElementCount(const Type* type);

class Storage {
 public:
  Storage(Builder& builder, ResourceTable& resources, const TokenTables& tables)
      : builder_(builder), resources_(resources), tables_(tables) {}

  // Allocates writable storage, which is zero at the start of the invocation.
  LValue allocate(const Type* type);
  // Registers the uniform `name` and returns its read-only storage.
  LValue bindUniform(const std::string& name, const Type* type);
  // Returns `aggregate[index]`. `index` is an Int, and is clamped to the valid range.
  LValue applyIndex(LValue aggregate, Value index);

  // Emits a load of every scalar of `lvalue`.
  Operand read(const LValue& lvalue);
  // Emits a store of `value`, which must have the type of `lvalue`. Returns false if it assigns a different handle to a
  // texture or sampler variable that already has one.
  bool write(const LValue& lvalue, const Operand& value);

  // Charges work that may emit no instruction to the compile-time budget, which bounds exponential inlining.
  // Throws ir::LimitExceeded when the budget is exhausted.
  void consumeBudget(size_t stepCount);

 private:
  Value readScalar(const LValue& lvalue, uint32_t scalar, BaseType base);
  Value emitElementIndex(const LValue& lvalue, uint32_t scalar);
  Value emitDynamicOffsetTest(const LValue& lvalue, uint32_t dynamicOffset);

  Builder& builder_;
  ResourceTable& resources_;
  const TokenTables& tables_;
  // The texture or sampler handle of each IR variable. Handles are resolved at compile time and emit no store.
  std::vector<uint32_t> handles_;
  size_t stepCount_ = 0;
};

}  // namespace fragscope::hlsl
