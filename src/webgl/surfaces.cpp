// WebGL2 can read back only color attachments, so shaders pack depth and stencil into an RGBA8 scratch surface.
#include "webgl/surfaces.h"

#include <algorithm>
#include <cassert>
#include <string>

namespace fragscope::webgl {
namespace {

constexpr const char* kFullscreenVertexShader = R"(#version 300 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3. : -1., gl_VertexID == 2 ? 3. : -1., 0, 1); })";

constexpr const char* kPackShaderPrologue = R"(#version 300 es
precision highp float;
precision highp int;
uniform highp sampler2D source;
uniform int bit;
out vec4 color;
#define TEXEL texelFetch(source, ivec2(gl_FragCoord.xy), 0)
void main() {
)";

// Indexed by PackShader. A packed pixel has 24-bit depth in red, green and blue, low byte first, and stencil in alpha.
constexpr std::array kPackShaderBodies{
    "color = vec4(uvec3(roundEven(TEXEL.r * 16777215.)) >> uvec3(0, 8, 16) & 255u, 0) / 255.;",
    "color = vec4(0, 0, 0, bit) / 255.;",
};

constexpr RenderState kOverwrite{.cull = CullMode::Off, .zTest = CompareFunction::Always, .zWrite = false};

bool isDepthStencil(const GpuSurface& surface) { return surface.description.format == PixelFormat::DepthStencil; }

void attachSurface(GLenum bindTarget, GLenum attachment, const GpuSurface* surface) {
  if (surface != nullptr && surface->description.sampleCount > 1) {
    glFramebufferRenderbuffer(bindTarget, attachment, GL_RENDERBUFFER, surface->renderbuffer.name());
  } else {
    glFramebufferTexture2D(bindTarget, attachment, GL_TEXTURE_2D, surface != nullptr ? surface->texture.name() : 0, 0);
  }
}

// texelFetch requires a complete texture, and depth and 32-bit float textures are complete only with GL_NEAREST.
void bindUnfiltered(GLuint texture) {
  glActiveTexture(GL_TEXTURE0);
  glBindSampler(0, 0);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

}  // namespace

GpuSurface::GpuSurface(const frame::Surface& description) : description(description) {
  const auto& [name, format, width, height, sampleCount] = description;
  if (sampleCount == 1) {
    texture = allocateTexture(TextureDimension::Texture2D, {.format = format, .width = width, .height = height}, 1);
    return;
  }
  renderbuffer = RenderbufferObject::create();
  glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer.name());
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, sampleCount, toGlInternalFormat(format), width, height);
}

Surfaces::Surfaces(StateCache& stateCache) : stateCache_(stateCache) {}

void Surfaces::allocate(const std::vector<frame::Surface>& descriptions) {
  bool changed = surfaces_.size() != descriptions.size();
  surfaces_.resize(descriptions.size());
  for (size_t id = 0; id < descriptions.size(); ++id) {
    if (surfaces_[id] && surfaces_[id]->description == descriptions[id]) continue;
    surfaces_[id] = std::make_unique<GpuSurface>(descriptions[id]);
    changed = true;
  }
  if (!changed) return;
  framebuffers_.clear();
  boundDrawFramebuffer_ = 0;
}

void Surfaces::bind(const frame::RenderTarget& target, size_t colorOutputCount) {
  assert(target.colors.size() <= kMaxColorTargets && "too many color attachments");
  const auto found = std::ranges::find(framebuffers_, target, &Framebuffer::target);
  const bool isNew = found == framebuffers_.end();
  Framebuffer& framebuffer = isNew ? framebuffers_.emplace_back(target, FramebufferObject::create()) : *found;
  if (std::exchange(boundDrawFramebuffer_, framebuffer.object.name()) != framebuffer.object.name()) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, boundDrawFramebuffer_);
  }
  if (isNew) {
    for (size_t index = 0; index < target.colors.size(); ++index) {
      attachSurface(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + index, &(*this)[target.colors[index]]);
    }
    if (target.depth != frame::kNoSurface)
      attachSurface(GL_DRAW_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, &(*this)[target.depth]);
  }
  const size_t enabledCount = std::min(colorOutputCount, target.colors.size());
  if (std::exchange(framebuffer.colorOutputCount, enabledCount) == enabledCount) return;
  std::array<GLenum, kMaxColorTargets> buffers{};
  for (size_t index = 0; index < enabledCount; ++index) buffers[index] = GL_COLOR_ATTACHMENT0 + index;
  glDrawBuffers(buffers.size(), buffers.data());
}

const GpuSurface& Surfaces::bindScratch(int width, int height) {
  const frame::Surface description{.width = width, .height = height};
  if (!scratch_ || scratch_->description != description) scratch_ = std::make_unique<GpuSurface>(description);
  bindScratchFramebuffer(GL_DRAW_FRAMEBUFFER, *scratch_);
  return *scratch_;
}

void Surfaces::bindScratchFramebuffer(GLenum bindTarget, const GpuSurface* color, const GpuSurface* depth) {
  if (bindTarget == GL_DRAW_FRAMEBUFFER) boundDrawFramebuffer_ = scratchDrawFramebuffer_.name();
  glBindFramebuffer(
      bindTarget, bindTarget == GL_DRAW_FRAMEBUFFER ? scratchDrawFramebuffer_.name() : scratchReadFramebuffer_.name());
  attachSurface(bindTarget, GL_COLOR_ATTACHMENT0, color);
  attachSurface(bindTarget, GL_DEPTH_STENCIL_ATTACHMENT, depth);
}

void Surfaces::bindScratchFramebuffer(GLenum bindTarget, const GpuSurface& surface) {
  bindScratchFramebuffer(bindTarget, isDepthStencil(surface) ? nullptr : &surface,
                         isDepthStencil(surface) ? &surface : nullptr);
}

void Surfaces::clear(const frame::Clear& clear) {
  bind(clear.target, kMaxColorTargets);
  // Reset the write masks and the scissor test, which also apply to clears.
  stateCache_.apply({});
  for (size_t index = 0; index < clear.target.colors.size(); ++index) {
    glClearBufferfv(GL_COLOR, static_cast<GLint>(index), clear.color.data());
  }
  if (clear.target.depth != frame::kNoSurface) glClearBufferfi(GL_DEPTH_STENCIL, 0, clear.depth, clear.stencil);
}

void Surfaces::copy(const GpuSurface& source, const GpuSurface& destination) {
  assert(source.description.format == destination.description.format &&
         source.description.width == destination.description.width &&
         source.description.height == destination.description.height && "a copy cannot convert or scale");
  assert(destination.description.sampleCount == 1 && "WebGL2 cannot blit to a multisampled surface");
  bindScratchFramebuffer(GL_READ_FRAMEBUFFER, source);
  bindScratchFramebuffer(GL_DRAW_FRAMEBUFFER, destination);
  stateCache_.apply({});
  const int width = destination.description.width;
  const int height = destination.description.height;
  const GLbitfield buffers =
      isDepthStencil(destination) ? GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT : GL_COLOR_BUFFER_BIT;
  glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, buffers, GL_NEAREST);
}

Image Surfaces::read(const GpuSurface& surface) {
  const auto& [name, format, width, height, sampleCount] = surface.description;
  if (sampleCount > 1) {
    const GpuSurface resolved({.format = format, .width = width, .height = height});
    copy(surface, resolved);
    return read(resolved);
  }
  if (isDepthStencil(surface)) packDepthStencil(surface);
  bindScratchFramebuffer(GL_READ_FRAMEBUFFER, isDepthStencil(surface) ? *scratch_ : surface);
  Image image{.format = format, .width = width, .height = height};
  image.bytes.resize(static_cast<size_t>(width) * height * getBytesPerPixel(format));
  glReadPixels(0, 0, width, height, GL_RGBA, toGlChannelType(format), image.bytes.data());
  return image;
}

void Surfaces::waitFor(const GpuSurface& surface) {
  assert(surface.description.sampleCount == 1 && "glReadPixels cannot read a multisampled surface");
  // WebGL's finish() does not block, but a readback does.
  std::array<uint8_t, 4> pixel{};
  bindScratchFramebuffer(GL_READ_FRAMEBUFFER, surface);
  glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel.data());
}

void Surfaces::drawFullscreen(PackShader shader, const frame::Surface& extent, const RenderState& state, int bit) {
  ProgramObject& program = packPrograms_[static_cast<size_t>(shader)];
  if (program.name() == 0) {
    const std::string text = std::string(kPackShaderPrologue) + kPackShaderBodies[static_cast<size_t>(shader)] + "}";
    std::string log;
    program = linkProgram(kFullscreenVertexShader, text.c_str(), log);
    // These shaders are valid, so a link failure means that the context was lost.
    if (program.name() == 0) return;
  }
  glUseProgram(program.name());
  glUniform1i(glGetUniformLocation(program.name(), "bit"), bit);
  glBindVertexArray(0);
  stateCache_.apply({.render = state, .viewport = {0, 0, extent.width, extent.height}});
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

// Packs `surface` into the scratch surface. Stencil cannot be sampled, so one additive draw per bit adds the bit's
// value wherever a stencil test finds it set.
void Surfaces::packDepthStencil(const GpuSurface& surface) {
  assert(isDepthStencil(surface) && surface.description.sampleCount == 1 &&
         "the surface must be a resolved depth-stencil texture");
  bindScratch(surface.description.width, surface.description.height);
  bindUnfiltered(surface.texture.name());
  drawFullscreen(PackShader::Depth, surface.description, kOverwrite);

  glBindTexture(GL_TEXTURE_2D, 0);
  bindScratchFramebuffer(GL_DRAW_FRAMEBUFFER, scratch_.get(), &surface);
  RenderState state = kOverwrite;
  state.blend = true;
  state.colorBlend.destination = state.alphaBlend.destination = BlendFactor::One;
  state.stencil.front.compare = state.stencil.back.compare = CompareFunction::Equal;
  for (int bit = 1; bit < 256; bit *= 2) {
    state.stencil.ref = state.stencil.readMask = bit;
    drawFullscreen(PackShader::StencilBit, surface.description, state, bit);
  }
}

}  // namespace fragscope::webgl
