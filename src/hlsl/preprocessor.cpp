#include "hlsl/preprocessor.h"

#include <algorithm>
#include <cassert>

#include "core/text.h"
#include "core/unicode.h"
#include "hlsl/hints.h"
#include "hlsl/messages.h"
#include "ir/builder.h"

namespace fragscope::hlsl {
namespace {

// The minimum size charged against kMaxIncludedBytes for one file, which bounds the number of empty includes.
constexpr size_t kMinIncludeCostBytes = 1024;

constexpr std::string_view kDirectives[] = {"if",     "ifdef", "ifndef",  "elif",   "else",  "endif",
                                            "define", "undef", "include", "pragma", "error", "line"};

// Returns the text between the leading quotes or angle brackets of `text`, or an empty string if there are none.
std::string_view stripQuotes(std::string_view text) {
  if (text.empty() || (text[0] != '"' && text[0] != '<')) return {};
  const size_t end = text.find(text[0] == '"' ? '"' : '>', 1);
  return end == std::string_view::npos ? "" : text.substr(1, end - 1);
}

// Returns `value` in upper-case hexadecimal, zero-padded to `minDigitCount` digits.
std::string formatHex(uint32_t value, size_t minDigitCount) {
  std::string digits;
  for (; value != 0 || digits.size() < minDigitCount; value /= 16)
    digits.insert(digits.begin(), "0123456789ABCDEF"[value % 16]);
  return digits;
}

}  // namespace

Preprocessor::Preprocessor(const TranslationUnit& unit, TokenTables& tables)
    : unit_(unit), tables_(tables), macros_(tables, [this] { return readSourceToken(); }) {
  const auto userSource = std::ranges::find(unit.sources, false, &Source::isLibrary);
  const Location start = userSource == unit.sources.end() ? Location{} : userSource->start;
  position_ = {.file = tables.addFile(start.file, false), .line = start.line, .column = start.column};
  for (const MacroDefinition& define : unit.defines) {
    const std::string text = define.name + ' ' + define.value;
    Lexer lexer(tables, text, position_);
    std::vector<Token> line;
    while (!lexer.skipToTokenOrLineEnd()) line.push_back(lexer.nextToken());
    macros_.defineMacro(line);
  }
}

std::vector<Token> Preprocessor::readTokens() {
  std::vector<Token> tokens;
  bool followsStray = false;
  for (Token token = macros_.nextToken(); token.kind != TokenKind::End; token = macros_.nextToken()) {
    const bool isStray = token.kind == TokenKind::Stray;
    if (!isStray || (!followsStray && repairStrayToken(token))) tokens.push_back(token);
    followsStray = token.kind == TokenKind::Stray;
  }
  tokens.push_back({.file = position_.file, .line = position_.line, .column = position_.column});
  return tokens;
}

void Preprocessor::readDirectives() {
  isDirectivesOnly_ = true;
  readSourceToken();
}

bool Preprocessor::repairStrayToken(Token& stray) {
  const std::string_view spelling = tables_.getSpelling(stray.symbol);
  const char32_t character = spelling.empty() ? 0 : decodeUtf8(spelling).value;
  const char asciiEquivalent = toAsciiEquivalent(character);
  if (asciiEquivalent == 0) {
    const bool isPrintable = character > ' ' && character != 0x7F && character != kReplacementCharacter;
    const uint8_t firstByte = spelling.empty() ? 0 : static_cast<uint8_t>(spelling[0]);
    tables_.report(messages::kStrayCharacter, stray,
                   {isPrintable ? formatMessage("'{}' (U+{})", {spelling, formatHex(character, 4)})
                                : "byte 0x" + formatHex(firstByte, 2)});
    return false;
  }
  tables_.report(messages::kHomoglyph, stray, {spelling, {&asciiEquivalent, 1}, formatHex(character, 4)});
  const std::string text(1, asciiEquivalent);
  const Token repaired = Lexer(tables_, text, stray).nextToken();
  stray.symbol = repaired.symbol;
  stray.kind = repaired.kind;
  return stray.kind != TokenKind::Stray;
}

void Preprocessor::reportMalformedDirective(const Token& name, std::span<const Token> line,
                                            std::string_view expectedForm) {
  std::string text(tables_.getSpelling(name.symbol));
  if (!line.empty()) text += ' ' + spellTokens(tables_, line);
  tables_.report(messages::kMalformedDirective, name, {text, expectedForm});
}

void Preprocessor::pushFile(const std::string& text, const Location& start, bool isLibrary, bool isInPlainInclude) {
  if (text.size() > kMaxSourceBytes) throw ir::LimitExceeded{"bytes of source text", kMaxSourceBytes, text.size()};
  bytesRead_ += std::max(text.size(), kMinIncludeCostBytes);
  if (bytesRead_ > kMaxIncludedBytes) throw ir::LimitExceeded{"bytes of included text", kMaxIncludedBytes, bytesRead_};
  const Token first{.file = tables_.addFile(start.file, isLibrary),
                    .line = std::max(start.line, 1U),
                    .column = std::max(start.column, 1U)};
  if (!std::ranges::contains(pragmaOnceFiles_, first.file))
    includeStack_.push_back({Lexer(tables_, text, first), first.file, isInPlainInclude});
}

Token Preprocessor::readSourceToken() {
  while (!includeStack_.empty() || nextSourceIndex_ < unit_.sources.size()) {
    if (includeStack_.empty()) {
      const Source& source = unit_.sources[nextSourceIndex_++];
      pushFile(source.text, source.start, source.isLibrary, false);
      continue;
    }
    Lexer& lexer = includeStack_.back().lexer;
    if (isDirectivesOnly_ || !isActive()) lexer.skipToDirective();
    const Token token = lexer.nextToken();
    if (token.kind == TokenKind::End) {
      includeStack_.pop_back();
      continue;
    }
    position_ = token;
    if (token.symbol != '#' || !token.startsLine) return token;
    handleDirective();
  }
  if (!conditionals_.empty()) {
    const Token directive = conditionals_.back().directive;
    conditionals_.clear();
    tables_.report(messages::kUnbalancedDirective, directive, {tables_.getSpelling(directive.symbol), "endif"});
  }
  return {};
}

void Preprocessor::handleDirective() {
  assert(!includeStack_.empty() && "a directive is read from an open file");
  Lexer& lexer = includeStack_.back().lexer;
  if (lexer.skipToTokenOrLineEnd()) return;
  const Token name = lexer.nextToken();
  const Symbol directive = name.symbol;
  const bool isConditional = directive == kIf || directive == kElse || (directive >= kIfdef && directive <= kEndif);
  if (!isConditional && !isActive()) return;

  std::vector<Token> line;
  while (!lexer.skipToTokenOrLineEnd()) line.push_back(lexer.nextToken());
  if (isConditional) return handleConditional(name, line);
  switch (directive) {
    case kDefine:
      if (macros_.defineMacro(line)) return;
      return reportMalformedDirective(name, line, "#define NAME text, or #define NAME(a, b) text");
    case kUndef:
      if (line.empty()) return reportMalformedDirective(name, line, "#undef NAME");
      return macros_.undefineMacro(line[0].symbol);
    case kInclude:
    case kIncludeWithPragmas: return handleInclude(name, line);
    case kLine: return handleLine(name, line);
    case kError: return tables_.report(messages::kErrorDirective, name, {spellTokens(tables_, line)});
    case kWarning: return tables_.report(messages::kWarningDirective, name, {spellTokens(tables_, line)});
    case kPragma:
      if (std::string text = spellTokens(tables_, line); text != "once") {
        pragmas_.push_back({tables_.getLocation(position_), std::move(text), includeStack_.back().isInPlainInclude});
      } else if (!std::ranges::contains(pragmaOnceFiles_, includeStack_.back().file)) {
        pragmaOnceFiles_.push_back(includeStack_.back().file);
      }
      return;
    default:
      const std::string_view spelling = tables_.getSpelling(directive);
      tables_.report(
          messages::kUnknownDirective, name,
          {spelling, makeSuggestion(spelling, kDirectives, "remove it; in a shader, comments start with //")});
  }
}

void Preprocessor::handleConditional(const Token& name, std::span<const Token> line) {
  if (name.symbol == kIf || name.symbol == kIfdef || name.symbol == kIfndef) {
    const bool outerIsActive = isActive();
    const bool isTaken = outerIsActive && testCondition(name, line);
    conditionals_.push_back({name, isTaken, isTaken || !outerIsActive});
    if (conditionals_.size() > kMaxNesting) throw ir::LimitExceeded{"levels of nesting", kMaxNesting};
    return;
  }
  if (conditionals_.empty() || (conditionals_.back().hasElse && name.symbol != kEndif)) {
    return tables_.report(messages::kUnbalancedDirective, name, {tables_.getSpelling(name.symbol), "if"});
  }
  if (name.symbol == kEndif) return conditionals_.pop_back();
  Conditional& conditional = conditionals_.back();
  conditional.hasElse = name.symbol == kElse;
  conditional.isActive = !conditional.isResolved && (conditional.hasElse || testCondition(name, line));
  conditional.isResolved |= conditional.isActive;
}

bool Preprocessor::testCondition(const Token& name, std::span<const Token> line) {
  const std::string_view directive = tables_.getSpelling(name.symbol);
  if (name.symbol == kIfdef || name.symbol == kIfndef) {
    if (!line.empty() && line[0].kind == TokenKind::Identifier) {
      return macros_.isDefined(line[0].symbol) == (name.symbol == kIfdef);
    }
    reportMalformedDirective(name, line, formatMessage("#{} NAME", {directive}));
    return false;
  }
  const std::optional<int64_t> value = evaluateCondition(tables_, macros_.expandCondition(line));
  if (!value) reportMalformedDirective(name, line, "#if defined(A) && B > 2, with integers only");
  return value.value_or(0) != 0;
}

void Preprocessor::handleInclude(const Token& name, std::span<const Token> line) {
  if (!line.empty() && line[0].kind == TokenKind::Stray) {
    Token stray = line[0];
    repairStrayToken(stray);
    throw FatalError{};
  }
  const bool isMacro = !line.empty() && line[0].kind == TokenKind::Identifier;
  const std::string path(
      stripQuotes(isMacro ? spellTokens(tables_, macros_.expandTokens(line)) : spellTokens(tables_, line)));
  if (path.empty()) return reportMalformedDirective(name, line, "#include \"File.cginc\"");
  if (includeStack_.size() > kMaxIncludeDepth) {
    tables_.report(messages::kIncludeCycle, line[0], {path, std::to_string(kMaxIncludeDepth)});
    throw FatalError{};
  }
  std::optional<Source> source =
      unit_.resolveInclude ? unit_.resolveInclude(path, tables_.getFileName(includeStack_.back().file)) : std::nullopt;
  if (!source) return tables_.report(messages::kMissingInclude, line[0], {path});
  if (!source->readError.empty())
    return tables_.report(messages::kUnreadableInclude, line[0], {path, source->readError});
  pushFile(includedTexts_.emplace_back(std::move(source->text)), source->start, source->isLibrary,
           name.symbol == kInclude || includeStack_.back().isInPlainInclude);
}

void Preprocessor::handleLine(const Token& name, std::span<const Token> line) {
  const std::vector<Token> tokens = macros_.expandTokens(line);
  const std::optional<NumericLiteral> number =
      tokens.empty() ? std::nullopt : parseNumber(tables_.getSpelling(tokens[0].symbol));
  if (!number || tokens[0].kind != TokenKind::Number || number->kind != NumericLiteral::Kind::Int) {
    return reportMalformedDirective(name, line, "#line 10, or #line 10 \"file\"");
  }
  const std::string file(tokens.size() > 1 ? stripQuotes(tables_.getSpelling(tokens[1].symbol)) : "");
  includeStack_.back().lexer.setNextLine(
      number->bits, file.empty() ? name.file : tables_.addFile(file, tables_.isLibrary(name.file)));
}

}  // namespace fragscope::hlsl
