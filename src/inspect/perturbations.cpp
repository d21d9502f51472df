#include "inspect/perturbations.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "inspect/hashing.h"
#include "inspect/program_perturbations.h"
#include "inspect/tracing.h"

namespace fragscope::inspect {
namespace {

// In steps of the 24-bit depth buffer. A float in [0.5, 1) has an ulp of 2^-24, which is one step, and the perspective
// divide and the viewport transform each round once.
constexpr int kDepthRoundingSteps = 2;
// Adds a few ulps each for the matrix product and the plane equation. GLES requires only 1 part in 10^5: 168 steps.
constexpr int kDepthArithmeticSteps = 8;
// In units of 1/255; covers llvmpipe's measured trilinear error of 1.26. Runs that also bias rounding by one step use
// a filter error of 1 instead, so that the two together never move an unmodified texel by 3.
constexpr float kIsolatedFilterErrorSteps = 1.5F;
// Just under half a sample, so that alpha 0 still covers no sample and alpha 1 covers all.
constexpr float kAlphaToMaskBiasSamples = 0.499F;
// One step of a 16-bit coordinate on a 1024-texel texture: 2^10 / 2^16.
constexpr float kCoordinateErrorTexels = 1.0F / 64;
// GLES accepts any scale factor from max(mu, mv) to mu + mv, where mu and mv are the largest absolute derivatives of u
// and v. For the exact factor ρ, max(mu, mv) >= ρ / √2 and mu + mv <= 2ρ, so log2 of the ratio is in [-0.5, 1].
constexpr auto kMipBiases = std::to_array({-0.5F, 0.25F, -0.25F, 0.5F, 1.0F});
constexpr auto kDiagonals = std::to_array<std::array<float, 2>>({{1, 1}, {-1, -1}, {1, -1}, {-1, 1}});
// Offset's slope may be the gradient's length or its larger component, which differ by at most √2, and its unit
// may be one or two depth steps.
constexpr auto kOffsetScales =
    std::to_array<std::array<float, 2>>({{std::numbers::sqrt2_v<float>, 2}, {1 / std::numbers::sqrt2_v<float>, 0.5F}});
constexpr uint32_t kMixturesPerRound = 8;
// Later rounds target residual shader noise, so they omit Coverage and DepthTie.
constexpr uint32_t kAllCausesRoundCount = 6;
constexpr uint32_t kSineHashSeedCount = 12;
constexpr uint32_t kSampleMaskSeedCount = 32;
constexpr uint32_t kVertexSineSeedCount = 6;

// Returns a hash that is equal for programs that compute the position by the same operations on the same inputs.
uint32_t hashPositionComputation(const ir::Program& program) {
  const auto hashUniform = [&](uint32_t dwordOffset) {
    const ir::Uniform* owner = nullptr;
    for (const ir::Uniform& uniform : program.uniforms) {
      if (uniform.offset <= dwordOffset && (!owner || uniform.offset > owner->offset)) owner = &uniform;
    }
    return owner ? hashCombine(std::hash<std::string>{}(owner->name), dwordOffset - owner->offset) : dwordOffset;
  };
  std::vector<uint32_t> hashes;
  uint32_t positionHash = 0;
  for (const ir::Instruction& instruction : program.vertex.code) {
    const bool readsUniform = instruction.op == ir::Op::Uniform || instruction.op == ir::Op::UniformAt;
    uint32_t valueHash = hashCombine(static_cast<uint32_t>(instruction.op),
                                     readsUniform ? hashUniform(instruction.immediate) : instruction.immediate);
    // Operand hashes are summed, because compilers may commute operands.
    uint32_t operandHash = 0;
    for (int i = 0; i < ir::getOpInfo(instruction.op).operandCount; ++i) operandHash += hashes[instruction.operands[i]];
    valueHash = hashCombine(valueHash, operandHash);
    if (instruction.op == ir::Op::Output && instruction.immediate < ir::slot::kPosition + 4) positionHash += valueHash;
    hashes.push_back(valueHash);
  }
  return positionHash;
}

struct FrameFeatures {
  bool samplesTextures = false;
  bool hasMipmaps = false;
  bool testsDepth = false;
  bool hasOffset = false;
  bool usesAlphaToMask = false;
};

FrameFeatures detectFeatures(const frame::Frame& frame) {
  FrameFeatures features;
  for (const frame::Command& command : frame.commands) {
    const auto* draw = std::get_if<frame::Draw>(&command);
    if (!draw) continue;
    features.samplesTextures |= !draw->textures.empty();
    for (const frame::TextureBinding& binding : draw->textures) {
      features.hasMipmaps |= binding.texture && binding.texture->levels.size() > 1;
    }
    features.testsDepth |= draw->target.depth != frame::kNoSurface;
    features.usesAlphaToMask |= draw->state.alphaToMask;
    features.hasOffset |= hasOffset(draw->state);
  }
  return features;
}

float getSubpixelStep(const raster::RasterizationRules& rules) { return std::ldexp(1.0F, -rules.subpixelBits); }

std::array<float, 2> scaleVector(const std::array<float, 2>& direction, float length) {
  return {direction[0] * length, direction[1] * length};
}

// Adds `perturbation` twice: with every rounding that its cause allows biased down, then biased up.
void addBothRoundingDirections(PerturbationSeries& series, Perturbation perturbation) {
  for (const int sign : {-1, 1}) {
    perturbation.errors.roundingBias = static_cast<float>(sign);
    perturbation.errors.filterBias = perturbation.cause >= Cause::TextureFiltering ? static_cast<float>(sign) : 0;
    perturbation.errors.depthBias =
        sign * (perturbation.cause >= Cause::ShaderPrecision ? kDepthArithmeticSteps : kDepthRoundingSteps);
    series.push_back(perturbation);
  }
}

}  // namespace

PerturbationSeries makeSinglePerturbations(const frame::Frame& frame, const raster::RasterizationRules& driverRules) {
  const FrameFeatures features = detectFeatures(frame);
  PerturbationSeries series;
  const auto add = [&](Cause cause, auto configure) {
    Perturbation perturbation{cause, driverRules};
    configure(perturbation);
    addBothRoundingDirections(series, perturbation);
  };
  add(Cause::Rounding, [](auto&) {});
  if (features.samplesTextures) {
    for (const float sign : {-1.0F, 1.0F}) {
      series.emplace_back(Cause::TextureFiltering, driverRules).errors.filterBias = sign * kIsolatedFilterErrorSteps;
    }
    add(Cause::TextureFiltering, [](auto&) {});
    for (const auto& diagonal : kDiagonals) {
      add(Cause::TextureFiltering,
          [&](auto& perturbed) { perturbed.errors.texelShift = scaleVector(diagonal, kCoordinateErrorTexels); });
    }
  }
  if (features.hasMipmaps) {
    for (const float bias : kMipBiases)
      add(Cause::TextureFiltering, [&](auto& perturbed) { perturbed.errors.mipBias = bias; });
    for (const uint32_t corner : {1, 2, 3})
      add(Cause::TextureFiltering, [&](auto& perturbed) { perturbed.rules.lodReferenceLane = corner; });
  }
  for (const float sign : {-1.0F, 1.0F}) {
    add(Cause::ShaderPrecision, [&](auto& perturbed) { perturbed.errors.arithmeticError = sign; });
  }
  for (const auto& diagonal : kDiagonals) {
    add(Cause::ShaderPrecision, [&](auto& perturbed) {
      perturbed.errors.interpolationShift = scaleVector(diagonal, getSubpixelStep(driverRules));
    });
  }
  if (features.hasOffset) {
    for (const auto& scale : kOffsetScales)
      add(Cause::ShaderPrecision, [&](auto& perturbed) { perturbed.offsetScale = scale; });
  }
  for (const float sign : {-1.0F, 1.0F})
    add(Cause::Coverage, [&](auto& perturbed) {
      perturbed.errors.edgeDilation = sign;
      perturbed.errors.alphaToCoverageBias = sign * kAlphaToMaskBiasSamples;
    });
  // A vertex that snaps the other way moves both the edge and the interpolated values.
  for (const auto& diagonal : kDiagonals) {
    add(Cause::Coverage, [&](auto& perturbed) {
      perturbed.errors.edgeDilation = 1;
      perturbed.errors.interpolationShift = scaleVector(diagonal, getSubpixelStep(driverRules));
    });
  }
  if (features.testsDepth) {
    for (uint32_t seed = 2; seed < 6; ++seed)
      add(Cause::DepthTie, [&](auto& perturbed) { perturbed.depthTieSeed = seed; });
  }
  return series;
}

PerturbationSeries makeEarlySnappingPerturbations(const frame::Frame& frame,
                                                  const raster::RasterizationRules& driverRules) {
  Perturbation perturbation{Cause::ShaderPrecision, driverRules};
  perturbation.rules.interpolatesUnsnapped = true;
  for (const frame::Command& command : frame.commands) {
    const auto* draw = std::get_if<frame::Draw>(&command);
    if (!draw || perturbation.programOverrides.contains(draw->program.get())) continue;
    const std::array size{static_cast<float>(draw->viewport.width), static_cast<float>(draw->viewport.height)};
    perturbation.programOverrides[draw->program.get()] =
        snapVerticesBeforeClipping(*draw->program, scaleVector(size, 0.5F / getSubpixelStep(driverRules)));
  }
  PerturbationSeries series;
  for (const float bias : {0.0F, kMipBiases.front(), kMipBiases.back()}) {
    for (const auto& diagonal : kDiagonals) {
      perturbation.errors.mipBias = bias;
      perturbation.errors.interpolationShift = scaleVector(diagonal, getSubpixelStep(driverRules));
      addBothRoundingDirections(series, perturbation);
    }
  }
  return series;
}

PerturbationSeries makeSampleMaskPerturbations(const frame::Frame& frame,
                                               const raster::RasterizationRules& driverRules) {
  PerturbationSeries series;
  if (!detectFeatures(frame).usesAlphaToMask) return series;
  for (uint32_t seed = 0; seed < kSampleMaskSeedCount; ++seed) {
    Perturbation perturbed{Cause::Coverage, driverRules};
    perturbed.errors.alphaToCoverageBias = kAlphaToMaskBiasSamples;
    perturbed.rules.alphaToCoverageRotation = seed % 4;
    perturbed.errors.arithmeticSeed = hashCombine(2, seed);
    perturbed.errors.mipBias = kMipBiases[seed % kMipBiases.size()];
    addBothRoundingDirections(series, perturbed);
  }
  return series;
}

PerturbationSeries makeUndefinedValuePerturbations(const frame::Frame& frame,
                                                   const raster::RasterizationRules& driverRules) {
  std::set<const ir::Program*> programs;
  for (const frame::Command& command : frame.commands) {
    if (const auto* draw = std::get_if<frame::Draw>(&command)) programs.insert(draw->program.get());
  }
  PerturbationSeries series;
  const auto add = [&](auto transformProgram) {
    Perturbation perturbed{Cause::ShaderPrecision, driverRules};
    for (const ir::Program* program : programs) perturbed.programOverrides[program] = transformProgram(*program);
    addBothRoundingDirections(series, perturbed);
  };
  for (const float value : {0.0F, 1.0F})
    add([&](const ir::Program& program) { return replaceUndefinedColors(program, value); });
  const auto hasProgram = [&](auto predicate) {
    return std::ranges::any_of(programs, [&](const ir::Program* program) { return predicate(*program); });
  };
  for (uint32_t seed = 0; seed < kVertexSineSeedCount && hasProgram(hasVertexSine); ++seed) {
    add([&](const ir::Program& program) { return perturbVertexSines(program, seed); });
  }
  std::erase_if(programs, [](const ir::Program* program) { return !hasSineHash(*program); });
  for (uint32_t seed = 0; seed < kSineHashSeedCount && !programs.empty(); ++seed) {
    add([&](const ir::Program& program) { return forceSineHashExtremes(program, seed); });
  }
  return series;
}

PerturbationSeries makeMixedPerturbations(const frame::Frame& frame, const raster::RasterizationRules& driverRules,
                                          uint32_t round) {
  const FrameFeatures features = detectFeatures(frame);
  PerturbationSeries series;
  for (const Cause cause : {Cause::TextureFiltering, Cause::ShaderPrecision, Cause::Coverage, Cause::DepthTie}) {
    if ((cause == Cause::TextureFiltering && !features.samplesTextures) ||
        (cause == Cause::DepthTie && !features.testsDepth)) {
      continue;
    }
    if (cause >= Cause::Coverage && round >= kAllCausesRoundCount) break;
    // All causes use the same mixtures, so a pixel that only a later cause brackets requires that cause's tolerance.
    for (uint32_t mixture = round * kMixturesPerRound; mixture < (round + 1) * kMixturesPerRound; ++mixture) {
      uint32_t randomState = hashCombine(1, mixture);
      // Uniform in [-2, 2), clamped to [-1, 1]: half of the values are at an extreme.
      const auto nextRandom = [&] {
        randomState = hashCombine(randomState, 0);
        return std::clamp(static_cast<float>(randomState >> 8) * 0x1p-22F - 2, -1.0F, 1.0F);
      };
      Perturbation perturbed{cause, driverRules};
      perturbed.errors.texelShift = scaleVector({nextRandom(), nextRandom()}, kCoordinateErrorTexels);
      perturbed.errors.mipBias = 0.25F + 0.75F * nextRandom();
      perturbed.rules.lodReferenceLane = features.hasMipmaps ? randomState % 4 : 0;
      perturbed.errors.arithmeticSeed = 1 + mixture;
      if (cause >= Cause::ShaderPrecision) {
        perturbed.errors.arithmeticError = nextRandom();
        perturbed.errors.interpolationShift = scaleVector({nextRandom(), nextRandom()}, getSubpixelStep(driverRules));
        if (mixture % 4 < kOffsetScales.size()) perturbed.offsetScale = kOffsetScales[mixture % 4];
      }
      if (cause >= Cause::Coverage) {
        perturbed.errors.edgeDilation = nextRandom();
        perturbed.errors.alphaToCoverageBias = nextRandom() * kAlphaToMaskBiasSamples;
      }
      if (cause >= Cause::DepthTie) perturbed.depthTieSeed = 6 + mixture;
      addBothRoundingDirections(series, perturbed);
    }
  }
  return series;
}

void executePerturbed(FrameSlice& slice, const Perturbation& perturbation, raster::CpuBackend& cpu,
                      Diagnostics& diagnostics) {
  const ScopedOptions scope(cpu);
  cpu.options.rules = perturbation.rules;
  cpu.options.perturbation = perturbation.errors;
  cpu.options.disableFastPaths = perturbation.rules.lodReferenceLane != 0;
  if (perturbation.depthTieSeed == 0 && perturbation.programOverrides.empty() &&
      perturbation.offsetScale == Perturbation{}.offsetScale) {
    return cpu.executeCommands(0, slice.commandIndices.size(), diagnostics);
  }
  std::set<uint32_t> drawnGroups;
  for (size_t index = 0; index < slice.commandIndices.size(); ++index) {
    auto* draw = std::get_if<frame::Draw>(&slice.frame.commands[index]);
    if (!draw) {
      cpu.executeCommands(index, index + 1, diagnostics);
      continue;
    }
    const RenderState original = draw->state;
    const std::shared_ptr<const ir::Program> program = draw->program;
    if (perturbation.programOverrides.contains(program.get()))
      draw->program = perturbation.programOverrides.at(program.get());
    draw->state.offsetFactor *= perturbation.offsetScale[0];
    draw->state.offsetUnits *= perturbation.offsetScale[1];
    if (perturbation.depthTieSeed != 0) {
      // Seeds 2n and 2n + 1 give every group opposite signs.
      const uint32_t invarianceGroup = hashCombine(hashPositionComputation(*draw->program), draw->label.objectIndex);
      const int sign =
          (hashCombine(invarianceGroup, perturbation.depthTieSeed / 2) + perturbation.depthTieSeed) % 2 == 0 ? 1 : -1;
      draw->state.offsetFactor += static_cast<float>(sign) * getSubpixelStep(perturbation.rules);
      draw->state.offsetUnits += static_cast<float>(sign * kDepthArithmeticSteps);
      // A group's first pass may also tie with itself, where two of its triangles intersect.
      cpu.options.perturbation.depthTestBias =
          drawnGroups.insert(invarianceGroup).second ? sign * kDepthArithmeticSteps : 0;
    }
    cpu.executeCommands(index, index + 1, diagnostics);
    draw->state = original;
    draw->program = program;
  }
}

}  // namespace fragscope::inspect
