#include "hlsl/storage.h"

#include <algorithm>
#include <cassert>

namespace fragscope::hlsl {
namespace {

using Kind = LValue::Kind;

// Bounds the compile time of code that folds to few instructions. One step is about one syntax tree node or scalar.
constexpr int kMaxLoweringSteps = 20 * kMaxInstructions;

// Returns the index in the complete object of scalar `k` of `lvalue`, excluding the dynamic offset.
uint32_t getScalarIndex(const LValue& lvalue, uint32_t k) {
  return lvalue.offset + (lvalue.swizzle.empty() ? k : lvalue.swizzle[k]);
}

// Returns the IR array that holds the scalars of type `base`. Storage::allocate adds them in the order of ir::Type.
uint32_t getArrayIndex(const LValue& lvalue, BaseType base) {
  return lvalue.baseIndex + static_cast<uint32_t>(toIrType(base)) - static_cast<uint32_t>(ir::Type::Float);
}

}  // namespace

LValue makeTemporary(Operand operand) { return {.type = operand.type, .values = std::move(operand.scalars)}; }

LValue getSubobject(LValue aggregate, const Type* type, uint32_t offset) {
  assert(offset + type->scalarCount <= aggregate.type->scalarCount && "the subobject lies within the aggregate");
  aggregate.offset = getScalarIndex(aggregate, offset);
  aggregate.swizzle.clear();
  aggregate.type = type;
  return aggregate;
}

LValue applySwizzle(LValue aggregate, std::vector<uint8_t> components) {
  assert(!components.empty() && std::ranges::max(components) < aggregate.type->scalarCount &&
         "the swizzle has been validated against the type");
  for (uint8_t& component : components) {
    if (std::ranges::count(components, component) > 1) aggregate.isWritable = false;
  }
  if (!aggregate.swizzle.empty()) {
    for (uint8_t& component : components) component = aggregate.swizzle[component];
  }
  aggregate.type = getVectorType(aggregate.type->base, components.size());
  aggregate.swizzle = std::move(components);
  return aggregate;
}

const Type* getElementType(const Type* type) {
  if (type->kind == TypeKind::Matrix) return getVectorType(type->base, type->columnCount);
  return type->kind == TypeKind::Array ? type->elementType : type->isNumeric() ? getScalarType(type->base) : nullptr;
}

uint32_t getElementCount(const Type* type) {
  return type->kind == TypeKind::Array    ? type->length
         : type->kind == TypeKind::Matrix ? type->rowCount
                                          : type->columnCount;
}

void Storage::consumeBudget(size_t stepCount) {
  stepCount_ += stepCount;
  if (stepCount_ > kMaxLoweringSteps)
    throw ir::LimitExceeded{"operations after inlining", kMaxLoweringSteps, stepCount_};
}

LValue Storage::allocate(const Type* type) {
  LValue lvalue{type, type->containsArray ? Kind::Arrays : Kind::Variables, true};
  if (type->containsArray) {
    consumeBudget(type->scalarCount);
    lvalue.baseIndex = builder_.addArray({ir::Type::Float, type->scalarCount});
    builder_.addArray({ir::Type::Int, type->scalarCount});
    builder_.addArray({ir::Type::Bool, type->scalarCount});
    return lvalue;
  }
  for (uint32_t i = 0; i < type->scalarCount; ++i)
    lvalue.baseIndex = builder_.addVariable(toIrType(type->getScalarBase(i))) - i;
  return lvalue;
}

LValue Storage::bindUniform(const std::string& name, const Type* type) {
  consumeBudget(1 + name.size() / 16);
  const Type* innermost = type;
  while (innermost->kind == TypeKind::Array) innermost = innermost->elementType;
  if (innermost->isNumeric()) {
    const uint32_t elementCount = type->scalarCount / innermost->scalarCount;
    const uint32_t dwordOffset =
        resources_.getUniformOffset({name, 0, innermost->rowCount, innermost->columnCount, elementCount});
    return {type, Kind::Uniform, false, dwordOffset, innermost->columnCount};
  }
  if (type->isObject()) return makeTemporary({type, {builder_.constantInt(resources_.getHandle(name))}});

  // An aggregate of structs or objects is split into one uniform for each field, named as in "lights[0].color".
  Operand aggregate{type};
  const auto append = [&](const std::string& fieldName, const Type* fieldType) {
    const Operand field = read(bindUniform(fieldName, fieldType));
    aggregate.scalars.insert(aggregate.scalars.end(), field.scalars.begin(), field.scalars.end());
  };
  for (uint32_t i = 0; i < type->length; ++i) append(name + "[" + std::to_string(i) + "]", type->elementType);
  for (const Member& member : type->members)
    append(name + "." + std::string(tables_.getSpelling(member.name)), member.type);
  aggregate.scalars.resize(type->scalarCount, builder_.constantFloat(0));
  return makeTemporary(std::move(aggregate));
}

LValue Storage::applyIndex(LValue aggregate, Value index) {
  assert(getElementType(aggregate.type) != nullptr && "the type can be subscripted");
  const Type* element = getElementType(aggregate.type);
  const uint32_t length = getElementCount(aggregate.type);
  index = builder_.emit(Op::SMin, builder_.emit(Op::SMax, index, builder_.constantInt(0)),
                        builder_.constantInt(length - 1));
  const std::optional<uint32_t> constantIndex = length == 1 ? 0 : builder_.getConstantBits(index);
  if (constantIndex) return getSubobject(std::move(aggregate), element, *constantIndex * element->scalarCount);

  if (!aggregate.swizzle.empty() || (aggregate.kind == Kind::Uniform && aggregate.type->kind == TypeKind::Vector)) {
    const Variable* global = aggregate.uniform;
    aggregate = makeTemporary(read(aggregate));
    aggregate.uniform = global;
  }
  const uint32_t stride =
      aggregate.kind == Kind::Uniform ? element->scalarCount / aggregate.columnCount : element->scalarCount;
  const Value dynamicOffset = builder_.emit(Op::IMul, index, builder_.constantInt(stride));
  aggregate.dynamicOffset = aggregate.dynamicOffset == ir::kNoValue
                                ? dynamicOffset
                                : builder_.emit(Op::IAdd, aggregate.dynamicOffset, dynamicOffset);
  if (aggregate.kind == Kind::Values || aggregate.kind == Kind::Variables) {
    std::vector<uint32_t> offsets;
    for (const uint32_t outerOffset : aggregate.possibleDynamicOffsets) {
      for (uint32_t i = 0; i < length; ++i) offsets.push_back(outerOffset + i * stride);
    }
    aggregate.possibleDynamicOffsets = std::move(offsets);
  }
  aggregate.type = element;
  return aggregate;
}

Value Storage::emitElementIndex(const LValue& lvalue, uint32_t scalar) {
  const Value index = builder_.constantInt(scalar);
  return lvalue.dynamicOffset == ir::kNoValue ? index : builder_.emit(Op::IAdd, lvalue.dynamicOffset, index);
}

Value Storage::emitDynamicOffsetTest(const LValue& lvalue, uint32_t dynamicOffset) {
  return builder_.emit(Op::IEqual, lvalue.dynamicOffset, builder_.constantInt(dynamicOffset));
}

Value Storage::readScalar(const LValue& lvalue, uint32_t scalar, BaseType base) {
  if (lvalue.kind == Kind::Arrays)
    return builder_.emitArrayLoad(getArrayIndex(lvalue, base), emitElementIndex(lvalue, scalar));
  if (lvalue.kind == Kind::Uniform) {
    const uint32_t dwordOffset = lvalue.baseIndex + 4 * (scalar / lvalue.columnCount) + scalar % lvalue.columnCount;
    const Value loaded = lvalue.dynamicOffset == ir::kNoValue
                             ? builder_.emit({Op::Uniform, ir::Type::Float, dwordOffset})
                             : builder_.emit({Op::UniformAt, ir::Type::Float, dwordOffset, {lvalue.dynamicOffset}});
    return convertScalar(builder_, loaded, BaseType::Float, base);
  }
  Value result = ir::kNoValue;
  for (const uint32_t dynamicOffset : lvalue.possibleDynamicOffsets) {
    const uint32_t index = lvalue.baseIndex + scalar + dynamicOffset;
    assert((lvalue.kind != Kind::Values || index < lvalue.values.size()) && "every possible offset is in range");
    const Value value = lvalue.kind == Kind::Values ? lvalue.values[index]
                        : base != BaseType::Handle
                            ? builder_.emitLoad(index)
                            : builder_.constantInt(index < handles_.size() ? handles_[index] : 0);
    result = result == ir::kNoValue
                 ? value
                 : builder_.emit(Op::Select, emitDynamicOffsetTest(lvalue, dynamicOffset), value, result);
  }
  return result;
}

Operand Storage::read(const LValue& lvalue) {
  const Type* type = lvalue.type;
  consumeBudget(type->scalarCount * lvalue.possibleDynamicOffsets.size() + lvalue.values.size() / 16);
  Operand operand{type, std::vector<Value>(type->scalarCount)};
  for (uint32_t k = 0; k < type->scalarCount; ++k)
    operand.scalars[k] = readScalar(lvalue, getScalarIndex(lvalue, k), type->getScalarBase(k));
  return operand;
}

bool Storage::write(const LValue& lvalue, const Operand& value) {
  assert((lvalue.kind == Kind::Variables || lvalue.kind == Kind::Arrays) && "temporaries and uniforms are read-only");
  assert(value.scalars.size() == lvalue.type->scalarCount && "the value has been converted to the type of the l-value");
  consumeBudget(lvalue.type->scalarCount * lvalue.possibleDynamicOffsets.size());
  bool areHandlesConsistent = true;
  for (uint32_t k = 0; k < lvalue.type->scalarCount; ++k) {
    const uint32_t scalar = getScalarIndex(lvalue, k);
    const uint32_t variable = lvalue.baseIndex + scalar;
    const BaseType base = lvalue.type->getScalarBase(k);
    if (lvalue.kind == Kind::Arrays) {
      builder_.emitArrayStore(getArrayIndex(lvalue, base), emitElementIndex(lvalue, scalar), value.scalars[k]);
    } else if (base == BaseType::Handle) {
      const uint32_t handle = builder_.getConstantBits(value.scalars[k]).value_or(0);
      if (variable >= handles_.size()) handles_.resize(variable + 1);
      areHandlesConsistent &= handles_[variable] == 0 || handles_[variable] == handle;
      handles_[variable] = handle;
    } else if (lvalue.dynamicOffset == ir::kNoValue) {
      builder_.emitStore(variable, value.scalars[k]);
    } else {
      for (const uint32_t dynamicOffset : lvalue.possibleDynamicOffsets) {
        const Value previous = builder_.emitLoad(variable + dynamicOffset);
        builder_.emitStore(
            variable + dynamicOffset,
            builder_.emit(Op::Select, emitDynamicOffsetTest(lvalue, dynamicOffset), value.scalars[k], previous));
      }
    }
  }
  return areHandlesConsistent;
}

}  // namespace fragscope::hlsl
