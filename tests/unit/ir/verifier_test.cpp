// Tests that the verifier rejects each kind of invalid IR, and that the linker runs it.
#include "ir/verifier.h"

#include <catch_amalgamated.hpp>

#include "ir/passes.h"

namespace fragscope::ir {
namespace {

using Kind = VerifierError::Kind;

constexpr Instruction kTrue{Op::Const, Type::Bool, 1};
constexpr Instruction kFloatZero{Op::Const, Type::Float};

// Verifies a vertex function that has `code` and one array of two floats.
std::optional<Kind> verifyVertexCode(std::vector<Instruction> code) {
  const Program program{.vertex = {.code = std::move(code), .arrays = {{Type::Float, 2}}}};
  return verifyProgram(program).transform([](const VerifierError& error) { return error.kind; });
}

TEST_CASE("the verifier accepts valid IR") {
  CHECK(!verifyVertexCode({kFloatZero, {Op::Output}}));
  CHECK(!verifyVertexCode({kTrue, {Op::Loop}, {Op::If}, {Op::Else}, {Op::BreakIf}, {Op::EndIf}, {Op::EndLoop}}));
  CHECK(!verifyVertexCode({{Op::Const, Type::Int, 1}, {Op::ArrayLoad, Type::Float}}));
}

TEST_CASE("the verifier rejects invalid operands, immediates and types") {
  CHECK(verifyVertexCode({{Op::FNeg, Type::Float}}) == Kind::OperandOutOfScope);
  CHECK(verifyVertexCode({kTrue, {Op::If}, kFloatZero, {Op::EndIf}, {Op::Output, Type::Void, 0, {2}}}) ==
        Kind::OperandOutOfScope);
  CHECK(verifyVertexCode({{Op::Uniform, Type::Float}}) == Kind::ImmediateOutOfRange);
  CHECK(verifyVertexCode({{Op::Load, Type::Float}}) == Kind::ImmediateOutOfRange);
  CHECK(verifyVertexCode({kTrue, {Op::Output}}) == Kind::TypeMismatch);
  CHECK(verifyVertexCode({kFloatZero, {Op::IAdd, Type::Int}}) == Kind::TypeMismatch);
  CHECK(verifyVertexCode({{Op::Const, Type::Int, 2}, {Op::ArrayLoad, Type::Float}}) == Kind::IndexOutOfRange);
}

TEST_CASE("the verifier rejects invalid control flow") {
  CHECK(verifyVertexCode({{Op::Loop}}) == Kind::UnbalancedBlock);
  CHECK(verifyVertexCode({{Op::Loop}, {Op::EndIf}}) == Kind::UnbalancedBlock);
  CHECK(verifyVertexCode({kTrue, {Op::If}, {Op::Else}, {Op::Else}, {Op::EndIf}}) == Kind::UnbalancedBlock);
  CHECK(verifyVertexCode({kTrue, {Op::BreakIf}}) == Kind::BreakOutsideLoop);
  CHECK(verifyVertexCode({kFloatZero, {Op::Output}, {Op::Output}}) == Kind::DuplicateOutput);
  CHECK(verifyVertexCode({kFloatZero, {Op::Loop}, {Op::Output}, {Op::EndLoop}}) == Kind::OutputInControlFlow);
  CHECK(verifyVertexCode({kFloatZero, {Op::Ddx, Type::Float}}) == Kind::FragmentOnlyOperation);
}

#ifndef NDEBUG
TEST_CASE("with assertions on, invalid IR is attributed to the pass that produced it") {
  Program program{.fragment = {{kTrue, {Op::Output}}}, .colorOutputCount = 1};
  CHECK_THROWS_WITH(verifyAfterPass(program, "optimize"),
                    "invalid IR after optimize: fragment instruction 1 (Output, immediate 0): type mismatch");
  CHECK_THROWS_WITH(link(program, kWebGl2.limits), Catch::Matchers::StartsWith("invalid IR after the front end:"));
}
#endif

}  // namespace
}  // namespace fragscope::ir
