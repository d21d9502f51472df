// Pixel coverage: anti-aliased lines and triangle edge functions.
#include <algorithm>
#include <array>

#include "algorithms/algorithms.h"
#include "raster/triangle_setup.h"

namespace fragscope::algorithms {
namespace {

enum class Sampling : uint8_t { Center, Supersample, Area, WeightedArea };
constexpr auto kActions = std::to_array<std::string_view>({"center", "supersample", "area", "weighted"});

// Returns the `gridSize` × `gridSize` subpixels of `pixel`, row by row.
std::vector<Box> subdividePixel(Pixel pixel, int gridSize) {
  std::vector<Box> boxes;
  for (int index = 0; index < gridSize * gridSize; ++index) {
    const Point min =
        Point(pixel) - 0.5 + Point(Pixel(index % gridSize, index / gridSize)) / static_cast<double>(gridSize);
    boxes.push_back({min, min + 1.0 / gridSize});
  }
  return boxes;
}

// Returns the fraction of subpixel centers inside `polygon`, and appends a dot for each to `marks`.
double computeSampledCoverage(const Polygon& polygon, Pixel pixel, int gridSize, std::vector<Mark>& marks) {
  double hitCount = 0;
  for (const Box& box : subdividePixel(pixel, gridSize)) {
    const Point sample = (box.min + box.max) / 2.0;
    const bool isHit = isInside(sample, polygon);
    hitCount += isHit ? 1 : 0;
    marks.push_back(makeDots({sample}, isHit ? kActiveColor : kGuideColor, 4));
  }
  return hitCount / (gridSize * gridSize);
}

// Returns the weighted covered area, and appends each covered region to `marks`. `weights` is a square filter kernel
// over the subpixels that sums to 1.
double computeAreaCoverage(const Polygon& polygon, Pixel pixel, const std::vector<double>& weights,
                           std::vector<Mark>& marks) {
  const auto subpixelCount = static_cast<double>(weights.size());
  double coverage = 0;
  for (size_t index = 0; const Box& box : subdividePixel(pixel, static_cast<int>(std::sqrt(subpixelCount)))) {
    const Polygon covered = clipPolygon(polygon, box);
    const double weight = weights[index++];
    // A subpixel's area is 1 / subpixelCount, so area × subpixelCount is the fraction of it that is covered.
    coverage += weight * subpixelCount * std::abs(computeSignedArea(covered));
    marks.push_back(makeFill(covered, withAlpha(kActiveColor, weight / std::ranges::max(weights))));
  }
  return coverage;
}

double computeCoverage(const Polygon& polygon, Pixel pixel, Sampling sampling, int gridSize, std::vector<Mark>& marks) {
  static const std::vector kTent{1 / 16., 2 / 16., 1 / 16., 2 / 16., 4 / 16., 2 / 16., 1 / 16., 2 / 16., 1 / 16.};
  switch (sampling) {
    case Sampling::Center: return computeSampledCoverage(polygon, pixel, 1, marks);
    case Sampling::Supersample: return computeSampledCoverage(polygon, pixel, gridSize, marks);
    case Sampling::Area: return computeAreaCoverage(polygon, pixel, {1}, marks);
    case Sampling::WeightedArea: return computeAreaCoverage(polygon, pixel, kTent, marks);
  }
}

void forEachPixelIn(const Box& box, const auto& visit) {
  const Pixel min = glm::ceil(box.min);
  for (Pixel pixel = min; pixel.y <= box.max.y; ++pixel.y) {
    for (pixel.x = min.x; pixel.x <= box.max.x; ++pixel.x) visit(pixel);
  }
}

enum class FillRule : uint8_t { TopLeft, All, None };

// Returns whether a counterclockwise triangle covers samples exactly on `edge`. TopLeft is the rasterizer's rule.
bool isEdgeInclusive(Point edge, FillRule rule) {
  if (rule != FillRule::TopLeft) return rule == FillRule::All;
  const Pixel gradient = glm::sign(getLeftNormal(edge));
  return raster::isTopLeftEdge(gradient.x, gradient.y, {});
}

std::vector<Pixel> rasterizeTriangle(Polygon triangle, FillRule rule, Color color, Trace& trace) {
  std::vector<Pixel> covered;
  if (computeSignedArea(triangle) == 0) return covered;
  if (computeSignedArea(triangle) < 0) std::swap(triangle[1], triangle[2]);
  forEachPixelIn(Box::fromPoints(triangle), [&](Pixel pixel) {
    Point3 values;
    bool isCovered = true;
    std::vector<Mark> edges;
    for (int index = 0; index < 3; ++index) {
      const Point edge = getNextVertex(triangle, index) - triangle[index];
      values[index] = cross(edge, Point(pixel) - triangle[index]);
      const bool passes = values[index] > 0 || (values[index] == 0 && isEdgeInclusive(edge, rule));
      isCovered &= passes;
      edges.push_back(
          makeArrow(triangle[index], getNextVertex(triangle, index), passes ? kAcceptedColor : kRejectedColor, 2.5F));
    }
    const bool isTie = std::min({values.x, values.y, values.z}) == 0;
    trace.beginStep(isTie       ? "tie"
                    : isCovered ? "inside"
                                : "outside",
                    {{"pixel", pixel}, {"E", values}, {"covered", isCovered}});
    for (Mark& edge : edges) trace.addTransient(std::move(edge));
    trace.addTransient(makePixelOutline(pixel, kActiveColor));
    if (!isCovered) return;
    trace.addPersistent(makePixel(pixel, color));
    covered.push_back(pixel);
  });
  return covered;
}

}  // namespace

void traceAntiAliasing(const Inputs& inputs, Trace& trace) {
  const Point from = inputs.getPoint("from");
  const Point to = inputs.getPoint("to");
  const double halfWidth = inputs.getNumber("width", 0, 16) / 2;
  const auto sampling = static_cast<Sampling>(inputs.getChoice("method", {"none", "supersample", "area", "weighted"}));
  const int gridSize = inputs.getInteger("samples", 1, 8);
  const Point normal = getLeftNormal(normalizeOrZero(to - from));
  const Polygon polygon{from - normal * halfWidth, to - normal * halfWidth, to + normal * halfWidth,
                        from + normal * halfWidth};
  trace.addPersistent(makeClosedPath(polygon, kActiveColor, 1));

  std::vector<Point3> pixels;
  const Box bounds = Box::fromPoints(polygon);
  forEachPixelIn({bounds.min - 0.5, bounds.max + 0.5}, [&](Pixel pixel) {
    if (std::abs(glm::dot(Point(pixel) - from, normal)) > halfWidth + 1) return;
    if (computeSignedArea(clipPolygon(polygon, subdividePixel(pixel, 1).front())) == 0) return;
    std::vector<Mark> marks;
    const double coverage = computeCoverage(polygon, pixel, sampling, gridSize, marks);
    trace.beginStep(kActions[static_cast<size_t>(sampling)], {{"pixel", pixel}, {"coverage", coverage}});
    trace.addPersistent(makePixel(pixel, withAlpha(kInputColor, coverage)));
    trace.addTransient(makePixelOutline(pixel, kActiveColor));
    for (Mark& mark : marks) trace.addTransient(std::move(mark));
    if (coverage > 0) pixels.emplace_back(pixel, coverage);
  });
  trace.result = {{"pixels", pixels}};
}

// An optional fourth point adds a second triangle, which shares the edge from the first point to the third.
void traceEdgeFunctions(const Inputs& inputs, Trace& trace) {
  Polygon points = inputs.getPoints("points", 3, 4);
  const auto rule = static_cast<FillRule>(inputs.getChoice("ties", {"top-left", "all", "none"}));
  // Snaps to the rasterizer's 8 subpixel bits. A coordinate difference then has at most 12 + 8 bits, and an edge
  // function at most 41, so it is exact in a double.
  static_assert(2 * kMaxCoordinate < 1 << 12);
  for (Point& point : points) point = glm::roundEven(point * 256.0) / 256.0;
  const Polygon first{points[0], points[1], points[2]};
  const Polygon second{points[0], points[2], points.back()};
  for (const Polygon& triangle : {first, second}) trace.addPersistent(makeClosedPath(triangle, kInputColor));
  trace.result = {{"first", rasterizeTriangle(first, rule, kResultColor, trace)},
                  {"second", rasterizeTriangle(second, rule, withAlpha(kRejectedColor, 0.6), trace)}};
}

}  // namespace fragscope::algorithms
