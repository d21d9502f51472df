// Uninitialized, SIMD-aligned memory that is reused across frames.
#pragma once

#include <wasm_simd128.h>

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <memory>
#include <vector>

namespace fragscope::raster {

// Returns whether `pointer` is aligned to a 16-byte vector.
inline bool isVectorAligned(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer) % sizeof(v128_t) == 0; }

// A growable allocation, aligned to a cache line.
class Buffer {
 public:
  // Returns at least `bytes` of memory. Growing discards the contents.
  uint8_t* reserve(size_t bytes) {
    if (bytes > size_) {
      lines_.reset();
      size_ = 0;
      lines_ = std::make_unique_for_overwrite<CacheLine[]>((bytes + sizeof(CacheLine) - 1) / sizeof(CacheLine));
      size_ = bytes;
    }
    return data();
  }
  uint8_t* data() const { return reinterpret_cast<uint8_t*>(lines_.get()); }
  size_t size() const { return size_; }

 private:
  struct alignas(64) CacheLine {
    v128_t vectors[4];
  };
  std::unique_ptr<CacheLine[]> lines_;
  size_t size_ = 0;
};

// A bump allocator.
class Arena {
 public:
  // Returns `bytes` of 16-byte-aligned memory, valid until `reset`.
  uint8_t* allocate(size_t bytes) {
    bytes = (bytes + 15) & ~size_t{15};
    totalBytes_ += bytes;
    if (activeBlockCount_ == 0 || usedBytes_ + bytes > blocks_[activeBlockCount_ - 1].size()) {
      if (activeBlockCount_ == blocks_.size()) blocks_.emplace_back();
      blocks_[activeBlockCount_++].reserve(std::max(bytes, kBlockBytes));
      usedBytes_ = 0;
    }
    usedBytes_ += bytes;
    assert(usedBytes_ <= blocks_[activeBlockCount_ - 1].size() && "the allocation must fit its block");
    return blocks_[activeBlockCount_ - 1].data() + usedBytes_ - bytes;
  }
  // Returns the number of bytes allocated since the last `reset`.
  size_t totalBytes() const { return totalBytes_; }
  // Invalidates all allocations, and retains the blocks for reuse.
  void reset() { activeBlockCount_ = totalBytes_ = 0; }

 private:
  static constexpr size_t kBlockBytes = 256 << 10;
  std::vector<Buffer> blocks_;
  size_t activeBlockCount_ = 0;
  size_t usedBytes_ = 0;
  size_t totalBytes_ = 0;
};

}  // namespace fragscope::raster
