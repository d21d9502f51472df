// The three kernel generators. Each emits into the current Graph; jit/keys.h lists the kernels' arguments.
#pragma once

#include "ir/ir.h"
#include "jit/keys.h"

namespace fragscope::jit {

// Emits a kernel that fetches attributes, runs the vertex shader of `program` and stores Vertex records.
void emitVertexKernel(const ir::Program& program, const VertexKernelKey& key);
// Emits a kernel that rasterizes one triangle in one tile and runs the early depth and stencil tests.
void emitCoverageKernel(const CoverageKernelKey& key);
// Emits a kernel that runs the fragment shader of `program`, the late tests and blending on queued quads.
void emitFragmentKernel(const ir::Program& program, const FragmentKernelKey& key);

}  // namespace fragscope::jit
