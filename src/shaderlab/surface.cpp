#include "shaderlab/surface.h"

#include <algorithm>
#include <array>
#include <cassert>

#include "core/text.h"
#include "shaderlab/lexer.h"
#include "shaderlab/messages.h"

namespace fragscope::shaderlab {
namespace {

using Blending = SurfaceOptions::Blending;

// A null `member` marks an ignored option: one that affects only lightmaps, the legacy pre-pass or performance.
struct FlagOption {
  std::string_view name;
  bool SurfaceOptions::* member = nullptr;
};
constexpr auto kFlagOptions = std::to_array<FlagOption>({
    {"keepalpha", &SurfaceOptions::keepAlpha},
    {"addshadow", &SurfaceOptions::addShadow},
    {"fullforwardshadows", &SurfaceOptions::fullForwardShadows},
    {"noshadow", &SurfaceOptions::noShadow},
    {"noambient", &SurfaceOptions::noAmbient},
    {"novertexlights", &SurfaceOptions::noVertexLights},
    {"nofog", &SurfaceOptions::noFog},
    {"noforwardadd", &SurfaceOptions::noForwardAdd},
    {"noinstancing", &SurfaceOptions::noInstancing},
    {"halfasview", &SurfaceOptions::halfAsView},
    {"exclude_path:forward", &SurfaceOptions::noForward},
    {"exclude_path:deferred", &SurfaceOptions::noDeferred},
    {"exclude_path:prepass"},
    {"nolightmap"},
    {"nodynlightmap"},
    {"nodirlightmap"},
    {"nometa"},
    {"nolppv"},
    {"noshadowmask"},
    {"softvegetation"},
    {"interpolateview"},
    {"approxview"},
    {"dualforward"},
    {"dithercrossfade"},
});

// An option of the form prefix:name.
struct NamedOption {
  std::string_view prefix;
  std::string SurfaceOptions::* member = nullptr;
};
constexpr auto kNamedOptions = std::to_array<NamedOption>({{"vertex:", &SurfaceOptions::vertexFunction},
                                                           {"finalcolor:", &SurfaceOptions::finalColor},
                                                           {"finalgbuffer:", &SurfaceOptions::finalGBuffer},
                                                           {"alphatest:", &SurfaceOptions::alphaTest},
                                                           {"finalprepass:"}});

constexpr auto kBlendingNames =
    std::to_array<std::string_view>({"alpha:blend", "alpha:fade", "alpha:premul", "decal:add", "decal:blend"});
constexpr std::array kBlendings{Blending::Fade, Blending::Fade, Blending::Premultiply, Blending::DecalAdd,
                                Blending::DecalBlend};

bool readOption(const std::string& option, SurfaceOptions& options) {
  const std::string lowercase = toLower(option);
  if (const auto flag = std::ranges::find(kFlagOptions, lowercase, &FlagOption::name); flag != kFlagOptions.end()) {
    if (flag->member) options.*flag->member = true;
    return true;
  }
  for (const NamedOption& named : kNamedOptions) {
    if (!lowercase.starts_with(named.prefix)) continue;
    if (named.member) options.*named.member = option.substr(named.prefix.size());
    return true;
  }
  if (lowercase == "alpha" || lowercase == "alpha:auto") {
    options.blending = options.usesStandardModel() ? Blending::Premultiply : Blending::Fade;
  } else if (const auto index = findNameIndex(lowercase, kBlendingNames)) {
    options.blending = kBlendings[*index];
  } else if (lowercase.starts_with("tessellate:") || lowercase.starts_with("tessphong:")) {
    options.tessellates = true;
  } else {
    return false;
  }
  return true;
}

// Checks the user's functions against the signatures that the generated code calls.
class InterfaceChecker {
 public:
  InterfaceChecker(const hlsl::Reflection& reflection, const SurfaceOptions& options, Diagnostics& diagnostics)
      : reflection_(reflection), options_(options), diagnostics_(diagnostics) {}

  std::optional<SurfaceInterface> checkInterface() {
    const std::string finalSignaturePrefix = "(Input IN, SurfaceOutput o, inout ";
    if (!checkSurfaceFunction() || !checkVertexFunction() || !checkLightingFunction() ||
        (!options_.finalColor.empty() &&
         !requireFunction(options_.finalColor, "finalcolor", 3, 3, finalSignaturePrefix + "fixed4 color)")) ||
        (!options_.finalGBuffer.empty() &&
         !requireFunction(options_.finalGBuffer, "finalgbuffer", 6, 6,
                          finalSignaturePrefix +
                              "half4 diffuse, inout half4 specular, inout half4 normal, inout half4 emission)"))) {
      return std::nullopt;
    }
    reportUnityRequirements();
    for (const hlsl::ReflectedVariable& global : reflection_.globals) interface_.globals.push_back(global.name);
    return std::move(interface_);
  }

 private:
  // Returns the last declaration of `name`, so that the user's overrides a header's, or null if there is none.
  template <typename Declaration>
  static const Declaration* findDeclaration(const std::vector<Declaration>& declarations, std::string_view name) {
    const Declaration* found = nullptr;
    for (const Declaration& declaration : declarations) found = declaration.name == name ? &declaration : found;
    return found;
  }

  const hlsl::ReflectedFunction* requireFunction(const std::string& name, std::string_view role,
                                                 size_t minParameterCount, size_t maxParameterCount,
                                                 const std::string& signature) {
    const hlsl::ReflectedFunction* function = findDeclaration(reflection_.functions, name);
    if (!function) {
      std::vector<std::string_view> names;
      for (const hlsl::ReflectedFunction& candidate : reflection_.functions) names.push_back(candidate.name);
      diagnostics_.report(messages::kMissingFunction, options_.location,
                          {role, name, makeSuggestion(name, names, "Define " + name + signature + ".")});
    } else if (function->parameters.size() < minParameterCount || function->parameters.size() > maxParameterCount) {
      return reportBadSignature(*function, role, signature), nullptr;
    }
    return function;
  }

  bool reportBadSignature(const hlsl::ReflectedFunction& function, std::string_view role,
                          const std::string& signature) {
    std::string parameterTypes;
    for (const hlsl::ReflectedVariable& parameter : function.parameters) {
      parameterTypes += (parameterTypes.empty() ? "" : ", ") + parameter.type;
    }
    diagnostics_.report(messages::kBadSignature, function.location,
                        {function.name, role, function.name + signature, parameterTypes});
    return false;
  }

  bool checkSurfaceFunction() {
    const std::string signature = "(Input IN, inout SurfaceOutput o)";
    const hlsl::ReflectedFunction* function = requireFunction(options_.surfaceFunction, "surface", 2, 2, signature);
    if (!function) return false;
    const hlsl::ReflectedVariable& output = function->parameters[1];
    const hlsl::ReflectedStruct* inputType = findDeclaration(reflection_.structs, function->parameters[0].type);
    const hlsl::ReflectedStruct* outputType = findDeclaration(reflection_.structs, output.type);
    if (!inputType || !outputType || !output.isOutput) return reportBadSignature(*function, "surface", signature);
    interface_.input = *inputType;
    interface_.output = *outputType;
    interface_.writesNormal = std::ranges::contains(output.writtenMembers, "Normal");
    if (interface_.writesNormal && std::ranges::contains(function->parameters[0].readMembers, "worldNormal")) {
      diagnostics_.report(messages::kZeroWorldNormal, function->location,
                          {function->parameters[0].name, function->name});
    }
    reportRedeclaredUniforms(function->parameters[0].readMembers);
    for (const std::string_view member : {"Albedo", "Normal", "Emission", "Alpha"}) {
      if (hasMember(*outputType, member)) continue;
      diagnostics_.report(messages::kMissingOutputMember, outputType->location, {outputType->name, member});
      return false;
    }
    return true;
  }

  bool checkVertexFunction() {
    const std::string signature = "(inout appdata_full v) or (inout appdata_full v, out Input o)";
    const bool isAbsent = options_.vertexFunction.empty();
    const hlsl::ReflectedFunction* function =
        isAbsent ? nullptr : requireFunction(options_.vertexFunction, "vertex", 1, 2, signature);
    if (!isAbsent && !function) return false;
    const auto* vertexInput =
        findDeclaration(reflection_.structs, isAbsent ? "appdata_full" : function->parameters[0].type);
    if (!vertexInput) return function && reportBadSignature(*function, "vertex", signature);
    interface_.vertexInput = *vertexInput;
    interface_.vertexFillsInput = function && function->parameters.size() == 2;
    return true;
  }

  bool checkLightingFunction() {
    const std::string name = "Lighting" + options_.lightingModel;
    const std::string signature = "(SurfaceOutput s, half3 lightDir, [half3 viewDir,] half atten)";
    const hlsl::ReflectedFunction* function = requireFunction(name, "lighting", 2, 4, signature);
    if (!function) return false;
    interface_.lightingParameterCount = function->parameters.size();
    interface_.takesGi = function->parameters.back().type == "UnityGI";
    if (interface_.lightingParameterCount == (interface_.takesGi ? 4 : 2))
      return reportBadSignature(*function, "lighting", signature);
    if (function->parameters[0].type != interface_.output.name) {
      diagnostics_.report(messages::kOutputMismatch,
                          findDeclaration(reflection_.functions, options_.surfaceFunction)->location,
                          {options_.lightingModel, function->parameters[0].type, interface_.output.name});
      return false;
    }
    interface_.hasGiFunction = interface_.takesGi && findDeclaration(reflection_.functions, name + "_GI");
    const hlsl::ReflectedFunction* deferred = findDeclaration(reflection_.functions, name + "_Deferred");
    if (deferred && interface_.takesGi) interface_.deferredParameterCount = deferred->parameters.size();
    return true;
  }

  // Warns about the globals that Unity's generated code declares unconditionally. `readInputs` are members of Input.
  void reportRedeclaredUniforms(std::span<const std::string> readInputs) {
    const auto reportIfDeclared = [&](const std::string& name, const std::string& cause) {
      if (const hlsl::ReflectedVariable* global = findDeclaration(reflection_.globals, name))
        diagnostics_.report(messages::kRedeclaredByUnity, global->location, {name, cause});
    };
    if (!options_.alphaTest.empty()) reportIfDeclared(options_.alphaTest, "the option alphatest");
    for (const std::string& member : readInputs) {
      if (const std::optional<UvMember> uv = parseUvMember(member)) reportIfDeclared(uv->texture + "_ST", member);
    }
  }

  // Warns about the omitted declarations that Unity's generated code needs and ours does not.
  void reportUnityRequirements() {
    const auto requireMember = [&](const hlsl::ReflectedStruct& type, std::string_view member, std::string_view text) {
      if (!hasMember(type, member)) diagnostics_.report(messages::kRequiredByUnity, type.location, {text, type.name});
    };
    requireMember(interface_.vertexInput, "normal", "a member 'normal'");
    if (interface_.writesNormal) requireMember(interface_.vertexInput, "tangent", "a member 'tangent'");
    if (interface_.writesNormal &&
        (hasMember(interface_.input, "worldNormal") || hasMember(interface_.input, "worldRefl"))) {
      requireMember(interface_.input, "internalSurfaceTtoW0", "INTERNAL_DATA");
    }
    if (interface_.takesGi && !interface_.hasGiFunction) {
      diagnostics_.report(messages::kRequiredByUnity, options_.location,
                          {"a function Lighting" + options_.lightingModel + "_GI", "a model that takes a UnityGI"});
    }
  }

  const hlsl::Reflection& reflection_;
  const SurfaceOptions& options_;
  Diagnostics& diagnostics_;
  SurfaceInterface interface_;
};

class PassListBuilder {
 public:
  explicit PassListBuilder(const SurfaceOptions& options) : options_(options) {}

  void addPass(LightMode mode, std::string_view modeName, std::string_view name, std::string_view shortcut) {
    passes.push_back({.kind = Pass::Kind::Surface,
                      .name = std::string(name),
                      .location = options_.location,
                      .tags = {{"LightMode", std::string(modeName), options_.location}},
                      .lightMode = mode,
                      .lightModeName = std::string(modeName)});
    addShortcutKeywords(shortcut);
    if (!options_.noInstancing) addShortcutKeywords("instancing");
    if (mode != LightMode::ForwardBase && mode != LightMode::ForwardAdd) return;
    if (!options_.noFog) addShortcutKeywords("fog");
    const bool isBlended = options_.blending != Blending::Opaque;
    if (isBlended || mode == LightMode::ForwardAdd) addState(RenderStateCommand::ZWrite, "Off");
    if (isBlended || !options_.alphaTest.empty()) addState(RenderStateCommand::ColorMask, "RGB");
    const bool scalesByAlpha = options_.blending == Blending::Fade || options_.blending == Blending::DecalBlend;
    const bool isAdditive = mode == LightMode::ForwardAdd || options_.blending == Blending::DecalAdd;
    if (isBlended || isAdditive) {
      addState(RenderStateCommand::Blend,
               formatMessage("{} {}", {scalesByAlpha ? "SrcAlpha" : "One", isAdditive ? "One" : "OneMinusSrcAlpha"}));
    }
  }

  void addState(RenderStateCommand type, std::string_view arguments) {
    Diagnostics ignored;
    std::optional<StateCommand> command = parseStateOverride(type, arguments, options_.location, ignored);
    assert(command && "generated state commands are valid");
    command->source = StateOrigin::Source::Shader;
    passes.back().state.push_back(std::move(*command));
  }

  std::vector<Pass> passes;

 private:
  void addShortcutKeywords(std::string_view shortcut) {
    passes.back().keywordSets.append_range(getShortcutKeywordSets(shortcut));
  }

  const SurfaceOptions& options_;
};

}  // namespace

SurfaceOptions readSurfaceOptions(const ProgramOptions& program, Diagnostics& diagnostics) {
  assert(program.surfaceArguments.size() >= 2 && "readPragmas pads the function and lighting model arguments");
  SurfaceOptions options{program.surfaceLocation, program.surfaceArguments[0], program.surfaceArguments[1]};
  for (const std::string& option : std::span(program.surfaceArguments).subspan(2)) {
    if (readOption(option, options)) continue;
    std::vector<std::string_view> optionNames(kBlendingNames.begin(), kBlendingNames.end());
    for (const FlagOption& flag : kFlagOptions) optionNames.push_back(flag.name);
    diagnostics.report(messages::kUnknownSurfaceOption, options.location,
                       {option, makeSuggestion(option, optionNames, "Check its spelling.")});
  }
  return options;
}

std::optional<UvMember> parseUvMember(const std::string& name) {
  if (!name.starts_with("uv") || name.size() < 4) return std::nullopt;
  const bool hasSetNumber = name[2] >= '1' && name[2] <= '8';
  return UvMember{hasSetNumber ? name[2] - '1' : 0, name.substr(hasSetNumber ? 3 : 2)};
}

bool hasMember(const hlsl::ReflectedStruct& type, std::string_view name) {
  return std::ranges::contains(type.members, name, &hlsl::ReflectedVariable::name);
}

std::optional<SurfaceInterface> reflectSurface(const hlsl::TranslationUnit& unit, const SurfaceOptions& options,
                                               Diagnostics& diagnostics) {
  const std::optional<hlsl::Reflection> reflection = hlsl::reflect(unit, diagnostics);
  return reflection ? InterfaceChecker(*reflection, options, diagnostics).checkInterface() : std::nullopt;
}

std::vector<Pass> makeSurfacePasses(const SurfaceOptions& options, const SurfaceInterface& interface) {
  const bool isTransparent = options.blending == Blending::Fade || options.blending == Blending::Premultiply;
  const bool receivesShadows = !options.noShadow && !isTransparent;
  PassListBuilder list(options);
  if (!options.noForward) {
    list.addPass(LightMode::ForwardBase, "ForwardBase", "FORWARD", receivesShadows ? "fwdbase" : "fwdbasealpha");
    if (options.noVertexLights) std::erase(list.passes.back().keywordSets, KeywordSet{"", "VERTEXLIGHT_ON"});
  }
  if (!options.noForward && !options.noForwardAdd) {
    list.addPass(LightMode::ForwardAdd, "ForwardAdd", "FORWARD",
                 receivesShadows && options.fullForwardShadows ? "fwdadd_fullshadows" : "fwdadd");
  }
  if (!options.noDeferred && interface.deferredParameterCount > 0 && options.blending == Blending::Opaque) {
    list.addPass(LightMode::Deferred, "Deferred", "DEFERRED", "prepassfinal");
  }
  if (options.addShadow) {
    list.addPass(LightMode::ShadowCaster, "ShadowCaster", "SHADOWCASTER", "shadowcaster");
    list.addState(RenderStateCommand::ZWrite, "On");
    list.addState(RenderStateCommand::ZTest, "LEqual");
  }
  return std::move(list.passes);
}

}  // namespace fragscope::shaderlab
