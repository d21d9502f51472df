// Scan conversion of lines and circles.
#include <set>

#include "algorithms/algorithms.h"

namespace fragscope::algorithms {
namespace {

// Reduces a line to the first octant: `run` steps along the major axis, of which `rise` are diagonal.
struct Octant {
  Octant(Pixel from, Pixel to) {
    const Pixel size = glm::abs(to - from);
    const int majorAxis = size.y > size.x ? 1 : 0;
    run = size[majorAxis];
    rise = size[1 - majorAxis];
    diagonal = glm::mix(Pixel(1), Pixel(-1), glm::lessThan(to, from));
    straight[majorAxis] = diagonal[majorAxis];
  }
  int run;
  int rise;
  Pixel straight{0};
  Pixel diagonal;
};

// Records the distinct pixels that an algorithm plots, in order.
class Plotter {
 public:
  explicit Plotter(Trace& trace) : trace_(trace) { trace.result = {{"pixels", {}}}; }

  void plot(Pixel pixel) {
    trace_.addTransient(makePixelOutline(pixel, kActiveColor));
    if (!plotted_.emplace(pixel.x, pixel.y).second) return;
    trace_.addPersistent(makePixel(pixel, kResultColor));
    trace_.result.front().value.items.emplace_back(pixel);
  }

  // Shows the two candidate pixels of the next step, and their midpoint.
  void showCandidates(Pixel first, Pixel second) {
    for (const Pixel pixel : {first, second}) trace_.addTransient(makePixel(pixel, withAlpha(kGuideColor)));
    trace_.addTransient(makeDots({Point(first + second) / 2.0}, kActiveColor, 7));
  }

 private:
  Trace& trace_;
  std::set<std::pair<int, int>> plotted_;
};

std::pair<Pixel, Pixel> readLine(const Inputs& inputs, Trace& trace) {
  const std::pair endpoints(inputs.getPixel("from"), inputs.getPixel("to"));
  trace.addPersistent(makePath({endpoints.first, endpoints.second}, kInputColor));
  return endpoints;
}

enum class Brush : uint8_t { Line, Square, Round };

// Returns offsets from the line's pixel. An even `width` puts the extra pixel above and to the right.
std::vector<Pixel> computeBrushOffsets(Brush brush, int width, Pixel majorAxis) {
  std::vector<Pixel> offsets;
  const int first = -(width - 1) / 2;
  const Point center(first + (width - 1) / 2.0);
  for (int y = first; y < first + width; ++y) {
    for (int x = first; x < first + width; ++x) {
      if (brush == Brush::Line && Pixel(x, y) * majorAxis != Pixel(0)) continue;
      if (brush == Brush::Round && glm::distance(Point(x, y), center) > width / 2.0) continue;
      offsets.emplace_back(x, y);
    }
  }
  return offsets;
}

}  // namespace

void traceDdaLine(const Inputs& inputs, Trace& trace) {
  const auto [from, to] = readLine(inputs, trace);
  Plotter plotter(trace);
  const int stepCount = Octant(from, to).run;
  const Point increment = Point(to - from) / static_cast<double>(std::max(stepCount, 1));
  for (int index = 0; index <= stepCount; ++index) {
    // Multiplies instead of accumulating increments, whose rounding error could turn an exact 0.5 into 0.4999...
    const Point exact = Point(from) + Point((to - from) * index) / static_cast<double>(std::max(stepCount, 1));
    trace.beginStep(
        index == 0 ? "start" : "advance",
        {{"N", stepCount}, {"increment", increment}, {"x", exact.x}, {"y", exact.y}, {"pixel", roundToPixel(exact)}});
    plotter.plot(roundToPixel(exact));
    trace.addPersistent(makeDots({exact}, kInputColor, 6));
  }
}

// The decision variable d is 2(ax + by) at the next midpoint, and is negative when the line passes above it.
void traceMidpointLine(const Inputs& inputs, Trace& trace) {
  auto [pixel, to] = readLine(inputs, trace);
  Plotter plotter(trace);
  const Octant octant(pixel, to);
  const int a = -octant.rise;
  const int b = octant.run;
  // The first midpoint is (1, 1/2). A straight step moves it by (1, 0), and a diagonal step by (1, 1).
  int d = 2 * a + b;
  for (std::string_view action = "start";;) {
    trace.beginStep(action, {{"a", a}, {"b", b}, {"pixel", pixel}, {"d", d}});
    plotter.plot(pixel);
    if (pixel == to) return;
    plotter.showCandidates(pixel + octant.straight, pixel + octant.diagonal);
    const bool isDiagonal = d < 0;
    action = isDiagonal ? "diagonal" : "straight";
    pixel += isDiagonal ? octant.diagonal : octant.straight;
    d += isDiagonal ? 2 * (a + b) : 2 * a;
  }
}

namespace {

// Calls `visit(action, pixel, p)` for each pixel. The decision variable p is 2·run times the line's signed distance
// from the next midpoint along the minor axis.
void forEachBresenhamPixel(Pixel pixel, Pixel to, const auto& visit) {
  const Octant octant(pixel, to);
  // The distance starts at rise / run - 1/2. Each step adds rise / run, and a diagonal step also subtracts 1.
  int p = 2 * octant.rise - octant.run;
  visit("start", pixel, p);
  while (pixel != to) {
    const bool isDiagonal = p >= 0;
    pixel += isDiagonal ? octant.diagonal : octant.straight;
    p += 2 * octant.rise - (isDiagonal ? 2 * octant.run : 0);
    visit(isDiagonal ? "diagonal" : "straight", pixel, p);
  }
}

}  // namespace

void traceBresenhamLine(const Inputs& inputs, Trace& trace) {
  const auto [from, to] = readLine(inputs, trace);
  Plotter plotter(trace);
  const Octant octant(from, to);
  forEachBresenhamPixel(from, to, [&](std::string_view action, Pixel pixel, int p) {
    trace.beginStep(action, {{"dx", octant.run}, {"dy", octant.rise}, {"pixel", pixel}, {"p", p}});
    plotter.plot(pixel);
    if (pixel != to) plotter.showCandidates(pixel + octant.straight, pixel + octant.diagonal);
  });
}

std::vector<Pixel> rasterizeLine(Pixel from, Pixel to) {
  std::vector<Pixel> pixels;
  forEachBresenhamPixel(from, to, [&](std::string_view, Pixel pixel, int) { pixels.push_back(pixel); });
  return pixels;
}

// Steps through one octant, from the top to the diagonal. d is x² + y² - r² at the next midpoint, minus 1/4.
void traceMidpointCircle(const Inputs& inputs, Trace& trace) {
  const Pixel center = inputs.getPixel("center");
  const int radius = inputs.getInteger("radius", 0, kMaxCoordinate);
  trace.addPersistent(makeClosedPath(makeCircle(center, radius), kInputColor));
  Plotter plotter(trace);
  std::string_view action = "start";
  // The first midpoint (1, r - 1/2) gives 5/4 - r. Dropping the 1/4 keeps d an integer and preserves the test d >= 0.
  for (int x = 0, y = radius, d = 1 - radius; x <= y; ++x) {
    trace.beginStep(action, {{"x", x}, {"y", y}, {"d", d}});
    for (const Pixel mirror : {Pixel(1, 1), Pixel(1, -1), Pixel(-1, -1), Pixel(-1, 1)}) {
      plotter.plot(center + mirror * Pixel(x, y));
      plotter.plot(center + mirror * Pixel(y, x));
    }
    if (x < y) plotter.showCandidates(center + Pixel(x + 1, y), center + Pixel(x + 1, y - 1));
    const bool isDiagonal = d >= 0;
    action = isDiagonal ? "diagonal" : "straight";
    // (x + 2)² - (x + 1)² = 2x + 3, and a diagonal step adds (y - 3/2)² - (y - 1/2)² = 2 - 2y.
    d += isDiagonal ? 2 * (x - y) + 5 : 2 * x + 3;
    y -= isDiagonal ? 1 : 0;
  }
}

void traceLineStyles(const Inputs& inputs, Trace& trace) {
  const auto [from, to] = readLine(inputs, trace);
  const std::string pattern = inputs.getLetters("pattern", "01", 32);
  const auto brush = static_cast<Brush>(inputs.getChoice("brush", {"line", "square", "round"}));
  const std::vector<Pixel> offsets =
      computeBrushOffsets(brush, inputs.getInteger("width", 1, 9), Octant(from, to).straight);
  Plotter plotter(trace);
  for (size_t index = 0; const Pixel pixel : rasterizeLine(from, to)) {
    const size_t patternIndex = index++ % pattern.size();
    const bool isDrawn = pattern[patternIndex] == '1';
    trace.beginStep(isDrawn ? "stamp" : "skip", {{"pixel", pixel}, {"place", patternIndex}, {"bit", isDrawn ? 1 : 0}});
    if (!isDrawn) trace.addTransient(makePixelOutline(pixel, kRejectedColor));
    for (const Pixel offset : offsets) {
      if (isDrawn) plotter.plot(pixel + offset);
    }
  }
}

}  // namespace fragscope::algorithms
