// Suggestions for undeclared names.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace fragscope::hlsl {

// Returns a hint for the undeclared `name`. In order of priority: the HLSL equivalent of a GLSL name, the header that
// declares a Unity name, the closest match in `candidates`, and `fallback`.
std::string makeSuggestion(std::string_view name, std::span<const std::string_view> candidates,
                           std::string_view fallback);

}  // namespace fragscope::hlsl
