#include "algorithms/geometry.h"

#include <algorithm>
#include <cassert>
#include <glm/ext/matrix_transform.hpp>

namespace fragscope::algorithms {

Box Box::fromPoints(const Polygon& points) {
  assert(!points.empty() && "a bounding box needs a point");
  Box box{points.front(), points.front()};
  for (const Point point : points) box = {glm::min(box.min, point), glm::max(box.max, point)};
  return box;
}

Box Box::fromInput(const Inputs& inputs, std::string_view name) { return fromPoints(inputs.getPoints(name, 2, 2)); }

double computeSignedArea(const Polygon& polygon) {
  double doubleArea = 0;
  for (size_t index = 0; index < polygon.size(); ++index)
    doubleArea += cross(polygon[index], getNextVertex(polygon, index));
  return doubleArea / 2;
}

// Andrew's monotone chain: the lower hull, then the upper hull.
Polygon computeConvexHull(Polygon points) {
  assert(!points.empty() && "a convex hull needs a point");
  std::ranges::sort(points, {}, [](Point point) { return std::pair(point.x, point.y); });
  Polygon hull;
  for (int half = 0; half < 2; ++half) {
    const size_t start = hull.size();
    for (const Point point : points) {
      while (hull.size() >= start + 2 && cross(hull.back() - hull.end()[-2], point - hull.back()) <= 0) hull.pop_back();
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

Polygon makeCircle(Point center, double radius) {
  Polygon points;
  for (int degrees = 0; degrees < 360; degrees += 4) {
    points.push_back(center + radius * Point(makeRotation(2, degrees)[0]));
  }
  return points;
}

bool isSamePoint(Point a, Point b) { return glm::distance(a, b) < 1e-9; }

bool isOnSegment(Point point, Point from, Point to) {
  const Point direction = normalizeOrZero(to - from);
  const double projection = std::clamp(glm::dot(point - from, direction), 0.0, glm::distance(from, to));
  return isSamePoint(point, from + projection * direction);
}

std::optional<Point> intersectSegments(Point a, Point b, Point c, Point d) {
  // Solves a + t(b - a) = c + u(d - c). The cross product of both sides with d - c eliminates u; with b - a, t.
  const double denominator = cross(b - a, d - c);
  if (denominator == 0) return {};
  const double t = cross(c - a, d - c) / denominator;
  const double u = cross(c - a, b - a) / denominator;
  if (std::min(t, u) < 0 || std::max(t, u) > 1) return {};
  return a + t * (b - a);
}

std::optional<double> intersectScanline(Point from, Point to, double y) {
  if (from.y > to.y) std::swap(from, to);
  if (y < from.y || y >= to.y) return {};
  return from.x + (y - from.y) * (to.x - from.x) / (to.y - from.y);
}

bool isInside(Point point, const Polygon& polygon) {
  bool inside = false;
  for (size_t index = 0; index < polygon.size(); ++index) {
    inside ^= intersectScanline(polygon[index], getNextVertex(polygon, index), point.y) > point.x;
  }
  return inside;
}

glm::dmat4 makeRotation(int axis, double degrees) {
  return glm::rotate(glm::dmat4(1), glm::radians(degrees), glm::dmat3(1)[axis]);
}

glm::dmat4 makeOrbitRotation(double yaw, double pitch) { return makeRotation(0, pitch) * makeRotation(1, yaw); }

glm::dmat4 readViewRotation(const Inputs& inputs) {
  const Point angles = inputs.getPoint("view");
  return makeOrbitRotation(angles.x, angles.y);
}

Point3 transformPoint(const glm::dmat4& matrix, Point3 point) {
  const glm::dvec4 homogeneous = matrix * glm::dvec4(point, 1);
  return Point3(homogeneous) / homogeneous.w;
}

}  // namespace fragscope::algorithms
