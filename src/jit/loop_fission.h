// Loop fission. Shading one quad is a chain of hundreds of dependent instructions, longer than the out-of-order window,
// so the vector units mostly stall. Fission splits the loop body into short segments and runs each segment over a group
// of quads before the next: consecutive iterations are then independent and overlap. Values that are live across
// segments go through Workspace::spillSlots. Control flow in the shader compacts the list of active quads.
#pragma once

#include <functional>

#include "jit/simd_builder.h"

namespace fragscope::jit {

// Like emitForLoop with a step of 8 bytes. `body` is recorded into a separate Graph, so it must not use values created
// outside it. It may branch only to the innermost block, or along the back edge at the end of a loop that is directly
// inside a block. A read-modify-write of one address stays in one segment, so items update memory in order. A body
// that needs too many segments or spill slots is emitted as a plain loop.
void emitFissionedLoop(Scalar first, Scalar end, const std::function<void(Scalar)>& body);

}  // namespace fragscope::jit
