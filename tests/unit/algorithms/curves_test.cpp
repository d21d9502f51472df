// Tests transforms and curves against precomputed values and closed forms.
#include "algorithms/test_helpers.h"

namespace fragscope::algorithms {
namespace {

Polygon sampleCurve(std::string_view id, Variables inputs, int segmentCount = 8) {
  inputs.push_back({"segments", segmentCount});
  return toPoints(getResult(runWithInputs(id, std::move(inputs)), "points"));
}

Point evaluateBernstein(const Polygon& points, double t) {
  const int degree = static_cast<int>(points.size()) - 1;
  Point sum(0);
  double binomial = 1;
  for (int index = 0; index <= degree; binomial = binomial * (degree - index) / (index + 1), ++index) {
    sum += binomial * std::pow(t, index) * std::pow(1 - t, degree - index) * points[index];
  }
  return sum;
}

}  // namespace

TEST_CASE("transforms apply in the order written, about the pivot") {
  const auto transform2d = [](const char* order, Point pivot) {
    return toPoints(getResult(runWithInputs("transforms-2d", {{"polygon", Polygon{{2, 1}}},
                                                              {"order", order},
                                                              {"pivot", pivot},
                                                              {"translation", Point(3, 0)},
                                                              {"angle", 90},
                                                              {"scale", Point(2, -1)},
                                                              {"shear", Point(2, 0)}}),
                              "points"))[0];
  };
  CHECK(isNear(transform2d("RT", {0, 0}), {2, 2}));
  CHECK(isNear(transform2d("TR", {0, 0}), {-1, 5}));
  CHECK(isNear(transform2d("R", {1, 1}), {1, 2}));
  CHECK(isNear(transform2d("SH", {0, 0}), {2, -1}));
  const auto transform3d = [](const char* order) {
    return toPoints(getResult(runWithInputs("transforms-3d", {{"vertices", std::vector{Point3(1, 2, 3)}},
                                                              {"order", order},
                                                              {"view", Point(0)},
                                                              {"translation", Point3(5, 0, 0)},
                                                              {"angles", Point3(90)},
                                                              {"scale", Point3(2)}}),
                              "points"))[0];
  };
  CHECK(isNear(transform3d("XY"), {2, -3}));
  CHECK(isNear(transform3d("YX"), {3, 1}));
  CHECK(isNear(transform3d("SZT"), {1, 2}));
}

TEST_CASE("window-to-viewport preserves normalized coordinates") {
  const Trace trace = runWithInputs(
      "window-to-viewport",
      {{"polygon", Polygon{{2, 3}}}, {"window", Polygon{{1, 1}, {5, 5}}}, {"viewport", Polygon{{100, 0}, {300, 100}}}});
  CHECK(isNear(toPoints(getResult(trace, "points"))[0], {150, 50}));
}

TEST_CASE("parallel projections drop, foreshorten or shear the depth axis") {
  const Trace trace =
      runWithInputs("parallel-projections", {{"vertices", std::vector<Point3>{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
                                             {"view", Point(-45, glm::degrees(std::atan(std::sqrt(0.5))))},
                                             {"angle", 30},
                                             {"depthScale", 0.5}});
  const auto projectDepthAxis = [&](const char* view) { return toPoints(getResult(trace, view))[2]; };
  CHECK(isNear(projectDepthAxis("front"), {0, 0}));
  CHECK(isNear(projectDepthAxis("top"), {0, -1}));
  CHECK(isNear(projectDepthAxis("side"), {1, 0}));
  CHECK(isNear(projectDepthAxis("oblique"), {-std::sqrt(3) / 4, -0.25}));
  for (const Point axis : toPoints(getResult(trace, "axonometric")))
    CHECK(glm::length(axis) == Catch::Approx(std::sqrt(2 / 3.0)));
}

TEST_CASE("each axis that is not parallel to the image plane has a vanishing point") {
  const auto findVanishingPoints = [](Point view) {
    return toPoints(
        getResult(runWithInputs("vanishing-points", {{"view", view}, {"distance", 8}, {"position", Point(3, 1)}}),
                  "vanishingPoints"));
  };
  CHECK(findVanishingPoints({0, 0}) == Polygon{{0, 0}});
  CHECK(findVanishingPoints({30, 0}).size() == 2);
  // The rays from the eye to the three vanishing points are mutually orthogonal.
  const Polygon vanishingPoints = findVanishingPoints({40, 25});
  REQUIRE(vanishingPoints.size() == 3);
  for (size_t index = 0; index < 3; ++index)
    CHECK(glm::dot(vanishingPoints[index], getNextVertex(vanishingPoints, index)) == Catch::Approx(-64));
}

TEST_CASE("Bézier curves, Hermite curves and de Casteljau's last level equal the Bernstein form") {
  Random random;
  for (int trial = 0; trial < 20; ++trial) {
    const Polygon points = random.nextPolygon(random.nextInt(2, 8), 9);
    const Trace trace = runWithInputs("bezier-curve", {{"points", points}, {"segments", 8}});
    const Polygon cubic = random.nextPolygon(4, 9);
    const Polygon hermite = sampleCurve("hermite-curve", {{"from", cubic[0]},
                                                          {"to", cubic[3]},
                                                          {"fromTangent", 3.0 * (cubic[1] - cubic[0])},
                                                          {"toTangent", 3.0 * (cubic[3] - cubic[2])}});
    for (int index = 0; index <= 8; ++index) {
      REQUIRE(isNear(toPoints(getResult(trace, "points"))[index], evaluateBernstein(points, index / 8.0)));
      REQUIRE(isNear(toPoints(trace.steps[index].variables.back().value)[0], evaluateBernstein(points, index / 8.0)));
      REQUIRE(isNear(hermite[index], evaluateBernstein(cubic, index / 8.0)));
    }
  }
}

TEST_CASE("Cardinal and Kochanek-Bartels splines pass through their points with the stated tangents") {
  const Polygon p{{0, 0}, {2, 5}, {7, 4}, {9, -3}};
  const Polygon catmullRom = sampleCurve("cardinal-spline", {{"points", p}, {"tension", 0}}, 6);
  for (size_t index = 0; index < 4; ++index) CHECK(isNear(catmullRom[2 * index], p[index]));
  CHECK(isNear(catmullRom[3], (9.0 * (p[1] + p[2]) - p[0] - p[3]) / 16.0));
  CHECK(isNear(sampleCurve("cardinal-spline", {{"points", p}, {"tension", 1}}, 6)[3], (p[1] + p[2]) / 2.0));
  const auto evaluateSpline = [&](double continuity, double bias) {
    return sampleCurve("kochanek-bartels", {{"points", p}, {"tension", 0}, {"continuity", continuity}, {"bias", bias}},
                       12)[5];
  };
  // Continuity -1 gives straight lines, and bias 1 takes each tangent from the chord before it.
  CHECK(isNear(evaluateSpline(-1, 0), glm::mix(p[1], p[2], 0.25)));
  CHECK(isNear(evaluateSpline(0, 1),
               evaluateBernstein({p[1], p[1] + (p[1] - p[0]) / 3.0, p[2] - (p[2] - p[1]) / 3.0, p[2]}, 0.25)));
}

TEST_CASE("B-splines stay in their convex hull for any knots, repeated or not") {
  const Polygon p{{0, 0}, {2, 5}, {7, 4}, {9, -3}};
  CHECK(isNear(sampleCurve("b-spline", {{"points", p}, {"degree", 3}, {"spacing", "uniform"}})[0],
               (p[0] + 4.0 * p[1] + p[2]) / 6.0));
  CHECK(isNear(sampleCurve("b-spline", {{"points", p}, {"degree", 2}, {"knots", std::vector{0, 0, 0, 1, 1, 2, 2}}})[8],
               p[2]));
  Random random;
  for (int trial = 0; trial < 60; ++trial) {
    const int degree = random.nextInt(1, 4);
    std::vector<int> knots{0};
    while (std::ssize(knots) < 7 + degree) knots.push_back(knots.back() + random.nextInt(0, 1));
    const Variables inputs{
        {"points", random.nextPolygon(6, 9)}, {"degree", degree}, {"knots", knots}, {"segments", 12}};
    if (knots[degree] == knots[6]) {
      REQUIRE_THROWS_AS(runWithInputs("b-spline", inputs), InputError);
      continue;
    }
    const Trace trace = runWithInputs("b-spline", inputs);
    for (const Step& step : std::span(trace.steps).first(13)) {
      int nonzeroCount = 0;
      for (const Value& weight : findVariable(step.variables, "basis")->items) {
        REQUIRE(weight.number >= 0);
        nonzeroCount += weight.number > 0 ? 1 : 0;
      }
      REQUIRE((nonzeroCount >= 1 && nonzeroCount <= degree + 1));
    }
    // Control points at the Greville abscissae give the line x = t.
    Polygon line(6, Point(0));
    for (int index = 0; index < 6 * degree; ++index)
      line[index / degree].x += knots[index / degree + index % degree + 1] / static_cast<double>(degree);
    for (int index = 0;
         const Point point : sampleCurve("b-spline", {{"points", line}, {"degree", degree}, {"knots", knots}})) {
      REQUIRE(isNear(point, {std::lerp(knots[degree], knots[6], index++ / 8.0), 0}));
    }
  }
}

TEST_CASE("a NURBS circle has a constant radius") {
  const double w = std::sqrt(0.5);
  const Polygon square{{5, 0}, {5, 5}, {0, 5}, {-5, 5}, {-5, 0}, {-5, -5}, {0, -5}, {5, -5}, {5, 0}};
  const Variables inputs{{"points", square},
                         {"degree", 2},
                         {"knots", std::vector{0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4}},
                         {"weights", std::vector<double>{1, w, 1, w, 1, w, 1, w, 1}}};
  for (const Point point : sampleCurve("nurbs", inputs, 100)) REQUIRE(std::abs(glm::length(point) - 5) < 1e-12);
}

TEST_CASE("joints are classified by parametric and geometric continuity") {
  const auto getContinuityOrders = [](const Polygon& second) {
    const Trace trace =
        runWithInputs("continuity", {{"first", Polygon{{0, 0}, {1, 2}, {3, 3}, {5, 3}}}, {"second", second}});
    return std::pair<int, int>(getResult(trace, "C").number, getResult(trace, "G").number);
  };
  CHECK(getContinuityOrders({{5, 4}, {7, 3}, {9, 2}, {9, 0}}) == std::pair(-1, -1));
  CHECK(getContinuityOrders({{5, 3}, {3, 3}, {9, 2}, {9, 0}}) == std::pair(0, 0));
  CHECK(getContinuityOrders({{5, 3}, {6, 3}, {9, 2}, {9, 0}}) == std::pair(0, 1));
  CHECK(getContinuityOrders({{5, 3}, {7, 3}, {9, 5}, {9, 0}}) == std::pair(1, 1));
  CHECK(getContinuityOrders({{5, 3}, {9, 3}, {9, -1}, {9, 0}}) == std::pair(0, 2));
  CHECK(getContinuityOrders({{5, 3}, {7, 3}, {9, 2}, {9, 0}}) == std::pair(2, 2));
}

TEST_CASE("a Bézier patch equals the tensor product of Bernstein forms") {
  const Polygon flat = Random().nextPolygon(16, 9);
  std::vector<Point3> net;
  for (const Point point : flat) net.emplace_back(point, 1);
  const Trace trace = runWithInputs("bezier-patch", {{"points", net}, {"segments", 4}});
  Polygon column;
  for (auto row = flat.begin(); row != flat.end(); row += 4) column.push_back(evaluateBernstein({row, row + 4}, 0.25));
  CHECK(isNear(toPoints(getResult(trace, "surface").items[1])[3], evaluateBernstein(column, 0.75)));
}

}  // namespace fragscope::algorithms
