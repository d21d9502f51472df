// Lowers statements. The IR's only jump is a loop break, so `return`, `continue` and a switch's `break` set a flag, and
// the statements after them are guarded by an If on that flag. Dead code elimination removes untested flags.
#include <algorithm>
#include <cassert>
#include <utility>

#include "hlsl/lowering.h"
#include "hlsl/messages.h"
#include "hlsl/nesting_guard.h"

namespace fragscope::hlsl {
namespace {

using Kind = Statement::Kind;

// Nesting the guards keeps earlier values in scope. The limit bounds the depth for a long sequence of early returns.
constexpr int kMaxOpenGuards = 8;

}  // namespace

void Lowering::ControlFlow::merge(const ControlFlow& other) {
  mayReturn |= other.mayReturn;
  mayContinue |= other.mayContinue;
  mayBreakSwitch |= other.mayBreakSwitch;
}

Lowering::ControlFlow Lowering::lowerStatement(const Statement& statement) {
  const NestingGuard nestingGuard(depth_, kMaxInlinedNesting);
  storage_.consumeBudget(1);
  if (!module_.isLibrary(statement.tokenIndex)) module_.currentToken = statement.tokenIndex;
  switch (statement.kind) {
    case Kind::Block: return lowerScoped(statement.children);
    case Kind::If: return lowerIf(statement);
    case Kind::For:
    case Kind::DoWhile: return lowerLoop(statement);
    case Kind::Switch: return lowerSwitch(statement);
    case Kind::Break:
    case Kind::Continue: return lowerJump(statement);
    case Kind::Return: return lowerReturn(statement);
    case Kind::Declaration: lowerDeclaration(statement); break;
    case Kind::Expression: evaluate(*statement.expression); break;
    case Kind::Discard:
      if (mode_ == LoweringMode::Vertex)
        report(messages::kInvalidContext, statement.tokenIndex, {"discard", "in a fragment shader"});
      builder_.emitDiscardIf(builder_.constantBool(true));
      break;
    default: report(messages::kInvalidContext, statement.tokenIndex, {"case", "directly inside a switch"});
  }
  return {};
}

Lowering::ControlFlow Lowering::lowerScoped(std::span<const Statement* const> statements) {
  const size_t outerScopeStart = std::exchange(scopeStart_, bindings_.size());
  const ControlFlow flow = lowerSequence(statements);
  popBindings(std::exchange(scopeStart_, outerScopeStart));
  return flow;
}

const Lowering::JumpTarget* Lowering::findInnermostTarget(bool isLoop) const {
  const std::vector<JumpTarget>& jumpTargets = frames_.back().jumpTargets;
  const auto match = std::ranges::find(jumpTargets.rbegin(), jumpTargets.rend(), isLoop, &JumpTarget::isLoop);
  return match == jumpTargets.rend() ? nullptr : &*match;
}

// Returns a Bool that is true if a jump in `flow` was taken. A return inside a loop breaks, so it needs no test.
Value Lowering::emitJumpTest(const ControlFlow& flow) {
  assert((!flow.mayContinue || findInnermostTarget(true) != nullptr) &&
         "`continue` does not propagate out of its loop");
  assert((!flow.mayBreakSwitch || findInnermostTarget(false) != nullptr) &&
         "`break` does not propagate out of its switch");
  Value jumped = builder_.constantBool(false);
  const auto includeFlag = [&](uint32_t flag) { jumped = builder_.emit(Op::Or, jumped, builder_.emitLoad(flag)); };
  if (flow.mayReturn && findInnermostTarget(true) == nullptr) includeFlag(getCurrentFrame().returnedFlag);
  if (flow.mayContinue) includeFlag(findInnermostTarget(true)->flagVariable);
  if (flow.mayBreakSwitch) includeFlag(findInnermostTarget(false)->flagVariable);
  return jumped;
}

Lowering::ControlFlow Lowering::lowerSequence(std::span<const Statement* const> statements) {
  ControlFlow flow;
  int openGuardCount = 0;
  const auto closeGuards = [&] {
    for (; openGuardCount > 0; --openGuardCount) builder_.endIf();
  };
  for (size_t i = 0; i < statements.size() && !flow.alwaysJumps; ++i) {
    const ControlFlow statementFlow = lowerStatement(*statements[i]);
    flow.merge(statementFlow);
    flow.alwaysJumps = statementFlow.alwaysJumps;
    if (statementFlow.alwaysJumps || i + 1 == statements.size() ||
        builder_.getConstantBits(emitJumpTest(statementFlow)) == 0U)
      continue;
    if (openGuardCount == kMaxOpenGuards) closeGuards();
    builder_.beginIf(builder_.emit(Op::Not, emitJumpTest(openGuardCount == 0 ? flow : statementFlow)));
    ++openGuardCount;
  }
  closeGuards();
  return flow;
}

Lowering::ControlFlow Lowering::lowerIf(const Statement& statement) {
  const Value condition = evaluateCondition(*statement.expression);
  const std::span<const Statement* const> branches = statement.children;
  builder_.beginIf(condition);
  ControlFlow flow = lowerScoped(branches.first(1));
  builder_.beginElse();
  const ControlFlow elseFlow = lowerScoped(branches.subspan(1));
  builder_.endIf();
  flow.merge(elseFlow);
  flow.alwaysJumps &= elseFlow.alwaysJumps;
  return flow;
}

Lowering::ControlFlow Lowering::lowerLoop(const Statement& loop) {
  const bool isPreTest = loop.kind == Kind::For;
  const size_t outerScopeStart = std::exchange(scopeStart_, bindings_.size());
  if (isPreTest) lowerStatement(*loop.children[0]);
  const size_t counterEnd = bindings_.size();
  const auto emitCondition = [&] {
    return loop.expression != nullptr ? evaluateCondition(*loop.expression) : builder_.constantBool(true);
  };

  // A do-while loop also exits at its top, through `repeatFlag`. When every exit follows the loop's stores, llvmpipe in
  // Mesa 22 corrupts the results of fragments that exit before the other fragments of their quad.
  const uint32_t repeatFlag = builder_.addVariable(ir::Type::Bool);
  builder_.emitStore(repeatFlag, builder_.constantBool(true));

  const uint32_t continueFlag = builder_.addVariable(ir::Type::Bool);
  getCurrentFrame().jumpTargets.push_back({true, continueFlag});
  builder_.beginLoop();
  builder_.emitBreakIf(builder_.emit(Op::Not, isPreTest ? emitCondition() : builder_.emitLoad(repeatFlag)));
  builder_.emitStore(continueFlag, builder_.constantBool(false));
  const ControlFlow body = lowerScoped(std::span(loop.children).last(1));
  if (loop.step != nullptr) evaluate(*loop.step);
  if (!isPreTest) builder_.emitStore(repeatFlag, emitCondition());
  builder_.endLoop();
  getCurrentFrame().jumpTargets.pop_back();
  if (body.mayReturn && findInnermostTarget(true) != nullptr)
    builder_.emitBreakIf(builder_.emitLoad(getCurrentFrame().returnedFlag));

  // [fxc] A variable declared by `for` stays in scope after the loop. Here it does so only if it shadows nothing.
  std::vector<Binding> counters(bindings_.begin() + static_cast<ptrdiff_t>(scopeStart_),
                                bindings_.begin() + static_cast<ptrdiff_t>(counterEnd));
  popBindings(std::exchange(scopeStart_, outerScopeStart));
  for (Binding& counter : counters) {
    const Binding* shadowed = findBinding(counter.name, counter.kind, loop.tokenIndex);
    counter.isLeakedLoopVariable = true;
    if (shadowed == nullptr || shadowed->isLeakedLoopVariable) addBinding(std::move(counter));
  }
  return {.mayReturn = body.mayReturn};
}

// Each switch section becomes an If, taken when one of its labels matches or the previous section falls through.
Lowering::ControlFlow Lowering::lowerSwitch(const Statement& statement) {
  const Value selector = evaluateAs(*statement.expression, getScalarType(BaseType::Int)).scalars[0];
  const std::span<const Statement* const> children = statement.children;
  std::vector<Value> matches(children.size(), ir::kNoValue);
  Value matchesAny = builder_.constantBool(false);
  for (size_t i = 0; i < children.size(); ++i) {
    if (children[i]->kind != Kind::Case || children[i]->expression == nullptr) continue;
    const uint32_t label = evaluateConstantInteger(*children[i]->expression, "a case label").value_or(0);
    matches[i] = builder_.emit(Op::IEqual, selector, builder_.constantInt(label));
    matchesAny = builder_.emit(Op::Or, matchesAny, matches[i]);
  }

  const uint32_t breakFlag = builder_.addVariable(ir::Type::Bool);
  getCurrentFrame().jumpTargets.push_back({false, breakFlag});
  const size_t outerScopeStart = std::exchange(scopeStart_, bindings_.size());
  ControlFlow flow;
  Value isActive = builder_.constantBool(false);
  for (size_t i = 0; i < children.size();) {
    for (; i < children.size() && children[i]->kind == Kind::Case; ++i) {
      isActive =
          builder_.emit(Op::Or, isActive, matches[i] != ir::kNoValue ? matches[i] : builder_.emit(Op::Not, matchesAny));
    }
    const size_t start = i;
    while (i < children.size() && children[i]->kind != Kind::Case) ++i;
    builder_.emitStore(breakFlag, builder_.constantBool(false));
    builder_.beginIf(isActive);
    const ControlFlow sectionFlow = lowerSequence(children.subspan(start, i - start));
    builder_.endIf();
    flow.merge(sectionFlow);
    isActive = sectionFlow.alwaysJumps
                   ? builder_.constantBool(false)
                   : builder_.emit(Op::And, isActive, builder_.emit(Op::Not, emitJumpTest(sectionFlow)));
  }
  popBindings(std::exchange(scopeStart_, outerScopeStart));
  getCurrentFrame().jumpTargets.pop_back();
  flow.mayBreakSwitch = false;
  return flow;
}

Lowering::ControlFlow Lowering::lowerJump(const Statement& jump) {
  const bool isContinue = jump.kind == Kind::Continue;
  const std::vector<JumpTarget>& jumpTargets = getCurrentFrame().jumpTargets;
  const JumpTarget* target = isContinue            ? findInnermostTarget(true)
                             : jumpTargets.empty() ? nullptr
                                                   : &jumpTargets.back();
  if (target == nullptr) {
    report(messages::kInvalidContext, jump.tokenIndex,
           {isContinue ? "continue" : "break", isContinue ? "in a loop" : "in a loop or a switch"});
    return {};
  }
  if (!isContinue && target->isLoop) {
    builder_.emitBreakIf(builder_.constantBool(true));
  } else {
    builder_.emitStore(target->flagVariable, builder_.constantBool(true));
  }
  return {.mayContinue = isContinue, .mayBreakSwitch = !target->isLoop, .alwaysJumps = true};
}

Lowering::ControlFlow Lowering::lowerReturn(const Statement& statement) {
  const Type* type = getCurrentFrame().result.type;
  if (statement.expression != nullptr) {
    const Operand value = evaluate(*statement.expression);
    emitAssignment(getCurrentFrame().result, value, statement.expression->tokenIndex);
  } else if (type->scalarCount > 0) {
    report(messages::kMissingReturn, statement.tokenIndex,
           {module_.getSpelling(getCurrentFrame().function->result.name), formatType(type)});
  }
  builder_.emitStore(getCurrentFrame().returnedFlag, builder_.constantBool(true));
  if (findInnermostTarget(true) != nullptr) builder_.emitBreakIf(builder_.constantBool(true));
  return {.mayReturn = true, .alwaysJumps = true};
}

}  // namespace fragscope::hlsl
