// The uniforms and textures that the pipeline supplies to shaders, in nested scopes: frame, camera, pass and draw.
#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "pipeline/builtin_uniforms.h"
#include "pipeline/commands.h"

namespace fragscope::pipeline {

inline constexpr Sampler kPointClamp{Filter::Point, Wrap::Clamp};
inline constexpr Sampler kBilinearClamp{Filter::Bilinear, Wrap::Clamp};

// A pass sets values in a child scope of its own, so nothing that it binds is visible to the passes after it.
class ShaderGlobals {
 public:
  explicit ShaderGlobals(const BuiltinUniforms& uniforms) : uniforms(uniforms) {}

  // Returns a scope that starts with a copy of `uniforms` and inherits the textures. This scope must outlive it.
  ShaderGlobals makeChild() const;

  // `name` must outlive this scope.
  void setTexture(std::string_view name, TextureBinding binding);
  // Searches this scope and then its ancestors. Returns null if none has `name`.
  const TextureBinding* findTexture(std::string_view name) const;

  BuiltinUniforms uniforms;

 private:
  const ShaderGlobals* parent_ = nullptr;
  std::vector<std::pair<std::string_view, TextureBinding>> textures_;
};

// Binds `surface`, or a black texture for kNoSurface, which is a render texture that nothing has drawn into yet.
TextureBinding makeSurfaceBinding(SurfaceId surface, Sampler sampler);

}  // namespace fragscope::pipeline
