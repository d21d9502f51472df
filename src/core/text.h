// Small string helpers. The engine avoids iostreams and std::format, which cost download size.
#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fragscope {

// Replaces each {} in `pattern` with the next argument, and {0} to {9} with the numbered one.
std::string formatMessage(std::string_view pattern, std::initializer_list<std::string_view> arguments);

constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
// ASCII letters, digits and _.
constexpr bool isIdentifierCharacter(char c) {
  return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || isDigit(c);
}

// ASCII letters only; other bytes are left as they are.
std::string toLower(std::string_view text);
std::string toUpper(std::string_view text);
bool equalsIgnoringCase(std::string_view a, std::string_view b);
// Returns the index of `name` in `names`, ignoring case.
std::optional<size_t> findNameIndex(std::string_view name, std::span<const std::string_view> names);

// Removes leading and trailing ASCII whitespace.
std::string_view trim(std::string_view text);
// Keeps empty fields, so n separators give n + 1 fields.
std::vector<std::string_view> split(std::string_view text, char separator);

// Formats `value` as %g does, with `digits` significant digits. Nine digits round-trip any float.
std::string formatNumber(double value, int digits = 6);

// Returns the candidate with the smallest edit distance to `name`, or an empty view if none is a likely misspelling.
std::string_view findClosestMatch(std::string_view name, std::span<const std::string_view> candidates);

// Whether `bytes` is a Git LFS pointer file, whose contents have not been pulled.
inline bool isLfsPointer(std::string_view bytes) { return bytes.starts_with("version https://git-lfs"); }

}  // namespace fragscope
