// The optimized IR that the back ends receive.
#include "support.h"

using namespace fragscope;
using namespace fragscope::hlsl::testing;
using ir::Op;

namespace {

// `x` varies between fragments, and `u` is uniform.
std::shared_ptr<const ir::Program> compileBody(const std::string& body) {
  return compileOrFail("float u; float4 list[4]; sampler2D s; float frag(float x : VPOS) : SV_Depth {" + body + "}");
}

std::string printBody(const std::string& body) { return "\n" + ir::printFunction(compileBody(body)->fragment); }
size_t countOps(const std::string& body, Op op) { return countInstructions(compileBody(body)->fragment, op); }

ir::testing::Invocation runAt(const std::string& body, float x) {
  return runProgram(*compileBody(body), {}, {.inputs = {{0, ir::testing::toBits(x)}}});
}

float evaluateAt(const std::string& body, float x) {
  return ir::testing::toFloat(runAt(body, x).outputs.at(ir::slot::kDepth));
}

}  // namespace

TEST_CASE("straight-line code gets constant folding, CSE and DCE") {
  CHECK(printBody("float4 v = float4(x, 2, 3, sin(u)) / 4; return pow(v.x, 4) * (v.y + 0.5) + x / 4;") == R"(
%0 = Input[0]
%1 = FMul %0 0.25
%2 = FMul %1 %1
%3 = FMul %2 %2
%4 = FAdd %3 %1
Output[16] %4
)");
}

TEST_CASE("an early return becomes a select, with no flag variable") {
  CHECK(printBody("if (x < u) return 1; return x;") == R"(
%0 = Input[0]
%1 = Uniform[0]
%2 = FLess %0 %1
%3 = Select %2 1 %0
Output[16] %3
)");
}

TEST_CASE("counted loops are unrolled, and their array lookups are folded") {
  CHECK(printBody("const float w[2] = {3, 5}; float sum = 0; for (int i = 0; i < 2; i++) sum += w[i] * list[i].y; "
                  "return sum;") == R"(
%0 = Uniform[1]
%1 = FMul %0 3
%2 = Uniform[5]
%3 = FMul %2 5
%4 = FAdd %1 %3
Output[16] %4
)");
  CHECK(countOps("for (int i = -1; i <= 1; i++) for (int j = -1; j <= 1; j++) x = sin(x + i * j); return x;",
                 Op::Loop) == 0);
}

TEST_CASE("a constant array is emitted once for all inlined calls") {
  const auto program = compileOrFail(makeFragmentSource(
      "return f(n) + (n > 0 ? f(n + 1) : 0);", "int n; int f(int i) { int primes[3] = {2, 3, 5}; return primes[i]; }"));
  REQUIRE(program->fragment.arrays.size() == 1);
  CHECK(program->fragment.arrays[0].constants == std::vector<uint32_t>{2, 3, 5});
  CHECK(getOutputColor(runProgram(*program, {{"n", {1}}}))[0] == 8);
  CHECK(evaluateAt("float a[2]; if (x > 0) a[0] = 7; return a[x];", 0) == 0);
}

TEST_CASE("a bounded loop with an early exit is not unrolled and has no budget check") {
  CHECK(printBody("for (int i = 0; i < 100; i++) { if (x > 9) break; x *= 2; } return x;") == R"(
%0 = Input[0]
Store[0] %0
Loop
  %1 = Load[1]
  %2 = SLess %1 100
  %3 = Not %2
  BreakIf %3
  %4 = Load[0]
  %5 = FLess 9 %4
  BreakIf %5
  %6 = FMul %4 2
  Store[0] %6
  %7 = IAdd %1 1
  Store[1] %7
EndLoop
%8 = Load[0]
Output[16] %8
)");
}

TEST_CASE("the loop budget terminates infinite loops and sets the over-budget output") {
  const auto isOverBudget = [](const std::string& body, float x) {
    return runAt(body, x).outputs.at(ir::slot::kLoopBudgetExceeded) != 0;
  };
  const std::string countingLoop = "float n = 0; while (n < x) n++; return n;";
  CHECK_FALSE(isOverBudget(countingLoop, kLoopBudget));
  CHECK(isOverBudget(countingLoop, kLoopBudget + 1));
  CHECK(isOverBudget("while (true) {} return 0;", 0));
  CHECK(isOverBudget("for (int i = 0; i < 300; i++) for (int j = 0; j < 300; j++) x = sin(x); return x;", 0));
  CHECK_FALSE(isOverBudget("for (;;) { if (++x > 5) discard; } return 0;", 0));
}

TEST_CASE("divergent control flow that contains derivatives is flattened") {
  CHECK(countOps("if (x > 0) return tex2D(s, x).r; return 0;", Op::If) == 0);
  CHECK(countOps("if (u > 0) return tex2D(s, x).r; return 0;", Op::If) == 1);
  CHECK(countOps("if (x > 0) return tex2Dlod(s, x).r; return 0;", Op::If) == 1);

  const std::string earlyExitLoop =
      "float sum = 0; for (int i = 0; i < 5; i++) { sum += tex2D(s, i).r; if (i > x) { sum += 100; break; } clip(3 - "
      "i); } return sum + 1000 * i;";
  CHECK(countOps(earlyExitLoop, Op::Loop) == 0);
  CHECK(evaluateAt(earlyExitLoop, 1) == 2103);
  CHECK_FALSE(runAt(earlyExitLoop, 1).discarded);
  CHECK(evaluateAt(earlyExitLoop, 9) == 5010);
  CHECK(runAt(earlyExitLoop, 9).discarded);
  CHECK(countOps("for (int i = 0; i < 5; i++) { if (i > u) break; x += tex2D(s, x).r; } return x;", Op::Loop) == 1);
}

TEST_CASE("if-converted code has no side effects where its condition is false") {
  const std::string body =
      "float a[4]; if (x > 0) { a[int(x)] = 5 + ddx(x); while (x != 3) x++; clip(-1); } return a[0] + a[1] + x;";
  CHECK(evaluateAt(body, 1) == 8);
  CHECK(evaluateAt(body, -0.5F) == -0.5F);
  CHECK_FALSE(runAt(body, -0.5F).discarded);
  CHECK(runAt(body, -0.5F).outputs.at(ir::slot::kLoopBudgetExceeded) == 0);
}

TEST_CASE("dynamic array indices are clamped") {
  for (const float x : {-1e30F, 1e30F, NAN, INFINITY}) {
    CHECK(evaluateAt("float a[3] = {1, 1, 1}; a[x] = 1; return a[uint(x)] + list[x][x] + 1 / int(x) * 0;", x) == 1);
  }
}
