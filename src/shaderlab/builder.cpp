#include "shaderlab/builder.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <utility>

#include "core/limits.h"
#include "core/text.h"
#include "hlsl/reflect.h"
#include "shaderlab/messages.h"
#include "shaderlab/pass_code.h"
#include "shaderlab/pragmas.h"
#include "shaderlab/surface.h"
#include "shaderlab/tags.h"

namespace fragscope::shaderlab {
namespace {

// Indexed by LightMode.
constexpr auto kPassDefines = std::to_array<std::string_view>(
    {"", "UNITY_PASS_FORWARDBASE", "UNITY_PASS_FORWARDADD", "UNITY_PASS_DEFERRED", "UNITY_PASS_SHADOWCASTER", "", ""});
static_assert(kPassDefines.size() == std::to_underlying(LightMode::Other) + 1);

// Unity includes this implicitly in every CGPROGRAM, but not in an HLSLPROGRAM.
constexpr std::string_view kCgPrelude = "#include \"UnityShaderVariables.cginc\"\n";

hlsl::Source makePreludeSource(std::string text) {
  return {{std::string(kBuiltinPrefix) + "prelude", 1, 1}, std::move(text), true};
}

uint64_t countProgramBytes(const ShaderSyntax& syntax) {
  const auto countBytes = [](const std::vector<CodeBlock>& blocks) {
    uint64_t bytes = 0;
    for (const CodeBlock& block : blocks) bytes += block.source.text.size();
    return bytes;
  };
  uint64_t totalBytes = 0;
  for (const SubShaderSyntax& subShader : syntax.subShaders) {
    const uint64_t includeBytes = countBytes(syntax.includes) + countBytes(subShader.includes);
    for (const PassSyntax& pass : subShader.passes)
      totalBytes += pass.program ? includeBytes + pass.program->source.text.size() : 0;
  }
  return totalBytes;
}

// Detects a program that transforms its own vertices without UNITY_SETUP_INSTANCE_ID, from the text of user files.
struct InstanceSetupScan {
  bool transformsVertices = false;
  bool setsUpInstance = false;

  void addSource(const hlsl::Source& source) {
    transformsVertices |= source.text.contains("UnityObjectToClipPos") || source.text.contains("unity_ObjectToWorld");
    setsUpInstance |= source.text.contains("SETUP_INSTANCE_ID") || source.text.contains("UnitySetupInstanceID");
  }
  bool isSetupMissing() const { return transformsVertices && !setsUpInstance; }
};

// A program's source text and parsed pragmas.
struct ProgramSource {
  CodeBlock::Language language = CodeBlock::Language::Cg;
  hlsl::TranslationUnit unit;
  ProgramOptions options;
  SurfaceOptions surface;
  InstanceSetupScan instanceSetup;
  // From preprocessing without keywords or built-in headers, so they are reported only if the pragmas are invalid.
  Diagnostics preprocessorDiagnostics;
};

// In ascending order of preference. An Excluded SubShader can run, but a pragma excludes the platform.
enum class Support : uint8_t { Unsupported, Excluded, Full };

// A SubShader whose pragmas have been read, to decide whether it is supported.
struct SubShaderCandidate {
  const SubShaderSyntax* syntax = nullptr;
  // One entry per pass.
  std::vector<ProgramSource> programs;
  Diagnostics diagnostics;
  // The first use of an unsupported feature.
  std::optional<Diagnostic> unsupportedError;
  std::optional<Exclusion> exclusion;

  Support getSupport() const {
    return unsupportedError ? Support::Unsupported : exclusion ? Support::Excluded : Support::Full;
  }
};

Diagnostic makeDiagnostic(const DiagnosticKind& kind, const Location& location,
                          std::initializer_list<std::string_view> arguments) {
  Diagnostics diagnostics;
  diagnostics.report(kind, location, arguments);
  return diagnostics.list().front();
}

bool isUnsupportedError(const Diagnostic& diagnostic) { return diagnostic.id == messages::kUnsupported.id; }

// Formats `location` as "File.shader:12".
std::string formatLocation(const Location& location) {
  return formatMessage(location.line == 0 ? "{}" : "{}:{}",
                       {split(location.file, '/').back(), std::to_string(location.line)});
}

// Returns the error of `usePass`, whose shader fails with `cause`. An unsupported feature keeps its id.
Diagnostic makeUsePassError(const PassSyntax& usePass, const Diagnostic& cause) {
  Diagnostic error = makeDiagnostic(messages::kInvalidUsePass, usePass.location,
                                    {usePass.argument, formatLocation(cause.location), cause.message, cause.hint});
  if (isUnsupportedError(cause)) error.id = cause.id;
  return error;
}

// Returns the passes called `name` in the first SubShader that has any, searching `shader` and then its fallbacks.
std::vector<Pass> findPassesByName(const Shader& shader, const std::string& name) {
  std::vector<Pass> passes;
  for (const Pass& pass : shader.passes) {
    if (pass.name == name) passes.push_back(pass);
  }
  for (const auto& subShader : shader.laterSubShaders) {
    if (passes.empty()) passes = findPassesByName(*subShader, name);
  }
  return passes.empty() && shader.fallback ? findPassesByName(*shader.fallback, name) : passes;
}

class ShaderBuilder {
 public:
  ShaderBuilder(const ShaderSyntax& syntax, const Platform& platform, const std::shared_ptr<IncludeResolver>& includes,
                const ShaderFinder& findShader, Shader& shader, Diagnostics& diagnostics)
      : syntax_(syntax),
        platform_(platform),
        includes_(includes),
        findShader_(findShader),
        shader_(shader),
        diagnostics_(diagnostics) {}

  void build() {
    if (const uint64_t programBytes = countProgramBytes(syntax_); programBytes > kMaxShaderProgramBytes) {
      return diagnostics_.report(messages::kTooMany, syntax_.location,
                                 {"bytes of HLSL, counting include blocks once per program",
                                  std::to_string(kMaxShaderProgramBytes), std::to_string(programBytes)});
    }
    std::optional<SubShaderCandidate> selected = selectSubShader();
    if (selected && selected->unsupportedError) return diagnostics_.add(*selected->unsupportedError);
    if (selected) {
      for (const Diagnostic& diagnostic : selected->syntax->diagnostics) diagnostics_.add(diagnostic);
    }
    if (diagnostics_.hasErrors()) return;
    if (!syntax_.fallback.empty()) resolveFallback();
    if (!selected) return inheritFromFallback();
    if (includes_->files().getMissingFileCount() > 0) return;

    if (const std::optional<Exclusion>& exclusion = selected->exclusion) {
      diagnostics_.report(messages::kExcludedRenderer, exclusion->location, {exclusion->description, platform_.name});
    }
    addSubShader(*selected);
    addLaterSubShaders(std::span(syntax_.subShaders).subspan(selected->syntax - syntax_.subShaders.data() + 1));
  }

 private:
  void addSubShader(const SubShaderCandidate& candidate) {
    assert(candidate.programs.size() == candidate.syntax->passes.size() && "every pass must have been analyzed");
    diagnostics_.append(candidate.diagnostics);
    shader_.tags = candidate.syntax->tags;
    readSubShaderTags(shader_, diagnostics_);
    for (size_t i = 0; i < candidate.programs.size(); ++i)
      addPasses(candidate.syntax->passes[i], candidate.programs[i]);
  }

  void resolveFallback() {
    const auto [fallback, error] = findShader_(syntax_.fallback);
    if (error) {
      diagnostics_.report(messages::kInvalidFallback, syntax_.fallbackLocation,
                          {syntax_.fallback, formatLocation(error->location), error->message});
    } else if (!fallback || fallback->hasErrors) {
      diagnostics_.report(messages::kMissingFallback, syntax_.fallbackLocation, {syntax_.fallback});
    } else {
      shader_.fallback = fallback;
    }
  }

  // A later SubShader with errors is left out.
  void addLaterSubShaders(std::span<const SubShaderSyntax> subShaders) {
    for (const SubShaderSyntax& subShader : subShaders) {
      const SubShaderCandidate candidate = analyzeSubShader(subShader);
      if (candidate.unsupportedError) continue;
      Diagnostics laterDiagnostics;
      for (const Diagnostic& diagnostic : subShader.diagnostics) laterDiagnostics.add(diagnostic);
      Shader laterShader{shader_.name, shader_.path, shader_.properties};
      if (!laterDiagnostics.hasErrors())
        ShaderBuilder(syntax_, platform_, includes_, findShader_, laterShader, laterDiagnostics)
            .addSubShader(candidate);
      reportUnusedSubShader(laterDiagnostics, diagnostics_);
      if (!laterDiagnostics.hasErrors() && !laterShader.passes.empty())
        shader_.laterSubShaders.push_back(std::make_shared<const Shader>(std::move(laterShader)));
    }
  }

  // Returns the first SubShader with the best Support, and warns about the earlier choices that it displaces.
  std::optional<SubShaderCandidate> selectSubShader() {
    std::optional<SubShaderCandidate> best;
    for (const SubShaderSyntax& subShader : syntax_.subShaders) {
      const bool hasErrors = std::ranges::contains(subShader.diagnostics, Severity::Error, &Diagnostic::severity);
      if (subShader.passes.empty() && !hasErrors) continue;
      SubShaderCandidate candidate = analyzeSubShader(subShader);
      if (best && candidate.getSupport() <= best->getSupport()) continue;
      if (best) {
        diagnostics_.report(
            messages::kSubShaderSkipped, best->syntax->location,
            {best->unsupportedError ? best->unsupportedError->message : "it " + best->exclusion->description});
      }
      best = std::move(candidate);
      if (best->getSupport() == Support::Full) break;
    }
    return best;
  }

  Diagnostic makeUnsupportedError(const UnsupportedFeature& feature) const {
    return makeDiagnostic(feature.isMissingOnPlatform ? messages::kUnsupportedOnPlatform : messages::kUnsupported,
                          feature.location, {feature.description, platform_.name});
  }

  SubShaderCandidate analyzeSubShader(const SubShaderSyntax& subShader) {
    SubShaderCandidate candidate{&subShader};
    const Tag* pipelineTag = findTag(subShader.tags, "RenderPipeline");
    if (const std::string_view pipeline = findUnsupportedPipeline(pipelineTag); !pipeline.empty()) {
      candidate.unsupportedError = makeUnsupportedError({pipeline, pipelineTag->location});
    } else if (const auto error = std::ranges::find_if(subShader.diagnostics, isUnsupportedError);
               error != subShader.diagnostics.end()) {
      candidate.unsupportedError = *error;
    }
    for (const PassSyntax& pass : subShader.passes) {
      if (candidate.unsupportedError) break;
      ProgramSource& program = candidate.programs.emplace_back();
      if (pass.kind == PassSyntax::Kind::Use) {
        const std::optional<Diagnostic> cause = findUsedShader(pass).error;
        if (cause && isUnsupportedError(*cause)) candidate.unsupportedError = makeUsePassError(pass, *cause);
      }
      if (!pass.program) continue;
      program = readProgram(*pass.program, subShader, candidate.diagnostics);
      if (program.options.unsupportedFeature)
        candidate.unsupportedError = makeUnsupportedError(*program.options.unsupportedFeature);
      if (!candidate.exclusion) candidate.exclusion = program.options.exclusion;
    }
    return candidate;
  }

  // Returns the include blocks, regardless of their position in the file, followed by `block`. Include blocks of the
  // other language are used only if there is none of the same language.
  std::vector<hlsl::Source> collectSources(const CodeBlock& block, const SubShaderSyntax& subShader) const {
    std::vector<const CodeBlock*> blocks;
    for (const auto* list : {&syntax_.includes, &subShader.includes}) {
      for (const CodeBlock& include : *list) {
        if (include.language != CodeBlock::Language::Glsl) blocks.push_back(&include);
      }
    }
    const bool hasSameLanguage = std::ranges::contains(blocks, block.language, &CodeBlock::language);
    std::vector<hlsl::Source> sources;
    for (const CodeBlock* include : blocks) {
      if (!hasSameLanguage || include->language == block.language) sources.push_back(include->source);
    }
    sources.push_back(block.source);
    return sources;
  }

  hlsl::TranslationUnit makePlatformUnit() const {
    std::vector<hlsl::MacroDefinition> defines{{"UNITY_COMPILER_HLSL"}, {"UNITY_VERSION", "202230"}};
    for (const std::string_view macro : platform_.macros) defines.push_back({std::string(macro)});
    return {.defines = std::move(defines),
            .resolveInclude = [includes = includes_](
                                  const std::string& name,
                                  const std::string& fromFile) { return includes->resolve(name, fromFile); },
            .limits = platform_.limits};
  }

  ProgramSource readProgram(const CodeBlock& block, const SubShaderSyntax& subShader, Diagnostics& diagnostics) const {
    ProgramSource program{block.language, makePlatformUnit()};
    std::string_view unsupportedFeature = block.language == CodeBlock::Language::Glsl ? "a GLSLPROGRAM block" : "";
    if (unsupportedFeature.empty()) {
      program.unit.sources = collectSources(block, subShader);
      // Built-in headers contain no pragmas, so the pragma scan skips their text.
      hlsl::TranslationUnit pragmaScanUnit = program.unit;
      for (const hlsl::Source& source : program.unit.sources) program.instanceSetup.addSource(source);
      pragmaScanUnit.resolveInclude = [&](const std::string& name, const std::string& fromFile) {
        if (unsupportedFeature.empty()) unsupportedFeature = findUnsupportedPackage(name);
        std::optional<hlsl::Source> source =
            unsupportedFeature.empty() ? includes_->resolve(name, fromFile) : hlsl::Source{};
        if (source && source->isLibrary) source->text.clear();
        if (source) program.instanceSetup.addSource(*source);
        return source;
      };
      program.options =
          readPragmas(hlsl::findPragmas(pragmaScanUnit, program.preprocessorDiagnostics), platform_, diagnostics);
    }
    ProgramOptions& options = program.options;
    if (!options.surfaceArguments.empty()) program.surface = readSurfaceOptions(options, diagnostics);
    if (program.surface.tessellates) {
      options.unsupportedFeature =
          UnsupportedFeature{"tessellation", options.surfaceLocation, !platform_.hasTessellationStages};
    } else if (!unsupportedFeature.empty()) {
      options.unsupportedFeature = UnsupportedFeature{unsupportedFeature, block.location};
    }
    return program;
  }

  void addPasses(const PassSyntax& syntax, const ProgramSource& program) {
    const bool isSurface = !program.options.surfaceArguments.empty();
    if (syntax.kind == PassSyntax::Kind::Use) return resolveUsePass(syntax);
    if (syntax.kind == PassSyntax::Kind::Surface && isSurface) return addSurfacePasses(syntax, program);
    if (isSurface) {
      return diagnostics_.report(messages::kMisplaced, program.surface.location,
                                 {"a surface shader", "a SubShader, because it generates its own passes"});
    }
    if (syntax.kind == PassSyntax::Kind::Surface) {
      diagnostics_.append(program.preprocessorDiagnostics);
      return diagnostics_.report(messages::kMisplaced, syntax.location,
                                 {"a program without #pragma surface", "a Pass"});
    }

    Pass pass{.name = syntax.name, .location = syntax.location, .tags = syntax.tags, .state = syntax.state.commands};
    readPassTags(pass, diagnostics_);
    if (syntax.kind == PassSyntax::Kind::Grab) {
      pass.kind = Pass::Kind::Grab;
      pass.grabTexture = syntax.argument;
    } else if (syntax.program) {
      attachProgram(pass, program, syntax.program->location);
    } else {
      attachFixedFunction(pass, syntax.state.fixedFunction);
    }
    shader_.passes.push_back(std::move(pass));
  }

  // Creates `pass.code` from `prelude` followed by the program's source, and adds the program's keyword sets.
  PassCode& attachCode(Pass& pass, const ProgramSource& program, std::string prelude, const Location& location) const {
    const ProgramOptions& options = program.options;
    pass.keywordSets.append_range(options.keywordSets);
    for (KeywordSet& set : pass.keywordSets) {
      std::erase_if(set, [&](const auto& keyword) { return std::ranges::contains(options.skippedKeywords, keyword); });
    }
    std::erase(pass.keywordSets, KeywordSet{});

    pass.code = std::make_shared<PassCode>(program.unit, includes_, options.vertexEntry, options.fragmentEntry,
                                           options.userKeywords);
    hlsl::TranslationUnit& unit = pass.code->unit;
    unit.sources.insert(unit.sources.begin(), makePreludeSource(std::move(prelude)));
    pass.code->targets = options.targets;
    const std::string_view define = kPassDefines[std::to_underlying(pass.lightMode)];
    if (!define.empty()) unit.defines.push_back({std::string(define)});
    const Tag* lightModeTag = findTag(pass.tags, "LightMode");
    if (lightModeTag && equalsIgnoringCase(lightModeTag->value, "Meta")) unit.defines.push_back({"UNITY_PASS_META"});
    pass.code->originLocation = location;
    return *pass.code;
  }

  void attachProgram(Pass& pass, const ProgramSource& program, const Location& location) {
    const ProgramOptions& options = program.options;
    if (options.vertexEntry.empty() || options.fragmentEntry.empty()) {
      diagnostics_.append(program.preprocessorDiagnostics);
      if (program.preprocessorDiagnostics.hasErrors()) return;
      diagnostics_.report(messages::kMissingEntryPoint, location,
                          {options.vertexEntry.empty() ? "vertex" : "fragment"});
    }
    const bool supportsInstancing = std::ranges::contains(options.keywordSets, KeywordSet{"", "INSTANCING_ON"});
    if (supportsInstancing && program.instanceSetup.isSetupMissing())
      diagnostics_.report(messages::kMissingInstanceSetup, location);
    attachCode(pass, program, std::string(program.language == CodeBlock::Language::Cg ? kCgPrelude : ""), location);
  }

  void attachFixedFunction(Pass& pass, const FixedFunctionState& state) const {
    pass.kind = Pass::Kind::FixedFunction;
    pass.generatedText = writeFixedFunction(state);
    if (state.hasFog) pass.keywordSets = getShortcutKeywordSets("fog");
    const ProgramSource program{.unit = makePlatformUnit(),
                                .options = {.vertexEntry = "vert", .fragmentEntry = "frag"}};
    attachCode(pass, program, "#include \"FragscopeFixedFunction.cginc\"\n", pass.location).generatedText =
        pass.generatedText;
  }

  void addSurfacePasses(const PassSyntax& syntax, const ProgramSource& program) {
    const SurfaceOptions& options = program.surface;
    const std::string prelude = writeSurfacePrelude(options);
    Pass reflectionPass{.lightMode = LightMode::ForwardBase, .keywordSets = {{"DIRECTIONAL"}}};
    attachCode(reflectionPass, program, prelude, options.location);
    const auto interface = reflectSurface(
        reflectionPass.code->makeUserUnit(selectVariant(reflectionPass.keywordSets, {})), options, diagnostics_);
    if (!interface) return;

    for (Pass& pass : makeSurfacePasses(options, *interface)) {
      pass.state.insert_range(pass.state.begin(), syntax.state.commands);
      PassCode& code = attachCode(pass, program, prelude, options.location);
      code.vertexEntry = kSurfaceVertexEntry;
      code.fragmentEntry = kSurfaceFragmentEntry;
      code.generatedText = writeSurfacePass(pass.lightMode, options, *interface);
      pass.generatedText = prelude + "\n// The user's shader code is inserted here.\n\n" + code.generatedText;
      // The program's keywords can change the Input struct and whether Normal is written, so regenerate for each
      // variant.
      if (!program.options.keywordSets.empty()) {
        code.generateText = [options, mode = pass.lightMode](const hlsl::TranslationUnit& unit,
                                                             Diagnostics& diagnostics) {
          return reflectSurface(unit, options, diagnostics).transform([&](const SurfaceInterface& variant) {
            return writeSurfacePass(mode, options, variant);
          });
        };
      }
      shader_.passes.push_back(std::move(pass));
    }
  }

  ShaderReference findUsedShader(const PassSyntax& usePass) const {
    const size_t slashIndex = usePass.argument.rfind('/');
    return slashIndex == std::string::npos ? ShaderReference{} : findShader_(usePass.argument.substr(0, slashIndex));
  }

  // Appends every pass with the name, because the two forward passes of a surface shader share one name.
  void resolveUsePass(const PassSyntax& syntax) {
    const auto [referenced, error] = findUsedShader(syntax);
    if (error) return diagnostics_.add(makeUsePassError(syntax, *error));
    const std::string name = toUpper(split(syntax.argument, '/').back());
    const std::vector<Pass> passes =
        referenced && !name.empty() ? findPassesByName(*referenced, name) : std::vector<Pass>{};
    if (passes.empty()) {
      return diagnostics_.report(
          messages::kMissingPass, syntax.location,
          {syntax.argument, referenced ? "the shader has no pass with this name" : "shader not found"});
    }
    if (const size_t passCount = shader_.passes.size() + passes.size(); passCount > kMaxPasses) {
      return diagnostics_.report(messages::kTooMany, syntax.location,
                                 {"passes", std::to_string(kMaxPasses), std::to_string(passCount)});
    }
    if (passes.size() > 1 && passes.back().kind != Pass::Kind::Surface && !referenced->path.starts_with(kBuiltinPrefix))
      diagnostics_.report(messages::kAmbiguousUsePass, syntax.location,
                          {syntax.argument, std::to_string(passes.size())});
    shader_.passes.append_range(passes);
  }

  void inheritFromFallback() {
    const std::shared_ptr<const Shader> fallback = shader_.fallback;
    if (!fallback) return diagnostics_.report(messages::kNoPasses, syntax_.location);
    shader_.tags = fallback->tags;
    shader_.passes = fallback->passes;
    shader_.queue = fallback->queue;
    shader_.queueLocation = fallback->queueLocation;
  }

  const ShaderSyntax& syntax_;
  const Platform& platform_;
  const std::shared_ptr<IncludeResolver>& includes_;
  const ShaderFinder& findShader_;
  Shader& shader_;
  Diagnostics& diagnostics_;
};

}  // namespace

void reportUnusedSubShader(const Diagnostics& subShaderDiagnostics, Diagnostics& diagnostics) {
  for (Diagnostic diagnostic : subShaderDiagnostics.list()) {
    if (std::exchange(diagnostic.severity, Severity::Warning) == Severity::Error)
      diagnostic.message += " (in an unused SubShader)";
    diagnostics.add(diagnostic);
  }
}

void buildShader(const ShaderSyntax& syntax, const Platform& platform, const std::shared_ptr<IncludeResolver>& includes,
                 const ShaderFinder& findShader, Shader& shader, Diagnostics& diagnostics) {
  ShaderBuilder(syntax, platform, includes, findShader, shader, diagnostics).build();
}

}  // namespace fragscope::shaderlab
