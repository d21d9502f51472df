// Procedural textures: Unity's default textures, and the "sample:" images used by previews and lessons.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "core/texture.h"

namespace fragscope::scene {

inline constexpr std::string_view kSamplePrefix = "sample:";

// Returns the default texture "white", "black", "red" or "bump". Any other name gives gray, which is an sRGB texture in
// linear color space unless the name begins with "linear".
std::shared_ptr<const Texture> getDefaultTexture(std::string_view name, TextureDimension dimension,
                                                 bool isLinearColorSpace);

// Returns the name of every sample, including kSamplePrefix.
std::vector<std::string_view> getSampleNames();

// Returns whether the sample holds linear data, such as normals, rather than sRGB colors.
bool isDataSample(std::string_view name);

// Generates the sample `name` as Rgba8, with the layers that `dimension` requires. Returns nullopt for an unknown name.
std::optional<Image> generateSample(std::string_view name, TextureDimension dimension);

}  // namespace fragscope::scene
