#include "jit/encoder.h"

#include <algorithm>
#include <cassert>
#include <span>
#include <string>
#include <string_view>

#include "core/limits.h"
#include "jit/graph.h"

namespace fragscope::jit {
namespace {

constexpr uint8_t kI32 = 0x7F;
constexpr uint8_t kV128 = 0x7B;
constexpr uint32_t kNone = UINT32_MAX;
constexpr uint32_t kTableParameter = 0;
// The indices of the module's two functions, and of their types.
constexpr uint8_t kRunIndex = 0;
constexpr uint8_t kPrepareIndex = 1;

// Appends values in the WebAssembly binary format.
struct ByteWriter : std::vector<uint8_t> {
  void writeBytes(std::initializer_list<uint8_t> bytes) { insert(end(), bytes); }

  void writeUleb128(uint32_t value) {
    for (; value >= 0x80; value >>= 7) push_back(value | 0x80);
    push_back(value);
  }

  void writeSleb128(int32_t value) {
    for (; value < -64 || value >= 64; value >>= 7) push_back(value | 0x80);
    push_back(value & 0x7F);
  }

  void writeSizePrefixed(const ByteWriter& content) {
    writeUleb128(content.size());
    insert(end(), content.begin(), content.end());
  }

  void writeName(std::string_view text) {
    writeUleb128(text.size());
    insert(end(), text.begin(), text.end());
  }

  void writeInstruction(Opcode opcode, uint32_t immediate = 0, uint8_t lane = 0);
};

void ByteWriter::writeInstruction(Opcode opcode, uint32_t immediate, uint8_t lane) {
  const auto encoding = static_cast<uint16_t>(opcode);
  if (encoding > 0xFF) push_back(encoding >> 8);
  writeUleb128(encoding & 0xFF);
  switch (opcode) {
    case Opcode::Block:
    case Opcode::Loop:
    case Opcode::If: push_back(0x40); break;  // empty block type
    case Opcode::BranchIf:
    case Opcode::LocalGet:
    case Opcode::LocalSet: writeUleb128(immediate); break;
    case Opcode::Const: writeSleb128(static_cast<int32_t>(immediate)); break;
    case Opcode::VExtractLane:
    case Opcode::VReplaceLane: push_back(lane); break;
    case Opcode::VConst:
      for (int byte = 0; byte < 16; ++byte) push_back(immediate >> 8 * (byte % 4));
      break;
    case Opcode::VShuffle:
      // Expands eight 4-bit indices of 16-bit lanes to the 16 byte indices of i8x16.shuffle.
      for (int byte = 0; byte < 16; ++byte) push_back(2 * (immediate >> 4 * (byte / 2) & 15) + byte % 2);
      break;
    case Opcode::Load:
    case Opcode::Load16U:
    case Opcode::Store:
    case Opcode::VLoad:
    case Opcode::VLoadSplat:
    case Opcode::VLoadZero:
    case Opcode::VStore:
    case Opcode::VLoadLane:
    case Opcode::VStoreLane:
      push_back(0);  // alignment hint: 2^0 bytes
      writeUleb128(immediate);
      if (opcode == Opcode::VLoadLane || opcode == Opcode::VStoreLane) push_back(lane);
      break;
    default: break;
  }
}

// Returns whether `node` is a constant that is cheaper to rematerialize at each use than to load from the table.
bool isLiteral(const Node& node) {
  return node.opcode == Opcode::Const ||
         (node.opcode == Opcode::VConst && (node.immediate == 0 || node.immediate == UINT32_MAX));
}

// Encodes `run` or `prepare`. Each value is allocated a local, which is freed after the value's last use.
class FunctionEncoder {
 public:
  FunctionEncoder(const Graph& graph, const std::vector<bool>& live, const std::vector<uint32_t>& tableOffsets,
                  bool isPrepare)
      : graph_(graph),
        tableOffsets_(tableOffsets),
        isPrepare_(isPrepare),
        locals_(graph.variables()),
        nodeLocals_(graph.nodes().size(), kNone) {
    for (NodeId id = 0; id < live.size(); ++id) {
      if (live[id] && isDefinedHere(id)) schedule_.push_back(id);
    }
  }

  ByteWriter encodeBody() {
    const std::vector<std::vector<NodeId>> lastUses = findLastUses();
    for (size_t position = 0; position < schedule_.size(); ++position) {
      const NodeId id = schedule_[position];
      const Node& node = graph_.nodes()[id];
      for (const NodeId operand : getOperands(node)) pushOperand(operand);
      code_.writeInstruction(node.opcode, node.immediate, node.lane);
      for (const NodeId deadNode : lastUses[position])
        getFreeLocals(graph_.nodes()[deadNode].type).push_back(nodeLocals_[deadNode]);
      if (node.type != ValueType::None) storeResult(id);
    }
    // `run` always ends in an explicit Return; this operand only makes the function's end validate.
    if (!isPrepare_) code_.writeInstruction(Opcode::Const);
    code_.writeInstruction(Opcode::End);

    ByteWriter body;
    body.writeUleb128(locals_.size() - kParameterCount);
    for (size_t i = kParameterCount; i < locals_.size(); ++i) {
      body.writeBytes({1, locals_[i] == ValueType::Scalar ? kI32 : kV128});
    }
    body.insert(body.end(), code_.begin(), code_.end());
    if (body.size() > kMaxKernelBytes) throw KernelLimitError{"bytes of code", body.size(), kMaxKernelBytes};
    if (locals_.size() > kMaxKernelLocals)
      throw KernelLimitError{"WebAssembly locals", locals_.size(), kMaxKernelLocals};
    return body;
  }

 private:
  bool isDefinedHere(NodeId id) const { return graph_.isHoisted(id) == isPrepare_ && !isLiteral(graph_.nodes()[id]); }

  // Returns, for each schedule position, the values whose live range ends there. A value defined before a loop and
  // used inside it is live until the end of that loop.
  std::vector<std::vector<NodeId>> findLastUses() const {
    std::vector<std::vector<NodeId>> lastUses(schedule_.size());
    std::vector<bool> seen(graph_.nodes().size());
    struct OpenLoop {
      NodeId start;
      size_t endPosition;
    };
    const std::vector<NodeId> scopeBegins = findScopeBegins();
    std::vector<OpenLoop> loops;
    for (size_t position = schedule_.size(); position-- > 0;) {
      const Node& node = graph_.nodes()[schedule_[position]];
      if (node.opcode == Opcode::Loop) loops.pop_back();
      if (node.opcode == Opcode::End && graph_.nodes()[scopeBegins[position]].opcode == Opcode::Loop) {
        loops.push_back({scopeBegins[position], position});
      }
      for (const NodeId operand : getOperands(node)) {
        if (seen[operand] || !isDefinedHere(operand)) continue;
        seen[operand] = true;
        const auto outermost = std::ranges::find_if(loops, [&](const OpenLoop& loop) { return loop.start > operand; });
        lastUses[outermost == loops.end() ? position : outermost->endPosition].push_back(operand);
      }
    }
    return lastUses;
  }

  // Returns, for each schedule position that holds an End, the node that opened its scope.
  std::vector<NodeId> findScopeBegins() const {
    std::vector<NodeId> scopeBegins(schedule_.size());
    std::vector<NodeId> openScopes;
    for (size_t position = 0; position < schedule_.size(); ++position) {
      const Opcode opcode = graph_.nodes()[schedule_[position]].opcode;
      if (opensScope(opcode)) openScopes.push_back(schedule_[position]);
      if (opcode != Opcode::End) continue;
      scopeBegins[position] = openScopes.back();
      openScopes.pop_back();
    }
    return scopeBegins;
  }

  std::vector<uint32_t>& getFreeLocals(ValueType type) {
    return type == ValueType::Scalar ? freeScalars_ : freeVectors_;
  }

  void pushOperand(NodeId id) {
    const Node& node = graph_.nodes()[id];
    if (isLiteral(node)) {
      code_.writeInstruction(node.opcode, node.immediate);
    } else if (isDefinedHere(id)) {
      assert(nodeLocals_[id] != kNone && "a value must be defined before its use");
      code_.writeInstruction(Opcode::LocalGet, nodeLocals_[id]);
    } else {
      assert(!isPrepare_ && tableOffsets_[id] != kNone && "a hoisted value must have a constant table entry");
      code_.writeInstruction(Opcode::LocalGet, kTableParameter);
      code_.writeInstruction(node.type == ValueType::Scalar ? Opcode::Load : Opcode::VLoadSplat, tableOffsets_[id]);
    }
  }

  // Pops the result of node `id` into a local and, if `run` reads it from the constant table, stores it there.
  void storeResult(NodeId id) {
    const ValueType type = graph_.nodes()[id].type;
    std::vector<uint32_t>& freeLocals = getFreeLocals(type);
    if (freeLocals.empty()) {
      freeLocals.push_back(locals_.size());
      locals_.push_back(type);
    }
    nodeLocals_[id] = freeLocals.back();
    freeLocals.pop_back();
    code_.writeInstruction(Opcode::LocalSet, nodeLocals_[id]);
    if (tableOffsets_[id] == kNone) return;
    code_.writeInstruction(Opcode::LocalGet, kTableParameter);
    pushOperand(id);
    code_.writeInstruction(type == ValueType::Scalar ? Opcode::Store : Opcode::VStoreLane, tableOffsets_[id]);
  }

  const Graph& graph_;
  const std::vector<uint32_t>& tableOffsets_;
  bool isPrepare_;
  std::vector<NodeId> schedule_;
  std::vector<ValueType> locals_;
  std::vector<uint32_t> nodeLocals_;
  std::vector<uint32_t> freeScalars_;
  std::vector<uint32_t> freeVectors_;
  ByteWriter code_;
};

ByteWriter assembleModule(const ByteWriter& run, const ByteWriter& prepare, bool sharedMemory) {
  enum Section : uint8_t { Types = 1, Imports = 2, Functions = 3, Exports = 7, Code = 10 };
  ByteWriter module;
  ByteWriter content;
  const auto endSection = [&](Section section) {
    module.push_back(section);
    module.writeSizePrefixed(content);
    content.clear();
  };
  module.writeBytes({0, 'a', 's', 'm', 1, 0, 0, 0});

  // Each section starts with its entry count. 0x60 introduces a function type: its parameters, then its results.
  content.writeBytes({2, 0x60, kParameterCount, kI32, kI32, kI32, kI32, kI32, 1, kI32});
  content.writeBytes({0x60, kParameterCount, kI32, kI32, kI32, kI32, kI32, 0});
  endSection(Types);

  content.push_back(1);
  content.writeName("e");
  content.writeName("memory");
  // Import kind 2 is a memory. Its limits have the flags (3: shared, with a maximum) and a minimum of 0 pages.
  content.writeBytes({2, static_cast<uint8_t>(sharedMemory ? 3 : 0), 0});
  if (sharedMemory) content.writeUleb128(65536);  // a shared memory must declare a maximum: 2^16 pages, or 4 GiB
  endSection(Imports);

  content.writeBytes({2, kRunIndex, kPrepareIndex});
  endSection(Functions);

  content.push_back(2);
  content.writeName("run");
  content.writeBytes({0, kRunIndex});  // export kind 0 is a function
  content.writeName("prepare");
  content.writeBytes({0, kPrepareIndex});
  endSection(Exports);

  content.push_back(2);
  content.writeSizePrefixed(run);
  content.writeSizePrefixed(prepare);
  endSection(Code);
  return module;
}

}  // namespace

Module encodeModule(const Graph& graph, bool sharedMemory) {
  assert(graph.getScopeDepth() == 0 && "every scope must be closed");
  const std::vector<Node>& nodes = graph.nodes();
  const std::vector<bool> live = findLiveNodes(nodes, graph.variables().size());

  // The constant table has a 4-byte entry for each hoisted value that `run` uses.
  uint32_t tableBytes = 0;
  std::vector<uint32_t> tableOffsets(nodes.size(), kNone);
  for (NodeId id = 0; id < nodes.size(); ++id) {
    if (!live[id] || graph.isHoisted(id)) continue;
    for (const NodeId operand : getOperands(nodes[id])) {
      if (!graph.isHoisted(operand) || isLiteral(nodes[operand]) || tableOffsets[operand] != kNone) continue;
      tableOffsets[operand] = tableBytes;
      tableBytes += 4;
    }
  }

  const ByteWriter run = FunctionEncoder(graph, live, tableOffsets, false).encodeBody();
  const ByteWriter prepare = FunctionEncoder(graph, live, tableOffsets, true).encodeBody();
  return {assembleModule(run, prepare, sharedMemory), tableBytes, graph.usesLoopFission()};
}

std::vector<uint8_t> addNameSection(const Module& module, std::string_view kernelName,
                                    std::span<const std::string_view> runParameterNames) {
  enum : uint8_t { CustomSection = 0, FunctionNames = 1, LocalNames = 2 };
  const auto writeNameMap = [](ByteWriter& output, const auto& names) {
    output.writeUleb128(names.size());
    for (uint32_t index = 0; index < names.size(); ++index) {
      output.writeUleb128(index);
      output.writeName(names[index]);
    }
  };
  ByteWriter functionNames;
  writeNameMap(functionNames, std::array{std::string(kernelName) + ".run", std::string(kernelName) + ".prepare"});
  ByteWriter localNames;
  localNames.writeBytes({2, kRunIndex});
  writeNameMap(localNames, runParameterNames);
  localNames.push_back(kPrepareIndex);
  writeNameMap(localNames, std::array{"table", "drawInputs"});

  ByteWriter section;
  section.writeName("name");
  section.push_back(FunctionNames);
  section.writeSizePrefixed(functionNames);
  section.push_back(LocalNames);
  section.writeSizePrefixed(localNames);

  ByteWriter named{module.bytes};
  named.push_back(CustomSection);
  named.writeSizePrefixed(section);
  return named;
}

}  // namespace fragscope::jit
