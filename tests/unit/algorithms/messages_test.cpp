// Tests that input errors report the offending value and the limit.
#include "algorithms/test_helpers.h"

namespace fragscope::algorithms {
namespace {

InputError captureError(std::string_view id, Variables inputs) {
  try {
    runWithInputs(id, std::move(inputs));
  } catch (const InputError& error) {
    return error;
  }
  FAIL("the inputs were accepted");
  std::abort();
}

}  // namespace

TEST_CASE("an invalid coordinate is reported with its value") {
  const auto captureLineError = [](Value to) { return captureError("dda-line", {{"from", Point(0)}, {"to", to}}); };
  CHECK(captureLineError(Point(2000.001, 0)).english ==
        R"(invalid value 2000.001 in "to"; expected a number from -2000 to 2000)");
  CHECK(captureLineError(Point(1.5, 0)).english == R"(invalid value 1.5 in "to"; expected an integer)");
  CHECK(captureLineError(Point(1.5, 0)).chinese == "“to”中的值 1.5 无效；应为整数");
  CHECK(captureLineError(Point3(1, 2, 3)).english == R"(invalid point [1, 2, 3] in "to"; expected 2 coordinates)");
  CHECK(captureLineError(true).english == R"(invalid point true in "to"; expected 2 coordinates)");
}

TEST_CASE("an invalid knot vector is reported with the offending knots") {
  const auto captureKnotError = [](Value knots) {
    return captureError("b-spline", {{"points", Polygon{{0, 0}, {1, 1}}}, {"degree", 1}, {"knots", knots}}).english;
  };
  CHECK(captureKnotError(7) == R"(invalid value 7 for "knots"; expected a list of 4 items)");
  CHECK(captureKnotError(std::vector{0, 1}) == R"("knots" must have 4 items, got 2)");
  CHECK(captureKnotError(std::vector{0, 3, 2, 4}) == R"("knots" must be non-decreasing, but knots[2] = 2 follows 3)");
  CHECK(captureKnotError(std::vector{0, 5, 5, 6}) == R"("knots" must have knots[1] < knots[2], but both are 5)");
}

TEST_CASE("a self-intersecting polygon is reported with the two edges") {
  CHECK(captureError("weiler-atherton", {{"polygon", Polygon{{0, 0}, {2, 2}, {2, 0}, {0, 2}}}}).english ==
        R"("polygon" must be a simple polygon, but its edges [[0, 0], [2, 2]] and [[2, 0], [0, 2]] intersect)");
}

TEST_CASE("a color component is checked against its own range") {
  CHECK(captureError("color-models", {{"hsv", Point3(361, 1, 1)}}).english ==
        R"(invalid value 361 in "hsv"; expected a number from 0 to 360)");
  CHECK(captureError("color-models", {{"hsv", Point3(360, 2, 1)}}).english ==
        R"(invalid value 2 in "hsv"; expected a number from 0 to 1)");
}

TEST_CASE("long values are abbreviated at a character boundary") {
  CHECK(formatValue(std::vector(1000, 12345678)) == "[12345678, 12345678, 12345678, 12345678, 12345678, …]");
  const std::string prefix(39, 'a');
  CHECK(formatValue(prefix + "中文") == '"' + prefix + "…\"");
}

}  // namespace fragscope::algorithms
