// Text in each supported language: English and Simplified Chinese.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/text.h"

namespace fragscope {

enum class Language : uint8_t { English, Chinese };

// Returns Chinese for a BCP 47 `tag` that starts with "zh", and English otherwise.
inline Language parseLanguageTag(std::string_view tag) {
  return equalsIgnoringCase(tag.substr(0, 2), "zh") ? Language::Chinese : Language::English;
}

struct LocalizedString {
  const char* english;
  const char* chinese;

  const char* getText(Language language) const { return language == Language::Chinese ? chinese : english; }
};

}  // namespace fragscope
