// Macro definition and expansion, following the C preprocessor.
#pragma once

#include <functional>
#include <span>

#include "hlsl/tokens.h"

namespace fragscope::hlsl {

class MacroExpander {
 public:
  // `readToken` supplies the source tokens, and must keep returning End tokens after the last.
  MacroExpander(TokenTables& tables, std::function<Token()> readToken)
      : tables_(tables), readToken_(std::move(readToken)) {}

  // Defines a macro from the tokens after #define. Returns false if they are malformed.
  bool defineMacro(std::span<const Token> line);
  void undefineMacro(Symbol name);
  bool isDefined(Symbol name) const { return name < macrosBySymbol_.size() && macrosBySymbol_[name] != nullptr; }

  // Returns the next fully expanded token. Tokens from a macro's body take the source location of the invocation.
  Token nextToken();
  // Returns `tokens` fully expanded, without reading any source token.
  std::vector<Token> expandTokens(std::span<const Token> tokens);
  // As expandTokens, and also replaces `defined NAME` with 1 or 0.
  std::vector<Token> expandCondition(std::span<const Token> tokens);

 private:
  struct Macro {
    bool isFunctionLike = false;
    bool isExpanding = false;
    std::vector<Symbol> parameters;
    std::vector<Token> body;
  };
  using Arguments = std::vector<std::vector<Token>>;

  Token consumeToken();
  Token readDefinedOperator();
  void pushBackTokens(std::span<const Token> tokens);
  void countTokens(size_t tokenCount);
  bool readArguments(const Macro& macro, const Token& name, Arguments& arguments);
  std::vector<Token> substituteArguments(const Macro& macro, const Token& name, const Arguments& arguments);
  void pasteTokens(std::vector<Token>& result, const Token& right);

  TokenTables& tables_;
  std::function<Token()> readToken_;
  std::deque<Macro> macros_;
  // Indexed by symbol; null if the symbol is not defined.
  std::vector<Macro*> macrosBySymbol_;
  // A stack of tokens to read before the next source token.
  std::vector<Token> pending_;
  // One macro for each MacroEnd token in pending_.
  std::vector<Macro*> expansionStack_;
  size_t tokenCount_ = 0;
  int depth_ = 0;
  bool inCondition_ = false;
};

// Concatenates the spellings of `tokens`, with one space wherever the source had white space.
std::string spellTokens(const TokenTables& tables, std::span<const Token> tokens);

}  // namespace fragscope::hlsl
