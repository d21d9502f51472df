// The IR builder. It applies constant folding, common subexpression elimination (CSE) and store-to-load forwarding as
// instructions are emitted. It never reassociates floats, so the same source gives the same result in every program.
#pragma once

#include <optional>
#include <span>

#include "ir/ir.h"

namespace fragscope::ir {

// Thrown to abort the compilation of a program that exceeds a limit.
struct LimitExceeded {
  // The limited quantity, as a plural noun: "instructions".
  std::string_view quantity;
  int limit = 0;
  // The count when compilation stopped, which is a lower bound on the total.
  uint64_t count = static_cast<uint64_t>(limit) + 1;
};

inline constexpr Value kNoValue = UINT32_MAX;

class Builder {
 public:
  // Emit a constant. Constants are in scope everywhere, whichever block first emitted them.
  Value emitConstant(Type type, uint32_t bits);
  Value constantFloat(float value);
  Value constantInt(uint32_t value) { return emitConstant(Type::Int, value); }
  Value constantBool(bool value) { return emitConstant(Type::Bool, value ? 1 : 0); }

  // Emits a pure instruction and returns its value, which simplification or CSE may replace with an earlier one. The
  // second overload is for operations without an immediate. Every emitting function may throw LimitExceeded.
  Value emit(Instruction instruction);
  Value emit(Op op, Value a, Value b = 0, Value c = 0);

  // Declares a zero-initialized scalar variable and returns its index.
  uint32_t addVariable(Type type);
  // Returns the variable's value: the forwarded one if it is known, otherwise a new Load.
  Value emitLoad(uint32_t variable);
  // Emits a Store, unless `variable` is known to hold `value` already.
  void emitStore(uint32_t variable, Value value);

  // Declares an array and returns its index.
  uint32_t addArray(Array array);
  // Emit an element access. `index` must be an Int that is less than the array's length.
  Value emitArrayLoad(uint32_t array, Value index);
  void emitArrayStore(uint32_t array, Value index, Value value);

  // Open and close the branches of an If. `condition` must be a Bool; beginElse() is optional.
  void beginIf(Value condition);
  void beginElse();
  void endIf();
  // Opens a loop that may store to any variable.
  void beginLoop();
  // Opens a loop that stores only to `storedVariables` and runs at most `maxTripCount` iterations (0 if unknown).
  void beginLoop(std::span<const uint32_t> storedVariables, uint32_t maxTripCount);
  // Exits the innermost loop if the Bool `condition` is true.
  void emitBreakIf(Value condition);
  // Closes the innermost block, which must be a loop.
  void endLoop();

  // Discards the fragment if the Bool `condition` is true.
  void emitDiscardIf(Value condition);
  // Writes `value` to an output slot. Must be called outside all control flow, at most once for each `slot`.
  void emitOutput(uint32_t slot, Value value);

  // Returns the instruction that defines `value`. Emitting invalidates the reference.
  const Instruction& getInstruction(Value value) const { return function_.code[value]; }
  // Return the constant that `value` holds, or nullopt if it is not a Const.
  std::optional<uint32_t> getConstantBits(Value value) const;
  std::optional<float> getConstantFloat(Value value) const;
  size_t size() const { return function_.code.size(); }

  // Runs dead code elimination and returns the function, with its constants first. All blocks must be closed.
  Function finish() &&;

 private:
  // A store-to-load forwarding entry: a variable's current value, and the instruction count when it was recorded.
  struct KnownValue {
    Value value = kNoValue;
    uint32_t recordedAt = 0;
  };
  struct UndoEntry {
    uint32_t variable;
    KnownValue previous;
    bool isStore;
  };
  struct LastStore {
    uint32_t variable;
    Value value;
  };
  struct Block {
    uint32_t id = 0;
    size_t undoLogStart = 0;
    // Known values recorded before this instruction are invalid: an enclosing loop may have overwritten them.
    uint32_t validFromInstruction = 0;
    Value condition = kNoValue;
    bool isElse = false;
    std::vector<LastStore> thenStores;
  };

  Value append(const Instruction& instruction);
  Value findOrInsertCse(const Instruction& instruction);
  Value& findCseBucket(const Instruction& instruction);
  bool isInScope(Value value) const { return value != kNoValue && blockIsOpen_[definingBlocks_[value]] != 0; }

  Value findKnownValue(uint32_t variable);
  void recordKnownValue(uint32_t variable, Value value, bool isStore);
  void openBlock(Block block);
  // Pops the innermost block, invalidates its forwarded stores, and returns the last stored value of each variable,
  // sorted by variable index.
  std::vector<LastStore> closeBlock();

  Function function_;
  // The id of the block that defines each value.
  std::vector<uint32_t> definingBlocks_;
  std::vector<uint8_t> blockIsOpen_{1};
  std::vector<Block> blocks_{1};
  // An open-addressing hash set of the pure instructions. Its size is a power of two.
  std::vector<Value> cseBuckets_ = std::vector<Value>(1024, kNoValue);
  size_t cseEntryCount_ = 0;
  std::vector<KnownValue> knownValues_;
  // The changes to `knownValues_` made in the open blocks, so that closeBlock() can revert them.
  std::vector<UndoEntry> undoLog_;
};

// Returns a simpler value equivalent to `instruction`, or kNoValue. May swap its operands into canonical order.
Value simplify(Builder& builder, Instruction& instruction);

}  // namespace fragscope::ir
