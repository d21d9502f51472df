#include "jit/loop_fission.h"

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <map>
#include <optional>

#include "jit/abi.h"
#include "jit/fission_plan.h"

namespace fragscope::jit {
namespace {

constexpr int32_t kItemBytes = 8;
// A slot holds one vector per item, or an active list of one 4-byte entry per item.
constexpr uint32_t kSlotBytes = 16 * kQuadsPerGroup;
static_assert(sizeof(Workspace::spillSlots) == size_t{kSpillSlotCount} * kSlotBytes);
// WebAssembly engines take too long to optimize a function with more loops than this.
constexpr size_t kMaxSegmentCount = 400;
// x86-64 engines have 16 vector registers; the rest are left for the segment's own values.
constexpr size_t kMaxPreloadedValues = 6;
// The recorded body reads its item's address from the one parameter that fragment kernels do not use.
constexpr uint32_t kItemParameter = kParameterCount - 1;

// The items of a group that are active in a scope. An entry is the item's spill base: the workspace address plus 16
// times the item's index, to which a slot's offset is added.
struct ActiveList {
  Scalar begin;
  Variable<Scalar> end;
  // The branch target for when the list becomes empty.
  Label exitLabel;
};

class SegmentEmitter {
 public:
  SegmentEmitter(const std::vector<Node>& nodes, const FissionPlan& plan)
      : nodes_(nodes), plan_(plan), hoisted_(nodes.size()) {
    for (NodeId id = 0; id < nodes.size(); ++id) {
      if (nodes[id].purity == Purity::Hoistable) hoisted_[id] = cloneNode(nodes[id]);
    }
  }

  void emitGroup(Scalar firstItem, Scalar endItem) {
    firstItem_ = firstItem;
    endSpillBase_ = getWorkspace() + (endItem - firstItem) * (16 / kItemBytes);
    for (const std::vector<NodeId>& segment : plan_.segments) emitSegment(segment);
  }

 private:
  static uint32_t getSlotOffset(uint32_t slot) {
    assert(slot < kSpillSlotCount && "the slot must be allocated and inside Workspace::spillSlots");
    return offsetof(Workspace, spillSlots) + slot * kSlotBytes;
  }

  NodeRef loadSlot(ValueType type, uint32_t offset) const {
    return {Graph::current().add(type == ValueType::Scalar ? Opcode::Load : Opcode::VLoad, type, Purity::MutableLoad,
                                 {spillBase_.id}, offset)};
  }

  void storeSlot(ValueType type, uint32_t slot, NodeRef value) const {
    type == ValueType::Scalar ? storeScalar(spillBase_, getSlotOffset(slot), Scalar(value))
                              : storeVector(spillBase_, getSlotOffset(slot), value);
  }

  NodeRef cloneNode(Node node) {
    for (int i = 0; i < node.operandCount; ++i) node.operands[i] = getValue(node.operands[i]).id;
    return {Graph::current().add(node)};
  }

  NodeRef getValue(NodeId id) {
    const Node& node = nodes_[id];
    if (node.purity == Purity::Hoistable) return preloaded_.contains(id) ? preloaded_[id] : hoisted_[id];
    if (const auto found = values_.find(id); found != values_.end()) return found->second;
    if (plan_.nodeSlots[id] != FissionPlan::kNoSlot)
      return values_[id] = loadSlot(node.type, getSlotOffset(plan_.nodeSlots[id]));
    const bool isItem = node.opcode == Opcode::LocalGet && node.immediate == kItemParameter;
    // Spill bases are 16 bytes apart and items 8 (>> 1).
    return values_[id] = isItem ? NodeRef(firstItem_ + ((spillBase_ - getWorkspace()) >> 1)) : cloneNode(node);
  }

  NodeRef emitNode(const Node& node) {
    if (node.opcode == Opcode::LocalSet) {
      const NodeRef value = variables_[node.immediate] = getValue(node.operands[0]);
      storeSlot(nodes_[node.operands[0]].type, plan_.variableSlots[node.immediate], value);
      return {};
    }
    if (node.opcode == Opcode::LocalGet) {
      const auto [entry, isNew] = variables_.try_emplace(node.immediate);
      if (isNew) entry->second = loadSlot(node.type, getSlotOffset(plan_.variableSlots[node.immediate]));
      return entry->second;
    }
    // Loading one lane of a spilled vector is cheaper than loading the vector and extracting it.
    const NodeId vector = node.operands[0];
    if (node.opcode == Opcode::VExtractLane && !values_.contains(vector) &&
        plan_.nodeSlots[vector] != FissionPlan::kNoSlot) {
      return loadSlot(ValueType::Scalar, getSlotOffset(plan_.nodeSlots[vector]) + 4 * node.lane);
    }
    return cloneNode(node);
  }

  // Loads the segment's first few draw-invariant vectors before its loop, so that they can stay in registers.
  void preloadInvariants(std::span<const NodeId> segment) {
    preloaded_.clear();
    for (const NodeId id : segment) {
      for (const NodeId operand : getOperands(nodes_[id])) {
        const Node& node = nodes_[operand];
        if (node.purity != Purity::Hoistable || node.type != ValueType::Vector ||
            preloaded_.size() == kMaxPreloadedValues || preloaded_.contains(operand))
          continue;
        preloaded_[operand] = {
            Graph::current().add(Opcode::Nop, node.type, Purity::MutableLoad, {hoisted_[operand].id})};
      }
    }
  }

  void emitItemLoop(const std::function<void()>& body) {
    const auto emitItem = [&](Scalar spillBase) {
      spillBase_ = spillBase;
      values_.clear();
      variables_.clear();
      body();
    };
    if (activeLists_.empty()) return emitForLoop(getWorkspace(), endSpillBase_, 16, emitItem);
    emitForLoop(activeLists_.back().begin, activeLists_.back().end.get(), 4, [&](Scalar entry) {
      emitItem(Scalar(NodeRef{Graph::current().add(Opcode::Load, ValueType::Scalar, Purity::MutableLoad, {entry.id})}));
    });
  }

  void emitSegment(std::span<const NodeId> segment) {
    const Node& last = nodes_[segment.back()];
    if (isControl(last)) segment = segment.first(segment.size() - 1);

    // An If or a Block starts a new active list; a branch compacts the current one in place.
    const bool isBranch = last.opcode == Opcode::BranchIf;
    assert((!isBranch || !activeLists_.empty()) && "a branch must be inside a block");
    const bool isBackEdge = isBranch && last.immediate == 0 && openScopes_.back() == Opcode::Loop;
    std::optional<ActiveList> nextList;
    if (isBranch || last.opcode == Opcode::If || last.opcode == Opcode::Block) {
      const auto level = static_cast<uint32_t>(activeLists_.size() - (isBranch ? 1 : 0));
      nextList = {getWorkspace() + static_cast<int32_t>(getSlotOffset(plan_.slotCount + level))};
      nextList->end.set(nextList->begin);
    }

    if (nextList || !segment.empty()) {
      preloadInvariants(segment);
      emitItemLoop([&] {
        for (const NodeId id : segment) {
          const NodeRef value = values_[id] = emitNode(nodes_[id]);
          if (plan_.nodeSlots[id] != FissionPlan::kNoSlot) storeSlot(nodes_[id].type, plan_.nodeSlots[id], value);
        }
        if (!nextList) return;
        const Scalar condition = last.operandCount == 0 ? Scalar(1) : Scalar(getValue(last.operands[0]));
        // Branch-free append: the entry is always stored, and the end advances by 4 bytes (<< 2) if the item stays.
        const Scalar end = nextList->end.get();
        storeScalar(end, 0, spillBase_);
        nextList->end.set(end + ((isBranch && !isBackEdge ? !condition : isNonZero(condition)) << 2));
      });
    }
    if (isControl(last)) emitControl(last.opcode, nextList, isBackEdge);
  }

  void emitControl(Opcode opcode, const std::optional<ActiveList>& nextList, bool isBackEdge) {
    if (opensScope(opcode)) openScopes_.push_back(opcode);
    if (opcode == Opcode::Loop) {
      beginLoop();
    } else if (opcode == Opcode::End) {
      if (openScopes_.back() != Opcode::Loop) activeLists_.pop_back();
      openScopes_.pop_back();
      endScope();
    } else {
      if (opcode != Opcode::BranchIf) activeLists_.push_back({nextList->begin, {}, beginBlock()});
      const Scalar end = nextList->end.get();
      activeLists_.back().end.set(end);
      if (isBackEdge) {
        emitBranchIf(end - nextList->begin, {Graph::current().getScopeDepth()});
      } else {
        emitBranchIf(!(end - nextList->begin), activeLists_.back().exitLabel);
      }
    }
  }

  const std::vector<Node>& nodes_;
  const FissionPlan& plan_;
  std::vector<NodeRef> hoisted_;
  Scalar firstItem_;
  Scalar endSpillBase_;
  std::vector<Opcode> openScopes_;
  // If empty, all items of the group are active.
  std::vector<ActiveList> activeLists_;

  std::map<NodeId, NodeRef> preloaded_;

  // State of the current item within the current segment.
  Scalar spillBase_;
  std::map<NodeId, NodeRef> values_;
  std::map<uint32_t, NodeRef> variables_;
};

}  // namespace

void emitFissionedLoop(Scalar first, Scalar end, const std::function<void(Scalar)>& body) {
  std::vector<Node> nodes;
  size_t variableCount = 0;
  {
    Graph recording;
    body(getArgument(kItemParameter - 2));
    assert(recording.getScopeDepth() == 0 && "the body must close its scopes");
    nodes = recording.nodes();
    variableCount = recording.variables().size();
  }
  const FissionPlan plan = planFission(nodes, variableCount);
  // Each scope needs one slot for its active list. A body that exceeds the limits is emitted without fission.
  const auto scopeCount = static_cast<uint32_t>(std::ranges::count(nodes, Opcode::End, &Node::opcode));
  if (plan.slotCount + scopeCount > kSpillSlotCount || plan.segments.size() > kMaxSegmentCount)
    return emitForLoop(first, end, kItemBytes, body);

  Graph::current().markLoopFission();
  SegmentEmitter emitter(nodes, plan);
  emitForLoop(first, end, kQuadsPerGroup * kItemBytes,
              [&](Scalar group) { emitter.emitGroup(group, group + min(kQuadsPerGroup * kItemBytes, end - group)); });
}

}  // namespace fragscope::jit
