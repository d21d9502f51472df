// JSON-like values for the inputs, step variables and results of algorithms.
#pragma once

#include <cstdint>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace fragscope::algorithms {

// x points right, y up, and z toward the viewer. Pixel centers have integer coordinates.
using Point = glm::dvec2;
using Point3 = glm::dvec3;
using Pixel = glm::ivec2;
using Polygon = std::vector<Point>;

struct Value {
  enum class Kind : uint8_t { Boolean, Number, Text, Bytes, List };

  Value() = default;
  template <typename Number>
    requires std::is_arithmetic_v<Number>
  Value(Number value) : kind(std::is_same_v<Number, bool> ? Kind::Boolean : Kind::Number), number(value) {}
  Value(std::string value) : kind(Kind::Text), text(std::move(value)) {}
  Value(const char* value) : Value(std::string(value)) {}
  template <typename Item>
  Value(const std::vector<Item>& list) : items(list.begin(), list.end()) {}
  template <int Length, typename Number>
  Value(const glm::vec<Length, Number>& vector) : items(&vector[0], &vector[0] + Length) {}
  // Converts a matrix to a list of rows.
  template <int Size>
  Value(const glm::mat<Size, Size, double>& matrix) {
    for (int row = 0; row < Size; ++row) items.emplace_back(glm::transpose(matrix)[row]);
  }
  // References `bytes` without copying, so they must outlive the value.
  static Value fromBytes(std::string_view bytes) {
    Value value;
    value.kind = Kind::Bytes;
    value.bytes = bytes;
    return value;
  }

  Kind kind = Kind::List;
  double number = 0;
  std::string text;
  std::string_view bytes;
  std::vector<Value> items;
};

struct Variable {
  std::string name;
  Value value;
};
using Variables = std::vector<Variable>;

// Returns the value of the variable `name`, or null if there is none.
const Value* findVariable(const Variables& variables, std::string_view name);

// Formats `value` like JSON for an error message, abbreviating long strings and lists.
std::string formatValue(const Value& value);

}  // namespace fragscope::algorithms
