// UTF-8 decoding, and the character classes that are needed to read pasted source text.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace fragscope {

inline constexpr char32_t kReplacementCharacter = 0xFFFD;

struct CodePoint {
  char32_t value = 0;
  size_t byteCount = 1;
};

// Decodes the first code point of `text`, which must not be empty. An invalid byte, as in GBK text, decodes to
// kReplacementCharacter with a length of 1.
CodePoint decodeUtf8(std::string_view text);
// Appends the UTF-8 encoding of `value`, which must be at most 0x10FFFF.
void appendUtf8(std::string& text, char32_t value);

// Non-breaking, ideographic and typographic spaces.
bool isUnicodeSpace(char32_t value);
// Byte-order marks, zero-width spaces and joiners, direction marks and soft hyphens.
bool isZeroWidth(char32_t value);
// Returns the ASCII equivalent of a curly quote, a dash or a full-width form, and 0 for any other code point.
char toAsciiEquivalent(char32_t value);

}  // namespace fragscope
