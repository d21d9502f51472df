// The shader IR: scalar, typed, fully inlined, with structured control flow.
//
// A function is a flat instruction list. An instruction's index is the value that it defines. The value is in scope
// from there to the end of the enclosing If, Else or Loop block, and leaves the block only through a variable (Store
// and Load). Variables and arrays are zero-initialized. Back ends may assume that every loop terminates, every index
// is in range, and no integer division traps.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/limits.h"
#include "core/mesh.h"
#include "core/resource_id.h"
#include "core/texture.h"

namespace fragscope::ir {

// Int is 32 bits; the operation determines its signedness. Only Channel may take a Texel operand.
enum class Type : uint8_t { Void, Float, Int, Bool, Texel };

// X(name, operand count, pure). A pure instruction depends only on its operands (a, b, c, d) and its immediate, and has
// no side effect. Those that take derivatives also read their operands in adjacent fragments.
#define FRAGSCOPE_IR_OPS(X)                                                                            \
  X(Const, 0, true)       /* immediate: the bits; a Bool is 0 or 1 */                                  \
  X(Input, 0, true)       /* immediate: an input slot */                                               \
  X(Uniform, 0, true)     /* Float; immediate: a dword offset into the uniform block */                \
  X(UniformAt, 1, true)   /* Float; the dword at immediate + 4 * a */                                  \
  X(Output, 1, false)     /* immediate: an output slot; once per slot, outside all control flow */     \
  X(Load, 0, false)       /* immediate: a variable */                                                  \
  X(Store, 1, false)      /* immediate: a variable */                                                  \
  X(ArrayLoad, 1, false)  /* immediate: an array; element a */                                         \
  X(ArrayStore, 2, false) /* immediate: an array; element a = b */                                     \
  X(If, 1, false)                                                                                      \
  X(Else, 0, false)                                                                                    \
  X(EndIf, 0, false)                                                                                   \
  X(Loop, 0, false)    /* repeats until a BreakIf; immediate: the maximum trip count, 0 if unknown */  \
  X(BreakIf, 1, false) /* exits the innermost Loop */                                                  \
  X(EndLoop, 0, false)                                                                                 \
  X(DiscardIf, 1, false) /* the fragment continues as a helper invocation, for derivatives */          \
  X(Select, 3, true)     /* a ? b : c, of any scalar type */                                           \
  X(FAdd, 2, true)                                                                                     \
  X(FSub, 2, true)                                                                                     \
  X(FMul, 2, true)                                                                                     \
  X(FDiv, 2, true)                                                                                     \
  X(FMin, 2, true) /* b < a ? b : a; a constant goes in a, so that saturate(NaN) is 0 */               \
  X(FMax, 2, true) /* a < b ? b : a; likewise */                                                       \
  X(FNeg, 1, true)                                                                                     \
  X(FAbs, 1, true)                                                                                     \
  X(Floor, 1, true)                                                                                    \
  X(Ceil, 1, true)                                                                                     \
  X(Trunc, 1, true)                                                                                    \
  X(Round, 1, true) /* ties to even */                                                                 \
  X(Sqrt, 1, true)                                                                                     \
  X(Rsqrt, 1, true)                                                                                    \
  X(Exp2, 1, true)                                                                                     \
  X(Log2, 1, true)                                                                                     \
  X(Sin, 1, true)                                                                                      \
  X(Cos, 1, true)                                                                                      \
  X(Ddx, 1, true)                                                                                      \
  X(Ddy, 1, true) /* y points up */                                                                    \
  X(FLess, 2, true)                                                                                    \
  X(FLessEqual, 2, true)                                                                               \
  X(FEqual, 2, true)                                                                                   \
  X(FNotEqual, 2, true)                                                                                \
  X(IAdd, 2, true)                                                                                     \
  X(ISub, 2, true)                                                                                     \
  X(IMul, 2, true)                                                                                     \
  X(UDiv, 2, true) /* b is never 0; signed division and remainders are built from this */              \
  X(IAnd, 2, true)                                                                                     \
  X(IOr, 2, true)                                                                                      \
  X(IXor, 2, true)                                                                                     \
  X(Shl, 2, true) /* shift counts are 0 to 31 */                                                       \
  X(SShr, 2, true)                                                                                     \
  X(UShr, 2, true)                                                                                     \
  X(SMin, 2, true)                                                                                     \
  X(SMax, 2, true)                                                                                     \
  X(SLess, 2, true)                                                                                    \
  X(ULess, 2, true)                                                                                    \
  X(IEqual, 2, true)                                                                                   \
  X(And, 2, true)                                                                                      \
  X(Or, 2, true)                                                                                       \
  X(Xor, 2, true)                                                                                      \
  X(Not, 1, true)                                                                                      \
  X(SToFloat, 1, true)                                                                                 \
  X(UToFloat, 1, true)                                                                                 \
  X(FloatToS, 1, true) /* rounds toward zero */                                                        \
  X(FloatToU, 1, true)                                                                                 \
  X(FloatBits, 1, true)                                                                                \
  X(BitsToFloat, 1, true)                                                                              \
  X(Sample, 4, true)      /* immediate: a texture slot; (a, b, c) is the coordinate, d the LOD bias */ \
  X(SampleLevel, 4, true) /* as Sample, with d the mip level; the only form in a vertex function */    \
  X(Channel, 1, true)     /* immediate: the channel, 0 to 3, to extract from the Texel a */

enum class Op : uint8_t {
#define FRAGSCOPE_IR_ENUMERATOR(name, operands, pure) name,
  FRAGSCOPE_IR_OPS(FRAGSCOPE_IR_ENUMERATOR)
#undef FRAGSCOPE_IR_ENUMERATOR
};

struct OpInfo {
  std::string_view name;
  int operandCount;
  bool isPure;
};

inline constexpr std::array kOpInfos{
#define FRAGSCOPE_IR_INFO(name, operands, pure) OpInfo{#name, operands, pure},
    FRAGSCOPE_IR_OPS(FRAGSCOPE_IR_INFO)
#undef FRAGSCOPE_IR_INFO
};

// Returns the name, operand count and purity of `op`.
constexpr const OpInfo& getOpInfo(Op op) { return kOpInfos[static_cast<size_t>(op)]; }

// The index of the defining instruction.
using Value = uint32_t;

struct Instruction {
  Op op = Op::Const;
  Type type = Type::Void;
  uint32_t immediate = 0;
  std::array<Value, 4> operands{};
  bool operator==(const Instruction&) const = default;
};

struct Array {
  Type type = Type::Float;
  uint32_t length = 0;
  // The bits of every element of a constant array, which must not be stored to. Empty for a mutable array.
  std::vector<uint32_t> constants;
  bool operator==(const Array&) const = default;
};

struct Function {
  std::vector<Instruction> code;
  std::vector<Type> variables;
  std::vector<Array> arrays;
};

// Input and output slots; Float unless marked.
namespace slot {
// Vertex inputs: 4 * Attribute + component, then kVertexId. The instance index is the uniform unity_InstanceID.
inline constexpr uint32_t kVertexId = 4 * kAttributeCount;  // Int
// Vertex outputs and fragment inputs. The position is output in clip space and input as gl_FragCoord.
inline constexpr uint32_t kPosition = 0;
inline constexpr uint32_t kFrontFacing = 4;  // Bool; a fragment input only
inline constexpr uint32_t kFirstVarying = 8;
// Fragment outputs: 4 * target + channel (all four channels of each target are written), then kDepth.
inline constexpr uint32_t kDepth = 4 * kMaxColorTargets;
// Bool, in either stage: the loops exceeded kLoopBudget iterations. Absent if they provably cannot.
inline constexpr uint32_t kLoopBudgetExceeded = kFirstVarying + kMaxVaryings;
}  // namespace slot

// Flat uses the last vertex as the provoking vertex. Integer varyings are converted to float and passed as Flat.
enum class Interpolation : uint8_t { Smooth, Flat };

// Every uniform is stored as floats, as Unity sets them. Element e, row r, column c is the dword at
// offset + 4 * (e * rowCount + r) + c. A vector is one row; arrays and matrices are aligned to 4 dwords.
struct Uniform {
  std::string name;
  uint32_t offset = 0;
  uint32_t rowCount = 1;
  uint32_t columnCount = 1;
  uint32_t elementCount = 1;
};

// A program that needs a texture's size reads the uniform <name>_TexelSize.
struct TextureSlot {
  std::string name;
  TextureDimension dimension = TextureDimension::Texture2D;
  // The SamplerState used with it ("sampler_MainTex", "my_point_clamp_sampler"); empty for the texture's sampler.
  std::string sampler;
};

// A linked vertex and fragment function. It lists only the live uniforms, textures and varyings.
struct Program {
  uint32_t id = allocateResourceId();
  Function vertex;
  Function fragment;
  std::vector<Interpolation> varyings;
  std::vector<Uniform> uniforms;
  // A multiple of 4.
  uint32_t uniformDwordCount = 0;
  std::vector<TextureSlot> textures;
  // Targets 0 to colorOutputCount - 1 are written; any others keep their contents.
  uint32_t colorOutputCount = 0;
  bool writesDepth = false;
  bool hasDiscard = false;
};

}  // namespace fragscope::ir
