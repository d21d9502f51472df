// Polygon clipping: Sutherland-Hodgman against a rectangle, and Weiler-Atherton against any simple polygon.
#include <algorithm>
#include <cassert>

#include "algorithms/algorithms.h"

namespace fragscope::algorithms {
namespace {

// One edge of the window. `sign` is the direction of the interior along `axis`.
struct ClipEdge {
  const char* name;
  int axis;
  double position;
  double sign;

  bool isInside(Point point) const { return (point[axis] - position) * sign >= 0; }
  // Solves (from + t(to - from))[axis] = position, then sets that coordinate exactly so that the result is inside.
  Point intersect(Point from, Point to) const {
    assert(isInside(from) != isInside(to) && "the segment must cross the edge");
    Point point = from + (to - from) * (position - from[axis]) / (to[axis] - from[axis]);
    point[axis] = position;
    return point;
  }
};

void appendDistinct(Polygon& polygon, Point point) {
  if (polygon.empty() || !isSamePoint(polygon.back(), point)) polygon.push_back(point);
}

void removeClosingVertex(Polygon& polygon) {
  if (polygon.size() > 1 && isSamePoint(polygon.front(), polygon.back())) polygon.pop_back();
}

// Calls `recordStep(action, clipEdge, input, edge, output)` for each polygon edge against each window edge.
Polygon clipToEdges(Polygon polygon, const Box& window, const auto& recordStep) {
  const auto [min, max] = window;
  for (const ClipEdge& clipEdge : {ClipEdge{"left", 0, min.x, 1}, ClipEdge{"right", 0, max.x, -1},
                                   ClipEdge{"bottom", 1, min.y, 1}, ClipEdge{"top", 1, max.y, -1}}) {
    Polygon output;
    for (size_t index = 0; index < polygon.size(); ++index) {
      const Point from = polygon[index];
      const Point to = getNextVertex(polygon, index);
      if (clipEdge.isInside(from) != clipEdge.isInside(to)) appendDistinct(output, clipEdge.intersect(from, to));
      if (clipEdge.isInside(to)) appendDistinct(output, to);
      constexpr std::string_view kActions[2][2] = {{"outside", "enter"}, {"leave", "inside"}};
      recordStep(kActions[clipEdge.isInside(from)][clipEdge.isInside(to)], clipEdge, polygon, std::pair(from, to),
                 output);
    }
    removeClosingVertex(output);
    polygon = std::move(output);
  }
  return polygon;
}

// Returns the input `name` clockwise and without duplicate vertices. Throws unless it is a simple polygon.
Polygon readSimplePolygon(const Inputs& inputs, std::string_view name) {
  Polygon polygon;
  for (const Point point : inputs.getPoints(name, 3)) appendDistinct(polygon, point);
  removeClosingVertex(polygon);
  const size_t vertexCount = polygon.size();
  const auto formatEdge = [&](size_t edge) {
    return formatValue(Polygon{polygon[edge], getNextVertex(polygon, edge)});
  };
  for (size_t edge = 0; edge < vertexCount; ++edge) {
    for (size_t distance = 2; distance < vertexCount; ++distance) {
      const size_t other = (edge + distance) % vertexCount;
      const bool touches = isOnSegment(polygon[other], polygon[edge], getNextVertex(polygon, edge));
      const bool crosses =
          distance < vertexCount - 1 &&
          intersectSegments(polygon[edge], getNextVertex(polygon, edge), polygon[other], getNextVertex(polygon, other));
      if (touches || crosses) throw InputError(kSelfIntersection, {name, formatEdge(edge), formatEdge(other)});
    }
  }
  if (vertexCount < 3) throw InputError(kDegeneratePolygon, {name, std::to_string(vertexCount)});
  if (computeSignedArea(polygon) > 0) std::ranges::reverse(polygon);
  return polygon;
}

// Returns `polygon` with a vertex inserted at each intersection with `other`.
Polygon insertIntersections(const Polygon& polygon, const Polygon& other) {
  Polygon contour;
  for (size_t index = 0; index < polygon.size(); ++index) {
    const Point from = polygon[index];
    const Point to = getNextVertex(polygon, index);
    Polygon splitPoints{from};
    for (size_t edge = 0; edge < other.size(); ++edge) {
      if (isOnSegment(other[edge], from, to)) splitPoints.push_back(other[edge]);
      if (const auto crossing = intersectSegments(from, to, other[edge], getNextVertex(other, edge)))
        splitPoints.push_back(*crossing);
    }
    std::ranges::sort(splitPoints, {}, [&](Point splitPoint) { return glm::distance(from, splitPoint); });
    for (const Point splitPoint : splitPoints) appendDistinct(contour, splitPoint);
  }
  removeClosingVertex(contour);
  return contour;
}

// A part of either polygon's boundary, between consecutive vertices or intersections, that bounds the result.
struct BoundarySegment {
  Point from;
  Point to;
  bool isSubject;
};

// Classifies segments by their midpoints, rather than intersections as entering or leaving, which also handles
// boundaries that only touch. Where boundaries overlap, the subject's segment is kept if both have the same direction.
void addInteriorSegments(const Polygon& contour, const Polygon& other, bool isSubject,
                         std::vector<BoundarySegment>& segments) {
  for (size_t index = 0; index < contour.size(); ++index) {
    const BoundarySegment segment{contour[index], getNextVertex(contour, index), isSubject};
    const Point middle = (segment.from + segment.to) / 2.0;
    bool isIncluded = isInside(middle, other);
    for (size_t edge = 0; edge < other.size(); ++edge) {
      if (!isOnSegment(middle, other[edge], getNextVertex(other, edge))) continue;
      isIncluded = isSubject && glm::dot(segment.to - segment.from, getNextVertex(other, edge) - other[edge]) > 0;
    }
    if (isIncluded) segments.push_back(segment);
  }
}

// Returns the segment that starts at the end of `last` and turns most to the right, or end() if there is none.
auto findNextSegment(std::vector<BoundarySegment>& segments, const BoundarySegment& last) {
  // Greater than π, the largest turn angle.
  constexpr double kNotConnected = 4;
  const auto computeTurnAngle = [&](const BoundarySegment& segment) {
    const Point incoming = last.to - last.from;
    const Point outgoing = segment.to - segment.from;
    return isSamePoint(segment.from, last.to) ? std::atan2(cross(incoming, outgoing), glm::dot(incoming, outgoing))
                                              : kNotConnected;
  };
  const auto best = std::ranges::min_element(segments, {}, computeTurnAngle);
  return best != segments.end() && computeTurnAngle(*best) != kNotConnected ? best : segments.end();
}

// Removes the segments of one closed contour from `segments` and returns the contour.
Polygon traverseContour(std::vector<BoundarySegment>& segments, Trace& trace) {
  Polygon contour;
  for (auto next = segments.begin(); next != segments.end();) {
    const BoundarySegment segment = *next;
    segments.erase(next);
    contour.push_back(segment.from);
    trace.beginStep(segment.isSubject ? "subject" : "window",
                    {{"from", segment.from}, {"to", segment.to}, {"output", contour}});
    trace.addPersistent(makePath({segment.from, segment.to}, kResultColor, 4));
    trace.addTransient(makeArrow(segment.from, segment.to, kActiveColor, 4));
    next = isSamePoint(segment.to, contour.front()) ? segments.end() : findNextSegment(segments, segment);
  }
  trace.beginStep("close", {{"output", contour}});
  trace.addPersistent(makeFill(contour, withAlpha(kResultColor, 0.6)));
  return contour;
}

}  // namespace

Polygon clipPolygon(Polygon polygon, const Box& window) {
  return clipToEdges(std::move(polygon), window, [](const auto&...) {});
}

void traceSutherlandHodgman(const Inputs& inputs, Trace& trace) {
  const Polygon polygon = inputs.getPoints("polygon", 3);
  const Box window = Box::fromInput(inputs, "window");
  drawWindow(window, trace);
  trace.addPersistent(makeClosedPath(polygon, kInputColor));
  const auto recordStep = [&](std::string_view action, const ClipEdge& clipEdge, const Polygon& input, auto edge,
                              const Polygon& output) {
    trace.beginStep(action, {{"side", clipEdge.name}, {"S", edge.first}, {"P", edge.second}, {"output", output}});
    Polygon boundary{window.min - 3.0, window.max + 3.0};
    for (Point& end : boundary) end[clipEdge.axis] = clipEdge.position;
    trace.addTransient(makeFill(input, withAlpha(kGuideColor, 0.25)));
    trace.addTransient(makePath(boundary, kAcceptedColor, 4));
    trace.addTransient(makePath(output, kResultColor, 4));
    trace.addTransient(makeDots(output, kResultColor, 10));
    trace.addTransient(makeArrow(edge.first, edge.second, kActiveColor));
  };
  const Polygon clipped = clipToEdges(polygon, window, recordStep);
  trace.beginStep("result", {{"output", clipped}});
  trace.addPersistent(makeFill(clipped, withAlpha(kResultColor, 0.6)));
  trace.addPersistent(makeClosedPath(clipped, kResultColor, 4));
  trace.result = {{"polygon", clipped}, {"area", std::abs(computeSignedArea(clipped))}};
}

void traceWeilerAtherton(const Inputs& inputs, Trace& trace) {
  const Polygon subject = readSimplePolygon(inputs, "polygon");
  const Polygon window = readSimplePolygon(inputs, "window");
  trace.addPersistent(makeFill(window, withAlpha(kAcceptedColor, 0.1)));
  trace.addPersistent(makeClosedPath(window, kAcceptedColor, 2));
  trace.addPersistent(makeClosedPath(subject, kInputColor));

  const Polygon subjectList = insertIntersections(subject, window);
  const Polygon windowList = insertIntersections(window, subject);
  trace.beginStep("insert", {{"subjectList", subjectList}, {"windowList", windowList}});
  for (const Point point : subjectList) {
    const auto isCoincident = [&](Point other) { return isSamePoint(point, other); };
    if (std::ranges::any_of(windowList, isCoincident)) trace.addPersistent(makeDots({point}, kActiveColor));
  }

  std::vector<BoundarySegment> segments;
  addInteriorSegments(subjectList, window, true, segments);
  addInteriorSegments(windowList, subject, false, segments);
  std::vector<Polygon> contours;
  double area = 0;
  // The contours are clockwise, so their signed areas are negative.
  while (!segments.empty()) area -= computeSignedArea(contours.emplace_back(traverseContour(segments, trace)));
  trace.result = {{"polygons", contours}, {"area", area}};
}

}  // namespace fragscope::algorithms
