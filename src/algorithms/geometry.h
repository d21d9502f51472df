// 2D geometry shared by the algorithms, and the view rotation of the 3D ones.
#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <optional>

#include "algorithms/inputs.h"

namespace fragscope::algorithms {

// Returns the 2D cross product, which is positive when `b` points to the left of `a`.
inline double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
// Returns `direction` rotated 90 degrees counterclockwise.
inline Point getLeftNormal(Point direction) { return {-direction.y, direction.x}; }
// Returns `vector` at unit length, or zero if it is zero.
template <typename Vector>
Vector normalizeOrZero(Vector vector) {
  return vector == Vector(0) ? vector : glm::normalize(vector);
}
// Rounds to the nearest pixel; ties round toward +infinity.
inline Pixel roundToPixel(Point point) { return glm::floor(point + 0.5); }

// Returns the vertex after `index`, wrapping around.
inline Point getNextVertex(const Polygon& polygon, size_t index) { return polygon[(index + 1) % polygon.size()]; }

struct Box {
  Point min;
  Point max;

  // Returns the bounding box of `points`, which must not be empty.
  static Box fromPoints(const Polygon& points);
  // Reads the input `name` as two opposite corners.
  static Box fromInput(const Inputs& inputs, std::string_view name);
  // Returns the corners counterclockwise from `min`.
  Polygon getCorners() const { return {min, {max.x, min.y}, max, {min.x, max.y}}; }
  bool contains(Point point) const { return glm::clamp(point, min, max) == point; }
};

// Returns the shoelace area, which is positive for counterclockwise winding.
double computeSignedArea(const Polygon& polygon);
// Returns the convex hull of `points`, counterclockwise. `points` must not be empty.
Polygon computeConvexHull(Polygon points);
// Returns a 90-sided approximation of a circle.
Polygon makeCircle(Point center, double radius);

// Returns whether the points are less than 1e-9 apart.
bool isSamePoint(Point a, Point b);
// Returns whether `point` is less than 1e-9 from the segment.
bool isOnSegment(Point point, Point from, Point to);
// Returns the intersection of segments ab and cd, or nullopt if they are disjoint or parallel.
std::optional<Point> intersectSegments(Point a, Point b, Point c, Point d);
// Returns the x at which an edge crosses height `y`, or nullopt. The lower endpoint is included, the upper excluded.
std::optional<double> intersectScanline(Point from, Point to, double y);
// Tests `point` by the even-odd rule.
bool isInside(Point point, const Polygon& polygon);

// Returns a counterclockwise rotation about `axis` (0 for x), as seen from the positive end of the axis.
glm::dmat4 makeRotation(int axis, double degrees);
// Returns a rotation by `yaw` about y, then by `pitch` about x, in degrees. Positive pitch tilts +y toward the viewer.
glm::dmat4 makeOrbitRotation(double yaw, double pitch);
// Returns the orbit rotation for the input "view": yaw and pitch in degrees.
glm::dmat4 readViewRotation(const Inputs& inputs);
// Applies `matrix` to `point`, including the perspective divide.
Point3 transformPoint(const glm::dmat4& matrix, Point3 point);

}  // namespace fragscope::algorithms
