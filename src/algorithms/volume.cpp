#include "algorithms/volume.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <glm/ext/matrix_transform.hpp>

#include "algorithms/geometry.h"

namespace fragscope::algorithms {
namespace {

constexpr int kMaxResolution = 256;
constexpr double kMaxSampleMagnitude = 1e30;

// Built-in fields are sampled over [-1, 1]³ and have their surface at level 0.
double evaluateSphere(Point3 point) { return 0.8 - glm::length(point); }
double evaluateTorus(Point3 point) {
  return 0.3 - glm::length(Point(glm::length(Point(point.x, point.z)) - 0.6, point.y));
}
double evaluateBlobs(Point3 point) {
  double sum = -0.4;
  for (const Point3 center : {Point3(-0.42, -0.3, 0.1), Point3(0.45, -0.25, -0.1), Point3(0, 0.48, 0)}) {
    sum += std::exp(-6 * glm::dot(point - center, point - center));
  }
  return sum;
}
double evaluateGyroid(Point3 point) {
  const Point3 waves = glm::sin(point * 6.0) * glm::cos(Point3(point.y, point.z, point.x) * 6.0);
  return std::min((waves.x + waves.y + waves.z) / 6, 0.92 - glm::length(point));
}

Volume sampleField(const Inputs& inputs, int resolution) {
  const auto field = std::array{evaluateSphere, evaluateTorus, evaluateBlobs,
                                evaluateGyroid}[inputs.getChoice("field", {"sphere", "torus", "blobs", "gyroid"})];
  Volume volume{.size = Voxel(resolution)};
  volume.values.reserve(static_cast<size_t>(resolution) * resolution * resolution);
  forEachVoxel(volume.size, [&](Voxel voxel) {
    volume.values.push_back(static_cast<float>(field(Point3(voxel) * (2.0 / (resolution - 1)) - 1.0)));
  });
  return volume;
}

template <typename Sample, bool IsBigEndian = false>
std::vector<float> decodeSamples(std::string_view bytes) {
  std::vector<float> values(bytes.size() / sizeof(Sample));
  for (size_t index = 0; index < values.size(); ++index) {
    Sample sample;
    std::memcpy(&sample, bytes.data() + index * sizeof sample, sizeof sample);
    if constexpr (IsBigEndian) sample = std::byteswap(sample);
    values[index] = sample;
  }
  return values;
}

struct SampleType {
  size_t byteCount;
  std::vector<float> (*decode)(std::string_view);
};

SampleType readSampleType(const Inputs& inputs) {
  constexpr SampleType kTypes[] = {{1, decodeSamples<uint8_t>},       {2, decodeSamples<uint16_t>},
                                   {2, decodeSamples<int16_t>},       {2, decodeSamples<uint16_t, true>},
                                   {2, decodeSamples<int16_t, true>}, {4, decodeSamples<float>}};
  return kTypes[inputs.contains("type")
                    ? inputs.getChoice("type", {"uint8", "uint16", "int16", "uint16be", "int16be", "float32"})
                    : 0];
}

// Reads the input "size". The default is a cube of `sampleCount` samples.
Voxel readSize(const Inputs& inputs, double sampleCount) {
  if (sampleCount > kMaxVolumeSamples)
    throw InputError(kTooManySamples, {formatValue(sampleCount), std::to_string(kMaxVolumeSamples)});
  Voxel size(std::max(std::round(std::cbrt(sampleCount)), 2.0));
  for (int axis = 0; axis < 3 && inputs.contains("size"); ++axis)
    size[axis] = toInteger(inputs.getNumbers("size", 3, 3, 2)[axis], "size");
  if (static_cast<double>(size.x) * size.y * size.z == sampleCount) return size;
  throw InputError(kWrongVolumeSize,
                   {formatValue(sampleCount), std::to_string(size.x), std::to_string(size.y), std::to_string(size.z)});
}

// Throws InputError if a sample is NaN or exceeds kMaxSampleMagnitude.
void validateSamples(const std::vector<float>& samples) {
  const auto isValid = [](float sample) { return std::abs(sample) <= static_cast<float>(kMaxSampleMagnitude); };
  // Counting has no early exit, so it vectorizes.
  int invalidCount = 0;
  for (const float sample : samples) invalidCount += isValid(sample) ? 0 : 1;
  if (invalidCount == 0) return;
  const auto invalid = std::ranges::find_if_not(samples, isValid);
  throw InputError(kInvalidSample, {std::to_string(invalid - samples.begin()), formatValue(*invalid),
                                    formatValue(kMaxSampleMagnitude)});
}

Volume readSamples(const Inputs& inputs) {
  const Value& source = inputs.getValue("volume");
  const SampleType type = readSampleType(inputs);
  Volume volume;
  if (source.kind == Value::Kind::Bytes) {
    volume.size = readSize(inputs, static_cast<double>(source.bytes.size()) / static_cast<double>(type.byteCount));
    volume.values = type.decode(source.bytes);
  } else if (source.kind == Value::Kind::List) {
    const std::vector<double> numbers =
        inputs.getNumbers("volume", 8, kMaxVolumeSamples, -kMaxSampleMagnitude, kMaxSampleMagnitude);
    volume.size = readSize(inputs, static_cast<double>(numbers.size()));
    volume.values.assign(numbers.begin(), numbers.end());
  } else {
    throw InputError(kExpectedVolume, {formatValue(source)});
  }
  validateSamples(volume.values);
  return volume;
}

// Resamples `source` trilinearly to at most `resolution` samples along its longest side.
Volume downsample(Volume source, int resolution) {
  const int longest = std::max({source.size.x, source.size.y, source.size.z});
  if (longest <= resolution) return source;
  Volume volume{.size = glm::max(source.size * resolution / longest, 2)};
  volume.spacing = Point3(source.size - 1) / Point3(volume.size - 1);
  forEachVoxel(volume.size, [&](Voxel voxel) {
    const Point3 position = Point3(voxel) * volume.spacing;
    const Voxel cell = glm::min(Voxel(position), source.size - 2);
    volume.values.push_back(interpolateTrilinear(source.getCornerValues(cell), position - Point3(cell)));
  });
  return volume;
}

}  // namespace

CornerValues Volume::getCornerValues(Voxel cell) const {
  CornerValues corners;
  for (int corner = 0; corner < 8; ++corner) corners[corner] = getSample(cell + getCornerOffset(corner));
  return corners;
}

glm::dmat4 Volume::getUnitBoxTransform() const {
  const Point3 extent = Point3(size - 1) * spacing;
  return glm::translate(glm::scale(glm::dmat4(1), spacing / std::max({extent.x, extent.y, extent.z})),
                        Point3(size - 1) / -2.0);
}

int computeCaseIndex(const CornerValues& corners, float level) {
  int caseIndex = 0;
  for (int corner = 0; corner < 8; ++corner) caseIndex |= (corners[corner] > level ? 1 : 0) << corner;
  return caseIndex;
}

float interpolateTrilinear(const CornerValues& corners, glm::vec3 position) {
  const auto interpolateRow = [&](int first) { return glm::mix(corners[first], corners[first + 1], position.x); };
  return glm::mix(glm::mix(interpolateRow(0), interpolateRow(2), position.y),
                  glm::mix(interpolateRow(4), interpolateRow(6), position.y), position.z);
}

Volume readVolume(const Inputs& inputs) {
  const bool isBuiltIn = inputs.requireOneOf({"field", "volume"}) == 0;
  const int resolution = inputs.contains("resolution") ? inputs.getInteger("resolution", 2, kMaxResolution)
                         : isBuiltIn                   ? 48
                                                       : kMaxCoordinate;
  Volume volume = isBuiltIn ? sampleField(inputs, resolution) : downsample(readSamples(inputs), resolution);
  if (inputs.contains("spacing")) {
    const std::vector<double> spacing = inputs.getNumbers("spacing", 3, 3, 0.001);
    volume.spacing *= Point3(spacing[0], spacing[1], spacing[2]);
  }
  if (inputs.contains("level")) {
    volume.level = static_cast<float>(inputs.getNumber("level", -kMaxSampleMagnitude, kMaxSampleMagnitude));
  } else if (!isBuiltIn) {
    const auto [minValue, maxValue] = std::ranges::minmax(volume.values);
    volume.level = (minValue + maxValue) / 2;
  }
  return volume;
}

}  // namespace fragscope::algorithms
