// Validated access to an algorithm's inputs. Every getter throws InputError if its input is missing or out of range.
#pragma once

#include <set>

#include "algorithms/messages.h"
#include "algorithms/value.h"
#include "core/limits.h"

namespace fragscope::algorithms {

class Inputs {
 public:
  explicit Inputs(Variables variables) : variables_(std::move(variables)) {}

  // Returns whether the input is present, and registers `name` as known. The string must outlive this object.
  bool contains(std::string_view name) const;
  // Returns the input `name` without checking its type.
  const Value& getValue(std::string_view name) const;
  // Returns the index in `names` of the one input that is present. Throws unless exactly one is.
  size_t requireOneOf(std::initializer_list<std::string_view> names) const;

  // These three take inclusive ranges.
  double getNumber(std::string_view name, double minValue = -kMaxCoordinate, double maxValue = kMaxCoordinate) const;
  int getInteger(std::string_view name, int minValue, int maxValue) const;
  std::vector<double> getNumbers(std::string_view name, size_t minCount, size_t maxCount,
                                 double minValue = -kMaxCoordinate, double maxValue = kMaxCoordinate) const;

  // Coordinates must be within ±kMaxCoordinate, and a pixel's must be integers.
  Point getPoint(std::string_view name) const;
  Point3 getPoint3(std::string_view name) const;
  Pixel getPixel(std::string_view name) const;
  Polygon getPoints(std::string_view name, size_t minCount, size_t maxCount = kMaxControlPoints) const;
  std::vector<Point3> getPoints3(std::string_view name, size_t minCount, size_t maxCount = kMaxControlPoints) const;

  // Returns the index of the input in `options`, which must be lowercase. The input's case is ignored.
  int getChoice(std::string_view name, std::initializer_list<std::string_view> options) const;
  // Returns the input in uppercase. It must have 1 to `maxLength` characters, all from `allowed`.
  std::string getLetters(std::string_view name, std::string_view allowed, size_t maxLength) const;

  // Throws if an input is present that no getter has requested.
  void rejectUnknownInputs() const;

 private:
  Variables variables_;
  mutable std::set<std::string_view> knownNames_;
};

// Converts `number`, the value of the input `name`. Throws InputError if it has a fractional part.
int toInteger(double number, std::string_view name);

}  // namespace fragscope::algorithms
