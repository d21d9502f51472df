#include "shaderlab/state_parser.h"

#include <array>
#include <cassert>
#include <utility>

#include "core/text.h"
#include "shaderlab/messages.h"

namespace fragscope::shaderlab {
namespace {

using enum StateField;

struct EnumAlias {
  std::string_view name;
  uint8_t value;
};

// The valid names of an enum argument. A name's value is its index in `names`.
struct EnumTable {
  std::string_view description;
  std::span<const std::string_view> names;
  std::span<const EnumAlias> aliases;
};

constexpr auto kSwitchNames = std::to_array<std::string_view>({"Off", "On"});
constexpr auto kSwitchAliases = std::to_array<EnumAlias>({{"False", 0}, {"True", 1}});
constexpr auto kCompareAliases =
    std::to_array<EnumAlias>({{"Off", 8}, {"False", 8}, {"On", 4}, {"True", 4}, {"LessEqual", 4}, {"GreaterEqual", 7}});
constexpr auto kCullAliases = std::to_array<EnumAlias>({{"False", 0}, {"None", 0}, {"On", 2}, {"True", 2}});
constexpr auto kStencilOpAliases = std::to_array<EnumAlias>(
    {{"IncrementSaturate", 3}, {"DecrementSaturate", 4}, {"IncrementWrap", 6}, {"DecrementWrap", 7}});

constexpr EnumTable kSwitchTable{"On or Off", kSwitchNames, kSwitchAliases};
constexpr EnumTable kCompareTable{"a comparison function", kCompareFunctionNames, kCompareAliases};
constexpr EnumTable kCullTable{"a cull mode", kCullModeNames, kCullAliases};
constexpr EnumTable kBlendFactorTable{"a blend factor", kBlendFactorNames, {}};
constexpr EnumTable kBlendOpTable{"a supported blend operation", kBlendOpNames, {}};
constexpr EnumTable kStencilOpTable{"a stencil operation", kStencilOpNames, kStencilOpAliases};

// The advanced blend operations. The logical ones all begin with "Logical".
constexpr auto kAdvancedBlendOps = std::to_array<std::string_view>(
    {"Multiply", "Screen", "Overlay", "Darken", "Lighten", "ColorDodge", "ColorBurn", "HardLight", "SoftLight",
     "Difference", "Exclusion", "HSLHue", "HSLSaturation", "HSLColor", "HSLLuminosity"});

std::optional<size_t> parseEnum(Lexer& lexer, const EnumTable& table) {
  for (const EnumAlias& alias : table.aliases) {
    if (lexer.accept(alias.name)) return alias.value;
  }
  if (lexer.isAt(Token::Kind::Number) && lexer.peek().number < static_cast<float>(table.names.size())) {
    return static_cast<size_t>(lexer.consume().number);
  }
  return lexer.expectOneOf(table.names, table.description);
}

class StateParser {
 public:
  StateParser(Lexer& lexer, StateCommand& command) : lexer_(lexer), command_(command) {}

  bool parseArguments() {
    switch (command_.type) {
      case RenderStateCommand::Cull: return parseValue({Cull}, &kCullTable);
      case RenderStateCommand::ZTest: return parseValue({ZTest}, &kCompareTable);
      case RenderStateCommand::ZWrite: return parseValue({ZWrite}, &kSwitchTable);
      case RenderStateCommand::AlphaToMask: return parseValue({AlphaToMask}, &kSwitchTable);
      case RenderStateCommand::Offset:
        return parseValue({OffsetFactor}) && (lexer_.accept(','), parseValue({OffsetUnits}));
      case RenderStateCommand::Blend: return parseTargetIndex() && parseBlend();
      case RenderStateCommand::BlendOp: return parseTargetIndex() && parseBlendOp();
      case RenderStateCommand::ColorMask: return parseColorMask() && parseTargetIndex();
      case RenderStateCommand::Stencil: return parseStencil();
      case RenderStateCommand::Queue: break;
    }
    return false;
  }

 private:
  // value = "[" name "]" | identifier | number. An identifier is valid only if `table` is not null.
  bool parseValue(std::initializer_list<StateField> fields, const EnumTable* table = nullptr) {
    StateSetting setting;
    if (lexer_.isAt('[')) {
      const auto name = lexer_.expectPropertyName();
      if (!name) return false;
      setting.property = *name;
    } else {
      const std::optional<float> number =
          table ? std::optional<float>(parseEnum(lexer_, *table)) : lexer_.expectNumber();
      if (!number) return false;
      setting.number = *number;
    }
    for (const StateField field : fields) {
      setting.field = field;
      command_.settings.push_back(setting);
    }
    return true;
  }

  // Parses an optional render target index. RenderState has one blend state for all targets, so only 0 is supported.
  bool parseTargetIndex() {
    if (!lexer_.isAt(Token::Kind::Number)) return true;
    const Token index = lexer_.consume();
    if (index.number != 0) {
      lexer_.diagnostics().report(messages::kUnsupportedTargetIndex, index.location, {index.text});
    }
    return true;
  }

  // blend = "Off" | factor factor ["," factor factor]
  bool parseBlend() {
    const bool isOff = lexer_.accept("Off") || lexer_.accept("False");
    command_.settings.push_back({Blend, isOff ? 0.0F : 1.0F});
    if (isOff) return true;
    if (!parseValue({ColorSource, AlphaSource}, &kBlendFactorTable) ||
        !parseValue({ColorDestination, AlphaDestination}, &kBlendFactorTable)) {
      return false;
    }
    return !lexer_.accept(',') ||
           (parseValue({AlphaSource}, &kBlendFactorTable) && parseValue({AlphaDestination}, &kBlendFactorTable));
  }

  // blendOp = op ["," op]
  bool parseBlendOp() {
    if (const Token& op = lexer_.peek();
        toLower(op.text).starts_with("logical") || findNameIndex(op.text, kAdvancedBlendOps)) {
      lexer_.diagnostics().report(messages::kUnsupportedBlendOp, op.location, {op.text});
      return false;
    }
    return parseValue({ColorOp, AlphaOp}, &kBlendOpTable) &&
           (!lexer_.accept(',') || parseValue({AlphaOp}, &kBlendOpTable));
  }

  // colorMask = value | any combination of the letters R, G, B and A
  bool parseColorMask() {
    if (lexer_.isAt('[') || lexer_.isAt(Token::Kind::Number)) return parseValue({ColorMask});
    const std::string letters = toLower(lexer_.peek().text);
    if (!lexer_.isAt(Token::Kind::Identifier) || letters.find_first_not_of("rgba") != std::string::npos) {
      lexer_.reportExpected("a color mask", "Write 0, or any of the letters R, G, B and A.");
      return false;
    }
    lexer_.consume();
    uint8_t mask = 0;
    for (const char letter : letters) mask |= getColorMaskBit(static_cast<int>(std::string_view("rgba").find(letter)));
    command_.settings.push_back({ColorMask, static_cast<float>(mask)});
    return true;
  }

  // A Stencil block resets every field, so it replaces any inherited stencil state entirely.
  bool parseStencil() {
    command_.settings = {{StencilRef, 0}, {StencilReadMask, 255}, {StencilWriteMask, 255}};
    for (auto field = std::to_underlying(FrontCompare); field <= std::to_underlying(BackDepthFail); ++field) {
      const bool isCompare = field <= std::to_underlying(BackCompare);
      command_.settings.push_back(
          {StateField{field}, isCompare ? float{std::to_underlying(CompareFunction::Always)} : 0});
    }
    std::vector<StateSetting> twoSidedSettings;
    const bool parsed = lexer_.parseBlock([&] { return parseStencilEntry(twoSidedSettings); });
    // Comp, Pass, Fail and ZFail override their Front and Back forms in any order, so they are applied last.
    command_.settings.append_range(twoSidedSettings);
    return parsed;
  }

  bool parseStencilEntry(std::vector<StateSetting>& twoSidedSettings) {
    // After the first three, the keys are in groups of three: both faces, front face, back face.
    static constexpr auto kKeys = std::to_array<std::string_view>(
        {"Ref", "ReadMask", "WriteMask", "Comp", "CompFront", "CompBack", "Pass", "PassFront", "PassBack", "Fail",
         "FailFront", "FailBack", "ZFail", "ZFailFront", "ZFailBack"});
    const auto key = lexer_.expectOneOf(kKeys, "a stencil setting");
    if (!key) return false;
    const auto offsetField = [](StateField field, size_t offset) {
      return static_cast<StateField>(std::to_underlying(field) + offset);
    };
    if (*key < 3) return parseValue({offsetField(StencilRef, *key)});
    const StateField front = offsetField(FrontCompare, 2 * (*key / 3 - 1));
    const StateField back = offsetField(front, 1);
    const EnumTable* table = front == FrontCompare ? &kCompareTable : &kStencilOpTable;
    if (*key % 3 != 0) return parseValue({*key % 3 == 1 ? front : back}, table);
    if (!parseValue({front, back}, table)) return false;
    twoSidedSettings.append_range(std::span(command_.settings).last(2));
    command_.settings.resize(command_.settings.size() - 2);
    return true;
  }

  Lexer& lexer_;
  StateCommand& command_;
};

}  // namespace

bool parseStateArguments(Lexer& lexer, StateCommand& command) { return StateParser(lexer, command).parseArguments(); }

std::optional<CompareFunction> parseCompareFunction(Lexer& lexer) {
  const auto number = parseEnum(lexer, kCompareTable);
  if (!number) return std::nullopt;
  return *number == 0 ? CompareFunction::Always : static_cast<CompareFunction>(*number);
}

std::optional<bool> parseSwitch(Lexer& lexer) {
  return parseEnum(lexer, kSwitchTable).transform([](size_t value) { return value != 0; });
}

std::optional<StateCommand> parseStateOverride(RenderStateCommand type, std::string_view arguments,
                                               const Location& location, Diagnostics& diagnostics) {
  assert(type != RenderStateCommand::Queue && "a queue is parsed by parseQueue");
  const bool needsBraces = type == RenderStateCommand::Stencil && !arguments.contains('{');
  const std::string text = formatMessage(needsBraces ? "{ {} }" : "{}", {arguments});
  Diagnostics parseDiagnostics;
  Lexer lexer(text, {}, parseDiagnostics);
  StateCommand command{type, StateOrigin::Source::Material, location};
  if (parseStateArguments(lexer, command) && !lexer.isAt(Token::Kind::End)) lexer.reportExpected("end of input");
  for (Diagnostic diagnostic : parseDiagnostics.list()) {
    diagnostic.location = location;
    diagnostics.add(diagnostic);
  }
  if (parseDiagnostics.hasErrors()) return std::nullopt;
  return command;
}

}  // namespace fragscope::shaderlab
