// Fuzzes the preprocessor and parser. Every #include resolves to the input itself.
#include "hlsl/front_end.h"
#include "hlsl/reflect.h"

using namespace fragscope;

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  const std::string text(data, size);
  hlsl::TranslationUnit unit{.sources = {{{"main", 1, 1}, text}}};
  unit.resolveInclude = [&](const std::string& name, const std::string&) { return hlsl::Source{{name, 1, 1}, text}; };
  Diagnostics diagnostics;
  hlsl::findPragmas(unit, diagnostics);
  hlsl::runFrontEnd(unit, diagnostics, [](hlsl::Module&) {});
  return 0;
}
