// Semantics, stage linking, reflection and variable watches.
#include "hlsl/reflect.h"
#include "hlsl/watch.h"
#include "support.h"

using namespace fragscope;
using namespace fragscope::hlsl;
using namespace fragscope::hlsl::testing;
using ir::testing::toBits;
using Names = std::vector<std::string>;

// In runProgram, POSITION is (0, 1, 2, 3), NORMAL starts at 4, TANGENT at 8, COLOR at 12 and TEXCOORDn at 16 + 4n.
TEST_CASE("stages are linked by semantic, regardless of declaration order and letter case") {
  const auto program = compileOrFail(R"(
    struct In { float4 p : position; float2 uv : TEXCOORD; float3 n : NORMAL0; };
    struct Out { float2 a[2] : TEXCOORD3; float4 p : POSITION; float3 unused : COLOR1; int id : MINE; };
    Out vert(In v, uint id : SV_VertexID, float4 c : COLOR, out float2x2 m : TEXCOORD8) {
      Out o; o.p = v.p; o.a[0] = v.uv; o.a[1] = v.n.yz; o.unused = c; o.id = id; m = c; return o;
    }
    float4 frag(int id : mine0, float3 second : TEXCOORD4, float2 row : TEXCOORD9) : COLOR {
      return float4(id, second.yz, row.x);
    })");
  CHECK(getOutputColor(runProgram(*program)) == Color{77, 6, 0, 14});
  using enum ir::Interpolation;
  CHECK(program->varyings == std::vector{Smooth, Smooth, Flat});
}

TEST_CASE("members with a duplicate semantic get separate varyings") {
  const std::string text = R"(struct V { float4 p : POSITION; float a : TEXCOORD1, b : TEXCOORD1; };
    V vert(float4 p : POSITION) { V v = {p, p.yz}; return v; }
    float4 frag(V v) : COLOR { return float4(v.a, v.b, 0, 0); })";
  CHECK(summarizeDiagnostics(text) == "shared-semantic 1:54");
  CHECK(getOutputColor(runProgram(*compileOrFail(text))) == Color{1, 2, 0, 0});
}

TEST_CASE("constant and duplicate varyings use no slot") {
  const auto program = compileOrFail(R"(
    float4 vert(float4 p : POSITION, out float4 v : TEXCOORD0) : SV_POSITION { v = float4(p.yy, 5, 6); return p; }
    float4 frag(float4 v : TEXCOORD0) : SV_Target { return v; })");
  CHECK(program->varyings.size() == 1);
  CHECK(getOutputColor(runProgram(*program)) == Color{1, 1, 5, 6});
}

TEST_CASE("fragment system-value inputs") {
  const auto program = compileOrFail(
      "float4 frag(float4 p : VPOS, fixed face : VFACE, bool front : SV_IsFrontFace, uint i : SV_InstanceID) : "
      "SV_Target"
      "{ return float4(p.w, face, front, i); }");
  CHECK(getOutputColor(runProgram(*program, {{"unity_InstanceID", {5}}}, {.inputs = {{3, toBits(0.25F)}}})) ==
        Color{4, -1, 0, 5});
}

TEST_CASE("noperspective multiplies by w in the vertex stage and by 1 / w in the fragment stage") {
  const auto program = compileOrFail(R"(
    float4 vert(float4 p : POSITION, out float v : TEXCOORD0) : SV_POSITION { v = p.z; return p; }
    float4 frag(noperspective float v : TEXCOORD0) : SV_Target { return v; })");
  CHECK(getOutputColor(runProgram(*program, {}, {.inputs = {{3, toBits(0.25F)}}}))[0] == 2 * 3 * 0.25F);
}

TEST_CASE("color and depth outputs") {
  const auto program = compileOrFail(
      "float3 frag(out half4 b : SV_Target1, out float z : SV_Depth) : SV_TARGET0 { b = 2; z = 0.5; return 1.5; }");
  const auto fragment = runProgram(*program);
  CHECK(program->colorOutputCount == 2);
  CHECK(getOutputColor(fragment, 0) == Color{1.5, 1.5, 1.5, 1});
  CHECK(getOutputColor(fragment, 1) == Color{2, 2, 2, 2});
  CHECK(fragment.outputs.at(ir::slot::kDepth) == toBits(0.5F));
  CHECK(compileOrFail("void frag() {}")->colorOutputCount == 0);
}

TEST_CASE("invalid entry points are reported") {
  CHECK(getFirstDiagnostic("void farg() {} void fragment() {}").id == "hlsl.missing-entry");
  CHECK(summarizeDiagnostics("float4 frag() { return 0; }") == "missing-semantic 1:8");
  CHECK(summarizeDiagnostics("float4 frag() : SV_Target4 { return 0; }") == "bad-semantic 1:8");
  CHECK(summarizeDiagnostics("void frag(float2 uv : TEXCOORD1) {}") == "unfed-input 1:18");
  CHECK(summarizeDiagnostics("float4 vert() : COLOR { return 0; } void frag() {}") == "missing-position 1:8");
  CHECK(summarizeDiagnostics("float4 vert(out float4 p : POSITION) : SV_POSITION { return 0; } void frag() {}") ==
        "repeated-semantic 1:24");
  CHECK(summarizeDiagnostics("float4 vert(float4 vertex) : POSITION { return vertex; } void frag() {}") ==
        "assumed-semantic 1:20");
  CHECK(summarizeDiagnostics("sampler2D s; float4 vert() : POSITION { return tex2D(s, 0); } void frag() {}") ==
        "vertex-derivative 1:48");
  CHECK(summarizeDiagnostics("float4 vert() : POSITION { discard; clip(1); return 0; } void frag() {}") ==
        "misplaced 1:28, misplaced 1:37");
}

TEST_CASE("only live uniforms are listed, and no vector straddles a 4-dword row") {
  const auto program =
      compileOrFail(makeFragmentSource("return a.x + b.y + c + m[1][2] + list[int(c)].y + light.power + 0 * unused;",
                                       "float unused; float3 a; float2 b; float c; float2x3 m; float2 list[3];"
                                       "struct Light { float3 color; float power; } light;"));
  std::string layout;
  for (const ir::Uniform& uniform : program->uniforms)
    layout += uniform.name + "@" + std::to_string(uniform.offset) + " ";
  CHECK(layout == "a@0 b@4 c@6 m@8 list@16 light.power@28 ");
  CHECK(program->uniformDwordCount == 32);
  const Uniforms values{{"c", {2}}, {"m", {0, 0, 0, 0, 0, 0, 10}}, {"list", {0, 0, 0, 0, 0, 0, 0, 0, 0, 100}}};
  CHECK(getOutputColor(runProgram(*program, values))[0] == 112);
}

TEST_CASE("reflection tracks member writes through calls") {
  Diagnostics diagnostics;
  const std::optional<Reflection> reflection = reflect(makeUnit(R"(
    struct S { half3 a : texcoord1; float b[2 + 1]; float c, d, e; };
    sampler2D tex;
    void helper(inout S t, out float x) { t.b[0] += 1; }
    fixed4 surf(S i, inout S o) { o.a.xy = i.c; helper(o, o.d); return i.a.x; })"),
                                                       diagnostics);
  REQUIRE(reflection);
  const std::vector<ReflectedVariable>& members = reflection->structs.at(0).members;
  CHECK(members.at(0).type == "float3");
  CHECK(members.at(0).semantic == "TEXCOORD1");
  CHECK(members.at(1).elementCount == 3);
  CHECK(reflection->globals.at(0).type == "sampler2D");
  const ReflectedFunction& surf = reflection->functions.back();
  CHECK(surf.parameters.at(1).isOutput);
  CHECK(surf.parameters[0].writtenMembers.empty());
  CHECK_THAT(surf.parameters[1].writtenMembers, Catch::Matchers::UnorderedEquals(Names{"a", "b", "d"}));
}

TEST_CASE("a watch program outputs the final value of a variable") {
  const TranslationUnit unit = makeUnit(
      "struct S { float2 uv; int n; }; float u;\n"
      "float twice(float x) { return 2 * x; }\n"
      "float4 frag() : SV_Target { S s = {u, 2, 3}; s.uv.y = twice(u + 1);\n"
      "  if (u > 9) { float3 skipped = 7; } return 0; }");
  Names names;
  for (const WatchVariable& variable : listWatchVariables(unit, "vert", "frag")) {
    names.push_back(variable.function + " " + variable.type + " " + variable.name + " " +
                    std::to_string(variable.location.line));
  }
  CHECK(names == Names{"twice float x 2", "frag float2 s.uv 3", "frag int s.n 3", "frag float3 skipped 4"});
  const auto evaluateWatch = [&](size_t index) {
    return getOutputColor(runProgram(*compileWatchProgram(unit, "vert", "frag", index), {{"u", {4}}}));
  };
  CHECK(evaluateWatch(0) == Color{5, 0, 0, 1});
  CHECK(evaluateWatch(1) == Color{4, 10, 0, 1});
  CHECK(evaluateWatch(3) == Color{0, 0, 0, 1});
  CHECK(compileWatchProgram(unit, "vert", "frag", 4) == nullptr);
}
