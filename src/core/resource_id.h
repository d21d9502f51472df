// Unique ids for files, meshes, textures and programs. Caches use them as keys, because addresses are reused.
#pragma once

#include <cstdint>

namespace fragscope {

// Returns an id that no earlier call returned. Not thread-safe.
inline uint32_t allocateResourceId() {
  static uint32_t lastId = 0;
  return ++lastId;
}

}  // namespace fragscope
