// ShaderLab render state: commands whose arguments are constants or [_Property] references.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostics.h"
#include "core/render_state.h"

namespace fragscope::shaderlab {

// One scalar field of RenderState.
enum class StateField : uint8_t {
  Cull,
  ZTest,
  ZWrite,
  Blend,
  ColorSource,
  ColorDestination,
  AlphaSource,
  AlphaDestination,
  ColorOp,
  AlphaOp,
  ColorMask,
  OffsetFactor,
  OffsetUnits,
  AlphaToMask,
  StencilRef,
  StencilReadMask,
  StencilWriteMask,
  FrontCompare,
  BackCompare,
  FrontPass,
  BackPass,
  FrontFail,
  BackFail,
  FrontDepthFail,
  BackDepthFail
};

struct StateSetting {
  StateField field = StateField::Cull;
  // The value, numbered as in Unity's enums. Used if `property` is empty.
  float number = 0;
  std::string property;
};

struct StateCommand {
  RenderStateCommand type = RenderStateCommand::Cull;
  StateOrigin::Source source = StateOrigin::Source::Shader;
  Location location;
  std::vector<StateSetting> settings;
};

// Returns the value of the material property or global called `name`, or else getDefaultStateValue(name).
using NumberLookup = std::function<float(const std::string& name)>;
// Returns the value of an unset property: 0, except that unity_GUIZTestMode is LEqual, as on a world-space canvas.
float getDefaultStateValue(std::string_view name);

struct ResolvedState {
  RenderState state;
  // The Queue entry is left to the caller.
  StateOrigins origins;
};

// Applies `commands` to `resolved` in order. Call it with a pass's commands, then with a material's overrides. An
// out-of-range value is reported and leaves its field unchanged.
void applyState(std::span<const StateCommand> commands, const NumberLookup& lookup, ResolvedState& resolved,
                Diagnostics& diagnostics);

// Returns the command called `name` (case-insensitive), or nullopt if there is none.
std::optional<RenderStateCommand> findStateCommand(std::string_view name);

// Parses a material's override, such as (ZTest, "Always") or (Stencil, "{ Ref 1 }"); the braces are optional. `type`
// must not be Queue. Returns nullopt after reporting an error at `location`.
std::optional<StateCommand> parseStateOverride(RenderStateCommand type, std::string_view arguments,
                                               const Location& location, Diagnostics& diagnostics);

inline constexpr int kGeometryQueue = 2000;
inline constexpr int kLastOpaqueQueue = 2500;
inline constexpr int kLastQueue = 5000;

// Parses a render queue such as "Geometry+1", "transparent - 10" or "2450". Returns nullopt if `text` is invalid.
std::optional<int> parseQueue(std::string_view text);
// As above, and reports an error at `location` if `text` is invalid.
std::optional<int> parseQueue(std::string_view text, const Location& location, Diagnostics& diagnostics);
// Formats `queue` as the nearest named queue plus an offset: "Geometry+1".
std::string formatQueue(int queue);

}  // namespace fragscope::shaderlab
