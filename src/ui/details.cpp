// The panel that describes the selected command.
#include <algorithm>
#include <utility>

#include "inspect/frame_slice.h"
#include "ui/labels.h"
#include "ui/panels.h"

namespace fragscope::ui {
namespace {

using inspect::strings::kListSeparator;

constexpr ImGuiCol kAccentColor = ImGuiCol_CheckMark;

const frame::Draw* findPreviousDraw(const frame::Frame& frame, size_t command) {
  while (command-- > 0) {
    if (const auto* draw = std::get_if<frame::Draw>(&frame.commands[command])) return draw;
  }
  return nullptr;
}

bool isSameBinding(const frame::TextureBinding& a, const frame::TextureBinding& b) {
  return a.texture == b.texture && a.surface == b.surface && a.sampler == b.sampler;
}

std::string describeChanges(const frame::Draw& draw, const frame::Draw& previous,
                            const inspect::MessageFormatter& formatter) {
  std::string changes;
  const auto addIfChanged = [&](bool changed, const std::string& name) {
    if (changed) formatter.append(changes, name, kListSeparator);
  };
  addIfChanged(draw.target != previous.target, formatter.format(label::kTarget));
  addIfChanged(draw.program != previous.program, formatter.format(label::kProgram));
  addIfChanged(draw.mesh != previous.mesh, formatter.format(label::kMesh));
  addIfChanged(!std::ranges::equal(draw.textures, previous.textures, isSameBinding),
               formatter.format(label::kTexturesChanged));
  for (size_t index = 0; index < kRenderStateCommandNames.size(); ++index) {
    const auto stateCommand = static_cast<RenderStateCommand>(index);
    addIfChanged(inspect::formatStateValue(draw, stateCommand) != inspect::formatStateValue(previous, stateCommand),
                 std::string(kRenderStateCommandNames[index]));
  }
  return changes.empty() ? formatter.format(label::kUnchanged) : formatter.format(label::kChanged, {changes});
}

}  // namespace

void Panels::drawDetails() {
  const frame::Command& command = frame_.commands[selection_.command];
  drawWrappedText(capture_.getTitle(selection_.command), kAccentColor);
  std::string targets;
  for (const frame::SurfaceId surface : inspect::getWrittenSurfaces(command)) {
    formatter_.append(targets, frame_.surfaces[surface].name, kListSeparator);
  }
  drawWrappedText(formatter_.format(label::kWrittenTargets, {targets}), ImGuiCol_TextDisabled);
  const auto* draw = std::get_if<frame::Draw>(&command);
  if (!draw) {
    if (const auto* clear = std::get_if<frame::Clear>(&command)) {
      drawWrappedText(formatter_.format(
          label::kClearValues,
          {inspect::formatVector(clear->color), inspect::formatDecimal(clear->depth), std::to_string(clear->stencil)}));
    }
    return;
  }
  const frame::Draw* previous = findPreviousDraw(frame_, selection_.command);
  drawSummary(*draw, previous);
  drawStateTable(*draw, previous);
  drawCounterTables();
  drawTextureList(*draw);
}

void Panels::drawSummary(const frame::Draw& draw, const frame::Draw* previous) {
  const frame::DrawLabel& drawLabel = draw.label;
  std::string source = formatter_.format(label::kPass, {drawLabel.shader, std::to_string(drawLabel.pass)});
  for (const std::string& part :
       {drawLabel.passName, drawLabel.lightMode, inspect::formatShortLocation(drawLabel.passLocation)}) {
    if (!part.empty()) source += " · " + part;
  }
  drawWrappedText(source, ImGuiCol_TextDisabled);
  std::string summary = formatter_.formatSortOrder(draw);
  if (!drawLabel.light.empty()) formatter_.append(summary, formatter_.format(label::kLight, {drawLabel.light}));
  if (draw.instanceCount > 1)
    formatter_.append(summary, formatter_.format(label::kInstances, {std::to_string(draw.instanceCount)}));
  if (previous) formatter_.append(summary, describeChanges(draw, *previous, formatter_));
  drawWrappedText(summary);
}

void Panels::drawStateTable(const frame::Draw& draw, const frame::Draw* previous) {
  drawHeading(formatter_.format(label::kState));
  if (!ImGui::BeginTable("state", 3, ImGuiTableFlags_RowBg)) return;
  ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthFixed);
  for (size_t index = 0; index < kRenderStateCommandNames.size(); ++index) {
    const auto stateCommand = static_cast<RenderStateCommand>(index);
    const std::string value = inspect::formatStateValue(draw, stateCommand);
    const std::string previousValue = previous ? inspect::formatStateValue(*previous, stateCommand) : value;
    const std::string origin = formatter_.formatStateOrigin(draw, stateCommand);
    ImGui::TableNextColumn();
    ImGui::TextUnformatted(std::string(kRenderStateCommandNames[index]).c_str());
    ImGui::TableNextColumn();
    drawWrappedText(value, value == previousValue ? ImGuiCol_Text : kAccentColor);
    ImGui::TableNextColumn();
    drawWrappedText(value == previousValue ? origin : formatter_.format(label::kPreviousValue, {origin, previousValue}),
                    ImGuiCol_TextDisabled);
  }
  ImGui::EndTable();
}

void Panels::drawTextureList(const frame::Draw& draw) {
  if (!draw.textures.empty()) drawHeading(formatter_.format(label::kTextures));
  for (size_t slot = 0; slot < draw.textures.size(); ++slot) {
    const frame::TextureBinding& binding = draw.textures[slot];
    const auto formatSize = [](const auto& image) {
      return formatMessage("{} × {}", {std::to_string(image.width), std::to_string(image.height)});
    };
    std::string description =
        binding.texture ? formatter_.format(label::kTextureDimensions[std::to_underlying(binding.texture->dimension)])
                        : frame_.surfaces[binding.surface].name;
    description += " · " + (binding.texture ? formatSize(binding.texture->levels[0])
                                            : formatSize(frame_.surfaces[binding.surface]));
    description += " · " + formatter_.format(label::kFilters[std::to_underlying(binding.sampler.filter)]);
    description += " · " + formatter_.format(label::kWrapModes[std::to_underlying(binding.sampler.wrap)]);
    const float thumbnailSize = 3 * ImGui::GetFontSize();
    ImGui::Image(&capture_.getThumbnail(selection_.command, slot), {thumbnailSize, thumbnailSize}, {0, 0}, {1, 1},
                 {1, 1, 1, 1}, ImGui::GetStyleColorVec4(ImGuiCol_Border));
    ImGui::SameLine();
    ImGui::BeginGroup();
    drawWrappedText(draw.program->textures[slot].name);
    drawWrappedText(description, ImGuiCol_TextDisabled);
    ImGui::EndGroup();
  }
}

void Panels::drawCounterTable(const LocalizedString& title, std::span<const LocalizedString> names,
                              std::span<const uint64_t> counts) {
  ImGui::TableNextColumn();
  drawHeading(formatter_.format(title));
  for (size_t index = 0; index < names.size(); ++index) {
    const std::string count = std::to_string(counts[index]);
    ImGui::TextUnformatted(prepareText(formatter_.format(names[index])));
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x -
                         ImGui::CalcTextSize(count.c_str()).x);
    ImGui::TextUnformatted(count.c_str());
  }
}

void Panels::drawCounterTables() {
  const inspect::DrawCounters& counters = capture_.getCounters(selection_.command);
  const raster::TriangleCounts& triangles = counters.triangles;
  if (!ImGui::BeginTable("counters", 2)) return;
  drawCounterTable(
      label::kTriangles, label::kTriangleCounters,
      std::to_array<uint64_t>({triangles.submitted, triangles.outside, triangles.culled, triangles.clipped}));
  drawCounterTable(label::kFragments, label::kFragmentCounters,
                   std::array{counters.rasterized, counters.rejectedEarly, counters.shaded, counters.discarded,
                              counters.rejectedLate, counters.written});
  ImGui::EndTable();
}

}  // namespace fragscope::ui
