// Reads properties, globals, transforms and keyframes.
#include <algorithm>

#include "core/limits.h"
#include "core/text.h"
#include "scene/animation.h"
#include "scene/messages.h"
#include "scene/parse_context.h"

namespace fragscope::scene {
namespace {

using Kind = Json::Kind;
using shaderlab::PropertyType;

UniformValue makeValue(glm::vec4 vector, int componentCount) {
  return {.numbers = {&vector.x, &vector.x + componentCount}};
}

UniformValue readColorValue(const Field& field, glm::vec4 fallback) {
  UniformValue value = makeValue(field.readColor(fallback), 4);
  value.srgbComponentCount = 3;
  return value;
}

bool isHexColor(const Field& field) { return field.hasKind(Kind::String) && field.json().text.starts_with('#'); }

// Appends array elements or matrix rows to `value`, padding each to a multiple of four components.
void appendRows(const Field& rows, UniformValue& value) {
  constexpr size_t kMatrixComponentCount = 16;
  for (const Field& row : rows.readArray()) {
    if (row.hasKind(Kind::Array)) {
      appendRows(row, value);
    } else if (row.hasKind(Kind::String)) {
      value.numbers.append_range(readColorValue(row, glm::vec4(0)).numbers);
      value.srgbComponentCount = 3;
    } else {
      const std::span<const float> numbers =
          row.readFloats(1, row.json().numbers.size() == kMatrixComponentCount ? kMatrixComponentCount : 4);
      value.numbers.append_range(numbers);
      value.numbers.resize((value.numbers.size() + 3) / 4 * 4);
    }
  }
}

// Reads a global or a uniform that no Properties block declares, inferring its type from the JSON value.
UniformValue readUndeclaredValue(const Field& field, ParseContext& context) {
  if (isHexColor(field)) return readColorValue(field, glm::vec4(0));
  if (field.hasKind(Kind::String) || field.hasKind(Kind::Object)) return {.texture = readTexture(field, {}, context)};
  if (field.hasKind(Kind::NumberArray)) return {.numbers = field.json().numbers};
  if (!field.hasKind(Kind::Array)) return {.numbers = {field.json().number}};
  UniformValue value{.stride = 4};
  appendRows(field, value);
  return value;
}

UniformValue readProperty(const Field& field, const shaderlab::Property& property, UniformValue value,
                          ParseContext& context) {
  if (property.type == PropertyType::Texture) {
    const bool isNormalMap = property.defaultTexture == "bump" || property.findAttribute("Normal") != nullptr;
    value.texture = readTexture(field, {property.dimension, isNormalMap, *value.texture}, context);
  } else if (property.type == PropertyType::Color || (property.type == PropertyType::Vector && isHexColor(field))) {
    value.numbers = readColorValue(field, std::bit_cast<glm::vec4>(property.defaultValue)).numbers;
  } else if (property.type == PropertyType::Vector) {
    value.numbers.assign_range(field.readFloats(2, 4));
    value.numbers.resize(4);
  } else {
    value.numbers = {field.hasKind(Kind::Boolean) ? field.json().number : field.readFloat(property.defaultValue[0])};
  }
  return value;
}

void addKeyframe(Animation& animation, std::string_view name, bool isProperty, float time, UniformValue value) {
  auto track = std::ranges::find_if(animation.tracks, [&](const Track& candidate) {
    return candidate.name == name && candidate.isProperty == isProperty;
  });
  if (track == animation.tracks.end()) track = animation.tracks.insert(track, {std::string(name), isProperty});
  track->times.push_back(time);
  track->values.push_back(std::move(value));
}

bool checkPropertyCount(size_t propertyCount, const Field& field) {
  return field.checkLimit("the number of properties", propertyCount, kMaxProperties);
}

UniformValue readKeyframeValue(const Field& field) {
  if (field.name() == "color") return makeValue(field.readColor(glm::vec4(1)), 3);
  if (field.name() == "scale") return makeValue({readScale(field), 0}, 3);
  if (field.name() == "fov") return {.numbers = {field.readFloat(60, 0.001F, 179)}};
  if (field.name() == "intensity") return {.numbers = {field.readFloat(1, 0)}};
  return makeValue({field.readVec3(glm::vec3(0)), 0}, 3);
}

}  // namespace

UniformValues readUniformValues(const Field& field, const Material* material, ParseContext& context) {
  UniformValues values;
  const std::vector<Field> members = field.readMembers();
  if (!checkPropertyCount(members.size(), field)) return values;
  for (const Field& member : members) {
    const std::string name(member.name());
    const shaderlab::Property* property = material != nullptr ? material->shader->findProperty(name) : nullptr;
    values[name] = property != nullptr ? readProperty(member, *property, material->properties.at(name), context)
                                       : readUndeclaredValue(member, context);
  }
  return values;
}

std::vector<std::string> readStrings(const Field& field) {
  std::vector<std::string> strings;
  for (const Field& item : field.readOneOrMany()) strings.push_back(item.readString());
  return strings;
}

void readPose(ObjectReader& fields, Transform& transform) {
  transform.position = fields["position"].readVec3(transform.position);
  const Field orientation = selectExclusiveField({fields["rotation"], fields["lookAt"]});
  if (!orientation) return;
  if (orientation.name() == "rotation") {
    transform.rotation = orientation.readVec3(transform.rotation);
    transform.lookAt.reset();
  } else {
    transform.lookAt = orientation.readVec3(glm::vec3(0));
    transform.rotation = computeLookRotation(*transform.lookAt - transform.position);
  }
}

glm::vec3 readScale(const Field& field) {
  return field.hasKind(Kind::Number) ? glm::vec3(field.json().number) : field.readVec3(glm::vec3(1));
}

Animation readAnimation(ObjectReader& fields, std::initializer_list<std::string_view> keys, const Material* material,
                        ParseContext& context) {
  Animation animation;
  for (const Field& keyframe : fields["keyframes"].readArray()) {
    ObjectReader values(keyframe);
    const Field timeField = values["time"];
    if (!timeField) keyframe.report(kMissingKey, {"a keyframe", "\"time\""});
    // Times must be non-decreasing.
    const float time = animation.duration = timeField.readFloat(animation.duration, animation.duration);
    for (const std::string_view key : keys) {
      const Field field = values[key];
      if (key == "properties") {
        for (auto& [name, value] : readUniformValues(field, material, context)) {
          addKeyframe(animation, name, true, time, std::move(value));
        }
      } else if (field) {
        addKeyframe(animation, key, false, time, readKeyframeValue(field));
      }
    }
    if (!checkPropertyCount(animation.tracks.size(), keyframe)) break;
  }
  constexpr auto kWrapModeNames = std::to_array<std::string_view>({"loop", "pingPong", "clamp"});
  animation.wrapMode = fields["wrapMode"].readEnum(kWrapModeNames, WrapMode::Loop);
  return animation;
}

}  // namespace fragscope::scene
