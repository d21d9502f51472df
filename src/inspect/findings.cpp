// Detects common rendering pitfalls in a pixel's events, and verifies each with a counterfactual. docs/history.md
// lists them.
#include <algorithm>
#include <cassert>
#include <cmath>
#include <functional>
#include <set>

#include "inspect/blending.h"
#include "inspect/counterfactual.h"
#include "inspect/hard_edges.h"
#include "inspect/history.h"
#include "inspect/tracing.h"
#include "shaderlab/state.h"

namespace fragscope::inspect {
namespace {

using frame::DrawRole;
using raster::Fragment;
using raster::Outcome;

constexpr float kHalfUnorm8Step = 0.5F / 255;
// Two depths tie if they are within this many steps of the 24-bit buffer, or within this fraction of their eye depth.
constexpr int kDepthTieSteps = 16;
constexpr double kDepthTieRelativeDistance = 2e-4;
// Subpixel snapping moves a vertex by up to 1/512 pixel on each axis. This bounds, with a margin for other GPUs, the
// resulting error in the difference of two depths, as a multiple of the depth slope per pixel.
constexpr float kDepthTieSlopeFactor = 1.0F / 32;
// Bounds the cost of a pixel with hundreds of layers. A pitfall beyond the limit is not verified, so not reported.
constexpr int kMaxCounterfactualCount = 64;

bool isBlended(const frame::Draw& draw) { return draw.state.blend && !replacesColor(draw); }

bool isSceneObject(const PixelEvent& event) { return event.draw->label.objectIndex >= 0; }
bool isSameObject(const PixelEvent& a, const PixelEvent& b) {
  return a.draw->label.objectIndex == b.draw->label.objectIndex;
}
bool haveCommonSample(const PixelEvent& a, const PixelEvent& b) {
  return std::ranges::find_first_of(a.samples, b.samples) != a.samples.end();
}

std::string formatEventDepth(const PixelEvent& event, const PixelEvent& other) {
  return formatDepth(event.fragment.depth, other.fragment.depth);
}

bool isRgbDifferent(const std::array<float, 4>& a, const std::array<float, 4>& b) {
  // The order of two commutative blends can change the rounding by one step.
  return !std::equal(a.begin(), a.end() - 1, b.begin(),
                     [](float x, float y) { return std::abs(x - y) < 3 * kHalfUnorm8Step; });
}

// Returns the color of `sample` after the last event that passed there. It ignores the pipeline's draws, whose inputs a
// counterfactual does not update. Without such an event, it is the color that the first fragment found.
std::array<float, 4> getFinalColor(const std::vector<PixelEvent>& events, int sample) {
  std::optional<std::array<float, 4>> color;
  for (const PixelEvent& event : events) {
    if (event.fragment.outcome == Outcome::Culled || event.draw->label.role == DrawRole::Pipeline ||
        !std::ranges::contains(event.samples, sample)) {
      continue;
    }
    if (event.hasPassed() || !color) color = event.hasPassed() ? event.fragment.colorAfter : event.fragment.colorBefore;
  }
  return color.value_or(std::array<float, 4>{});
}

// Returns the number of visible events of the draw `command`, in one instance and sample of `fragment` if given.
int countVisibleEvents(const std::vector<PixelEvent>& events, size_t command, const Fragment* fragment = nullptr) {
  return static_cast<int>(std::ranges::count_if(events, [&](const PixelEvent& event) {
    return event.fragment.commandIndex == command && event.isVisible() &&
           (!fragment || (event.fragment.instanceIndex == fragment->instanceIndex &&
                          std::ranges::contains(event.samples, fragment->sample)));
  }));
}

void resetDepthState(RenderState& state) {
  state.zTest = RenderState{}.zTest;
  state.zWrite = true;
}

// With the alpha factors One OneMinusSrcAlpha, a + d (1 - a) >= d for any stored alpha d <= 1, so that fix always
// works.
bool lowersAlpha(const frame::Draw& draw, const Fragment& fragment) {
  return fragment.outcome == Outcome::Passed && draw.state.blend && draw.state.alphaBlend == draw.state.colorBlend &&
         draw.state.colorBlend.source == BlendFactor::SrcAlpha && draw.state.colorBlend.op == BlendOp::Add &&
         fragment.colorAfter[3] < fragment.colorBefore[3] - kHalfUnorm8Step;
}

// Finds the fragment that lowered a target's alpha to the value nearest `alpha`.
class LoweredAlphaFinder final : public raster::Observer {
 public:
  LoweredAlphaFinder(const frame::Frame& frame, float alpha) : frame_(frame), alpha_(alpha) {}

  void onFragment(const Fragment& fragment) override {
    const float distance = std::abs(fragment.colorAfter[3] - alpha_);
    if (distance >= minDistance_ || !lowersAlpha(getDraw(frame_, fragment.commandIndex), fragment)) return;
    minDistance_ = distance;
    closestFragment = fragment;
  }

  std::optional<Fragment> closestFragment;

 private:
  const frame::Frame& frame_;
  float alpha_;
  float minDistance_ = 0.02F;
};

class PixelDiagnoser {
 public:
  PixelDiagnoser(PixelTracer& tracer, const PixelTrace& trace, const MessageFormatter& formatter)
      : tracer_(tracer), frame_(tracer.frame()), trace_(trace), events_(trace.events), formatter_(formatter) {
    for (const PixelEvent& event : events_) {
      if (event.isVisible() && event.draw->label.role != DrawRole::Pipeline) visibleEvents_.push_back(&event);
    }
  }

  std::vector<Finding> diagnose() {
    for (const PixelEvent* event : visibleEvents_) checkShaderOutput(*event);
    checkRepeatedBlends();
    for (const PixelEvent& event : events_) {
      if (event.fragment.outcome == Outcome::Culled || event.fragment.outcome == Outcome::Discarded) continue;
      if (event.replacedBy && affectsColor(*event.draw, event.fragment))
        checkOverwrite(event, events_[*event.replacedBy]);
      if (event.fragment.outcome == Outcome::StencilFailed) {
        if (event.stencilWriter) checkStencilTest(event, events_[*event.stencilWriter]);
      } else if (event.depthWriter) {
        checkDepthTest(event, events_[*event.depthWriter]);
      }
    }
    checkSortOrder();
    checkOutlineGaps();
    if (!visibleEvents_.empty()) checkLinearBlend(*visibleEvents_.back());
    reportHiddenObjects();

    std::vector<Finding> findings = diagnoseDepthTextures(tracer_, trace_, formatter_);
    VisibleResult result = describeVisibleResult(tracer_, trace_, formatter_);
    // The reason why an object is hidden replaces the statement that the background is visible.
    if (!primaryFindings_.empty() && result.findings[0].id == finding::kBackground.id) result.findings.clear();
    if (result.isSceneIgnored) std::swap(primaryFindings_, result.findings);
    for (const auto* list : {&primaryFindings_, &result.findings, &secondaryFindings_})
      findings.insert(findings.end(), list->begin(), list->end());
    return findings;
  }

 private:
  // Adds a finding to `list`, at most once for each finding id and object.
  void addFinding(std::vector<Finding>& list, const frame::Draw& draw, const FindingKind& kind,
                  std::initializer_list<std::string_view> arguments) {
    if (reportedFindings_.emplace(kind.id, draw.label.objectIndex).second)
      list.push_back(makeFinding(draw, kind, formatter_, arguments));
  }
  // Edits the draws of a counterfactual, and returns whether the pixel then changes as a finding says.
  using Verifier = std::function<bool(Counterfactual&)>;
  bool verifyChange(const Verifier& verifier) {
    if (++counterfactualCount_ > kMaxCounterfactualCount) return false;
    Counterfactual counterfactual(tracer_, trace_);
    return verifier(counterfactual);
  }
  // Calls addFinding if `verifier` succeeds. Returns whether the object has a finding of this id.
  bool addVerifiedFinding(std::vector<Finding>& list, const frame::Draw& draw, const FindingKind& kind,
                          std::initializer_list<std::string_view> arguments, const Verifier& verifier) {
    if (reportedFindings_.contains({kind.id, draw.label.objectIndex})) return true;
    if (!verifyChange(verifier)) return false;
    addFinding(list, draw, kind, arguments);
    return true;
  }
  // Formats the states that resetDepthState would change.
  std::string formatDepthState(const PixelEvent& event) const {
    std::string text;
    if (event.draw->state.zTest != RenderState{}.zTest) text = formatState(event, RenderStateCommand::ZTest);
    if (!event.draw->state.zWrite)
      formatter_.append(text, formatState(event, RenderStateCommand::ZWrite), strings::kListSeparator);
    return text;
  }
  std::string formatName(const PixelEvent& event) const { return formatter_.formatDrawName(*event.draw); }
  std::string formatState(const PixelEvent& event, RenderStateCommand stateCommand) const {
    return formatter_.formatState(*event.draw, stateCommand);
  }

  void checkShaderOutput(const PixelEvent& event) {
    const frame::Draw& draw = *event.draw;
    const Fragment& fragment = event.fragment;
    if (!std::ranges::all_of(fragment.output, [](float value) { return std::isfinite(value); })) {
      return addFinding(primaryFindings_, draw, finding::kNotFinite,
                        {formatName(event), formatVector(fragment.output)});
    }
    if (!isSceneObject(event) || draw.target.colors.size() != 1) return;
    const float alpha = fragment.output[3];
    if (!draw.state.blend && !draw.state.alphaToMask && !draw.program->hasDiscard && alpha < 1 - kHalfUnorm8Step) {
      // Many opaque shaders return an arbitrary alpha.
      const bool isLikelyTransparent = draw.label.queue > shaderlab::kLastOpaqueQueue || alpha < kHalfUnorm8Step;
      addVerifiedFinding(isLikelyTransparent ? primaryFindings_ : secondaryFindings_, draw, finding::kAlphaIgnored,
                         {formatName(event), formatDecimal(alpha), formatState(event, RenderStateCommand::Blend)},
                         [&](Counterfactual& edited) {
                           RenderState& state = edited.editState(event);
                           state.blend = true;
                           state.colorBlend = {BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha};
                           return isRgbDifferent(edited.retraceEvent(event).fragment.colorAfter, fragment.colorAfter);
                         });
    }
    if (draw.state.blend && alpha < kHalfUnorm8Step && fragment.sourceFactor[0] > 0 &&
        !draw.label.isAdditiveLightPass) {
      addVerifiedFinding(primaryFindings_, draw, finding::kVisibleAtZeroAlpha,
                         {formatName(event), formatState(event, RenderStateCommand::Blend),
                          formatBlend(frame_, draw, fragment, false)},
                         [&](Counterfactual& edited) {
                           edited.editState(event).colorBlend.source = BlendFactor::SrcAlpha;
                           const Fragment& retraced = edited.retraceEvent(event).fragment;
                           return !isRgbDifferent(retraced.colorAfter, retraced.colorBefore);
                         });
    }
    if (lowersAlpha(draw, fragment)) addLoweredAlpha(secondaryFindings_, fragment);
    if (draw.state.blend && alpha < 1 - kHalfUnorm8Step) checkInputAlpha(event);
  }

  void addLoweredAlpha(std::vector<Finding>& list, const Fragment& fragment) {
    const frame::Draw& draw = getDraw(frame_, fragment.commandIndex);
    addFinding(list, draw, finding::kAlphaLowered,
               {formatter_.formatDrawName(draw), frame_.surfaces[draw.target.colors[0]].name,
                formatter_.formatState(draw, RenderStateCommand::Blend), formatBlend(frame_, draw, fragment, true)});
  }

  // Checks whether the event's alpha came from a sampled render texture whose alpha was lowered by blending.
  void checkInputAlpha(const PixelEvent& event) {
    for (const frame::TextureBinding& binding : event.draw->textures) {
      if (binding.surface == frame::kNoSurface ||
          frame_.surfaces[binding.surface].format == PixelFormat::DepthStencil ||
          !searchedInputs_.insert(binding.surface).second) {
        continue;
      }
      LoweredAlphaFinder finder(frame_, event.fragment.output[3]);
      tracer_.observeSurfaceWriters(findVersionBefore(frame_, event.fragment.commandIndex, binding.surface), finder);
      if (!finder.closestFragment) continue;
      frame::Frame edited = frame_;
      std::get_if<frame::Draw>(&edited.commands[finder.closestFragment->commandIndex])->state.alphaBlend = {
          BlendFactor::One, BlendFactor::OneMinusSrcAlpha};
      if (tracer_.renderPixel(edited, trace_.x, trace_.y) != trace_.color)
        addLoweredAlpha(primaryFindings_, *finder.closestFragment);
    }
  }

  void checkRepeatedBlends() {
    for (size_t first = 0, end = 0; first < visibleEvents_.size(); first = end) {
      const PixelEvent& event = *visibleEvents_[first];
      int layerCount = 0;
      std::string occluders;
      for (end = first; end < visibleEvents_.size() && visibleEvents_[end]->draw == event.draw &&
                        visibleEvents_[end]->fragment.instanceIndex == event.fragment.instanceIndex;
           ++end) {
        const PixelEvent& layer = *visibleEvents_[end];
        if (!haveCommonSample(event, layer)) continue;
        ++layerCount;
        formatter_.append(
            occluders,
            formatter_.format(finding::kTriangleBehind, {std::to_string(layer.fragment.triangleIndex),
                                                         getWriterName(trace_, layer.depthWriter, formatter_)}),
            strings::kListSeparator);
      }
      if (layerCount > 1 && isBlended(*event.draw) && isSceneObject(event)) checkLayers(event, layerCount, occluders);
    }
  }

  // `event` is the first of `layerCount` blended triangles of one draw.
  void checkLayers(const PixelEvent& event, int layerCount, const std::string& occluders) {
    const auto hasFewerLayers = [&](Counterfactual& edited) {
      const size_t command = event.fragment.commandIndex;
      return countVisibleEvents(edited.traceEvents(), command, &event.fragment) <
             countVisibleEvents(events_, command, &event.fragment);
    };
    const RenderState& state = event.draw->state;
    const std::string count = std::to_string(layerCount);
    if (state.zTest == CompareFunction::Greater || state.zTest == CompareFunction::GEqual) {
      addVerifiedFinding(primaryFindings_, *event.draw, finding::kGreaterTwice,
                         {formatName(event), count, formatState(event, RenderStateCommand::ZTest), occluders},
                         [&](Counterfactual& edited) {
                           edited.editState(event).zTest = RenderState{}.zTest;
                           return hasFewerLayers(edited);
                         });
      return;
    }
    if (state.zWrite && state.zTest != CompareFunction::Always) return;
    for (const bool needsPrepass : {false, true}) {
      addVerifiedFinding(primaryFindings_, *event.draw,
                         needsPrepass ? finding::kSelfBlendFarFirst : finding::kSelfBlend,
                         {formatName(event), count, formatDepthState(event)}, [&](Counterfactual& edited) {
                           if (needsPrepass) {
                             edited.insertDepthPrepass(event);
                           } else {
                             resetDepthState(edited.editState(event));
                           }
                           return hasFewerLayers(edited);
                         });
    }
  }

  void checkOverwrite(const PixelEvent& overwritten, const PixelEvent& overwriter) {
    if (!isSceneObject(overwritten) || !overwriter.isVisible()) return;
    const auto isFixedByZWrite = [&](Counterfactual& edited) {
      edited.editState(overwritten).zWrite = true;
      return !edited.retraceEvent(overwriter).hasPassed();
    };
    const std::string zWrite = formatState(overwritten, RenderStateCommand::ZWrite);
    if (overwriter.draw->label.role == DrawRole::Sky) {
      addVerifiedFinding(primaryFindings_, *overwritten.draw, finding::kSkyOverwrote,
                         {formatName(overwritten), std::to_string(overwritten.draw->label.queue), zWrite},
                         isFixedByZWrite);
      return;
    }
    if (overwriter.fragment.depth <= overwritten.fragment.depth) return checkOutlineHull(overwriter, overwritten);
    if (overwritten.draw == overwriter.draw) {
      addVerifiedFinding(
          primaryFindings_, *overwritten.draw, finding::kSelfOverwrite,
          {formatName(overwritten), formatDepthState(overwritten), std::to_string(overwriter.fragment.triangleIndex),
           formatEventDepth(overwriter, overwritten), std::to_string(overwritten.fragment.triangleIndex),
           formatEventDepth(overwritten, overwriter)},
          [&](Counterfactual& edited) {
            resetDepthState(edited.editState(overwriter));
            return !edited.retraceEvent(overwriter).hasPassed();
          });
      return;
    }
    if (!overwritten.draw->state.zWrite) {
      addVerifiedFinding(isSameObject(overwritten, overwriter) ? secondaryFindings_ : primaryFindings_,
                         *overwritten.draw, finding::kLeftNoDepth,
                         {formatName(overwriter), formatName(overwritten), zWrite}, isFixedByZWrite);
    }
    if (overwriter.draw->state.zTest != RenderState{}.zTest) {
      addVerifiedFinding(
          primaryFindings_, *overwriter.draw, finding::kDrawnThrough,
          {formatName(overwriter), formatName(overwritten), formatState(overwriter, RenderStateCommand::ZTest),
           formatEventDepth(overwriter, overwritten), formatEventDepth(overwritten, overwriter)},
          [&](Counterfactual& edited) {
            edited.editState(overwriter).zTest = RenderState{}.zTest;
            return edited.retraceEvent(overwritten).isVisible();
          });
    }
  }

  // Checks for an inverted-hull outline pass that lacks Cull Front, and so occludes the `base` pass of its object.
  void checkOutlineHull(const PixelEvent& hull, const PixelEvent& base) {
    const bool arePassesOfOneSubmesh =
        isSameObject(hull, base) && hull.draw != base.draw && hull.draw->firstIndex == base.draw->firstIndex;
    if (!arePassesOfOneSubmesh || !hull.isVisible() || !hull.fragment.frontFacing || !base.fragment.frontFacing ||
        hull.fragment.depth >= base.fragment.depth || !replacesColor(*hull.draw) || !replacesColor(*base.draw) ||
        hull.offsetSteps != 0 || base.offsetSteps != 0 || countVisibleEvents(events_, base.fragment.commandIndex) > 0) {
      return;
    }
    // Fur shells discard. If only the hidden pass is extruded, it is the outline, and is correctly behind the body.
    if ((hull.draw->program->hasDiscard && !base.draw->program->hasDiscard) ||
        (isPositionDependentOnNormal(*base.draw->program) && !isPositionDependentOnNormal(*hull.draw->program))) {
      return;
    }
    addVerifiedFinding(primaryFindings_, *hull.draw, finding::kHullFront,
                       {formatName(hull), formatName(base), formatState(hull, RenderStateCommand::Cull),
                        formatEventDepth(hull, base), formatEventDepth(base, hull)},
                       [&](Counterfactual& edited) {
                         edited.editState(hull).cull = CullMode::Front;
                         return edited.retraceEvent(base).isVisible();
                       });
  }

  bool isFinalColorChanged(Counterfactual& edited, int sample) const {
    return isRgbDifferent(getFinalColor(edited.traceEvents(), sample), getFinalColor(events_, sample));
  }

  // Returns a verifier that `hidden` shows, and changes the color, if the object of `occluder` is drawn after it.
  Verifier makeReorderVerifier(const PixelEvent& hidden, const PixelEvent& occluder) const {
    return [&](Counterfactual& edited) {
      edited.moveObjectAfter(occluder, hidden);
      return edited.retraceEvent(hidden).isVisible() && isFinalColorChanged(edited, hidden.fragment.sample);
    };
  }

  void checkStencilTest(const PixelEvent& event, const PixelEvent& mask) {
    if (isSameObject(event, mask) || event.fragment.depth >= mask.fragment.depth || !event.fragment.depthPassed) return;
    // Coplanar surfaces, such as planar shadows that share a stencil value, are not in front of each other.
    if (areTied(static_cast<int>(event.fragment.depth), static_cast<int>(mask.fragment.depth))) return;
    addVerifiedFinding(primaryFindings_, *event.draw, finding::kMaskBehind,
                       {formatName(event), formatName(mask), formatEventDepth(event, mask),
                        formatEventDepth(mask, event), std::to_string(event.fragment.stencilBefore)},
                       [&](Counterfactual& edited) {
                         // The object's depth must be what stops the mask, which is not so for a shadow volume.
                         return makeReorderVerifier(event, mask)(edited) && mask.hasPassed() &&
                                !edited.retraceEvent(mask).hasPassed();
                       });
  }

  bool areTied(int depth, int other) const {
    const double distance = toEyeDepth(frame_, static_cast<double>(depth) / kMaxDepthValue);
    const double otherDistance = toEyeDepth(frame_, static_cast<double>(other) / kMaxDepthValue);
    return std::abs(depth - other) <= kDepthTieSteps ||
           std::abs(distance - otherDistance) < kDepthTieRelativeDistance * std::abs(distance);
  }

  // Returns whether the visibility of `event` changes if its depth moves by `errorSign` times the rounding error.
  // Unless the two have the same Offset, theirs are removed first.
  bool isTieReversed(const PixelEvent& event, const PixelEvent& writer, float errorSign) {
    return verifyChange([&](Counterfactual& edited) {
      RenderState& state = edited.editState(event);
      if (event.offsetSteps != writer.offsetSteps) {
        for (RenderState* biased : {&state, &edited.editState(writer)}) biased->offsetFactor = biased->offsetUnits = 0;
      }
      state.offsetFactor += errorSign * kDepthTieSlopeFactor;
      state.offsetUnits += errorSign * (kDepthTieSteps + 1);
      return edited.retraceEvent(event).isVisible() != event.isVisible();
    });
  }

  // Returns whether `event` z-fights with `writer`, or would without Offset.
  bool checkDepthTie(const PixelEvent& event, const PixelEvent& writer) {
    const auto depth = static_cast<int>(event.fragment.depth);
    const auto stored = static_cast<int>(writer.fragment.depth);
    if (!isSceneObject(event) || isSameObject(event, writer) || event.draw->state.zTest == CompareFunction::Always ||
        !areTied(depth - event.offsetSteps, stored - writer.offsetSteps)) {
      return false;
    }
    const bool hasEqualOffsets = event.offsetSteps == writer.offsetSteps;
    const bool isReversedWithoutOffset = !hasEqualOffsets && isTieReversed(event, writer, 0);
    if (!isReversedWithoutOffset && !isTieReversed(event, writer, 1) && !isTieReversed(event, writer, -1)) return false;
    const bool isWriterBiased = event.offsetSteps == 0 && writer.offsetSteps != 0;
    const PixelEvent& biased = isWriterBiased ? writer : event;
    const PixelEvent& other = isWriterBiased ? event : writer;
    const size_t previousCount = primaryFindings_.size();
    addFinding(primaryFindings_, *biased.draw, hasEqualOffsets ? finding::kDepthTie : finding::kOffsetDecides,
               {formatName(biased), formatName(other), formatEventDepth(biased, other), formatEventDepth(other, biased),
                std::to_string(std::abs(depth - stored)), formatState(biased, RenderStateCommand::Offset),
                std::to_string(biased.offsetSteps)});
    if (!hasEqualOffsets && !isReversedWithoutOffset && primaryFindings_.size() > previousCount)
      formatter_.append(primaryFindings_.back().text, formatter_.format(finding::kTieWithoutOffset));
    return true;
  }

  void checkDepthTest(const PixelEvent& event, const PixelEvent& writer) {
    if (checkDepthTie(event, writer) || event.hasPassed() || event.fragment.depth < writer.fragment.depth) return;
    if (isSameObject(event, writer)) return checkOutlineHull(writer, event);
    if (!isTranslucent(writer)) return;
    if (event.draw->label.role == DrawRole::Sky) {
      addVerifiedFinding(primaryFindings_, *writer.draw, finding::kSkyBlocked,
                         {formatName(writer), std::to_string(writer.draw->label.queue),
                          formatState(writer, RenderStateCommand::ZWrite)},
                         makeReorderVerifier(event, writer));
    } else if (isSceneObject(event)) {
      addVerifiedFinding(primaryFindings_, *writer.draw, finding::kSeeThroughBlocks,
                         {formatName(event), formatName(writer), formatState(writer, RenderStateCommand::ZWrite)},
                         makeReorderVerifier(event, writer));
    }
  }

  // Returns whether a surface behind `event` would have contributed to the final color.
  bool isTranslucent(const PixelEvent& event) const {
    return !event.replacedBy && !replacesColor(*event.draw) &&
           std::ranges::none_of(visibleEvents_, [&](const PixelEvent* later) {
             return later >= &event && isBlended(*later->draw) && later->fragment.destinationFactor[0] == 0 &&
                    later->draw->state.colorBlend.source == BlendFactor::SrcAlpha;
           });
  }

  void checkSortOrder() {
    for (size_t index = 1; index < visibleEvents_.size(); ++index) {
      const PixelEvent& earlier = *visibleEvents_[index - 1];
      const PixelEvent& later = *visibleEvents_[index];
      const frame::DrawLabel& first = earlier.draw->label;
      const frame::DrawLabel& second = later.draw->label;
      if (isSameObject(earlier, later) || second.sortRule != frame::SortRule::BackToFront ||
          first.queue != second.queue || first.sortingOrder != second.sortingOrder) {
        continue;
      }
      const bool isInverted = later.fragment.depth > earlier.fragment.depth;
      addVerifiedFinding(isInverted ? primaryFindings_ : secondaryFindings_, *later.draw,
                         isInverted ? finding::kSortInverted : finding::kSortOrder,
                         {second.object, first.object, std::to_string(second.queue), formatDecimal(first.sortDistance),
                          formatDecimal(second.sortDistance)},
                         [&](Counterfactual& edited) {
                           edited.moveObjectAfter(earlier, later);
                           return isFinalColorChanged(edited, later.fragment.sample);
                         });
    }
  }

  // Confirms each gap by redrawing the outline hull with smoothed normals.
  void checkOutlineGaps() {
    const std::vector<bool> isMainDraw = findMainDraws(frame_);
    for (size_t command = 0; command < isMainDraw.size(); ++command) {
      if (!isMainDraw[command]) continue;
      const frame::Draw& draw = getDraw(frame_, command);
      const bool coversPixel = std::ranges::any_of(events_, [&](const PixelEvent& event) {
        return event.draw->label.objectIndex == draw.label.objectIndex && event.fragment.outcome != Outcome::Culled;
      });
      if (coversPixel || !isPositionDependentOnNormal(*draw.program)) continue;
      auto smoothed = smoothNormals(*draw.mesh);
      if (!smoothed) continue;
      Counterfactual edited(tracer_, trace_, command);
      edited.editDraw(command).mesh = std::move(smoothed);
      if (countVisibleEvents(edited.traceEvents(), command) > 0)
        addFinding(primaryFindings_, draw, finding::kHullGap, {formatter_.formatDrawName(draw)});
    }
  }

  void checkLinearBlend(const PixelEvent& event) {
    const Fragment& fragment = event.fragment;
    const BlendEquation& equation = event.draw->state.colorBlend;
    if (frame_.surfaces[frame_.color].format != PixelFormat::Srgb8 || !isBlended(*event.draw) ||
        equation.source != BlendFactor::SrcAlpha || equation.destination != BlendFactor::OneMinusSrcAlpha) {
      return;
    }
    const auto encodeSrgb = [](float linear) { return linearToSrgb(std::clamp(linear, 0.0F, 1.0F)); };
    std::array<uint8_t, 3> linearResult{};
    std::array<uint8_t, 3> gammaResult{};
    for (size_t channel = 0; channel < linearResult.size(); ++channel) {
      linearResult[channel] = encodeSrgbByte(fragment.colorAfter[channel]);
      gammaResult[channel] =
          toUnorm8(blendChannel(equation.op, encodeSrgb(fragment.output[channel]), fragment.sourceFactor[channel],
                                encodeSrgb(fragment.colorBefore[channel]), fragment.destinationFactor[channel]));
    }
    if (linearResult == gammaResult) return;
    addFinding(primaryFindings_, *event.draw, finding::kLinearBlend,
               {formatName(event), formatBytes(linearResult), formatBytes(gammaResult)});
  }

  // Reports nearest first, and excludes preview props.
  void reportHiddenObjects() {
    std::vector<const PixelEvent*> nearestFirst;
    for (const PixelEvent& event : events_) {
      if (event.draw->label.role == DrawRole::Object) nearestFirst.push_back(&event);
    }
    std::ranges::stable_sort(nearestFirst, {}, [](const PixelEvent* event) {
      return event->fragment.outcome == Outcome::Culled ? UINT32_MAX : event->fragment.depth;
    });
    std::set<int> reportedObjects;
    for (const PixelEvent* event : nearestFirst) {
      const int object = event->draw->label.objectIndex;
      if (!reportedObjects.insert(object).second) continue;
      if (auto hidden = diagnoseHiddenObject(frame_, trace_, object, formatter_))
        primaryFindings_.push_back(std::move(*hidden));
    }
  }

  PixelTracer& tracer_;
  const frame::Frame& frame_;
  const PixelTrace& trace_;
  const std::vector<PixelEvent>& events_;
  const MessageFormatter& formatter_;
  std::vector<const PixelEvent*> visibleEvents_;
  std::set<std::pair<std::string_view, int>> reportedFindings_;
  std::set<frame::SurfaceId> searchedInputs_;
  int counterfactualCount_ = 0;
  std::vector<Finding> primaryFindings_;
  // Findings that are too common to be the summary.
  std::vector<Finding> secondaryFindings_;
};

// Appends a sentence for each value other than RGB that the draws of the finding's object change in `sample`.
Finding appendSideEffects(Finding found, const PixelTrace& trace, int sample, const MessageFormatter& formatter) {
  std::vector<const PixelEvent*> events;
  for (const PixelEvent& event : trace.events) {
    if (event.draw->label.objectIndex == found.objectIndex && event.fragment.outcome != Outcome::Culled &&
        event.fragment.outcome != Outcome::Discarded && std::ranges::contains(event.samples, sample)) {
      events.push_back(&event);
    }
  }
  for (size_t first = 0, end = 0; first < events.size(); first = end) {
    while (end < events.size() && events[end]->draw == events[first]->draw) ++end;
    const Fragment& before = events[first]->fragment;
    const Fragment& after = events[end - 1]->fragment;
    const auto appendChange = [&](const LocalizedString& pattern, const std::string& from, const std::string& to) {
      if (from != to)
        formatter.append(found.text,
                         formatter.format(pattern, {formatter.formatDrawName(*events[first]->draw), from, to}));
    };
    appendChange(finding::kChangesStencil, std::to_string(before.stencilBefore), std::to_string(after.stencilAfter));
    appendChange(finding::kChangesDepth, formatDepth(before.depthBefore, after.depthAfter),
                 formatDepth(after.depthAfter, before.depthBefore));
    appendChange(finding::kChangesAlpha, formatDecimal(before.colorBefore[3]), formatDecimal(after.colorAfter[3]));
  }
  return found;
}

}  // namespace

Finding makeFinding(const frame::Draw& draw, const FindingKind& kind, const MessageFormatter& formatter,
                    std::initializer_list<std::string_view> arguments) {
  return {kind.id, draw.label.object, draw.label.objectIndex, formatter.format(kind, arguments)};
}

std::vector<Finding> diagnosePixel(PixelTracer& tracer, const PixelTrace& trace, const MessageFormatter& formatter) {
  return PixelDiagnoser(tracer, trace, formatter).diagnose();
}

std::optional<Finding> diagnoseHiddenObject(const frame::Frame& frame, const PixelTrace& trace, int objectIndex,
                                            const MessageFormatter& formatter) {
  const PixelEvent* best = nullptr;
  const auto rankEvent = [](const PixelEvent& event) {
    return std::pair(rankFragmentProgress(*event.draw, event.fragment), kMaxDepthValue - event.fragment.depth);
  };
  for (const PixelEvent& event : trace.events) {
    if (event.draw->label.objectIndex != objectIndex) continue;
    if (event.isVisible()) return {};
    if (!best || rankEvent(event) > rankEvent(*best)) best = &event;
  }
  if (!best) return {};
  const frame::Draw& draw = *best->draw;
  // Alpha is the lowest bit of the mask, so the comparison is true when no RGB channel is written.
  if (!best->hasPassed() || draw.state.colorMask <= getColorMaskBit(3)) {
    return appendSideEffects(
        {best->hasPassed() ? "no-color" : kOutcomeNames[std::to_underlying(best->fragment.outcome)], draw.label.object,
         objectIndex, describeEvent(frame, trace, *best, formatter)},
        trace, best->fragment.sample, formatter);
  }
  if (!affectsColor(draw, best->fragment)) {
    return appendSideEffects(
        makeFinding(draw, finding::kNoEffect, formatter,
                    {formatter.formatDrawName(draw), formatter.formatState(draw, RenderStateCommand::Blend),
                     formatBlend(frame, draw, best->fragment, false)}),
        trace, best->fragment.sample, formatter);
  }
  assert(best->replacedBy && "an event that affects the color is invisible only if it was overwritten");
  const PixelEvent& overwriter = trace.events[*best->replacedBy];
  return makeFinding(draw, finding::kCovered, formatter,
                     {formatter.formatDrawName(draw), formatEventDepth(*best, overwriter),
                      formatter.formatDrawName(*overwriter.draw), formatEventDepth(overwriter, *best)});
}

}  // namespace fragscope::inspect
