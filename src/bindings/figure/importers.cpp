// The `figure` engine variant links no importers.
#include "bindings/session.h"

const fragscope::scene::Importers* fragscope::bindings::getLinkedImporters() { return nullptr; }
