// The vertex kernel: runs the vertex shader on four vertices per iteration. It always stores four, so the output buffer
// needs padding for three more vertices.
#include <cassert>
#include <cstddef>

#include "jit/generators.h"
#include "jit/shader_emitter.h"

namespace fragscope::jit {
namespace {

using Indices = std::array<Scalar, kSimdWidth>;

NodeRef fetchVertexInput(const VertexKernelKey& key, const Indices& indices, uint32_t slot) {
  if (slot == ir::slot::kVertexId) {
    Int4 ids = splat(indices[0]);
    for (int lane = 1; lane < kSimdWidth; ++lane) ids = replaceLane(ids, lane, indices[lane]);
    return ids;
  }
  const uint32_t attribute = slot / 4;
  assert(attribute < kAttributeCount && "the attribute must index DrawInputs::streams");
  const int component = static_cast<int>(slot % 4);
  const int componentCount = key.componentCounts[attribute];
  if (component >= componentCount) return Float4(getDefaultComponent(static_cast<Attribute>(attribute), component));

  // The load of the last vertex reads up to 12 bytes past the stream. The allocator's trailer keeps that inside linear
  // memory, and the extra lanes are unused.
  const Scalar stream = loadScalar(getDrawInputs(), offsetof(DrawInputs, streams) + 4 * attribute);
  std::array<Int4, 4> vertices;
  for (int lane = 0; lane < kSimdWidth; ++lane)
    vertices[lane] = loadVector(stream + indices[lane] * (4 * componentCount));
  return transpose(vertices)[component];
}

}  // namespace

void emitVertexKernel(const ir::Program& program, const VertexKernelKey& key) {
  assert(program.varyings.size() <= kMaxVaryings && "the linker limits the varyings");
  const auto stride = static_cast<int32_t>(getVertexBytes(program.varyings.size()));
  const Scalar first = getArgument(0);
  const Scalar end = getArgument(1);
  emitForLoop(first, end, kSimdWidth, [&](Scalar index) {
    // Lanes past the end repeat the last vertex, so that they fetch inside the streams.
    Indices indices{index};
    for (int lane = 1; lane < kSimdWidth; ++lane) indices[lane] = min(index + lane, end - 1);
    const ShaderOutputs outputs =
        emitShader({.program = program,
                    .function = program.vertex,
                    .samplers = key.samplers,
                    .emitInput = [&](uint32_t slot, QuadPosition) { return fetchVertexInput(key, indices, slot); },
                    .activeLaneMask = -1,
                    .perturbed = key.perturbed});

    const Scalar output = getArgument(2) + (index - first) * stride;
    const auto storeGroup = [&](uint32_t slot, uint32_t offset) {
      const std::array<Int4, 4> vertices =
          transpose({Int4(outputs[slot]), Int4(outputs[slot + 1]), Int4(outputs[slot + 2]), Int4(outputs[slot + 3])});
      for (int lane = 0; lane < kSimdWidth; ++lane) storeVector(output, offset + lane * stride, vertices[lane]);
    };
    storeGroup(ir::slot::kPosition, offsetof(Vertex, clipPosition));
    for (uint32_t group = 0; group < getVaryingGroupCount(program.varyings.size()); ++group) {
      storeGroup(ir::slot::kFirstVarying + 4 * group, sizeof(Vertex) + 16 * group);
    }
  });
  emitReturn(0);
}

}  // namespace fragscope::jit
