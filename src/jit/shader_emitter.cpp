#include "jit/shader_emitter.h"

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <map>
#include <set>

#include "jit/arithmetic.h"
#include "jit/sampler.h"

namespace fragscope::jit {
namespace {

using ir::Instruction;
using ir::Op;

// Above this many instructions, recomputing derivative operands per lane costs more than quad merging saves.
constexpr size_t kMaxRecomputedInstructions = 48;

// A break gets an all-lanes-inactive branch out of its loop only if it skips more than this many instructions.
constexpr uint32_t kMinInstructionsForEarlyExit = 16;

uint32_t getWritableLength(const ir::Array& array) { return array.constants.empty() ? array.length : 0; }

bool isDerivative(Op op) { return op == Op::Ddx || op == Op::Ddy; }

// Returns how many leading operands of `instruction` need screen-space derivatives.
int countDifferentiatedOperands(const Instruction& instruction, const SamplerKeys& samplers) {
  if (isDerivative(instruction.op)) return 1;
  return instruction.op == Op::Sample && samplers[instruction.immediate].mipmapped ? 3 : 0;
}

// Returns, for each value, whether it is computed from constants and uniforms only.
std::vector<bool> findDrawInvariantValues(const ir::Function& function) {
  std::vector<bool> drawInvariant(function.code.size());
  for (size_t value = 0; value < drawInvariant.size(); ++value) {
    const Instruction& instruction = function.code[value];
    const ir::OpInfo& info = ir::getOpInfo(instruction.op);
    drawInvariant[value] = info.isPure && instruction.op != Op::Input && instruction.type != ir::Type::Texel &&
                           std::all_of(instruction.operands.begin(), instruction.operands.begin() + info.operandCount,
                                       [&](ir::Value operand) { return drawInvariant[operand]; });
  }
  return drawInvariant;
}

// Returns `value` without its draw-invariant addends, which have no derivative. CSE then gives the taps of a filter
// kernel one LOD computation.
ir::Value stripUniformOffsets(const ir::Function& function, const std::vector<bool>& drawInvariant, ir::Value value) {
  for (;;) {
    const Instruction& instruction = function.code[value];
    const bool isSum = instruction.op == Op::FAdd;
    if ((isSum || instruction.op == Op::FSub) && drawInvariant[instruction.operands[1]]) {
      value = instruction.operands[0];
    } else if (isSum && drawInvariant[instruction.operands[0]]) {
      value = instruction.operands[1];
    } else {
      return value;
    }
  }
}

class ShaderEmitter {
 public:
  explicit ShaderEmitter(const ShaderInvocation& invocation)
      : invocation_(invocation),
        function_(invocation.function),
        drawInvariant_(findDrawInvariantValues(function_)),
        values_(function_.code.size()),
        variables_(function_.variables.size()),
        lastLoad_(function_.variables.size()),
        liveMask_(-1) {
    bool usesDerivatives = false;
    for (size_t value = 0; value < function_.code.size(); ++value) {
      const Instruction& instruction = function_.code[value];
      usesDerivatives |= countDifferentiatedOperands(instruction, invocation.samplers) > 0;
      if (instruction.op == Op::Load) lastLoad_[instruction.immediate] = value;
    }
    requiredLaneMask_ = usesDerivatives && !invocation.mergesQuads ? -1 : invocation.activeLaneMask;
    for (const Variable<Int4>& variable : variables_) variable.set(0);
    if (const uint32_t bytes = getLocalArrayBytes(function_)) {
      emitForLoop(loadLocalArraysAddress(), loadLocalArraysAddress() + static_cast<int32_t>(bytes), 16,
                  [](Scalar address) { storeVector(address, 0, Int4(0)); });
    }
  }

  ShaderOutputs emit() {
    for (ir::Value value = 0; value < function_.code.size(); ++value) {
      if (function_.code[value].type == ir::Type::Void) {
        emitStatement(value);
      } else {
        values_[value] = emitValue(value);
      }
    }
    assert(scopes_.empty() && "the IR's control flow must be balanced");
    outputs_.liveMask = getLiveMask();
    if (const std::optional<NodeRef>& budgetExceeded = outputs_.slots[ir::slot::kLoopBudgetExceeded]) {
      beginIf(moveMask(Int4(*budgetExceeded) & invocation_.activeLaneMask));
      storeScalar(getWorkspace(), offsetof(Workspace, loopBudgetExceeded), 1);
      emitReturn(0);
      endScope();
    }
    return outputs_;
  }

 private:
  // An open If or Loop.
  struct Scope {
    // If: the execution masks of the current branch and of the else branch.
    Int4 branchMask;
    Int4 elseMask;
    // Loop: the lanes that have not exited.
    std::optional<Variable<Int4>> loopMask;
    Label exitLabel;
    Label headerLabel;
    ir::Value end = 0;
  };

  static Scalar loadLocalArraysAddress() { return loadScalar(getWorkspace(), offsetof(Workspace, localArrays)); }
  Int4 getOperand(const Instruction& instruction, int index) const {
    return Int4(values_[instruction.operands[index]]);
  }
  Int4 getLiveMask() const { return invocation_.program.hasDiscard ? liveMask_.get() : -1; }

  // Returns the mask of the lanes that execute the next instruction.
  Int4 getExecutionMask() const {
    if (scopes_.empty()) return -1;
    const auto loop =
        std::find_if(scopes_.rbegin(), scopes_.rend(), [](const Scope& scope) { return scope.loopMask.has_value(); });
    if (loop == scopes_.rend()) return scopes_.back().branchMask;
    return loop == scopes_.rbegin() ? loop->loopMask->get() : scopes_.back().branchMask & loop->loopMask->get();
  }

  NodeRef emitValue(ir::Value value) {
    const Instruction& instruction = function_.code[value];
    switch (instruction.op) {
      case Op::Load: return variables_[instruction.immediate].get();
      case Op::ArrayLoad:
        if (!function_.arrays[instruction.immediate].constants.empty()) return loadConstantElement(instruction);
        return isDrawInvariant(getOperand(instruction, 0))
                   ? loadMutableVector(extractLane(computeElementAddresses(instruction), 0))
                   : gatherMutable(computeElementAddresses(instruction));
      case Op::Ddx:
      case Op::Ddy: return emitDerivative(instruction);
      case Op::Sample:
      case Op::SampleLevel: texels_[value] = emitSample(instruction); return {};
      case Op::Channel: return texels_[instruction.operands[0]][instruction.immediate];
      default: return emitPureValue(value, QuadPosition::Current);
    }
  }

  // Emits a pure value. For a `position` other than Current, it must depend only on inputs and uniforms.
  NodeRef emitPureValue(ir::Value value, QuadPosition position) {
    const Instruction& instruction = function_.code[value];
    std::array<NodeRef, 4> operands{};
    for (int i = 0; i < ir::getOpInfo(instruction.op).operandCount; ++i)
      operands[i] = getValueAt(instruction.operands[i], position);
    const Scalar uniforms = loadScalar(getDrawInputs(), offsetof(DrawInputs, uniforms));
    const auto immediate = static_cast<int32_t>(instruction.immediate);
    NodeRef result;
    switch (instruction.op) {
      case Op::Const: return Int4(instruction.type == ir::Type::Bool ? -immediate : immediate);
      case Op::Uniform:
        assert(instruction.immediate < invocation_.program.uniformDwordCount && "uniform out of range");
        return loadSplat(uniforms, 4 * immediate);
      case Op::UniformAt: {
        assert(instruction.immediate < invocation_.program.uniformDwordCount && "uniform array out of range");
        // The index counts rows of 4 dwords, or 16 bytes (<< 4), and is clamped to the uniform block.
        const auto lastRow = static_cast<int32_t>(invocation_.program.uniformDwordCount - 1 - immediate) / 4;
        return gather(splat(uniforms) + (minUnsigned(Int4(operands[0]), lastRow) << 4), 4 * immediate);
      }
      case Op::Input:
        result = invocation_.emitInput(instruction.immediate, position);
        if (!isInterpolated(instruction.immediate)) return result;
        break;
      default: result = emitArithmetic(instruction.op, operands);
    }
    // Vertex shaders are not perturbed: per-instruction errors would break position invariance between passes.
    return invocation_.perturbed && isFragment() ? addArithmeticError(instruction.op, result, operands[0], value)
                                                 : result;
  }

  bool isFragment() const { return &function_ == &invocation_.program.fragment; }

  bool isInterpolated(uint32_t slot) const {
    return isFragment() && slot >= ir::slot::kFirstVarying &&
           invocation_.program.varyings[slot - ir::slot::kFirstVarying] == ir::Interpolation::Smooth;
  }

  // Returns `value` at `position` of the quad: by a lane broadcast, or, in a merged quad, by recomputing it.
  NodeRef getValueAt(ir::Value value, QuadPosition position) {
    if (position == QuadPosition::Current || drawInvariant_[value]) return values_[value];
    if (!invocation_.mergesQuads) {
      const auto lane = static_cast<uint8_t>(static_cast<int>(position) - static_cast<int>(QuadPosition::Origin));
      return shuffleI32x4(values_[value], values_[value], {lane, lane, lane, lane});
    }
    const auto [entry, isNew] = recomputed_.try_emplace({value, position});
    if (isNew) entry->second = emitPureValue(value, position);
    return entry->second;
  }

  Float4 emitDerivative(const Instruction& instruction) {
    recomputed_.clear();
    const ir::Value value = stripUniformOffsets(function_, drawInvariant_, instruction.operands[0]);
    const bool isDdx = instruction.op == Op::Ddx;
    if (!invocation_.fineDerivatives) {
      return Float4(getValueAt(value, isDdx ? QuadPosition::Right : QuadPosition::Above)) -
             Float4(getValueAt(value, QuadPosition::Origin));
    }
    const auto swizzle = [&](std::array<uint8_t, 4> order) {
      return Float4(shuffleI32x4(values_[value], values_[value], order));
    };
    return isDdx ? swizzle({1, 1, 3, 3}) - swizzle({0, 0, 2, 2}) : swizzle({2, 3, 2, 3}) - swizzle({0, 1, 0, 1});
  }

  Color emitSample(const Instruction& instruction) {
    const uint32_t slot = instruction.immediate;
    assert(slot < invocation_.program.textures.size() && "texture slot out of range");
    const TextureSampler sampler(slot, invocation_.program.textures[slot].dimension, invocation_.samplers[slot],
                                 invocation_.perturbed);
    const Coordinate coordinate{Float4(getOperand(instruction, 0)), Float4(getOperand(instruction, 1)),
                                Float4(getOperand(instruction, 2))};
    const Float4 level(getOperand(instruction, 3));
    if (instruction.op == Op::SampleLevel) return sampler.sampleLevel(coordinate, level);

    recomputed_.clear();
    Coordinate quad;
    Footprint footprint{.quad = invocation_.mergesQuads ? nullptr : &quad};
    for (int axis = 0; axis < countDifferentiatedOperands(instruction, invocation_.samplers); ++axis) {
      const ir::Value value = stripUniformOffsets(function_, drawInvariant_, instruction.operands[axis]);
      quad[axis] = Float4(values_[value]);
      footprint.origin[axis] = Float4(getValueAt(value, QuadPosition::Origin));
      footprint.right[axis] = Float4(getValueAt(value, QuadPosition::Right));
      footprint.above[axis] = Float4(getValueAt(value, QuadPosition::Above));
      if (invocation_.perturbed && footprint.quad) perturbFootprint(footprint, quad[axis], axis);
    }
    return sampler.sample(coordinate, footprint, level);
  }

  // The kernel embeds the address of the program's constant array. It runs only while that program is alive.
  Int4 loadConstantElement(const Instruction& instruction) const {
    const ir::Array& table = function_.arrays[instruction.immediate];
    assert(table.length > 0 && table.constants.size() == table.length && "the clamp needs the array's length");
    const Int4 index = minUnsigned(getOperand(instruction, 0), static_cast<int32_t>(table.length - 1));
    const Int4 bits(gather(index << 2, toAddress(table.constants.data())));
    return table.type == ir::Type::Bool ? Int4(0) - bits : bits;
  }

  // Clamps the index again, because inactive lanes execute with arbitrary indices. An element is one vector (<< 4).
  Int4 computeElementAddresses(const Instruction& instruction) const {
    assert(getWritableLength(function_.arrays[instruction.immediate]) > 0 &&
           "the array must be in Workspace::localArrays");
    int32_t first = 0;
    for (uint32_t array = 0; array < instruction.immediate; ++array)
      first += static_cast<int32_t>(getWritableLength(function_.arrays[array]));
    const auto last = static_cast<int32_t>(function_.arrays[instruction.immediate].length - 1);
    alignas(16) static constexpr std::array<int32_t, 4> kLaneOffsets{0, 4, 8, 12};
    return ((minUnsigned(getOperand(instruction, 0), last) + first) << 4) +
           (splat(loadLocalArraysAddress()) + loadVector(0, toAddress(kLaneOffsets.data())));
  }

  void emitStatement(ir::Value value) {
    const Instruction& instruction = function_.code[value];
    switch (instruction.op) {
      case Op::Output: outputs_.slots[instruction.immediate] = getOperand(instruction, 0); break;
      case Op::Store: emitStore(instruction); break;
      case Op::ArrayStore: emitArrayStore(instruction); break;
      case Op::If: {
        const Int4 outerMask = getExecutionMask();
        scopes_.push_back({outerMask & getOperand(instruction, 0), andNot(outerMask, getOperand(instruction, 0))});
        beginIf(moveMask(scopes_.back().branchMask & requiredLaneMask_));
        break;
      }
      case Op::Else:
        endScope();
        scopes_.back().branchMask = scopes_.back().elseMask;
        beginIf(moveMask(scopes_.back().branchMask & requiredLaneMask_));
        break;
      case Op::Loop: emitLoopBegin(value); break;
      case Op::BreakIf: emitBreakIf(value); break;
      case Op::EndLoop:
        emitBranchIf(moveMask(scopes_.back().loopMask->get()), scopes_.back().headerLabel);
        endScope();
        [[fallthrough]];
      case Op::EndIf:
        endScope();
        scopes_.pop_back();
        break;
      case Op::DiscardIf:
        liveMask_.set(andNot(getLiveMask(), getExecutionMask() & getOperand(instruction, 0)));
        if (scopes_.empty() && invocation_.allDiscardedLabel && !mayExceedLoopBudget_) {
          emitBranchIf(!moveMask(getLiveMask() & invocation_.activeLaneMask), *invocation_.allDiscardedLabel);
        }
        break;
      default: break;
    }
  }

  void emitStore(const Instruction& instruction) const {
    // A variable that is dead after the outermost loop needs no masked store: exited lanes never read it.
    const bool isDeadAfterLoop =
        scopes_.size() == 1 && scopes_[0].loopMask && lastLoad_[instruction.immediate] < scopes_[0].end;
    const Variable<Int4>& variable = variables_[instruction.immediate];
    variable.set(select(isDeadAfterLoop ? -1 : getExecutionMask(), getOperand(instruction, 0), variable.get()));
  }

  void emitArrayStore(const Instruction& instruction) const {
    const Int4 addresses = computeElementAddresses(instruction);
    if (isDrawInvariant(getOperand(instruction, 0))) {
      const Scalar address = extractLane(addresses, 0);
      storeVector(address, 0, select(getExecutionMask(), getOperand(instruction, 1), loadMutableVector(address)));
    } else {
      scatter(addresses, select(getExecutionMask(), getOperand(instruction, 1), gatherMutable(addresses)));
    }
  }

  void emitLoopBegin(ir::Value start) {
    Scope scope{.loopMask = Variable<Int4>(getExecutionMask() & requiredLaneMask_), .end = start};
    for (int depth = 1; depth > 0;) {
      const Op op = function_.code[++scope.end].op;
      depth += static_cast<int>(op == Op::Loop) - static_cast<int>(op == Op::EndLoop);
    }
    scope.exitLabel = beginBlock();
    scope.headerLabel = beginLoop();
    scopes_.push_back(scope);
    mayExceedLoopBudget_ = true;
  }

  void emitBreakIf(ir::Value value) const {
    const Int4 condition = getOperand(function_.code[value], 0);
    const Scope& loop =
        *std::find_if(scopes_.rbegin(), scopes_.rend(), [](const Scope& scope) { return scope.loopMask.has_value(); });
    const Int4 breakMask = &loop == &scopes_.back() ? condition : condition & scopes_.back().branchMask;
    const Int4 remainingMask = andNot(loop.loopMask->get(), breakMask);
    loop.loopMask->set(remainingMask);
    // Without the early exit, the rest of the iteration runs masked, and the back edge tests the mask.
    if (&loop == &scopes_.back() && loop.end - value > kMinInstructionsForEarlyExit)
      emitBranchIf(!moveMask(remainingMask), loop.exitLabel);
  }

  const ShaderInvocation& invocation_;
  const ir::Function& function_;
  std::vector<bool> drawInvariant_;
  std::vector<NodeRef> values_;
  std::map<ir::Value, Color> texels_;
  std::map<std::pair<ir::Value, QuadPosition>, NodeRef> recomputed_;
  std::vector<Variable<Int4>> variables_;
  std::vector<ir::Value> lastLoad_;
  std::vector<Scope> scopes_;
  Variable<Int4> liveMask_;
  // The active lanes, plus the helper lanes if the shader uses derivatives.
  Int4 requiredLaneMask_;
  // After a loop, the early exit on discard is disabled: it would skip the loop budget check.
  bool mayExceedLoopBudget_ = false;
  ShaderOutputs outputs_;
};

}  // namespace

ShaderOutputs emitShader(const ShaderInvocation& invocation) { return ShaderEmitter(invocation).emit(); }

bool canMergeQuads(const ir::Program& program, const SamplerKeys& samplers) {
  const ir::Function& function = program.fragment;
  const std::vector<bool> drawInvariant = findDrawInvariantValues(function);
  std::vector<ir::Value> worklist;
  for (const Instruction& instruction : function.code) {
    for (int i = 0; i < countDifferentiatedOperands(instruction, samplers); ++i) {
      worklist.push_back(stripUniformOffsets(function, drawInvariant, instruction.operands[i]));
    }
  }
  std::set<ir::Value> recomputed;
  while (!worklist.empty()) {
    const ir::Value value = worklist.back();
    worklist.pop_back();
    if (drawInvariant[value] || !recomputed.insert(value).second) continue;
    const Instruction& instruction = function.code[value];
    const ir::OpInfo& info = ir::getOpInfo(instruction.op);
    if (!info.isPure || isDerivative(instruction.op) || instruction.op == Op::Channel) return false;
    if (recomputed.size() > kMaxRecomputedInstructions) return false;
    worklist.insert(worklist.end(), instruction.operands.begin(), instruction.operands.begin() + info.operandCount);
  }
  return true;
}

uint32_t getLocalArrayBytes(const ir::Function& function) {
  uint32_t bytes = 0;
  for (const ir::Array& array : function.arrays) bytes += 16 * getWritableLength(array);
  return bytes;
}

}  // namespace fragscope::jit
