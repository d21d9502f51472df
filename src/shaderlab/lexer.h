// The ShaderLab lexer, with one token of lookahead, and the parsing primitives that all ShaderLab parsers share.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/diagnostics.h"
#include "core/limits.h"

namespace fragscope::shaderlab {

struct Token {
  enum class Kind : uint8_t { End, Identifier, Number, String, Symbol, Code };
  Kind kind = Kind::End;
  // The source text. For a String, its contents; for Code, the opening keyword, such as CGPROGRAM.
  std::string text;
  float number = 0;
  Location location;
  // For Code: the text between the opening and closing keywords, as a view into the lexer's input.
  std::string_view code;
  Location codeStart;
};

// Returns the length in bytes of the comment or single-line string at the start of `text`, or 0 if there is none.
// ShaderLab and HLSL share this syntax.
size_t measureCommentOrString(std::string_view text);

// Returns "Did you mean X?" if one of `candidates` is close to `name`, otherwise `fallback`.
std::string makeSuggestion(std::string_view name, std::span<const std::string_view> candidates,
                           std::string_view fallback);

// Keywords are case-insensitive. On a mismatch, the expect functions report an error and return false or nullopt.
// `description` names the expected construct, with its article: "a number".
class Lexer {
 public:
  // `text` must outlive the lexer and its tokens. `start` is the location of its first character.
  Lexer(std::string_view text, Location start, Diagnostics& diagnostics);

  // Returns the current token.
  const Token& peek() const { return token_; }
  // Returns the current token and advances to the next.
  Token consume();
  // Return whether the current token matches.
  bool isAt(Token::Kind kind) const { return token_.kind == kind; }
  bool isAt(char symbol) const { return isAt(Token::Kind::Symbol) && token_.text[0] == symbol; }
  bool isAt(std::string_view keyword) const;
  // Consume the current token if it matches, and return whether it did.
  bool accept(char symbol);
  bool accept(std::string_view keyword);
  // Returns whether the current token is the first on its line.
  bool isAtLineStart() const { return token_.location.line != previousLine_; }

  // Consume the current token, which must match.
  bool expect(char symbol);
  std::optional<Token> expect(Token::Kind kind, std::string_view description);
  // Consumes one of `keywords` and returns its index.
  std::optional<size_t> expectOneOf(std::span<const std::string_view> keywords, std::string_view description);
  // Parses a number with an optional sign.
  std::optional<float> expectNumber();
  // Parses "[" name ["(" arguments ")"] "]" and returns the name. The arguments are ignored with a warning.
  std::optional<std::string> expectPropertyName();
  // Returns the raw text up to the next ']' on the line, without tokenizing it. The current token must be '['.
  std::string consumeBracketedText();

  // block = "{" item* "}". `parseItem` returns false after an error, and the rest of its line is then skipped. Returns
  // false if the opening brace is missing.
  template <typename ParseItem>
  bool parseBlock(ParseItem parseItem) {
    const Location openBraceLocation = token_.location;
    if (!expect('{')) return false;
    while (hasNextBlockItem(openBraceLocation)) {
      const size_t itemOffset = tokenOffset_;
      if (!parseItem()) recoverFromError(itemOffset);
    }
    return true;
  }

  // Reports that `description` was expected at the current token.
  void reportExpected(std::string_view description, std::string_view hint = {});
  // Reports that the current token is not one of `keywords`, and consumes it if it is an identifier.
  void reportUnknown(std::string_view description, std::span<const std::string_view> keywords);
  // Returns whether `count` < `limit`, so that one more item fits. Otherwise reports an error and aborts parsing.
  bool checkLimit(size_t count, size_t limit, std::string_view itemName);
  Diagnostics& diagnostics() { return diagnostics_; }

 private:
  bool hasNextBlockItem(const Location& openBraceLocation);
  void recoverFromError(size_t itemOffset);
  void abortParsing();
  void scanToken();
  void skipWhitespace();
  void skipBlockComment();
  void skipDirective();
  void scanString(bool isLabel);
  void scanNumberOrIdentifier();
  void scanCodeBlock();
  char peekCharacter() const;
  void advance();
  void advanceTo(size_t offset);

  std::string_view text_;
  size_t offset_ = 0;
  Location location_;
  Token token_;
  size_t tokenOffset_ = 0;
  uint32_t previousLine_ = 0;
  int recoveryCount_ = 0;
  // An unterminated token reached EOF. Suppresses follow-on missing-brace errors.
  bool isEofReported_ = false;
  // Cleared by the first comment whose nesting is unbalanced, so that the search for its end is not repeated.
  bool allowsNestedComments_ = true;
  Diagnostics& diagnostics_;
};

// Warns that the legacy keyword `token` is ignored, as it is by Unity 5 and later.
void reportRemovedInUnity5(Lexer& lexer, const Token& token);

}  // namespace fragscope::shaderlab
