// Resolves namespaces and static members while parsing, so that later phases see one flat global scope in which a name
// such as "noise::hash" is an ordinary symbol.
#pragma once

#include <map>

#include "hlsl/tokens.h"

namespace fragscope::hlsl {

// Replaces each token sequence `a::b` or `::a` with one identifier token of that spelling.
void joinQualifiedNames(std::vector<Token>& tokens, TokenTables& tables);

class NameScopes {
 public:
  explicit NameScopes(TokenTables& tables) : tables_(tables) {}

  // The qualified name of the current namespace or struct, or kNoSymbol in the global scope.
  Symbol currentScope() const { return currentScope_; }
  void setCurrentScope(Symbol scope) { currentScope_ = scope; }

  // Returns `name` prefixed with the current scope.
  Symbol qualifyName(Symbol name) const;
  // Declares `name` in the current scope, so that it resolves to `symbol`. Returns `symbol`.
  Symbol declareName(Symbol name, Symbol symbol);
  // Returns the symbol of the declaration of `name` in the innermost enclosing scope that has one, or else `name`.
  Symbol resolveName(Symbol name) const;
  // Splits "a::b::c" into the resolved scope of "a::b", and "c". The scope is kNoSymbol if `name` is unqualified.
  std::pair<Symbol, Symbol> splitName(Symbol name) const;

 private:
  TokenTables& tables_;
  Symbol currentScope_ = kNoSymbol;
  std::map<std::string, Symbol> symbolsByQualifiedName_;
};

}  // namespace fragscope::hlsl
