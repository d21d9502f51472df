#include "raster/clip.h"

#include <cassert>
#include <cmath>
#include <cstring>

namespace fragscope::raster {
namespace {

// Half the size of the guard band, around the viewport's center. Two vertices are then less than 2^14 pixels apart, so
// edge gradients in 24.8 fixed point are below 2^22, and an edge function varies by less than 2 * 2^6 * 2^22 = 2^29
// within a tile.
constexpr float kGuardBandPixels = 8000;

struct ClipVertex {
  std::array<double, 4> position;
  // Barycentric coordinates in the unclipped triangle.
  std::array<double, 3> weights;
};

template <size_t Size>
std::array<double, Size> lerp(const std::array<double, Size>& from, const std::array<double, Size>& to, double t) {
  std::array<double, Size> result{};
  for (size_t i = 0; i < Size; ++i) result[i] = from[i] + (to[i] - from[i]) * t;
  return result;
}

struct ClipPolygon {
  std::array<ClipVertex, std::tuple_size_v<Clipper::Polygon>> vertices;
  size_t size = 0;

  void add(const ClipVertex& vertex) {
    if (size < vertices.size()) vertices[size++] = vertex;
  }

  // One Sutherland-Hodgman step: clips against position[axis] = limit * w, keeping the side that contains the origin.
  ClipPolygon clipAgainstPlane(int axis, double limit) const {
    const auto getSignedDistance = [&](const ClipVertex& vertex) {
      return vertex.position[3] - vertex.position[axis] / limit;
    };
    ClipPolygon clipped;
    for (size_t i = 0; i < size; ++i) {
      const ClipVertex& current = vertices[i];
      const ClipVertex& next = vertices[(i + 1) % size];
      const bool isInside = getSignedDistance(current) >= 0;
      if (isInside) clipped.add(current);
      if (isInside == (getSignedDistance(next) >= 0)) continue;
      // Always interpolates from the inside vertex, so that rounding does not depend on the edge's direction.
      const ClipVertex& inside = isInside ? current : next;
      const ClipVertex& outside = isInside ? next : current;
      const double t = getSignedDistance(inside) / (getSignedDistance(inside) - getSignedDistance(outside));
      ClipVertex intersection{lerp(inside.position, outside.position, t), lerp(inside.weights, outside.weights, t)};
      intersection.position[axis] = limit * intersection.position[3];
      clipped.add(intersection);
    }
    return clipped;
  }
};

float* getVaryings(const jit::Vertex* vertex) { return reinterpret_cast<float*>(const_cast<jit::Vertex*>(vertex + 1)); }

}  // namespace

Clipper::Clipper(const frame::Rect& viewport, int subpixelBits) : subpixelShift_(8 - subpixelBits) {
  assert(subpixelBits >= 4 && subpixelBits <= 8 && "unsupported subpixel precision");
  assert(viewport.width > 0 && viewport.height > 0 &&
         std::max(viewport.width, viewport.height) <= 2 * static_cast<int>(kGuardBandPixels) &&
         "the viewport must be inside the guard band");
  const auto subpixelsPerPixel = static_cast<float>(1 << subpixelBits);
  const float halfWidth = static_cast<float>(viewport.width) / 2;
  const float halfHeight = static_cast<float>(viewport.height) / 2;
  scale_ = wasm_f32x4_make(halfWidth * subpixelsPerPixel, halfHeight * subpixelsPerPixel, 0, 0);
  center_ = wasm_f32x4_make((static_cast<float>(viewport.x) + halfWidth) * subpixelsPerPixel,
                            (static_cast<float>(viewport.y) + halfHeight) * subpixelsPerPixel, 0, 0);
  // Adding 1.5 * 2^23 rounds to an integer in the low mantissa bits (see jit::kRoundingMagic).
  roundingMagic_ = wasm_f32x4_splat(0x1.8p23F);
  guardBand_ = {kGuardBandPixels / halfWidth, kGuardBandPixels / halfHeight};
}

uint32_t Clipper::computeOutcode(const jit::Vertex& vertex) const {
  const float w = vertex.clipPosition[3];
  if (!std::ranges::all_of(vertex.clipPosition, [](float value) { return std::isfinite(value); })) return kNotFinite;
  uint32_t outcode = 0;
  for (int axis = 0; axis < 3; ++axis) {
    outcode |= static_cast<uint32_t>(vertex.clipPosition[axis] > w) << axis |
               static_cast<uint32_t>(vertex.clipPosition[axis] < -w) << (axis + 3);
  }
  const bool inGuardBand =
      std::abs(vertex.clipPosition[0]) < guardBand_[0] * w && std::abs(vertex.clipPosition[1]) < guardBand_[1] * w;
  return inGuardBand ? outcode : outcode | kBeyondGuardBand;
}

size_t Clipper::clipTriangle(const std::array<const jit::Vertex*, 3>& triangle,
                             std::span<const ir::Interpolation> varyings, Arena& arena, Polygon& polygon) const {
  ClipPolygon clipped;
  for (int corner = 0; corner < 3; ++corner) {
    const auto [x, y, z, w] = triangle[corner]->clipPosition;
    clipped.add({{x, y, z, w}});
    clipped.vertices[corner].weights[corner] = 1;
  }
  const std::array<double, 3> limits{guardBand_[0], guardBand_[1], 1};
  for (int axis = 2; axis >= 0; --axis)
    clipped = clipped.clipAgainstPlane(axis, -limits[axis]).clipAgainstPlane(axis, limits[axis]);

  for (size_t i = 0; i < clipped.size; ++i) {
    const auto& [position, weights] = clipped.vertices[i];
    auto* const vertex = reinterpret_cast<jit::Vertex*>(arena.allocate(jit::getVertexBytes(varyings.size())));
    for (int axis = 0; axis < 4; ++axis) vertex->clipPosition[axis] = static_cast<float>(position[axis]);
    // Only rounding near w = 0 can leave a vertex outside the guard band. Such a triangle passes through the eye and is
    // seen edge-on, so it is dropped.
    const auto isInGuardBand = [&](int axis) {
      return std::abs(vertex->clipPosition[axis]) < 1.01F * guardBand_[axis] * vertex->clipPosition[3];
    };
    if (!isInGuardBand(0) || !isInGuardBand(1)) return 0;
    project(*vertex);
    for (size_t varying = 0; varying < varyings.size(); ++varying) {
      const auto getVarying = [&](int corner) -> double { return getVaryings(triangle[corner])[varying]; };
      const bool isFlat = varyings[varying] == ir::Interpolation::Flat;
      getVaryings(vertex)[varying] =
          static_cast<float>(isFlat ? getVarying(0)
                                    : getVarying(0) + (getVarying(1) - getVarying(0)) * weights[1] +
                                          (getVarying(2) - getVarying(0)) * weights[2]);
    }
    polygon[i] = vertex;
  }
  return clipped.size;
}

}  // namespace fragscope::raster
