#include "core/text.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <numeric>
#include <vector>

namespace fragscope {
namespace {

char toLowerAscii(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

// Levenshtein distance, ignoring case.
size_t computeEditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char character : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t substitutionCost = diagonal + (toLowerAscii(character) == toLowerAscii(b[j - 1]) ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({substitutionCost, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string formatMessage(std::string_view pattern, std::initializer_list<std::string_view> arguments) {
  std::string text;
  size_t nextArgument = 0;
  for (size_t i = 0; i < pattern.size(); ++i) {
    const std::string_view rest = pattern.substr(i);
    if (rest.starts_with("{}") && nextArgument < arguments.size()) {
      text += arguments.begin()[nextArgument++];
      i += 1;
    } else if (rest.size() >= 3 && rest[0] == '{' && rest[2] == '}' &&
               static_cast<size_t>(rest[1] - '0') < arguments.size()) {
      text += arguments.begin()[rest[1] - '0'];
      i += 2;
    } else {
      text += rest[0];
    }
  }
  return text;
}

std::string toLower(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), toLowerAscii);
  return lower;
}

std::string toUpper(std::string_view text) {
  std::string upper(text);
  for (char& c : upper) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  return upper;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kWhitespace = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kWhitespace), text.size()));
  return text.substr(0, text.find_last_not_of(kWhitespace) + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> fields;
  for (size_t start = 0; start <= text.size();) {
    const size_t end = std::min(text.find(separator, start), text.size());
    fields.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return fields;
}

bool equalsIgnoringCase(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, toLowerAscii, toLowerAscii);
}

std::optional<size_t> findNameIndex(std::string_view name, std::span<const std::string_view> names) {
  for (size_t i = 0; i < names.size(); ++i) {
    if (equalsIgnoringCase(name, names[i])) return i;
  }
  return std::nullopt;
}

std::string formatNumber(double value, int digits) {
  std::array<char, 40> buffer{};
  std::snprintf(buffer.data(), buffer.size(), "%.*g", digits, value);
  return buffer.data();
}

std::string_view findClosestMatch(std::string_view name, std::span<const std::string_view> candidates) {
  // Edit distance is quadratic in the length.
  constexpr size_t kMaxNameLength = 64;
  if (name.size() > kMaxNameLength) return {};
  std::string_view closest;
  size_t minDistance = std::min<size_t>(name.size() / 3, 3) + 2;
  for (const std::string_view candidate : candidates) {
    if (std::max(name.size(), candidate.size()) - std::min(name.size(), candidate.size()) >= minDistance) continue;
    const size_t distance = computeEditDistance(name, candidate);
    if (distance < minDistance && distance < name.size()) {
      minDistance = distance;
      closest = candidate;
    }
  }
  return closest;
}

}  // namespace fragscope
