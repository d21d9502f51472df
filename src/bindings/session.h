// One loaded scene, with its files and caches.
#pragma once

#include <memory>
#include <string>

#include "core/files.h"
#include "pipeline/planner.h"
#include "scene/loader.h"

namespace fragscope::bindings {

// Returns the importers that are linked into this engine variant, or null if there are none.
const scene::Importers* getLinkedImporters();
// Returns the back end that bakes reflection probes during frame planning.
frame::Backend& getReflectionProbeBackend();

struct PlannedFrame {
  frame::Frame frame;
  Diagnostics diagnostics;
  // The session's scene, or a copy of it with the request's camera.
  std::shared_ptr<const scene::Scene> scene;
  pipeline::FrameRequest request;
  // The size, time and camera that the request specified, as JSON text; the frame's cache key.
  std::string serializedSettings;
};

struct Session {
  explicit Session(const BuiltinFiles& builtinFiles) : files(builtinFiles) {}

  FileCache files;
  scene::Loader loader{files, getLinkedImporters()};
  pipeline::Planner planner{loader.getShaderLibrary(), getReflectionProbeBackend()};

  // Null until a load has succeeded.
  std::shared_ptr<const scene::Scene> scene;
  // The scene file's text, or the generated preview scene's if the entry is a shader.
  std::string sceneText;
  // The most recently planned frame, or null.
  std::shared_ptr<const PlannedFrame> plannedFrame;
  // The `ui::Inspector`, type-erased because the `figure` variant does not link it.
  std::shared_ptr<void> inspector;
  // Set by the `close` request; the session is destroyed when that returns.
  bool isClosed = false;
};

}  // namespace fragscope::bindings
