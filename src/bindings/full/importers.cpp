// The `full` engine variant links every importer.
#include "scene/importers.h"

#include "algorithms/scene_mesh.h"
#include "bindings/session.h"

const fragscope::scene::Importers* fragscope::bindings::getLinkedImporters() {
  static scene::Importers importers = *scene::getAllImporters();
  importers.importIsosurface = algorithms::importIsosurface;
  return &importers;
}
