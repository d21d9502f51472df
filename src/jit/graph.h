// The dataflow graph of a kernel: WebAssembly instructions in program order, with references to their operands.
//
// Pure nodes get common subexpression elimination (CSE). A draw-invariant node has the same value in every lane and
// every call, so it is hoisted into the kernel's `prepare` function, which stores it in the constant table. Constants
// are hoisted too: WebAssembly engines need several instructions to materialize a vector constant, but one to load it.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <unordered_map>
#include <vector>

namespace fragscope::jit {

// WebAssembly opcodes; SIMD instructions have their 0xFD prefix in the high byte. The prefixes of the names are:
// none for i32 and control, V for v128, I for i32x4, I16 for i16x8 and F for f32x4. FMin and FMax are pmin and pmax.
enum class Opcode : uint16_t {
  // clang-format off
  Nop = 0x01, Block = 0x02, Loop = 0x03, If = 0x04, End = 0x0B, BranchIf = 0x0D, Return = 0x0F, Select = 0x1B,
  LocalGet = 0x20, LocalSet = 0x21, Load = 0x28, Load16U = 0x2F, Store = 0x36, Const = 0x41,
  Eqz = 0x45, NotEqual = 0x47, Less = 0x48, LessU = 0x49, Add = 0x6A, Sub = 0x6B, Mul = 0x6C, DivU = 0x6E,
  And = 0x71, Or = 0x72, Shl = 0x74, ShrS = 0x75, ShrU = 0x76,
  VLoad = 0xFD00, VLoadSplat = 0xFD09, VStore = 0xFD0B, VConst = 0xFD0C, VShuffle = 0xFD0D, VSplat = 0xFD11,
  VExtractLane = 0xFD1B, VReplaceLane = 0xFD1C, VLoadLane = 0xFD56, VStoreLane = 0xFD5A, VLoadZero = 0xFD5C,
  VNot = 0xFD4D, VAnd = 0xFD4E, VAndNot = 0xFD4F, VOr = 0xFD50, VXor = 0xFD51, VBitselect = 0xFD52,
  IEqual = 0xFD37, ILess = 0xFD39, ILessU = 0xFD3A, IBitmask = 0xFDA4, IShl = 0xFDAB, IShrS = 0xFDAC, IShrU = 0xFDAD,
  IAdd = 0xFDAE, ISub = 0xFDB1, IMul = 0xFDB5, IMin = 0xFDB6, IMinU = 0xFDB7, IMax = 0xFDB8,
  I16Q15MulRound = 0xFD82, I16ShrU = 0xFD8D, I16Dot = 0xFDBA,
  FEqual = 0xFD41, FNotEqual = 0xFD42, FLess = 0xFD43, FLessEqual = 0xFD45,
  FCeil = 0xFD67, FFloor = 0xFD68, FTrunc = 0xFD69, FNearest = 0xFD6A, FAbs = 0xFDE0, FNeg = 0xFDE1, FSqrt = 0xFDE3,
  FAdd = 0xFDE4, FSub = 0xFDE5, FMul = 0xFDE6, FDiv = 0xFDE7, FMin = 0xFDEA, FMax = 0xFDEB,
  FToInt = 0xFDF8, FToUnsigned = 0xFDF9, IToFloat = 0xFDFA, UnsignedToFloat = 0xFDFB,
  // clang-format on
};

enum class ValueType : uint8_t { None, Scalar, Vector };

enum class Purity : uint8_t {
  // Depends only on its operands or on memory that is constant during the draw, and maps uniform lanes to uniform
  // lanes. Graph::add demotes it to Pure unless all operands are hoisted.
  Hoistable,
  // Has no side effect and is subject to CSE, but is not draw-invariant.
  Pure,
  // Reads a variable or memory that the kernel writes: never moved or merged, but removed if unused.
  MutableLoad,
  SideEffect
};

using NodeId = uint32_t;

struct Node {
  Opcode opcode{};
  ValueType type{};
  Purity purity{};
  uint8_t operandCount = 0;
  uint8_t lane = 0;
  // A constant's bits, a memory offset, a local index, a branch depth, or eight 4-bit shuffle indices.
  uint32_t immediate = 0;
  std::array<NodeId, 3> operands{};
  bool operator==(const Node&) const = default;
};

// Returns the used prefix of `node.operands`.
inline std::span<const NodeId> getOperands(const Node& node) { return {node.operands.data(), node.operandCount}; }
// Returns whether `opcode` begins a scope that an End closes.
inline bool opensScope(Opcode opcode) {
  return opcode == Opcode::Block || opcode == Opcode::Loop || opcode == Opcode::If;
}

// Returns, for each node, whether a side effect depends on it. A store to a variable that is never loaded is dead.
std::vector<bool> findLiveNodes(const std::vector<Node>& nodes, size_t variableCount);

// Every kernel is run(table, workspace, first, second, third) and prepare(table, drawInputs).
inline constexpr uint32_t kParameterCount = 5;

// Constructing a Graph makes it current until it is destroyed; the functions of jit/simd_builder.h add to the current
// Graph. Kernels are generated on one thread only.
class Graph {
 public:
  Graph();
  ~Graph();
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;
  // Returns the most recently constructed Graph, which must exist.
  static Graph& current();

  // Appends a node, or returns an equal pure node that is in scope. Throws KernelLimitError.
  NodeId add(Opcode opcode, ValueType type, Purity purity, std::initializer_list<NodeId> operands,
             uint32_t immediate = 0, uint8_t lane = 0);
  NodeId add(Node node);
  // Declares a mutable local and returns its index.
  uint32_t addVariable(ValueType type);
  // Returns the number of open blocks, loops and ifs.
  uint32_t getScopeDepth() const { return openScopes_.size() - 1; }

  // Records that the kernel's main loop was split by jit/loop_fission.h.
  void markLoopFission() { usesLoopFission_ = true; }
  bool usesLoopFission() const { return usesLoopFission_; }

  const std::vector<Node>& nodes() const { return nodes_; }
  const std::vector<ValueType>& variables() const { return variables_; }
  // Returns whether node `id` is draw-invariant, and so is computed by `prepare`.
  bool isHoisted(NodeId id) const { return nodes_[id].purity == Purity::Hoistable; }

 private:
  struct NodeHash {
    size_t operator()(const Node& node) const;
  };

  Graph* previous_;
  std::vector<Node> nodes_;
  std::vector<ValueType> variables_;
  std::unordered_map<Node, NodeId, NodeHash> cseTable_;
  // The pure nodes of each open scope. They are removed from `cseTable_` when the scope ends.
  std::vector<std::vector<NodeId>> openScopes_;
  bool usesLoopFission_ = false;
};

}  // namespace fragscope::jit
