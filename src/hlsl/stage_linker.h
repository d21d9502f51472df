// Links the vertex and fragment entry points to the vertex attributes, each other and the render targets by semantic.
#pragma once

#include "core/platform.h"
#include "hlsl/lowering.h"

namespace fragscope::hlsl {

class StageLinker {
 public:
  // The two stages may be lowered from different modules.
  StageLinker(const PlatformLimits& limits, ir::Program& program, Lowering& vertex, Lowering& fragment)
      : limits_(limits), program_(program), vertex_(vertex), fragment_(fragment) {}

  // Call these three in order. The first two inline `entry` and connect its inputs and outputs.
  void lowerVertexStage(const Function& entry);
  void lowerFragmentStage(const Function& entry);
  void emitColorOutputs();
  // Replaces emitColorOutputs: writes `value`, padded with (0, 0, 0, 1), to render target 0.
  void emitWatchOutput(const Operand& value);

 private:
  // "TEXCOORD3" is the name TEXCOORD with the index 3.
  struct Semantic {
    std::string name;
    uint32_t index = 0;
    bool operator==(const Semantic&) const = default;
    std::string toString() const { return name + (index == 0 && name != "TEXCOORD" ? "" : std::to_string(index)); }
  };

  // A scalar, vector or matrix row in the input or output signature of an entry point.
  struct SignatureElement {
    Semantic semantic;
    const Variable* variable = nullptr;
    const Type* type = nullptr;
    Modifiers modifiers;
    // For an output: its components, converted to float.
    FloatVector values;
  };

  void flattenSignature(const Module& module, const Variable& variable, const Type* type, Modifiers modifiers,
                        Semantic* nextSemantic, std::vector<SignatureElement>& signature);
  std::vector<SignatureElement> lowerEntryPoint(Lowering& lowering, const Function& entry);
  void addOutputs(Lowering& lowering, const Variable& variable, const Operand& value,
                  std::vector<SignatureElement>& outputs);
  Operand readInstanceId(Lowering& lowering);
  Operand readAttribute(SignatureElement element);
  Operand readFragmentInput(const SignatureElement& element);
  FloatVector readVarying(const SignatureElement& output, const SignatureElement& input);
  void emitColorOutput(uint32_t target, const FloatVector& channels);

  const PlatformLimits& limits_;
  ir::Program& program_;
  Lowering& vertex_;
  Lowering& fragment_;
  std::vector<SignatureElement> vertexOutputs_;
  std::vector<SignatureElement> fragmentOutputs_;
  FloatExpr clipW_;
};

}  // namespace fragscope::hlsl
