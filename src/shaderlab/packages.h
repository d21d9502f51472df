// Locates Unity projects and packages. While `files` has missing files, the results are provisional.
#pragma once

#include <optional>
#include <string_view>

#include "shaderlab/tracked_files.h"

namespace fragscope::shaderlab {

struct Package {
  // Ends in '/' unless it is the current directory. Nullopt if the project lists the package but lacks its files.
  std::optional<std::string> directory;
  // May be empty, or a URL.
  std::string version;
};

// Returns the candidate Unity project roots of `path`, innermost first, each ending in '/'.
std::vector<std::string> findProjectRoots(const std::string& path);

// Returns the directory of the innermost package that contains `path`, or nullopt if there is none.
std::optional<std::string> findEnclosingPackage(TrackedFiles& files, const std::string& path);

// Finds the package called `name` for the file `fromFile`: a package that contains the file, or else an embedded,
// local (file:) or cached package of its project. Returns nullopt if the package is not installed.
std::optional<Package> findPackage(TrackedFiles& files, const std::string& name, const std::string& fromFile);

}  // namespace fragscope::shaderlab
