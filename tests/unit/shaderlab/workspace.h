// A test fixture: a Library over an in-memory file system, with a mock host that supplies missing files.
#pragma once

#include <catch_amalgamated.hpp>
#include <map>
#include <string>
#include <vector>

#include "shaderlab/builtin_files.h"
#include "shaderlab/library.h"

namespace fragscope::shaderlab {

inline const std::string kProgram = R"(
  CGPROGRAM
  #pragma vertex vert
  #pragma fragment frag
  float4 vert(float4 p : POSITION) : SV_POSITION { return UnityObjectToClipPos(p); }
  float4 frag() : SV_Target { return 1; }
  ENDCG
)";

// Returns a shader called `name` whose only SubShader contains `text`.
inline std::string wrapInSubShader(const std::string& text, const std::string& name = "Test") {
  return "Shader \"" + name + "\" { SubShader { " + text + " } }";
}

// Returns a Pass with `declarations`, followed by a fragment function whose body is `body`.
inline std::string makePass(const std::string& declarations, const std::string& body) {
  return "Pass { CGPROGRAM\n#pragma vertex vert\n#pragma fragment frag\n" + declarations +
         "\nfloat4 vert(float4 p : POSITION) : SV_POSITION { return p; }\nfloat4 frag() : SV_Target { " + body +
         " }\nENDCG }";
}

using Strings = std::vector<std::string>;

struct Workspace {
  std::map<std::string, std::string> disk;
  Strings requestedPaths;
  std::vector<ListingQuery> requestedListings;
  // A test may reset a text, which `supplyMissingFiles` then restores on demand.
  BuiltinFiles builtinFiles = getBuiltinFiles();
  FileCache files{builtinFiles};
  Library library{files};
  Diagnostics diagnostics;

  // Creates or replaces a file, and supplies it to the library.
  void writeFile(const std::string& path, const std::string& text) {
    disk[path] = text;
    files.put(path, {.bytes = text});
  }

  // Loads the shader and checks its variants, supplying missing files until none is requested.
  std::shared_ptr<const Shader> loadShader(const std::string& path) {
    while (true) {
      diagnostics = {};
      auto shader = library.load(path, {}, diagnostics);
      library.checkVariants(*shader, diagnostics);
      if (!files.hasMissingFiles()) return shader;
      supplyMissingFiles();
    }
  }

  // Supplies every file, listing and built-in text that the library has reported as missing.
  void supplyMissingFiles() {
    const MissingFiles missing = files.takeMissingFiles();
    for (const std::string& path : missing.paths) {
      requestedPaths.push_back(path);
      files.put(path,
                disk.contains(path) ? File{.bytes = disk[path]} : File{.failure = "not found", .isNotFound = true});
    }
    for (const std::string& path : missing.builtinPaths) builtinFiles[path] = getBuiltinFiles().at(path);
    for (const ListingQuery& query : missing.listings) {
      requestedListings.push_back(query);
      std::vector<std::string> paths;
      for (const auto& [path, text] : disk) {
        const bool isInDirectory =
            query.isRecursive ? path.starts_with(query.directory + '/') : resolvePath(path, ".") == query.directory;
        if (isInDirectory && path.ends_with(query.extension)) paths.push_back(path);
      }
      files.putListing(query, std::move(paths));
    }
  }

  // Writes `text` to /test.shader and loads it.
  std::shared_ptr<const Shader> loadShaderText(const std::string& text) {
    writeFile("/test.shader", text);
    return loadShader("/test.shader");
  }

  Strings getDiagnosticIds() const {
    Strings ids;
    for (const Diagnostic& diagnostic : diagnostics.list()) ids.push_back(diagnostic.id);
    return ids;
  }

  // Returns one line per diagnostic, so that a failed comparison with "" prints them.
  std::string formatDiagnostics() const {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics.list()) {
      text +=
          diagnostic.location.file + ":" + std::to_string(diagnostic.location.line) + ": " + diagnostic.message + "\n";
    }
    return text;
  }
};

}  // namespace fragscope::shaderlab
