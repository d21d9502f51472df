#include "hlsl/types.h"

#include <algorithm>
#include <cassert>
#include <tuple>

#include "ir/builder.h"

namespace fragscope::hlsl {
namespace {

struct ScalarTypeName {
  std::string_view name;
  BaseType base;
};

// The first four are in the order of BaseType.
constexpr ScalarTypeName kScalarNames[] = {
    {"bool", BaseType::Bool},        {"int", BaseType::Int},      {"uint", BaseType::Uint},
    {"float", BaseType::Float},      {"half", BaseType::Float},   {"fixed", BaseType::Float},
    {"real", BaseType::Float},       {"double", BaseType::Float}, {"min16float", BaseType::Float},
    {"min10float", BaseType::Float}, {"min16int", BaseType::Int}, {"min12int", BaseType::Int},
    {"min16uint", BaseType::Uint},   {"dword", BaseType::Uint},   {"float16_t", BaseType::Float},
    {"float32_t", BaseType::Float},  {"int32_t", BaseType::Int},  {"uint32_t", BaseType::Uint}};

struct ObjectTypeName {
  std::string_view name;
  TypeKind kind;
  std::optional<TextureDimension> dimension;
};

// Each name also accepts the suffix _float or _half.
constexpr ObjectTypeName kObjectNames[] = {{"sampler", TypeKind::Sampler},
                                           {"sampler1D", TypeKind::Sampler, TextureDimension::Texture2D},
                                           {"sampler2D", TypeKind::Sampler, TextureDimension::Texture2D},
                                           {"samplerRECT", TypeKind::Sampler, TextureDimension::Texture2D},
                                           {"sampler3D", TypeKind::Sampler, TextureDimension::Texture3D},
                                           {"samplerCUBE", TypeKind::Sampler, TextureDimension::Cube},
                                           {"sampler2DArray", TypeKind::Sampler, TextureDimension::Texture2DArray},
                                           {"texture", TypeKind::Texture, TextureDimension::Texture2D},
                                           {"texture2D", TypeKind::Texture, TextureDimension::Texture2D},
                                           {"Texture1D", TypeKind::Texture, TextureDimension::Texture2D},
                                           {"Texture2D", TypeKind::Texture, TextureDimension::Texture2D},
                                           {"Texture3D", TypeKind::Texture, TextureDimension::Texture3D},
                                           {"TextureCube", TypeKind::Texture, TextureDimension::Cube},
                                           {"Texture2DArray", TypeKind::Texture, TextureDimension::Texture2DArray},
                                           {"SamplerState", TypeKind::SamplerState},
                                           {"SamplerComparisonState", TypeKind::SamplerState}};

// These names, and those of kObjectNames, are also unsupported with the prefix RW.
constexpr std::string_view kUnsupportedNames[] = {"Buffer",
                                                  "StructuredBuffer",
                                                  "ByteAddressBuffer",
                                                  "AppendStructuredBuffer",
                                                  "ConsumeStructuredBuffer",
                                                  "Texture2DMS",
                                                  "Texture2DMSArray",
                                                  "Texture1DArray",
                                                  "TextureCubeArray",
                                                  "PointStream",
                                                  "LineStream",
                                                  "TriangleStream",
                                                  "InputPatch",
                                                  "OutputPatch"};

const Type* getNumericType(TypeKind kind, BaseType base, uint32_t rowCount, uint32_t columnCount) {
  assert(kind <= TypeKind::Matrix && base != BaseType::Handle && "the type is numeric");
  assert(rowCount >= 1 && rowCount <= 4 && columnCount >= 1 && columnCount <= 4 &&
         "a numeric type has 1 to 4 rows and columns");
  // For each base type: 16 matrices, then 4 vectors, then the scalar.
  constexpr size_t kTypesPerBase = 21;
  static std::array<Type, 4 * kTypesPerBase> types;
  const size_t index = kind == TypeKind::Matrix   ? 4 * (rowCount - 1) + columnCount - 1
                       : kind == TypeKind::Vector ? 15 + columnCount
                                                  : 20;
  Type& type = types[static_cast<size_t>(base) * kTypesPerBase + index];
  if (type.scalarCount == 0) type = {kind, base, rowCount, columnCount, rowCount * columnCount};
  return &type;
}

const Type* parseNumericType(std::string_view name) {
  const auto isDimensionDigit = [](char c) { return c >= '1' && c <= '4'; };
  for (const ScalarTypeName& scalar : kScalarNames) {
    if (name[0] != scalar.name[0] || !name.starts_with(scalar.name)) continue;
    const std::string_view suffix = name.substr(scalar.name.size());
    if (suffix.empty()) return getScalarType(scalar.base);
    if (suffix.size() == 1 && isDimensionDigit(suffix[0]))
      return getNumericType(TypeKind::Vector, scalar.base, 1, suffix[0] - '0');
    if (suffix.size() == 3 && isDimensionDigit(suffix[0]) && suffix[1] == 'x' && isDimensionDigit(suffix[2])) {
      return getMatrixType(scalar.base, suffix[0] - '0', suffix[2] - '0');
    }
  }
  return nullptr;
}

void checkSize(uint64_t scalarCount, int depth) {
  if (scalarCount > kMaxArrayDwords)
    throw ir::LimitExceeded{"components in an array or struct", kMaxArrayDwords, scalarCount};
  if (depth > kMaxNesting) throw ir::LimitExceeded{"levels of nesting", kMaxNesting};
}

}  // namespace

const Type* getScalarType(BaseType base) { return getNumericType(TypeKind::Scalar, base, 1, 1); }

const Type* getVectorType(BaseType base, uint32_t componentCount) {
  return getNumericType(componentCount == 1 ? TypeKind::Scalar : TypeKind::Vector, base, 1, componentCount);
}

const Type* getMatrixType(BaseType base, uint32_t rowCount, uint32_t columnCount) {
  return getNumericType(TypeKind::Matrix, base, rowCount, columnCount);
}

const Type* replaceBaseType(const Type* type, BaseType base) {
  return getNumericType(type->kind, base, type->rowCount, type->columnCount);
}

const Type* getVoidType() {
  static const Type type{.kind = TypeKind::Void, .name = "void"};
  return &type;
}

const Type* getInvalidType() {
  static const Type type{.name = "?"};
  return &type;
}

ir::Type toIrType(BaseType base) {
  return base == BaseType::Float ? ir::Type::Float : base == BaseType::Bool ? ir::Type::Bool : ir::Type::Int;
}

std::string formatType(const Type* type) {
  std::string suffix;
  for (; type->kind == TypeKind::Array; type = type->elementType) suffix += "[" + std::to_string(type->length) + "]";
  if (!type->isNumeric()) return std::string(type->name) + suffix;
  std::string name(kScalarNames[static_cast<size_t>(type->base)].name);
  if (type->kind == TypeKind::Matrix) name += std::to_string(type->rowCount) + "x";
  if (type->kind != TypeKind::Scalar) name += std::to_string(type->columnCount);
  return name + suffix;
}

const Member* Type::findMember(Symbol member) const {
  const auto match = std::ranges::find(members, member, &Member::name);
  return match == members.end() ? nullptr : &*match;
}

BaseType Type::getScalarBase(uint32_t scalar) const {
  assert(scalar < scalarCount && "the scalar index is in range");
  if (kind == TypeKind::Array) return elementType->getScalarBase(scalar % elementType->scalarCount);
  if (members.empty()) return base;
  const Member& member = *(std::ranges::upper_bound(members, scalar, {}, &Member::offset) - 1);
  return member.type->getScalarBase(scalar - member.offset);
}

const Type* TypeTable::findBuiltinType(Symbol name) {
  if (name >= builtins_.size()) builtins_.resize(tables_.getSymbolCount());
  const Type*& type = builtins_[name];
  if (type == nullptr) type = parseBuiltinType(tables_.getSpelling(name));
  return type->isInvalid() ? nullptr : type;
}

const Type* TypeTable::parseBuiltinType(std::string_view name) {
  if (name.empty()) return getInvalidType();
  if (const Type* numeric = parseNumericType(name)) return numeric;
  if (name == "void") return getVoidType();
  if (name == "vector") return getVectorType(BaseType::Float, 4);
  if (name == "matrix") return getMatrixType(BaseType::Float, 4, 4);

  const bool isWritable = name.starts_with("RW");
  std::string_view stem = name.substr(isWritable ? 2 : 0);
  if (stem.ends_with("_float") || stem.ends_with("_half")) stem = stem.substr(0, stem.rfind('_'));
  const ObjectTypeName* object = std::ranges::find(kObjectNames, stem, &ObjectTypeName::name);
  const bool isObject = object != std::end(kObjectNames);
  if (isObject && !isWritable) {
    return internType({.kind = object->kind,
                       .scalarCount = 1,
                       .elementType = getVectorType(BaseType::Float, 4),
                       .dimension = object->dimension,
                       .name = object->name});
  }
  if (!isObject && !std::ranges::contains(kUnsupportedNames, stem)) return getInvalidType();
  return internType({.kind = TypeKind::Unsupported, .name = name});
}

const Type* TypeTable::internType(Type type) {
  const auto getKey = [](const Type* candidate) {
    return std::tuple(candidate->elementType, candidate->length, candidate->name);
  };
  const auto position = std::ranges::lower_bound(internedTypes_, getKey(&type), {}, getKey);
  if (position != internedTypes_.end() && getKey(*position) == getKey(&type)) return *position;
  return *internedTypes_.insert(position, &ownedTypes_.emplace_back(std::move(type)));
}

const Type* TypeTable::getArrayType(const Type* element, uint32_t length) {
  assert(length > 0 && "an invalid array size has been reported by the caller");
  if (element->scalarCount == 0) return element;
  checkSize(uint64_t{element->scalarCount} * length, element->depth + 1);
  return internType({.kind = TypeKind::Array,
                     .scalarCount = element->scalarCount * length,
                     .elementType = element,
                     .length = length,
                     .containsArray = true,
                     .depth = element->depth + 1});
}

const Type* TypeTable::addStruct(Type type) {
  type.kind = TypeKind::Struct;
  for (Member& member : type.members) {
    member.offset = type.scalarCount;
    type.scalarCount += member.type->scalarCount;
    type.containsArray |= member.type->containsArray;
    type.depth = std::max(type.depth, member.type->depth + 1);
    checkSize(type.scalarCount, type.depth);
  }
  // An empty struct has one padding scalar, so that the size limit bounds every traversal of a type.
  if (type.scalarCount == 0) type.members.clear();
  type.scalarCount = std::max(type.scalarCount, 1U);
  type.base = BaseType::Float;
  return &ownedTypes_.emplace_back(std::move(type));
}

const Type* TypeTable::getTextureType(const Type* texture, const Type* texelType) {
  Type type = *texture;
  type.elementType = texelType;
  return internType(std::move(type));
}

}  // namespace fragscope::hlsl
