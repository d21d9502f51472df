// Makes draw commands from a shader variant, a render target and the globals in scope. A caller may adjust a draw
// before it passes it to FrameBuilder::addDraw. Every `variant` here must have a program.
#pragma once

#include "pipeline/frame_context.h"

namespace fragscope::pipeline {

// Draws all of `mesh`, with the object transform that `globals` holds.
Draw makeMeshDraw(FrameContext& context, const ShaderVariant& variant, const RenderTargetBinding& target,
                  const ShaderGlobals& globals, std::shared_ptr<const Mesh> mesh);

// Draws `item`, with all of its instances. Sets the item's transform in `globals`, which is the draw's own scope.
Draw makeItemDraw(FrameContext& context, const ShaderVariant& variant, const RenderTargetBinding& target,
                  ShaderGlobals globals, const RenderItem& item);

// Draws a quad whose positions and UVs run from 0 to 1. `name` labels the draw.
Draw makeFullScreenDraw(FrameContext& context, const ShaderVariant& variant, const RenderTargetBinding& target,
                        const ShaderGlobals& globals, std::string name);

}  // namespace fragscope::pipeline
