// Lowers the sampling intrinsics and texture methods to the IR's two sample instructions: with a LOD bias, and with an
// explicit LOD. Operations in texel units read the texture size from the uniforms <name>_TexelSize
// and <name>_LayersAndLevels.
#include <algorithm>
#include <cassert>

#include "core/text.h"
#include "hlsl/intrinsics.h"

namespace fragscope::hlsl {
namespace {

enum class SampleKind : uint8_t {
  ImplicitLod,
  Bias,
  ExplicitLod,
  Projected,
  Gradient,
  Compare,
  Gather,
  Load,
  Dimensions
};

struct SamplingPrefix {
  std::string_view name;
  TextureDimension dimension;
  uint32_t coordinateCount;
};

constexpr SamplingPrefix kSamplingPrefixes[] = {
    {"tex1D", TextureDimension::Texture2D, 1}, {"tex2DArray", TextureDimension::Texture2DArray, 3},
    {"tex2D", TextureDimension::Texture2D, 2}, {"texRECT", TextureDimension::Texture2D, 2},
    {"tex3D", TextureDimension::Texture3D, 3}, {"texCUBE", TextureDimension::Cube, 3}};

struct SampleMethod {
  std::string_view name;
  SampleKind kind;
  // For the signature in diagnostics. {} is replaced by the coordinate type.
  std::string_view parameters;
  uint32_t channel = 0;
};

constexpr SampleMethod kSamplingSuffixes[] = {{"", SampleKind::ImplicitLod, "sampler, {} uv"},
                                              {"bias", SampleKind::Bias, "sampler, float4 uvAndBias"},
                                              {"lod", SampleKind::ExplicitLod, "sampler, float4 uvAndLevel"},
                                              {"proj", SampleKind::Projected, "sampler, float4 position"},
                                              {"grad", SampleKind::Gradient, "sampler, {0} uv, {0} ddx, {0} ddy"}};

// All except GetDimensions also accept a trailing offset in texels.
constexpr SampleMethod kTextureMethods[] = {
    {"Sample", SampleKind::ImplicitLod, "sampler, uv"},
    {"SampleBias", SampleKind::Bias, "sampler, uv, bias"},
    {"SampleLevel", SampleKind::ExplicitLod, "sampler, uv, level"},
    {"SampleGrad", SampleKind::Gradient, "sampler, uv, ddx, ddy"},
    {"SampleCmp", SampleKind::Compare, "sampler, uv, depth"},
    {"SampleCmpLevelZero", SampleKind::Compare, "sampler, uv, depth"},
    {"Gather", SampleKind::Gather, "sampler, uv"},
    {"GatherRed", SampleKind::Gather, "sampler, uv", 0},
    {"GatherGreen", SampleKind::Gather, "sampler, uv", 1},
    {"GatherBlue", SampleKind::Gather, "sampler, uv", 2},
    {"GatherAlpha", SampleKind::Gather, "sampler, uv", 3},
    {"Load", SampleKind::Load, "texelAndLevel"},
    {"GetDimensions", SampleKind::Dimensions, "[level,] out width, out height [, out depth] [, out levelCount]"}};

const SampleMethod* findSampleMethod(std::span<const SampleMethod> methods, std::string_view name) {
  const auto match = std::ranges::find(methods, name, &SampleMethod::name);
  return match == methods.end() ? nullptr : &*match;
}

std::pair<const SamplingPrefix*, const SampleMethod*> parseSamplingName(std::string_view name) {
  for (const SamplingPrefix& prefix : kSamplingPrefixes) {
    if (name.starts_with(prefix.name))
      return {&prefix, findSampleMethod(kSamplingSuffixes, name.substr(prefix.name.size()))};
  }
  return {};
}

size_t getParameterCount(const SampleMethod& method) { return std::ranges::count(method.parameters, ',') + 1; }

// Emits the sampling code for one pair of texture and sampler.
class SampleEmitter {
 public:
  SampleEmitter(IntrinsicCall& call, TextureDimension dimension, const Operand* sampler)
      : call_(call),
        dimension_(dimension),
        zero_{&call.builder, call.builder.constantFloat(0)},
        texture_(resolveHandle(call.arguments[0])) {
    slot_ = call.resources.getTextureSlot(texture_, dimension, sampler != nullptr ? resolveHandle(*sampler) : 0);
  }

  // Returns false if any call of convertArgument has failed.
  bool areArgumentsValid() const { return areArgumentsValid_; }
  FloatExpr zero() const { return zero_; }

  // Returns argument `index` converted to `componentCount` floats, or zeros if there is no such conversion.
  FloatVector convertArgument(size_t index, uint32_t componentCount) {
    const Type* type = getVectorType(BaseType::Float, componentCount);
    areArgumentsValid_ &= getConversionCost(call_.arguments[index].type, type).has_value();
    return areArgumentsValid_ ? toFloatVector(call_.builder, convert(call_.builder, call_.arguments[index], type))
                              : FloatVector(componentCount, zero_);
  }

  // These two return the size along `axis` of one texel in UV units, and of mip level 0 in texels. Axis 2 is the
  // depth of a 3D texture, or the layer count of an array.
  FloatExpr getTexelSize(uint32_t axis) const {
    return axis == 2 ? zero_(1) / getSize(axis) : loadUniform(call_.resources.getTexelSizeOffset(texture_) + axis);
  }
  FloatExpr getSize(uint32_t axis) const {
    return loadUniform(axis == 2 ? call_.resources.getLayersAndLevelsOffset(texture_)
                                 : call_.resources.getTexelSizeOffset(texture_) + 2 + axis);
  }
  FloatExpr getLevelCount() const { return loadUniform(call_.resources.getLayersAndLevelsOffset(texture_) + 1); }

  // `op` is Sample, for which `level` is a LOD bias, or SampleLevel. Returns the 4 channels.
  FloatVector emitSample(Op op, const FloatVector& uv, FloatExpr level) {
    if (op == Op::Sample && call_.isVertex) {
      call_.usedDerivativesInVertex = true;
      op = Op::SampleLevel;
    }
    const FloatExpr v = uv.size() > 1 ? uv[1] : zero_(0.5F);
    const FloatExpr w = uv.size() > 2 ? uv[2] : zero_;
    const Value texel = call_.builder.emit({op, ir::Type::Texel, slot_, {uv[0].value, v.value, w.value, level.value}});
    FloatVector channels;
    for (uint32_t i = 0; i < 4; ++i) {
      channels.push_back({&call_.builder, call_.builder.emit({Op::Channel, ir::Type::Float, i, {texel}})});
    }
    return channels;
  }

  // Samples at LOD log2(rho) = log2(rho^2) / 2, where rho is the length in texels of the longer gradient
  // (OpenGL ES 3.0, section 3.8.10). A cube face coordinate is 0.5 * direction / majorAxis + 0.5, so its gradient is
  // approximated by scaling with 0.5 / majorAxis.
  FloatVector emitSampleGrad(const FloatVector& uv, FloatVector ddx, FloatVector ddy) {
    if (dimension_ == TextureDimension::Texture2DArray) ddx[2] = ddy[2] = zero_;
    FloatExpr scale = zero_(1);
    if (dimension_ == TextureDimension::Cube) {
      const FloatExpr majorAxis =
          uv[0].apply(Op::FAbs).apply(Op::FMax, uv[1].apply(Op::FAbs)).apply(Op::FMax, uv[2].apply(Op::FAbs));
      scale = zero_(0.5F) / majorAxis;
    }
    for (uint32_t i = 0; i < uv.size(); ++i) {
      const FloatExpr texelCount = getSize(dimension_ == TextureDimension::Texture3D ? i : i % 2) * scale;
      ddx[i] = ddx[i] * texelCount;
      ddy[i] = ddy[i] * texelCount;
    }
    const FloatExpr rhoSquared = zero_(1e-20F).apply(Op::FMax, dot(ddx, ddx).apply(Op::FMax, dot(ddy, ddy)));
    return emitSample(Op::SampleLevel, uv, rhoSquared.apply(Op::Log2) * 0.5F);
  }

  // Returns `channel` of the bilinear footprint in Gather order: (0, 1), (1, 1), (1, 0), (0, 0). Appends the two
  // bilinear weights to `weights`.
  FloatVector emitGather(const FloatVector& uv, uint32_t channel, FloatVector& weights) {
    FloatVector corner;
    for (uint32_t axis = 0; axis < 2; ++axis) {
      const FloatExpr position = uv[axis] * getSize(axis) + -0.5F;
      corner.push_back(position.apply(Op::Floor));
      weights.push_back(position - corner[axis]);
    }
    FloatVector texels;
    for (int i = 0; i < 4; ++i) {
      FloatVector center = uv;
      center[0] = (corner[0] + (i == 1 || i == 2 ? 1.5F : 0.5F)) * getTexelSize(0);
      center[1] = (corner[1] + (i < 2 ? 1.5F : 0.5F)) * getTexelSize(1);
      texels.push_back(emitSample(Op::SampleLevel, center, zero_)[channel]);
    }
    return texels;
  }

  // Percentage-closer filtering of `depth <= texel` over the bilinear footprint. A cube map uses a single sample.
  FloatExpr emitSampleCompare(const FloatVector& uv, FloatExpr depth) {
    const auto testDepth = [&](FloatExpr stored) { return select(stored < depth, zero_, zero_(1)); };
    if (dimension_ == TextureDimension::Cube) return testDepth(emitSample(Op::SampleLevel, uv, zero_)[0]);
    FloatVector weights;
    FloatVector texels = emitGather(uv, 0, weights);
    std::ranges::transform(texels, texels.begin(), testDepth);
    const FloatExpr bottomRow = lerp(texels[3], texels[2], weights[0]);
    return lerp(bottomRow, lerp(texels[0], texels[1], weights[0]), weights[1]);
  }

  // Returns max(1, floor(size / 2^level)) in texels. Every level of an array has all of its layers.
  FloatExpr getLevelSize(uint32_t axis, FloatExpr level) const {
    const bool isLayerAxis = axis == 2 && dimension_ == TextureDimension::Texture2DArray;
    if (isLayerAxis || call_.builder.getConstantFloat(level.value) == 0.0F) return getSize(axis);
    // Adding 0.25 keeps the rounding error of exp2 from making the floor one texel too small.
    return zero_(1).apply(Op::FMax, ((getSize(axis) + 0.25F) * (-level).apply(Op::Exp2)).apply(Op::Floor));
  }

  // Fetches the texel at the integer coordinates `texel`. Returns zero if they are out of range.
  FloatVector emitLoad(FloatVector texel, FloatExpr level) {
    Value isOutOfRange = call_.builder.constantBool(false);
    for (uint32_t axis = 0; axis < texel.size(); ++axis) {
      if (axis == 2 && dimension_ == TextureDimension::Texture2DArray) break;
      texel[axis] = (texel[axis].apply(Op::Trunc) + 0.5F) / getLevelSize(axis, level);
      isOutOfRange = call_.builder.emit(Op::Or, isOutOfRange, zero_(0.5F) < (texel[axis] + -0.5F).apply(Op::FAbs));
    }
    FloatVector channels = emitSample(Op::SampleLevel, texel, level);
    for (FloatExpr& channel : channels) channel = select(isOutOfRange, zero_, channel);
    return channels;
  }

 private:
  uint32_t resolveHandle(const Operand& object) {
    const uint32_t handle = call_.builder.getConstantBits(object.scalars[0]).value_or(0);
    call_.hasUnresolvedTexture |= !call_.resources.isValidHandle(handle);
    return call_.resources.isValidHandle(handle) ? handle : 0;
  }

  FloatExpr loadUniform(uint32_t dwordOffset) const {
    return {&call_.builder, call_.builder.emit({Op::Uniform, ir::Type::Float, dwordOffset})};
  }

  IntrinsicCall& call_;
  TextureDimension dimension_;
  FloatExpr zero_;
  uint32_t texture_;
  uint32_t slot_ = 0;
  bool areArgumentsValid_ = true;
};

// The arguments after the texture are (out sizes...) or (level, out sizes..., out levelCount), with `axisCount` sizes.
Operand emitGetDimensions(SampleEmitter& emitter, IntrinsicCall& call, uint32_t axisCount) {
  const bool hasLevel = call.arguments.size() == axisCount + 3;
  if (!hasLevel && call.arguments.size() != axisCount + 1) return {};
  const FloatExpr level = hasLevel ? emitter.convertArgument(1, 1)[0] : emitter.zero();
  call.firstOutputIndex = hasLevel ? 2 : 1;
  for (uint32_t axis = 0; axis < axisCount; ++axis) {
    call.arguments[call.firstOutputIndex + axis] = toOperand({emitter.getLevelSize(axis, level)});
  }
  if (hasLevel) call.arguments.back() = toOperand({emitter.getLevelCount()});
  return emitter.areArgumentsValid() ? Operand{getVoidType()} : Operand{};
}

}  // namespace

std::string getSamplingSignature(std::string_view name) {
  const auto [prefix, method] = parseSamplingName(name);
  if (method == nullptr) return "";
  const std::string coordinate = formatType(getVectorType(BaseType::Float, prefix->coordinateCount));
  return formatMessage("{}({})", {name, formatMessage(method->parameters, {coordinate})});
}

Operand emitSamplingIntrinsic(std::string_view name, IntrinsicCall& call) {
  const auto [prefix, method] = parseSamplingName(name);
  assert(method != nullptr && "`name` satisfies isIntrinsic");
  const bool hasGradients =
      method->kind == SampleKind::Gradient || (method->kind == SampleKind::ImplicitLod && call.arguments.size() == 4);
  if (call.arguments.size() != (hasGradients ? 4 : 2)) return {};
  const Type* sampler = call.arguments[0].type;
  if (sampler->kind != TypeKind::Sampler || sampler->dimension.value_or(prefix->dimension) != prefix->dimension)
    return {};

  SampleEmitter emitter(call, prefix->dimension, nullptr);
  const uint32_t componentCount = prefix->coordinateCount;
  // [Cg] The projective coordinate may omit the unused components before the divisor.
  const bool isCompactProjection =
      method->kind == SampleKind::Projected && call.arguments[1].type->scalarCount == componentCount + 1;
  FloatVector uv = emitter.convertArgument(1, method->kind == SampleKind::ImplicitLod || hasGradients ? componentCount
                                              : isCompactProjection ? componentCount + 1
                                                                    : 4);
  const FloatExpr lastComponent = uv.back();
  uv.resize(componentCount);
  if (method->kind == SampleKind::Projected) {
    for (FloatExpr& coordinate : uv) coordinate = coordinate / lastComponent;
  }
  FloatVector channels;
  if (hasGradients) {
    const FloatVector ddx = emitter.convertArgument(2, componentCount);
    channels = emitter.emitSampleGrad(uv, ddx, emitter.convertArgument(3, componentCount));
  } else if (method->kind == SampleKind::ExplicitLod) {
    channels = emitter.emitSample(Op::SampleLevel, uv, lastComponent);
  } else {
    channels = emitter.emitSample(Op::Sample, uv, method->kind == SampleKind::Bias ? lastComponent : emitter.zero());
  }
  return emitter.areArgumentsValid() ? toOperand(channels) : Operand{};
}

std::string getTextureMethodSignature(std::string_view name) {
  const SampleMethod* method = findSampleMethod(kTextureMethods, name);
  return method == nullptr ? "" : formatMessage("{}({})", {name, method->parameters});
}

Operand emitTextureMethod(std::string_view name, IntrinsicCall& call) {
  assert(findSampleMethod(kTextureMethods, name) != nullptr && call.arguments[0].type->kind == TypeKind::Texture &&
         "`name` is a method of the texture in argument 0");
  const SampleMethod& method = *findSampleMethod(kTextureMethods, name);
  const Type* texture = call.arguments[0].type;
  const TextureDimension dimension = *texture->dimension;
  const uint32_t componentCount = texture->name == "Texture1D" ? 1 : dimension == TextureDimension::Texture2D ? 2 : 3;
  const bool takesSampler = method.kind < SampleKind::Load;
  if (takesSampler &&
      (call.arguments.size() < 2 || !call.arguments[1].type->isObject() || call.arguments[1].type->dimension)) {
    return {};
  }
  SampleEmitter emitter(call, dimension, takesSampler ? &call.arguments[1] : nullptr);
  if (method.kind == SampleKind::Dimensions)
    return emitGetDimensions(emitter, call, dimension == TextureDimension::Cube ? 2 : componentCount);

  const size_t offsetIndex = getParameterCount(method) + 1;
  const bool readsFourTexels = method.kind == SampleKind::Gather || method.kind == SampleKind::Compare;
  if (call.arguments.size() < offsetIndex || call.arguments.size() > offsetIndex + 1 ||
      (readsFourTexels && componentCount == 1))
    return {};
  if (dimension == TextureDimension::Cube && (method.kind == SampleKind::Gather || method.kind == SampleKind::Load))
    return {};
  FloatVector uv =
      takesSampler ? emitter.convertArgument(2, componentCount) : emitter.convertArgument(1, componentCount + 1);
  const FloatExpr loadLevel = uv.back();
  uv.resize(componentCount);
  const uint32_t spatialCount = dimension == TextureDimension::Texture2DArray ? 2 : componentCount;
  if (call.arguments.size() > offsetIndex) {
    const FloatVector offset = emitter.convertArgument(offsetIndex, spatialCount);
    for (uint32_t i = 0; i < spatialCount; ++i)
      uv[i] = uv[i] + (takesSampler ? offset[i] * emitter.getTexelSize(i) : offset[i]);
  }

  FloatVector channels;
  switch (method.kind) {
    case SampleKind::ImplicitLod: channels = emitter.emitSample(Op::Sample, uv, emitter.zero()); break;
    case SampleKind::Bias: channels = emitter.emitSample(Op::Sample, uv, emitter.convertArgument(3, 1)[0]); break;
    case SampleKind::ExplicitLod:
      channels = emitter.emitSample(Op::SampleLevel, uv, emitter.convertArgument(3, 1)[0]);
      break;
    case SampleKind::Compare: channels = {emitter.emitSampleCompare(uv, emitter.convertArgument(3, 1)[0])}; break;
    case SampleKind::Gather: {
      FloatVector unusedWeights;
      channels = emitter.emitGather(uv, method.channel, unusedWeights);
      break;
    }
    case SampleKind::Load: channels = emitter.emitLoad(uv, loadLevel); break;
    default:
      assert(method.kind == SampleKind::Gradient && "no texture method is projective");
      FloatVector ddx = emitter.convertArgument(3, spatialCount);
      FloatVector ddy = emitter.convertArgument(4, spatialCount);
      ddx.resize(componentCount);
      ddy.resize(componentCount);
      channels = emitter.emitSampleGrad(uv, ddx, ddy);
  }
  if (!emitter.areArgumentsValid()) return {};
  return readsFourTexels ? toOperand(channels) : convert(call.builder, toOperand(channels), texture->elementType);
}

}  // namespace fragscope::hlsl
