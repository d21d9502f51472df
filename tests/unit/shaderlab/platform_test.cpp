// Tests that macros, renderer pragmas, shader stages and limits come from the library's Platform.
#include "shaderlab/workspace.h"

namespace fragscope::shaderlab {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr std::string_view kTestMacros[] = {"SHADER_API_TEST"};

constexpr Platform kTestPlatform = [] {
  Platform platform = kWebGl2;
  platform.name = "TestAPI";
  platform.rendererName = "testapi";
  platform.macros = kTestMacros;
  platform.limits = {.maxUniformDwords = 8, .maxVaryings = 2, .maxTextureSlots = 1, .maxColorTargets = 1};
  platform.hasGeometryStage = true;
  return platform;
}();

// Returns the diagnostics of a shader that contains `pass`, compiled for `platform`.
std::string diagnosePass(const Platform& platform, const std::string& pass) {
  Workspace workspace{.library = Library(workspace.files, platform)};
  workspace.loadShaderText(wrapInSubShader(pass));
  return workspace.formatDiagnostics();
}

// Returns a Pass whose fragment function is `fragment`, and whose vertex function outputs a float4 TEXCOORD0.
std::string makeVaryingPass(const std::string& fragment) {
  return "Pass { CGPROGRAM\n#pragma vertex vert\n#pragma fragment frag\n"
         "float4 vert(float4 p : POSITION, out float4 v : TEXCOORD0) : SV_POSITION { v = p; return p; }\n" +
         fragment + "\nENDCG }";
}

TEST_CASE("only the platform's macros are defined") {
  const std::string pass = makePass(
      "#if !defined(SHADER_API_TEST) || defined(SHADER_API_GLES3)\n#error wrong platform\n#endif", "return 1;");
  CHECK(diagnosePass(kTestPlatform, pass) == "");
  CHECK_THAT(diagnosePass(kWebGl2, pass), ContainsSubstring("wrong platform"));
}

TEST_CASE("renderer pragmas are matched against the platform's renderer name") {
  const std::string pragma = GENERATE("#pragma only_renderers gles3", "#pragma exclude_renderers testapi");
  CHECK(diagnosePass(kWebGl2, makePass(pragma, "return 1;")) == "");
  CHECK_THAT(diagnosePass(kTestPlatform, makePass(pragma, "return 1;")),
             ContainsSubstring("excludes testapi, so a TestAPI build"));
}

TEST_CASE("a stage is attributed to the platform only if the platform lacks it") {
  const std::string geometryPass = makePass("#pragma geometry geom", "return 1;");
  CHECK_THAT(diagnosePass(kWebGl2, geometryPass), ContainsSubstring("a geometry shader is not supported on WebGL2\n"));
  CHECK_THAT(diagnosePass(kTestPlatform, geometryPass), ContainsSubstring("a geometry shader is not supported\n"));
  const std::string tessellation = GENERATE(makePass("#pragma hull h", "return 1;"),
                                            "CGPROGRAM\n#pragma surface surf Lambert tessellate:edges\nENDCG");
  CHECK_THAT(diagnosePass(kTestPlatform, tessellation), ContainsSubstring("tessellation is not supported on TestAPI"));
}

TEST_CASE("programs are checked against the platform's limits") {
  const auto [pass, expected] = GENERATE(table<std::string, std::string>({
      {makePass("float4 a, b, c;", "return a + b + c;"), "uniform components: at least 12 (maximum 8)"},
      {makePass("sampler2D a, b;", "return tex2D(a, 0) + tex2D(b, 0);"), "textures: at least 2 (maximum 1)"},
      {makeVaryingPass("float4 frag(float4 v : TEXCOORD0) : SV_Target { return v; }"),
       "varying components: at least 4 (maximum 2)"},
      {makeVaryingPass("float4 frag() : SV_Target1 { return 1; }"), "SV_Target1 is not a valid"},
  }));
  CHECK(diagnosePass(kWebGl2, pass) == "");
  CHECK_THAT(diagnosePass(kTestPlatform, pass), ContainsSubstring(expected));
}

}  // namespace
}  // namespace fragscope::shaderlab
