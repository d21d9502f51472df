// Evaluates PackageRequirements blocks.
#pragma once

#include "shaderlab/parser.h"
#include "shaderlab/tracked_files.h"

namespace fragscope::shaderlab {

// Removes the SubShaders and passes of `syntax` whose requirements the shader's project does not meet, with a warning
// for each. The packages of unsupported render pipelines count as not installed.
void applyPackageRequirements(ShaderSyntax& syntax, TrackedFiles& files, Diagnostics& diagnostics);

}  // namespace fragscope::shaderlab
