#include "inspect/comparison.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstring>

#include "inspect/tracing.h"

namespace fragscope::inspect {
namespace {

constexpr size_t kMaxExamples = 8;
constexpr uint32_t kMaxMixedRounds = 24;
// Mixed perturbations stop after this many consecutive rounds that explain no mismatch. With few mismatches left,
// such a round is weaker evidence, so the limit is higher.
constexpr uint32_t kMaxStalledRounds = 2;
constexpr uint32_t kMaxStalledRoundsForFewMismatches = 8;
constexpr size_t kFewMismatchesThreshold = 16;

// Each surface has two aspects, compared independently: RGB and alpha, or depth and stencil.
constexpr int kAspectCount = 2;
// The channels of one aspect; unused entries are 0.
using ChannelValues = std::array<float, 3>;

ChannelValues readChannels(const Image& image, size_t pixel, int aspect) {
  if (image.format == PixelFormat::DepthStencil) {
    const uint8_t* bytes = &image.bytes[4 * pixel];
    return {static_cast<float>(aspect == 0 ? bytes[0] | bytes[1] << 8 | bytes[2] << 16 : bytes[3])};
  }
  const std::array<float, 4> color = readStoredColor(image, pixel);
  return aspect == 0 ? ChannelValues{color[0], color[1], color[2]} : ChannelValues{color[3]};
}

bool areEqual(const ChannelValues& a, const ChannelValues& b) {
  return std::ranges::equal(a, b, [](float x, float y) { return x == y || (std::isnan(x) && std::isnan(y)); });
}

size_t countPixels(const Image& image) { return static_cast<size_t>(image.width) * image.height; }

// One aspect of one pixel that differs and has no cause yet.
struct UnresolvedMismatch {
  uint32_t pixel = 0;
  uint8_t aspect = 0;
  // Bit 2c is set once a run has channel c <= the GPU's value, and bit 2c + 1 once a run has it >= that value.
  uint8_t bracketMask = 0;

  void updateBracketMask(const Image& rendered, const Image& gpu) {
    const ChannelValues actual = readChannels(rendered, pixel, aspect);
    const ChannelValues expected = readChannels(gpu, pixel, aspect);
    for (size_t channel = 0; channel < actual.size(); ++channel) {
      const bool bothNan = std::isnan(actual[channel]) && std::isnan(expected[channel]);
      if (bothNan || actual[channel] <= expected[channel]) bracketMask |= 1 << 2 * channel;
      if (bothNan || actual[channel] >= expected[channel]) bracketMask |= 2 << 2 * channel;
    }
  }
  bool isBracketed() const { return bracketMask == 0b111111; }
};

// One surface, rendered from identical inputs on both back ends. Rows are bottom-up.
struct SurfaceComparison {
  const Image* gpu = nullptr;
  Image cpu;
  std::array<std::vector<Cause>, kAspectCount> causes;
  std::vector<UnresolvedMismatch> mismatches;
};

SurfaceComparison findMismatches(const Image& gpu, Image cpu) {
  assert(gpu.format == cpu.format && gpu.width == cpu.width && gpu.height == cpu.height &&
         "both back ends must read a surface in the same layout");
  SurfaceComparison compared{&gpu, std::move(cpu)};
  for (auto& causes : compared.causes) causes.resize(countPixels(gpu));
  const size_t stride = getBytesPerPixel(gpu.format);
  for (uint32_t pixel = 0; pixel < countPixels(gpu); ++pixel) {
    if (std::memcmp(&gpu.bytes[pixel * stride], &compared.cpu.bytes[pixel * stride], stride) == 0) continue;
    for (uint8_t aspect = 0; aspect < kAspectCount; ++aspect) {
      if (areEqual(readChannels(gpu, pixel, aspect), readChannels(compared.cpu, pixel, aspect))) continue;
      compared.causes[aspect][pixel] = Cause::Unexplained;
      compared.mismatches.push_back({pixel, aspect});
    }
  }
  return compared;
}

// Returns the bounding rectangle of the unresolved mismatches, or nullopt if there are none.
std::optional<frame::Rect> computeMismatchBounds(const std::vector<SurfaceComparison>& comparisons) {
  int left = kMaxRenderTargetSize;
  int bottom = kMaxRenderTargetSize;
  int right = -1;
  int top = -1;
  for (const SurfaceComparison& compared : comparisons) {
    for (const UnresolvedMismatch& mismatch : compared.mismatches) {
      const auto [y, x] = std::div(static_cast<int>(mismatch.pixel), compared.cpu.width);
      left = std::min(left, x);
      right = std::max(right, x);
      bottom = std::min(bottom, y);
      top = std::max(top, y);
    }
  }
  if (right < 0) return {};
  return frame::Rect{left, bottom, right - left + 1, top - bottom + 1};
}

// Returns the number of mismatches that `series` explained.
size_t runSeries(const PerturbationSeries& series, FrameSlice& slice, std::vector<SurfaceComparison>& comparisons,
                 raster::CpuBackend& cpu, Diagnostics& diagnostics) {
  for (SurfaceComparison& compared : comparisons) {
    for (UnresolvedMismatch& mismatch : compared.mismatches) {
      mismatch.bracketMask = 0;
      mismatch.updateBracketMask(compared.cpu, *compared.gpu);
    }
  }
  size_t explainedCount = 0;
  for (const Perturbation& perturbation : series) {
    cpu.options.region = computeMismatchBounds(comparisons);
    if (!cpu.options.region) break;
    executePerturbed(slice, perturbation, cpu, diagnostics);
    for (size_t index = 0; index < comparisons.size(); ++index) {
      SurfaceComparison& compared = comparisons[index];
      if (compared.mismatches.empty()) continue;
      const Image rendered = cpu.readSurface(slice.results[index]);
      for (UnresolvedMismatch& mismatch : compared.mismatches) {
        mismatch.updateBracketMask(rendered, *compared.gpu);
        if (mismatch.isBracketed()) compared.causes[mismatch.aspect][mismatch.pixel] = perturbation.cause;
      }
      explainedCount +=
          std::erase_if(compared.mismatches, [](const UnresolvedMismatch& mismatch) { return mismatch.isBracketed(); });
    }
  }
  return explainedCount;
}

// Compares `surfaces` after commands [0, `end`), with the GPU's snapshots as the inputs of the CPU's draws.
std::vector<SurfaceComparison> compareSurfaces(const frame::Frame& frame, size_t end,
                                               const std::vector<frame::SurfaceId>& surfaces,
                                               const SurfaceSnapshots& gpu,
                                               const raster::RasterizationRules& driverRules, raster::CpuBackend& cpu,
                                               Diagnostics& diagnostics) {
  const ScopedOptions scope(cpu);
  FrameSlice slice = sliceFrame(frame, end, surfaces);
  beginSlice(slice, gpu, cpu);
  cpu.executeCommands(0, slice.commandIndices.size(), diagnostics);
  std::vector<SurfaceComparison> comparisons;
  for (size_t index = 0; index < surfaces.size(); ++index) {
    comparisons.push_back(findMismatches(gpu.at({end, surfaces[index]}), cpu.readSurface(slice.results[index])));
  }
  // A perturbed run may exceed the loop budget where the unperturbed run does not.
  Diagnostics ignoredDiagnostics;
  for (const auto makeSeries : {makeSinglePerturbations, makeEarlySnappingPerturbations, makeSampleMaskPerturbations,
                                makeUndefinedValuePerturbations}) {
    if (computeMismatchBounds(comparisons))
      runSeries(makeSeries(slice.frame, driverRules), slice, comparisons, cpu, ignoredDiagnostics);
  }
  for (uint32_t round = 0, stalledRoundCount = 0; round < kMaxMixedRounds; ++round) {
    size_t mismatchCount = 0;
    for (const SurfaceComparison& compared : comparisons) mismatchCount += compared.mismatches.size();
    if (mismatchCount == 0 ||
        stalledRoundCount >=
            (mismatchCount > kFewMismatchesThreshold ? kMaxStalledRounds : kMaxStalledRoundsForFewMismatches))
      break;
    const size_t explainedCount =
        runSeries(makeMixedPerturbations(slice.frame, driverRules, round), slice, comparisons, cpu, ignoredDiagnostics);
    stalledRoundCount = explainedCount == 0 ? stalledRoundCount + 1 : 0;
  }
  return comparisons;
}

// Returns the first cause other than Same, unless `second` is Unexplained.
Cause combineCauses(Cause first, Cause second) {
  return first == Cause::Same || second == Cause::Unexplained ? second : first;
}

Buffer getAspectBuffer(const Image& image, int aspect) {
  return static_cast<Buffer>(aspect + (image.format == PixelFormat::DepthStencil ? kAspectCount : 0));
}

void addExample(Comparison& comparison, const std::string& target, const SurfaceComparison& compared,
                const UnresolvedMismatch& mismatch) {
  if (comparison.examples.size() == kMaxExamples) return;
  const Buffer buffer = getAspectBuffer(compared.cpu, mismatch.aspect);
  const auto readValues = [&](const Image& image) {
    const ChannelValues values = readChannels(image, mismatch.pixel, mismatch.aspect);
    return std::vector<float>(values.begin(), buffer == Buffer::Color ? values.end() : values.begin() + 1);
  };
  const auto [y, x] = std::div(static_cast<int>(mismatch.pixel), compared.cpu.width);
  comparison.examples.push_back(
      {target, buffer, x, compared.cpu.height - 1 - y, readValues(compared.cpu), readValues(*compared.gpu)});
}

// Records a sampled surface's counts, and writes the CPU's values into `propagated` at its unexplained pixels.
void recordSampledTarget(Comparison& comparison, const std::string& name, const SurfaceComparison& compared,
                         Image& propagated) {
  std::vector<Cause> overallCauses(compared.causes[0].size());
  std::ranges::transform(compared.causes[0], compared.causes[1], overallCauses.begin(), combineCauses);
  comparison.targets.push_back({name, countCauses(overallCauses)});
  for (const UnresolvedMismatch& mismatch : compared.mismatches) addExample(comparison, name, compared, mismatch);
  const size_t stride = getBytesPerPixel(propagated.format);
  for (const UnresolvedMismatch& mismatch : compared.mismatches) {
    std::memcpy(&propagated.bytes[mismatch.pixel * stride], &compared.cpu.bytes[mismatch.pixel * stride], stride);
  }
}

// Records per-pixel causes. `cpuImage` is the surface as the CPU renders it from its own inputs; a pixel that differs
// there but matches in `compared` is Inherited.
void recordFinalSurface(Comparison& comparison, const std::string& name, const SurfaceComparison& compared,
                        const Image& cpuImage) {
  for (int aspect = 0; aspect < kAspectCount; ++aspect) {
    std::vector<Cause>& causes = comparison.causes[std::to_underlying(getAspectBuffer(cpuImage, aspect))];
    causes.resize(countPixels(cpuImage));
    for (int y = 0; y < cpuImage.height; ++y) {
      for (int x = 0; x < cpuImage.width; ++x) {
        const uint32_t pixel = y * cpuImage.width + x;
        if (areEqual(readChannels(cpuImage, pixel, aspect), readChannels(*compared.gpu, pixel, aspect))) continue;
        const Cause cause = std::max(compared.causes[aspect][pixel], Cause::Inherited);
        causes[(cpuImage.height - 1 - y) * cpuImage.width + x] = cause;
        if (cause == Cause::Unexplained) addExample(comparison, name, compared, {pixel, static_cast<uint8_t>(aspect)});
      }
    }
  }
}

void measureColorDifferences(Comparison& comparison, const Image& gpu) {
  const std::vector<Rgba> gpuColors = readColors(gpu);
  const std::vector<Rgba> cpuColors = readColors(comparison.color);
  for (size_t pixel = 0; pixel < gpuColors.size(); ++pixel) {
    int maxDifference = 0;
    for (size_t channel = 0; channel < 4; ++channel)
      maxDifference = std::max(maxDifference, std::abs(gpuColors[pixel][channel] - cpuColors[pixel][channel]));
    comparison.largeColorDifferenceCount += maxDifference > 2;
    comparison.maxColorDifference = std::max(comparison.maxColorDifference, maxDifference);
  }
}

}  // namespace

CauseCounts countCauses(const std::vector<Cause>& causes) {
  CauseCounts causeCounts{};
  for (const Cause cause : causes) ++causeCounts[std::to_underlying(cause)];
  return causeCounts;
}

Comparison compareWithGpu(const frame::Frame& frame, SurfaceSnapshots gpu,
                          const raster::RasterizationRules& driverRules, raster::CpuBackend& cpu,
                          Diagnostics& diagnostics) {
  const ScopedOptions scope(cpu);
  cpu.options.rules = driverRules;
  cpu.renderFrame(frame, diagnostics);
  Comparison comparison{.color = cpu.readSurface(frame.color), .depth = cpu.readSurface(frame.depth)};

  // Surfaces completed by the same command, such as a G-buffer's, share their perturbed runs.
  const size_t commandCount = frame.commands.size();
  assert(gpu.contains({commandCount, frame.color}) && gpu.contains({commandCount, frame.depth}) &&
         "the final snapshots terminate the loops below");
  for (auto entry = gpu.begin(); entry->first.end < commandCount;) {
    const size_t end = entry->first.end;
    std::vector<frame::SurfaceId> surfaces;
    for (auto next = entry; next->first.end == end; ++next) surfaces.push_back(next->first.surface);
    for (const SurfaceComparison& compared :
         compareSurfaces(frame, end, surfaces, gpu, driverRules, cpu, diagnostics)) {
      recordSampledTarget(comparison, frame.surfaces[entry->first.surface].name, compared, entry->second);
      ++entry;
    }
  }

  const std::vector<SurfaceComparison> results =
      compareSurfaces(frame, commandCount, {frame.color, frame.depth}, gpu, driverRules, cpu, diagnostics);
  recordFinalSurface(comparison, frame.surfaces[frame.color].name, results[0], comparison.color);
  recordFinalSurface(comparison, frame.surfaces[frame.depth].name, results[1], comparison.depth);
  measureColorDifferences(comparison, *results[0].gpu);
  comparison.overallCauses.resize(countPixels(comparison.color));
  for (const std::vector<Cause>& causes : comparison.causes) {
    std::ranges::transform(comparison.overallCauses, causes, comparison.overallCauses.begin(), combineCauses);
  }
  return comparison;
}

RgbaImage makeDifferenceImage(const frame::Frame& frame, const Comparison& comparison, Buffer buffer) {
  const bool isColor = buffer == Buffer::Color || buffer == Buffer::Alpha;
  RgbaImage image = makeBufferView(isColor ? comparison.color : comparison.depth, buffer, frame).image;
  const std::vector<Cause>& causes = comparison.causes[std::to_underlying(buffer)];
  for (size_t pixel = 0; pixel < causes.size(); ++pixel) {
    Rgba& color = image.pixels[pixel];
    color = causes[pixel] == Cause::Same ? dimColor(color) : kCauseColors[std::to_underlying(causes[pixel])];
  }
  return image;
}

}  // namespace fragscope::inspect
