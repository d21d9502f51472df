#include "algorithms/step_renderer.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "hlsl/compiler.h"

namespace fragscope::algorithms {
namespace {

// A stroke is a quad around a segment, shaded as a capsule. `stroke` holds, in pixels: the offsets along and across the
// segment from its midpoint, half its length, and its radius. Alpha falls to 0 over one pixel at the radius.
constexpr std::string_view kShaderSource = R"(
struct Vertex { float4 position : POSITION; float4 stroke : TEXCOORD0; float4 color : COLOR; };
struct Varyings { float4 position : SV_POSITION; float4 stroke : TEXCOORD0; float4 color : COLOR; };
Varyings vert(Vertex v) { Varyings o = { v.position, v.stroke, v.color }; return o; }
float4 fragFlat(Varyings i) : SV_Target { return i.color; }
float4 fragStroke(Varyings i) : SV_Target {
  float2 offset = float2(max(abs(i.stroke.x) - i.stroke.z, 0), i.stroke.y);
  return float4(i.color.rgb, i.color.a * saturate(i.stroke.w + 0.5 - length(offset)));
}
)";

std::shared_ptr<const ir::Program> compileProgram(const char* fragmentShader) {
  Diagnostics diagnostics;
  auto program =
      hlsl::compile({.sources = {{.text = std::string(kShaderSource)}}}, "vert", fragmentShader, diagnostics);
  assert(program && "the mark shaders must compile");
  return program;
}

// Splits `polygon` into horizontal bands in which no edge ends or crosses another, then pairs edges by even-odd parity.
std::vector<Polygon> decomposeIntoTrapezoids(const Polygon& polygon) {
  std::vector<double> heights;
  for (size_t edge = 0; edge < polygon.size(); ++edge) {
    heights.push_back(polygon[edge].y);
    for (size_t other = 0; other + 1 < edge; ++other) {
      const auto crossing =
          intersectSegments(polygon[edge], getNextVertex(polygon, edge), polygon[other], getNextVertex(polygon, other));
      if (crossing) heights.push_back(crossing->y);
    }
  }
  std::ranges::sort(heights);
  std::vector<Polygon> trapezoids;
  for (size_t band = 1; band < heights.size(); ++band) {
    const double bottom = heights[band - 1];
    const double top = heights[band];
    // Each edge's x at the bottom and at the top.
    std::vector<Point> sides;
    for (size_t edge = 0; edge < polygon.size() && bottom < top; ++edge) {
      const Point from = polygon[edge];
      const Point delta = getNextVertex(polygon, edge) - from;
      if (intersectScanline(from, getNextVertex(polygon, edge), (bottom + top) / 2))
        sides.push_back(from.x + (Point(bottom, top) - from.y) * delta.x / delta.y);
    }
    std::ranges::sort(sides, {}, [](Point side) { return side[0] + side[1]; });
    for (size_t index = 1; index < sides.size(); index += 2) {
      const Point left = sides[index - 1];
      const Point right = sides[index];
      trapezoids.push_back({{left[0], bottom}, {right[0], bottom}, {right[1], top}, {left[1], top}});
    }
  }
  return trapezoids;
}

// Collects the triangles of one draw.
class GeometryBatch {
 public:
  explicit GeometryBatch(const Viewport& viewport)
      : viewport_(viewport), scale_(Point(viewport.size) / (viewport.bounds.max - viewport.bounds.min)) {}

  void addMark(const Mark& mark) {
    const auto& points = mark.points;
    switch (mark.kind) {
      case Mark::Kind::Solid:
      case Mark::Kind::Triangles:
        assert(points.size() % 3 == 0 && "a triangle list has three points for each triangle");
        for (const glm::vec4 point : points) {
          mesh_->indices.push_back(
              addVertex(toPixels(point), point.z, Color(glm::vec3(mark.color) * point.w, mark.color.a)));
        }
        break;
      case Mark::Kind::Fill:
        for (const Polygon& trapezoid : decomposeIntoTrapezoids({points.begin(), points.end()})) {
          for (const Point corner : trapezoid) addVertex(toPixels(corner), 0, mark.color);
          addQuadIndices();
        }
        break;
      case Mark::Kind::Path:
        for (size_t index = 1; index < points.size(); ++index) addStroke(points[index - 1], points[index], mark);
        break;
      case Mark::Kind::Dots:
        for (const glm::vec4 point : points) addStroke(point, point, mark);
        break;
      case Mark::Kind::Label: break;
    }
  }

  // Appends the batch to `frame` as a copy of `draw`, and resets it.
  void flush(frame::Draw draw, frame::Frame& frame) {
    if (mesh_->indices.empty()) return;
    draw.indexCount = mesh_->indices.size();
    draw.mesh = std::exchange(mesh_, std::make_shared<Mesh>());
    draw.uniforms.resize(draw.program->uniformDwordCount);
    frame.commands.emplace_back(std::move(draw));
  }

 private:
  Point toPixels(Point point) const { return (point - viewport_.bounds.min) * scale_; }

  void appendAttribute(Attribute attribute, glm::vec4 value) {
    VertexStream& stream = mesh_->getStream(attribute);
    stream.componentCount = 4;
    for (const float component : {value.x, value.y, value.z, value.w}) stream.values.push_back(component);
  }

  uint32_t addVertex(Point pixel, float z, Color color) {
    // z points toward the viewer. Negating and scaling it maps ±kMaxCoordinate strictly inside the clip range.
    appendAttribute(Attribute::Position, {2.0 * pixel / Point(viewport_.size) - 1.0, z / -(kMaxCoordinate + 1), 1});
    appendAttribute(Attribute::Color, color);
    return mesh_->vertexCount++;
  }

  void addQuadIndices() {
    for (const int corner : {0, 1, 2, 0, 2, 3}) mesh_->indices.push_back(mesh_->vertexCount - 4 + corner);
  }

  void addStroke(Point from, Point to, const Mark& mark) {
    const Point midpoint = toPixels((from + to) / 2.0);
    const Point halfSegment = toPixels(to) - midpoint;
    const Point direction = from == to ? Point(1, 0) : normalizeOrZero(halfSegment);
    const double radius = mark.width * viewport_.pixelRatio / 2;
    for (const Point corner : {Point(-1, -1), Point(1, -1), Point(1, 1), Point(-1, 1)}) {
      const Point offset = corner * (Point(glm::length(halfSegment), 0) + radius + 0.5);
      addVertex(midpoint + direction * offset.x + getLeftNormal(direction) * offset.y, 0, mark.color);
      appendAttribute(Attribute::TexCoord0, {offset, glm::length(halfSegment), radius});
    }
    addQuadIndices();
  }

  const Viewport& viewport_;
  Point scale_;
  std::shared_ptr<Mesh> mesh_ = std::make_shared<Mesh>();
};

// Omits the grid if its lines are less than 4 pixels apart. The axes are brighter.
void addGrid(const Viewport& viewport, GeometryBatch& batch) {
  const auto [min, max] = viewport.bounds;
  if (viewport.grid == Grid::None || viewport.size.x < 4 * (max.x - min.x)) return;
  const double shift = viewport.grid == Grid::Pixels ? 0.5 : 0;
  for (int axis = 0; axis < 2; ++axis) {
    for (int coordinate = static_cast<int>(std::ceil(min[axis] - shift)); coordinate + shift < max[axis];
         ++coordinate) {
      Polygon endpoints{min, max};
      for (Point& end : endpoints) end[axis] = coordinate + shift;
      batch.addMark(makePath(endpoints, withAlpha(kGuideColor, coordinate + shift == 0 ? 0.45 : 0.13), 1));
    }
  }
}

}  // namespace

frame::Frame buildStepFrame(const Trace& trace, int step, const Viewport& viewport) {
  static const auto flatProgram = compileProgram("fragFlat");
  static const auto antialiasedProgram = compileProgram("fragStroke");
  frame::Frame frame{.surfaces = {{"Algorithm", PixelFormat::Rgba8, viewport.size.x, viewport.size.y}}, .color = 0};
  frame::Draw flat{
      .target = {.colors = {0}}, .viewport = {0, 0, viewport.size.x, viewport.size.y}, .program = flatProgram};
  flat.state = {.cull = CullMode::Off,
                .blend = true,
                .colorBlend = {BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha},
                .alphaBlend = {BlendFactor::Zero, BlendFactor::One}};
  frame::Draw antialiased = flat;
  antialiased.program = antialiasedProgram;
  frame::Draw solid = flat;
  solid.state.blend = false;
  if (std::ranges::contains(trace.marks, Mark::Kind::Solid, &Mark::kind)) {
    frame.surfaces.push_back({"Algorithm depth", PixelFormat::DepthStencil, viewport.size.x, viewport.size.y});
    frame.depth = solid.target.depth = 1;
  }
  frame.commands.emplace_back(
      frame::Clear{solid.target, {kBackgroundColor.r, kBackgroundColor.g, kBackgroundColor.b, 1}});

  GeometryBatch batch(viewport);
  addGrid(viewport, batch);
  batch.flush(antialiased, frame);
  using enum Mark::Kind;
  for (const Mark::Kind kind : {Solid, Triangles, Fill, Path, Dots}) {
    for (const Mark& mark : trace.marks) {
      if (mark.kind == kind && isVisibleAtStep(mark, step)) batch.addMark(mark);
    }
    batch.flush(kind == Solid ? solid : kind < Path ? flat : antialiased, frame);
  }
  return frame;
}

}  // namespace fragscope::algorithms
