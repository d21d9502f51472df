#include "support.h"

namespace fragscope::hlsl::testing {
namespace {

std::string formatDiagnostics(const Diagnostics& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics.list()) {
    text += std::to_string(diagnostic.location.line) + ":" + std::to_string(diagnostic.location.column) + " " +
            diagnostic.message + "\n";
  }
  return text;
}

std::string expandDollarSigns(const std::string& text) {
  std::string result;
  for (const char c : text) result += c == '$' ? "ONE * " : std::string(1, c);
  return result;
}

}  // namespace

TranslationUnit makeUnit(const std::string& text, std::map<std::string, std::string> headers) {
  TranslationUnit unit;
  if (!text.contains(" vert(")) unit.sources.push_back({{"vertex.hlsl", 1, 1}, kPassThroughVertex});
  unit.sources.push_back({{"main.hlsl", 1, 1}, text});
  unit.resolveInclude = [headers = std::move(headers)](const std::string& name,
                                                       const std::string&) -> std::optional<Source> {
    if (!headers.contains(name)) return std::nullopt;
    return Source{{name, 1, 1}, headers.at(name), name.starts_with("lib")};
  };
  return unit;
}

std::shared_ptr<const ir::Program> compileOrFail(const TranslationUnit& unit) {
  Diagnostics diagnostics;
  std::shared_ptr<const ir::Program> program = compile(unit, "vert", "frag", diagnostics);
  INFO(unit.sources.back().text.substr(0, 2000) << "\n" << formatDiagnostics(diagnostics));
  REQUIRE(program != nullptr);
  REQUIRE_FALSE(diagnostics.hasErrors());
  if (const auto error = ir::verifyProgram(*program)) FAIL(error->message);
  return program;
}

std::string summarizeDiagnostics(const TranslationUnit& unit) {
  Diagnostics diagnostics;
  const bool compiled = compile(unit, "vert", "frag", diagnostics) != nullptr;
  CHECK(compiled != diagnostics.hasErrors());
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics.list()) {
    CHECK_FALSE(diagnostic.hint.empty());
    text += (text.empty() ? "" : ", ") + diagnostic.id.substr(5) + " " + std::to_string(diagnostic.location.line) +
            ":" + std::to_string(diagnostic.location.column);
  }
  return text;
}

Diagnostic getFirstDiagnostic(const std::string& text) {
  Diagnostics diagnostics;
  compile(makeUnit(text), "vert", "frag", diagnostics);
  REQUIRE_FALSE(diagnostics.list().empty());
  return diagnostics.list().front();
}

ir::testing::Invocation runProgram(const ir::Program& program, const Uniforms& uniforms,
                                   ir::testing::Invocation fragment) {
  ir::testing::Invocation vertex;
  vertex.uniforms.resize(program.uniformDwordCount);
  for (const ir::Uniform& uniform : program.uniforms) {
    if (!uniforms.contains(uniform.name)) continue;
    const std::vector<float>& values = uniforms.at(uniform.name);
    for (size_t i = 0; i < values.size(); ++i) {
      if (i % 4 < uniform.columnCount) vertex.uniforms.at(uniform.offset + i) = values[i];
    }
  }
  for (uint32_t slot = 0; slot < ir::slot::kVertexId; ++slot) vertex.inputs[slot] = ir::testing::toBits(slot);
  vertex.inputs[ir::slot::kVertexId] = 77;
  evaluate(program.vertex, vertex);
  fragment.inputs.merge(vertex.outputs);
  fragment.uniforms = vertex.uniforms;
  evaluate(program.fragment, fragment);
  return fragment;
}

Color getOutputColor(const ir::testing::Invocation& invocation, uint32_t target) {
  Color color;
  for (uint32_t i = 0; i < 4; ++i) color[i] = ir::testing::toFloat(invocation.outputs.at(4 * target + i));
  return color;
}

std::string makeFragmentSource(const std::string& body, const std::string& globals) {
  return globals + "\nfloat4 frag() : SV_Target {\n" + body + "\n}";
}

void expectColor(const std::string& body, std::vector<float> expected, const std::string& globals) {
  if (expected.size() == 1) expected.resize(4, expected[0]);
  for (const std::string one : {"#define ONE 1\n", "int ONE;\n"}) {
    INFO(one << globals << "\n" << body);
    const Color color = getOutputColor(
        runProgram(*compileOrFail(one + expandDollarSigns(makeFragmentSource(body, globals))), {{"ONE", {1}}}));
    for (size_t i = 0; i < expected.size(); ++i) {
      CHECK_THAT(color[i],
                 Catch::Matchers::WithinRel(expected[i], 2e-6F) || Catch::Matchers::WithinAbs(expected[i], 1e-6));
    }
  }
}

size_t countInstructions(const ir::Function& function, ir::Op op) {
  return std::ranges::count(function.code, op, &ir::Instruction::op);
}

}  // namespace fragscope::hlsl::testing
