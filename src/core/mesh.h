// Triangle lists as both back ends receive them. Front faces are clockwise, as in Unity.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/resource_id.h"

namespace fragscope {

// TEXCOORDn is TexCoord0 + n.
enum class Attribute : uint8_t { Position, Normal, Tangent, Color, TexCoord0 };
inline constexpr int kAttributeCount = 12;

// Returns the value that a shader reads for a component that the mesh does not have.
constexpr float getDefaultComponent(Attribute attribute, int component) {
  return attribute == Attribute::Color || component == 3 ? 1.0F : 0.0F;
}

struct VertexStream {
  // 1 to 4 floats for each vertex; 0 when the mesh lacks the attribute.
  int componentCount = 0;
  std::vector<float> values;
};

// Immutable once shared: back ends cache their copies by id.
struct Mesh {
  uint32_t id = allocateResourceId();
  uint32_t vertexCount = 0;
  std::array<VertexStream, kAttributeCount> streams;
  // Three for each triangle, all below vertexCount.
  std::vector<uint32_t> indices;

  VertexStream& getStream(Attribute attribute) { return streams[static_cast<size_t>(attribute)]; }
  const VertexStream& getStream(Attribute attribute) const { return streams[static_cast<size_t>(attribute)]; }
};

}  // namespace fragscope
