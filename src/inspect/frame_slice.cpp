#include "inspect/frame_slice.h"

#include <algorithm>
#include <cassert>

namespace fragscope::inspect {
namespace {

using frame::SurfaceId;

// Backward liveness analysis from `end`. A clear or copy kills its destination; a draw makes its depth surface live.
std::vector<size_t> findContributingCommands(const frame::Frame& frame, size_t end, std::span<const SurfaceId> results,
                                             const std::vector<bool>& requiredCommands) {
  std::vector<bool> isLive(frame.surfaces.size());
  for (const SurfaceId surface : results) isLive[surface] = true;
  std::vector<size_t> commands;
  for (size_t index = end; index-- > 0;) {
    const frame::Command& command = frame.commands[index];
    const std::vector<SurfaceId> written = getWrittenSurfaces(command);
    if (index < requiredCommands.size() && requiredCommands[index]) {
      for (const SurfaceId surface : written) isLive[surface] = true;
    }
    if (std::ranges::none_of(written, [&](SurfaceId surface) { return isLive[surface]; })) continue;
    commands.push_back(index);
    if (const auto* draw = std::get_if<frame::Draw>(&command)) {
      if (draw->target.depth != frame::kNoSurface) isLive[draw->target.depth] = true;
      continue;
    }
    for (const SurfaceId surface : written) isLive[surface] = false;
    if (const auto* copy = std::get_if<frame::Copy>(&command)) isLive[copy->source] = true;
  }
  std::ranges::reverse(commands);
  return commands;
}

// Calls visit(command, texture slot, version) for each surface that a draw samples, in one pass over the frame.
template <typename Visit>
void forEachSampledVersion(const frame::Frame& frame, Visit visit) {
  std::vector<size_t> versionEnds(frame.surfaces.size());
  for (size_t index = 0; index < frame.commands.size(); ++index) {
    if (const auto* draw = std::get_if<frame::Draw>(&frame.commands[index])) {
      for (size_t slot = 0; slot < draw->textures.size(); ++slot) {
        const SurfaceId surface = draw->textures[slot].surface;
        if (surface != frame::kNoSurface) visit(index, slot, SurfaceVersion{versionEnds[surface], surface});
      }
    }
    for (const SurfaceId surface : getWrittenSurfaces(frame.commands[index])) versionEnds[surface] = index + 1;
  }
}

}  // namespace

std::vector<SurfaceId> getWrittenSurfaces(const frame::Command& command) {
  if (const auto* copy = std::get_if<frame::Copy>(&command)) return {copy->destination};
  const auto* draw = std::get_if<frame::Draw>(&command);
  const frame::RenderTarget& target = draw ? draw->target : std::get_if<frame::Clear>(&command)->target;
  std::vector<SurfaceId> written = target.colors;
  if (target.depth != frame::kNoSurface) written.push_back(target.depth);
  return written;
}

SurfaceVersion findVersionBefore(const frame::Frame& frame, size_t command, SurfaceId surface) {
  while (command > 0 && !std::ranges::contains(getWrittenSurfaces(frame.commands[command - 1]), surface)) --command;
  return {command, surface};
}

SurfaceSnapshots captureSnapshots(const frame::Frame& frame, std::span<const SurfaceId> finalSurfaces,
                                  frame::Backend& backend, Diagnostics& diagnostics,
                                  std::span<const SurfaceVersion> extraVersions) {
  SurfaceSnapshots snapshots;
  for (const SurfaceVersion version : extraVersions) snapshots[version];
  forEachSampledVersion(frame, [&](size_t, size_t, SurfaceVersion version) { snapshots[version]; });
  for (const SurfaceId surface : finalSurfaces) snapshots[{frame.commands.size(), surface}];
  backend.beginFrame(frame);
  size_t executedCount = 0;
  for (auto& [version, image] : snapshots) {
    if (version.end > executedCount) backend.executeCommands(executedCount, version.end, diagnostics);
    executedCount = version.end;
    image = backend.readSurface(version.surface);
  }
  return snapshots;
}

size_t countCommandsBeforeSampling(const frame::Frame& frame) {
  size_t commandCount = 0;
  forEachSampledVersion(
      frame, [&](size_t, size_t, SurfaceVersion version) { commandCount = std::max(commandCount, version.end); });
  return commandCount;
}

frame::Frame truncateFrame(const frame::Frame& frame, size_t commandCount) {
  assert(commandCount <= frame.commands.size() && "the limit must be within the frame");
  frame::Frame truncated = frame;
  truncated.commands.resize(commandCount);
  const auto isIncomplete = [&](SurfaceId surface) {
    return findVersionBefore(frame, frame.commands.size(), surface).end > commandCount;
  };
  if (!isIncomplete(frame.color) && !isIncomplete(frame.depth)) return truncated;

  truncated.color = frame.cameraColor;
  for (size_t index = 0; index < frame.commands.size(); ++index) {
    const auto* clear = std::get_if<frame::Clear>(&frame.commands[index]);
    if (clear && std::ranges::contains(clear->target.colors, frame.cameraColor)) {
      truncated.depth = clear->target.depth;
      if (index >= commandCount) truncated.commands.push_back(frame.commands[index]);
    }
    const auto* draw = std::get_if<frame::Draw>(&frame.commands[index]);
    if (!draw || index < commandCount) continue;
    // An object's skipped pass is not the reason for its absence if its other passes are beyond the limit.
    std::erase_if(truncated.skipped, [&](const frame::SkippedDraw& skip) {
      return skip.objectIndex == draw->label.objectIndex && skip.pass >= 0;
    });
  }
  return truncated;
}

FrameSlice sliceFrame(const frame::Frame& frame, size_t end, std::span<const SurfaceId> results,
                      const std::vector<bool>& requiredCommands) {
  assert(end <= frame.commands.size() && "the slice must end within the frame");
  FrameSlice slice{.commandIndices = findContributingCommands(frame, end, results, requiredCommands)};
  const auto addSurface = [&](SurfaceId original) {
    slice.frame.surfaces.push_back(frame.surfaces[original]);
    return static_cast<SurfaceId>(slice.frame.surfaces.size() - 1);
  };
  std::vector<SurfaceId> remappedIds(frame.surfaces.size(), frame::kNoSurface);
  const auto remapSurface = [&](SurfaceId& surface) {
    if (surface == frame::kNoSurface) return;
    if (remappedIds[surface] == frame::kNoSurface) remappedIds[surface] = addSurface(surface);
    surface = remappedIds[surface];
  };

  for (const size_t index : slice.commandIndices) {
    frame::Command& command = slice.frame.commands.emplace_back(frame.commands[index]);
    if (auto* copy = std::get_if<frame::Copy>(&command)) {
      remapSurface(copy->source);
      remapSurface(copy->destination);
      continue;
    }
    auto* draw = std::get_if<frame::Draw>(&command);
    frame::RenderTarget& target = draw ? draw->target : std::get_if<frame::Clear>(&command)->target;
    std::ranges::for_each(target.colors, remapSurface);
    remapSurface(target.depth);
  }
  forEachSampledVersion(frame, [&](size_t index, size_t slot, SurfaceVersion version) {
    const auto found = std::ranges::lower_bound(slice.commandIndices, index);
    if (found == slice.commandIndices.end() || *found != index) return;
    if (!slice.inputs.contains(version)) slice.inputs[version] = addSurface(version.surface);
    auto* draw = std::get_if<frame::Draw>(&slice.frame.commands[found - slice.commandIndices.begin()]);
    draw->textures[slot].surface = slice.inputs[version];
  });
  slice.results.assign(results.begin(), results.end());
  std::ranges::for_each(slice.results, remapSurface);
  return slice;
}

void beginSlice(const FrameSlice& slice, const SurfaceSnapshots& snapshots, raster::CpuBackend& cpu) {
  cpu.beginFrame(slice.frame);
  for (const auto& [version, surface] : slice.inputs) cpu.write(surface, snapshots.at(version));
}

}  // namespace fragscope::inspect
