// Tests shader loading, caching, include resolution, keywords and surface shader expansion.
#include <algorithm>

#include "shaderlab/workspace.h"

namespace fragscope::shaderlab {
namespace {

Strings getUniformNames(Workspace& workspace, const Pass& pass, const Keywords& keywords = {}) {
  const auto program = workspace.library.compileVariant(pass, keywords, workspace.diagnostics);
  REQUIRE(workspace.formatDiagnostics() == "");
  Strings names;
  for (const ir::Uniform& uniform : program->uniforms) names.push_back(uniform.name);
  return names;
}

TEST_CASE("every built-in shader compiles without diagnostics") {
  Workspace workspace;
  for (const std::string& name : workspace.library.getBuiltinShaderNames()) {
    CAPTURE(name);
    const auto shader = workspace.library.findShader(name, "", workspace.diagnostics);
    // The legacy surface shaders share one source file, so only one of them is checked with every keyword.
    if (name.starts_with("Legacy") && name != "Legacy Shaders/Reflective/Bumped Specular") {
      for (const Pass& pass : shader->passes) workspace.library.compileVariant(pass, {}, workspace.diagnostics);
    } else {
      workspace.library.checkVariants(*shader, workspace.diagnostics);
    }
    REQUIRE(workspace.formatDiagnostics() == "");
  }
  CHECK(!workspace.files.hasMissingFiles());
}

TEST_CASE("a Fallback supplies the ShadowCaster pass under its legacy and mobile aliases") {
  const auto [name, hasShadowCaster] = GENERATE(table<std::string, bool>({{"Diffuse", true},
                                                                          {" Vertexlit ", true},
                                                                          {"Mobile/Bumped Diffuse", true},
                                                                          {"Reflective/VertexLit", true},
                                                                          {"Transparent/VertexLit", false}}));
  Workspace workspace;
  const auto shader = workspace.loadShaderText("Shader \"A\" { SubShader { Pass {} } FallBack \"" + name + "\" }");
  CHECK(workspace.formatDiagnostics() == "");
  CHECK(findPass(*shader, LightMode::ShadowCaster).has_value() == hasShadowCaster);
  CHECK(workspace.requestedPaths.empty());
}

TEST_CASE("includes resolve relative to the file, to the project root and to the built-in headers") {
  Workspace workspace;
  workspace.disk = {{"/p/Assets/Shared/库.cginc", "#include \"..\\Deep\\b.cginc\"\nfloat a;"},
                    {"/p/Assets/Deep/b.cginc", "float b;"},
                    {"/p/Assets/S/Lighting.cginc", "float own;"}};
  workspace.writeFile("/p/Assets/S/a.shader",
                      wrapInSubShader(makePass("#include \"Assets/Shared/库.cginc\"\n#include \"Lighting.cginc\"\n"
                                               "#include \"unitycg.CGINC\"",
                                               "return a + b + own + UNITY_PI;")));
  CHECK(getUniformNames(workspace, workspace.loadShader("/p/Assets/S/a.shader")->passes[0]).size() == 3);
}

TEST_CASE("an include block applies to earlier passes and may contain the pragmas") {
  Workspace workspace;
  std::string block = kProgram;
  block.replace(block.find("CGPROGRAM"), 9, "CGINCLUDE");
  workspace.loadShaderText("Shader \"A\" { SubShader { Pass { CGPROGRAM\nENDCG } }" + block + "}");
  CHECK(workspace.formatDiagnostics() == "");
}

TEST_CASE("the cache invalidates only shaders whose dependencies changed") {
  Workspace workspace;
  workspace.writeFile("/a.cginc", "float a;");
  workspace.writeFile("/a.shader", wrapInSubShader(makePass("#include \"a.cginc\"", "return a;")));
  workspace.writeFile("/b.shader", wrapInSubShader(makePass("#pragma multi_compile _ ON", "return ON ? 1 : 0;")));
  const auto a = workspace.loadShader("/a.shader");
  const auto b = workspace.loadShader("/b.shader");
  const auto compileVariant = [&](const Keywords& keywords) {
    return workspace.library.compileVariant(b->passes[0], keywords, workspace.diagnostics);
  };
  CHECK(workspace.formatDiagnostics() == "");
  CHECK(compileVariant({}) == compileVariant({"UNDECLARED"}));
  CHECK(compileVariant({}) != compileVariant({"ON"}));
  CHECK(workspace.loadShader("/a.shader") == a);
  workspace.writeFile("/a.cginc", "float4 a;");
  CHECK(workspace.loadShader("/a.shader") != a);
  CHECK(workspace.loadShader("/b.shader") == b);
}

TEST_CASE("unreferenced shader versions are evicted from the cache") {
  Workspace workspace;
  const std::weak_ptr first = workspace.loadShaderText(wrapInSubShader("GrabPass {}"));
  for (int i = 0; i < 100; ++i) workspace.loadShaderText(wrapInSubShader("GrabPass {}", std::to_string(i)));
  CHECK(first.expired());
}

TEST_CASE("UsePass resolves to the nearest file, tracks its changes and reports a cycle") {
  Workspace workspace;
  workspace.disk = {{"/p/Assets/Far/o.shader", wrapInSubShader("Pass { Name \"Edge\" }", "My/Other")},
                    {"/p/Assets/S/o.shader", wrapInSubShader("Pass { } Pass { Name \"Edge\" }", "My/Other")},
                    {"/p/Assets/S/a.shader", wrapInSubShader("UsePass \"My/Other/EDGE\" Pass { Name \"A\" }", "Mine")}};
  CHECK(workspace.loadShader("/p/Assets/S/a.shader")->passes.at(0).location.file == "/p/Assets/S/o.shader");
  CHECK(workspace.formatDiagnostics() == "");
  CHECK(workspace.requestedListings == std::vector<ListingQuery>{{"/p/Assets", ".shader", true}});
  workspace.writeFile("/p/Assets/S/o.shader", wrapInSubShader("UsePass \"Mine/A\"", "My/Other"));
  CHECK(workspace.loadShader("/p/Assets/S/a.shader")->hasErrors);
  CHECK(workspace.getDiagnosticIds() == Strings{"shaderlab.bad-use-pass"});
}

TEST_CASE("outside a Unity project, UsePass lists only the shader's directory") {
  Workspace workspace;
  workspace.disk = {{"/d/a.shader", wrapInSubShader("UsePass \"Other/EDGE\"", "Mine")},
                    {"/d/o.shader", wrapInSubShader("Pass { Name \"Edge\" }", "Other")}};
  CHECK(workspace.loadShader("/d/a.shader")->passes.at(0).location.file == "/d/o.shader");
  CHECK(workspace.requestedListings == std::vector<ListingQuery>{{"/d", ".shader", false}});
}

TEST_CASE("a shader that is built while a built-in file is missing is rebuilt when the file arrives") {
  const std::string path = GENERATE("builtin/legacy/Diffuse.shader", "include/FragscopeSurface.cginc",
                                    "include/LegacySurface.cginc", "include/AutoLight.cginc");
  CAPTURE(path);
  Workspace workspace;
  workspace.builtinFiles.at(path).text.reset();
  workspace.builtinFiles.at("builtin/Standard.shader").text.reset();
  const auto shader = workspace.loadShaderText(wrapInSubShader("UsePass \"Diffuse/FORWARD\""));
  CHECK(workspace.formatDiagnostics() == "");
  CHECK(!shader->hasErrors);
  CHECK(workspace.builtinFiles.at(path).text.has_value());
  CHECK(!workspace.builtinFiles.at("builtin/Standard.shader").text.has_value());
}

TEST_CASE("a variant selects one keyword from each set") {
  Workspace workspace;
  const auto shader =
      workspace.loadShaderText(wrapInSubShader(makePass(R"(
    #pragma multi_compile A B
    #pragma shader_feature_local C
    float a, b, c;)",
                                                        "return (A ? a : 0) + (B ? b : 0) + (C ? c : 0);")));
  CHECK(getUniformNames(workspace, shader->passes[0]) == Strings{"a"});
  CHECK(getUniformNames(workspace, shader->passes[0], {"B"}) == Strings{"b"});
  CHECK(getUniformNames(workspace, shader->passes[0], {"C"}).size() == 2);
}

TEST_CASE("checkVariants compiles the code that each keyword enables") {
  Workspace workspace;
  const auto shader = workspace.loadShaderText(
      wrapInSubShader(makePass("#pragma shader_feature RARE", "\n#if RARE\nwrong;\n#endif\nreturn 1;")));
  CHECK(workspace.diagnostics.hasErrors());
  CHECK(workspace.diagnostics.list().at(0).message.ends_with("(with RARE)"));
  CHECK(!shader->hasErrors);
}

TEST_CASE("an error that several keywords enable is reported once") {
  Workspace workspace;
  workspace.loadShaderText(
      wrapInSubShader(makePass("#pragma multi_compile _ A B", "\n#if A || B\nwrong;\n#endif\nreturn 1;")));
  REQUIRE(workspace.diagnostics.list().size() == 1);
  CHECK(workspace.diagnostics.list()[0].message.ends_with("(with A)"));
}

TEST_CASE("an error in a cookie variant is a warning until that variant is requested") {
  Workspace workspace;
  const auto shader = workspace.loadShaderText(
      wrapInSubShader(makePass("#pragma multi_compile_fwdadd\n#include \"AutoLight.cginc\"",
                               "\n#ifndef DIRECTIONAL\nreturn tex2D(_LightTexture0, 0.5);\n#endif\nreturn 1;")));
  CHECK(workspace.diagnostics.list().size() == 1);
  CHECK(!workspace.diagnostics.hasErrors());
  CHECK(!workspace.library.compileVariant(shader->passes[0], Keywords{"POINT_COOKIE"}, workspace.diagnostics));
  CHECK(workspace.diagnostics.hasErrors());
}

TEST_CASE("built-in headers have the same transitive includes as Unity's") {
  const auto [header, name] = GENERATE(table<std::string, std::string>({
      {"UnityPBSLighting", "UnityComputeShadowFade(1) * _LightColor0"},
      {"UnityStandardBRDF", "DotClamped(1, 1) * unity_ColorSpaceDouble"},
      {"AutoLight", "Luminance(1)"},
      {"UnityInstancing", "unity_InstanceID"},
      {"HLSLSupport", "(Float)1 + (Vector)1"},
      {"UnityCG", "UNITY_SAMPLE_SHADOW_PROJ(map, float4(0, 0, 0, 1))"},
      {"UnityUI", "UnityGet2DClipping(0, 0)"},
      {"UnityMetaPass", "UnityMetaFragment((UnityMetaInput)0)"},
  }));
  Workspace workspace;
  workspace.loadShaderText(wrapInSubShader(
      makePass("#include \"" + header + ".cginc\"\nUNITY_DECLARE_SHADOWMAP(map);", "return " + name + ";")));
  CHECK(workspace.formatDiagnostics() == "");
}

TEST_CASE("property drawers enable keywords") {
  Workspace workspace;
  const auto shader = workspace.loadShaderText(R"(Shader "A" { Properties {
    [Toggle] _Invert ("", Float) = 1
    [MaterialToggle(FANCY)] _Fancy ("", Float) = 1
    [Toggle] _Unset ("", Float) = 0
    [ToggleOff] _Shine ("", Float) = 0
    [KeywordEnum(None, Soft Light)] _Mode ("", Float) = 1
  } SubShader { Pass {} } })");
  CHECK(getPropertyKeywords(*shader, [&](const std::string& name) {
          return shader->findProperty(name)->defaultValue[0];
        }) == Strings{"_INVERT_ON", "FANCY", "_SHINE_OFF", "_MODE_SOFT_LIGHT"});
}

TEST_CASE("names from before Unity 5.4 map to the current uniforms") {
  Workspace workspace;
  const auto shader = workspace.loadShaderText(wrapInSubShader(makePass(
      "uniform float4x4 _Object2World;", "return mul (glstate.matrix.mvp, _World2Object[0] * unity_Scale.w);")));
  CHECK_THAT(getUniformNames(workspace, shader->passes[0]),
             Catch::Matchers::UnorderedEquals(Strings{"unity_ObjectToWorld", "unity_WorldToObject", "unity_MatrixVP"}));
}

std::string makeSurfaceShader(const std::string& options, const std::string& code = "") {
  return wrapInSubShader(
      "Cull Off CGPROGRAM\n#pragma surface surf " + options + "\nstruct Input { float2 uv_MainTex; };\n" +
      (code.empty() ? "void surf(Input IN, inout SurfaceOutput o) { o.Albedo = 1; }" : code) + "\nENDCG");
}

TEST_CASE("surface shader options determine the generated passes and their blend state") {
  const auto [options, expected] = GENERATE(table<std::string, std::string>({
      {"Lambert", "ForwardBase Off;ForwardAdd One One;Deferred Off;"},
      {"Lambert alpha", "ForwardBase SrcAlpha OneMinusSrcAlpha;ForwardAdd SrcAlpha One;"},
      {"BlinnPhong alpha:premul noforwardadd", "ForwardBase One OneMinusSrcAlpha;"},
      {"Lambert addshadow exclude_path:deferred noforwardadd alphatest:_Cutoff", "ForwardBase Off;ShadowCaster Off;"},
      {"Lambert decal:add noforwardadd", "ForwardBase One One;"},
  }));
  Workspace workspace;
  std::string found;
  for (const auto shader = workspace.loadShaderText(makeSurfaceShader(options)); const Pass& pass : shader->passes) {
    ResolvedState resolved;
    applyState(pass.state, {}, resolved, workspace.diagnostics);
    found += pass.lightModeName + " " + formatRenderState(resolved.state, RenderStateCommand::Blend) + ";";
    CHECK(resolved.state.cull == CullMode::Off);
    CHECK(pass.generatedText.contains("surf(surfIN, o);"));
  }
  CHECK(workspace.formatDiagnostics() == "");
  CHECK(found == expected);
}

TEST_CASE("surface shader errors are reported at the user's source line") {
  const auto [text, line] = GENERATE(table<std::string, uint32_t>({
      {makeSurfaceShader("Lambrt"), 2},
      {makeSurfaceShader("Lambert vertex:missing"), 2},
      {makeSurfaceShader("Standard"), 4},
      {makeSurfaceShader("Lambert", "void surf(Input IN, SurfaceOutput o) {}"), 4},
      {makeSurfaceShader("Lambert", "void surf(Input IN, inout SurfaceOutput o) {\no.Albedo = unknown; }"), 5},
  }));
  CAPTURE(text);
  Workspace workspace;
  workspace.loadShaderText(text);
  REQUIRE(workspace.diagnostics.list().size() == 1);
  CHECK(workspace.diagnostics.list()[0].location.file == "/test.shader");
  CHECK(workspace.diagnostics.list()[0].location.line == line);
}

}  // namespace
}  // namespace fragscope::shaderlab
