#include "inspect/effect_chains.h"

#include <algorithm>

namespace fragscope::inspect {
namespace {

using frame::SurfaceId;

// Backward liveness analysis that, unlike a frame slice's, follows texture sampling.
std::vector<size_t> findChainDraws(const frame::Frame& frame, const EffectChain& chain) {
  std::vector<bool> isLive(frame.surfaces.size());
  isLive[chain.output.surface] = true;
  std::vector<size_t> draws;
  for (size_t index = chain.output.end; index-- > chain.input.end;) {
    const frame::Command& command = frame.commands[index];
    const std::vector<SurfaceId> written = getWrittenSurfaces(command);
    if (written.empty() || !isLive[written[0]]) continue;
    if (const auto* draw = std::get_if<frame::Draw>(&command)) {
      draws.insert(draws.begin(), index);
      for (const frame::TextureBinding& binding : draw->textures) {
        if (binding.surface != frame::kNoSurface) isLive[binding.surface] = true;
      }
      continue;
    }
    isLive[written[0]] = false;
    if (const auto* copy = std::get_if<frame::Copy>(&command)) isLive[copy->source] = true;
  }
  return draws;
}

// Forward dependency analysis from the chain's input to its output.
bool isOutputDependentOnInput(const frame::Frame& frame, const EffectChain& chain) {
  std::vector<bool> isDependent(frame.surfaces.size());
  isDependent[chain.input.surface] = true;
  for (size_t index = chain.input.end; index < chain.output.end; ++index) {
    if (const auto* copy = std::get_if<frame::Copy>(&frame.commands[index]))
      isDependent[copy->destination] = isDependent[copy->source];
    const auto* draw = std::get_if<frame::Draw>(&frame.commands[index]);
    if (!draw || draw->target.colors.empty()) continue;
    const bool preservesTarget = draw->state.blend || draw->state.colorMask != RenderState{}.colorMask ||
                                 draw->program->hasDiscard || draw->target.depth != frame::kNoSurface;
    bool dependsOnInput = preservesTarget && isDependent[draw->target.colors[0]];
    for (const frame::TextureBinding& binding : draw->textures)
      dependsOnInput |= binding.surface != frame::kNoSurface && isDependent[binding.surface];
    isDependent[draw->target.colors[0]] = dependsOnInput;
  }
  return isDependent[chain.output.surface];
}

}  // namespace

std::vector<EffectChain> findEffectChains(const frame::Frame& frame) {
  std::vector<EffectChain> chains;
  const auto addChain = [&](size_t inputEnd, SurfaceVersion output, size_t minDrawCount) {
    EffectChain chain{findVersionBefore(frame, inputEnd, frame.cameraColor), output};
    chain.draws = findChainDraws(frame, chain);
    chain.readsInput = isOutputDependentOnInput(frame, chain);
    if (chain.draws.size() >= minDrawCount) chains.push_back(std::move(chain));
  };
  for (size_t index = 0; index < frame.commands.size(); ++index) {
    // The effects before the transparent queues end with a draw that copies their result to the camera's color.
    const auto* draw = std::get_if<frame::Draw>(&frame.commands[index]);
    if (draw && draw->label.role == frame::DrawRole::Pipeline && !draw->state.blend &&
        std::ranges::contains(draw->target.colors, frame.cameraColor)) {
      addChain(index, {index + 1, frame.cameraColor}, 2);
    }
  }
  if (frame.color != frame.cameraColor) addChain(frame.commands.size(), {frame.commands.size(), frame.color}, 1);
  return chains;
}

}  // namespace fragscope::inspect
