#include "jit/fission_plan.h"

#include <algorithm>
#include <cassert>
#include <map>
#include <utility>

namespace fragscope::jit {
namespace {

// Several iterations of a segment must fit the processor's reorder buffer, but each split costs spills and reloads.
constexpr size_t kMinSegmentInstructions = 8;
constexpr size_t kMaxSegmentInstructions = 32;
// A long dependency chain fills the scheduler too, so a segment's critical path is also limited.
constexpr int kMaxCriticalPathCycles = 38;

// Returns the approximate latency of `opcode`.
int estimateLatencyCycles(Opcode opcode) {
  if (opcode == Opcode::FSqrt || opcode == Opcode::FDiv) return 13;
  return opcode == Opcode::FAdd || opcode == Opcode::FSub || opcode == Opcode::FMul ? 3 : 1;
}

// Returns how many leading instructions of `basicBlock` fit the instruction and critical path limits of a segment.
size_t findMaxSegmentLength(const std::vector<Node>& nodes, std::span<const NodeId> basicBlock) {
  std::map<NodeId, int> readyCycles;
  for (const NodeId id : basicBlock.first(std::min(basicBlock.size(), kMaxSegmentInstructions))) {
    int startCycle = 0;
    for (const NodeId operand : getOperands(nodes[id])) {
      if (const auto found = readyCycles.find(operand); found != readyCycles.end())
        startCycle = std::max(startCycle, found->second);
    }
    const int readyCycle = startCycle + estimateLatencyCycles(nodes[id].opcode);
    if (readyCycle > kMaxCriticalPathCycles && readyCycles.size() >= kMinSegmentInstructions) break;
    readyCycles[id] = readyCycle;
  }
  return readyCycles.size();
}

// Returns the length of the shortest segment that a split may leave, where the longest is `maxLength`. Without this
// lower bound, a cheap split point near the start would give many short loops, each with its own overhead.
size_t getMinSplitLength(size_t maxLength) {
  constexpr size_t kMinSplitEighths = 3;
  return std::max(kMinSegmentInstructions, maxLength * kMinSplitEighths / 8);
}

bool isLoad(Opcode opcode) {
  return opcode == Opcode::LocalGet || opcode == Opcode::Load || opcode == Opcode::Load16U || opcode == Opcode::VLoad ||
         opcode == Opcode::VLoadSplat;
}

// Returns the live nodes in program order, except those that each segment rematerializes.
std::vector<NodeId> findScheduledInstructions(const std::vector<Node>& nodes, size_t variableCount) {
  const std::vector<bool> live = findLiveNodes(nodes, variableCount);
  std::vector<bool> rematerializable(nodes.size());
  std::vector<NodeId> instructions;
  for (NodeId id = 0; id < nodes.size(); ++id) {
    const Node& node = nodes[id];
    rematerializable[id] =
        node.purity == Purity::Hoistable ||
        (node.purity == Purity::Pure && isLoad(node.opcode) &&
         std::ranges::all_of(getOperands(node), [&](NodeId operand) { return rematerializable[operand]; }));
    if (live[id] && !rematerializable[id]) instructions.push_back(id);
  }
  return instructions;
}

// Returns, for each i, the cost of a split before instruction i: the number of values live across it, or INT32_MAX
// inside a read-modify-write of memory. The costs are accumulated as differences, then prefix-summed.
std::vector<int> computeSplitCosts(const std::vector<Node>& nodes, const std::vector<NodeId>& instructions) {
  constexpr int kForbidden = 1 << 16;
  std::vector<int> costs(instructions.size() + 2);
  const auto addRangeCost = [&](size_t first, size_t last, int cost) {
    costs[first + 1] += cost;
    costs[last + 1] -= cost;
  };
  std::vector<size_t> lastReferences(nodes.size(), SIZE_MAX);
  std::map<std::pair<NodeId, uint32_t>, size_t> mutableLoads;
  for (size_t position = 0; position < instructions.size(); ++position) {
    const Node& node = nodes[instructions[position]];
    lastReferences[instructions[position]] = position;
    for (const NodeId operand : getOperands(node)) {
      if (lastReferences[operand] != SIZE_MAX)
        addRangeCost(std::exchange(lastReferences[operand], position), position, 1);
    }
    const std::pair address{node.operands[0], node.immediate};
    if (node.opcode == Opcode::VLoad && node.purity == Purity::MutableLoad) mutableLoads.try_emplace(address, position);
    if (node.opcode == Opcode::VStore && mutableLoads.contains(address))
      addRangeCost(mutableLoads[address], position, kForbidden);
  }
  for (size_t splitPoint = 1; splitPoint < costs.size(); ++splitPoint) costs[splitPoint] += costs[splitPoint - 1];
  for (int& cost : costs) cost = cost >= kForbidden ? INT32_MAX : cost;
  return costs;
}

std::vector<std::vector<NodeId>> splitIntoSegments(const std::vector<Node>& nodes,
                                                   const std::vector<NodeId>& instructions) {
  const std::vector<int> costs = computeSplitCosts(nodes, instructions);
  std::vector<std::vector<NodeId>> segments;
  size_t blockEnd = 0;
  for (size_t first = 0; first < instructions.size();) {
    if (blockEnd <= first) {
      blockEnd = first + 1;
      while (blockEnd < instructions.size() && !isControl(nodes[instructions[blockEnd - 1]])) ++blockEnd;
    }
    size_t end = blockEnd;
    const size_t maxLength = findMaxSegmentLength(nodes, std::span(instructions).subspan(first, blockEnd - first));
    if (blockEnd - first > std::max(maxLength, 2 * kMinSegmentInstructions)) {
      // Takes the last minimum-cost split point in range or, if all are forbidden, the first legal one after the range.
      end = first + getMinSplitLength(maxLength);
      for (size_t splitPoint = end; splitPoint <= std::min(first + maxLength, blockEnd - kMinSegmentInstructions);
           ++splitPoint) {
        if (costs[splitPoint] <= costs[end]) end = splitPoint;
      }
      while (end < blockEnd && costs[end] == INT32_MAX) ++end;
    }
    assert(end > first && end <= blockEnd && "a segment must be a non-empty part of one basic block");
    segments.emplace_back(&instructions[first], instructions.data() + end);
    first = end;
  }
  return segments;
}

// Returns, for each value, the last segment that uses it. A value defined before a loop and used inside it is live
// until the end of that loop.
std::vector<size_t> findLastUseSegments(const std::vector<Node>& nodes,
                                        const std::vector<std::vector<NodeId>>& segments) {
  std::vector<size_t> lastUseSegments(nodes.size());
  struct Scope {
    NodeId beginNode;
    std::vector<NodeId> usedInside;
  };
  std::vector<Scope> scopes;
  for (size_t segment = 0; segment < segments.size(); ++segment) {
    for (const NodeId id : segments[segment]) {
      const Node& node = nodes[id];
      lastUseSegments[id] = segment;
      for (const NodeId operand : getOperands(node)) {
        lastUseSegments[operand] = segment;
        const auto loop = std::ranges::find_if(scopes, [&](const Scope& scope) {
          return nodes[scope.beginNode].opcode == Opcode::Loop && scope.beginNode > operand;
        });
        if (loop != scopes.end()) loop->usedInside.push_back(operand);
      }
      if (opensScope(node.opcode)) scopes.push_back({id});
      if (node.opcode != Opcode::End) continue;
      for (const NodeId used : scopes.back().usedInside) lastUseSegments[used] = segment;
      scopes.pop_back();
    }
  }
  return lastUseSegments;
}

}  // namespace

bool isControl(const Node& node) {
  return opensScope(node.opcode) || node.opcode == Opcode::End || node.opcode == Opcode::BranchIf;
}

FissionPlan planFission(const std::vector<Node>& nodes, size_t variableCount) {
  FissionPlan plan{splitIntoSegments(nodes, findScheduledInstructions(nodes, variableCount)),
                   std::vector(nodes.size(), FissionPlan::kNoSlot), std::vector(variableCount, FissionPlan::kNoSlot)};
  const std::vector<size_t> lastUseSegments = findLastUseSegments(nodes, plan.segments);
  std::vector<std::vector<uint32_t>> freedAfter(plan.segments.size());
  std::vector<uint32_t> freeSlots;
  for (size_t segment = 0; segment < plan.segments.size(); ++segment) {
    for (const NodeId id : plan.segments[segment]) {
      const Node& node = nodes[id];
      const bool isVariable = node.opcode == Opcode::LocalGet || node.opcode == Opcode::LocalSet;
      if (isVariable && plan.variableSlots[node.immediate] == FissionPlan::kNoSlot) {
        plan.variableSlots[node.immediate] = plan.slotCount++;
      }
      if (lastUseSegments[id] == segment) continue;
      if (freeSlots.empty()) freeSlots.push_back(plan.slotCount++);
      plan.nodeSlots[id] = freeSlots.back();
      freedAfter[lastUseSegments[id]].push_back(freeSlots.back());
      freeSlots.pop_back();
    }
    freeSlots.append_range(freedAfter[segment]);
  }
  return plan;
}

}  // namespace fragscope::jit
