// Generates a preview scene for a shader that has no scene file.
#pragma once

#include <string>

#include "shaderlab/library.h"

namespace fragscope::scene {

// Returns the JSON of a scene that suits the traits of the shader at `shaderPath`, which it references by file name.
std::string generatePreviewScene(const std::string& shaderPath, shaderlab::Library& shaders);

}  // namespace fragscope::scene
