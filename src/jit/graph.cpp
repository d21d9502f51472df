#include "jit/graph.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "core/limits.h"
#include "jit/encoder.h"

namespace fragscope::jit {
namespace {

constexpr size_t kEstimatedBytesPerNode = 8;

Graph* currentGraph = nullptr;

}  // namespace

std::vector<bool> findLiveNodes(const std::vector<Node>& nodes, size_t variableCount) {
  std::vector<std::vector<NodeId>> variableStores(variableCount);
  std::vector<NodeId> worklist;
  for (NodeId id = 0; id < nodes.size(); ++id) {
    if (nodes[id].purity == Purity::SideEffect)
      (nodes[id].opcode == Opcode::LocalSet ? variableStores[nodes[id].immediate] : worklist).push_back(id);
  }
  std::vector<bool> live(nodes.size());
  while (!worklist.empty()) {
    const NodeId id = worklist.back();
    worklist.pop_back();
    if (live[id]) continue;
    live[id] = true;
    worklist.append_range(getOperands(nodes[id]));
    if (nodes[id].opcode == Opcode::LocalGet)
      worklist.append_range(std::exchange(variableStores[nodes[id].immediate], {}));
  }
  return live;
}

Graph::Graph()
    : previous_(std::exchange(currentGraph, this)), variables_(kParameterCount, ValueType::Scalar), openScopes_(1) {}
Graph::~Graph() {
  assert(currentGraph == this && "graphs must be destroyed in reverse order");
  currentGraph = previous_;
}

Graph& Graph::current() {
  assert(currentGraph != nullptr && "no kernel is being generated");
  return *currentGraph;
}

size_t Graph::NodeHash::operator()(const Node& node) const {
  uint32_t hash = (static_cast<uint32_t>(node.opcode) << 2 | node.lane) + node.immediate * 0x85EBCA6BU;
  for (const NodeId operand : node.operands) hash = (hash ^ hash >> 15 ^ operand) * 0x9E3779B1U;
  return hash ^ hash >> 16;
}

NodeId Graph::add(Opcode opcode, ValueType type, Purity purity, std::initializer_list<NodeId> operands,
                  uint32_t immediate, uint8_t lane) {
  Node node{opcode, type, purity, static_cast<uint8_t>(operands.size()), lane, immediate};
  assert(operands.size() <= node.operands.size() && lane < 4 && "malformed node");
  std::ranges::copy(operands, node.operands.begin());
  return add(node);
}

NodeId Graph::add(Node node) {
  for (const NodeId operand : getOperands(node)) {
    assert(operand < nodes_.size() && nodes_[operand].type != ValueType::None && "an operand must be an earlier value");
    if (node.purity == Purity::Hoistable && !isHoisted(operand)) node.purity = Purity::Pure;
  }

  const NodeId id = nodes_.size();
  // Failing before the encoder does bounds the graph's memory. The factor of 2 allows for dead nodes.
  const size_t estimatedBytes = id * kEstimatedBytesPerNode;
  if (estimatedBytes > size_t{2} * kMaxKernelBytes)
    throw KernelLimitError{"bytes of code, estimated", estimatedBytes, kMaxKernelBytes};
  if (node.purity <= Purity::Pure) {
    const auto [entry, isNew] = cseTable_.try_emplace(node, id);
    if (!isNew) return entry->second;
    if (node.purity == Purity::Pure) openScopes_.back().push_back(id);
  } else if (opensScope(node.opcode)) {
    openScopes_.emplace_back();
  } else if (node.opcode == Opcode::End) {
    assert(getScopeDepth() > 0 && "End without an open scope");
    for (const NodeId expiredNode : openScopes_.back()) cseTable_.erase(nodes_[expiredNode]);
    openScopes_.pop_back();
  }
  nodes_.push_back(node);
  return id;
}

uint32_t Graph::addVariable(ValueType type) {
  variables_.push_back(type);
  return variables_.size() - 1;
}

}  // namespace fragscope::jit
