#include "hlsl/name_scopes.h"

#include "core/text.h"
#include "ir/builder.h"

namespace fragscope::hlsl {
namespace {

constexpr std::string_view kSeparator = "::";
// Bounds the cost of a lookup, which builds one qualified name for each enclosing scope.
constexpr size_t kMaxScopeNameLength = 1024;

bool isName(const Token& token) {
  return token.kind == TokenKind::Identifier && (token.symbol < kIf || token.symbol > kNamespace);
}

// Returns "a::b" for "a::b::c", and an empty view for an unqualified name.
std::string_view getQualifier(std::string_view name) {
  const size_t separatorIndex = name.rfind(kSeparator);
  return name.substr(0, separatorIndex == std::string_view::npos ? 0 : separatorIndex);
}

}  // namespace

void joinQualifiedNames(std::vector<Token>& tokens, TokenTables& tables) {
  size_t outputCount = 0;
  for (size_t i = 0; i < tokens.size(); ++i) {
    // The last token is End, so a separator always has a successor.
    const auto isAtSeparator = [&] { return tokens[i].symbol == kScope && isName(tokens[i + 1]); };
    if (!isAtSeparator()) {
      tokens[outputCount++] = tokens[i];
      continue;
    }
    const bool hasQualifier = outputCount > 0 && isName(tokens[outputCount - 1]);
    if (!hasQualifier) tokens[outputCount++] = tokens[i];
    Token& joined = tokens[outputCount - 1];
    std::string spelling(hasQualifier ? tables.getSpelling(joined.symbol) : "");
    for (; isAtSeparator(); i += 2) (spelling += kSeparator) += tables.getSpelling(tokens[i + 1].symbol);
    --i;
    joined.kind = TokenKind::Identifier;
    joined.symbol = tables.intern(spelling);
  }
  tokens.resize(outputCount);
}

Symbol NameScopes::qualifyName(Symbol name) const {
  if (currentScope_ == kNoSymbol || name == kNoSymbol) return name;
  return tables_.intern(formatMessage("{}::{}", {tables_.getSpelling(currentScope_), tables_.getSpelling(name)}));
}

Symbol NameScopes::declareName(Symbol name, Symbol symbol) {
  if (currentScope_ != kNoSymbol) symbolsByQualifiedName_[std::string(tables_.getSpelling(qualifyName(name)))] = symbol;
  return symbol;
}

Symbol NameScopes::resolveName(Symbol name) const {
  std::string_view spelling = tables_.getSpelling(name);
  std::string_view scope = currentScope_ == kNoSymbol ? "" : tables_.getSpelling(currentScope_);
  if (spelling.starts_with(kSeparator)) {
    name = tables_.intern(spelling.substr(kSeparator.size()));
    spelling = tables_.getSpelling(name);
    scope = {};
  }
  if (symbolsByQualifiedName_.empty()) return name;
  if (scope.size() > kMaxScopeNameLength)
    throw ir::LimitExceeded{"characters in a scope's name", kMaxScopeNameLength, scope.size()};
  for (;; scope = getQualifier(scope)) {
    const auto found =
        symbolsByQualifiedName_.find(formatMessage(scope.empty() ? "{1}" : "{0}::{1}", {scope, spelling}));
    if (found != symbolsByQualifiedName_.end()) return found->second;
    if (scope.empty()) return name;
  }
}

std::pair<Symbol, Symbol> NameScopes::splitName(Symbol name) const {
  const std::string_view spelling = tables_.getSpelling(name);
  const std::string_view qualifier = getQualifier(spelling);
  if (qualifier.empty()) return {kNoSymbol, name};
  return {resolveName(tables_.intern(qualifier)),
          tables_.intern(spelling.substr(qualifier.size() + kSeparator.size()))};
}

}  // namespace fragscope::hlsl
