#include "ir/printer.h"

#include <bit>

#include "core/text.h"
#include "ir/operations.h"

namespace fragscope::ir {
namespace {

bool hasImmediate(Op op) { return op <= Op::ArrayStore || op >= Op::Sample; }

std::string formatConstant(const Instruction& constant) {
  if (constant.type == Type::Bool) return constant.immediate != 0 ? "true" : "false";
  if (constant.type == Type::Int) return std::to_string(static_cast<int32_t>(constant.immediate));
  return formatNumber(std::bit_cast<float>(constant.immediate));
}

}  // namespace

std::string printFunction(const Function& function) {
  std::string text;
  std::vector<std::string> names;
  size_t depth = 0;
  size_t valueCount = 0;
  for (const Instruction& instruction : function.code) {
    const Op op = instruction.op;
    if (op == Op::Const) {
      names.push_back(formatConstant(instruction));
      continue;
    }
    names.push_back(instruction.type == Type::Void ? "" : "%" + std::to_string(valueCount++));
    if (op == Op::Else || op == Op::EndIf || op == Op::EndLoop) --depth;
    text.append(2 * depth, ' ');
    if (instruction.type != Type::Void) text += names.back() + " = ";
    text += getOpInfo(op).name;
    if (hasImmediate(op)) text += "[" + std::to_string(instruction.immediate) + "]";
    for (const Value operand : getOperands(instruction)) text += " " + names[operand];
    text += '\n';
    if (op == Op::If || op == Op::Else || op == Op::Loop) ++depth;
  }
  return text;
}

}  // namespace fragscope::ir
