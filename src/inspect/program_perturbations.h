// IR rewrites that model driver tolerances for which the rasterizer has no setting. Each returns a modified copy.
#pragma once

#include <memory>

#include "ir/ir.h"

namespace fragscope::inspect {

// Returns whether the fragment shader computes frac(sin(x) * c), with c so large that the sine's error spans [0, 1).
bool hasSineHash(const ir::Program& program);

// Replaces each sine hash with 0 or the largest float below 1: all 0 for `seed` 0, all the maximum for `seed` 1, and a
// pseudo-random choice per instruction otherwise.
std::shared_ptr<const ir::Program> forceSineHashExtremes(const ir::Program& program, uint32_t seed);

// Returns whether the vertex shader contains a sine or cosine.
bool hasVertexSine(const ir::Program& program);
// Adds ±2^-11, the full tolerance, to each sine and cosine of the vertex shader. `seed` selects the signs.
std::shared_ptr<const ir::Program> perturbVertexSines(const ir::Program& program, uint32_t seed);

// Outputs `value` in each color channel that depends on a NaN, or on a texel sampled at a non-finite coordinate.
std::shared_ptr<const ir::Program> replaceUndefinedColors(const ir::Program& program, float value);

// Snaps each vertex to the subpixel grid before clipping, which magnifies the snapping error of a triangle that crosses
// the camera plane. `gridScale` is the number of subpixel steps per NDC unit in x and y.
std::shared_ptr<const ir::Program> snapVerticesBeforeClipping(const ir::Program& program,
                                                              std::array<float, 2> gridScale);

}  // namespace fragscope::inspect
