// Fixed-function state as plain data. Enumerators have the numbers that Unity's material properties use.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/diagnostics.h"

namespace fragscope {

enum class CompareFunction : uint8_t { Never = 1, Less, Equal, LEqual, Greater, NotEqual, GEqual, Always };
enum class CullMode : uint8_t { Off, Front, Back };
enum class BlendOp : uint8_t { Add, Sub, RevSub, Min, Max };
enum class StencilOp : uint8_t { Keep, Zero, Replace, IncrSat, DecrSat, Invert, IncrWrap, DecrWrap };
enum class BlendFactor : uint8_t {
  Zero,
  One,
  DstColor,
  SrcColor,
  OneMinusDstColor,
  SrcAlpha,
  OneMinusSrcColor,
  DstAlpha,
  OneMinusDstAlpha,
  SrcAlphaSaturate,
  OneMinusSrcAlpha
};

// The ShaderLab keyword of each enumerator, indexed by its value. CompareFunction 0, "Disabled", acts as Always.
inline constexpr auto kCompareFunctionNames = std::to_array<std::string_view>(
    {"Disabled", "Never", "Less", "Equal", "LEqual", "Greater", "NotEqual", "GEqual", "Always"});
inline constexpr auto kCullModeNames = std::to_array<std::string_view>({"Off", "Front", "Back"});
inline constexpr auto kBlendOpNames = std::to_array<std::string_view>({"Add", "Sub", "RevSub", "Min", "Max"});
inline constexpr auto kStencilOpNames = std::to_array<std::string_view>(
    {"Keep", "Zero", "Replace", "IncrSat", "DecrSat", "Invert", "IncrWrap", "DecrWrap"});
inline constexpr auto kBlendFactorNames = std::to_array<std::string_view>(
    {"Zero", "One", "DstColor", "SrcColor", "OneMinusDstColor", "SrcAlpha", "OneMinusSrcColor", "DstAlpha",
     "OneMinusDstAlpha", "SrcAlphaSaturate", "OneMinusSrcAlpha"});

// result = source * sourceFactor (op) destination * destinationFactor. Min and Max ignore the factors.
struct BlendEquation {
  BlendFactor source = BlendFactor::One;
  BlendFactor destination = BlendFactor::Zero;
  BlendOp op = BlendOp::Add;
  bool operator==(const BlendEquation&) const = default;
};

// The test is (ref & readMask) compare (buffer & readMask).
struct StencilFace {
  CompareFunction compare = CompareFunction::Always;
  StencilOp pass = StencilOp::Keep;
  StencilOp fail = StencilOp::Keep;
  StencilOp depthFail = StencilOp::Keep;
  bool operator==(const StencilFace&) const = default;
};

struct StencilState {
  uint8_t ref = 0;
  uint8_t readMask = 255;
  uint8_t writeMask = 255;
  StencilFace front;
  StencilFace back;
  bool operator==(const StencilState&) const = default;
};

// Returns the ColorMask bit of channel 0 (red) to 3 (alpha).
constexpr uint8_t getColorMaskBit(int channel) { return static_cast<uint8_t>(8 >> channel); }

struct RenderState {
  CullMode cull = CullMode::Back;
  CompareFunction zTest = CompareFunction::LEqual;
  bool zWrite = true;
  bool blend = false;
  BlendEquation colorBlend;
  BlendEquation alphaBlend;
  uint8_t colorMask = 15;
  bool alphaToMask = false;
  float offsetFactor = 0;
  float offsetUnits = 0;
  StencilState stencil;
  bool operator==(const RenderState&) const = default;
};

// ShaderLab's render state commands, plus the Queue tag, whose value has an origin in the same way.
enum class RenderStateCommand : uint8_t {
  Queue,
  Cull,
  ZTest,
  ZWrite,
  Blend,
  BlendOp,
  ColorMask,
  Offset,
  Stencil,
  AlphaToMask
};
inline constexpr auto kRenderStateCommandNames = std::to_array<std::string_view>(
    {"Queue", "Cull", "ZTest", "ZWrite", "Blend", "BlendOp", "ColorMask", "Offset", "Stencil", "AlphaToMask"});

// Formats `state` as the ShaderLab arguments of `command`, which must not be Queue: "SrcAlpha One", "{ Ref 1 Comp Equal
// }".
std::string formatRenderState(const RenderState& state, RenderStateCommand command);

// Where a render state value was set.
struct StateOrigin {
  enum class Source : uint8_t { Default, Shader, Material, Pipeline };
  Source source = Source::Default;
  Location location;
  // The property that supplies the value, when the command names one in brackets.
  std::string property;
};
// Indexed by RenderStateCommand.
using StateOrigins = std::array<StateOrigin, kRenderStateCommandNames.size()>;

}  // namespace fragscope
