#include "hlsl/lexer.h"

#include <bit>
#include <cassert>
#include <cstdlib>
#include <cstring>
#include <limits>

#include "core/text.h"
#include "core/unicode.h"
#include "hlsl/messages.h"

namespace fragscope::hlsl {
namespace {

constexpr bool isAscii(char c) { return (c & 0x80) == 0; }

CodePoint decodeCharacter(const char* cursor, const char* end) { return decodeUtf8({cursor, end}); }

bool isUtf8(const char* cursor, const char* end) {
  for (; cursor < end; cursor += decodeCharacter(cursor, end).byteCount) {
    if (decodeCharacter(cursor, end).value == kReplacementCharacter) return false;
  }
  return true;
}

}  // namespace

// The text is null-terminated, so one character of lookahead is always in bounds.
Lexer::Lexer(TokenTables& tables, const std::string& text, const Token& start)
    : tables_(tables),
      cursor_(text.c_str()),
      end_(cursor_ + text.size()),
      file_(start.file),
      line_(start.line),
      lineStart_(cursor_),
      columnBias_(start.column) {}

Token Lexer::makeTokenAtCursor() const {
  return {.startsLine = startsLine_,
          .hasLeadingSpace = hasLeadingSpace_,
          .file = file_,
          .line = line_,
          .column = columnBias_ + static_cast<uint32_t>(cursor_ - lineStart_)};
}

void Lexer::setNextLine(uint32_t nextLine, uint16_t file) {
  line_ = nextLine - 1;
  file_ = file;
}

size_t Lexer::getNewlineLength(const char* cursor) const {
  if (*cursor == '\r') return cursor[1] == '\n' ? 2 : 1;
  return *cursor == '\n' ? 1 : 0;
}

void Lexer::consumeNewline() {
  lineStart_ = cursor_ += getNewlineLength(cursor_);
  columnBias_ = 1;
  ++line_;
}

void Lexer::consumeCharacter() {
  const size_t byteCount = isAscii(*cursor_) ? 1 : decodeCharacter(cursor_, end_).byteCount;
  cursor_ += byteCount;
  columnBias_ -= byteCount - 1;
}

// Consumes a backslash at the end of a line. White space may come between it and the newline.
bool Lexer::consumeLineContinuation() {
  const char* cursor = cursor_ + 1;
  while (*cursor == ' ' || *cursor == '\t' ||
         (!isAscii(*cursor) && isUnicodeSpace(decodeCharacter(cursor, end_).value))) {
    cursor += decodeCharacter(cursor, end_).byteCount;
  }
  if (cursor != end_ && getNewlineLength(cursor) == 0) return false;
  cursor_ = cursor;
  consumeNewline();
  return true;
}

bool Lexer::consumeNonAsciiSpace() {
  const char32_t value = decodeCharacter(cursor_, end_).value;
  if (isUnicodeSpace(value) || isZeroWidth(value)) {
    consumeCharacter();
    // Editors do not count a byte order mark as a column.
    if (value == 0xFEFF) --columnBias_;
    hasLeadingSpace_ |= isUnicodeSpace(value);
    return true;
  }
  // The ideographic space in GBK and in Shift-JIS.
  if (std::strncmp(cursor_, "\xA1\xA1", 2) != 0 && std::strncmp(cursor_, "\x81\x40", 2) != 0) return false;
  cursor_ += 2;
  --columnBias_;
  hasLeadingSpace_ = true;
  return true;
}

void Lexer::skipLineComment() {
  for (;;) {
    const char* start = cursor_;
    const char* scanEnd = start;
    while (scanEnd < end_ && *scanEnd != '\n' && *scanEnd != '\r') ++scanEnd;
    cursor_ = scanEnd;
    // In GBK and Shift-JIS, the second byte of a character can be a backslash.
    if (scanEnd == end_ || scanEnd == start || scanEnd[-1] != '\\' || !isUtf8(start, scanEnd)) return;
    consumeNewline();
  }
}

void Lexer::skipBlockComment() {
  const Token start = makeTokenAtCursor();
  cursor_ += 2;
  while (cursor_ < end_ && (cursor_[0] != '*' || cursor_[1] != '/'))
    getNewlineLength(cursor_) > 0 ? consumeNewline() : consumeCharacter();
  if (cursor_ == end_) return tables_.report(messages::kUnterminatedComment, start);
  cursor_ += 2;
}

bool Lexer::skipToTokenOrLineEnd() {
  for (;;) {
    const char c = *cursor_;
    if (c == ' ' || c == '\t' || c == '\v' || c == '\f') {
      ++cursor_;
    } else if (c == '/' && cursor_[1] == '/') {
      skipLineComment();
    } else if (c == '/' && cursor_[1] == '*') {
      skipBlockComment();
    } else if (!isAscii(c) && consumeNonAsciiSpace()) {
      continue;
    } else if (c != '\\' || !consumeLineContinuation()) {
      return c == '\n' || c == '\r' || cursor_ == end_;
    }
    hasLeadingSpace_ = true;
  }
}

// String literals only hold file paths, so a backslash is not an escape character.
void Lexer::skipString() {
  ++cursor_;
  while (cursor_ < end_ && *cursor_ != '"' && getNewlineLength(cursor_) == 0) consumeCharacter();
  if (*cursor_ == '"') ++cursor_;
}

void Lexer::skipToDirective() {
  for (;;) {
    if (skipToTokenOrLineEnd()) {
      if (cursor_ == end_) return;
      consumeNewline();
      startsLine_ = true;
      continue;
    }
    if (startsLine_ && *cursor_ == '#') return;
    startsLine_ = false;
    *cursor_ == '"' ? skipString() : consumeCharacter();
    const char* scanEnd = cursor_;
    while (*scanEnd >= ' ' && *scanEnd != '/' && *scanEnd != '\\' && *scanEnd != '"' && isAscii(*scanEnd)) ++scanEnd;
    cursor_ = scanEnd;
  }
}

Symbol Lexer::readIdentifier() {
  std::string joined;
  for (;;) {
    const char* start = cursor_;
    const char* scanEnd = start;
    while (isIdentifierCharacter(*scanEnd)) ++scanEnd;
    cursor_ = scanEnd;
    const bool continues = !isAscii(*scanEnd) && isZeroWidth(decodeCharacter(scanEnd, end_).value);
    if (!continues && joined.empty()) return tables_.intern({start, scanEnd});
    joined.append(start, scanEnd);
    if (!continues) return tables_.intern(joined);
    consumeCharacter();
  }
}

void Lexer::skipNumber() {
  const bool isHexadecimal = cursor_[0] == '0' && (cursor_[1] | 0x20) == 'x';
  while (isDigit(*cursor_)) ++cursor_;
  // In 1.xxx the dot belongs to a swizzle.
  if (*cursor_ == '.' && std::strspn(cursor_ + 1, "xr") == 0) ++cursor_;
  if (cursor_[-1] == '.' && std::strncmp(cursor_, "#INF", 4) == 0) ++cursor_;
  while (isIdentifierCharacter(*cursor_)) {
    const bool hasSignedExponent =
        (*cursor_ | 0x20) == 'e' && !isHexadecimal && (cursor_[1] == '+' || cursor_[1] == '-');
    cursor_ += hasSignedExponent ? 2 : 1;
  }
}

Symbol Lexer::readPunctuation() {
  if (cursor_[1] == '=' || cursor_[1] == cursor_[0]) {
    const std::string_view remaining(cursor_, end_);
    for (Symbol symbol = kShiftLeftAssign; symbol <= kPaste; ++symbol) {
      const std::string_view spelling = tables_.getSpelling(symbol);
      if (spelling[0] != *cursor_ || !remaining.starts_with(spelling)) continue;
      cursor_ += spelling.size();
      return symbol;
    }
  }
  return *cursor_++;
}

Token Lexer::nextToken() {
  assert(cursor_ <= end_ && "the cursor never passes the null terminator");
  while (skipToTokenOrLineEnd()) {
    if (cursor_ == end_) return makeTokenAtCursor();
    consumeNewline();
    startsLine_ = hasLeadingSpace_ = true;
  }
  Token token = makeTokenAtCursor();
  startsLine_ = hasLeadingSpace_ = false;
  const char* start = cursor_;
  const char c = *start;
  if (isIdentifierCharacter(c) && !isDigit(c)) {
    token.kind = TokenKind::Identifier;
    token.symbol = readIdentifier();
    return token;
  }
  if (isDigit(c) || (c == '.' && isDigit(start[1]))) {
    token.kind = TokenKind::Number;
    skipNumber();
  } else if (c == '"') {
    token.kind = TokenKind::String;
    skipString();
  } else if (isAscii(c) && c > ' ' && c != '\\' && c != '$' && c != '@' && c != '`' && c != '\'' && c != 0x7F) {
    token.kind = TokenKind::Punctuation;
    token.symbol = readPunctuation();
    return token;
  } else {
    token.kind = TokenKind::Stray;
    consumeCharacter();
  }
  token.symbol = tables_.intern({start, cursor_});
  return token;
}

std::optional<NumericLiteral> parseNumber(std::string_view spelling) {
  const std::string text = toLower(spelling);
  char* end = nullptr;
  const bool isHexadecimal = text.starts_with("0x");
  if (!isHexadecimal && text.find_first_of(".efh") != std::string::npos) {
    float value = std::strtof(text.c_str(), &end);
    std::string_view suffix = end;
    // 1.#INF is the Direct3D compiler's spelling of infinity.
    if (constexpr std::string_view kInfinity = "#inf"; suffix.starts_with(kInfinity)) {
      value = std::numeric_limits<float>::infinity();
      suffix.remove_prefix(kInfinity.size());
    }
    // x is Cg's suffix for a fixed literal.
    if (!suffix.empty() && suffix != "f" && suffix != "h" && suffix != "l" && suffix != "lf" && suffix != "x")
      return {};
    return NumericLiteral{NumericLiteral::Kind::Float, std::bit_cast<uint32_t>(value)};
  }
  const uint64_t value = std::strtoull(text.c_str(), &end, 0);
  const std::string_view suffix = end;
  if (suffix.find_first_not_of("ul") != std::string_view::npos) return {};
  if (value > UINT32_MAX && !isHexadecimal) {
    return NumericLiteral{NumericLiteral::Kind::Float, std::bit_cast<uint32_t>(std::strtof(text.c_str(), nullptr))};
  }
  const bool isUnsigned = suffix.contains('u') || value > INT32_MAX;
  return NumericLiteral{isUnsigned ? NumericLiteral::Kind::Uint : NumericLiteral::Kind::Int,
                        static_cast<uint32_t>(value)};
}

}  // namespace fragscope::hlsl
