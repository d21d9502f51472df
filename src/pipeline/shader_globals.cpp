#include "pipeline/shader_globals.h"

#include "scene/sample_textures.h"

namespace fragscope::pipeline {

ShaderGlobals ShaderGlobals::makeChild() const {
  ShaderGlobals child(uniforms);
  child.parent_ = this;
  return child;
}

void ShaderGlobals::setTexture(std::string_view name, TextureBinding binding) {
  std::erase_if(textures_, [&](const auto& entry) { return entry.first == name; });
  textures_.emplace_back(name, std::move(binding));
}

const TextureBinding* ShaderGlobals::findTexture(std::string_view name) const {
  for (const auto& [textureName, binding] : textures_) {
    if (textureName == name) return &binding;
  }
  return parent_ != nullptr ? parent_->findTexture(name) : nullptr;
}

TextureBinding makeSurfaceBinding(SurfaceId surface, Sampler sampler) {
  return {surface == kNoSurface ? scene::getDefaultTexture("black", TextureDimension::Texture2D, false) : nullptr,
          surface, sampler};
}

}  // namespace fragscope::pipeline
