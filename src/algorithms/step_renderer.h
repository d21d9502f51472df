// Converts one step of a trace to a frame that either back end can execute.
#pragma once

#include "algorithms/geometry.h"
#include "algorithms/trace.h"
#include "frame/frame.h"

namespace fragscope::algorithms {

// Pixels draws grid lines between pixels; Units draws them at integer coordinates.
enum class Grid : uint8_t { None, Pixels, Units };

struct Viewport {
  // The visible region of the plane.
  Box bounds;
  Pixel size;
  // Image pixels per CSS pixel.
  double pixelRatio = 1;
  Grid grid = Grid::None;
};

inline bool isVisibleAtStep(const Mark& mark, int step) { return mark.firstStep <= step && step <= mark.lastStep; }

// Returns a frame that draws the marks visible at `step`. The caller draws labels, since it has the fonts.
frame::Frame buildStepFrame(const Trace& trace, int step, const Viewport& viewport);

}  // namespace fragscope::algorithms
