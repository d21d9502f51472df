// Lowers declarations, and implements scopes and type resolution. A global's origin is user code or a built-in header.
// Globals of different origins may share a name, and lookup prefers the origin of the use site.
#include <algorithm>
#include <cassert>

#include "core/text.h"
#include "hlsl/compiler.h"
#include "hlsl/hints.h"
#include "hlsl/lowering.h"
#include "hlsl/messages.h"

namespace fragscope::hlsl {
namespace {

constexpr std::string_view kCommonTypes[] = {
    "float",  "float2", "float3", "float4", "half", "half2",    "half3",    "half4",     "fixed",       "fixed2",
    "fixed3", "fixed4", "int",    "uint",   "bool", "float3x3", "float4x4", "sampler2D", "samplerCUBE", "void"};

}  // namespace

Lowering::Lowering(Module& module, ResourceTable& resources, LoweringMode mode)
    : module_(module), resources_(resources), mode_(mode), storage_(builder_, resources, module.tables) {
  for (const Statement* declaration : module.declarations) {
    module.currentToken = declaration->tokenIndex;
    declaration->function != nullptr ? declareFunction(*declaration->function) : lowerDeclaration(*declaration);
  }
}

void Lowering::report(const DiagnosticKind& kind, TokenIndex tokenIndex,
                      std::initializer_list<std::string_view> arguments) {
  // An unsupported feature is not an error in a function that is never called.
  if (mode_ == LoweringMode::TypeCheck && kind.id == messages::kUnsupported.id) return;
  if (module_.isLibrary(tokenIndex) && kind.severity == Severity::Warning) return;
  for (size_t i = frames_.size() - 1; i > 0 && module_.isLibrary(tokenIndex); --i) {
    if (!module_.isLibrary(frames_[i].callSite)) tokenIndex = frames_[i].callSite;
  }
  module_.tables.report(kind, module_.tokens[tokenIndex], arguments);
}

Lowering::Binding& Lowering::addBinding(Binding binding) {
  if (binding.name >= innermostBindings_.size()) innermostBindings_.resize(module_.tables.getSymbolCount());
  binding.index = bindings_.size();
  binding.isLocal = frames_.size() > 1;
  binding.shadowed = innermostBindings_[binding.name];
  Binding& bound = bindings_.emplace_back(std::move(binding));
  return *(innermostBindings_[bound.name] = &bound);
}

void Lowering::popBindings(size_t remainingCount) {
  assert(remainingCount <= bindings_.size() && "scopes are closed in the reverse order of opening");
  for (; bindings_.size() > remainingCount; bindings_.pop_back())
    innermostBindings_[bindings_.back().name] = bindings_.back().shadowed;
}

bool Lowering::isVisible(const Binding& binding, TokenIndex useSite) const {
  if (binding.isLocal) return binding.index >= frames_.back().firstBinding;
  return binding.tokenIndex <= useSite || module_.isLibrary(binding.tokenIndex) || module_.isLibrary(useSite);
}

Lowering::Binding* Lowering::findBinding(Symbol name, Binding::Kind kind, TokenIndex useSite) {
  Binding* crossOriginBinding = nullptr;
  for (Binding* binding = getInnermostBinding(name); binding != nullptr; binding = binding->shadowed) {
    storage_.consumeBudget(1);
    if (binding->kind != kind || !isVisible(*binding, useSite)) continue;
    if (binding->isLocal || module_.isLibrary(binding->tokenIndex) == module_.isLibrary(useSite)) return binding;
    if (crossOriginBinding == nullptr) crossOriginBinding = binding;
  }
  return crossOriginBinding;
}

const Function* Lowering::findEntryPoint(Symbol name) {
  const Function* libraryFunction = nullptr;
  for (const Binding* binding = getInnermostBinding(name); binding != nullptr; binding = binding->shadowed) {
    if (binding->function == nullptr || binding->function->bodyStart == 0) continue;
    if (!module_.isLibrary(binding->tokenIndex)) return binding->function;
    if (libraryFunction == nullptr) libraryFunction = binding->function;
  }
  return libraryFunction;
}

std::string Lowering::suggestName(Symbol name, Binding::Kind kind, std::string_view fallback) {
  std::vector<std::string_view> names;
  for (size_t i = bindings_.size(); i-- > 0;) {
    const Binding& binding = bindings_[i];
    if (binding.kind != kind || (binding.isLocal && i < getCurrentFrame().firstBinding)) continue;
    if (binding.name == name) {
      return formatMessage("it is declared later, on line {}; move the declaration above its first use",
                           {std::to_string(module_.tokens[binding.tokenIndex].line)});
    }
    names.push_back(module_.getSpelling(binding.name));
  }
  storage_.consumeBudget(names.size());
  if (kind == Binding::Kind::Function) names.append_range(getIntrinsicNames());
  if (kind != Binding::Kind::Variable) names.insert(names.end(), std::begin(kCommonTypes), std::end(kCommonTypes));
  return makeSuggestion(module_.getSpelling(name), names, fallback);
}

std::string Lowering::suggestFunction(std::string_view name, std::string_view fallback) {
  std::vector<std::string_view> names;
  for (const Binding& binding : bindings_) {
    if (binding.function != nullptr) names.push_back(module_.getSpelling(binding.name));
  }
  return makeSuggestion(name, names, fallback);
}

// Reports a redeclaration and returns false if the current scope already has `name` with the same origin.
bool Lowering::checkUnique(Symbol name, Binding::Kind kind, TokenIndex tokenIndex, const Variable* variable) {
  const Binding* previous = findBinding(name, kind, tokenIndex);
  if (previous == nullptr || previous->index < scopeStart_ || previous->isLeakedLoopVariable) return true;
  if (module_.isLibrary(previous->tokenIndex) != module_.isLibrary(tokenIndex)) {
    // The headers' typedefs stand for types that are built into Unity's compiler, whose names a shader may reuse.
    if (kind == Binding::Kind::Variable || previous->lvalue.type->kind == TypeKind::Struct) {
      report(messages::kRedefinedBuiltin, module_.isLibrary(tokenIndex) ? previous->tokenIndex : tokenIndex,
             {module_.getSpelling(name)});
    }
    return true;
  }
  const bool isRedeclaredUniform = variable != nullptr && previous->variable != nullptr && frames_.size() == 1 &&
                                   !previous->variable->modifiers.has(kStatic) &&
                                   resolveType(*previous->variable) == resolveType(*variable);
  report(isRedeclaredUniform ? messages::kRedeclaredUniform : messages::kRedefinition, tokenIndex,
         {module_.getSpelling(name), std::to_string(module_.tokens[previous->tokenIndex].line)});
  return false;
}

const Type* Lowering::findType(Symbol name, TokenIndex useSite) {
  const Binding* binding = findBinding(name, Binding::Kind::Type, useSite);
  return binding != nullptr ? binding->lvalue.type : module_.types.findBuiltinType(name);
}

const Type* Lowering::resolveType(const TypeName& name) {
  if (name.definition != nullptr) return resolveStructType(*name.definition);
  const Type* type = findType(name.name, name.tokenIndex);
  if (type == nullptr) {
    report(messages::kUnknownType, name.tokenIndex,
           {module_.getSpelling(name.name),
            suggestName(name.name, Binding::Kind::Type, "declare the struct above, or include the header that does")});
    return getInvalidType();
  }
  if (type->kind != TypeKind::Texture || name.argument == kNoSymbol) return type;
  const Type* texelType = resolveType(TypeName{name.tokenIndex, name.argument});
  return texelType->kind <= TypeKind::Vector ? module_.types.getTextureType(type, texelType) : type;
}

const Type* Lowering::resolveStructType(const StructDefinition& definition) {
  if (definition.resolvedType != nullptr) return definition.resolvedType;
  Type type{.name = definition.name == kNoSymbol ? "struct" : module_.getSpelling(definition.name),
            .definition = &definition};
  if (const Type* parent = definition.parent ? resolveType(*definition.parent) : nullptr;
      parent != nullptr && parent->kind == TypeKind::Struct) {
    type.parent = parent;
    type.members = parent->members;
    type.depth = parent->depth + 1;
  }
  for (const Variable& member : definition.members) {
    storage_.consumeBudget(type.members.size() / 64);
    if (const Member* previous = type.findMember(member.name)) {
      report(
          messages::kRedefinition, member.tokenIndex,
          {module_.getSpelling(member.name), std::to_string(module_.tokens[previous->declaration->tokenIndex].line)});
    }
    type.members.push_back({member.name, resolveValueType(member, 0), 0, &member});
  }
  storage_.consumeBudget(type.members.size());
  return definition.resolvedType = module_.types.addStruct(std::move(type));
}

std::optional<uint32_t> Lowering::evaluateConstantInteger(const Expression& expression, std::string_view description) {
  const Operand value = evaluate(expression);
  if (value.type->isInvalid()) return std::nullopt;
  const Value integer = convertOrReport(value, getScalarType(BaseType::Int), expression.tokenIndex).scalars[0];
  if (!builder_.getConstantBits(integer)) report(messages::kNotConstant, expression.tokenIndex, {description});
  return builder_.getConstantBits(integer);
}

// Returns `type` wrapped in array `dimensions`. An unsized dimension is deduced from `initializerScalarCount`.
const Type* Lowering::applyArrayDimensions(const Type* type, std::span<const Expression* const> dimensions,
                                           TokenIndex tokenIndex, uint32_t initializerScalarCount) {
  for (size_t i = dimensions.size(); i-- > 0 && type->scalarCount > 0;) {
    const std::optional<uint32_t> length = dimensions[i] != nullptr
                                               ? evaluateConstantInteger(*dimensions[i], "an array size")
                                               : (initializerScalarCount + type->scalarCount - 1) / type->scalarCount;
    if (!length) return getInvalidType();
    if (static_cast<int32_t>(*length) <= 0) {
      report(messages::kInvalidArraySize, tokenIndex,
             {module_.getSpelling(module_.tokens[tokenIndex].symbol), std::to_string(static_cast<int32_t>(*length))});
      return getInvalidType();
    }
    module_.currentToken = tokenIndex;
    type = module_.types.getArrayType(type, *length);
  }
  return type;
}

const Type* Lowering::resolveType(const Variable& variable) {
  if (variable.resolvedType == nullptr)
    variable.resolvedType =
        applyArrayDimensions(resolveType(variable.type), variable.dimensions, variable.tokenIndex, 0);
  return variable.resolvedType;
}

// As resolveType, but rejects void and deduces an unsized array dimension.
const Type* Lowering::resolveValueType(const Variable& variable, uint32_t initializerScalarCount) {
  if (variable.resolvedType == nullptr) {
    variable.resolvedType = applyArrayDimensions(resolveType(variable.type), variable.dimensions, variable.tokenIndex,
                                                 initializerScalarCount);
  }
  if (variable.resolvedType == getVoidType()) {
    report(messages::kVoidValue, variable.tokenIndex, {module_.getSpelling(variable.name)});
    variable.resolvedType = getInvalidType();
  }
  return variable.resolvedType;
}

// HLSL ignores the nesting of braces in an initializer list.
void Lowering::flattenInitializerList(const Expression& list, std::vector<Operand>& elements) {
  if (list.kind != Expression::Kind::List) return elements.push_back(evaluate(list));
  for (const Expression* item : list.operands) flattenInitializerList(*item, elements);
}

Operand Lowering::evaluateInitializer(const Variable& variable) {
  if (variable.initializer == nullptr) return {resolveValueType(variable, 0)};
  std::vector<Operand> elements;
  flattenInitializerList(*variable.initializer, elements);
  uint32_t initializerScalarCount = 0;
  for (const Operand& element : elements) initializerScalarCount += std::max(element.type->scalarCount, 1U);
  const Type* type = resolveValueType(variable, initializerScalarCount);
  if (variable.initializer->kind == Expression::Kind::List)
    return concatenateOperands(type, elements, variable.initializer->tokenIndex);
  return convertOrReport(elements[0], type, variable.initializer->tokenIndex);
}

void Lowering::lowerDeclaration(const Statement& declaration) {
  if (const StructDefinition* definition = declaration.type.definition) {
    const Type* type = resolveStructType(*definition);
    if (definition->name != kNoSymbol && checkUnique(definition->name, Binding::Kind::Type, definition->tokenIndex)) {
      addBinding({.kind = Binding::Kind::Type,
                  .name = definition->name,
                  .tokenIndex = definition->tokenIndex,
                  .lvalue = {type}});
    }
  }
  const bool isGlobal = frames_.size() == 1;
  for (const Variable& variable : declaration.variables) {
    if (variable.modifiers.has(kTypedef)) {
      const Type* type = resolveType(variable);
      if (findType(variable.name, variable.tokenIndex) == type ||
          checkUnique(variable.name, Binding::Kind::Type, variable.tokenIndex)) {
        addBinding(
            {.kind = Binding::Kind::Type, .name = variable.name, .tokenIndex = variable.tokenIndex, .lvalue = {type}});
      }
    } else if (isGlobal && !variable.modifiers.has(kStatic)) {
      declareUniform(variable);
    } else if (!isGlobal && variable.modifiers.has(kStatic) && !variable.modifiers.has(kConst)) {
      declareStaticLocal(variable);
    } else {
      const Operand value = evaluateInitializer(variable);
      if (checkUnique(variable.name, Binding::Kind::Variable, variable.tokenIndex)) {
        declareVariable(variable, value, variable.initializer != nullptr);
      }
    }
  }
}

void Lowering::declareVariable(const Variable& variable, const Operand& value, bool isInitialized) {
  const bool isConstant = variable.modifiers.has(kConst);
  const auto isCompileTimeConstant = [&](Value scalar) { return builder_.getConstantBits(scalar).has_value(); };
  LValue lvalue;
  if (isConstant && isInitialized && !value.type->containsArray &&
      std::ranges::all_of(value.scalars, isCompileTimeConstant)) {
    lvalue = makeTemporary(value);
  } else {
    lvalue = storage_.allocate(value.type);
    if (isInitialized) storage_.write(lvalue, value);
    if (!isInitialized && !value.type->containsArray) storage_.write(lvalue, makeZero(builder_, value.type));
    lvalue.isWritable = !isConstant;
  }
  if (locals_ != nullptr && frames_.size() > 1 && !module_.isLibrary(variable.tokenIndex)) {
    locals_->push_back({&variable, getCurrentFrame().function, lvalue});
  }
  addBinding(
      {.name = variable.name, .tokenIndex = variable.tokenIndex, .variable = &variable, .lvalue = std::move(lvalue)});
}

void Lowering::declareUniform(const Variable& variable) {
  const Type* type = evaluateInitializer(variable).type;
  if (variable.initializer != nullptr)
    report(messages::kUniformInitializer, variable.tokenIndex, {module_.getSpelling(variable.name)});
  if (!checkUnique(variable.name, Binding::Kind::Variable, variable.tokenIndex, &variable)) return;
  if (variable.isAssigned) {
    return declareVariable(
        variable, storage_.read(storage_.bindUniform(std::string(module_.getSpelling(variable.name)), type)), true);
  }
  addBinding({.name = variable.name,
              .tokenIndex = variable.tokenIndex,
              .variable = &variable,
              .lvalue = {type},
              .isPendingUniform = type->scalarCount > 0});
}

// A static local is initialized once for each invocation, and keeps its value between calls.
void Lowering::declareStaticLocal(const Variable& variable) {
  const Operand value = evaluateInitializer(variable);
  storage_.consumeBudget(staticLocals_.size() / 16);
  auto match = std::ranges::find(staticLocals_, &variable, [](const auto& entry) { return std::get<0>(entry); });
  if (match == staticLocals_.end()) {
    match =
        staticLocals_.insert(match, {&variable, storage_.allocate(value.type), builder_.addVariable(ir::Type::Bool)});
  }
  const auto& [declared, lvalue, initializedFlag] = *match;
  if (variable.initializer != nullptr) {
    builder_.beginIf(builder_.emit(Op::Not, builder_.emitLoad(initializedFlag)));
    storage_.write(lvalue, value);
    builder_.endIf();
    builder_.emitStore(initializedFlag, builder_.constantBool(true));
  }
  addBinding({.name = variable.name, .tokenIndex = variable.tokenIndex, .variable = &variable, .lvalue = lvalue});
}

bool Lowering::haveSameParameters(const Function& a, const Function& b) {
  return std::ranges::equal(a.parameters, b.parameters,
                            [&](const Variable& x, const Variable& y) { return resolveType(x) == resolveType(y); });
}

void Lowering::declareFunction(const Function& function) {
  const Variable& result = function.result;
  if (!module_.isLibrary(result.tokenIndex)) {
    resolveType(result);
    for (const Variable& parameter : function.parameters) resolveValueType(parameter, 0);
    // Overloads for half and float have the same type here, but are distinct in the source language.
    const auto hasSameTypeName = [](const Variable& x, const Variable& y) { return x.type.name == y.type.name; };
    int overloadCount = 0;
    for (const Binding* other = getInnermostBinding(result.name); other != nullptr; other = other->shadowed) {
      if (++overloadCount > kMaxOverloads) throw ir::LimitExceeded{"overloads of a function", kMaxOverloads};
      if (other->function == nullptr || other->function->bodyStart == 0 || function.bodyStart == 0) continue;
      if (!std::ranges::equal(function.parameters, other->function->parameters, hasSameTypeName)) continue;
      if (!haveSameParameters(function, *other->function)) continue;
      if (module_.isLibrary(other->tokenIndex)) {
        report(messages::kRedefinedBuiltin, result.tokenIndex, {module_.getSpelling(result.name)});
      } else {
        report(messages::kRedefinition, result.tokenIndex,
               {module_.getSpelling(result.name), std::to_string(module_.tokens[other->tokenIndex].line)});
      }
    }
  }
  addBinding(
      {.kind = Binding::Kind::Function, .name = result.name, .tokenIndex = result.tokenIndex, .function = &function});
}

}  // namespace fragscope::hlsl
