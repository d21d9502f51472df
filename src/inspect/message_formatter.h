// Formats a frame's draws, render states and numbers as localized text.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "frame/frame.h"
#include "inspect/localized_strings.h"
#include "raster/observer.h"

namespace fragscope::inspect {

class MessageFormatter {
 public:
  MessageFormatter(const frame::Frame& frame, Language language);

  // Returns `pattern` in the formatter's language, with `arguments` substituted.
  std::string format(const LocalizedString& pattern, std::initializer_list<std::string_view> arguments = {}) const {
    return formatMessage(pattern.getText(language_), arguments);
  }
  // Appends `item` to `text`, preceded by `separator` unless `text` is empty.
  void append(std::string& text, const std::string& item,
              const LocalizedString& separator = strings::kSentenceSeparator) const;

  // Returns the object's name, with the pass and light if the object is drawn more than once.
  std::string formatDrawName(const frame::Draw& draw) const;
  // Returns where a state was set, such as "Leaf.shader:12" or "the default".
  std::string formatStateOrigin(const frame::Draw& draw, RenderStateCommand stateCommand) const;
  // Returns a state with its origin, such as "ZTest Always (Leaf.shader:12)".
  std::string formatState(const frame::Draw& draw, RenderStateCommand stateCommand) const;
  // Explains the position of `draw` in the draw order.
  std::string formatSortOrder(const frame::Draw& draw) const;
  // Explains why an object or pass was skipped.
  std::string formatSkip(const frame::SkippedDraw& skip) const;

 private:
  Language language_;
  // The number of main camera draws of each object, by object index.
  std::vector<int> mainDrawCounts_;
};

// Returns the arguments of `stateCommand` as ShaderLab writes them. Also accepts Queue.
std::string formatStateValue(const frame::Draw& draw, RenderStateCommand stateCommand);
// Returns the base name and line, such as "Leaf.shader:12".
std::string formatShortLocation(const Location& location);

// Rounds `value` to three decimals and omits trailing zeros.
std::string formatDecimal(double value);
// Returns "(0.2, 0.5, 1)". A single value has no parentheses.
std::string formatVector(std::span<const float> values);
// Returns "(255, 128, 0)".
std::string formatBytes(std::span<const uint8_t> bytes);
// Formats the first pixel of `image`: its bytes, floats or depth.
std::string formatPixel(const Image& image);
// Formats a 24-bit `depth` in [0, 1], with enough decimals to distinguish it from `other`.
std::string formatDepth(uint32_t depth, uint32_t other);
// Returns "(1, 0, 0) × 0.5 + (0, 0, 1) × 0.5 = (0.5, 0, 0.5)": the RGB blend equation, or the alpha one if `isAlpha`.
std::string formatBlend(const frame::Frame& frame, const frame::Draw& draw, const raster::Fragment& fragment,
                        bool isAlpha);

}  // namespace fragscope::inspect
