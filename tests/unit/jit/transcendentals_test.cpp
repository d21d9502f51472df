// Tests the kernels' transcendentals and conversions against the C library, in double precision.
#include "jit/transcendentals.h"

#include <catch_amalgamated.hpp>
#include <cmath>
#include <vector>

#include "jit/depth_stencil.h"
#include "jit/instantiate.h"
#include "jit/kernel.h"

using namespace fragscope;

namespace {

using Function = jit::Float4 (*)(jit::Float4);

std::vector<float> evaluate(Function function, std::vector<float> values) {
  const size_t count = values.size();
  values.resize(count + 3);
  jit::Graph graph;
  jit::emitForLoop(jit::getArgument(0), jit::getArgument(1), 16, [&](jit::Scalar address) {
    jit::storeVector(address, 0, function(jit::Float4(jit::loadMutableVector(address))));
  });
  jit::emitReturn(0);
  jit::Kernel kernel(jit::encodeModule(graph, jit::isMemoryShared()));
  std::vector<uint8_t> table(kernel.module().tableBytes);
  kernel.prepare(table.data(), {});
  kernel.getRunFunction(0)(table.data(), nullptr, jit::toAddress(values.data()), jit::toAddress(&values[count]), 0);
  values.resize(count);
  return values;
}

// Returns the maximum error on [from, to], relative to max(|reference|, minMagnitude).
double measureMaxError(Function function, double (*reference)(double), double from, double to, double minMagnitude) {
  std::vector<float> inputs;
  for (int i = 0; i <= 20000; ++i) inputs.push_back(static_cast<float>(from + (to - from) * i / 20000));
  const std::vector<float> results = evaluate(function, inputs);
  double maxError = 0;
  for (size_t i = 0; i < inputs.size(); ++i) {
    const double error =
        std::abs(results[i] - reference(inputs[i])) / std::max(minMagnitude, std::abs(reference(inputs[i])));
    if (!(error <= maxError)) maxError = error;
  }
  return maxError;
}

}  // namespace

TEST_CASE("transcendentals meet their documented error bounds") {
  CHECK(measureMaxError(jit::exp2, std::exp2, -126, 127, 0) < 3e-7);
  CHECK(measureMaxError(jit::log2, std::log2, 1e-4, 4, 1e-3) < 3e-7);
  CHECK(measureMaxError(jit::log2, std::log2, 4, 1e30, 0) < 3e-7);
  // The error repeats in every octave; in this one, the reference is at most 1, so the error is absolute.
  CHECK(measureMaxError(jit::approximateLog2, std::log2, 1, 2, 1) < 0.008);
  CHECK(measureMaxError(jit::sin, std::sin, -10000, 10000, 1) < 3e-7);
  CHECK(measureMaxError(jit::cos, std::cos, -10000, 10000, 1) < 3e-7);
  CHECK(measureMaxError(
            jit::encodeSrgb, [](double x) -> double { return linearToSrgb(static_cast<float>(x)); }, 0, 1, 1) < 1e-5);
}

TEST_CASE("transcendentals are exact at special values and propagate NaN") {
  CHECK(evaluate(jit::exp2, {0, 3, -INFINITY, -500, 500}) == std::vector<float>{1, 8, 0, 0, INFINITY});
  CHECK(evaluate(jit::log2, {1, 8, 0, -0.0F, INFINITY}) == std::vector<float>{0, 3, -INFINITY, -INFINITY, INFINITY});
  CHECK(evaluate(jit::sin, {0})[0] == 0);
  CHECK(evaluate(jit::cos, {0})[0] == 1);
  CHECK(std::isnan(evaluate(jit::log2, {-1})[0]));
  for (const Function function : {jit::exp2, jit::log2, jit::sin, jit::cos})
    CHECK(std::isnan(evaluate(function, {NAN})[0]));
}

TEST_CASE("half conversion rounds to nearest even, keeps denormals and overflows to infinity") {
  CHECK(evaluate(jit::roundToHalf, {2049, 2051, -2051, 0.1F, 0x1.8p-24F, 65519, 65520, -1e30F}) ==
        std::vector<float>{2048, 2052, -2052, 0.0999755859375F, 0x1p-23F, 65504, INFINITY, -INFINITY});
}

TEST_CASE("depth quantization rounds and clamps over the entire 24-bit range") {
  const Function quantize = [](jit::Float4 depth) { return jit::toFloat4(jit::quantizeDepth(depth)); };
  CHECK(evaluate(quantize, {-5, NAN, 0.4F, 1234.6F, 8388607.5F, 8388609, 16777215, 1e9F}) ==
        std::vector<float>{0, 0, 0, 1235, 8388608, 8388609, 16777215, 16777215});
}
