#include "inspect/message_formatter.h"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "inspect/blending.h"
#include "inspect/buffer_views.h"
#include "inspect/tracing.h"

namespace fragscope::inspect {
namespace {

std::string formatRounded(double value, int decimalCount) {
  const double scale = std::pow(10, decimalCount);
  // Adding 0.0 converts -0 to 0.
  return formatNumber(std::round(value * scale) / scale + 0.0, 9);
}

}  // namespace

MessageFormatter::MessageFormatter(const frame::Frame& frame, Language language) : language_(language) {
  const std::vector<bool> isMainDraw = findMainDraws(frame);
  for (size_t command = 0; command < isMainDraw.size(); ++command) {
    const int object = isMainDraw[command] ? getDraw(frame, command).label.objectIndex : -1;
    if (object < 0) continue;
    mainDrawCounts_.resize(std::max<size_t>(mainDrawCounts_.size(), object + 1));
    ++mainDrawCounts_[object];
  }
}

void MessageFormatter::append(std::string& text, const std::string& item, const LocalizedString& separator) const {
  if (!text.empty()) text += separator.getText(language_);
  text += item;
}

std::string MessageFormatter::formatDrawName(const frame::Draw& draw) const {
  const frame::DrawLabel& label = draw.label;
  const auto object = static_cast<size_t>(label.objectIndex);
  if (label.role == frame::DrawRole::Pipeline && label.objectIndex < 0 && !label.light.empty())
    return label.object + " · " + label.light;
  if (object >= mainDrawCounts_.size() || mainDrawCounts_[object] < 2) return label.object;
  const std::string pass = format(strings::kObjectPass, {label.object, std::to_string(label.pass)});
  return draw.label.isAdditiveLightPass ? format(strings::kLitBy, {pass, label.light}) : pass;
}

std::string MessageFormatter::formatStateOrigin(const frame::Draw& draw, RenderStateCommand stateCommand) const {
  assert(draw.label.origins && "a planned draw records its state origins");
  const StateOrigin& origin = (*draw.label.origins)[std::to_underlying(stateCommand)];
  std::string text;
  switch (origin.source) {
    case StateOrigin::Source::Default: text = format(strings::kOriginDefault); break;
    case StateOrigin::Source::Shader: text = formatShortLocation(origin.location); break;
    case StateOrigin::Source::Material: text = format(strings::kOriginMaterial, {draw.label.material}); break;
    case StateOrigin::Source::Pipeline: text = format(strings::kOriginPipeline); break;
  }
  return origin.property.empty() ? text : format(strings::kOriginProperty, {text, origin.property});
}

std::string MessageFormatter::formatState(const frame::Draw& draw, RenderStateCommand stateCommand) const {
  return format(strings::kStateWithOrigin,
                {kRenderStateCommandNames[std::to_underlying(stateCommand)], formatStateValue(draw, stateCommand),
                 formatStateOrigin(draw, stateCommand)});
}

std::string MessageFormatter::formatSortOrder(const frame::Draw& draw) const {
  const frame::DrawLabel& label = draw.label;
  if (label.sortRule == frame::SortRule::Fixed) return format(strings::kOrderFixed);
  std::string text =
      format(label.sortRule == frame::SortRule::FrontToBack ? strings::kOrderFrontToBack : strings::kOrderBackToFront,
             {std::to_string(label.queue), formatStateOrigin(draw, RenderStateCommand::Queue),
              formatDecimal(label.sortDistance)});
  if (label.sortingOrder != 0) append(text, format(strings::kSortingOrder, {std::to_string(label.sortingOrder)}));
  return text;
}

std::string MessageFormatter::formatSkip(const frame::SkippedDraw& skip) const {
  // Indexed by SkippedDraw::Reason.
  static constexpr std::array kReasons{
      strings::kSkipOutsideFrustum, strings::kSkipInactive,     strings::kSkipEmptyMesh,
      strings::kSkipLightMode,      strings::kSkipNoLight,      strings::kSkipNoShadowCaster,
      strings::kSkipNoReplacement,  strings::kSkipDisabledPass, strings::kSkipShadowsOnly};
  assert(std::to_underlying(skip.reason) < kReasons.size() && "each skip reason needs a message");
  const std::string subject =
      skip.pass < 0 ? skip.object : format(strings::kObjectPass, {skip.object, std::to_string(skip.pass)});
  return format(kReasons[std::to_underlying(skip.reason)], {subject, skip.detail});
}

std::string formatStateValue(const frame::Draw& draw, RenderStateCommand stateCommand) {
  return stateCommand == RenderStateCommand::Queue ? std::to_string(draw.label.queue)
                                                   : formatRenderState(draw.state, stateCommand);
}

std::string formatShortLocation(const Location& location) {
  const std::string file = location.file.substr(location.file.rfind('/') + 1);
  return location.line == 0 ? file : file + ":" + std::to_string(location.line);
}

std::string formatDecimal(double value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value > 0 ? "Infinity" : "-Infinity";
  return formatRounded(value, 3);
}

std::string formatVector(std::span<const float> values) {
  std::string text;
  for (const float value : values) text += (text.empty() ? "" : ", ") + formatDecimal(value);
  return values.size() == 1 ? text : "(" + text + ")";
}

std::string formatBytes(std::span<const uint8_t> bytes) {
  return formatVector(std::vector<float>(bytes.begin(), bytes.end()));
}

std::string formatPixel(const Image& image) {
  if (image.format == PixelFormat::DepthStencil) return formatRounded(readDepths(image)[0], 5);
  return formatVector(readStoredColor(image, 0));
}

std::string formatDepth(uint32_t depth, uint32_t other) {
  const auto formatValue = [](uint32_t value, int decimalCount) {
    return formatRounded(static_cast<double>(value) / kMaxDepthValue, decimalCount);
  };
  // Adjacent depths differ by 1 / (2^24 - 1) > 1e-8, so the loop ends by 8 decimals.
  int decimalCount = 3;
  while (depth != other && formatValue(depth, decimalCount) == formatValue(other, decimalCount)) ++decimalCount;
  return formatValue(depth, decimalCount);
}

std::string formatBlend(const frame::Frame& frame, const frame::Draw& draw, const raster::Fragment& fragment,
                        bool isAlpha) {
  const auto selectChannels = [&](const std::array<float, 4>& color) {
    return isAlpha ? std::span(color).subspan(3, 1) : std::span(color).subspan(0, 3);
  };
  const auto formatFactors = [&](const std::array<float, 4>& factors) {
    const std::span<const float> values = selectChannels(factors);
    const bool areAllEqual = std::ranges::count(values, values[0]) == std::ssize(values);
    return formatVector(areAllEqual ? values.first(1) : values);
  };
  const BlendOp op = (isAlpha ? draw.state.alphaBlend : draw.state.colorBlend).op;
  const std::array<float, 4> source = computeBlendSource(frame, draw, fragment.output);
  const std::array<float, 4> result = computeBlendResult(frame, draw, fragment);
  // Indexed by BlendOp.
  static constexpr std::array kPatterns{"{0} × {1} + {2} × {3} = {4}", "{0} × {1} − {2} × {3} = {4}",
                                        "{2} × {3} − {0} × {1} = {4}", "min({0}, {2}) = {4}", "max({0}, {2}) = {4}"};
  return formatMessage(kPatterns[std::to_underlying(op)],
                       {formatVector(selectChannels(source)), formatFactors(fragment.sourceFactor),
                        formatVector(selectChannels(fragment.colorBefore)), formatFactors(fragment.destinationFactor),
                        formatVector(selectChannels(result))});
}

}  // namespace fragscope::inspect
