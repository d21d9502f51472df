#include "inspect/program_perturbations.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <limits>
#include <span>

#include "inspect/hashing.h"

namespace fragscope::inspect {
namespace {

using ir::Instruction;
using ir::Op;
using ir::Type;
using ir::Value;

// GLSL ES sets no bound on sin and cos. SwiftShader's measured error is 2^-12.4 within one period.
constexpr float kSineError = 0x1p-11F;
// An error of ±kSineError times the gain spans a full unit when 2 × gain × kSineError >= 1: a gain of 1024 or more.
constexpr float kMinHashGain = 0.5F / kSineError;
constexpr float kLargestFloatBelowOne = 1 - 0x1p-24F;

// Copies a program, rewriting the instructions of one shader stage.
class ProgramRewriter {
 public:
  // `constants` become the IR values 0, 1, ...
  ProgramRewriter(const ir::Program& program, ir::Function ir::Program::* stage, std::initializer_list<float> constants)
      : source_((program.*stage).code), copy_(std::make_shared<ir::Program>(program)), code_(((*copy_).*stage).code) {
    copy_->id = allocateResourceId();
    code_.clear();
    for (const float constant : constants) append({Op::Const, Type::Float, std::bit_cast<uint32_t>(constant)});
  }

  Value append(const Instruction& instruction) {
    code_.push_back(instruction);
    return code_.size() - 1;
  }
  const Instruction& getInstruction(Value value) const { return code_[value]; }

  // Calls emit(original value, instruction with remapped operands) for each instruction. `emit` appends the
  // replacement and returns its value.
  template <typename Emit>
  std::shared_ptr<const ir::Program> rewrite(Emit emit) {
    std::vector<Value> renumbered;
    for (Instruction instruction : source_) {
      for (int i = 0; i < ir::getOpInfo(instruction.op).operandCount; ++i) {
        assert(instruction.operands[i] < renumbered.size() && "an operand is defined before its use");
        instruction.operands[i] = renumbered[instruction.operands[i]];
      }
      renumbered.push_back(emit(renumbered.size(), instruction));
    }
    return copy_;
  }

 private:
  const std::vector<Instruction>& source_;
  std::shared_ptr<ir::Program> copy_;
  std::vector<Instruction>& code_;
};

bool isSine(const Instruction& instruction) { return instruction.op == Op::Sin || instruction.op == Op::Cos; }

// Returns 0 or 1. Seeds 2n and 2n + 1 select opposite extremes; seeds 0 and 1 select the same one at every `site`.
Value selectExtreme(Value site, uint32_t seed) { return (seed + (seed < 2 ? 0 : hashCombine(site, seed / 2))) % 2; }

// Returns the factor by which `value` amplifies a sine's error, following only additions and constant multiplications.
float estimateSineGain(const std::vector<Instruction>& code, Value value, int remainingDepth = 4) {
  const Instruction& instruction = code[value];
  if (isSine(instruction)) return 1;
  if (remainingDepth == 0 || (instruction.op != Op::FMul && instruction.op != Op::FAdd)) return 0;
  float gain = 0;
  for (const int operandIndex : {0, 1}) {
    const Instruction& other = code[instruction.operands[1 - operandIndex]];
    const float factor = other.op == Op::Const ? std::abs(std::bit_cast<float>(other.immediate)) : 0;
    gain = std::max(gain, estimateSineGain(code, instruction.operands[operandIndex], remainingDepth - 1) *
                              (instruction.op == Op::FAdd ? 1 : factor));
  }
  return gain;
}

// Matches frac(x), which is lowered to x - floor(x), where x is a sine with at least kMinHashGain.
bool isSineHash(const std::vector<Instruction>& code, Value value) {
  const Instruction& instruction = code[value];
  if (instruction.op != Op::FSub) return false;
  const Instruction& subtrahend = code[instruction.operands[1]];
  return subtrahend.op == Op::Floor && subtrahend.operands[0] == instruction.operands[0] &&
         estimateSineGain(code, instruction.operands[0]) >= kMinHashGain;
}

}  // namespace

bool hasSineHash(const ir::Program& program) {
  for (Value value = 0; value < program.fragment.code.size(); ++value) {
    if (isSineHash(program.fragment.code, value)) return true;
  }
  return false;
}

std::shared_ptr<const ir::Program> forceSineHashExtremes(const ir::Program& program, uint32_t seed) {
  ProgramRewriter rewriter(program, &ir::Program::fragment, {0, kLargestFloatBelowOne});
  return rewriter.rewrite([&](Value original, const Instruction& instruction) {
    return isSineHash(program.fragment.code, original) ? selectExtreme(original, seed) : rewriter.append(instruction);
  });
}

bool hasVertexSine(const ir::Program& program) { return std::ranges::any_of(program.vertex.code, isSine); }

std::shared_ptr<const ir::Program> perturbVertexSines(const ir::Program& program, uint32_t seed) {
  ProgramRewriter rewriter(program, &ir::Program::vertex, {-kSineError, kSineError});
  // Keyed by ordinal rather than by IR value, so that all passes of an object get the same displacement.
  Value sineCount = 0;
  return rewriter.rewrite([&](Value, const Instruction& instruction) {
    const Value result = rewriter.append(instruction);
    return isSine(instruction) ? rewriter.append({Op::FAdd, Type::Float, 0, {result, selectExtreme(sineCount++, seed)}})
                               : result;
  });
}

std::shared_ptr<const ir::Program> replaceUndefinedColors(const ir::Program& program, float value) {
  constexpr Value kReplacement = 0;
  constexpr Value kNan = 1;
  ProgramRewriter rewriter(program, &ir::Program::fragment, {value, std::numeric_limits<float>::quiet_NaN()});
  const auto selectUnlessNan = [&](Value tested, Value result, Value fallback) {
    const Value isNumber = rewriter.append({Op::FEqual, Type::Bool, 0, {tested, tested}});
    return rewriter.append({Op::Select, Type::Float, 0, {isNumber, result, fallback}});
  };
  // Propagates NaN to the color output through min, max and texture sampling, which would otherwise absorb it.
  return rewriter.rewrite([&](Value, Instruction instruction) {
    auto& operands = instruction.operands;
    if (instruction.op == Op::Output && instruction.immediate < ir::slot::kDepth) {
      operands[0] = selectUnlessNan(operands[0], operands[0], kReplacement);
    }
    Value result = rewriter.append(instruction);
    if (instruction.op == Op::FMin || instruction.op == Op::FMax) {
      for (const Value operand : {operands[0], operands[1]}) result = selectUnlessNan(operand, result, kNan);
    } else if (instruction.op == Op::Channel) {
      const auto coordinates = rewriter.getInstruction(operands[0]).operands;
      for (const Value coordinate : std::span(coordinates).first(3)) {
        // x - x is NaN exactly when x is infinite or NaN.
        result = selectUnlessNan(rewriter.append({Op::FSub, Type::Float, 0, {coordinate, coordinate}}), result, kNan);
      }
    }
    return result;
  });
}

std::shared_ptr<const ir::Program> snapVerticesBeforeClipping(const ir::Program& program,
                                                              std::array<float, 2> gridScale) {
  ProgramRewriter rewriter(program, &ir::Program::vertex, {gridScale[0], gridScale[1], 0});
  constexpr Value kZero = 2;
  std::array<Value, 4> position{kZero, kZero, kZero, kZero};
  auto copy = rewriter.rewrite([&](Value, const Instruction& instruction) {
    if (instruction.op != Op::Output || instruction.immediate >= position.size()) return rewriter.append(instruction);
    return position[instruction.immediate] = instruction.operands[0];
  });
  const auto emitFloatOp = [&](Op op, Value a, Value b = 0) { return rewriter.append({op, Type::Float, 0, {a, b}}); };
  // x = round(x / w × gridScale) / gridScale × w. `axis` is also the IR value of the constant gridScale[axis].
  for (const Value axis : {0, 1}) {
    const Value snapped =
        emitFloatOp(Op::Round, emitFloatOp(Op::FMul, emitFloatOp(Op::FDiv, position[axis], position[3]), axis));
    position[axis] = emitFloatOp(Op::FMul, emitFloatOp(Op::FDiv, snapped, axis), position[3]);
  }
  for (uint32_t axis = 0; axis < position.size(); ++axis) {
    rewriter.append({Op::Output, Type::Void, ir::slot::kPosition + axis, {position[axis]}});
  }
  return copy;
}

}  // namespace fragscope::inspect
