// Tests isosurfaces, color models and BMP files.
#include <map>

#include "algorithms/marching_cubes.h"
#include "algorithms/step_renderer.h"
#include "algorithms/test_helpers.h"
#include "raster/cpu_backend.h"
#include "scene/images.h"

namespace fragscope::algorithms {
namespace {

Isosurface extractMesh(const Inputs& inputs) { return extractNormalizedIsosurface(readVolume(inputs)); }

double computeEnclosedVolume(const Isosurface& surface) {
  double sum = 0;
  for (size_t index = 0; index < surface.indices.size(); index += 3) {
    const auto getCorner = [&](int offset) { return Point3(surface.positions[surface.indices[index + offset]]); };
    sum += glm::dot(getCorner(0), glm::cross(getCorner(1), getCorner(2))) / 6;
  }
  return sum;
}

// Returns whether the triangles around each vertex form a single, consistently oriented closed fan.
bool isClosedManifold(const Isosurface& surface) {
  std::vector<std::map<uint32_t, uint32_t>> fans(surface.positions.size());
  for (size_t index = 0; index < surface.indices.size(); ++index) {
    const auto getCorner = [&](int offset) { return surface.indices[index - index % 3 + (index + offset) % 3]; };
    if (!fans[getCorner(0)].emplace(getCorner(1), getCorner(2)).second) return false;
  }
  for (auto& fan : fans) {
    if (fan.size() < 3) return false;
    const uint32_t start = fan.begin()->first;
    uint32_t current = start;
    while (auto node = fan.extract(current)) current = node.mapped();
    if (current != start || !fan.empty()) return false;
  }
  return true;
}

std::vector<uint8_t> renderLastStep(const Trace& trace) {
  const frame::Frame frame =
      buildStepFrame(trace, static_cast<int>(trace.steps.size()) - 1, {{Point(-8), Point(8)}, Pixel(96)});
  raster::CpuBackend renderer;
  Diagnostics diagnostics;
  renderer.renderFrame(frame, diagnostics);
  return renderer.readSurface(frame.color).bytes;
}

}  // namespace

TEST_CASE("Marching Cubes makes a closed manifold of any field whose border is outside") {
  Random random;
  std::set<int> cases;
  for (const Voxel size : {Voxel(14), Voxel(64, 4, 5), Voxel(65, 5, 4), Voxel(131, 4, 4), Voxel(3), Voxel(2)}) {
    // Integer values put samples exactly at the iso level.
    for (const bool isInteger : {false, true}) {
      Volume volume{.size = size};
      forEachVoxel(size, [&](Voxel voxel) {
        const bool isBorder = glm::clamp(voxel, Voxel(1), size - 2) != voxel || size.x == 2;
        volume.values.push_back(isBorder ? -1 : isInteger ? random.nextInt(-1, 2) : random.nextDouble(-1, 1));
      });
      forEachVoxel(size - 1, [&](Voxel cell) { cases.insert(computeCaseIndex(volume.getCornerValues(cell), 0)); });
      const Isosurface surface = extractIsosurface(volume);
      REQUIRE(isClosedManifold(surface));
      REQUIRE((computeEnclosedVolume(surface) > 0) == (std::ranges::max(volume.values) > 0));
    }
  }
  CHECK(cases.size() == 256);
}

TEST_CASE("Marching Cubes finds a sphere's volume, radius and normals") {
  const Isosurface surface = extractMesh(Inputs({{"field", "sphere"}, {"resolution", 48}}));
  CHECK(computeEnclosedVolume(surface) == Catch::Approx(glm::radians(240.0) * 0.4 * 0.4 * 0.4).epsilon(0.003));
  for (size_t index = 0; index < surface.positions.size(); ++index) {
    REQUIRE(glm::distance(surface.positions[index], 0.4F * surface.normals[index]) < 0.001);
  }
  CHECK(extractMesh(Inputs({{"field", "sphere"}, {"resolution", 8}, {"level", 2}})).indices.empty());
}

TEST_CASE("raw volumes are decoded, and rejected when their size is wrong") {
  const auto extractFromBytes = [](const char* type, Voxel size) {
    std::string bytes(16, '\0');
    bytes[0] = 1;
    return extractMesh(Inputs({{"volume", Value::fromBytes(bytes)}, {"type", type}, {"size", size}, {"level", 0.25}}));
  };
  CHECK(extractFromBytes("uint16", Voxel(2)).positions[0] == glm::vec3(0.25, -0.5, -0.5));
  CHECK(extractFromBytes("uint16be", Voxel(2)).positions[0] == glm::vec3(0.5 - 1 / 1024.0, -0.5, -0.5));
  CHECK(extractFromBytes("uint8", {4, 2, 2}).indices.size() == 3);
  CHECK_THROWS_AS(extractFromBytes("uint8", Voxel(2)), InputError);
}

TEST_CASE("back-to-front cuberille matches the z-buffered image from any direction") {
  const auto countDifferingBytes = [](Point view, const char* hiding) {
    const auto draw = [&](const char* method) {
      return renderLastStep(
          runWithInputs("cuberille", {{"field", "torus"}, {"resolution", 10}, {"view", view}, {"hiding", method}}));
    };
    const std::vector<uint8_t> expected = draw("z-buffer");
    int count = 0;
    for (size_t index = 0; const uint8_t byte : draw(hiding)) count += byte != expected[index++] ? 1 : 0;
    return count;
  };
  // A few pixels on the cubes' edges tie in depth.
  for (const Point view : {Point(31, 23), Point(122, -37), Point(-148, 52), Point(-59, -16)})
    CHECK(countDifferingBytes(view, "back-to-front") <= 12);
  CHECK(countDifferingBytes({-148, 52}, "none") > 500);
}

TEST_CASE("Dividing Cubes places its points within one subcell of the surface") {
  const Trace trace =
      runWithInputs("dividing-cubes", {{"field", "sphere"}, {"resolution", 26}, {"view", Point(20)}, {"divisions", 2}});
  // Averaged over orientations, a surface intersects 1.5 subcells per unit area. The radius is 20 subcells.
  CHECK(getResult(trace, "points").number == Catch::Approx(1.5 * glm::radians(720.0) * 400).epsilon(0.02));
  for (const Mark& mark : trace.marks) {
    for (size_t index = 0; mark.kind == Mark::Kind::Solid && index < mark.points.size(); index += 6) {
      REQUIRE(std::abs(glm::length(glm::vec3(mark.points[index] + mark.points[index + 2]) / 2.0F) - 4.2) < 0.21);
    }
  }
}

TEST_CASE("colors convert to the CSS reference values and round-trip") {
  const auto convert = [](const char* from, Point3 color, const char* to) {
    const std::vector<Value> items = getResult(runWithInputs("color-models", {{from, color}}), to).items;
    return Point3(items[0].number, items[1].number, items[2].number);
  };
  // rebeccapurple is #663399, and hsl(270 50% 40%).
  CHECK(glm::distance(convert("rgb", {0.4, 0.2, 0.6}, "hsl"), {270, 0.5, 0.4}) < 1e-9);
  CHECK(glm::distance(convert("rgb", {0.4, 0.2, 0.6}, "hsv"), {270, 2 / 3.0, 0.6}) < 1e-9);
  CHECK(convert("hsv", {360, 1, 1}, "cmy") == Point3(0, 1, 1));
  Random random;
  for (int trial = 0; trial < 40; ++trial) {
    const Point3 rgb =
        trial < 2 ? Point3(trial) : Point3(random.nextInt(0, 4), random.nextInt(0, 4), random.nextInt(0, 4)) / 4.0;
    for (const char* model : {"cmy", "hsv", "hsl"})
      REQUIRE(glm::distance(convert(model, convert("rgb", rgb, model), "rgb"), rgb) < 1e-9);
  }
}

TEST_CASE("stb_image decodes the BMP bytes to the pixels that the steps report") {
  for (const char* format : {"palette", "bgr", "bgrx"}) {
    for (int width = 1; width <= 5; ++width) {
      const Trace trace = runWithInputs(
          "image-memory",
          {{"width", width}, {"height", 3}, {"format", format}, {"rows", width % 2 == 0 ? "top-down" : "bottom-up"}});
      std::string file;
      for (const Value& byte : getResult(trace, "bytes").items)
        file += static_cast<char>(static_cast<int>(byte.number));
      REQUIRE(file.size() == getResult(trace, "fileSize").number);
      Diagnostics diagnostics;
      const std::optional<Image> image = scene::decodeImage(file, "image.bmp", {}, diagnostics);
      REQUIRE((image && image->width == width && image->height == 3));
      for (const Step& step : trace.steps) {
        if (step.action != "pixel") continue;
        const Pixel pixel = toPoint(step.variables[0].value);
        for (int channel = 0; channel < 3; ++channel) {
          REQUIRE(image->bytes[4 * ((2 - pixel.y) * width + pixel.x) + channel] ==
                  step.variables[1].value.items[channel].number);
        }
      }
    }
  }
}

}  // namespace fragscope::algorithms
