#include "hlsl/reflect.h"

#include <algorithm>

#include "core/text.h"
#include "hlsl/front_end.h"
#include "hlsl/lowering.h"

namespace fragscope::hlsl {
namespace {

// Finds the members of a struct parameter that may be read or written. Matching is by name, so the result is
// conservative.
class MemberUseAnalysis {
 public:
  MemberUseAnalysis(Module& module, Storage& storage, const Type* type, ReflectedVariable& result)
      : module_(module), storage_(storage), type_(type), result_(result) {}

  void analyze(const Function& function, const Variable& parameter) {
    enqueueFunction(function, parameter);
    for (size_t i = 0; i < functionWorklist_.size(); ++i) {
      const auto [next, name] = functionWorklist_[i];
      parameterName_ = name;
      visit(getFunctionBody(module_, *next));
      while (!pendingUses_.empty()) {
        const Use use = pendingUses_.back();
        pendingUses_.pop_back();
        storage_.consumeBudget(1);
        if (use.expression != nullptr) visit(use);
      }
    }
  }

 private:
  struct Use {
    const Expression* expression;
    bool isWrite = false;
  };

  void enqueueFunction(const Function& function, const Variable& parameter) {
    const std::pair entry(&function, parameter.name);
    if (function.bodyStart != 0 && !std::ranges::contains(functionWorklist_, entry)) functionWorklist_.push_back(entry);
  }

  bool isParameter(const Expression& expression) const {
    return expression.kind == Expression::Kind::Name && expression.symbol == parameterName_;
  }

  void recordMemberUse(Symbol member, const Use& use) {
    const std::string name(module_.getSpelling(member));
    storage_.consumeBudget(type_->members.size() / 16);
    std::vector<std::string>& members = use.isWrite ? result_.writtenMembers : result_.readMembers;
    if (!std::ranges::contains(members, name)) members.push_back(name);
  }

  void visit(const Statement& statement) {
    pendingUses_.insert(pendingUses_.end(), {{statement.expression}, {statement.step}});
    for (const Variable& variable : statement.variables) pendingUses_.push_back({variable.initializer});
    for (const Statement* child : statement.children) visit(*child);
  }

  void visit(const Use& use) {
    using Kind = Expression::Kind;
    const Expression& expression = *use.expression;
    if (isParameter(expression)) {
      if (!use.isWrite) return;
      for (const Member& member : type_->members) recordMemberUse(member.name, use);
      return;
    }
    if (expression.kind == Kind::Call) return visitCall(expression);
    if (expression.kind == Kind::Member && isParameter(*expression.operands[0]))
      return recordMemberUse(expression.symbol, use);
    const bool isIncrementOrDecrement = expression.symbol == kIncrement || expression.symbol == kDecrement;
    const bool isSubobjectAccess = expression.kind == Kind::Member || expression.kind == Kind::Index;
    const bool writesFirstOperand =
        isSubobjectAccess ? use.isWrite : expression.kind == Kind::Assignment || isIncrementOrDecrement;
    for (size_t i = 0; i < expression.operands.size(); ++i) {
      pendingUses_.push_back({expression.operands[i], i == 0 && writesFirstOperand});
    }
  }

  void visitCall(const Expression& call) {
    const std::string_view name = module_.getSpelling(call.symbol);
    std::vector<const Function*> callees;
    storage_.consumeBudget(module_.functions.size() / 64);
    for (const Function& function : module_.functions) {
      if (function.result.name == call.symbol && function.parameters.size() >= call.operands.size()) {
        callees.push_back(&function);
      }
    }
    for (size_t i = 0; i < call.operands.size(); ++i) {
      Use use{call.operands[i], i > 0 && (name == "sincos" || name == "modf")};
      for (const Function* callee : callees) {
        use.isWrite |= callee->parameters[i].isOutput();
        if (isParameter(*use.expression)) enqueueFunction(*callee, callee->parameters[i]);
      }
      if (callees.empty() || !isParameter(*use.expression)) pendingUses_.push_back(use);
    }
  }

  Module& module_;
  Storage& storage_;
  const Type* type_;
  ReflectedVariable& result_;
  std::vector<std::pair<const Function*, Symbol>> functionWorklist_;
  Symbol parameterName_ = kNoSymbol;
  std::vector<Use> pendingUses_;
};

class Reflector {
 public:
  explicit Reflector(Module& module)
      : module_(module), resources_(scratchProgram_), lowering_(module, resources_, LoweringMode::TypeCheck) {}

  Reflection reflectModule() {
    Reflection reflection;
    for (const Statement* declaration : module_.declarations) {
      if (declaration->function != nullptr) {
        reflection.functions.push_back(reflectDeclaration(*declaration->function));
      } else if (const StructDefinition* definition = declaration->type.definition) {
        ReflectedStruct& reflected =
            reflection.structs.emplace_back(getSpelling(definition->name), getLocation(definition->tokenIndex));
        for (const Member& member : definition->resolvedType->members)
          reflected.members.push_back(reflectDeclaration(*member.declaration));
      }
      for (const Variable& variable : declaration->variables) {
        if (!variable.modifiers.has(kTypedef)) reflection.globals.push_back(reflectDeclaration(variable));
      }
    }
    return reflection;
  }

 private:
  std::string getSpelling(Symbol symbol) const { return std::string(module_.getSpelling(symbol)); }
  Location getLocation(TokenIndex tokenIndex) const { return module_.tables.getLocation(module_.tokens[tokenIndex]); }

  ReflectedVariable reflectDeclaration(const Variable& variable) {
    const Type* type = lowering_.resolveType(variable);
    const Type* element = type;
    while (element->kind == TypeKind::Array) element = element->elementType;
    return {.name = getSpelling(variable.name),
            .type = formatType(element),
            .elementCount = element == type ? 0 : type->scalarCount / element->scalarCount,
            .semantic = toUpper(module_.getSpelling(variable.semantic)),
            .location = getLocation(variable.tokenIndex),
            .isOutput = variable.isOutput()};
  }

  ReflectedFunction reflectDeclaration(const Function& function) {
    const Variable& result = function.result;
    ReflectedFunction reflected{getSpelling(result.name), getLocation(result.tokenIndex)};
    for (const Variable& parameter : function.parameters) {
      ReflectedVariable& reflectedParameter = reflected.parameters.emplace_back(reflectDeclaration(parameter));
      if (parameter.resolvedType->kind == TypeKind::Struct && !module_.isLibrary(result.tokenIndex)) {
        MemberUseAnalysis(module_, lowering_.storage(), parameter.resolvedType, reflectedParameter)
            .analyze(function, parameter);
      }
    }
    return reflected;
  }

  Module& module_;
  ir::Program scratchProgram_;
  ResourceTable resources_;
  Lowering lowering_;
};

}  // namespace

std::optional<Reflection> reflect(const TranslationUnit& unit, Diagnostics& diagnostics) {
  Reflection reflection;
  if (!runFrontEnd(unit, diagnostics, [&](Module& module) { reflection = Reflector(module).reflectModule(); }))
    return std::nullopt;
  return reflection;
}

}  // namespace fragscope::hlsl
