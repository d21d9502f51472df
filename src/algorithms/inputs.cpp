#include "algorithms/inputs.h"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "core/text.h"

namespace fragscope::algorithms {
namespace {

std::string joinNames(const auto& options) {
  std::string text;
  for (const std::string_view option : options) text.append(text.empty() ? "" : ", ").append(option);
  return text;
}

double toNumber(const Value& value, std::string_view name, double minValue, double maxValue) {
  if (value.kind == Value::Kind::Number && value.number >= minValue && value.number <= maxValue) return value.number;
  throw InputError(kExpectedNumber, {formatValue(value), name, formatNumber(minValue), formatNumber(maxValue)});
}

const std::vector<Value>& toList(const Value& value, std::string_view name, size_t minCount, size_t maxCount) {
  const bool isList = value.kind == Value::Kind::List;
  if (isList && value.items.size() >= minCount && value.items.size() <= maxCount) return value.items;
  const std::string expectedCount =
      std::to_string(minCount) + (minCount == maxCount ? "" : "–" + std::to_string(maxCount));
  if (!isList) throw InputError(kExpectedList, {formatValue(value), name, expectedCount});
  throw InputError(kWrongListLength, {name, expectedCount, std::to_string(value.items.size())});
}

Point3 toPoint(const Value& value, std::string_view name, int dimensionCount) {
  if (std::ssize(value.items) != dimensionCount)
    throw InputError(kExpectedPoint, {formatValue(value), name, std::to_string(dimensionCount)});
  Point3 point(0);
  for (int axis = 0; axis < dimensionCount; ++axis) {
    point[axis] = toNumber(value.items[axis], name, -kMaxCoordinate, kMaxCoordinate);
  }
  return point;
}

}  // namespace

InputError::InputError(const LocalizedString& pattern, std::initializer_list<std::string_view> arguments)
    : english(formatMessage(pattern.english, arguments)), chinese(formatMessage(pattern.chinese, arguments)) {}

int toInteger(double number, std::string_view name) {
  if (number != std::floor(number)) throw InputError(kExpectedInteger, {formatValue(number), name});
  assert(std::abs(number) <= INT32_MAX && "the caller has checked the range");
  return static_cast<int>(number);
}

bool Inputs::contains(std::string_view name) const {
  knownNames_.insert(name);
  return findVariable(variables_, name) != nullptr;
}

const Value& Inputs::getValue(std::string_view name) const {
  if (!contains(name)) throw InputError(kMissingInput, {name});
  return *findVariable(variables_, name);
}

size_t Inputs::requireOneOf(std::initializer_list<std::string_view> names) const {
  const auto isPresent = [&](std::string_view name) { return contains(name); };
  const auto presentCount = std::ranges::count_if(names, isPresent);
  if (presentCount != 1) throw InputError(kExpectedOneInput, {joinNames(names), std::to_string(presentCount)});
  return std::ranges::find_if(names, isPresent) - names.begin();
}

double Inputs::getNumber(std::string_view name, double minValue, double maxValue) const {
  return toNumber(getValue(name), name, minValue, maxValue);
}

int Inputs::getInteger(std::string_view name, int minValue, int maxValue) const {
  return toInteger(getNumber(name, minValue, maxValue), name);
}

std::vector<double> Inputs::getNumbers(std::string_view name, size_t minCount, size_t maxCount, double minValue,
                                       double maxValue) const {
  std::vector<double> list;
  for (const Value& item : toList(getValue(name), name, minCount, maxCount)) {
    list.push_back(toNumber(item, name, minValue, maxValue));
  }
  return list;
}

Point Inputs::getPoint(std::string_view name) const { return toPoint(getValue(name), name, 2); }

Point3 Inputs::getPoint3(std::string_view name) const { return toPoint(getValue(name), name, 3); }

Pixel Inputs::getPixel(std::string_view name) const {
  const Point coordinates = getPoint(name);
  return {toInteger(coordinates.x, name), toInteger(coordinates.y, name)};
}

Polygon Inputs::getPoints(std::string_view name, size_t minCount, size_t maxCount) const {
  Polygon list;
  for (const Value& item : toList(getValue(name), name, minCount, maxCount)) list.emplace_back(toPoint(item, name, 2));
  return list;
}

std::vector<Point3> Inputs::getPoints3(std::string_view name, size_t minCount, size_t maxCount) const {
  std::vector<Point3> list;
  for (const Value& item : toList(getValue(name), name, minCount, maxCount)) list.push_back(toPoint(item, name, 3));
  return list;
}

int Inputs::getChoice(std::string_view name, std::initializer_list<std::string_view> options) const {
  const auto* found = std::ranges::find(options, toLower(getValue(name).text));
  if (found == options.end())
    throw InputError(kExpectedChoice, {formatValue(getValue(name)), name, joinNames(options)});
  return static_cast<int>(found - options.begin());
}

std::string Inputs::getLetters(std::string_view name, std::string_view allowed, size_t maxLength) const {
  std::string text = toUpper(getValue(name).text);
  if (!text.empty() && text.size() <= maxLength && text.find_first_not_of(allowed) == std::string::npos) return text;
  throw InputError(kExpectedLetters, {formatValue(getValue(name)), name, std::to_string(maxLength), allowed});
}

void Inputs::rejectUnknownInputs() const {
  for (const Variable& variable : variables_) {
    if (!knownNames_.contains(variable.name)) throw InputError(kUnknownInput, {variable.name, joinNames(knownNames_)});
  }
}

}  // namespace fragscope::algorithms
