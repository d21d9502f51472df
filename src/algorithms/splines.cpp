// Spline curves and a Bézier patch. Each is a weighted sum of control points; only the basis functions differ.
#include <algorithm>
#include <cassert>
#include <functional>

#include "algorithms/algorithms.h"

namespace fragscope::algorithms {
namespace {

// One weight for each control point.
using Weights = std::vector<double>;

struct Curve {
  Polygon controlPoints;
  std::function<Weights(double)> basis;
  double start = 0;
  double end = 1;
  // Optionally draws the construction of the point at `t`.
  std::function<void(double t, const Weights& weights)> drawConstruction;

  double getParameter(double fraction) const { return std::lerp(start, end, fraction); }
  Point combineControlPoints(const Weights& weights) const {
    assert(weights.size() == controlPoints.size() && "there must be one weight for each control point");
    Point sum(0);
    for (size_t index = 0; index < controlPoints.size(); ++index) sum += weights[index] * controlPoints[index];
    return sum;
  }
};

// The plot of the basis functions, below the curve: the parameter in x, and weights from 0 to 1 in y.
constexpr Box kPlotBounds{{1, -4.5}, {31, -1}};
Point toPlotPosition(double fraction, double weight) {
  return glm::mix(kPlotBounds.min, kPlotBounds.max, Point(fraction, weight));
}

// Draws the basis functions and returns the curve sampled at uniform parameter steps.
Polygon plotBasis(const Curve& curve, int segmentCount, Trace& trace) {
  Polygon points;
  std::vector<Polygon> graphs(curve.controlPoints.size());
  for (int index = 0; index <= segmentCount; ++index) {
    const double fraction = static_cast<double>(index) / segmentCount;
    const Weights weights = curve.basis(curve.getParameter(fraction));
    points.push_back(curve.combineControlPoints(weights));
    for (size_t control = 0; control < graphs.size(); ++control)
      graphs[control].push_back(toPlotPosition(fraction, weights[control]));
  }
  trace.addPersistent(makeRectangle(kPlotBounds.min - Point(0.5, 0.7), kPlotBounds.max + 0.5, kBackgroundColor));
  trace.addPersistent(makeClosedPath(kPlotBounds.getCorners(), withAlpha(kGuideColor), 1));
  for (size_t control = 0; control < graphs.size(); ++control)
    trace.addPersistent(makePath(graphs[control], getSeriesColor(control)));
  return points;
}

void traceCurve(const Curve& curve, const Inputs& inputs, Trace& trace) {
  const int segmentCount = inputs.getInteger("segments", 1, 200);
  const int subdivisionCount = 240 / segmentCount + 1;
  const Polygon smooth = plotBasis(curve, segmentCount * subdivisionCount, trace);
  trace.addPersistent(makePath(smooth, withAlpha(kInputColor, 0.3), 2));
  Polygon points;
  for (int index = 0; index <= segmentCount; ++index) {
    const double fraction = static_cast<double>(index) / segmentCount;
    const double t = curve.getParameter(fraction);
    const Weights weights = curve.basis(t);
    trace.beginStep(
        "evaluate",
        {{"t", t}, {"basis", weights}, {"point", points.emplace_back(curve.combineControlPoints(weights))}});
    const auto polylineEnd = smooth.begin() + index * subdivisionCount;
    if (index > 0) trace.addPersistent(makePath({polylineEnd - subdivisionCount, polylineEnd + 1}, kInputColor, 3.5F));
    if (curve.drawConstruction) curve.drawConstruction(t, weights);
    trace.addTransient(makePath({toPlotPosition(fraction, 0), toPlotPosition(fraction, 1)}, kActiveColor));
    for (size_t control = 0; control < weights.size(); ++control) {
      if (weights[control] != 0)
        trace.addTransient(makeDots({toPlotPosition(fraction, weights[control])}, getSeriesColor(control), 7));
    }
    trace.addTransient(makeDots({points.back()}, kActiveColor, 13));
  }
  trace.result.push_back({"points", points});
}

// Reads the input "points" and draws each in the color of its basis function.
Polygon readControlPoints(const Inputs& inputs, Trace& trace) {
  Polygon controlPoints = inputs.getPoints("points", 2);
  trace.addPersistent(makePath(controlPoints, withAlpha(kGuideColor, 0.7), 1));
  for (size_t index = 0; index < controlPoints.size(); ++index)
    trace.addPersistent(makeDots({controlPoints[index]}, getSeriesColor(index), 13));
  return controlPoints;
}

// Returns the weights of P0, P1, T0 and T1: 2t³ - 3t² + 1, -2t³ + 3t², t³ - 2t² + t and t³ - t², in Horner form.
Weights evaluateHermiteBasis(double t) {
  return {(2 * t - 3) * t * t + 1, (3 - 2 * t) * t * t, ((t - 2) * t + 1) * t, (t - 1) * t * t};
}

// Traces a Kochanek-Bartels spline: Hermite segments whose tangents blend adjacent chords. Endpoints are repeated.
void traceInterpolatingSpline(double continuity, double bias, const Inputs& inputs, Trace& trace) {
  const double tension = inputs.getNumber("tension", -4, 4);
  Curve curve{.controlPoints = readControlPoints(inputs, trace)};
  const int last = static_cast<int>(curve.controlPoints.size()) - 1;
  // Adds `amount` times the outgoing (`side` 1) or incoming (`side` -1) tangent at `point` to `weights`.
  // With tension T, bias B and continuity C, the tangent at P(i) is a(P(i) - P(i - 1)) + b(P(i + 1) - P(i)), where
  // a = (1 - T)(1 + B)(1 + side × C) / 2 and b = (1 - T)(1 - B)(1 - side × C) / 2. Collecting terms gives the weights
  // -a, a - b and b. B = C = 0 is a cardinal spline, and T = B = C = 0 is Catmull-Rom.
  const auto addTangent = [=](Weights& weights, int point, int side, double amount) {
    const double incomingWeight = amount * (1 - tension) * (1 + bias) * (1 + side * continuity) / 2;
    const double outgoingWeight = amount * (1 - tension) * (1 - bias) * (1 - side * continuity) / 2;
    weights[std::max(point - 1, 0)] -= incomingWeight;
    weights[point] += incomingWeight - outgoingWeight;
    weights[std::min(point + 1, last)] += outgoingWeight;
  };
  curve.end = last;
  curve.basis = [=](double t) {
    const int segment = std::min(static_cast<int>(t), last - 1);
    const Weights hermite = evaluateHermiteBasis(t - segment);
    Weights weights(last + 1);
    weights[segment] = hermite[0];
    weights[segment + 1] = hermite[1];
    addTangent(weights, segment, 1, hermite[2]);
    addTangent(weights, segment + 1, -1, hermite[3]);
    return weights;
  };
  for (int point = 0; point <= last; ++point) {
    for (const int side : {-1, 1}) {
      Weights handleWeights(last + 1);
      // A cubic's Bézier handle is one third of its tangent.
      addTangent(handleWeights, point, side, side / 3.0);
      trace.addPersistent(
          makePath({curve.controlPoints[point], curve.controlPoints[point] + curve.combineControlPoints(handleWeights)},
                   getSeriesColor(point), 2));
    }
  }
  traceCurve(curve, inputs, trace);
}

// Performs one level of de Casteljau's algorithm.
template <typename Vector>
std::vector<Vector> interpolateNeighbors(std::vector<Vector> points, double t) {
  for (size_t index = 0; index + 1 < points.size(); ++index)
    points[index] = glm::mix(points[index], points[index + 1], t);
  points.pop_back();
  return points;
}

Point3 evaluateDeCasteljau(std::vector<Point3> points, double t) {
  while (points.size() > 1) points = interpolateNeighbors(std::move(points), t);
  return points.front();
}

// Returns the B-spline basis at `t`, by the Cox-de Boor recurrence over the degree k:
//   N(i, 0) = 1 in the knot span that contains t, and 0 elsewhere
//   N(i, k) = r(i, k) N(i, k - 1) + (1 - r(i + 1, k)) N(i + 1, k - 1)
//   r(i, k) = (t - knots[i]) / (knots[i + k] - knots[i]), or 0 for an empty interval
// Only N(span - k, k) to N(span, k) can be nonzero. The last knot span includes its end.
Weights evaluateBSplineBasis(const std::vector<double>& knots, size_t degree, double t) {
  const size_t pointCount = knots.size() - degree - 1;
  assert(degree < pointCount && knots[degree] < knots[pointCount] && "the parameter domain must not be empty");
  size_t span = degree;
  while (knots[span + 1] <= t && knots[span + 1] < knots[pointCount]) ++span;
  Weights weights(knots.size() - 1);
  weights[span] = 1;
  for (size_t k = 1; k <= degree; ++k) {
    const auto computeRamp = [&](size_t index) {
      const double width = knots[index + k] - knots[index];
      return width == 0 ? 0 : (t - knots[index]) / width;
    };
    for (size_t index = span - k; index <= span; ++index) {
      weights[index] = computeRamp(index) * weights[index] + (1 - computeRamp(index + 1)) * weights[index + 1];
    }
  }
  weights.resize(pointCount);
  return weights;
}

std::vector<double> makeUniformKnots(int pointCount, int degree, bool isClamped) {
  std::vector<double> knots;
  for (int knot = -degree; knot <= pointCount; ++knot)
    knots.push_back(isClamped ? std::clamp(knot, 0, pointCount - degree) : knot + degree);
  return knots;
}

std::vector<double> readKnots(const Inputs& inputs, int pointCount, int degree) {
  if (inputs.requireOneOf({"spacing", "knots"}) == 0) {
    return makeUniformKnots(pointCount, degree, inputs.getChoice("spacing", {"clamped", "uniform"}) == 0);
  }
  std::vector<double> knots = inputs.getNumbers("knots", pointCount + degree + 1, pointCount + degree + 1);
  if (const auto knot = std::ranges::is_sorted_until(knots); knot != knots.end()) {
    throw InputError(kDecreasingKnots,
                     {std::to_string(knot - knots.begin()), formatValue(knot[0]), formatValue(knot[-1])});
  }
  if (knots[degree] == knots[pointCount]) {
    throw InputError(kEmptyKnotDomain,
                     {std::to_string(degree), std::to_string(pointCount), formatValue(knots[pointCount])});
  }
  return knots;
}

void drawConvexHull(const Polygon& controlPoints, const Weights& weights, Trace& trace) {
  Polygon support;
  for (size_t index = 0; index < controlPoints.size(); ++index) {
    if (weights[index] > 0) support.push_back(controlPoints[index]);
  }
  trace.addTransient(makeFill(computeConvexHull(support), withAlpha(kResultColor, 0.18)));
}

// Traces a NURBS curve. A B-spline is the special case in which all weights are 1.
void traceRationalSpline(bool isWeighted, const Inputs& inputs, Trace& trace) {
  Curve curve{.controlPoints = readControlPoints(inputs, trace)};
  const int pointCount = static_cast<int>(curve.controlPoints.size());
  const int degree = inputs.getInteger("degree", 1, pointCount - 1);
  const std::vector<double> knots = readKnots(inputs, pointCount, degree);
  const Weights rationalWeights = isWeighted && inputs.contains("weights")
                                      ? inputs.getNumbers("weights", pointCount, pointCount, 0.001)
                                      : Weights(pointCount, 1);
  curve.start = knots[degree];
  curve.end = knots[pointCount];
  curve.basis = [&](double t) {
    Weights weights = evaluateBSplineBasis(knots, degree, t);
    // R(i) = w(i) N(i) / Σ w(j) N(j). The N(j) sum to 1 and every w(j) is positive, so the sum is positive.
    double sum = 0;
    for (int index = 0; index < pointCount; ++index) sum += weights[index] *= rationalWeights[index];
    for (double& weight : weights) weight /= sum;
    return weights;
  };
  curve.drawConstruction = [&](double, const Weights& weights) { drawConvexHull(curve.controlPoints, weights, trace); };
  for (int index = degree; index <= pointCount; ++index) {
    const Point onAxis = toPlotPosition((knots[index] - curve.start) / (curve.end - curve.start), 0);
    trace.addPersistent(makeDots({onAxis, curve.combineControlPoints(curve.basis(knots[index]))}, kGuideColor, 8));
  }
  trace.result = {{"knots", knots}};
  if (isWeighted) trace.result.push_back({"weights", rationalWeights});
  traceCurve(curve, inputs, trace);
}

// A cubic Bézier curve's position and first two derivatives.
struct CubicSample {
  CubicSample(const Polygon& controlPoints, double t) {
    assert(controlPoints.size() == 4 && "a cubic has four control points");
    // At de Casteljau level 3 - k, the k-th derivative is 3! / (3 - k)! times the k-th forward difference.
    const Polygon level1 = interpolateNeighbors(controlPoints, t);
    const Polygon level2 = interpolateNeighbors(level1, t);
    position = glm::mix(level2[0], level2[1], t);
    firstDerivative = 3.0 * (level2[1] - level2[0]);
    secondDerivative = 6.0 * (level1[2] - 2.0 * level1[1] + level1[0]);
  }
  // Returns the signed curvature (P' × P'') / |P'|³, which is positive when turning left, or 0 where P' vanishes.
  double computeCurvature() const {
    return firstDerivative == Point(0)
               ? 0
               : cross(firstDerivative, secondDerivative) / std::pow(glm::length(firstDerivative), 3);
  }
  Point position;
  Point firstDerivative;
  Point secondDerivative;
};

// Draws a cubic Bézier curve with a curvature comb: normals whose length is proportional to the curvature.
void drawCurvatureComb(const Polygon& controlPoints, Color color, Trace& trace) {
  constexpr int kCombSegmentCount = 40;
  Polygon curve;
  for (int index = 0; index <= kCombSegmentCount; ++index) {
    const CubicSample sample(controlPoints, static_cast<double>(index) / kCombSegmentCount);
    const Point scaledNormal =
        getLeftNormal(normalizeOrZero(sample.firstDerivative)) * std::clamp(-8 * sample.computeCurvature(), -4.0, 4.0);
    trace.addPersistent(
        makePath({curve.emplace_back(sample.position), sample.position + scaledNormal}, withAlpha(color, 0.5), 1));
  }
  trace.addPersistent(makePath(controlPoints, withAlpha(kGuideColor, 0.7), 1));
  trace.addPersistent(makePath(curve, color, 3.5F));
}

}  // namespace

void traceHermiteCurve(const Inputs& inputs, Trace& trace) {
  const Polygon controlPoints{inputs.getPoint("from"), inputs.getPoint("to"), inputs.getPoint("fromTangent"),
                              inputs.getPoint("toTangent")};
  for (int end = 0; end < 2; ++end) {
    trace.addPersistent(makeDots({controlPoints[end]}, getSeriesColor(end), 13));
    trace.addPersistent(
        makeArrow(controlPoints[end], controlPoints[end] + controlPoints[end + 2] / 4.0, getSeriesColor(end + 2)));
  }
  traceCurve({controlPoints, evaluateHermiteBasis}, inputs, trace);
}

void traceCardinalSpline(const Inputs& inputs, Trace& trace) { traceInterpolatingSpline(0, 0, inputs, trace); }

void traceKochanekBartels(const Inputs& inputs, Trace& trace) {
  traceInterpolatingSpline(inputs.getNumber("continuity", -4, 4), inputs.getNumber("bias", -4, 4), inputs, trace);
}

void traceBezierCurve(const Inputs& inputs, Trace& trace) {
  Curve curve{.controlPoints = readControlPoints(inputs, trace)};
  const int degree = static_cast<int>(curve.controlPoints.size()) - 1;
  // The Bernstein polynomials are the B-spline basis of a single clamped span.
  curve.basis = [degree, knots = makeUniformKnots(degree + 1, degree, true)](double t) {
    return evaluateBSplineBasis(knots, degree, t);
  };
  curve.drawConstruction = [&](double t, const Weights&) {
    Polygon points = curve.controlPoints;
    for (int round = 1; round <= degree; ++round) {
      points = interpolateNeighbors(std::move(points), t);
      trace.addStepVariable({"round" + std::to_string(round), points});
      trace.addTransient(makePath(points, kActiveColor));
      trace.addTransient(makeDots(points, kActiveColor, 7));
    }
  };
  trace.addPersistent(makeFill(computeConvexHull(curve.controlPoints), withAlpha(kResultColor, 0.14)));
  traceCurve(curve, inputs, trace);
}

void traceBSpline(const Inputs& inputs, Trace& trace) { traceRationalSpline(false, inputs, trace); }

void traceNurbs(const Inputs& inputs, Trace& trace) { traceRationalSpline(true, inputs, trace); }

// Finds the parametric (C) and geometric (G) continuity at the joint, from -1 (disconnected) to 2.
void traceContinuity(const Inputs& inputs, Trace& trace) {
  const Polygon first = inputs.getPoints("first", 4, 4);
  const Polygon second = inputs.getPoints("second", 4, 4);
  drawCurvatureComb(first, kResultColor, trace);
  drawCurvatureComb(second, kAcceptedColor, trace);
  const CubicSample firstEnd(first, 1);
  const CubicSample secondStart(second, 0);
  int parametric = -1;
  int geometric = -1;
  const auto checkOrder = [&](int order, std::string_view action, Point a, Point b, bool isGeometricMatch) {
    if (parametric == order - 1 && isSamePoint(a, b)) parametric = order;
    if (geometric == order - 1 && isGeometricMatch) geometric = order;
    trace.beginStep(action, {{"before", a}, {"after", b}, {"C", parametric}, {"G", geometric}});
    // Dividing the derivatives by 3 and 6 draws them as first and second differences of the control points.
    const double scale = order == 0 ? 0 : order == 1 ? 1.0 / 3 : 1.0 / 6;
    trace.addTransient(makeArrow(firstEnd.position, firstEnd.position + a * scale, kActiveColor, 6));
    trace.addTransient(makeArrow(secondStart.position, secondStart.position + b * scale, kRejectedColor, 2.5F));
  };
  checkOrder(0, "position", firstEnd.position, secondStart.position,
             isSamePoint(firstEnd.position, secondStart.position));
  checkOrder(1, "tangent", firstEnd.firstDerivative, secondStart.firstDerivative,
             firstEnd.firstDerivative != Point(0) &&
                 isSamePoint(normalizeOrZero(firstEnd.firstDerivative), normalizeOrZero(secondStart.firstDerivative)));
  checkOrder(2, "curvature", firstEnd.secondDerivative, secondStart.secondDerivative,
             std::abs(firstEnd.computeCurvature() - secondStart.computeCurvature()) < 1e-9);
  trace.addStepVariable({"curvatures", Point(firstEnd.computeCurvature(), secondStart.computeCurvature())});
  const auto formatOrder = [](char letter, int order) { return order < 0 ? "—" : letter + std::to_string(order); };
  trace.addPersistent(makeLabel(firstEnd.position - Point(0, 1.5),
                                formatOrder('C', parametric) + "  " + formatOrder('G', geometric), kActiveColor));
  trace.result = {{"C", parametric}, {"G", geometric}};
}

// Traces a bicubic patch of 16 row-major points, viewed along z. Each u gives the control points of a curve in v.
void traceBezierPatch(const Inputs& inputs, Trace& trace) {
  const std::vector<Point3> controlNet = inputs.getPoints3("points", 16, 16);
  const int segmentCount = inputs.getInteger("segments", 1, 64);
  for (int line = 0; line < 4; ++line) {
    trace.addPersistent(
        makePath({controlNet.begin() + 4 * line, controlNet.begin() + 4 * line + 4}, withAlpha(kGuideColor, 0.7), 1));
    trace.addPersistent(makePath({controlNet[line], controlNet[line + 4], controlNet[line + 8], controlNet[line + 12]},
                                 withAlpha(kGuideColor, 0.7), 1));
  }
  std::vector<std::vector<Point3>> curves;
  for (int column = 0; column <= segmentCount; ++column) {
    const double u = static_cast<double>(column) / segmentCount;
    std::vector<Point3> controlPoints;
    for (auto row = controlNet.begin(); row != controlNet.end(); row += 4)
      controlPoints.push_back(evaluateDeCasteljau({row, row + 4}, u));
    std::vector<Point3>& curve = curves.emplace_back();
    for (int row = 0; row <= segmentCount; ++row)
      curve.push_back(evaluateDeCasteljau(controlPoints, static_cast<double>(row) / segmentCount));
    trace.beginStep("sweep", {{"u", u}, {"controls", controlPoints}});
    trace.addTransient(makePath({controlPoints.begin(), controlPoints.end()}, kActiveColor));
    trace.addTransient(makeDots({controlPoints.begin(), controlPoints.end()}, kActiveColor));
    trace.addTransient(makePath({curve.begin(), curve.end()}, kInputColor, 3));
    Mark strip{.kind = Mark::Kind::Solid, .color = kResultColor};
    for (int row = 0; column > 0 && row < segmentCount; ++row) {
      const std::vector<Point3>& previous = curves[column - 1];
      addLitPolygon(strip, {previous[row], curve[row], curve[row + 1], previous[row + 1]});
    }
    trace.addPersistent(std::move(strip));
  }
  trace.result = {{"surface", curves}};
}

}  // namespace fragscope::algorithms
