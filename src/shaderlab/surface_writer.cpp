// Generates the vertex and fragment entry points of a surface shader. The lab displays the result, so it contains only
// the code that this shader needs.
#include <algorithm>
#include <utility>

#include "core/text.h"
#include "shaderlab/surface.h"

namespace fragscope::shaderlab {
namespace {

using Blending = SurfaceOptions::Blending;

// INTERNAL_DATA declares this name with the suffixes 0 to 2, for the rows of the tangent-to-world matrix.
constexpr std::string_view kInternalDataPrefix = "internalSurfaceTtoW";

class SurfaceWriter {
 public:
  SurfaceWriter(LightMode mode, const SurfaceOptions& options, const SurfaceInterface& interface)
      : mode_(mode), options_(options), interface_(interface), lightingFunction_("Lighting" + options.lightingModel) {}

  std::string write() {
    writeVertexPrologue();
    writeFragmentPrologue();
    for (const hlsl::ReflectedVariable& member : interface_.input.members) writeInputMember(member);
    writeSurfaceCall();
    if (mode_ == LightMode::ShadowCaster) {
      varyings_ += "    V2F_SHADOW_CASTER;\n";
      addVertexLine("TRANSFER_SHADOW_CASTER_NORMALOFFSET(o)");
      addFragmentLine("SHADOW_CASTER_FRAGMENT(IN)");
    } else {
      varyings_ += "    float4 pos : SV_POSITION;\n";
      addVertexLine("o.pos = UnityObjectToClipPos(v.vertex);");
      if (mode_ == LightMode::Deferred) {
        writeDeferredPass();
      } else {
        writeForwardPass();
      }
    }
    const bool writesGBuffer = mode_ == LightMode::Deferred;
    return formatMessage(
        "{}\nstruct v2f_surf {\n{}};\n\nv2f_surf {}({} v) {\n{}    return o;\n}\n\n{} {}(v2f_surf IN{}){} {\n{}}\n",
        {globals_, varyings_, kSurfaceVertexEntry, interface_.vertexInput.name, vertexBody_,
         writesGBuffer ? "void" : "float4", kSurfaceFragmentEntry, fragmentParameters_,
         writesGBuffer ? "" : " : SV_Target", fragmentBody_});
  }

 private:
  void addVertexLine(std::string_view line, std::initializer_list<std::string_view> arguments = {}) {
    vertexBody_ += "    " + formatMessage(line, arguments) + "\n";
  }
  void addFragmentLine(std::string_view line, std::initializer_list<std::string_view> arguments = {}) {
    fragmentBody_ += "    " + formatMessage(line, arguments) + "\n";
  }

  // Reserves `count` TEXCOORD indices and returns the first. Indices 0 and 1 belong to the shadow caster macros.
  std::string allocateTexcoords(uint32_t count = 1) {
    return std::to_string(std::exchange(nextTexcoord_, nextTexcoord_ + count));
  }

  void addVarying(std::string_view type, std::string_view name, std::string_view value, uint32_t elementCount = 0) {
    const std::string size = elementCount > 0 ? "[" + std::to_string(elementCount) + "]" : "";
    varyings_ += formatMessage("    {} {}{} : TEXCOORD{};\n",
                               {type, name, size, allocateTexcoords(4 * elementCount + (type.contains('x') ? 4 : 1))});
    addVertexLine("o.{} = {};", {name, value});
  }

  void declareGlobal(const std::string& type, const std::string& name) {
    const std::string line = type + " " + name + ";\n";
    if (!std::ranges::contains(interface_.globals, name) && !globals_.contains(line)) globals_ += line;
  }

  // Returns the expression for a vertex attribute, or `fallback` if a custom vertex struct omits it.
  std::string getAttributeOr(const std::string& name, std::string_view fallback) const {
    return hasMember(interface_.vertexInput, name) ? "v." + name : std::string(fallback);
  }

  void writeVertexPrologue() {
    addVertexLine("v2f_surf o = (v2f_surf)0;");
    if (interface_.vertexFillsInput) addVertexLine("{0} customInputData = ({0})0;", {interface_.input.name});
    if (!options_.vertexFunction.empty())
      addVertexLine(interface_.vertexFillsInput ? "{}(v, customInputData);" : "{}(v);", {options_.vertexFunction});
    addVarying("float3", "worldPos", "mul(unity_ObjectToWorld, v.vertex).xyz");
    addVarying("float3", "worldNormal",
               "UnityObjectToWorldNormal(" + getAttributeOr("normal", "float3(0, 0, 1)") + ")");
    if (!interface_.writesNormal) return;
    const std::string tangent = getAttributeOr("tangent", "float4(1, 0, 0, 1)");
    addVarying("float3", "worldTangent", "UnityObjectToWorldDir(" + tangent + ".xyz)");
    addVarying("float3", "worldBitangent",
               "cross(o.worldNormal, o.worldTangent) * " + tangent + ".w * unity_WorldTransformParams.w");
  }

  void writeFragmentPrologue() {
    addFragmentLine("float3 worldPos = IN.worldPos;");
    addFragmentLine("float3 worldViewDir = normalize(UnityWorldSpaceViewDir(worldPos));");
    if (interface_.writesNormal)
      addFragmentLine("FragscopeSetTangentFrame(IN.worldTangent, IN.worldBitangent, IN.worldNormal);");
    addFragmentLine("{0} surfIN = ({0})0;", {interface_.input.name});
  }

  // Returns false if `member` does not name the UVs of a texture.
  bool addUvVarying(const hlsl::ReflectedVariable& member) {
    const std::string& name = member.name;
    const std::optional<UvMember> uv = parseUvMember(name);
    if (!uv) return false;
    const std::string& texture = uv->texture;
    if (!texture.starts_with('_') && !std::ranges::contains(interface_.globals, texture)) return false;
    const std::string setSuffix = uv->setIndex > 0 ? std::to_string(uv->setIndex) : "";
    const std::string source = getAttributeOr("texcoord" + setSuffix, "float4(0, 0, 0, 1)");
    const std::string transformed = formatMessage("TRANSFORM_TEX({}, {})", {source, texture});
    declareGlobal("float4", texture + "_ST");
    addVarying(member.type, name,
               member.type == "float2" ? transformed : "float4(" + transformed + ", " + source + ".zw)");
    return true;
  }

  // Returns the expression for an Input member that Unity computes per fragment, or an empty string for other members.
  std::string computeBuiltinInput(const hlsl::ReflectedVariable& member) {
    if (member.name == "worldPos") return "worldPos";
    // As in Unity, writing Normal changes these three: the first two become inputs of WorldNormalVector and
    // WorldReflectionVector, and the third moves to tangent space.
    if (member.name == "worldNormal") return interface_.writesNormal ? "0" : "IN.worldNormal";
    if (member.name == "worldRefl" && interface_.writesNormal) return "-worldViewDir";
    if (member.name == "viewDir")
      return interface_.writesNormal ? "mul(fragscope_TangentToWorld, worldViewDir)" : "worldViewDir";
    if (member.name.starts_with(kInternalDataPrefix))
      return "transpose(fragscope_TangentToWorld)[" + member.name.substr(kInternalDataPrefix.size()) + "]";
    if (member.semantic != "VFACE" && member.semantic != "SV_ISFRONTFACE") return {};
    fragmentParameters_ += formatMessage(", {} {}_in : {}", {member.type, member.name, member.semantic});
    return member.name + "_in";
  }

  void writeInputMember(const hlsl::ReflectedVariable& member) {
    if (const std::string value = computeBuiltinInput(member); !value.empty()) {
      return addFragmentLine("surfIN.{} = {};", {member.name, value});
    }
    std::string varyingName = member.name;
    if (member.name == "screenPos") {
      addVarying("float4", varyingName, "ComputeScreenPos(UnityObjectToClipPos(v.vertex))");
    } else if (member.name == "worldRefl") {
      addVarying("float3", varyingName, "reflect(-UnityWorldSpaceViewDir(o.worldPos), o.worldNormal)");
    } else if (member.semantic == "COLOR" || member.semantic == "COLOR0") {
      addVarying("float4", varyingName = "vertex_" + member.name, getAttributeOr("color", "1"));
    } else if (!addUvVarying(member)) {
      if (!interface_.vertexFillsInput) return;
      addVarying(member.type, varyingName = "custom_" + member.name, "customInputData." + member.name,
                 member.elementCount);
    }
    addFragmentLine("surfIN.{} = IN.{};", {member.name, varyingName});
  }

  void writeSurfaceCall() {
    addFragmentLine("{0} o = ({0})0;", {interface_.output.name});
    if (hasMember(interface_.output, "Occlusion")) addFragmentLine("o.Occlusion = 1;");
    addFragmentLine("o.Normal = {};", {interface_.writesNormal ? "float3(0, 0, 1)" : "IN.worldNormal"});
    addFragmentLine("{}(surfIN, o);", {options_.surfaceFunction});
    if (!options_.alphaTest.empty()) {
      declareGlobal("float", options_.alphaTest);
      addFragmentLine("clip(o.Alpha - {});", {options_.alphaTest});
    }
    if (interface_.writesNormal) addFragmentLine("o.Normal = normalize(mul(o.Normal, fragscope_TangentToWorld));");
  }

  // Declares `gi`. Only the ForwardBase and Deferred passes have indirect light.
  void writeGlobalIllumination(std::string_view color, std::string_view direction) {
    addFragmentLine("UnityGI gi = (UnityGI)0;");
    addFragmentLine("gi.light.color = {};", {color});
    addFragmentLine("gi.light.dir = {};", {direction});
    if (mode_ == LightMode::ForwardAdd) return;
    addVarying("float3", "ambient", "FragscopeComputeAmbientForGI(o.worldPos, o.worldNormal)");
    addFragmentLine(
        "UnityGIInput giInput = FragscopeMakeGIInput(gi.light, worldPos, worldViewDir, atten, IN.ambient);");
    if (interface_.hasGiFunction) {
      addFragmentLine("{}_GI(o, giInput, gi);", {lightingFunction_});
    } else {
      addFragmentLine("gi = UnityGI_Base(giInput, 1, o.Normal);");
    }
  }

  void writeForwardLighting() {
    const bool isBasePass = mode_ == LightMode::ForwardBase;
    addFragmentLine("UNITY_LIGHT_ATTENUATION(atten, IN, worldPos)");
    addFragmentLine("float3 lightDir = FragscopeGetLightDirection(worldPos);");
    if (options_.halfAsView) addVarying("float3", "halfDir", "FragscopeComputeHalfVector(o.worldPos)");
    const std::string_view viewArgument = options_.halfAsView ? "IN.halfDir, " : "worldViewDir, ";
    if (interface_.takesGi) {
      writeGlobalIllumination(isBasePass ? "_LightColor0.rgb" : "_LightColor0.rgb * atten", "lightDir");
      addFragmentLine("float4 c = {}(o, {}gi);",
                      {lightingFunction_, interface_.lightingParameterCount == 3 ? viewArgument : ""});
    } else {
      addFragmentLine("float4 c = {}(o, lightDir, {}atten);",
                      {lightingFunction_, interface_.lightingParameterCount == 4 ? viewArgument : ""});
      if (isBasePass) {
        addVarying("float3", "ambient", "FragscopeComputeAmbient(o.worldPos, o.worldNormal)");
        addFragmentLine("c.rgb += o.Albedo * IN.ambient;");
      }
    }
    if (isBasePass) addFragmentLine("c.rgb += o.Emission;");
  }

  void writeForwardPass() {
    varyings_ += formatMessage("    UNITY_SHADOW_COORDS({})\n", {allocateTexcoords()});
    addVertexLine("UNITY_TRANSFER_SHADOW(o, float2(0, 0));");
    writeForwardLighting();
    // As in Unity, a finalcolor function replaces the built-in fog.
    if (!options_.finalColor.empty()) {
      addFragmentLine("{}(surfIN, o, c);", {options_.finalColor});
    } else if (!options_.noFog) {
      varyings_ += formatMessage("    UNITY_FOG_COORDS({})\n", {allocateTexcoords()});
      addVertexLine("UNITY_TRANSFER_FOG(o, o.pos);");
      addFragmentLine("UNITY_APPLY_FOG(IN.fogCoord, c);");
    }
    if (options_.blending == Blending::Opaque && options_.alphaTest.empty() && !options_.keepAlpha)
      addFragmentLine("c.a = 1;");
    addFragmentLine("return c;");
  }

  void writeDeferredPass() {
    fragmentParameters_ +=
        ",\n    out float4 diffuse : SV_Target0, out float4 specular : SV_Target1,"
        "\n    out float4 normal : SV_Target2, out float4 emission : SV_Target3";
    addFragmentLine("float atten = 1;");
    writeGlobalIllumination("0", "float3(0, 1, 0)");
    addFragmentLine("emission = {}_Deferred(o, {}gi, diffuse, specular, normal);",
                    {lightingFunction_, interface_.deferredParameterCount == 6 ? "worldViewDir, " : ""});
    if (!options_.finalGBuffer.empty()) {
      addFragmentLine("{}(surfIN, o, diffuse, specular, normal, emission);", {options_.finalGBuffer});
    }
    fragmentBody_ += "#ifndef UNITY_HDR_ON\n    emission.rgb = exp2(-emission.rgb);\n#endif\n";
  }

  LightMode mode_;
  const SurfaceOptions& options_;
  const SurfaceInterface& interface_;
  std::string lightingFunction_;
  uint32_t nextTexcoord_ = 2;
  std::string globals_;
  std::string varyings_;
  std::string fragmentParameters_;
  std::string vertexBody_;
  std::string fragmentBody_;
};

}  // namespace

std::string writeSurfacePrelude(const SurfaceOptions& options) {
  std::string text;
  if (options.blending == Blending::Fade) text += "#define _ALPHABLEND_ON 1\n";
  if (options.blending == Blending::Premultiply) text += "#define _ALPHAPREMULTIPLY_ON 1\n";
  text += "#include \"UnityCG.cginc\"\n";
  if (options.noAmbient) text += "#undef UNITY_SHOULD_SAMPLE_SH\n#define UNITY_SHOULD_SAMPLE_SH 0\n";
  if (options.usesStandardModel()) text += "#include \"UnityPBSLighting.cginc\"\n";
  return text + "#include \"FragscopeSurface.cginc\"\n";
}

std::string writeSurfacePass(LightMode mode, const SurfaceOptions& options, const SurfaceInterface& interface) {
  return SurfaceWriter(mode, options, interface).write();
}

}  // namespace fragscope::shaderlab
