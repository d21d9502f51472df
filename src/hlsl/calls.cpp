// Lowers calls: constructors, overload resolution and inlining.
#include <algorithm>
#include <cassert>

#include "core/text.h"
#include "hlsl/intrinsics.h"
#include "hlsl/lowering.h"
#include "hlsl/messages.h"

namespace fragscope::hlsl {
namespace {

// The cost of a call from user code to a built-in header or the reverse. An overload of the caller's own origin
// therefore wins unless it needs more shape conversions.
constexpr int kCrossOriginCost = kShapeConversionCost / 2;
constexpr size_t kMaxListedOverloads = 4;

bool isInterface(const Type* type) { return type->definition != nullptr && type->definition->isInterface; }

// Returns the methods called `name` in `type`, or else in its nearest base class that has any.
std::vector<const Function*> findMethods(const Module& module, const Type* type, Symbol name) {
  std::vector<const Function*> methods;
  for (; type != nullptr && type->definition != nullptr && methods.empty(); type = type->parent) {
    for (const Function* method : type->definition->methods) {
      if (module.getWrittenName(method->result.tokenIndex) == name) methods.push_back(method);
    }
  }
  return methods;
}

}  // namespace

Lowering::CallArguments Lowering::evaluateArguments(const Expression& call) {
  CallArguments arguments{.expressions = call.operands};
  arguments.lvalues.reserve(call.operands.size());
  arguments.values.reserve(call.operands.size());
  for (const Expression* expression : call.operands) {
    arguments.lvalues.push_back(evaluateLValue(*expression));
    arguments.values.push_back(storage_.read(arguments.lvalues.back()));
    arguments.areValid &= !arguments.values.back().type->isInvalid();
  }
  return arguments;
}

Operand Lowering::evaluateConstructor(const Type* type, const CallArguments& arguments, TokenIndex tokenIndex) {
  const std::vector<Operand>& values = arguments.values;
  if (type->isInvalid()) return {};
  if (!type->isNumeric()) {
    report(messages::kInvalidOperands, tokenIndex,
           {formatType(type) + "(...)", "constructor arguments",
            "only numeric types have constructors; use an initializer list"});
    return makeZero(builder_, type);
  }
  if (values.size() != 1 || values[0].type->kind != TypeKind::Scalar || type->scalarCount == 1)
    return concatenateOperands(type, values, tokenIndex);
  report(messages::kSplatConstructor, tokenIndex, {formatType(type)});
  return convert(builder_, values[0], type);
}

Operand Lowering::evaluateCall(const Expression& call) {
  CallArguments arguments = evaluateArguments(call);
  const LValue* self = getCurrentFrame().self;
  std::vector<const Function*> candidates =
      findMethods(module_, self != nullptr ? self->type : nullptr, module_.getWrittenName(call.tokenIndex));
  if (candidates.empty()) {
    self = nullptr;
    for (const Binding* binding = getInnermostBinding(call.symbol); binding != nullptr; binding = binding->shadowed) {
      if (binding->function != nullptr && isVisible(*binding, call.tokenIndex)) candidates.push_back(binding->function);
    }
    std::ranges::reverse(candidates);
  }
  if (const Type* type = candidates.empty() ? findType(call.symbol, call.tokenIndex) : nullptr;
      type != nullptr && type->kind != TypeKind::Texture) {
    return evaluateConstructor(type, arguments, call.tokenIndex);
  }
  const std::string_view name = module_.getSpelling(call.symbol);
  const bool hasIntrinsic = isIntrinsic(name);
  if (candidates.empty() && !hasIntrinsic) {
    const std::string hint =
        suggestName(call.symbol, Binding::Kind::Function, "define it above, or include the header that does");
    report(messages::kUndeclared, call.tokenIndex, {name, hint});
    return {};
  }
  if (!arguments.areValid) return {};

  // A function overrides the intrinsic of the same name only if the call needs no shape conversion, is not recursive,
  // and does not go from a built-in header to user code.
  int cost = 0;
  const Function* function = resolveOverload(candidates, arguments, call.tokenIndex, cost);
  const bool canOverrideIntrinsic = !module_.isLibrary(call.tokenIndex) || cost < kCrossOriginCost;
  if (hasIntrinsic &&
      (function == nullptr || cost >= kShapeConversionCost || !canOverrideIntrinsic || isOnCallStack(*function))) {
    CallArguments copy = function != nullptr ? arguments : CallArguments{};
    Operand result = callIntrinsic(name, false, function != nullptr ? copy : arguments, call.tokenIndex);
    if (!result.type->isInvalid()) return result;
  }
  if (function != nullptr) return callUserFunction(*function, arguments, call.tokenIndex, self);
  reportNoOverload(call, candidates, arguments, getIntrinsicSignature(name));
  return {};
}

Operand Lowering::evaluateMethodCall(const Expression& call) {
  CallArguments arguments = evaluateArguments(call);
  if (!arguments.areValid) return {};
  const Type* type = arguments.values[0].type;
  const std::string_view name = module_.getSpelling(call.symbol);
  const std::string signature = type->kind == TypeKind::Texture ? getTextureMethodSignature(name) : "";
  const std::vector<const Function*> methods = findMethods(module_, type, call.symbol);
  if (signature.empty() && methods.empty()) {
    report(
        messages::kUnknownMember, call.tokenIndex,
        {formatType(type), name,
         type->kind == TypeKind::Sampler ? "use an intrinsic such as tex2D, or declare a Texture2D and a SamplerState"
                                         : "check the method name"});
    return {};
  }
  if (!signature.empty()) {
    if (Operand result = callIntrinsic(name, true, arguments, call.tokenIndex); !result.type->isInvalid())
      return result;
  }
  LValue self = arguments.lvalues[0];
  if (self.kind == LValue::Kind::Values && self.uniform == nullptr) {
    self = storage_.allocate(type);
    storage_.write(self, arguments.values[0]);
  }
  arguments.values.erase(arguments.values.begin());
  arguments.lvalues.erase(arguments.lvalues.begin());
  arguments.expressions = arguments.expressions.subspan(1);
  int cost = 0;
  if (const Function* method = resolveOverload(methods, arguments, call.tokenIndex, cost)) {
    return callUserFunction(*method, arguments, call.tokenIndex, &self);
  }
  reportNoOverload(call, methods, arguments, signature);
  return {};
}

std::optional<int> Lowering::computeOverloadCost(const Function& function, const CallArguments& arguments) {
  const std::vector<Variable>& parameters = function.parameters;
  const size_t argumentCount = arguments.values.size();
  if (argumentCount > parameters.size()) return {};
  if (std::ranges::contains(std::span(parameters).subspan(argumentCount), nullptr, &Variable::initializer)) return {};
  int totalCost = 0;
  for (size_t i = 0; i < argumentCount; ++i) {
    const Type* argument = arguments.values[i].type;
    const Type* parameter = resolveType(parameters[i]);
    const std::optional<int> inputCost = parameters[i].isInput() ? getConversionCost(argument, parameter) : 0;
    const std::optional<int> outputCost = parameters[i].isOutput() ? getConversionCost(parameter, argument) : 0;
    if (!inputCost || !outputCost) return {};
    totalCost += std::max(*inputCost, *outputCost);
  }
  return totalCost;
}

// Returns the first viable candidate of minimum cost, which it stores in `cost`, or null if none is viable.
const Function* Lowering::resolveOverload(const std::vector<const Function*>& candidates,
                                          const CallArguments& arguments, TokenIndex tokenIndex, int& cost) {
  const Function* best = nullptr;
  for (const Function* candidate : candidates) {
    storage_.consumeBudget(1 + arguments.values.size());
    std::optional<int> totalCost = computeOverloadCost(*candidate, arguments);
    if (!totalCost) continue;
    if (module_.isLibrary(candidate->result.tokenIndex) != module_.isLibrary(tokenIndex))
      *totalCost += kCrossOriginCost;
    // half and float are one type, so a half overload that calls the float overload must not resolve to itself.
    if (isOnCallStack(*candidate)) ++*totalCost;
    if (best == nullptr || *totalCost < cost) {
      best = candidate;
      cost = *totalCost;
    }
  }
  return best;
}

void Lowering::reportNoOverload(const Expression& call, const std::vector<const Function*>& candidates,
                                const CallArguments& arguments, std::string signatures) {
  const std::string_view name = module_.getSpelling(call.symbol);
  for (const Function* candidate : std::span(candidates).first(std::min(candidates.size(), kMaxListedOverloads))) {
    std::string parameterTypes;
    for (const Variable& parameter : candidate->parameters) {
      parameterTypes += formatMessage("{}{}{}", {parameterTypes.empty() ? "" : ", ", parameter.isOutput() ? "out " : "",
                                                 formatType(resolveType(parameter))});
    }
    signatures += formatMessage("{}{}({})", {signatures.empty() ? "" : " or ", name, parameterTypes});
  }
  std::string argumentTypes;
  for (const LValue& argument : arguments.lvalues)
    argumentTypes += (argumentTypes.empty() ? "" : ", ") + formatType(argument.type);
  report(messages::kNoOverload, call.tokenIndex, {name, argumentTypes, "expected " + signatures});
}

Operand Lowering::callIntrinsic(std::string_view name, bool isMethod, CallArguments& arguments, TokenIndex tokenIndex) {
  IntrinsicCall call{builder_, resources_, mode_ == LoweringMode::Vertex, arguments.values};
  Operand result = isMethod ? emitTextureMethod(name, call) : emitIntrinsic(name, call);
  if (result.type->isInvalid()) return result;
  if (call.isVertex && name == "clip") report(messages::kInvalidContext, tokenIndex, {name, "in a fragment shader"});
  if (call.usedDerivativesInVertex) report(messages::kVertexDerivative, tokenIndex, {name});
  if (call.hasUnresolvedTexture && mode_ != LoweringMode::TypeCheck && module_.tables.errorCount() == 0) {
    report(messages::kNotConstant, tokenIndex, {"a texture or sampler argument"});
  }
  for (size_t i = call.firstOutputIndex; i < arguments.values.size(); ++i) {
    emitAssignment(arguments.lvalues[i], arguments.values[i], arguments.expressions[i]->tokenIndex);
  }
  return result;
}

bool Lowering::isOnCallStack(const Function& function) const {
  return std::ranges::any_of(frames_, [&](const CallFrame& frame) { return frame.function == &function; });
}

// Returns the definition of `function`, or null if it is a prototype with no definition.
const Function* Lowering::findDefinition(const Function& function) {
  if (function.bodyStart != 0) return &function;
  for (const Binding* binding = getInnermostBinding(function.result.name); binding != nullptr;
       binding = binding->shadowed) {
    const Function* other = binding->function;
    if (other != nullptr && other->bodyStart != 0 && haveSameParameters(function, *other)) return other;
  }
  return nullptr;
}

Operand Lowering::callUserFunction(const Function& function, CallArguments& arguments, TokenIndex tokenIndex,
                                   const LValue* self) {
  const std::vector<Variable>& parameters = function.parameters;
  std::vector<Operand>& values = arguments.values;
  for (size_t i = 0; i < parameters.size(); ++i) {
    const Type* type = resolveType(parameters[i]);
    if (i == values.size()) {
      values.push_back(evaluateInitializer(parameters[i]));

    } else if (!isInterface(type)) {
      values[i] = parameters[i].isInput() ? convert(builder_, values[i], type) : makeZero(builder_, type);
    }
  }
  const std::string_view name = module_.getSpelling(function.result.name);
  const Function* definition = findDefinition(function);
  Operand result;
  if (mode_ == LoweringMode::TypeCheck) {
    result = makeZero(builder_, resolveType(function.result));
  } else if (definition == nullptr || isOnCallStack(*definition)) {
    report(definition == nullptr ? messages::kUndefinedFunction : messages::kRecursion, tokenIndex, {name});
  } else {
    result = inlineCall(*definition, values, tokenIndex, self);
  }
  for (size_t i = 0; i < arguments.lvalues.size(); ++i) {
    if (parameters[i].isOutput()) emitAssignment(arguments.lvalues[i], values[i], arguments.expressions[i]->tokenIndex);
  }
  return result;
}

Operand Lowering::inlineCall(const Function& function, std::vector<Operand>& arguments, TokenIndex tokenIndex,
                             const LValue* self) {
  assert(arguments.size() == function.parameters.size() && "default arguments have been filled in");
  assert(!isOnCallStack(function) && "recursion has been reported by the caller");
  function.isChecked = true;
  const Statement& body = getFunctionBody(module_, function);
  const size_t firstBinding = bindings_.size();
  const Type* resultType = resolveType(function.result);
  frames_.push_back(
      {&function, tokenIndex, self, firstBinding, storage_.allocate(resultType), builder_.addVariable(ir::Type::Bool)});
  // The call may be in a loop, so reset the state of the previous iteration.
  builder_.emitStore(getCurrentFrame().returnedFlag, builder_.constantBool(false));
  storage_.write(getCurrentFrame().result, makeZero(builder_, resultType));
  for (size_t i = 0; i < arguments.size(); ++i) declareVariable(function.parameters[i], arguments[i], true);

  const ControlFlow flow = lowerStatement(body);
  if (!flow.mayReturn && resultType->scalarCount > 0) {
    report(messages::kMissingReturn, function.result.tokenIndex,
           {module_.getSpelling(function.result.name), formatType(resultType)});
  }
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (function.parameters[i].isOutput()) arguments[i] = storage_.read(bindings_[firstBinding + i].lvalue);
  }
  Operand result = storage_.read(getCurrentFrame().result);
  popBindings(firstBinding);
  assert(getCurrentFrame().jumpTargets.empty() && "every loop and switch of the function has ended");
  frames_.pop_back();
  return result;
}

void Lowering::typeCheckFunction(const Function& function) {
  assert(mode_ == LoweringMode::TypeCheck && "the emitted IR must not reach a program");
  std::vector<Operand> arguments;
  for (const Variable& parameter : function.parameters) arguments.push_back(makeZero(builder_, resolveType(parameter)));
  inlineCall(function, arguments, function.result.tokenIndex);
}

}  // namespace fragscope::hlsl
