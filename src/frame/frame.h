// A frame as data: its surfaces, and a flat list of commands that a back end executes in order.
// Pixel coordinates have their origin at the bottom left, as in OpenGL.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/mesh.h"
#include "core/platform.h"
#include "core/render_state.h"
#include "core/texture.h"
#include "ir/ir.h"

namespace fragscope::frame {

// An index into Frame::surfaces.
using SurfaceId = int;
inline constexpr SurfaceId kNoSurface = -1;

// A 2D render target without mipmaps. Its contents are undefined until they are cleared, copied to or drawn over.
struct Surface {
  std::string name;
  PixelFormat format = PixelFormat::Rgba8;
  int width = 0;
  int height = 0;
  // 1 or 4. Only a surface with one sample can be sampled; a Copy resolves the others.
  int sampleCount = 1;
  bool operator==(const Surface&) const = default;
};

// Attachments of equal size and sample count. Without a depth surface, the depth and stencil tests always pass.
struct RenderTarget {
  std::vector<SurfaceId> colors;
  SurfaceId depth = kNoSurface;
  bool operator==(const RenderTarget&) const = default;
};

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
  bool operator==(const Rect&) const = default;
};

// Clears every surface of `target`. `color` is converted like a shader output, so it is linear for Srgb8.
struct Clear {
  RenderTarget target;
  std::array<float, 4> color{};
  float depth = 1;
  uint8_t stencil = 0;
};

// Copies to a single-sample surface of the same size and format. An MSAA source resolves to the mean color, or to the
// depth and stencil of sample 0.
struct Copy {
  SurfaceId source = kNoSurface;
  SurfaceId destination = kNoSurface;
};

// Either a texture of the slot's dimension, or a surface that is not attached to the draw's target.
struct TextureBinding {
  std::shared_ptr<const Texture> texture;
  SurfaceId surface = kNoSurface;
  Sampler sampler;
};

// Frame statistics count only Object draws.
enum class DrawRole : uint8_t { Object, Prop, Sky, Pipeline };

// How the draw was ordered within its render queue.
enum class SortRule : uint8_t { Fixed, FrontToBack, BackToFront };

// Debug information about a draw. It does not affect rendering. The strings are for display: branch on the typed
// fields.
struct DrawLabel {
  DrawRole role = DrawRole::Object;
  std::string object;
  // Index among the scene's objects, or -1.
  int objectIndex = -1;
  std::string material;
  // Index among the scene's materials, or -1 for an internal material.
  int materialIndex = -1;
  std::string shader;
  int pass = 0;
  std::string passName;
  std::string lightMode;
  // The pass adds one per-pixel light to the passes before it, as ForwardAdd does.
  bool isAdditiveLightPass = false;
  Location passLocation;
  // The light that this draw adds or casts shadows from, if any.
  std::string light;
  int queue = 0;
  int sortingOrder = 0;
  SortRule sortRule = SortRule::Fixed;
  float sortDistance = 0;
  // Shared by the draws of one pass and material.
  std::shared_ptr<const StateOrigins> origins;
};

struct Draw {
  RenderTarget target;
  Rect viewport;
  std::optional<Rect> scissor;
  std::shared_ptr<const ir::Program> program;
  std::shared_ptr<const Mesh> mesh;
  // A range of mesh->indices.
  uint32_t firstIndex = 0;
  uint32_t indexCount = 0;
  // The mesh is drawn once for each block of program->uniformDwordCount dwords in `uniforms`.
  uint32_t instanceCount = 1;
  std::vector<float> uniforms;
  // One for each of program->textures.
  std::vector<TextureBinding> textures;
  RenderState state;
  // The transform includes a reflection, so counterclockwise triangles are front faces.
  bool isMirrored = false;
  DrawLabel label;
};

struct Command : std::variant<Clear, Copy, Draw> {
  using variant::variant;
};

// An object, or one of its passes, that the frame does not draw.
struct SkippedDraw {
  enum class Reason : uint8_t {
    OutsideFrustum,
    Inactive,
    EmptyMesh,
    LightMode,
    NoLight,
    NoShadowCaster,
    NoReplacement,
    DisabledPass,
    ShadowsOnly
  };
  Reason reason = Reason::OutsideFrustum;
  std::string object;
  int objectIndex = -1;
  // -1 for all passes.
  int pass = -1;
  // The LightMode or tag concerned, if any.
  std::string detail;
};

struct Frame {
  // The clip-space, depth and texture conventions that the commands assume. Never null.
  const Platform* platform = &kWebGl2;
  std::vector<Surface> surfaces;
  std::vector<Command> commands;
  std::vector<SkippedDraw> skipped;
  // The final image (Rgba8 or Srgb8), and the main camera's depth and stencil. Each has one sample.
  SurfaceId color = kNoSurface;
  SurfaceId depth = kNoSurface;
  // The surface that the main camera draws objects into. It equals `color` without MSAA, HDR or image effects.
  SurfaceId cameraColor = kNoSurface;
  // The main camera's projection, for linearizing depth.
  float nearPlane = 0;
  float farPlane = 0;
  bool isOrthographic = false;
};

}  // namespace fragscope::frame
