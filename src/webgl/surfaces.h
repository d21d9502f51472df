// A frame's surfaces as GL textures and renderbuffers: allocation, binding, clears, copies and readback.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "frame/frame.h"
#include "webgl/objects.h"
#include "webgl/state_cache.h"

namespace fragscope::webgl {

// Backed by `texture` if single-sampled, and by `renderbuffer` if multisampled.
struct GpuSurface {
  explicit GpuSurface(const frame::Surface& description);

  frame::Surface description;
  TextureObject texture;
  RenderbufferObject renderbuffer;
};

// Any call may change the bound program, vertex array, framebuffers and texture unit 0.
class Surfaces {
 public:
  explicit Surfaces(StateCache& stateCache);

  // Allocates one surface per description, reusing those of the previous frame whose description is unchanged.
  void allocate(const std::vector<frame::Surface>& descriptions);
  const GpuSurface& operator[](frame::SurfaceId id) const { return *surfaces_[id]; }

  // Binds `target` as the draw framebuffer and changes no other binding. Enables only `colorOutputCount` draw buffers,
  // because WebGL rejects a draw whose shader does not write every enabled one.
  void bind(const frame::RenderTarget& target, size_t colorOutputCount);
  // Binds and returns an Rgba8 scratch surface, valid until the next call to bindScratch() or read().
  const GpuSurface& bindScratch(int width, int height);

  // Clears every attachment of `clear.target`.
  void clear(const frame::Clear& clear);
  // Blits `source` to `destination`, which must have the same size. Resolves multisampling.
  void copy(const GpuSurface& source, const GpuSurface& destination);
  // Reads back `surface`, resolving it first if it is multisampled.
  Image read(const GpuSurface& surface);
  // Blocks until all draws to `surface` have completed. It must be single-sampled with 8-bit channels.
  void waitFor(const GpuSurface& surface);

 private:
  struct Framebuffer {
    frame::RenderTarget target;
    FramebufferObject object;
    size_t colorOutputCount = 1;
  };
  // The fullscreen fragment shaders of packDepthStencil(). Depth fetches from texture unit 0.
  enum class PackShader : uint8_t { Depth, StencilBit };

  // Binds the scratch framebuffer for `bindTarget` and attaches the surfaces, either of which may be null.
  void bindScratchFramebuffer(GLenum bindTarget, const GpuSurface* color, const GpuSurface* depth);
  void bindScratchFramebuffer(GLenum bindTarget, const GpuSurface& surface);
  void drawFullscreen(PackShader shader, const frame::Surface& extent, const RenderState& state, int bit = 0);
  void packDepthStencil(const GpuSurface& surface);

  StateCache& stateCache_;
  std::vector<std::unique_ptr<GpuSurface>> surfaces_;
  std::vector<Framebuffer> framebuffers_;
  std::unique_ptr<GpuSurface> scratch_;
  FramebufferObject scratchDrawFramebuffer_ = FramebufferObject::create();
  FramebufferObject scratchReadFramebuffer_ = FramebufferObject::create();
  std::array<ProgramObject, 2> packPrograms_;
  GLuint boundDrawFramebuffer_ = 0;
};

}  // namespace fragscope::webgl
