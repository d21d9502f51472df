// Recomputes a traced fragment's blend equation for display, from the blend factors that the kernel reported.
#pragma once

#include <algorithm>
#include <cassert>

#include "frame/frame.h"
#include "raster/observer.h"

namespace fragscope::inspect {

// Returns whether the first color target of `draw`, which must have one, stores 8-bit normalized values.
inline bool hasFixedPointTarget(const frame::Frame& frame, const frame::Draw& draw) {
  assert(!draw.target.colors.empty() && "only a draw with a color target blends");
  const PixelFormat format = frame.surfaces[draw.target.colors[0]].format;
  return format == PixelFormat::Rgba8 || format == PixelFormat::Srgb8;
}

// Returns the blend's source color: `output`, clamped to [0, 1] (NaN to 0) if the target is fixed-point.
inline std::array<float, 4> computeBlendSource(const frame::Frame& frame, const frame::Draw& draw,
                                               std::array<float, 4> output) {
  if (!hasFixedPointTarget(frame, draw)) return output;
  for (float& channel : output) channel = channel > 0 ? std::min(channel, 1.0F) : 0;
  return output;
}

// Applies the blend operation `op` to one channel. Min and Max ignore the factors.
inline float blendChannel(BlendOp op, float source, float sourceFactor, float destination, float destinationFactor) {
  switch (op) {
    case BlendOp::Add: return source * sourceFactor + destination * destinationFactor;
    case BlendOp::Sub: return source * sourceFactor - destination * destinationFactor;
    case BlendOp::RevSub: return destination * destinationFactor - source * sourceFactor;
    case BlendOp::Min: return std::min(source, destination);
    case BlendOp::Max: return std::max(source, destination);
  }
  return 0;
}

// Returns the blended RGBA of `fragment`, before the target clamps and quantizes it.
inline std::array<float, 4> computeBlendResult(const frame::Frame& frame, const frame::Draw& draw,
                                               const raster::Fragment& fragment) {
  std::array<float, 4> result = computeBlendSource(frame, draw, fragment.output);
  for (size_t channel = 0; channel < result.size(); ++channel) {
    result[channel] = blendChannel((channel == 3 ? draw.state.alphaBlend : draw.state.colorBlend).op, result[channel],
                                   fragment.sourceFactor[channel], fragment.colorBefore[channel],
                                   fragment.destinationFactor[channel]);
  }
  return result;
}

}  // namespace fragscope::inspect
