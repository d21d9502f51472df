// Tests the IR builder. The HLSL compiler's tests cover the optimization passes.
#include "ir/builder.h"

#include <catch_amalgamated.hpp>
#include <random>

#include "ir/evaluator.h"
#include "ir/operations.h"

using namespace fragscope::ir;
using testing::toBits;

TEST_CASE("constant folding and algebraic identities match the reference interpreter") {
  const std::vector<float> floats{0, 1, -1, 0.5F, 2, -2.5F, 3, 1e10F, 0.1F};
  const std::vector<int32_t> integers{0, 1, 2, 7, 16, 31, -1, -8, INT32_MIN, INT32_MAX};
  std::mt19937 random(1);
  for (auto code = static_cast<int>(Op::FAdd); code <= static_cast<int>(Op::FloatToU); ++code) {
    const auto op = static_cast<Op>(code);
    const Signature signature = getSignature(op);
    for (int trial = 0; trial < 100; ++trial) {
      Builder builder;
      testing::Invocation invocation;
      std::array<uint32_t, 2> bits{};
      std::array<Value, 2> operands{};
      for (uint32_t k = 0; k < static_cast<uint32_t>(getOpInfo(op).operandCount); ++k) {
        bits[k] = signature.operand == Type::Float ? toBits(floats[random() % floats.size()])
                  : signature.operand == Type::Int ? integers[random() % integers.size()]
                                                   : random() % 2;
        if (k == 1 && op >= Op::Shl && op <= Op::UShr) bits[k] &= 31;
        if (k == 1 && op == Op::UDiv) bits[k] = std::max(bits[k], 1U);
        invocation.inputs[k] = bits[k];
        operands[k] = random() % 2 == 0 ? builder.emitConstant(signature.operand, bits[k])
                                        : builder.emit({Op::Input, signature.operand, k});
      }
      builder.emitOutput(0, builder.emit(op, operands[0], operands[1]));
      evaluate(std::move(builder).finish(), invocation);

      const uint32_t expected = testing::evaluatePure(op, bits[0], bits[1], 0);
      const uint32_t actual = invocation.outputs.at(0);
      const float x = testing::toFloat(expected);
      const float y = testing::toFloat(actual);
      INFO(getOpInfo(op).name << " " << bits[0] << " " << bits[1]);
      CHECK((signature.result == Type::Float ? x == y || (std::isnan(x) && std::isnan(y)) : expected == actual));
    }
  }
}

TEST_CASE("CSE does not reuse a value outside its defining block") {
  Builder builder;
  const Value x = builder.emit({Op::Input, Type::Float, 0});
  builder.beginIf(builder.emit(Op::FLess, x, builder.constantFloat(0)));
  const Value inside = builder.emit(Op::Sin, x);
  CHECK(builder.emit(Op::Sin, x) == inside);
  builder.endIf();
  CHECK(builder.emit(Op::Sin, x) != inside);
}
