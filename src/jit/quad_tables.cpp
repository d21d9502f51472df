#include "jit/quad_tables.h"

#include "jit/abi.h"

namespace fragscope::jit {
namespace {

struct alignas(16) Tables {
  std::array<std::array<float, 4>, kQuadsPerTileRow> columns{};
  std::array<std::array<float, 4>, kQuadsPerTileRow> rows{};
  std::array<std::array<int32_t, 4>, 16> masks{};

  constexpr Tables() {
    for (int lane = 0; lane < 4; ++lane) {
      for (int quad = 0; quad < kQuadsPerTileRow; ++quad) {
        columns[quad][lane] = static_cast<float>(2 * quad + (lane & 1));
        rows[quad][lane] = static_cast<float>(2 * quad + (lane >> 1));
      }
      for (int bits = 0; bits < 16; ++bits) masks[bits][lane] = -(bits >> lane & 1);
    }
  }
};

constexpr Tables kTables;

}  // namespace

Float4 loadPixelX(Scalar columnBytes) { return Float4(loadVector(columnBytes, toAddress(&kTables.columns))); }
Float4 loadPixelY(Scalar rowBytes) { return Float4(loadVector(rowBytes, toAddress(&kTables.rows))); }
// A table entry is 16 bytes (<< 4).
Int4 expandBitmask(Scalar bits) { return loadVector(bits << 4, toAddress(&kTables.masks)); }

}  // namespace fragscope::jit
