#include "shaderlab/lexer.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <cctype>
#include <cstdlib>
#include <utility>

#include "core/text.h"
#include "core/unicode.h"
#include "shaderlab/messages.h"

namespace fragscope::shaderlab {
namespace {

constexpr auto kCodeOpeners = std::to_array<std::string_view>(
    {"CGPROGRAM", "CGINCLUDE", "HLSLPROGRAM", "HLSLINCLUDE", "GLSLPROGRAM", "GLSLINCLUDE"});
constexpr auto kCodeClosers = std::to_array<std::string_view>({"ENDCG", "ENDHLSL", "ENDGLSL"});

size_t measureIdentifier(std::string_view text) {
  return std::ranges::find_if_not(text, isIdentifierCharacter) - text.begin();
}

// digits [. digits] [e [sign] digits] [f]
size_t measureNumber(std::string_view text) {
  size_t length = 0;
  const auto isAtAnyOf = [&](std::string_view characters) {
    return length < text.size() && characters.contains(text[length]);
  };
  const auto skipDigits = [&] {
    while (isAtAnyOf("0123456789")) ++length;
  };
  skipDigits();
  if (isAtAnyOf(".")) ++length;
  skipDigits();
  if (isAtAnyOf("eE")) {
    const size_t mantissaLength = length++;
    if (isAtAnyOf("+-")) ++length;
    if (!isAtAnyOf("0123456789")) return mantissaLength;
    skipDigits();
  }
  return isAtAnyOf("fF") ? length + 1 : length;
}

// Returns the length of the block comment at the start of `text`, counting nested comments, or 0 if it is unterminated.
size_t measureNestedComment(std::string_view text) {
  int depth = 0;
  for (size_t length = 0; length < text.size();) {
    const std::string_view pair = text.substr(length, 2);
    const int depthChange = int{pair == "/*"} - int{pair == "*/"};
    depth += depthChange;
    length += depthChange == 0 ? 1 : 2;
    if (depth == 0) return length;
  }
  return 0;
}

// Returns the length of the property label at the start of `text`, which may span lines, or 0 if there is none.
// Requiring the comma that follows a label keeps a missing quote from being reported on a later line.
size_t measureLabel(std::string_view text) {
  const size_t end = text.starts_with('"') ? text.find('"', 1) : std::string_view::npos;
  if (end == std::string_view::npos) return 0;
  const size_t next = text.find_first_not_of(" \t\r\n", end + 1);
  return next != std::string_view::npos && text[next] == ',' ? end + 1 : 0;
}

std::string describeToken(const Token& token) {
  if (token.kind == Token::Kind::End) return "end of input";
  return formatMessage(token.kind == Token::Kind::String ? "\"{}\"" : "'{}'", {token.text});
}

}  // namespace

size_t measureCommentOrString(std::string_view text) {
  if (text.starts_with("//")) return std::min(text.find_first_of("\r\n"), text.size());
  if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
  if (!text.starts_with('"')) return 0;
  const size_t end = text.find_first_of("\"\r\n", 1);
  return end != std::string_view::npos && text[end] == '"' ? end + 1 : 0;
}

std::string makeSuggestion(std::string_view name, std::span<const std::string_view> candidates,
                           std::string_view fallback) {
  const std::string_view closest = findClosestMatch(name, candidates);
  return closest.empty() ? std::string(fallback) : formatMessage("Did you mean {}?", {closest});
}

Lexer::Lexer(std::string_view text, Location start, Diagnostics& diagnostics)
    : text_(text), location_(std::move(start)), diagnostics_(diagnostics) {
  scanToken();
}

Token Lexer::consume() {
  Token consumed = std::move(token_);
  previousLine_ = location_.line;
  scanToken();
  return consumed;
}

bool Lexer::isAt(std::string_view keyword) const {
  return isAt(Token::Kind::Identifier) && equalsIgnoringCase(token_.text, keyword);
}

bool Lexer::accept(char symbol) { return isAt(symbol) && (consume(), true); }

bool Lexer::accept(std::string_view keyword) { return isAt(keyword) && (consume(), true); }

bool Lexer::expect(char symbol) {
  if (accept(symbol)) return true;
  reportExpected(std::string{'\'', symbol, '\''});
  return false;
}

std::optional<Token> Lexer::expect(Token::Kind kind, std::string_view description) {
  if (isAt(kind)) return consume();
  reportExpected(description);
  return std::nullopt;
}

std::optional<size_t> Lexer::expectOneOf(std::span<const std::string_view> keywords, std::string_view description) {
  const auto index = isAt(Token::Kind::Identifier) ? findNameIndex(token_.text, keywords) : std::nullopt;
  if (index) {
    consume();
  } else {
    reportUnknown(description, keywords);
  }
  return index;
}

std::optional<float> Lexer::expectNumber() {
  const bool isNegative = accept('-');
  if (!isNegative) accept('+');
  const auto token = expect(Token::Kind::Number, "a number");
  if (!token) return std::nullopt;
  return isNegative ? -token->number : token->number;
}

std::optional<std::string> Lexer::expectPropertyName() {
  if (!expect('[')) return std::nullopt;
  auto name = expect(Token::Kind::Identifier, "a property name");
  if (name && isAt('(')) {
    diagnostics_.report(messages::kNoEffect, token_.location,
                        {"the argument list after " + name->text, "Unity ignores it too."});
    while (!isAt(']') && !isAt(Token::Kind::End) && !isAtLineStart()) consume();
  }
  if (!name || !expect(']')) return std::nullopt;
  return std::move(name->text);
}

std::string Lexer::consumeBracketedText() {
  assert(isAt('[') && "the current token must open the brackets");
  std::string text;
  const size_t end = std::min(text_.find_first_of("]\r\n", offset_), text_.size());
  while (offset_ < end) {
    appendUtf8(text, decodeUtf8(text_.substr(offset_)).value);
    advance();
  }
  if (peekCharacter() == ']') {
    advance();
  } else {
    diagnostics_.report(messages::kUnterminated, token_.location, {"attribute", "]"});
  }
  consume();
  return text;
}

void Lexer::reportExpected(std::string_view description, std::string_view hint) {
  if (isAt(Token::Kind::End) && isEofReported_) return;
  diagnostics_.report(messages::kExpected, token_.location,
                      {description, describeToken(token_), hint.empty() ? "Check the preceding punctuation." : hint});
}

void Lexer::reportUnknown(std::string_view description, std::span<const std::string_view> keywords) {
  std::string choices;
  for (const std::string_view token : keywords)
    choices += formatMessage(choices.empty() ? "Use one of {}" : ", {}", {token});
  choices += '.';
  if (!isAt(Token::Kind::Identifier)) return reportExpected(description, choices);
  const Token token = consume();
  diagnostics_.report(messages::kUnknownKeyword, token.location,
                      {describeToken(token), description, makeSuggestion(token.text, keywords, choices)});
}

bool Lexer::checkLimit(size_t count, size_t limit, std::string_view itemName) {
  if (count < limit) return true;
  diagnostics_.report(messages::kTooMany, token_.location,
                      {itemName, std::to_string(limit), std::to_string(count + 1)});
  abortParsing();
  return false;
}

void Lexer::abortParsing() {
  offset_ = text_.size();
  isEofReported_ = true;
  scanToken();
}

void reportRemovedInUnity5(Lexer& lexer, const Token& token) {
  lexer.diagnostics().report(messages::kNoEffect, token.location, {token.text, "Unity 5 and later ignore it."});
}

bool Lexer::hasNextBlockItem(const Location& openBraceLocation) {
  if (!isAt(Token::Kind::End)) return !accept('}');
  if (!std::exchange(isEofReported_, true))
    diagnostics_.report(messages::kUnterminated, openBraceLocation, {"block", "}"});
  return false;
}

// Panic-mode recovery: skips to the next line or the closing brace, skipping nested blocks. Always makes progress.
void Lexer::recoverFromError(size_t itemOffset) {
  if (++recoveryCount_ >= kMaxDiagnostics) return abortParsing();
  int depth = 0;
  while (!isAt(Token::Kind::End)) {
    const bool isNextItem = tokenOffset_ != itemOffset && isAtLineStart() && !isAt('{');
    if (depth == 0 && (isNextItem || isAt('}'))) return;
    depth += int{isAt('{')} - int{isAt('}')};
    consume();
  }
}

// Returns the next character as ASCII: a confusable maps to its ASCII equivalent, a Unicode space to ' ', and any other
// non-ASCII character to 0x7F.
char Lexer::peekCharacter() const {
  if (offset_ >= text_.size()) return '\0';
  const char32_t value = decodeUtf8(text_.substr(offset_)).value;
  if (value < 0x80) return static_cast<char>(value);
  if (isUnicodeSpace(value) || isZeroWidth(value)) return ' ';
  const char ascii = toAsciiEquivalent(value);
  return ascii != 0 && !isIdentifierCharacter(ascii) ? ascii : '\x7F';
}

void Lexer::advance() {
  assert(offset_ < text_.size() && "cannot advance past the end of input");
  const CodePoint character = decodeUtf8(text_.substr(offset_));
  offset_ += character.byteCount;
  // Line 0 marks embedded text without line numbers, such as a string value in a scene file.
  if (location_.line == 0 || character.value == 0xFEFF) return;
  if (character.value == '\n' || (character.value == '\r' && !text_.substr(offset_).starts_with('\n'))) {
    ++location_.line;
    location_.column = 0;
  }
  ++location_.column;
}

void Lexer::advanceTo(size_t offset) {
  while (offset_ < offset) advance();
}

void Lexer::skipWhitespace() {
  while (offset_ < text_.size()) {
    const std::string_view rest = text_.substr(offset_);
    if (std::isspace(static_cast<unsigned char>(peekCharacter()))) {
      advance();
    } else if (rest.starts_with("//")) {
      advanceTo(offset_ + measureCommentOrString(rest));
    } else if (rest.starts_with("/*")) {
      skipBlockComment();
    } else if (rest[0] == '#' && location_.line != previousLine_) {
      skipDirective();
    } else {
      return;
    }
  }
}

// Block comments nest in ShaderLab, unlike in HLSL.
void Lexer::skipBlockComment() {
  const std::string_view rest = text_.substr(offset_);
  if (const size_t nestedLength = allowsNestedComments_ ? measureNestedComment(rest) : 0)
    return advanceTo(offset_ + nestedLength);
  const size_t length = measureCommentOrString(rest);
  if (!rest.substr(2, length - 2).ends_with("*/")) {
    diagnostics_.report(messages::kUnterminated, location_, {"comment", "*/"});
    isEofReported_ = true;
  } else if (std::exchange(allowsNestedComments_, false)) {
    diagnostics_.report(messages::kUnbalancedComment, location_);
  }
  advanceTo(offset_ + length);
}

// Skips the directive on the current line. #line is not applied, so that diagnostics cite the lines of the file.
void Lexer::skipDirective() {
  const std::string_view rest = text_.substr(offset_ + 1);
  const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
  const std::string_view directive = trim(line);
  const std::string_view name = directive.substr(0, measureIdentifier(directive));
  if (name == "warning" || name == "error") {
    diagnostics_.report(name == "error" ? messages::kErrorDirective : messages::kWarningDirective, location_,
                        {directive});
  } else if (name != "line") {
    diagnostics_.report(messages::kMisplaced, location_,
                        {formatMessage("#{}", {name}), "a CGPROGRAM or CGINCLUDE block"});
  }
  advanceTo(offset_ + 1 + line.size());
}

void Lexer::scanToken() {
  const bool followsParenthesis = offset_ > 0 && text_[offset_ - 1] == '(';
  skipWhitespace();
  token_ = {.location = location_};
  tokenOffset_ = offset_;
  if (offset_ >= text_.size()) return;

  const std::string_view rest = text_.substr(offset_);
  if (isIdentifierCharacter(rest[0]) || (rest[0] == '.' && rest.size() > 1 && isDigit(rest[1])))
    return scanNumberOrIdentifier();
  const char character = peekCharacter();
  std::string original;
  appendUtf8(original, decodeUtf8(rest).value);
  const bool isConfusable = character != rest[0] && character != '\x7F';
  if (isConfusable) {
    const bool isQuote = character == '"' || character == '\'';
    diagnostics_.report(
        messages::kConfusable, location_,
        {original, std::string(1, character), isQuote ? "curly quote" : "full-width or typographic symbol"});
  }
  if (character == '"') return scanString(followsParenthesis);
  token_.kind = Token::Kind::Symbol;
  token_.text = isConfusable ? std::string(1, character) : original;
  advance();
}

void Lexer::scanString(bool isLabel) {
  // Inside a string delimited by ASCII quotes, curly quotes are ordinary characters.
  const std::string_view rest = text_.substr(offset_);
  const size_t asciiQuotedLength = std::max(measureCommentOrString(rest), isLabel ? measureLabel(rest) : 0);
  const size_t minEndOffset = asciiQuotedLength > 0 ? offset_ + asciiQuotedLength - 1 : 0;
  token_.kind = Token::Kind::String;
  advance();
  while (offset_ < minEndOffset || peekCharacter() != '"') {
    if (offset_ >= minEndOffset && (offset_ >= text_.size() || text_[offset_] == '\n' || text_[offset_] == '\r')) {
      return diagnostics_.report(messages::kUnterminated, token_.location, {"string", "\""});
    }
    const char32_t value = decodeUtf8(text_.substr(offset_)).value;
    if (!isZeroWidth(value)) appendUtf8(token_.text, isUnicodeSpace(value) ? ' ' : value);
    advance();
  }
  advance();
}

void Lexer::scanNumberOrIdentifier() {
  const std::string_view rest = text_.substr(offset_);
  const size_t numberLength = isDigit(rest[0]) || rest[0] == '.' ? measureNumber(rest) : 0;
  // The longest match wins, so 2D and 3D are identifiers.
  const size_t length = std::max(numberLength, measureIdentifier(rest));
  token_.text = rest.substr(0, length);
  advanceTo(offset_ + length);
  token_.kind = length == numberLength ? Token::Kind::Number : Token::Kind::Identifier;
  if (length == numberLength) token_.number = std::strtof(token_.text.c_str(), nullptr);
  if (findNameIndex(token_.text, kCodeOpeners)) scanCodeBlock();
}

void Lexer::scanCodeBlock() {
  const size_t opener = *findNameIndex(token_.text, kCodeOpeners);
  token_.kind = Token::Kind::Code;
  token_.text = kCodeOpeners[opener];
  token_.codeStart = location_;
  for (size_t end = offset_; end < text_.size();) {
    const std::string_view rest = text_.substr(end);
    const std::string_view identifier = rest.substr(0, measureIdentifier(rest));
    if (std::ranges::contains(kCodeOpeners, identifier)) break;
    if (findNameIndex(identifier, kCodeClosers)) {
      token_.code = text_.substr(offset_, end - offset_);
      return advanceTo(end + identifier.size());
    }
    end += std::max({identifier.size(), measureCommentOrString(rest), size_t{1}});
  }
  diagnostics_.report(messages::kUnterminated, token_.location, {token_.text, kCodeClosers[opener / 2]});
  isEofReported_ = true;
  advanceTo(text_.size());
}

}  // namespace fragscope::shaderlab
