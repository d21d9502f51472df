// Requests about shader source: keywords, header symbols, text repair, and the code generated for a pass.
#include <algorithm>
#include <set>

#include "bindings/call.h"
#include "core/text.h"
#include "glsl/glsl.h"
#include "hlsl/compiler.h"
#include "shaderlab/render_queues.h"
#include "shaderlab/repair.h"

namespace fragscope::bindings {
namespace {

constexpr std::string_view kIncludeDirectory = "include/";

// Returns the identifier that a line of a built-in header declares, or an empty view. Those headers start top-level
// declarations in column 1, and the identifier is the last one before the first punctuator.
std::string_view findDeclaredName(std::string_view line) {
  constexpr std::string_view kDefine = "#define ";
  if (line.starts_with(kDefine)) {
    line.remove_prefix(kDefine.size());
    return {line.begin(), std::ranges::find_if_not(line, isIdentifierCharacter)};
  }
  if (line.empty() || !isIdentifierCharacter(line.front())) return {};
  line = trim(line.substr(0, line.find_first_of("([{;=,:")));
  const size_t space = line.rfind(' ');
  return space == std::string_view::npos ? std::string_view{} : line.substr(space + 1);
}

Json handleGetKeywords(Call& /*call*/) {
  Json result{{"compare", toJsonArray(kCompareFunctionNames)}, {"cull", toJsonArray(kCullModeNames)},
              {"blendFactor", toJsonArray(kBlendFactorNames)}, {"blendOp", toJsonArray(kBlendOpNames)},
              {"stencilOp", toJsonArray(kStencilOpNames)},     {"intrinsics", toJsonArray(hlsl::getIntrinsicNames())}};
  for (size_t index = 0; index < shaderlab::kQueueNames.size(); ++index) {
    result["queues"][std::string(shaderlab::kQueueNames[index])] = shaderlab::kQueueValues[index];
  }
  return result;
}

Json handleGetHeaderSymbols(Call& call) {
  Json result;
  std::set<std::string> symbols;
  for (const auto& [path, file] : call.session.files.builtinFiles()) {
    if (!path.starts_with(kIncludeDirectory)) continue;
    result["headers"].push_back(path.substr(kIncludeDirectory.size()));
    const std::string* text = call.session.files.findBuiltinText(path);
    if (text == nullptr) continue;
    for (const std::string_view line : split(*text, '\n')) {
      const std::string_view name = findDeclaredName(line);
      if (!name.empty() && !name.ends_with("_INCLUDED")) symbols.emplace(name);
    }
  }
  result["symbols"] = Json::array_t(symbols.begin(), symbols.end());
  return result;
}

Json handleRepairSource(Call& call) {
  const shaderlab::RepairedSource repaired = shaderlab::repairSource(call.request.at("text").get<std::string>());
  return {{"text", repaired.text}, {"changes", repaired.changes}};
}

// Returns the variant that the frame draws, or else the one for the material's keywords. Null if the pass has no code.
std::shared_ptr<const ir::Program> findProgram(Call& call, int materialIndex, int pass) {
  const scene::Material& material = call.requireScene().materials[materialIndex];
  for (const frame::Command& command : call.getFrame().commands) {
    const auto* draw = std::get_if<frame::Draw>(&command);
    if (draw != nullptr && draw->label.materialIndex == materialIndex && draw->label.pass == pass &&
        draw->label.passLocation == material.shader->passes[pass].location) {
      return draw->program;
    }
  }
  const shaderlab::Pass& source = material.shader->passes[pass];
  return source.code
             ? call.session.loader.getShaderLibrary().compileVariant(source, material.keywords, call.diagnostics)
             : nullptr;
}

Json handleGetGeneratedCode(Call& call) {
  const std::vector<scene::Material>& materials = call.requireScene().materials;
  const size_t materialIndex = readIndex(call, "material", materials.size());
  const size_t pass = readIndex(call, "pass", materials[materialIndex].shader->passes.size());
  const std::shared_ptr<const ir::Program> program =
      findProgram(call, static_cast<int>(materialIndex), static_cast<int>(pass));
  const glsl::ShaderSources shaders = program ? glsl::generateShaders(*program) : glsl::ShaderSources{};
  return {{"hlsl", materials[materialIndex].shader->passes[pass].generatedText},
          {"vertexGlsl", shaders.vertex},
          {"fragmentGlsl", shaders.fragment}};
}

const HandlerRegistration kGetKeywords("getKeywords", handleGetKeywords);
const HandlerRegistration kGetHeaderSymbols("getHeaderSymbols", handleGetHeaderSymbols);
const HandlerRegistration kRepairSource("repairSource", handleRepairSource);
const HandlerRegistration kGetGeneratedCode("getGeneratedCode", handleGetGeneratedCode);

}  // namespace
}  // namespace fragscope::bindings
