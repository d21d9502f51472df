// Detects inverted-hull outlines, which extrude vertices along their normals and leave gaps at hard edges.
#pragma once

#include <memory>

#include "core/mesh.h"
#include "ir/ir.h"

namespace fragscope::inspect {

// Returns whether the vertex shader's output position has a data dependency on the normal attribute.
bool isPositionDependentOnNormal(const ir::Program& program);

// Returns a copy of `mesh` in which coincident vertices share a normal, or null if it has no hard edge.
std::shared_ptr<const Mesh> smoothNormals(const Mesh& mesh);

}  // namespace fragscope::inspect
