// The lexer. Accepts LF, CRLF and CR line endings, Unicode white space, and arbitrary bytes in comments.
#pragma once

#include <optional>

#include "hlsl/tokens.h"

namespace fragscope::hlsl {

class Lexer {
 public:
  // `text` must outlive the lexer. `start` gives the file, line and column of its first character.
  Lexer(TokenTables& tables, const std::string& text, const Token& start);

  // Returns the next token, or an End token at the end of the text.
  Token nextToken();
  // Skips white space and comments. Returns true if the logical line has no more tokens.
  bool skipToTokenOrLineEnd();
  // Skips to the next line that starts with #.
  void skipToDirective();
  // Sets the line number and file of the next line, for #line.
  void setNextLine(uint32_t nextLine, uint16_t file);

 private:
  Token makeTokenAtCursor() const;
  size_t getNewlineLength(const char* cursor) const;
  void consumeNewline();
  void consumeCharacter();
  bool consumeLineContinuation();
  bool consumeNonAsciiSpace();
  void skipLineComment();
  void skipBlockComment();
  void skipString();
  Symbol readIdentifier();
  void skipNumber();
  Symbol readPunctuation();

  TokenTables& tables_;
  const char* cursor_;
  const char* end_;
  uint16_t file_;
  uint32_t line_;
  // The column is columnBias_ plus the bytes since lineStart_.
  const char* lineStart_;
  uint32_t columnBias_;
  bool startsLine_ = true;
  bool hasLeadingSpace_ = false;
};

struct NumericLiteral {
  enum class Kind : uint8_t { Int, Uint, Float };
  Kind kind = Kind::Int;
  uint32_t bits = 0;
};

// Parses the spelling of a Number token. Returns nullopt if it is malformed.
std::optional<NumericLiteral> parseNumber(std::string_view spelling);

}  // namespace fragscope::hlsl
