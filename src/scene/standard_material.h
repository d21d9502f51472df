// Derives the keywords and hidden properties that Unity's material inspector maintains for the Standard shaders.
#pragma once

#include "scene/fields.h"
#include "scene/scene.h"

namespace fragscope::scene {

// If `material` uses Standard, Autodesk Interactive or a Standard particle shader, sets its keywords, queue and hidden
// properties from its other values. `properties` and `keywords` are those that the scene specifies, and take
// precedence. Unless `derivesKeywords` is set, only _Mode and _ColorMode are applied.
void configureStandardMaterial(Material& material, const Field& properties, std::span<const std::string> keywords,
                               bool derivesKeywords);

}  // namespace fragscope::scene
