// Surface shaders: parses #pragma surface, reflects the user's code, and generates the passes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hlsl/reflect.h"
#include "shaderlab/pragmas.h"

namespace fragscope::shaderlab {

struct SurfaceOptions {
  enum class Blending : uint8_t { Opaque, Fade, Premultiply, DecalAdd, DecalBlend };
  Location location;
  std::string surfaceFunction;
  std::string lightingModel;
  Blending blending = Blending::Opaque;
  // The names after vertex:, finalcolor:, finalgbuffer: and alphatest:; empty when absent.
  std::string vertexFunction;
  std::string finalColor;
  std::string finalGBuffer;
  std::string alphaTest;
  bool keepAlpha = false;
  bool addShadow = false;
  bool fullForwardShadows = false;
  bool noShadow = false;
  bool noAmbient = false;
  bool noVertexLights = false;
  bool noFog = false;
  bool noForwardAdd = false;
  bool noInstancing = false;
  bool halfAsView = false;
  bool noForward = false;
  bool noDeferred = false;
  bool tessellates = false;

  bool usesStandardModel() const { return lightingModel == "Standard" || lightingModel == "StandardSpecular"; }
};

// Parses the arguments of #pragma surface, which `program` must have. Warns about unknown options.
SurfaceOptions readSurfaceOptions(const ProgramOptions& program, Diagnostics& diagnostics);

// The declarations that the generated passes use.
struct SurfaceInterface {
  hlsl::ReflectedStruct input;
  hlsl::ReflectedStruct output;
  // The type of the vertex function's first parameter, or appdata_full.
  hlsl::ReflectedStruct vertexInput;
  bool writesNormal = false;
  // The vertex function has an `out Input` parameter.
  bool vertexFillsInput = false;
  // The parameter count identifies which documented signature a function has; 0 if it is not defined.
  size_t lightingParameterCount = 0;
  size_t deferredParameterCount = 0;
  // The lighting function takes a UnityGI, rather than a direction and an attenuation.
  bool takesGi = false;
  bool hasGiFunction = false;
  std::vector<std::string> globals;
};

// An Input member such as uv_MainTex (UV set 0) or uv2_MainTex (UV set 1), to which the texture's tiling applies.
struct UvMember {
  int setIndex = 0;
  std::string texture;
};
// Returns nullopt if `name` does not have that form.
std::optional<UvMember> parseUvMember(const std::string& name);

// Returns whether `type` has a member called `name`.
bool hasMember(const hlsl::ReflectedStruct& type, std::string_view name);

// Reflects `unit` and checks the functions that `options` names. Returns nullopt after reporting an error.
std::optional<SurfaceInterface> reflectSurface(const hlsl::TranslationUnit& unit, const SurfaceOptions& options,
                                               Diagnostics& diagnostics);

// Returns the passes that Unity would generate, with their tags, render state and keyword sets, but without code.
std::vector<Pass> makeSurfacePasses(const SurfaceOptions& options, const SurfaceInterface& interface);

// Returns the HLSL that precedes the user's code in every pass.
std::string writeSurfacePrelude(const SurfaceOptions& options);
// Returns the HLSL that follows the user's code in the pass for `mode`, which defines the two entry points below.
std::string writeSurfacePass(LightMode mode, const SurfaceOptions& options, const SurfaceInterface& interface);
inline constexpr std::string_view kSurfaceVertexEntry = "vert_surf";
inline constexpr std::string_view kSurfaceFragmentEntry = "frag_surf";

}  // namespace fragscope::shaderlab
