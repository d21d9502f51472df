#include "core/render_state.h"

#include <utility>

#include "core/text.h"

namespace fragscope {
namespace {

template <typename Enum>
std::string getEnumName(std::span<const std::string_view> names, Enum value) {
  return std::string(names[std::to_underlying(value)]);
}

// Returns "color, alpha", or one of them if they are equal.
std::string formatColorAlphaPair(const std::string& color, const std::string& alpha) {
  return color == alpha ? color : color + ", " + alpha;
}

std::string formatBlendFactors(const BlendEquation& equation) {
  return getEnumName(kBlendFactorNames, equation.source) + " " + getEnumName(kBlendFactorNames, equation.destination);
}

std::string formatColorMask(uint8_t mask) {
  std::string text;
  for (int channel = 0; channel < 4; ++channel) {
    if (mask & getColorMaskBit(channel)) text += "RGBA"[channel];
  }
  return text.empty() ? "0" : text;
}

std::string formatStencil(const StencilState& stencil) {
  std::string text = "{ Ref " + std::to_string(stencil.ref);
  if (stencil.readMask != 255) text += " ReadMask " + std::to_string(stencil.readMask);
  if (stencil.writeMask != 255) text += " WriteMask " + std::to_string(stencil.writeMask);
  const auto appendSetting = [&](std::string_view key, std::span<const std::string_view> names, auto field) {
    const std::string front = getEnumName(names, stencil.front.*field);
    const std::string back = getEnumName(names, stencil.back.*field);
    if (front != back) {
      text += formatMessage(" {0}Front {1} {0}Back {2}", {key, front, back});
    } else if (stencil.front.*field != StencilFace{}.*field) {
      text += formatMessage(" {} {}", {key, front});
    }
  };
  appendSetting("Comp", kCompareFunctionNames, &StencilFace::compare);
  appendSetting("Pass", kStencilOpNames, &StencilFace::pass);
  appendSetting("Fail", kStencilOpNames, &StencilFace::fail);
  appendSetting("ZFail", kStencilOpNames, &StencilFace::depthFail);
  return text + " }";
}

}  // namespace

std::string formatRenderState(const RenderState& state, RenderStateCommand command) {
  switch (command) {
    case RenderStateCommand::Cull: return getEnumName(kCullModeNames, state.cull);
    case RenderStateCommand::ZTest: return getEnumName(kCompareFunctionNames, state.zTest);
    case RenderStateCommand::ZWrite: return state.zWrite ? "On" : "Off";
    case RenderStateCommand::Blend:
      return state.blend
                 ? formatColorAlphaPair(formatBlendFactors(state.colorBlend), formatBlendFactors(state.alphaBlend))
                 : "Off";
    case RenderStateCommand::BlendOp:
      return formatColorAlphaPair(getEnumName(kBlendOpNames, state.colorBlend.op),
                                  getEnumName(kBlendOpNames, state.alphaBlend.op));
    case RenderStateCommand::ColorMask: return formatColorMask(state.colorMask);
    case RenderStateCommand::Offset: return formatNumber(state.offsetFactor) + ", " + formatNumber(state.offsetUnits);
    case RenderStateCommand::Stencil: return formatStencil(state.stencil);
    case RenderStateCommand::AlphaToMask: return state.alphaToMask ? "On" : "Off";
    case RenderStateCommand::Queue: break;
  }
  return {};
}

}  // namespace fragscope
