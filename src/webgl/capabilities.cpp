#include "webgl/capabilities.h"

#include <emscripten/html5_webgl.h>

#include <algorithm>

#include "core/text.h"
#include "glsl/glsl.h"
#include "webgl/objects.h"

namespace fragscope::webgl {
namespace {

bool enableExtension(const char* name) {
  return emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(), name);
}

int queryInteger(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

// `format` must be renderable. GL lists sample counts in descending order, and the list may be empty.
bool supportsFourSamples(PixelFormat format) {
  GLint maxSampleCount = 0;
  glGetInternalformativ(GL_RENDERBUFFER, toGlInternalFormat(format), GL_SAMPLES, 1, &maxSampleCount);
  return maxSampleCount >= 4;
}

std::optional<std::string> checkLimit(std::string_view quantity, int value, int limit) {
  if (value <= limit) return std::nullopt;
  return formatMessage("{} of {} (maximum {})", {quantity, std::to_string(value), std::to_string(limit)});
}

}  // namespace

Capabilities::Capabilities()
    : hasFloatBlending_(enableExtension("EXT_float_blend")),
      hasFloatFiltering_(enableExtension("OES_texture_float_linear")),
      maxTextureSize_(queryInteger(GL_MAX_TEXTURE_SIZE)),
      maxCubeMapSize_(queryInteger(GL_MAX_CUBE_MAP_TEXTURE_SIZE)),
      max3DTextureSize_(queryInteger(GL_MAX_3D_TEXTURE_SIZE)),
      maxArrayLayerCount_(queryInteger(GL_MAX_ARRAY_TEXTURE_LAYERS)),
      maxRenderbufferSize_(queryInteger(GL_MAX_RENDERBUFFER_SIZE)),
      maxVaryingVectorCount_(queryInteger(GL_MAX_VARYING_VECTORS)) {
  floatTargets_.isRenderable = enableExtension("EXT_color_buffer_float");
  halfTargets_.isRenderable = enableExtension("EXT_color_buffer_half_float") || floatTargets_.isRenderable;
  floatTargets_.isMultisampled = floatTargets_.isRenderable && supportsFourSamples(PixelFormat::RgbaFloat);
  halfTargets_.isMultisampled = halfTargets_.isRenderable && supportsFourSamples(PixelFormat::RgbaHalf);
}

std::optional<std::string> Capabilities::checkSurface(const frame::Surface& surface) const {
  if (surface.format == PixelFormat::RgbaHalf || surface.format == PixelFormat::RgbaFloat) {
    const bool isHalf = surface.format == PixelFormat::RgbaHalf;
    const FloatTargetSupport& support = isHalf ? halfTargets_ : floatTargets_;
    const std::string targets = isHalf ? "16-bit float render targets" : "32-bit float render targets";
    if (!support.isRenderable) return targets + " (EXT_color_buffer_float)";
    if (surface.sampleCount > 1 && !support.isMultisampled) return "4x MSAA on " + targets;
  }
  return checkLimit("a render target size", std::max(surface.width, surface.height),
                    surface.sampleCount > 1 ? std::min(maxRenderbufferSize_, maxTextureSize_) : maxTextureSize_);
}

std::optional<std::string> Capabilities::checkTexture(const Texture& texture) const {
  const Image& image = texture.levels.front();
  const int size = std::max(image.width, image.height);
  switch (texture.dimension) {
    case TextureDimension::Cube: return checkLimit("a cube map size", size, maxCubeMapSize_);
    case TextureDimension::Texture3D:
      return checkLimit("a 3D texture size", std::max(size, image.layerCount), max3DTextureSize_);
    case TextureDimension::Texture2DArray:
      if (auto missing = checkLimit("a texture array layer count", image.layerCount, maxArrayLayerCount_))
        return missing;
      break;
    case TextureDimension::Texture2D: break;
  }
  return checkLimit("a texture size", size, maxTextureSize_);
}

std::optional<std::string> Capabilities::checkDraw(const frame::Frame& frame, const frame::Draw& draw) const {
  const auto isFloat = [&](frame::SurfaceId id) { return frame.surfaces[id].format == PixelFormat::RgbaFloat; };
  if (!hasFloatBlending_ && draw.state.blend && std::ranges::any_of(draw.target.colors, isFloat)) {
    return "blending into 32-bit float render targets (EXT_float_blend)";
  }
  for (const auto& [texture, surface, sampler] : draw.textures) {
    if (auto missing = texture ? checkTexture(*texture) : std::nullopt) return missing;
    if (!hasFloatFiltering_ && sampler.filter != Filter::Point &&
        (texture ? texture->levels.front().format == PixelFormat::RgbaFloat : isFloat(surface))) {
      return "filtering of 32-bit float textures (OES_texture_float_linear)";
    }
  }
  return checkLimit("a varying vector count", glsl::countVaryingVectors(*draw.program), maxVaryingVectorCount_);
}

std::optional<std::string> Capabilities::findMissingFeature(const frame::Frame& frame) const {
  for (const frame::Surface& surface : frame.surfaces) {
    if (auto missing = checkSurface(surface)) return missing;
  }
  for (const frame::Command& command : frame.commands) {
    const auto* draw = std::get_if<frame::Draw>(&command);
    if (auto missing = draw != nullptr ? checkDraw(frame, *draw) : std::nullopt) return missing;
  }
  return std::nullopt;
}

}  // namespace fragscope::webgl
