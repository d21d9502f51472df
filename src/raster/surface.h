// A surface in the tiled layout of jit/abi.h, with fast clears: a clear only flags the tiles, and a tile is filled when
// it is first drawn into, which also loads it into the cache.
#pragma once

#include <array>
#include <vector>

#include "frame/frame.h"
#include "jit/abi.h"
#include "raster/memory.h"

namespace fragscope::raster {

// Returns the number of tiles that span `pixels`.
constexpr int getTileCount(int pixels) { return (pixels + jit::kTileSize - 1) / jit::kTileSize; }

class TiledSurface {
 public:
  // Sets the size and format, and clears the surface to zero.
  void reset(const frame::Surface& descriptor);
  const frame::Surface& descriptor() const { return descriptor_; }
  // Returns a value that changes whenever the contents may have.
  uint32_t version() const { return version_; }
  // Updates `version`. Call after writing through acquireTile.
  void markChanged() { version_ = allocateResourceId(); }

  // Fast-clears the surface. `roundingBias` is in ULPs of the format.
  void clear(const frame::Clear& clear, float roundingBias);
  // Copies `source`, which must have the same size and format. Resolves multisampled color if this surface has one
  // sample; depth takes sample 0.
  void copyFrom(TiledSurface& source, float roundingBias);

  // Returns the memory of tile `index`, after filling it if it is fast-cleared. Thread-safe for distinct tiles.
  uint8_t* acquireTile(size_t index);
  // Returns whether tile `index` has been cleared but not filled.
  bool isFastCleared(size_t index) const { return fastCleared_[index] != 0; }
  // Returns the clear depth if tile `index` is still fast-cleared, otherwise nullopt.
  std::optional<uint32_t> getFastClearDepth(size_t index) const {
    return isFastCleared(index) ? std::optional(clearPixel_[0] & kMaxDepthValue) : std::nullopt;
  }

  // Writes row `y` of sample 0 in Image's pixel format. `pixels` must be padded to a multiple of four pixels.
  void readRow(int y, uint8_t* pixels) const;
  // Writes all rows of sample 0 to `bytes`, without padding; top row first if `topDown`.
  void read(bool topDown, uint8_t* bytes) const;
  // Copies `image`, which must have the surface's size and format, to every sample.
  void write(const Image& image);

 private:
  size_t getPlaneBytes() const { return jit::kPlaneBytes / 4 * getBytesPerPixel(descriptor_.format); }
  size_t getTileBytes() const { return getPlaneBytes() * descriptor_.sampleCount; }

  frame::Surface descriptor_;
  uint32_t version_ = 0;
  Buffer memory_;
  // For each tile, whether its contents are `clearPixel_` and its memory is stale.
  std::vector<uint8_t> fastCleared_;
  // Four floats, or one 4-byte pixel repeated four times.
  std::array<uint32_t, 4> clearPixel_{};
};

}  // namespace fragscope::raster
