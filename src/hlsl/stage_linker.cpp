#include "hlsl/stage_linker.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "core/text.h"
#include "hlsl/messages.h"

namespace fragscope::hlsl {
namespace {

struct Alias {
  std::string_view from;
  std::string_view to;
};

constexpr Alias kSemanticAliases[] = {{"SV_POSITION", "POSITION"}, {"VPOS", "POSITION"},
                                      {"WPOS", "POSITION"},        {"SV_TARGET", "COLOR"},
                                      {"SV_DEPTH", "DEPTH"},       {"SV_DEPTHLESSEQUAL", "DEPTH"},
                                      {"FACE", "VFACE"},           {"SV_DEPTHGREATEREQUAL", "DEPTH"}};

// [Cg] Older Unity versions bound vertex inputs without a semantic by these variable names.
constexpr Alias kImplicitSemantics[] = {
    {"vertex", "POSITION"}, {"normal", "NORMAL"}, {"tangent", "TANGENT"}, {"color", "COLOR"}, {"texcoord", "TEXCOORD"}};

// In the order of Attribute.
constexpr std::string_view kAttributeSemantics[] = {"POSITION", "NORMAL", "TANGENT", "COLOR", "TEXCOORD"};

// Prefixed to the name of a variable without a semantic to form one, so that the stages link it by name.
constexpr char kNoSemanticPrefix = '?';

std::string_view resolveAlias(std::span<const Alias> aliases, std::string_view name, std::string_view fallback) {
  const auto match = std::ranges::find(aliases, name, &Alias::from);
  return match == aliases.end() ? fallback : match->to;
}

// Removes the trailing digits of `text` and returns their value, or 0 if there are none.
uint32_t removeIndexSuffix(std::string& text) {
  const size_t suffixStart = text.find_last_not_of("0123456789") + 1;
  const uint32_t index = std::strtoul(text.c_str() + suffixStart, nullptr, 10);
  text.resize(suffixStart);
  return index;
}

FloatExpr emitInput(Builder& builder, uint32_t slot) {
  return {&builder, builder.emit({Op::Input, ir::Type::Float, slot})};
}

}  // namespace

// Appends the elements of `variable` to `signature`. Each array element and matrix row takes one semantic index.
// `nextSemantic` is the semantic inherited from the enclosing variable, or null.
void StageLinker::flattenSignature(const Module& module, const Variable& variable, const Type* type,
                                   Modifiers modifiers, Semantic* nextSemantic,
                                   std::vector<SignatureElement>& signature) {
  modifiers.bits |= variable.modifiers.bits;
  Semantic ownSemantic;
  if (variable.semantic != kNoSymbol && type == variable.resolvedType) {
    ownSemantic.name = toUpper(module.getSpelling(variable.semantic));
    ownSemantic.index = removeIndexSuffix(ownSemantic.name);
    ownSemantic.name = std::string(resolveAlias(kSemanticAliases, ownSemantic.name, ownSemantic.name));
    nextSemantic = &ownSemantic;
  } else if (nextSemantic == nullptr && type->kind != TypeKind::Struct) {
    ownSemantic.name = kNoSemanticPrefix + std::string(module.getSpelling(variable.name));
    nextSemantic = &ownSemantic;
  }
  if (!type->members.empty()) {
    for (const Member& member : type->members)
      flattenSignature(module, *member.declaration, member.type, modifiers, nextSemantic, signature);
  } else if (type->kind == TypeKind::Array || type->kind == TypeKind::Matrix) {
    for (uint32_t i = 0; i < getElementCount(type); ++i)
      flattenSignature(module, variable, getElementType(type), modifiers, nextSemantic, signature);
  } else if (type->isNumeric()) {
    if (signature.size() == kMaxSignatureElements)
      throw ir::LimitExceeded{"entry point inputs or outputs", kMaxSignatureElements};
    signature.push_back({*nextSemantic, &variable, type, modifiers});
    ++nextSemantic->index;
  } else if (type->scalarCount > 0) {
    // An empty struct or a sampler is not linked, but occupies one scalar.
    signature.push_back(
        {.variable = nullptr, .type = getScalarType(type->base == BaseType::Handle ? BaseType::Int : BaseType::Float)});
  }
}

std::vector<StageLinker::SignatureElement> StageLinker::lowerEntryPoint(Lowering& lowering, const Function& entry) {
  Builder& builder = lowering.builder();
  std::vector<Operand> arguments;
  for (const Variable& parameter : entry.parameters) {
    const Type* type = lowering.resolveType(parameter);
    if (parameter.modifiers.has(kUniform) || type->isObject()) {
      arguments.push_back(lowering.storage().read(
          lowering.storage().bindUniform(std::string(lowering.module().getSpelling(parameter.name)), type)));
      continue;
    }
    Operand& argument = arguments.emplace_back(makeZero(builder, type));
    std::vector<SignatureElement> signature;
    if (parameter.isInput()) flattenSignature(lowering.module(), parameter, type, {}, nullptr, signature);
    size_t scalarIndex = 0;
    for (const SignatureElement& element : signature) {
      const Operand inputValue = element.variable == nullptr ? Operand{}
                                 : &lowering == &vertex_     ? readAttribute(element)
                                                             : readFragmentInput(element);
      for (const Value value : convert(builder, inputValue, element.type).scalars)
        argument.scalars[scalarIndex++] = value;
    }
    assert((!parameter.isInput() || scalarIndex == argument.scalars.size()) &&
           "the signature covers every scalar of the parameter");
  }
  const Operand result = lowering.inlineCall(entry, arguments, entry.result.tokenIndex);
  std::vector<SignatureElement> outputs;
  addOutputs(lowering, entry.result, result, outputs);
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (entry.parameters[i].isOutput()) addOutputs(lowering, entry.parameters[i], arguments[i], outputs);
  }
  return outputs;
}

void StageLinker::addOutputs(Lowering& lowering, const Variable& variable, const Operand& value,
                             std::vector<SignatureElement>& outputs) {
  std::vector<SignatureElement> signature;
  flattenSignature(lowering.module(), variable, value.type, {}, nullptr, signature);
  auto scalar = value.scalars.begin();
  for (SignatureElement& element : signature) {
    assert(element.type->scalarCount <= static_cast<size_t>(value.scalars.end() - scalar) &&
           "the signature has the same scalars as the value");
    const auto first = std::exchange(scalar, scalar + element.type->scalarCount);
    if (element.variable == nullptr) continue;
    element.values = toFloatVector(lowering.builder(), {element.type, {first, scalar}});
    if (element.semantic.name[0] != kNoSemanticPrefix &&
        std::ranges::contains(outputs, element.semantic, &SignatureElement::semantic)) {
      const bool isVarying = &lowering == &vertex_ && element.semantic.name != "POSITION";
      lowering.report(isVarying ? messages::kDuplicateVaryingSemantic : messages::kDuplicateSemantic,
                      element.variable->tokenIndex, {element.semantic.toString()});
    }
    if (outputs.size() == kMaxSignatureElements)
      throw ir::LimitExceeded{"entry point inputs or outputs", kMaxSignatureElements};
    outputs.push_back(std::move(element));
  }
}

Operand StageLinker::readInstanceId(Lowering& lowering) {
  return lowering.storage().read(lowering.storage().bindUniform("unity_InstanceID", getScalarType(BaseType::Float)));
}

// Returns a float4 attribute, a scalar system value, or an invalid operand, which converts to zero.
Operand StageLinker::readAttribute(SignatureElement element) {
  Builder& builder = vertex_.builder();
  const std::string_view variableName = vertex_.module().getSpelling(element.variable->name);
  Semantic& semantic = element.semantic;
  if (semantic.name[0] == kNoSemanticPrefix) {
    semantic.index = removeIndexSuffix(semantic.name);
    semantic.name = std::string(resolveAlias(kImplicitSemantics, semantic.name.substr(1), ""));
    const bool isKnown = !semantic.name.empty();
    vertex_.report(isKnown ? messages::kAssumedSemantic : messages::kMissingSemantic, element.variable->tokenIndex,
                   {variableName, isKnown ? semantic.toString() : "TEXCOORD0"});
    if (!isKnown) return {};
  }
  if (semantic.name == "SV_INSTANCEID") return readInstanceId(vertex_);
  if (semantic.name == "SV_VERTEXID") {
    return {getScalarType(BaseType::Int), {builder.emit({Op::Input, ir::Type::Int, ir::slot::kVertexId})}};
  }
  const auto firstAttribute =
      static_cast<uint32_t>(std::ranges::find(kAttributeSemantics, semantic.name) - kAttributeSemantics);
  const uint32_t attributeCount = semantic.name == "TEXCOORD" ? kAttributeCount - firstAttribute : 1;
  if (firstAttribute == std::size(kAttributeSemantics) || semantic.index >= attributeCount) {
    vertex_.report(messages::kUnlinkedInput, element.variable->tokenIndex,
                   {semantic.toString(), variableName, "POSITION, NORMAL, TANGENT, COLOR and TEXCOORD0 to TEXCOORD7"});
    return {};
  }
  FloatVector components;
  for (uint32_t i = 0; i < 4; ++i) components.push_back(emitInput(builder, 4 * (firstAttribute + semantic.index) + i));
  return toOperand(components);
}

void StageLinker::lowerVertexStage(const Function& entry) {
  vertexOutputs_ = lowerEntryPoint(vertex_, entry);
  Builder& builder = vertex_.builder();
  clipW_ = {&builder, builder.constantFloat(1)};
  const auto position = std::ranges::find(vertexOutputs_, Semantic{"POSITION"}, &SignatureElement::semantic);
  if (position == vertexOutputs_.end() || position->values.size() != 4) {
    if (vertex_.module().tables.errorCount() > 0) return;
    return vertex_.report(messages::kMissingPosition, entry.result.tokenIndex,
                          {vertex_.module().getSpelling(entry.result.name)});
  }
  for (uint32_t i = 0; i < 4; ++i) builder.emitOutput(ir::slot::kPosition + i, position->values[i].value);
  clipW_ = position->values[3];
  for (const SignatureElement& element : vertexOutputs_) {
    if (element.semantic.name[0] != kNoSemanticPrefix) continue;
    vertex_.report(messages::kAssumedSemantic, element.variable->tokenIndex,
                   {vertex_.module().getSpelling(element.variable->name), "TEXCOORD0"});
  }
}

FloatVector StageLinker::readVarying(const SignatureElement& output, const SignatureElement& input) {
  Builder& builder = fragment_.builder();
  const Modifiers modifiers{static_cast<uint16_t>(output.modifiers.bits | input.modifiers.bits)};
  const bool isFlat =
      modifiers.has(kNointerpolation) || output.type->base != BaseType::Float || input.type->base != BaseType::Float;
  // Multiplying by w before interpolation and by the interpolated 1 / w after it cancels perspective correction.
  const bool isScreenLinear = !isFlat && modifiers.has(kNoperspective);
  FloatVector components(input.type->scalarCount, {&builder, builder.constantFloat(0)});
  for (size_t i = 0; i < std::min(components.size(), output.values.size()); ++i) {
    if (program_.varyings.size() == size_t{8} * kMaxSignatureElements)
      throw ir::LimitExceeded{"entry point inputs or outputs", kMaxSignatureElements};
    const uint32_t slot = ir::slot::kFirstVarying + program_.varyings.size();
    program_.varyings.push_back(isFlat ? ir::Interpolation::Flat : ir::Interpolation::Smooth);
    vertex_.builder().emitOutput(slot, (isScreenLinear ? output.values[i] * clipW_ : output.values[i]).value);
    components[i] = hlsl::emitInput(builder, slot);
    if (isScreenLinear) components[i] = components[i] * hlsl::emitInput(builder, ir::slot::kPosition + 3);
  }
  return components;
}

Operand StageLinker::readFragmentInput(const SignatureElement& element) {
  Builder& builder = fragment_.builder();
  const Semantic& semantic = element.semantic;
  const FloatExpr one{&builder, builder.constantFloat(1)};
  if (semantic == Semantic{"POSITION"}) {
    // SV_Position.w is the clip-space w, whereas gl_FragCoord.w is its reciprocal.
    return toOperand(
        {emitInput(builder, 0), emitInput(builder, 1), emitInput(builder, 2), one / emitInput(builder, 3)});
  }
  if (semantic.name == "VFACE" || semantic.name == "SV_ISFRONTFACE") {
    const Value isFront = builder.emit({Op::Input, ir::Type::Bool, ir::slot::kFrontFacing});
    const bool isSigned = semantic.name == "VFACE" && element.type->base != BaseType::Bool;
    return toOperand({select(isFront, one, one(isSigned ? -1 : 0))});
  }
  if (semantic.name == "SV_INSTANCEID") return readInstanceId(fragment_);
  const SignatureElement* output = nullptr;
  for (const SignatureElement& candidate : vertexOutputs_) {
    if (candidate.semantic == semantic && (output == nullptr || candidate.variable == element.variable))
      output = &candidate;
  }
  if (output != nullptr) return toOperand(readVarying(*output, element));
  const std::string_view variableName = fragment_.module().getSpelling(element.variable->name);
  if (semantic.name[0] == kNoSemanticPrefix) {
    fragment_.report(messages::kMissingSemantic, element.variable->tokenIndex, {variableName, "TEXCOORD0"});
  } else if (fragment_.module().tables.errorCount() == 0) {
    fragment_.report(messages::kUnlinkedInput, element.variable->tokenIndex,
                     {semantic.toString(), variableName, "the outputs of the vertex shader"});
  }
  return {};
}

void StageLinker::lowerFragmentStage(const Function& entry) {
  for (const SignatureElement& element : vertexOutputs_) {
    if (element.semantic.name != "SV_CLIPDISTANCE") continue;
    for (const FloatExpr distance : readVarying(element, element))
      fragment_.builder().emitDiscardIf(distance < distance(0));
  }
  fragmentOutputs_ = lowerEntryPoint(fragment_, entry);
  for (const SignatureElement& element : fragmentOutputs_) {
    const Semantic& semantic = element.semantic;
    if (semantic.name[0] == kNoSemanticPrefix) {
      fragment_.report(messages::kMissingSemantic, element.variable->tokenIndex,
                       {fragment_.module().getSpelling(element.variable->name), "SV_Target"});
    } else if (semantic == Semantic{"DEPTH"}) {
      program_.writesDepth = true;
      fragment_.builder().emitOutput(ir::slot::kDepth, element.values[0].value);
    } else if (semantic.name != "COLOR" || std::cmp_greater_equal(semantic.index, limits_.maxColorTargets)) {
      // SV_Target is normalized to COLOR, but the hint gives the valid range in terms of SV_Target.
      const Semantic reported{semantic.name == "COLOR" ? "SV_Target" : semantic.name, semantic.index};
      fragment_.report(messages::kInvalidOutputSemantic, element.variable->tokenIndex,
                       {reported.toString(), std::to_string(limits_.maxColorTargets - 1)});
    } else {
      program_.colorOutputCount = std::max(program_.colorOutputCount, semantic.index + 1);
    }
  }
}

void StageLinker::emitColorOutput(uint32_t target, const FloatVector& channels) {
  Builder& builder = fragment_.builder();
  for (uint32_t i = 0; i < 4; ++i) {
    builder.emitOutput(4 * target + i, i < channels.size() ? channels[i].value : builder.constantFloat(i == 3 ? 1 : 0));
  }
}

void StageLinker::emitColorOutputs() {
  for (uint32_t target = 0; target < program_.colorOutputCount; ++target) {
    const auto element = std::ranges::find(fragmentOutputs_, Semantic{"COLOR", target}, &SignatureElement::semantic);
    emitColorOutput(target, element != fragmentOutputs_.end() ? element->values : FloatVector{});
  }
}

void StageLinker::emitWatchOutput(const Operand& value) {
  program_.colorOutputCount = 1;
  emitColorOutput(0, toFloatVector(fragment_.builder(), value));
}

}  // namespace fragscope::hlsl
