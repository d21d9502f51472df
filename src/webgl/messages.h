// The diagnostics of the GPU back end.
#pragma once

#include "core/diagnostics.h"

namespace fragscope::webgl {

inline constexpr DiagnosticKind kProgramLinkFailed{Severity::Error, "webgl.program",
                                                   "the WebGL2 driver failed to compile or link this pass: {}",
                                                   "The CPU back end can still draw it."};
inline constexpr DiagnosticKind kGlCallFailed{
    Severity::Error, "webgl.call", "the WebGL2 driver failed to draw this frame (GL error {})",
    "It may be out of memory, or not support a render target's format or size. The CPU back end can still draw it."};
inline constexpr DiagnosticKind kMissingFeature{Severity::Warning, "webgl.missing-feature",
                                                "this WebGL2 driver does not support {}",
                                                "The CPU back end draws the frame instead."};

}  // namespace fragscope::webgl
