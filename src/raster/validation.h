// Predicates for assertions on the memory that kernels access. Generated code has no bounds checks and is invisible to
// AddressSanitizer, so these preconditions are checked before each call instead.
#pragma once

#include <span>

#include "frame/frame.h"
#include "jit/abi.h"

namespace fragscope::raster {

// Returns whether the index range of `draw` is inside its mesh's index buffer, and every index is below `vertexCount`.
bool hasValidIndices(const frame::Draw& draw);

// Returns whether each attribute stream of `mesh` has 0 to 4 components and holds `vertexCount` vertices.
bool hasValidStreams(const Mesh& mesh);

// Returns whether each texture slot of the program of `draw` is bound to a texture of its dimension, or, if that is 2D,
// to a single-sample surface of `frame` that is not an attachment of the draw.
bool hasValidTextureBindings(const frame::Draw& draw, const frame::Frame& frame);

// Returns whether the levels of `texture` fit a jit::TextureView, share one format, and have the size of their data.
bool isValidTexture(const Texture& texture);

// Returns whether the coverage kernel visits only quads of the tile when it scans `edges`.
bool areSpansInsideTile(const jit::EdgeEquations& edges);

// Returns whether `interpolants` is an aligned record that starts inside `buffer`.
bool isInsideBuffer(const jit::Interpolants* interpolants, std::span<const uint8_t> buffer);

// Returns whether each of `quads` is inside the tile, covers at least one sample and none beyond `sampleCount`, and
// points into `interpolantsBuffer`.
bool areQuadsValid(std::span<const jit::Quad> quads, int sampleCount, std::span<const uint8_t> interpolantsBuffer);

// Returns whether the visibility buffer entry of each covered lane of `quads` points into `interpolantsBuffer`.
bool areVisibilityEntriesValid(std::span<const jit::Quad> quads, const jit::Workspace& workspace,
                               std::span<const uint8_t> interpolantsBuffer);

}  // namespace fragscope::raster
