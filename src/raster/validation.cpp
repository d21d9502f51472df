#include "raster/validation.h"

#include <algorithm>
#include <cmath>

#include "raster/memory.h"

namespace fragscope::raster {

bool hasValidIndices(const frame::Draw& draw) {
  const Mesh& mesh = *draw.mesh;
  return uint64_t{draw.firstIndex} + draw.indexCount <= mesh.indices.size() &&
         std::ranges::all_of(std::span(mesh.indices).subspan(draw.firstIndex, draw.indexCount),
                             [&](uint32_t index) { return index < mesh.vertexCount; });
}

bool hasValidStreams(const Mesh& mesh) {
  return std::ranges::all_of(mesh.streams, [&](const VertexStream& stream) {
    return stream.componentCount >= 0 && stream.componentCount <= 4 &&
           stream.values.size() >= uint64_t{mesh.vertexCount} * stream.componentCount;
  });
}

bool hasValidTextureBindings(const frame::Draw& draw, const frame::Frame& frame) {
  const std::vector<ir::TextureSlot>& slots = draw.program->textures;
  if (draw.textures.size() < slots.size() || draw.textures.size() > kMaxTextureSlots) return false;
  for (size_t slot = 0; slot < slots.size(); ++slot) {
    const auto& [texture, surface, sampler] = draw.textures[slot];
    if (slots[slot].dimension != (texture ? texture->dimension : TextureDimension::Texture2D)) return false;
    if (texture) continue;
    if (static_cast<size_t>(surface) >= frame.surfaces.size() || frame.surfaces[surface].sampleCount != 1) return false;
    if (surface == draw.target.depth || std::ranges::contains(draw.target.colors, surface)) return false;
  }
  return true;
}

bool isValidTexture(const Texture& texture) {
  const auto isValidLevel = [&](const Image& level) {
    const uint64_t texelCount = static_cast<uint64_t>(level.width) * level.height * level.layerCount;
    return level.format == texture.levels[0].format && std::min({level.width, level.height, level.layerCount}) >= 1 &&
           std::max(level.width, level.height) <= jit::kMaxSampledSize &&
           level.bytes.size() == texelCount * getBytesPerPixel(level.format) &&
           (texture.dimension != TextureDimension::Cube || (level.layerCount == 6 && level.width == level.height));
  };
  return !texture.levels.empty() && texture.levels.size() <= jit::kMaxMipLevelCount &&
         std::ranges::all_of(texture.levels, isValidLevel);
}

bool areSpansInsideTile(const jit::EdgeEquations& edges) {
  // The kernel's loop over rows runs at least once.
  if (edges.firstRow < 0 || edges.firstRow >= edges.endRow || edges.endRow > jit::kQuadsPerTileRow) return false;
  // The kernel takes the maximum of each bound and its limit, and keeps 22 bits of the result. NaN fails the test.
  constexpr float kMaxBound = 0x1p21F - 1;
  for (int lane = 0; lane < 4; ++lane) {
    if (!(std::abs(edges.span[lane]) + jit::kQuadsPerTileRow * std::abs(edges.spanStep[lane]) < kMaxBound))
      return false;
  }
  const float firstColumn = edges.spanLimit[0];
  const float endColumn = -edges.spanLimit[2];
  return firstColumn >= 0 && firstColumn < endColumn && endColumn <= jit::kQuadsPerTileRow;
}

bool isInsideBuffer(const jit::Interpolants* interpolants, std::span<const uint8_t> buffer) {
  const uintptr_t offset = reinterpret_cast<uintptr_t>(interpolants) - reinterpret_cast<uintptr_t>(buffer.data());
  return isVectorAligned(interpolants) && offset < buffer.size();
}

bool areQuadsValid(std::span<const jit::Quad> quads, int sampleCount, std::span<const uint8_t> interpolantsBuffer) {
  return std::ranges::all_of(quads, [&](const jit::Quad& quad) {
    return quad.byteOffset < jit::kPlaneBytes && quad.byteOffset % jit::kQuadBytes == 0 && quad.coverageMask != 0 &&
           quad.coverageMask >> 4 * sampleCount == 0 && isInsideBuffer(quad.interpolants, interpolantsBuffer);
  });
}

bool areVisibilityEntriesValid(std::span<const jit::Quad> quads, const jit::Workspace& workspace,
                               std::span<const uint8_t> interpolantsBuffer) {
  for (const jit::Quad& quad : quads) {
    for (int lane = 0; lane < 4; ++lane) {
      const jit::Interpolants* const entry = workspace.visibilityBuffer[quad.byteOffset / jit::kQuadBytes * 4 + lane];
      if ((quad.coverageMask >> lane & 1) && !isInsideBuffer(entry, interpolantsBuffer)) return false;
    }
  }
  return true;
}

}  // namespace fragscope::raster
