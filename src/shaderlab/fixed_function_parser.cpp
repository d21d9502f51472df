// Parses the fixed-function commands: Color, Lighting, Material, SetTexture, AlphaTest, Fog and BindChannels.
#include <algorithm>
#include <array>
#include <utility>

#include "core/limits.h"
#include "core/text.h"
#include "shaderlab/fixed_function.h"
#include "shaderlab/messages.h"
#include "shaderlab/state_parser.h"

namespace fragscope::shaderlab {
namespace {

// Each parse function returns false after reporting an error. Those that take `expression` set it to HLSL.
class FixedFunctionParser {
 public:
  FixedFunctionParser(Lexer& lexer, FixedFunctionState& state) : lexer_(lexer), state_(state) {}

  std::optional<bool> parseCommand() {
    if (lexer_.accept("Color")) return parseColor(state_.color);
    if (lexer_.accept("Lighting")) return parseFlag(state_.hasLighting);
    if (lexer_.accept("SeparateSpecular")) return parseFlag(state_.hasSeparateSpecular);
    if (lexer_.accept("Material")) return lexer_.parseBlock([&] { return parseMaterialEntry(); });
    if (lexer_.accept("ColorMaterial")) return parseColorMaterial();
    if (lexer_.accept("SetTexture")) return parseSetTexture();
    if (lexer_.accept("AlphaTest")) return parseAlphaTest();
    if (lexer_.accept("Fog")) return lexer_.parseBlock([&] { return parseFogEntry(); });
    if (lexer_.accept("BindChannels")) return lexer_.parseBlock([&] { return parseBind(); });
    return std::nullopt;
  }

 private:
  bool parseFlag(bool& field) {
    const auto isOn = parseSwitch(lexer_);
    field = isOn.value_or(field);
    return isOn.has_value();
  }

  bool parsePropertyReference(std::string& expression) {
    const auto name = lexer_.expectPropertyName();
    if (!name) return false;
    if (!std::ranges::contains(state_.uniforms, *name) &&
        lexer_.checkLimit(state_.uniforms.size(), kMaxProperties, "properties")) {
      state_.uniforms.push_back(*name);
    }
    expression = *name;
    return true;
  }

  // scalar = number | "[" name "]"
  bool parseScalar(std::string& expression) {
    if (lexer_.isAt('[')) return parsePropertyReference(expression) && (expression += ".x", true);
    const auto number = lexer_.expectNumber();
    expression = formatNumber(number.value_or(0), 7);
    return number.has_value();
  }

  // color = "[" name "]" | "(" scalar "," scalar "," scalar ["," scalar] ")"
  bool parseColor(std::string& expression) {
    if (lexer_.isAt('[')) return parsePropertyReference(expression);
    std::array<std::string, 4> components{"", "", "", "1"};
    if (!lexer_.expect('(') || !parseScalar(components[0]) || !lexer_.expect(',') || !parseScalar(components[1]) ||
        !lexer_.expect(',') || !parseScalar(components[2]) || (lexer_.accept(',') && !parseScalar(components[3]))) {
      return false;
    }
    expression = formatMessage("float4({}, {}, {}, {})", {components[0], components[1], components[2], components[3]});
    return lexer_.expect(')');
  }

  bool parseMaterialEntry() {
    static constexpr auto kKeys =
        std::to_array<std::string_view>({"Diffuse", "Ambient", "Specular", "Emission", "Shininess"});
    const auto key = lexer_.expectOneOf(kKeys, "a Material setting");
    const std::array colors{&state_.diffuse, &state_.ambient, &state_.specular, &state_.emission};
    return key && (*key < colors.size() ? parseColor(*colors[*key]) : parseScalar(state_.shininess));
  }

  bool parseColorMaterial() {
    static constexpr auto kModes = std::to_array<std::string_view>({"AmbientAndDiffuse", "Emission"});
    const auto mode = lexer_.expectOneOf(kModes, "a ColorMaterial mode");
    state_.vertexColorIsDiffuse = mode == 0U;
    state_.vertexColorIsEmission = mode == 1U;
    return mode.has_value();
  }

  // alphaTest = "Off" | "Always" | "Never" | comparison scalar
  bool parseAlphaTest() {
    static constexpr auto kConditions =
        std::to_array<std::string_view>({"", "false", "color.a < {}", "color.a == {}", "color.a <= {}", "color.a > {}",
                                         "color.a != {}", "color.a >= {}", ""});
    const auto compare = parseCompareFunction(lexer_);
    if (!compare) return false;
    const std::string_view condition = kConditions[std::to_underlying(*compare)];
    const bool hasReference = condition.contains('{') || lexer_.isAt('[') || lexer_.isAt(Token::Kind::Number);
    std::string reference;
    if (hasReference && !parseScalar(reference)) return false;
    state_.alphaTest = formatMessage(condition, {reference});
    return true;
  }

  // Since Unity 5, the fog mode, density and range come only from the scene.
  bool parseFogEntry() {
    static constexpr auto kKeys = std::to_array<std::string_view>({"Mode", "Color", "Density", "Range"});
    static constexpr auto kModes = std::to_array<std::string_view>({"Off", "False", "Global", "Linear", "Exp", "Exp2"});
    const Token key = lexer_.peek();
    if (lexer_.accept("Color")) return parseColor(state_.fogColor);
    if (lexer_.accept("Mode")) {
      const auto mode = lexer_.expectOneOf(kModes, "a fog mode");
      state_.hasFog = mode > 1U;
      return mode.has_value();
    }
    std::string ignored;
    if (!lexer_.expectOneOf(kKeys, "a Fog setting")) return false;
    reportRemovedInUnity5(lexer_, key);
    return parseScalar(ignored) && (!lexer_.accept(',') || parseScalar(ignored));
  }

  // bind = "Bind" string "," target
  bool parseBind() {
    static constexpr auto kBind = std::to_array<std::string_view>({"Bind"});
    if (!lexer_.expectOneOf(kBind, "a channel binding")) return false;
    const auto source = lexer_.expect(Token::Kind::String, "a channel name in double quotes");
    const auto target =
        source && lexer_.expect(',') ? lexer_.expect(Token::Kind::Identifier, "a channel") : std::nullopt;
    if (!target) return false;
    const std::string channel = toLower(target->text);
    if (channel == "color") state_.vertexColorIsBound = true;
    if (!channel.starts_with("texcoord")) return true;
    state_.uvSets.resize(kMaxTextureSlots);
    for (int combinerIndex = 0; combinerIndex < kMaxTextureSlots; ++combinerIndex) {
      if (channel == "texcoord" || channel == "texcoord" + std::to_string(combinerIndex)) {
        state_.uvSets[combinerIndex] = source->text.ends_with('1') ? 1 : 0;
      }
    }
    return true;
  }

  // setTexture = "SetTexture" "[" name "]" ["{" setTextureEntry* "}"]
  bool parseSetTexture() {
    const auto name = lexer_.expectPropertyName();
    if (!name) return false;
    FixedFunctionState::TextureCombiner combiner{*name};
    if (lexer_.isAt('{') && !lexer_.parseBlock([&] { return parseSetTextureEntry(combiner); })) return false;
    if (lexer_.checkLimit(state_.combiners.size(), kMaxTextureSlots, "SetTexture commands in one pass")) {
      state_.combiners.push_back(std::move(combiner));
    }
    return true;
  }

  bool parseSetTextureEntry(FixedFunctionState::TextureCombiner& combiner) {
    static constexpr auto kKeys = std::to_array<std::string_view>({"Combine", "ConstantColor", "Matrix"});
    const Token key = lexer_.peek();
    if (lexer_.accept("Combine"))
      return parseCombineExpression(combiner.color) && (!lexer_.accept(',') || parseCombineExpression(combiner.alpha));
    if (lexer_.accept("ConstantColor")) return parseColor(combiner.constant);
    if (!lexer_.expectOneOf(kKeys, "a SetTexture setting")) return false;
    reportRemovedInUnity5(lexer_, key);
    return lexer_.expectPropertyName().has_value();
  }

  // combine = (source "lerp" "(" source ")" source | source ["*" source] [("+" | "-" | "+-") source]) [scale]
  bool parseCombineExpression(std::string& expression) {
    std::string second;
    if (!parseCombineSource(expression)) return false;
    if (lexer_.accept("lerp")) {
      std::string weight;
      if (!lexer_.expect('(') || !parseCombineSource(weight) || !lexer_.expect(')') || !parseCombineSource(second))
        return false;
      expression = formatMessage("lerp({}, {}, {}.a)", {second, expression, weight});
    } else {
      if (lexer_.accept('*')) {
        if (!parseCombineSource(second)) return false;
        expression += " * " + second;
      }
      if (lexer_.isAt('+') || lexer_.isAt('-')) {
        const std::string sign = lexer_.consume().text;
        const bool isSigned = sign == "+" && lexer_.accept('-');
        if (!parseCombineSource(second)) return false;
        expression += formatMessage(isSigned ? " {} {} - 0.5" : " {} {}", {sign, second});
      }
    }
    if (lexer_.accept("Double")) expression = "2 * (" + expression + ")";
    if (lexer_.accept("Quad")) expression = "4 * (" + expression + ")";
    return true;
  }

  // source = ["one" "-"] ("Texture" | "Previous" | "Primary" | "Constant") ["alpha"]
  bool parseCombineSource(std::string& expression) {
    static constexpr auto kSources = std::to_array<std::string_view>({"Texture", "Previous", "Primary", "Constant"});
    const bool isInverted = lexer_.accept("one");
    if (isInverted && !lexer_.expect('-')) return false;
    const auto index = lexer_.expectOneOf(kSources, "a combiner source");
    if (!index) return false;
    expression = *index == 0 ? "sampled" : toLower(kSources[*index]);
    if (lexer_.accept("alpha")) expression += ".aaaa";
    if (isInverted) expression = "(1 - " + expression + ")";
    return true;
  }

  Lexer& lexer_;
  FixedFunctionState& state_;
};

}  // namespace

std::optional<bool> parseFixedFunctionCommand(Lexer& lexer, FixedFunctionState& state) {
  return FixedFunctionParser(lexer, state).parseCommand();
}

}  // namespace fragscope::shaderlab
