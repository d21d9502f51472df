// Line clipping against a rectangle, whose boundary is inclusive.
#include <array>
#include <bit>
#include <utility>

#include "algorithms/algorithms.h"

namespace fragscope::algorithms {
namespace {

// Returns the outcode. From bit 0: left, right, below, above.
unsigned computeOutcode(Point point, const Box& window) {
  return (point.x < window.min.x ? 1 : 0) | (point.x > window.max.x ? 2 : 0) | (point.y < window.min.y ? 4 : 0) |
         (point.y > window.max.y ? 8 : 0);
}

std::string formatOutcode(unsigned code) {
  std::string bits;
  for (int bit = 3; bit >= 0; --bit) bits += (code >> bit & 1) != 0 ? '1' : '0';
  return bits;
}

enum class ClipAction : uint8_t { Code, Cut, Accept, Reject };
constexpr auto kClipActionIds = std::to_array<std::string_view>({"code", "cut", "accept", "reject"});

// Cohen-Sutherland. Calls `recordStep(action, endpoints, codes)` after each decision.
Polygon clipByOutcodes(Polygon endpoints, const Box& window, const auto& recordStep) {
  std::array codes{computeOutcode(endpoints[0], window), computeOutcode(endpoints[1], window)};
  // The sides that each endpoint has been clipped to. They are masked out so that rounding cannot cause a cycle.
  std::array<unsigned, 2> clippedSides{};
  recordStep(ClipAction::Code, endpoints, codes);
  while ((codes[0] | codes[1]) != 0) {
    if ((codes[0] & codes[1]) != 0) {
      recordStep(ClipAction::Reject, endpoints, codes);
      return {};
    }
    const int end = codes[0] != 0 ? 0 : 1;
    const int side = std::countr_zero(codes[end]);
    const int axis = side / 2;
    const double boundary = side % 2 == 0 ? window.min[axis] : window.max[axis];
    const Point delta = endpoints[1] - endpoints[0];
    // Solves (endpoint + t × delta)[axis] = boundary. The endpoints straddle this side, so delta[axis] is nonzero.
    endpoints[end] += delta * (boundary - endpoints[end][axis]) / delta[axis];
    endpoints[end][axis] = boundary;
    clippedSides[end] |= 1U << side;
    codes[end] = computeOutcode(endpoints[end], window) & ~clippedSides[end];
    recordStep(ClipAction::Cut, endpoints, codes);
  }
  recordStep(ClipAction::Accept, endpoints, codes);
  return endpoints;
}

// Draws the window and labels its nine regions with their outcodes.
void drawRegions(const Box& window, Trace& trace) {
  constexpr double kGuideExtent = 4.0 * kMaxCoordinate;
  for (const Point corner : {window.min, window.max}) {
    trace.addPersistent(
        makePath({{corner.x, -kGuideExtent}, {corner.x, kGuideExtent}}, withAlpha(kGuideColor, 0.6), 1));
    trace.addPersistent(
        makePath({{-kGuideExtent, corner.y}, {kGuideExtent, corner.y}}, withAlpha(kGuideColor, 0.6), 1));
  }
  const Point middle = (window.min + window.max) / 2.0;
  for (const double y : {window.min.y - 1.5, middle.y, window.max.y + 1.5}) {
    for (const double x : {window.min.x - 2, middle.x, window.max.x + 2}) {
      trace.addPersistent(makeLabel({x, y}, formatOutcode(computeOutcode({x, y}, window)), kGuideColor));
    }
  }
  drawWindow(window, trace);
}

void recordClippedLine(const Polygon& visible, Trace& trace) {
  trace.addPersistent(makePath(visible, kResultColor, 5));
  trace.addPersistent(makeDots(visible, kResultColor, 10));
  trace.result = {{"line", visible}};
}

// Returns the visible point nearest to `far`, found by bisection to within `tolerance`, or nullopt if none is visible.
std::optional<Point> findFarthestVisiblePoint(Point near, Point far, const Box& window, double tolerance,
                                              Trace& trace) {
  const auto recordStep = [&](std::string_view action, Color color = kActiveColor) {
    trace.beginStep(action, {{"near", near}, {"far", far}, {"length", glm::distance(near, far)}});
    trace.addTransient(makePath({near, far}, color, 4));
    trace.addTransient(makeDots({near, far}, kActiveColor));
  };
  recordStep("search");
  // Each iteration halves the segment, so there are at most log2(length / tolerance) + 1 of them, rounded up.
  while (!window.contains(far)) {
    if ((computeOutcode(near, window) & computeOutcode(far, window)) != 0) {
      recordStep("reject", kRejectedColor);
      return {};
    }
    if (glm::distance(near, far) <= tolerance) {
      far = glm::clamp(near, window.min, window.max);
      break;
    }
    const Point middle = (near + far) / 2.0;
    const bool isFarHalfHidden = (computeOutcode(middle, window) & computeOutcode(far, window)) != 0;
    (isFarHalfHidden ? far : near) = middle;
    recordStep(isFarHalfHidden ? "near-half" : "far-half");
    trace.addPersistent(makeDots({middle}, kGuideColor, 5));
  }
  trace.beginStep("found", {{"point", far}});
  trace.addPersistent(makeDots({far}, kResultColor, 10));
  return far;
}

}  // namespace

void drawWindow(const Box& window, Trace& trace) {
  trace.addPersistent(makeRectangle(window.min, window.max, withAlpha(kAcceptedColor, 0.1)));
  trace.addPersistent(makeClosedPath(window.getCorners(), kAcceptedColor, 2));
}

Polygon clipLine(Point from, Point to, const Box& window) {
  return clipByOutcodes({from, to}, window, [](const auto&...) {});
}

void traceCohenSutherland(const Inputs& inputs, Trace& trace) {
  const Polygon line{inputs.getPoint("from"), inputs.getPoint("to")};
  const Box window = Box::fromInput(inputs, "window");
  drawRegions(window, trace);
  trace.addPersistent(makePath(line, kInputColor));
  const auto recordStep = [&](ClipAction action, const Polygon& endpoints, std::array<unsigned, 2> codes) {
    trace.beginStep(kClipActionIds[std::to_underlying(action)], {{"from", endpoints[0]},
                                                                 {"to", endpoints[1]},
                                                                 {"fromCode", formatOutcode(codes[0])},
                                                                 {"toCode", formatOutcode(codes[1])},
                                                                 {"and", formatOutcode(codes[0] & codes[1])}});
    trace.addTransient(makePath(endpoints, action == ClipAction::Reject ? kRejectedColor : kActiveColor, 4));
    trace.addTransient(makeDots(endpoints, kActiveColor, 10));
  };
  recordClippedLine(clipByOutcodes(line, window, recordStep), trace);
}

void traceMidpointClipping(const Inputs& inputs, Trace& trace) {
  const Point from = inputs.getPoint("from");
  const Point to = inputs.getPoint("to");
  const Box window = Box::fromInput(inputs, "window");
  const double tolerance = inputs.getNumber("tolerance", 1e-9);
  drawRegions(window, trace);
  trace.addPersistent(makePath({from, to}, kInputColor));
  const std::optional<Point> last = findFarthestVisiblePoint(from, to, window, tolerance, trace);
  const std::optional<Point> first = last ? findFarthestVisiblePoint(to, from, window, tolerance, trace) : last;
  recordClippedLine(first ? Polygon{*first, *last} : Polygon{}, trace);
}

}  // namespace fragscope::algorithms
