// The constant lookup textures that Unity supplies to every shader. Each is generated on first use.
#pragma once

#include <string_view>

#include "pipeline/commands.h"

namespace fragscope::pipeline {

// Returns unity_NHxRoughness, _DitherMaskLOD or _DitherMaskLOD2D, or null for any other `name`.
const TextureBinding* findLookupTexture(std::string_view name, bool isLinearColorSpace);

}  // namespace fragscope::pipeline
