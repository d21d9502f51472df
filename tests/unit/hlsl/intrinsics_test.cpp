// Intrinsics, compared with precomputed values and the C library.
#include "support.h"

using namespace fragscope;
using namespace fragscope::hlsl::testing;

TEST_CASE("rounding, remainder and sign intrinsics") {
  expectValue("round($float4(0.5, 1.5, 2.5, -1.5))", {0, 2, 2, -2});
  expectValue("float4(floor($-1.5), ceil($-1.5), trunc($-1.5), frac($-1.25))", {-2, -1, -1, 0.75});
  expectValue("float4(fmod($-0.25, 1), fmod($5.5, -2), abs($-3) / 2, abs($-3.0) / 2)", {-0.25, 1.5, 1, 1.5});
  expectValue("sign($float4(-2, 0, 0.1, 5))", {-1, 0, 1, 1});
  expectColor(
      "float integer, exponent; float a = modf($-2.25, integer), b = frexp($12.0, exponent); return float4(a, integer, "
      "b, "
      "exponent);",
      {-0.25, -2, 0.75, 4});
}

TEST_CASE("clamping and interpolation intrinsics") {
  expectValue("float4(min($1, 2.5), max($-1, -2), clamp($7, 0, 5), max(uint($-1), 1u) > 9)", {1, -1, 5, 1});
  expectValue("saturate(float4($-1, $0.5, $2, sqrt($-1.0)))", {0, 0.5, 1, 0});
  expectValue("float4(step(1, $1), step(1, $0.9), lerp(2, 4, $1.5), mad($2, 3, 4))", {1, 0, 5, 10});
  expectValue("float4(smoothstep(0, 4, $1), smoothstep(4, 0, $1), smoothstep(0, 1, $2), smoothstep(0, 1, $-1))",
              {0.15625, 0.84375, 1, 0});
}

TEST_CASE("exponential and trigonometric intrinsics") {
  expectValue("float4(pow($-2, 3), pow($2, -2), pow($4, 1.5), pow($0, 2.2))", {-8, 0.25, 8, 0});
  expectValue("float4(exp($1), log($10), log10($1000), ldexp($3, 2))", {2.7182818F, 2.3025851F, 3, 12});
  expectValue("float4(rsqrt($4), rcp($8), degrees($1), radians($180))", {0.5, 0.125, 57.29578F, 3.1415927F});
  expectValue("float4(sinh($1), cosh($1), tanh($-1), tanh($100))", {1.1752012F, 1.5430806F, -0.7615942F, 1});
  expectColor("float s, c; sincos($0.5, s, c); return float4(s, c, tan($0.5), atan2($0, 0));",
              {0.47942554F, 0.87758256F, 0.5463025F, 0});
}

TEST_CASE("inverse trigonometric intrinsics match the C library in all four quadrants") {
  const auto program = compileOrFail(
      makeFragmentSource("return float4(atan2(v.y, v.x), asin(v.y), acos(v.x), atan(v.z));", "float3 v;"));
  for (float angle = -3.14F; angle < 3.14F; angle += 0.05F) {
    const float x = std::cos(angle);
    const float y = std::sin(angle);
    const Color expected{angle, std::asin(y), std::acos(x), std::atan(5 * angle)};
    const Color color = getOutputColor(runProgram(*program, {{"v", {x, y, 5 * angle}}}));
    for (size_t i = 0; i < 4; ++i) CHECK(std::fabs(color[i] - expected[i]) < 1e-6F);
  }
}

TEST_CASE("vector and matrix intrinsics") {
  expectValue("float4(cross($float3(1, 2, 3), float3(4, 5, 6)), dot($float3(1, 2, 3), 2))", {-3, 6, -3, 12});
  expectValue("float4(normalize($float2(3, 4)), length($float2(3, 4)), distance($2, 7))", {0.6F, 0.8F, 5, 5});
  expectValue("float4(reflect($float2(1, -1), float2(0, 1)), faceforward(float2(0, 1), $float2(0, 1), float2(0, 1)))",
              {1, 1, 0, -1});
  expectValue("float4(refract($float2(0.8, -0.6), float2(0, 1), 0.75), refract($float2(0.8, -0.6), float2(0, 1), 2))",
              {0.6F, -0.8F, 0, 0});
  expectValue("determinant($float4x4(1, 0, 2, -1, 3, 0, 0, 5, 2, 1, 4, -3, 1, 0, 5, 0))", {30});
  expectValue("lit($0.5, 0.5, 2) + dst($float4(9, 2, 3, 9), float4(9, 5, 9, 7))", {2, 10.5, 3.25, 8});
  expectValue("float4(any($float2(0, 1)), any($float2(0, 0)), all($float2(2, 1)), all($float2(0, 1)))", {1, 0, 1, 0});
}

TEST_CASE("bit manipulation and float classification intrinsics") {
  expectValue(
      "float4(asuint($1.0) == 0x3F800000, asfloat($0x40400000), countbits($0xF0F1), reversebits($1) == 0x80000000)",
      {1, 3, 9, 1});
  expectValue("float4(firstbithigh($20), firstbitlow($20), firstbithigh($-9), firstbitlow($0))", {4, 2, 3, -1});
  expectValue("f32tof16($float4(1, -2.5, 1e9, 6e-8))", {0x3C00, 0xC100, 0x7C00, 1});
  expectValue("float4(f16tof32($uint2(0x3555, 0x8200)), isinf(f16tof32($0x7C00)), f32tof16($1.00146484375))",
              {0.33325195F, -0x1p-15F, 1, 0x3C02});
  expectValue("float4(isnan(sqrt($-1.0)), isinf(1.0 / ($0)), isfinite($1.0), isnan($1.0))", {1, 1, 1, 0});
}

TEST_CASE("clip discards only if a component is negative") {
  const auto program = compileOrFail(makeFragmentSource("clip(v); return 1;", "float2 v;"));
  CHECK(program->hasDiscard);
  CHECK_FALSE(runProgram(*program, {{"v", {0, 1}}}).discarded);
  CHECK(runProgram(*program, {{"v", {1, -0.01F}}}).discarded);
}

// The IR evaluator returns (u, v, w, LOD or bias) as the result of a sample.
TEST_CASE("sampling intrinsics forward their coordinates and LOD") {
  const std::string samplers =
      "sampler2D s; samplerCUBE c; sampler bare; float4 read(sampler2D t) { return tex2D(t, 9); }";
  expectColor("return tex2D(s, $float4(1, 2, 3, 4));", {1, 2, 0, 0}, samplers);
  expectColor("return tex2Dlod(s, $float4(1, 2, 3, 4));", {1, 2, 0, 4}, samplers);
  expectColor("return tex2Dproj(s, $float4(1, 2, 3, 4));", {0.25, 0.5, 0, 0}, samplers);
  expectColor("return texCUBEbias(c, $float4(1, 2, 3, 4));", {1, 2, 3, 4}, samplers);
  expectColor("float4 sum = tex1D(bare, 1); for (int i = 0; i < $2; i++) sum += read(bare); return sum;",
              {19, 18.5, 0, 0}, samplers);
}

TEST_CASE("texture methods in texel units use the _TexelSize uniform") {
  const auto evaluateBody = [](const std::string& body) {
    const auto program =
        compileOrFail(makeFragmentSource(body, "Texture2D t; SamplerState s; SamplerComparisonState c;"));
    return getOutputColor(
        runProgram(*program, {{"t_TexelSize", {1 / 16.0F, 1 / 8.0F, 16, 8}}, {"t_LayersAndLevels", {1, 5}}}));
  };
  CHECK(evaluateBody("return t.SampleLevel(s, 0.5, 2, int2(1, -1));") == Color{0.5625, 0.375, 0, 2});
  CHECK(evaluateBody("return t.SampleGrad(s, 0.5, float2(0.25, 0), float2(0, 1));") == Color{0.5, 0.5, 0, 3});
  CHECK(evaluateBody("return t.Load(int3(1, 2, 1));") == Color{0.1875, 0.625, 0, 1});
  CHECK(evaluateBody("return t[uint2(16, 0)];") == Color{0, 0, 0, 0});
  CHECK(evaluateBody("uint w, h, n; t.GetDimensions(1, w, h, n); return float4(w, h, n, 0);") == Color{8, 4, 5, 0});
  CHECK(evaluateBody("return t.GatherGreen(s, 0.5);") == Color{0.5625, 0.5625, 0.4375, 0.4375});
  // Only the right column of the footprint passes the comparison, and its bilinear weight is 0.75.
  CHECK(evaluateBody("return t.SampleCmpLevelZero(c, float2(8.25 / 16, 0.5), 0.5);")[0] == 0.75);
}

TEST_CASE("each pair of texture and sampler gets a texture slot") {
  const auto program = compileOrFail(
      makeFragmentSource("return a.Sample(samplera, 0) + a.Sample(my_point_clamp, 0) + b.Sample(samplera, 0);",
                         "Texture2D a, unused; Texture2DArray<float> b; SamplerState samplera, my_point_clamp;"));
  REQUIRE(program->textures.size() == 3);
  CHECK(program->textures[0].sampler.empty());
  CHECK(program->textures[1].sampler == "my_point_clamp");
  CHECK(program->textures[2].dimension == TextureDimension::Texture2DArray);
  CHECK(program->textures[2].sampler == "samplera");
}
