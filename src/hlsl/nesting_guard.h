// Bounds recursion whose depth the input controls.
#pragma once

#include "core/limits.h"
#include "ir/builder.h"

namespace fragscope::hlsl {

// Increments `depth` for its lifetime. Throws ir::LimitExceeded if `depth` exceeds `limit`.
class NestingGuard {
 public:
  explicit NestingGuard(int& depth, int limit = kMaxNesting, std::string_view description = "levels of nesting")
      : depth_(depth) {
    if (++depth_ > limit) throw ir::LimitExceeded{description, limit};
  }
  ~NestingGuard() { --depth_; }
  NestingGuard(const NestingGuard&) = delete;
  NestingGuard& operator=(const NestingGuard&) = delete;

 private:
  int& depth_;
};

}  // namespace fragscope::hlsl
