#include "algorithms/trace.h"

#include <array>
#include <cassert>

#include "algorithms/geometry.h"
#include "algorithms/messages.h"

namespace fragscope::algorithms {
namespace {

Mark makeMark(Mark::Kind kind, const Polygon& points, Color color, float width = 0) {
  Mark mark{.kind = kind, .color = color, .width = width};
  for (const Point point : points) mark.points.emplace_back(point, 0, 1);
  return mark;
}

// Less than 0.5, so that the grid is visible between pixels.
constexpr double kPixelHalfExtent = 0.46;

}  // namespace

Color getSeriesColor(size_t index) {
  constexpr std::array kSeries{
      kRejectedColor,           kAcceptedColor, kResultColor, Color{0.78F, 0.50F, 1, 1}, Color{0.25F, 0.85F, 0.90F, 1},
      Color{1, 0.55F, 0.80F, 1}};
  return kSeries[index % kSeries.size()];
}

Mark makePath(const Polygon& points, Color color, float width) {
  return makeMark(Mark::Kind::Path, points, color, width);
}

Mark makeClosedPath(Polygon points, Color color, float width) {
  if (!points.empty()) points.push_back(points.front());
  return makePath(points, color, width);
}

Mark makeArrow(Point from, Point to, Color color, float width) {
  const Point back = normalizeOrZero(from - to) * 0.45;
  const Point side = getLeftNormal(back) * 0.45;
  return makePath({from, to, to + back + side, to, to + back - side}, color, width);
}

Mark makeDots(const Polygon& points, Color color, float width) {
  return makeMark(Mark::Kind::Dots, points, color, width);
}

Mark makeFill(const Polygon& points, Color color) { return makeMark(Mark::Kind::Fill, points, color); }

Mark makeRectangle(Point min, Point max, Color color) {
  return makeMark(Mark::Kind::Triangles, {min, {max.x, min.y}, max, min, max, {min.x, max.y}}, color);
}

Mark makePixel(Pixel pixel, Color color) {
  return makeRectangle(Point(pixel) - kPixelHalfExtent, Point(pixel) + kPixelHalfExtent, color);
}

Mark makePixelOutline(Pixel pixel, Color color) {
  return makeClosedPath(Box{Point(pixel) - kPixelHalfExtent, Point(pixel) + kPixelHalfExtent}.getCorners(), color, 2);
}

Mark makeLabel(Point position, std::string text, Color color) {
  Mark mark = makeMark(Mark::Kind::Label, {position}, color);
  mark.text = std::move(text);
  return mark;
}

double computeBrightness(Point3 normal) {
  const Point3 facing = normalizeOrZero(normal.z < 0 ? -normal : normal);
  return 0.3 + 0.85 * std::max(glm::dot(facing, glm::normalize(Point3(-0.35, 0.65, 0.7))), 0.0);
}

void addLitPolygon(Mark& mark, const std::vector<Point3>& corners) {
  assert(corners.size() >= 3 && "a polygon has at least three corners");
  // The cross product of the diagonals of a quad, or of two edges of a triangle, is its normal.
  const double brightness = computeBrightness(glm::cross(corners[2] - corners[0], corners.back() - corners[1]));
  for (size_t index = 2; index < corners.size(); ++index) {
    for (const Point3 corner : {corners[0], corners[index - 1], corners[index]})
      mark.points.emplace_back(corner, brightness);
  }
}

void Trace::beginStep(std::string_view action, Variables variables) {
  if (steps.size() == kMaxAlgorithmSteps) throw InputError(kTooManySteps, {std::to_string(kMaxAlgorithmSteps)});
  steps.push_back({action, std::move(variables)});
}

void Trace::addStepVariable(Variable variable) {
  assert(!steps.empty() && "a step must have begun");
  steps.back().variables.push_back(std::move(variable));
}

void Trace::addPersistent(Mark mark) {
  pointCount_ += mark.points.size();
  if (pointCount_ > kMaxTraceVertices)
    throw InputError(kTooManyTraceVertices, {std::to_string(pointCount_), std::to_string(kMaxTraceVertices)});
  mark.firstStep = static_cast<int>(steps.size()) - 1;
  marks.push_back(std::move(mark));
}

void Trace::addTransient(Mark mark) {
  mark.lastStep = static_cast<int>(steps.size()) - 1;
  addPersistent(std::move(mark));
}

}  // namespace fragscope::algorithms
