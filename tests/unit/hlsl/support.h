// Compiling and running small HLSL programs in tests.
#pragma once

#include <catch_amalgamated.hpp>

#include "hlsl/compiler.h"
#include "ir/evaluator.h"
#include "ir/printer.h"
#include "ir/verifier.h"

namespace fragscope::hlsl::testing {

using Color = std::array<float, 4>;
using Uniforms = std::map<std::string, std::vector<float>>;

inline constexpr const char* kPassThroughVertex = "float4 vert(float4 p : POSITION) : SV_POSITION { return p; }";

// Returns a unit with `text` as "main.hlsl", preceded by kPassThroughVertex unless it defines `vert`. Entries of
// `headers` whose names start with "lib" are treated as built-in headers.
TranslationUnit makeUnit(const std::string& text, std::map<std::string, std::string> headers = {});

// Compiles `unit`. Fails the test if there is an error or the IR does not verify.
std::shared_ptr<const ir::Program> compileOrFail(const TranslationUnit& unit);
inline std::shared_ptr<const ir::Program> compileOrFail(const std::string& text) {
  return compileOrFail(makeUnit(text));
}

// Returns every diagnostic as "id line:column", comma-separated and without the "hlsl." prefix.
std::string summarizeDiagnostics(const TranslationUnit& unit);
inline std::string summarizeDiagnostics(const std::string& text) { return summarizeDiagnostics(makeUnit(text)); }
// Compiles `text` and returns its first diagnostic. Fails the test if there is none.
Diagnostic getFirstDiagnostic(const std::string& text);

// Evaluates the vertex stage with each attribute component set to its input slot index, then the fragment stage on its
// varyings. Each entry of `uniforms` is laid out in rows of 4 floats.
ir::testing::Invocation runProgram(const ir::Program& program, const Uniforms& uniforms = {},
                                   ir::testing::Invocation fragment = {});
Color getOutputColor(const ir::testing::Invocation& invocation, uint32_t target = 0);

// Returns `globals` followed by a fragment entry point with `body`, which starts on line 3 if `globals` is one line.
std::string makeFragmentSource(const std::string& body, const std::string& globals = "");

// Checks the result of `body` twice: with ONE as a literal, which tests constant folding, and with ONE as a uniform
// equal to 1, which tests the emitted code. Each $ expands to `ONE *`. A single `expected` value is splatted.
void expectColor(const std::string& body, std::vector<float> expected, const std::string& globals = "");
inline void expectValue(const std::string& expression, std::vector<float> expected) {
  expectColor("return " + expression + ";", std::move(expected));
}

size_t countInstructions(const ir::Function& function, ir::Op op);

}  // namespace fragscope::hlsl::testing
