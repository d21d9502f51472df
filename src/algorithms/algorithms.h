// Textbook graphics algorithms. Each reads its inputs and records a trace; docs/algorithms.md lists inputs and results.
#pragma once

#include "algorithms/geometry.h"
#include "algorithms/inputs.h"
#include "algorithms/trace.h"

namespace fragscope::algorithms {

// Runs the algorithm with lesson id `id` and returns a trace of at least one step. Throws InputError on invalid input.
Trace runAlgorithm(std::string_view id, const Inputs& inputs);

using Algorithm = void(const Inputs& inputs, Trace& trace);

// lines.cpp
Algorithm traceDdaLine, traceMidpointLine, traceBresenhamLine, traceMidpointCircle, traceLineStyles;
// Returns the pixels of Bresenham's line in order, including both endpoints.
std::vector<Pixel> rasterizeLine(Pixel from, Pixel to);

// coverage.cpp
Algorithm traceAntiAliasing, traceEdgeFunctions;

// filling.cpp
Algorithm traceScanlineFill, traceParityTest, traceSeedFill;

// line_clipping.cpp
Algorithm traceCohenSutherland, traceMidpointClipping;
// Clips with Cohen-Sutherland. Returns the two endpoints of the visible segment, or an empty list.
Polygon clipLine(Point from, Point to, const Box& window);
// Adds the clip window's marks to `trace`.
void drawWindow(const Box& window, Trace& trace);

// polygon_clipping.cpp
Algorithm traceSutherlandHodgman, traceWeilerAtherton;
// Clips with Sutherland-Hodgman. Returns an empty polygon if all of it is outside `window`.
Polygon clipPolygon(Polygon polygon, const Box& window);

// text_clipping.cpp
Algorithm traceTextClipping;

// transforms.cpp
Algorithm traceTransforms2d, traceTransforms3d, traceWindowToViewport, traceParallelProjections, traceVanishingPoints;

// splines.cpp
Algorithm traceHermiteCurve, traceCardinalSpline, traceKochanekBartels, traceBezierCurve, traceBSpline, traceNurbs,
    traceContinuity, traceBezierPatch;

// isosurfaces.cpp
Algorithm traceCuberille, traceMarchingCubes, traceDividingCubes;

// images.cpp
Algorithm traceColorModels, traceImageMemory;

}  // namespace fragscope::algorithms
