// Each value becomes a numbered temporary, unless it has a single use and is short enough to inline there. Operations
// keep their order and grouping. Every integer is an `int`, cast to `uint` for unsigned operations.
#include "glsl/glsl.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>

#include "core/text.h"
#include "ir/analysis.h"
#include "ir/operations.h"

namespace fragscope::glsl {
namespace {

using ir::Instruction;
using ir::Op;
using ir::Type;
using ir::Value;

constexpr size_t kMaxInlinedLength = 72;
constexpr size_t kMaxNameLength = 40;
// A loop condition has no temporaries, so shared subexpressions are repeated. This bounds its length.
constexpr size_t kMaxConditionLength = 400;
// On Direct3D, ANGLE turns a block whose only member is an array of this many elements or more into a StructuredBuffer,
// which takes a texture register. A second member keeps the block a constant buffer.
constexpr uint32_t kMinStructuredBufferVectors = 50;

// Operator precedence, in ascending order. An operand is parenthesized if its precedence is below the required one.
enum class Precedence : uint8_t { Lowest, Comparison, Additive, Multiplicative, Unary, Primary };

// The GLSL pattern of an operation, the precedence of its result, and the minimum precedence of its operands.
struct OpSyntax {
  Op op;
  std::string_view pattern;
  Precedence result = Precedence::Primary;
  Precedence firstOperand = Precedence::Lowest;
  Precedence otherOperands = Precedence::Lowest;
};

constexpr OpSyntax makeInfixSyntax(Op op, std::string_view pattern, Precedence precedence) {
  return {op, pattern, precedence, precedence, static_cast<Precedence>(static_cast<int>(precedence) + 1)};
}
constexpr OpSyntax makeComparisonSyntax(Op op, std::string_view pattern) {
  return {op, pattern, Precedence::Comparison, Precedence::Additive, Precedence::Additive};
}
constexpr OpSyntax makeLowPrecedenceSyntax(Op op, std::string_view pattern, Precedence operands) {
  return {op, pattern, Precedence::Lowest, operands, operands};
}

constexpr OpSyntax kOpSyntaxes[] = {
    makeLowPrecedenceSyntax(Op::Select, "{} ? {} : {}", Precedence::Comparison),
    makeInfixSyntax(Op::FAdd, "{} + {}", Precedence::Additive),
    makeInfixSyntax(Op::FSub, "{} - {}", Precedence::Additive),
    makeInfixSyntax(Op::FMul, "{} * {}", Precedence::Multiplicative),
    makeInfixSyntax(Op::FDiv, "{} / {}", Precedence::Multiplicative),
    {Op::FMin, "min({}, {})"},
    {Op::FMax, "max({}, {})"},
    {Op::FNeg, "-{}", Precedence::Unary, Precedence::Primary},
    {Op::FAbs, "abs({})"},
    {Op::Floor, "floor({})"},
    {Op::Ceil, "ceil({})"},
    {Op::Trunc, "trunc({})"},
    {Op::Round, "roundEven({})"},
    {Op::Sqrt, "sqrt({})"},
    {Op::Rsqrt, "inversesqrt({})"},
    {Op::Exp2, "exp2({})"},
    {Op::Log2, "log2({})"},
    {Op::Sin, "sin({})"},
    {Op::Cos, "cos({})"},
    {Op::Ddx, "dFdx({})"},
    {Op::Ddy, "dFdy({})"},
    makeComparisonSyntax(Op::FLess, "{} < {}"),
    makeComparisonSyntax(Op::FLessEqual, "{} <= {}"),
    makeComparisonSyntax(Op::FEqual, "{} == {}"),
    makeComparisonSyntax(Op::FNotEqual, "{} != {}"),
    makeInfixSyntax(Op::IAdd, "{} + {}", Precedence::Additive),
    makeInfixSyntax(Op::ISub, "{} - {}", Precedence::Additive),
    makeInfixSyntax(Op::IMul, "{} * {}", Precedence::Multiplicative),
    {Op::UDiv, "int(uint({}) / uint({}))"},
    makeLowPrecedenceSyntax(Op::IAnd, "{} & {}", Precedence::Unary),
    makeLowPrecedenceSyntax(Op::IOr, "{} | {}", Precedence::Unary),
    makeLowPrecedenceSyntax(Op::IXor, "{} ^ {}", Precedence::Unary),
    makeLowPrecedenceSyntax(Op::Shl, "{} << {}", Precedence::Unary),
    makeLowPrecedenceSyntax(Op::SShr, "{} >> {}", Precedence::Unary),
    {Op::UShr, "int(uint({}) >> {})", Precedence::Primary, Precedence::Lowest, Precedence::Unary},
    {Op::SMin, "min({}, {})"},
    {Op::SMax, "max({}, {})"},
    makeComparisonSyntax(Op::SLess, "{} < {}"),
    {Op::ULess, "uint({}) < uint({})", Precedence::Comparison},
    makeComparisonSyntax(Op::IEqual, "{} == {}"),
    makeLowPrecedenceSyntax(Op::And, "{} && {}", Precedence::Comparison),
    makeLowPrecedenceSyntax(Op::Or, "{} || {}", Precedence::Comparison),
    makeComparisonSyntax(Op::Xor, "{} != {}"),
    {Op::Not, "!{}", Precedence::Unary, Precedence::Primary},
    {Op::SToFloat, "float({})"},
    {Op::UToFloat, "float(uint({}))"},
    {Op::FloatToS, "int({})"},
    {Op::FloatToU, "int(uint(max(0.0, {})))"},
    {Op::FloatBits, "floatBitsToInt({})"},
    {Op::BitsToFloat, "intBitsToFloat({})"},
};

const OpSyntax& getOpSyntax(Op op) {
  const OpSyntax* syntax = std::ranges::find(kOpSyntaxes, op, &OpSyntax::op);
  assert(syntax != std::end(kOpSyntaxes) && "every arithmetic operation has an entry");
  return *syntax;
}

constexpr std::string_view kTypeNames[] = {"void", "float", "int", "bool", "vec4"};
constexpr std::string_view kZeroLiterals[] = {"", "0.0", "0", "false"};
constexpr std::string_view kSamplerTypes[] = {"sampler2D", "samplerCube", "sampler3D", "sampler2DArray"};
constexpr std::string_view kAttributeNames[] = {"position", "normal", "tangent", "color"};

struct Expression {
  std::string text;
  Precedence precedence = Precedence::Primary;
};

std::string toString(size_t value) { return std::to_string(value); }
std::string formatSwizzle(uint32_t index) { return {'.', "xyzw"[index % 4]}; }
std::string_view getTypeName(Type type) { return kTypeNames[static_cast<size_t>(type)]; }

// Keeps only ASCII letters and digits, so that a name cannot form a reserved identifier or inject code.
std::string sanitizeName(std::string_view name) {
  std::string sanitized;
  for (const char c : name.substr(0, kMaxNameLength)) {
    if ((c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z')) sanitized += c;
  }
  return sanitized;
}

std::string getAttributeName(uint32_t attribute) {
  const size_t namedCount = std::size(kAttributeNames);
  return attribute < namedCount ? std::string(kAttributeNames[attribute])
                                : "texcoord" + toString(attribute - namedCount);
}

// Formats a constant so that it parses back to the same bits. Nine significant digits identify any normal float.
Expression formatConstant(const Instruction& constant) {
  if (constant.type == Type::Bool) return {constant.immediate != 0 ? "true" : "false"};
  const auto intValue = static_cast<int32_t>(constant.immediate);
  const Precedence precedence = intValue < 0 ? Precedence::Unary : Precedence::Primary;
  if (constant.type == Type::Int)
    return {intValue == INT32_MIN ? "int(0x80000000u)" : std::to_string(intValue), precedence};
  const auto floatValue = std::bit_cast<float>(constant.immediate);
  if (floatValue != 0 && !std::isnormal(floatValue)) return {"uintBitsToFloat(" + toString(constant.immediate) + "u)"};
  std::string text = formatNumber(floatValue, 6);
  if (std::strtof(text.c_str(), nullptr) != floatValue) text = formatNumber(floatValue, 9);
  return {text.find_first_of(".e") == std::string::npos ? text + ".0" : text, precedence};
}

// Writes the GLSL of one stage.
class StageWriter {
 public:
  StageWriter(const ir::Program& program, bool isVertex, Variant variant)
      : program_(program),
        function_(isVertex ? program.vertex : program.fragment),
        isVertex_(isVertex),
        variant_(variant),
        smoothCount_(std::ranges::count(program.varyings, ir::Interpolation::Smooth)),
        isDivergent_(ir::analyzeDivergence(function_)),
        expressions_(function_.code.size()) {}

  std::string write() {
    text_ = "#version 300 es\nprecision highp float;\nprecision highp int;\n\n";
    if (!isVertex_ && variant_ == Variant::VertexBudget) {
      return text_ + "out vec4 target0;\nvoid main() { target0 = vec4(1.0); }\n";
    }
    analyzeUses();
    declareInterface();
    text_ += "\nvoid main() {\n";
    declareLocals();
    for (Value i = 0; i < function_.code.size(); ++i) writeInstruction(i);
    assert(indentLevel_ == 1 && "blocks must be balanced");
    writeEpilogue();
    return text_ + "}\n";
  }

 private:
  void writeLine(std::string_view pattern, std::initializer_list<std::string_view> arguments = {}) {
    text_.append(2 * indentLevel_, ' ');
    text_ += formatMessage(pattern, arguments);
    text_ += '\n';
  }

  // Records the resources that the function uses, and counts the uses of each value. A use in another block counts
  // twice, which forces the value into a temporary.
  void analyzeUses() {
    std::vector<Value> definingBlocks;
    std::vector<Value> blocks{0};
    useCounts_.assign(function_.code.size(), 0);
    bool hasSeenDiscard = false;
    for (Value i = 0; i < function_.code.size(); ++i) {
      const Instruction& instruction = function_.code[i];
      const Op op = instruction.op;
      for (const Value operand : ir::getOperands(instruction)) {
        // Short-circuit evaluation in ?:, && and || would put an inlined derivative in non-uniform control flow.
        const bool mustBeEvaluated = ir::takesDerivative(function_.code[operand].op);
        useCounts_[operand] += definingBlocks[operand] == blocks.back() && !mustBeEvaluated ? 1 : 2;
      }
      if (op == Op::Else || op == Op::EndIf || op == Op::EndLoop) blocks.pop_back();
      if (op == Op::If || op == Op::Else || op == Op::Loop) blocks.push_back(i + 1);
      definingBlocks.push_back(blocks.back());

      hasSeenDiscard |= op == Op::DiscardIf;
      defersDiscard_ |= (hasSeenDiscard && ir::takesDerivative(op)) || (op == Op::DiscardIf && blocks.size() > 1);
      readsUniforms_ |= op == Op::Uniform || op == Op::UniformAt;
      if (op == Op::Sample || op == Op::SampleLevel) textureMask_ |= 1U << instruction.immediate;
      if (op == Op::Input && isVertex_) attributeMask_ |= 1U << (instruction.immediate / 4);
    }
  }

  void declareInterface() {
    if (readsUniforms_) {
      for (const ir::Uniform& uniform : program_.uniforms) {
        writeLine("// u[{}]{}: {}",
                  {toString(uniform.offset / 4), formatSwizzle(uniform.offset), sanitizeName(uniform.name)});
      }
      writeLine("layout(std140) uniform {} { vec4 u[{}]; {}};",
                {kUniformBlockName, toString(program_.uniformDwordCount / 4),
                 getUniformBlockDwords(program_) > program_.uniformDwordCount ? "vec4 padding; " : ""});
    }
    for (uint32_t i = 0; i < program_.textures.size(); ++i) {
      const std::string_view type = kSamplerTypes[static_cast<size_t>(program_.textures[i].dimension)];
      if ((textureMask_ >> i & 1) != 0) writeLine("uniform highp {} {};", {type, getSamplerName(program_, i)});
    }
    for (uint32_t i = 0; i < kAttributeCount; ++i) {
      if ((attributeMask_ >> i & 1) != 0)
        writeLine("layout(location = {}) in vec4 {};", {toString(i), getAttributeName(i)});
    }
    const std::string_view direction = isVertex_ ? "out" : "in";
    for (uint32_t i = 0; i < smoothCount_; i += 4) writeLine("{} vec4 smooth{};", {direction, toString(i / 4)});
    for (uint32_t i = 0; i < program_.varyings.size() - smoothCount_; i += 4) {
      writeLine("flat {} vec4 flat{};", {direction, toString(i / 4)});
    }
    if (isVertex_) return writeLine("invariant gl_Position;");
    const uint32_t targetCount = variant_ == Variant::Normal ? program_.colorOutputCount : 1;
    for (uint32_t i = 0; i < targetCount; ++i) writeLine("layout(location = {0}) out vec4 target{0};", {toString(i)});
  }

  void declareLocals() {
    indentLevel_ = 1;
    for (size_t i = 0; i < function_.variables.size(); ++i) {
      const Type type = function_.variables[i];
      writeLine("{} v{} = {};", {getTypeName(type), toString(i), kZeroLiterals[static_cast<size_t>(type)]});
    }
    for (size_t i = 0; i < function_.arrays.size(); ++i) {
      const ir::Array& array = function_.arrays[i];
      std::string elements;
      for (const uint32_t bits : array.constants) {
        elements += (elements.empty() ? "" : ", ") + formatConstant({Op::Const, array.type, bits}).text;
      }
      // WebGL zero-initializes the mutable arrays.
      writeLine(elements.empty() ? "{0} a{1}[{2}];" : "const {0} a{1}[{2}] = {0}[]({3});",
                {getTypeName(array.type), toString(i), toString(array.length), elements});
    }
    if (defersDiscard_) writeLine("bool discarded = false;");
  }

  void writeEpilogue() {
    if (variant_ == Variant::VertexBudget) {
      writeLine("gl_Position = vec4({} ? 0.0 : 9.0, 0.0, 0.0, 1.0);", {budgetExceeded_});
      writeLine("gl_PointSize = 2.0;");
    } else if (!isVertex_ && variant_ == Variant::FragmentBudget) {
      writeLine("if (!{}) discard;", {budgetExceeded_});
      writeLine("target0 = vec4(1.0);");
    } else if (defersDiscard_) {
      writeLine("if (discarded) discard;");
    }
  }

  std::string getVaryingName(uint32_t slot) const {
    const uint32_t index = slot - ir::slot::kFirstVarying;
    if (index < smoothCount_) return "smooth" + toString(index / 4) + formatSwizzle(index);
    return "flat" + toString((index - smoothCount_) / 4) + formatSwizzle(index - smoothCount_);
  }

  std::string getInputName(uint32_t slot) const {
    if (isVertex_)
      return slot == ir::slot::kVertexId ? "gl_VertexID" : getAttributeName(slot / 4) + formatSwizzle(slot);
    if (slot >= ir::slot::kFirstVarying) return getVaryingName(slot);
    return slot == ir::slot::kFrontFacing ? "gl_FrontFacing" : "gl_FragCoord" + formatSwizzle(slot);
  }

  std::string getOutputName(uint32_t slot) const {
    if (isVertex_) return slot >= ir::slot::kFirstVarying ? getVaryingName(slot) : "gl_Position" + formatSwizzle(slot);
    return slot == ir::slot::kDepth ? "gl_FragDepth" : "target" + toString(slot / 4) + formatSwizzle(slot);
  }

  std::string formatOperand(const Instruction& instruction, int index,
                            Precedence minPrecedence = Precedence::Lowest) const {
    if (index >= ir::getOpInfo(instruction.op).operandCount) return "";
    const Expression& expression = expressions_[instruction.operands[index]];
    assert(!expression.text.empty() && "a value is defined before its uses");
    return expression.precedence < minPrecedence ? "(" + expression.text + ")" : expression.text;
  }

  std::string formatSample(const Instruction& sample) const {
    const bool is2D = program_.textures[sample.immediate].dimension == TextureDimension::Texture2D;
    const std::string coordinate =
        formatMessage(is2D ? "vec2({}, {})" : "vec3({}, {}, {})",
                      {formatOperand(sample, 0), formatOperand(sample, 1), formatOperand(sample, 2)});
    const Instruction& lod = function_.code[sample.operands[3]];
    const bool hasZeroLod = lod.op == Op::Const && lod.immediate == 0;
    const std::string_view pattern = sample.op == Op::SampleLevel ? "textureLod({}, {}, {})"
                                     : hasZeroLod                 ? "texture({}, {})"
                                                                  : "texture({}, {}, {})";
    return formatMessage(pattern, {getSamplerName(program_, sample.immediate), coordinate, formatOperand(sample, 3)});
  }

  Expression makeExpression(const Instruction& instruction) const {
    const uint32_t immediate = instruction.immediate;
    switch (instruction.op) {
      case Op::Const: return formatConstant(instruction);
      case Op::Input: return {getInputName(immediate)};
      case Op::Uniform: return {"u[" + toString(immediate / 4) + "]" + formatSwizzle(immediate)};
      case Op::UniformAt:
        return {formatMessage("u[{} + {}]{}", {formatOperand(instruction, 0, Precedence::Additive),
                                               toString(immediate / 4), formatSwizzle(immediate)})};
      case Op::Load: return {"v" + toString(immediate)};
      case Op::ArrayLoad: return {formatMessage("a{}[{}]", {toString(immediate), formatOperand(instruction, 0)})};
      case Op::Sample:
      case Op::SampleLevel: return {formatSample(instruction)};
      case Op::Channel: return {formatOperand(instruction, 0) + formatSwizzle(immediate)};
      default: break;
    }
    const OpSyntax& syntax = getOpSyntax(instruction.op);
    return {formatMessage(syntax.pattern, {formatOperand(instruction, 0, syntax.firstOperand),
                                           formatOperand(instruction, 1, syntax.otherOperands),
                                           formatOperand(instruction, 2, syntax.otherOperands)}),
            syntax.result};
  }

  void writeValue(Value value) {
    const Instruction& instruction = function_.code[value];
    const ir::OpInfo& info = ir::getOpInfo(instruction.op);
    Expression expression = makeExpression(instruction);
    const bool isAtom = info.operandCount == 0 || instruction.op == Op::Channel;
    const bool isInlinable = useCounts_[value] == 1 && expression.text.size() <= kMaxInlinedLength;
    if (!info.isPure || instruction.type == Type::Texel || !(isAtom || isInlinable)) {
      const std::string name = "t" + toString(temporaryCount_++);
      writeLine("{} {} = {};", {getTypeName(instruction.type), name, expression.text});
      expression = {name};
    }
    expressions_[value] = std::move(expression);
  }

  // Returns the exits at the top of the Loop at `loop` as a condition, or an empty string if they must stay `break`s.
  // On Direct3D, ANGLE samples mip level 0 and drops derivatives in any loop that contains a `break`. A divergent loop
  // keeps its `break`, because Direct3D's compiler rejects derivatives there unless it can unroll the loop.
  std::string makeLoopCondition(Value loop) {
    std::string condition;
    for (Value i = loop + 1; isDivergent_[loop] == 0; ++i) {
      const Instruction& instruction = function_.code[i];
      const Op op = instruction.op;
      if (op == Op::BreakIf) {
        condition += (condition.empty() ? " !" : " && !") + formatOperand(instruction, 0, Precedence::Primary);
        loopConditionEnd_ = i + 1;
        continue;
      }
      const bool hasNoSideEffect = op == Op::Load || op == Op::ArrayLoad || ir::getOpInfo(op).isPure;
      if (!hasNoSideEffect || ir::takesDerivative(op)) break;
      // writeValue replaces this expression when it reaches the instruction in the loop's body.
      expressions_[i] = makeExpression(instruction);
      if (expressions_[i].text.size() > kMaxConditionLength) break;
    }
    return condition;
  }

  void writeInstruction(Value index) {
    const Instruction& instruction = function_.code[index];
    if (instruction.type != Type::Void) return writeValue(index);
    const Op op = instruction.op;
    const std::string a = formatOperand(instruction, 0);
    if (op == Op::Else || op == Op::EndIf || op == Op::EndLoop) --indentLevel_;
    switch (op) {
      case Op::Output:
        if (instruction.immediate == ir::slot::kLoopBudgetExceeded) {
          budgetExceeded_ = formatOperand(instruction, 0, Precedence::Primary);
        } else if (isVertex_ || variant_ == Variant::Normal) {
          writeLine("{} = {};", {getOutputName(instruction.immediate), a});
        }
        break;
      case Op::Store: writeLine("v{} = {};", {toString(instruction.immediate), a}); break;
      case Op::ArrayStore:
        writeLine("a{}[{}] = {};", {toString(instruction.immediate), a, formatOperand(instruction, 1)});
        break;
      case Op::If: writeLine("if ({}) {", {a}); break;
      case Op::Else: writeLine("} else {"); break;
      case Op::Loop: writeLine("for (;{};) {", {makeLoopCondition(index)}); break;
      case Op::BreakIf:
        if (index >= loopConditionEnd_) writeLine("if ({}) break;", {a});
        break;
      case Op::DiscardIf:
        if (variant_ == Variant::Normal)
          writeLine(defersDiscard_ ? "if ({}) discarded = true;" : "if ({}) discard;", {a});
        break;
      default: writeLine("}");
    }
    if (op == Op::If || op == Op::Else || op == Op::Loop) ++indentLevel_;
  }

  const ir::Program& program_;
  const ir::Function& function_;
  bool isVertex_;
  Variant variant_;
  uint32_t smoothCount_;
  std::vector<uint8_t> isDivergent_;
  std::vector<Expression> expressions_;
  // The BreakIfs before this index are part of their loop's condition.
  Value loopConditionEnd_ = 0;
  std::vector<uint32_t> useCounts_;
  // Bit masks of the texture slots and vertex attributes in use.
  uint32_t textureMask_ = 0;
  uint32_t attributeMask_ = 0;
  bool readsUniforms_ = false;
  // A discarded fragment must keep executing while adjacent fragments may take derivatives.
  bool defersDiscard_ = false;
  std::string budgetExceeded_ = "false";
  std::string text_;
  size_t indentLevel_ = 0;
  size_t temporaryCount_ = 0;
};

}  // namespace

ShaderSources generateShaders(const ir::Program& program, Variant variant) {
  assert(program.textures.size() <= kMaxTextureSlots && program.uniformDwordCount % 4 == 0 &&
         "the program must be linked");
  assert(std::ranges::is_sorted(program.varyings) && "smooth varyings must precede flat ones");
  return {StageWriter(program, true, variant).write(), StageWriter(program, false, variant).write()};
}

uint32_t getUniformBlockDwords(const ir::Program& program) {
  const uint32_t dwordCount = program.uniformDwordCount;
  // A block of the maximum size has no room for the padding.
  const bool isPadded = dwordCount >= 4 * kMinStructuredBufferVectors && dwordCount < kMaxUniformDwords;
  return dwordCount + (isPadded ? 4 : 0);
}

int countVaryingVectors(const ir::Program& program) {
  const auto smoothCount = std::ranges::count(program.varyings, ir::Interpolation::Smooth);
  return static_cast<int>((smoothCount + 3) / 4 + (std::ssize(program.varyings) - smoothCount + 3) / 4);
}

std::string getSamplerName(const ir::Program& program, uint32_t slot) {
  return "s" + toString(slot) + "_" + sanitizeName(program.textures[slot].name);
}

bool mayExceedBudget(const ir::Function& function) {
  return std::ranges::any_of(function.code, [](const Instruction& instruction) {
    return instruction.op == Op::Output && instruction.immediate == ir::slot::kLoopBudgetExceeded;
  });
}

}  // namespace fragscope::glsl
