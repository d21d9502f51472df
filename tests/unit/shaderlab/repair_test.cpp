// Tests the detection and repair of copy-paste artifacts.
#include "shaderlab/repair.h"

#include "core/text.h"
#include "shaderlab/workspace.h"

namespace fragscope::shaderlab {
namespace {

const std::string kCleanShader = "Shader \"A\" {\nSubShader {\nTags { \"Queue\" = \"Overlay\" }\n" +
                                 makePass("// “引号”，ENDCG &lt;", "return 1 < 2 && 3 > 2 ? 1 : 0;") + "\n}\n}";

std::string replaceAll(std::string text, const std::string& from, const std::string& to) {
  for (size_t offset = text.find(from); offset != std::string::npos; offset = text.find(from, offset + to.size())) {
    text.replace(offset, from.size(), to);
  }
  return text;
}

std::string addLineNumbers(const std::string& separator) {
  std::string text;
  int number = 0;
  for (const std::string_view line : split(kCleanShader, '\n')) {
    text += (number > 0 ? "\n" : "") + std::to_string(number + 1) + separator + std::string(line);
    ++number;
  }
  return text;
}

TEST_CASE("byte-order marks, line endings, Unicode spaces and comment bytes need no repair") {
  const std::string text =
      GENERATE(kCleanShader, "\xEF\xBB\xBF\xEF\xBB\xBF" + kCleanShader, replaceAll(kCleanShader, "\n", "\r\n"),
               replaceAll(kCleanShader, "\n", "\r"), replaceAll(kCleanShader, " {", "\u00A0\u200B\u3000{"),
               "// \xD7\xC5\xC9\xAB\x95\x5C\n" + kCleanShader, "/*\n```\n1\n2\n3\n*/" + kCleanShader);
  CAPTURE(text);
  Workspace workspace;
  CHECK(workspace.loadShaderText(text)->queue == 4000);
  CHECK(workspace.formatDiagnostics() == "");
  CHECK(repairSource(text).changes.empty());
}

TEST_CASE("copy-paste artifacts are diagnosed and repaired") {
  const auto [text, id] = GENERATE(table<std::string, std::string>({
      {"Try this:\n```hlsl\n" + kCleanShader + "\n```\nEnjoy!", "markdown-fence"},
      {kCleanShader + "\n```", "markdown-fence"},
      {addLineNumbers(". "), "line-numbers"},
      {addLineNumbers("\t"), "line-numbers"},
      {"1\n2\n3\n4\n" + kCleanShader, "line-numbers"},
      {replaceAll(replaceAll(kCleanShader, " < ", " &lt; "), "&&", "&amp;&#38;"), "html-entity"},
      {replaceAll(kCleanShader, "\"Queue\"", "“Queue”"), "look-alike"},
      {replaceAll(kCleanShader, "Tags {", "Tags ｛"), "look-alike"},
  }));
  CAPTURE(text);
  Workspace workspace;
  workspace.loadShaderText(text);
  CHECK(workspace.getDiagnosticIds() == Strings{"shaderlab." + id});
  CHECK(repairSource(text).text == kCleanShader);
}

TEST_CASE("UTF-16 is diagnosed and converted in both byte orders") {
  using namespace std::string_literals;
  for (const std::string& text : {"\xFF\xFE/\0/\0\x72\x82\x3D\xD8\x00\xDE"s, "\0/\0/\x82\x72\xD8\x3D\xDE\x00"s}) {
    Workspace workspace;
    workspace.loadShaderText(text);
    CHECK(workspace.getDiagnosticIds() == Strings{"shaderlab.utf16"});
    CHECK(repairSource(text).text == "//色😀");
  }
}

TEST_CASE("an include that is not source text is diagnosed with its cause") {
  using namespace std::string_literals;
  const auto [text, cause] = GENERATE(table<std::string, std::string>(
      {{"\xFF\xFE/\0/\0"s, "UTF-16"}, {"version https://git-lfs.github.com/spec/v1\n", "Git LFS"}}));
  Workspace workspace;
  workspace.writeFile("/a.cginc", text);
  workspace.loadShaderText(wrapInSubShader(makePass("#include \"a.cginc\"", "return 1;")));
  CHECK_THAT(workspace.formatDiagnostics(), Catch::Matchers::ContainsSubstring(cause));
}

TEST_CASE("missing enclosing blocks are diagnosed and added") {
  const std::string text = GENERATE(kProgram, "Pass {" + kProgram + "}", "SubShader { Pass { } }");
  Workspace workspace;
  workspace.loadShaderText(text);
  CHECK(workspace.getDiagnosticIds() == Strings{"shaderlab.lone-pass"});
  workspace.loadShaderText(repairSource(text).text);
  CHECK(workspace.formatDiagnostics() == "");
}

TEST_CASE("non-shader files are diagnosed by file type") {
  const auto [text, id] = GENERATE(table<std::string, std::string>({
      {"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n", "lfs-pointer"},
      {"<!DOCTYPE html><html><body>Not found</body></html>", "web-page"},
      {"void mainImage(out vec4 color, in vec2 pixel) { color = vec4(1); }", "glsl"},
      {"fixed4 frag(v2f i) : SV_Target { return 1; }", "lone-function"},
      {"{ \"m_SGVersion\": 3 }", "unsupported"},
      {"", "expected"},
  }));
  Workspace workspace;
  workspace.loadShaderText(text);
  CHECK(workspace.getDiagnosticIds() == Strings{"shaderlab." + id});
  CHECK(repairSource(text).changes.empty());
}

}  // namespace
}  // namespace fragscope::shaderlab
