// Planning for loop fission: splits a loop body into segments, and allocates spill slots for the values that are live
// across segments.
#pragma once

#include <cstdint>
#include <vector>

#include "jit/graph.h"

namespace fragscope::jit {

struct FissionPlan {
  static constexpr uint32_t kNoSlot = UINT32_MAX;

  // Each segment's instructions in program order. Only the last may be a control instruction.
  std::vector<std::vector<NodeId>> segments;
  // The slot of Workspace::spillSlots for each node and for each variable, or kNoSlot.
  std::vector<uint32_t> nodeSlots;
  std::vector<uint32_t> variableSlots;
  uint32_t slotCount = 0;
};

// Returns whether `node` opens a scope, closes one or branches.
bool isControl(const Node& node);

// Plans the fission of the loop body `nodes`. Segments omit hoisted nodes and loads that are cheaper to rematerialize
// than to spill.
FissionPlan planFission(const std::vector<Node>& nodes, size_t variableCount);

}  // namespace fragscope::jit
