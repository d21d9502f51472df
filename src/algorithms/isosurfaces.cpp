// Cell-by-cell traces of three isosurface algorithms: cuberille, Marching Cubes and Dividing Cubes.
#include <algorithm>
#include <cassert>
#include <glm/ext/matrix_transform.hpp>
#include <utility>

#include "algorithms/algorithms.h"
#include "algorithms/marching_cubes.h"

namespace fragscope::algorithms {
namespace {

// A larger volume records one step per slice instead of one per cell.
constexpr size_t kMaxSamplesForCellSteps = 24 * 24 * 24;

struct Cell {
  Voxel position;
  CornerValues values;
  int caseIndex;
};

// Holds a volume with its view transform, and records the traversal of its cells.
class CellTraversal {
 public:
  CellTraversal(const Inputs& inputs, Trace& trace)
      : volume(readVolume(inputs)), viewRotation(readViewRotation(inputs)), trace_(trace) {
    gridToView = glm::scale(glm::dmat4(1), Point3(10.5)) * viewRotation * volume.getUnitBoxTransform();
    trace.addPersistent(makeWireframeBox(glm::scale(gridToView, Point3(volume.size - 1)), withAlpha(kGuideColor, 0.2)));
    const auto [minValue, maxValue] = std::ranges::minmax(volume.values);
    trace.result = {{"samples", volume.size}, {"range", Point(minValue, maxValue)}, {"level", volume.level}};
  }

  // Calls `visit(cell, mark)` for each cell that intersects the surface. `visit` appends the cell's geometry to `mark`,
  // in view coordinates. Axes set in `reversed` are traversed in descending order.
  void forEachSurfaceCell(Mark::Kind kind, glm::bvec3 reversed, const auto& visit) {
    int slice = -1;
    size_t cellCount = 0;
    forEachVoxel(volume.size - 1, [&](Voxel position) {
      position = glm::mix(position, volume.size - 2 - position, reversed);
      const CornerValues values = volume.getCornerValues(position);
      const Cell cell{position, values, computeCaseIndex(values, volume.level)};
      if (!intersectsSurface(cell.caseIndex)) return;
      Mark mark{.kind = kind, .color = kResultColor};
      ++cellCount;
      if (hasStepPerCell()) {
        trace_.beginStep(
            "cell",
            {{"cell", position}, {"values", std::vector(values.begin(), values.end())}, {"case", cell.caseIndex}});
      } else if (std::exchange(slice, position.z) != position.z) {
        trace_.beginStep("slice", {{"z", position.z}});
      }
      visit(cell, mark);
      if (hasStepPerCell()) highlightCell(cell, mark);
      trace_.addPersistent(std::move(mark));
    });
    trace_.result.push_back({"cells", cellCount});
  }

  bool hasStepPerCell() const { return volume.values.size() <= kMaxSamplesForCellSteps; }

  const Volume volume;
  const glm::dmat4 viewRotation;
  glm::dmat4 gridToView;

 private:
  // Returns one path along all twelve edges.
  static Mark makeWireframeBox(const glm::dmat4& fromUnitCube, Color color) {
    std::array<Point, 8> corners;
    for (int corner = 0; corner < 8; ++corner) corners[corner] = transformPoint(fromUnitCube, getCornerOffset(corner));
    Mark mark = makePath({}, color);
    for (const int corner : {0, 1, 3, 2, 0, 4, 5, 1, 5, 7, 3, 7, 6, 2, 6, 4})
      mark.points.emplace_back(corners[corner], 0, 1);
    return mark;
  }

  // Outlines `cell` in the volume, and draws an enlarged inset of it with numbered corners.
  void highlightCell(const Cell& cell, Mark cellSurface) {
    const glm::dmat4 cellToView = glm::translate(gridToView, Point3(cell.position));
    const glm::dmat4 cellToInset =
        glm::translate(glm::scale(glm::translate(glm::dmat4(1), {13, 0, 0}), Point3(5)) * viewRotation, Point3(-0.5));
    for (const glm::dmat4& matrix : {cellToView, cellToInset})
      trace_.addTransient(makeWireframeBox(matrix, kActiveColor));
    const glm::dmat4 viewToInset = cellToInset * glm::inverse(cellToView);
    for (glm::vec4& point : cellSurface.points) point = {transformPoint(viewToInset, Point3(point)), point.w};
    trace_.addTransient(std::move(cellSurface));
    for (int corner = 0; corner < 8; ++corner) {
      const Point position = transformPoint(cellToInset, getCornerOffset(corner));
      const Color color = (cell.caseIndex >> corner & 1) != 0 ? kAcceptedColor : kGuideColor;
      trace_.addTransient(makeDots({position}, color, color == kAcceptedColor ? 14 : 7));
      trace_.addTransient(makeLabel(position + Point(0.6, 0.5), std::to_string(corner), color));
    }
  }

  Trace& trace_;
};

// Appends the three front faces of the unit cell at `origin`.
void addCube(Mark& mark, const glm::dmat4& gridToView, Point3 origin) {
  for (int axis = 0; axis < 3; ++axis) {
    const Point3 edgeU = gridToView[(axis + 1) % 3];
    const Point3 edgeV = gridToView[(axis + 2) % 3];
    const Point3 start =
        transformPoint(gridToView, origin) + (gridToView[axis].z > 0 ? Point3(gridToView[axis]) : Point3(0));
    addLitPolygon(mark, {start, start + edgeU, start + edgeU + edgeV, start + edgeV});
  }
}

// Appends a view-aligned square.
void addSplat(Mark& mark, Point3 center, double halfExtent, double brightness) {
  for (const Point corner : {Point(-1, -1), Point(1, -1), Point(1, 1), Point(-1, -1), Point(1, 1), Point(-1, 1)}) {
    mark.points.emplace_back(center + Point3(corner * halfExtent, 0), brightness);
  }
}

}  // namespace

// Draws each surface cell as a cube. Traversing each axis from its far end gives a correct back-to-front order.
void traceCuberille(const Inputs& inputs, Trace& trace) {
  CellTraversal traversal(inputs, trace);
  enum class HiddenSurfaceMethod : uint8_t { ZBuffer, BackToFront, None };
  const auto method =
      static_cast<HiddenSurfaceMethod>(inputs.getChoice("hiding", {"z-buffer", "back-to-front", "none"}));
  glm::bvec3 reversed(false);
  for (int axis = 0; axis < 3 && method == HiddenSurfaceMethod::BackToFront; ++axis)
    reversed[axis] = traversal.gridToView[axis].z < 0;
  traversal.forEachSurfaceCell(
      method == HiddenSurfaceMethod::ZBuffer ? Mark::Kind::Solid : Mark::Kind::Triangles, reversed,
      [&](const Cell& cell, Mark& mark) { addCube(mark, traversal.gridToView, cell.position); });
}

// Replays the extracted mesh, which lists its triangles cell by cell.
void traceMarchingCubes(const Inputs& inputs, Trace& trace) {
  CellTraversal traversal(inputs, trace);
  const bool isSmooth = inputs.getChoice("shading", {"flat", "smooth"}) == 1;
  const Isosurface surface = extractIsosurface(traversal.volume);
  const uint32_t* next = surface.indices.data();
  traversal.forEachSurfaceCell(Mark::Kind::Solid, glm::bvec3(false), [&](const Cell& cell, Mark& mark) {
    std::vector<std::vector<Point3>> triangles;
    for (size_t remainingCount = getCaseTriangles(cell.caseIndex).size(); remainingCount > 0;
         remainingCount -= 3, next += 3) {
      std::vector<Point3> corners{surface.positions[next[0]], surface.positions[next[1]], surface.positions[next[2]]};
      if (traversal.hasStepPerCell()) triangles.push_back(corners);
      for (Point3& corner : corners) corner = transformPoint(traversal.gridToView, corner);
      addLitPolygon(mark, corners);
      for (int corner = 0; corner < 3 && isSmooth; ++corner) {
        const Point3 normal = Point3(surface.normals[next[corner]]) / traversal.volume.spacing;
        mark.points.end()[corner - 3].w =
            static_cast<float>(computeBrightness(transformPoint(traversal.viewRotation, normal)));
      }
    }
    if (traversal.hasStepPerCell()) trace.addStepVariable({"triangles", triangles});
  });
  assert(next == surface.indices.data() + surface.indices.size() && "the replay visits every extracted triangle");
  trace.result.push_back({"vertices", surface.positions.size()});
  trace.result.push_back({"triangles", surface.indices.size() / 3});
}

// Cline, Lorensen et al., 1988: each subcell that intersects the surface becomes one shaded point.
void traceDividingCubes(const Inputs& inputs, Trace& trace) {
  CellTraversal traversal(inputs, trace);
  const int divisionCount = inputs.getInteger("divisions", 1, 16);
  const float subcellSize = 1 / static_cast<float>(divisionCount);
  const double halfExtent = 0.55 * subcellSize *
                            std::max({glm::length(traversal.gridToView[0]), glm::length(traversal.gridToView[1]),
                                      glm::length(traversal.gridToView[2])});
  size_t totalPointCount = 0;
  traversal.forEachSurfaceCell(Mark::Kind::Solid, glm::bvec3(false), [&](const Cell& cell, Mark& mark) {
    std::array<CornerValues, 3> gradients;
    for (int corner = 0; corner < 8; ++corner) {
      const glm::vec3 gradient = traversal.volume.computeGradient(cell.position + getCornerOffset(corner));
      for (int axis = 0; axis < 3; ++axis) gradients[axis][corner] = gradient[axis];
    }
    Volume divided{.size = Voxel(divisionCount + 1)};
    forEachVoxel(divided.size, [&](Voxel voxel) {
      divided.values.push_back(interpolateTrilinear(cell.values, glm::vec3(voxel) * subcellSize));
    });
    size_t pointCount = 0;
    forEachVoxel(Voxel(divisionCount), [&](Voxel subcell) {
      if (!intersectsSurface(computeCaseIndex(divided.getCornerValues(subcell), traversal.volume.level))) return;
      const glm::vec3 center = (glm::vec3(subcell) + 0.5F) * subcellSize;
      const Point3 normal(interpolateTrilinear(gradients[0], center), interpolateTrilinear(gradients[1], center),
                          interpolateTrilinear(gradients[2], center));
      addSplat(mark, transformPoint(traversal.gridToView, glm::vec3(cell.position) + center), halfExtent,
               computeBrightness(transformPoint(traversal.viewRotation, normal / traversal.volume.spacing)));
      ++pointCount;
    });
    totalPointCount += pointCount;
    if (traversal.hasStepPerCell()) trace.addStepVariable({"points", pointCount});
  });
  trace.result.push_back({"points", totalPointCount});
}

}  // namespace fragscope::algorithms
