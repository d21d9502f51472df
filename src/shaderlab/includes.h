// Resolves #include directives, and tracks the files that a shader depends on.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "hlsl/compiler.h"
#include "shaderlab/tracked_files.h"

namespace fragscope::shaderlab {

// The path prefix of every built-in header and shader.
inline constexpr std::string_view kBuiltinPrefix = "builtin:";

inline constexpr std::string_view kUrpShader = "a Universal Render Pipeline (URP) shader";
inline constexpr std::string_view kHdrpShader = "a High Definition Render Pipeline (HDRP) shader";

// Describes the unsupported kind of shader that includes `includeName`. Returns an empty string for other headers.
std::string_view findUnsupportedPackage(std::string_view includeName);

// Shared by all passes of a shader. Compiling a variant may add dependencies.
class IncludeResolver {
 public:
  IncludeResolver(FileCache& files, std::string shaderPath, bool isRemote)
      : files_(files), shaderPath_(std::move(shaderPath)), isRemote_(isRemote) {}

  // Searches the project or package, the directory of `fromFile`, the shader's directory, then the built-in headers.
  // Returns nullopt if `name` is not found, and an empty placeholder if the host has not supplied a candidate yet.
  std::optional<hlsl::Source> resolve(const std::string& name, const std::string& fromFile);

  // The files that the shader depends on.
  TrackedFiles& files() { return files_; }

 private:
  hlsl::Source readBuiltinHeader(const std::string& path);
  std::optional<hlsl::Source> readFirstFile(std::span<const std::string> paths,
                                            std::optional<hlsl::Source>& unreadable);
  std::optional<hlsl::Source> readProjectFile(const std::string& projectPath, std::optional<hlsl::Source>& unreadable);

  TrackedFiles files_;
  std::string shaderPath_;
  bool isRemote_;
};

}  // namespace fragscope::shaderlab
