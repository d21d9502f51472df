// The parser's rules for expressions.
#include "hlsl/lexer.h"
#include "hlsl/messages.h"
#include "hlsl/nesting_guard.h"
#include "hlsl/parser.h"

namespace fragscope::hlsl {
namespace {

using Kind = Expression::Kind;

// Returns the binary operator of a compound assignment (+ for +=), or kNoSymbol for any other symbol.
Symbol getCompoundAssignmentOperator(Symbol symbol) {
  static_assert(kXorAssign - kAddAssign == 7, "the string below has one operator for each symbol in this range");
  if (symbol == kShiftLeftAssign) return kShiftLeft;
  if (symbol == kShiftRightAssign) return kShiftRight;
  return symbol >= kAddAssign && symbol <= kXorAssign ? "+-*/%&|^"[symbol - kAddAssign] : '\0';
}

}  // namespace

Expression* Parser::makeNode(Kind kind, TokenIndex tokenIndex, Symbol symbol,
                             std::initializer_list<const Expression*> operands) {
  return &module_.expressions.emplace_back(kind, BaseType::Int, tokenIndex, symbol, 0, operands);
}

// initializer = "{" (initializer ("," initializer)* ","?)? "}" | assignment
const Expression* Parser::parseInitializer() {
  if (!isAt('{')) return parseAssignment();
  const NestingGuard nestingGuard(depth_);
  Expression* list = makeNode(Kind::List, position_, kNoSymbol);
  consume();
  do {
    if (!isAt('}')) list->operands.push_back(parseInitializer());
  } while (accept(','));
  expect('}');
  return list;
}

// expression = assignment ("," assignment)*
const Expression* Parser::parseExpression() {
  const Expression* result = parseAssignment();
  for (TokenIndex tokenIndex = position_; accept(','); tokenIndex = position_)
    result = makeNode(Kind::Binary, tokenIndex, ',', {result, parseAssignment()});
  return result;
}

// assignment = binary (assignment-operator assignment | "?" expression ":" assignment)?
const Expression* Parser::parseAssignment() {
  const NestingGuard nestingGuard(depth_);
  const Expression* left = parseBinary(1);
  const TokenIndex tokenIndex = position_;
  if (accept('?')) {
    const Expression* ifTrue = parseExpression();
    expect(':');
    return makeNode(Kind::Conditional, tokenIndex, '?', {left, ifTrue, parseAssignment()});
  }
  const Symbol op = getCompoundAssignmentOperator(peek().symbol);
  if (op == kNoSymbol && !isAt('=')) return left;
  consume();
  return makeNode(Kind::Assignment, tokenIndex, op, {left, parseAssignment()});
}

// binary = unary (operator unary)*, grouped by precedence
const Expression* Parser::parseBinary(int minPrecedence) {
  const Expression* left = parseUnary();
  while (getPrecedence(peek().symbol) >= minPrecedence) {
    const TokenIndex tokenIndex = position_;
    const Symbol op = consume();
    left = makeNode(Kind::Binary, tokenIndex, op, {left, parseBinary(getPrecedence(op) + 1)});
  }
  return left;
}

bool Parser::isAtCast() const {
  if (!isAt('(')) return false;
  if (isAt(kConst, 1) || isAt(kUnsigned, 1) || isAt(kStruct, 1)) return true;
  // `vector`, `matrix` and `texture` are type names, but also valid variable names.
  const Symbol name = peek(1).symbol;
  if (name == kVector || name == kMatrix) return isAt('<', 2) ? isAtType(3) : isAt(')', 2) && isAtIdentifier(3);
  if (isAt(')', 2) && !isAtIdentifier(3) && peek(3).kind != TokenKind::Number) {
    const Symbol following = peek(3).symbol;
    return isAtType(1) &&
           (following == '(' || following == '-' || following == '+' || following == '!' || following == '~' ||
            following == kIncrement || following == kDecrement || following == kTrue || following == kFalse);
  }
  // `(name) operand` can only be a cast, even if the type is undeclared.
  return isAt(')', 2) ? isAtIdentifier(1) : isAt('[', 2) && isAtType(1);
}

// unary = ("+" | "-" | "!" | "~" | "++" | "--") unary | "(" type-name ("[" expression "]")* ")" unary | postfix
const Expression* Parser::parseUnary() {
  const TokenIndex tokenIndex = position_;
  const Symbol op = peek().symbol;
  if (op == '+' || op == '-' || op == '!' || op == '~' || op == kIncrement || op == kDecrement) {
    const NestingGuard nestingGuard(depth_);
    consume();
    return makeNode(Kind::Prefix, tokenIndex, op, {parseUnary()});
  }
  if (!isAtCast()) return parsePostfix();
  const NestingGuard nestingGuard(depth_);
  consume();
  parseModifiers();
  const TypeName type = parseTypeName();
  Expression* cast = makeNode(Kind::Cast, type.tokenIndex, type.name, {nullptr});
  while (accept('[')) {
    cast->operands.push_back(parseExpression());
    expect(']');
  }
  expect(')');
  cast->operands[0] = parseUnary();
  return cast;
}

// postfix = primary ("." name arguments? | "[" expression "]" | "++" | "--")*
const Expression* Parser::parsePostfix() {
  const Expression* result = parsePrimary();
  for (;;) {
    const TokenIndex tokenIndex = position_;
    if (accept('.')) {
      const Symbol member = parseIdentifier("a member name");
      result = isAt('(') ? parseArguments(makeNode(Kind::MethodCall, tokenIndex + 1, member, {result}))
                         : makeNode(Kind::Member, tokenIndex + 1, member, {result});
    } else if (accept('[')) {
      result = makeNode(Kind::Index, tokenIndex, '[', {result, parseExpression()});
      expect(']');
    } else if (isAt(kIncrement) || isAt(kDecrement)) {
      result = makeNode(Kind::Postfix, tokenIndex, consume(), {result});
    } else {
      return result;
    }
  }
}

// primary = literal | "(" expression ")" | name arguments? | type-name arguments
const Expression* Parser::parsePrimary() {
  if (accept('(')) {
    const Expression* inner = parseExpression();
    expect(')');
    return inner;
  }
  if (!isAtIdentifier()) return parseLiteral();
  const TokenIndex tokenIndex = position_;
  const bool isGeneric = (isAt(kVector) || isAt(kMatrix)) && isAt('<', 1) && isAtType(2);
  const Symbol name = isGeneric ? parseTypeName().name : scopes_.resolveName(consume());
  return isAt('(') ? parseArguments(makeNode(Kind::Call, tokenIndex, name)) : makeNode(Kind::Name, tokenIndex, name);
}

// literal = number | "true" | "false"
const Expression* Parser::parseLiteral() {
  Expression* result = makeNode(Kind::Literal, position_, kNoSymbol);
  if (isAt(kTrue) || isAt(kFalse)) {
    result->base = BaseType::Bool;
    result->bits = consume() == kTrue ? 1 : 0;
  } else if (peek().kind == TokenKind::Number) {
    const std::string_view spelling = module_.getSpelling(peek().symbol);
    if (const std::optional<NumericLiteral> number = parseNumber(spelling)) {
      constexpr BaseType kBases[] = {BaseType::Int, BaseType::Uint, BaseType::Float};
      result->base = kBases[static_cast<size_t>(number->kind)];
      result->bits = number->bits;
    } else {
      module_.tables.report(messages::kInvalidNumber, peek(), {spelling});
    }
    consume();
  } else {
    reportSyntaxError("an expression", isAt('{') ? "an initializer list is valid only in a declaration"
                                                 : "add the missing operand before it");
  }
  return result;
}

// arguments = "(" (assignment ("," assignment)*)? ")"
Expression* Parser::parseArguments(Expression* call) {
  expect('(');
  if (!isAt(')')) {
    do {
      call->operands.push_back(parseAssignment());
    } while (accept(','));
  }
  expect(')');
  return call;
}

}  // namespace fragscope::hlsl
