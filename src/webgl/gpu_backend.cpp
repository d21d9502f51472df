// Executes frame commands. A draw costs two GL calls per instance (bind uniforms, draw), plus its state changes.
#include "webgl/gpu_backend.h"

#include <algorithm>
#include <cassert>
#include <string>

#include "webgl/messages.h"
#include "webgl/resources.h"
#include "webgl/surfaces.h"

namespace fragscope::webgl {
namespace {

// The viewport size in pixels of a trial draw for unbounded loops: at full size, an infinite loop would hang the GPU.
constexpr int kTrialViewportSize = 32;

}  // namespace

class GpuBackend::Implementation {
 public:
  Implementation() {
    GLint alignment = 0;
    glGetIntegerv(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT, &alignment);
    alignmentDwords_ = std::max(alignment / 4, 4);
    // Drain the errors caused by deleting the objects of a lost context.
    while (glGetError() != GL_NO_ERROR) {
    }
  }

  void beginFrame(const frame::Frame& frame) {
    assert(frame::supportsPlatform(*frame.platform) && "the frame must use OpenGL conventions");
    frame_ = &frame;
    resources_.evictExpired();
    surfaces.allocate(frame.surfaces);
  }

  void executeCommands(std::span<const frame::Command> commands, Diagnostics& diagnostics) {
    uploadUniforms(commands);
    bindings_ = {};
    size_t uniformOffsetDwords = 0;
    for (const frame::Command& command : commands) {
      if (const auto* clear = std::get_if<frame::Clear>(&command)) {
        surfaces.clear(*clear);
      } else if (const auto* copy = std::get_if<frame::Copy>(&command)) {
        surfaces.copy(surfaces[copy->source], surfaces[copy->destination]);
        bindings_ = {};
      } else {
        const auto& draw = std::get<frame::Draw>(command);
        executeDraw(draw, uniformOffsetDwords, diagnostics);
        uniformOffsetDwords += draw.instanceCount * getUniformStrideDwords(draw);
      }
    }
    if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
      diagnostics.report(kGlCallFailed, {}, {std::to_string(error)});
    }
  }

  const frame::Frame& frame() const {
    assert(frame_ != nullptr && "beginFrame must be called first");
    return *frame_;
  }

  StateCache stateCache;
  Surfaces surfaces{stateCache};

 private:
  // The last draw's bindings; zero where unknown.
  struct Bindings {
    GLuint program = 0;
    GLuint vertexArray = 0;
    // A texture and a sampler for each unit.
    std::array<std::pair<GLuint, GLuint>, kMaxTextureSlots> units{};
  };

  // Returns the stride between the uniform blocks of consecutive instances.
  size_t getUniformStrideDwords(const frame::Draw& draw) const {
    return (glsl::getUniformBlockDwords(*draw.program) + alignmentDwords_ - 1) / alignmentDwords_ * alignmentDwords_;
  }

  // Uploads the uniform blocks of all draws into one buffer, in command order.
  void uploadUniforms(std::span<const frame::Command> commands) {
    std::vector<float> dwords;
    for (const frame::Command& command : commands) {
      const auto* draw = std::get_if<frame::Draw>(&command);
      for (size_t instance = 0; draw != nullptr && instance < draw->instanceCount; ++instance) {
        const size_t dwordCount = draw->program->uniformDwordCount;
        assert((instance + 1) * dwordCount <= draw->uniforms.size() && "every instance must have a uniform block");
        const size_t start = dwords.size();
        dwords.resize(start + getUniformStrideDwords(*draw));
        std::ranges::copy(std::span(draw->uniforms).subspan(instance * dwordCount, dwordCount), dwords.data() + start);
      }
    }
    glBindBuffer(GL_UNIFORM_BUFFER, uniformBuffer_.name());
    glBufferData(GL_UNIFORM_BUFFER, static_cast<GLsizeiptr>(dwords.size() * 4), dwords.data(), GL_STREAM_DRAW);
  }

  void executeDraw(const frame::Draw& draw, size_t uniformOffsetDwords, Diagnostics& diagnostics) {
    if (draw.indexCount == 0) return;
    assert(draw.firstIndex + draw.indexCount <= draw.mesh->indices.size() && "the index range must be inside the mesh");
    assert(draw.textures.size() == draw.program->textures.size() && "every texture slot must have a binding");
    assert(uniformOffsetDwords % alignmentDwords_ == 0 && "glBindBufferRange requires an aligned offset");
    GpuProgram& program = resources_.getProgram(draw.program);
    if (!program.budgetVariants.empty()) {
      const bool trialExceededBudget =
          !program.wasWithinBudget &&
          exceedsBudget(draw, uniformOffsetDwords, kTrialViewportSize, kTrialViewportSize, diagnostics);
      program.wasWithinBudget = !trialExceededBudget && !exceedsBudget(draw, uniformOffsetDwords, draw.viewport.width,
                                                                       draw.viewport.height, diagnostics);
      if (!program.wasWithinBudget) frame::reportLoopBudgetExceeded(draw, diagnostics);
      if (trialExceededBudget) return;
    }
    PipelineState state{draw.state, draw.isMirrored, draw.viewport, draw.scissor};
    const frame::SurfaceId anySurface = draw.target.colors.empty() ? draw.target.depth : draw.target.colors.front();
    // GL ES specifies that alpha-to-coverage has no effect with one sample, but drivers differ.
    if (frame_->surfaces[anySurface].sampleCount == 1) state.render.alphaToMask = false;
    surfaces.bind(draw.target, draw.program->colorOutputCount);
    stateCache.apply(state);
    submitDraw(draw, glsl::Variant::Normal, uniformOffsetDwords, diagnostics);
  }

  // Query results are unavailable until control returns to the browser, so the budget variants instead write black to a
  // white scratch surface, which is read back.
  bool exceedsBudget(const frame::Draw& draw, size_t uniformOffsetDwords, int width, int height,
                     Diagnostics& diagnostics) {
    constexpr std::array<float, 4> kWhite{1, 1, 1, 1};
    constexpr BlendEquation kWriteZero{.source = BlendFactor::Zero};
    const GpuSurface& scratch = surfaces.bindScratch(width, height);
    bindings_ = {};
    stateCache.apply({.render = {.cull = draw.state.cull, .blend = true, .colorBlend = kWriteZero},
                      .isMirrored = draw.isMirrored,
                      .viewport = {0, 0, width, height}});
    glClearBufferfv(GL_COLOR, 0, kWhite.data());
    for (const glsl::Variant variant : resources_.getProgram(draw.program).budgetVariants) {
      submitDraw(draw, variant, uniformOffsetDwords, diagnostics);
    }
    return std::ranges::contains(surfaces.read(scratch).bytes, 0);
  }

  void submitDraw(const frame::Draw& draw, glsl::Variant variant, size_t uniformOffsetDwords,
                  Diagnostics& diagnostics) {
    const LinkedProgram& linked = resources_.getLinkedProgram(draw.program, variant);
    const GLuint program = linked.object.name();
    if (program == 0) {
      diagnostics.report(kProgramLinkFailed, draw.label.passLocation, {linked.log});
      return;
    }
    if (std::exchange(bindings_.program, program) != program) glUseProgram(program);
    const GLuint vertexArray = resources_.getVertexArray(draw.mesh);
    if (std::exchange(bindings_.vertexArray, vertexArray) != vertexArray) glBindVertexArray(vertexArray);
    for (size_t slot = 0; slot < draw.textures.size(); ++slot) bindTexture(draw, slot);

    const GLenum mode = variant == glsl::Variant::VertexBudget ? GL_POINTS : GL_TRIANGLES;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset into the index buffer as a pointer.
    const auto* firstIndex = reinterpret_cast<const void*>(draw.firstIndex * sizeof(uint32_t));
    const auto blockBytes = static_cast<GLsizeiptr>(getUniformStrideDwords(draw) * 4);
    auto offset = static_cast<GLintptr>(uniformOffsetDwords * 4);
    for (uint32_t instance = 0; instance < draw.instanceCount; ++instance, offset += blockBytes) {
      if (blockBytes > 0) glBindBufferRange(GL_UNIFORM_BUFFER, 0, uniformBuffer_.name(), offset, blockBytes);
      glDrawElements(mode, static_cast<GLsizei>(draw.indexCount), GL_UNSIGNED_INT, firstIndex);
    }
  }

  void bindTexture(const frame::Draw& draw, size_t slot) {
    const auto& [texture, surface, requestedSampler] = draw.textures[slot];
    assert((texture || frame_->surfaces[surface].sampleCount == 1) && "a multisampled surface cannot be sampled");
    const PixelFormat format = texture ? texture->levels.front().format : frame_->surfaces[surface].format;
    Sampler sampler = requestedSampler;
    if (format == PixelFormat::DepthStencil) sampler.filter = Filter::Point;
    // An upload binds the new texture to the active unit, so select the unit first.
    glActiveTexture(GL_TEXTURE0 + slot);
    const std::pair unit{texture ? resources_.getTexture(texture) : surfaces[surface].texture.name(),
                         resources_.getSampler(sampler)};
    if (std::exchange(bindings_.units[slot], unit) == unit) return;
    glBindTexture(toGlTextureTarget(draw.program->textures[slot].dimension), unit.first);
    glBindSampler(slot, unit.second);
  }

  const frame::Frame* frame_ = nullptr;
  Resources resources_;
  BufferObject uniformBuffer_ = BufferObject::create();
  Bindings bindings_;
  size_t alignmentDwords_ = 0;
};

GpuBackend::GpuBackend() : implementation_(std::make_unique<Implementation>()) {}
GpuBackend::~GpuBackend() = default;

void GpuBackend::beginFrame(const frame::Frame& frame) { implementation_->beginFrame(frame); }

void GpuBackend::executeCommands(size_t first, size_t end, Diagnostics& diagnostics) {
  assert(first <= end && end <= implementation_->frame().commands.size() && "the range must be inside the frame");
  implementation_->executeCommands(std::span(implementation_->frame().commands).subspan(first, end - first),
                                   diagnostics);
}

Image GpuBackend::readSurface(frame::SurfaceId surface) {
  Surfaces& surfaces = implementation_->surfaces;
  return surfaces.read(surfaces[surface]);
}

void GpuBackend::finish() {
  Surfaces& surfaces = implementation_->surfaces;
  surfaces.waitFor(surfaces[implementation_->frame().color]);
}

}  // namespace fragscope::webgl
