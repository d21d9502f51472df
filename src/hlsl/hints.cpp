#include "hlsl/hints.h"

#include <algorithm>

#include "core/text.h"

namespace fragscope::hlsl {
namespace {

struct GlslEquivalent {
  const char* glsl;
  const char* hlsl;
};

constexpr GlslEquivalent kGlslEquivalents[] = {
    {"vec2", "float2"},
    {"vec3", "float3"},
    {"vec4", "float4"},
    {"ivec2", "int2"},
    {"ivec3", "int3"},
    {"ivec4", "int4"},
    {"uvec2", "uint2"},
    {"uvec3", "uint3"},
    {"mat2", "float2x2"},
    {"mat3", "float3x3"},
    {"mat4", "float4x4"},
    {"samplerCube", "samplerCUBE"},
    {"mix", "lerp"},
    {"fract", "frac"},
    {"mod", "x - y * floor(x / y), or fmod(x, y) when neither is negative"},
    {"inversesqrt", "rsqrt"},
    {"dFdx", "ddx"},
    {"dFdy", "ddy"},
    {"texture", "tex2D"},
    {"texture2D", "tex2D"},
    {"textureLod", "tex2Dlod"},
    {"textureCube", "texCUBE"},
    {"varying", "a struct member with a TEXCOORD semantic"},
    {"attribute", "a parameter of the vertex function, with a semantic"},
    {"gl_Position", "an output with the semantic SV_POSITION"},
    {"gl_FragCoord", "an input with the semantic SV_POSITION"},
    {"gl_FragColor", "a return statement"},
    {"iTime", "_Time.y"},
    {"iGlobalTime", "_Time.y"},
    {"iResolution", "_ScreenParams"},
};

struct DeclaringHeader {
  const char* prefix;
  const char* header;
};

// The headers that declare the Unity names most often used without their #include.
constexpr DeclaringHeader kDeclaringHeaders[] = {{"_LightColor0", "Lighting"},
                                                 {"SHADOW_COORDS", "AutoLight"},
                                                 {"SHADOW_ATTENUATION", "AutoLight"},
                                                 {"TRANSFER_SHADOW_CASTER", "UnityCG"},
                                                 {"TRANSFER_SHADOW", "AutoLight"},
                                                 {"UNITY_LIGHT_ATTENUATION", "AutoLight"},
                                                 {"LIGHTING_COORDS", "AutoLight"},
                                                 {"LIGHT_ATTENUATION", "AutoLight"},
                                                 {"appdata_", "UnityCG"},
                                                 {"v2f_img", "UnityCG"},
                                                 {"vert_img", "UnityCG"},
                                                 {"TRANSFORM_TEX", "UnityCG"},
                                                 {"UnityObjectTo", "UnityCG"},
                                                 {"UnityWorld", "UnityCG"},
                                                 {"UnpackNormal", "UnityCG"},
                                                 {"ComputeScreenPos", "UnityCG"},
                                                 {"UNITY_FOG_COORDS", "UnityCG"},
                                                 {"LinearEyeDepth", "UnityCG"},
                                                 {"Linear01Depth", "UnityCG"}};

}  // namespace

std::string makeSuggestion(std::string_view name, std::span<const std::string_view> candidates,
                           std::string_view fallback) {
  for (const GlslEquivalent& equivalent : kGlslEquivalents) {
    if (name == equivalent.glsl) return formatMessage("'{}' is GLSL; in HLSL, use {}", {name, equivalent.hlsl});
  }
  const std::string_view closest = findClosestMatch(name, candidates);
  const DeclaringHeader* declaring = std::ranges::find_if(
      kDeclaringHeaders, [&](const DeclaringHeader& entry) { return name.starts_with(entry.prefix); });
  // A close match with the same prefix means that the header is already included.
  if (declaring != std::end(kDeclaringHeaders) && !closest.starts_with(declaring->prefix)) {
    return formatMessage("add #include \"{}.cginc\"", {declaring->header});
  }
  return closest.empty() || closest == name ? std::string(fallback) : formatMessage("did you mean '{}'?", {closest});
}

}  // namespace fragscope::hlsl
