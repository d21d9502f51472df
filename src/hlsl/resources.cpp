#include "hlsl/resources.h"

#include <algorithm>
#include <cassert>

#include "ir/builder.h"

namespace fragscope::hlsl {
namespace {

// Resources are counted before dead code elimination, so this is far above the limits of a linked program.
constexpr int kMaxReferencedResources = kMaxUniformDwords;

// Returns the index of the first element of `items` that satisfies `matches`, appending `item` if none does.
template <typename Item, typename Predicate>
uint32_t findOrAdd(std::vector<Item>& items, const Item& item, std::string_view description, Predicate matches) {
  const size_t index = std::ranges::find_if(items, matches) - items.begin();
  if (index == kMaxReferencedResources) throw ir::LimitExceeded{description, kMaxReferencedResources};
  if (index == items.size()) items.push_back(item);
  return index;
}

}  // namespace

uint32_t ResourceTable::getUniformOffset(ir::Uniform uniform) {
  std::vector<ir::Uniform>& uniforms = program_.uniforms;
  uniform.offset =
      uniforms.empty() ? 0 : uniforms.back().offset + 4 * uniforms.back().rowCount * uniforms.back().elementCount;
  const uint32_t index = findOrAdd(uniforms, uniform, "uniforms", [&](const ir::Uniform& other) {
    return other.name == uniform.name && other.rowCount == uniform.rowCount &&
           other.columnCount == uniform.columnCount && other.elementCount == uniform.elementCount;
  });
  return uniforms[index].offset;
}

uint32_t ResourceTable::getHandle(const std::string& name) {
  return findOrAdd(handleNames_, name, "textures and samplers",
                   [&](const std::string& other) { return other == name; });
}

uint32_t ResourceTable::getTextureSlot(uint32_t texture, TextureDimension dimension, uint32_t sampler) {
  assert(texture < handleNames_.size() && sampler < handleNames_.size() && "each handle is 0 or comes from getHandle");
  ir::TextureSlot slot{handleNames_[texture], dimension, handleNames_[sampler]};
  if (slot.sampler == "sampler" + slot.name) slot.sampler.clear();
  return findOrAdd(program_.textures, slot, "textures and samplers", [&](const ir::TextureSlot& other) {
    return other.name == slot.name && other.dimension == dimension && other.sampler == slot.sampler;
  });
}

}  // namespace fragscope::hlsl
