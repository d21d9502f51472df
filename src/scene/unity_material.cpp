// Parses Unity's .mat files. They are YAML, but Unity writes one entry per line in one of two fixed layouts:
//   since 2017:   - _Color: {r: 1, g: 1, b: 1, a: 1}
//   before:       - first:  /  name: _Color  /  second: {r: 1, g: 1, b: 1, a: 1}
#include <algorithm>
#include <cstdlib>

#include "core/text.h"
#include "scene/messages.h"
#include "scene/parse_context.h"

namespace fragscope::scene {
namespace {

constexpr std::string_view kDisabledPassesKey = "disabledShaderPasses";
constexpr std::string_view kOverrideTagsKey = "stringTagMap";

// Parses "0.5" or "{x: 1, y: 2}".
std::vector<float> parseNumbers(std::string_view text) {
  std::vector<float> numbers;
  for (const std::string_view part : split(text, ',')) {
    numbers.push_back(std::strtof(std::string(part.substr(part.find(':') + 1)).c_str(), nullptr));
  }
  return numbers;
}

// Appends the names in "A B" or "[A, B]" to `names`.
void appendNames(std::string_view list, std::vector<std::string>& names) {
  std::string spaceSeparated(list);
  std::ranges::replace_if(
      spaceSeparated, [](char character) { return std::string_view("[],").contains(character); }, ' ');
  for (const std::string_view name : split(spaceSeparated, ' ')) {
    if (!name.empty()) names.emplace_back(name);
  }
}

// An "invalid" keyword is enabled too: the shader that the material was saved with did not declare it, but another may.
bool isKeywordSection(std::string_view key) {
  return key == "m_ShaderKeywords" || key == "m_ValidKeywords" || key == "m_InvalidKeywords";
}

class MaterialParser {
 public:
  MaterialParser(const std::string& path, Material& material) : path_(path), material_(material) {}

  void parseLine(std::string_view line, uint32_t lineNumber) {
    line = trim(line);
    if (line.starts_with("- ")) line.remove_prefix(2);
    const size_t colon = line.find(':');
    if (colon == std::string_view::npos) {
      // A sequence item, or the continuation of a wrapped string.
      if (isKeywordSection(section_)) appendNames(line, material_.keywords);
      if (section_ == kDisabledPassesKey) appendNames(line, material_.disabledShaderPasses);
      return;
    }
    const std::string_view key = line.substr(0, colon);
    const std::string_view value = trim(line.substr(colon + 1));
    if (key == "m_Texture" || key == "m_Scale" || key == "m_Offset") {
      readTextureEntry(key, value);
    } else if (key.starts_with("m_") || key == kDisabledPassesKey || key == kOverrideTagsKey) {
      beginSection(key, value, lineNumber);
    } else if (section_ == kOverrideTagsKey) {
      material_.overrideTags.push_back({std::string(key), std::string(value), {path_, lineNumber, 1}});
    } else if (key == "name") {
      propertyName_ = value;
    } else if (key != "first" && key != "data") {
      if (key != "second") propertyName_ = key;
      if (section_ == "m_Floats" || section_ == "m_Ints" || section_ == "m_Colors") setNumbers(value);
    }
  }

  std::vector<std::string> unresolvedTextures;

 private:
  void beginSection(std::string_view key, std::string_view value, uint32_t lineNumber) {
    section_ = key;
    if (isKeywordSection(key)) appendNames(value, material_.keywords);
    if (key == kDisabledPassesKey) appendNames(value, material_.disabledShaderPasses);
    if (const int queue = std::atoi(std::string(value).c_str()); key == "m_CustomRenderQueue" && queue >= 0) {
      material_.queue = queue;
      material_.queueLocation = {path_, lineNumber, 1};
    }
  }

  // Returns null if the shader lacks the property: a .mat file retains the properties of every shader it has used.
  UniformValue* findProperty() {
    const auto found = material_.properties.find(propertyName_);
    return found != material_.properties.end() ? &found->second : nullptr;
  }

  void setNumbers(std::string_view text) {
    std::vector<float> numbers = parseNumbers(text);
    if (UniformValue* value = findProperty();
        value != nullptr && !text.empty() && value->numbers.size() == numbers.size()) {
      value->numbers = std::move(numbers);
    }
  }

  void readTextureEntry(std::string_view key, std::string_view text) {
    UniformValue* value = findProperty();
    if (value == nullptr || !value->texture) return;
    if (key == "m_Texture") {
      if (text.contains("guid")) unresolvedTextures.emplace_back(propertyName_);
    } else if (const std::vector<float> numbers = parseNumbers(text); numbers.size() == 2) {
      (key == "m_Scale" ? value->texture->tiling : value->texture->offset) = {numbers[0], numbers[1]};
    }
  }

  const std::string& path_;
  Material& material_;
  std::string_view section_;
  std::string_view propertyName_;
};

}  // namespace

std::vector<std::string> readUnityMaterial(const std::string& path, const Location& referenceLocation,
                                           Material& material, ParseContext& context) {
  const std::shared_ptr<const File> file = context.assets.readFile(path, referenceLocation, context.diagnostics);
  if (!file) return {};
  if (file->bytes.contains('\0')) {
    context.diagnostics.report(
        kUnsupportedFormat, referenceLocation,
        {path, "a binary material", "text, by setting Unity's Asset Serialization to Force Text"});
    return {};
  }
  if (!file->bytes.contains("m_SavedProperties:")) {
    context.diagnostics.report(kCorruptFile, referenceLocation,
                               {path, "a Unity material", "it has no m_SavedProperties"});
    return {};
  }
  MaterialParser parser(path, material);
  const std::vector<std::string_view> lines = split(file->bytes, file->bytes.contains('\n') ? '\n' : '\r');
  for (size_t lineIndex = 0; lineIndex < lines.size(); ++lineIndex) {
    const size_t firstLineIndex = lineIndex;
    // A long flow mapping continues on the next line.
    if (lines[lineIndex].contains('{') && !lines[lineIndex].contains('}') && lineIndex + 1 < lines.size()) ++lineIndex;
    parser.parseLine({lines[firstLineIndex].data(), lines[lineIndex].data() + lines[lineIndex].size()},
                     firstLineIndex + 1);
  }
  return parser.unresolvedTextures;
}

}  // namespace fragscope::scene
