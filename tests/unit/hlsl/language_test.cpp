// HLSL's expressions and statements, compared with precomputed values.
#include "support.h"

using namespace fragscope::hlsl::testing;

TEST_CASE("literals") {
  expectValue("float4(1.5f, .25, 2., 1e2)", {1.5, 0.25, 2, 100});
  expectValue("float4(0x1F, 010, 7u, 0.5h)", {31, 8, 7, 0.5});
  expectValue("float4(1.e-1, 2.5E+1F, true, false)", {0.1F, 25, 1, 0});
  expectValue("float4(1.xx, 0.5.rr) + 2..xxxx", {3, 3, 2.5, 2.5});
}

TEST_CASE("arithmetic") {
  expectValue("$1 + 2 * 3 - 4 / 2.0", {5});
  expectValue("float4($7 / 2, $-7 / 2, $7 / -2, $7 / 2.0)", {3, -3, -3, 3.5});
  expectValue("float4($7 % 3, $-7 % 3, $7 % -3, $-5.5 % 2)", {1, -1, 1, -1.5});
  expectValue("float4($5 / ($0), $5 % ($0), ($0u - 1) / 2 == 0x7fffffff, ($0 - 1) / 2)", {-1, -1, 1, 0});
  expectValue("int($0x80000000u) / ($-1)", {-2147483648.0F});
  expectValue("float4($12 & 10, $12 | 10, $12 ^ 10, ~($12))", {8, 14, 6, -13});
  expectValue("float4($1 << 4, $-16 >> 2, uint($-16) >> 28, 1 << $33)", {16, -4, 15, 2});
  expectValue("float4($-1 < 1, $-1 < 1u, $2 >= 2, $2 != 2)", {1, 0, 1, 0});
  expectValue("float4(!($2), -bool($5), bool($5) + true, ($1, 2, 3))", {0, -1, 2, 3});
}

TEST_CASE("logical operators are component-wise and do not short-circuit") {
  expectValue("$float4(1, 2, 3, 4) > 2 ? 10 : float4(5, 6, 7, 8)", {5, 6, 10, 10});
  expectValue("$float4(0, 1, 0, 2) && float4(0, 0, 3, 4)", {0, 0, 0, 1});
  expectColor("int a = 0, b = 0; bool c = ONE || ++a; ONE ? b++ : b++; return float4(a, b, c, 0);", {1, 2, 1, 0});
}

TEST_CASE("conversions") {
  expectValue("float4(int($2.9), int($-2.9), uint($-3.0), bool($0.1))", {2, -2, 0, 1});
  expectColor("float3 v = $float4(1, 2, 3, 4); float s = v; return float4(v, s);", {1, 2, 3, 1});
  expectValue("float4($float4(1, 2, 3, 4) + float2(10, 20), (float2)7)", {11, 22, 7, 7});
  expectColor("int i = $5; i *= 0.5; i += 0.9; return i;", {2});
  expectValue("(float2x2)($float3x3(1, 2, 3, 4, 5, 6, 7, 8, 9))", {1, 2, 4, 5});
  expectColor(
      "vector<half, 2> v = $3; matrix<fixed, 1, 2> m = v; unsigned int u = 2; return float4(m, u, (min16float)1);",
      {3, 3, 2, 1});
}

TEST_CASE("swizzles") {
  expectValue("($float4(1, 2, 3, 4)).wzyx.rrga", {4, 4, 3, 1});
  expectColor("float4 v = 0; v.zx = $float2(1, 2); v.wy.y += 5; v.a--; return v;", {2, 5, 1, -1});
  expectColor("float4 v = $float4(1, 2, 3, 4); v.xy = v.yx; v[$3] = v.zyx[$0]; return v;", {2, 1, 3, 3});
}

TEST_CASE("matrices") {
  const std::string m = "float2x2 m = $float2x2(1, 2, 3, 4); ";
  expectColor(m + "return float4(m[1], m._m01, m._21);", {3, 4, 2, 3});
  expectColor(m + "return float4(mul(m, float2(1, 10)), mul(float2(1, 10), m));", {21, 43, 31, 42});
  expectColor(m + "return mul(m, m);", {7, 10, 15, 22});
  expectColor(m + "return m * m;", {1, 4, 9, 16});
  expectColor(m + "m[$1][$0] = 9; m._m00_m11 = m._22_11; return transpose(m);", {4, 9, 2, 1});
  expectValue("float4(mul($float2x3(1, 2, 3, 4, 5, 6), float3(1, 0, 1)), mul(float2(1, 2), float2(3, 4)), mul(2, 3))",
              {4, 10, 11, 6});
  expectValue("mul($float4x4(1, 0, 0, 5, 0, 1, 0, 6, 0, 0, 1, 7, 0, 0, 0, 1), float3(1, 2, 3))", {1, 2, 3, 0});
}

TEST_CASE("arrays") {
  expectColor("float a[] = {1, 2, 3,}; return float4(a[$2], a[$99], a[$-5], a.Length);", {3, 3, 1, 3});
  expectColor("int g[2][3] = {{1, 2, 3}, {4, 5, 6}}; g[$1][$2] += 10; return float4(g[1][2], g[$0][$7], g[$1][0], 0);",
              {16, 3, 4, 0});
  expectColor("float2 a[2] = {$float3(1, 2, 3), 4}; float2 b[2] = a; a[0] = 0; return float4(b[0], b[$1]);",
              {1, 2, 3, 4});
  expectColor("return table[$2] + table[N - 1];", {12},
              "static const int N = 2 * 2; static const float table[N] = {1, 3, 5, 7};");
}

TEST_CASE("structs") {
  const std::string types = "struct In { int n; float2 v; }; typedef struct { In inner[2]; bool on; } Out;";
  expectColor("Out o = (Out)($2); o.inner[$1].v.y = 7; return float4(o.inner[1].v, o.inner[0].n, o.on);", {2, 7, 2, 1},
              types);
  expectColor("In a = {1.9, 2, 3}, b = (In)0; In c = ONE > 0 ? a : b; return float4(c.n, c.v, b.n);", {1, 2, 3, 0},
              types);
  expectColor("Counter c = {$1}; c.add(2); c.twice(); return c.total;", {6},
              "struct Counter { float total; void add(float x) { total += x; } void twice() { add(this.total); } };");
  expectColor(
      "Square s; s.side = $3; return measure(s);", {9},
      "interface Shape { float area(); }; class Square : Shape { float side; float area() { return side * side; } };"
      "float measure(Shape shape) { return shape.area(); }");
}

TEST_CASE("functions") {
  expectColor("return float4(f($1), f($1.0), f(float2(1, 2)), f(float3(1, 2, 3)));", {1, 2, 3, 3},
              "int f(int x) { return 1; } int f(float x) { return 2; } int f(float2 x) { return 3; }");
  expectColor("return float4(f($1), f(1, 2), 0, 0);", {11, 3, 0, 0},
              "float f(float a, float b = 10) { return a + b; }");
  expectColor("float4 v = $1; f(v.x, v.y, v.zw); return v;", {1, 5, 2, 2},
              "void f(float a, out int b, inout float2 c) { a = 5; b = a; c *= 2; }");
  expectColor("return g($2);", {5},
              "float f(float); float g(float x) { return f(x) + 1; } float f(float x) { return x * x; }");
  expectColor("return f($2.0);", {4}, "half f(half x) { return x * 2; } float f(float x) { return x + x; }");
  expectColor("float distance = $2; return float4(distance, lerp(1, 2, 3, 4), lerp(0, 8, 0.5), frac(0.25));",
              {2, 10, 4, 1.25},
              "float lerp(float a, float b, float c, float d) { return a + b + c + d; } float frac(float x) { return "
              "frac(x) + 1; }");
}

TEST_CASE("globals") {
  expectColor("return b;", {1},
              "static int a = $1; int get() { return a; } int f() { int a = 2; return get(); } static int b = f();");
  expectColor("next(); next(); return count;", {7}, "static int count = $5; void next() { count++; }");
  expectColor("next(); return next();", {12}, "int next() { static int n = $10; return ++n; }");
  expectColor("float before = _Value; if (ONE) _Value += 3; return float4(before, _Value, ignored, 0);", {0, 3, 0, 0},
              "cbuffer B : register(b0) { float _Value; }; const float ignored = 5;");
}

TEST_CASE("branches") {
  expectColor("float r; if ($2 < 1) r = 1; else if ($2 < 3) r = 2; else r = 3; return r;", {2});
  expectColor("return float4(f($0), f($1), f($2), f($3));", {10, 21, 32, 3},
              "float f(int x) { if (x == 0) return 10; if (x < 3) { if (x == 1) return 21; x += 30; } return x; }");
  expectColor("return float4(f($0), f($1), f($2), f($9));", {11, 10, 100, 1100},
              "int f(int x) { int r = 0; switch (x) { case 0: r += 1; case 1: r += 10; break;"
              "default: r += 1000; case 2: case 3: if (x == 3) break; r += 100; } return r; }");
  expectColor("float x = $1; { float x = 2; x++; } return x;", {1});
}

TEST_CASE("loops") {
  expectColor("float s = 0; [unroll] for (int i = 0; i < $5; i++) s += i; return s;", {10});
  expectColor(
      "int s = 0; for (int i = 0; i < 10; ++i) { if (i % 2 == $1) continue; if (i > $6) break; s += i; } return s;",
      {12});
  expectColor("int n = $27, steps = 0; while (n != 1) { n = n % 2 ? 3 * n + 1 : n / 2; steps++; } return steps;",
              {111});
  expectColor("int n = 0; do { n++; if (n < $3) continue; n += 10; } while (n < 2); return n;", {2});
  expectColor("return float4(find($6), find($7), find($0), 0);", {23, -1, 0, 0},
              "int find(int p) { for (int a = 0; a < 4; a++) for (int b = 0; b < 4; b++) if (a * b == p) return a * 10 "
              "+ b; return -1; }");
  expectColor(
      "int s = 0; for (int i = 0; i < $4; i++) { switch (i) { case 1: continue; case 2: s += 10; break; } s++; } "
      "return s;",
      {13});
  expectColor("int s = 0; for (int i = 0; i < $3; i++) { int fresh; fresh += i; s += fresh; } return s;", {3});
  expectColor("for (int i = 0; i < $3; i++); for (i *= 2; i < 8; i++); for (int i = i; i < 9; i++); return i;", {9});
  expectColor("float s = 0; for (float x = 0; x < 1; x += 0.25) for (int j = 0; j < 3; j++) s += $x; return s;", {4.5});
}

TEST_CASE("contextual keywords are valid identifiers") {
  expectColor(
      "float sample = $1, point = 2, line = 3, input = 4; float2 vector = float2(sample, point);"
      "sample *= (line); return float4((vector).y, sample, (input) - 1, (float)-line);",
      {2, 3, 3, -3});
}
