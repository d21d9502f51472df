// Fuzzes the HLSL compiler. A program that compiles must pass the IR verifier, evaluate with no out-of-bounds access,
// and be accepted by both code generators.
#include <cctype>
#include <random>

#include "glsl/glsl.h"
#include "hlsl/reflect.h"
#include "hlsl/watch.h"
#include "ir/evaluator.h"
#include "ir/verifier.h"
#include "jit/encoder.h"
#include "jit/generators.h"
#include "jit/graph.h"
#include "jit/shader_emitter.h"
#include "require.h"

using namespace fragscope;

namespace {

// A longer function that exhausts the loop budget would exceed the fuzzer's timeout.
constexpr size_t kMaxEvaluatedInstructions = 300;

// Selects a fragment kernel variant from `variantSelector`, the input size, so that the inputs cover all variants.
jit::FragmentKernelKey makeFragmentKey(const ir::Program& program, size_t variantSelector) {
  jit::FragmentKernelKey key{.targetCount = 1, .hasDepth = true};
  key.lateTest.zWrite = true;
  key.traced = key.perturbed = variantSelector % 4 == 0;
  key.usesLoopFission = !key.traced && variantSelector % 4 != 1 && jit::getLocalArrayBytes(program.fragment) == 0;
  key.mergesQuads = variantSelector % 4 == 3 && !program.hasDiscard && !program.writesDepth &&
                    program.colorOutputCount > 0 && jit::canMergeQuads(program, key.samplers);
  if (key.mergesQuads) key.lateTest = {};
  return key;
}

void checkProgram(const ir::Program& program, size_t variantSelector) {
  if (const auto error = ir::verifyProgram(program)) require(false, error->message);
  glsl::generateShaders(program);
  for (const ir::Function* function : {&program.vertex, &program.fragment}) {
    ir::testing::Invocation invocation{.uniforms = std::vector<float>(program.uniformDwordCount, 1e9F)};
    if (function->code.size() <= kMaxEvaluatedInstructions) evaluate(*function, invocation);

    jit::Graph graph;
    try {
      if (function == &program.vertex) {
        jit::emitVertexKernel(program, {.componentCounts = {3, 3, 4, 4, 2}});
      } else {
        jit::emitFragmentKernel(program, makeFragmentKey(program, variantSelector));
      }
      jit::encodeModule(graph, false);
    } catch (const jit::KernelLimitError&) {
      return;
    }
  }
}

// Splits `text` into statements if `byStatement` is true, and otherwise into identifiers and single characters.
std::vector<std::string_view> splitSource(std::string_view text, bool byStatement) {
  const auto isIdentifierCharacter = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
  };
  std::vector<std::string_view> fragments;
  size_t start = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const bool continues =
        byStatement ? text[i] != ';' && text[i] != '{'
                    : isIdentifierCharacter(text[i]) && i + 1 < text.size() && isIdentifierCharacter(text[i + 1]);
    if (continues && i + 1 < text.size()) continue;
    fragments.push_back(text.substr(start, i + 1 - start));
    start = i + 1;
  }
  return fragments;
}

}  // namespace

extern "C" size_t LLVMFuzzerMutate(char* data, size_t size, size_t maxSize);

// Byte-level mutations rarely parse, so most mutations replace one identifier or statement with another.
extern "C" size_t LLVMFuzzerCustomMutator(char* data, size_t size, size_t maxSize, unsigned seed) {
  std::minstd_rand random(seed);
  if (size == 0 || random() % 5 == 0) return LLVMFuzzerMutate(data, size, maxSize);
  std::vector<std::string_view> fragments = splitSource({data, size}, random() % 4 == 0);
  const auto chooseRandom = [&](auto&& list) -> auto& { return list[random() % list.size()]; };
  std::string_view* target = &chooseRandom(fragments);
  std::string_view replacement = chooseRandom(fragments);
  for (int attempt = 0; attempt < 8 && std::isalnum(static_cast<unsigned char>(target->back())) == 0; ++attempt)
    target = &chooseRandom(fragments);
  for (int attempt = 0; attempt < 8 && std::isalnum(static_cast<unsigned char>(replacement.back())) == 0; ++attempt)
    replacement = chooseRandom(fragments);
  const std::vector<std::string_view> intrinsics = hlsl::getIntrinsicNames();
  *target = std::ranges::contains(intrinsics, *target) ? chooseRandom(intrinsics) : replacement;

  std::string text;
  for (const std::string_view fragment : fragments) text += fragment;
  return text.copy(data, maxSize);
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  const hlsl::TranslationUnit unit{.sources = {{{"main", 1, 1}, {data, size}}}};
  Diagnostics diagnostics;
  const std::shared_ptr<const ir::Program> program = hlsl::compile(unit, "vert", "frag", diagnostics);
  require((program == nullptr) == diagnostics.hasErrors(),
          "compile must return null if and only if it reports an error");
  hlsl::reflect(unit, diagnostics);
  if (program == nullptr) return 0;
  checkProgram(*program, size);
  if (const auto watchProgram = hlsl::compileWatchProgram(unit, "vert", "frag", size % 8))
    checkProgram(*watchProgram, size);
  return 0;
}
