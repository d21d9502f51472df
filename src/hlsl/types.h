// HLSL's types. A value of any type is a flat list of scalars: matrices row by row, structs member by member.
// Every precision of float (fixed, half, double) is 32 bits wide.
#pragma once

#include <optional>

#include "core/texture.h"
#include "hlsl/tokens.h"
#include "ir/ir.h"

namespace fragscope::hlsl {

struct StructDefinition;
struct Variable;

// The numeric base types are in order of promotion rank. Handle represents a texture or a sampler.
enum class BaseType : uint8_t { Bool, Int, Uint, Float, Handle };

enum class TypeKind : uint8_t {
  Scalar,
  Vector,
  Matrix,
  Array,
  Struct,
  // A combined texture and sampler, such as sampler2D.
  Sampler,
  Texture,
  SamplerState,
  Void,
  // A type that the IR cannot represent, such as StructuredBuffer. It may be declared but not used.
  Unsupported,
  // The type of an expression whose error has been reported. It converts silently to any other.
  Invalid
};

struct Type;

struct Member {
  Symbol name = kNoSymbol;
  const Type* type = nullptr;
  uint32_t offset = 0;
  const Variable* declaration = nullptr;
};

// Types are interned, so they are compared by address.
struct Type {
  TypeKind kind = TypeKind::Invalid;
  BaseType base = BaseType::Handle;
  // A vector has one row.
  uint32_t rowCount = 1;
  uint32_t columnCount = 1;
  uint32_t scalarCount = 0;
  // The element type of an array, or the texel type of a texture.
  const Type* elementType = nullptr;
  uint32_t length = 0;
  // nullopt for an untyped `sampler`, which takes the dimension of the intrinsic that samples it.
  std::optional<TextureDimension> dimension;
  bool containsArray = false;
  // The nesting depth of arrays and structs.
  int depth = 0;
  std::string_view name;
  const StructDefinition* definition = nullptr;
  const Type* parent = nullptr;
  std::vector<Member> members;

  bool isNumeric() const { return kind <= TypeKind::Matrix; }
  bool isObject() const { return kind >= TypeKind::Sampler && kind <= TypeKind::SamplerState; }
  bool isInvalid() const { return kind == TypeKind::Invalid; }
  // Returns null if there is no such member.
  const Member* findMember(Symbol member) const;
  // Returns the base type of the scalar with the flattened index `scalar`.
  BaseType getScalarBase(uint32_t scalar) const;
};

const Type* getScalarType(BaseType base);
// Returns a scalar type if `componentCount` is 1. Component, row and column counts must be 1 to 4.
const Type* getVectorType(BaseType base, uint32_t componentCount);
const Type* getMatrixType(BaseType base, uint32_t rowCount, uint32_t columnCount);
// Returns the numeric type with the shape of `type` and the base type `base`.
const Type* replaceBaseType(const Type* type, BaseType base);
const Type* getVoidType();
const Type* getInvalidType();

ir::Type toIrType(BaseType base);
// Returns the HLSL spelling of `type`, such as "float3[4]".
std::string formatType(const Type* type);

// Owns and interns the non-numeric types of one translation unit.
class TypeTable {
 public:
  explicit TypeTable(const TokenTables& tables) : tables_(tables) {}

  // Returns the built-in type called `name`, such as half3x3 or sampler2D, or null if there is none.
  const Type* findBuiltinType(Symbol name);
  // These two throw ir::LimitExceeded if the type is too large or too deeply nested. addStruct sets the member offsets.
  const Type* getArrayType(const Type* element, uint32_t length);
  const Type* addStruct(Type type);
  // Returns `texture` with the texel type `texelType`, as in Texture2D<float>.
  const Type* getTextureType(const Type* texture, const Type* texelType);

 private:
  const Type* parseBuiltinType(std::string_view name);
  const Type* internType(Type type);

  const TokenTables& tables_;
  std::deque<Type> ownedTypes_;
  // A cache indexed by symbol: null until looked up, and the invalid type for a name that is not a built-in type.
  std::vector<const Type*> builtins_;
  // Array, object and unsupported types, sorted by element type, length and name.
  std::vector<const Type*> internedTypes_;
};

}  // namespace fragscope::hlsl
