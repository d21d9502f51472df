// Tests the ShaderLab parser: properties, render state, error recovery and limits.
#include <algorithm>
#include <random>

#include "core/limits.h"
#include "shaderlab/workspace.h"

namespace fragscope::shaderlab {
namespace {

ResolvedState resolvePassState(const Pass& pass, std::map<std::string, float> values = {}) {
  ResolvedState resolved;
  Diagnostics diagnostics;
  applyState(pass.state, [&](const std::string& name) { return values[name]; }, resolved, diagnostics);
  return resolved;
}

std::string roundTripOverride(RenderStateCommand type, std::string_view text) {
  Diagnostics diagnostics;
  const auto command = parseStateOverride(type, text, {"scene.json", 3, 4}, diagnostics);
  if (!command) return diagnostics.list().at(0).id;
  return formatRenderState(resolvePassState({.state = {*command}}).state, type);
}

TEST_CASE("property declarations accept any letter case and Unity's lenient syntax") {
  Workspace workspace;
  const auto shader = workspace.loadShaderText(R"(shader "A" { properties {
    [Header(It's "fine", really)] [HDR][Toggle(FANCY)] _A ("A", float) = -.5
    _B ("标签", range(-1, 1e1)) = 2f
    _C ("C", color) = (1, 0.5, 0)
    _D ("D", 2d) = "White"
    _E ("E", CUBE) = "" { }
    _F ("F", Integer) = 3
  } subshader { pass {} } })");
  REQUIRE(workspace.formatDiagnostics() == "");
  CHECK(shader->findProperty("_A")->defaultValue[0] == -0.5F);
  CHECK(shader->findProperty("_A")->findAttribute("toggle")->arguments == Strings{"FANCY"});
  CHECK(shader->findProperty("_B")->label == "标签");
  CHECK(shader->findProperty("_B")->range == std::array{-1.0F, 10.0F});
  CHECK(shader->findProperty("_C")->defaultValue == std::array{1.0F, 0.5F, 0.0F, 1.0F});
  CHECK(shader->findProperty("_D")->defaultTexture == "white");
  CHECK(shader->findProperty("_E")->dimension == TextureDimension::Cube);
  CHECK(shader->findProperty("_F")->type == PropertyType::Int);
}

TEST_CASE("every state command round-trips through parsing and formatting") {
  using enum RenderStateCommand;
  CHECK(roundTripOverride(ZTest, "always") == "Always");
  CHECK(roundTripOverride(ZTest, "Off") == "Always");
  CHECK(roundTripOverride(ZTest, "On") == "LEqual");
  CHECK(roundTripOverride(ZWrite, "off") == "Off");
  CHECK(roundTripOverride(Cull, "FRONT") == "Front");
  CHECK(roundTripOverride(Blend, "SrcAlpha One") == "SrcAlpha One");
  CHECK(roundTripOverride(Blend, "0 DstColor Zero, One OneMinusSrcAlpha") == "DstColor Zero, One OneMinusSrcAlpha");
  CHECK(roundTripOverride(BlendOp, "RevSub, Max") == "RevSub, Max");
  CHECK(roundTripOverride(ColorMask, "ar") == "RA");
  CHECK(roundTripOverride(ColorMask, "0") == "0");
  CHECK(roundTripOverride(Offset, "-1, -2.5") == "-1, -2.5");
  CHECK(roundTripOverride(Stencil, "Ref 2 WriteMask 7 Comp equal ZFailBack DecrWrap") ==
        "{ Ref 2 WriteMask 7 Comp Equal ZFailFront Keep ZFailBack DecrWrap }");
  CHECK(roundTripOverride(ZTest, "Allways") == "shaderlab.unknown-word");
  CHECK(roundTripOverride(ZWrite, "On Off") == "shaderlab.expected");
  CHECK(roundTripOverride(Blend, "1 One One") == "shaderlab.unsupported");
}

TEST_CASE("parseQueue accepts names, offsets and numbers") {
  CHECK(parseQueue("Geometry+1") == 2001);
  CHECK(parseQueue("transparent - 1000") == 2000);
  CHECK(parseQueue("2450") == 2450);
  for (const char* invalid : {"", "Opaque", "Geometry1", "Geometry+", "5001", "-1", "99999999999"})
    CHECK(!parseQueue(invalid));
  CHECK(formatQueue(2999) == "Transparent-1");
}

TEST_CASE("a pass inherits the preceding state commands and records their origins") {
  Workspace workspace;
  const auto shader = workspace.loadShaderText(R"(Shader "A" { Category {
    Tags { "queue" = "AlphaTest+1" } Cull Off ZWrite Off
    SubShader {
      Stencil { Ref 1 Comp Equal }
      Pass { ZWrite On Blend [_Source] One }
      ZTest Greater
      Pass { Stencil { Pass Replace } Cull Back Cull Front }
  } CustomEditor "Inspector" } })");
  REQUIRE(workspace.formatDiagnostics() == "");
  CHECK(shader->queue == 2451);
  const auto [first, origins] = resolvePassState(shader->passes[0], {{"_Source", 5}});
  CHECK(first.cull == CullMode::Off);
  CHECK(first.zWrite);
  CHECK(first.zTest == CompareFunction::LEqual);
  CHECK(first.colorBlend.source == BlendFactor::SrcAlpha);
  CHECK(first.stencil.back.compare == CompareFunction::Equal);
  CHECK(origins[static_cast<int>(RenderStateCommand::Cull)].location.line == 2);
  CHECK(origins[static_cast<int>(RenderStateCommand::Blend)].property == "_Source");
  const RenderState second = resolvePassState(shader->passes[1]).state;
  CHECK(second.cull == CullMode::Front);
  CHECK(second.zTest == CompareFunction::Greater);
  CHECK(formatRenderState(second, RenderStateCommand::Stencil) == "{ Ref 0 Pass Replace }");
}

TEST_CASE("an out-of-range property value is reported and leaves the state unchanged") {
  ResolvedState resolved;
  Diagnostics diagnostics;
  const std::vector commands{*parseStateOverride(RenderStateCommand::Cull, "[_Cull]", {}, diagnostics)};
  applyState(commands, [](const std::string&) { return 3.0F; }, resolved, diagnostics);
  CHECK(resolved.state.cull == CullMode::Back);
  CHECK(diagnostics.list().at(0).id == "shaderlab.bad-state-number");
  CHECK(diagnostics.list().at(0).message == "invalid value 3 of _Cull for Cull; expected 0 to 2");
}

TEST_CASE("the parser recovers from errors, and the shader gets the error pass") {
  Workspace workspace;
  const auto shader = workspace.loadShaderText(
      "Shader \"A\" {\rProperties { _A (\"é\", Flaot) = 1\r\n _B (\"B\", Float) = 2 }\n"
      "SubShader { Tag { \"Queue\" = \"Geometry\" }\n Pass { ZWrite Of\n Cull Off } } }");
  const auto& list = workspace.diagnostics.list();
  REQUIRE(list.size() == 3);
  CHECK(list[0].location == Location{"/test.shader", 2, 23});
  CHECK(list[0].hint == "Did you mean Float?");
  CHECK(list[1].hint == "Did you mean Tags?");
  CHECK(list[2].location.line == 5);
  CHECK(shader->hasErrors);
  CHECK(shader->findProperty("_B"));
  CHECK(shader->passes.at(0).code == workspace.library.getErrorShader()->passes.at(0).code);
}

TEST_CASE("each common error produces exactly one diagnostic") {
  const auto [text, id] = GENERATE(table<std::string, std::string>({
      {"Shader \"A\" { SubShader { Pass { CGPROGRAM\n } } }", "unclosed"},
      {"Shader \"A\" { SubShader { Pass { }", "unclosed"},
      {"Shader \"A\" { SubShader { Pass { } } } }", "trailing-text"},
      {"Shader \"A\" { Pass { } }", "misplaced"},
      {"Shader \"A\" { }", "nothing-to-draw"},
      {wrapInSubShader(kProgram), "misplaced"},
      {wrapInSubShader("Pass { CGPROGRAM\n#pragma surface surf Lambert\nENDCG }"), "misplaced"},
      {wrapInSubShader("Pass { CGPROGRAM\n#pragma vertex vert\nENDCG }"), "missing-entry"},
      {wrapInSubShader(makePass("#pragma multi_compile_fwbase", "return 1;")), "unknown-pragma"},
      {wrapInSubShader("Tags { \"Queue\" = \"Opaque\" } Pass { }"), "bad-queue-tag"},
      {wrapInSubShader("Tags { \"Quene\" = \"Overlay\" } Pass { }"), "unknown-tag"},
      {wrapInSubShader("Pass { Tags { \"Queue\" = \"Overlay\" } }"), "no-effect"},
      {wrapInSubShader("Pass { Tags { \"LightMode\" = \"FowardBase\" } }"), "unknown-light-mode"},
      {wrapInSubShader("UsePass \"VertexLit/NONE\""), "missing-pass"},
      {"Shader \"A\" { SubShader { Pass { } } Fallback \"Nowhere\" }", "missing-fallback"},
      {wrapInSubShader(makePass("#pragma geometry geom", "no sense")), "unsupported"},
      {wrapInSubShader("CGPROGRAM\n#pragma surface surf Lambert tessellate:edges\nENDCG"), "unsupported"},
      {wrapInSubShader("Pass { GLSLPROGRAM\nvoid main() {}\nENDGLSL }"), "unsupported"},
      {wrapInSubShader("Tags { \"RenderPipeline\" = \"HDRenderPipeline\" } Pass { }"), "unsupported"},
      {wrapInSubShader(makePass("#include \"Packages/com.unity.render-pipelines.universal/Core.hlsl\"", "")),
       "unsupported"},
      {wrapInSubShader("Pass { CGPROGRAM\n#pragma hull h\nENDCG } } SubShader { Pass { }"), "subshader-skipped"},
      {wrapInSubShader(makePass("#pragma only_renderers d3d11", "return 1;")), "excluded-renderer"},
  }));
  CAPTURE(text);
  Workspace workspace;
  workspace.loadShaderText(text);
  CHECK(workspace.getDiagnosticIds() == Strings{"shaderlab." + id});
}

TEST_CASE("a randomly mutated shader never fails without an error, and its locations are in range") {
  const std::string original = R"(Shader "A" { Properties { [Toggle(X)] _A ("A", Range(0, 1)) = 1 _T ("T", 2D) = "" {} }
    Category { Tags { "Queue" = "Overlay+1" } SubShader { GrabPass { "G" } UsePass "VertexLit/SHADOWCASTER"
      Pass { Stencil { Ref [_A] Comp Less } Blend One Zero, One One Offset -1, 1 AlphaTest Less 0.5 Lighting On
        Material { Diffuse (1, [_A], 0) } SetTexture [_T] { combine texture lerp (previous) one - primary alpha } }
    } } Fallback Off })";
  const std::array<std::string, 12> fragments{"{",  "}", "\"",   "[",         "(",  "/*",
                                              "\n", "“", "\xFF", "CGPROGRAM", "1e", "&lt;"};
  std::minstd_rand random(7);
  Workspace workspace;
  for (int iteration = 0; iteration < 500; ++iteration) {
    std::string text = original;
    for (int edit = 0; edit <= iteration % 3; ++edit) {
      text.replace(random() % text.size(), random() % 12, random() % 2 ? fragments[random() % fragments.size()] : "");
    }
    CAPTURE(text);
    const auto shader = workspace.loadShaderText(text);
    REQUIRE(!shader->passes.empty());
    REQUIRE((!shader->hasErrors || workspace.diagnostics.hasErrors()));
    for (const Diagnostic& diagnostic : workspace.diagnostics.list()) {
      REQUIRE(diagnostic.location.line <= std::ranges::count(text, '\n') + 1U);
    }
  }
}

TEST_CASE("input that exceeds a limit is rejected with a diagnostic") {
  const auto repeatText = [](const std::string& text, int count) {
    std::string all;
    for (int i = 0; i < count; ++i) all += text;
    return all;
  };
  Workspace workspace;
  workspace.loadShaderText(std::string(kMaxShaderFileBytes + 1, ' '));
  CHECK(workspace.getDiagnosticIds() == Strings{"shaderlab.too-large"});
  workspace.loadShaderText("Shader \"A\" {" + repeatText("Category {", 10'000) + repeatText("}", 10'001));
  CHECK(workspace.getDiagnosticIds() == Strings{"shaderlab.too-many"});
  workspace.loadShaderText(wrapInSubShader(repeatText("CGINCLUDE\nENDCG\n", kMaxPasses + 1)));
  CHECK(workspace.getDiagnosticIds() == Strings{"shaderlab.too-many"});
  CHECK(workspace.diagnostics.list().at(0).message == "too many include blocks: at least 257 (maximum 256)");
  workspace.loadShaderText(
      wrapInSubShader("CGINCLUDE" + std::string(400'000, ' ') + "ENDCG " + repeatText(makePass("", ""), 100)));
  CHECK(workspace.getDiagnosticIds() == Strings{"shaderlab.too-many"});
  workspace.loadShaderText(wrapInSubShader(repeatText("Pass {}", kMaxPasses + 1)));
  CHECK(workspace.getDiagnosticIds() == Strings{"shaderlab.too-many"});
  workspace.loadShaderText(
      wrapInSubShader(makePass(repeatText("#pragma shader_feature A\n", kMaxKeywords + 1), "return 1;")));
  CHECK(workspace.getDiagnosticIds() == Strings{"shaderlab.too-many"});
}

}  // namespace
}  // namespace fragscope::shaderlab
