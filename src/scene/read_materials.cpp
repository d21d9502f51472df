// Reads materials: shaders, properties, render queues and render state overrides.
#include <algorithm>
#include <charconv>
#include <set>

#include "core/text.h"
#include "scene/messages.h"
#include "scene/parse_context.h"
#include "scene/sample_textures.h"
#include "scene/standard_material.h"

namespace fragscope::scene {
namespace {

using Kind = Json::Kind;
using shaderlab::PropertyType;
using ShaderPointer = std::shared_ptr<const shaderlab::Shader>;

// Returns whether the value of `shader` is a path, as opposed to a shader name.
bool isShaderFile(std::string_view text) {
  const std::string lowercase = toLower(text);
  constexpr std::string_view kExtensions[] = {".shader", ".shadergraph", ".txt",    ".cginc",
                                              ".hlsl",   ".glsl",        ".compute"};
  return std::ranges::any_of(kExtensions, [&](std::string_view extension) { return lowercase.ends_with(extension); });
}

void collectShaderFiles(const Json& json, std::set<std::string_view>& files) {
  if (json.key == "shader" && isShaderFile(json.text)) files.insert(json.text);
  for (const Json& item : json.items) collectShaderFiles(item, files);
}

// Returns a unique path of the form "scene.json#material" for inline shader source. Diagnostics use it as the file
// name, and includes resolve against the scene's directory.
std::string makeInlineShaderPath(std::string materialName, const ParseContext& context) {
  std::ranges::replace(materialName, '/', '_');
  std::string path = context.scene.file + '#' + materialName;
  const bool isTaken =
      std::ranges::any_of(context.shaders, [&](const auto& entry) { return entry.second->path == path; });
  return isTaken ? path + ' ' + formatNumber(context.shaders.size()) : path;
}

ShaderPointer loadShader(const Field& field, const std::string& materialName, ParseContext& context) {
  shaderlab::Library& library = context.assets.shaderLibrary();
  const std::string& text = field.json().text;
  if (field.name() == "source")
    return library.loadText(makeInlineShaderPath(materialName, context), text, context.diagnostics);
  if (isShaderFile(text)) return library.load(context.readPath(field), field.getLocation(), context.diagnostics);
  if (ShaderPointer found = library.findShader(text, context.scene.file, context.diagnostics)) return found;
  const std::vector<std::string> names = library.getBuiltinShaderNames();
  field.reportUnknownName("shader", std::vector<std::string_view>(names.begin(), names.end()));
  return library.getErrorShader();
}

ShaderPointer readShader(const Field& field, const std::string& materialName, ParseContext& context) {
  if (!field.hasKind(Kind::String)) {
    field.reportWrongValue("a string");
    return context.assets.shaderLibrary().getErrorShader();
  }
  std::string key = std::string(field.name()) + field.json().text;
  if (const auto found = context.shaders.find(key); found != context.shaders.end()) return found->second;
  ShaderPointer shader = loadShader(field, materialName, context);
  return context.shaders[std::move(key)] = std::move(shader);
}

UniformValue makeDefaultValue(const shaderlab::Property& property, bool isLinearColorSpace) {
  if (property.type == PropertyType::Texture) {
    return {.texture =
                TextureAssignment{getDefaultTexture(property.defaultTexture, property.dimension, isLinearColorSpace)}};
  }
  const bool isVector = property.type == PropertyType::Color || property.type == PropertyType::Vector;
  // Unity treats an [HDR] color as already linear.
  const bool isSrgb = (property.type == PropertyType::Color && property.findAttribute("HDR") == nullptr) ||
                      property.findAttribute("Gamma") != nullptr;
  return {.numbers = {property.defaultValue.begin(), property.defaultValue.begin() + (isVector ? 4 : 1)},
          .srgbComponentCount = isSrgb ? 3 : 0};
}

Material makeMaterial(const std::string& name, ShaderPointer shader, const ParseContext& context) {
  Material material{.name = name, .location = {context.scene.file}, .shader = std::move(shader)};
  for (const shaderlab::Property& property : material.shader->properties) {
    material.properties.try_emplace(property.name, makeDefaultValue(property, context.scene.isLinearColorSpace));
  }
  return material;
}

int addMaterial(Material material, ParseContext& context) {
  context.scene.materials.push_back(std::move(material));
  return static_cast<int>(context.scene.materials.size()) - 1;
}

void readQueue(const Field& field, Material& material) {
  if (!field) return;
  material.queueLocation = field.getLocation();
  material.queue = field.hasKind(Kind::String)
                       ? shaderlab::parseQueue(field.readString(), field.getLocation(), field.document().diagnostics)
                       : field.readInt(-1, -1, shaderlab::kLastQueue);
  if (material.queue == -1) material.queue.reset();
}

// Formats a command's arguments in ShaderLab syntax. Accepts strings and JSON forms: false, 0, [-1, -1], {"Ref": 1}.
std::string formatStateArguments(const Json& json) {
  if (json.kind == Kind::Boolean) return json.number != 0 ? "On" : "Off";
  if (json.kind == Kind::Number) return formatNumber(json.number);
  std::string text = json.text;
  for (const float number : json.numbers) text += (text.empty() ? "" : ", ") + formatNumber(number);
  for (const Json& item : json.items) text += item.key + ' ' + formatStateArguments(item) + ' ';
  return text;
}

void readStateEntry(const Field& entry, Material& material, Diagnostics& diagnostics) {
  std::string_view key = entry.name();
  int pass = kNone;
  if (const size_t dot = key.find('.'); dot != std::string_view::npos && !key.starts_with('-') &&
                                        std::from_chars(key.data(), key.data() + dot, pass).ptr == key.data() + dot) {
    key.remove_prefix(dot + 1);
  }
  const std::optional<RenderStateCommand> stateCommand = shaderlab::findStateCommand(key);
  const auto passCount = std::ssize(material.shader->passes);
  if (!stateCommand) {
    diagnostics.report(
        kUnknownKey, entry.getKeyLocation(),
        {entry.name(), formatSuggestion(key, kRenderStateCommandNames), joinNames(kRenderStateCommandNames)});
  } else if (*stateCommand == RenderStateCommand::Queue) {
    if (pass == kNone) return readQueue(entry, material);
    diagnostics.report(kUnusedKey, entry.getKeyLocation(),
                       {entry.name(), "because the queue applies to all passes of a material"});
  } else if (pass >= passCount) {
    if (material.shader->hasErrors) return;
    diagnostics.report(kNoSuchPass, entry.getKeyLocation(),
                       {material.name, formatNumber(pass), formatNumber(passCount)});
  } else if (auto command = shaderlab::parseStateOverride(*stateCommand, formatStateArguments(entry.json()),
                                                          entry.getLocation(), diagnostics)) {
    // Per-pass overrides are applied last, so they take precedence.
    material.stateOverrides.insert(pass == kNone ? material.stateOverrides.begin() : material.stateOverrides.end(),
                                   {pass, std::move(*command)});
  }
}

void readProperties(const Field& field, Material& material, ParseContext& context) {
  for (auto& [name, value] : readUniformValues(field, &material, context)) material.properties[name] = std::move(value);
  for (const Field& member : field.readMembers()) {
    if (material.shader->findProperty(member.name()) == nullptr) {
      material.undeclaredUniforms.emplace_back(member.name(), member.getKeyLocation());
    }
  }
}

void reportUnresolvedTextures(const std::vector<std::string>& unresolved, const Field& file, const Field& properties) {
  const std::vector<Field> specified = properties.readMembers();
  for (const std::string& name : unresolved) {
    if (std::ranges::contains(specified, name, &Field::name)) continue;
    file.report(kUnresolvedTexture, {file.readString(), name});
  }
}

}  // namespace

int readMaterial(const Field& field, const std::string& name, ParseContext& context) {
  ObjectReader fields(field);
  const Field shader = selectExclusiveField({fields["shader"], fields["source"]});
  if (!shader && field.hasKind(Kind::Object)) field.report(kMissingKey, {"a material", "\"shader\" or \"source\""});
  Material material = makeMaterial(name, readShader(shader, name, context), context);
  material.location = field.getLocation();

  const Field file = fields["file"];
  const Field properties = fields["properties"];
  if (file)
    reportUnresolvedTextures(readUnityMaterial(context.readPath(file), file.getLocation(), material, context), file,
                             properties);
  readProperties(properties, material, context);
  material.animation = readAnimation(fields, {"properties"}, &material, context);
  const Field keywords = fields["keywords"];
  const std::vector<std::string> specifiedKeywords = readStrings(keywords);
  configureStandardMaterial(material, properties, specifiedKeywords, !keywords && !file);
  material.keywords.append_range(specifiedKeywords);
  if (const Field disabled = fields["disabledShaderPasses"]) material.disabledShaderPasses = readStrings(disabled);
  readQueue(fields["queue"], material);
  for (const Field& entry : fields["state"].readMembers()) readStateEntry(entry, material, context.diagnostics);
  return addMaterial(std::move(material), context);
}

int readMaterialReference(const Field& field, const std::string& ownerName, ParseContext& context) {
  if (field.hasKind(Kind::Object)) return readMaterial(field, ownerName, context);
  if (field.hasKind(Kind::String)) return context.materials.resolve(field);
  field.reportWrongValue("a key of \"materials\", or a material object");
  return kNone;
}

int addBuiltinMaterial(std::string_view shaderName, ParseContext& context) {
  ShaderPointer shader = context.assets.shaderLibrary().findShader(shaderName, "", context.diagnostics);
  return shader ? addMaterial(makeMaterial("default", std::move(shader), context), context) : addErrorMaterial(context);
}

int addErrorMaterial(ParseContext& context) {
  return addMaterial(makeMaterial("missing", context.assets.shaderLibrary().getErrorShader(), context), context);
}

std::vector<std::string> listShaderFiles(const Json& document, const std::string& path) {
  std::set<std::string_view> files;
  collectShaderFiles(document, files);
  std::vector<std::string> paths;
  for (const std::string_view file : files) paths.push_back(resolvePath(path, file));
  return paths;
}

}  // namespace fragscope::scene
