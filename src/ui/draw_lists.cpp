#include "ui/draw_lists.h"

#include <imgui_internal.h>

#include <algorithm>
#include <cassert>

#include "hlsl/compiler.h"

namespace fragscope::ui {
namespace {

constexpr std::string_view kShaderSource = R"(
sampler2D image;
struct Vertex { float4 position : POSITION; float2 uv : TEXCOORD0; float4 color : COLOR; };
struct Varyings { float4 position : SV_POSITION; float2 uv : TEXCOORD0; float4 color : COLOR; };
Varyings vert(Vertex v) { Varyings o = { v.position, v.uv, v.color }; return o; }
float4 frag(Varyings i) : SV_Target { return i.color * tex2D(image, i.uv); }
)";

std::shared_ptr<const ir::Program> getProgram() {
  Diagnostics diagnostics;
  static const auto compiled =
      hlsl::compile({.sources = {{.text = std::string(kShaderSource)}}}, "vert", "frag", diagnostics);
  assert(compiled && "the interface shader must compile");
  return compiled;
}

// Returns the vertices that `command` references, in clip space.
std::shared_ptr<const Mesh> makeMesh(const ImDrawList& list, const ImDrawCmd& command, ImVec2 size) {
  const std::span indices(list.IdxBuffer.Data + command.IdxOffset, command.ElemCount);
  const auto [first, last] = std::ranges::minmax(indices);
  auto mesh = std::make_shared<Mesh>();
  mesh->vertexCount = last - first + 1;
  for (const ImDrawIdx index : indices) mesh->indices.push_back(index - first);
  const auto append = [&](Attribute attribute, std::initializer_list<float> values) {
    VertexStream& stream = mesh->getStream(attribute);
    stream.componentCount = static_cast<int>(values.size());
    stream.values.insert(stream.values.end(), values);
  };
  for (const ImDrawVert& vertex : std::span(list.VtxBuffer.Data + command.VtxOffset + first, mesh->vertexCount)) {
    const ImVec4 color = ImGui::ColorConvertU32ToFloat4(vertex.col);
    append(Attribute::Position, {2 * vertex.pos.x / size.x - 1, 1 - 2 * vertex.pos.y / size.y, 0});
    append(Attribute::TexCoord0, {vertex.uv.x, vertex.uv.y});
    append(Attribute::Color, {color.x, color.y, color.z, color.w});
  }
  return mesh;
}

frame::Rect toScissorRect(ImVec4 clip, const frame::Surface& surface) {
  const int left = std::clamp(static_cast<int>(clip.x), 0, surface.width);
  const int top = std::clamp(static_cast<int>(clip.y), 0, surface.height);
  const int right = std::clamp(static_cast<int>(clip.z), left, surface.width);
  const int bottom = std::clamp(static_cast<int>(clip.w), top, surface.height);
  return {left, surface.height - bottom, right - left, bottom - top};
}

const frame::TextureBinding& getTextureBinding(const ImDrawCmd& command) {
  assert(command.TextureId && "each ImGui draw command has a texture binding");
  return *static_cast<const frame::TextureBinding*>(command.TextureId);
}

}  // namespace

frame::Frame convertDrawData(const ImDrawData& data, ImVec4 background) {
  const frame::Surface surface{"Inspector", PixelFormat::Rgba8, static_cast<int>(data.DisplaySize.x),
                               static_cast<int>(data.DisplaySize.y)};
  frame::Draw draw{
      .target = {.colors = {0}}, .viewport = {0, 0, surface.width, surface.height}, .program = getProgram()};
  draw.uniforms.resize(draw.program->uniformDwordCount);
  draw.state = {.cull = CullMode::Off,
                .blend = true,
                .colorBlend = {BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha},
                .alphaBlend = {BlendFactor::One, BlendFactor::OneMinusSrcAlpha}};
  frame::Frame frame{.surfaces = {surface}, .color = 0};
  frame.commands.emplace_back(frame::Clear{draw.target, {background.x, background.y, background.z, 1}});
  for (const ImDrawList* list : data.CmdLists) {
    for (const ImDrawCmd& command : list->CmdBuffer) {
      if (command.ElemCount == 0) continue;
      draw.scissor = toScissorRect(command.ClipRect, surface);
      draw.mesh = makeMesh(*list, command, data.DisplaySize);
      draw.indexCount = command.ElemCount;
      draw.textures = {getTextureBinding(command)};
      frame.commands.emplace_back(draw);
    }
  }
  return frame;
}

uint32_t hashDrawData(const ImDrawData& data) {
  uint32_t hash = ImHashData(&data.DisplaySize, sizeof data.DisplaySize);
  for (const ImDrawList* list : data.CmdLists) {
    hash = ImHashData(list->VtxBuffer.Data, list->VtxBuffer.size_in_bytes(), hash);
    for (const ImDrawCmd& command : list->CmdBuffer) {
      hash = ImHashData(&command.ClipRect, sizeof command.ClipRect, hash);
      hash = ImHashData(&getTextureBinding(command).texture->id, sizeof(uint32_t), hash);
    }
  }
  return hash;
}

}  // namespace fragscope::ui
