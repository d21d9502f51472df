// Tests the generated GLSL text. The browser tests execute it on WebGL2 drivers.
#include "glsl/glsl.h"

#include <catch_amalgamated.hpp>

#include "hlsl/compiler.h"

using namespace fragscope;
using Catch::Matchers::ContainsSubstring;

namespace {

ir::Program compileProgram(const std::string& fragment) {
  const std::string vertex =
      "float4 vert(float4 p : POSITION, out float3 v : TEXCOORD0) : SV_POSITION { v = p; return p; }";
  Diagnostics diagnostics;
  const auto program = hlsl::compile({{{{"main.hlsl", 1, 1}, vertex + fragment}}}, "vert", "frag", diagnostics);
  REQUIRE(program != nullptr);
  return *program;
}

std::string generateFragmentShader(const std::string& body) {
  return glsl::generateShaders(compileProgram("float frag(float3 v : TEXCOORD0) : SV_Depth {" + body + "}")).fragment;
}

}  // namespace

TEST_CASE("generates the expected GLSL for a complete program") {
  const glsl::ShaderSources shaders = glsl::generateShaders(compileProgram(
      "sampler2D _Main_Tex; float _Gain; float4 frag(float2 uv : TEXCOORD0) : SV_Target {"
      "float2 c = tex2D(_Main_Tex, uv * _Gain); float a = c.x + 0.1; return float4(a, a * c.y, 0, 1); }"));
  CHECK_THAT(shaders.vertex,
             ContainsSubstring("layout(location = 0) in vec4 position;\nout vec4 smooth0;\ninvariant gl_Position;"));
  CHECK(shaders.fragment == R"(#version 300 es
precision highp float;
precision highp int;

// u[0].x: Gain
layout(std140) uniform Uniforms { vec4 u[1]; };
uniform highp sampler2D s0_MainTex;
in vec4 smooth0;
layout(location = 0) out vec4 target0;

void main() {
  vec4 t0 = texture(s0_MainTex, vec2(smooth0.x * u[0].x, smooth0.y * u[0].x));
  float t1 = t0.x + 0.1;
  target0.x = t1;
  target0.y = t1 * t0.y;
  target0.z = 0.0;
  target0.w = 1.0;
}
)");
}

TEST_CASE("operator grouping and constant bits are preserved") {
  CHECK_THAT(generateFragmentShader("return v.x - (v.y - v.z) + -(v.x + -3) * (v.y * v.z);"),
             ContainsSubstring("smooth0.x - (smooth0.y - smooth0.z)") &&
                 ContainsSubstring("-(smooth0.x + -3.0) * (smooth0.y * smooth0.z)"));
  CHECK_THAT(generateFragmentShader("return v.x * (1.0 / 3) + v.y * 1e20;"),
             ContainsSubstring("0.333333343") && ContainsSubstring("1e+20"));
  CHECK_THAT(generateFragmentShader("return min(v.x, 1.0 / 0);"), ContainsSubstring("uintBitsToFloat(2139095040u)"));
}

TEST_CASE("discard is deferred past later derivatives") {
  CHECK_THAT(generateFragmentShader("clip(v.x); return v.y;"), ContainsSubstring("if (smooth0.x < 0.0) discard;"));
  CHECK_THAT(generateFragmentShader("clip(v.x); return ddx(v.y);"),
             Catch::Matchers::EndsWith("if (discarded) discard;\n}\n"));
}

TEST_CASE("uniform and texture names cannot inject code") {
  ir::Program program = compileProgram("sampler2D s; float u; float4 frag() : SV_Target { return tex2D(s, u); }");
  program.textures[0].name = program.uniforms[0].name = "gl__x\n#error */";
  CHECK_THAT(glsl::generateShaders(program).fragment,
             !ContainsSubstring("#error") && ContainsSubstring("s0_glxerror;"));
}

TEST_CASE("a loop with a uniform trip count has a condition and no break") {
  const auto generateLoop = [](const std::string& condition) {
    return glsl::generateShaders(compileProgram("sampler2D s; int n; float4 frag(float3 v : TEXCOORD0) : SV_Target {"
                                                "float4 sum = 0; [loop] for (int i = 0; " +
                                                condition + "; ++i) sum += tex2D(s, v.xy * i); return sum; }"))
        .fragment;
  };
  for (const char* condition : {"i < 500", "i < n"}) {
    CHECK_THAT(generateLoop(condition), ContainsSubstring("for (; !") && !ContainsSubstring("break;"));
  }
  CHECK_THAT(generateLoop("i < v.z"), ContainsSubstring("for (;;)") && ContainsSubstring("break;"));
}

TEST_CASE("a uniform block of 50 vectors or more has a second member") {
  const auto compileArray = [](const std::string& length) {
    return compileProgram("float4 a[" + length + "]; float4 frag(float3 v : TEXCOORD0) : SV_Target { return a[v.x]; }");
  };
  CHECK_THAT(glsl::generateShaders(compileArray("49")).fragment, ContainsSubstring("{ vec4 u[49]; };"));
  CHECK_THAT(glsl::generateShaders(compileArray("50")).fragment, ContainsSubstring("{ vec4 u[50]; vec4 padding; };"));
  CHECK(glsl::getUniformBlockDwords(compileArray("50")) == 204);
  CHECK(glsl::getUniformBlockDwords(compileArray("1024")) == 4096);
}

TEST_CASE("smooth and flat varyings are counted in separate vectors") {
  ir::Program program;
  program.varyings.assign(57, ir::Interpolation::Smooth);
  program.varyings.resize(60, ir::Interpolation::Flat);
  CHECK(glsl::countVaryingVectors(program) == 16);
}
