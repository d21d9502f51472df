// Maps Unity's render state enums to GL's, and issues the GL calls that set them.
#include "webgl/state_cache.h"

#include <GLES3/gl3.h>

#include <cassert>

namespace fragscope::webgl {
namespace {

// GL's comparison functions are consecutive and in Unity's order.
GLenum toGl(CompareFunction compare) {
  assert(compare >= CompareFunction::Never && "Unity's Disabled has no GL equivalent");
  return GL_NEVER + static_cast<int>(compare) - static_cast<int>(CompareFunction::Never);
}

GLenum toGl(BlendOp op) {
  constexpr auto kOps =
      std::to_array<GLenum>({GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX});
  return kOps[static_cast<size_t>(op)];
}

GLenum toGl(BlendFactor factor) {
  constexpr auto kFactors = std::to_array<GLenum>(
      {GL_ZERO, GL_ONE, GL_DST_COLOR, GL_SRC_COLOR, GL_ONE_MINUS_DST_COLOR, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_COLOR,
       GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA, GL_SRC_ALPHA_SATURATE, GL_ONE_MINUS_SRC_ALPHA});
  return kFactors[static_cast<size_t>(factor)];
}

GLenum toGl(StencilOp op) {
  constexpr auto kOps =
      std::to_array<GLenum>({GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP});
  return kOps[static_cast<size_t>(op)];
}

void setEnabled(GLenum capability, bool isEnabled) { (isEnabled ? glEnable : glDisable)(capability); }

void applyBlend(const RenderState& state) {
  setEnabled(GL_BLEND, state.blend);
  glBlendEquationSeparate(toGl(state.colorBlend.op), toGl(state.alphaBlend.op));
  glBlendFuncSeparate(toGl(state.colorBlend.source), toGl(state.colorBlend.destination), toGl(state.alphaBlend.source),
                      toGl(state.alphaBlend.destination));
}

void applyStencil(const StencilState& stencil) {
  setEnabled(GL_STENCIL_TEST, stencil.front != StencilFace{} || stencil.back != StencilFace{});
  glStencilMask(stencil.writeMask);
  for (const auto& [side, face] : {std::pair{GL_FRONT, stencil.front}, std::pair{GL_BACK, stencil.back}}) {
    glStencilFuncSeparate(side, toGl(face.compare), stencil.ref, stencil.readMask);
    glStencilOpSeparate(side, toGl(face.fail), toGl(face.depthFail), toGl(face.pass));
  }
}

void applyRenderState(const RenderState& next, const RenderState* previous) {
  const auto hasChanged = [&](auto... members) {
    return previous == nullptr || ((next.*members != previous->*members) || ...);
  };
  if (hasChanged(&RenderState::cull)) {
    setEnabled(GL_CULL_FACE, next.cull != CullMode::Off);
    glCullFace(next.cull == CullMode::Front ? GL_FRONT : GL_BACK);
  }
  if (hasChanged(&RenderState::zTest)) glDepthFunc(toGl(next.zTest));
  if (hasChanged(&RenderState::zWrite)) glDepthMask(static_cast<GLboolean>(next.zWrite));
  if (hasChanged(&RenderState::blend, &RenderState::colorBlend, &RenderState::alphaBlend)) applyBlend(next);
  if (hasChanged(&RenderState::colorMask)) {
    const auto isChannelWritten = [&](int channel) {
      return (next.colorMask & getColorMaskBit(channel)) != 0 ? GL_TRUE : GL_FALSE;
    };
    glColorMask(isChannelWritten(0), isChannelWritten(1), isChannelWritten(2), isChannelWritten(3));
  }
  if (hasChanged(&RenderState::alphaToMask)) setEnabled(GL_SAMPLE_ALPHA_TO_COVERAGE, next.alphaToMask);
  if (hasChanged(&RenderState::offsetFactor, &RenderState::offsetUnits)) {
    setEnabled(GL_POLYGON_OFFSET_FILL, next.offsetFactor != 0 || next.offsetUnits != 0);
    glPolygonOffset(next.offsetFactor, next.offsetUnits);
  }
  if (hasChanged(&RenderState::stencil)) applyStencil(next.stencil);
}

}  // namespace

void StateCache::apply(const PipelineState& next) {
  if (!current_) {
    // GL writes depth only while the depth test is enabled.
    glEnable(GL_DEPTH_TEST);
    glDisable(GL_DITHER);
  }
  applyRenderState(next.render, current_ ? &current_->render : nullptr);
  if (!current_ || next.isMirrored != current_->isMirrored) glFrontFace(next.isMirrored ? GL_CCW : GL_CW);
  if (!current_ || next.viewport != current_->viewport) {
    glViewport(next.viewport.x, next.viewport.y, next.viewport.width, next.viewport.height);
  }
  if (!current_ || next.scissor != current_->scissor) {
    setEnabled(GL_SCISSOR_TEST, next.scissor.has_value());
    if (next.scissor) glScissor(next.scissor->x, next.scissor->y, next.scissor->width, next.scissor->height);
  }
  current_ = next;
}

}  // namespace fragscope::webgl
