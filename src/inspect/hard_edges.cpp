#include "inspect/hard_edges.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <numeric>

namespace fragscope::inspect {

bool isPositionDependentOnNormal(const ir::Program& program) {
  std::vector<bool> dependsOnNormal;
  std::vector<bool> variableDependsOnNormal(program.vertex.variables.size());
  for (const ir::Instruction& instruction : program.vertex.code) {
    bool depends = instruction.op == ir::Op::Input && instruction.immediate / 4 == static_cast<int>(Attribute::Normal);
    if (instruction.op == ir::Op::Load) depends = variableDependsOnNormal[instruction.immediate];
    for (int i = 0; i < ir::getOpInfo(instruction.op).operandCount; ++i)
      depends |= dependsOnNormal[instruction.operands[i]];
    if (depends && instruction.op == ir::Op::Store) variableDependsOnNormal[instruction.immediate] = true;
    if (depends && instruction.op == ir::Op::Output && instruction.immediate < ir::slot::kPosition + 4) return true;
    dependsOnNormal.push_back(depends);
  }
  return false;
}

std::shared_ptr<const Mesh> smoothNormals(const Mesh& mesh) {
  const VertexStream& positions = mesh.getStream(Attribute::Position);
  if (positions.componentCount != 3 || mesh.getStream(Attribute::Normal).componentCount != 3) return nullptr;
  const auto getPosition = [&](uint32_t vertex) {
    return std::array{positions.values[3 * vertex], positions.values[3 * vertex + 1], positions.values[3 * vertex + 2]};
  };
  std::vector<uint32_t> sortedVertices(mesh.vertexCount);
  std::iota(sortedVertices.begin(), sortedVertices.end(), 0);
  std::ranges::sort(sortedVertices, {}, getPosition);

  auto smoothed = std::make_shared<Mesh>(mesh);
  smoothed->id = allocateResourceId();
  std::vector<float>& normals = smoothed->getStream(Attribute::Normal).values;
  const auto getNormal = [&](size_t sortedIndex) {
    return glm::vec3(normals[3 * sortedVertices[sortedIndex]], normals[3 * sortedVertices[sortedIndex] + 1],
                     normals[3 * sortedVertices[sortedIndex] + 2]);
  };
  constexpr float kHardEdgeCosine = 0.99F;
  bool hasHardEdge = false;
  for (size_t first = 0, end = 0; first < sortedVertices.size(); first = end) {
    glm::vec3 sum = getNormal(first);
    for (end = first + 1;
         end < sortedVertices.size() && getPosition(sortedVertices[end]) == getPosition(sortedVertices[first]); ++end) {
      sum += getNormal(end);
    }
    // Miter scaling: dot(sum / projection, normal) = 1, so the face is extruded by its original distance.
    const float projection = glm::dot(sum, getNormal(first));
    if (projection <= 0 || projection > kHardEdgeCosine * glm::length(sum)) continue;
    hasHardEdge = true;
    for (size_t sortedIndex = first; sortedIndex < end; ++sortedIndex) {
      for (int axis = 0; axis < 3; ++axis) normals[3 * sortedVertices[sortedIndex] + axis] = sum[axis] / projection;
    }
  }
  return hasHardEdge ? smoothed : nullptr;
}

}  // namespace fragscope::inspect
