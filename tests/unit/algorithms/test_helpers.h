// Helpers that run algorithms through runAlgorithm, and reference implementations to compare them with.
#pragma once

#include <catch_amalgamated.hpp>
#include <set>

#include "algorithms/algorithms.h"

namespace fragscope::algorithms {

inline Trace runWithInputs(std::string_view id, Variables inputs) {
  return runAlgorithm(id, Inputs(std::move(inputs)));
}

inline const Value& getResult(const Trace& trace, std::string_view name) { return *findVariable(trace.result, name); }

inline Point toPoint(const Value& value) { return {value.items[0].number, value.items[1].number}; }

inline Polygon toPoints(const Value& list) {
  Polygon points;
  for (const Value& item : list.items) points.push_back(toPoint(item));
  return points;
}

using PixelSet = std::set<std::pair<int, int>>;

inline PixelSet toPixelSet(const Value& list) {
  PixelSet pixels;
  for (const Point point : toPoints(list)) pixels.emplace(point.x, point.y);
  return pixels;
}

inline bool isNear(Point a, Point b, double tolerance = 1e-9) { return glm::distance(a, b) <= tolerance; }

// Sums the angles that the edges subtend at `point`, a method that none of the tested algorithms uses.
inline bool hasOddWindingNumber(Point point, const Polygon& polygon) {
  double angle = 0;
  for (size_t index = 0; index < polygon.size(); ++index) {
    const Point from = polygon[index] - point;
    const Point to = getNextVertex(polygon, index) - point;
    angle += std::atan2(from.x * to.y - from.y * to.x, glm::dot(from, to));
  }
  return std::lround(angle / glm::radians(360.0)) % 2 != 0;
}

// A deterministic generator. Small integer coordinates make ties, horizontal edges and shared vertices common.
class Random {
 public:
  double nextDouble(double minValue, double maxValue) {
    state_ = state_ * 6364136223846793005ULL + 1442695040888963407ULL;
    return minValue + (maxValue - minValue) * static_cast<double>(state_ >> 11) / (1ULL << 53);
  }
  int nextInt(int minValue, int maxValue) { return static_cast<int>(std::floor(nextDouble(minValue, maxValue + 1))); }
  Point nextPixel(int radius) { return {nextInt(-radius, radius), nextInt(-radius, radius)}; }
  Polygon nextPolygon(int count, int radius) {
    Polygon points;
    while (std::ssize(points) < count) points.push_back(nextPixel(radius));
    return points;
  }

 private:
  uint64_t state_ = 7;
};

inline void forEachPixel(int radius, const auto& visit) {
  for (int y = -radius; y <= radius; ++y) {
    for (int x = -radius; x <= radius; ++x) visit(x, y);
  }
}

}  // namespace fragscope::algorithms
