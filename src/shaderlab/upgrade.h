// The automatic upgrades that the Unity editor applies to old shaders. Plain renames are macros in the headers.
#pragma once

#include <string>

namespace fragscope::shaderlab {

// Returns the upgraded `text`, preserving lines and columns. mul(UNITY_MATRIX_MVP, p) becomes UnityObjectToClipPos(p),
// which assumes w = 1 and gives depths bit-identical to those of other passes.
std::string upgradeSource(std::string text);

}  // namespace fragscope::shaderlab
