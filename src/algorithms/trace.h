// The record of one algorithm run: its steps with their variables, the marks that each step draws, and its result.
#pragma once

#include <limits>
#include <span>

#include "algorithms/value.h"

namespace fragscope::algorithms {

using Color = glm::vec4;

inline constexpr Color kBackgroundColor{0.07F, 0.08F, 0.11F, 1};
inline constexpr Color kGuideColor{0.60F, 0.64F, 0.73F, 1};
inline constexpr Color kInputColor{0.95F, 0.96F, 1.00F, 1};
inline constexpr Color kResultColor{0.24F, 0.56F, 0.98F, 1};
inline constexpr Color kActiveColor{1.00F, 0.74F, 0.22F, 1};
inline constexpr Color kAcceptedColor{0.30F, 0.82F, 0.54F, 1};
inline constexpr Color kRejectedColor{1.00F, 0.38F, 0.40F, 1};

// Returns `color` with its alpha replaced.
constexpr Color withAlpha(Color color, double alpha = 0.35) { return {color.r, color.g, color.b, alpha}; }
// Returns a color from a cyclic palette (red, green, blue, ...) for distinguishing axes and control points.
Color getSeriesColor(size_t index);

// A drawing primitive that is visible during a range of steps.
struct Mark {
  // Kinds are drawn in declaration order.
  enum class Kind : uint8_t {
    // Solid is a depth-tested triangle list; Triangles is one without a depth test.
    Solid,
    Triangles,
    // A polygon's interior, by the even-odd rule.
    Fill,
    Path,
    Dots,
    Label
  };
  Kind kind = Kind::Path;
  // x, y, z (toward the viewer) and brightness.
  std::vector<glm::vec4> points;
  Color color{};
  // The stroke width or dot diameter, in CSS pixels.
  float width = 0;
  // A key of the lesson's labels, or literal text.
  std::string text;
  // The inclusive range of steps in which it is visible.
  int firstStep = 0;
  int lastStep = std::numeric_limits<int>::max();
};

// Mark constructors. Positions are in the algorithm's coordinates, and `width` is in CSS pixels.
Mark makePath(const Polygon& points, Color color, float width = 1.5F);
Mark makeClosedPath(Polygon points, Color color, float width = 1.5F);
Mark makeArrow(Point from, Point to, Color color, float width = 2);
Mark makeDots(const Polygon& points, Color color, float width = 8);
Mark makeFill(const Polygon& points, Color color);
Mark makeRectangle(Point min, Point max, Color color);
Mark makePixel(Pixel pixel, Color color);
Mark makePixelOutline(Pixel pixel, Color color);
// The text is centered on `position`.
Mark makeLabel(Point position, std::string text, Color color = kInputColor);

// Returns two-sided Lambert plus ambient brightness for a view-space `normal`, under a fixed light near the viewer.
double computeBrightness(Point3 normal);
// Appends a flat-shaded convex polygon of at least three `corners` to a Solid or Triangles `mark`.
void addLitPolygon(Mark& mark, const std::vector<Point3>& corners);

struct Step {
  // A key of the lesson's actions.
  std::string_view action;
  Variables variables;
};

class Trace {
 public:
  // Appends a step. `action` must outlive the trace. Throws InputError beyond kMaxAlgorithmSteps.
  void beginStep(std::string_view action, Variables variables = {});
  // Appends `variable` to the current step, which must exist.
  void addStepVariable(Variable variable);
  // Adds a mark that is visible from the current step onward, or from the start if there is no step yet.
  void addPersistent(Mark mark);
  // Adds a mark that is visible only in the current step.
  void addTransient(Mark mark);

  std::vector<Step> steps;
  std::vector<Mark> marks;
  Variables result;

 private:
  size_t pointCount_ = 0;
};

}  // namespace fragscope::algorithms
