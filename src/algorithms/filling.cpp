// Polygon filling. Bottom and left boundaries are inclusive, so adjacent polygons neither overlap nor leave a gap.
#include <algorithm>
#include <cassert>

#include "algorithms/algorithms.h"

namespace fragscope::algorithms {
namespace {

struct Edge {
  Point bottom;
  Point top;
  // The intersection with the current scanline.
  double x = 0;
};

// Returns the edges that cross at least one scanline, sorted by descending minimum y.
std::vector<Edge> buildEdgeTable(const Polygon& polygon) {
  std::vector<Edge> edges;
  for (size_t index = 0; index < polygon.size(); ++index) {
    Edge edge{polygon[index], getNextVertex(polygon, index)};
    if (edge.bottom.y > edge.top.y) std::swap(edge.bottom, edge.top);
    if (std::ceil(edge.bottom.y) < edge.top.y) edges.push_back(edge);
  }
  std::ranges::sort(edges, std::greater(), [](const Edge& edge) { return edge.bottom.y; });
  return edges;
}

// Returns one row (x, 1/m, maximum y) for each edge.
Value toEdgeTableRows(const std::vector<Edge>& edges) {
  std::vector<Point3> rows;
  for (const auto& [bottom, top, x] : edges) rows.emplace_back(x, (top.x - bottom.x) / (top.y - bottom.y), top.y);
  return rows;
}

// One visited flag for each pixel of a rectangle.
class VisitedSet {
 public:
  explicit VisitedSet(const Box& box)
      : origin_(roundToPixel(box.min)), size_(roundToPixel(box.max) - origin_ + 1), isVisited_(size_.x * size_.y) {}

  // Returns false if `pixel` was already visited or lies outside the rectangle.
  bool markVisited(Pixel pixel) {
    const Pixel offset = pixel - origin_;
    if (glm::clamp(offset, Pixel(0), size_ - 1) != offset || isVisited_[offset.y * size_.x + offset.x]) return false;
    isVisited_[offset.y * size_.x + offset.x] = true;
    return true;
  }

 private:
  Pixel origin_;
  Pixel size_;
  std::vector<bool> isVisited_;
};

// If `isThick`, adds a corner pixel at each diagonal step, which makes the boundary 4-connected.
std::vector<Pixel> rasterizeBoundary(const Polygon& polygon, bool isThick) {
  std::vector<Pixel> pixels{roundToPixel(polygon.front())};
  for (size_t index = 0; index < polygon.size(); ++index) {
    for (const Pixel pixel : rasterizeLine(roundToPixel(polygon[index]), roundToPixel(getNextVertex(polygon, index)))) {
      if (isThick) pixels.emplace_back(pixel.x, int{pixels.back().y});
      pixels.push_back(pixel);
    }
  }
  return pixels;
}

}  // namespace

void traceScanlineFill(const Inputs& inputs, Trace& trace) {
  const Polygon polygon = inputs.getPoints("polygon", 3);
  const Box bounds = Box::fromPoints(polygon);
  trace.addPersistent(makeClosedPath(polygon, kInputColor));
  std::vector<Edge> pending = buildEdgeTable(polygon);
  std::vector<Edge> active;
  std::vector<glm::ivec3> spans;
  for (int y = static_cast<int>(std::ceil(bounds.min.y)); y < bounds.max.y; ++y) {
    const auto recordStep = [&](std::string_view action, Variables variables) {
      variables.insert(variables.begin(), {{"y", y}, {"active", toEdgeTableRows(active)}});
      trace.beginStep(action, std::move(variables));
      trace.addTransient(makePath({{bounds.min.x - 2, y}, {bounds.max.x + 2, y}}, kActiveColor));
      for (const Edge& edge : active) {
        trace.addTransient(makePath({edge.bottom, edge.top}, kAcceptedColor, 3));
        trace.addTransient(makeDots({{edge.x, y}}, kActiveColor));
      }
    };
    std::erase_if(active, [&](const Edge& edge) { return edge.top.y <= y; });
    for (; !pending.empty() && pending.back().bottom.y <= y; pending.pop_back()) active.push_back(pending.back());
    for (Edge& edge : active) edge.x = *intersectScanline(edge.bottom, edge.top, y);
    std::ranges::stable_sort(active, {}, &Edge::x);
    assert(active.size() % 2 == 0 && "a scanline crosses a closed polygon an even number of times");
    recordStep("update", {});

    for (size_t index = 0; index < active.size(); index += 2) {
      // Covers the integers x with left <= x < right.
      const Pixel span(std::ceil(active[index].x), std::ceil(active[index + 1].x) - 1);
      if (span[0] > span[1]) continue;
      recordStep("span", {{"span", span}});
      for (int x = span[0]; x <= span[1]; ++x) trace.addPersistent(makePixel({x, y}, kResultColor));
      spans.emplace_back(y, span);
    }
  }
  trace.result = {{"spans", spans}};
}

void traceParityTest(const Inputs& inputs, Trace& trace) {
  const Polygon polygon = inputs.getPoints("polygon", 3);
  const Point point = inputs.getPoint("point");
  trace.addPersistent(makeFill(polygon, withAlpha(kResultColor)));
  trace.addPersistent(makeClosedPath(polygon, kInputColor));
  trace.addPersistent(
      makeArrow(point, {std::max(Box::fromPoints(polygon).max.x, point.x) + 1.5, point.y}, kActiveColor));
  int crossingCount = 0;
  bool isOnBoundary = false;
  for (size_t index = 0; index < polygon.size(); ++index) {
    const Polygon edge{polygon[index], getNextVertex(polygon, index)};
    const std::optional<double> x = intersectScanline(edge[0], edge[1], point.y);
    const bool crosses = x > point.x;
    crossingCount += crosses ? 1 : 0;
    isOnBoundary |= isOnSegment(point, edge[0], edge[1]);
    trace.beginStep(crosses ? "cross" : x ? "behind" : "miss", {{"edge", edge}, {"crossings", crossingCount}});
    trace.addTransient(makePath(edge, crosses ? kAcceptedColor : kRejectedColor, 4));
    if (!crosses) continue;
    trace.addPersistent(makeDots({{*x, point.y}}, kAcceptedColor, 10));
    trace.addPersistent(makeLabel({*x + 0.4, point.y + 0.6}, std::to_string(crossingCount), kAcceptedColor));
  }
  trace.result = {{"crossings", crossingCount}, {"inside", crossingCount % 2 == 1}, {"onBoundary", isOnBoundary}};
}

// The fill is limited to the bounding box of the boundary and the seed, expanded by one pixel.
void traceSeedFill(const Inputs& inputs, Trace& trace) {
  constexpr Pixel kNeighbors[] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}, {-1, 1}, {1, 1}, {1, -1}, {-1, -1}};
  Polygon polygon = inputs.getPoints("polygon", 3);
  const Pixel seed = inputs.getPixel("seed");
  const auto neighbors = std::span(kNeighbors).first(inputs.getChoice("neighbors", {"four", "eight"}) == 0 ? 4 : 8);
  const std::vector<Pixel> boundary = rasterizeBoundary(polygon, inputs.getChoice("boundary", {"thin", "thick"}) == 1);
  polygon.emplace_back(seed);
  const Box bounds = Box::fromPoints(polygon);
  VisitedSet visited({bounds.min - 1.0, bounds.max + 1.0});
  std::vector<Pixel> distinctBoundary;
  for (const Pixel pixel : boundary) {
    if (!visited.markVisited(pixel)) continue;
    distinctBoundary.push_back(pixel);
    trace.addPersistent(makePixel(pixel, kGuideColor));
  }

  std::vector<Pixel> filled;
  std::vector<Pixel> stack;
  const auto push = [&](Pixel pixel) {
    if (!visited.markVisited(pixel)) return;
    stack.push_back(pixel);
    trace.addPersistent(makePixel(pixel, withAlpha(kActiveColor)));
  };
  trace.beginStep("start", {{"pixel", seed}});
  push(seed);
  while (!stack.empty()) {
    const Pixel pixel = filled.emplace_back(stack.back());
    stack.pop_back();
    trace.beginStep("fill", {{"pixel", pixel}, {"filled", filled.size()}});
    trace.addPersistent(makePixel(pixel, kResultColor));
    trace.addTransient(makePixelOutline(pixel, kActiveColor));
    for (const Pixel offset : neighbors) push(pixel + offset);
    trace.addStepVariable({"stack", stack.size()});
  }
  trace.result = {{"pixels", filled}, {"wall", distinctBoundary}};
}

}  // namespace fragscope::algorithms
