#include "shaderlab/property_parser.h"

#include <array>
#include <set>
#include <utility>

#include "core/limits.h"
#include "core/text.h"
#include "shaderlab/messages.h"

namespace fragscope::shaderlab {
namespace {

constexpr auto kTypeNames = std::to_array<std::string_view>(
    {"Range", "Float", "Int", "Integer", "Color", "Vector", "2D", "Rect", "Any", "Cube", "3D", "2DArray", "CubeArray"});

struct TypeInfo {
  PropertyType type;
  TextureDimension dimension = TextureDimension::Texture2D;
  bool hasRange = false;
};
// Parallel to kTypeNames.
constexpr std::array<TypeInfo, kTypeNames.size()> kTypeInfos{{{.type = PropertyType::Float, .hasRange = true},
                                                              {PropertyType::Float},
                                                              {PropertyType::Int},
                                                              {PropertyType::Int},
                                                              {PropertyType::Color},
                                                              {PropertyType::Vector},
                                                              {PropertyType::Texture},
                                                              {PropertyType::Texture},
                                                              {PropertyType::Texture},
                                                              {PropertyType::Texture, TextureDimension::Cube},
                                                              {PropertyType::Texture, TextureDimension::Texture3D},
                                                              {PropertyType::Texture, TextureDimension::Texture2DArray},
                                                              {PropertyType::Texture, TextureDimension::Cube}}};

// attribute = name ["(" argument {"," argument} ")"]
PropertyAttribute parseAttribute(std::string_view text) {
  const size_t openParenthesis = text.find('(');
  PropertyAttribute attribute{std::string(trim(text.substr(0, openParenthesis)))};
  if (openParenthesis == std::string_view::npos) return attribute;
  for (const std::string_view argument :
       split(text.substr(openParenthesis + 1, text.rfind(')') - openParenthesis - 1), ',')) {
    if (!trim(argument).empty()) attribute.arguments.emplace_back(trim(argument));
  }
  return attribute;
}

// numbers = "(" number {"," number} ")", with `minCount` to `numbers.size()` numbers
bool parseNumbers(Lexer& lexer, std::span<float> numbers, size_t minCount) {
  if (!lexer.expect('(')) return false;
  for (size_t i = 0; i < numbers.size() && (i < minCount || !lexer.isAt(')')); ++i) {
    if (i > 0 && !lexer.expect(',')) return false;
    const auto number = lexer.expectNumber();
    if (!number) return false;
    numbers[i] = *number;
  }
  return lexer.expect(')');
}

// texture = string ["{" options "}"]; Unity 5 and later ignore the options.
bool parseTextureDefault(Lexer& lexer, Property& property) {
  const auto name = lexer.expect(Token::Kind::String, "a default texture such as \"white\"");
  if (!name) return false;
  property.defaultTexture = toLower(trim(name->text));
  return !lexer.isAt('{') || lexer.parseBlock([&] {
    const Token option = lexer.consume();
    if (equalsIgnoringCase(option.text, "TexGen")) reportRemovedInUnity5(lexer, option);
    return true;
  });
}

bool parseDefault(Lexer& lexer, Property& property) {
  if (property.type == PropertyType::Texture) return parseTextureDefault(lexer, property);
  if (property.type == PropertyType::Color || property.type == PropertyType::Vector) {
    property.defaultValue[3] = 1;
    return parseNumbers(lexer, property.defaultValue, 2);
  }
  const auto number = lexer.expectNumber();
  property.defaultValue[0] = number.value_or(0);
  return number.has_value();
}

// property = {"[" attribute "]"} name "(" string "," type ")" "=" default
bool parseProperty(Lexer& lexer, Property& property) {
  while (lexer.isAt('[') && lexer.checkLimit(property.attributes.size(), kMaxTags, "attributes on one property"))
    property.attributes.push_back(parseAttribute(lexer.consumeBracketedText()));
  const auto name = lexer.expect(Token::Kind::Identifier, "a property name");
  if (!name || !lexer.expect('(')) return false;
  property.name = name->text;
  property.location = name->location;

  const auto label = lexer.expect(Token::Kind::String, "a label in double quotes");
  if (!label || !lexer.expect(',')) return false;
  property.label = label->text;

  const auto type = lexer.expectOneOf(kTypeNames, "a property type");
  if (!type) return false;
  property.type = kTypeInfos[*type].type;
  property.dimension = kTypeInfos[*type].dimension;
  if (kTypeInfos[*type].hasRange && !parseNumbers(lexer, property.range.emplace(), 2)) return false;
  // Vector takes an optional component count, which only affects Unity's inspector.
  if (property.type == PropertyType::Vector && lexer.accept(',') && !lexer.expectNumber()) return false;
  return lexer.expect(')') && lexer.expect('=') && parseDefault(lexer, property);
}

}  // namespace

bool parseProperties(Lexer& lexer, std::vector<Property>& properties, std::set<std::string>& names) {
  return lexer.parseBlock([&] {
    Property property;
    if (!parseProperty(lexer, property)) return false;
    if (!lexer.checkLimit(properties.size(), kMaxShaderProperties, "properties")) return true;
    if (!names.insert(property.name).second) {
      lexer.diagnostics().report(messages::kNoEffect, property.location,
                                 {"duplicate property " + property.name, "The first declaration is used."});
    } else {
      properties.push_back(std::move(property));
    }
    return true;
  });
}

}  // namespace fragscope::shaderlab
