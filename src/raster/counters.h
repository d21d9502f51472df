// Counters of the paths that a frame took, for tests. They are incremented at most once per triangle per tile.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace fragscope::raster {

// docs/rasterizer.md gives the conditions for each. The comments give what is counted.
enum class FastPath : uint8_t {
  // Tiles that were still fast-cleared when a batch drew into them.
  FastClear,
  // Runs of triangles of one draw item and face in one tile.
  EarlyDepthStencil,
  EarlyRejection,
  DepthOnly,
  // Triangles in one tile.
  HiZReject,
  HiZAccept,
  FullTile,
  // Resolves of the visibility buffer.
  VisibilityBuffer,
  // Fragment kernel calls.
  QuadMerging,
  LoopFission
};
inline constexpr auto kFastPathNames = std::to_array<std::string_view>(
    {"fast clear", "early depth-stencil", "early rejection", "depth-only", "hierarchical Z reject",
     "hierarchical Z accept", "full tile", "visibility buffer", "quad merging", "loop fission"});
static_assert(kFastPathNames.size() == static_cast<size_t>(FastPath::LoopFission) + 1);

struct Counters {
  // Indexed by FastPath.
  std::array<uint32_t, kFastPathNames.size()> fastPathCounts{};
  // Tiles rendered by threads other than the caller's.
  uint32_t workerTileCount = 0;

  void increment(FastPath path) { ++fastPathCounts[static_cast<size_t>(path)]; }

  Counters& operator+=(const Counters& other) {
    for (size_t path = 0; path < fastPathCounts.size(); ++path) fastPathCounts[path] += other.fastPathCounts[path];
    workerTileCount += other.workerTileCount;
    return *this;
  }
};

}  // namespace fragscope::raster
