#include "hlsl/macros.h"

#include <algorithm>
#include <cassert>

#include "hlsl/lexer.h"
#include "hlsl/messages.h"
#include "hlsl/nesting_guard.h"

namespace fragscope::hlsl {

std::string spellTokens(const TokenTables& tables, std::span<const Token> tokens) {
  std::string text;
  for (const Token& token : tokens) {
    if (token.hasLeadingSpace && !text.empty()) text += ' ';
    text += tables.getSpelling(token.symbol);
    if (text.size() > kMaxSourceBytes) throw ir::LimitExceeded{"bytes of source text", kMaxSourceBytes, text.size()};
  }
  return text;
}

bool MacroExpander::defineMacro(std::span<const Token> line) {
  if (line.empty() || line[0].kind != TokenKind::Identifier) return false;
  Macro macro;
  size_t index = 1;
  macro.isFunctionLike = index < line.size() && line[index].symbol == '(' && !line[index].hasLeadingSpace;
  if (macro.isFunctionLike) {
    for (++index; index < line.size() && line[index].symbol != ')'; ++index) {
      const Token& token = line[index];
      const bool isParameter = token.kind == TokenKind::Identifier || token.symbol == kEllipsis;
      if (index % 2 == 0 ? !isParameter : token.symbol != ',') return false;
      if (isParameter) macro.parameters.push_back(token.symbol == kEllipsis ? kVariadicArguments : token.symbol);
    }
    if (index++ == line.size()) return false;
    if (macro.parameters.size() > kMaxMacroParameters)
      throw ir::LimitExceeded{"macro parameters", kMaxMacroParameters, macro.parameters.size()};
  }
  macro.body.assign(line.begin() + static_cast<ptrdiff_t>(index), line.end());
  if (line[0].symbol >= macrosBySymbol_.size()) macrosBySymbol_.resize(2 * tables_.getSymbolCount());
  macrosBySymbol_[line[0].symbol] = &macros_.emplace_back(std::move(macro));
  return true;
}

void MacroExpander::undefineMacro(Symbol name) {
  if (isDefined(name)) macrosBySymbol_[name] = nullptr;
}

void MacroExpander::countTokens(size_t tokenCount) {
  tokenCount_ += tokenCount;
  if (tokenCount_ > kMaxExpandedTokens)
    throw ir::LimitExceeded{"tokens after expanding macros", kMaxExpandedTokens, tokenCount_};
}

void MacroExpander::pushBackTokens(std::span<const Token> tokens) {
  pending_.insert(pending_.end(), tokens.rbegin(), tokens.rend());
}

Token MacroExpander::consumeToken() {
  countTokens(1);
  while (!pending_.empty()) {
    Token token = pending_.back();
    pending_.pop_back();
    if (token.kind != TokenKind::MacroEnd) {
      if (isDefined(token.symbol) && macrosBySymbol_[token.symbol]->isExpanding) token.isExpansionDisabled = true;
      return token;
    }
    assert(!expansionStack_.empty() && "each MacroEnd token has an entry in expansionStack_");
    expansionStack_.back()->isExpanding = false;
    expansionStack_.pop_back();
  }
  return readToken_();
}

Token MacroExpander::nextToken() {
  for (;;) {
    Token token = consumeToken();
    if (token.symbol == kDefined && inCondition_) return readDefinedOperator();
    if (token.symbol == kCurrentLine) {
      token.kind = TokenKind::Number;
      token.symbol = tables_.intern(std::to_string(token.line));
    }
    if (token.isExpansionDisabled || !isDefined(token.symbol)) return token;
    Macro& macro = *macrosBySymbol_[token.symbol];
    Arguments arguments;
    if (macro.isFunctionLike) {
      const Token lookahead = consumeToken();
      if (lookahead.symbol != '(') {
        pending_.push_back(lookahead);
        return token;
      }
      if (!readArguments(macro, token, arguments)) continue;
    }
    const std::vector<Token> replacement = substituteArguments(macro, token, arguments);
    macro.isExpanding = true;
    expansionStack_.push_back(&macro);
    pending_.push_back({.kind = TokenKind::MacroEnd});
    pushBackTokens(replacement);
  }
}

std::vector<Token> MacroExpander::expandTokens(std::span<const Token> tokens) {
  const NestingGuard nestingGuard(depth_);
  pending_.emplace_back();
  pushBackTokens(tokens);
  std::vector<Token> result;
  for (Token token = nextToken(); token.kind != TokenKind::End; token = nextToken()) result.push_back(token);
  return result;
}

std::vector<Token> MacroExpander::expandCondition(std::span<const Token> tokens) {
  inCondition_ = true;
  std::vector<Token> result = expandTokens(tokens);
  inCondition_ = false;
  return result;
}

// Returns a Stray token for a malformed `defined` operator, which makes the entire condition malformed.
Token MacroExpander::readDefinedOperator() {
  Token last = consumeToken();
  const bool isParenthesized = last.symbol == '(';
  if (isParenthesized) last = consumeToken();
  const Token name = last;
  if (isParenthesized && name.kind == TokenKind::Identifier) last = consumeToken();
  if (name.kind == TokenKind::Identifier && (!isParenthesized || last.symbol == ')')) {
    return {.symbol = isDefined(name.symbol) ? Symbol{'1'} : Symbol{'0'}, .kind = TokenKind::Number};
  }
  pending_.push_back(last);
  return {.kind = TokenKind::Stray};
}

bool MacroExpander::readArguments(const Macro& macro, const Token& name, Arguments& arguments) {
  const size_t parameterCount = macro.parameters.size();
  const bool isVariadic = parameterCount > 0 && macro.parameters.back() == kVariadicArguments;
  arguments.emplace_back();
  for (int depth = 0;;) {
    const Token token = consumeToken();
    if (token.kind == TokenKind::End) {
      pending_.push_back(token);
      tables_.report(messages::kUnterminatedMacroCall, name, {tables_.getSpelling(name.symbol)});
      return false;
    }
    depth += static_cast<int>(token.symbol == '(') - static_cast<int>(token.symbol == ')');
    if (depth < 0) break;
    if (token.symbol == ',' && depth == 0 && !(isVariadic && arguments.size() == parameterCount)) {
      arguments.emplace_back();
    } else {
      arguments.back().push_back(token);
    }
  }
  if (parameterCount == 0 && arguments.size() == 1 && arguments[0].empty()) arguments.clear();
  if (isVariadic && arguments.size() == parameterCount - 1) arguments.emplace_back();
  if (arguments.size() == parameterCount) return true;
  tables_.report(messages::kMacroArgumentCount, name,
                 {tables_.getSpelling(name.symbol), std::to_string(parameterCount), std::to_string(arguments.size())});
  return false;
}

// Pastes `right` onto the last token of `result`. If they do not form one token, as in `a.##b`, appends it instead.
void MacroExpander::pasteTokens(std::vector<Token>& result, const Token& right) {
  assert(!result.empty() && "## has a left operand");
  Token& left = result.back();
  const std::string text = std::string(tables_.getSpelling(left.symbol)) += tables_.getSpelling(right.symbol);
  countTokens(text.size());
  if (left.symbol != '/' || right.symbol == '=') {
    Lexer lexer(tables_, text, left);
    Token pasted = lexer.nextToken();
    if (lexer.skipToTokenOrLineEnd()) {
      pasted.hasLeadingSpace = left.hasLeadingSpace;
      left = pasted;
      return;
    }
  }
  result.push_back(right);
}

std::vector<Token> MacroExpander::substituteArguments(const Macro& macro, const Token& name,
                                                      const Arguments& arguments) {
  assert(arguments.size() == macro.parameters.size() && "readArguments checks the argument count");
  const std::vector<Token>& body = macro.body;
  const auto findParameterIndex = [&](size_t index) -> size_t {
    if (index >= body.size()) return arguments.size();
    return std::ranges::find(macro.parameters, body[index].symbol) - macro.parameters.begin();
  };
  std::vector<Token> result;
  Arguments expanded(arguments.size());
  bool isPasting = false;
  // Whether the left side of a ## would be an empty argument.
  bool leftIsEmpty = true;
  for (size_t index = 0; index < body.size(); ++index) {
    Token bodyToken = name;
    bodyToken.symbol = body[index].symbol;
    bodyToken.kind = body[index].kind;
    if (index > 0) bodyToken.hasLeadingSpace = body[index].hasLeadingSpace;
    if (bodyToken.symbol == kPaste) {
      // Pasting empty arguments produces no token, so count it to bound the running time.
      countTokens(1);
      isPasting = true;
      continue;
    }
    std::span<const Token> replacement(&bodyToken, 1);
    if (bodyToken.symbol == '#' && findParameterIndex(index + 1) < arguments.size()) {
      bodyToken.kind = TokenKind::String;
      bodyToken.symbol = tables_.intern('"' + spellTokens(tables_, arguments[findParameterIndex(++index)]) + '"');
      countTokens(tables_.getSpelling(bodyToken.symbol).size());
    } else if (const size_t parameter = findParameterIndex(index); parameter < arguments.size()) {
      replacement = arguments[parameter];
      if (!isPasting && (index + 1 == body.size() || body[index + 1].symbol != kPaste)) {
        if (expanded[parameter].empty()) expanded[parameter] = expandTokens(replacement);
        replacement = expanded[parameter];
      } else if (isPasting && replacement.empty() && bodyToken.symbol == kVariadicArguments && !leftIsEmpty) {
        if (result.back().symbol == ',') result.pop_back();  // GNU's `, ## __VA_ARGS__`
      }
    }
    countTokens(replacement.size());
    const bool shouldPaste = isPasting && !leftIsEmpty && !replacement.empty();
    leftIsEmpty = replacement.empty() && (!isPasting || leftIsEmpty || result.empty());
    if (shouldPaste) pasteTokens(result, replacement.front());
    result.insert(result.end(), replacement.begin() + (shouldPaste ? 1 : 0), replacement.end());
    isPasting = false;
  }
  return result;
}

}  // namespace fragscope::hlsl
