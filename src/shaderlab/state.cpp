#include "shaderlab/state.h"

#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "core/text.h"
#include "shaderlab/lexer.h"
#include "shaderlab/messages.h"
#include "shaderlab/render_queues.h"

namespace fragscope::shaderlab {
namespace {

// A value was outside the valid range, which is 0 to `maxValue`.
struct RangeError {
  size_t maxValue;
};

template <typename Value>
std::optional<RangeError> assignInRange(Value& field, float number, size_t valueCount) {
  if (!(number >= 0 && number < static_cast<float>(valueCount))) return RangeError{valueCount - 1};
  field = static_cast<Value>(static_cast<int>(number));
  return std::nullopt;
}

// Unity's CompareFunction.Disabled, which is 0, is equivalent to Always.
std::optional<RangeError> assignCompare(CompareFunction& field, float number) {
  return assignInRange(field, std::trunc(number) == 0 ? float{std::to_underlying(CompareFunction::Always)} : number,
                       kCompareFunctionNames.size());
}

// Returns an error, leaving `state` unchanged, if `number` is out of range for `field`.
std::optional<RangeError> setField(RenderState& state, StateField field, float number) {
  StencilState& stencil = state.stencil;
  switch (field) {
    case StateField::Cull: return assignInRange(state.cull, number, kCullModeNames.size());
    case StateField::ZTest: return assignCompare(state.zTest, number);
    case StateField::ZWrite: state.zWrite = number != 0; break;
    case StateField::Blend: state.blend = number != 0; break;
    case StateField::ColorSource: return assignInRange(state.colorBlend.source, number, kBlendFactorNames.size());
    case StateField::ColorDestination:
      return assignInRange(state.colorBlend.destination, number, kBlendFactorNames.size());
    case StateField::AlphaSource: return assignInRange(state.alphaBlend.source, number, kBlendFactorNames.size());
    case StateField::AlphaDestination:
      return assignInRange(state.alphaBlend.destination, number, kBlendFactorNames.size());
    case StateField::ColorOp: return assignInRange(state.colorBlend.op, number, kBlendOpNames.size());
    case StateField::AlphaOp: return assignInRange(state.alphaBlend.op, number, kBlendOpNames.size());
    case StateField::ColorMask: return assignInRange(state.colorMask, number, 16);
    case StateField::OffsetFactor: state.offsetFactor = number; break;
    case StateField::OffsetUnits: state.offsetUnits = number; break;
    case StateField::AlphaToMask: state.alphaToMask = number != 0; break;
    case StateField::StencilRef: return assignInRange(stencil.ref, number, 256);
    case StateField::StencilReadMask: return assignInRange(stencil.readMask, number, 256);
    case StateField::StencilWriteMask: return assignInRange(stencil.writeMask, number, 256);
    case StateField::FrontCompare: return assignCompare(stencil.front.compare, number);
    case StateField::BackCompare: return assignCompare(stencil.back.compare, number);
    case StateField::FrontPass: return assignInRange(stencil.front.pass, number, kStencilOpNames.size());
    case StateField::BackPass: return assignInRange(stencil.back.pass, number, kStencilOpNames.size());
    case StateField::FrontFail: return assignInRange(stencil.front.fail, number, kStencilOpNames.size());
    case StateField::BackFail: return assignInRange(stencil.back.fail, number, kStencilOpNames.size());
    case StateField::FrontDepthFail: return assignInRange(stencil.front.depthFail, number, kStencilOpNames.size());
    case StateField::BackDepthFail: return assignInRange(stencil.back.depthFail, number, kStencilOpNames.size());
  }
  return std::nullopt;
}

}  // namespace

void applyState(std::span<const StateCommand> commands, const NumberLookup& lookup, ResolvedState& resolved,
                Diagnostics& diagnostics) {
  for (const StateCommand& command : commands) {
    const size_t typeIndex = std::to_underlying(command.type);
    StateOrigin& origin = resolved.origins[typeIndex];
    origin = {command.source, command.location};
    for (const StateSetting& setting : command.settings) {
      const bool isConstant = setting.property.empty();
      const float number = isConstant ? setting.number : lookup(setting.property);
      if (origin.property.empty()) origin.property = setting.property;
      const auto reportInvalidValue = [&](std::string_view expected) {
        diagnostics.report(messages::kInvalidStateValue, command.location,
                           {isConstant ? "an argument" : setting.property, formatNumber(number),
                            kRenderStateCommandNames[typeIndex], expected});
      };
      if (!std::isfinite(number)) {
        reportInvalidValue("a finite number");
      } else if (const std::optional<RangeError> error = setField(resolved.state, setting.field, number)) {
        reportInvalidValue("0 to " + std::to_string(error->maxValue));
      }
    }
  }
}

float getDefaultStateValue(std::string_view name) {
  return name == "unity_GUIZTestMode" ? static_cast<float>(CompareFunction::LEqual) : 0;
}

std::optional<RenderStateCommand> findStateCommand(std::string_view name) {
  return findNameIndex(name, kRenderStateCommandNames).transform([](size_t index) {
    return static_cast<RenderStateCommand>(index);
  });
}

std::optional<int> parseQueue(std::string_view text) {
  std::string stripped(text);
  std::erase(stripped, ' ');
  const size_t nameLength = std::min(stripped.find_first_of("+-0123456789"), stripped.size());
  const auto nameIndex = findNameIndex(std::string_view(stripped).substr(0, nameLength), kQueueNames);
  if (stripped.empty() || (nameLength > 0 && !nameIndex)) return std::nullopt;

  int offset = 0;
  if (std::string_view digits = std::string_view(stripped).substr(nameLength); !digits.empty()) {
    if (nameIndex && !digits.starts_with('+') && !digits.starts_with('-')) return std::nullopt;
    if (digits.starts_with('+')) digits.remove_prefix(1);
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), offset);
    if (error != std::errc{} || end != digits.data() + digits.size()) return std::nullopt;
  }
  const int64_t queue = int64_t{offset} + (nameIndex ? kQueueValues[*nameIndex] : 0);
  // Real shaders exceed the last queue to be drawn last, as in "Overlay+2000", so named queues are clamped.
  if (queue < 0 || (!nameIndex && queue > kLastQueue)) return std::nullopt;
  return static_cast<int>(std::min<int64_t>(queue, kLastQueue));
}

std::optional<int> parseQueue(std::string_view text, const Location& location, Diagnostics& diagnostics) {
  const auto queue = parseQueue(text);
  if (!queue) diagnostics.report(messages::kInvalidQueue, location, {text});
  return queue;
}

std::string formatQueue(int queue) {
  size_t nearest = 0;
  for (size_t i = 1; i < kQueueValues.size(); ++i) {
    if (std::abs(queue - kQueueValues[i]) < std::abs(queue - kQueueValues[nearest])) nearest = i;
  }
  const int offset = queue - kQueueValues[nearest];
  return formatMessage(offset == 0  ? "{}"
                       : offset > 0 ? "{}+{}"
                                    : "{}{}",
                       {kQueueNames[nearest], std::to_string(offset)});
}

}  // namespace fragscope::shaderlab
