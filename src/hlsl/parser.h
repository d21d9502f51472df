// A recursive-descent parser with panic-mode error recovery. After a syntax error, peek() returns only End tokens, so
// every rule returns immediately until the enclosing statement or declaration list calls synchronize().
#pragma once

#include "hlsl/name_scopes.h"
#include "hlsl/syntax.h"

namespace fragscope::hlsl {

class Parser {
 public:
  Parser(Module& module, TokenIndex start) : module_(module), scopes_(module.tables), position_(start) {}

  // Parses up to the End token, appending to Module::declarations.
  void parseTranslationUnit();
  // Parses the brace-enclosed block at the current position.
  const Statement* parseBlock();

 private:
  // Where a declaration appears. A parameter is Local.
  enum class Context : uint8_t { Global, Member, Local };

  const Token& peek(uint32_t lookahead = 0) const;
  bool isAt(Symbol symbol, uint32_t lookahead = 0) const { return peek(lookahead).symbol == symbol; }
  bool isAtIdentifier(uint32_t lookahead = 0) const;
  bool isAtType(uint32_t lookahead = 0) const;
  bool isAtModifier(uint32_t lookahead = 0) const;
  bool isAtEnd() const { return peek().kind == TokenKind::End; }
  Symbol consume();
  bool accept(Symbol symbol);
  void expect(Symbol symbol);
  Symbol parseIdentifier(std::string_view description);
  void reportSyntaxError(std::string_view expected, std::string_view hint);
  void synchronize(TokenIndex start);
  void skipBalanced(Symbol open, Symbol close);
  void skipAttributes();

  // Declarations and statements, in parser.cpp.
  void parseTopLevel(bool inBuffer);
  void parseNamespace();
  Modifiers parseModifiers();
  TypeName parseTypeName(Context context = Context::Local);
  void parseTypeArguments(TypeName& type);
  StructDefinition* parseStructDefinition(Context context);
  void parseMember(StructDefinition& definition);
  Symbol declareName(Symbol name, Context context, Modifiers modifiers, bool isVariable);
  void markAsTypeName(Symbol symbol);
  void parseSemantics(Variable& variable);
  Variable parseDeclarator(const TypeName& type, Modifiers modifiers, Context context);
  Statement* parseDeclaration(Context context);
  const Function* parseFunction(Variable result, Context context);
  Statement* makeNode(Statement::Kind kind);
  const Statement* parseStatement();
  const Statement* parseSimpleStatement();
  const Statement* parseControlStatement();
  const Expression* parseCondition();

  // Expressions, in parse_expressions.cpp.
  Expression* makeNode(Expression::Kind kind, TokenIndex tokenIndex, Symbol symbol,
                       std::initializer_list<const Expression*> operands = {});
  const Expression* parseInitializer();
  const Expression* parseExpression();
  const Expression* parseAssignment();
  const Expression* parseBinary(int minPrecedence);
  bool isAtCast() const;
  const Expression* parseUnary();
  const Expression* parsePostfix();
  const Expression* parsePrimary();
  const Expression* parseLiteral();
  Expression* parseArguments(Expression* call);

  Module& module_;
  NameScopes scopes_;
  // Static members that may refer to their struct, and are therefore declared after it.
  std::vector<const Statement*> pendingStaticMembers_;
  TokenIndex position_;
  bool isPanicking_ = false;
  int depth_ = 0;
};

}  // namespace fragscope::hlsl
