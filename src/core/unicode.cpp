#include "core/unicode.h"

#include <array>
#include <bit>

namespace fragscope {

CodePoint decodeUtf8(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return {lead, 1};
  const auto byteCount = static_cast<size_t>(std::countl_one(lead));
  if (byteCount < 2 || byteCount > 4 || byteCount > text.size()) return {kReplacementCharacter, 1};
  char32_t value = lead & (0x7FU >> byteCount);
  for (size_t i = 1; i < byteCount; ++i) {
    const auto next = static_cast<unsigned char>(text[i]);
    if ((next & 0xC0) != 0x80) return {kReplacementCharacter, 1};
    value = value << 6 | (next & 0x3FU);
  }
  constexpr std::array<char32_t, 5> kMinCodePoints{0, 0, 0x80, 0x800, 0x10000};
  const bool isValid = value >= kMinCodePoints[byteCount] && value <= 0x10FFFF && (value < 0xD800 || value > 0xDFFF);
  return isValid ? CodePoint{value, byteCount} : CodePoint{kReplacementCharacter, 1};
}

void appendUtf8(std::string& text, char32_t value) {
  const int continuationCount = value < 0x80 ? 0 : value < 0x800 ? 1 : value < 0x10000 ? 2 : 3;
  constexpr std::array<char32_t, 4> kLeadBits{0, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(kLeadBits[continuationCount] | value >> (6 * continuationCount));
  for (int i = continuationCount - 1; i >= 0; --i) text += static_cast<char>(0x80 | (value >> (6 * i) & 0x3F));
}

bool isUnicodeSpace(char32_t value) {
  return value == 0xA0 || (value >= 0x2000 && value <= 0x200A) || value == 0x2028 || value == 0x2029 ||
         value == 0x202F || value == 0x205F || value == 0x3000;
}

bool isZeroWidth(char32_t value) {
  return value == 0xAD || (value >= 0x200B && value <= 0x200F) || value == 0x2060 || value == 0xFEFF;
}

char toAsciiEquivalent(char32_t value) {
  if (value >= 0xFF01 && value <= 0xFF5E) return static_cast<char>(value - 0xFF01 + '!');
  switch (value) {
    case U'“':
    case U'”':
    case U'„':
    case U'″': return '"';
    case U'‘':
    case U'’': return '\'';
    case U'–':
    case U'—':
    case U'−': return '-';
    case U'×': return '*';
    case U'、': return ',';
    case U'。': return '.';
    case U'【': return '[';
    case U'】': return ']';
    default: return 0;
  }
}

}  // namespace fragscope
