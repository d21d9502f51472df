// Transform matrices and keyframe evaluation. Times are in seconds.
#pragma once

#include "scene/scene.h"

namespace fragscope::scene {

// Returns the local-to-parent matrix: scale, then rotation about Z, X and Y in that order, then translation.
glm::mat4 toMatrix(const Transform& transform);

// Returns the Euler angles, in degrees, that rotate +Z onto `direction` without roll.
glm::vec3 computeLookRotation(glm::vec3 direction);

// Evaluates the non-property track `name` at `time`. Returns nullopt if there is no such track.
std::optional<UniformValue> evaluateTrack(const Animation& animation, std::string_view name, float time);

// Returns `transform` with its position, rotation and scale tracks evaluated at `time`.
Transform evaluateTransform(Transform transform, const Animation& animation, float time);

// Evaluates each property track at `time` and stores it in `values`, replacing any existing entry.
void addAnimatedProperties(const Animation& animation, float time, UniformValues& values);

}  // namespace fragscope::scene
