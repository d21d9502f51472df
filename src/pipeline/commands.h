// The types of the command list, which this layer uses unqualified.
#pragma once

#include "frame/frame.h"

namespace fragscope::pipeline {

using frame::Clear;
using frame::Command;
using frame::Copy;
using frame::Draw;
using frame::DrawLabel;
using frame::DrawRole;
using frame::Frame;
using frame::kNoSurface;
using frame::Rect;
using frame::RenderTarget;
using frame::SkippedDraw;
using frame::SortRule;
using frame::Surface;
using frame::SurfaceId;
using frame::TextureBinding;

}  // namespace fragscope::pipeline
