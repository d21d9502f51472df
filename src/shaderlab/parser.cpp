#include "shaderlab/parser.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "core/limits.h"
#include "core/text.h"
#include "shaderlab/lexer.h"
#include "shaderlab/messages.h"
#include "shaderlab/property_parser.h"
#include "shaderlab/state_parser.h"
#include "shaderlab/upgrade.h"

namespace fragscope::shaderlab {
namespace {

constexpr auto kShaderKeywords = std::to_array<std::string_view>(
    {"Properties", "SubShader", "Category", "Fallback", "CustomEditor", "Dependency", "CGINCLUDE", "HLSLINCLUDE"});
constexpr auto kCategoryKeywords = std::to_array<std::string_view>({"SubShader", "Category"});
constexpr auto kSubShaderKeywords = std::to_array<std::string_view>({"Pass", "GrabPass", "UsePass", "CGPROGRAM"});
constexpr auto kPassKeywords = std::to_array<std::string_view>({"CGPROGRAM", "HLSLPROGRAM"});
constexpr auto kCommonKeywords = std::to_array<std::string_view>({"Tags", "Name", "LOD"});

CodeBlock makeCodeBlock(const Token& token) {
  using enum CodeBlock::Language;
  return {token.text.starts_with("CG")     ? Cg
          : token.text.starts_with("HLSL") ? Hlsl
                                           : Glsl,
          token.location,
          {token.codeStart, upgradeSource(std::string(token.code))}};
}

// The state set by the commands that are valid in Category, SubShader and Pass blocks.
struct Scope {
  std::vector<Tag> tags;
  std::string name;
  InheritedState state;
};

class Parser {
 public:
  Parser(std::string_view text, const std::string& path, Diagnostics& diagnostics)
      : lexer_(text, {path, 1, 1}, diagnostics) {}

  // shader = "Shader" string "{" shaderItem* "}"
  ShaderSyntax parseShaderBlock() {
    shader_.location = lexer_.peek().location;
    if (!lexer_.accept("Shader")) {
      lexer_.reportExpected("the keyword Shader", "A file starts with Shader \"Name\" {.");
    } else if (parseString(shader_.name, "a shader name in double quotes") &&
               lexer_.parseBlock([&] { return parseShaderItem(); }) && !lexer_.isAt(Token::Kind::End)) {
      lexer_.diagnostics().report(messages::kTrailingText, lexer_.peek().location);
    }
    return std::move(shader_);
  }

 private:
  bool parseShaderItem() {
    if (const auto parsed = parseSharedItem({})) return *parsed;
    if (lexer_.isAt("Pass") || lexer_.isAt(Token::Kind::Code)) return reportMisplaced("a SubShader");
    lexer_.reportUnknown("a section of a Shader", kShaderKeywords);
    return false;
  }

  // Parses an item that is valid in both Shader and Category. Returns nullopt if the current token does not start one.
  std::optional<bool> parseSharedItem(const Scope& outer) {
    const Location location = lexer_.peek().location;
    std::string ignored;
    if (lexer_.accept("Properties")) return parseProperties(lexer_, shader_.properties, propertyNames_);
    if (lexer_.accept("Fallback")) {
      shader_.fallbackLocation = location;
      shader_.fallback.clear();
      return lexer_.accept("Off") || lexer_.accept("False") || parseString(shader_.fallback, "a shader name or Off");
    }
    if (lexer_.accept("CustomEditor")) return parseString(ignored, "a class name in double quotes");
    if (lexer_.accept("CustomEditorForRenderPipeline"))
      return parseString(ignored, "a name") && parseString(ignored, "a name");
    if (lexer_.accept("Dependency")) {
      return parseString(ignored, "a name") && lexer_.expect('=') && parseString(ignored, "a shader name");
    }
    if (lexer_.isAt("SubShader")) return parseSubShader(outer);
    if (lexer_.isAt("Category")) return parseCategory(outer);
    if (acceptIncludeBlock(shader_.includes)) return true;
    return std::nullopt;
  }

  bool parseCategory(const Scope& outer) {
    lexer_.consume();
    // Limiting the total count also limits the recursion depth.
    if (!lexer_.checkLimit(categoryCount_++, kMaxNesting, "Category blocks")) return false;
    Scope scope = outer;
    return lexer_.parseBlock([&] {
      const auto nested = parseSharedItem(scope);
      return nested ? *nested : parseCommand(scope, kCategoryKeywords);
    });
  }

  bool parseSubShader(const Scope& outer) {
    SubShaderSyntax subShader{lexer_.consume().location};
    const size_t firstDiagnostic = lexer_.diagnostics().list().size();
    Scope scope = outer;
    const bool parsed = lexer_.parseBlock([&] { return parseSubShaderItem(subShader, scope); });
    subShader.tags = std::move(scope.tags);
    // An error that reaches the end of input concerns the whole file.
    if (!lexer_.isAt(Token::Kind::End)) subShader.diagnostics = copyDiagnostics(firstDiagnostic);
    if (lexer_.checkLimit(shader_.subShaders.size(), kMaxPasses, "SubShaders")) {
      shader_.subShaders.push_back(std::move(subShader));
    }
    return parsed;
  }

  bool parseSubShaderItem(SubShaderSyntax& subShader, Scope& scope) {
    if (acceptIncludeBlock(subShader.includes)) return true;
    if (lexer_.accept("PackageRequirements")) return parseRequirements(subShader.requirements);
    PassSyntax pass{.location = lexer_.peek().location};
    if (lexer_.isAt(Token::Kind::Code)) {
      pass.kind = PassSyntax::Kind::Surface;
      pass.state = scope.state;
      pass.program = makeCodeBlock(lexer_.consume());
    } else if (lexer_.accept("UsePass")) {
      pass.kind = PassSyntax::Kind::Use;
      if (!parseString(pass.argument, "\"Shader name/PASS NAME\"")) return false;
    } else if (lexer_.isAt("Pass") || lexer_.isAt("GrabPass")) {
      if (!parsePass(pass, subShader, scope)) return false;
    } else {
      return parseCommand(scope, kSubShaderKeywords);
    }
    if (lexer_.checkLimit(passCount_++, kMaxPasses, "passes")) subShader.passes.push_back(std::move(pass));
    return true;
  }

  // pass = "Pass" "{" (command | program)* "}"; grabPass = "GrabPass" "{" (command | string)* "}"
  bool parsePass(PassSyntax& pass, SubShaderSyntax& subShader, const Scope& outer) {
    const bool isGrabPass = equalsIgnoringCase(lexer_.consume().text, "GrabPass");
    if (isGrabPass) pass.kind = PassSyntax::Kind::Grab;
    Scope scope{.name = outer.name, .state = outer.state};
    const size_t firstDiagnostic = lexer_.diagnostics().list().size();
    const bool parsed = lexer_.parseBlock([&] {
      if (isGrabPass && lexer_.isAt(Token::Kind::String)) return parseString(pass.argument, {});
      if (acceptIncludeBlock(subShader.includes)) return true;
      if (lexer_.accept("PackageRequirements")) return parseRequirements(pass.requirements);
      if (!lexer_.isAt(Token::Kind::Code)) return parseCommand(scope, kPassKeywords);
      if (pass.program) return reportMisplaced("a separate Pass");
      pass.program = makeCodeBlock(lexer_.consume());
      return true;
    });
    pass.name = toUpper(scope.name);
    pass.tags = std::move(scope.tags);
    pass.state = std::move(scope.state);
    pass.diagnostics = copyDiagnostics(firstDiagnostic);
    return parsed;
  }

  std::vector<Diagnostic> copyDiagnostics(size_t firstIndex) {
    return {std::from_range, std::span(lexer_.diagnostics().list()).subspan(firstIndex)};
  }

  // requirements = "{" (string [":" string])* "}"
  bool parseRequirements(std::vector<PackageRequirement>& requirements) {
    return lexer_.parseBlock([&] {
      PackageRequirement requirement{.location = lexer_.peek().location};
      if (!parseString(requirement.name, "a package name in double quotes")) return false;
      if (lexer_.accept(':') && !parseString(requirement.versionRanges, "versions in double quotes")) return false;
      lexer_.accept(',');
      if (lexer_.checkLimit(requirements.size(), kMaxTags, "package requirements in one block"))
        requirements.push_back(std::move(requirement));
      return true;
    });
  }

  bool acceptIncludeBlock(std::vector<CodeBlock>& includes) {
    if (!lexer_.isAt(Token::Kind::Code) || !lexer_.peek().text.ends_with("INCLUDE")) return false;
    if (lexer_.checkLimit(includeCount_++, kMaxPasses, "include blocks"))
      includes.push_back(makeCodeBlock(lexer_.consume()));
    return true;
  }

  // `blockKeywords` are the other keywords valid in the enclosing block, used for spelling suggestions.
  bool parseCommand(Scope& scope, std::span<const std::string_view> blockKeywords) {
    const Location location = lexer_.peek().location;
    if (lexer_.accept("Tags")) return lexer_.parseBlock([&] { return parseTag(scope.tags); });
    if (lexer_.accept("Name")) return parseString(scope.name, "a name in double quotes");
    if (lexer_.accept("LOD")) return lexer_.expectNumber().has_value();
    if (lexer_.isAt("PackageRequirements")) return reportMisplaced("a SubShader or a Pass");
    if (lexer_.isAt("ZClip") || lexer_.isAt("Conservative")) return parseUnsupportedSwitch();
    if (const auto parsed = parseFixedFunctionCommand(lexer_, scope.state.fixedFunction)) return *parsed;

    const auto commandType = lexer_.isAt(Token::Kind::Identifier) ? findStateCommand(lexer_.peek().text) : std::nullopt;
    if (commandType && commandType != RenderStateCommand::Queue) {
      lexer_.consume();
      StateCommand state{.type = *commandType, .location = location};
      if (!parseStateArguments(lexer_, state)) return false;
      // A command sets all of its fields, so it replaces any earlier command of the same type.
      std::erase_if(scope.state.commands, [&](const StateCommand& earlier) { return earlier.type == commandType; });
      scope.state.commands.push_back(std::move(state));
      return true;
    }
    if (commandType) return reportMisplaced("Tags { \"Queue\" = \"...\" }");
    if (lexer_.isAt("Fallback") || lexer_.isAt("Properties") || lexer_.isAt("SubShader") ||
        lexer_.isAt("CustomEditor")) {
      return reportMisplaced("the top-level Shader block");
    }
    if (lexer_.isAt("Pass") || lexer_.isAt("GrabPass") || lexer_.isAt("UsePass")) return reportMisplaced("a SubShader");
    std::vector<std::string_view> keywords(blockKeywords.begin(), blockKeywords.end());
    keywords.append_range(kCommonKeywords);
    keywords.append_range(std::span(kRenderStateCommandNames).subspan(1));
    lexer_.reportUnknown("a ShaderLab command", keywords);
    return false;
  }

  // tag = string "=" string
  bool parseTag(std::vector<Tag>& tags) {
    Tag tag{.location = lexer_.peek().location};
    if (!parseString(tag.key, "a tag name in double quotes") || !lexer_.expect('=') ||
        !parseString(tag.value, "a tag value in double quotes")) {
      return false;
    }
    lexer_.accept(',');
    if (lexer_.checkLimit(tags.size(), kMaxTags, "tags in one block")) tags.push_back(std::move(tag));
    return true;
  }

  // Parses ZClip or Conservative, and warns about a non-default value: the back ends have no depth clamping or
  // conservative rasterization.
  bool parseUnsupportedSwitch() {
    const bool defaultValue = lexer_.isAt("ZClip");
    const Token keyword = lexer_.consume();
    if (lexer_.isAt('[')) {
      if (!lexer_.expectPropertyName()) return false;
    } else if (const auto isOn = parseSwitch(lexer_); !isOn || isOn == defaultValue) {
      return isOn.has_value();
    }
    lexer_.diagnostics().report(messages::kNoEffect, keyword.location,
                                {keyword.text, "Depth clamping and conservative rasterization are not supported."});
    return true;
  }

  bool parseString(std::string& text, std::string_view description) {
    const auto token = lexer_.expect(Token::Kind::String, description);
    if (token) text = trim(token->text);
    return token.has_value();
  }

  bool reportMisplaced(std::string_view validContext) {
    lexer_.diagnostics().report(messages::kMisplaced, lexer_.peek().location, {lexer_.peek().text, validContext});
    return false;
  }

  Lexer lexer_;
  ShaderSyntax shader_;
  std::set<std::string> propertyNames_;
  size_t categoryCount_ = 0;
  size_t includeCount_ = 0;
  size_t passCount_ = 0;
};

}  // namespace

ShaderSyntax parseShader(std::string_view text, const std::string& path, Diagnostics& diagnostics) {
  Diagnostics allDiagnostics;
  ShaderSyntax syntax = Parser(text, path, allDiagnostics).parseShaderBlock();
  Diagnostics outerDiagnostics;
  for (const Diagnostic& diagnostic : allDiagnostics.list()) {
    const auto containsDiagnostic = [&](const SubShaderSyntax& subShader) {
      return std::ranges::contains(subShader.diagnostics, diagnostic);
    };
    if (std::ranges::none_of(syntax.subShaders, containsDiagnostic)) outerDiagnostics.add(diagnostic);
  }
  const bool isFileInvalid = outerDiagnostics.hasErrors() || allDiagnostics.isFull(Severity::Error);
  diagnostics.append(isFileInvalid ? allDiagnostics : outerDiagnostics);
  return syntax;
}

std::string readShaderName(std::string_view text) {
  Diagnostics ignored;
  Lexer lexer(text, {}, ignored);
  return lexer.accept("Shader") && lexer.isAt(Token::Kind::String) ? std::string(trim(lexer.peek().text)) : "";
}

}  // namespace fragscope::shaderlab
