// The built-in headers and shaders (shaders/include and shaders/builtin), which all sessions share. The host supplies
// the index before the first request, and a file's text when `FileCache::findBuiltinText` reports it missing.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

namespace fragscope {

struct BuiltinFile {
  // The name after `Shader`; empty for a header.
  std::string shaderName;
  // nullopt until the host supplies it. It does not change afterwards.
  std::optional<std::string> text;
};

// Every built-in file, by its path relative to shaders/, such as "include/UnityCG.cginc".
using BuiltinFiles = std::map<std::string, BuiltinFile, std::less<>>;

}  // namespace fragscope
