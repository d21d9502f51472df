#include "hlsl/compiler.h"

#include <algorithm>

#include "hlsl/front_end.h"
#include "hlsl/messages.h"
#include "hlsl/stage_linker.h"
#include "hlsl/watch.h"
#include "ir/passes.h"

namespace fragscope::hlsl {
namespace {

constexpr uint32_t kMaxWatchedElements = 8;
constexpr size_t kMaxWatchVariables = 4096;
constexpr std::string_view kStageMacroPrefix = "SHADER_STAGE_";

struct WatchState {
  // The variable to output, or nullopt to collect the list only.
  std::optional<size_t> selectedIndex;
  std::vector<WatchVariable> variables;
  std::vector<LValue> lvalues;
};

void addWatchVariables(const Module& module, const WatchVariable& parent, const LValue& lvalue, WatchState& watch) {
  const Type* type = lvalue.type;
  if (watch.variables.size() == kMaxWatchVariables) return;
  const auto addChild = [&](const std::string& suffix, const Type* childType, uint32_t offset) {
    WatchVariable child = parent;
    child.name += suffix;
    addWatchVariables(module, child, getSubobject(lvalue, childType, offset), watch);
  };
  if (type->kind <= TypeKind::Vector) {
    watch.variables.push_back({parent.name, formatType(type), type->scalarCount, parent.function, parent.location});
    watch.lvalues.push_back(lvalue);
  } else if (const Type* element = getElementType(type)) {
    for (uint32_t i = 0; i < std::min(getElementCount(type), kMaxWatchedElements); ++i) {
      addChild("[" + std::to_string(i) + "]", element, i * element->scalarCount);
    }
  }
  for (const Member& member : type->members) {
    addChild("." + std::string(module.getSpelling(member.name)), member.type, member.offset);
  }
}

void collectWatchVariables(const Module& module, const std::vector<LocalVariable>& locals, WatchState& watch) {
  std::vector<const LocalVariable*> lastLocalByToken(module.tokens.size());
  for (const LocalVariable& local : locals) lastLocalByToken[local.variable->tokenIndex] = &local;
  watch = {watch.selectedIndex};
  for (const LocalVariable* local : lastLocalByToken) {
    if (local == nullptr || local->variable->name == kNoSymbol) continue;
    const WatchVariable root{.name = std::string(module.getSpelling(local->variable->name)),
                             .function = std::string(module.getSpelling(local->function->result.name)),
                             .location = module.tables.getLocation(module.tokens[local->variable->tokenIndex])};
    addWatchVariables(module, root, local->lvalue, watch);
  }
}

const Function* requireEntryPoint(Module& module, Lowering& lowering, const std::string& name,
                                  std::string_view stageName) {
  const Function* entry = lowering.findEntryPoint(module.tables.intern(name));
  if (entry == nullptr) {
    const auto isUserToken = [&](const Token& token) { return !module.tables.isLibrary(token.file); };
    const auto firstUserToken = std::ranges::find_if(module.tokens, isUserToken);
    module.tables.report(
        messages::kMissingEntryPoint, firstUserToken != module.tokens.end() ? *firstUserToken : module.tokens.back(),
        {stageName, name, lowering.suggestFunction(name, "define it, or correct the name in the #pragma")});
  }
  return entry;
}

// The modules that the two stages are lowered from. They are the same object unless the source tests a stage macro.
struct StageModules {
  Module& vertex;
  Module& fragment;

  bool hasErrors() const { return vertex.tables.errorCount() > 0 || fragment.tables.errorCount() > 0; }
};

// Lowers both entry points into `program`. Returns false if lowering must be repeated: see Lowering::needsRestart.
bool lowerStages(const StageModules& modules, const PlatformLimits& limits, const std::string& vertexEntry,
                 const std::string& fragmentEntry, ir::Program& program, WatchState* watch) {
  ResourceTable resources(program);
  Lowering vertex(modules.vertex, resources, LoweringMode::Vertex);
  Lowering fragment(modules.fragment, resources, LoweringMode::Fragment);
  const Function* vertexFunction = requireEntryPoint(modules.vertex, vertex, vertexEntry, "vertex");
  const Function* fragmentFunction = requireEntryPoint(modules.fragment, fragment, fragmentEntry, "fragment");
  if (vertexFunction == nullptr || fragmentFunction == nullptr) return true;

  std::vector<LocalVariable> locals;
  if (watch != nullptr) fragment.recordLocals(locals);
  StageLinker linker(limits, program, vertex, fragment);
  linker.lowerVertexStage(*vertexFunction);
  linker.lowerFragmentStage(*fragmentFunction);
  if (modules.hasErrors()) return true;
  if (vertex.needsRestart() || fragment.needsRestart()) return false;

  if (watch != nullptr) collectWatchVariables(modules.fragment, locals, *watch);
  if (watch != nullptr && watch->selectedIndex && *watch->selectedIndex < watch->lvalues.size()) {
    linker.emitWatchOutput(fragment.storage().read(watch->lvalues[*watch->selectedIndex]));
  } else {
    linker.emitColorOutputs();
  }
  program.vertex = std::move(vertex.builder()).finish();
  program.fragment = std::move(fragment.builder()).finish();
  modules.fragment.currentToken = fragmentFunction->result.tokenIndex;
  return true;
}

// Type-checks the user functions that neither stage calls, because Unity rejects a shader for errors in them.
void checkUncalledFunctions(Module& module) {
  ir::Program scratchProgram;
  ResourceTable resources(scratchProgram);
  std::optional<Lowering> checker;
  for (const Statement* declaration : module.declarations) {
    const Function* function = declaration->function;
    if (function == nullptr || function->isChecked || function->body == nullptr) continue;
    if (!checker) checker.emplace(module, resources, LoweringMode::TypeCheck);
    checker->typeCheckFunction(*function);
  }
}

// Runs the front end with SHADER_STAGE_VERTEX defined, and again with SHADER_STAGE_FRAGMENT if any source text mentions
// a stage macro. Then calls `action`, unless an error was reported. Returns false if an error was reported.
bool runFrontEndPerStage(const TranslationUnit& unit, Diagnostics& diagnostics,
                         const std::function<void(const StageModules&)>& action) {
  const auto mentionsStage = [](const Source& source) { return source.text.contains(kStageMacroPrefix); };
  bool dependsOnStage = std::ranges::any_of(unit.sources, mentionsStage);
  const auto makeStageUnit = [&](const char* stageName) {
    TranslationUnit stageUnit = unit;
    stageUnit.defines.push_back({std::string(kStageMacroPrefix) + stageName});
    stageUnit.resolveInclude = [&](const std::string& name, const std::string& fromFile) {
      std::optional<Source> source = unit.resolveInclude ? unit.resolveInclude(name, fromFile) : std::nullopt;
      dependsOnStage |= source && mentionsStage(*source);
      return source;
    };
    return stageUnit;
  };
  bool isFragmentValid = true;
  const bool isVertexValid = runFrontEnd(makeStageUnit("VERTEX"), diagnostics, [&](Module& vertex) {
    if (!dependsOnStage) return action({vertex, vertex});
    isFragmentValid =
        runFrontEnd(makeStageUnit("FRAGMENT"), diagnostics, [&](Module& fragment) { action({vertex, fragment}); });
  });
  return isVertexValid && isFragmentValid;
}

std::shared_ptr<const ir::Program> buildProgram(const TranslationUnit& unit, const std::string& vertexEntry,
                                                const std::string& fragmentEntry, Diagnostics& diagnostics,
                                                WatchState* watch) {
  auto program = std::make_shared<ir::Program>();
  const bool succeeded = runFrontEndPerStage(unit, diagnostics, [&](const StageModules& modules) {
    while (!lowerStages(modules, unit.limits, vertexEntry, fragmentEntry, *program, watch)) *program = {};
    if (!modules.hasErrors()) ir::link(*program, unit.limits);
    checkUncalledFunctions(modules.vertex);
    if (&modules.fragment != &modules.vertex) checkUncalledFunctions(modules.fragment);
  });
  return succeeded ? program : nullptr;
}

}  // namespace

std::shared_ptr<const ir::Program> compile(const TranslationUnit& unit, const std::string& vertexEntry,
                                           const std::string& fragmentEntry, Diagnostics& diagnostics) {
  return buildProgram(unit, vertexEntry, fragmentEntry, diagnostics, nullptr);
}

std::vector<WatchVariable> listWatchVariables(const TranslationUnit& unit, const std::string& vertexEntry,
                                              const std::string& fragmentEntry) {
  Diagnostics ignoredDiagnostics;
  WatchState watch;
  return buildProgram(unit, vertexEntry, fragmentEntry, ignoredDiagnostics, &watch) ? watch.variables
                                                                                    : std::vector<WatchVariable>{};
}

std::shared_ptr<const ir::Program> compileWatchProgram(const TranslationUnit& unit, const std::string& vertexEntry,
                                                       const std::string& fragmentEntry, size_t index) {
  Diagnostics ignoredDiagnostics;
  WatchState watch{index};
  std::shared_ptr<const ir::Program> program =
      buildProgram(unit, vertexEntry, fragmentEntry, ignoredDiagnostics, &watch);
  return index < watch.variables.size() ? program : nullptr;
}

}  // namespace fragscope::hlsl
