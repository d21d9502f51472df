// Records the draws and GrabPass copies of selected passes.
#pragma once

#include <functional>
#include <set>

#include "pipeline/builtin/pass_selection.h"
#include "pipeline/builtin/shadows.h"

namespace fragscope::pipeline::builtin {

// One for each camera, because grab textures are shared by all of the camera's lists.
class ObjectPassRecorder {
 public:
  ObjectPassRecorder(const CameraContext& context, const SphericalHarmonicsL2& ambient, const ShadowMaps& shadows)
      : context_(context), ambient_(ambient), shadows_(shadows) {}

  using StateOverride = std::function<void(const RenderItem& item, Draw& draw)>;

  // A GrabPass sets its texture in `cameraGlobals`, where later passes find it, as in Unity. `overrideState`, if set,
  // is called for each draw.
  void record(const PassList& list, const RenderTargetBinding& target, ShaderGlobals& cameraGlobals,
              const StateOverride& overrideState = {});

 private:
  Draw makeDraw(const PassList::Entry& entry, const PassInvocation& invocation, const RenderTargetBinding& target,
                const ShaderGlobals& cameraGlobals) const;
  void recordGrab(const std::string& name, SurfaceId screen, ShaderGlobals& cameraGlobals);

  const CameraContext& context_;
  const SphericalHarmonicsL2& ambient_;
  const ShadowMaps& shadows_;
  SurfaceId unnamedGrabSurface_ = kNoSurface;
  std::set<std::string> grabbedNames_;
};

}  // namespace fragscope::pipeline::builtin
