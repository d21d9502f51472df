// Lowers expressions. As in HLSL before 2021, &&, || and ?: are component-wise and do not short-circuit.
#include <algorithm>

#include "core/text.h"
#include "hlsl/hints.h"
#include "hlsl/lowering.h"
#include "hlsl/messages.h"
#include "hlsl/nesting_guard.h"

namespace fragscope::hlsl {
namespace {

using Kind = Expression::Kind;

bool isComparison(Symbol op) {
  return getPrecedence(op) == getPrecedence('<') || getPrecedence(op) == getPrecedence(kEqual);
}

// Returns the component indices of an xyzw or rgba swizzle, or an empty list if `name` is not valid for `type`.
std::vector<uint8_t> parseVectorSwizzle(std::string_view name, const Type* type) {
  const std::string_view letters = std::string_view("xyzw").contains(name[0]) ? "xyzw" : "rgba";
  std::vector<uint8_t> components;
  for (const char letter : name) {
    const size_t component = letters.find(letter);
    if (component >= type->columnCount) return {};
    components.push_back(component);
  }
  return components;
}

// As parseVectorSwizzle, for zero-based (_m00) or one-based (_11) matrix elements. Indices are row-major.
std::vector<uint8_t> parseMatrixSwizzle(std::string_view name, const Type* type) {
  const std::string_view prefix = name.starts_with("_m") ? "_m" : "_";
  const char firstDigit = prefix == "_m" ? '0' : '1';
  std::vector<uint8_t> components;
  for (; !name.empty(); name.remove_prefix(prefix.size() + 2)) {
    if (!name.starts_with(prefix) || name.size() < prefix.size() + 2) return {};
    const uint32_t row = name[prefix.size()] - firstDigit;
    const uint32_t column = name[prefix.size() + 1] - firstDigit;
    if (row >= type->rowCount || column >= type->columnCount) return {};
    components.push_back(row * type->columnCount + column);
  }
  return components;
}

std::string makeConversionHint(const Type* from, const Type* to) {
  if (from == getVoidType()) return "the function returns void";
  if (from->kind == TypeKind::Vector && to->kind == TypeKind::Vector) {
    return formatMessage("supply the missing components, as in {}(x, 1)", {formatType(to)});
  }
  return canCast(from, to) ? formatMessage("use an explicit cast: ({})x", {formatType(to)})
                           : "check the source and target types";
}

}  // namespace

Operand Lowering::evaluate(const Expression& expression) {
  const NestingGuard nestingGuard(depth_, kMaxInlinedNesting);
  storage_.consumeBudget(1);
  switch (expression.kind) {
    case Kind::Literal:
      return {getScalarType(expression.base), {builder_.emitConstant(toIrType(expression.base), expression.bits)}};
    case Kind::Call: return evaluateCall(expression);
    case Kind::MethodCall: return evaluateMethodCall(expression);
    case Kind::Cast: return evaluateCast(expression);
    case Kind::Prefix:
    case Kind::Postfix: return evaluateUnary(expression);
    case Kind::Binary: return evaluateBinaryChain(expression);
    case Kind::Assignment: return evaluateAssignment(expression);
    case Kind::Conditional: return evaluateConditional(expression);
    default: return storage_.read(evaluateLValue(expression));
  }
}

Operand Lowering::evaluateAs(const Expression& expression, const Type* type) {
  return convertOrReport(evaluate(expression), type, expression.tokenIndex);
}

Value Lowering::evaluateCondition(const Expression& expression) {
  const Operand value = evaluate(expression);
  if (value.type->isNumeric() && value.type->scalarCount > 1) {
    report(messages::kInvalidConversion, expression.tokenIndex,
           {formatType(value.type), "a scalar bool", "use any(...) or all(...)"});
  }
  return convertOrReport(value, getScalarType(BaseType::Bool), expression.tokenIndex).scalars[0];
}

Operand Lowering::convertOrReport(const Operand& operand, const Type* type, TokenIndex tokenIndex) {
  if (operand.type != type) storage_.consumeBudget(type->scalarCount);
  if (getConversionCost(operand.type, type)) return convert(builder_, operand, type);
  report(messages::kInvalidConversion, tokenIndex,
         {formatType(operand.type), formatType(type), makeConversionHint(operand.type, type)});
  return makeZero(builder_, type);
}

// Builds a value of `type` from the scalars of `elements`, in order. Reports an error if the counts differ.
Operand Lowering::concatenateOperands(const Type* type, const std::vector<Operand>& elements, TokenIndex tokenIndex) {
  size_t scalarCount = 0;
  for (const Operand& element : elements) {
    if (element.type->kind > TypeKind::Struct && type->isNumeric()) return convertOrReport(element, type, tokenIndex);
    if (element.type->isInvalid()) return makeZero(builder_, type);
    scalarCount += element.scalars.size();
  }
  if (scalarCount != type->scalarCount) {
    if (!type->isInvalid()) {
      report(messages::kComponentCount, tokenIndex,
             {formatType(type), std::to_string(type->scalarCount), std::to_string(scalarCount)});
    }
    return makeZero(builder_, type);
  }
  Operand result{type};
  result.scalars.reserve(scalarCount);
  for (const Operand& element : elements) {
    for (uint32_t i = 0; i < element.scalars.size(); ++i) {
      const BaseType base = type->getScalarBase(result.scalars.size());
      result.scalars.push_back(convertScalar(builder_, element.scalars[i], element.type->getScalarBase(i), base));
    }
  }
  return result;
}

LValue Lowering::evaluateLValue(const Expression& expression) {
  if (expression.kind > Kind::Index || expression.kind == Kind::Literal) return makeTemporary(evaluate(expression));
  const NestingGuard nestingGuard(depth_, kMaxInlinedNesting);
  LValue lvalue = expression.kind == Kind::Name     ? evaluateName(expression)
                  : expression.kind == Kind::Member ? evaluateMemberAccess(expression)
                                                    : evaluateSubscript(expression);
  if (lvalue.type->kind != TypeKind::Unsupported) return lvalue;
  report(messages::kUnsupported, expression.tokenIndex, {lvalue.type->name, "use a texture or a uniform array"});
  return {};
}

LValue Lowering::evaluateName(const Expression& name) {
  Binding* binding = findBinding(name.symbol, Binding::Kind::Variable, name.tokenIndex);
  if (const LValue* self = getCurrentFrame().self; self != nullptr && (binding == nullptr || !binding->isLocal)) {
    if (name.symbol == kThis) return *self;
    if (const Member* member = self->type->findMember(module_.getWrittenName(name.tokenIndex)))
      return getSubobject(*self, member->type, member->offset);
  }
  if (binding == nullptr) {
    const std::string_view spelling = module_.getSpelling(name.symbol);
    const std::string_view fallbackHint = spelling.starts_with('_')
                                              ? "a property must be declared in the program too, as in 'float4 _Color;'"
                                              : "declare it first, or include the header that does";
    report(messages::kUndeclared, name.tokenIndex,
           {spelling, suggestName(name.symbol, Binding::Kind::Variable, fallbackHint)});
    return {};
  }
  if (binding->isPendingUniform) {
    binding->lvalue = storage_.bindUniform(std::string(module_.getSpelling(name.symbol)), binding->lvalue.type);
    binding->lvalue.uniform = binding->variable;
    binding->isPendingUniform = false;
  }
  return binding->lvalue;
}

LValue Lowering::evaluateMemberAccess(const Expression& member) {
  LValue aggregate = evaluateLValue(*member.operands[0]);
  const Type* type = aggregate.type;
  if (type->isInvalid()) return {};
  const std::string_view name = module_.getSpelling(member.symbol);
  storage_.consumeBudget(type->members.size() / 64);
  if (const Member* match = type->findMember(member.symbol))
    return getSubobject(std::move(aggregate), match->type, match->offset);
  if (type->kind == TypeKind::Array && (name == "Length" || name == "length")) {
    return makeTemporary({getScalarType(BaseType::Int), {builder_.constantInt(type->length)}});
  }
  std::string hint;
  if (type->isNumeric()) {
    std::vector<uint8_t> components =
        type->kind == TypeKind::Matrix ? parseMatrixSwizzle(name, type) : parseVectorSwizzle(name, type);
    if (!components.empty() && components.size() <= 4) return applySwizzle(std::move(aggregate), std::move(components));
    hint = type->kind == TypeKind::Matrix
               ? "matrix elements are _m00, _m01 and so on, and rows are m[0], m[1] and so on"
               : formatMessage("a swizzle has up to 4 components from {} or from {}",
                               {{"xyzw", type->columnCount}, {"rgba", type->columnCount}});
  } else {
    std::vector<std::string_view> names;
    for (const Member& other : type->members) names.push_back(module_.getSpelling(other.name));
    hint = makeSuggestion(
        name, names, type->kind == TypeKind::Struct ? "add it to the struct" : "only structs and vectors have members");
  }
  report(messages::kUnknownMember, member.tokenIndex, {formatType(type), name, hint});
  return {};
}

LValue Lowering::evaluateSubscript(const Expression& subscript) {
  LValue aggregate = evaluateLValue(*subscript.operands[0]);
  const Expression& index = *subscript.operands[1];
  Operand indexValue = evaluate(index);
  if (aggregate.type->isInvalid() || indexValue.type->isInvalid()) return {};
  if (aggregate.type->kind == TypeKind::Texture && indexValue.type->kind <= TypeKind::Vector &&
      indexValue.type->scalarCount < 4) {
    indexValue.type = getVectorType(indexValue.type->base, indexValue.type->scalarCount + 1);
    indexValue.scalars.push_back(builder_.emitConstant(toIrType(indexValue.type->base), 0));
    CallArguments arguments{.values = {storage_.read(aggregate), indexValue}};
    if (Operand texel = callIntrinsic("Load", true, arguments, subscript.tokenIndex); !texel.type->isInvalid()) {
      return makeTemporary(std::move(texel));
    }
  }
  if (getElementType(aggregate.type) == nullptr) {
    report(messages::kInvalidOperands, subscript.tokenIndex,
           {"[]", formatType(aggregate.type), "only arrays, vectors and matrices can be indexed"});
    return {};
  }
  // Only a literal index is checked: any other constant may be in a branch that is never taken.
  if (index.kind == Kind::Literal && index.base != BaseType::Float && index.bits >= getElementCount(aggregate.type)) {
    report(
        messages::kIndexOutOfRange, index.tokenIndex,
        {std::to_string(index.bits), formatType(aggregate.type), std::to_string(getElementCount(aggregate.type) - 1)});
  }
  return storage_.applyIndex(std::move(aggregate),
                             convertOrReport(indexValue, getScalarType(BaseType::Int), index.tokenIndex).scalars[0]);
}

void Lowering::emitAssignment(const LValue& lvalue, const Operand& value, TokenIndex tokenIndex) {
  const Operand converted = convertOrReport(value, lvalue.type, tokenIndex);
  if (lvalue.type->isInvalid()) return;
  if (lvalue.uniform != nullptr && !lvalue.uniform->modifiers.has(kConst) && !lvalue.type->isObject()) {
    // [Cg] A program may assign to a uniform, which modifies a copy local to the invocation.
    lvalue.uniform->isAssigned = needsRestart_ = true;
  } else if (!lvalue.isWritable) {
    report(messages::kNotAssignable, tokenIndex, {formatType(lvalue.type)});
  } else if (!storage_.write(lvalue, converted)) {
    report(messages::kNotConstant, tokenIndex, {"the value of a texture or sampler variable"});
  }
}

Operand Lowering::evaluateCast(const Expression& cast) {
  const Type* type = applyArrayDimensions(resolveType(TypeName{cast.tokenIndex, cast.symbol}),
                                          std::span(cast.operands).subspan(1), cast.tokenIndex, 0);
  const Operand value = evaluate(*cast.operands[0]);
  storage_.consumeBudget(type->scalarCount);
  return canCast(value.type, type) ? convert(builder_, value, type) : convertOrReport(value, type, cast.tokenIndex);
}

Operand Lowering::evaluateUnary(const Expression& unary) {
  const Symbol op = unary.symbol;
  const LValue lvalue = evaluateLValue(*unary.operands[0]);
  Operand value = storage_.read(lvalue);
  if (value.type->isInvalid()) return {};
  if (!value.type->isNumeric() || (op == '~' && value.type->base == BaseType::Float)) {
    report(messages::kInvalidOperands, unary.tokenIndex,
           {module_.getSpelling(op), formatType(value.type),
            op == '~' ? "expected an integer operand" : "expected a numeric operand"});
    return {};
  }
  if (op == kIncrement || op == kDecrement) {
    const Operand one{getScalarType(BaseType::Int), {builder_.constantInt(1)}};
    const Operand updated =
        convert(builder_, applyBinaryOperator(op == kIncrement ? '+' : '-', value, one, unary.tokenIndex), value.type);
    emitAssignment(lvalue, updated, unary.tokenIndex);
    return unary.kind == Kind::Prefix ? updated : value;
  }
  const BaseType base = op == '!' ? BaseType::Bool : std::max(value.type->base, BaseType::Int);
  value = convert(builder_, value, replaceBaseType(value.type, base));
  for (Value& scalar : value.scalars) {
    if (op == '!') scalar = builder_.emit(Op::Not, scalar);
    if (op == '~') scalar = builder_.emit(Op::IXor, scalar, builder_.constantInt(UINT32_MAX));
    if (op == '-' && base == BaseType::Float) scalar = builder_.emit(Op::FNeg, scalar);
    if (op == '-' && base != BaseType::Float) scalar = builder_.emit(Op::ISub, builder_.constantInt(0), scalar);
  }
  return value;
}

// Evaluates a left-associative chain iteratively, so that a + b + c + ... does not count against the nesting limit.
Operand Lowering::evaluateBinaryChain(const Expression& binary) {
  std::vector<const Expression*> operations;
  const Expression* leftmost = &binary;
  for (; leftmost->kind == Kind::Binary; leftmost = leftmost->operands[0]) operations.push_back(leftmost);
  Operand result = evaluate(*leftmost);
  for (; !operations.empty(); operations.pop_back()) {
    const Expression& operation = *operations.back();
    Operand right = evaluate(*operation.operands[1]);
    result = operation.symbol == ',' ? std::move(right)
                                     : applyBinaryOperator(operation.symbol, result, right, operation.tokenIndex);
  }
  return result;
}

Operand Lowering::applyBinaryOperator(Symbol op, const Operand& left, const Operand& right, TokenIndex tokenIndex) {
  if (left.type->isInvalid() || right.type->isInvalid()) return {};
  const Type* type = getCommonType(left.type, right.type);
  const bool isShift = op == kShiftLeft || op == kShiftRight;
  const bool needsIntegers = isShift || op == '&' || op == '|' || op == '^';
  if (type == nullptr || (needsIntegers && type->base == BaseType::Float)) {
    const bool hasMatrix = left.type->kind == TypeKind::Matrix || right.type->kind == TypeKind::Matrix;
    const std::string_view hint = type != nullptr          ? "expected integer operands; for a power, use pow(x, y)"
                                  : hasMatrix && op == '*' ? "use mul(a, b) for a matrix product"
                                                           : "expected numeric operands of compatible dimensions";
    report(messages::kInvalidOperands, tokenIndex,
           {module_.getSpelling(op), formatType(left.type) + " and " + formatType(right.type), hint});
    return {};
  }
  const bool isLogical = op == kLogicalAnd || op == kLogicalOr;
  const BaseType base = isLogical ? BaseType::Bool : std::max(isShift ? left.type->base : type->base, BaseType::Int);
  type = replaceBaseType(type, base);
  Operand result = convert(builder_, left, type);
  const Operand other = convert(builder_, right, type);
  for (uint32_t i = 0; i < type->scalarCount; ++i) {
    result.scalars[i] = applyOperator(builder_, op, base, result.scalars[i], other.scalars[i]);
  }
  if (isComparison(op)) result.type = replaceBaseType(type, BaseType::Bool);
  return result;
}

Operand Lowering::evaluateAssignment(const Expression& assignment) {
  const LValue lvalue = evaluateLValue(*assignment.operands[0]);
  Operand value = evaluate(*assignment.operands[1]);
  if (assignment.symbol != kNoSymbol)
    value = applyBinaryOperator(assignment.symbol, storage_.read(lvalue), value, assignment.tokenIndex);
  value = convertOrReport(value, lvalue.type, assignment.tokenIndex);
  emitAssignment(lvalue, value, assignment.tokenIndex);
  return value;
}

Operand Lowering::evaluateConditional(const Expression& conditional) {
  const Operand condition = evaluate(*conditional.operands[0]);
  const Operand ifTrue = evaluate(*conditional.operands[1]);
  const Operand ifFalse = evaluate(*conditional.operands[2]);
  if (condition.type->isInvalid() || ifTrue.type->isInvalid() || ifFalse.type->isInvalid()) return {};
  const Type* type = ifTrue.type == ifFalse.type ? ifTrue.type : getCommonType(ifTrue.type, ifFalse.type);
  const bool isScalar = condition.type->isNumeric() && condition.type->scalarCount == 1;
  if (type != nullptr && !isScalar) {
    const Type* broadcastType = getCommonType(type, condition.type);
    type = broadcastType == nullptr ? nullptr : replaceBaseType(broadcastType, type->base);
  }
  if (type == nullptr) {
    const std::string types =
        formatMessage("{}, {} and {}", {formatType(condition.type), formatType(ifTrue.type), formatType(ifFalse.type)});
    report(messages::kInvalidOperands, conditional.tokenIndex,
           {"?:", types, "the second and third operands must have a common type"});
    return {};
  }
  const Operand conditions =
      convert(builder_, condition, replaceBaseType(isScalar ? condition.type : type, BaseType::Bool));
  Operand result = convert(builder_, ifTrue, type);
  const Operand other = convert(builder_, ifFalse, type);
  for (uint32_t i = 0; i < type->scalarCount; ++i) {
    result.scalars[i] =
        builder_.emit(Op::Select, conditions.scalars[isScalar ? 0 : i], result.scalars[i], other.scalars[i]);
  }
  return result;
}

}  // namespace fragscope::hlsl
