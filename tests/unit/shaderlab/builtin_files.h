// Reads the built-in headers and shaders from the repository, for unit tests and fuzzers.
#pragma once

#include <filesystem>
#include <fstream>
#include <iterator>

#include "core/builtin_files.h"
#include "shaderlab/parser.h"

namespace fragscope::shaderlab {

// Returns every built-in file with its text. The working directory must be the repository's root.
inline const BuiltinFiles& getBuiltinFiles() {
  static const BuiltinFiles files = [] {
    BuiltinFiles result;
    for (const char* directory : {"shaders/builtin", "shaders/include"}) {
      for (const auto& entry : std::filesystem::recursive_directory_iterator(directory)) {
        if (!entry.is_regular_file()) continue;
        std::ifstream stream(entry.path(), std::ios::binary);
        const std::string text(std::istreambuf_iterator<char>(stream), {});
        const bool isShader = entry.path().extension() == ".shader";
        result[entry.path().lexically_relative("shaders").generic_string()] = {isShader ? readShaderName(text) : "",
                                                                               text};
      }
    }
    return result;
  }();
  return files;
}

}  // namespace fragscope::shaderlab
