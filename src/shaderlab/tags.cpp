#include "shaderlab/tags.h"

#include <array>
#include <utility>

#include "core/text.h"
#include "shaderlab/includes.h"
#include "shaderlab/lexer.h"
#include "shaderlab/messages.h"

namespace fragscope::shaderlab {
namespace {

constexpr auto kKnownTags = std::to_array<std::string_view>(
    {"Queue", "RenderType", "LightMode", "PreviewType", "PassFlags", "ForceNoShadowCasting"});

// In the order of LightMode, followed by the modes that map to LightMode::Other.
constexpr auto kLightModes = std::to_array<std::string_view>(
    {"Always", "ForwardBase", "ForwardAdd", "Deferred", "ShadowCaster", "Vertex", "Meta", "MotionVectors", "VertexLM",
     "VertexLMRGBM", "PrepassBase", "PrepassFinal", "ShadowCollector", "Never", "SceneSelectionPass", "Picking",
     "ScenePickingPass", "GrabPass"});

// Any tag is valid, because shader replacement matches custom tags. Only misspellings of kKnownTags are reported.
void reportMisspelledTags(const std::vector<Tag>& tags, Diagnostics& diagnostics) {
  for (const Tag& tag : tags) {
    const std::string_view closest = findClosestMatch(tag.key, kKnownTags);
    if (!closest.empty() && !equalsIgnoringCase(closest, tag.key)) {
      diagnostics.report(messages::kUnknownTag, tag.location, {tag.key, closest});
    }
  }
}

}  // namespace

void readSubShaderTags(Shader& shader, Diagnostics& diagnostics) {
  reportMisspelledTags(shader.tags, diagnostics);
  if (const Tag* tag = findTag(shader.tags, "LightMode")) {
    diagnostics.report(messages::kNoEffect, tag->location,
                       {"LightMode in the Tags of a SubShader", "Move it to the Tags of a Pass."});
  }
  const Tag* noShadows = findTag(shader.tags, "ForceNoShadowCasting");
  shader.disablesShadows = noShadows && equalsIgnoringCase(noShadows->value, "True");
  const Tag* tag = findTag(shader.tags, "Queue");
  if (!tag) return;
  const std::optional<int> queue = parseQueue(tag->value);
  if (!queue) return diagnostics.report(messages::kInvalidQueueTag, tag->location, {tag->value});
  shader.queue = *queue;
  shader.queueLocation = tag->location;
}

void readPassTags(Pass& pass, Diagnostics& diagnostics) {
  reportMisspelledTags(pass.tags, diagnostics);
  if (const Tag* tag = findTag(pass.tags, "Queue")) {
    diagnostics.report(messages::kNoEffect, tag->location,
                       {"Queue in the Tags of a Pass", "Move it to the Tags of the SubShader."});
  }
  if (const Tag* flags = findTag(pass.tags, "PassFlags")) {
    pass.isOnlyDirectional = findNameIndex("OnlyDirectional", split(flags->value, ' ')).has_value();
  }
  const Tag* tag = findTag(pass.tags, "LightMode");
  if (!tag || tag->value.empty()) return;
  const std::optional<size_t> index = findNameIndex(tag->value, kLightModes);
  pass.lightModeName = tag->value;
  constexpr size_t kOther = std::to_underlying(LightMode::Other);
  pass.lightMode = static_cast<LightMode>(std::min(index.value_or(kOther), kOther));
  if (index) return;
  diagnostics.report(messages::kUnknownLightMode, tag->location,
                     {tag->value, makeSuggestion(tag->value, kLightModes, "The Built-in pipeline has no such mode.")});
}

std::string_view findUnsupportedPipeline(const Tag* renderPipeline) {
  const std::string value = renderPipeline ? toLower(renderPipeline->value) : "";
  if (value.starts_with("universal") || value.starts_with("lightweight")) return kUrpShader;
  return value.starts_with("hd") || value.starts_with("highdefinition") ? kHdrpShader : "";
}

}  // namespace fragscope::shaderlab
