// Registers the uniforms and textures that a program references, in the layout that the IR linker requires.
#pragma once

#include "ir/ir.h"

namespace fragscope::hlsl {

class ResourceTable {
 public:
  explicit ResourceTable(ir::Program& program) : program_(program) {}

  // Returns the offset of `uniform` in dwords, registering it on first use. `uniform.offset` is ignored.
  uint32_t getUniformOffset(ir::Uniform uniform);

  // Returns the compile-time handle that represents the texture or sampler `name` in variables and calls. 0 is null.
  uint32_t getHandle(const std::string& name);
  bool isValidHandle(uint32_t handle) const { return handle > 0 && handle < handleNames_.size(); }
  // Returns the texture slot of a pair of handles, registering it on first use. `sampler` is 0 for the texture's own.
  uint32_t getTextureSlot(uint32_t texture, TextureDimension dimension, uint32_t sampler);
  // Returns the offset in dwords of the uniform (1 / width, 1 / height, width, height) of the handle `texture`.
  uint32_t getTexelSizeOffset(uint32_t texture) {
    return getUniformOffset({.name = handleNames_[texture] + "_TexelSize", .columnCount = 4});
  }
  // Returns the offset in dwords of the uniform (layer count, mip level count) of the handle `texture`.
  uint32_t getLayersAndLevelsOffset(uint32_t texture) {
    return getUniformOffset({.name = handleNames_[texture] + "_LayersAndLevels", .columnCount = 2});
  }

 private:
  ir::Program& program_;
  std::vector<std::string> handleNames_{1};
};

}  // namespace fragscope::hlsl
