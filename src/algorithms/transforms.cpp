// Homogeneous transforms and projections. Points are column vectors, so a later transform multiplies on the left.
#include <glm/ext/matrix_transform.hpp>

#include "algorithms/algorithms.h"

namespace fragscope::algorithms {
namespace {

using Matrix = glm::dmat4;
using Model = std::vector<Point3>;

Matrix makeTranslation(Point3 offset) { return glm::translate(Matrix(1), offset); }
Matrix makeScale(Point3 factors) { return glm::scale(Matrix(1), factors); }

// Returns `matrix` without its z row and column.
glm::dmat3 toMatrix2d(const Matrix& matrix) {
  const auto getColumn = [&](int index) { return Point3(Point(matrix[index]), matrix[index].w); };
  return {getColumn(0), getColumn(1), getColumn(3)};
}

Model transformModel(const Matrix& matrix, Model model) {
  for (Point3& point : model) point = transformPoint(matrix, point);
  return model;
}

Polygon toPolygon(const Model& model) { return {model.begin(), model.end()}; }
Polygon projectModel(const Matrix& matrix, const Model& model) { return toPolygon(transformModel(matrix, model)); }

Model toModel(const Polygon& polygon) {
  Model model;
  for (const Point point : polygon) model.emplace_back(point, 0);
  return model;
}

// Returns the input "vertices" as a closed path. The default is a wireframe house with a door in front.
Model readModel(const Inputs& inputs) {
  if (inputs.contains("vertices")) return inputs.getPoints3("vertices", 1);
  return {{0, 0, 0},   {4, 0, 0}, {4, 2, 0}, {2, 4, 0}, {0, 2, 0}, {0, 0, 0}, {0, 0, 3}, {1, 0, 3}, {1, 1.5, 3},
          {2, 1.5, 3}, {2, 0, 3}, {1, 0, 3}, {4, 0, 3}, {4, 0, 0}, {4, 0, 3}, {4, 2, 3}, {4, 2, 0}, {4, 2, 3},
          {2, 4, 3},   {2, 4, 0}, {2, 4, 3}, {0, 2, 3}, {0, 2, 0}, {0, 2, 3}, {0, 0, 3}};
}

void drawAxes(const Matrix& view, double length, Trace& trace) {
  for (int axis = 0; axis < 3; ++axis) {
    const Point3 tip = glm::dmat3(length)[axis];
    const Polygon endpoints = projectModel(view, {Point3(0), tip});
    if (isSamePoint(endpoints[0], endpoints[1])) continue;
    trace.addPersistent(makeArrow(endpoints[0], endpoints[1], getSeriesColor(axis), 1.5F));
    trace.addPersistent(makeLabel(endpoints[1] + 0.6 * normalizeOrZero(endpoints[1] - endpoints[0]),
                                  std::string(1, "xyz"[axis]), getSeriesColor(axis)));
  }
}

struct Operation {
  std::string_view action;
  Matrix matrix;
};

// Applies `operations` in order and draws the model after each. A null `view` selects 2D matrices and points.
void traceComposition(const Model& model, const std::vector<Operation>& operations, const Matrix* view, Trace& trace) {
  const auto toValue = [&](const Matrix& matrix) {
    return view != nullptr ? Value(matrix) : Value(toMatrix2d(matrix));
  };
  const auto projectOutline = [&](const Matrix& matrix) {
    return projectModel(view != nullptr ? *view * matrix : matrix, model);
  };
  trace.addPersistent(makeClosedPath(projectOutline(Matrix(1)), kInputColor));
  Matrix product(1);
  for (const auto& [action, matrix] : operations) {
    const Point start = projectOutline(product).front();
    product = matrix * product;
    trace.beginStep(action, {{"matrix", toValue(matrix)}, {"product", toValue(product)}});
    trace.addPersistent(makeClosedPath(projectOutline(product), withAlpha(kGuideColor, 0.5), 1));
    trace.addTransient(makeClosedPath(projectOutline(product), kActiveColor, 3));
    trace.addTransient(makeArrow(start, projectOutline(product).front(), withAlpha(kActiveColor, 0.6)));
  }
  trace.beginStep("result", {{"product", toValue(product)}});
  if (view == nullptr) trace.addPersistent(makeFill(projectOutline(product), withAlpha(kResultColor, 0.5)));
  trace.addPersistent(makeClosedPath(projectOutline(product), kResultColor, 3));
  const Model transformedModel = transformModel(product, model);
  trace.result = {{"matrix", toValue(product)},
                  {"points", view != nullptr ? Value(transformedModel) : Value(toPolygon(transformedModel))}};
}

}  // namespace

void traceTransforms2d(const Inputs& inputs, Trace& trace) {
  const Point3 pivot(inputs.getPoint("pivot"), 0);
  const Point shears = inputs.getPoint("shear");
  Matrix shear(1);
  shear[1][0] = shears.x;
  shear[0][1] = shears.y;
  constexpr std::string_view kLetters = "TRSH";
  const Operation availableOperations[] = {{"translate", makeTranslation({inputs.getPoint("translation"), 0})},
                                           {"rotate", makeRotation(2, inputs.getNumber("angle"))},
                                           {"scale", makeScale({inputs.getPoint("scale"), 1})},
                                           {"shear", shear}};
  std::vector<Operation> operations;
  for (const char letter : inputs.getLetters("order", kLetters, 8)) {
    const bool isAboutPivot = letter != 'T' && pivot != Point3(0);
    if (isAboutPivot) operations.push_back({"to-origin", makeTranslation(-pivot)});
    operations.push_back(availableOperations[kLetters.find(letter)]);
    if (isAboutPivot) operations.push_back({"from-origin", makeTranslation(pivot)});
  }
  trace.addPersistent(makeArrow(Point(0), inputs.getPoint("translation"), kGuideColor, 1.5F));
  traceComposition(toModel(inputs.getPoints("polygon", 1)), operations, nullptr, trace);
}

void traceTransforms3d(const Inputs& inputs, Trace& trace) {
  const Point3 angles = inputs.getPoint3("angles");
  constexpr std::string_view kLetters = "TSXYZ";
  const Operation availableOperations[] = {{"translate", makeTranslation(inputs.getPoint3("translation"))},
                                           {"scale", makeScale(inputs.getPoint3("scale"))},
                                           {"rotate-x", makeRotation(0, angles.x)},
                                           {"rotate-y", makeRotation(1, angles.y)},
                                           {"rotate-z", makeRotation(2, angles.z)}};
  std::vector<Operation> operations;
  for (const char letter : inputs.getLetters("order", kLetters, 8))
    operations.push_back(availableOperations[kLetters.find(letter)]);
  const Matrix view = readViewRotation(inputs);
  drawAxes(view, 7, trace);
  traceComposition(readModel(inputs), operations, &view, trace);
}

void traceWindowToViewport(const Inputs& inputs, Trace& trace) {
  const Polygon polygon = inputs.getPoints("polygon", 1);
  const Box window = Box::fromInput(inputs, "window");
  const Box viewport = Box::fromInput(inputs, "viewport");
  const Point size = window.max - window.min;
  constexpr double kMinWindowSize = 1e-6;
  if (std::min(size.x, size.y) < kMinWindowSize) {
    throw InputError(kDegenerateWindow, {formatValue(size), formatValue(kMinWindowSize)});
  }
  drawWindow(window, trace);
  trace.addPersistent(makeClosedPath(polygon, kInputColor));
  trace.addPersistent(makeClosedPath(viewport.getCorners(), getSeriesColor(3), 2));
  trace.addPersistent(makeLabel({(window.min.x + window.max.x) / 2, window.max.y + 0.6}, "window", kAcceptedColor));
  trace.addPersistent(
      makeLabel({(viewport.min.x + viewport.max.x) / 2, viewport.max.y + 0.6}, "viewport", getSeriesColor(3)));

  const Model visible = toModel(clipPolygon(polygon, window));
  Matrix product(1);
  for (const auto& [action, matrix] :
       {Operation{"clip", Matrix(1)}, Operation{"to-origin", makeTranslation({-window.min, 0})},
        Operation{"scale", makeScale({(viewport.max - viewport.min) / size, 1})},
        Operation{"to-viewport", makeTranslation({viewport.min, 0})}}) {
    product = matrix * product;
    trace.beginStep(action, {{"matrix", toMatrix2d(matrix)}, {"product", toMatrix2d(product)}});
    trace.addTransient(makeClosedPath(projectModel(product, toModel(window.getCorners())), kActiveColor, 2));
    trace.addTransient(makeFill(projectModel(product, visible), withAlpha(kActiveColor)));
  }
  trace.addPersistent(makeFill(projectModel(product, visible), withAlpha(kResultColor, 0.7)));
  trace.result = {{"matrix", toMatrix2d(product)}, {"points", projectModel(product, toModel(polygon))}};
}

void traceParallelProjections(const Inputs& inputs, Trace& trace) {
  const Model model = readModel(inputs);
  // `origin` positions the view in the drawing and is not part of the projection.
  const auto traceProjection = [&](const char* name, const Matrix& rotation, Point origin, Point caption) {
    const Matrix placement = makeTranslation({origin, 0});
    const Matrix matrix = makeScale({1, 1, 0}) * rotation;
    const Point3 axisScales(glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2]));
    trace.beginStep(name, {{"matrix", matrix}, {"axisScales", axisScales}});
    drawAxes(placement * matrix, 5, trace);
    trace.addPersistent(makeClosedPath(projectModel(placement * matrix, model), kInputColor, 2.5F));
    trace.addTransient(makeDots(projectModel(placement * matrix, model), kActiveColor));
    trace.addPersistent(makeLabel(origin + caption, name, kGuideColor));
    trace.result.push_back({name, projectModel(matrix, model)});
  };
  const Matrix rotation = readViewRotation(inputs);
  Matrix oblique(1);
  // Shears a unit step along -z to a step of length depthScale at `angle` in the image plane.
  oblique[2] -= inputs.getNumber("depthScale", 0, 2) * makeRotation(2, inputs.getNumber("angle"))[0];
  // First-angle layout: the top view lies below the front view, and the view from the left to its right.
  traceProjection("front", Matrix(1), {-17, 3}, {2, -1});
  traceProjection("top", makeRotation(0, 90), {-17, -3}, {2, 1});
  traceProjection("side", makeRotation(1, 90), {-9, 3}, {1.5, -1});
  traceProjection("axonometric", rotation, {7, 5}, {5.5, 4});
  traceProjection("oblique", oblique, {7, -7}, {5.5, 4});
}

// The eye is on the z axis, `distance` in front of the image plane z = 0. The cube is entirely behind that plane.
void traceVanishingPoints(const Inputs& inputs, Trace& trace) {
  constexpr double kHalfExtent = 3;
  const double distance = inputs.getNumber("distance", 1);
  const Matrix rotation = readViewRotation(inputs);
  Matrix perspective = makeScale({1, 1, 0});
  // By similar triangles x' = x × distance / (distance - z), so w = 1 - z / distance.
  perspective[2][3] = -1 / distance;
  // The corners are √3 × kHalfExtent from the center, so an offset of 1.75 keeps z < 0 at any rotation.
  const Matrix modelToImage =
      perspective * makeTranslation({inputs.getPoint("position"), -1.75 * kHalfExtent}) * rotation;
  trace.addPersistent(makeDots({Point(0)}, kGuideColor, 5));

  Polygon points;
  for (int axis = 0; axis < 3; ++axis) {
    // A direction is a point with w = 0. Its projection also has w = 0 if it is parallel to the image plane.
    const glm::dvec4 projectedDirection = perspective * rotation[axis];
    const bool converges = std::abs(rotation[axis].z) > 1e-9;
    const Point point = converges ? Point(projectedDirection) / projectedDirection.w : Point(0);
    trace.beginStep(converges ? "converge" : "parallel",
                    {{"direction", Point3(rotation[axis])}, {"image", projectedDirection}});
    for (const Point corner : Box{Point(-1), Point(1)}.getCorners()) {
      const glm::dmat3 axes(kHalfExtent);
      const Point3 middle = axes[(axis + 1) % 3] * corner.x + axes[(axis + 2) % 3] * corner.y;
      const Polygon edge = projectModel(modelToImage, {middle - axes[axis], middle + axes[axis]});
      if (converges) trace.addPersistent(makePath({edge[0], point}, withAlpha(getSeriesColor(axis), 0.55), 1));
      trace.addPersistent(makePath(edge, getSeriesColor(axis), 3));
    }
    if (!converges) continue;
    trace.addStepVariable({"point", point});
    trace.addPersistent(makeDots({points.emplace_back(point)}, getSeriesColor(axis), 11));
  }
  trace.result = {{"vanishingPoints", points}, {"matrix", perspective}};
}

}  // namespace fragscope::algorithms
