// Fuzzes the .shader loader. Every input must yield at least one pass, and a shader with `hasErrors` must report one.
#include "require.h"
#include "shaderlab/builtin_files.h"
#include "shaderlab/library.h"
#include "shaderlab/repair.h"

using namespace fragscope;

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  const std::string_view text(data, size);
  shaderlab::repairSource(text);

  FileCache files(shaderlab::getBuiltinFiles());
  shaderlab::Library library(files);
  while (true) {
    Diagnostics diagnostics;
    const std::shared_ptr<const shaderlab::Shader> shader = library.loadText("/Assets/a.shader", text, diagnostics);
    const bool hasReportedErrors = !shader->hasErrors || diagnostics.hasErrors();
    shaderlab::getPropertyKeywords(*shader, [](const std::string&) { return 1.0F; });
    for (const shaderlab::Pass& pass : shader->passes) {
      shaderlab::ResolvedState resolved;
      shaderlab::applyState(pass.state, [](const std::string&) { return 3.0F; }, resolved, diagnostics);
    }
    require(!shader->passes.empty(), "a shader without passes");
    // The HLSL front end has its own fuzz targets; compiling one pass covers the code that this layer generates.
    if (!shader->hasErrors) library.compileVariant(shader->passes.front(), {}, diagnostics);
    require(files.hasMissingFiles() || hasReportedErrors, "a broken shader without an error");
    if (!files.hasMissingFiles()) return 0;
    const MissingFiles missing = files.takeMissingFiles();
    for (const std::string& path : missing.paths) files.put(path, {.failure = "no such file", .isNotFound = true});
    for (const ListingQuery& query : missing.listings) files.putListing(query, {});
  }
}
