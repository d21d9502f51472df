#include "scene/animation.h"

#include <algorithm>
#include <cassert>
#include <glm/trigonometric.hpp>

namespace fragscope::scene {
namespace {

// Exact at multiples of 90 degrees, so that an axis-aligned quad stays axis-aligned when rotated.
glm::vec2 computeCosSin(float degrees) {
  if (degrees == 0) return {1, 0};
  const double radians = glm::radians(double{degrees});
  const auto snap = [](double value) { return std::abs(value) < 1e-12 ? 0 : static_cast<float>(value); };
  return {snap(std::cos(radians)), snap(std::sin(radians))};
}

float wrapTime(const Animation& animation, float time) {
  if (animation.wrapMode == WrapMode::Clamp || animation.duration <= 0) return time;
  const float period = animation.wrapMode == WrapMode::Loop ? animation.duration : 2 * animation.duration;
  // The first cycle includes its end, so that `time` == duration evaluates to the last keyframe.
  const float wrapped = time == animation.duration ? time : time - period * std::floor(time / period);
  return wrapped > animation.duration ? period - wrapped : wrapped;
}

UniformValue sampleTrack(const Animation& animation, const Track& track, float time) {
  assert(!track.times.empty() && track.times.size() == track.values.size() && "a track has one value per time");
  time = wrapTime(animation, time);
  const auto nextIndex = static_cast<size_t>(std::ranges::upper_bound(track.times, time) - track.times.begin());
  if (nextIndex == 0) return track.values.front();
  UniformValue value = track.values[nextIndex - 1];
  if (nextIndex == track.times.size()) return value;
  const float weight = (time - track.times[nextIndex - 1]) / (track.times[nextIndex] - track.times[nextIndex - 1]);
  const std::vector<float>& nextValues = track.values[nextIndex].numbers;
  for (size_t index = 0; index < std::min(nextValues.size(), value.numbers.size()); ++index) {
    value.numbers[index] += (nextValues[index] - value.numbers[index]) * weight;
  }
  return value;
}

}  // namespace

glm::mat4 toMatrix(const Transform& transform) {
  const glm::vec2 pitch = computeCosSin(transform.rotation.x);
  const glm::vec2 yaw = computeCosSin(transform.rotation.y);
  const glm::vec2 roll = computeCosSin(transform.rotation.z);
  const glm::vec4 right(yaw.x, 0, -yaw.y, 0);
  const glm::vec4 up(yaw.y * pitch.y, pitch.x, yaw.x * pitch.y, 0);
  const glm::vec4 forward(yaw.y * pitch.x, -pitch.y, yaw.x * pitch.x, 0);
  return {(right * roll.x + up * roll.y) * transform.scale.x, (up * roll.x - right * roll.y) * transform.scale.y,
          forward * transform.scale.z, glm::vec4(transform.position, 1)};
}

glm::vec3 computeLookRotation(glm::vec3 direction) {
  return glm::degrees(glm::vec3(std::atan2(-direction.y, std::hypot(direction.x, direction.z)),
                                std::atan2(direction.x, direction.z), 0));
}

std::optional<UniformValue> evaluateTrack(const Animation& animation, std::string_view name, float time) {
  for (const Track& track : animation.tracks) {
    if (!track.isProperty && track.name == name) return sampleTrack(animation, track, time);
  }
  return std::nullopt;
}

Transform evaluateTransform(Transform transform, const Animation& animation, float time) {
  if (animation.tracks.empty()) return transform;
  const auto animate = [&](std::string_view name, glm::vec3& vector) {
    const auto value = evaluateTrack(animation, name, time);
    if (!value) return;
    assert(value->numbers.size() == 3 && "a transform track holds vectors");
    std::ranges::copy(value->numbers, &vector.x);
  };
  animate("position", transform.position);
  if (transform.lookAt) transform.rotation = computeLookRotation(*transform.lookAt - transform.position);
  animate("rotation", transform.rotation);
  animate("scale", transform.scale);
  return transform;
}

void addAnimatedProperties(const Animation& animation, float time, UniformValues& values) {
  for (const Track& track : animation.tracks) {
    if (track.isProperty) values[track.name] = sampleTrack(animation, track, time);
  }
}

}  // namespace fragscope::scene
