// The preprocessor: executes the directives of a translation unit and expands its macros.
#pragma once

#include "hlsl/lexer.h"
#include "hlsl/macros.h"
#include "hlsl/reflect.h"

namespace fragscope::hlsl {

class Preprocessor {
 public:
  Preprocessor(const TranslationUnit& unit, TokenTables& tables);

  // Call exactly one of these two, once. Returns all expanded tokens, terminated by an End token.
  std::vector<Token> readTokens();
  // Executes the directives only, skipping all other lines.
  void readDirectives();

  // Moves out the pragmas read so far, except `#pragma once`.
  std::vector<Pragma> takePragmas() { return std::move(pragmas_); }
  // The last source token read.
  const Token& position() const { return position_; }

 private:
  struct IncludeFrame {
    Lexer lexer;
    // The physical file, which #line does not change.
    uint16_t file;
    bool isInPlainInclude;
  };
  struct Conditional {
    Token directive;
    bool isActive = false;
    // True if a branch has been taken or the enclosing group is inactive, so that all later branches are skipped.
    bool isResolved = false;
    bool hasElse = false;
  };

  bool isActive() const { return conditionals_.empty() || conditionals_.back().isActive; }
  void pushFile(const std::string& text, const Location& start, bool isLibrary, bool isInPlainInclude);
  Token readSourceToken();
  void handleDirective();
  void handleConditional(const Token& name, std::span<const Token> line);
  bool testCondition(const Token& name, std::span<const Token> line);
  void handleInclude(const Token& name, std::span<const Token> line);
  void handleLine(const Token& name, std::span<const Token> line);
  // Reports a stray character. Returns true if it is a homoglyph of an ASCII token and has been replaced by that token.
  bool repairStrayToken(Token& stray);
  void reportMalformedDirective(const Token& name, std::span<const Token> line, std::string_view expectedForm);

  const TranslationUnit& unit_;
  TokenTables& tables_;
  MacroExpander macros_;
  size_t nextSourceIndex_ = 0;
  std::deque<std::string> includedTexts_;
  std::deque<IncludeFrame> includeStack_;
  std::vector<Conditional> conditionals_;
  std::vector<uint16_t> pragmaOnceFiles_;
  std::vector<Pragma> pragmas_;
  Token position_;
  size_t bytesRead_ = 0;
  bool isDirectivesOnly_ = false;
};

// Evaluates the macro-expanded condition of #if or #elif. Identifiers other than `true` are 0. Returns nullopt if the
// expression is malformed.
std::optional<int64_t> evaluateCondition(const TokenTables& tables, std::span<const Token> tokens);

}  // namespace fragscope::hlsl
