// An integer hash for deterministic pseudo-random choices.
#pragma once

#include <cstdint>

namespace fragscope::inspect {

// Returns a 32-bit hash of the pair (`hash`, `value`).
inline uint32_t hashCombine(uint32_t hash, uint32_t value) {
  hash = (hash * 0x9E3779B1U ^ value) * 0x9E3779B1U + 1;
  hash = (hash ^ (hash >> 15)) * 0x85EBCA6BU;
  return hash ^ (hash >> 13);
}

}  // namespace fragscope::inspect
