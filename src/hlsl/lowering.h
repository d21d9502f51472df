// Type-checks one shader stage and lowers it to IR, in a single traversal of the syntax tree that inlines every call.
// After an error, lowering continues with invalid operands, which suppress follow-on diagnostics.
#pragma once

#include "hlsl/storage.h"
#include "hlsl/syntax.h"

namespace fragscope::hlsl {

// TypeCheck lowers one function at a time without inlining its calls, and the IR is discarded.
enum class LoweringMode : uint8_t { Vertex, Fragment, TypeCheck };

// A local variable or parameter in user code, with its storage in one inlined call.
struct LocalVariable {
  const Variable* variable;
  const Function* function;
  LValue lvalue;
};

class Lowering {
 public:
  // Declares the module's globals and emits the initializers of its static variables.
  Lowering(Module& module, ResourceTable& resources, LoweringMode mode);

  // Returns the last definition of the function `name`, preferring user code, or null if there is none.
  const Function* findEntryPoint(Symbol name);
  // Returns a spelling suggestion for the undefined function `name`, or `fallback`.
  std::string suggestFunction(std::string_view name, std::string_view fallback);
  // These return the invalid type after reporting an error.
  const Type* resolveType(const Variable& variable);
  const Type* resolveType(const TypeName& name);

  // Inlines `function`, which must have a body, and returns its result. `arguments` holds one value of each parameter's
  // type, and those of `out` parameters are overwritten. `self` is the object of a method call.
  Operand inlineCall(const Function& function, std::vector<Operand>& arguments, TokenIndex tokenIndex,
                     const LValue* self = nullptr);
  // Reports the errors in the body of `function`. Requires LoweringMode::TypeCheck.
  void typeCheckFunction(const Function& function);

  // Returns true if an assignment to a uniform was found. The uniform has been marked `isAssigned`, and the caller must
  // repeat lowering with a new instance, which copies it to a variable.
  bool needsRestart() const { return needsRestart_; }
  // Appends each subsequently declared local variable of user code to `locals`, which must outlive the lowering.
  void recordLocals(std::vector<LocalVariable>& locals) { locals_ = &locals; }
  Module& module() { return module_; }
  Builder& builder() { return builder_; }
  Storage& storage() { return storage_; }
  // Reports a diagnostic. An error in a built-in header moves to the call site in user code, and a warning is dropped.
  void report(const DiagnosticKind& kind, TokenIndex tokenIndex,
              std::initializer_list<std::string_view> arguments = {});

 private:
  // A symbol table entry.
  struct Binding {
    enum class Kind : uint8_t { Variable, Type, Function };
    Kind kind = Kind::Variable;
    Symbol name = kNoSymbol;
    TokenIndex tokenIndex = 0;
    const Variable* variable = nullptr;
    const Function* function = nullptr;
    // A Type binding uses only `lvalue.type`, as does a uniform until its first use clears `isPendingUniform`.
    LValue lvalue;
    bool isPendingUniform = false;
    bool isLocal = false;
    // Declared by a `for` statement that has ended. It is still in scope, and may be redeclared.
    bool isLeakedLoopVariable = false;
    uint32_t index = 0;
    Binding* shadowed = nullptr;
  };

  // An enclosing loop or switch. `flagVariable` is set by `continue` in a loop, and by `break` in a switch.
  struct JumpTarget {
    bool isLoop;
    uint32_t flagVariable;
  };

  // A call that is being inlined.
  struct CallFrame {
    const Function* function = nullptr;
    TokenIndex callSite = 0;
    const LValue* self = nullptr;
    size_t firstBinding = 0;
    LValue result;
    uint32_t returnedFlag = 0;
    std::vector<JumpTarget> jumpTargets;
  };

  // The jumps that a statement may take, and whether every path through it takes one.
  struct ControlFlow {
    bool mayReturn = false;
    bool mayContinue = false;
    bool mayBreakSwitch = false;
    bool alwaysJumps = false;
    void merge(const ControlFlow& other);
  };

  struct CallArguments {
    std::vector<Operand> values;
    std::vector<LValue> lvalues;
    std::span<const Expression* const> expressions;
    bool areValid = true;
  };

  // Names and declarations, in declarations.cpp.
  Binding& addBinding(Binding binding);
  void popBindings(size_t remainingCount);
  Binding* getInnermostBinding(Symbol name) const {
    return name < innermostBindings_.size() ? innermostBindings_[name] : nullptr;
  }
  bool isVisible(const Binding& binding, TokenIndex useSite) const;
  Binding* findBinding(Symbol name, Binding::Kind kind, TokenIndex useSite);
  std::string suggestName(Symbol name, Binding::Kind kind, std::string_view fallback);
  bool checkUnique(Symbol name, Binding::Kind kind, TokenIndex tokenIndex, const Variable* variable = nullptr);
  const Type* findType(Symbol name, TokenIndex useSite);
  const Type* resolveStructType(const StructDefinition& definition);
  const Type* applyArrayDimensions(const Type* type, std::span<const Expression* const> dimensions,
                                   TokenIndex tokenIndex, uint32_t initializerScalarCount);
  const Type* resolveValueType(const Variable& variable, uint32_t initializerScalarCount);
  std::optional<uint32_t> evaluateConstantInteger(const Expression& expression, std::string_view description);
  void flattenInitializerList(const Expression& list, std::vector<Operand>& elements);
  Operand evaluateInitializer(const Variable& variable);
  void lowerDeclaration(const Statement& declaration);
  void declareFunction(const Function& function);
  void declareUniform(const Variable& variable);
  void declareStaticLocal(const Variable& variable);
  void declareVariable(const Variable& variable, const Operand& value, bool isInitialized);
  bool haveSameParameters(const Function& a, const Function& b);

  // Expressions, in expressions.cpp.
  Operand evaluate(const Expression& expression);
  Operand evaluateAs(const Expression& expression, const Type* type);
  Value evaluateCondition(const Expression& expression);
  Operand convertOrReport(const Operand& operand, const Type* type, TokenIndex tokenIndex);
  Operand concatenateOperands(const Type* type, const std::vector<Operand>& elements, TokenIndex tokenIndex);
  LValue evaluateLValue(const Expression& expression);
  LValue evaluateName(const Expression& name);
  LValue evaluateMemberAccess(const Expression& member);
  LValue evaluateSubscript(const Expression& subscript);
  void emitAssignment(const LValue& lvalue, const Operand& value, TokenIndex tokenIndex);
  Operand evaluateCast(const Expression& cast);
  Operand evaluateUnary(const Expression& unary);
  Operand evaluateBinaryChain(const Expression& binary);
  Operand evaluateAssignment(const Expression& assignment);
  Operand evaluateConditional(const Expression& conditional);
  Operand applyBinaryOperator(Symbol op, const Operand& left, const Operand& right, TokenIndex tokenIndex);

  // Calls, in calls.cpp.
  CallArguments evaluateArguments(const Expression& call);
  Operand evaluateCall(const Expression& call);
  Operand evaluateMethodCall(const Expression& call);
  Operand evaluateConstructor(const Type* type, const CallArguments& arguments, TokenIndex tokenIndex);
  std::optional<int> computeOverloadCost(const Function& function, const CallArguments& arguments);
  const Function* resolveOverload(const std::vector<const Function*>& candidates, const CallArguments& arguments,
                                  TokenIndex tokenIndex, int& cost);
  const Function* findDefinition(const Function& function);
  Operand callUserFunction(const Function& function, CallArguments& arguments, TokenIndex tokenIndex,
                           const LValue* self);
  Operand callIntrinsic(std::string_view name, bool isMethod, CallArguments& arguments, TokenIndex tokenIndex);
  void reportNoOverload(const Expression& call, const std::vector<const Function*>& candidates,
                        const CallArguments& arguments, std::string signatures);
  bool isOnCallStack(const Function& function) const;

  // Statements, in statements.cpp.
  ControlFlow lowerStatement(const Statement& statement);
  ControlFlow lowerScoped(std::span<const Statement* const> statements);
  ControlFlow lowerSequence(std::span<const Statement* const> statements);
  Value emitJumpTest(const ControlFlow& flow);
  const JumpTarget* findInnermostTarget(bool isLoop) const;
  ControlFlow lowerIf(const Statement& statement);
  ControlFlow lowerLoop(const Statement& loop);
  ControlFlow lowerSwitch(const Statement& statement);
  ControlFlow lowerJump(const Statement& jump);
  ControlFlow lowerReturn(const Statement& statement);

  CallFrame& getCurrentFrame() { return frames_.back(); }

  Module& module_;
  ResourceTable& resources_;
  LoweringMode mode_;
  Builder builder_;
  Storage storage_;

  // The globals, then the locals of each frame.
  std::deque<Binding> bindings_;
  // Indexed by symbol.
  std::vector<Binding*> innermostBindings_;
  size_t scopeStart_ = 0;
  // frames_[0] represents the global scope.
  std::deque<CallFrame> frames_{1};
  // For each static local: its declaration, its storage, and the IR variable that flags it as initialized.
  std::vector<std::tuple<const Variable*, LValue, uint32_t>> staticLocals_;
  std::vector<LocalVariable>* locals_ = nullptr;
  int depth_ = 0;
  bool needsRestart_ = false;
};

}  // namespace fragscope::hlsl
