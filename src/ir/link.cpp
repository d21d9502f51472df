// Links the vertex and fragment stages, and assigns the final varying, uniform and texture slots.
#include <algorithm>
#include <cassert>

#include "ir/builder.h"
#include "ir/passes.h"
#include "ir/verifier.h"

namespace fragscope::ir {
namespace {

// Limits the depth of the loop nests that can be unrolled completely.
constexpr int kMaxOptimizerRuns = 6;

bool isVaryingAccess(const Instruction& instruction, Op op) {
  return instruction.op == op && instruction.immediate >= slot::kFirstVarying;
}

void checkLimit(uint64_t count, int limit, std::string_view quantity) {
  if (count > static_cast<uint64_t>(limit)) throw LimitExceeded{quantity, limit, count};
}

// Propagates constant varyings into the fragment function, and merges smooth varyings that hold the same value.
void propagateVaryings(Program& program) {
  std::vector<Value> writtenValues(program.varyings.size(), kNoValue);
  for (const Instruction& instruction : program.vertex.code) {
    if (isVaryingAccess(instruction, Op::Output))
      writtenValues[instruction.immediate - slot::kFirstVarying] = instruction.operands[0];
  }
  std::vector<uint32_t> firstSlot(program.vertex.code.size(), kNoValue);
  for (Instruction& instruction : program.fragment.code) {
    if (!isVaryingAccess(instruction, Op::Input)) continue;
    const uint32_t varying = instruction.immediate - slot::kFirstVarying;
    const Value value = writtenValues[varying];
    assert(value != kNoValue && "the vertex function writes every varying that is read");
    if (program.vertex.code[value].op == Op::Const) {
      instruction = program.vertex.code[value];
    } else if (program.varyings[varying] == Interpolation::Smooth) {
      if (firstSlot[value] == kNoValue) firstSlot[value] = instruction.immediate;
      instruction.immediate = firstSlot[value];
    }
  }
}

// Removes unread varyings and renumbers the rest, smooth before flat.
void packVaryings(Program& program, int maxVaryings) {
  std::vector<uint32_t> slots(program.varyings.size(), kNoValue);
  for (const Instruction& instruction : program.fragment.code) {
    if (isVaryingAccess(instruction, Op::Input)) slots[instruction.immediate - slot::kFirstVarying] = 0;
  }
  std::vector<Interpolation> liveVaryings;
  for (const Interpolation interpolation : {Interpolation::Smooth, Interpolation::Flat}) {
    for (size_t i = 0; i < slots.size(); ++i) {
      if (slots[i] == kNoValue || program.varyings[i] != interpolation) continue;
      slots[i] = slot::kFirstVarying + liveVaryings.size();
      liveVaryings.push_back(interpolation);
    }
  }
  checkLimit(liveVaryings.size(), maxVaryings, "varying components");
  program.varyings = std::move(liveVaryings);

  for (Instruction& instruction : program.fragment.code) {
    if (isVaryingAccess(instruction, Op::Input))
      instruction.immediate = slots[instruction.immediate - slot::kFirstVarying];
  }
  for (Instruction& instruction : program.vertex.code) {
    if (!isVaryingAccess(instruction, Op::Output)) continue;
    instruction.immediate = slots[instruction.immediate - slot::kFirstVarying];
    if (instruction.immediate == kNoValue) instruction = {Op::Const, Type::Float};
  }
  eliminateDeadCode(program.vertex);
}

// Returns pointers to the immediates of all `first` and `second` instructions in both stages.
std::vector<uint32_t*> findImmediates(Program& program, Op first, Op second) {
  std::vector<uint32_t*> immediates;
  for (Function* function : {&program.vertex, &program.fragment}) {
    for (Instruction& instruction : function->code) {
      if (instruction.op == first || instruction.op == second) immediates.push_back(&instruction.immediate);
    }
  }
  return immediates;
}

// Removes unread uniforms and packs the rest in order of first use. No vector straddles a 4-dword boundary.
void packUniforms(Program& program, int maxUniformDwords) {
  assert(std::ranges::is_sorted(program.uniforms, {}, &Uniform::offset) && "the binary search needs sorted uniforms");
  std::vector<Uniform> liveUniforms;
  std::vector<uint32_t> offsets(program.uniforms.size(), kNoValue);
  uint32_t dwordCount = 0;
  for (uint32_t* dwordOffset : findImmediates(program, Op::Uniform, Op::UniformAt)) {
    const auto uniform = std::ranges::upper_bound(program.uniforms, *dwordOffset, {}, &Uniform::offset) - 1;
    assert(uniform->offset % 4 == 0 && "unpacked uniforms are aligned to 4 dwords");
    uint32_t& offset = offsets[uniform - program.uniforms.begin()];
    if (offset == kNoValue) {
      const uint32_t rowCount = uniform->rowCount * uniform->elementCount;
      if (rowCount > 1 || dwordCount % 4 + uniform->columnCount > 4) dwordCount = (dwordCount + 3) & ~3U;
      offset = dwordCount;
      dwordCount += rowCount > 1 ? 4 * rowCount : uniform->columnCount;
      liveUniforms.push_back(*uniform);
      liveUniforms.back().offset = offset;
    }
    *dwordOffset += offset - uniform->offset;
  }
  checkLimit(dwordCount, maxUniformDwords, "uniform components");
  program.uniforms = std::move(liveUniforms);
  program.uniformDwordCount = (dwordCount + 3) & ~3U;
}

// Removes unsampled textures and renumbers the rest in order of first use.
void packTextures(Program& program, int maxTextureSlots) {
  std::vector<TextureSlot> liveTextures;
  std::vector<uint32_t> slots(program.textures.size(), kNoValue);
  for (uint32_t* texture : findImmediates(program, Op::Sample, Op::SampleLevel)) {
    if (slots[*texture] == kNoValue) {
      slots[*texture] = liveTextures.size();
      liveTextures.push_back(program.textures[*texture]);
    }
    *texture = slots[*texture];
  }
  checkLimit(liveTextures.size(), maxTextureSlots, "textures");
  program.textures = std::move(liveTextures);
}

void checkFunctionSize(const Function& function) {
  checkLimit(function.code.size(), kMaxInstructions, "instructions");
  uint64_t dwordCount = 0;
  for (const Array& array : function.arrays) dwordCount += array.length;
  checkLimit(dwordCount, kMaxArrayDwords, "array components");
}

// `function` is one of the stages of `program`.
void optimizeStage(const Program& program, Function& function) {
  extractConstantArrays(function);
  verifyAfterPass(program, "extractConstantArrays");
  bool mayImprove = true;
  for (int run = 0; run < kMaxOptimizerRuns && mayImprove; ++run) {
    mayImprove = optimize(function);
    verifyAfterPass(program, "optimize");
  }
}

}  // namespace

void link(Program& program, const PlatformLimits& limits) {
  assert(isWithinEngineCapacity(limits) && "the back ends size their arrays by the engine's capacity");
  verifyAfterPass(program, "the front end");
  optimizeStage(program, program.vertex);
  propagateVaryings(program);
  verifyAfterPass(program, "propagateVaryings");
  optimizeStage(program, program.fragment);
  packVaryings(program, limits.maxVaryings);
  verifyAfterPass(program, "packVaryings");
  packUniforms(program, limits.maxUniformDwords);
  verifyAfterPass(program, "packUniforms");
  packTextures(program, limits.maxTextureSlots);
  verifyAfterPass(program, "packTextures");
  for (Function* function : {&program.vertex, &program.fragment}) {
    insertLoopBudget(*function);
    verifyAfterPass(program, "insertLoopBudget");
    checkFunctionSize(*function);
  }
  program.hasDiscard = std::ranges::contains(program.fragment.code, Op::DiscardIf, &Instruction::op);
}

}  // namespace fragscope::ir
