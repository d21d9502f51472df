#include "scene/json.h"

#include <cassert>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/limits.h"
#include "core/text.h"
#include "core/unicode.h"
#include "scene/messages.h"

namespace fragscope::scene {
namespace {

size_t findStringEnd(std::string_view text, size_t openingQuote) {
  size_t offset = openingQuote + 1;
  while (offset < text.size() && text[offset] != '"') offset += text[offset] == '\\' ? 2 : 1;
  return std::min(offset + 1, text.size());
}

// Returns the byte length of the terminated comment or Unicode space at the start of `rest`, or 0 if there is none.
size_t getIgnorableLength(std::string_view rest) {
  if (rest.starts_with("//")) return std::min(rest.find_first_of("\r\n"), rest.size());
  if (rest.starts_with("/*")) return rest.find("*/", 2) == std::string_view::npos ? 0 : rest.find("*/", 2) + 2;
  if (static_cast<uint8_t>(rest.front()) < 0x80) return 0;
  const auto [codePoint, length] = decodeUtf8(rest);
  return isUnicodeSpace(codePoint) || isZeroWidth(codePoint) ? length : 0;
}

size_t findDigitsEnd(std::string_view text, size_t offset) {
  while (offset < text.size() && isDigit(text[offset])) ++offset;
  return offset;
}

// Overwrites the fractional digits of the plain decimal at `offset` with spaces, and returns the number's end offset.
// musl's strtod takes microseconds per number and a mesh can have millions, so nlohmann parses only the integer part
// and parseFraction parses the rest from the original text.
size_t maskFraction(std::string& text, size_t offset) {
  constexpr size_t kMaxFractionDigits = 30;
  const size_t decimalPoint = findDigitsEnd(text, offset);
  const size_t end = text[decimalPoint] == '.' ? findDigitsEnd(text, decimalPoint + 1) : decimalPoint;
  if (text[end] == 'e' || text[end] == 'E' || text[end] == '.') {
    return std::min(text.find_first_not_of("0123456789.eE+-", end), text.size());
  }
  if (end > decimalPoint + 1 && end - decimalPoint <= kMaxFractionDigits)
    std::fill(&text[decimalPoint], &text[end], ' ');
  return end;
}

// Returns the value of the decimal point and digits at `offset`, or 0 if there are none. The result has about 15
// significant digits, so a number halfway between two floats may round to either.
double parseFraction(std::string_view text, size_t offset) {
  double digits = 0;
  double scale = 1;
  if (offset >= text.size() || text[offset] != '.') return 0;
  for (++offset; offset < text.size() && isDigit(text[offset]); ++offset) {
    digits = digits * 10 + (text[offset] - '0');
    scale *= 10;
  }
  return digits / scale;
}

// Returns strict JSON of the same length as `text`: comments, trailing commas, Unicode spaces and most fractions are
// replaced with spaces.
std::string stripJsoncSyntax(std::string_view text) {
  std::string strictText(text);
  size_t lastTokenOffset = 0;
  bool lastIsCommaAfterValue = false;
  for (size_t offset = 0; offset < text.size();) {
    const char character = text[offset];
    if (character == '/' || static_cast<uint8_t>(character) >= 0x80) {
      if (const size_t length = getIgnorableLength(text.substr(offset))) {
        strictText.replace(offset, length, length, ' ');
        offset += length;
        continue;
      }
      // This is a syntax error. Continuing would be quadratic in the number of unterminated comments.
      if (character == '/') break;
    }
    if (static_cast<uint8_t>(character) > ' ') {
      if ((character == ']' || character == '}') && lastIsCommaAfterValue) strictText[lastTokenOffset] = ' ';
      lastIsCommaAfterValue = character == ',' && text[lastTokenOffset] != '[' && text[lastTokenOffset] != '{';
      lastTokenOffset = offset;
    }
    offset = character == '"'     ? findStringEnd(text, offset)
             : isDigit(character) ? maskFraction(strictText, offset)
                                  : offset + 1;
  }
  return strictText;
}

// Converts non-decreasing byte offsets to lines and columns.
class PositionTracker {
 public:
  explicit PositionTracker(std::string_view text) : text_(text) {
    while (text_.substr(offset_).starts_with("\xEF\xBB\xBF")) offset_ += 3;
  }

  TextPosition advanceTo(size_t offset) {
    for (; offset_ < std::min(offset, text_.size()); ++offset_) {
      const char character = text_[offset_];
      if (character == '\n' || (character == '\r' && text_.substr(offset_, 2) != "\r\n")) {
        position_ = {position_.line + 1, 1};
      } else if ((character & 0xC0) != 0x80) {
        ++position_.column;
      }
    }
    return position_;
  }

 private:
  std::string_view text_;
  size_t offset_ = 0;
  TextPosition position_;
};

// An input iterator that advances an external cursor, because SAX events carry no source positions.
struct SharedCursorIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char** cursor;
  reference operator*() const { return **cursor; }
  SharedCursorIterator& operator++() {
    ++*cursor;
    return *this;
  }
  bool operator==(const SharedCursorIterator& other) const { return *cursor == *other.cursor; }
};

bool isValidUtf8(std::string_view text) {
  while (!text.empty()) {
    const auto [codePoint, byteCount] = decodeUtf8(text);
    if (codePoint == kReplacementCharacter && byteCount == 1) return false;
    text.remove_prefix(byteCount);
  }
  return true;
}

// Returns the hint for a syntax error in the token at the start of `rest`.
std::string_view getSyntaxHint(std::string_view rest) {
  const std::string_view stringLiteral = rest.starts_with('"') ? rest.substr(0, findStringEnd(rest, 0)) : "";
  if (!isValidUtf8(stringLiteral))
    return "The file is in another encoding, such as GBK or Shift-JIS; save it as UTF-8.";
  if (rest.empty()) return "Unexpected end of file; check for a missing bracket or quote.";
  if (rest.starts_with("/*")) return "This /* comment is unterminated.";
  if (isLfsPointer(rest)) return "This is a Git LFS pointer; run \"git lfs pull\".";
  if (rest.starts_with("```")) return "Remove the Markdown fence.";
  if (rest.starts_with("&quot;")) return "Replace HTML entities with the characters that they encode.";
  if (rest.starts_with("NaN") || rest.starts_with("Infinity") || rest.starts_with("-Inf"))
    return "JSON numbers must be finite.";
  if (rest.starts_with("Shader")) return "This looks like a shader; give it the extension .shader.";
  if (rest.starts_with('\'')) return "JSON strings require double quotes.";
  if (toAsciiEquivalent(decodeUtf8(rest).value) != 0)
    return "Replace curly quotes and full-width punctuation with ASCII.";
  if (stringLiteral.contains('\\')) {
    return "Escape a backslash in a string by doubling it; paths can use forward slashes.";
  }
  return "Check for a missing comma, quote or bracket before this token.";
}

// Builds the Json tree from nlohmann's SAX events. The library dictates the handlers' names.
class TreeBuilder {
 public:
  TreeBuilder(std::string_view text, const std::string& file, Diagnostics& diagnostics)
      : text_(text), strictText_(stripJsoncSyntax(text)), file_(file), diagnostics_(diagnostics), positions_(text) {}

  std::optional<Json> build() {
    const char* end = strictText_.data() + strictText_.size();
    if (!nlohmann::json::sax_parse(SharedCursorIterator{&cursor_}, SharedCursorIterator{&end}, this))
      return std::nullopt;
    return std::move(root_);
  }

  bool null() { return addScalar(Json::Kind::Null, 0); }
  bool boolean(bool value) { return addScalar(Json::Kind::Boolean, value ? 1 : 0); }
  // The parser calls number_integer for integers with a minus sign, and number_unsigned for the rest.
  bool number_integer(int64_t value) { return addNumber(static_cast<double>(value) - parseMaskedFraction()); }
  bool number_unsigned(uint64_t value) { return addNumber(static_cast<double>(value) + parseMaskedFraction()); }
  bool number_float(double value, const std::string& /*text*/) {
    constexpr float kMaxFloat = std::numeric_limits<float>::max();
    if (std::abs(value) <= kMaxFloat) return addNumber(value);
    return reportLimit("the number's magnitude", formatNumber(std::abs(value)),
                       formatNumber(kMaxFloat) + " (32-bit float)");
  }
  bool string(std::string& value) {
    addValue(Json::Kind::String).text = value;
    return true;
  }
  bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
  bool key(std::string& value) {
    key_ = value;
    keyPosition_ = positions_.advanceTo(findTokenStart());
    markConsumed();
    return true;
  }
  bool start_object(size_t /*count*/) { return beginContainer(Json::Kind::Object); }
  bool start_array(size_t /*count*/) { return beginContainer(Json::Kind::NumberArray); }
  bool end_object() { return endContainer(); }
  bool end_array() { return endContainer(); }

  bool parse_error(size_t /*offset*/, const std::string& /*token*/, const nlohmann::json::exception& error) {
    // The message's format is "[id] parse error at … - reason; last read: …".
    std::string_view reason = error.what();
    const size_t dash = reason.find(" - ");
    reason.remove_prefix(dash != std::string_view::npos ? dash + 3 : reason.find(' ') + 1);
    reason = reason.substr(0, reason.find("; last read"));
    const size_t start = findTokenStart();
    diagnostics_.report(kSyntax, getLocation(start), {reason, getSyntaxHint(text_.substr(start))});
    return false;
  }

 private:
  size_t findTokenStart() const {
    return std::min(strictText_.find_first_not_of(" \t\r\n,:", consumedOffset_), strictText_.size());
  }
  void markConsumed() { consumedOffset_ = static_cast<size_t>(cursor_ - strictText_.data()); }

  Location getLocation(size_t offset) {
    const TextPosition position = positions_.advanceTo(offset);
    return {file_, position.line, position.column};
  }

  // Returns false, which stops the parser.
  bool reportLimit(std::string_view quantity, std::string_view value, std::string_view limit) {
    diagnostics_.report(kLimitExceeded, getLocation(findTokenStart()), {quantity, value, limit});
    return false;
  }

  Json& addValue(Json::Kind kind) {
    Json* added = &root_;
    if (!containerStack_.empty()) {
      Json& parent = *containerStack_.back();
      if (parent.kind == Json::Kind::NumberArray) {
        parent.kind = Json::Kind::Array;
        for (const float number : std::exchange(parent.numbers, {})) {
          parent.items.push_back({.kind = Json::Kind::Number, .position = parent.position, .number = number});
        }
      }
      added = &parent.items.emplace_back();
      added->key = std::exchange(key_, {});
      added->keyPosition = keyPosition_;
    }
    added->kind = kind;
    added->position = positions_.advanceTo(findTokenStart());
    markConsumed();
    return *added;
  }

  bool addScalar(Json::Kind kind, float number) {
    if (kind == Json::Kind::Number && !containerStack_.empty() &&
        containerStack_.back()->kind == Json::Kind::NumberArray) {
      containerStack_.back()->numbers.push_back(number);
      markConsumed();
    } else {
      addValue(kind).number = number;
    }
    return true;
  }

  bool addNumber(double value) { return addScalar(Json::Kind::Number, static_cast<float>(value)); }

  // The parser has read one character past the number.
  double parseMaskedFraction() const {
    return parseFraction(text_, static_cast<size_t>(cursor_ - strictText_.data()) - 1);
  }

  bool beginContainer(Json::Kind kind) {
    if (containerStack_.size() >= kMaxNesting)
      return reportLimit("the nesting depth", formatNumber(kMaxNesting + 1), formatNumber(kMaxNesting));
    const size_t start = findTokenStart();
    containerStack_.push_back(&addValue(kind));
    containerStack_.back()->source = text_.substr(start);
    return true;
  }

  bool endContainer() {
    assert(!containerStack_.empty() && "SAX events are balanced");
    markConsumed();
    containerStack_.back()->source.remove_suffix(text_.size() - consumedOffset_);
    containerStack_.pop_back();
    return true;
  }

  std::string_view text_;
  std::string strictText_;
  const std::string& file_;
  Diagnostics& diagnostics_;
  PositionTracker positions_;
  const char* cursor_ = strictText_.data();
  // The cursor's offset at the previous SAX event.
  size_t consumedOffset_ = 0;
  Json root_;
  std::vector<Json*> containerStack_;
  std::string key_;
  TextPosition keyPosition_;
};

}  // namespace

std::optional<Json> parseJson(std::string_view text, const std::string& file, Diagnostics& diagnostics) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") || text.substr(0, 8).contains('\0')) {
    diagnostics.report(kUtf16, {file});
    return std::nullopt;
  }
  return TreeBuilder(text, file, diagnostics).build();
}

std::string quoteJson(std::string_view text) {
  std::string quoted = "\"";
  for (const char character : text) {
    if (character == '"' || character == '\\' || static_cast<uint8_t>(character) < ' ') {
      constexpr std::string_view kDigits = "0123456789abcdef";
      quoted += {'\\', 'u', '0', '0', kDigits[character >> 4], kDigits[character & 15]};
    } else {
      quoted += character;
    }
  }
  return quoted + '"';
}

}  // namespace fragscope::scene
