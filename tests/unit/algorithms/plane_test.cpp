// Tests scan conversion, filling and clipping against reference implementations.
#include "algorithms/step_renderer.h"
#include "algorithms/test_helpers.h"
#include "raster/cpu_backend.h"

namespace fragscope::algorithms {

TEST_CASE("each line algorithm plots the nearest pixel of each column or row, in all octants") {
  for (const char* id : {"dda-line", "midpoint-line", "bresenham-line"}) {
    forEachPixel(8, [&](int dx, int dy) {
      const Point from(3, -2);
      const Polygon pixels =
          toPoints(getResult(runWithInputs(id, {{"from", from}, {"to", from + Point(dx, dy)}}), "pixels"));
      const int count = std::max(std::abs(dx), std::abs(dy));
      REQUIRE(std::ssize(pixels) == count + 1);
      for (int index = 0; index <= count; ++index) {
        const Point error = glm::abs(from + Point(dx * index, dy * index) / std::max<double>(count, 1) - pixels[index]);
        REQUIRE((std::min(error.x, error.y) == 0 && std::max(error.x, error.y) <= 0.5));
      }
    });
  }
}

TEST_CASE("the midpoint circle plots the pixels nearest the exact circle") {
  for (int radius = 0; radius < 30; ++radius) {
    PixelSet nearest;
    forEachPixel(radius, [&](int x, int y) {
      const auto [minor, major] = std::minmax({std::abs(x), std::abs(y)});
      if (major == std::lround(std::sqrt(radius * radius - minor * minor))) nearest.emplace(x + 2, y - 1);
    });
    REQUIRE(toPixelSet(getResult(runWithInputs("midpoint-circle", {{"center", Point(2, -1)}, {"radius", radius}}),
                                 "pixels")) == nearest);
  }
}

TEST_CASE("dash patterns repeat, and each brush covers its footprint") {
  const auto drawStyledLine = [](Point to, const char* pattern, const char* brush, int width) {
    return toPixelSet(getResult(
        runWithInputs("line-styles",
                      {{"from", Point(0)}, {"to", to}, {"pattern", pattern}, {"brush", brush}, {"width", width}}),
        "pixels"));
  };
  CHECK(drawStyledLine({6, 0}, "110", "line", 1) == PixelSet{{0, 0}, {1, 0}, {3, 0}, {4, 0}, {6, 0}});
  CHECK(drawStyledLine({0, 1}, "1", "line", 3) == PixelSet{{-1, 0}, {0, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}});
  CHECK(drawStyledLine({0, 0}, "1", "square", 5).size() == 25);
  CHECK(drawStyledLine({0, 0}, "1", "round", 5).size() == 21);
  CHECK(drawStyledLine({6, 0}, "0", "square", 2).empty());
}

TEST_CASE("an anti-aliased line's coverage sums to its area") {
  const auto rasterize = [](Point from, Point to, const char* method) {
    return getResult(runWithInputs("anti-aliasing",
                                   {{"from", from}, {"to", to}, {"width", 1.5}, {"method", method}, {"samples", 8}}),
                     "pixels")
        .items;
  };
  Random random;
  for (int trial = 0; trial < 8; ++trial) {
    const Point from = random.nextPixel(9) * 0.7;
    const Point to = trial == 0 ? from : random.nextPixel(9) * 0.7;
    for (const auto& [method, tolerance] : {std::pair("area", 1e-9), {"supersample", 0.05}, {"weighted", 0.05}}) {
      double sum = 0;
      for (const Value& pixel : rasterize(from, to, method)) sum += pixel.items[2].number;
      REQUIRE(sum == Catch::Approx(1.5 * glm::distance(from, to)).epsilon(tolerance));
    }
  }
  // The line covers the top quarter of pixel (1, -1): 3/4 of a subpixel row whose weight is 1/4.
  CHECK(rasterize({0, 0}, {2, 0}, "area")[1].items[2].number == Catch::Approx(0.25));
  CHECK(rasterize({0, 0}, {2, 0}, "weighted")[1].items[2].number == Catch::Approx(0.1875));
}

TEST_CASE("edge functions match the rasterizer's coverage and cover a shared edge once") {
  Random random;
  raster::CpuBackend renderer;
  for (int trial = 0; trial < 100; ++trial) {
    const Polygon triangle = random.nextPolygon(3, 6);
    const Polygon points{triangle[0], triangle[1], triangle[2], triangle[0] + triangle[2] - triangle[1]};
    const Trace trace = runWithInputs("edge-functions", {{"points", points}, {"ties", "top-left"}});
    const PixelSet first = toPixelSet(getResult(trace, "first"));
    PixelSet both = toPixelSet(getResult(trace, "second"));
    both.insert(first.begin(), first.end());
    // Translated copies of a parallelogram tile the plane, so its pixel count equals its area.
    REQUIRE(both.size() == std::abs(computeSignedArea(points)));
    REQUIRE(both.size() == first.size() + getResult(trace, "second").items.size());

    Trace drawing;
    Mark mark = makeDots(triangle, Color(1));
    mark.kind = Mark::Kind::Triangles;
    drawing.addPersistent(mark);
    const frame::Frame frame = buildStepFrame(drawing, 0, {{Point(-8.5), Point(7.5)}, Pixel(16)});
    Diagnostics diagnostics;
    renderer.renderFrame(frame, diagnostics);
    const Image image = renderer.readSurface(frame.color);
    PixelSet rendered;
    forEachPixel(7, [&](int x, int y) {
      if (image.bytes[4 * (16 * (y + 8) + x + 8)] == 255) rendered.emplace(x, y);
    });
    REQUIRE(first == rendered);
  }
}

TEST_CASE("the scanline fill and the parity test agree with the winding number's parity") {
  Random random;
  for (int trial = 0; trial < 60; ++trial) {
    const Polygon polygon = trial == 0 ? Polygon(3, Point(1)) : random.nextPolygon(random.nextInt(3, 8), 5);
    PixelSet filled;
    const Trace trace = runWithInputs("scanline-fill", {{"polygon", polygon}});
    for (const Value& span : getResult(trace, "spans").items) {
      for (double x = span.items[1].number; x <= span.items[2].number; ++x)
        REQUIRE(filled.emplace(x, span.items[0].number).second);
    }
    forEachPixel(6, [&](int x, int y) {
      // A boundary point is classified like a point slightly to its right, or else slightly above it.
      const bool inside = hasOddWindingNumber({x + 1e-3, y + 1e-6}, polygon);
      REQUIRE(filled.contains({x, y}) == inside);
      REQUIRE(
          getResult(runWithInputs("parity-test", {{"polygon", polygon}, {"point", Point(x, y)}}), "inside").number ==
          inside);
    });
  }
}

TEST_CASE("a seed fill covers the interior, and an 8-connected fill leaks through a thin boundary") {
  const auto runSeedFill = [](const Polygon& polygon, Point seed, const char* neighbors, const char* boundary) {
    return runWithInputs("seed-fill",
                         {{"polygon", polygon}, {"seed", seed}, {"neighbors", neighbors}, {"boundary", boundary}});
  };
  Random random;
  for (int trial = 0; trial < 20; ++trial) {
    Polygon diamond{{9, 0}, {0, 9}, {-9, 0}, {0, -9}};
    for (Point& corner : diamond) corner += random.nextPixel(1);
    for (const Trace& trace :
         {runSeedFill(diamond, {0, 0}, "four", "thin"), runSeedFill(diamond, {0, 0}, "eight", "thick")}) {
      const PixelSet wall = toPixelSet(getResult(trace, "wall"));
      PixelSet inside;
      forEachPixel(11, [&](int x, int y) {
        if (!wall.contains({x, y}) && hasOddWindingNumber({x, y}, diamond)) inside.emplace(x, y);
      });
      REQUIRE(toPixelSet(getResult(trace, "pixels")) == inside);
    }
    REQUIRE(toPixelSet(getResult(runSeedFill(diamond, {0, 0}, "eight", "thin"), "pixels")).contains({8, 8}));
    REQUIRE(getResult(runSeedFill(diamond, diamond[0], "four", "thin"), "pixels").items.empty());
  }
}

TEST_CASE("both line clippers match a parametric reference clipper") {
  Random random;
  for (int trial = 0; trial < 1500; ++trial) {
    const Point from = random.nextPixel(6);
    const Point to = trial % 10 == 0 ? from : random.nextPixel(6);
    const Polygon window{{-3, -2}, {2, 3}};
    double enter = 0;
    double leave = 1;
    for (int axis = 0; axis < 2; ++axis) {
      const double delta = to[axis] - from[axis];
      if (delta == 0 && (from[axis] < window[0][axis] || from[axis] > window[1][axis])) leave = -1;
      if (delta == 0) continue;
      enter = std::max(enter, (window[delta > 0 ? 0 : 1][axis] - from[axis]) / delta);
      leave = std::min(leave, (window[delta > 0 ? 1 : 0][axis] - from[axis]) / delta);
    }
    const Variables inputs{{"from", from}, {"to", to}, {"window", window}};
    Variables subdivisionInputs = inputs;
    subdivisionInputs.push_back({"tolerance", 1e-7});
    CAPTURE(from.x, from.y, to.x, to.y);
    for (const Trace& trace :
         {runWithInputs("cohen-sutherland", inputs), runWithInputs("midpoint-clipping", subdivisionInputs)}) {
      const Polygon line = toPoints(getResult(trace, "line"));
      REQUIRE(line.empty() == (enter > leave));
      if (line.empty()) continue;
      REQUIRE(isNear(line[0], glm::mix(from, to, enter), 1e-6));
      REQUIRE(isNear(line[1], glm::mix(from, to, leave), 1e-6));
    }
  }
}

namespace {

// Checks `clipped` at sample points that lie on no line through two small integer points.
void requireIntersection(const std::vector<Polygon>& clipped, const Polygon& polygon, const Polygon& window) {
  forEachPixel(8, [&](int x, int y) {
    const Point sample(x * 0.5 + 0.01371, y * 0.5 + 0.2347);
    int coverCount = 0;
    for (const Polygon& contour : clipped) coverCount += hasOddWindingNumber(sample, contour) ? 1 : 0;
    REQUIRE(coverCount == (hasOddWindingNumber(sample, polygon) && hasOddWindingNumber(sample, window) ? 1 : 0));
  });
}

}  // namespace

TEST_CASE("Sutherland-Hodgman returns the intersection of the polygon and the window") {
  Random random;
  for (int trial = 0; trial < 150; ++trial) {
    const Polygon polygon = random.nextPolygon(random.nextInt(3, 8), 4);
    const Polygon window = random.nextPolygon(2, 4);
    const Trace trace = runWithInputs("sutherland-hodgman", {{"polygon", polygon}, {"window", window}});
    requireIntersection({toPoints(getResult(trace, "polygon"))}, polygon, Box::fromPoints(window).getCorners());
  }
  CHECK(clipPolygon({{5, 5}, {6, 5}, {6, 6}}, {{0, 0}, {1, 1}}).empty());
}

TEST_CASE("Weiler-Atherton returns the intersection of two concave polygons") {
  const auto clip = [](const Polygon& polygon, const Polygon& window) {
    std::vector<Polygon> contours;
    const Trace trace = runWithInputs("weiler-atherton", {{"polygon", polygon}, {"window", window}});
    for (const Value& contour : getResult(trace, "polygons").items) contours.push_back(toPoints(contour));
    return contours;
  };
  Random random;
  // One vertex in each of eight directions from the center, so the polygon is simple.
  const auto makeStarPolygon = [&] {
    Polygon points{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    const Point center = random.nextPixel(2);
    for (Point& point : points) point = center + point * static_cast<double>(random.nextInt(1, 3));
    if (random.nextInt(0, 1) == 1) std::ranges::reverse(points);
    return points;
  };
  for (int trial = 0; trial < 200; ++trial) {
    const Polygon polygon = makeStarPolygon();
    const Polygon window = trial == 0 ? polygon : makeStarPolygon();
    requireIntersection(clip(polygon, window), polygon, window);
  }
  const Polygon square = Box{{0, 0}, {4, 4}}.getCorners();
  CHECK(clip(square, Box{{4, 0}, {6, 4}}.getCorners()).empty());
  CHECK(clip(square, {{1, 3}, {1, 6}, {3, 6}, {3, 3}, {2, 5}}).size() == 2);
  CHECK_THROWS_AS(clip(square, {{0, 0}, {2, 2}, {2, 0}, {0, 2}}), InputError);
}

TEST_CASE("text is clipped by string, by character or by stroke") {
  const auto countVisible = [](const char* font, const char* precision, double right) {
    return runWithInputs("text-clipping", {{"text", "LL"},
                                           {"origin", Point(0)},
                                           {"window", Polygon{{0, 0}, {right, 6}}},
                                           {"font", font},
                                           {"precision", precision}})
        .result.front()
        .value.items.size();
  };
  // An L is two strokes, or 7 + 4 pixels. The second one runs from x = 6 to 10.
  CHECK(countVisible("stroke", "string", 10) == 4);
  CHECK(countVisible("stroke", "string", 8) == 0);
  CHECK(countVisible("stroke", "character", 8) == 2);
  CHECK(countVisible("stroke", "stroke", 8) == 4);
  CHECK(countVisible("bitmap", "character", 8) == 11);
  CHECK(countVisible("bitmap", "stroke", 8) == 20);
}

}  // namespace fragscope::algorithms
