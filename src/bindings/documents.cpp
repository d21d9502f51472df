// The requests that read a document: `load`, `check` and `getSceneJson`.
#include <algorithm>
#include <cassert>
#include <cstdlib>

#include "bindings/description.h"
#include "core/text.h"
#include "scene/json.h"
#include "scene/messages.h"

namespace fragscope::bindings {
namespace {

constexpr DiagnosticKind kUnreadableInput{Severity::Error, "input.unreadable", "cannot read this file: {}", ""};
constexpr auto kUnsupportedInput =
    defineError("input.unsupported-type", "this file is {0}, not a scene or a shader", "{1}");

// The request's entry: a scene file or a standalone shader.
struct Document {
  std::string path;
  // nullopt for a standalone shader.
  std::optional<std::string> sceneText;
};

struct FileType {
  // Lowercase, each followed by a space.
  std::string_view extensions;
  std::string_view description;
  std::string_view hint;
};

// Files that belong to a Unity project or to a scene, but are neither a scene nor a shader.
constexpr FileType kNonInputTypes[] = {
    {".shadergraph .shadersubgraph ", "a Shader Graph", "In Unity, save its generated code as a .shader file."},
    {".cginc .hlsl .hlslinc ", "an HLSL include file", "Pass a .shader file that includes it."},
    {".glsl .glslinc .frag .vert ", "GLSL source", "A shader must be a .shader file, in ShaderLab and HLSL."},
    {".compute ", "a compute shader", "WebGL2 has no compute shaders."},
    {".mat ", "a Unity material", "Reference it from a scene, as a material's \"file\"."},
    {".unity .prefab .asset .meta ", "a Unity asset", "Pass a scene (.json) or a shader (.shader)."},
    {".obj .gltf .glb .fbx ", "a model", "A scene can reference an OBJ or glTF model as an object's \"mesh\"."},
    {".png .jpg .jpeg .tga .bmp .psd .hdr ", "an image", "Reference it from a scene, as a texture property."}};

enum class InputType : uint8_t { Scene, Shader };

// Classifies by extension. A file with an unknown extension is a scene if it is a JSON object that mentions "objects".
// Returns nullopt after reporting any other type.
std::optional<InputType> classifyInput(const std::string& path, std::string_view text, Diagnostics& diagnostics) {
  const size_t dot = path.find_last_of("./");
  const std::string extension = dot != std::string::npos && path[dot] == '.' ? toLower(path.substr(dot)) : "";
  if (extension == ".shader") return InputType::Shader;
  if (extension == ".json" || extension == ".jsonc") return InputType::Scene;
  for (const FileType& type : kNonInputTypes) {
    if (extension.empty() || !type.extensions.contains(extension + ' ')) continue;
    diagnostics.report(kUnsupportedInput, {path}, {formatMessage("{} ({})", {type.description, extension}), type.hint});
    return std::nullopt;
  }
  if (trim(text).starts_with('{') && text.contains("\"objects\"")) return InputType::Scene;
  // Shaders are often shared as .txt files.
  if (extension == ".txt" && toLower(text).contains("shader")) return InputType::Shader;
  diagnostics.report(kUnsupportedInput, {path},
                     {formatMessage("of unknown type ({})", {extension.empty() ? "no extension" : extension.c_str()}),
                      "If it is one, rename it to end in .json or .shader."});
  return std::nullopt;
}

// Returns nullopt after reporting an error.
std::optional<Document> readDocument(Call& call) {
  call.session.loader.getShaderLibrary().setRemote(call.request.value("isRemote", false));
  Document document{.path = call.request.at("entry")};
  if (call.request.contains("scene")) {
    const Json::binary_t& bytes = call.request.at("scene").get_binary();
    document.sceneText.emplace(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    return document;
  }
  const std::shared_ptr<const File> file = call.session.files.find(document.path);
  call.throwIfFilesMissing();
  assert(file && "a file is either supplied or missing");
  if (!file->failure.empty()) {
    call.diagnostics.report(kUnreadableInput, {document.path}, {file->failure});
    return std::nullopt;
  }
  const std::optional<InputType> type = classifyInput(document.path, file->bytes, call.diagnostics);
  if (!type) return std::nullopt;
  if (type == InputType::Scene) document.sceneText = file->bytes;
  return document;
}

// Planning compiles the shaders and so reports their errors. The frame also serves requests that precede a render.
std::shared_ptr<PlannedFrame> loadAndPlan(Call& call, const std::string& text, const std::string& path) {
  auto planned = std::make_shared<PlannedFrame>();
  planned->scene = call.session.loader.load(text, path, call.diagnostics);
  call.throwIfFilesMissing();
  const scene::Scene& scene = *planned->scene;
  planned->request = {scene.size.x, scene.size.y, scene.time};
  planned->frame = call.session.planner.planFrame(scene, planned->request, planned->diagnostics);
  call.throwIfFilesMissing();
  call.diagnostics.append(planned->diagnostics);
  if (std::ranges::contains(call.diagnostics.list(), scene::kNeedsFullEngine.id, &Diagnostic::id)) {
    throw RequestError{"this scene needs the full engine", true};
  }
  return planned;
}

Json handleLoad(Call& call) {
  const std::optional<Document> document = readDocument(call);
  if (!document) return {{"diagnostics", toJson(call.diagnostics)}};
  Session& session = call.session;
  std::string text = document->sceneText ? *document->sceneText : session.loader.generatePreview(document->path);
  call.throwIfFilesMissing();
  std::shared_ptr<PlannedFrame> planned = loadAndPlan(call, text, document->path);
  Json result{{"diagnostics", toJson(call.diagnostics)}};
  const bool isEmpty = planned->scene->objects.empty() && planned->scene->materials.empty();
  if (planned->frame.surfaces.empty() || (isEmpty && call.diagnostics.hasErrors())) return result;
  session.scene = planned->scene;
  session.sceneText = std::move(text);
  session.plannedFrame = std::move(planned);
  result["description"] = describeScene(*session.scene);
  return result;
}

Json handleCheck(Call& call) {
  shaderlab::Library& shaders = call.session.loader.getShaderLibrary();
  const std::optional<Document> document = readDocument(call);
  if (document && document->sceneText) {
    const std::shared_ptr<PlannedFrame> planned = loadAndPlan(call, *document->sceneText, document->path);
    for (const scene::Material& material : planned->scene->materials) {
      shaders.checkVariants(*material.shader, call.diagnostics);
    }
  } else if (document) {
    const auto shader = shaders.load(document->path, {document->path}, call.diagnostics);
    call.throwIfFilesMissing();
    shaders.checkVariants(*shader, call.diagnostics);
  }
  return {{"diagnostics", toJson(call.diagnostics)}};
}

// Formats `number` with the fewest digits that round-trip, so 0.1f gives "0.1".
std::string formatShortestFloat(float number) {
  for (int digitCount = 6;; ++digitCount) {
    std::string text = formatNumber(number, digitCount);
    if (digitCount == 9 || static_cast<float>(std::strtod(text.c_str(), nullptr)) == number) return text;
  }
}

// Serializes `value` as strict JSON. Preserves key order, which nlohmann::json does not.
void appendPlainJson(const scene::Json& value, std::string& text) {
  using enum scene::Json::Kind;
  if (value.kind == Null) text += "null";
  if (value.kind == Boolean) text += value.number != 0 ? "true" : "false";
  if (value.kind == Number) text += formatShortestFloat(value.number);
  if (value.kind == String) text += scene::quoteJson(value.text);
  if (value.kind != NumberArray && value.kind != Array && value.kind != Object) return;
  text += value.kind == Object ? '{' : '[';
  for (const float number : value.numbers) text += formatShortestFloat(number) + ',';
  for (const scene::Json& item : value.items) {
    if (value.kind == Object) text += scene::quoteJson(item.key) + ':';
    appendPlainJson(item, text);
    text += ',';
  }
  if (text.back() == ',') text.pop_back();
  text += value.kind == Object ? '}' : ']';
}

Json handleGetSceneJson(Call& call) {
  const std::optional<scene::Json> tree =
      scene::parseJson(call.session.sceneText, call.requireScene().file, call.diagnostics);
  std::string text;
  if (tree) appendPlainJson(*tree, text);
  return text;
}

const HandlerRegistration kLoad("load", handleLoad);
const HandlerRegistration kCheck("check", handleCheck);
const HandlerRegistration kGetSceneJson("getSceneJson", handleGetSceneJson);

}  // namespace
}  // namespace fragscope::bindings
