#include "algorithms/marching_cubes.h"

#include <wasm_simd128.h>

#include <algorithm>
#include <bit>
#include <cassert>

#include "core/limits.h"

namespace fragscope::algorithms {
namespace {

CellEdge getEdgeBetween(int first, int second) {
  assert(std::has_single_bit<unsigned>(first ^ second) && "the corners of an edge differ on one axis");
  return {static_cast<uint8_t>(first & second), static_cast<uint8_t>(std::countr_zero<unsigned>(first ^ second))};
}

// Returns the corners counterclockwise, as seen from outside the cell.
std::array<int, 4> getFaceCorners(int face) {
  const int axis = face / 2;
  const int base = (face % 2) << axis;
  int uStep = 1 << (axis + 1) % 3;
  int vStep = 1 << (axis + 2) % 3;
  if (base == 0) std::swap(uStep, vStep);
  return {base, base + uStep, base + uStep + vStep, base + vStep};
}

// The intersection of the surface with a face.
struct FaceSegment {
  CellEdge from;
  CellEdge to;
};

// Cuts off each run of inside corners around a face with one segment. The result depends only on the face, so the two
// cells that share it agree even in the ambiguous case, and the surface is watertight.
std::vector<FaceSegment> computeFaceSegments(int caseIndex) {
  std::vector<FaceSegment> segments;
  for (int face = 0; face < 6; ++face) {
    const auto getCorner = [corners = getFaceCorners(face)](int index) { return corners[index % 4]; };
    const auto isInside = [&](int index) { return (caseIndex >> getCorner(index) & 1) != 0; };
    for (int before = 0; before < 4; ++before) {
      if (isInside(before) || !isInside(before + 1)) continue;
      int last = before + 1;
      while (isInside(last + 1)) ++last;
      segments.push_back({getEdgeBetween(getCorner(before), getCorner(before + 1)),
                          getEdgeBetween(getCorner(last), getCorner(last + 1))});
    }
  }
  return segments;
}

// Two edges share a face if some axis is the direction of neither and both have the same coordinate on it.
bool haveCommonFace(CellEdge first, CellEdge second) {
  return ((first.corner ^ second.corner) | 1 << first.axis | 1 << second.axis) != 7;
}

// Triangulates `loop` as a fan with no diagonal in a cell face, where the adjacent cell could duplicate it.
void appendTriangleFan(std::vector<CellEdge> loop, std::vector<CellEdge>& triangles) {
  assert(loop.size() >= 3 && "a loop crosses at least three edges");
  const auto isInFaceWithApex = [&](CellEdge edge) { return haveCommonFace(loop.front(), edge); };
  while (std::any_of(loop.begin() + 2, loop.end() - 1, isInFaceWithApex)) std::ranges::rotate(loop, loop.begin() + 1);
  for (size_t index = 2; index < loop.size(); ++index)
    triangles.insert(triangles.end(), {loop[0], loop[index - 1], loop[index]});
}

// Joins the face segments into closed loops and triangulates each.
std::vector<CellEdge> triangulateCase(int caseIndex) {
  std::vector<FaceSegment> segments = computeFaceSegments(caseIndex);
  std::vector<CellEdge> triangles;
  while (!segments.empty()) {
    std::vector<CellEdge> loop;
    for (auto next = segments.begin(); next != segments.end();) {
      loop.push_back(next->to);
      segments.erase(next);
      next = std::ranges::find(segments, loop.back(), &FaceSegment::from);
    }
    appendTriangleFan(std::move(loop), triangles);
  }
  return triangles;
}

// A case's triangles in 16 bytes. Each edge is encoded as corner * 3 + axis.
struct PackedCase {
  uint8_t indexCount = 0;
  std::array<uint8_t, 15> edges{};
};

const std::array<PackedCase, 256>& getPackedCases() {
  static const auto table = [] {
    std::array<PackedCase, 256> cases;
    for (int index = 0; index < 256; ++index) {
      assert(getCaseTriangles(index).size() <= cases[index].edges.size() && "a case has at most five triangles");
      for (const auto [corner, axis] : getCaseTriangles(index))
        cases[index].edges[cases[index].indexCount++] = corner * 3 + axis;
    }
    return cases;
  }();
  return table;
}

// Returns a 16-bit mask of the `values` that are greater than `level`.
uint64_t computeInsideMask(const float* values, v128_t level) {
  const auto compareGreater = [&](int first) { return wasm_f32x4_gt(wasm_v128_load(values + first), level); };
  return wasm_i8x16_bitmask(wasm_i8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(compareGreater(0), compareGreater(4)),
                                                    wasm_i16x8_narrow_i32x4(compareGreater(8), compareGreater(12))));
}

// Extracts one slice at a time. Inside flags are packed one bit per sample, so 64 empty cells are skipped at once.
class IsosurfaceExtractor {
 public:
  explicit IsosurfaceExtractor(const Volume& volume)
      : volume_(volume),
        size_(volume.size),
        wordsPerRow_(size_.x / 64 + 2),
        insideBits_(static_cast<size_t>(wordsPerRow_) * size_.y * size_.z),
        edgeVertices_(size_t{2} * 3 * size_.x * size_.y) {}

  Isosurface extract() {
    assert(volume_.values.size() == static_cast<size_t>(size_.x) * size_.y * size_.z &&
           "there must be one sample for each voxel");
    for (int row = 0; row < size_.y * size_.z; ++row) classifyRow(row);
    allocateOutput();
    for (int z = 0; z < size_.z; ++z) {
      addVertices<0>(z);
      addVertices<1>(z);
      addVertices<2>(z);
      if (z > 0) addTriangles(z - 1);
    }
    assert(vertexCount_ == surface_.positions.size() && "allocateOutput counts exactly the edges that get a vertex");
    surface_.indices.resize(indexCount_);
    return std::move(surface_);
  }

 private:
  void classifyRow(int row) {
    const float* values = &volume_.values[static_cast<size_t>(row) * size_.x];
    uint64_t* words = &insideBits_[row * wordsPerRow_];
    const v128_t level = wasm_f32x4_splat(volume_.level);
    int x = 0;
    for (; x + 16 <= size_.x; x += 16) words[x >> 6] |= computeInsideMask(values + x, level) << (x & 63);
    for (; x < size_.x; ++x) words[x >> 6] |= uint64_t{values[x] > volume_.level} << (x & 63);
  }

  // Returns the inside bits of `corner` for the 64 cells from `first`, whose x must be a multiple of 64.
  [[gnu::always_inline]] uint64_t getInsideBits(Voxel first, int corner) const {
    const Voxel row = first + getCornerOffset(corner);
    const uint64_t* word = &insideBits_[(row.z * size_.y + row.y) * wordsPerRow_ + (first.x >> 6)];
    return corner % 2 == 0 ? word[0] : word[0] >> 1 | word[1] << 63;
  }

  // Calls `visit(first, mask)` for each 64 samples of slice `z`. `mask` selects those whose `corner` is in bounds.
  [[gnu::always_inline]] void forEachBitmaskWord(int z, int corner, const auto& visit) const {
    const Voxel end = size_ - getCornerOffset(corner);
    for (int y = 0; z < end.z && y < end.y; ++y) {
      for (int x = 0; x < end.x; x += 64) visit(Voxel(x, y, z), UINT64_MAX >> std::max(x + 64 - end.x, 0));
    }
  }

  void allocateOutput() {
    size_t crossingCount = 0;
    for (int z = 0; z < size_.z; ++z) {
      for (const int corner : {1, 2, 4}) {
        forEachBitmaskWord(z, corner, [&](Voxel first, uint64_t mask) {
          crossingCount += std::popcount((getInsideBits(first, 0) ^ getInsideBits(first, corner)) & mask);
        });
      }
    }
    if (crossingCount > kMaxVertices)
      throw InputError(kTooManyMeshVertices, {std::to_string(crossingCount), std::to_string(kMaxVertices)});
    surface_.positions.resize(crossingCount);
    surface_.normals.resize(crossingCount);
    // A closed triangle mesh has about two triangles per vertex (Euler's formula).
    surface_.indices.resize(6 * crossingCount + kMaxIndicesPerWord);
  }

  // Returns an edge's index in edgeVertices_, a ring buffer of two slices.
  int getEdgeSlot(Voxel voxel, int axis) const {
    return (((voxel.z & 1) * size_.y + voxel.y) * size_.x + voxel.x) * 3 + axis;
  }

  // Adds a vertex on each edge whose endpoints straddle the level, by linear interpolation.
  template <int Axis>
  void addVertices(int z) {
    const Voxel axisOffset = getCornerOffset(1 << Axis);
    forEachBitmaskWord(z, 1 << Axis, [&](Voxel first, uint64_t mask) {
      for (uint64_t bits = (getInsideBits(first, 0) ^ getInsideBits(first, 1 << Axis)) & mask; bits != 0;
           bits &= bits - 1) {
        const Voxel voxel(first.x + std::countr_zero(bits), first.y, z);
        // Solves a + t(b - a) = level. Exactly one of a and b is above the level, so b - a is nonzero.
        const float t = (volume_.level - volume_.getSample(voxel)) /
                        (volume_.getSample(voxel + axisOffset) - volume_.getSample(voxel));
        glm::vec3 position = voxel;
        position[Axis] += t;
        surface_.positions[vertexCount_] = position;
        // The outward normal is the negated gradient: -((1 - t) g(a) + t g(b)).
        surface_.normals[vertexCount_] =
            volume_.computeGradient(voxel) * (t - 1) - volume_.computeGradient(voxel + axisOffset) * t;
        edgeVertices_[getEdgeSlot(voxel, Axis)] = vertexCount_++;
      }
    });
  }

  void addTriangles(int z) {
    const std::array<PackedCase, 256>& cases = getPackedCases();
    std::array<int, 24> slots;
    for (int edge = 0; edge < 24; ++edge)
      slots[edge] = getEdgeSlot(Voxel(0, 0, z) + getCornerOffset(edge / 3), edge % 3);
    forEachBitmaskWord(z, 7, [&](Voxel first, uint64_t mask) {
      std::array<uint64_t, 8> corners;
      uint64_t crossed = 0;
      for (int corner = 0; corner < 8; ++corner) {
        corners[corner] = getInsideBits(first, corner);
        crossed |= corners[corner] ^ corners[0];
      }
      std::vector<uint32_t>& indices = surface_.indices;
      if (indexCount_ + kMaxIndicesPerWord > indices.size())
        indices.resize(indices.size() * 5 / 4 + kMaxIndicesPerWord);
      uint32_t* next = &indices[indexCount_];
      for (crossed &= mask; crossed != 0; crossed &= crossed - 1) {
        const int x = std::countr_zero(crossed);
        uint64_t caseIndex = 0;
        for (int corner = 0; corner < 8; ++corner) caseIndex |= (corners[corner] >> x & 1) << corner;
        const uint32_t* vertices = &edgeVertices_[getEdgeSlot({first.x + x, first.y, 0}, 0)];
        const auto& [indexCount, edges] = cases[caseIndex];
        for (const uint8_t *edge = edges.data(), *end = edge + indexCount; edge != end; edge += 3) {
          for (int corner = 0; corner < 3; ++corner) *next++ = vertices[slots[edge[corner]]];
        }
      }
      indexCount_ = next - indices.data();
      assert(indexCount_ <= indices.size() && "64 cells add at most kMaxIndicesPerWord indices");
    });
  }

  static constexpr size_t kMaxIndicesPerWord = 64 * 15;

  const Volume& volume_;
  const Voxel size_;
  // Includes one padding word, so that getInsideBits can read one sample ahead.
  const int wordsPerRow_;
  std::vector<uint64_t> insideBits_;
  std::vector<uint32_t> edgeVertices_;
  Isosurface surface_;
  uint32_t vertexCount_ = 0;
  size_t indexCount_ = 0;
};

}  // namespace

const std::vector<CellEdge>& getCaseTriangles(int caseIndex) {
  static const auto table = [] {
    std::array<std::vector<CellEdge>, 256> cases;
    for (int index = 0; index < 256; ++index) cases[index] = triangulateCase(index);
    return cases;
  }();
  assert(caseIndex >= 0 && caseIndex < 256 && "a case index has one bit for each corner");
  return table[caseIndex];
}

Isosurface extractIsosurface(const Volume& volume) { return IsosurfaceExtractor(volume).extract(); }

Isosurface extractNormalizedIsosurface(const Volume& volume) {
  Isosurface surface = extractIsosurface(volume);
  const glm::mat4 toUnitBox = volume.getUnitBoxTransform();
  const glm::vec3 scale(toUnitBox[0].x, toUnitBox[1].y, toUnitBox[2].z);
  const glm::vec3 offset = toUnitBox[3];
  const glm::vec3 inverseSpacing = 1.0 / volume.spacing;
  for (glm::vec3& position : surface.positions) position = position * scale + offset;
  for (glm::vec3& normal : surface.normals) {
    normal *= inverseSpacing;
    if (const float length = glm::length(normal); length > 0) normal *= 1 / length;
  }
  return surface;
}

}  // namespace fragscope::algorithms
