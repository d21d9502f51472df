// Imports an isosurface as a scene mesh. Implements scene::Importers::isosurface.
#pragma once

#include "scene/parse_context.h"

namespace fragscope::algorithms {

// Returns the mesh that `field` describes, or null if its file is not loaded yet or an error was reported.
std::shared_ptr<const scene::MeshAsset> importIsosurface(const scene::Field& field, scene::ParseContext& context);

}  // namespace fragscope::algorithms
