// Every diagnostic that planning a frame reports.
#pragma once

#include "core/diagnostics.h"

namespace fragscope::pipeline {

inline constexpr auto kLimitExceeded = defineError("frame.limit", "{0} is {1}, which exceeds the limit of {2}", "");
inline constexpr auto kEmptySize =
    defineError("frame.empty-size", "invalid frame size {0}; the width and height must be at least 1", "");
inline constexpr auto kMissingShader =
    defineError("frame.missing-shader", "the internal shader \"{0}\" is missing", "");
inline constexpr auto kUnusedProperty =
    defineWarning("frame.unused-property", "\"{0}\" is not a property of {1}, and no pass that is drawn reads it{2}",
                  "Names are case-sensitive.");
inline constexpr auto kPropertyTypeMismatch =
    defineWarning("frame.wrong-kind", "the shader declares \"{0}\" as {1}, but the scene sets it to {2}",
                  "It keeps its default. A texture that is not a property may need a \"shape\".");
inline constexpr auto kLightingInUnlitPass = defineWarning(
    "frame.unlit-pass-reads-light",
    "this pass reads {0}, but its LightMode is Always, so Unity sets no lighting for it",
    "Add Tags { \"LightMode\" = \"ForwardBase\" } to the pass. Without it, spherical harmonics and vertex lights are "
    "0, and the main light is whatever the previous draw left; here that is the brightest directional light.");
inline constexpr auto kCubeShadowMap = defineWarning(
    "frame.cube-shadow-map", "the pass samples _ShadowMapTexture as a cube map, which reads a constant gray",
    "Call UnitySampleShadowmap or UNITY_LIGHT_ATTENUATION to read a point light's shadow.");
inline constexpr auto kNoPassForPath =
    defineWarning("frame.nothing-to-draw", "{0} has no pass for the {1} rendering path",
                  "A Deferred pass needs a camera whose \"renderingPath\" is \"deferred\", and an opaque queue.");

}  // namespace fragscope::pipeline
