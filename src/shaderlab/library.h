// Loads and caches shaders, and compiles their variants on demand. Use one Library for the lifetime of its FileCache: a
// shader is rebuilt only when its text or one of its dependencies changes.
//
// While the FileCache has missing files, results are provisional and are not cached. The error shader and its headers
// are the only built-in files that must never be missing.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostics.h"
#include "core/files.h"
#include "core/platform.h"
#include "ir/ir.h"
#include "shaderlab/shader.h"

namespace fragscope::shaderlab {

class Library {
 public:
  // Compiles for `platform`, which must outlive the library.
  explicit Library(FileCache& files, const Platform& platform = kWebGl2);
  ~Library();

  const Platform& platform() const;

  // Sets the files that UsePass, Fallback and findShader() search first: a scene's "shaders" and its materials'
  // shaders.
  void setListedShaders(std::vector<std::string> paths);
  // Sets whether the files are on a web server. If so, built-in headers take precedence, which avoids round trips.
  void setRemote(bool isRemote);

  // Loads the shader at `path`. Never returns null: an unreadable or invalid shader has `hasErrors` set. Every call
  // reports the shader's diagnostics again. `referenceLocation` is where `path` was specified.
  std::shared_ptr<const Shader> load(const std::string& path, const Location& referenceLocation,
                                     Diagnostics& diagnostics);
  // As load(), from `text`. `path` is used in diagnostics and as the base of relative includes.
  std::shared_ptr<const Shader> loadText(const std::string& path, std::string_view text, Diagnostics& diagnostics);

  // Finds a shader by its declared name: in the listed files, then the built-in shaders, then the project or directory
  // of `fromFile` (unless it is empty). Returns null if there is none.
  std::shared_ptr<const Shader> findShader(std::string_view name, const std::string& fromFile,
                                           Diagnostics& diagnostics);

  // Returns the declared names of the built-in shaders, without loading them.
  std::vector<std::string> getBuiltinShaderNames() const;

  // Returns the solid magenta shader that replaces a shader with errors.
  std::shared_ptr<const Shader> getErrorShader();

  // Returns the cached or newly compiled variant of `pass`, or null after reporting errors. Undeclared `keywords` are
  // ignored. Every call reports the variant's diagnostics again.
  std::shared_ptr<const ir::Program> compileVariant(const Pass& pass, std::span<const std::string> keywords,
                                                    Diagnostics& diagnostics);

  // Compiles every pass once per keyword. Errors that occur only with a cookie, fog or instancing become warnings.
  void checkVariants(const Shader& shader, Diagnostics& diagnostics);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace fragscope::shaderlab
