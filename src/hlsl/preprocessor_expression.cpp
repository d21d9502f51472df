// Evaluates the constant expressions of #if and #elif in wrapping 64-bit arithmetic. Division by zero yields 0.
#include "hlsl/nesting_guard.h"
#include "hlsl/preprocessor.h"

namespace fragscope::hlsl {
namespace {

int64_t applyBinaryOperator(Symbol op, int64_t a, int64_t b) {
  const auto unsignedA = static_cast<uint64_t>(a);
  const auto unsignedB = static_cast<uint64_t>(b);
  switch (op) {
    case kLogicalOr: return a != 0 || b != 0;
    case kLogicalAnd: return a != 0 && b != 0;
    case '|': return a | b;
    case '^': return a ^ b;
    case '&': return a & b;
    case kEqual: return a == b;
    case kNotEqual: return a != b;
    case '<': return a < b;
    case '>': return a > b;
    case kLessEqual: return a <= b;
    case kGreaterEqual: return a >= b;
    case kShiftLeft: return a << (b & 63);
    case kShiftRight: return a >> (b & 63);
    case '+': return static_cast<int64_t>(unsignedA + unsignedB);
    case '-': return static_cast<int64_t>(unsignedA - unsignedB);
    case '*': return static_cast<int64_t>(unsignedA * unsignedB);
    case '/': return b == 0 || b == -1 ? applyBinaryOperator('*', a, b) : a / b;
    default: return b == 0 || b == -1 ? 0 : a % b;
  }
}

class ConditionEvaluator {
 public:
  ConditionEvaluator(const TokenTables& tables, std::span<const Token> tokens) : tables_(tables), remaining_(tokens) {}

  std::optional<int64_t> evaluate() {
    const int64_t value = evaluateConditional();
    return isMalformed_ || !remaining_.empty() ? std::nullopt : std::optional(value);
  }

 private:
  Symbol peek() const { return remaining_.empty() ? kNoSymbol : remaining_.front().symbol; }

  Token consume() {
    if (remaining_.empty()) return {};
    const Token token = remaining_.front();
    remaining_ = remaining_.subspan(1);
    return token;
  }

  int64_t evaluateConditional() {
    const NestingGuard nestingGuard(depth_);
    const int64_t condition = evaluateBinary(1);
    if (peek() != '?') return condition;
    consume();
    const int64_t ifTrue = evaluateConditional();
    isMalformed_ |= consume().symbol != ':';
    const int64_t ifFalse = evaluateConditional();
    return condition != 0 ? ifTrue : ifFalse;
  }

  int64_t evaluateBinary(int minPrecedence) {
    int64_t value = evaluateUnary();
    while (getPrecedence(peek()) >= minPrecedence) {
      const Symbol op = consume().symbol;
      value = applyBinaryOperator(op, value, evaluateBinary(getPrecedence(op) + 1));
    }
    return value;
  }

  int64_t evaluateUnary() {
    const NestingGuard nestingGuard(depth_);
    const Token token = consume();
    if (token.kind == TokenKind::Identifier) return token.symbol == kTrue;
    if (token.kind == TokenKind::Number) {
      const std::optional<NumericLiteral> number = parseNumber(tables_.getSpelling(token.symbol));
      isMalformed_ |= !number || number->kind == NumericLiteral::Kind::Float;
      return isMalformed_ ? 0 : number->bits;
    }
    switch (token.symbol) {
      case '!': return evaluateUnary() == 0;
      case '~': return ~evaluateUnary();
      case '-': return applyBinaryOperator('-', 0, evaluateUnary());
      case '+': return evaluateUnary();
      case '(': {
        const int64_t value = evaluateConditional();
        isMalformed_ |= consume().symbol != ')';
        return value;
      }
      default: isMalformed_ = true; return 0;
    }
  }

  const TokenTables& tables_;
  std::span<const Token> remaining_;
  int depth_ = 0;
  bool isMalformed_ = false;
};

}  // namespace

std::optional<int64_t> evaluateCondition(const TokenTables& tables, std::span<const Token> tokens) {
  return ConditionEvaluator(tables, tokens).evaluate();
}

}  // namespace fragscope::hlsl
