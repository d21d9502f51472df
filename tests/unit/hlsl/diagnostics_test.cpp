// Diagnostics, checked by id and source location, and the compiler's limits.
#include "support.h"

using namespace fragscope;
using namespace fragscope::hlsl::testing;

namespace {

// The body begins on line 3.
std::string diagnoseBody(const std::string& body, const std::string& globals = "") {
  return summarizeDiagnostics(makeFragmentSource(body + "\nreturn 0;", globals));
}

std::string getFirstHint(const std::string& body, const std::string& globals = "") {
  return getFirstDiagnostic(makeFragmentSource(body + "\nreturn 0;", globals)).hint;
}

// Concatenates `count` copies of `pattern`, replacing $ with the index of the copy and @ with that index plus 1.
std::string repeatPattern(const std::string& pattern, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) {
    for (const char c : pattern)
      text += c == '$' ? std::to_string(i) : c == '@' ? std::to_string(i + 1) : std::string(1, c);
  }
  return text;
}

std::string getFirstMessage(const std::string& body, const std::string& globals = "") {
  return getFirstDiagnostic(makeFragmentSource(body + "\nreturn 0;", globals)).message;
}

// Checks that the first diagnostic names `quantity`, a count above `limit`, and `limit`.
void expectLimitError(const std::string& text, const std::string& quantity, int limit) {
  const std::string message = getFirstDiagnostic(text).message;
  const std::string prefix = "too many " + quantity + ": at least ";
  REQUIRE_THAT(message, Catch::Matchers::StartsWith(prefix));
  const uint64_t count = std::stoull(message.substr(prefix.size()));
  CHECK(count > static_cast<uint64_t>(limit));
  CHECK(message == prefix + std::to_string(count) + " (maximum " + std::to_string(limit) + ")");
}

}  // namespace

TEST_CASE("the parser recovers from syntax errors") {
  CHECK(diagnoseBody("float a = 1\nfloat b = ;\nif (a) { b = (1; } else b = 2 3;\nfloat c = 1.2q;") ==
        "expected 3:12, expected 4:11, expected 5:16, expected 5:31, bad-number 6:11");
  CHECK(diagnoseBody("for (int i = 0; i < ; i++) { i; }\nfloat if;") == "expected 3:21, expected 4:7");
  CHECK(diagnoseBody("", "struct A { float x }\nstruct B { float y; };") == "expected 1:19, expected 1:21");
  CHECK(summarizeDiagnostics("float4 frag() : SV_Target {\n if (1) {\n return 0;\n}") == "expected 4:1");
  CHECK(summarizeDiagnostics("} float a;\nfloat b c;") == "expected 1:1, expected 2:9");
}

TEST_CASE("a semantic error is reported once, with no follow-on errors") {
  CHECK(diagnoseBody("float3 a = missing * 2;\na.w = sin(missing2).x;\nfloat4 b = a;") ==
        "undeclared 3:12, unknown-member 4:3, undeclared 4:11, conversion 5:12");
  CHECK(diagnoseBody("Thing t;\nt.x = t.y + 1;") == "unknown-type 3:1");
}

TEST_CASE("type errors are reported") {
  CHECK(diagnoseBody("f();", "void f(float a = 1, int b) {}") == "no-overload 3:1");
  CHECK(diagnoseBody("float3(float4(1, 2, 3, 4));\nfloat a[2] = {1, 2, 3};") ==
        "component-count 3:1, component-count 4:14");
  CHECK(diagnoseBody("float3(1);") == "spread-constructor 3:1");
  CHECK(diagnoseBody("1.5 & 1;\n(float4x4)0 * (float3)0;\nif (float2(1, 2)) {}") ==
        "operands 3:5, operands 4:13, conversion 5:5");
  CHECK(diagnoseBody("const float c = 1; float2 v;\nc = 2;\nv.xx = 1;\nsincos(1, v.x, 2);") ==
        "not-assignable 4:3, not-assignable 5:6, not-assignable 6:16");
  CHECK(diagnoseBody("float a[2];\na[2];\nfloat b[n];\nfloat c[0];\nvoid d;", "int n;") ==
        "index-range 4:3, not-constant 5:9, bad-array-size 6:7, void-value 7:6");
  CHECK(diagnoseBody("lerp(1, 2);\ntex2D(c, 0);\ntex2Dlod(s, float2(0, 0));\nf(s);",
                     "samplerCUBE c; sampler2D s; void f(int x) {}") ==
        "no-overload 3:1, no-overload 4:1, no-overload 5:1, no-overload 6:1");
  CHECK(diagnoseBody("tex2D(n ? a : b, 0);", "sampler2D a, b; int n;") == "not-constant 3:1");
}

TEST_CASE("invalid declarations and jump statements are reported") {
  CHECK(diagnoseBody("int a;\nint a;\nbreak;\ncase 1:") == "redefinition 4:5, misplaced 5:1, misplaced 6:1");
  CHECK(diagnoseBody("", "void f() {} void f() {} float u; float u; float k = 1;") ==
        "redefinition 1:18, redeclared-uniform 1:40, uniform-initializer 1:49");
  CHECK(diagnoseBody("f();\ng();\nh();", "void f() { f(); } void g(); int h() {}") ==
        "recursion 1:12, no-body 4:1, missing-return 1:33");
  CHECK(diagnoseBody("", "void neverCalled() { int a = oops; }") == "undeclared 1:30");
}

TEST_CASE("a type that WebGL2 does not support is an error only where it is used") {
  const std::string globals =
      "StructuredBuffer<float4> data; void geometry(triangle float4 v[3], inout TriangleStream<float4> s) { "
      "s.Append(v[0]); }";
  CHECK(diagnoseBody("", globals).empty());
  CHECK(getFirstDiagnostic(makeFragmentSource("return data[0];", globals)).message ==
        "StructuredBuffer is not supported");
}

TEST_CASE("messages give the offending value and the limit") {
  CHECK(getFirstMessage("float a[1 - 3];") == "the size of array 'a' must be at least 1, got -2");
  CHECK(getFirstMessage("float a[2]; a[5];") == "index 5 is out of range for float[2] (maximum 1)");
  CHECK(getFirstMessage("const float2 c = 1; c = 2;") == "expression of type float2 is not a modifiable l-value");
  CHECK(getFirstMessage("float4 a[5000];") ==
        "too many components in an array or struct: at least 20000 (maximum 16384)");
  CHECK(getFirstMessage("#if 1.5 > X\n#endif") == "malformed directive '#if 1.5 > X'");
  CHECK(getFirstDiagnostic("float4 frag() : SV_Target4 { return 0; }").message ==
        "SV_Target4 is not a valid fragment shader output semantic");
  CHECK(getFirstMessage("#undef") == "malformed directive '#undef'");
  CHECK(getFirstMessage("int a\uFF1B") == "'\uFF1B' (U+FF1B) is not the ASCII character ';'");
  CHECK(getFirstMessage("@") == "stray '@' (U+0040) in program");
  CHECK(getFirstMessage("\x01") == "stray byte 0x01 in program");
}

TEST_CASE("hints suggest HLSL equivalents, headers and spellings") {
  CHECK(getFirstHint("vec3 v;") == "'vec3' is GLSL; in HLSL, use float3");
  CHECK(getFirstHint("mix(0, 1, 0.5);") == "'mix' is GLSL; in HLSL, use lerp");
  CHECK(getFirstHint("_LightColor0;") == "add #include \"Lighting.cginc\"");
  CHECK(getFirstHint("", "struct V { SHADOW_COORDS(2) };") == "add #include \"AutoLight.cginc\"");
  CHECK(getFirstHint("saturat(1);") == "did you mean 'saturate'?");
  CHECK(getFirstHint("_Colour;", "float4 _Color;") == "did you mean '_Color'?");
  CHECK(getFirstHint("S s; s.nromal;", "struct S { float3 normal; };") == "did you mean 'normal'?");
  CHECK(getFirstHint("lerp(1, 2);") == "expected lerp(a, b, t)");
  CHECK(getFirstHint("a();", "void a() { b(); }\nvoid b() {}").starts_with("it is declared later, on line 2"));
}

TEST_CASE("user declarations shadow a built-in header's with a warning, and its errors are reported at the call site") {
  const std::map<std::string, std::string> headers{
      {"lib",
       "float4 tint; float twice(float x) { return 2 * x; } float viaLibrary() { return twice(1) + tint.w; }"
       "float broken() { return oops; } void unread() { not even syntax }"}};
  const std::string globals = "#include \"lib\"\nfloat3 tint; float twice(float x) { return 9; }";
  const auto program =
      compileOrFail(makeUnit(makeFragmentSource("return float4(twice(1), viaLibrary(), tint.xy);", globals), headers));
  CHECK(getOutputColor(runProgram(*program, {{"tint", {1, 2, 3, 4}}})) == Color{9, 6, 1, 2});
  CHECK(summarizeDiagnostics(makeUnit(makeFragmentSource("return broken();", globals), headers)) ==
        "redefined-builtin 2:8, redefined-builtin 2:20, undeclared 4:8");
}

TEST_CASE("source size, token and nesting limits are enforced") {
  expectLimitError(std::string(kMaxSourceBytes + 1, ' '), "bytes of source text", kMaxSourceBytes);
  expectLimitError(repeatPattern("#define M@ M$ M$\n", 40) + "M40", "tokens after expanding macros",
                   kMaxExpandedTokens);
  for (const std::string opener : {"(", "-(", "f(", "a[", "(int)", "a = "}) {
    expectLimitError(makeFragmentSource(repeatPattern(opener, 5000)), "levels of nesting", kMaxNesting);
  }
  expectLimitError(makeFragmentSource(repeatPattern("{", 5000)), "levels of nesting", kMaxNesting);
  expectLimitError("#define F(x) x\n" + repeatPattern("F(", 300) + repeatPattern(")", 300), "levels of nesting",
                   kMaxNesting);
  expectLimitError("#if " + repeatPattern("(", 5000), "levels of nesting", kMaxNesting);

  Diagnostics diagnostics;
  hlsl::compile(makeUnit(makeFragmentSource(repeatPattern("a$;", 5000))), "vert", "frag", diagnostics);
  CHECK(diagnostics.list().size() == kMaxDiagnostics);
}

TEST_CASE("instruction, array and resource limits are enforced") {
  const std::string exponentialCalls =
      "float u; float f0(float x) { return sin(x); }" + repeatPattern("float f@(float x) { return f$(f$(x)); }", 40);
  expectLimitError(makeFragmentSource("return f40(u);", exponentialCalls), "instructions", kMaxInstructions);
  expectLimitError(makeFragmentSource("return f40(1);", exponentialCalls), "instructions", kMaxInstructions);
  expectLimitError(makeFragmentSource(repeatPattern("{ float a[16000]; }", 300) + "return 0;"),
                   "operations after inlining", 20 * kMaxInstructions);
  expectLimitError(makeFragmentSource("f999(); return 0;", "void f0() {}" + repeatPattern("void f@() { f$(); }", 999)),
                   "levels of nesting", 2 * kMaxNesting);
  expectLimitError(makeFragmentSource("float4 v; return v" + repeatPattern(".xyzw", 5000) + ";"), "levels of nesting",
                   2 * kMaxNesting);
  expectLimitError(makeFragmentSource("float a[2000000000]; return 0;"), "components in an array or struct",
                   kMaxArrayDwords);
  expectLimitError(makeFragmentSource("float a[9000], b[9000]; a[n] = b[n] = 1; return a[1] + b[1];", "int n;"),
                   "array components", kMaxArrayDwords);
  expectLimitError(makeFragmentSource("return a[0];", "float4 a[1025];"), "uniform components", kMaxUniformDwords);
  expectLimitError(
      makeFragmentSource("return 0" + repeatPattern(" + tex2D(s$, 0)", 17) + ";", repeatPattern("sampler2D s$;", 17)),
      "textures", kMaxTextureSlots);
  expectLimitError("float4 vert(float4 p : POSITION, out float4 v[16] : TEXCOORD0) : SV_POSITION {" +
                       repeatPattern("v[$] = p + $;", 16) +
                       "return p; } float4 frag(float4 v[16] : TEXCOORD0) : SV_Target { return 0" +
                       repeatPattern(" + v[$]", 16) + "; }",
                   "varying components", kMaxVaryings);
}

TEST_CASE("long operator chains and early-return sequences do not count as nesting") {
  CHECK(getOutputColor(
            runProgram(*compileOrFail(makeFragmentSource("return 0" + repeatPattern(" + u", 5000) + ";", "float u;")),
                       {{"u", {1}}}))[0] == 5000);
  const auto program = compileOrFail(makeFragmentSource(
      repeatPattern("if (u == $) return sin(u) * exp(u) * cos(u) * 0 + @;", 500) + "return -1;", "float u;"));
  CHECK(getOutputColor(runProgram(*program, {{"u", {321}}}))[0] == 322);
}
