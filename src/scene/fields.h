// Typed, validating access to the values of a JSON document. An invalid value is reported at its location and reads as
// the caller's fallback. An object key that the reader never looks up is reported as unknown.
#pragma once

#include <cassert>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <limits>
#include <span>

#include "core/diagnostics.h"
#include "scene/json.h"

namespace fragscope::scene {

struct Document {
  std::string file;
  Diagnostics& diagnostics;
};

using NameList = std::span<const std::string_view>;

// An optional JSON value with its key. JSON null counts as absent. Each read function returns `fallback`, or an empty
// result, if the value is absent or invalid, and reports an error if it is invalid.
class Field {
 public:
  static constexpr float kUnbounded = std::numeric_limits<float>::max();

  Field(const Json* json, std::string_view name, const Document& document);

  explicit operator bool() const { return json_ != nullptr; }
  bool hasKind(Json::Kind kind) const { return json_ != nullptr && json_->kind == kind; }
  const Json& json() const {
    assert(json_ != nullptr && "the field must be present");
    return *json_;
  }
  std::string_view name() const { return name_; }
  const Document& document() const { return *document_; }
  // Returns the value's location, or that of the entire file if the value is absent.
  Location getLocation() const;
  // Returns the key's location. The value must be present.
  Location getKeyLocation() const;

  // Reports a diagnostic at the value's location.
  void report(const DiagnosticKind& kind, std::initializer_list<std::string_view> arguments) const;
  // If the value is present, reports that it must be `expected`. The message includes a summary of the value.
  void reportWrongValue(std::string_view expected) const;
  // As above, with `actual` describing the offending part of the value.
  void reportWrongValue(std::string_view expected, std::string_view actual) const;
  // Returns whether `value` <= `limit`, and reports an error about `quantity` if not. `unit` follows both numbers.
  bool checkLimit(std::string_view quantity, double value, int limit, std::string_view unit = "") const;
  // If the value is present, warns that it has no effect. `reason` completes the sentence.
  void reportUnused(std::string_view reason) const;
  // Reports that this string names no `category`, suggesting the closest of `knownNames`.
  void reportUnknownName(std::string_view category, NameList knownNames) const;

  bool readBool(bool fallback) const;
  // `min` and `max` are inclusive, here and in readInt.
  float readFloat(float fallback, float min = -kUnbounded, float max = kUnbounded) const;
  float readPositiveFloat(float fallback) const;
  int readInt(int fallback, int min, int max) const;
  std::string readString(std::string_view fallback = {}) const;
  // Reads an array of `minCount` to `maxCount` numbers.
  std::span<const float> readFloats(size_t minCount, size_t maxCount) const;
  // Reads an array of numbers of any length.
  std::span<const float> readFloats() const;
  glm::vec3 readVec3(glm::vec3 fallback) const;
  // Reads three or four numbers, or a hexadecimal string. Alpha defaults to 1.
  glm::vec4 readColor(glm::vec4 fallback) const;

  // Returns the string's index in `names`, ignoring case.
  int readEnum(NameList names, int fallback) const;
  template <typename Enum>
  Enum readEnum(NameList names, Enum fallback) const {
    return static_cast<Enum>(readEnum(names, static_cast<int>(fallback)));
  }

  // Returns the non-null elements of an array, which must not consist of numbers only.
  std::vector<Field> readArray() const;
  // Returns an array's elements, or any other value as a single element.
  std::vector<Field> readOneOrMany() const;
  // Returns the non-null members of an object with user-defined keys. For a duplicate key, warns and uses the last.
  std::vector<Field> readMembers() const;

 private:
  const Json* json_;
  std::string_view name_;
  const Document* document_;
};

// Reads a JSON object with a fixed set of keys. The caller must look up every valid key unconditionally, because the
// lookups define which keys are known.
class ObjectReader {
 public:
  explicit ObjectReader(const Field& object);
  ObjectReader(const ObjectReader&) = delete;
  // Warns about each key that was not looked up.
  ~ObjectReader();

  // Returns the member `key`, which may be absent, and marks the key as known. `key` must outlive this reader.
  Field operator[](std::string_view key);

 private:
  Field object_;
  std::vector<std::string_view> knownKeys_;
};

// Returns the first present field of the mutually exclusive `fields`, or an absent field. Reports any further ones.
Field selectExclusiveField(std::initializer_list<Field> fields);

// Formats `count` with all of its digits, up to 15.
std::string formatCount(double count);

// Joins `names` with commas, truncating a long list with an ellipsis.
std::string joinNames(NameList names);

// Returns "; did you mean …?" with the candidate closest to `name`, or an empty string if none is close.
std::string formatSuggestion(std::string_view name, NameList candidates);

}  // namespace fragscope::scene
