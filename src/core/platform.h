// The graphics API that a shader is compiled and drawn for, as plain data. Code reads these fields and never tests
// `name`.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/limits.h"
#include "core/texture.h"

namespace fragscope {

// The values of a depth coordinate at the near and the far plane.
struct DepthRange {
  float nearValue;
  float farValue;
  bool operator==(const DepthRange&) const = default;
};

// Clip-space z / w in OpenGL. Projection matrices are built in this form, and then converted for the platform.
inline constexpr DepthRange kGlClipDepthRange{-1, 1};

// The corner of a render texture that has the UV (0, 0).
enum class TextureOrigin : uint8_t { BottomLeft, TopLeft };

// Per program. Each is at most the engine's capacity of the same name in core/limits.h.
struct PlatformLimits {
  int maxUniformDwords;
  int maxVaryings;
  int maxTextureSlots;
  int maxColorTargets;
};

struct Platform {
  // For messages.
  std::string_view name;
  // As `#pragma only_renderers` and `exclude_renderers` spell it.
  std::string_view rendererName;
  // Defined as 1 in every program.
  std::span<const std::string_view> macros;
  DepthRange clipDepthRange;
  DepthRange depthBufferRange;
  PixelFormat depthFormat;
  TextureOrigin textureOrigin;
  // The width of `half` and `fixed`.
  int halfPrecisionBits;
  PlatformLimits limits;
  bool hasGeometryStage;
  bool hasTessellationStages;

  constexpr bool hasReversedZ() const { return depthBufferRange.nearValue > depthBufferRange.farValue; }
};

// Unity counts WebGL as a desktop platform. The UNITY_ macros are the graphics tier settings that the engine
// implements.
inline constexpr std::string_view kWebGl2Macros[] = {"SHADER_API_GLES3", "SHADER_API_DESKTOP", "SHADER_TARGET_GLSL",
                                                     "UNITY_PBS_USE_BRDF1", "UNITY_ENABLE_DETAIL_NORMALMAP"};

inline constexpr Platform kWebGl2{
    .name = "WebGL2",
    .rendererName = "gles3",
    .macros = kWebGl2Macros,
    .clipDepthRange = kGlClipDepthRange,
    .depthBufferRange = {0, 1},
    .depthFormat = PixelFormat::DepthStencil,
    .textureOrigin = TextureOrigin::BottomLeft,
    .halfPrecisionBits = 32,
    // The minimums that every WebGL2 implementation guarantees.
    .limits = {.maxUniformDwords = 4096, .maxVaryings = 60, .maxTextureSlots = 16, .maxColorTargets = 4},
    .hasGeometryStage = false,
    .hasTessellationStages = false,
};

constexpr bool isWithinEngineCapacity(const PlatformLimits& limits) {
  return limits.maxUniformDwords <= kMaxUniformDwords && limits.maxVaryings <= kMaxVaryings &&
         limits.maxTextureSlots <= kMaxTextureSlots && limits.maxColorTargets <= kMaxColorTargets;
}
static_assert(isWithinEngineCapacity(kWebGl2.limits));

}  // namespace fragscope
