#include "hlsl/parser.h"

#include <cassert>
#include <utility>

#include "core/text.h"
#include "hlsl/hints.h"
#include "hlsl/messages.h"
#include "hlsl/nesting_guard.h"

namespace fragscope::hlsl {

using Kind = Statement::Kind;

void parse(Module& module) {
  joinQualifiedNames(module.tokens, module.tables);
  Parser(module, 0).parseTranslationUnit();
}

const Statement& getFunctionBody(Module& module, const Function& function) {
  assert(function.bodyStart != 0 && "a prototype has no body");
  if (function.body == nullptr) function.body = Parser(module, function.bodyStart).parseBlock();
  return *function.body;
}

const Token& Parser::peek(uint32_t lookahead) const {
  assert(!module_.tokens.empty() && module_.tokens.back().kind == TokenKind::End && "the tokens end with an End token");
  const std::vector<Token>& tokens = module_.tokens;
  return isPanicking_ || position_ + lookahead >= tokens.size() ? tokens.back() : tokens[position_ + lookahead];
}

bool Parser::isAtIdentifier(uint32_t lookahead) const {
  const Token& token = peek(lookahead);
  return token.kind == TokenKind::Identifier && (token.symbol < kIf || token.symbol > kNamespace);
}

bool Parser::isAtType(uint32_t lookahead) const {
  if (!isAtIdentifier(lookahead)) return false;
  const Symbol symbol = scopes_.resolveName(peek(lookahead).symbol);
  return symbol == kUnsigned || (symbol < module_.isTypeName.size() && module_.isTypeName[symbol]) ||
         module_.types.findBuiltinType(symbol) != nullptr;
}

// Contextual keywords such as `sample` and `point` are valid names, so they are modifiers only before a name.
bool Parser::isAtModifier(uint32_t lookahead) const {
  const Symbol symbol = peek(lookahead).symbol;
  if (symbol < kTypedef || symbol > kTriangleadj || peek(lookahead + 1).kind != TokenKind::Identifier) return false;
  return symbol >= module_.isTypeName.size() || !module_.isTypeName[symbol];
}

Symbol Parser::consume() {
  if (isAtEnd()) return kNoSymbol;
  module_.currentToken = position_;
  return module_.tokens[position_++].symbol;
}

bool Parser::accept(Symbol symbol) {
  if (!isAt(symbol)) return false;
  consume();
  return true;
}

void Parser::reportSyntaxError(std::string_view expected, std::string_view hint) {
  if (isPanicking_) return;
  const std::string actual = isAtEnd() ? "end of input" : formatMessage("'{}'", {module_.getSpelling(peek().symbol)});
  module_.tables.report(messages::kUnexpectedToken, peek(), {expected, actual, hint});
  isPanicking_ = true;
}

void Parser::expect(Symbol symbol) {
  if (accept(symbol) || isPanicking_) return;
  const std::string quoted = formatMessage("'{}'", {module_.getSpelling(symbol)});
  assert(position_ > 0 && "every rule consumes a token before it expects one");
  Token previous = module_.tokens[position_ - 1];
  const std::string_view previousSpelling = module_.getSpelling(previous.symbol);
  if (symbol != ';' || (peek().line == previous.line && !isAt('}') && !isAtEnd())) {
    return reportSyntaxError(quoted,
                             formatMessage("check for a missing or extra token after '{}'", {previousSpelling}));
  }
  // A semicolon missing at the end of a line is reported there, and parsing continues as if it were present.
  previous.column += previousSpelling.size();
  const std::string actual = isAtEnd() ? "end of input" : formatMessage("'{}'", {module_.getSpelling(peek().symbol)});
  module_.tables.report(messages::kUnexpectedToken, previous,
                        {quoted, actual, formatMessage("add a ';' after '{}'", {previousSpelling})});
}

Symbol Parser::parseIdentifier(std::string_view description) {
  if (!isAtIdentifier())
    reportSyntaxError(description, "an identifier consists of letters, digits and _, and cannot be a reserved keyword");
  return consume();
}

// After a syntax error, skips to the end of the statement or declaration that begins at `start`.
void Parser::synchronize(TokenIndex start) {
  if (!isPanicking_) return;
  isPanicking_ = false;
  const TokenIndex errorIndex = position_;
  int braceDepth = 0;
  int parenthesisDepth = 0;
  for (position_ = start; !isAtEnd(); ++position_) {
    const Symbol symbol = peek().symbol;
    if (symbol == '}' && braceDepth == 0 && position_ > start) return;
    braceDepth += static_cast<int>(symbol == '{') - static_cast<int>(symbol == '}');
    parenthesisDepth += static_cast<int>(symbol == '(') - static_cast<int>(symbol == ')');
    const bool inLoopHeader = parenthesisDepth > 0 && module_.tokens[start].symbol == kFor;
    if (position_ >= errorIndex && braceDepth <= 0 && (symbol == '}' || (symbol == ';' && !inLoopHeader)) &&
        !isAt(kElse, 1)) {
      ++position_;
      return;
    }
  }
  // The input is exhausted. Stay in panic mode to suppress a missing-brace error for each open block.
  isPanicking_ = true;
}

void Parser::skipBalanced(Symbol open, Symbol close) {
  if (isPanicking_) return;
  const Token* token = &module_.tokens[position_];
  for (int depth = 0; token->kind != TokenKind::End; ++token) {
    depth += static_cast<int>(token->symbol == open) - static_cast<int>(token->symbol == close);
    if (depth <= 0) break;
  }
  position_ = static_cast<TokenIndex>(token - module_.tokens.data());
  expect(close);
}

// Attributes such as [unroll] and [branch] are optimization hints that do not affect results.
void Parser::skipAttributes() {
  while (isAt('[')) skipBalanced('[', ']');
}

void Parser::parseTranslationUnit() {
  while (!isAtEnd()) parseTopLevel(false);
}

// top-level = ";" | "cbuffer" name semantics "{" top-level* "}" | namespace | attribute* declaration
void Parser::parseTopLevel(bool inBuffer) {
  const TokenIndex start = position_;
  if (accept(';')) return;
  if (!inBuffer && (accept(kCbuffer) || accept(kTbuffer))) {
    Variable buffer{.name = parseIdentifier("a buffer name")};
    parseSemantics(buffer);
    expect('{');
    while (!isAt('}') && !isAtEnd()) parseTopLevel(true);
    expect('}');
  } else if (isAt(kNamespace)) {
    parseNamespace();
  } else {
    skipAttributes();
    if (const Statement* parsed = parseDeclaration(Context::Global); !isPanicking_)
      module_.declarations.push_back(parsed);
    module_.declarations.append_range(std::exchange(pendingStaticMembers_, {}));
  }
  synchronize(start);
}

// namespace = "namespace" name "{" top-level* "}"
void Parser::parseNamespace() {
  const NestingGuard nestingGuard(depth_);
  consume();
  const Symbol outerScope = scopes_.currentScope();
  const Symbol name = parseIdentifier("a namespace name");
  scopes_.setCurrentScope(scopes_.declareName(name, scopes_.qualifyName(name)));
  expect('{');
  while (!isAt('}') && !isAtEnd()) parseTopLevel(false);
  expect('}');
  scopes_.setCurrentScope(outerScope);
}

// Returns the symbol under which a declaration of `name` is bound.
Symbol Parser::declareName(Symbol name, Context context, Modifiers modifiers, bool isVariable) {
  // A local takes the symbol of the scoped name that it hides, because its uses resolve to that symbol.
  if (context == Context::Local) return scopes_.resolveName(name);
  if (context == Context::Member && !modifiers.has(kStatic)) return isVariable ? name : scopes_.qualifyName(name);
  // A uniform keeps its unqualified name, which is that of its property.
  const bool isUniform = isVariable && !modifiers.has(kStatic) && !modifiers.has(kTypedef);
  return scopes_.declareName(name, isUniform ? name : scopes_.qualifyName(name));
}

Modifiers Parser::parseModifiers() {
  static_assert(kNoperspective - kTypedef < 16, "Modifiers::bits is 16 bits wide");
  Modifiers result;
  while (isAtModifier()) {
    if (const Symbol keyword = consume(); keyword <= kNoperspective) result.bits |= 1U << (keyword - kTypedef);
  }
  return result;
}

// type-name = struct-definition | "struct"? name type-arguments? | "unsigned" name
TypeName Parser::parseTypeName(Context context) {
  if (isAt(kStruct) || isAt(kClass) || isAt(kInterface)) {
    if (isAt('{', 1) || isAt('{', 2) || isAt(':', 2)) {
      StructDefinition* definition = parseStructDefinition(context);
      return {definition->tokenIndex, definition->name, kNoSymbol, definition};
    }
    consume();
  }
  TypeName type{position_};
  if (accept(kUnsigned)) {
    const bool hasIntKeyword = module_.getSpelling(peek().symbol).starts_with("int") && isAtType();
    type.name = module_.tables.intern(formatMessage("u{}", {hasIntKeyword ? module_.getSpelling(consume()) : "int"}));
    return type;
  }
  if (!isAtIdentifier())
    reportSyntaxError("a declaration", "statements belong inside functions; check that the braces above balance");
  type.name = scopes_.resolveName(consume());
  if (accept('<')) parseTypeArguments(type);
  return type;
}

// type-arguments = "<" modifier* name ("," number)* ">". vector<float, 3> becomes float3.
void Parser::parseTypeArguments(TypeName& type) {
  parseModifiers();
  type.argument = scopes_.resolveName(parseIdentifier("a type"));
  std::string spelling(module_.getSpelling(type.argument));
  for (bool isFirst = true; accept(','); isFirst = false)
    (spelling += isFirst ? "" : "x") += module_.getSpelling(consume());
  expect('>');
  if (type.name == kVector || type.name == kMatrix) type = {type.tokenIndex, module_.tables.intern(spelling)};
}

void Parser::markAsTypeName(Symbol symbol) {
  if (symbol >= module_.isTypeName.size()) module_.isTypeName.resize(module_.tables.getSymbolCount());
  module_.isTypeName[symbol] = true;
}

// struct-definition = ("struct" | "class" | "interface") name? (":" type-name)? "{" declaration* "}"
StructDefinition* Parser::parseStructDefinition(Context context) {
  const NestingGuard nestingGuard(depth_);
  StructDefinition& definition = module_.structs.emplace_back();
  definition.isInterface = consume() == kInterface;
  definition.tokenIndex = position_;
  if (!isAt('{')) {
    definition.name = declareName(parseIdentifier("a struct name"), context, {}, false);
    markAsTypeName(definition.name);
  }
  if (accept(':')) definition.parent = parseTypeName();
  expect('{');
  const Symbol outerScope = scopes_.currentScope();
  if (definition.name != kNoSymbol) scopes_.setCurrentScope(definition.name);
  while (!isAt('}') && !isAtEnd()) {
    const TokenIndex start = position_;
    if (!accept(';')) parseMember(definition);
    synchronize(start);
  }
  expect('}');
  scopes_.setCurrentScope(outerScope);
  return &definition;
}

// A static member becomes a global with a qualified name.
void Parser::parseMember(StructDefinition& definition) {
  skipAttributes();
  Statement* member = parseDeclaration(Context::Member);
  if (member->function != nullptr) {
    definition.methods.push_back(member->function);
    if (member->function->result.modifiers.has(kStatic)) pendingStaticMembers_.push_back(member);
  } else if (member->variables.empty() || !member->variables[0].modifiers.has(kStatic)) {
    definition.members.append_range(member->variables);
  } else {
    // A static variable without an initializer is defined outside its struct.
    std::erase_if(member->variables, [](const Variable& variable) { return variable.initializer == nullptr; });
    // One of another type precedes the struct, whose array sizes may depend on it.
    (member->type.name == definition.name ? pendingStaticMembers_ : module_.declarations).push_back(member);
  }
}

// semantics = (":" (name | "register" "(" ... ")" | "packoffset" "(" ... ")"))*
void Parser::parseSemantics(Variable& variable) {
  while (accept(':')) {
    if (accept(kRegister) || accept(kPackoffset)) {
      skipBalanced('(', ')');
    } else {
      variable.semantic = parseIdentifier("a semantic");
    }
  }
}

// declarator = name ("[" expression? "]")* semantics annotations? ("=" initializer)?
Variable Parser::parseDeclarator(const TypeName& type, Modifiers modifiers, Context context) {
  Variable variable{position_, kNoSymbol, type, modifiers};
  if (!isAtIdentifier() && module_.types.findBuiltinType(type.name) == nullptr && type.definition == nullptr) {
    const std::string_view typeSpelling = module_.getSpelling(type.name);
    reportSyntaxError(
        "an identifier",
        makeSuggestion(typeSpelling, {},
                       formatMessage("if {} is a macro, include the header that defines it", {typeSpelling})));
  }
  const Symbol name = parseIdentifier("an identifier");
  if (scopes_.splitName(name).first != kNoSymbol) {
    // The definition of a static member need not repeat the keyword.
    variable.modifiers.bits |= 1U << (kStatic - kTypedef);
    context = Context::Local;
  }
  variable.name = declareName(name, context, modifiers, true);
  while (accept('[')) {
    variable.dimensions.push_back(isAt(']') ? nullptr : parseExpression());
    expect(']');
  }
  parseSemantics(variable);
  if (isAt('<')) skipBalanced('<', '>');
  const bool hasEqualsSign = accept('=');
  // A state block is for Direct3D's effect files, and Unity ignores it too.
  if (accept(kSamplerState) || (!hasEqualsSign && isAt('{') && module_.getSpelling(type.name).starts_with("Sampler"))) {
    skipBalanced('{', '}');
  } else if (hasEqualsSign) {
    variable.initializer = parseInitializer();
  }
  if (modifiers.has(kTypedef)) markAsTypeName(variable.name);
  return variable;
}

// declaration = modifier* type-name (function | (declarator ("," declarator)*)? ";")
Statement* Parser::parseDeclaration(Context context) {
  Statement* result = makeNode(Kind::Declaration);
  const Modifiers modifiers = parseModifiers();
  result->type = parseTypeName(context);
  if (context != Context::Local && isAtIdentifier() && isAt('(', 1) && result->type.definition == nullptr) {
    result->kind = Kind::Function;
    const TokenIndex tokenIndex = position_;
    result->function = parseFunction({tokenIndex, consume(), result->type, modifiers}, context);
    return result;
  }
  // If a struct definition lacks its semicolon, the next tokens begin a declaration and are not its declarator.
  const bool endsStruct = result->type.definition != nullptr && (!isAtIdentifier() || isAtIdentifier(1));
  if (!endsStruct) {
    do {
      result->variables.push_back(parseDeclarator(result->type, modifiers, context));
    } while (accept(','));
  }
  expect(';');
  return result;
}

// function = "(" (parameter ("," parameter)*)? ")" semantics (block | ";")
const Function* Parser::parseFunction(Variable result, Context context) {
  Function& parsed = module_.functions.emplace_back(std::move(result));
  const Symbol outerScope = scopes_.currentScope();
  const auto [scope, name] = scopes_.splitName(parsed.result.name);
  if (scope != kNoSymbol) {
    scopes_.setCurrentScope(scope);
    // A method that is defined outside its struct needs an object, so it is checked only where it is called.
    parsed.isChecked = true;
  }
  parsed.result.name =
      scope != kNoSymbol ? scopes_.qualifyName(name) : declareName(name, context, parsed.result.modifiers, false);
  expect('(');
  if (module_.types.findBuiltinType(peek().symbol) == getVoidType() && isAt(')', 1)) consume();
  while (!isAt(')') && !isAtEnd()) {
    if (!parsed.parameters.empty()) expect(',');
    const Modifiers leadingModifiers = parseModifiers();
    const TypeName type = parseTypeName();
    const Modifiers modifiers{static_cast<uint16_t>(leadingModifiers.bits | parseModifiers().bits)};
    parsed.parameters.push_back(isAt(',') || isAt(')') ? Variable{type.tokenIndex, kNoSymbol, type, modifiers}
                                                       : parseDeclarator(type, modifiers, Context::Local));
  }
  expect(')');
  parseSemantics(parsed.result);
  if (!accept(';')) {
    parsed.bodyStart = position_;
    // getFunctionBody parses a deferred body in the global scope.
    if (module_.isLibrary(parsed.result.tokenIndex) && isAt('{') && scopes_.currentScope() == kNoSymbol) {
      skipBalanced('{', '}');
    } else {
      parsed.body = parseBlock();
    }
  }
  scopes_.setCurrentScope(outerScope);
  return &parsed;
}

Statement* Parser::makeNode(Kind kind) {
  Statement& statement = module_.statements.emplace_back();
  statement.kind = kind;
  statement.tokenIndex = position_;
  return &statement;
}

// block = "{" statement* "}"
const Statement* Parser::parseBlock() {
  Statement* result = makeNode(Kind::Block);
  expect('{');
  while (!isAt('}') && !isAtEnd()) {
    const TokenIndex start = position_;
    result->children.push_back(parseStatement());
    synchronize(start);
  }
  if (!accept('}')) {
    const std::string line = std::to_string(module_.tokens[result->tokenIndex].line);
    reportSyntaxError("'}'", formatMessage("the block that begins on line {} has no closing brace", {line}));
  }
  return result;
}

// statement = attribute* (block | control-statement | simple-statement)
const Statement* Parser::parseStatement() {
  const NestingGuard nestingGuard(depth_);
  skipAttributes();
  if (isAt('{')) return parseBlock();
  const Symbol symbol = peek().symbol;
  return symbol >= kIf && symbol <= kDiscard && symbol != kElse ? parseControlStatement() : parseSimpleStatement();
}

// simple-statement = declaration | expression? ";"
const Statement* Parser::parseSimpleStatement() {
  if (accept(';')) return makeNode(Kind::Block);
  const bool isGeneric = isAtType() && isAt('<', 1) && (isAtType(2) || isAtModifier(2));
  if (isAtModifier() || isAt(kStruct) || (isAtIdentifier() && isAtIdentifier(1)) || isGeneric)
    return parseDeclaration(Context::Local);
  Statement* result = makeNode(Kind::Expression);
  result->expression = parseExpression();
  expect(';');
  return result;
}

const Expression* Parser::parseCondition() {
  expect('(');
  const Expression* result = parseExpression();
  expect(')');
  return result;
}

const Statement* Parser::parseControlStatement() {
  Statement* result = makeNode(Kind::For);
  switch (consume()) {
    case kIf:
      result->kind = Kind::If;
      result->expression = parseCondition();
      result->children.push_back(parseStatement());
      if (accept(kElse)) result->children.push_back(parseStatement());
      return result;
    case kFor:
      expect('(');
      result->children.push_back(parseSimpleStatement());
      if (!isAt(';')) result->expression = parseExpression();
      expect(';');
      if (!isAt(')')) result->step = parseExpression();
      expect(')');
      result->children.push_back(parseStatement());
      return result;
    case kWhile:
      result->expression = parseCondition();
      result->children = {makeNode(Kind::Block), parseStatement()};
      return result;
    case kSwitch:
      result->kind = Kind::Switch;
      result->expression = parseCondition();
      result->children = parseBlock()->children;
      return result;
    case kCase: result->expression = parseBinary(1); [[fallthrough]];
    case kDefault:
      result->kind = Kind::Case;
      expect(':');
      return result;
    case kDo:
      result->kind = Kind::DoWhile;
      result->children.push_back(parseStatement());
      expect(kWhile);
      result->expression = parseCondition();
      break;
    case kReturn:
      result->kind = Kind::Return;
      if (!isAt(';')) result->expression = parseExpression();
      break;
    case kBreak: result->kind = Kind::Break; break;
    case kContinue: result->kind = Kind::Continue; break;
    default: result->kind = Kind::Discard;
  }
  expect(';');
  return result;
}

}  // namespace fragscope::hlsl
