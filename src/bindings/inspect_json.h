// Request parsing and serialization shared by the inspection handlers.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "bindings/call.h"
#include "inspect/counters.h"
#include "inspect/frame_slice.h"
#include "inspect/message_formatter.h"

namespace fragscope::bindings {

// Returns the language selected by the request's `lang`; English by default.
inline Language readLanguage(const Call& call) { return parseLanguageTag(call.request.value("lang", "")); }

// Returns the request's x and y, converted from a top-left to a bottom-left origin. Throws RequestError if they are
// outside `surface`.
inline std::array<int, 2> readPixel(const Call& call, const frame::Surface& surface) {
  const auto readCoordinate = [&](const char* key, int size) {
    const Json& value = call.request.contains(key) ? call.request.at(key) : Json();
    if (!value.is_number() || value.get<double>() < 0 || value.get<double>() >= size) {
      throw RequestError{formatMessage("{} must be a number from 0 to {} in a {}x{} image, got {}",
                                       {key, std::to_string(size - 1), std::to_string(surface.width),
                                        std::to_string(surface.height), value.dump()})};
    }
    return value.get<int>();
  };
  return {readCoordinate("x", surface.width), surface.height - 1 - readCoordinate("y", surface.height)};
}

// Serializes `values`, with NaN and infinities as strings because JSON cannot represent them.
inline Json toJsonNumbers(std::span<const float> values) {
  Json list = Json::array();
  for (const float value : values)
    list.push_back(std::isfinite(value) ? Json(value) : Json(inspect::formatDecimal(value)));
  return list;
}

// Serializes `stats` as a FrameStats.
inline Json toJson(const inspect::Stats& stats) {
  return {{"draws", stats.draws},
          {"triangles", stats.triangles},
          {"fragments", stats.fragments},
          {"written", stats.written}};
}

// Formats `color` as "#rrggbb".
inline std::string toCssColor(inspect::Rgba color) {
  std::array<char, 8> text{};
  std::snprintf(text.data(), text.size(), "#%02x%02x%02x", color[0], color[1], color[2]);
  return text.data();
}

// A frame up to the request's `commands`. It copies `frame`, which must outlive it, only if the limit omits a command.
class LimitedFrame {
 public:
  LimitedFrame(Call& call, const frame::Frame& frame) : frame_(frame) {
    const size_t commandCount = call.getCommandCount();
    if (commandCount < frame.commands.size()) truncated_ = inspect::truncateFrame(frame, commandCount);
  }

  const frame::Frame& get() const { return truncated_ ? *truncated_ : frame_; }

 private:
  const frame::Frame& frame_;
  std::optional<frame::Frame> truncated_;
};

}  // namespace fragscope::bindings
