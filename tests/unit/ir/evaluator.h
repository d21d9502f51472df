// A reference interpreter for the IR, used as the oracle for the passes and back ends. It runs one vertex or fragment
// at a time and shares no arithmetic with them. Every derivative evaluates to 0.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <map>
#include <stdexcept>

#include "ir/ir.h"

namespace fragscope::ir::testing {

inline uint32_t toBits(float value) { return std::bit_cast<uint32_t>(value); }
inline float toFloat(uint32_t bits) { return std::bit_cast<float>(bits); }

struct Invocation {
  // Maps input slots to their bits. A missing input is 0.
  std::map<uint32_t, uint32_t> inputs;
  std::vector<float> uniforms;
  // Returns the texel for a sample instruction and its four operands. If unset, the texel is the operands.
  std::function<std::array<float, 4>(const Instruction&, std::array<float, 4>)> sample;

  std::map<uint32_t, uint32_t> outputs;
  bool discarded = false;
};

// Evaluates an arithmetic, comparison or conversion `op` on operand bits. Throws on an invalid divisor or shift count.
inline uint32_t evaluatePure(Op op, uint32_t a, uint32_t b, uint32_t c) {
  const float x = toFloat(a);
  const float y = toFloat(b);
  const auto i = static_cast<int32_t>(a);
  const auto j = static_cast<int32_t>(b);
  if ((op == Op::UDiv && b == 0) || (op >= Op::Shl && op <= Op::UShr && b > 31))
    throw std::logic_error("unsafe operand");
  switch (op) {
    case Op::Select: return a != 0 ? b : c;
    case Op::FAdd: return toBits(x + y);
    case Op::FSub: return toBits(x - y);
    case Op::FMul: return toBits(x * y);
    case Op::FDiv: return toBits(x / y);
    case Op::FMin: return y < x ? b : a;
    case Op::FMax: return x < y ? b : a;
    case Op::FNeg: return a ^ 0x80000000;
    case Op::FAbs: return a & 0x7FFFFFFF;
    case Op::Floor: return toBits(std::floor(x));
    case Op::Ceil: return toBits(std::ceil(x));
    case Op::Trunc: return toBits(std::trunc(x));
    case Op::Round: return toBits(std::rint(x));
    case Op::Sqrt: return toBits(std::sqrt(x));
    case Op::Rsqrt: return toBits(1 / std::sqrt(x));
    case Op::Exp2: return toBits(std::exp2(x));
    case Op::Log2: return toBits(std::log2(x));
    case Op::Sin: return toBits(std::sin(x));
    case Op::Cos: return toBits(std::cos(x));
    case Op::Ddx:
    case Op::Ddy: return 0;
    case Op::FLess: return x < y;
    case Op::FLessEqual: return x <= y;
    case Op::FEqual: return x == y;
    case Op::FNotEqual: return x != y;
    case Op::IAdd: return a + b;
    case Op::ISub: return a - b;
    case Op::IMul: return a * b;
    case Op::UDiv: return a / b;
    case Op::IAnd: return a & b;
    case Op::IOr: return a | b;
    case Op::IXor: return a ^ b;
    case Op::Shl: return a << b;
    case Op::SShr: return i >> b;
    case Op::UShr: return a >> b;
    case Op::SMin: return i < j ? a : b;
    case Op::SMax: return i < j ? b : a;
    case Op::SLess: return i < j;
    case Op::ULess: return a < b;
    case Op::IEqual: return a == b;
    case Op::And: return a != 0 && b != 0;
    case Op::Or: return a != 0 || b != 0;
    case Op::Xor: return a != b;
    case Op::Not: return a == 0;
    case Op::SToFloat: return toBits(static_cast<float>(i));
    case Op::UToFloat: return toBits(static_cast<float>(a));
    case Op::FloatToS: return x >= 0x1p31F ? INT32_MAX : x > -0x1p31F ? static_cast<int32_t>(x) : x < 0 ? INT32_MIN : 0;
    case Op::FloatToU: return x >= 0x1p32F ? UINT32_MAX : x > 0 ? static_cast<uint32_t>(x) : 0;
    case Op::FloatBits:
    case Op::BitsToFloat: return a;
    default: throw std::logic_error("not a pure operation");
  }
}

// Returns the index of the Else or EndIf that ends the branch containing `index`, or of the enclosing loop's EndLoop.
inline size_t findBlockEnd(const Function& function, size_t index, Op opener, Op closer) {
  for (int depth = 0;;) {
    const Op op = function.code[++index].op;
    if (depth == 0 && (op == closer || (op == Op::Else && opener == Op::If))) return index;
    depth += static_cast<int>(op == opener) - static_cast<int>(op == closer);
  }
}

// Runs `function` and sets the outputs of `invocation`. Throws on an out-of-range index or a division by zero.
inline void evaluate(const Function& function, Invocation& invocation) {
  std::vector<std::array<uint32_t, 4>> values(function.code.size());
  std::vector<uint32_t> variables(function.variables.size());
  std::vector<std::vector<uint32_t>> arrays;
  for (const Array& array : function.arrays) arrays.emplace_back(array.constants).resize(array.length);
  std::vector<size_t> loops;

  for (size_t index = 0; index < function.code.size(); ++index) {
    const Instruction& instruction = function.code[index];
    const uint32_t immediate = instruction.immediate;
    const auto getOperandBits = [&](int k) {
      return k < getOpInfo(instruction.op).operandCount ? values[instruction.operands[k]][0] : 0;
    };
    const uint32_t a = getOperandBits(0);
    uint32_t& result = values[index][0];
    switch (instruction.op) {
      case Op::Const: result = immediate; break;
      case Op::Input: result = invocation.inputs[immediate]; break;
      case Op::Uniform:
      case Op::UniformAt: result = toBits(invocation.uniforms.at(immediate + 4 * a)); break;
      case Op::Output: invocation.outputs[immediate] = a; break;
      case Op::Load: result = variables[immediate]; break;
      case Op::Store: variables[immediate] = a; break;
      case Op::ArrayLoad: result = arrays[immediate].at(a); break;
      case Op::ArrayStore: arrays[immediate].at(a) = getOperandBits(1); break;
      case Op::If:
      case Op::Else:
        if (a == 0) index = findBlockEnd(function, index, Op::If, Op::EndIf);
        break;
      case Op::EndIf: break;
      case Op::Loop: loops.push_back(index); break;
      case Op::EndLoop: index = loops.back(); break;
      case Op::BreakIf:
        if (a == 0) break;
        index = findBlockEnd(function, index, Op::Loop, Op::EndLoop);
        loops.pop_back();
        break;
      case Op::DiscardIf: invocation.discarded |= a != 0; break;
      case Op::Sample:
      case Op::SampleLevel: {
        const std::array operands{toFloat(a), toFloat(getOperandBits(1)), toFloat(getOperandBits(2)),
                                  toFloat(getOperandBits(3))};
        std::ranges::transform(invocation.sample ? invocation.sample(instruction, operands) : operands,
                               values[index].begin(), toBits);
        break;
      }
      case Op::Channel: result = values[instruction.operands[0]][immediate]; break;
      default: result = evaluatePure(instruction.op, a, getOperandBits(1), getOperandBits(2));
    }
  }
}

}  // namespace fragscope::ir::testing
