// Directives, macro expansion, line endings and text encodings.
#include "hlsl/preprocessor.h"

#include "support.h"

using namespace fragscope;
using namespace fragscope::hlsl;
using namespace fragscope::hlsl::testing;

namespace {

// Returns the preprocessed tokens of `text`, separated by spaces.
std::string preprocess(const std::string& text, std::map<std::string, std::string> headers = {}) {
  TranslationUnit unit = makeUnit(text, std::move(headers));
  unit.sources.erase(unit.sources.begin());
  unit.defines = {{"GIVEN"}, {"PAIR(a, b)", "b a"}};
  Diagnostics diagnostics;
  TokenTables tables(diagnostics);
  std::string result;
  for (const Token& token : Preprocessor(unit, tables).readTokens()) {
    if (token.kind != TokenKind::End) (result += result.empty() ? "" : " ") += tables.getSpelling(token.symbol);
  }
  CHECK(diagnostics.list().empty());
  return result;
}

}  // namespace

TEST_CASE("macros are expanded as in C") {
  CHECK(preprocess("GIVEN PAIR((1, 2), x)") == "1 x ( 1 , 2 )");
  CHECK(preprocess("#define F (x)\n#define G() y\nF G() G") == "( x ) y G");
  CHECK(preprocess("#define a a b\n#define b a\na b") == "a a a b");
  CHECK(preprocess("#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)") == "2 * 9 * g");
  CHECK(preprocess("#define F(x) x + \\\n 1\nF(\nF(2)\n)") == "2 + 1 + 1");
  CHECK(preprocess("#define A 1\n#undef A\n#define B 1\n#define B 2\nA B\n__LINE__") == "A 2 6");
}

TEST_CASE("token pasting, stringification and variadic macros") {
  const std::string macros = "#define N 3\n#define CAT(a, b) a ## b\n#define XCAT(a, b) CAT(a, b)\n#define S(a) #a\n";
  CHECK(preprocess(macros + "CAT(uv, N) XCAT(uv, N) CAT(, x) CAT(y,) CAT(+, =) CAT(i., z)") == "uvN uv3 x y += i . z");
  CHECK(preprocess(macros + "S( N  +1 )") == "\"N +1\"");
  CHECK(preprocess("#define T(a, b, c) a##b##c\nT(1,,3) T(,,) T(,4,5)") == "13 45");
  CHECK(preprocess("#define V(f, ...) f(0, ## __VA_ARGS__)\nV(g) V(h, 1, 2)") == "g ( 0 ) h ( 0 , 1 , 2 )");
}

TEST_CASE("conditional compilation") {
  CHECK(preprocess("#if 1 + 2 * 3 == 7 && !UNSET && (-1 < 0 ? 0x10 >> 4 : 1 / 0)\nyes\n#endif") == "yes");
  CHECK(preprocess("#define BOTH (defined(GIVEN) && !defined OTHER)\n#if BOTH\nyes\n#endif") == "yes");
  CHECK(preprocess("#ifndef GIVEN\n#if (\n#error\n#else\na\n#endif\n#elif 1\nb\n#elif 1\nc\n#else\nd\n#endif") == "b");
  CHECK(preprocess("#if 0\ndon't \"/*\" @ /*\n#endif */\n  # endif // done\nx") == "x");
}

TEST_CASE("includes") {
  const std::map<std::string, std::string> headers{{"once.h", "#pragma once\no"},
                                                   {"a.h", "#ifndef A\n#define A\n#include \"b.h\"\na\n#endif"},
                                                   {"b.h", "#include <a.h>\nb"},
                                                   {"dir\\new.h", "n"},
                                                   {"loop.h", "#include \"loop.h\""}};
  CHECK(preprocess("#include \"once.h\"\n#define H \"once.h\"\n#include H\n#include \"a.h\"", headers) == "o b a");
  CHECK(preprocess("#include \"dir\\new.h\";", headers) == "n");
  CHECK(summarizeDiagnostics(makeUnit("#include \"loop.h\"", headers)) == "include-cycle 1:10");
  CHECK(summarizeDiagnostics("\n#include \"absent.h\"\nnonsense") == "missing-include 2:10");
}

TEST_CASE("invalid directives are reported") {
  CHECK(summarizeDiagnostics("#if 1") == "unbalanced-directive 1:2");
  CHECK(summarizeDiagnostics("#endif\n#if 0\n#else\n#else\n#endif") ==
        "unbalanced-directive 1:2, unbalanced-directive 4:2");
  CHECK(summarizeDiagnostics("#if 1 +\n#endif\n#if defined(\n#endif\n#define F(1)") ==
        "bad-directive 1:2, bad-directive 3:2, bad-directive 5:2");
  CHECK(summarizeDiagnostics("#define F(a) a\nF(1, 2) F(") == "macro-arguments 2:1, open-macro 2:9");
  CHECK(getFirstDiagnostic("#error needs  shadows").message == "#error needs shadows");
  CHECK(getFirstDiagnostic("#inclde \"a\"").hint == "did you mean 'include'?");
  CHECK(getFirstDiagnostic("#line 40 \"other.shader\"\n\n  @").location == Location{"other.shader", 41, 3});
}

TEST_CASE("active pragmas are listed with their source locations") {
  Diagnostics diagnostics;
  const std::vector<Pragma> pragmas = findPragmas(
      makeUnit(
          "int a; // #pragma no\n #pragma surface  surf alpha:fade // why\n#if 0\n#pragma off\n#endif\n#include \"h\"",
          {{"h", "#pragma once\n#pragma target 3.0"}}),
      diagnostics);
  REQUIRE(pragmas.size() == 2);
  CHECK(pragmas[0].text == "surface surf alpha:fade");
  CHECK(pragmas[0].location == Location{"main.hlsl", 2, 2});
  CHECK(pragmas[1].text == "target 3.0");
  CHECK(pragmas[1].location.file == "h");
}

TEST_CASE("byte order marks, Unicode spaces, mixed line endings and legacy encodings are accepted") {
  CHECK(preprocess("\uFEFF\uFEFF#define A 1\r\n\u3000#define\u00A0B 2\rA\u2003B fl\u200Boat\u200B") == "1 2 float");
  CHECK(preprocess("#define A 1 \\ \r\n + 2\r\nA") == "1 + 2");
  // GBK, then a Shift-JIS character whose second byte is a backslash, then a line continuation in UTF-8.
  CHECK(preprocess("a /* \xD6\xD0\xCE */ b // \x95\x5C\nc // \u4E2D\\\nd\n\xA1\xA1 e") == "a b c e");
}

TEST_CASE("Unicode homoglyphs are reported, with columns counted in code points") {
  const Diagnostic diagnostic = getFirstDiagnostic("\r\r/* \u4E2D\u6587 */ float a\uFF1B");
  CHECK(diagnostic.id == "hlsl.look-alike");
  CHECK(diagnostic.hint == "replace it with ';'");
  CHECK(diagnostic.location == Location{"main.hlsl", 3, 17});
  CHECK(summarizeDiagnostics("#include \u201CUnityCG.cginc\u201D") == "look-alike 1:10");
  CHECK(summarizeDiagnostics("float \u989C\u8272; /* open") == "stray-character 1:7, open-comment 1:11");
}
