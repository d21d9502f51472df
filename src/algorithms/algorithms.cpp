#include "algorithms/algorithms.h"

#include <algorithm>

namespace fragscope::algorithms {
namespace {

struct AlgorithmEntry {
  std::string_view id;
  Algorithm* run;
};

constexpr AlgorithmEntry kAlgorithms[] = {{"dda-line", traceDdaLine},
                                          {"midpoint-line", traceMidpointLine},
                                          {"bresenham-line", traceBresenhamLine},
                                          {"midpoint-circle", traceMidpointCircle},
                                          {"line-styles", traceLineStyles},
                                          {"anti-aliasing", traceAntiAliasing},
                                          {"edge-functions", traceEdgeFunctions},
                                          {"scanline-fill", traceScanlineFill},
                                          {"parity-test", traceParityTest},
                                          {"seed-fill", traceSeedFill},
                                          {"cohen-sutherland", traceCohenSutherland},
                                          {"midpoint-clipping", traceMidpointClipping},
                                          {"sutherland-hodgman", traceSutherlandHodgman},
                                          {"weiler-atherton", traceWeilerAtherton},
                                          {"text-clipping", traceTextClipping},
                                          {"transforms-2d", traceTransforms2d},
                                          {"transforms-3d", traceTransforms3d},
                                          {"window-to-viewport", traceWindowToViewport},
                                          {"parallel-projections", traceParallelProjections},
                                          {"vanishing-points", traceVanishingPoints},
                                          {"hermite-curve", traceHermiteCurve},
                                          {"cardinal-spline", traceCardinalSpline},
                                          {"kochanek-bartels", traceKochanekBartels},
                                          {"bezier-curve", traceBezierCurve},
                                          {"b-spline", traceBSpline},
                                          {"nurbs", traceNurbs},
                                          {"continuity", traceContinuity},
                                          {"bezier-patch", traceBezierPatch},
                                          {"cuberille", traceCuberille},
                                          {"marching-cubes", traceMarchingCubes},
                                          {"dividing-cubes", traceDividingCubes},
                                          {"color-models", traceColorModels},
                                          {"image-memory", traceImageMemory}};

}  // namespace

Trace runAlgorithm(std::string_view id, const Inputs& inputs) {
  const AlgorithmEntry* entry = std::ranges::find(kAlgorithms, id, &AlgorithmEntry::id);
  if (entry == std::end(kAlgorithms)) throw InputError(kUnknownAlgorithm, {id});
  Trace trace;
  entry->run(inputs, trace);
  inputs.rejectUnknownInputs();
  trace.beginStep("done");
  return trace;
}

}  // namespace fragscope::algorithms
