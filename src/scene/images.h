// Image decoding, generation and resampling. Texel values are raw: only mipmap generation converts sRGB to linear.
#pragma once

#include <functional>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <memory>
#include <optional>
#include <string>

#include "core/diagnostics.h"
#include "core/texture.h"

namespace fragscope::scene {

inline constexpr int kCubeFaceCount = 6;

// Returns `byteCount` in units of 2^20 bytes, rounded up.
constexpr int toMegabytes(int64_t byteCount) { return static_cast<int>((byteCount + (1 << 20) - 1) >> 20); }

// Decodes an image file to Rgba8, or to RgbaHalf for Radiance HDR, bottom row first. Returns nullopt after reporting
// an error at `referenceLocation`.
std::optional<Image> decodeImage(std::string_view bytes, const std::string& path, const Location& referenceLocation,
                                 Diagnostics& diagnostics);

// Returns whether `size` (width, height, layers) is within the texture size and memory limits; reports an error if not.
bool checkImageSize(glm::ivec3 size, PixelFormat format, const Location& referenceLocation, Diagnostics& diagnostics);

// Returns the texel at the linear `index`, (layer * height + y) * width + x, which must be in range.
glm::vec4 loadTexel(const Image& image, size_t index);

// Creates an image by calling `computeColor` with (x, y, layer) for each texel, in storage order.
Image generateImage(PixelFormat format, glm::ivec3 size, const std::function<glm::vec4(glm::ivec3)>& computeColor);

// Returns the unnormalized direction through the center of cube map texel (x, y, face): a point on the cube [-1, 1]^3.
glm::vec3 computeCubeDirection(glm::ivec3 texel, int faceSize);
// Returns the unit direction at `uv` in an equirectangular panorama whose center is +X.
glm::vec3 computePanoramaDirection(glm::vec2 uv);

// Builds a cube map from a 2:1 panorama, a 4:3 cross or a 6:1 strip. Any other image is replicated on every face.
Image convertToCubeMap(const Image& layout);
// Flips each layer vertically, which converts bottom-up images to the top-down row order of cube map faces.
void flipRows(Image& image);

// Returns the next mip level, using an area-weighted box filter. Only a 3D texture's layer count is halved.
Image downsampleImage(const Image& image, TextureDimension dimension);

// Creates a texture with `image` as level 0 and, if `generatesMipmaps` is set, a complete mip chain.
std::shared_ptr<const Texture> makeTexture(Image image, TextureDimension dimension, bool generatesMipmaps);
// Creates a 1x1 texture of `color`; a cube map gets six faces.
std::shared_ptr<const Texture> makeSolidTexture(glm::vec4 color, PixelFormat format, TextureDimension dimension);

}  // namespace fragscope::scene
