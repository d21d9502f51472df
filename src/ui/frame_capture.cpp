#include "ui/frame_capture.h"

#include <algorithm>
#include <cassert>
#include <cstring>

#include "inspect/frame_slice.h"
#include "inspect/tracing.h"
#include "ui/labels.h"

namespace fragscope::ui {
namespace {

using inspect::Buffer;

constexpr int kThumbnailSize = 96;

frame::TextureBinding makeTextureBinding(const inspect::RgbaImage& source) {
  Image image{.width = source.width, .height = source.height};
  image.bytes.resize(source.pixels.size() * sizeof(inspect::Rgba));
  std::memcpy(image.bytes.data(), source.pixels.data(), image.bytes.size());
  return {.texture = std::make_shared<Texture>(Texture{.levels = {std::move(image)}}),
          .sampler = {Filter::Bilinear, Wrap::Clamp}};
}

// Point-samples the first layer of `image` down to at most kThumbnailSize pixels in each dimension.
Image downsample(const Image& image) {
  Image downsampled{image.format, std::min(image.width, kThumbnailSize), std::min(image.height, kThumbnailSize)};
  for (int y = 0; y < downsampled.height; ++y) {
    for (int x = 0; x < downsampled.width; ++x) {
      downsampled.bytes.append_range(
          inspect::extractPixel(image, x * image.width / downsampled.width, y * image.height / downsampled.height)
              .bytes);
    }
  }
  return downsampled;
}

}  // namespace

FrameCapture::FrameCapture(std::shared_ptr<const frame::Frame> frame, Language language, raster::CpuBackend& cpu)
    : frame_(std::move(frame)), language_(language), cpu_(cpu), formatter_(*frame_, language) {
  std::map<CommandIdentity, int> occurrences;
  for (size_t command = 0; command < frame_->commands.size(); ++command) {
    CommandIdentity identity{frame_->commands[command].index(), getTargetName(command)};
    if (const auto* draw = std::get_if<frame::Draw>(&frame_->commands[command])) {
      identity.object = draw->label.object;
      identity.pass = draw->label.pass;
      identity.light = draw->label.light;
    }
    identity.occurrence = occurrences[identity]++;
    identities_.push_back(std::move(identity));
  }
}

std::string FrameCapture::getTitle(size_t command) const {
  if (const auto* draw = std::get_if<frame::Draw>(&frame_->commands[command])) {
    return draw->target.colors.empty() ? draw->label.object + " · " + draw->label.lightMode
                                       : formatter_.formatDrawName(*draw);
  }
  const auto* copy = std::get_if<frame::Copy>(&frame_->commands[command]);
  if (!copy) return formatter_.format(label::kClear);
  const frame::Surface& source = frame_->surfaces[copy->source];
  return formatter_.format(source.sampleCount > 1 ? label::kResolve : label::kCopy, {source.name});
}

frame::SurfaceId FrameCapture::getTarget(size_t command) const {
  return inspect::getWrittenSurfaces(frame_->commands[command]).front();
}

std::optional<size_t> FrameCapture::findCommand(const CommandIdentity& identity) const {
  if (const auto exactMatch = std::ranges::find(identities_, identity); exactMatch != identities_.end()) {
    return exactMatch - identities_.begin();
  }
  for (size_t command = identities_.size(); command-- > 0 && !identity.object.empty();) {
    if (identities_[command].object == identity.object) return command;
  }
  return {};
}

Image FrameCapture::readSurfaceBefore(size_t command, frame::SurfaceId surface) {
  const size_t end = inspect::findVersionBefore(*frame_, command, surface).end;
  if (end == 0) return {};
  cpu_.beginFrame(*frame_);
  cpu_.executeCommands(0, end, ignoredDiagnostics_);
  return cpu_.readSurface(surface);
}

DisplayedSurface FrameCapture::renderSelection(const Selection& selection) {
  assert(selection.command >= 0 && selection.command < std::ssize(frame_->commands) &&
         "the selected command must exist");
  const frame::Command& command = frame_->commands[selection.command];
  const std::vector<frame::SurfaceId> written = inspect::getWrittenSurfaces(command);
  const bool hasOverlay =
      selection.overlay != 0 && !selection.showsBefore && std::holds_alternative<frame::Draw>(command);
  DisplayedSurface displayed{hasOverlay ? written.front() : selection.surface,
                             hasOverlay ? Buffer::Color : static_cast<Buffer>(selection.buffer)};
  if (displayed.surface == frame::kNoSurface)
    displayed.surface = displayed.buffer < Buffer::Depth ? written.front() : written.back();
  const bool isDepthSurface = frame_->surfaces[displayed.surface].format == PixelFormat::DepthStencil;
  if (isDepthSurface != (displayed.buffer >= Buffer::Depth))
    displayed.buffer = isDepthSurface ? Buffer::Depth : Buffer::Color;

  if (hasOverlay) {
    const auto kind = static_cast<inspect::OverlayKind>(selection.overlay - 1);
    inspect::Overlay overlay =
        inspect::renderOverlay(*frame_, kind, selection.command, language_, cpu_, ignoredDiagnostics_);
    displayed.values = cpu_.readSurface(displayed.surface);
    displayed.texture = makeTextureBinding(overlay.image);
    displayed.legend = std::move(overlay.legend);
    return displayed;
  }
  displayed.values = readSurfaceBefore(selection.command + (selection.showsBefore ? 0 : 1), displayed.surface);
  if (displayed.values.bytes.empty()) return displayed;
  const inspect::BufferView view = inspect::makeBufferView(displayed.values, displayed.buffer, *frame_);
  displayed.texture = makeTextureBinding(view.image);
  displayed.range = view.range;
  return displayed;
}

DisplayedSurface& FrameCapture::getDisplayedSurface(const Selection& selection) {
  if (!cachedDisplay_ || cachedDisplay_->first != selection)
    cachedDisplay_.emplace(selection, renderSelection(selection));
  return cachedDisplay_->second;
}

const inspect::DrawCounters& FrameCapture::getCounters(size_t command) {
  if (!counters_.contains(command))
    counters_[command] = inspect::countDrawWork(*frame_, command, cpu_, ignoredDiagnostics_);
  return counters_[command];
}

frame::TextureBinding& FrameCapture::getThumbnail(size_t command, size_t slot) {
  frame::TextureBinding& thumbnail = thumbnails_[{command, slot}];
  if (thumbnail.texture) return thumbnail;
  const frame::TextureBinding& binding = inspect::getDraw(*frame_, command).textures[slot];
  Image downsampled = binding.texture ? downsample(binding.texture->levels[0])
                                      : downsample(readSurfaceBefore(command, binding.surface));
  if (downsampled.bytes.empty()) downsampled = {.width = 1, .height = 1, .bytes = {0, 0, 0, 0}};
  return thumbnail = makeTextureBinding(
             downsampled.format == PixelFormat::DepthStencil
                 ? inspect::makeDepthView(downsampled, *frame_).image
                 : inspect::RgbaImage{downsampled.width, downsampled.height, inspect::readColors(downsampled)});
}

}  // namespace fragscope::ui
