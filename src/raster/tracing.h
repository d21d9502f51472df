// Converts the output of a tracing kernel to Observer calls.
#pragma once

#include <span>

#include "raster/geometry.h"
#include "raster/observer.h"

namespace fragscope::raster {

// Calls Observer::onFragment for each covered sample of `quads`. `traces` has one entry per sample per quad, and is not
// read for a culled triangle.
void reportFragments(const Triangle& triangle, std::span<const jit::Quad> quads, const jit::QuadTrace* traces,
                     int sampleCount, int tileX, int tileY, Observer& observer);

}  // namespace fragscope::raster
