// Finds the main camera's image effects in a command list, from the data flow between its surfaces.
#pragma once

#include <vector>

#include "inspect/frame_slice.h"

namespace fragscope::inspect {

// Consecutive image effects: those before the transparent queues, or those at the end of the frame.
struct EffectChain {
  // The camera's color before the first effect, and the image after the last.
  SurfaceVersion input;
  SurfaceVersion output;
  // The indices of the draws on which the output depends, ascending.
  std::vector<size_t> draws;
  // False if the effects overwrite the image without sampling it.
  bool readsInput = true;
};

// Returns the chains in command order. The conversion of an HDR image to 8 bits is also a chain, or part of one.
std::vector<EffectChain> findEffectChains(const frame::Frame& frame);

}  // namespace fragscope::inspect
