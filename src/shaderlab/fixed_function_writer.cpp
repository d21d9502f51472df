// Generates the HLSL of a fixed-function pass.
#include "core/text.h"
#include "shaderlab/fixed_function.h"

namespace fragscope::shaderlab {
namespace {

constexpr std::string_view kProgramTemplate = R"(#include "UnityCG.cginc"

{}
struct Interpolators {
    float4 pos : SV_POSITION;
    float4 primary : COLOR0;
    float3 specular : COLOR1;
    float4 uv : TEXCOORD0;
    UNITY_FOG_COORDS(1)
};

Interpolators vert(appdata_full v) {
    Interpolators o = (Interpolators)0;
    o.pos = UnityObjectToClipPos(v.vertex);
    o.uv = float4(v.texcoord.xy, v.texcoord1.xy);
{}    o.primary = saturate(o.primary);
    UNITY_TRANSFER_FOG(o, o.pos);
    return o;
}

float4 frag(Interpolators i) : SV_Target {
    float4 primary = i.primary;
    float4 color = primary;
{}    return color;
}
)";

constexpr std::string_view kLightingTemplate = R"(    float3 diffuse, specular;
    FragscopeComputeFixedFunctionLighting(v.vertex, v.normal, {0}, diffuse, specular);
    o.primary.rgb = {1}.rgb + {2}.rgb * glstate_lightmodel_ambient.rgb + {3}.rgb * diffuse;
    o.primary.a = {3}.a;
    {5} saturate({4}.rgb * specular);
)";

constexpr std::string_view kCombinerTemplate = R"(    {
        float4 sampled = tex2D({0}, TRANSFORM_TEX(i.uv.{1}, {0}));
        float4 previous = color;
        float4 constant = {2};
        color = saturate({3});
{4}    }
)";

std::string writeDeclarations(const FixedFunctionState& state) {
  std::string text;
  for (const std::string& name : state.uniforms) text += formatMessage("float4 {};\n", {name});
  for (const FixedFunctionState::TextureCombiner& combiner : state.combiners) {
    const std::string lines = formatMessage("sampler2D {0};\nfloat4 {0}_ST;\n", {combiner.texture});
    if (!text.contains(lines)) text += lines;
  }
  return text;
}

std::string writeVertexColor(const FixedFunctionState& state) {
  if (!state.hasLighting) {
    const bool usesMeshColor = state.vertexColorIsBound || state.vertexColorIsDiffuse || state.vertexColorIsEmission;
    return formatMessage("    o.primary = {};\n", {usesMeshColor ? "v.color" : state.color});
  }
  return formatMessage(kLightingTemplate, {state.shininess, state.vertexColorIsEmission ? "v.color" : state.emission,
                                           state.vertexColorIsDiffuse ? "v.color" : state.ambient,
                                           state.vertexColorIsDiffuse ? "v.color" : state.diffuse, state.specular,
                                           state.hasSeparateSpecular ? "o.specular =" : "o.primary.rgb +="});
}

std::string writeFragmentColor(const FixedFunctionState& state) {
  std::string text;
  for (size_t i = 0; i < state.combiners.size(); ++i) {
    const FixedFunctionState::TextureCombiner& combiner = state.combiners[i];
    const bool usesSecondUvSet = i < state.uvSets.size() && state.uvSets[i] == 1;
    const std::string alpha = combiner.alpha.empty() ? "" : "        color.a = saturate(" + combiner.alpha + ").a;\n";
    text += formatMessage(kCombinerTemplate,
                          {combiner.texture, usesSecondUvSet ? "zw" : "xy", combiner.constant, combiner.color, alpha});
  }
  // Light colors are halved, because combiners apply DOUBLE. The separate specular term bypasses them, so double it.
  if (state.hasLighting && state.hasSeparateSpecular) text += "    color.rgb += 2 * i.specular;\n";
  if (!state.alphaTest.empty()) text += formatMessage("    if (!({})) discard;\n", {state.alphaTest});
  if (state.hasFog) text += formatMessage("    UNITY_APPLY_FOG_COLOR(i.fogCoord, color, {});\n", {state.fogColor});
  return text;
}

}  // namespace

std::string writeFixedFunction(const FixedFunctionState& state) {
  return formatMessage(kProgramTemplate,
                       {writeDeclarations(state), writeVertexColor(state), writeFragmentColor(state)});
}

}  // namespace fragscope::shaderlab
