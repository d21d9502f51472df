#include "hlsl/front_end.h"

#include "hlsl/messages.h"
#include "hlsl/preprocessor.h"
#include "ir/builder.h"

namespace fragscope::hlsl {
namespace {

// Calls `action`. Returns false if it throws FatalError, or ir::LimitExceeded, which is reported at the token
// that `getPosition` returns.
bool runCatchingFatalErrors(const TokenTables& tables, Diagnostics& diagnostics,
                            const std::function<Token()>& getPosition, const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const ir::LimitExceeded& exceeded) {
    diagnostics.report(messages::kLimitExceeded, tables.getLocation(getPosition()),
                       {exceeded.quantity, std::to_string(exceeded.limit), std::to_string(exceeded.count)});
    return false;
  } catch (const FatalError&) {
    return false;
  }
}

}  // namespace

std::vector<Pragma> findPragmas(const TranslationUnit& unit, Diagnostics& diagnostics) {
  TokenTables tables(diagnostics);
  Preprocessor preprocessor(unit, tables);
  runCatchingFatalErrors(
      tables, diagnostics, [&] { return preprocessor.position(); }, [&] { preprocessor.readDirectives(); });
  return preprocessor.takePragmas();
}

bool runFrontEnd(const TranslationUnit& unit, Diagnostics& diagnostics, const std::function<void(Module&)>& action) {
  Module module(diagnostics);
  Preprocessor preprocessor(unit, module.tables);
  const auto getPosition = [&] {
    return module.tokens.empty() ? preprocessor.position() : module.tokens[module.currentToken];
  };
  const bool finished = runCatchingFatalErrors(module.tables, diagnostics, getPosition, [&] {
    // Stop after a phase with errors, because later phases would report only follow-on errors.
    module.tokens = preprocessor.readTokens();
    if (module.tables.errorCount() == 0) parse(module);
    if (module.tables.errorCount() == 0) action(module);
  });
  return finished && module.tables.errorCount() == 0;
}

}  // namespace fragscope::hlsl
