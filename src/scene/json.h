// A JSON tree that records each value's source position and stores arrays of numbers compactly.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostics.h"

namespace fragscope::scene {

struct TextPosition {
  uint32_t line = 1;
  uint32_t column = 1;
};

struct Json {
  // NumberArray is an array that contains only numbers, or is empty.
  enum class Kind : uint8_t { Null, Boolean, Number, String, NumberArray, Array, Object };
  Kind kind = Kind::Null;
  TextPosition position;
  // Set for a member of an object.
  std::string key;
  TextPosition keyPosition;
  // A Boolean is 0 or 1.
  float number = 0;
  std::string text;
  std::vector<float> numbers;
  // An Array's elements, or an Object's members in source order.
  std::vector<Json> items;
  // An Object's source text; points into the string that was parsed.
  std::string_view source;
};

// Parses JSON, also accepting comments, trailing commas, byte-order marks and Unicode spaces. Returns nullopt after
// reporting an error. `text` must outlive the result.
std::optional<Json> parseJson(std::string_view text, const std::string& file, Diagnostics& diagnostics);

// Returns `text` as a quoted and escaped JSON string.
std::string quoteJson(std::string_view text);

}  // namespace fragscope::scene
