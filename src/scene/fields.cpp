#include "scene/fields.h"

#include <algorithm>
#include <cassert>
#include <charconv>
#include <cmath>
#include <map>

#include "core/text.h"
#include "scene/messages.h"

namespace fragscope::scene {
namespace {

using Kind = Json::Kind;

std::optional<glm::vec4> parseHexColor(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  const size_t digitsPerChannel = text.size() > 4 ? 2 : 1;
  if (text.size() != 3 * digitsPerChannel && text.size() != 4 * digitsPerChannel) return std::nullopt;
  glm::vec4 color(1);
  for (int channel = 0; !text.empty(); ++channel, text.remove_prefix(digitsPerChannel)) {
    unsigned channelValue = 0;
    if (std::from_chars(text.data(), text.data() + digitsPerChannel, channelValue, 16).ptr !=
        text.data() + digitsPerChannel)
      return std::nullopt;
    color[channel] = static_cast<float>(channelValue) / (digitsPerChannel == 2 ? 255.0F : 15.0F);
  }
  return color;
}

// Returns `json` as a diagnostic quotes it: a scalar or a short array in full, and anything else by type and length.
std::string describeValue(const Json& json) {
  constexpr size_t kMaxQuotedBytes = 60;
  constexpr size_t kMaxListedNumbers = 4;
  const auto formatFloat = [](float number) {
    return number == std::floor(number) && std::abs(number) < 1e9F ? formatCount(number) : formatNumber(number);
  };
  switch (json.kind) {
    case Kind::Null: return "null";
    case Kind::Boolean: return json.number != 0 ? "true" : "false";
    case Kind::Number: return formatFloat(json.number);
    case Kind::String:
      return json.text.size() <= kMaxQuotedBytes ? '"' + json.text + '"'
                                                 : "a string of " + formatCount(json.text.size()) + " bytes";
    case Kind::Array: return "an array of length " + formatCount(json.items.size());
    case Kind::Object: return "an object";
    case Kind::NumberArray: break;
  }
  if (json.numbers.size() > kMaxListedNumbers) return "an array of " + formatCount(json.numbers.size()) + " numbers";
  std::string elements;
  for (const float number : json.numbers) elements += (elements.empty() ? "" : ", ") + formatFloat(number);
  return '[' + elements + ']';
}

}  // namespace

Field::Field(const Json* json, std::string_view name, const Document& document)
    : json_(json != nullptr && json->kind != Kind::Null ? json : nullptr), name_(name), document_(&document) {}

Location Field::getLocation() const {
  if (json_ == nullptr) return {document_->file};
  return {document_->file, json_->position.line, json_->position.column};
}

Location Field::getKeyLocation() const { return {document_->file, json().keyPosition.line, json().keyPosition.column}; }

void Field::report(const DiagnosticKind& kind, std::initializer_list<std::string_view> arguments) const {
  document_->diagnostics.report(kind, getLocation(), arguments);
}

void Field::reportWrongValue(std::string_view expected) const {
  if (json_ != nullptr) reportWrongValue(expected, describeValue(*json_));
}

void Field::reportWrongValue(std::string_view expected, std::string_view actual) const {
  if (json_ != nullptr) report(kWrongValue, {name_, expected, actual});
}

bool Field::checkLimit(std::string_view quantity, double value, int limit, std::string_view unit) const {
  if (value <= limit) return true;
  report(kLimitExceeded, {quantity, formatCount(value).append(unit), formatCount(limit).append(unit)});
  return false;
}

void Field::reportUnused(std::string_view reason) const {
  if (json_ != nullptr) report(kUnusedKey, {name_, reason});
}

void Field::reportUnknownName(std::string_view category, NameList knownNames) const {
  assert(hasKind(Kind::String) && "only a string can be an unknown name");
  if (document_->diagnostics.isFull(kUnknownName.severity)) return;
  report(kUnknownName, {category, json_->text, formatSuggestion(json_->text, knownNames),
                        knownNames.empty() ? "" : formatMessage("The valid names are: {}.", {joinNames(knownNames)})});
}

bool Field::readBool(bool fallback) const {
  if (hasKind(Kind::Boolean)) return json_->number != 0;
  reportWrongValue("true or false");
  return fallback;
}

float Field::readFloat(float fallback, float min, float max) const {
  assert(min <= max && "the range must not be empty");
  if (json_ == nullptr) return fallback;
  if (hasKind(Kind::Number) && json_->number >= min && json_->number <= max) return json_->number;
  std::string expected = "a number";
  if (min > -kUnbounded) expected += (max < kUnbounded ? " from " : " >= ") + formatNumber(min);
  if (max < kUnbounded) expected += " to " + formatNumber(max);
  reportWrongValue(expected);
  return fallback;
}

float Field::readPositiveFloat(float fallback) const {
  if (hasKind(Kind::Number) && json_->number > 0) return json_->number;
  reportWrongValue("a number > 0");
  return fallback;
}

int Field::readInt(int fallback, int min, int max) const {
  assert(min <= max && "the range must not be empty");
  if (json_ == nullptr) return fallback;
  const double value = json_->number;
  if (hasKind(Kind::Number) && value == std::floor(value) && value >= min && value <= max)
    return static_cast<int>(value);
  reportWrongValue(formatMessage("an integer from {} to {}", {formatNumber(min), formatNumber(max)}));
  return fallback;
}

std::string Field::readString(std::string_view fallback) const {
  if (hasKind(Kind::String)) return json_->text;
  reportWrongValue("a string");
  return std::string(fallback);
}

std::span<const float> Field::readFloats(size_t minCount, size_t maxCount) const {
  if (json_ == nullptr) return {};
  if (hasKind(Kind::NumberArray) && json_->numbers.size() >= minCount && json_->numbers.size() <= maxCount)
    return json_->numbers;
  reportWrongValue(formatMessage(minCount == maxCount ? "an array of {} numbers" : "an array of {} to {} numbers",
                                 {formatCount(minCount), formatCount(maxCount)}));
  return {};
}

std::span<const float> Field::readFloats() const {
  if (hasKind(Kind::NumberArray)) return json_->numbers;
  reportWrongValue("a flat array of numbers");
  return {};
}

glm::vec3 Field::readVec3(glm::vec3 fallback) const {
  const std::span<const float> values = readFloats(3, 3);
  return values.empty() ? fallback : glm::vec3(values[0], values[1], values[2]);
}

glm::vec4 Field::readColor(glm::vec4 fallback) const {
  if (hasKind(Kind::String)) {
    if (const auto parsed = parseHexColor(json_->text)) return *parsed;
  } else if (hasKind(Kind::NumberArray)) {
    const std::vector<float>& values = json_->numbers;
    if (values.size() == 3) return {values[0], values[1], values[2], 1};
    if (values.size() == 4) return {values[0], values[1], values[2], values[3]};
  }
  reportWrongValue("a color (3 or 4 numbers, or a string such as \"#80ff80\")");
  return fallback;
}

int Field::readEnum(NameList names, int fallback) const {
  if (json_ == nullptr) return fallback;
  if (const auto index = findNameIndex(json_->text, names)) return static_cast<int>(*index);
  if (hasKind(Kind::String)) {
    reportUnknownName(name_, names);
  } else {
    reportWrongValue("one of (" + joinNames(names) + ")");
  }
  return fallback;
}

std::vector<Field> Field::readArray() const {
  std::vector<Field> fields;
  if (hasKind(Kind::Array)) {
    for (const Json& item : json_->items) {
      if (item.kind != Kind::Null) fields.emplace_back(&item, name_, *document_);
    }
  } else if (!hasKind(Kind::NumberArray)) {
    reportWrongValue("an array");
  } else if (!json_->numbers.empty()) {
    reportWrongValue("an array of objects, strings or arrays");
  }
  return fields;
}

std::vector<Field> Field::readOneOrMany() const {
  return json_ == nullptr || hasKind(Kind::Array) || hasKind(Kind::NumberArray) ? readArray() : std::vector{*this};
}

std::vector<Field> Field::readMembers() const {
  std::vector<Field> fields;
  if (!hasKind(Kind::Object)) {
    reportWrongValue("an object");
    return fields;
  }
  std::map<std::string_view, size_t> indices;
  for (const Json& member : json_->items) {
    const Field field(&member, member.key, *document_);
    if (!field) continue;
    if (const auto [entry, isNew] = indices.try_emplace(member.key, fields.size()); isNew) {
      fields.push_back(field);
    } else {
      document_->diagnostics.report(kDuplicateKey, field.getKeyLocation(), {member.key});
      fields[entry->second] = field;
    }
  }
  return fields;
}

ObjectReader::ObjectReader(const Field& object) : object_(object) {
  if (!object.hasKind(Kind::Object)) object.reportWrongValue("an object");
}

ObjectReader::~ObjectReader() {
  if (!object_.hasKind(Kind::Object)) return;
  Diagnostics& diagnostics = object_.document().diagnostics;
  for (const Field& member : object_.readMembers()) {
    if (std::ranges::contains(knownKeys_, member.name()) || diagnostics.isFull(kUnknownKey.severity)) continue;
    diagnostics.report(kUnknownKey, member.getKeyLocation(),
                       {member.name(), formatSuggestion(member.name(), knownKeys_), joinNames(knownKeys_)});
  }
}

Field ObjectReader::operator[](std::string_view key) {
  const Json* found = nullptr;
  if (object_.hasKind(Kind::Object)) {
    if (!std::ranges::contains(knownKeys_, key)) knownKeys_.push_back(key);
    for (const Json& member : object_.json().items) {
      if (member.key == key) found = &member;
    }
  }
  return {found, key, object_.document()};
}

Field selectExclusiveField(std::initializer_list<Field> fields) {
  assert(fields.size() > 0 && "there must be a field to select");
  Field selected = *fields.begin();
  for (const Field& field : std::span(fields).subspan(1)) {
    if (!selected) {
      selected = field;
    } else if (field) {
      field.report(kConflict, {selected.name(), field.name()});
    }
  }
  return selected;
}

std::string formatCount(double count) { return formatNumber(count, 15); }

std::string joinNames(NameList names) {
  constexpr size_t kMaxListedNames = 40;
  std::string joined;
  for (const std::string_view name : names.first(std::min(names.size(), kMaxListedNames))) {
    joined.append(joined.empty() ? "" : ", ").append(name);
  }
  return names.size() > kMaxListedNames ? joined + ", …" : joined;
}

std::string formatSuggestion(std::string_view name, NameList candidates) {
  const std::string_view closestMatch = findClosestMatch(name, candidates);
  return closestMatch.empty() ? "" : formatMessage("; did you mean \"{}\"?", {closestMatch});
}

}  // namespace fragscope::scene
