#include "algorithms/value.h"

#include <algorithm>
#include <cmath>

#include "core/text.h"

namespace fragscope::algorithms {
namespace {

// Strings and lists are abbreviated once their text reaches this many bytes.
constexpr size_t kMaxFormattedLength = 40;

std::string formatDouble(double number) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number > 0 ? "Infinity" : "-Infinity";
  // A decimal of up to 15 significant digits survives the round trip through a double.
  return formatNumber(number, 15);
}

std::string formatString(const std::string& text) {
  if (text.size() <= kMaxFormattedLength) return '"' + text + '"';
  size_t length = kMaxFormattedLength;
  // Never cuts before a UTF-8 continuation byte.
  while (length > 0 && (text[length] & 0xC0) == 0x80) --length;
  return '"' + text.substr(0, length) + "…\"";
}

std::string formatList(const std::vector<Value>& items) {
  std::string text;
  for (const Value& item : items) {
    if (text.size() >= kMaxFormattedLength) return "[" + text + ", …]";
    text += (text.empty() ? "" : ", ") + formatValue(item);
  }
  return "[" + text + "]";
}

}  // namespace

const Value* findVariable(const Variables& variables, std::string_view name) {
  const auto found = std::ranges::find(variables, name, &Variable::name);
  return found == variables.end() ? nullptr : &found->value;
}

std::string formatValue(const Value& value) {
  switch (value.kind) {
    case Value::Kind::Boolean: return value.number != 0 ? "true" : "false";
    case Value::Kind::Number: return formatDouble(value.number);
    case Value::Kind::Text: return formatString(value.text);
    case Value::Kind::Bytes: return "Uint8Array(" + std::to_string(value.bytes.size()) + ")";
    case Value::Kind::List: return formatList(value.items);
  }
}

}  // namespace fragscope::algorithms
