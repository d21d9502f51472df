#include "ir/builder.h"

#include <algorithm>
#include <bit>
#include <cassert>

#include "ir/operations.h"
#include "ir/passes.h"

namespace fragscope::ir {
namespace {

// Sentinel for the implicit zero initializer of a variable.
constexpr Value kInitialValue = kNoValue - 1;

// Most emitted instructions are dead stores, so a function may exceed kMaxInstructions until finish() removes them.
constexpr size_t kMaxBuiltInstructions = size_t{4} * kMaxInstructions;

uint32_t hashInstruction(const Instruction& instruction) {
  uint32_t hash = static_cast<uint32_t>(instruction.op) * 8 + static_cast<uint32_t>(instruction.type);
  const auto& [a, b, c, d] = instruction.operands;
  for (const uint32_t dword : {instruction.immediate, a, b, c, d}) hash = std::rotl((hash ^ dword) * 0x9E3779B1U, 15);
  return hash;
}

}  // namespace

Value Builder::emitConstant(Type type, uint32_t bits) { return findOrInsertCse({Op::Const, type, bits}); }

Value Builder::constantFloat(float value) { return emitConstant(Type::Float, std::bit_cast<uint32_t>(value)); }

std::optional<uint32_t> Builder::getConstantBits(Value value) const {
  const Instruction& instruction = getInstruction(value);
  return instruction.op == Op::Const ? std::optional(instruction.immediate) : std::nullopt;
}

std::optional<float> Builder::getConstantFloat(Value value) const {
  const std::optional<uint32_t> bits = getConstantBits(value);
  return bits ? std::optional(std::bit_cast<float>(*bits)) : std::nullopt;
}

Value Builder::emit(Op op, Value a, Value b, Value c) {
  return emit({op, op == Op::Select ? getInstruction(b).type : getSignature(op).result, 0, {a, b, c}});
}

Value Builder::emit(Instruction instruction) {
  assert(getOpInfo(instruction.op).isPure && "CSE is valid only for pure instructions");
  const Value simplified = simplify(*this, instruction);
  return simplified != kNoValue ? simplified : findOrInsertCse(instruction);
}

Value Builder::append(const Instruction& instruction) {
  if (size() >= kMaxBuiltInstructions) throw LimitExceeded{"instructions", kMaxInstructions};
  function_.code.push_back(instruction);
  definingBlocks_.push_back(instruction.op == Op::Const ? 0 : blocks_.back().id);
  return static_cast<Value>(size() - 1);
}

Value& Builder::findCseBucket(const Instruction& instruction) {
  assert(std::has_single_bit(cseBuckets_.size()) && cseEntryCount_ < cseBuckets_.size() &&
         "linear probing needs an empty bucket");
  for (uint32_t index = hashInstruction(instruction);; ++index) {
    Value& bucket = cseBuckets_[index & (cseBuckets_.size() - 1)];
    if (bucket == kNoValue || getInstruction(bucket) == instruction) return bucket;
  }
}

Value Builder::findOrInsertCse(const Instruction& instruction) {
  if (2 * cseEntryCount_ > cseBuckets_.size()) {
    std::vector<Value> oldBuckets(4 * cseBuckets_.size(), kNoValue);
    oldBuckets.swap(cseBuckets_);
    for (const Value value : oldBuckets) {
      if (value != kNoValue) findCseBucket(getInstruction(value)) = value;
    }
  }
  Value& bucket = findCseBucket(instruction);
  if (bucket == kNoValue) ++cseEntryCount_;
  if (!isInScope(bucket)) bucket = append(instruction);
  return bucket;
}

uint32_t Builder::addVariable(Type type) {
  if (knownValues_.size() >= kMaxBuiltInstructions) throw LimitExceeded{"instructions", kMaxInstructions};
  function_.variables.push_back(type);
  knownValues_.push_back({kInitialValue, 0});
  return static_cast<uint32_t>(knownValues_.size() - 1);
}

Value Builder::findKnownValue(uint32_t variable) {
  const KnownValue known = knownValues_[variable];
  if (known.recordedAt < blocks_.back().validFromInstruction) return kNoValue;
  return known.value == kInitialValue ? emitConstant(function_.variables[variable], 0) : known.value;
}

void Builder::recordKnownValue(uint32_t variable, Value value, bool isStore) {
  if (blocks_.size() > 1) undoLog_.push_back({variable, knownValues_[variable], isStore});
  knownValues_[variable] = {value, static_cast<uint32_t>(size())};
}

Value Builder::emitLoad(uint32_t variable) {
  Value value = findKnownValue(variable);
  if (value == kNoValue) {
    value = append({Op::Load, function_.variables[variable], variable});
    recordKnownValue(variable, value, false);
  }
  return value;
}

void Builder::emitStore(uint32_t variable, Value value) {
  if (findKnownValue(variable) == value) return;
  append({Op::Store, Type::Void, variable, {value}});
  recordKnownValue(variable, value, true);
}

uint32_t Builder::addArray(Array array) {
  function_.arrays.push_back(std::move(array));
  return static_cast<uint32_t>(function_.arrays.size() - 1);
}

Value Builder::emitArrayLoad(uint32_t array, Value index) {
  const Array& source = function_.arrays[array];
  const Instruction load{Op::ArrayLoad, source.type, array, {index}};
  if (source.constants.empty()) return append(load);
  return getConstantBits(index) ? emitConstant(source.type, source.constants[*getConstantBits(index)])
                                : findOrInsertCse(load);
}

void Builder::emitArrayStore(uint32_t array, Value index, Value value) {
  assert(function_.arrays[array].constants.empty() && "a constant array is read-only");
  append({Op::ArrayStore, Type::Void, array, {index, value}});
}

void Builder::openBlock(Block block) {
  if (blocks_.size() > kMaxNesting) throw LimitExceeded{"levels of nesting", kMaxNesting};
  block.id = static_cast<uint32_t>(blockIsOpen_.size());
  block.undoLogStart = undoLog_.size();
  block.validFromInstruction = std::max(block.validFromInstruction, blocks_.back().validFromInstruction);
  blockIsOpen_.push_back(1);
  blocks_.push_back(std::move(block));
}

std::vector<Builder::LastStore> Builder::closeBlock() {
  assert(blocks_.size() > 1 && "no block is open");
  const size_t undoLogStart = blocks_.back().undoLogStart;
  std::vector<uint32_t> variables;
  for (size_t i = undoLogStart; i < undoLog_.size(); ++i) {
    if (undoLog_[i].isStore) variables.push_back(undoLog_[i].variable);
  }
  sortUnique(variables);
  std::vector<LastStore> lastStores;
  lastStores.reserve(variables.size());
  for (const uint32_t variable : variables) lastStores.push_back({variable, knownValues_[variable].value});

  for (; undoLog_.size() > undoLogStart; undoLog_.pop_back()) {
    knownValues_[undoLog_.back().variable] = undoLog_.back().previous;
  }
  blockIsOpen_[blocks_.back().id] = 0;
  blocks_.pop_back();
  return lastStores;
}

void Builder::beginIf(Value condition) {
  append({Op::If, Type::Void, 0, {condition}});
  openBlock({.condition = condition});
}

void Builder::beginElse() {
  assert(blocks_.back().condition != kNoValue && !blocks_.back().isElse && "the innermost block must be a then-branch");
  const Value condition = blocks_.back().condition;
  std::vector<LastStore> thenStores = closeBlock();
  append({Op::Else});
  openBlock({.condition = condition, .isElse = true, .thenStores = std::move(thenStores)});
}

void Builder::endIf() {
  assert(blocks_.back().condition != kNoValue && "the innermost block must be a branch");
  const Value condition = blocks_.back().condition;
  const bool isElse = blocks_.back().isElse;
  std::vector<LastStore> thenStores = std::move(blocks_.back().thenStores);
  std::vector<LastStore> elseStores = closeBlock();
  if (!isElse) thenStores.swap(elseStores);
  append({Op::EndIf});

  // A stored variable keeps a known value, as a Select, if the values from both branches are defined outside them.
  for (size_t thenIndex = 0, elseIndex = 0; thenIndex < thenStores.size() || elseIndex < elseStores.size();) {
    const uint32_t nextThenVariable = thenIndex < thenStores.size() ? thenStores[thenIndex].variable : UINT32_MAX;
    const uint32_t nextElseVariable = elseIndex < elseStores.size() ? elseStores[elseIndex].variable : UINT32_MAX;
    const uint32_t variable = std::min(nextThenVariable, nextElseVariable);
    const Value ifTrue = variable == nextThenVariable ? thenStores[thenIndex++].value : findKnownValue(variable);
    const Value ifFalse = variable == nextElseVariable ? elseStores[elseIndex++].value : findKnownValue(variable);
    const bool canSelect = isInScope(ifTrue) && isInScope(ifFalse);
    recordKnownValue(variable, canSelect ? emit(Op::Select, condition, ifTrue, ifFalse) : kNoValue, true);
  }
}

void Builder::beginLoop() { openBlock({.validFromInstruction = append({Op::Loop}) + 1}); }

void Builder::beginLoop(std::span<const uint32_t> storedVariables, uint32_t maxTripCount) {
  append({Op::Loop, Type::Void, maxTripCount});
  openBlock({});
  for (const uint32_t variable : storedVariables) recordKnownValue(variable, kNoValue, true);
}

void Builder::emitBreakIf(Value condition) {
  if (getConstantBits(condition) != 0U) append({Op::BreakIf, Type::Void, 0, {condition}});
}

void Builder::endLoop() {
  assert(blocks_.back().condition == kNoValue && "the innermost block must be a loop");
  const std::vector<LastStore> lastStores = closeBlock();
  append({Op::EndLoop});
  for (const LastStore& entry : lastStores) recordKnownValue(entry.variable, kNoValue, true);
}

void Builder::emitDiscardIf(Value condition) {
  if (getConstantBits(condition) != 0U) append({Op::DiscardIf, Type::Void, 0, {condition}});
}

void Builder::emitOutput(uint32_t slot, Value value) { append({Op::Output, Type::Void, slot, {value}}); }

Function Builder::finish() && {
  assert(blocks_.size() == 1 && "every block must be closed");
  eliminateDeadCode(function_);
  return std::move(function_);
}

}  // namespace fragscope::ir
