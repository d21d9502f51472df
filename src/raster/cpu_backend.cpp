#include "raster/cpu_backend.h"

#include <cassert>
#include <utility>

#include "raster/batch.h"
#include "raster/sampled_texture.h"
#include "raster/validation.h"

namespace fragscope::raster {
namespace {

constexpr DiagnosticKind kKernelTooLarge{Severity::Error, "render.limit",
                                         "the CPU kernel for this pass is too large: {0} {1} (maximum {2})",
                                         "Unroll fewer loops, or reduce the number of calls to large functions."};

void reportKernelLimit(const jit::KernelLimitError& error, const frame::Frame& frame, Diagnostics& diagnostics) {
  for (const frame::Command& command : frame.commands) {
    const auto* const draw = std::get_if<frame::Draw>(&command);
    if (draw == nullptr || draw->program->id != error.programId) continue;
    return diagnostics.report(kKernelTooLarge, draw->label.passLocation,
                              {std::to_string(error.amount), error.resource, std::to_string(error.limit)});
  }
}

PixelBox toBox(const frame::Rect& rect) {
  const auto clampCoordinate = [](int64_t pixel) {
    return static_cast<int16_t>(std::clamp<int64_t>(pixel, -1, kMaxRenderTargetSize));
  };
  return {clampCoordinate(rect.x), clampCoordinate(rect.y), clampCoordinate(int64_t{rect.x} + rect.width - 1),
          clampCoordinate(int64_t{rect.y} + rect.height - 1)};
}

jit::KernelPerturbation makeKernelPerturbation(const Options& options, const ir::Program& program, int sampleCount) {
  assert((options.rules.lodReferenceLane == 0 || options.disableFastPaths) && "merged quads have no reference lane");
  const Perturbation& errors = options.perturbation;
  // Triangle setup adds the depth bias, unless the shader writes depth.
  return {.depthBias = program.writesDepth ? static_cast<float>(errors.depthBias) : 0,
          .depthTestBias = static_cast<float>(errors.depthTestBias),
          .mipBias = errors.mipBias,
          .texelShiftX = errors.texelShift[0],
          .texelShiftY = errors.texelShift[1],
          .filterBias = errors.filterBias,
          .roundingBias = errors.roundingBias,
          .arithmeticError = errors.arithmeticError,
          .arithmeticSeed = errors.arithmeticSeed,
          .mirrorsSampleDepth = options.rules.mirrorsSampleDepth && sampleCount > 1 ? 1.0F : 0.0F,
          .alphaToCoverageBias = errors.alphaToCoverageBias,
          .alphaToCoverageRotation = options.rules.alphaToCoverageRotation,
          .lodReferenceLane = options.rules.lodReferenceLane};
}

// Returns the half-open range of vertex indices that `draw` references.
std::pair<uint32_t, uint32_t> findVertexRange(const frame::Draw& draw) {
  if (draw.indexCount == draw.mesh->indices.size()) return {0, draw.mesh->vertexCount};
  const auto [minIndex, maxIndex] =
      std::ranges::minmax(std::span(draw.mesh->indices).subspan(draw.firstIndex, draw.indexCount));
  return {minIndex, maxIndex + 1};
}

}  // namespace

class CpuBackend::Implementation {
 public:
  explicit Implementation(const Options& options) : options_(options), batch_(std::in_place, options, kernels_) {}

  void begin(const frame::Frame& frame) {
    assert(frame::supportsPlatform(*frame.platform) && "the rasterizer implements OpenGL's conventions only");
    frame_ = &frame;
    batch_->resetCounters();
    kernels_.trim();
    textures_.trim();
    surfaces_.resize(frame.surfaces.size());
    for (size_t id = 0; id < surfaces_.size(); ++id) surfaces_[id].reset(frame.surfaces[id]);
  }

  void execute(size_t first, size_t end, Diagnostics& diagnostics) {
    assert(frame_ != nullptr && end <= frame_->commands.size() && "the commands must be in the current frame");
    // If the previous call ended in an exception, the batch may still reference a destroyed frame.
    if (std::exchange(executing_, true)) batch_.emplace(options_, kernels_);
    target_ = nullptr;
    try {
      bool shouldContinue = true;
      for (size_t index = first; index < end && shouldContinue; ++index)
        shouldContinue = executeCommand(index, diagnostics);
      if (shouldContinue) finishBatch(diagnostics);
      executing_ = false;
    } catch (const jit::KernelLimitError& error) {
      reportKernelLimit(error, *frame_, diagnostics);
    }
  }

  void read(frame::SurfaceId id, bool topDown, uint8_t* bytes) {
    frame::Surface descriptor = surfaces_[id].descriptor();
    if (std::exchange(descriptor.sampleCount, 1) == 1) return surfaces_[id].read(topDown, bytes);
    TiledSurface resolved;
    resolved.reset(descriptor);
    resolved.copyFrom(surfaces_[id], options_.perturbation.roundingBias);
    resolved.read(topDown, bytes);
  }

  Counters getCounters() const { return batch_->getCounters(); }
  const jit::KernelCache& kernels() const { return kernels_; }
  const frame::Surface& getDescriptor(frame::SurfaceId id) const { return surfaces_[id].descriptor(); }

  void write(frame::SurfaceId id, const Image& image) { surfaces_[id].write(image); }

 private:
  // These three functions return false if the frame was canceled or exceeded the loop budget.
  bool finishBatch(Diagnostics& diagnostics) {
    const Batch::Result result = batch_->finish();
    if (result.overBudgetDraw) frame::reportLoopBudgetExceeded(*result.overBudgetDraw, diagnostics);
    return !result.stopped;
  }

  bool executeCommand(size_t index, Diagnostics& diagnostics) {
    const frame::Command& command = frame_->commands[index];
    const auto* const draw = std::get_if<frame::Draw>(&command);
    if (draw && target_ && draw->target == *target_) return queueDraw(*draw, index, diagnostics);
    if (!finishBatch(diagnostics)) return false;

    if (draw) {
      target_ = &draw->target;
      std::vector<TiledSurface*> colors;
      for (const frame::SurfaceId id : target_->colors) colors.push_back(&surfaces_[id]);
      batch_->setTarget(std::move(colors), target_->depth == frame::kNoSurface ? nullptr : &surfaces_[target_->depth]);
      return queueDraw(*draw, index, diagnostics);
    }
    if (const auto* const copy = std::get_if<frame::Copy>(&command)) {
      surfaces_[copy->destination].copyFrom(surfaces_[copy->source], options_.perturbation.roundingBias);
    } else if (const auto* const clear = std::get_if<frame::Clear>(&command)) {
      for (const frame::SurfaceId id : clear->target.colors) clearSurface(surfaces_[id], *clear);
      if (clear->target.depth != frame::kNoSurface) clearSurface(surfaces_[clear->target.depth], *clear);
    }
    return true;
  }

  bool queueDraw(const frame::Draw& draw, size_t index, Diagnostics& diagnostics) {
    assert(hasValidIndices(draw) && "indices must be inside the index and vertex buffers");
    assert(hasValidStreams(*draw.mesh) && "each stream must hold every vertex");
    assert(hasValidTextureBindings(draw, *frame_) && "each texture slot needs a binding of its dimension");
    assert(draw.uniforms.size() >= uint64_t{draw.instanceCount} * draw.program->uniformDwordCount &&
           "each instance needs a uniform block");

    DrawItem item{.draw = &draw, .commandIndex = index};
    item.bounds = clampToRegion(batch_->layout().width, batch_->layout().height).intersect(toBox(draw.viewport));
    if (draw.scissor) item.bounds = item.bounds.intersect(toBox(*draw.scissor));

    if (draw.indexCount < 3 || item.bounds.isEmpty()) return true;

    std::tie(item.firstVertex, item.endVertex) = findVertexRange(draw);
    bindInputs(item);
    for (item.instanceIndex = 0; item.instanceIndex < draw.instanceCount; ++item.instanceIndex) {
      item.inputs.uniforms =
          draw.uniforms.data() + static_cast<size_t>(item.instanceIndex) * draw.program->uniformDwordCount;
      batch_->add(item);
      if (batch_->isFull() && !finishBatch(diagnostics)) return false;
    }
    return true;
  }

  void clearSurface(TiledSurface& surface, const frame::Clear& clear) const {
    surface.clear(clear, options_.perturbation.roundingBias);
    if (!options_.disableFastPaths) return;
    // The reference path fills at once every tile that a draw can touch.
    const PixelBox bounds = clampToRegion(surface.descriptor().width, surface.descriptor().height);
    if (bounds.isEmpty()) return;
    for (int y = bounds.bottom / jit::kTileSize; y <= bounds.top / jit::kTileSize; ++y) {
      for (int x = bounds.left / jit::kTileSize; x <= bounds.right / jit::kTileSize; ++x) {
        surface.acquireTile(y * getTileCount(surface.descriptor().width) + x);
      }
    }
  }

  // Returns the pixels of a surface of the given size that are inside Options::region.
  PixelBox clampToRegion(int width, int height) const {
    const PixelBox bounds = toBox({0, 0, width, height});
    return options_.region ? bounds.intersect(toBox(*options_.region)) : bounds;
  }

  void bindInputs(DrawItem& item) {
    const frame::Draw& draw = *item.draw;
    for (size_t slot = 0; slot < draw.textures.size(); ++slot) {
      const auto& [texture, surface, sampler] = draw.textures[slot];
      const SampledTexture sampled =
          texture ? textures_.get(texture, sampler) : textures_.get(surface, surfaces_[surface], sampler);
      item.samplers[slot] = sampled.key;
      item.inputs.textures[slot] = sampled.view;
    }
    for (int attribute = 0; attribute < kAttributeCount; ++attribute) {
      item.inputs.streams[attribute] = draw.mesh->streams[attribute].values.data();
    }
    item.inputs.stencilRef = draw.state.stencil.ref;
    item.inputs.stencilReadMask = draw.state.stencil.readMask;
    item.inputs.stencilWriteMask = draw.state.stencil.writeMask;
    item.inputs.perturbation = makeKernelPerturbation(options_, *draw.program, batch_->layout().sampleCount);
  }

  const Options& options_;
  jit::KernelCache kernels_;
  TextureCache textures_;
  std::optional<Batch> batch_;
  const frame::Frame* frame_ = nullptr;
  std::vector<TiledSurface> surfaces_;
  // The render target of the current batch, or null.
  const frame::RenderTarget* target_ = nullptr;
  bool executing_ = false;
};

CpuBackend::CpuBackend() : implementation_(std::make_unique<Implementation>(options)) {}
CpuBackend::~CpuBackend() = default;

void CpuBackend::beginFrame(const frame::Frame& frame) { implementation_->begin(frame); }
void CpuBackend::executeCommands(size_t first, size_t end, Diagnostics& diagnostics) {
  implementation_->execute(first, end, diagnostics);
}
Image CpuBackend::readSurface(frame::SurfaceId surface) {
  const frame::Surface& descriptor = implementation_->getDescriptor(surface);
  Image image{descriptor.format, descriptor.width, descriptor.height};
  image.bytes.resize(static_cast<size_t>(descriptor.width) * descriptor.height * getBytesPerPixel(descriptor.format));
  implementation_->read(surface, false, image.bytes.data());
  return image;
}
void CpuBackend::readTopDown(frame::SurfaceId surface, uint8_t* bytes) { implementation_->read(surface, true, bytes); }
void CpuBackend::write(frame::SurfaceId surface, const Image& image) { implementation_->write(surface, image); }
Counters CpuBackend::getCounters() const { return implementation_->getCounters(); }
const jit::KernelCache& CpuBackend::getKernelCache() const { return implementation_->kernels(); }

}  // namespace fragscope::raster
